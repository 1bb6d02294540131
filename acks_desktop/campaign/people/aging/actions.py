"""Changing a character's age."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.people.aging.lifespans import age_of, catch_up, change_scores, lifespan_of
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.rules.aging import changes_from_adulthood
from acks_desktop.store.tables.roster import Character


def _with_age(tx: Tx, character_id: int) -> Character:
    character = tx.get(Character, character_id)
    if character.born_day is None:
        raise Refusal(f"{character.name} has no age yet. Give one first.", field="age")
    return character


def adjust_for_age(tx: Tx, character_id: int) -> None:
    """For one who was rolled up as an adult, and is younger or older."""
    character = _with_age(tx, character_id)
    life = lifespan_of(tx, character)
    if life.adjusted:
        raise Refusal(f"The scores of {character.name} have already been adjusted for age.")
    life.adjusted = True
    changes = change_scores(tx, character, changes_from_adulthood(life.stage, tx.book.further.aging))
    tx.note(
        "roster",
        f"{character.name}, for being {age_of(tx, character)}: {changes}",
        Link(Subject.CHARACTER, character_id),
    )


def grow_older(tx: Tx, character_id: int, years: int, age: int | None = None) -> None:
    """At a stroke, as by a curse, with all that the years bring. `age` is the age beforehand, if the sheet has none."""
    checked({"years": years}, {"years": whole("The number of years", 1, 1000)})
    if age is not None:
        edit_character(tx, character_id, age=age)
    character = _with_age(tx, character_id)
    life = lifespan_of(tx, character)
    tx.note("roster", f"{character.name} aged {count(years, 'year')}", Link(Subject.CHARACTER, character_id))
    character.born_day = life.born_day = life.born_day - years * tx.calendar.days_in_year
    catch_up(tx, character, life)

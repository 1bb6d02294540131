"""The one form in which the judge says what a spell, an item or a monster's ability does."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from acks_desktop.campaign.people.bestiary.abilities import NATURES, TARGETS, fields_of, harms
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.combat.profile import combat_conditions
from acks_desktop.rules.roster.build import SAVES
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.effects import TARGET_NAMES
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import Part, prose
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form

_CHANGES = 2
_ACROSS = 4
_HOW = "A figure can follow the caster's level, as in “1d6 per level” or “6 turns plus 1 turn per level”."


def change_fields(number: int) -> list[Field]:
    return [
        field
        for place in range(number)
        for field in (
            Choice(f"target{place}", f"Change {place + 1}", {"": "Nothing", **TARGET_NAMES}),
            whole_field(f"amount{place}", f"Amount {place + 1}", placeholder="+1 helps"),
        )
    ]


def shown_changes(changes: Mapping[str, int]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for place, (target, amount) in enumerate(changes.items()):
        values |= {f"target{place}": target, f"amount{place}": amount}
    return values


def take_changes(given: dict[str, Any], number: int) -> dict[str, int]:
    """Out of a form's values."""
    changes: dict[str, int] = {}
    for place in range(number):
        target = given.pop(f"target{place}")
        amount = given.pop(f"amount{place}")
        if target in changes or (amount and not target):
            raise Refusal("That is changed twice." if target else "Choose what changes.", field=f"target{place}")
        if amount is not None and not 0 < abs(amount) <= 1000:
            raise Refusal("Give an amount from −1,000 to 1,000, other than 0.", field=f"amount{place}")
        if target:
            changes[target] = amount or 1
    return changes


def _fields(conditions: Mapping[str, str], changes: int) -> list[Field]:
    return [
        Choice("targets", "Targets", TARGETS),
        Typed("most", "At most, creatures", placeholder="Any number"),
        Choice("save", "Save against", {"": "No save", **{str(key): name for key, name in SAVES.items()}}),
        whole_field("save_bonus", "Modifier to the save", placeholder="None"),
        Typed("damage", "Damage", placeholder="None, or such as 3d6"),
        Choice("nature", "Kind of harm", {"": "No special kind", **NATURES}),
        Tick("half", "A save halves the damage"),
        Tick("ongoing", "Hurts again each round"),
        Typed("heals", "Heals", placeholder="None, or such as 1d6+1"),
        Choice("inflicts", "Condition", conditions, searchable=True),
        Typed("lasts", "Lasts", placeholder="Until it is ended"),
        whole_field("levels", "Levels, if it drains", placeholder="One"),
        *change_fields(changes),
        Tick("touch", "Needs an attack throw"),
    ]


def ask_for_effects(
    page: Acting,
    title: str,
    ability: Ability,
    action: Callable[..., object],
    own: Sequence[Field] = (),
    values: Mapping[str, Any] | None = None,
    intro: str = _HOW,
) -> None:
    """`own` are the fields that only a monster's ability or an item has, and `values` are theirs."""
    book = page.desk.book
    shown = fields_of(ability)
    changes = max(_CHANGES, len(shown["changes"]) + 1)
    conditions = harms(book)
    if ability.inflicts not in conditions:
        listed = combat_conditions(book).get(ability.inflicts)
        conditions[ability.inflicts] = listed.name if listed else ability.inflicts.capitalize()
    forms = [Form(fields, _ACROSS) for fields in (own, _fields(conditions, changes)) if fields]
    blanks = {"save_bonus": ability.save_bonus or None, "levels": ability.levels or None}
    for form in forms:
        form.show_values({**shown, **shown_changes(shown["changes"]), **blanks, **(values or {})})

    def submit() -> None:
        given = {key: 0 if value is None else value for form in forms[:-1] for key, value in form.values().items()}
        given |= forms[-1].values()
        given |= {key: given[key] or 0 for key in blanks}
        page.do(title, action, changes=take_changes(given, changes), **given)

    body: list[Part] = [prose(intro, "muted"), *forms]
    Dialog(page, title, "Apply", submit, *body, width=880).open()

"""Making a full character of someone who was only a line of figures."""

from itertools import count
from typing import Any

from acks_desktop.campaign.base import naming
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.roster.actions import check_level
from acks_desktop.campaign.people.roster.creation_actions import generate_npc
from acks_desktop.core.dice import Cup
from acks_desktop.core.names import fold
from acks_desktop.rules.roster.levels import modifier
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.world import Locale, Notable


def _fit_to_rule(tx: Tx, domain: Domain, cup: Cup) -> int:
    """Charisma that keeps the vassals that the domain has, and does not turn its people against it."""
    rules = tx.book.characters
    vassals = tx.value("SELECT count(*) FROM domain WHERE liege_id = ?", domain.id)
    needed = min(max(0, vassals - rules.henchmen), modifier(rules.ability_roll.highest, rules))
    while modifier(score := rules.ability_roll.roll(cup), rules) < needed:
        pass
    return score


def open_notable(tx: Tx, notable_id: int, class_key: str = "", level: int | None = None) -> int:
    """Gives the character's id. A ruler takes the seat, and shares the people's alignment.

    One who is only a name needs a class and a level.
    """
    who = tx.get(Notable, notable_id)
    rules = tx.book.world
    cup = tx.cup("notable", notable_id)
    if who.character_id:
        return who.character_id
    who.class_key = tx.book.classes.key_of(class_key or who.class_key, "class_key")
    who.level = who.level if level is None else level
    check_level(tx.book, who.class_key, who.level)
    domain = tx.get(Domain, who.domain_id) if who.domain_id else None
    home = domain.name if domain else tx.get(Locale, who.locale_id or 0).name
    taken = naming.ids_by_name(tx, "character")
    names = (
        who.name + (f" of {home[:60]}" if tries > 0 else "") + (f" {tries}" if tries > 1 else "") for tries in count()
    )
    known: dict[str, Any] = {"description": f"{who.role or 'Ruler'} of {home}."}
    if who.sex:
        known["sex"] = who.sex
    known["age"] = tx.book.powers.classes[who.class_key].starting_age.roll(cup) + rules.years_a_level * who.level
    if domain:
        known["charisma"] = _fit_to_rule(tx, domain, cup)
    if domain and domain.alignment:
        known["alignment"] = domain.alignment
    character_id = generate_npc(
        tx, who.class_key, who.level, next(each for each in names if fold(each) not in taken), **known
    )
    if domain:
        domain.ruler_id = domain.ruler_id or character_id
        tx.delete(who)
    else:
        who.character_id = character_id
    return character_id

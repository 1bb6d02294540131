"""Shorthand for tests of the Qualities rules."""

from acks_desktop.campaign.qualities.roster_actions import create_hero
from acks_desktop.store.tables.qualities import Monster

PLAIN = dict.fromkeys(("courage", "intelligence", "charisma", "agility", "strength", "attack"), 10) | {"defence": 8}


def hero(tx, name="Wat", class_key="adventurer", **given):
    """A character with nothing high or low, whatever the class needs. A Dwarf has the game's own Vitality."""
    vitality = {} if class_key == "dwarf" else {"max_vitality": 30}
    made = create_hero(tx, name, class_key, **PLAIN | vitality | given)
    tx.outcome.warnings[:] = [each for each in tx.outcome.warnings if not each.startswith("The class ")]
    return made


def monster(view, name):
    return view.first(Monster, name=name).id

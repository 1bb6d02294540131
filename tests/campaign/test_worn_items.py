"""Each item that is worn or wielded is taken into a fight. The figures are those of chapter 9.

Ada is a fighter of level 1, who attacks at 10+ for +1 and saves against spells at 17+.
"""

import re

import pytest

from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.roster.item_actions import edit_item
from acks_desktop.rules.treasure.finds import table_of
from acks_desktop.store.tables.roster import Item
from tests.fights import Fray, recruit

LAUNCHERS = {"arrow": "Longbow", "crossbow_bolts": "Crossbow"}
CHAIN_MAIL = 4


def keys_like(book, pattern):
    return [key for key in book.magic_items if re.match(pattern, key) and not table_of(key, book)]


def pluses_in(key):
    """As the book names the item."""
    return [int(size) * (1 if sign == "plus" else -1) for sign, size in re.findall(r"(plus|minus)_(\d)", key)]


def put_on(tx, who, key, **how):
    """Even if it is cursed."""
    item = tx.get(Item, give_magic_item(tx, who, key, **how))
    if item.cursed:
        edit_item(tx, item.id, place="worn")


def fight_with(tx, keys, kit=lambda key: [], foe="orc", distance=5, **how):
    """One Ada for each item, who goes by its key."""
    for key in keys:
        put_on(tx, recruit(tx, key, equipment=kit(key)), key, **how)
    return Fray(tx, Foe(foe, name="It"), distance=distance)


def edge_of(fray, name):
    """What the best of her weapons adds to the throw, and to the damage."""
    routines = [each for each in fray[name].profile.routines if not each.strikes[0].brawl]
    edges = [(10 - each.strikes[0].throw.value, each.strikes[0].bonus.value - 1) for each in routines]
    return max(edges, key=lambda edge: abs(sum(edge)))


def test_a_weapon_adds_its_plus_to_throw_and_damage(tx):
    """A bow adds only to the throw, and an arrow only to the damage (ruling F6). A sling adds to both."""

    def launcher(key):
        return [name for start, name in LAUNCHERS.items() if key.startswith(start)]

    keys = keys_like(tx.book, r"(sword|arrows?|axe|bow|crossbow_bolts|dagger|sling|spear|war_hammer)_(plus|minus)")
    fray = fight_with(tx, keys, launcher)
    assert len(keys) == 40
    for key in keys:
        plus = pluses_in(key)[0]
        assert edge_of(fray, key) == (0 if launcher(key) else plus, 0 if key == "bow_plus_1" else plus)


@pytest.mark.parametrize(
    ("key", "foe", "plus"),
    [
        ("sword_plus_1_plus_2_versus_lycanthropes", "lycanthrope_werewolf", 2),
        ("sword_plus_1_plus_2_versus_spell_casters", "lammasu", 2),
        ("sword_plus_1_plus_3_versus_undead", "zombie", 3),
        ("sword_plus_1_plus_3_versus_dragons", "dragon_red_spawn", 3),
        ("sword_plus_1_plus_3_versus_regenerating_monsters", "troll", 3),
        ("sword_plus_1_plus_3_versus_summoned_creatures", "elemental_air_8", 3),
        ("dagger_plus_2_plus_3_versus_beastmen", "orc", 3),
        ("dagger_plus_2_plus_3_versus_beastmen", "wolf_ordinary", 2),
    ],
)
def test_some_weapons_are_better_against_one_kind(tx, key, foe, plus):
    blow = fight_with(tx, [key], foe=foe).blow(key, "It")
    assert (blow.needs.value - blow.ac, blow.bonus.value) == (10 - plus, 1 + plus)


def test_armor_and_shields_add_their_pluses(tx):
    suits = keys_like(tx.book, r"armor_(plus|minus)")
    shields = keys_like(tx.book, r"shield_(plus|minus)")
    for key in shields:
        put_on(tx, recruit(tx, key), key)
    fray = fight_with(tx, suits, equipment="chain_mail")
    expected = {key: CHAIN_MAIL * (key in suits) + ("shield" in key) + sum(pluses_in(key)) for key in suits + shields}
    assert len(expected) == 21
    assert {key: fray[key].stance.armor_class().value for key in expected} == expected


def test_what_is_worn_changes_armor_class_and_saves(tx):
    expected = {key: (pluses_in(key)[0],) * 2 for key in keys_like(tx.book, r"(ring|cloak)_of_protection_")}
    expected |= {f"bracers_of_armor_ac_{ac}": (ac, 0) for ac in range(1, 8)}
    expected["displacer_cloak"] = (2, 2)
    fray = fight_with(tx, expected)
    stances = {key: fray[key].stance for key in expected}
    assert len(expected) == 16
    assert {key: (it.armor_class().value, 17 - it.save("spells").value) for key, it in stances.items()} == expected


@pytest.mark.parametrize("key", ["cursed_bracers", "armor_ac_0_cursed", "shield_ac_0_cursed"])
def test_some_curses_make_armor_class_nothing(tx, key):
    put_on(tx, recruit(tx, "Ada", dexterity=18), key)
    assert Fray(tx, Foe("orc"))["Ada"].stance.armor_class().value == 0


@pytest.mark.parametrize(
    ("key", "weapon", "feet", "needs", "harm"),
    [
        ("ring_of_weakness", "Dagger", 5, 13, "1d4−2"),
        ("gauntlets_of_ogre_power", "Dagger", 5, 7, "1d4+4"),
        ("gauntlets_of_ogre_power", "", 5, 7, "1d4+4"),
        ("eyes_of_the_eagle", "Longbow", 140, 11, "1d6+1"),
        ("eyes_of_the_eagle", "Longbow", 210, 12, "1d6+1"),
    ],
)
def test_what_is_worn_changes_a_blow(tx, key, weapon, feet, needs, harm):
    blow = fight_with(tx, [key], lambda _: [weapon] if weapon else [], distance=feet).blow(key, "It")
    assert (blow.needs.value - blow.ac, blow.harm.word) == (needs, harm)

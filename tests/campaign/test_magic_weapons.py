"""What magic items do in a fight, beyond their bonuses."""

import pytest

from acks_desktop.campaign.adventure.combat import turn_actions as turns
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.roster.builds import build_of
from acks_desktop.campaign.people.roster.magic_items import keep_hidden_traits
from acks_desktop.rules.treasure.finds import HiddenTraits
from acks_desktop.rules.treasure.sentience import Mind
from acks_desktop.store.tables.roster import Character, Item
from tests.fights import Fray, recruit


def armed(tx, key, foe, lore=None, weapon="", quantity=1, **hero):
    """Ada, of level 1 and so with 1 for damage, is about to strike at a foe with 60 hit points."""
    item = tx.get(Item, give_magic_item(tx, recruit(tx, "Ada", **hero), key, quantity=quantity))
    keep_hidden_traits(item, lore or HiddenTraits())
    fray = Fray(tx, Foe(foe, name="Foe", hp=(60,)))
    names = [each.name for each in fray["Ada"].profile.routines]
    fray.do(turns.ready_weapon, fray["Ada"].id, next(place for place, name in enumerate(names) if weapon in name))
    fray.begin(Ada=6, Foe=1)
    return fray


@pytest.mark.parametrize(
    ("foe", "dice", "save", "hp", "out"),
    [
        ("ogre", (19, 5), None, 60 - (5 + 4), ""),
        ("ogre", (20, 5), 12, 60 - (10 + 4), ""),  # it saves against Death on 12+
        ("ogre", (20, 5), 11, 60 - (10 + 4), "dead"),
        ("elemental_earth_8", (20, 5), None, 60 - (10 + 4), ""),
    ],
)
def test_a_vorpal_sword_doubles_and_beheads_on_a_natural_twenty(tx, foe, dice, save, hp, out):
    fray = armed(tx, "sword_plus_3_vorpal", foe)
    fray.attack("Foe", *dice)
    assert fray.due == ["ability"] * bool(save)
    if save:
        fray.answer(save)
    assert (fray["Foe"].hp, fray["Foe"].out) == (hp, out)


def test_a_vorpal_sword_beheads_for_an_npc_too(tx):
    ada = recruit(tx, "Ada")
    give_magic_item(tx, ada, "sword_plus_3_vorpal")
    fray = Fray(tx, Foe(name="Twin", build=build_of(tx, tx.get(Character, ada))))
    assert fray.blow("Twin", "Ada").beheads


@pytest.mark.parametrize(("kind", "out"), [("beastmen", "dead"), ("giants", "")])
def test_a_slaying_arrow_kills_its_own_kind_and_is_spent(tx, kind, out):
    fray = armed(
        tx, "arrow_plus_3_slaying_arrow", "ogre", HiddenTraits(slays=kind), "Slaying", equipment=["Sword", "Longbow"]
    )
    fray.attack("Foe", 19, 2)
    assert (fray["Foe"].hp, fray["Foe"].out) == (60 - (2 + 3 + 1), out)
    assert (tx.all(Item, magic=True), fray["Ada"].stance.routine.name) == ([], "Longbow")


def test_a_magic_arrow_that_misses_is_spent_too(tx):
    fray = armed(tx, "arrows_plus_1_quantity_2d6", "ogre", weapon="Arrow", quantity=3, equipment=["Longbow"])
    fray.attack("Foe", 1)
    assert tx.first(Item, magic=True).quantity == 2
    assert "Arrow" in fray["Ada"].stance.routine.name


def sentient(alignment, motive):
    wits = {"intelligence": 12, "ego": 12, "speech": "speech", "languages": 1, "detections": (), "powers": ()}
    return HiddenTraits(mind=Mind(alignment=alignment, motive=motive, **wits))


def test_a_chaotic_sword_drains_a_level_for_each_plus_from_a_lawful_foe(tx):
    fray = armed(tx, "sword_plus_3", "lammasu", sentient("chaotic", "the opposed alignment"))
    fray.attack("Foe", 19, 1)
    assert "Foe is drained of 3 levels." in fray.log


@pytest.mark.parametrize(("foe", "points"), [("zombie", 1 + 2 + 3 + 3), ("ogre", 1 + 3)])
def test_a_lawful_sword_adds_a_die_for_each_plus_against_its_foe(tx, foe, points):
    fray = armed(tx, "sword_plus_2", foe, sentient("lawful", "undead"))
    fray.attack("Foe", 19, 1, 2, 3)
    assert fray["Foe"].hp == 60 - points


@pytest.mark.parametrize(("class_key", "needs"), [("dwarven_vaultguard", 10 + 4 - 3), ("fighter", 10 + 4 - 2)])
def test_a_dwarven_thrower_is_better_in_a_dwarfs_hand(tx, class_key, needs):
    fray = armed(tx, "war_hammer_plus_2_dwarven_thrower", "ogre", class_key=class_key)
    assert fray.blow("Ada", "Foe").needs.value == needs


def test_a_ring_of_regeneration_heals_a_point_each_round(tx):
    fray = armed(tx, "ring_of_regeneration", "ogre")
    fray.hurt("Ada", 5)
    fray.finish_round()
    assert fray["Ada"].hp == 30 - 5 + 1

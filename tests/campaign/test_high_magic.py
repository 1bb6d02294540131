"""Rituals, creatures and divine power."""

import pytest

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.land.domains.actions import delete_domain, found_domain
from acks_desktop.campaign.land.domains.archive import Figures
from acks_desktop.campaign.magic.research import divine_actions, stock_actions
from acks_desktop.campaign.magic.research.actions import queue_project
from acks_desktop.campaign.magic.research.congregations import power_of
from acks_desktop.campaign.magic.research.holdings import creatures_of
from acks_desktop.campaign.magic.research.plans import plan_project
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.people.transformations.forms import forms
from acks_desktop.store.tables.domains import DomainEffect
from acks_desktop.store.tables.research import Component, Congregation, Formula, Project
from acks_desktop.store.tables.roster import Character, Item
from tests.scholars import purse, queue, rows, scholar, wait
from tests.support import ask, do, warnings_from

GOLEM = {"name": "Tin Man", "hit_dice": 4, "abilities": ["Immune to sleep"], "attacks": 2, "damage": "1d6"}
HEALING = {"form": "potion", "effects": [("Cure Light Wounds", 1, "once")], "monster": "Troll"}


@pytest.fixture
def priest(campaign):
    return scholar(campaign, "Abbot", "cleric", wisdom=14, charisma=13)


@pytest.fixture
def parish(campaign, priest):
    land = {"classification": "civilized", "unplaced_hexes": 4, "stronghold": 60_000_00, "land_rate": 6_00}
    return do(campaign, found_domain, name="Glebe", ruler_id=priest, families=2500, morale=0, **land)


def cast(campaign, priest, name, **fields):
    """A ritual with one day left, which succeeds."""
    do(campaign, stock_actions.add_parts, priest, "Ogre", number=30)
    days = 7 * (7 if name == "Resurrection" else 6)
    project = do(campaign, queue_project, priest, "casting", name=name, monster="any", days_done=days - 1, **fields)
    wait(campaign, 1, [(ask(campaign, lambda view: view.today) + 1, project, 20)])


def land_shifts(campaign):
    return [each.land for each in rows(campaign, DomainEffect)]


def test_an_item_is_identified(campaign):
    mage = scholar(campaign)
    ring = do(campaign, add_item, mage, "Ring of Wonders", magic=True, known_as="A tin ring")
    wait(campaign, 14, [(14, do(campaign, queue_project, mage, "identify", item_id=ring), 6)])
    assert (rows(campaign, Item)[0].known_as, purse(campaign, mage)) == ("", 99_000)


def test_a_ritual_is_learned_with_its_reverse_and_components_up_to_the_limit(campaign, priest):
    assert "has not learned Harvest" in ask(campaign, plan_project, priest, "casting", name="Harvest").warnings[0]
    wait(campaign, 84, [(84, do(campaign, queue_project, priest, "ritual", name="harvest", monster="Ogre"), 12)])
    assert [(each.name, each.monster) for each in rows(campaign, Formula)] == [("Harvest", "ogre"), ("Ravage", "ogre")]
    assert ask(campaign, plan_project, priest, "casting", name="Ravage").monsters == "22 × Ogre"
    assert "may know only 1 6th-level ritual" in warnings_from(
        campaign, queue_project, priest, "ritual", name="Mine", spell_level=6
    )


def test_a_harvest_adds_two_gold_a_family_for_twelve_months(campaign, priest, parish):
    cast(campaign, priest, "Harvest", domain_id=parish)
    wait(campaign, 29)
    assert ask(campaign, Figures, 0)["land"][0] == 2500 * 8_00
    wait(campaign, 300)
    assert land_shifts(campaign) == [2_00]
    wait(campaign, 30)
    assert land_shifts(campaign) == []


def test_harvest_and_ravage_do_not_stack_and_cancel_each_other(campaign, priest, parish):
    for name, shifts in (("Ravage", [-2_00]), ("Ravage", [-2_00]), ("Harvest", [])):
        cast(campaign, priest, name, domain_id=parish)
        assert land_shifts(campaign) == shifts


def test_a_ritual_whose_domain_is_gone_is_kept_on_a_scroll_for_later(campaign, priest, parish):
    do(campaign, stock_actions.add_parts, priest, "Ogre", number=30)
    project = do(campaign, queue_project, priest, "casting", name="Harvest", monster="any", domain_id=parish)
    do(campaign, delete_domain, parish)
    wait(campaign, 42, [(42, project, 20)])
    (scroll,) = rows(campaign, Item)
    do(campaign, stock_actions.release_ritual, scroll.id, do(campaign, found_domain, name="Lea", families=100))
    assert (scroll.name, rows(campaign, Item), land_shifts(campaign)) == ("Scroll of Harvest", [], [2_00])


def test_resurrection_raises_a_character(campaign, priest):
    fallen = scholar(campaign, "Fallen", damage=99)
    do(campaign, set_dead, fallen, True)
    cast(campaign, priest, "Resurrection", subject_id=fallen)
    (raised,) = rows(campaign, Character, id=fallen)
    assert (raised.dead, raised.damage) == (False, 0)


def test_a_construct_is_designed_and_then_built_at_full_price(campaign):
    mage = scholar(campaign, library=13_000_00, workshop=13_000_00)
    assert ask(campaign, plan_project, mage, "construct", **GOLEM).warnings == [
        "Quill has no formula or sample of Tin Man (Creating Constructs)."
    ]
    design, build = (do(campaign, queue_project, mage, kind, **GOLEM) for kind in ("design", "construct"))
    wait(campaign, 40, [(20, design, 8), (40, build, 8)])
    (made,) = ask(campaign, creatures_of, mage)
    assert (made.monster.ac, str(made.monster.hit_dice), made.creature.attitude) == (2, "4*", "Obedient")
    assert (ask(campaign, bestiary)[made.monster.key].xp, purse(campaign, mage)) == (135, 74_000)


def test_a_crossbreed_reacts_to_its_maker_and_transmogrification_adds_two_levels(campaign):
    mage = scholar(campaign, level=9, proficiencies=["Transmogrification"], laboratory=17_000_00)
    plan = {"name": "Ogriff", "model": "Ogre", "mate": "Griffon", "hit_dice": 6, "fights_as": "both"}
    assert warnings_from(campaign, queue_project, mage, "crossbreed", **plan) == ""
    wait(campaign, 24, [(24, 1, 9)], **{"creature's reaction": [(24, 1, 1, 1)]})
    (made,) = ask(campaign, creatures_of, mage)
    assert (made.creature.attitude, made.monster.alignment) == ("Hostile", "chaotic")


def test_necromancy_needs_able_parts_and_a_forsaken_place_helps_and_hardens(campaign):
    mage = scholar(campaign, alignment="chaotic")
    plan = {
        "name": "Grim",
        "hit_dice": 2,
        "abilities": ["Chill"],
        "ground": "forsaken",
        "monster": "any",
        "willing": True,
    }
    do(campaign, stock_actions.add_parts, mage, "Ogre", number=100)
    project = do(campaign, queue_project, mage, "undead", **plan)
    wait(campaign, 9)
    assert queue(campaign, mage) == [("Grim", "Needs 9,000 XP of parts", 9)]
    do(campaign, stock_actions.add_parts, mage, "Fiends", 1000, 10, abilities=1)
    wait(campaign, 1, [(10, project, 4)])  # 6+, and 1 more for the cost, less 3 for the place
    (made,) = ask(campaign, creatures_of, mage)
    assert (str(made.monster.hit_dice), [each.number for each in rows(campaign, Component)]) == ("2+4*", [100, 1])


def test_failed_necromancy_leaves_its_subject_dead(campaign):
    mage = scholar(campaign, alignment="chaotic")
    do(campaign, stock_actions.add_parts, mage, "Ogre", number=100)
    project = do(
        campaign, queue_project, mage, "undead", name="Lich", hit_dice=1, subject_id=mage, monster="any", repeats=1
    )
    wait(campaign, 5, [(2, project, 1)])
    assert (rows(campaign, Character)[0].dead, len(rows(campaign, Project)), ask(campaign, problems)) == (True, 1, [])


def test_the_same_people_give_power_only_once(campaign, priest, parish):
    do(campaign, divine_actions.edit_congregation, priest, congregants=549, domain_id=parish)
    assert ask(campaign, power_of, priest).value == 1100_00
    do(campaign, divine_actions.edit_congregation, priest, realm_id=parish)
    assert ask(campaign, power_of, priest).value == 1000_00


def test_power_comes_weekly_stands_in_for_components_and_is_lost_at_the_end(campaign, priest):
    do(campaign, divine_actions.edit_congregation, priest, congregants=1000)
    wait(campaign, 3)
    project = do(campaign, queue_project, priest, "item", power_use="components", repeats=1, **HEALING)
    wait(campaign, 14)
    assert queue(campaign, priest) == [("Potion of Healing", "Needs 100 XP of parts", 7)]
    wait(campaign, 8, [(25, project, 20)])
    assert [(each.state, each.power) for each in rows(campaign, Project)] == [("succeeded", 600_00), ("working", 0)]


def test_power_can_stand_in_for_precious_materials(campaign, priest, parish):
    do(campaign, divine_actions.edit_congregation, priest, domain_id=parish)
    plan = ask(campaign, plan_project, priest, "item", form="armor", base="chain_mail", plus=2, power_use="materials")
    assert [(part.label, part.value) for part in plan.quote.hardest.bonus.parts[1:]] == [("Precious materials", 1)]


def test_a_congregation_costs_grows_and_dwindles_by_the_month(campaign, priest):
    do(campaign, divine_actions.edit_congregation, priest, congregants=100, missionaries=500_00)
    do(campaign, divine_actions.proselytize, priest, buildings=1500_00)
    wait(campaign, 30, congregation=[(30, 1, 3, 8)])
    assert (rows(campaign, Congregation)[0].congregants, purse(campaign, priest)) == (113, 97_900)
    do(campaign, divine_actions.edit_congregation, priest, pays_upkeep=False)
    wait(campaign, 30, congregation=[(60, 1, 10, 2)])
    assert (rows(campaign, Congregation)[0].congregants, purse(campaign, priest)) == (101, 97_400)


def test_a_congregation_stops_at_the_people_of_its_realm(campaign, priest):
    hamlet = do(campaign, found_domain, name="Hamlet", families=30, followed=False)
    do(campaign, divine_actions.edit_congregation, priest, realm_id=hamlet, missionaries=100_000_00)
    wait(campaign, 30)
    assert rows(campaign, Congregation)[0].congregants == 5 * ask(
        campaign, lambda view: view.value("SELECT families FROM domain")
    )


def test_a_blood_sacrifice_feeds_the_project_in_hand(campaign):
    priest = scholar(campaign, "Hierophant", "cleric", 12, alignment="chaotic")
    victims = {"name": "Unicorn", "xp_each": 135, "number": 2, "ground": "shadowed", "real": [2, 5]}
    assert "so it is lost" in warnings_from(campaign, divine_actions.sacrifice, priest, **victims)
    do(campaign, queue_project, priest, "item", power_use="components", **HEALING)
    assert warnings_from(campaign, divine_actions.sacrifice, priest, **victims) == ""
    told = warnings_from(campaign, divine_actions.sacrifice, priest, "Orc", 10, 9, unwilling_chaotic=True)
    assert ("only 12 sacrifices a day" in told, "sinkhole" in told, rows(campaign, Project)[0].power) == (
        True,
        True,
        135_00,
    )


def test_a_necromancer_can_become_undead_and_keeps_his_spells(campaign):
    mage = scholar(campaign, alignment="chaotic")
    do(campaign, stock_actions.add_parts, mage, "Ogre", number=100)
    plan = {"name": "Lich", "hit_dice": 1, "subject_id": mage, "willing": True, "monster": "any"}
    wait(campaign, 2, [(2, do(campaign, queue_project, mage, "undead", **plan), 6)])
    (change,) = ask(campaign, forms)
    assert (change.monster.name, change.monster.hit_dice.dice, change.keeps_spells) == ("Lich", 11, True)
    assert (rows(campaign, Character)[0].dead, ask(campaign, creatures_of, mage)) == (False, [])

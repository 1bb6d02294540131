from contextlib import suppress
from functools import partial

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.qualities import advancement_actions as advancement
from acks_desktop.campaign.qualities import combat_actions as combat
from acks_desktop.campaign.qualities import gap_actions as gaps
from acks_desktop.campaign.qualities import item_actions as items
from acks_desktop.campaign.qualities import roster_actions as roster
from acks_desktop.campaign.qualities import table_actions as table
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.qualities import Hero
from tests.campaign import scenarios
from tests.qualities_support import PLAIN, hero, monster

scenario = partial(scenarios.scenario, template="qualities")


def in_the_thick_of_it(action, **arguments):
    """Row 1 of each table exists: an armed Dwarf with an anointed axe and a belt, against a sleeping ogre."""

    def prepare(tx):
        dwarf = hero(tx, f"Borin {tx.next_id(Hero)}", "dwarf", points=100)
        axe = roster.add_weapon(tx, dwarf, "Axe", "1d6+4")
        with suppress(Refusal):  # in random play, one may be under way
            table.begin_adventure(tx, "The barrow")
        combat.add_foes(tx, monster(tx, "Ogre"), 2, 30, 40)
        combat.set_defeated(tx, [2])
        items.add_item(tx, "belt", dwarf)
        items.use_item(tx, items.add_item(tx, "weapon_ointment", dwarf), weapon_id=axe)
        items.use_item(tx, items.add_item(tx, "sleep_ointment", dwarf), target=Link(Subject.FOE, 1))
        if action is table.end_adventure:
            combat.end_combat(tx)
        return arguments

    scenario(action, prepare)


def for_a_magician(action, **arguments):
    scenario(
        action,
        lambda tx: {
            "hero_id": hero(tx, f"Aldith {tx.next_id(Hero)}", "magician", level=2, silver=98, vitality=3),
            **arguments,
        },
    )


scenario(roster.create_hero, name="Borin", class_key="dwarf", **PLAIN)
in_the_thick_of_it(roster.edit_hero, hero_id=1, strength=14)
in_the_thick_of_it(roster.delete_hero, hero_id=1)
in_the_thick_of_it(roster.add_weapon, hero_id=1, name="Bow", damage="1d6", ranged=True)
in_the_thick_of_it(roster.edit_weapon, weapon_id=1, unfamiliar=True)
in_the_thick_of_it(roster.remove_weapon, weapon_id=1)

in_the_thick_of_it(advancement.award_points, points=25, reason="A riddle")
in_the_thick_of_it(advancement.gain_level, hero_id=1, quality="courage", combat="attack")
for_a_magician(advancement.rest)
for_a_magician(advancement.train, points=2)
for_a_magician(advancement.enchant_wand)

scenario(table.begin_adventure, name="The barrow")
in_the_thick_of_it(table.end_adventure, points=50)
in_the_thick_of_it(table.pass_minutes, minutes=1000)
in_the_thick_of_it(table.try_quality, hero_id=1, quality="courage")
in_the_thick_of_it(table.use_sense, hero_id=1, feature="door", difficulty=9)
in_the_thick_of_it(table.give_silver, hero_id=1, silver=40)
in_the_thick_of_it(table.take_from_hoard, hero_id=1, loss=3, silver=500)
in_the_thick_of_it(table.find_jewel, hero_id=1)
for_a_magician(table.cast_spell, cost=5)

in_the_thick_of_it(combat.add_foes, monster_id=2, number=8, monster_level=20)
in_the_thick_of_it(combat.wound, target=Link(Subject.FOE, 1), points=7)
in_the_thick_of_it(combat.set_defeated, foe_ids=[1])
in_the_thick_of_it(combat.roll_damage, source=Link(Subject.HERO_WEAPON, 1))
in_the_thick_of_it(combat.end_combat)

in_the_thick_of_it(items.add_item, key="eye", place="The crypt")
in_the_thick_of_it(items.give_item, item_id=1)
in_the_thick_of_it(items.remove_item, item_id=1)
in_the_thick_of_it(items.use_item, item_id=1, in_combat=True)
in_the_thick_of_it(items.end_effect, effect_id=1)

scenario(gaps.fill_gap, key="level_4", value=650)
scenario(gaps.edit_jewel, jewel_id=7, name="Jet", silver=3)
scenario(gaps.create_monster, name="Wight", courage=18)
scenario(gaps.edit_monster, monster_id=1, courage=8, damage="1d6+3")
scenario(gaps.delete_monster, monster_id=4)
in_the_thick_of_it(combat.strike)
in_the_thick_of_it(combat.pass_turn)
in_the_thick_of_it(roster.roll_up)

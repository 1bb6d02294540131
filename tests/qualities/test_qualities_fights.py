import pytest

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.qualities.combat_actions import add_foes, end_combat, pass_turn, strike
from acks_desktop.campaign.qualities.game_in_play import game_of, play
from acks_desktop.campaign.qualities.gap_actions import create_monster, edit_monster, fill_gap
from acks_desktop.campaign.qualities.gaps import source_of
from acks_desktop.campaign.qualities.item_actions import add_item, use_item
from acks_desktop.campaign.qualities.lineup import exchange_of, lineup, next_to_act
from acks_desktop.campaign.qualities.roster_actions import add_weapon, create_hero, roll_up
from acks_desktop.core.errors import Refusal
from acks_desktop.qualities.blows import chance_to_land
from acks_desktop.qualities.creation import open_classes
from acks_desktop.store.tables.qualities import Foe, Hero, Monster, Turn, Weapon
from tests.qualities_support import hero, monster

GOBLIN = Link(Subject.FOE, 1)


@pytest.fixture(autouse=True)
def wat(tx):
    """He has Courage 10, Attack 10, Defence 8, 30 Vitality and a sword of 1d6+3."""
    add_weapon(tx, hero(tx), "Sword", "1d6+3")


def actor(tx):
    return next_to_act(lineup(tx)).who.name


def test_the_bravest_acts_first_and_everyone_once_a_round(tx):
    for name in ("Goblin", "Ogre"):
        add_foes(tx, monster(tx, name))
    order = []
    for _ in range(4):
        order.append((play(tx).round, actor(tx)))
        strike(tx, real=[20])
    assert order == [(1, "Ogre"), (1, "Wat"), (1, "Goblin"), (2, "Ogre")]


@pytest.mark.parametrize(("dice", "left"), [([11], 12), ([10, 6], 12), ([10, 7, 4], 12 - (4 + 3 - 2))])
def test_a_blow_is_an_attack_a_parry_and_damage_less_protection(tx, dice, left):
    add_foes(tx, monster(tx, "Goblin"))
    wat, goblin = lineup(tx)
    assert (
        chance_to_land(exchange_of(tx, wat, goblin, wat.arms[0]), game_of(tx)).text == "35%"
    )  # 10 in 20, and then 14 in 20
    strike(tx, real=dice)
    assert tx.get(Foe, 1).vitality == left


def test_protection_never_heals_and_a_missile_is_not_parried(tx):
    add_weapon(tx, 1, "Sling", "1d6", ranged=True)
    add_foes(tx, monster(tx, "Goblin"))
    strike(tx, means=1, real=[1, 1])
    assert tx.get(Foe, 1).vitality == 12
    pass_turn(tx)
    strike(tx, real=[1, 6])
    assert tx.get(Foe, 1).vitality == 12 - (6 - 2)


@pytest.mark.parametrize(("parries", "second", "left"), [(None, [1, 6], 5), (2, [1, 6], 12)])
def test_one_parry_a_round_unless_the_game_master_says_otherwise(tx, parries, second, left):
    add_weapon(tx, hero(tx, "Hob", courage=9), "Axe", "1d6+3")
    fill_gap(tx, "parries", parries)
    add_foes(tx, monster(tx, "Goblin"))
    strike(tx, real=[1, 1])
    strike(tx, real=second)
    assert tx.get(Foe, 1).vitality == left


def test_the_unready_cannot_parry_and_spend_an_action(tx):
    add_foes(tx, monster(tx, "Goblin"), unready="foes")
    strike(tx, real=[1, 1])
    strike(tx)
    assert (tx.get(Foe, 1).vitality, tx.get(Hero, 1).vitality, play(tx).round) == (10, 30, 2)
    assert not any(each.unready for each in tx.all(Turn))


def test_a_sleeper_neither_acts_nor_parries(tx):
    add_foes(tx, monster(tx, "Ogre"))
    use_item(tx, add_item(tx, "sleep_ointment", 1), target=Link(Subject.FOE, 1))
    strike(tx, real=[1, 1])
    assert (tx.get(Foe, 1).vitality, actor(tx)) == (40 - (1 + 3 - 3), "Ogre")


def test_a_dragon_bites_and_then_claws(tx):
    add_foes(tx, monster(tx, "Dragon"))
    strike(tx, real=[7, 9, 6, 6])
    strike(tx, real=[7, 5])
    assert (tx.get(Hero, 1).vitality, actor(tx)) == (30 - 12 - 5, "Wat")


def test_a_beaten_foe_gives_its_monster_level(tx):
    add_foes(tx, monster(tx, "Goblin"), vitality=2)
    strike(tx, GOBLIN, real=[1, 20, 1])
    with pytest.raises(Refusal, match="still fighting"):
        strike(tx)
    end_combat(tx)
    assert (tx.get(Hero, 1).points, tx.all(Turn), play(tx).round) == (5, [], 1)


def test_a_blank_figure_is_named(tx):
    add_foes(tx, create_monster(tx, "Wolf", monster_level=3))
    with pytest.raises(Refusal, match="The Defence of Wolf is blank"):
        strike(tx)


def test_each_figure_says_where_it_came_from(tx):
    troll = tx.get(Monster, monster(tx, "Troll"))
    edit_monster(tx, troll.id, attack=9)
    assert (troll.vitality, troll.damage, troll.monster_level) == (50, "3d6", 30)
    assert [source_of(troll, key) for key in ("courage", "vitality", "attack")] == [
        "From the game",
        "Second-hand",
        "Your own",
    ]


def test_a_character_is_rolled_up(tx):
    rolled = roll_up(tx, [1, 5, 2, 6, 4])
    assert (list(rolled.values()), open_classes(rolled, game_of(tx))) == ([8, 12, 9, 13, 11], ["adventurer", "elf"])
    elf = tx.get(Hero, create_hero(tx, "Ys", "elf", armed=True, armour="Chain shirt", **rolled))
    assert (elf.vitality, elf.astral, elf.attack, elf.defence, elf.protection) == (25, 25, 10, 8, 4)
    assert (tx.first(Weapon, hero_id=elf.id).damage, tx.outcome.warnings) == ("1d6+3", [])
    create_hero(tx, "Bork", "warrior", **rolled)
    assert tx.outcome.warnings == ["The class Warrior needs 12 in Courage and Strength (second-hand)."]

import pytest

from acks_desktop.campaign.qualities.advancement_actions import award_points, enchant_wand, gain_level, rest, train
from acks_desktop.campaign.qualities.combat_actions import add_foes, end_combat, set_defeated
from acks_desktop.campaign.qualities.game_in_play import game_of
from acks_desktop.campaign.qualities.gap_actions import fill_gap
from acks_desktop.campaign.qualities.queries import sheet
from acks_desktop.campaign.qualities.roster_actions import add_weapon, edit_hero
from acks_desktop.campaign.qualities.table_actions import begin_adventure, cast_spell, end_adventure, use_sense
from acks_desktop.core.errors import Refusal
from acks_desktop.qualities.advancement import enchantment
from acks_desktop.qualities.game import Game
from acks_desktop.store.tables.qualities import Hero
from tests.qualities_support import hero, monster


def made(tx, *arguments, **given):
    return tx.get(Hero, hero(tx, *arguments, **given))


def combat_scores(tx, who):
    stats = sheet(tx, who.id).stats
    return stats.attack.value, stats.defence.value


@pytest.mark.parametrize(
    ("strength", "damage"), [(3, "1d6+1"), (8, "1d6+1"), (9, "1d6+2"), (12, "1d6+2"), (13, "1d6+3"), (20, "1d6+10")]
)
def test_strength_changes_damage_only_hand_to_hand(tx, strength, damage):
    wat = hero(tx, strength=strength)
    add_weapon(tx, wat, "Sword", "1d6+2")
    add_weapon(tx, wat, "Orcish bow", "1d6+2", ranged=True, unfamiliar=True)
    assert [each.damage.text for each in sheet(tx, wat).weapons] == [damage, "1d6+1"]


@pytest.mark.parametrize(
    ("agility", "to", "scores"),
    [
        (8, "attack", (9, 8)),
        (8, "defence", (10, 7)),
        (9, "attack", (10, 8)),
        (12, "attack", (10, 8)),
        (13, "defence", (10, 9)),
        (20, "attack", (11, 8)),
    ],
)
def test_agility_changes_attack_or_defence_whatever_the_armour(tx, agility, to, scores):
    assert combat_scores(tx, made(tx, agility=agility, agility_to=to, armour_penalty=4)) == scores


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"courage": 21}, "Courage must be from 1 to 20, not 21"),
        ({"strength": 0}, "Strength must be from 1 to 20"),
        ({"level": 22}, "from 1 to 21"),
        ({"attack": 19}, "Attack can be at most 18"),
        ({"defence": 17, "agility": 13, "agility_to": "defence"}, "with Agility's part, can be at most 17, not 18"),
        ({"silver": -1}, "Silver cannot be negative"),
        ({"vitality": 31}, "over its maximum of 30"),
        ({"max_astral": 5}, "Only Magicians and Elves"),
        ({"wand_level": 5}, "from 1 to 4"),
    ],
)
def test_a_value_out_of_range_is_refused_with_its_cause(tx, given, cause):
    with pytest.raises(Refusal, match=cause):
        hero(tx, **given)
    wat = hero(tx)
    with pytest.raises(Refusal, match=cause):
        edit_hero(tx, wat, **given)


def test_a_warriors_arms_get_a_warning_on_anyone_else(tx):
    add_weapon(tx, hero(tx, "Hild", "warrior", knightly_armour=True), "Greatsword", "2d6", warriors_only=True)
    assert tx.outcome.warnings == []
    add_weapon(tx, hero(tx), "Greatsword", "2d6", warriors_only=True)
    assert tx.outcome.warnings == ["Wat has Greatsword, which only a Warrior may use."]


@pytest.mark.parametrize(("number", "monster_level", "each"), [(1, 100, 20), (8, 20, 32), (1, 9, 1)])
def test_five_characters_share_the_monster_levels_of_the_defeated(tx, number, monster_level, each):
    party = [made(tx, name) for name in "ABCDE"]
    absent = made(tx, "F", in_party=False)
    add_foes(tx, monster(tx, "Orc"), number + 1, monster_level)
    set_defeated(tx, range(1, number + 1))
    end_combat(tx)
    assert [who.points for who in (*party, absent)] == [each] * 5 + [0]


def test_only_levels_2_and_3_are_the_games_own():
    game = Game()
    assert [game.points_for(level) for level in (2, 3, 4, 21)] == [
        (100, "From the game"),
        (300, "From the game"),
        (600, "Assumed"),
        (21_000, "Assumed"),
    ]
    assert [game.level_at(points) for points in (0, 99, 100, 299, 300, 20_999, 10**6)] == [1, 1, 2, 2, 3, 20, 21]


def test_the_game_masters_own_threshold_is_used_and_must_keep_the_order(tx):
    fill_gap(tx, "level_4", 500)
    assert (game_of(tx).level_at(500), sheet(tx, hero(tx, level=3)).next_level) == (4, "next: 500 (your own)")
    fill_gap(tx, "level_4")
    assert game_of(tx).level_at(500) == 3
    with pytest.raises(Refusal, match="Level 4 must need more points than level 3"):
        fill_gap(tx, "level_4", 300)


def test_a_dwarf_at_10_of_35_who_rolls_4_is_at_14_of_39(tx):
    dwarf = made(tx, "Borin", "dwarf", vitality=10)
    award_points(tx, 100)
    gain_level(tx, dwarf.id, real=[4])
    assert (dwarf.level, dwarf.vitality, dwarf.max_vitality) == (2, 14, 39)
    rest(tx, dwarf.id)
    assert dwarf.vitality == 39


def test_an_elf_may_take_astral_energy_instead(tx):
    elf = made(tx, "Sael", "elf", astral=4, points=100)
    gain_level(tx, elf.id, "astral", [6])
    assert (elf.astral, elf.max_astral, elf.max_vitality) == (10, 31, 30)


def test_a_level_5_adventurer_becomes_a_level_6_warrior_with_the_point_just_raised(tx):
    wat = made(tx, level=5, points=1500, courage=12, strength=11)
    gain_level(tx, wat.id, quality="strength", warrior=True)
    assert (sheet(tx, wat.id).class_name, wat.level) == ("Warrior", 6)


def test_a_dwarf_who_becomes_a_warrior_keeps_the_sense(tx):
    dwarf = hero(tx, "Borin", "dwarf", points=100, courage=12, strength=12)
    gain_level(tx, dwarf, warrior=True)
    assert sheet(tx, dwarf).class_name == "Dwarf Warrior"
    assert use_sense(tx, dwarf, "door", 6, [2, 2, 2])


@pytest.mark.parametrize(
    ("given", "choices", "scores"),
    [
        ({"agility": 8, "agility_to": "defence"}, {"combat": "attack"}, (11, 8)),
        ({"agility": 12}, {"combat": "attack"}, (11, 9)),
        ({"agility": 12}, {"combat": "defence"}, (11, 9)),
        ({"agility": 12, "attack": 18}, {"agility_to": "defence"}, (18, 9)),
        ({"agility": 13}, {"combat": "attack"}, (12, 8)),
    ],
)
def test_a_step_of_agility_raises_one_combat_score_and_the_level_raises_the_other(tx, given, choices, scores):
    wat = made(tx, points=100, **given)
    gain_level(tx, wat.id, quality="agility", **choices)
    assert combat_scores(tx, wat) == scores


@pytest.mark.parametrize(
    ("given", "choices", "cause"),
    [
        ({"points": 99}, {}, "Level 2 needs 100"),
        ({"level": 21, "points": 99_999}, {}, "21 is the highest"),
        ({}, {"pool": "astral"}, "Only Magicians and Elves"),
        ({}, {"real": [7]}, "A d6 cannot show 7"),
        ({"courage": 20}, {"quality": "courage"}, "over 20"),
        ({"attack": 17, "agility": 13}, {"combat": "attack"}, "over 18"),
        ({"defence": 17}, {"combat": "defence"}, "over 17"),
        ({"agility": 8}, {"quality": "agility", "combat": "attack"}, "so raise Defence"),
        ({"agility": 12}, {"quality": "agility", "combat": "defence", "agility_to": "defence"}, "so raise Attack"),
        ({"courage": 12, "strength": 11}, {"warrior": True}, "needs Strength 12"),
        ({"class_key": "elf", "courage": 12, "strength": 12}, {"warrior": True}, "Only an Adventurer or a Dwarf"),
    ],
)
def test_a_level_against_the_rules_is_refused(tx, given, choices, cause):
    wat = hero(tx, **{"points": 100} | given)
    with pytest.raises(Refusal, match=cause):
        gain_level(tx, wat, **choices)


def test_98_silver_takes_a_magician_from_30_to_32(tx):
    magician = made(tx, "Aldith", "magician", silver=98)
    train(tx, magician.id, 2)
    assert (magician.astral, magician.max_astral, magician.silver) == (32, 32, 0)
    with pytest.raises(Refusal, match="costs 49 silver, and Aldith has 0"):
        train(tx, magician.id, 1)
    with pytest.raises(Refusal, match="only for Magicians"):
        train(tx, hero(tx, "Sael", "elf", silver=98), 1)


def test_rest_is_between_adventures_and_astral_energy_needs_time_alone(tx):
    elf = made(tx, "Sael", "elf", vitality=1, astral=2)
    begin_adventure(tx, "The barrow")
    with pytest.raises(Refusal, match="between adventures"):
        rest(tx, elf.id)
    end_adventure(tx, resting=False)
    rest(tx, elf.id, alone=False)
    assert (elf.vitality, elf.astral) == (30, 2)
    rest(tx, elf.id)
    assert elf.astral == 25


def test_the_wand_is_tried_once_an_adventure_up_to_level_4(tx):
    magician = made(tx, "Aldith", "magician", level=2)
    for dice, level, left in (([11, 10], 1, 23), ([10, 10], 2, 23), ([1, 2], 3, 25), ([19, 1], 4, 23)):
        enchant_wand(tx, magician.id, dice)
        assert (magician.wand_level, magician.astral) == (level, left)
        with pytest.raises(Refusal, match="already tried" if level < 4 else "beyond level 4"):
            enchant_wand(tx, magician.id)
        begin_adventure(tx, "Another")
        end_adventure(tx)


def test_a_level_1_magician_cannot_enchant(tx):
    with pytest.raises(Refusal, match="must be level 2"):
        enchant_wand(tx, hero(tx, "Aldith", "magician"))


def test_the_wands_lost_adjustment_is_marked_until_it_is_filled():
    blank, own = (enchantment(2, 10, 10, Game(numbers)) for numbers in ({}, {"wand_adjustment_3": 4}))
    assert "190 of the 400" in blank.chance.why  # 1 + 2 + ... + 19
    assert "lost" in blank.chance.why
    assert (own.highest.value, own.chance.value) == (16, 30)  # 120 of 400


@pytest.mark.parametrize(("wand_level", "held", "left"), [(1, True, 25), (2, True, 27), (4, True, 27), (2, False, 25)])
def test_a_level_2_wand_in_hand_saves_2_on_a_spell(tx, wand_level, held, left):
    magician = made(tx, "Aldith", "magician", wand_level=wand_level)
    cast_spell(tx, magician.id, 5, with_wand=held)
    assert magician.astral == left

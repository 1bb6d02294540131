from fractions import Fraction

import pytest

from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.bestiary.attacks import attacks_text, parse_attacks
from acks_desktop.rules.bestiary.dragons import roll_dragon, roll_dragons
from acks_desktop.rules.bestiary.groups import Member, bands_of, head_count, most_met, roll_group
from acks_desktop.rules.bestiary.statistics import attack_throw, experience_value, monster_saves, roll_hit_points
from acks_desktop.rules.rulebook import standard_rulebook
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.monster_notation import parse_hit_dice, parse_numbers

BOOK = standard_rulebook()
MONSTERS = BOOK.monsters


def numbers(group):
    return {member.name: member.number for member in group.members}


def member(group, name):
    return next(each.monster for each in group.members if each.name.startswith(name))


def test_the_bestiary_is_complete():
    assert len({each.entry for each in MONSTERS.values()}) == 129
    assert len({each.block for each in MONSTERS.values()}) == 197
    assert len(MONSTERS.family("dragon")) == 10 * 9
    assert len({each.name for each in MONSTERS.values()}) == len(MONSTERS)


def test_every_stat_block_is_whole_and_survives_being_saved():
    for key, monster in MONSTERS.items():
        abilities = {each.name for each in monster.specials}
        assert monster.summary, key
        assert monster.routines or monster.specials, key
        assert set(monster.types) <= set(BOOK.monster_rules.types) and monster.types, key
        assert {each.special for routine in monster.routines for each in routine} <= {"", *abilities}, key
        assert all(each.damage or each.special for routine in monster.routines for each in routine), key
        assert bool(monster.turn_as) == ("undead" in monster.types), key
        assert Monster.model_validate(monster.model_dump(mode="json")) == monster
        assert attacks_text(parse_attacks(attacks_text(monster.routines))) == attacks_text(monster.routines)


def test_no_band_or_companion_names_something_that_is_missing():
    for key, monster in MONSTERS.items():
        nouns = {"group", "lair", "settlement", *bands_of(monster)}
        assert monster.treasure_per in ("", "each", *nouns), key
        for each in monster.company:
            assert each.per in nouns and each.counting in ("", *nouns), key
            assert not each.monster or MONSTERS.family(each.monster), key
            assert each.like in ("", *(other.name for other in monster.company)), key
        for met in filter(None, (monster.dungeon, monster.wilderness)):
            assert all(most_met(monster, band, BOOK) >= 1 for band in met.bands), key


@pytest.mark.parametrize("setting", ["dungeon", "wilderness"])
def test_every_monster_can_be_met_at_home_and_abroad(setting):
    for key, monster in MONSTERS.items():
        for in_lair in (True, False):
            group = roll_group(monster, setting, Cup(key.encode()), BOOK, in_lair=in_lair)
            assert group.fighters >= 1 and group.xp >= 5, key


def test_printed_xp_agrees_with_the_table_but_for_two_that_are_kept():
    odd = {key: each.xp for key, each in MONSTERS.items() if each.xp != experience_value(each.hit_dice, BOOK).value}
    assert odd == {"faerie_sprite": 6, "bat_giant_vampire": 29}


@pytest.mark.parametrize(
    ("key", "xp", "printed"),
    [
        ("demon_boar", 1900, 2000),
        ("lammasu", 1700, 1900),
        ("triceratops", 1000, 1200),
        ("dragon_red_venerable", 11800, 12800),
    ],
)
def test_misprinted_xp_follows_the_table(key, xp, printed):
    assert (MONSTERS[key].xp, MONSTERS[key].printed_xp) == (xp, printed)


@pytest.mark.parametrize(
    ("hit_dice", "xp"),
    [("9***", 2500), ("1-1", 5), ("1+1*", 21), ("4+1**", 290), ("8+3*", 1100), ("22*", 5500), ("36*", 12500)],
)
def test_xp_by_hit_dice(hit_dice, xp):
    assert experience_value(parse_hit_dice(hit_dice), BOOK).value == xp


def test_attack_throws_at_the_edges_of_the_rows():
    dice = ["1d4 hp", "1-1", "1", "1+1", "7", "7+1", "9", "9+1", "21", "22"]
    assert [attack_throw(parse_hit_dice(each), BOOK).value for each in dice] == [10, 10, 10, 9, 4, 3, 3, 2, -3, -4]


def test_saves_beyond_the_table_use_its_last_row():
    assert [line.value for line in monster_saves(MONSTERS["dragon_red_venerable"], BOOK).values()] == [6, 5, 7, 7, 8]
    assert monster_saves(MONSTERS["kobold"], BOOK)["spells"].value == 18


def test_hit_points_are_d8s_and_at_least_one():
    assert str(MONSTERS["gnoll"].hit_dice.points) == "2d8"
    assert roll_hit_points(MONSTERS["goblin"], Cup(given=[1])) == 1
    assert roll_hit_points(MONSTERS["hydra_7"], Cup()) == 56


def test_the_orc_lair_of_the_example():
    assert str(MONSTERS["orc"].dungeon) == "gang (2d4) / lair (1 warband)"
    lair = roll_group(MONSTERS["orc"], "dungeon", Cup(given=[17, 1, 2, 2, 3, 1, 2, 3, 4]), BOOK)
    assert lair.in_lair
    assert numbers(lair) == {"orc": 15, "champion": 3, "sub-chieftain": 1, "chieftain": 1, "female": 20, "young": 40}
    assert lair.treasure == ("G",)
    chief = member(lair, "chieftain")
    assert (chief.ac, str(chief.hit_dice), attacks_text(chief.routines), chief.xp) == (
        6,
        "4 (20 hp)",
        "weapon 1d6+2",
        80,
    )
    assert member(lair, "female").hit_dice == MONSTERS["goblin"].hit_dice
    assert member(lair, "young") is None


def test_wanderers_have_a_champion_and_no_treasure():
    gang = roll_group(MONSTERS["orc"], "dungeon", Cup(given=[36, 4, 4]), BOOK)
    assert (numbers(gang), gang.treasure) == ({"orc": 8, "champion": 1}, ())


def test_treasure_is_rolled_for_each_listing_and_each_warband():
    assert roll_group(MONSTERS["goblin"], "wilderness", Cup(given=[3]), BOOK, in_lair=True).treasure == ("E",) * 3
    assert roll_group(MONSTERS["mummy"], "dungeon", Cup(), BOOK, in_lair=True).treasure == ("N", "N")
    assert roll_group(MONSTERS["gelatinous_cube"], "dungeon", Cup(), BOOK).treasure == ("C",)


def test_numbers_scale_with_the_dungeon_level():
    scales = [Fraction(1, 4), Fraction(1, 2), 1, Fraction(3, 2), 2]
    groups = [roll_group(MONSTERS["wight"], "dungeon", Cup(given=[5]), BOOK, in_lair=False, scale=s) for s in scales]
    assert [group.fighters for group in groups] == [1, 2, 5, 7, 10]


def test_a_pirate_fleet_is_manned_by_its_kind_of_ship():
    fleet = roll_group(MONSTERS["men_pirate"], "wilderness", Cup(given=[4, 2]), BOOK, in_lair=False)
    counted = numbers(fleet)
    assert (counted["pirate"], counted["war galley"], counted["slave rower"]) == (210, 2, 600)
    assert (counted["bosun (fighter 4)"], counted["officer (fighter 5)"], counted["pirate king (fighter 11)"]) == (
        7,
        4,
        1,
    )
    assert fleet.treasure == ("O", "L")
    king = member(fleet, "pirate king")
    assert attack_throw(king.hit_dice, BOOK).value - king.routines[0][0].bonus == 3
    assert (str(king.hit_dice.points), str(king.routines[0][0].damage)) == ("9d8+4", "1d8+4")


def test_a_massive_speaking_dragon():
    dragon = roll_dragon(MONSTERS["dragon_red_adult"], "neutral", Cup(given=[20, 8]), BOOK)
    assert (str(dragon.hit_dice), attacks_text(dragon.routines)) == ("12****", "2 claws 1d8, bite 3d8")
    assert [each.name for each in dragon.specials] == ["Breath", "Spells", "Massive size"]
    assert (str(dragon.specials[0].damage), dragon.xp) == ("12d6", 1200 + 4 * 900)


def test_like_dragons_are_counted_together():
    members = [Member(name, 1, MONSTERS["dragon_red_adult"]) for name in ("red dragon", "red dragon", "ogre")]
    assert head_count(members, ["Ada"]) == "2 red dragons, 1 ogre, Ada"


def test_three_dragons_are_a_pair_and_their_young():
    family = roll_dragons(MONSTERS["dragon_wyrm_adult"], 3, Cup(given=[1]), BOOK)
    assert [each.name for each in family] == ["Adult Wyrm", "Adult Wyrm", "Spawn Wyrm"]
    assert {each.alignment for each in family} == {"chaotic"}


def test_a_family_name_covers_its_usual_members():
    assert MONSTERS.family("bat") == ["bat_ordinary", "bat_giant"]
    assert len(MONSTERS.family("hydra")) == len(MONSTERS.family("hydra_aquatic")) == 8
    assert MONSTERS.family("sphinx") == []


@pytest.mark.parametrize(
    ("parse", "typed"),
    [
        (parse_hit_dice, "many"),
        (parse_hit_dice, "0"),
        (parse_numbers, "lots"),
        (parse_numbers, "1/2/3"),
        (parse_attacks, "1d6"),
    ],
)
def test_nonsense_in_a_stat_block_is_refused(parse, typed):
    with pytest.raises(Refusal, match="is not"):
        parse(typed)

import json

import pytest

from acks_desktop.core.dice import Cup, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.bestiary.statistics import stat_line
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.war.account import tell_rounds
from acks_desktop.rules.war.battle import Clash, Spirit
from acks_desktop.rules.war.lineup import Ground, Way
from acks_desktop.rules.war.odds import battle_odds
from acks_desktop.rules.war.troops import band_named
from tests.wars import PAIRINGS, in_bulk, in_the_tracker, lineup_of

MARGIN = 4  # men of twenty, in a side's mean losses. Eight fights in the tracker alone leave a doubt of about 1.5


def ground(frontage=1000, yards="1", **more):
    return Ground(frontage, parse_dice(yards), **more)


def felled(told, band):
    return sum(each.felled for each in told.deeds if each.band == band)


@pytest.mark.parametrize("pairing", PAIRINGS, ids=" against ".join)
def test_a_bulk_battle_agrees_with_the_tracker(tx, pairing):
    _, *man_to_man = in_the_tracker(tx, pairing, 8)
    _, *bulk = in_bulk(tx.book, pairing, 500)
    assert bulk == pytest.approx(man_to_man, abs=MARGIN)


def test_troops_fight_with_their_kit(book):
    assert stat_line(band_named("1 crossbowmen", book).block, book).startswith(
        "AC 4; Move 90′ (30′); HD 1d4 hp; short sword 1d6 at −1, or arbalest 1d8 at −1 (missile 90/180/360′); SV 0"
    )
    knights = band_named("5 heavy cavalry", book)
    assert "(60′); HD 1d4 hp; lance 1d10 at −1 (charge), 2 hooves 1d6 at +2" in stat_line(knights.block, book)
    assert str(band_named("5 elf longbowmen", book).block.hit_dice) == "1+1"


def test_a_volley_fells_as_many_as_the_throws_say(book):
    """At long range a normal man needs 11 + 5 against AC 0, and 1d6 fells 1d4 hp three times in four."""
    clash = Clash(lineup_of(book, "20000 longbowmen", "200000 peasants", ground(yards="210")), 1, 1, Cup(b"", [6, 1]))
    assert felled(clash.fight_round(), 0) == pytest.approx(20_000 * 0.25 * 0.75, rel=0.05)


def test_the_frontage_and_walls_limit_the_blows(book):
    """2,000 men need 11 + 4 to hit AC 0 behind cover, and fell three in four, and a few of the wounded."""
    clash = Clash(lineup_of(book, "50000 slingers", "50000 peasants", ground(2000, cover=4)), 1, 1, Cup(b"", [6, 1]))
    clash.gap[:] = 0
    assert felled(clash.fight_round(), 0) == pytest.approx(2000 * 0.3 * 0.77, rel=0.12)


@pytest.mark.parametrize(("dice", "way"), [([1, 6], Way.SET), ([3, 3], Way.SET), ([6, 1], Way.MELEE)])
def test_spears_are_set_only_with_the_initiative(book, dice, way):
    lineup = lineup_of(book, "30 heavy cavalry", "30 heavy infantry", ground(yards="100"))
    told = Clash(lineup, 1, 1, Cup(b"", dice)).fight_round()
    assert {each.band: each.way for each in told.deeds} == {0: Way.CHARGE, 1: way}


def test_a_company_that_routs_loses_the_battle_and_is_pursued(book):
    lineup = lineup_of(book, "30 skeleton", "30 heavy infantry", ground())
    clash = Clash(lineup, 1, 2, Cup(b"", [6, 1, 1, 1]))
    (told,) = clash.fight()
    assert [each.spirit for each in told.morale] == [Spirit.ROUTED]
    assert clash.winner.tolist() == [0]
    assert clash.prisoners()[0, 1] == min(clash.ranks.men[0, 1], (clash.ranks.men[0, 0] + 1) // 2)
    assert "throw down their arms and run" in tell_rounds([told], lineup)[0]


def test_plain_weapons_cannot_harm_wights_whose_touch_fells_a_normal_man(book):
    odds = battle_odds(lineup_of(book, "100 heavy infantry", "10 wight"), 20)
    assert odds.losses[1] == 0 < odds.losses[0]


def test_like_sides_are_even_and_numbers_tell(book):
    even = battle_odds(lineup_of(book, "100 orcs", "100 orc"), 1000)
    assert even.wins == pytest.approx([0.5, 0.5], abs=0.06)
    assert battle_odds(lineup_of(book, "100 heavy infantry", "5 goblin")).wins == [1, 0]


def test_a_saved_battle_goes_on_as_it_was(book):
    lineup = lineup_of(book, "60 heavy infantry, 3 troll", "90 orc", ground())
    clash = Clash(lineup, 1, 1)
    clash.fight_round()
    again = Clash(lineup, 1, 2)
    again.restore(json.loads(json.dumps(clash.saved())))
    assert again.saved() == clash.saved()
    assert all(points > 0 for company in again.saved()["points"] for points in company)


def test_a_battle_that_nobody_can_win_is_drawn():
    book = Rulebook({("war", "battle", "longest"): 3})
    assert battle_odds(lineup_of(book, "5 zombie", "5 zombie", ground(yards="1000")), 5).wins == [0, 0]


@pytest.mark.parametrize(
    ("words", "cause"), [("0 orc", "nobody"), ("9 orcish host", "not a kind"), ("300000 orc", "200,000")]
)
def test_a_side_that_makes_no_sense_is_refused(book, words, cause):
    with pytest.raises(Refusal, match=cause):
        lineup_of(book, words, "5 goblin")


def test_the_command_quotes_a_battle(acks):
    sides = ("quote", "battle", "--side", "120 Heavy Infantry", "--side", "30 bowmen", "--against", "20 kobold")
    answer = json.loads(acks(*sides, "--json").stdout)
    assert list(answer) == ["win_chance", "loss_chance", "mean_losses", "mean_enemy_losses"]
    assert (answer["win_chance"], answer["loss_chance"]) == (1, 0)
    assert answer["mean_losses"] < answer["mean_enemy_losses"] <= 20
    assert "runs" in acks(*sides, "--runs", 0, exits=1).stderr

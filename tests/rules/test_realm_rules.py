"""The book's worked examples and edge cases for towns, strongholds, realms and campaign XP."""

import numpy as np
import pytest

from acks_desktop.core.columns import stack
from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line
from acks_desktop.rules.domains import limits, morale, realms, strongholds, towns
from acks_desktop.rules.domains.forecast import months_to_reach
from acks_desktop.rules.domains.holding import Borough
from acks_desktop.rules.domains.strongholds import Design
from acks_desktop.rules.roster.earning import campaign_xp, over_threshold
from tests.rules.test_domain_rules import ORDINARY


def town(families, score=0, race="human"):
    return Borough(families, score, race, 200, 0, 0, False, True)


def quote(book, design, class_key="fighter", on_staff=0):
    return strongholds.quote(design, book.strongholds.custom_of(class_key), on_staff, book.strongholds, book.hirelings)


@pytest.mark.parametrize(
    ("families", "net", "market"),
    [
        (74, 0, 6),
        (75, 17.5, 6),
        (99, 23.1, 6),
        (100, 23.33, 6),
        (159, 37.1, 6),
        (160, 37.33, 6),
        (249, 58.1, 6),
        (250, 145.83, 5),
        (449, 261.92, 5),
        (450, 262.5, 5),
        (624, 364, 5),
        (625, 364.58, 4),
        (1249, 728.58, 4),
        (1250, 729.17, 4),
        (2499, 1457.75, 4),
        (2500, 1458.33, 3),
        (4999, 2916.08, 3),
        (5000, 4666.67, 2),
        (9999, 9332.4, 2),
        (10_000, 9333.33, 2),
        (14_999, 13_999.07, 2),
        (15_000, 14_000, 2),
        (19_999, 18_665.73, 2),
        (20_000, 25_666.67, 1),
        (39_999, 51_332.05, 1),
        (40_000, 51_333.33, 1),
    ],
)
def test_a_town_nets_seven_tenths_of_its_rate_less_garrison_upkeep_and_festivals(book, families, net, market):
    assert towns.explain_net("", town(families), ORDINARY, 1, 3, book.domains).value == round(net * 100)
    assert towns.size_of(families, book.domains.towns).market_class == market


@pytest.mark.parametrize(
    ("score", "race", "gold"),
    [(4, "human", 1800), (3, "human", 1600), (-2, "human", 1050), (-4, "human", 0), (0, "beastman", 700)],
)
def test_morale_and_race_change_urban_revenue(book, score, race, gold):
    assert towns.revenue(stack([town(200, score, race)]), book.domains) == gold * 100


def test_investment_raises_a_towns_limit_in_steps(book):
    invested = np.array([10_000, 24_999, 25_000, 75_000, 200_000, 625_000, 2_500_000]) * 100
    assert towns.most_families(invested, book.domains.towns).tolist() == [249, 249, 624, 2499, 4999, 19_999, 100_000]
    assert towns.investment_for(625, book.domains.towns) == 75_000_00


@pytest.mark.parametrize(("hexes", "gold"), [(1 / 32, 32_000), (1, 1_024_000)])
def test_land_costs_fifty_gold_an_acre(book, hexes, gold):
    assert limits.land_price(hexes, book.domains).value == gold * 100


def test_a_cleric_hurries_two_keeps_at_half_price(book):
    keeps = quote(book, Design({"keep": 2}, hurry=25, favored=True), "cleric")
    assert (keeps.value.value, keeps.cost.value, keeps.days.value) == (150_000_00, 112_500_00, 225)
    assert (keeps.engineers.value, keeps.wages.value, keeps.xp.value) == (2, 4000_00, 37_500)
    assert keeps.total.value == 116_500_00
    assert quote(book, Design({"keep": 2}, hurry=25), on_staff=1).wages.value == 2000_00


def test_the_greatest_haste_doubles_the_cost_and_halves_the_days(book):
    tower = quote(book, Design({"small_tower": 1}, hurry=50))
    assert (tower.cost.value, tower.days.value, tower.xp.value) == (30_000_00, 15, 7500)


def test_accessories_cost_a_quarter_only_as_part_of_new_building(book):
    assert quote(book, Design({"secret_iron_door": 2})).value.value == 500_00
    assert quote(book, Design({"secret_iron_door": 2, "stone_building": 1})).value.value == 3125_00


def test_an_elf_pays_for_wood_as_for_stone(book):
    assert [quote(book, Design({"wood_building": 2}), key).value.value for key in ("fighter", "elven_spellsword")] == [
        3000_00,
        6000_00,
    ]


def test_a_vault_is_three_quarters_underground_and_has_no_wood_above(book):
    def objections(parts, buried):
        return len(quote(book, Design(parts, buried), "dwarven_vaultguard").objections)

    assert objections({"corridor": 30, "wall_20": 1}, {}) == 0
    assert objections({"corridor": 29, "wall_20": 1}, {}) == 1
    assert objections({"keep": 1, "palisade": 1}, {"keep": 1}) == 1


@pytest.mark.parametrize(("number", "waves"), [(30, (15, 8, 7)), (1, (1, 0, 0)), (2, (1, 1, 0)), (5, (3, 2, 0))])
def test_followers_come_in_three_waves(book, number, waves):
    assert strongholds.waves(number, book.strongholds) == waves


def test_each_ten_followers_roll_for_their_arms(book):
    rules = book.strongholds
    troops = strongholds.roll_troops(rules.custom_of("fighter"), Cup(given=[2, 5, 36, 60]), rules)
    assert strongholds.enlisted(troops, "human", rules, book.hirelings) == [
        ["cataphract_cavalry", "human", "", 10],
        ["heavy_infantry", "human", "", 20],
    ]
    assert [band[:2] for band in strongholds.enlisted(troops, "beastman", rules, book.hirelings)] == [
        ["light_infantry", "orc"],
        ["heavy_infantry", "orc"],
    ]


def test_every_class_has_a_stronghold_and_every_follower_a_wage(book):
    assert set(book.strongholds.classes) == {key for key, kind in book.classes.items() if kind.first_level}
    for custom in book.strongholds.classes.values():
        for kind, *_ in book.strongholds.followers.tables.get(custom.table, {}).values():
            assert (custom.people or "human") in book.hirelings.kinds[kind].wages


@pytest.mark.parametrize(
    ("bonds", "rolls"),
    [
        (["tax"], 0),
        (["tax", "arms", "marriage"], 0),
        (["tax", "arms"], 1),
        (["tax", "arms", "loan", "monopoly", "monopoly"], 1),
    ],
)
def test_each_duty_beyond_one_and_the_favors_costs_a_loyalty_roll(book, bonds, rolls):
    assert realms.loyalty_rolls(bonds, book.realms).value == rolls


def test_a_call_to_arms_is_half_the_garrison_for_an_open_ended_d4(book):
    realm = realms.Extent(1, 500, 100, 3, 4500_00)
    amounts = [
        realms.amount_of(key, realm, 500, book.realms).value for key in ("arms", "tax", "stronghold", "festival")
    ]
    assert amounts == [2250_00, 500_00, 45_000_00, 3000_00]
    assert realms.months_of_service(Cup(given=[4, 4, 2]), book.realms) == 10


def test_the_title_is_the_highest_whose_least_realm_is_met(book):
    sizes = (119, 120, 1281, 4600, 364_000, 1_500_000)
    assert [realms.title_for(each, book.realms) for each in sizes] == [
        "",
        "Baron",
        "Marquis",
        "Count",
        "King",
        "Emperor",
    ]


def test_the_odds_of_a_morale_roll(book):
    odds = morale.odds(1, 0, -1, book.domains.morale)  # 2d6 of 2-3, 4-9 and 10-12: 3, 27 and 6 ways in 36
    assert [(line.label, line.value) for line in odds] == [
        ("Dedicated (+2)", 17),
        ("Apathetic (0)", 75),
        ("Demoralized (−1)", 8),
    ]


@pytest.mark.parametrize(
    ("level", "gold", "months", "halved", "xp"),
    [
        (9, 12_700, 1, False, 700),
        (8, 7500, 1, False, 2500),
        (7, 7200, 2, False, 2200),
        (0, 125, 1, True, 50),
        (9, 11_000, 1, False, 0),
    ],
)
def test_income_over_the_threshold_is_experience(book, level, gold, months, halved, xp):
    assert campaign_xp(over_threshold("", gold * 100, level, book, months), halved, 0, None, book).value == xp


def test_campaign_experience_stops_short_of_two_levels(book):
    assert campaign_xp(Line("", 7500), False, 10, 3999, book).value == 3999
    assert campaign_xp(Line("", 225), True, 10, None, book).value == 123


def test_a_price_is_afforded_when_half_and_then_nine_tenths_of_the_runs_have_held_it():
    treasury = np.array([[0] * 10, [100] * 5 + [0] * 5, [0] * 5 + [100] * 4 + [0]])
    assert (months_to_reach(treasury, 100), months_to_reach(treasury, 101)) == ((1, 2), (None, None))

"""The book's worked examples and edge cases for a domain's month."""

import numpy as np
import pytest

from acks_desktop.core.bulk_dice import BulkDice
from acks_desktop.core.columns import one, stack
from acks_desktop.core.dice import Cup
from acks_desktop.rules.domains import limits, morale
from acks_desktop.rules.domains.account_lines import explain_accounts
from acks_desktop.rules.domains.accounts import festivals_due, monthly_accounts
from acks_desktop.rules.domains.holding import Holding
from acks_desktop.rules.domains.population import adventuring_rate, explain_growth, monthly_growth

ORDINARY = Holding(1000, 0, "civilized", "human", 600, 200, 200, 0, 2000, True, False, 0, 0, True, 12_500, 0, 0)


@pytest.fixture
def rules(book):
    return book.domains


def accounts(holding, rules, vassals=0):
    return one(monthly_accounts(stack([holding]), rules, fixed={"vassals": np.array([vassals])}))


def grow(holding, invested, dice, rules):
    """The closing families, and the dice that were used."""
    bulk_dice = BulkDice.showing(dice, 10)
    growth = one(monthly_growth(stack([holding]), np.array([invested]), bulk_dice, rules))
    return growth.closing, bulk_dice.faces().of(0)


def test_vassal_revenue_joins_the_gross_that_is_taxed_and_tithed(rules):
    marcus = ORDINARY._replace(families=1500, garrison_rate=300, stronghold=200_000_00)
    own = accounts(marcus, rules, vassals=8000_00)
    assert (own.gross, own.liege_tax, own.tithe) == (26_000_00, 5200_00, 2600_00)
    assert (own.garrison, own.upkeep, own.xp_income) == (4500_00, 1000_00, 12_700_00)


def test_upkeep_is_half_a_percent(rules):
    assert accounts(ORDINARY._replace(stronghold=75_000_00), rules).upkeep == 375_00


def test_land_value_is_three_three_sided_dice(rules):
    assert rules.land_roll.roll(Cup(given=[3, 2, 3])) == 8


def test_a_turbulent_domain_loses_a_quarter_rounded_down(rules):
    holding = ORDINARY._replace(families=333, morale=-2, land_rate=500, garrison_rate=300, stronghold=45_000_00)
    own = accounts(holding, rules)
    assert (own.gross, own.liege_tax, own.tithe, own.cash) == (2748_00, 549_60, 274_80, 699_60)
    assert morale.bandits(333, -2, rules.morale) == 66
    assert sum(line.value for line in explain_accounts(holding, own, {}, rules)) == 699_60


@pytest.mark.parametrize(("score", "gross"), [(-4, 0), (-3, 6000), (-1, 12_000), (2, 12_000), (3, 13_000), (4, 14_000)])
def test_morale_changes_revenue_but_not_the_garrison(rules, score, gross):
    own = accounts(ORDINARY._replace(morale=score), rules)
    assert (own.gross, own.garrison) == (gross * 100, 2000_00)


def test_a_festival_costs_cash_but_not_experience(rules):
    own = accounts(ORDINARY._replace(morale=4, stronghold=60_000_00, festivals_held=1), rules)
    assert (own.gross, own.xp_income, own.cash) == (14_000_00, 7500_00, 2500_00)


def test_beastmen_farm_half_as_well(rules):
    holding = ORDINARY._replace(
        families=60, race="beastman", land_rate=700, liege_rate=0, garrison_rate=400, stronghold=30_000_00
    )
    own = accounts(holding, rules)
    assert (own.gross, own.liege_tax, own.tithe, own.cash) == (570_00, 0, 57_00, 123_00)


def test_an_unsecured_domain_pays_only_upkeep_and_does_not_grow(rules):
    holding = ORDINARY._replace(secured=False, stronghold=10_000_00, festivals_held=1, adventuring=True)
    assert accounts(holding, rules).cash == -50_00
    assert grow(holding, 0, [], rules) == (1000, [])


@pytest.mark.parametrize(("order", "by_month"), [(0, [0, 0, 0]), (1, [0, 0, 1]), (2, [0, 1, 1]), (4, [1, 1, 2])])
def test_festivals_are_spread_over_the_season(order, by_month):
    assert [festivals_due(order, sum(by_month[:month]), month, 3) for month in range(3)] == by_month


@pytest.mark.parametrize(
    ("changes", "invested", "dice", "closing"),
    [
        ({"families": 1200}, 0, [3, 8, 10, 10, 4, 7], 1180),  # tens are rolled again
        ({"families": 99}, 0, [10, 10, 3, 9], 101),  # under 100, only tens count
        ({"families": 100, "adventuring": True}, 0, [3, 9], 119),
        ({"families": 300, "morale": 2, "adventuring": True}, 2999_00, [4, 6, 10, 8, 10, 3], 374),
        ({"families": 300, "morale": -4, "adventuring": True}, 0, [5, 2, 4, 6, 8], 275),  # no gain in a revolt
        ({"families": 30, "morale": -2}, 0, [1, 1, 10, 4, 9], 29),  # morale dice too follow the small rule
        ({"families": 248, "most_families": 250}, 0, [9, 1], 250),
        ({"families": 300, "most_families": 250}, 0, [9, 1], 300),  # a lowered limit evicts nobody
        ({"families": 300, "most_families": 250}, 0, [1, 9], 292),
        ({"families": 0}, 0, [1, 10, 2], 0),
    ],
)
def test_a_months_change_in_families(rules, changes, invested, dice, closing):
    holding = ORDINARY._replace(**changes)
    assert grow(holding, invested, dice, rules) == (closing, dice)
    assert explain_growth(holding, invested, dice, rules).value == closing


@pytest.mark.parametrize(
    ("families", "race", "percent"),
    [
        (100, "elf", 15),
        (100, "dwarf", 20),
        (500, "human", 5),
        (501, "human", 1),
        (1000, "beastman", 10),
        (50, "beastman", 25),
        (450, "elf", 1),
    ],
)
def test_adventuring_draws_families_by_size_and_race(rules, families, race, percent):
    assert adventuring_rate(np.array([families]), np.array([race]), rules) == percent * 100


@pytest.mark.parametrize(
    ("kind", "hexes", "stronghold", "race", "secured", "most"),
    [
        ("civilized", 16, 240_000, "human", 16, 12_500),
        ("civilized", 15, 240_000, "human", 15, 11_700),
        ("borderlands", 4, 89_999, "human", 3, 750),
        ("wilderness", 1, 29_999, "human", 0, 0),
        ("wilderness", 1, 30_000, "beastman", 1, 62),
        ("wilderness", 0.6, 18_000, "human", 0.6, 75),
        ("wilderness", 20, 600_000, "human", 16, 2000),
    ],
)
def test_the_stronghold_secures_land_and_the_land_limits_families(rules, kind, hexes, stronghold, race, secured, most):
    assert limits.room_in(hexes, stronghold * 100, kind, race, rules) == (secured, most)
    assert limits.explain_limit(hexes, stronghold * 100, kind, race, rules).value == most


def test_only_a_full_domain_of_sixteen_hexes_is_promoted(rules):
    cases = [
        (2000, 16, "wilderness"),
        (1999, 16, "wilderness"),
        (1875, 15, "wilderness"),
        (4000, 16, "borderlands"),
        (12_500, 16, "civilized"),
    ]
    assert limits.is_full(*map(np.array, zip(*cases, strict=True)), np.array(["human"] * 5), rules).tolist() == [
        True,
        False,
        False,
        True,
        True,
    ]
    assert [kind.grows_into for kind in rules.classifications.values()] == ["", "civilized", "borderlands"]


def test_classification_follows_the_distance_from_a_large_town(rules):
    suggested = [limits.suggested_classification(miles, rules) for miles in (48, 54, 72, 78, None)]
    assert suggested == ["civilized", "borderlands", "borderlands", "wilderness", "wilderness"]


def season(normal, garrisons, taxes=(2, 2, 2), festivals=1, change=0, missed_tithes=0):
    gaps = (round(100 * sum(rate - usual for rate in rates)) for rates, usual in ((garrisons, normal), (taxes, 2)))
    return morale.Season(3, 1000, change, *gaps, festivals, missed_tithes)


@pytest.mark.parametrize(
    ("past", "race", "at_odds", "new_religion", "modifier"),
    [
        (season(3, [4, 4, 4], [4, 4, 4], festivals=0, change=25), "human", True, False, -4),
        (season(2, [2, 2, 1]), "human", False, False, -1),  # one short month costs a point
        (season(3, [3, 4, 4], [2, 2, 3], change=-99), "human", False, False, -3),
        (season(3, [3, 2.9, 2.8]), "human", False, False, 0),  # a small shortfall is forgiven
        (season(3, [2.75] * 3), "human", False, False, -1),
        (season(3, [1.75] * 3), "human", False, False, -2),
        (season(3, [2, 2, 2], festivals=0, missed_tithes=2), "beastman", False, False, -6),
        (season(2, [2, 2, 2], [1, 1, 0.5], festivals=3, change=149), "human", False, True, 1),
    ],
)
def test_the_seasons_morale_modifier(rules, past, race, at_odds, new_religion, modifier):
    assert sum(morale.season_modifiers(stack([past]), np.array([race]), at_odds, new_religion, rules)) == modifier


@pytest.mark.parametrize(
    ("before", "base", "total", "after"),
    [
        (1, 0, 2, -1),
        (0, 2, 7, 1),
        (-3, 0, 1, -4),
        (0, 0, 5, -1),
        (2, 2, 6, 2),
        (3, 1, 8, 2),
        (0, 0, 9, 1),
        (0, 0, 11, 1),
        (3, 0, 12, 4),
    ],
)
def test_the_morale_table(rules, before, base, total, after):
    assert morale.morale_after(before, base, total, rules.morale) == after


def test_a_hero_rises_only_in_a_revolt_at_ten_percent_for_each_two_hundred_families(rules):
    assert [morale.hero_chance(*case, rules.morale) for case in ((599, -4), (199, -4), (599, -3), (9000, -4))] == [
        20,
        0,
        0,
        100,
    ]


def test_a_towns_morale_is_told_in_urban_revenue_and_hinders_no_hijink(rules):
    assert morale.morale_effects(200, 4, rules, in_town=True)[1:] == ["Urban revenue is 2 gp more a family."]
    assert "Urban revenue falls by 50%." in morale.morale_effects(200, -3, rules, in_town=True)
    assert morale.morale_effects(200, 4, rules)[-1].endswith("throw at −4.")

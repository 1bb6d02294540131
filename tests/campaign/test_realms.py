"""Towns, building, garrisons, favors and duties, money and forecasts, through the campaign's door."""

import numpy as np
import pytest

from acks_desktop.campaign.base import decisions
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days, advance_months, decide
from acks_desktop.campaign.base.tx import RollKey
from acks_desktop.campaign.land.domains import order_actions as orders
from acks_desktop.campaign.land.domains import realm_actions as realms
from acks_desktop.campaign.land.domains import stronghold_actions as building
from acks_desktop.campaign.land.domains.actions import add_domains, edit_domain, found_domain
from acks_desktop.campaign.land.domains.bonds import extent_of
from acks_desktop.campaign.land.domains.forecasts import forecast
from acks_desktop.campaign.land.domains.holdings import load_seats
from acks_desktop.campaign.land.domains.queries import domain_report
from acks_desktop.campaign.land.domains.statements import closed_ledger
from acks_desktop.campaign.land.domains.town_actions import add_town, edit_town, found_town
from acks_desktop.campaign.people.hirelings.actions import edit_hirelings
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.records.ledger import debt_actions as money
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.campaign import Decision
from acks_desktop.store.tables.domains import Bond, Domain, Town
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.ledger import Debt
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character
from tests.realms import realm
from tests.support import ask, do, scores, warnings_from


def get(campaign, table, row_id):
    return ask(campaign, lambda view: view.get(table, row_id))


def every(campaign, table):
    return ask(campaign, lambda view: view.all(table))


def gold(campaign, row_id, table=Domain):
    return ask(campaign, balance, get(campaign, table, row_id).purse_id) / 100


def month(campaign, **dice):
    """Each keyword is a purpose, and gives the subject and the faces."""
    with campaign.read() as view:
        day = view.calendar.first_day(view.settings.open_month + 1)
    real = {RollKey(day, purpose.replace("_", " "), row): faces for purpose, (row, faces) in dice.items()}
    with campaign.step("Month", real_dice=real) as tx:
        advance_months(tx, 1)
    assert ask(campaign, problems) == []


def lines(campaign, domain_id, number=0):
    return {line.key: line.value / 100 for line in ask(campaign, closed_ledger, domain_id, number).in_full()}


def ruler(campaign, name="Marcus", class_key="fighter", level=9, **given):
    return do(campaign, create_character, name, class_key, level=level, living_cost=0, **scores() | given)


@pytest.fixture
def pair(campaign):
    """A liege of 1,000 families, and a vassal of 500. Each nets its revenue less 2 gp a family and its upkeep."""
    return do(
        campaign,
        add_domains,
        [{"name": "Liege", "families": 1000}, {"name": "Vassal", "families": 500, "liege": "Liege"}],
    )


@pytest.mark.parametrize(
    ("tiers", "vassals", "net"),
    [
        (2, 4, 2364.87),
        (2, 6, 2902.47),
        (3, 4, 6352.56),
        (3, 6, 8502.96),
        (4, 4, 14_175.05),
        (4, 6, 20_580.55),
        (5, 4, 49_900.04),
        (5, 6, 65_686.66),
        (6, 4, 120_126.7),
        (6, 6, 170_750.66),
        (7, 4, 258_736.98),
        (7, 6, 423_427.69),
    ],
)
def test_a_realm_built_to_the_books_table_nets_what_the_formula_gives(campaign, tiers, vassals, net):
    drafts = realm(tiers, vassals)
    if tiers < 7:  # only an emperor has no lord
        drafts = [drafts[0] | {"liege": "Lord"}, *drafts[1:], {"name": "Lord", "families": 1}]
    top = do(campaign, add_domains, drafts)[0]
    assert ask(campaign, domain_report, top).average_month.value / 100 == pytest.approx(net, abs=0.1)


@pytest.mark.parametrize(("families", "net"), [(120, 455.5), (200, 834.17)])
def test_a_barony_nets_what_the_formula_gives(campaign, pair, families, net):
    (barony,) = do(
        campaign, add_domains, [{"name": "B", "families": families, "stronghold": 22_500_00, "liege": "Liege"}]
    )
    assert ask(campaign, domain_report, barony).average_month.value == round(net * 100)


def test_a_town_is_founded_from_the_domains_families_and_joins_its_gross(campaign, pair):
    town = do(campaign, found_town, pair[1], "Newton", 200)
    assert (get(campaign, Domain, pair[1]).families, gold(campaign, pair[1])) == (300, -10_000)
    month(campaign, town_population=(town, [9, 2]))
    got = lines(campaign, pair[1])
    assert [got[key] for key in ("urban", "gross", "garrison", "urban_upkeep", "liege_tax", "tithe")] == [
        1400,
        5000,
        -1000,
        -200,
        -1000,
        -500,
    ]
    assert get(campaign, Town, town).families == 207
    with pytest.raises(Refusal, match="has only"):
        do(campaign, found_town, pair[1], "Overreach", 5000)


def test_investment_makes_room_draws_families_and_raises_the_market(campaign, pair):
    town = do(campaign, add_town, pair[0], "Newton", 249, invested=23_000_00)
    month(campaign, town_population=(town, [9, 1]))
    assert get(campaign, Town, town).families == 249
    do(campaign, edit_town, town, investment=2000_00)
    month(campaign, town_population=(town, [5, 5, 10, 3]))
    grown = get(campaign, Town, town)
    assert (grown.families, grown.invested, get(campaign, Market, grown.market_id).market_class) == (262, 25_000_00, 5)
    assert lines(campaign, pair[0], 1)["urban_investment"] == -2000


def test_a_town_rolls_its_own_morale_and_ignores_the_tax(campaign, pair):
    town = do(campaign, add_town, pair[0], "Newton", 1000)
    do(campaign, edit_domain, pair[0], tax_rate=500)
    for _ in range(3):
        month(
            campaign,
            population=(pair[0], [1] * 4),
            town_population=(town, [1, 1]),
            morale=(pair[0], [4, 4]),
            town_morale=(town, [4, 5]),
        )
    assert (get(campaign, Domain, pair[0]).morale, get(campaign, Town, town).morale) == (-1, 1)


def test_a_background_domain_stays_within_a_tenth_and_ignores_its_growth(campaign, pair):
    (vassal,) = do(campaign, realms.add_vassals, pair[0], [200])
    for _ in range(3):
        month(campaign, population=(vassal, [1, 9]), morale=(vassal, [3, 4]))
    held = get(campaign, Domain, vassal)
    assert (held.name, held.families, held.morale) == ("Liege vassal 1", 180, 0)
    assert ask(campaign, closed_ledger, vassal, 2).people[0].parts[-1].label == "Held steady"


def test_troops_away_count_until_the_domain_is_attacked(campaign):
    (held,) = do(campaign, add_domains, [{"name": "Held", "families": 1200, "garrison_rate": 0}])
    away = do(campaign, building.raise_troops, held, "heavy_cavalry", 20)
    do(campaign, edit_hirelings, away, away=True)
    do(campaign, building.raise_troops, held, "heavy_cavalry", 20)
    assert ask(campaign, domain_report, held).next_morale_roll.value == 0
    month(campaign, population=(held, [1] * 4))
    month(campaign, population=(held, [1] * 4))
    do(campaign, edit_domain, held, attacked=True)
    month(campaign, population=(held, [1] * 4), morale=(held, [3, 3]))
    assert lines(campaign, held, 2)["garrison"] == -2400
    assert (get(campaign, Domain, held).morale, get(campaign, Domain, held).attacked) == (-1, False)


def test_a_ruler_earns_the_income_over_the_threshold(campaign):
    lord = ruler(campaign, level=8)
    before = get(campaign, Character, lord).xp
    given = {"families": 1000, "land_rate": 600, "morale": 4, "stronghold": 60_000_00, "unplaced_hexes": 2}
    seat = do(campaign, found_domain, "Seat", ruler_id=lord, **given)
    do(campaign, found_domain, "Second", ruler_id=lord, **given)
    month(campaign)
    assert get(campaign, Character, lord).xp - before == 5300  # 14,000 - 2,000 - 300 - 1,400 - 5,000; one domain only
    assert lines(campaign, seat)["xp"] * 100 == 5300


def test_a_stronghold_rises_on_the_clock_and_draws_settlers_and_followers_in_waves(campaign):
    lord = ruler(campaign)
    before = get(campaign, Character, lord).xp
    seat = do(
        campaign, found_domain, "Seat", ruler_id=lord, classification="wilderness", unsettled=True, treasury=40_000_00
    )
    works = do(campaign, building.draw_plan, seat, "The tower", parts={"large_tower": 1})
    do(campaign, building.begin_works, works)
    assert gold(campaign, seat) == 40_000 - 15_000 - 250

    def soldiers():
        return sum(band.quantity for band in every(campaign, Hireling))

    do(campaign, advance_days, 29)
    assert (soldiers(), get(campaign, Domain, seat).families) == (0, 0)
    do(campaign, advance_days, 1)
    first = soldiers()
    settled = get(campaign, Domain, seat).families
    assert first in (10, 15, 20, 25) and settled in (10, 15, 20, 25)
    do(campaign, building.pause_works, works)
    do(campaign, advance_days, 10)
    do(campaign, building.resume_works, works)
    do(campaign, advance_days, 29)
    assert get(campaign, Domain, seat).stronghold == 0
    do(campaign, advance_days, 1)
    built = get(campaign, Domain, seat)
    assert (built.stronghold, built.families) == (30_000_00, 2 * settled)
    assert get(campaign, Character, lord).xp - before == 15_000
    do(campaign, advance_days, 30)
    assert soldiers() == 2 * first
    assert 1 <= sum(each.leader_id == lord for each in every(campaign, Character)) <= 6
    with pytest.raises(Refusal, match="have been called"):
        do(campaign, building.call_followers, seat)
    assert ask(campaign, problems) == []


def test_nobody_comes_before_ninth_level_and_a_clerics_followers_serve_unpaid(campaign):
    young = do(
        campaign,
        found_domain,
        "Young",
        ruler_id=ruler(campaign, "Novice", "cleric", 8),
        unsettled=True,
        stronghold=15_000_00,
    )
    with pytest.raises(Refusal, match="reaches level 9"):
        do(campaign, building.call_followers, young)
    do(campaign, edit_domain, young, ruler_id=ruler(campaign, "Elder", "cleric"))
    do(campaign, building.call_followers, young)
    assert get(campaign, Domain, young).families >= 80
    assert {(band.paid, band.morale) for band in every(campaign, Hireling)} == {(False, 4)}


def test_a_lost_stronghold_takes_its_xp_and_gives_back_what_survives(campaign):
    lord = ruler(campaign, drew_followers=True)
    before = get(campaign, Character, lord).xp
    seat = do(campaign, found_domain, "Seat", ruler_id=lord, families=100, stronghold=0)
    do(campaign, building.begin_works, do(campaign, building.draw_plan, seat, "Tower", parts={"small_tower": 2}), 59)
    do(campaign, advance_days, 1)
    with campaign.step("Spend it") as tx:
        tx.get(Character, lord).xp = before + 1000
    do(campaign, realms.conquer, seat, damage=10_000_00)
    assert (get(campaign, Character, lord).xp, get(campaign, Character, lord).level) == (before - 14_000, 9)
    do(campaign, decide, every(campaign, Decision)[0].id, "lose")
    assert get(campaign, Character, lord).level == 8
    do(campaign, edit_domain, seat, ruler_id=lord)
    assert get(campaign, Character, lord).xp == before - 14_000 + 10_000


def test_a_lawful_domain_resents_a_chaotic_conqueror_while_he_holds_it(campaign, pair):
    do(campaign, edit_domain, pair[1], alignment="lawful", morale=-3)
    do(campaign, realms.conquer, pair[1], ruler(campaign, alignment="chaotic"))
    assert (get(campaign, Domain, pair[1]).morale, ask(campaign, domain_report, pair[1]).base_morale.value) == (-4, -2)
    do(campaign, realms.conquer, pair[1], ruler(campaign, "Liberator", alignment="lawful"))
    assert get(campaign, Domain, pair[1]).morale == -3


def test_the_first_releases_question_of_who_succeeds_can_still_be_answered(campaign, pair):
    lord = ruler(campaign)
    do(campaign, edit_domain, pair[0], ruler_id=lord)
    do(campaign, set_dead, lord, True)
    do(campaign, decisions.ask, "vacant seat", pair[0], "Who rules?")
    do(campaign, decide, every(campaign, Decision)[0].id, "heir")
    heir = get(campaign, Character, get(campaign, Domain, pair[0]).ruler_id)
    assert (heir.class_key, heir.level, heir.dead) == ("fighter", 1, False)


def test_a_players_domain_rolls_for_favors_and_duties_each_month(campaign, pair):
    liege, vassal = pair
    do(campaign, edit_domain, vassal, ruler_id=ruler(campaign, player="Ines", charisma=12))
    steady = {"population": (vassal, [1, 1])}
    month(campaign, favors=(vassal, [1, 4]), **steady)
    month(campaign, favors=(vassal, [2, 3]), **steady)
    assert [
        lines(campaign, vassal, number)["in_all"] - lines(campaign, vassal, number)["cash"] for number in (0, 1)
    ] == [-500, -500]
    month(campaign, favors=(vassal, [3, 3]), morale=(vassal, [3, 4]), **steady)
    loan = every(campaign, Bond)[-1]
    month(campaign, favors=(vassal, [3, 4, 1]), loan=(loan.id, [13]), **steady)
    assert [bond.kind for bond in every(campaign, Bond)] == ["tax", "loan"]
    month(campaign, favors=(vassal, [3, 4, 1]), loan=(loan.id, [12]), **steady)
    assert lines(campaign, liege, 4)["in_all"] == lines(campaign, liege, 4)["cash"]  # the tax in, and the loan out
    month(campaign, favors=(vassal, [3, 4, 2]), **steady)
    assert every(campaign, Bond) == []


def test_a_liege_who_has_a_player_gives_nothing_by_the_dice(campaign, pair):
    for domain_id, player in zip(pair, ("Tom", "Ines"), strict=True):
        do(campaign, edit_domain, domain_id, ruler_id=do(campaign, create_character, player, "fighter", player=player))
    month(campaign)
    with campaign.read() as view:
        assert view.rows("SELECT text FROM event WHERE text LIKE 'Favors and duties%'") == []


def test_a_second_duty_costs_a_loyalty_roll_unless_a_favor_offsets_it(campaign, pair):
    vassal = pair[1]
    do(campaign, realms.add_bond, vassal, "tax")
    assert "1 loyalty roll" in warnings_from(campaign, realms.add_bond, vassal, "arms", 6)
    do(campaign, realms.add_bond, vassal, "marriage")
    month(campaign, loyalty_1=(vassal, [1, 1]))
    assert every(campaign, Decision) == []
    month(campaign, loyalty_1=(vassal, [2, 3]))
    do(campaign, decide, every(campaign, Decision)[0].id, "leave")
    assert (get(campaign, Domain, vassal).liege_id, every(campaign, Bond)) == (None, [])


def test_a_lieges_festival_is_at_his_cost_and_counts_for_morale(campaign, pair):
    do(campaign, realms.add_bond, pair[1], "festival")
    assert (gold(campaign, pair[0]), gold(campaign, pair[1])) == (-2500, 0)
    month(campaign, population=(pair[1], [1, 1]))
    assert [(part.label, part.value) for part in ask(campaign, domain_report, pair[1]).next_morale_roll.parts] == [
        ("Festivals", 1)
    ]


def test_a_charter_gives_the_ruler_a_monopoly_until_it_is_revoked(campaign, pair):
    do(campaign, edit_domain, pair[1], ruler_id=ruler(campaign))
    do(campaign, realms.roll_bond, pair[1], [5, 5, 100, 1])
    assert [each["good"] for each in campaign.dump()["monopoly"]] == ["grain"]
    do(campaign, realms.revoke_bond, every(campaign, Bond)[0].id)
    assert campaign.dump()["monopoly"] == []


def test_a_grant_of_land_takes_hexes_and_families_from_the_giver(demo):
    giver = next(each for each in every(demo, Domain) if each.name == "Harrowmark")
    granted = do(demo, realms.grant_land, giver.id, "Fordside", 2)
    kept, given = (ask(demo, domain_report, each) for each in (giver.id, granted))
    assert (kept.placed_hexes, given.placed_hexes, given.domain.liege_id) == (8, 2, giver.id)
    assert (given.domain.families, kept.domain.families) == (giver.families // 5, giver.families - giver.families // 5)
    with pytest.raises(Refusal, match="whole hexes"):
        do(demo, realms.grant_land, giver.id, "Half", 0.5)


def test_skipped_tax_and_upkeep_become_arrears_and_a_skipped_tithe_costs_morale(campaign, pair):
    liege, vassal = pair
    for key in ("liege_tax", "upkeep", "tithe"):
        do(campaign, orders.skip_payment, vassal, key)
    month(campaign, population=(vassal, [1, 1]))
    assert (gold(campaign, vassal), lines(campaign, liege).get("vassals")) == (5000, None)
    tax, upkeep = every(campaign, Debt)
    assert (tax.owed, upkeep.owed, upkeep.creditor_purse) == (1200_00, 75_00, None)
    assert ask(campaign, domain_report, vassal).next_morale_roll.value == -2
    before = gold(campaign, liege)
    do(campaign, money.repay, tax.id)
    assert (gold(campaign, liege) - before, gold(campaign, vassal)) == (1200, 3800)
    month(campaign)
    assert lines(campaign, vassal, 1)["liege_tax"] == -1200


def test_the_judges_own_revenue_is_taxed_and_other_lines_are_not(campaign, pair):
    purse = get(campaign, Domain, pair[1]).purse_id
    do(campaign, money.add_line, purse, in_statement=True, amount=1000_00, memo="Mine", months_left=1)
    do(campaign, money.add_line, purse, get(campaign, Domain, pair[0]).purse_id, amount=-40_00, memo="Rent")
    month(campaign, population=(pair[1], [1, 1]))
    month(campaign)
    assert [
        (got["gross"], got["liege_tax"], got["in_all"] - got["cash"])
        for got in (lines(campaign, pair[1], n) for n in (0, 1))
    ] == [(7000, -1400, -40), (6000, -1200, -40)]
    mine = next(line for line in ask(campaign, closed_ledger, pair[1], 0).lines if line.key == "other_revenue")
    assert [part.label for part in mine.parts] == ["Mine"]


def test_a_loan_bears_interest_and_is_paid_down(campaign):
    borrower = ruler(campaign)
    purse = get(campaign, Character, borrower).purse_id
    do(campaign, money.borrow, purse, owed=1000_00, interest=1000, payment=600_00)
    month(campaign)
    assert (every(campaign, Debt)[0].owed, gold(campaign, borrower, Character)) == (500_00, 400)
    month(campaign)
    assert (every(campaign, Debt), gold(campaign, borrower, Character)) == ([], -150)


def test_a_correction_is_listed_under_its_month_and_leaves_the_statement_alone(campaign, pair):
    month(campaign)
    purse = get(campaign, Domain, pair[1]).purse_id
    before = lines(campaign, pair[1])["cash"]
    do(campaign, money.correct_month, purse, 0, -70_00, "Miscounted")
    assert (lines(campaign, pair[1])["cash"], lines(campaign, pair[1])["in_all"], gold(campaign, pair[1])) == (
        before,
        before - 70,
        before - 70,
    )
    with pytest.raises(Refusal, match="has closed"):
        do(campaign, money.correct_month, purse, 1, 5, "Too soon")


def test_an_effect_changes_the_land_until_it_lapses(campaign, pair):
    do(campaign, orders.add_effect, pair[1], label="Blight", land=-200, morale=-1, months=1)
    month(campaign, population=(pair[1], [2, 1, 1]))
    month(campaign)
    assert [lines(campaign, pair[1], number)["land"] for number in (0, 1)] == [2000, 3000]
    assert get(campaign, Domain, pair[1]).morale == 0


def test_a_forecast_runs_the_real_rules_and_changes_nothing(campaign, pair):
    before = campaign.dump()
    usual, taxed = (ask(campaign, forecast, pair[1], 24, plan) for plan in ({}, {"tax_rate": 300}))
    assert campaign.dump() == before
    assert usual.families.shape == (25, 200)
    assert set(usual.treasury[1]) == {2291_67}  # 70% of 6,000, less 1,000 garrison, 75 upkeep and 833.33 for festivals
    assert set(taxed.treasury[1]) == {2641_67}
    assert np.array_equal(usual.families[:4], taxed.families[:4])  # the same dice, until morale parts them
    assert abs(usual.families[3].mean() - 500) < 3
    assert taxed.morale[24].mean() < usual.morale[24].mean() - 1


def test_a_forecast_knows_of_building_and_debts(campaign):
    seat = do(campaign, found_domain, "Seat", families=500, stronghold=0, land_rate=600, treasury=20_000_00)
    do(campaign, building.begin_works, do(campaign, building.draw_plan, seat, "Tower", parts={"medium_tower": 1}))
    do(campaign, money.borrow, get(campaign, Domain, seat).purse_id, owed=100_00, payment=60_00, already=True)
    treasury = ask(campaign, forecast, seat, 2).treasury[:, 0] / 100
    assert list(treasury[:2]) == [4750, 4750 - 7500 - 250 - 60]
    assert treasury[2] - treasury[1] == pytest.approx(5400 - 1000 - 112.5 - 833.33 - 40)


def test_a_charter_passes_to_the_next_ruler(campaign, pair):
    old = ruler(campaign)
    new = ruler(campaign, "Heir")
    do(campaign, edit_domain, pair[1], ruler_id=old)
    do(campaign, realms.roll_bond, pair[1], [5, 5, 100, 1])
    do(campaign, edit_domain, pair[1], ruler_id=new)
    assert [each["character_id"] for each in campaign.dump()["monopoly"]] == [new]


def test_six_vassals_with_one_each_make_a_realm_of_thirteen(campaign):
    top = do(campaign, found_domain, "Quintus", families=100)
    for vassal in do(campaign, realms.add_vassals, top, [100] * 6):
        do(campaign, realms.add_vassals, vassal, [100])
    extent = extent_of(ask(campaign, load_seats, top))
    assert (extent[0], extent.families) == (13, 1300)

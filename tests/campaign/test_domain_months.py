import pytest

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import RollKey
from acks_desktop.campaign.land.domains.actions import (
    add_domains,
    delete_domain,
    edit_domain,
    found_domain,
)
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.land.domains.listing import domain_rows
from acks_desktop.campaign.land.domains.queries import domain_report
from acks_desktop.campaign.land.domains.statements import closed_ledger, open_ledger
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.records.overrides.actions import clear_override, set_override
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.domains import Domain
from tests.realms import realm
from tests.support import ask, do, scores, warnings_from


def lines(ledger):
    return {line.key: line.value / 100 for line in ledger.lines if line.value}


def month(campaign, months=1, dice=None):
    with campaign.step("Month", real_dice=dice or {}) as tx:
        advance_months(tx, months)
    return tx.outcome


@pytest.fixture
def march(campaign):
    """A count, a marquis under the count, and a baron under the marquis."""
    drafts = [
        {"name": "County", "families": 780, "stronghold": 70_000_00},
        {"name": "March", "families": 320, "stronghold": 45_000_00, "liege": "County"},
        {"name": "Barony", "families": 160, "stronghold": 22_500_00, "liege": "March"},
    ]
    return do(campaign, add_domains, drafts)


def test_the_lieges_fifth_is_taken_at_every_tier(campaign, march):
    expected = [ask(campaign, open_ledger, each) for each in march]
    month(campaign)
    county, marquis, baron = (ask(campaign, closed_ledger, each, 0) for each in march)
    assert lines(baron) == {
        "land": 960,
        "services": 640,
        "taxes": 320,
        "garrison": -320,
        "upkeep": -112.5,
        "liege_tax": -384,
        "tithe": -192,
    }
    assert (lines(marquis)["vassals"], lines(marquis)["liege_tax"]) == (384, -844.8)  # a fifth of 3,840 + 384
    assert (lines(county)["vassals"], "liege_tax" in lines(county)) == (844.8, False)
    assert [row.treasury for row in ask(campaign, domain_rows)] == [7274_32, 2091_80, 911_50]
    assert [each.lines for each in expected] == [each.lines for each in (county, marquis, baron)]


@pytest.mark.parametrize(
    ("tiers", "vassals", "gross", "net"),
    [
        (2, 4, 5376, 2364.87),
        (2, 6, 6144, 2902.47),
        (3, 4, 13_660.8, 6352.56),
        (3, 6, 16_732.8, 8502.96),
        (4, 4, 28_928.64, 14_175.05),
        (4, 6, 38_079.36, 20_580.55),
        (5, 4, 113_142.91, 49_900.04),
        (5, 6, 135_695.23, 65_686.66),
        (6, 4, 240_514.33, 120_126.7),
        (6, 6, 312_834.28, 170_750.66),
        (7, 4, 342_411.46, 258_736.98),
        (7, 6, 525_401.13, 423_427.69),
    ],
)
def test_a_realm_built_to_the_revenue_table(campaign, tiers, vassals, gross, net):
    """Every ruler but an emperor has a lord, and the net sets aside a third of the season's festival."""
    drafts = realm(tiers, vassals)
    if tiers < 7:
        drafts = [drafts[0] | {"liege": "Lord"}, *drafts[1:], {"name": "Lord", "families": 1}]
    own = ask(campaign, open_ledger, do(campaign, add_domains, drafts)[0]).accounts
    assert own.gross / 100 == pytest.approx(gross, abs=0.05)
    assert own.cash / 100 - drafts[0]["families"] * 5 / 3 == pytest.approx(net, abs=0.05)


def test_a_closed_month_keeps_its_figures_when_orders_change_and_a_vassal_goes(campaign, march):
    county, marquis, baron = march
    month(campaign)
    do(campaign, edit_domain, county, tax_rate=900, families=10)
    do(campaign, delete_domain, marquis)
    ledger = ask(campaign, closed_ledger, county, 0)
    assert (lines(ledger)["taxes"], ledger.lines[2].why) == (1560, "780 families × 2 gp")
    assert [(part.label, part.value) for part in ledger.lines[4].parts] == [("A former vassal", 844_80)]
    assert ask(campaign, domain_report, baron).liege.name == "County"
    assert ask(campaign, problems) == []


def test_a_tyrants_season_as_in_the_books_example(campaign):
    ruler = do(campaign, create_character, "Marcus", "fighter", level=9, alignment="chaotic", **scores())
    orders = {"morale": 1, "tax_rate": 400, "garrison_rate": 400, "festivals": 0, "alignment": "lawful"}
    march = do(
        campaign,
        found_domain,
        "March",
        ruler_id=ruler,
        classification="borderlands",
        unplaced_hexes=4,
        families=600,
        **orders,
    )
    assert ask(campaign, domain_report, march).next_morale_roll.value == -4
    dice = {RollKey(day, "population", march): [5, 5, 5] for day in (30, 60, 90)} | {
        RollKey(90, "morale", march): [3, 3]
    }
    outcome = month(campaign, 3, dice)
    roll = ask(campaign, closed_ledger, march, 2).people[1]
    assert {part.label: part.value for part in roll.parts} == {
        "2d6": 6,
        "Ruler of another alignment": -2,
        "Garrison": 1,
        "Taxes": -2,
        "Festivals": -1,
    }
    assert [(row.families, row.morale) for row in ask(campaign, domain_rows)] == [(615, -1)]
    assert "Morale in March fell to Demoralized (−1)" in [event.text for event in outcome.events]


def test_the_festival_is_paid_once_in_the_seasons_last_month(campaign, march):
    month(campaign, 6, {RollKey(day, "population", march[2]): [5, 5] for day in (30, 60)})
    paid = [lines(ask(campaign, closed_ledger, march[2], each)).get("festival", 0) for each in range(6)]
    assert paid[:5] == [0, 0, -800, 0, 0]
    assert paid[5] < 0


def test_families_that_are_typed_in_do_not_count_as_growth(campaign, march):
    steady = {RollKey(day, "population", march[2]): [5, 5] for day in (30, 60, 90)}
    month(campaign, 1, steady)
    do(campaign, edit_domain, march[2], families=500, new_religion=True)
    month(campaign, 2, steady | {RollKey(90, "morale", march[2]): [6, 6]})
    roll = ask(campaign, closed_ledger, march[2], 2).people[1]
    assert [(part.label, part.value) for part in roll.parts] == [("2d6", 12), ("New religion", -4)]
    assert not ask(campaign, domain_report, march[2]).domain.new_religion


def test_base_morale_is_charisma_and_leadership(campaign):
    ruler = do(campaign, create_character, "Queen", "fighter", proficiencies=["Leadership"], **scores(charisma=16))
    report = ask(campaign, domain_report, do(campaign, found_domain, "Realm", ruler_id=ruler))
    assert (report.base_morale.value, report.domain.morale) == (3, 3)


def test_claims_place_a_domains_land_and_then_add_to_it(campaign):
    hexmap = do(campaign, create_map, "Map", 9, 9)
    fief = do(
        campaign,
        found_domain,
        "Fief",
        classification="borderlands",
        unplaced_hexes=2,
        families=100,
        stronghold=67_500_00,
    )

    def limit():
        return ask(campaign, domain_report, fief).limit.value

    do(campaign, claim_hexes, hexmap, [(1, 1), (1, 2)], fief)
    assert limit() == 500
    do(campaign, claim_hexes, hexmap, [(1, 2), (1, 3)], fief)
    assert limit() == 750
    assert "secures only 3 of its 4 hexes" in warnings_from(campaign, claim_hexes, hexmap, [(1, 4)], fief)
    assert limit() == 750
    do(campaign, claim_hexes, hexmap, [(1, 2), (1, 3), (1, 4)], None)
    assert limit() == 250


def test_a_full_wilderness_becomes_borderlands(campaign):
    wild = do(campaign, found_domain, "Wild", classification="wilderness", unplaced_hexes=16, families=1999)
    outcome = month(campaign, 1, {RollKey(30, "population", wild): [9, 9, 1, 1]})
    domain = ask(campaign, domain_report, wild).domain
    assert (domain.families, domain.classification) == (2000, "borderlands")
    assert "a normal garrison is 3 gp" in outcome.warnings[0]


def test_a_revolt_raises_one_hero(campaign):
    seat = do(campaign, found_domain, "Seat", families=410, morale=-4)
    month(campaign, 1, {RollKey(30, "hero", seat): [20, 3], RollKey(30, "population", seat): [1, 1, 1, 1, 1]})
    assert [roll.key.purpose for roll in month(campaign).rolls] == ["population: loss", "population: morale"]
    assert ask(campaign, lambda view: view.get(Domain, seat).rebel_hero) == 6
    assert ask(campaign, closed_ledger, seat, 0).people[0].value == 405


def test_an_override_flows_into_the_totals_and_stays_with_the_closed_month(campaign, march):
    link = Link(Subject.DOMAIN, march[2])
    do(campaign, set_override, link, "land", 40_00, "Blight")
    month(campaign)
    do(campaign, clear_override, link, "land")
    ledger = ask(campaign, closed_ledger, march[2], 0)
    assert (ledger.lines[0].value, ledger.lines[0].by_the_book, ledger.lines[0].reason) == (40_00, 960_00, "Blight")
    assert (ledger.accounts.liege_tax, ask(campaign, closed_ledger, march[1], 0).accounts.vassals) == (200_00, 200_00)
    assert ask(campaign, problems) == []


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"liege_id": 3}, "County → Barony → March → County is a cycle"),
        ({"liege_id": 1}, "County cannot be its own liege"),
        ({"families": -1}, "Families cannot be negative"),
        ({"families": "banana"}, "must be a whole number"),
        ({"morale": 5}, "from −4 to 4"),
        ({"name": " MARCH "}, "already named"),
        ({"name": ""}, "cannot be empty"),
        ({"classification": "civilised"}, "Did you mean civilized"),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(campaign, march, changes, cause):
    before = campaign.dump()
    with pytest.raises(Refusal, match=cause) as refusal:
        do(campaign, edit_domain, march[0], tax_rate=300, **changes)
    assert refusal.value.field == next(iter(changes))
    assert campaign.dump() == before


def test_a_chain_of_lieges_may_be_of_any_depth(campaign):
    do(
        campaign,
        add_domains,
        [{"name": f"D{n}", "families": 100, "liege": f"D{n - 1}" if n else ""} for n in range(3000)],
    )
    month(campaign)
    assert ask(campaign, closed_ledger, 1, 0).accounts.vassals == pytest.approx(300_00, abs=1)  # 240 / (1 - 1/5)

import json
import shutil

import pytest

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days, advance_months, decide
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import RollKey
from acks_desktop.campaign.land.domains.actions import edit_domain, found_domain
from acks_desktop.campaign.land.guilds import actions, docket, queries, reports
from acks_desktop.campaign.land.guilds import management_actions as management
from acks_desktop.campaign.land.guilds import member_actions as members
from acks_desktop.campaign.land.guilds import trial_actions as trials
from acks_desktop.campaign.land.markets.actions import add_market
from acks_desktop.campaign.people.hirelings.actions import hire
from acks_desktop.campaign.people.hirelings.henchman_actions import hire_henchman
from acks_desktop.campaign.people.roster.actions import create_character, edit_character
from acks_desktop.campaign.records.calendar.actions import set_start_date
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.overrides.actions import set_override
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.campaign import Decision
from acks_desktop.store.tables.guilds import Arrest, Crew, Haul, Syndicate
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.overrides import Override
from acks_desktop.store.tables.roster import Character, Condition
from tests.support import ask, do, scores, warnings_from

BOSS = 1
GUILD = 1
FUNDS = 100_000_00


def thief(tx, name, level, **given):
    return create_character(tx, name, "thief", level=level, living_cost=0, **scores() | {"gold": 0} | given)


@pytest.fixture
def town(campaign):
    """A level 5 thief with a hideout in a class IV market, and nobody in it."""
    with campaign.step("Set the scene") as tx:
        actions.found_syndicate(
            tx, thief(tx, "Joan", 5, gold=FUNDS), add_market(tx, "Port", market_class=4), "Rats", 20_000_00
        )
    yield campaign
    assert ask(campaign, problems) == []


def gained(campaign, character_id=BOSS, funds=FUNDS):
    return ask(campaign, lambda view: purses.balance(view, view.get(Character, character_id).purse_id)) - funds


def rows(campaign, table, **equal):
    return ask(campaign, lambda view: view.all(table, **equal))


def month(campaign, dice):
    """`dice` gives each crew's throws, and then the dice of its takes and charges."""
    day = ask(campaign, lambda view: view.calendar.months_later(view.today, 1))
    real = {
        RollKey(day, purpose, crew): faces
        for crew, pair in dice.items()
        for purpose, faces in zip(("hijink", "hijink results"), pair, strict=True)
    }
    with campaign.step("Month", real_dice=real) as tx:
        advance_months(tx, 1)
    return tx.outcome


def test_a_month_pays_the_boss_and_gives_xp_over_the_threshold(town):
    spies = do(town, members.enlist, GUILD, "thief", 4, 2, hijink="spying")
    month(town, {spies: ([16, 9], [5, 7])})
    assert gained(town) == 4800_00 - 250_00
    assert rows(town, Character)[0].xp == 10_000 + 4550 - 650
    assert rows(town, Crew)[0].xp == [5000 + 2400, 5000]


def test_the_income_table_is_already_net_of_wages(town):
    do(town, members.enlist, GUILD, "thief", 3, 10, by_table=True)
    do(town, advance_months, 1)
    assert gained(town) == 2000_00


def test_level_nine_is_always_rolled(town):
    assert "always rolled" in warnings_from(
        town, members.give_orders, [do(town, members.enlist, GUILD, "thief", 9)], by_table=True
    )
    do(town, advance_months, 1)
    assert gained(town) == -7250_00


def test_a_henchman_and_hired_ruffians_are_paid_once(town):
    with town.step("Hire") as tx:
        hire_henchman(tx, BOSS, henchman := thief(tx, "Pip", 2))
        members.enlist_character(tx, GUILD, henchman)
        members.enlist_hirelings(tx, GUILD, hire(tx, BOSS, "footpad", 4))
    do(town, advance_months, 1)
    assert gained(town) == -50_00 - 4 * 25_00


def test_a_ruffian_who_reaches_a_level_moves_up_with_the_same_orders(town):
    crew = do(town, members.enlist, GUILD, "normal_human", 0, 2, hijink="carousing")
    month(town, {crew: ([18, 10], [12, 12, 12])})
    month(town, {crew: ([18, 10], [1, 1, 2])})
    assert [(each.class_key, each.level, each.xp, each.hijink) for each in rows(town, Crew)] == [
        ("normal_human", 0, [0], "carousing"),
        ("thief", 1, [100], "carousing"),
    ]


def test_a_loyal_domain_hinders_those_who_work_against_it(town):
    domain = do(town, found_domain, "Vale", families=100, morale=2)
    do(town, members.enlist, GUILD, "thief", 4, hijink="spying", domain_id=domain)
    do(town, edit_domain, domain, morale=3)
    (row,) = ask(town, lambda view: reports.crew_rows(view, view.get(Syndicate, GUILD)))
    assert row.prospect.quote.throw.value == 19


def test_an_arrest_waits_for_a_decision_and_then_takes_the_usual_defence(town):
    do(town, actions.edit_syndicate, GUILD, attorney=3)
    crew = do(town, members.enlist, GUILD, "thief", 1, 2, hijink="stealing")
    month(town, {crew: ([1, 10], [2])})
    (decision,) = rows(town, Decision)
    assert decision.question == "Thief 1, of Rats, awaits trial for theft."
    with town.step("Wait", real_dice={RollKey(decision.due_day, "trial", 1): [1, 4, 3, 3, 20]}) as tx:
        advance_days(tx, 14)
    assert [(each.verdict, each.costs, each.fine) for each in rows(town, Arrest)] == [("standard", 100_00, 300_00)]
    assert (gained(town), len(rows(town, Crew)[0].xp), rows(town, Decision)) == (-450_00, 2, [])


def caught(town, charge):
    with town.step("Enlist") as tx:
        crew = members.enlist_character(tx, GUILD, thief(tx, "Pip", 2, gold=20_00))
        members.give_orders(tx, [crew], hijink="stealing")
    month(town, {crew: ([1], [1])})
    do(town, trials.change_charge, 1, charge)


@pytest.mark.parametrize(
    ("charge", "dice", "conditions", "is_member"),
    [
        ("burglary", [1, 1, 3, 4], ["Branded"], True),
        ("theft", [1, 8, 1, 1], ["Hand lost"], True),
        ("theft", [1, 1, 4, 4, 3, 3], ["In the stocks"], True),
        ("assault", [1, 8, 1, 1, 2, 5], ["Eye damaged"], True),
        ("sedition", [4, 1, 4, 4], ["Proscribed"], False),
    ],
)
def test_a_punishment_lands_on_the_sheet(town, charge, dice, conditions, is_member):
    caught(town, charge)
    do(town, trials.try_prisoners, GUILD, [1], real=dice)
    assert [each.name for each in rows(town, Condition)] == conditions
    assert bool(rows(town, Crew)) == is_member


def test_an_execution_kills_and_a_brand_counts_at_the_next_trial(town):
    caught(town, "burglary")
    do(town, trials.try_prisoners, GUILD, [1], real=[1, 1, 3, 4])
    month(town, {1: ([1], [6])})
    assert [(part.label, part.value) for part in ask(town, docket.outlook, 2).parts] == [
        ("Robbery", -4),
        ("Prior crimes: branded", -1),
    ]
    do(town, trials.try_prisoners, GUILD, [2], real=[1, 8, 1, 1])
    assert rows(town, Character, name="Pip")[0].dead


def test_an_abandoned_member_who_cannot_pay_is_indentured(town):
    caught(town, "burglary")
    before = gained(town)
    do(town, decide, rows(town, Decision)[0].id, "abandon")
    assert gained(town) == before
    assert "Indentured" in [each.name for each in rows(town, Condition)]
    assert any("to their fate" in each.text for each in ask(town, queries.notices))


def test_followers_come_at_ninth_level_and_with_each_level_after(town):
    do(town, edit_character, BOSS, level=9)
    for level, faces in ((9, [3, 4]), (11, [2, 6])):
        do(town, edit_character, BOSS, level=level)
        day = ask(town, lambda view: view.calendar.months_later(view.today, 1))
        with town.step("Month", real_dice={RollKey(day, "hideout followers", GUILD): faces}) as tx:
            advance_months(tx, 1)
    assert [(each.level, len(each.xp)) for each in rows(town, Crew)] == [(1, 15)]


def test_a_hideout_is_paid_for_at_once_and_takes_its_days_whatever_the_start_date(town):
    do(town, actions.enlarge_hideout, GUILD, 5000_00)
    do(town, set_start_date, 7, 2, 1)
    do(town, advance_days, 9)
    assert (gained(town), rows(town, Syndicate)[0].hideout) == (-5000_00, 20_000_00)
    do(town, advance_days, 1)
    assert rows(town, Syndicate)[0].hideout == 25_000_00


def test_too_many_members_and_the_wrong_class_are_warned_of_and_no_skill_is_refused(town):
    assert "room for 100" in warnings_from(town, members.enlist, GUILD, "fighter", 1, 101)
    assert "only for: Thief" in warnings_from(town, members.give_orders, [1], hijink="treasure_hunting")
    with pytest.raises(Refusal, match="lacks"):
        do(town, members.give_orders, [1], hijink="spying")


def test_a_boss_has_only_what_he_orders_and_an_underboss_who_resigns_takes_his_syndicate(town):
    with town.step("Expand") as tx:
        hire_henchman(tx, BOSS, anzo := thief(tx, "Anzo", 4))
        branch = actions.found_syndicate(tx, anzo, 1, "Mice", 5000_00)
        members.enlist(tx, branch, "thief", 3, 6, by_table=True)
        taken = members.enlist(tx, branch, "thief", 2, 4, by_table=True)
    assert "at −2" in warnings_from(town, members.give_orders, [taken], patron_id=BOSS)
    assert [each.over for each in ask(town, queries.syndicates)] == [None, GUILD]
    do(town, advance_months, 1)
    assert (gained(town), gained(town, anzo, 0)) == (4 * 30_00 - 200_00, 6 * 200_00)
    do(town, trials.roll_underboss_loyalty, branch, [3, 3])
    assert [each.over for each in ask(town, queries.syndicates)] == [None, None]
    do(town, advance_months, 1)
    assert gained(town, anzo, 0) == 2 * 6 * 200_00 + 4 * 30_00


def test_the_employer_funds_a_henchmans_hideout_and_followers_come_when_it_is_built(town):
    with town.step("Expand") as tx:
        hire_henchman(tx, BOSS, anzo := thief(tx, "Anzo", 9))
        branch = actions.found_syndicate(tx, anzo, 1, "Mice", 5000_00, built=False)
    assert (gained(town), rows(town, Crew)) == (-5000_00, [])
    do(town, advance_days, 10)
    assert 2 <= len(rows(town, Crew, syndicate_id=branch)[0].xp) <= 12


def test_a_takeover_sorts_the_members_into_the_loyal_and_the_treacherous(town):
    with town.step("Set the scene") as tx:
        members.enlist(tx, GUILD, "thief", 1, 5)
        usurper = thief(tx, "Rol", 6)
    told = do(town, management.take_over, GUILD, usurper, -1, real=[1, 1, 2, 2, 3, 4, 4, 5, 1, 2])
    assert told == "1 attack at once; 2 mean to betray; 1 hesitate; 1 accept. The waverers join the plot"
    assert {each.stance: len(each.xp) for each in rows(town, Crew)} == {"": 1, "betray": 3}


def test_untended_guilds_are_passed_by_until_one_is_opened(town):
    (first, _) = do(town, actions.add_npc_guilds, [actions.NpcGuild(1), actions.NpcGuild(1, members=16)])
    assert [(each.members, each.boss_level) for each in rows(town, Syndicate)[1:]] == [(100, 7), (16, 5)]
    assert not month(town, {}).tables & {"syndicate", "crew", "haul", "booking"}
    do(town, management.open_guild, first)
    do(town, advance_months, 1)
    assert sum(each.members for each in rows(town, Haul)) == 100


def test_a_treasure_map_marks_dry_land_at_its_distance_and_pays_when_looted(demo):
    crew = do(demo, members.enlist, 1, "thief", 4, name="Digger", hijink="treasure_hunting")
    month(demo, {crew: ([20], [3])})
    hoard = next(each for each in ask(demo, reports.hoards, 1) if each.lead.finder == "Digger")
    port = rows(demo, Market)[0]
    hexmap = rows(demo, HexMap)[0]
    assert (hoard.lead.value, hexmap.grid.distance((port.col, port.row), hoard.place.cell)) == (12_000_00, 12)
    before = gained(demo, 4)
    do(demo, trials.close_lead, hoard.lead.id, 9000_00)
    assert gained(demo, 4) - before == 9000_00
    assert not ask(demo, lambda view: view.value("SELECT 1 FROM site WHERE id = ?", hoard.lead.site_id))


def test_a_large_syndicate_reconciles_and_single_days_equal_months(town, tmp_path):
    for class_key, hijink in (("thief", "stealing"), ("thief", "spying"), ("assassin", "assassinating")):
        do(town, members.enlist, GUILD, class_key, 2, 30, hijink=hijink)
    with Campaign.open(shutil.copy(town.path, tmp_path / "daily.acks")) as daily:
        do(town, advance_months, 2)
        with daily.step("Day by day") as tx:
            for _ in range(60):
                advance_days(tx, 1)
        assert daily.dump() == town.dump()
    assert len({each.verdict for each in rows(town, Arrest)}) > 3


def test_the_check_finds_a_take_that_never_reached_a_purse(demo):
    with demo.step("Tamper") as tx:
        tx.execute("UPDATE haul SET take = take + 1 WHERE id = 1")
    assert [each[:29] for each in ask(demo, problems)] == ["The takes of The Lamplighters"]


def test_the_command_quotes_a_hijink(acks):
    found = json.loads(acks("quote", "hijink", "Spying", "--class", "thief", "--level", 1, "--json").stdout)
    assert found == {
        "target": 19,
        "success_chance": 0.1,
        "caught_chance": 0.25,
        "expected_gp": 130,
        "hoard_gp": 0,
        "wage_gp": 25,
    }
    assert "18+" in acks("quote", "hijink", "carousing", "--class", "normal human", "--level", 0).stdout
    assert "only for" in acks("quote", "hijink", "stealing", "--class", "mage", "--level", 3, exits=1).stderr
    assert "levels 1 to 14" in acks("quote", "hijink", "treasure", "--class", "thief", "--level", 15, exits=1).stderr


def test_an_overridden_throw_is_rolled_against_by_that_crew_alone_and_goes_with_it(town):
    favored, other = (do(town, members.enlist, GUILD, "thief", 4, name=name, hijink="spying") for name in "AB")
    do(town, set_override, Link(Subject.SYNDICATE, GUILD), f"throw.{favored}.spying", 10, "a friend at court")
    listed = ask(town, lambda view: reports.crew_rows(view, view.get(Syndicate, GUILD)))
    assert [(row.throw.value, row.throw.by_the_book, row.prospect.quote.success) for row in listed] == [
        (10, 16, 0.55),
        (16, None, 0.25),
    ]
    month(town, {favored: ([10], [1, 1]), other: ([10], [])})
    assert gained(town) == 800_00 - 250_00
    do(town, members.dismiss_members, favored)
    assert rows(town, Override) == []


def test_an_overridden_limit_is_the_one_that_is_warned_of(town):
    do(town, set_override, Link(Subject.SYNDICATE, GUILD), "limit", 150, "the catacombs")
    assert warnings_from(town, members.enlist, GUILD, "thief", 1, 150) == ""
    assert "room for 150 (overridden: the catacombs)" in warnings_from(town, members.enlist, GUILD, "thief", 1)
    do(town, actions.disband, GUILD)
    assert rows(town, Override) == []


def test_a_member_stops_short_of_two_levels_in_a_month(town):
    crew = do(town, members.enlist, GUILD, "thief", 1, hijink="stealing", extra=2)
    month(town, {crew: ([20], [100, 100])})  # 60% of four loads of gems is 7,200 gp
    assert [(each.level, each.xp) for each in rows(town, Crew)] == [(2, [2499])]


def test_twenty_of_a_hundred_members_move_to_a_new_base(town):
    with town.step("Branch out") as tx:
        crew = members.enlist(tx, GUILD, "thief", 1, 100)
        branch = actions.found_syndicate(tx, BOSS, add_market(tx, "City", market_class=3), "Mice", 5000_00)
        members.move_members(tx, crew, 20, branch)
    assert [(each.members, each.over) for each in ask(town, queries.syndicates)] == [(80, None), (20, GUILD)]


def test_the_judge_overrides_a_trial_control_and_an_untended_guilds_revenue(town):
    caught(town, "burglary")
    with town.step("Override") as tx:
        (npc,) = actions.add_npc_guilds(tx, [actions.NpcGuild(1)])
        set_override(tx, Link(Subject.SYNDICATE, GUILD), "trial.1", 20, "The judge is his aunt")
        set_override(tx, Link(Subject.SYNDICATE, GUILD), "control", 40, "Feared")
        set_override(tx, Link(Subject.SYNDICATE, npc), "revenue", 123_00, "Hard times")
        assert queries.branch_of(tx, tx.get(Syndicate, GUILD)).controlled == 40
        assert reports.untended_figures(tx, tx.get(Syndicate, npc))[1].value == 123_00
        assert docket.outlook(tx, 1).value == 20
        trials.try_prisoners(tx, GUILD, [1], real=[1, 8, 1, 1])
        assert docket.cases(tx, GUILD)[0].verdict.startswith("Acquit")


def test_syndicates_of_one_name_are_told_apart_by_their_town(town):
    with town.step("Namesakes") as tx:
        (other,) = actions.add_npc_guilds(tx, [actions.NpcGuild(add_market(tx, "Ford", market_class=4))])
        actions.edit_syndicate(tx, other, name=(name := tx.get(Syndicate, GUILD).name))
        home = tx.value("SELECT name FROM market WHERE id = 1")
        assert [each.name for each in queries.syndicates(tx)] == [f"{name} ({home})", f"{name} (Ford)"]

"""A month's wages, experience, duties, debts and news, and what follows a death or a late correction."""

import pytest

from acks_desktop.campaign.adventure.aftermath.estate_actions import settle_estate
from acks_desktop.campaign.adventure.aftermath.estates import bequests, likely_heir
from acks_desktop.campaign.adventure.world.notable_actions import open_notable
from acks_desktop.campaign.adventure.world.notables import minor_ruler, ruler_line
from acks_desktop.campaign.base import agenda
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days, advance_months
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import RollKey
from acks_desktop.campaign.land.domains import corrections, forecasts
from acks_desktop.campaign.land.domains.actions import add_domains, edit_domain, found_domain
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.land.domains.listing import domain_rows
from acks_desktop.campaign.land.domains.order_actions import correct_since
from acks_desktop.campaign.land.domains.queries import domain_report, domain_warnings
from acks_desktop.campaign.land.domains.realm_actions import add_bond, conquer
from acks_desktop.campaign.land.domains.review import Amendments, play_month
from acks_desktop.campaign.land.domains.statements import closed_ledger
from acks_desktop.campaign.land.domains.stronghold_actions import raise_troops
from acks_desktop.campaign.land.domains.town_actions import add_town
from acks_desktop.campaign.land.markets.actions import add_market, buy, sell_gear
from acks_desktop.campaign.land.markets.queries import packs_for
from acks_desktop.campaign.magic.research.actions import (
    cancel_project,
    make_throw,
    queue_project,
    queue_spell,
    resume_project,
)
from acks_desktop.campaign.magic.research.queries import open_entries
from acks_desktop.campaign.people.health.afflictions import put_to_bed
from acks_desktop.campaign.people.hirelings.actions import dismiss_hirelings, hire, make_offer, seek_hirelings
from acks_desktop.campaign.people.hirelings.candidates import candidates
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster.actions import create_character, edit_character
from acks_desktop.campaign.people.roster.advance_actions import award_xp, level_up, set_dead
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.people.roster.queries import level_earned_by
from acks_desktop.campaign.records.journal.actions import dismiss_warnings
from acks_desktop.campaign.records.journal.attention import attention
from acks_desktop.campaign.records.journal.players import player_named
from acks_desktop.campaign.records.ledger.actions import enter
from acks_desktop.campaign.records.ledger.debt_actions import borrow
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.records.overrides.actions import set_override
from acks_desktop.campaign.reference.packets.news import news_for
from acks_desktop.campaign.reference.sheets import printed_sheets
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.domains import Bond, Domain
from acks_desktop.store.tables.hirelings import Hireling, Search
from acks_desktop.store.tables.ledger import Debt
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character, Item
from tests.support import scores


def person(tx, name, class_key="fighter", level=9, gold=0, **given):
    return tx.get(Character, create_character(tx, name, class_key, level=level, gold=gold * 100, **scores() | given))


def land(tx, name, families=700, **given):
    return tx.get(Domain, found_domain(tx, name, families=families, **{"land_rate": 600} | given))


def gold(tx, owner):
    return balance(tx, owner.purse_id) / 100


def news(tx, player):
    return [each.text for each in news_for(tx, player_named(tx, player), 0)]


def priest(tx):
    return person(tx, "Osyth", "cleric", 11, 200_000, library=30_000_00, workshop=30_000_00, alignment="lawful")


def test_no_xp_is_lost_for_want_of_a_click_and_the_judges_own_level_by_themselves(tx):
    idle = person(tx, "Idle", level=4, player="Pat")
    clicked = person(tx, "Clicked", level=4, player="Sam")
    npc = person(tx, "Npc", level=4)
    for ruler in (idle, clicked, npc):
        seat = land(tx, f"Seat of {ruler.name}", ruler_id=ruler.id)
        set_override(tx, Link(Subject.DOMAIN, seat.id), "limit", 700, "steady")
        for line, amount in (("land", 7000_00), ("services", 2800_00), ("taxes", 1400_00), ("garrison", 1400_00)):
            set_override(tx, Link(Subject.DOMAIN, seat.id), line, amount, "alike")
    for _ in range(12):
        advance_months(tx, 1)
        if level_earned_by(tx, clicked) > clicked.level:
            level_up(tx, clicked.id)
    assert idle.xp == clicked.xp == npc.xp > 65_000  # level 7
    assert (idle.level, clicked.level, npc.level) == (4, 7, 7)


def test_two_share_outs_in_a_row_are_each_capped_by_the_level_earned(tx):
    who = person(tx, "Ada", level=1, player="Pat")
    award_xp(tx, [who.id], 5000)
    assert who.xp == 3999
    award_xp(tx, [who.id], 5000)
    assert (who.xp, who.level) == (7999, 1)


@pytest.mark.parametrize(("hired", "dismissed", "cost"), [(0, 29, 5800), (29, 30, 200), (0, 30, 6000), (10, 10, 0)])
def test_troops_are_paid_by_the_days_served_in_the_field_and_in_a_garrison(tx, hired, dismissed, cost):
    lord = person(tx, "Lord", gold=10_000)
    seat = land(tx, "Seat", garrison_rate=0)
    for day in range(30):
        if day == hired:
            bands = [hire(tx, lord.id, "heavy_cavalry", 100), raise_troops(tx, seat.id, "heavy_cavalry", 100)]
        for band in bands if day == dismissed else ():
            dismiss_hirelings(tx, band)
        advance_days(tx, 1)
    assert gold(tx, lord) == 10_000 - cost
    assert closed_ledger(tx, seat.id, 0).accounts.garrison == cost * 100


def test_a_death_changes_nothing_so_one_who_is_restored_is_as_before(tx):
    lord = person(tx, "Lord", "mage", 11, 10_000, player="Pat", library=12_000_00)
    squire = person(tx, "Squire", level=2, employer="Lord")
    band = tx.get(Hireling, hire(tx, lord.id, "heavy_cavalry", 10))
    seat = land(tx, "Seat", ruler_id=lord.id)
    project = tx.get(Project, queue_spell(tx, lord.id, "Web", 2))
    party = form_party(tx, "Company", [lord.id])
    squire.treasure_share = 2500
    for who in (lord, squire):
        set_dead(tx, who.id, True)
    assert problems(tx) == []
    assert "Lord is dead. Nothing passes on until you settle the estate." in [each.text for each in agenda.warnings(tx)]
    for who in (lord, squire):
        set_dead(tx, who.id, False)
    assert (squire.employer_id, band.dismissed, seat.ruler_id, project.state) == (lord.id, False, lord.id, "working")
    assert (lord.party_id, squire.party_id, squire.treasure_share) == (party, party, 2500)
    assert agenda.waiting(tx) == []


def test_a_dead_ruler_does_not_adventure(tx):
    lord = person(tx, "Lord")
    seat = land(tx, "Seat", 100, ruler_id=lord.id, adventuring=True)
    advance_months(tx, 1)
    set_dead(tx, lord.id, True)
    advance_months(tx, 1)
    assert [closed_ledger(tx, seat.id, month).holding.adventuring for month in (0, 1)] == [1, 0]


def test_an_estate_passes_whole_to_the_named_heir(tx):
    old = person(tx, "Old", "mage", 11, 12_000, player="Pat", library=12_000_00, equipment=["Dagger"])
    heir = person(tx, "Young", "mage", 5, employer="Old")
    true, false = (person(tx, name, level=1, employer="Old") for name in ("True", "False"))
    seat = land(tx, "Seat", ruler_id=old.id, adventuring=True)
    band = tx.get(Hireling, hire(tx, old.id, "heavy_cavalry", 10))
    debt = tx.get(Debt, borrow(tx, old.purse_id, already=True, owed=500_00))
    project = tx.get(Project, queue_spell(tx, old.id, "Web", 2))  # 2,000 gp
    edit_character(tx, old.id, heir_id=true.id)
    assert likely_heir(tx, old.id) == true.id
    advance_days(tx, 15)  # half of 600 + 400 + 25 + 25 gp in wages
    set_dead(tx, old.id, True)
    heirs = {each.key: heir.id for each in bequests(tx, old.id)}
    settle_estate(tx, old.id, heirs, real=[4, 5, 1, 2])
    assert (gold(tx, old), gold(tx, heir)) == (0, 12_000 - 2000 - 525)
    assert (heir.player, heir.employer_id, heir.library) == ("Pat", None, 12_000_00)
    assert (seat.ruler_id, seat.adventuring, band.employer_id, debt.purse_id) == (
        heir.id,
        False,
        heir.id,
        heir.purse_id,
    )
    assert (project.caster_id, project.state, project.days_done) == (heir.id, "working", 15)
    assert (true.employer_id, false.employer_id) == (heir.id, None)
    assert tx.rows("SELECT character_id FROM item") == [(heir.id,)]
    assert problems(tx) == []


def test_a_player_who_is_left_without_a_character_is_a_warning_until_there_is_an_heir(tx):
    old = person(tx, "Old", player="Pat")
    set_dead(tx, old.id, True)
    settle_estate(tx, old.id, {})
    assert [each.text for each in agenda.warnings(tx)] == ["Pat has had no character since Old died. Choose an heir."]
    settle_estate(tx, old.id, {"player": person(tx, "Young").id})
    assert agenda.warnings(tx) == []


def test_an_estate_that_nobody_takes_is_let_go(tx):
    old = person(tx, "Old", gold=100)
    squire = person(tx, "Squire", level=1, employer="Old")
    seat = land(tx, "Seat", ruler_id=old.id)
    band = tx.get(Hireling, hire(tx, old.id, "heavy_cavalry", 10))
    borrow(tx, old.purse_id, already=True, owed=500_00)
    set_dead(tx, old.id, True)
    settle_estate(tx, old.id, {})
    assert (squire.employer_id, seat.ruler_id, band.dismissed, tx.all(Debt), gold(tx, old)) == (
        None,
        None,
        True,
        [],
        100,
    )
    assert problems(tx) == []


@pytest.mark.parametrize("face", [3, 4])
def test_a_call_for_one_month_that_comes_as_a_month_closes_is_for_the_month_ahead(campaign, face):
    with campaign.step("Found") as tx:
        lord = person(tx, "Lord", player="Pat")
        fief = land(tx, "Fief", ruler_id=lord.id, liege_id=land(tx, "Crown").id).id
    dice = {RollKey(30, "favors", fief): [1, face - 1, 1], RollKey(60, "favors", fief): [5, 5]}
    with campaign.step("Play", real_dice=dice) as tx:
        advance_months(tx, 1)
        assert [(each.kind, each.last_month) for each in tx.all(Bond)] == [("arms" if face == 3 else "council", 1)]
        advance_months(tx, 1)
        assert not tx.all(Bond, kind="arms") + tx.all(Bond, kind="council")


def test_a_casting_is_held_when_the_learning_fails_and_goes_on_once_it_succeeds(tx):
    osyth = priest(tx)
    learning = tx.get(Project, queue_project(tx, osyth.id, "ritual", name="Harvest", modifier=-20))
    casting = tx.get(Project, queue_project(tx, osyth.id, "casting", name="Harvest"))
    assert not [each for each in tx.outcome.warnings if "has not learned" in each]
    advance_days(tx, int(learning.days) + 1)
    assert (learning.state, casting.state, casting.paid) == ("failed", "paused", False)
    assert gold(tx, osyth) == 200_000 - learning.cost / 100
    assert open_entries(tx, osyth.id)[0].status == "Held for the ritual Harvest"
    again = tx.get(Project, queue_project(tx, osyth.id, "ritual", name="Harvest", own_dice=True, modifier=20))
    advance_days(tx, int(again.days))
    make_throw(tx, again.id, [20])
    assert (casting.state, casting.paid) == ("working", True)
    assert casting.monster in ("ankheg", "elemental_earth_8", "elemental_earth_16", "purple_worm")


def test_an_item_waits_for_its_spell_unless_the_judge_resumes_it(tx):
    quill = person(tx, "Quill", "mage", 11, 100_000, library=12_000_00, workshop=12_000_00)
    first = queue_spell(tx, quill.id, "Sleep", 1)
    spell = queue_spell(tx, quill.id, "Web", 2)
    scroll = tx.get(Project, queue_project(tx, quill.id, "item", form="scroll", effects=[("Web", 2, "once")]))
    cancel_project(tx, spell)
    cancel_project(tx, first)
    assert (scroll.state, scroll.awaits) == ("paused", "the spell Web")
    resume_project(tx, scroll.id)
    assert scroll.state == "working"


def test_a_queued_price_stays_current(tx):
    quill = person(tx, "Quill", "mage", 11, 600, workshop=12_000_00)
    potion = tx.get(Project, queue_project(tx, quill.id, "item", form="potion", effects=[("Invisibility", 2, "once")]))
    assert open_entries(tx, quill.id)[0].status == "Needs 400 gp more"
    add_item(tx, quill.id, potion.name, magic=True)  # a sample halves the 1,000 gp
    assert open_entries(tx, quill.id)[0].project.cost == 500_00
    advance_days(tx, 1)
    assert (potion.state, gold(tx, quill)) == ("working", 100)


def test_every_affinity_names_monsters_of_the_book(book):
    assert {key for each in book.research.affinities.values() for key in each.monsters} <= set(book.monsters)


def test_each_debt_is_warned_of_once_from_the_closing_balance(tx):
    crown = land(tx, "Crown", 100)
    dips = land(tx, "Dips", liege_id=crown.id)
    add_bond(tx, dips.id, "tax", amount=1000_00)  # paid before the month's revenue
    sunk = [land(tx, name, 100, investment=5000_00) for name in ("Sunk", "Sunk too")]
    review = play_month(tx, Amendments())
    assert gold(tx, dips) > 0
    # 1,200 gp of revenue, less 200 for the garrison, 75 for upkeep, a tithe of 120 and 5,000 invested
    assert [each for each in tx.outcome.warnings if "debt" in each] == [
        f"{each.name} is now 4,195 gp in debt." for each in sunk
    ]
    assert [each.treasury for each in review.domains[2:]] == [-4195_00, -4195_00]


def test_just_enough_secures_a_five_mile_hex(tx):
    seat = land(tx, "Seat", 50, classification="wilderness", unplaced_hexes=0.694444)
    map_id = create_map(tx, "Vale", columns=3, rows=3, miles=5)
    claim_hexes(tx, map_id, [(1, 1)], seat.id)
    report = domain_report(tx, seat.id)
    assert (report.limit.value, report.ledger.holding.secured, report.warnings) == (86, 1, [])


def test_a_town_is_told_apart_from_the_domain_of_its_name(tx):
    add_town(tx, land(tx, "Cald").id, "Cald", 200)
    advance_months(tx, 1)
    assert [roll.label for roll in tx.outcome.rolls] == [
        "Cald: families gained",
        "Cald: families lost",
        "The town of Cald: families gained",
        "The town of Cald: families lost",
    ]


def test_a_full_wilderness_hex_says_what_growth_and_an_upgrade_need(tx):
    (warning,) = domain_warnings(tx, land(tx, "Edge", 125, classification="wilderness"))
    assert warning.startswith("Edge cannot grow: its land holds 125 families")
    assert warning.endswith(
        "with 30,000 gp of stronghold a hex, though a town has room of its own. "
        "It becomes borderlands with 2,000 families in 16 hexes, under a stronghold of 480,000 gp."
    )


def test_news_has_whatever_a_lord_would_know(tx):
    seat = land(tx, "Seat", ruler_id=person(tx, "Lord", player="Pat").id)
    lost = land(tx, "Lost", liege_id=seat.id, ruler_id=person(tx, "Vassal", player="Sam").id)
    angry = land(tx, "Angry", liege_id=seat.id, followed=False)
    far = land(tx, "Far")
    for each in (seat, far):
        edit_domain(tx, each.id, attacked=True)
    conquer(tx, lost.id, "Grask the Red")
    edit_domain(tx, angry.id, morale=-4)
    heard = news(tx, "Pat")
    assert {"Seat was attacked", "Lost was conquered", "Lost became independent", "Angry is in revolt"} <= set(heard)
    assert not [each for each in heard if "Far" in each]
    assert {"Lost was conquered", "Grask the Red now rules Lost"} <= set(news(tx, "Sam"))
    assert not [each for each in news(tx, "Sam") if "Angry" in each]


def test_a_ruler_can_be_only_a_name_and_be_made_whole_later(tx):
    seat = land(tx, "Seat", ruler_id="Old Wat")
    assert (seat.ruler_id, domain_rows(tx)[0].ruler, ruler_line(tx, seat)) == (None, "Old Wat", "Old Wat")
    wat = tx.get(Character, open_notable(tx, minor_ruler(tx, seat).id, "cleric", 7))
    assert (seat.ruler_id, wat.name, wat.class_key, wat.level) == (wat.id, "Old Wat", "cleric", 7)
    assert land(tx, "Other", ruler_id="old wat").ruler_id == wat.id


def test_a_late_correction_reaches_the_tithe_each_liege_and_xp_and_leaves_the_month_as_it_closed(tx):
    lord = person(tx, "Lord", level=1, player="Pat")
    crown = land(tx, "Crown")
    county = land(tx, "County", liege_id=crown.id)
    fief = land(tx, "Fief", 100, liege_id=county.id, ruler_id=lord.id)
    advance_months(tx, 1)
    before = [gold(tx, each) for each in (fief, county, crown)]
    xp = lord.xp
    statement = closed_ledger(tx, fief.id, 0).lines
    found = corrections.differences(tx, fief.id, "land_rate", 700, 0)
    assert [(each.name, each.line.label, each.line.text) for each in found] == [
        ("Fief", "Land", "100 gp"),
        ("Fief", "Tax to liege", "−20 gp"),
        ("Fief", "Tithe", "−10 gp"),
        ("Lord", "XP", "+70"),
        ("County", "Vassals", "20 gp"),
        ("County", "Tax to liege", "−4 gp"),
        ("County", "Tithe", "−2 gp"),
        ("Crown", "Vassals", "4 gp"),
        ("Crown", "Tithe", "−0.40 gp"),
    ]
    correct_since(tx, fief.id, "land_rate", 700, 0)
    gains = [gold(tx, each) - was for each, was in zip((fief, county, crown), before, strict=True)]
    assert (gains, lord.xp - xp, fief.land_rate) == (pytest.approx([70, 14, 3.6]), 70, 700)
    assert closed_ledger(tx, fief.id, 0).lines == statement
    assert [line.value for line in closed_ledger(tx, fief.id, 0).besides] == [100_00, -20_00, -10_00]
    with pytest.raises(Refusal, match="change nothing"):
        correct_since(tx, fief.id, "land_rate", 700, 0)
    assert problems(tx) == []


def test_today_has_players_matters_first_groups_the_like_and_keeps_a_warning_dismissed_until_it_changes(tx):
    for name in ("Ash", "Nether Elm", "Oak vassal 3"):
        land(tx, name, treasury=-500_00)
    own = land(tx, "Own", treasury=-100_00, ruler_id=person(tx, "Lord", player="Pat").id)
    shape = [(each.player, list(map(len, each.groups))) for each in attention(tx).matters]
    assert shape == [("Pat", [1]), ("", [3])]
    dismiss_warnings(tx, ["Own is 100 gp in debt."])
    assert ([each.player for each in attention(tx).matters], attention(tx).dismissed) == ([""], 1)
    enter(tx, own.purse_id, -100, "More")
    assert attention(tx).matters[0].groups[0][0].text == "Own is 101 gp in debt."


def test_the_review_runs_to_the_months_end_and_has_each_purse_and_every_domain(tx):
    lord = person(tx, "Lord", level=1, gold=1000, player="Pat", living_cost=40_00)
    hire(tx, lord.id, "heavy_cavalry", 10)
    land(tx, "Seat", 100, ruler_id=lord.id)
    last = add_domains(tx, [{"name": f"Farm {number}", "families": 100} for number in range(250)])[-1]
    advance_days(tx, 12)
    review = play_month(tx, Amendments(watched=frozenset([last])))
    (purse,) = review.households
    assert (tx.today, len(review.domains), last in review.ledgers) == (30, 251, True)
    assert "Farm 249: families gained" in [roll.label for roll in tx.outcome.rolls]
    assert (purse.wages, purse.living, purse.balance) == (-600_00, -40_00, 360_00)
    assert purse.xp == 805 - 25  # 1,200 gp less 395 of costs, over the threshold


def test_a_forecast_tries_a_loan_and_more_land_and_says_when_the_ruler_levels(tx):
    seat = land(tx, "Seat", 125, classification="wilderness", ruler_id=person(tx, "Lord", level=1).id, adventuring=True)
    plain = forecasts.forecast(tx, seat.id, 12)
    lent = forecasts.forecast(tx, seat.id, 12, {"loan": 1000_00, "interest": 1000, "payment": 600_00})
    wider = forecasts.forecast(tx, seat.id, 12, {"more_hexes": 1})
    assert (lent.treasury - plain.treasury)[:4, 0].tolist() == [1000_00, 400_00, -150_00, -150_00]
    assert (plain.families.max(), wider.families[1].max(), wider.families[-1].min() > 125) == (125, 125, True)
    assert wider.treasury[0, 0] <= -30_000_00
    # 700 gp a month is 675 XP over the threshold, and level 2 takes 2,000
    assert forecasts.summary(tx, seat.id, plain, None)["Ruler at level 2"] == tx.calendar.show(90)


def test_henchmen_follow_their_employer_into_a_party_unless_they_have_a_domain_to_run(tx):
    lord = person(tx, "Lord")
    squire, steward = (person(tx, name, level=2, employer="Lord") for name in ("Squire", "Steward"))
    page = person(tx, "Page", level=1, employer="Squire")
    land(tx, "Fief", ruler_id=steward.id)
    party = form_party(tx, "Company", [lord.id])
    assert [each.party_id for each in (squire, page, steward)] == [party, party, None]


def test_the_candidate_who_is_looked_over_is_the_one_who_is_hired(tx):
    lord = person(tx, "Lord", gold=1000)
    search = tx.get(Search, seek_hirelings(tx, lord.id, add_market(tx, "City", market_class=1), "henchman_1"))
    first, second, *rest = candidates(tx, search)
    make_offer(tx, lord.id, search.id, real=[5, 5], candidate=second.number)
    hired = tx.first(Character, employer_id=lord.id)
    assert (hired.name, hired.class_key, hired.strength) == (second.name, second.class_key, second.scores["strength"])
    assert candidates(tx, search) == [first, *rest]


def test_used_gear_sells_for_half_its_price(tx):
    lord = person(tx, "Lord", equipment=["Plate armor"])
    sell_gear(tx, tx.first(Item).id)
    assert (gold(tx, lord), tx.all(Item)) == (30, [])


def test_single_things_are_bought_by_the_pack(book):
    def packs(name, number, typed):
        return packs_for(book.equipment[book.equipment.key_of(name)], number, typed)

    assert [packs("Torches (6)", number, "torches") for number in (1, 6, 12, 13)] == [1, 1, 2, 3]
    assert [packs("Quiver with 20 Arrows", *typed) for typed in ((40, "arrows"), (2, "quivers"))] == [2, 2]
    assert packs("Rope (50')", 3, "rope") == 3


def test_armor_that_is_bought_is_worn_only_by_one_who_can_use_it(tx):
    places = []
    for name, kind in (("Ada", "fighter"), ("Bo", "mage")):
        buy(tx, buyer := create_character(tx, name, kind, gold=100_00), "plate armor")
        places.append(tx.value("SELECT place FROM item WHERE character_id = ? AND name LIKE 'Plate%'", buyer))
    assert places == ["worn", "stored"]


def test_a_sheet_says_when_bed_rest_ends(tx):
    ada = create_character(tx, "Ada", "fighter")
    put_to_bed(tx, tx.get(Character, ada), 7)
    assert printed_sheets(tx, [ada])[0].afflictions.endswith(f"until {tx.calendar.show(7)}")

"""What a packet's letter and statements say."""

import pytest

from acks_desktop.campaign.adventure.aftermath.estate_actions import settle_estate
from acks_desktop.campaign.adventure.war.army_actions import declare_war
from acks_desktop.campaign.adventure.war.queries import standoffs
from acks_desktop.campaign.base.clock import advance_days, advance_months
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.land.domains.actions import edit_domain, found_domain
from acks_desktop.campaign.land.domains.bonds import RENOUNCED
from acks_desktop.campaign.land.domains.corrections import unevenness
from acks_desktop.campaign.land.domains.order_actions import correct_since
from acks_desktop.campaign.magic.treasure.actions import give_lot
from acks_desktop.campaign.people.hirelings.henchman_actions import dismiss_henchman, hire_henchman, roll_loyalty
from acks_desktop.campaign.people.roster.actions import create_character, edit_character
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.campaign.records.journal.players import player_named
from acks_desktop.campaign.records.ledger.actions import enter
from acks_desktop.campaign.records.ledger.debt_actions import borrow
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.reference.packets.actions import hand_over
from acks_desktop.campaign.reference.packets.news import Weight
from acks_desktop.campaign.reference.packets.packet import packet_for
from acks_desktop.store.tables.calendar import Reminder
from acks_desktop.store.tables.treasure import Hoard, HoardLot
from acks_desktop.store.tables.war import Army
from tests.support import ask, character, do, domain, scores


@pytest.fixture
def lord(campaign):
    return do(campaign, create_character, "Lord", "fighter", level=9, player="Ann", gold=1000_00)


def packet(campaign, months=1):
    return ask(campaign, lambda view: packet_for(view, player_named(view, "Ann"), months, with_map=False))


def pay(tx, amount, memo):
    enter(tx, character(tx, "Lord").purse_id, amount, memo)


def close(campaign):
    do(campaign, advance_months, 1, take_defaults=True)


def test_a_statement_starts_where_the_last_ended_and_has_the_orders_of_that_day(campaign, lord):
    close(campaign)
    (first,) = packet(campaign).accounts
    do(campaign, pay, -70_00, "A feast")
    close(campaign)
    (second,) = packet(campaign).accounts
    assert (first.opening, second.opening) == (1000_00, first.closing)
    assert second.postings[0][1:] == ("A feast", -70_00)
    assert [each.memo for each in second.postings].count("Cost of living") <= 1
    assert packet(campaign, months=0).accounts[0].postings == []


def test_a_statement_does_not_give_the_judges_name_for_a_hoard(campaign, lord):
    with campaign.step("Loot") as tx:
        hoard = tx.add(Hoard(name="Bait for the ambush", day=0))
        lot = tx.add(HoardLot(hoard_id=hoard.id, kind="coins", name="Gold pieces", quantity=5, value=1_00, weight=0))
        give_lot(tx, lot.id, lord)
    assert packet(campaign).accounts[0].postings[-1][1:] == ("From a hoard", 5_00)


def test_news_is_in_one_letter_only(campaign, lord):
    do(campaign, write_note, "A comet", "all")
    close(campaign)
    do(campaign, write_note, "A flood", "all")
    close(campaign)
    assert [each.text for each in packet(campaign).news] == ["A flood"]


def test_corrections_are_itemised_apart(campaign, lord):
    with campaign.step("Rule") as tx:
        hold = found_domain(tx, "Hold", ruler_id=lord, classification="civilized", families=100, land_rate=6_00)
        edit_domain(tx, hold, stronghold=100_000_00)
    close(campaign)
    do(campaign, correct_since, hold, "land_rate", 7_00, 0)
    account = packet(campaign).accounts[1]
    assert account.corrections[0].amount == 100_00  # 100 families at 1 gp more
    assert -10_00 in [each.amount for each in account.corrections]  # the tithe on that
    assert [each.memo.split(" of ")[0] for each in account.postings] == ["Net income"]


def test_the_letter_gives_the_change_in_xp_families_and_morale(campaign, lord):
    hold = do(campaign, found_domain, "Hold", ruler_id=lord, classification="civilized", families=100, morale=0)
    xp = ask(campaign, character, "Lord").xp
    do(campaign, advance_days, 3)
    with campaign.step("Hire") as tx:
        hire_henchman(tx, lord, create_character(tx, "Squire", "fighter"))
    do(campaign, advance_days, 27, take_defaults=True)
    with campaign.step("Fortune") as tx:
        edit_character(tx, lord, xp=xp + 500)
        edit_character(tx, character(tx, "Squire").id, xp=40)
        edit_domain(tx, hold, families=130, morale=-2)
    own, land, squire = packet(campaign).standings
    assert (own.xp, squire.xp) == ((xp + 500, 500), (40, 40))
    assert (land.families, land.morale) == ((130, 30), (-2, -2))


def test_xp_is_not_compared_with_a_month_that_was_never_reckoned(campaign, lord):
    close(campaign)
    do(campaign, lambda tx: tx.execute("DELETE FROM reckoning WHERE month = 0"))
    assert packet(campaign).standings[0].xp.by is None


def test_news_comes_gravest_first_and_a_new_kind_is_notable(campaign, lord):
    lines = ["Lord earned 5 XP: luck", "They say that the hills are hollow", "Lord won the battle of the ford"]
    with campaign.step("Events") as tx:
        for topic, text in zip(("roster", "rumor", "war"), lines, strict=True):
            tx.tell(topic, text, Link(Subject.CHARACTER, lord))
        write_note(tx, "A comet", "all")
    assert [each.text for each in packet(campaign).news] == [lines[2], "A comet", lines[1], lines[0]]


def test_what_is_coming_is_the_players_own_or_known_to_all(demo):
    with demo.step("Plans") as tx:
        edit_character(tx, domain(tx, "Harrowmark").ruler_id, player="Ann")
        for text, known in (("The fair", True), ("The ambush", False)):
            tx.add(Reminder(text=text, first_day=tx.today + 2, due_day=tx.today + 2, known=known))
    assert [each.text for each in packet(demo).coming] == [
        "The fair",
        "Reaping, year 3 closes: revenue, expenses and population",
        "The season ends: every domain rolls for morale",
        "Building ends: The Ford Gate",
    ]


def test_an_inheritance_is_no_gain_and_a_level_earned_is_told(campaign, lord):
    with campaign.step("Succeed") as tx:
        heir = create_character(tx, "Heir", "fighter", level=1)
        set_dead(tx, lord, True)
        settle_estate(tx, lord, {"player": heir, "purse": heir})
        edit_character(tx, heir, xp=2000)
    living, late = packet(campaign).standings
    assert (living.level_earned, late.name, late.money.now) == (2, "Lord", 0)
    assert packet(campaign).accounts[1].postings[-1][1:] == ("Left to Heir", -1000_00)


def test_what_a_packet_told_on_the_first_is_not_told_again(campaign, lord):
    hold = do(campaign, found_domain, "Hold", ruler_id=lord, classification="civilized", families=100, morale=0)
    close(campaign)
    with campaign.step("Afterthoughts") as tx:
        pay(tx, 70_00, "A legacy")
        write_note(tx, "A comet", "all")
        edit_character(tx, lord, xp=character(tx, "Lord").xp + 500)
        edit_domain(tx, hold, families=130, morale=-2)
    first = packet(campaign)
    do(campaign, hand_over, ["Ann"])
    assert packet(campaign).news == first.news
    do(campaign, write_note, "A flood", "all")
    close(campaign)
    second = packet(campaign)
    assert [each.opening for each in second.accounts] == [each.closing for each in first.accounts]
    assert {"A comet", "A flood"} & {each.text for each in second.news} == {"A flood"}
    own, land = second.standings
    assert own.xp.now - own.xp.by == first.standings[0].xp.now
    assert (land.families.now - land.families.by, land.morale.now - land.morale.by) == (130, -2)


def test_a_packet_saved_later_in_the_month_takes_nothing_from_the_next(campaign, lord):
    do(campaign, advance_days, 3)
    do(campaign, write_note, "A comet", "all")
    do(campaign, hand_over, ["Ann"])
    close(campaign)
    assert "A comet" in [each.text for each in packet(campaign).news]


def test_handing_over_is_no_step_if_nothing_has_happened_since_the_close(campaign, lord):
    close(campaign)
    with campaign.step("Hand over") as tx:
        hand_over(tx, ["Ann"])
    assert not tx.outcome.tables


def test_a_letter_names_the_lands_that_were_won_and_lost(campaign, lord):
    hold = do(campaign, found_domain, "Hold", ruler_id=lord, classification="civilized", families=100)
    crag = do(campaign, found_domain, "Crag", classification="civilized", families=0, treasury=500_00)
    do(campaign, advance_days, 3)
    do(campaign, edit_domain, crag, ruler_id=lord)
    do(campaign, edit_domain, hold, ruler_id=None)
    assert packet(campaign).lands_changed == [
        "Besides this, Crag is newly yours, with 0 families and 500 gp brought forward.",
        "Hold is no longer yours, and is not counted.",
    ]


def test_a_henchman_who_deserts_is_grave_news_and_his_domain_waits_for_the_judge(campaign, lord):
    with campaign.step("Rule") as tx:
        bors = create_character(tx, "Bors", "fighter", level=4)
        hire_henchman(tx, lord, bors)
        mark = found_domain(tx, "Mark", ruler_id=lord, unplaced_hexes=1)
        holt = found_domain(tx, "Holt", ruler_id=bors, liege_id=mark, unplaced_hexes=1)
        roll_loyalty(tx, bors, -5, [1, 1])
        assert tx.rows("SELECT kind, subject_id FROM decision") == [(RENOUNCED, holt)]
    grave = [each.text for each in packet(campaign).news if each.weight == Weight.GRAVE]
    assert grave[-2:] == ["Bors has left the service of Lord", "Holt renounced Mark"]


def test_a_vassal_hears_of_the_lieges_war_death_and_heir(campaign, lord):
    with campaign.step("Rule") as tx:
        duke = create_character(tx, "Duke", "fighter", level=9)
        duchy, enemy = (found_domain(tx, name, unplaced_hexes=1) for name in ("Duchy", "Enemy"))
        edit_domain(tx, duchy, ruler_id=duke)
        found_domain(tx, "Mark", ruler_id=lord, liege_id=duchy, unplaced_hexes=1)
        declare_war(tx, duchy, enemy)
        set_dead(tx, duke, True)
        edit_domain(tx, duchy, ruler_id="Edda")
    news = {each.text for each in packet(campaign).news}
    assert {"Duchy went to war with Enemy", "Duke, ruler of Duchy, is dead", "Edda now rules Duchy"} <= news


def test_a_lenders_statement_has_what_is_owed(campaign, lord):
    with campaign.step("Lend") as tx:
        create_character(tx, "Corvo", "thief")
        borrow(tx, character(tx, "Corvo").purse_id, character(tx, "Lord").purse_id, owed=500_00, interest=200)
    close(campaign)
    (loan,) = packet(campaign).accounts[0].commitments
    assert (loan.text, loan.owed) == ("A loan, owed by Corvo, at 2% a month", 510_00)


def test_a_correction_gives_a_former_henchman_the_half_share_of_that_month(campaign, lord):
    with campaign.step("Rule") as tx:
        bors = create_character(tx, "Bors", "fighter", level=6, **scores())
        hire_henchman(tx, lord, bors)
        holt = found_domain(tx, "Holt", ruler_id=bors, unplaced_hexes=4, families=500, stronghold=200_000_00)
        edit_domain(tx, holt, land_rate=500)
    close(campaign)
    do(campaign, dismiss_henchman, bors)
    before = ask(campaign, character, "Bors").xp
    do(campaign, correct_since, holt, "land_rate", 600, 0)
    assert ask(campaign, character, "Bors").xp - before == (500 - 50) // 2  # 1 gp a family, less the tithe


def test_enemies_who_were_in_one_hex_before_the_war_are_warned_of(tx):
    map_id = create_map(tx, "Wilds", 3, 3, "clear")
    realms = [found_domain(tx, name, unplaced_hexes=1) for name in ("Ash", "Elm")]
    for name, realm in zip(("Red", "Blue"), realms, strict=True):
        tx.add(Army(name=name, kind="host", domain_id=realm, map_id=map_id, col=1, row=1))
    assert standoffs(tx) == []
    declare_war(tx, *realms)
    assert [each.text[:24] for each in standoffs(tx)] == ["Red and Blue are enemies"]


def test_a_correction_can_end_with_a_month_and_warns_if_it_covers_a_change(campaign, lord):
    mark = do(campaign, found_domain, "Mark", ruler_id=lord, unplaced_hexes=1, families=100, stronghold=50_000_00)
    close(campaign)
    do(campaign, edit_domain, mark, tax_rate=250)
    close(campaign)
    assert "2 gp, then 2.50 gp" in ask(campaign, unevenness, mark, "tax_rate", 0)
    assert ask(campaign, unevenness, mark, "tax_rate", 0, 0) == ""
    do(campaign, correct_since, mark, "tax_rate", 300, 0, until=0)
    assert [each.amount for each in packet(campaign).accounts[1].corrections] == [100_00, -10_00]
    assert ask(campaign, domain, "Mark").tax_rate == 250

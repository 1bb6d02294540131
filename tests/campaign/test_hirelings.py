import pytest

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days, advance_months
from acks_desktop.campaign.land.domains.actions import delete_domain, edit_domain, found_domain
from acks_desktop.campaign.land.domains.queries import domain_report
from acks_desktop.campaign.land.markets.actions import add_market
from acks_desktop.campaign.people.hirelings import actions
from acks_desktop.campaign.people.hirelings import henchman_actions as henchmen
from acks_desktop.campaign.people.hirelings.queries import offer_modifier, prospects
from acks_desktop.campaign.people.roster.actions import create_character, delete_character, edit_character
from acks_desktop.campaign.people.roster.advance_actions import level_up, set_dead
from acks_desktop.campaign.reference.sheets import sheet
from acks_desktop.core.errors import Refusal
from tests.support import ask, die_without_heirs, do, scores, warnings_from


@pytest.fixture
def marcus(campaign):
    return do(campaign, create_character, "Marcus", "fighter", level=4, gold=5000_00, **scores(charisma=13))


@pytest.fixture
def cadom(campaign, marcus):
    return do(campaign, create_character, "Cadom", "fighter", level=2, employer="Marcus", **scores())


@pytest.fixture
def city(campaign):
    return do(campaign, add_market, "City", market_class=3)


def waiting(campaign, city, kind):
    return next(each.waiting for each in ask(campaign, prospects, city) if each.key == kind)


def test_a_search_turns_up_its_pool_over_three_paid_weeks(campaign, marcus, city):
    do(campaign, actions.seek_hirelings, marcus, city, "sage", [98])
    do(campaign, actions.seek_hirelings, marcus, city, "heavy_infantry", [8, 8, 6])
    found = [waiting(campaign, city, "heavy_infantry")]
    for _ in range(3):
        do(campaign, advance_days, 7)
        found.append(waiting(campaign, city, "heavy_infantry"))
    assert (found, waiting(campaign, city, "sage")) == ([11, 16, 22, 22], 0)
    fees = [-entry["amount"] for entry in campaign.dump()["entry"] if "Heavy Infantry" in entry["memo"]]
    assert len(fees) == 3
    assert all(6_00 <= fee <= 13_00 for fee in fees)  # 1d8+5


@pytest.mark.parametrize(
    ("dice", "left", "hired", "next_time"),
    [([1, 1], 6, [], 0), ([2, 3], 6, [], 1), ([4, 4], 11, [], 1), ([4, 5], 6, [(5, 0)], 1), ([6, 6], 6, [(5, 1)], 1)],
)
def test_reactions_to_an_offer(campaign, marcus, city, dice, left, hired, next_time):
    """Charisma's +1 and poor terms cancel out."""
    search = do(campaign, actions.seek_hirelings, marcus, city, "heavy_infantry", [8, 8, 6])
    do(campaign, actions.make_offer, marcus, search, 5, -1, dice)
    shown = ask(campaign, sheet, marcus)
    assert waiting(campaign, city, "heavy_infantry") == left
    assert [(band.hireling.quantity, band.morale.value) for band in shown.bands] == hired
    assert ask(campaign, offer_modifier, shown.character, city, 0).value == next_time


def test_a_henchman_who_accepts_is_a_whole_character(campaign, marcus, city):
    search = do(campaign, actions.seek_hirelings, marcus, city, "henchman_2", [2])
    do(campaign, actions.make_offer, marcus, search, real=[6, 6], class_key="thief")
    (hired,) = ask(campaign, sheet, marcus).henchmen
    assert (hired.stats.kind.name, hired.character.level, hired.wage, hired.morale.value) == ("Thief", 2, 50_00, 2)


def test_wages_and_living_are_paid_when_the_month_closes_unless_switched_off(campaign, marcus, cadom):
    do(campaign, actions.hire, marcus, "bowmen", 10, "elf")
    do(campaign, actions.hire, marcus, "divine_caster_3", 2)
    for who in (marcus, cadom):
        do(campaign, edit_character, who, living_cost=100_00)
    do(campaign, advance_months, 1)
    assert ask(campaign, sheet, marcus).purse.value == (5000 - 300 - 100 - 50 - 210) * 100
    do(campaign, henchmen.set_terms, cadom, draws_wage=False)
    do(campaign, advance_months, 1)
    assert [ask(campaign, sheet, who).purse.value for who in (marcus, cadom)] == [4030_00, 0]


def test_troops_in_a_garrison_are_paid_once_by_their_domain(campaign, marcus):
    seat = do(campaign, found_domain, "Seat", families=1200, unplaced_hexes=2, ruler_id=marcus)
    cavalry = do(campaign, actions.hire, marcus, "heavy_cavalry", 20)

    def garrison():
        report = ask(campaign, domain_report, seat)
        return report.ledger.accounts.garrison / 100, report.next_morale_roll.value

    do(campaign, actions.edit_hirelings, cavalry, domain_id=seat)
    assert garrison() == (2400, 0)  # 1,200 of wages, and 1,200 to meet the order
    do(campaign, edit_domain, seat, garrison_rate=0)
    assert garrison() == (1200, -1)
    do(campaign, actions.edit_hirelings, cavalry, quantity=60, paid=False)
    assert garrison() == (0, 1)
    do(campaign, actions.edit_hirelings, cavalry, paid=True)
    do(campaign, advance_months, 3)
    assert ask(campaign, sheet, marcus).purse.value == 5000_00
    do(campaign, delete_domain, seat)
    do(campaign, advance_months, 1)
    assert (ask(campaign, sheet, marcus).purse.value, ask(campaign, problems)) == (1400_00, [])


def test_morale_follows_levels_calamities_and_loyalty_rolls(campaign, cadom):
    def roll(*faces):
        return do(campaign, henchmen.roll_loyalty, cadom, 0, faces)

    do(campaign, level_up, cadom)
    assert "rolled 12 with +2. Fanatic" in roll(5, 5)
    assert "rolled 14 with +4. Fanatic" in roll(5, 5)  # its +2 counts once
    do(campaign, henchmen.suffer_calamity, cadom)
    assert "rolled 6 with +3. Grudging" in roll(1, 2)
    assert "rolled 5 with +2. Resignation" in roll(1, 2)
    assert ask(campaign, sheet, cadom).employer is None


def test_dismissal_and_rehiring_keep_the_record_but_an_enemy_is_warned_of(campaign, marcus, cadom):
    do(campaign, henchmen.suffer_calamity, cadom)
    do(campaign, henchmen.dismiss_henchman, cadom)
    assert [each.serving for each in ask(campaign, sheet, marcus).henchmen] == [False]
    do(campaign, henchmen.hire_henchman, marcus, cadom)
    assert "Hostility" in do(campaign, henchmen.roll_loyalty, cadom, 0, [1, 1])
    assert "left as an enemy" in warnings_from(campaign, henchmen.hire_henchman, marcus, cadom)
    with pytest.raises(Refusal, match="is a cycle"):
        do(campaign, henchmen.hire_henchman, cadom, marcus)


def test_charisma_limits_henchmen(campaign, marcus):
    said = [
        warnings_from(campaign, henchmen.hire_henchman, marcus, do(campaign, create_character, f"H{n}", "thief"))
        for n in range(6)
    ]
    assert ["can keep only 5 henchmen" in each for each in said] == [False] * 5 + [True]


def test_a_share_comes_out_of_the_employers_treasure(campaign, marcus, cadom):
    do(campaign, henchmen.pay_shares, marcus, 1000_00)
    assert [ask(campaign, sheet, who).purse.value for who in (marcus, cadom)] == [4850_00, 150_00]


@pytest.mark.parametrize("fate", ["dies", "is deleted"])
def test_when_an_employer_goes_both_sides_agree(campaign, marcus, cadom, city, fate):
    seat = do(campaign, found_domain, "Seat", families=10, garrison_rate=0)
    do(campaign, actions.edit_hirelings, do(campaign, actions.hire, marcus, "bowmen", 10), domain_id=seat)
    do(campaign, actions.hire, marcus, "sage", 1)
    do(campaign, actions.seek_hirelings, marcus, city, "slingers")
    do(campaign, die_without_heirs if fate == "dies" else delete_character, marcus)
    entries = campaign.dump()["entry"]
    do(campaign, advance_months, 1)
    assert (ask(campaign, sheet, cadom).employer, ask(campaign, problems), campaign.dump()["entry"]) == (
        None,
        [],
        entries,
    )
    assert ask(campaign, domain_report, seat).ledger.accounts.garrison == 90_00


def test_a_garrison_cannot_be_recalled_to_a_dead_ruler(campaign, marcus):
    seat = do(campaign, found_domain, "Seat", families=10, ruler_id=marcus)
    do(campaign, actions.edit_hirelings, bowmen := do(campaign, actions.hire, marcus, "bowmen", 10), domain_id=seat)
    do(campaign, set_dead, marcus, True)
    with pytest.raises(Refusal, match="no employer to return to"):
        do(campaign, actions.edit_hirelings, bowmen, domain_id=None)

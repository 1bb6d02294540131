"""Each ruling that is a setting changes play. A case gives one figure, under the default and then under an option."""

from fractions import Fraction

import numpy as np
import pytest

from acks_desktop.campaign.adventure.aftermath.actions import set_reserve
from acks_desktop.campaign.adventure.aftermath.estate_actions import settle_estate
from acks_desktop.campaign.adventure.aftermath.estates import bequests, is_anything_left
from acks_desktop.campaign.adventure.aftermath.queries import reserves
from acks_desktop.campaign.adventure.travel.supplies import find_food
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.land.domains.holdings import load_seats
from acks_desktop.campaign.land.domains.order_actions import set_line
from acks_desktop.campaign.land.domains.statements import closed_ledger, open_ledger
from acks_desktop.campaign.land.domains.town_actions import add_town
from acks_desktop.campaign.land.guilds.actions import found_syndicate
from acks_desktop.campaign.land.guilds.member_actions import enlist
from acks_desktop.campaign.land.guilds.members import Membership
from acks_desktop.campaign.land.markets.actions import add_market
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.reference.house_rules.actions import choose_ruling, set_rule
from acks_desktop.core.bulk_dice import BulkDice
from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import STONE
from acks_desktop.rules.domains import morale
from acks_desktop.rules.domains.month import conduct_of
from acks_desktop.rules.domains.population import monthly_growth
from acks_desktop.rules.guilds.hijinks import Order, perpetrate
from acks_desktop.rules.house_rules.guide import rulings
from acks_desktop.rules.roster.build import Build, Gear, Rank
from acks_desktop.rules.roster.statistics import statistics
from acks_desktop.rules.ventures.dealing import persuasion
from acks_desktop.store.tables.guilds import Crew, Syndicate
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.travel import Journey
from tests.journeys import set_out
from tests.rules.test_travel_rules import WALKING, country
from tests.support import do, scores

CASES = []


def case(ruling, option, usual, changed):
    """`option` is the place of one of the ruling's options, or the figure that is typed."""
    return lambda play: CASES.append(pytest.param(ruling, option, play, usual, changed, id=ruling)) or play


def stats(tx, *gear, class_key="fighter", level=1, ranks=(), strength=10):
    abilities = dict.fromkeys(("int", "wis", "dex", "con", "cha"), 10) | {"str": strength}
    kit = tuple(Gear(key, key, tx.book.equipment.get(key), **more) for key, more in gear)
    return statistics(Build(class_key, level, abilities, (4,) * min(level, 9), ranks, kit), tx.book)


def person(tx, name="Ada", class_key="fighter", **given):
    return create_character(tx, name, class_key, **scores() | given)


def line(ledger, key):
    return next(each.value for each in ledger.in_full() if each.key == key) // 100


def lands(tx, families, **given):
    found_domain(
        tx, name="Ash", families=families, classification="civilized", unplaced_hexes=8, land_rate=600, **given
    )
    return load_seats(tx).lands


def growth(tx, families, faces, **given):
    holding = lands(tx, families, **given).holding
    return monthly_growth(holding, np.array([0]), BulkDice.showing(faces, 10), tx.book.domains)


@case("G3", 0, (True, False), (False, True))
def natural_rolls(tx):
    return tx.book.rulings.makes(1, 1), tx.book.rulings.makes(20, 22)


@case("C3", 0, False, True)
def first_hit_die(tx):
    return all(tx.get(Character, person(tx, f"Recruit {n}")).hit_dice == [8] for n in range(6))


@case("C15", 0, 11, 9)
def vaultguard_with_a_pole_arm(tx):
    return stats(tx, ("pole_arm", {}), class_key="dwarven_vaultguard", level=2).attacks[0].throw.value


@case("E1", 0, 90, 120)
def five_stone_and_an_item(tx):
    return stats(tx, ("anvil", {"weight": STONE * 31 // 6})).movement.exploration.value


@case("E3", 0, STONE // 6, 7 * STONE)
def a_weeks_rations(tx):
    return stats(tx, ("iron_rations_1_week", {})).movement.load.value


@case("E5", 0, (150, 120), (150, 90))
def running(tx):
    loads = (stats(tx, ("anvil", {"weight": STONE * n}), ranks=(Rank("running", ""),)) for n in (5, 6))
    return tuple(each.movement.exploration.value for each in loads)


@case("X8", 0, 3000, 0)
def reserve_after_an_heir(tx):
    set_reserve(tx, "Pat", 3000)
    old = person(tx, "Old", player="Pat")
    set_dead(tx, old, True)
    settle_estate(tx, old, {"player": person(tx, "Young")})
    return reserves(tx)[0].xp


def test_a_settled_estate_is_offered_again_only_while_something_is_left(tx):
    old = person(tx, "Old", player="Pat")
    set_dead(tx, old, True)
    settle_estate(tx, old, {})
    assert is_anything_left(tx, old)
    young = person(tx, "Young")
    settle_estate(tx, old, {each.key: young for each in bequests(tx, old)})
    assert not is_anything_left(tx, old)


@case("F3", 0, (1, 1), (3, 1))
def strength_16_with_a_thrown_axe_and_a_bow(tx):
    rows = {each.use: each for each in stats(tx, ("hand_axe", {}), ("shortbow", {}), strength=16).attacks}
    return rows["thrown"].bonus.value, rows["missile"].bonus.value


@case("F6", 0, (9, 3), (7, 4))
def bow_plus_one_and_arrows_plus_two(tx):
    shot = stats(tx, ("shortbow", {"plus": 1}), ("quiver_with_20_arrows", {"plus": 2})).attacks[-1]
    return shot.throw.value, shot.bonus.value


@case("F7", 0, 12, 9)
def cleaves_at_level_twelve(tx):
    return stats(tx, level=12).cleaves.value


@case("T1", 0, 1, Fraction(3, 2))
def a_hill_road(tx):
    return country(tx.book, "h").multiplier(WALKING, tx.book.maps.terrains["hills"], True)


@case("T10", 0, 2, 1)
def throws_of_two_foragers(tx):
    journey = tx.first(Journey)
    cup = Cup(given=[2, 2])
    find_food(tx, journey, company_of(tx, journey.party_id), "foraging", cup)
    return len(cup.faces)


@case("R07", 0, 2640, 2400)
@case("R07", 1, 2640, 1856)
def tax_on_12000_and_1200_from_a_vassal(tx):
    """Net is 13,200 less a garrison of 2,000, upkeep of 600 and a tithe of 1,320; the vassal's own tax is fixed."""
    king = found_domain(tx, name="King", families=10)
    duke = found_domain(
        tx, name="Duke", families=1000, classification="civilized", unplaced_hexes=8, land_rate=600, liege_id=king
    )
    set_line(tx, found_domain(tx, name="Baron", families=10, liege_id=duke), "liege_tax", 1200_00, "Agreed")
    return -line(open_ledger(tx, duke), "liege_tax")


@case("R05", 0, (-500, -1000), (0, 0))
def festival_and_investment_in_debt(tx):
    ledger = open_ledger(tx, found_domain(tx, name="Ash", families=100, treasury=-1, festivals=3, investment=1000_00))
    return -ledger.accounts.festival // 100, -ledger.accounts.investment // 100


@case("R75", 0, 8200, 3200)
def income_for_xp(tx):
    """12,000, less 2,000 for the garrison, 600 of upkeep and a tithe of 1,200; the festival is 5,000."""
    lands(tx, 1000, festivals=3)
    advance_months(tx, 1)
    return line(closed_ledger(tx, 1, 0), "xp_income")


@case("R02", 0, 624, 249)
def room_in_a_town_that_invests(tx):
    lands(tx, 1000)
    add_town(tx, 1, "Ford", 200, invested=10_000_00, investment=15_000_00)
    return load_seats(tx).lands.towns.most_families[0]


@case("R15", 0, 3, 1)
def dice_for_1500_families(tx):
    return growth(tx, 1500, [1, 2, 3, 4]).gain[0]


@case("R17", 500, 10, 0)
def adventuring_with_1000_families(tx):
    return growth(tx, 1000, [1, 1], adventuring=True).adventuring[0]


@case("R81", "0%", 1008, 1000)
def a_background_domain(tx):
    return growth(tx, 1000, [9, 1], followed=False).closing[0]


@case("R10", 0, 1, 0)
def a_lieges_festival(tx):
    given = lands(tx, 1000)
    given = given._replace(holding=given.holding._replace(festivals_given=np.array([1])))
    return conduct_of(given, given.accounts(tx.book.domains), tx.book.domains)[0].festivals[0]


def modifiers(tx, **season):
    sums = dict.fromkeys(morale.Season._fields, 0) | {"months": 3, "opening": 100} | season
    season = morale.Season(**{name: np.array([value]) for name, value in sums.items()})
    return morale.season_modifiers(season, np.array(["human"]), 0, 0, tx.book.domains)


@case("R29", "0.5gp", -1, 0)
def one_month_a_gold_piece_short(tx):
    return modifiers(tx, garrison_gap=-100).garrison[0]


@case("R30", 4, 10, 4)
def growth_by_half(tx):
    return modifiers(tx, change=50).population[0]


@case("R51", 0, [False, True], [False, False])
@case("R51", 1, [False, True], [True, True])
def groups_that_go_by_the_table(tx):
    guild = found_syndicate(tx, person(tx, "Joan", "thief"), add_market(tx, "Port", market_class=4), "Rats", 20_000_00)
    crews = [enlist(tx, guild, "thief", level, 2, by_table=level == 2) for level in (1, 2)]
    return [Membership(tx, tx.get(Syndicate, guild)).goes_by_table(tx.get(Crew, each)) for each in crews]


@case("R56", 0, (0, 3000_00), (3000_00, 0))
def a_treasure_hunt(tx):
    job = perpetrate(20, 10, Order("treasure_hunting"), 1, Cup(given=[3]), tx.book)
    return job.take, job.hoard


@case("R65", 0, 6, 5)
def a_monopolist_persuades(tx):
    return persuasion(tx.book.trade.wares["grain"], 0, True, True, (), tx.book.trade).value


@pytest.mark.parametrize(("name", "option", "play", "usual", "changed"), CASES)
def test_a_ruling_changes_play(campaign, name, option, play, usual, changed):
    def figure():
        with campaign.step("Try it", rehearsal=True) as tx:
            return play(tx)

    ruling = rulings()[name]
    if name == "T10":
        set_out(campaign)
    assert figure() == usual
    if ruling.key:
        do(campaign, set_rule, ruling.key, option)
    else:
        do(campaign, choose_ruling, name, list(ruling.options)[option])
        assert ruling.chosen(campaign.book) == list(ruling.options)[option]
    assert figure() == changed


def test_every_option_of_every_ruling_has_a_case():
    tried = [each.values[0] for each in CASES]
    assert {name: tried.count(name) for name in tried} == {n: len(each.options) or 1 for n, each in rulings().items()}

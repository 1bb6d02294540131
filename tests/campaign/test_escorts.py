import pytest

from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.setup_actions import end_fight
from acks_desktop.campaign.adventure.encounters.actions import discard_encounter, roll_encounter, set_number
from acks_desktop.campaign.adventure.encounters.escape import our_speed
from acks_desktop.campaign.adventure.encounters.fight_actions import fight, outwit
from acks_desktop.campaign.adventure.encounters.queries import standing
from acks_desktop.campaign.adventure.escorts.meeting import stops_the_clock
from acks_desktop.campaign.adventure.ventures import actions
from acks_desktop.campaign.adventure.ventures import journey_actions as journeys
from acks_desktop.campaign.base import agenda
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.combat import Combatant
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.roster import Character, Party
from acks_desktop.store.tables.ventures import Cargo, Escort, Venture
from tests.campaign.test_ventures import CARAVAN, FARL, SOUTH, lay_out_road


def set_out_for_weeks(tx, stops_for="all"):
    """A journey of four weeks, so that something is met."""
    lay_out_road(tx)
    actions.edit_venture(tx, CARAVAN, meets_monsters=True, stops_for=stops_for)
    form_party(tx, "Friends", [FARL])
    actions.refit(tx, CARAVAN, {"sergeant": 1})
    journeys.add_cargo(tx, CARAVAN, "dye", 4, 400_00)
    journeys.choose_destination(tx, CARAVAN, SOUTH)
    journeys.set_out(tx, CARAVAN)
    journeys.delay(tx, CARAVAN, 25)


def journey_until_halted(tx, stops_for="all"):
    set_out_for_weeks(tx, stops_for)
    advance_days(tx, 28)


@pytest.fixture
def halted(tx):
    journey_until_halted(tx)
    yield tx.first(Escort).party_id
    assert problems(tx) == []


def orcs(tx, party_id):
    for each in tx.all(Encounter):
        discard_encounter(tx, each.id)
    return roll_encounter(tx, party_id, column="clear", monster="orc", number=3, in_lair=False)


def test_the_clock_stops_and_today_leads_to_the_encounter(tx, halted):
    assert tx.today < 28
    assert tx.outcome.warnings[-1].startswith(f"The clock stopped on {tx.calendar.show(tx.today)}. Wains has met")
    assert (Subject.ENCOUNTER, halted) in [each.link for each in agenda.to_play(tx)]
    assert (Subject.ENCOUNTER, halted) not in [each.link for each in agenda.warnings(tx)]
    assert tx.outcome.label.endswith(f", stopped after {count(tx.today, 'day')}")
    now = standing(tx, tx.first(Encounter, party_id=halted).id)
    assert ([each.name for each in now.company.fellows], now.company.followers) == (["Farl"], 8)
    assert our_speed(tx, now) == 60  # of a wagon


def test_moving_the_clock_lets_it_pass_and_the_leader_is_back_in_his_party(tx, halted):
    actions.edit_venture(tx, CARAVAN, meets_monsters=False)
    outwit(tx, orcs(tx, halted))
    before = tx.get(Character, FARL).xp
    advance_days(tx, 1)
    assert ([each.name for each in tx.all(Party)], tx.all(Encounter)) == (["Friends"], [])
    assert (tx.get(Character, FARL).party_id, tx.get(Character, FARL).xp - before) == (1, 3 * 10)


def test_the_guards_can_see_to_every_meeting_without_the_clock_stopping(tx):
    journey_until_halted(tx, "none")
    assert (tx.today, tx.all(Escort), [each.name for each in tx.all(Party)]) == (28, [], ["Friends"])
    assert tx.value("SELECT count(*) FROM event WHERE text LIKE 'Wains passed %' OR text LIKE 'Wains kept off %'")
    assert problems(tx) == []


@pytest.mark.parametrize(("reaction", "number", "stops"), [(2, 1, True), (5, 3, False), (5, 40, True), (6, 40, False)])
def test_only_those_who_would_attack_need_playing(tx, halted, reaction, number, stops):
    actions.edit_venture(tx, CARAVAN, stops_for="danger")
    tx.get(Character, FARL).charisma = 10
    encounter = tx.get(Encounter, orcs(tx, halted))
    set_number(tx, encounter.id, 0, number)
    encounter.reaction_roll = reaction
    assert stops_the_clock(tx, tx.get(Venture, CARAVAN), encounter) == stops


def test_taking_defaults_never_stops(tx, halted):
    goal = tx.today + 40
    advance_days(tx, 40, take_defaults=True)
    assert (tx.today, tx.all(Escort), tx.get(Venture, CARAVAN).market_id) == (goal, [], SOUTH)


@pytest.mark.parametrize(("fallen", "crew", "lots"), [(2, {"guard": 5, "sergeant": 1}, 1), (9, {}, 0)])
def test_the_guards_fight_and_the_fallen_leave_the_crew(tx, halted, fallen, crew, lots):
    fight_id = fight(tx, orcs(tx, halted))
    ours = sorted((who for who in Field(tx, fight_id).fighters if who.side == "party"), key=lambda who: who.name)
    assert [who.name for who in ours] == ["Farl", *(f"Guard {n}" for n in range(1, 8)), "Sergeant"]
    for who in ours[::-1] if fallen == len(ours) else ours[1 : 1 + fallen]:
        (who.character or tx.get(Combatant, who.id)).damage = 99
    end_fight(tx, fight_id)
    assert (tx.get(Venture, CARAVAN).crew, len(tx.all(Cargo))) == (crew, lots)


@pytest.mark.parametrize(("die", "surprised"), [(2, 9), (3, 0)])
def test_the_guards_are_surprised_with_their_leader(tx, halted, die, surprised):
    met = orcs(tx, halted)
    tx.get(Encounter, met).party_die = die
    ours = [who for who in Field(tx, fight(tx, met)).fighters if who.side == "party"]
    assert sum(bool(who.mark("surprised")) for who in ours) == surprised

import pytest

from acks_desktop.campaign.adventure.casting.actions import use
from acks_desktop.campaign.adventure.casting.offer import User
from acks_desktop.campaign.adventure.casting.spells import key_of
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import end_fight, start_fight
from acks_desktop.campaign.adventure.delves import actions, throw_actions
from acks_desktop.campaign.adventure.delves.queries import progress_of
from acks_desktop.campaign.adventure.travel.actions import give_orders
from acks_desktop.campaign.adventure.travel.day_actions import make_camp
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.effects.actions import end_conditions, start_timer
from acks_desktop.campaign.people.parties.whereabouts import is_away
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.campaign.people.roster.item_actions import end_condition
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.combat import Fight
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.roster import Condition
from tests.fights import use_item
from tests.journeys import PARTY, conditions, give, log, set_out, today
from tests.support import ask, do, warnings_from


def descend(campaign, **party):
    set_out(campaign, **party)
    do(campaign, actions.enter_dungeon, PARTY, "The Pit")
    do(campaign, actions.edit_delve, PARTY, throws=False)


def state(campaign):
    now = ask(campaign, lambda view: progress_of(view, view.first(Delve)))
    return {line.label: line.text for line, _ in now.figures} | now.fuel


def latest(campaign):
    return log(campaign, "dungeon").splitlines()[0]


def test_a_torch_burns_six_turns_and_a_flask_of_oil_twenty_four(campaign):
    descend(campaign)
    for key in ("torches_6", "common_oil", "lantern"):
        give(campaign, key)
    assert (
        warnings_from(campaign, actions.kindle, PARTY, "torch")
        + warnings_from(campaign, actions.kindle, PARTY, "lantern")
        == ""
    )
    assert (state(campaign)["torch"], state(campaign)["lantern"], len(campaign.dump()["item"])) == (5, 0, 2)
    assert "Torch went out" in warnings_from(campaign, actions.pass_turns, PARTY, 100)
    assert (state(campaign)["Turns passed"], state(campaign)["Light"]) == ("6", "18")
    assert "in the dark" in warnings_from(campaign, actions.pass_turns, PARTY, 100)
    assert state(campaign)["Turns passed"] == "24"
    assert "Nobody has any" in warnings_from(campaign, actions.kindle, PARTY, "lantern")


def test_a_sixth_turn_without_rest_costs_one_until_a_turn_of_rest(campaign):
    descend(campaign)
    do(campaign, actions.pass_turns, PARTY, 5)
    assert (state(campaign)["Rest in"], conditions(campaign)) == ("Now", {})
    do(campaign, actions.pass_turns, PARTY, 3)
    assert list(conditions(campaign).values()) == [[-1, -1]]
    do(campaign, actions.pass_turns, PARTY, resting=True)
    assert (state(campaign)["Rest in"], conditions(campaign)) == ("5", {})


def test_endurance_needs_no_rest(campaign):
    descend(campaign, knows=["Endurance"])
    do(campaign, actions.pass_turns, PARTY, 12)
    assert conditions(campaign) == {}


def test_wandering_monsters_are_thrown_for_every_other_turn_and_take_a_turn(campaign):
    descend(campaign)
    do(campaign, actions.edit_delve, PARTY, throws=True, modifier=1)
    assert do(campaign, actions.pass_turns, PARTY, 20, real=[4, 5])
    assert state(campaign)["Turns passed"] == "4"
    assert not do(campaign, actions.pass_turns, PARTY, real=[1])
    assert state(campaign)["Turns passed"] == "6"


def test_a_light_spell_is_a_light_and_anything_else_can_be_timed(campaign):
    descend(campaign, people=(("Ada", "mage"),))
    do(campaign, add_spell, 1, "Light")
    do(campaign, use, User(1), key_of("Light"))
    assert state(campaign)["Light"] == "11"
    with pytest.raises(Refusal, match="needs its unit of time"):
        do(campaign, start_timer, PARTY, "The tide", "3")
    do(campaign, start_timer, PARTY, "The tide", "3 turns")
    assert "The tide ended" in warnings_from(campaign, actions.pass_turns, PARTY, 100)
    assert (state(campaign)["Turns passed"], state(campaign)["Light"]) == ("3", "8")


@pytest.mark.parametrize(("who", "face", "opens"), [([1], 5, False), ([1], 6, True), ([1, 2], 2, True), ([], 1, False)])
def test_strength_18_forces_a_door_on_6_and_on_2_with_help(campaign, who, face, opens):
    descend(campaign)
    do(campaign, edit_character, 1, strength=18)
    do(campaign, throw_actions.force_door, PARTY, who, modifier=4 * (face == 1), real=[face])
    assert ("forced the door" in latest(campaign), state(campaign)["Turns passed"]) == (opens, "0")


def test_each_listens_and_searches_with_their_own_throw_and_has_one_chance_at_a_spot(campaign):
    descend(campaign, people=(("Ada", "fighter"), ("Bo", "elven_spellsword"), ("Cy", "dwarven_vaultguard")))
    for task, faces, who in (
        ("hear_noise", [17, 14, 13], "Bo"),
        ("secret_doors", [18, 8, 17], "Ada, Bo"),
        ("find_traps", [17, 17, 14], "Cy"),
    ):
        assert warnings_from(campaign, throw_actions.attempt, PARTY, task, spot="the arch", real=faces) == ""
        assert latest(campaign).endswith(f". {who} succeeded")
    assert state(campaign)["Turns passed"] == "2"
    assert "have had it: Bo" in warnings_from(campaign, throw_actions.attempt, PARTY, "hear_noise", [2], "The Arch")
    with pytest.raises(Refusal, match="can pick a lock"):
        do(campaign, throw_actions.attempt, PARTY, "open_locks")


def test_a_thiefs_skill_always_fails_on_1_and_succeeds_on_20(campaign):
    descend(campaign)
    for face, modifier, told in ((1, 20, "Nobody"), (20, -20, "Bo")):
        do(campaign, throw_actions.attempt, PARTY, "open_locks", modifier=modifier, real=[face])
        assert latest(campaign).endswith(f"{told} succeeded")


def test_battering_takes_three_turns_and_a_trap_springs_on_1_or_2(campaign):
    descend(campaign)
    assert "axe" in warnings_from(campaign, throw_actions.batter_door, PARTY)
    assert state(campaign)["Turns passed"] == "3"
    for face, told in ((2, "springs"), (3, "does not spring")):
        do(campaign, throw_actions.risk_trap, PARTY, real=[face])
        assert latest(campaign).endswith(told)


def test_a_party_underground_is_away_and_its_turns_move_the_calendar(campaign):
    descend(campaign)
    do(campaign, give_orders, PARTY, away=False)
    do(campaign, actions.pass_turns, PARTY, 144)
    assert (today(campaign), ask(campaign, is_away, 1)) == (1, True)
    with pytest.raises(Refusal, match="is in The Pit"):
        do(campaign, make_camp, PARTY)
    do(campaign, actions.leave_dungeon, PARTY)
    assert (conditions(campaign), ask(campaign, is_away, 1)) == ({}, False)


def drink(campaign, *dice):
    do(campaign, use_item, do(campaign, give_magic_item, 1, "potion_of_flying"), real=dice)


def test_a_potion_lasts_its_turns_even_past_midnight(campaign):
    descend(campaign, knows=["Endurance"])
    do(campaign, actions.pass_turns, PARTY, 140)
    drink(campaign, 2)
    do(campaign, actions.pass_turns, PARTY, 2 + 6 - 1)
    assert list(conditions(campaign)) == ["Potion of Flying"]
    assert "Potion of Flying ends for Ada" in warnings_from(campaign, actions.pass_turns, PARTY)
    assert conditions(campaign) == {}


def test_a_potion_can_be_ended_early_from_the_dungeon_or_the_sheet(campaign):
    descend(campaign, knows=["Endurance"])
    drink(campaign, 1)
    do(campaign, end_conditions, [1])
    assert conditions(campaign) == {}
    drink(campaign, 1)
    do(campaign, end_condition, ask(campaign, lambda view: view.first(Condition).id))
    assert "Flying" not in warnings_from(campaign, actions.pass_turns, PARTY, 7)


@pytest.mark.parametrize("is_lit", [True, False])
def test_a_fight_is_dark_unless_something_is_lit_and_takes_a_turn(campaign, is_lit):
    descend(campaign)
    if is_lit:
        do(campaign, actions.kindle, PARTY, "torch")
    fight = do(campaign, start_fight, PARTY, [Foe("orc")])
    assert ask(campaign, lambda view: view.get(Fight, fight).dark) != is_lit
    do(campaign, end_fight, fight)
    assert state(campaign)["Turns passed"] == "1"
    for turns in ("2", "3"):
        do(campaign, end_fight, do(campaign, start_fight, PARTY, [Foe("orc")]))
        assert state(campaign)["Turns passed"] == turns
    do(campaign, actions.pass_turns, PARTY)
    assert (state(campaign)["Turns passed"], state(campaign)["Light"]) == ("4", "2" if is_lit else "Dark")

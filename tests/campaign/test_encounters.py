import pytest

from acks_desktop.campaign.adventure.combat.setup_actions import end_fight
from acks_desktop.campaign.adventure.delves.actions import enter_dungeon, kindle
from acks_desktop.campaign.adventure.encounters import actions
from acks_desktop.campaign.adventure.encounters.chase_actions import drop_lure, flee, sneak_past
from acks_desktop.campaign.adventure.encounters.escape import evasion
from acks_desktop.campaign.adventure.encounters.fight_actions import fight, outwit
from acks_desktop.campaign.adventure.encounters.met_creatures import npcs_of
from acks_desktop.campaign.adventure.encounters.queries import standing
from acks_desktop.campaign.adventure.encounters.rolling import KEPT
from acks_desktop.campaign.adventure.travel.actions import take_off_map
from acks_desktop.campaign.adventure.world.region_actions import add_dungeon
from acks_desktop.campaign.records.maps.charts import hex_key, load_chart
from acks_desktop.campaign.records.maps.drawing_actions import set_all_fog
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.combat import Combatant, Fight
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character
from tests.journeys import MAP, PARTY, journey, set_out
from tests.support import ask, do, warnings_from

READY = {"surprise": [6, 6]}


def roll(campaign, real=READY, **choices):
    return do(campaign, actions.roll_encounter, PARTY, real=real, **choices)


def throw_to_evade(campaign, met):
    return ask(campaign, lambda view: evasion(view, standing(view, met)).text)


def test_one_roll_gives_the_whole_encounter_from_the_hexs_own_tables(campaign):
    set_out(campaign, "forest", people=(("Ada", "fighter"), ("Bo", "explorer")))
    dice = {"table": [3, 5], "count": [100], "distance": [4, 4, 4, 4, 5], "surprise": [2, 3], "reaction": [2, 3]}
    now = ask(campaign, standing, roll(campaign, dice))
    assert (now.encounter.title, now.encounter.in_lair, now.distance.value, now.feet) == ("Hill Giant", False, 42, 126)
    assert ([each.name for each in now.surprised], now.foes_surprised, now.reaction.name) == (
        ["Ada"],
        False,
        "Unfriendly",
    )
    do(campaign, actions.adjust_encounter, now.encounter.id, elevation=24, reaction_modifier=1)
    now = ask(campaign, standing, now.encounter.id)
    assert (now.distance.value, now.reaction.name) == (105, "Neutral")


@pytest.mark.parametrize(("level", "first", "bonus"), [(1, 12, 2), (2, 10, 1), (3, 4, 0), (4, 2, -1), (5, 1, -2)])
def test_wights_react_better_above_their_level_and_worse_below(campaign, level, first, bonus):
    set_out(campaign)
    met = roll(campaign, {"table": [first, 11], "reaction": [3, 4]}, level=level)
    assert ask(campaign, standing, met).reaction_roll.value == 7 + bonus


def test_a_light_or_a_vessel_surprises_nobody_and_a_dwarf_is_wary_underground(campaign):
    set_out(campaign, people=(("Ada", "fighter"), ("Bo", "dwarven_vaultguard")))
    assert not ask(
        campaign, standing, roll(campaign, {"surprise": [6, 1]}, column="ocean", monster="shark_bull")
    ).foes_surprised
    do(campaign, enter_dungeon, PARTY, "The Pit")
    now = ask(campaign, standing, roll(campaign, {"surprise": [2, 1]}, monster="orc"))
    assert ([each.name for each in now.surprised], now.foes_surprised) == (["Ada"], True)
    do(campaign, kindle, PARTY, "torch")
    assert not ask(campaign, standing, roll(campaign, {"surprise": [2, 1]}, monster="orc")).foes_surprised


@pytest.mark.parametrize(("terrain", "throw"), [("forest", "4+"), ("grassland", "9+")])
def test_an_explorer_helps_six_to_evade_eight_and_even_when_surprised(campaign, terrain, throw):
    set_out(campaign, terrain, people=(("Ada", "explorer"),), followers=5)
    assert throw_to_evade(campaign, roll(campaign, monster="wolf_ordinary", number=8)) == throw
    assert throw_to_evade(campaign, roll(campaign, {"surprise": [1, 6]}, monster="wolf_ordinary")) == "19+"


def test_surprise_decides_a_flight_outright(campaign):
    set_out(campaign)
    assert throw_to_evade(campaign, roll(campaign, {"surprise": [1, 6]}, monster="orc")) == "No throw"
    assert "got away" in do(campaign, flee, roll(campaign, {"surprise": [6, 1]}, monster="orc"))


@pytest.mark.parametrize(
    ("monster", "dice", "told", "outcome"),
    [
        ("wolf_ordinary", {"pursuit": [4, 5]}, "did not pursue", "Evaded"),
        ("wolf_ordinary", {"pursuit": [4, 4], "evasion": [3]}, "3 against 3+. The party got away", "Evaded"),
        ("wolf_ordinary", {"pursuit": [4, 4], "evasion": [2, 11]}, "have caught the party", ""),
        ("wolf_ordinary", {"pursuit": [4, 4], "evasion": [2, 10]}, "may throw again", ""),
        ("zombie", {"pursuit": [4, 4], "evasion": [2]}, "are no faster", ""),
    ],
)
def test_a_chase_in_the_wilderness(campaign, monster, dice, told, outcome):
    set_out(campaign)
    met = roll(campaign, monster=monster, number=2)
    assert told in do(campaign, flee, met, real=dice)
    assert ask(campaign, standing, met).encounter.outcome == outcome


def test_a_master_mariner_evades_at_sea(campaign):
    set_out(campaign, "ocean", means="small_sailing_ship", knows=["Seafaring"] * 3)
    met = roll(campaign, READY | {"distance": [2] * 5}, monster="shark_bull")
    told = do(campaign, flee, met, speed=120, real={"pursuit": [1, 1], "evasion": [7]})
    assert "7 against 8+. They gain 60′ a round, and close in 5 rounds" in told


def test_in_a_dungeon_only_the_faster_side_simply_flees_and_a_lure_may_stop_the_rest(campaign):
    set_out(campaign)
    assert throw_to_evade(campaign, roll(campaign, level=1, monster="goblin")) == "Sure"
    met = roll(campaign, level=1, monster="wolf_ordinary")
    assert throw_to_evade(campaign, met) == "No throw"
    assert ["stop" in do(campaign, drop_lure, met, [face]) for face in (3, 4)] == [False, True]


def test_sneaking_past(campaign):
    set_out(campaign)
    met = roll(campaign, monster="zombie", number=1)
    assert "always actively alert" in warnings_from(campaign, sneak_past, met, "passive")
    assert "unnoticed" in do(campaign, sneak_past, met, "distracted", real=[17])
    assert "is seen" in do(campaign, sneak_past, met, "distracted", real=[18, 3])


def test_a_lair_has_treasure_and_can_be_pinned_in_secret_and_met_again(campaign):
    set_out(campaign)
    met = roll(campaign, monster="dragon_red_venerable", in_lair=True)
    assert campaign.dump()["hoardlot"]
    do(campaign, actions.pin_lair, met, "Old Scald")
    do(campaign, set_all_fog, MAP, True)
    (entry,) = hex_key(ask(campaign, load_chart, MAP))
    assert (entry.number, "Old Scald" in entry.title, "red dragon" in entry.note) == ("0502", True, True)
    assert hex_key(ask(campaign, load_chart, MAP, for_players=True)) == []
    with campaign.step("Meet many") as tx:
        for _ in range(KEPT + 2):
            actions.roll_encounter(tx, PARTY, monster="wolf_ordinary")
    assert len(campaign.dump()["encounter"]) == KEPT + 1
    do(campaign, actions.meet_again, met)
    assert ask(campaign, lambda view: view.rows("SELECT id FROM encounter WHERE outcome = ''")) == [(met,)]


def test_the_fight_gets_the_monsters_their_leader_and_the_distance(campaign):
    set_out(campaign)
    met = roll(campaign, {"distance": [1, 2], "surprise": [6, 6]}, level=1, monster="orc", number=4)
    do(campaign, fight, met)
    with campaign.read() as view:
        foes = [each.name for each in view.all(Combatant, is_foe=True)]
        assert (view.first(Fight).distance, len(foes), foes[0], "hampion" in foes[-1]) == (30, 5, "Orc 1", True)
    with pytest.raises(Refusal, match="is over"):
        do(campaign, fight, met)


def test_pirates_bring_their_ships_and_the_party_its_own(campaign):
    set_out(campaign, "ocean", means="longship")
    battle = do(campaign, fight, roll(campaign, READY | {"count": [1, 1, 1, 1]}, monster="men_pirate", in_lair=False))
    with campaign.step("Take a blow") as tx:
        tx.first(Combatant, name="Our longship").hp -= 30
        end_fight(tx, battle)
    assert journey(campaign).hull_damage == 30


def test_a_lair_can_be_fought_a_part_at_a_time_and_keeps_its_treasure_to_the_last(campaign):
    set_out(campaign)
    met = roll(campaign, monster="vampire_9", in_lair=True)
    do(campaign, actions.set_number, met, 0, 5)
    for numbers, foes, outcome in (([2], 2, ""), ([], 5, "Fought")):
        do(campaign, fight, met, numbers)
        with campaign.read() as view:
            assert (len(view.all(Combatant, is_foe=True)), standing(view, met).encounter.outcome) == (foes, outcome)
            assert bool(view.first(Fight).hoard_id) == bool(outcome)


def test_outwitted_monsters_are_worth_their_xp(campaign):
    set_out(campaign)
    do(campaign, outwit, roll(campaign, monster="wight", number=3))
    assert ask(campaign, lambda view: view.rows("SELECT number, xp FROM spoil")) == [(3, 80)]


def test_an_npc_party_fights_with_its_magic_and_one_of_it_can_join_the_roster(campaign):
    set_out(campaign)
    met = roll(campaign, monster=actions.NPC_PARTY, npc_level=12, number=4)
    npcs = npcs_of(ask(campaign, standing, met).encounter)
    assert (
        ask(campaign, lambda view: view.value("SELECT count(*) FROM hoardlot WHERE kind = 'magic'"))
        == sum(len(each.finds) for each in npcs)
        > 0
    )
    joined = do(campaign, actions.put_on_roster, met, 1)
    assert ask(campaign, lambda view: (view.get(Character, joined).name, view.get(Character, joined).level)) == (
        npcs[1].name,
        npcs[1].level,
    )
    do(campaign, fight, met)
    assert ask(campaign, lambda view: [each.name for each in view.all(Combatant, is_foe=True)]) == [
        each.name for each in npcs
    ]


def test_an_npc_partys_level_follows_the_market_or_the_nearest_dungeon(campaign):
    def base_level():
        return ask(campaign, standing, roll(campaign, monster=actions.NPC_PARTY)).encounter.account[-1].split()[-1]

    set_out(campaign, "farmland")
    assert base_level() == "5"
    do(campaign, add_dungeon, danger=2, levels=2, rooms=2, map_id=MAP, hex="0509")
    do(campaign, add_dungeon, danger=6, levels=1, rooms=2, map_id=MAP, hex="0540")
    assert base_level() == "4"
    do(campaign, lambda tx: tx.add(Market(name="Ende", market_class=4, map_id=MAP, col=5, row=2)))
    assert base_level() == "3"


def test_a_discarded_encounter_takes_its_treasure_with_it(campaign):
    set_out(campaign)
    do(campaign, actions.discard_encounter, roll(campaign, monster="dragon_red_venerable", in_lair=True))
    assert (campaign.dump()["encounter"], campaign.dump()["hoard"]) == ([], [])


@pytest.mark.parametrize(
    ("choices", "why", "field"),
    [
        ({}, "neither on a map nor in a dungeon", "where"),
        ({"level": 0}, "must be from 1", "level"),
        ({"level": 1, "monster": "orcc"}, "not a known monster", "monster"),
        ({"level": 1, "number": 0}, "must be from 1", "number"),
        ({"column": "woods", "real": {"table": [9]}}, "A d8 cannot show 9", "table"),
    ],
)
def test_nonsense_is_refused_beside_its_field(campaign, choices, why, field):
    set_out(campaign)
    do(campaign, take_off_map, PARTY)
    with pytest.raises(Refusal, match=why) as refused:
        roll(campaign, **choices)
    assert refused.value.field == field


def test_a_fight_in_the_wilderness_is_measured_in_yards(campaign):
    set_out(campaign)
    do(campaign, fight, roll(campaign, READY | {"distance": [2] * 5}, monster="orc", number=1))
    assert ask(campaign, lambda view: (view.first(Fight).distance, view.first(Fight).outdoors)) == (100, True)

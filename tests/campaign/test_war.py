import pytest

from acks_desktop.campaign.adventure.combat.effect_actions import deal_damage
from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.setup_actions import end_fight
from acks_desktop.campaign.adventure.war import army_actions as armies
from acks_desktop.campaign.adventure.war import battle_actions as battles
from acks_desktop.campaign.adventure.war import (
    engagements,
    frontier,
    frontier_actions,
    pools,
    queries,
    rumors,
    siege_actions,
    sieges,
)
from acks_desktop.campaign.adventure.war.battles import MET
from acks_desktop.campaign.adventure.war.marching import route_of
from acks_desktop.campaign.adventure.war.results import Losses
from acks_desktop.campaign.adventure.war.troops import fit_to_fight, head_count
from acks_desktop.campaign.adventure.world.region_actions import add_lair
from acks_desktop.campaign.adventure.world.rooms import stock_of
from acks_desktop.campaign.base import agenda, decisions
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days, advance_months, decide
from acks_desktop.campaign.base.settings_actions import set_options
from acks_desktop.campaign.land.domains.actions import delete_domain, edit_domain
from acks_desktop.campaign.land.domains.holdings import load_seats
from acks_desktop.campaign.land.domains.realm_actions import revoke_bond
from acks_desktop.campaign.land.domains.stronghold_actions import raise_troops
from acks_desktop.campaign.land.domains.town_actions import add_town
from acks_desktop.campaign.land.markets.actions import add_market
from acks_desktop.campaign.people.hirelings.actions import dismiss_hirelings
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.parties.whereabouts import is_away
from acks_desktop.campaign.records.journal.players import player_named
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.maps.drawing_actions import paint_terrain, set_all_fog
from acks_desktop.campaign.records.maps.placing import place_of
from acks_desktop.campaign.reference.orders.actions import Untaken, turn_down
from acks_desktop.campaign.reference.orders.sheets import order_sheet
from acks_desktop.campaign.reference.packets.packet import packet_for
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.domains import Bond, Domain, DomainEffect
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.roster import Character, Condition
from acks_desktop.store.tables.war import Army, Battle, BattleUnit, Captives, Incident, Siege, Unit, War
from acks_desktop.store.tables.world import Locale, Room
from tests.wars import BIANCA, BLUE, BLUE_SEAT, PINK, RED, ROSE, RUFUS, at_home, borderland, call_out


@pytest.fixture(autouse=True)
def _borderland(tx):
    borderland(tx)
    yield
    assert problems(tx) == []


def treasury(tx, domain_id):
    return purses.balance(tx, tx.get(Domain, domain_id).purse_id)


def effect(tx, domain_id, key):
    found = tx.first(DomainEffect, domain_id=domain_id, key=key)
    return found and (found.land, found.morale)


def answer(tx, option):
    decide(tx, agenda.waiting(tx)[-1].id, option)


def face_to_face(tx):
    """Red's 149 and Blue's 74, at the edge of Blue."""
    red = call_out(tx, RED, RUFUS)
    blue = call_out(tx, BLUE, BIANCA)
    for army_id in (red, blue):
        armies.edit_army(tx, army_id, map_id=1, hex="0803")
    return red, blue, battles.attack(tx, red, blue)


def besiege(tx):
    red = call_out(tx, RED, RUFUS)
    armies.edit_army(tx, red, map_id=1, hex="0903")
    return red, tx.get(Siege, siege_actions.lay_siege(tx, red, BLUE))


def test_a_flat_garrison_is_mustered_once(tx):
    """2,000 gp buy 800 of heavy infantry at 12, 300 of light at 6, 400 of crossbowmen at 18 and 500 of horse at 45."""
    assert list(at_home(tx, RED).values()) == [66, 50, 22, 11]
    army_id = armies.raise_army(tx, "Host", RED, troops={"garrison heavy_infantry": 60})
    assert list(at_home(tx, RED).values()) == [6, 50, 22, 11]
    assert treasury(tx, RED) == 50_000_00 - 60 * 4 * 30  # four weeks of rations at 3 sp
    with pytest.raises(Refusal, match="from 0 to 6"):
        armies.muster(tx, army_id, {"garrison heavy_infantry": 7})


def test_listed_troops_count_toward_the_flat_rate_and_are_paid_once(tx):
    band_id = raise_troops(tx, RED, "longbowmen", 100)
    before = load_seats(tx).lands.accounts(tx.book.domains).garrison.tolist()
    army_id = armies.raise_army(tx, "Host", RED, troops={f"hired {band_id}": 40})
    assert load_seats(tx).lands.accounts(tx.book.domains).garrison.tolist() == before
    assert list(at_home(tx, RED).values()) == [60, 6, 5, 2, 1]  # the 200 gp that are left over
    with pytest.raises(Refusal, match="They are with Host"):
        dismiss_hirelings(tx, tx.first(Unit).hireling_id)
    raise_troops(tx, BLUE, "slingers", 9)
    armies.disband_army(tx, call_out(tx, BLUE))
    armies.disband_army(tx, army_id)
    assert [(each.quantity, each.away) for each in tx.all(Hireling)] == [(100, False), (9, False)]


def test_a_vassal_answers_with_half_of_its_realms_garrison_until_the_duty_ends(tx):
    army_id = armies.raise_army(tx, "Host", RED, vassal_ids=[PINK])
    assert head_count(tx, army_id) == (20 + 15 + 7 + 3) + (20 + 15 + 6 + 3)
    assert list(at_home(tx, PINK).values()) == [20, 15, 6, 3]
    assert list(at_home(tx, ROSE).values()) == [20, 15, 6, 3]
    with pytest.raises(Refusal, match="already answered"):
        armies.call_to_arms(tx, army_id, [PINK])
    assert [each.value for each in queries.realm_strength(tx, RED).totals] == [149 + 250, 0, 89, 488]
    revoke_bond(tx, tx.first(Bond, kind="arms").id)
    assert head_count(tx, army_id) == 0
    assert list(at_home(tx, ROSE).values()) == [40, 30, 13, 6]


def test_a_levy_costs_its_families_revenue_and_morale_until_it_goes_home(tx):
    army_id = armies.raise_army(tx, "Host", RED, troops={"levy peasants": 200})
    assert effect(tx, RED, "levy") == (-2_40, -2)  # a fifth of 6 + 4 + 2 gp
    armies.disband_army(tx, army_id)
    assert (effect(tx, RED, "levy"), tx.get(Domain, RED).morale) == (None, 0)


def test_an_army_marches_at_its_slowest_pace_and_attacks_the_land_that_it_enters(tx):
    """Heavy infantry go 12 miles a day, which is two hexes."""
    armies.declare_war(tx, RED, BLUE)
    army_id = call_out(tx, RED, RUFUS)
    armies.order_march(tx, army_id, [BLUE_SEAT])
    advance_days(tx, 3)
    assert (tx.get(Army, army_id).col, tx.get(Domain, BLUE).attacked, is_away(tx, RUFUS)) == (7, False, True)
    advance_days(tx, 20)
    assert (tx.today, tx.get(Domain, BLUE).attacked, tx.first(Siege).domain_id) == (4, True, BLUE)
    edit_domain(tx, RED, attacked=True)
    assert load_seats(tx).holding.absent_wages.tolist()[:2] == [(66 * 12 + 50 * 6 + 22 * 18 + 11 * 45) * 100, 0]


def test_armies_that_would_cross_meet_and_stop_the_clock(tx):
    armies.declare_war(tx, RED, BLUE)
    armies.order_march(tx, call_out(tx, RED), [BLUE_SEAT])
    armies.order_march(tx, call_out(tx, BLUE), [(5, 3), (1, 3)])
    advance_months(tx, 1)
    assert (tx.today, [each.kind for each in agenda.waiting(tx)]) == (2, ["armies met"])
    with pytest.raises(Refusal, match="drawn up for battle"):
        armies.order_march(tx, 1, [(1, 1)])
    advance_days(tx, 1)
    assert tx.first(Battle).is_over


@pytest.mark.parametrize("waits", [0, 3])
def test_an_army_that_wins_a_battle_on_its_way_marches_on(tx, waits):
    red = call_out(tx, RED, RUFUS)
    blue = call_out(tx, BLUE, BIANCA)
    armies.order_march(tx, red, [(9, 1)])
    col, row = route_of(tx, red)[2]
    armies.edit_army(tx, blue, map_id=1, hex=f"{col:02}{row:02}")
    armies.declare_war(tx, RED, BLUE)
    advance_days(tx, 28)
    battle = tx.first(Battle)
    if waits:
        decisions.withdraw(tx, MET, battle.id)
        advance_days(tx, waits)
    assert place_of(tx.get(Army, red)).cell == (col, row)
    battles.enter_result(tx, battle.id, 0, {each.id: Losses(each.men) for each in tx.all(BattleUnit, side=1)})
    assert "marches on." in battle.account
    advance_days(tx, 12, take_defaults=True)
    assert place_of(tx.get(Army, red)).cell == (9, 1)


def test_a_player_sends_an_army_to_a_town_or_home(tx):
    red = call_out(tx, RED)
    add_market(tx, "Ferry", market_class=6, map_id=1, hex="0504")
    march = order_sheet(tx, player_named(tx, "Ines")).lines["army-1-march"]
    march.read(tx, "ferry").do(tx)
    assert route_of(tx, red)[-1] == (5, 4)
    advance_days(tx, 10)
    march.read(tx, "Home").do(tx)
    assert route_of(tx, red)[-1] == (1, 3)


def test_a_domain_is_told_of_the_families_that_go_with_its_bandits(tx):
    edit_domain(tx, RED, morale=-2)
    battle_id = frontier_actions.hunt_bandits(tx, RED)
    battles.enter_result(tx, battle_id, 0, {tx.first(BattleUnit, side=1).id: Losses(dead=7, taken=5)})
    told = "Red loses 12 families with its bandits. Any of the 5 taken who are set free bring theirs back"
    assert told in [each.text for each in packet_for(tx, player_named(tx, "Ines")).news]
    assert tx.get(Domain, RED).families == 988


def test_an_order_that_cannot_be_carried_out_says_why(tx):
    red = call_out(tx, RED)
    blue = call_out(tx, BLUE)
    paint_terrain(tx, 1, [(5, 1)], "ocean")
    refused = {
        "takes a vessel": lambda: armies.order_march(tx, red, [(5, 1)]),
        "is at 0903. March there first": lambda: battles.attack(tx, red, blue),
        "stronghold of Blue is at 0903": lambda: siege_actions.lay_siege(tx, red, BLUE),
        "not in Blue": lambda: siege_actions.pillage(tx, red, BLUE),
        "does not hold of": lambda: armies.call_to_arms(tx, red, [ROSE]),
        "on no map": lambda: armies.order_march(tx, call_out(tx, PINK), [(2, 2)]),
    }
    for cause, order in refused.items():
        with pytest.raises(Refusal, match=cause):
            order()


def test_food_is_bought_at_home_and_hunger_abroad_brings_desertion(tx):
    fed = call_out(tx, BLUE)
    hungry = call_out(tx, RED)
    armies.edit_army(tx, hungry, map_id=1, hex="0501", morale=-10)
    advance_days(tx, 40)
    assert (tx.today, tx.get(Army, hungry).hungry_weeks, tx.get(Army, fed).fed_until) == (28, 1, 56)
    advance_days(tx, 7)
    assert head_count(tx, hungry) == 33 + 25 + 11 + 5


def test_arrears_try_an_armys_loyalty(tx):
    army_id = call_out(tx, RED)
    armies.edit_army(tx, army_id, morale=-10)
    advance_days(tx, 29)
    purses.post(tx, tx.get(Domain, RED).purse_id, -100_000_00, "Ruin")
    advance_days(tx, 1)
    assert head_count(tx, army_id) == 74


def test_a_commander_adds_charisma_command_and_strategy(tx):
    report = queries.army_report(tx, call_out(tx, RED, RUFUS))
    assert (report.morale.value, report.initiative.value) == (1 + 2 + 1, 1)  # with a fighter's Battlefield Prowess


def test_a_result_from_the_table_lands_in_the_campaign(tx):
    red, blue, battle_id = face_to_face(tx)
    ours, theirs = (tx.first(BattleUnit, side=side).id for side in (0, 1))
    gold = treasury(tx, RED)
    xp = tx.get(Character, RUFUS).xp
    tx.get(Army, blue).morale = 10
    with pytest.raises(Refusal, match="had only 33 heavy infantry"):
        battles.enter_result(tx, battle_id, 0, {theirs: Losses(30, 0, 4)})
    losses = {ours: Losses(6, 10, 0), theirs: Losses(12, 0, 8)}
    battles.enter_result(tx, battle_id, 0, losses, fallen=[BIANCA], real=[1, 1])
    assert (head_count(tx, red), fit_to_fight(tx, red), head_count(tx, blue)) == (143, 133, 54)
    assert treasury(tx, RED) == gold + 20 * 12_00
    assert tx.get(Character, RUFUS).xp == xp + 20 * 5 // 2
    assert tx.first(Condition, character_id=BIANCA, kind="wound")
    assert (tx.get(Army, blue).col, tx.first(War).attacker_id) == (9, RED)
    assert "garrison heavy_infantry" not in at_home(tx, BLUE)
    battles.free_captives(tx, tx.first(Captives, men=8).id, for_ransom=True)
    assert treasury(tx, RED) == gold + 20 * 12_00 + 8 * 24_00
    assert at_home(tx, BLUE) == {"garrison heavy_infantry": 8}
    advance_days(tx, 14)
    assert fit_to_fight(tx, red) == 143


def test_a_battle_goes_round_by_round_with_real_dice(tx):
    battle = tx.get(Battle, face_to_face(tx)[2])
    battles.fight_battle(tx, battle.id, to_the_end=False, real=[2, 6])
    assert battle.account.startswith("Round 1: the host of Blue moves first, 6 to 3.")
    battles.fight_battle(tx, battle.id)
    assert (battle.is_over, battle.state, agenda.waiting(tx)) == (True, {}, [])
    assert any(each.body.startswith("Round 1: ") for each in packet_for(tx, player_named(tx, "Ines")).news)


def test_heroes_bring_their_part_back_from_the_tracker(tx):
    battle = tx.get(Battle, face_to_face(tx)[2])
    row = tx.first(BattleUnit, side=1)
    fight_id = battles.send_heroes(tx, battle.id, form_party(tx, "Us", [RUFUS]), row.id, 5)
    with pytest.raises(Refusal, match="still fighting"):
        battles.fight_battle(tx, battle.id)
    deal_damage(tx, fight_id, [who.id for who in Field(tx, fight_id).fighters if who.row.is_foe], "9")
    end_fight(tx, fight_id)
    assert next(each for each in engagements.units_fighting(tx, battle) if each.row is row).standing == 33 - 5
    assert battle.heartened == [1, 0]
    battles.withdraw(tx, battle.id, 1)
    assert (row.dead, battle.winner) == (5, 0)


def test_engines_breach_walls_whose_strength_follows_the_strongholds_value(tx):
    """45,000 gp are 900 shp. Five catapults with no engineer land 35 shots of 4d6 in a week."""
    red, siege = besiege(tx)
    armies.buy_engines(tx, red, "heavy_catapult", 5)
    tx.first(Army, kind="garrison").morale = 10
    assert [each.value for each in engagements.siege_report(tx, siege.id).figures] == [900, 35 * 14, 84, 74]
    advance_days(tx, 10)
    assert (tx.today, siege.stores, siege.damage) == (7, 77, pytest.approx(490, abs=60))
    assert tx.get(Domain, BLUE).stronghold == 45_000_00 - siege.damage * 25_00
    battle = tx.get(Battle, siege_actions.assault(tx, siege.id))
    assert (battle.frontage, battle.cover) == (20 + 40 * (siege.damage // 180), 2)


def test_a_starved_garrison_surrenders_and_the_occupier_collects(tx):
    red, siege = besiege(tx)
    siege_actions.set_stores(tx, siege.id, 0)
    tx.first(Army, kind="garrison").morale = -10
    advance_days(tx, 7)
    assert (siege.next_day, sum(each.men for each in tx.all(Captives))) == (None, 74)
    assert effect(tx, BLUE, "occupied") == (-6_00, -1)
    armies.buy_rations(tx, red, 4)
    advance_days(tx, 23)
    assert tx.value("SELECT amount FROM entry WHERE memo = 'The occupation of Blue'") == 500 * 6_00
    assert tx.get(Domain, BLUE).attacked
    armies.make_peace(tx, 1)
    assert (tx.all(Siege), effect(tx, BLUE, "occupied")) == ([], None)


def test_an_occupier_takes_no_more_than_the_land_yields(tx):
    """Half of 3 + 4 + 2 gp a family would be more."""
    edit_domain(tx, BLUE, land_rate=3_00)
    _, siege = besiege(tx)
    sieges.fall(tx, siege, "by storm")
    assert effect(tx, BLUE, "occupied")[0] == -3_00


def test_troops_who_are_with_an_army_are_named_so_and_take_no_recruits_by_order(tx):
    band_id = raise_troops(tx, RED, "bowmen", 10)
    call_out(tx, RED)
    line = order_sheet(tx, player_named(tx, "Ines")).lines[f"hireling-{band_id}-quantity"]
    assert ", with " in line.order
    with pytest.raises(Refusal, match="raised or hired at home"):
        line.read(tx, "+5").do(tx)


def test_a_ruler_answers_an_event_on_the_form(tx):
    frontier.send_event(tx, tx.get(Domain, RED), tx.free_cup())
    event = tx.book.war.frontier.events[tx.first(Incident).event]
    (line,) = (
        each
        for key, each in packet_for(tx, player_named(tx, "Ines")).orders.lines.items()
        if key.startswith("decision")
    )
    assert (line.order, line.options) == (f"{event.name}, by {tx.calendar.show(7)}", ("Let it be", "Pay"))
    assert line.now == f"Would cost {event.cost * 10:,} gp"  # 1,000 families, in copper
    gold = treasury(tx, RED)
    line.read(tx, "pay").do(tx)
    assert (gold - treasury(tx, RED), agenda.waiting(tx)) == (event.cost * 1000, [])


def test_a_sack_and_a_conquest_change_the_domain(tx):
    red, siege = besiege(tx)
    siege_actions.surrender(tx, siege.id)
    gold = treasury(tx, RED)
    siege_actions.pillage(tx, red, BLUE)
    blue = tx.get(Domain, BLUE)
    assert (treasury(tx, RED) - gold, treasury(tx, BLUE)) == (250 * 10_00 + 25_000_00, 25_000_00)
    assert (blue.families, blue.stronghold, effect(tx, BLUE, "pillaged")) == (475, 40_500_00, (-3_00, -1))
    with pytest.raises(Refusal, match="already been pillaged"):
        siege_actions.pillage(tx, red, BLUE)
    siege_actions.annex(tx, siege.id)
    assert (blue.liege_id, blue.ruler_id, tx.all(War), tx.all(Siege)) == (RED, None, [], [])


def test_a_vassal_that_conquers_its_liege_takes_its_place(tx):
    siege_id = siege_actions.lay_siege(tx, call_out(tx, PINK), RED)
    siege_actions.surrender(tx, siege_id)
    answer(tx, "annex")
    assert [tx.get(Domain, each).liege_id for each in (RED, PINK)] == [PINK, None]


def test_a_relieving_army_is_joined_by_the_garrison_and_lifts_the_siege(tx):
    relief = armies.raise_army(tx, "Relief", BLUE, troops={"levy peasants": 100})
    armies.edit_army(tx, relief, map_id=1, hex="1003")
    besiege(tx)
    armies.order_march(tx, relief, [BLUE_SEAT])
    advance_days(tx, 5)
    assert sum(each.men for each in tx.all(BattleUnit, side=0)) == 100 + 74
    answer(tx, "defenders")
    assert (tx.all(Siege), tx.all(Army, kind="garrison")) == ([], [])


def test_bandits_and_their_hero_are_a_force_whose_dead_are_lost_families(tx):
    edit_domain(tx, RED, morale=-2, rebel_hero=5)
    battle_id = frontier_actions.hunt_bandits(tx, RED)
    bandits, hero = tx.all(BattleUnit, side=1)
    assert (bandits.men, hero.block["hit_dice"]) == (200, "5")
    battles.enter_result(tx, battle_id, 0, {bandits.id: Losses(40), hero.id: Losses(1)})
    red = tx.get(Domain, RED)
    assert (red.families, red.rebel_hero, tx.all(Army), pools.bandits_at_large(tx, red)) == (960, 0, [], 32)


def test_raids_are_likelier_in_wilderness_and_with_a_weak_garrison(tx):
    edit_domain(tx, PINK, classification="wilderness")
    edit_domain(tx, ROSE, classification="wilderness", garrison_rate=1_00)
    armies.edit_army(tx, call_out(tx, RED), map_id=1, hex="0501")
    assert [line.value for _, _, line in frontier.raid_chances(tx)] == [17, 2, 25, 40]


def test_raiders_from_a_lair_pillage_unless_they_are_paid(tx):
    add_lair(tx, "orc", map_id=1, hex="0503")
    frontier.send_raiders(tx, tx.get(Domain, RED), Cup(b"", [1]))
    assert (tx.first(Army).col, tx.first(Army).secret, tx.get(Domain, RED).attacked) == (3, False, True)
    answer(tx, "leave")
    assert (tx.all(Army), tx.all(Incident), effect(tx, RED, "pillaged")[1]) == ([], [], -1)
    frontier.send_raiders(tx, tx.get(Domain, BLUE), Cup(b"", [1]))
    answer(tx, "pay")
    assert (treasury(tx, BLUE) < 50_000_00, effect(tx, BLUE, "pillaged")) == (True, None)


def test_monsters_that_are_left_to_settle_make_a_lair(tx):
    frontier_actions.stir_up(tx, RED, "raid")
    tx.first(Incident).will_settle = True
    key = tx.first(Unit).block["key"]
    answer(tx, "leave")
    assert (tx.first(Locale, kind="lair").monster_key, tx.first(Locale, kind="lair").row) == (key, 3)


def test_an_event_can_be_paid_for(tx):
    frontier.send_event(tx, tx.get(Domain, RED), Cup(b"", [4]))
    assert "Black rust" in agenda.waiting(tx)[0].question
    answer(tx, "pay")
    assert (treasury(tx, RED), effect(tx, RED, "event blight")) == (48_000_00, (-1_00, 0))


def test_the_frontier_acts_only_when_it_is_set_to(tx):
    edit_domain(tx, RED, morale=-2)
    advance_months(tx, 1)
    assert tx.all(Incident) == []
    set_options(tx, frontier=True)
    advance_months(tx, 1)
    assert agenda.waiting(tx)[0].kind == "banditry"
    advance_months(tx, 6, take_defaults=True)


def test_a_packet_has_rumors_and_armies_but_not_their_secrets(tx):
    add_town(tx, RED, "Redton", 100, (1, (1, 3)))
    lair_id = add_lair(tx, "orc", map_id=1, hex="0503")
    for _ in range(8):
        rumors.spread(tx, 0)
        advance_days(tx, 1)
    call_out(tx, RED, RUFUS)
    blue = call_out(tx, BLUE)
    set_all_fog(tx, 1, True)
    packet = packet_for(tx, player_named(tx, "Ines"))
    assert any("tracks of orcs some 24 miles to the east" in each.text for each in packet.news)
    assert tx.get(Locale, lair_id).name not in str(packet.news)
    assert ([each.army.name for each in packet.armies.own], packet.armies.sighted) == (["The host of Red"], [])
    armies.edit_army(tx, blue, secret=False)
    assert queries.armies_known(tx.as_players_see_it(), [RED], []).sighted == ["The host of Blue, at 0903"]


@pytest.mark.parametrize("table", [Domain, Character, HexMap, Army, Unit, Hireling, Siege, Battle, War])
def test_anything_in_a_war_can_be_deleted(tx, table):
    raise_troops(tx, BLUE, "longbowmen", 20)
    red, siege = besiege(tx)
    armies.call_to_arms(tx, red, [PINK])
    siege_actions.assault(tx, siege.id)
    for row_id in [each.id for each in tx.all(table)]:
        if row := tx.first(table, id=row_id):
            delete_domain(tx, row_id) if table is Domain else tx.delete(row)
        assert problems(tx) == []
    advance_months(tx, 1, take_defaults=True)


def test_a_player_orders_an_army_to_march_to_a_domain(tx):
    army_id = call_out(tx, RED)
    lines = order_sheet(tx, player_named(tx, "Ines")).lines
    lines["army-1-march"].read(tx, "blue").do(tx)
    lines["army-1-rations"].read(tx, "2 weeks").do(tx)
    assert (route_of(tx, army_id)[-1], tx.get(Army, army_id).fed_until) == (BLUE_SEAT, 42)


def test_the_judges_horde_falls_back_and_frontier_raiders_flee_for_good(tx):
    horde = armies.add_monsters(tx, None, "orc", 300, map_id=1, hex="0203")
    battles.withdraw(tx, frontier_actions.send_garrison(tx, RED, horde), 1)
    frontier_actions.stir_up(tx, BLUE, "raid")
    answer(tx, "fight")
    answer(tx, "defenders")
    assert [each.name for each in tx.all(Army)] == ["The orc band"]
    assert (tx.get(Army, horde).col, tx.get(Army, horde).row) != (2, 3)


def test_a_flat_garrison_in_the_field_is_paid_though_listed_troops_fill_the_order(tx):
    armies.raise_army(tx, "Host", RED, troops={"garrison heavy_infantry": 60})
    assert load_seats(tx).lands.accounts(tx.book.domains).garrison[0] == 2000_00
    raise_troops(tx, RED, "longbowmen", 100)
    assert load_seats(tx).lands.accounts(tx.book.domains).garrison[0] == 100 * 18_00 + 60 * 12_00


def test_a_victor_at_the_gates_lays_siege_and_the_letter_tells_it_once(tx):
    red = call_out(tx, RED, RUFUS)
    call_out(tx, BLUE)
    armies.open_hostilities(tx, red, BLUE)
    armies.order_march(tx, red, [BLUE_SEAT])
    advance_days(tx, 9)
    assert "See its odds" in agenda.to_play(tx)[0].text
    battle = tx.first(Battle)
    battles.enter_result(tx, battle.id, 0, {tx.first(BattleUnit, side=1).id: Losses(0, 0, 8)})
    assert battle.account.endswith("The host of Blue takes refuge behind its walls.")
    siege_actions.surrender(tx, tx.first(Siege, army_id=red).id)
    answer(tx, "annex")
    packet = packet_for(tx, player_named(tx, "Ines"))
    assert "Blue was conquered" in [each.text for each in packet.news]
    assert ["holds the field" in each.text for each in packet.news if each.text.startswith(battle.name)] == [True]
    assert packet.armies.prisoners[0] == "33 heavy infantry of Blue (ransom 792 gp)"


def test_slain_raiders_are_gone_from_their_lair(tx):
    lair_id = add_lair(tx, "orc", map_id=1, hex="0503")
    room = tx.first(Room, locale_id=lair_id, name="Lair")
    orcs = stock_of(room).meeting.group.members[0].number
    frontier.send_raiders(tx, tx.get(Domain, RED), Cup(b"", [1]))
    answer(tx, "fight")
    raiders = tx.first(BattleUnit, side=1)
    assert raiders.men <= orcs
    battles.enter_result(tx, tx.first(Battle).id, 0, {raiders.id: Losses(2)})
    assert stock_of(room).meeting.group.members[0].number == orcs - 2
    assert room.history[-1][1] == "Slain on a raid: 2 orcs"


def test_a_player_names_a_commander_and_hears_of_orders_that_were_not_taken(tx):
    army_id = call_out(tx, RED)
    lines = order_sheet(tx, player_named(tx, "Ines")).lines
    lines["army-1-commander_id"].read(tx, "rufus").do(tx)
    assert tx.get(Army, army_id).commander_id == RUFUS
    assert lines["domain-1-troops"].read(tx, "30 heavy cavalry").words.endswith("for 1,800 gp a month")
    for _ in range(2):
        turn_down(tx, [Untaken.of(lines["domain-1-investment"], "lots", "was unclear")])
    told = [each.text for each in packet_for(tx, player_named(tx, "Ines")).news]
    assert told.count("Not taken. Red: Investment a month: “lots” was unclear.") == 1


def test_troops_drawn_from_a_vassals_vassal_are_missed_there_in_an_attack(tx):
    army_id = armies.raise_army(tx, "Host", RED, vassal_ids=[PINK])
    edit_domain(tx, ROSE, attacked=True)
    assert load_seats(tx).holding.absent_wages.tolist() == [0, 0, 0, (20 * 12 + 15 * 6 + 6 * 18 + 3 * 45) * 100]
    armies.disband_army(tx, army_id)
    assert not load_seats(tx).holding.absent_wages.any()


def test_a_liege_is_told_of_the_bandits_in_a_vassals_land(tx):
    edit_domain(tx, PINK, morale=-2)
    edit_domain(tx, BLUE, morale=-2)
    assert packet_for(tx, player_named(tx, "Ines")).armies.bandits == ["120 in Pink"]


def test_an_armys_rows_tell_flat_garrison_from_listed_troops(tx):
    raise_troops(tx, RED, "heavy_infantry", 10)
    rows = queries.army_report(tx, call_out(tx, RED)).units
    assert [each.source for each in rows if each.name == "Heavy Infantry"] == ["Listed in Red", "Garrison of Red"]
    battle_id = battles.attack(tx, 1, armies.add_monsters(tx, None, "orc", 10, map_id=1, hex="0103"))
    titles = [each.title for each in engagements.units_fighting(tx, tx.get(Battle, battle_id))]
    assert titles[:3] == ["Heavy Infantry (Listed in Red)", "Heavy Infantry (Garrison of Red)", "Light Infantry"]

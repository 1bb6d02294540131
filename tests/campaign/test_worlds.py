import json

import numpy as np
import pytest

from acks_desktop.campaign.adventure.delves.actions import enter_dungeon
from acks_desktop.campaign.adventure.encounters.actions import roll_encounter
from acks_desktop.campaign.adventure.world import region_actions, room_actions
from acks_desktop.campaign.adventure.world.actions import build_plan
from acks_desktop.campaign.adventure.world.notable_actions import open_notable
from acks_desktop.campaign.adventure.world.planning import plan_filling, plan_vassals, plan_world
from acks_desktop.campaign.adventure.world.plans import Landscape
from acks_desktop.campaign.adventure.world.queries import entry_of, points
from acks_desktop.campaign.adventure.world.rooms import columns_of, stock_of
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.land.domains.actions import delete_domain, found_domain
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.land.domains.queries import domain_warnings
from acks_desktop.campaign.land.domains.town_actions import add_town, edit_town
from acks_desktop.campaign.land.markets.route_actions import trace_routes
from acks_desktop.campaign.people.parties.whereabouts import party_place
from acks_desktop.campaign.records.maps.actions import create_map, delete_map, edit_map
from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.campaign.records.maps.drawing_actions import add_site, paint_terrain
from acks_desktop.campaign.records.maps.queries import seat_of
from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.core.money import GP
from acks_desktop.rules.world.settling import DoesNotFit, Wish
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.maps import Site
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.world import Locale, Notable, Room
from tests.support import ask, do


def generate(campaign, *wish, landscape=None, **more):
    return do(campaign, build_plan, plan_world(Wish(*wish, **more), landscape or Landscape(), campaign.book))


def rows(campaign, sql, *values):
    return ask(campaign, lambda view: view.rows(sql, *values))


def every(campaign, table, **equal):
    return ask(campaign, lambda view: view.all(table, **equal))


def test_the_same_seed_gives_the_same_world_and_it_is_one_step(acks, tmp_path):
    made = [
        json.loads(
            acks(
                "generate", "world", tmp_path / name, "--realm", "County", "--vassals", 6, "--seed", seed, "--json"
            ).stdout
        )
        for name, seed in (("a.acks", 5), ("b.acks", 5), ("c.acks", 6))
    ]
    assert {key: made[0][key] for key in ("domains", "families", "towns")} == {
        "domains": 43,
        "families": 8460,
        "towns": 1,
    }
    first, same, other = (acks("dump", each["file"]).stdout for each in made)
    assert first == same != other
    acks("check", tmp_path / "a.acks")
    acks("undo", tmp_path / "a.acks")
    assert {table for table, kept in json.loads(acks("dump", tmp_path / "a.acks").stdout).items() if kept} == {
        "settings"
    }
    assert "already exists" in acks("generate", "world", tmp_path / "a.acks", "--realm", "barony", exits=1).stderr


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (("--realm", "dutchy"), "Did you mean duchy"),
        (("--realm", "march", "--vassals", 0), "from 1 to 12"),
        (("--realm", "empire", "--vassals", 7), "137,257 domains"),
        (("--realm", "march", "--density", 5000), "from 125 to 780"),
        (("--realm", "march", "--climate", "damp"), "not a climate"),
        (("--realm", "march", "--seed", 2**70), "The seed"),
        (("--realm", "march", "--size", 4000, 4000), "At most 300,000 hexes"),
        (("--realm", "kingdom", "--size", 30, 40), "would fit"),
    ],
)
def test_a_wish_that_cannot_be_met_says_why_and_leaves_no_file(acks, tmp_path, flags, told):
    assert told in acks("generate", "world", tmp_path / "w.acks", *flags, exits=1).stderr
    assert not list(tmp_path.glob("*acks*"))


@pytest.mark.parametrize("seed", range(6))
def test_a_generated_realm_is_sound_and_breaks_no_rule(campaign, seed):
    realm = ("barony", "march", "county", "duchy", "duchy", "principality")[seed]
    generate(campaign, seed, realm, 4 if seed == 5 else None, density=(300, 650, 250)[seed % 3])
    with campaign.read() as view:
        assert problems(view) == []
        assert [each for domain in view.all(Domain) for each in domain_warnings(view, domain)] == []
        assert all(seat_of(view, each.id) for each in view.all(Domain))
        assert view.value("SELECT count(*) FROM domain WHERE ruler_id IS NULL") == len(view.all(Notable))


def test_towns_have_markets_guilds_and_routes_and_rulers_have_the_tables_levels(campaign):
    generate(campaign, 2, "duchy", 5)
    assert rows(campaign, "SELECT count(*), max(families), min(families) FROM town") == [
        (6, 668, 127)
    ]  # of 33,400 and 6,380
    assert rows(campaign, "SELECT members FROM syndicate JOIN town USING (market_id)") == [(100,), *[(16,)] * 5]
    assert rows(campaign, "SELECT count(*) FROM traderoute")[0][0] >= 3
    levels = "SELECT stronghold / 100, min(level), max(level) FROM domain JOIN {} GROUP BY 1"
    assert rows(campaign, levels.format("character ON character.id = ruler_id")) == [(115_000, 9, 9)]
    minor = {gold: span for gold, *span in rows(campaign, levels.format("notable ON domain_id = domain.id"))}
    assert (minor[22_500], minor[45_000], minor[70_000]) == ([3, 4], [6, 6], [7, 7])


def test_after_five_years_a_realm_is_neither_bankrupt_nor_in_revolt(campaign):
    top = generate(campaign, 1, "duchy")
    ((before,),) = rows(campaign, "SELECT sum(families) FROM domain")
    do(campaign, advance_months, 60, take_defaults=True)
    query = "SELECT sum(families), avg(morale = -4), avg(balance < 0) FROM domain JOIN purse ON purse.id = purse_id"
    ((families, in_revolt, in_debt),) = rows(campaign, query)
    assert families == pytest.approx(before, rel=0.1)
    assert in_revolt < 0.08
    assert in_debt < 0.05
    assert rows(
        campaign, "SELECT balance > 0 FROM domain JOIN purse ON purse.id = purse_id WHERE domain.id = ?", top
    ) == [(1,)]
    assert ask(campaign, problems) == []


def test_a_minor_ruler_becomes_the_character_that_the_line_described(campaign):
    generate(campaign, 1, "county", 4)
    line = every(campaign, Notable)[-1]
    (ruler,) = every(campaign, Character, id=do(campaign, open_notable, line.id))
    assert (ruler.name, ruler.class_key, ruler.level, ruler.sex) == (line.name, line.class_key, line.level, line.sex)
    assert ruler.charisma >= 9
    assert every(campaign, Domain, id=line.domain_id)[0].ruler_id == ruler.id
    assert not every(campaign, Notable, id=line.id)


def test_cancelling_leaves_nothing(campaign, book):
    def give_up(done):
        if done > 0.5:
            raise Cancelled

    before = campaign.dump()
    with pytest.raises(Cancelled), campaign.step("Generate", progress=give_up) as tx:
        build_plan(tx, plan_world(Wish(1, "county"), Landscape(), book))
    assert campaign.dump() == before


def test_filling_a_map_keeps_all_that_was_there(demo):
    before = demo.dump()
    drawn = ask(demo, load_chart, 1)
    do(demo, build_plan, ask(demo, plan_filling, 1, Wish(3, "duchy", 4, region=True), Landscape()))
    after = demo.dump()
    filled = ask(demo, load_chart, 1)
    for table in ("claim", "site", "mappath", "maplabel", "hexnote", "domain", "character", "town", "fogblock", "room"):
        assert after[table][: len(before[table])] == before[table], table
    assert (filled.terrain == drawn.terrain).all()
    assert len(after["domain"]) - len(before["domain"]) == 85
    assert len({(each["col"], each["row"]) for each in after["locale"] if each["map_id"]}) == sum(
        bool(each["map_id"]) for each in after["locale"]
    )
    assert ask(demo, problems) == []


@pytest.mark.parametrize(
    "layout", [{}, {"pointy": True, "first_column": -4, "first_row": 0}, {"miles": 24}, {"miles": 3}]
)
def test_a_selection_is_filled_round_what_is_drawn_and_nothing_outside_it(campaign, layout):
    map_id = do(campaign, create_map, "Mine", 30, 30, **layout)
    do(campaign, paint_terrain, map_id, [(col, row) for col in range(9, 13) for row in range(9, 13)], "desert")
    do(campaign, add_site, map_id, (10, 10), "town", "Oasis")
    do(campaign, trace_routes)  # which opens its market
    plan = ask(campaign, plan_filling, map_id, Wish(2, "county", 4), Landscape("inland"), ((20, 3), (3, 20)))
    do(campaign, build_plan, plan)
    chart = ask(campaign, load_chart, map_id)
    inside = np.zeros((30, 30), bool)
    (left, top) = chart.place((3, 3))
    desert = chart.rules.terrains["desert"].code
    inside[left : left + 18, top : top + 18] = True
    assert ((chart.terrain > 0) == inside).all()
    assert not chart.holders[~inside].any()
    assert (chart.terrain[left + 6 : left + 10, top + 6 : top + 10] == desert).all()
    assert rows(campaign, "SELECT town.name, col, row FROM town JOIN market ON market.id = market_id") == [
        ("Oasis", 10, 10)
    ]
    assert len(every(campaign, Site, name="Oasis")) == 1
    assert rows(campaign, "SELECT families, market_id FROM town") == [(450, 1)]
    assert ask(campaign, problems) == []


def test_a_map_with_no_land_has_no_room_for_anything(campaign):
    map_id = do(campaign, create_map, "Sea", 10, 10, "ocean")
    with pytest.raises(DoesNotFit, match="0 hexes of free land") as refusal:
        ask(campaign, plan_filling, map_id, Wish(1, "barony"), Landscape())
    assert refusal.value.offer is None
    with pytest.raises(Refusal, match="at least 20 hexes"):
        do(campaign, region_actions.stock_region, map_id)


@pytest.mark.parametrize("on_a_map", [True, False])
def test_a_domain_is_given_its_vassals(campaign, on_a_map):
    lord = do(campaign, found_domain, "Home", families=700, land_rate=6 * GP)
    if on_a_map:
        do(campaign, claim_hexes, do(campaign, create_map, "Mine", 12, 12, "clear"), [(6, 6)], lord)
    before = every(campaign, Domain)
    assert do(campaign, build_plan, ask(campaign, plan_vassals, lord, Wish(1, "county", 5))) == lord
    assert every(campaign, Domain, id=lord) == before
    assert [each.families for each in every(campaign, Domain, liege_id=lord)] == [320] * 5
    assert len(every(campaign, Domain, followed=False)) == 30
    claimed = set(rows(campaign, "SELECT col, row FROM claim"))
    assert len(claimed) == (1 + 19) * on_a_map  # 5,600 families at 300 a hex
    assert not on_a_map or ask(campaign, load_chart, 1).hexmap.grid.is_connected(claimed)
    assert ask(campaign, problems) == []


def test_a_world_survives_renumbering_and_the_loss_of_its_map_and_domains(campaign):
    generate(campaign, 1, "march", region=True)
    do(campaign, edit_map, 1, first_column=101)
    assert all(each.col > 100 for each in every(campaign, Locale, map_id=1))
    assert ask(campaign, problems) == []
    do(campaign, delete_map, 1)
    for each in every(campaign, Domain):
        do(campaign, delete_domain, each.id)
    with campaign.read() as view:
        assert len([entry_of(view, each.locale) for each in points(view)]) == 65
        assert problems(view) == []
        for room in view.all(Room):
            assert room.model_dump().items() >= columns_of(view, stock_of(room)).items()


def test_a_dungeons_symbol_follows_it(demo):
    def symbols():
        return rows(demo, "SELECT name, kind, col, row, secret FROM site WHERE name LIKE 'Old%'")

    mine = do(demo, region_actions.add_dungeon, "Old Pit", "Abandoned mine", rooms=3, hex="0505")
    assert symbols() == [("Old Pit", "mine", 5, 5, 1)]
    do(demo, region_actions.edit_locale, mine, name="Older Pit", hex="0607")
    assert symbols() == [("Older Pit", "mine", 6, 7, 1)]
    with pytest.raises(Refusal, match="not a hex of"):
        do(demo, region_actions.edit_locale, mine, hex="9999")
    do(demo, region_actions.delete_locale, mine)
    assert symbols() == []


def test_a_dynamic_lair_is_placed_where_it_is_found_and_only_once(demo):
    (lair,) = every(demo, Locale, kind="lair", map_id=None)
    (room,) = [each for each in every(demo, Room, locale_id=lair.id) if each.contents == "monster"]
    met = [do(demo, roll_encounter, 1, monster="ogre", in_lair=at_home) for at_home in (False, True, True)]
    wandering, found, again = (every(demo, Encounter, id=each)[0] for each in met)
    (placed,) = every(demo, Locale, id=lair.id)
    here = ask(demo, party_place, 1)
    assert (placed.map_id, (placed.col, placed.row)) == here
    assert len(every(demo, Site, name=lair.name)) == 1
    assert found.members == again.members != wandering.members
    assert found.hoard_id == again.hoard_id
    assert rows(demo, "SELECT sum(value * quantity) FROM hoardlot WHERE hoard_id = ?", found.hoard_id) == [
        (room.value,)
    ]


def test_a_delve_meets_the_monsters_of_the_judges_table(demo):
    do(demo, enter_dungeon, 1, "hollowmere")
    titles = {every(demo, Encounter, id=do(demo, roll_encounter, 1))[0].title for _ in range(20)}
    assert titles == {"Skeleton", "Giant Rat", "Brigand", "Stirge"}


def test_the_judge_chooses_whether_one_gang_of_morlocks_is_a_lair(campaign):
    do(campaign, region_actions.add_dungeon, rooms=1)
    found = []
    for in_lair in (False, True):
        do(campaign, room_actions.set_monsters, 1, "Morlock", 6, in_lair)
        group = stock_of(every(campaign, Room)[0]).meeting.group
        found.append((group.in_lair, group.members[0].number, group.treasure))
    assert found == [(False, 6, ()), (True, 6, ("E",))]


@pytest.mark.parametrize("terrain", ["", "clear"])
def test_nothing_is_put_outside_a_loop(campaign, terrain):
    map_id = do(campaign, create_map, "Mine", 30, 30, terrain)
    loop = [(2, 2), (12, 2), (12, 16), (28, 16), (28, 28), (2, 28)]  # an L, left open
    inside = {(col, row) for col in range(2, 29) for row in range(2, 29) if col <= 12 or row >= 16}
    odd = range(3, 28, 2)  # a line along a row dips into the next at these columns
    inside = inside - {(col, 2 if col < 12 else 16) for col in odd} | {(col, 29) for col in odd}
    wish = Wish(2, "duchy", 4, region=True)
    do(campaign, build_plan, ask(campaign, plan_filling, map_id, wish, Landscape("inland"), loop=loop))
    chart = ask(campaign, load_chart, map_id)
    painted, held = ({(col + 1, row + 1) for col, row in np.argwhere(each)} for each in (chart.terrain, chart.holders))
    assert len(painted) == 900 if terrain else painted == inside
    drawn = {each.cell for each in chart.sites + chart.labels} | {cell for path in chart.paths for cell in path.cells}
    assert held and drawn and held | drawn <= inside
    assert ask(campaign, problems) == []


def test_a_settlement_of_the_gazetteer_has_a_market_that_follows_it(campaign):
    map_id = do(campaign, create_map, "Mine", 9, 9, "clear")
    markets = "SELECT name, market_class, col, row FROM market"
    place = do(campaign, region_actions.add_settlement, "Ford", families=700, map_id=map_id, hex="0203")
    assert rows(campaign, markets) == [("Ford", 4, 2, 3)]
    do(campaign, region_actions.edit_locale, place, name="Bridge")
    do(campaign, region_actions.edit_locale, place, hex="0405")
    assert rows(campaign, markets) == [("Bridge", 4, 4, 5)]
    do(campaign, region_actions.edit_locale, place, hex="")
    assert rows(campaign, markets) == []


def test_a_stocked_regions_settlements_have_markets(campaign):
    do(campaign, region_actions.stock_region, do(campaign, create_map, "Mine", 12, 12, "clear"), seed=1)
    settled = rows(campaign, "SELECT col, row FROM site WHERE kind IN ('village', 'town', 'large_town', 'city')")
    assert len(settled) > 1
    assert sorted(rows(campaign, "SELECT col, row FROM market")) == sorted(settled)


def test_a_town_on_a_drawn_settlement_shares_its_hex_with_no_second_market(campaign):
    with campaign.step("Draw") as tx:
        map_id = create_map(tx, "Mine", 9, 9, "clear")
        for cell in ((2, 2), (5, 5)):
            add_site(tx, map_id, cell, "village")
        trace_routes(tx)
        town = add_town(tx, found_domain(tx, "Home"), "Ford", 300, (map_id, (2, 2)))
    markets = "SELECT id, name, market_class, col FROM market"
    assert rows(campaign, markets) == [(1, "Ford", 5, 2), (2, "Village 0505", 6, 5)]
    do(campaign, edit_town, town, (map_id, (5, 5)))
    assert rows(campaign, markets) == [(1, "Ford", 5, 5)]


def test_a_drawn_village_that_becomes_a_capital_gets_its_class_and_its_guild(campaign):
    map_id = do(campaign, create_map, "Mine", 14, 14, "clear")
    do(campaign, add_site, map_id, (7, 7), "village", "Oasis")
    do(campaign, trace_routes)
    do(campaign, build_plan, ask(campaign, plan_filling, map_id, Wish(2, "duchy", 6)))
    query = "SELECT market_class, members FROM market JOIN syndicate ON market_id = market.id WHERE market.id = 1"
    assert rows(campaign, query) == [(4, 100)]  # 2% of some 52,000 families make a large town

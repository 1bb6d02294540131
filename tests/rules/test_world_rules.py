from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from acks_desktop.campaign.adventure.world.planning import plan_world
from acks_desktop.campaign.adventure.world.plans import Landscape
from acks_desktop.campaign.adventure.world.realms import expectations
from acks_desktop.core.dice import Cup
from acks_desktop.core.hexes import Grid
from acks_desktop.core.money import GP
from acks_desktop.rules.domains.towns import size_of
from acks_desktop.rules.encounters.wandering import TableResult, dungeon_entry
from acks_desktop.rules.treasure.hoards import Lot, Treasure
from acks_desktop.rules.world import demographics, stocking
from acks_desktop.rules.world.geography import make_land
from acks_desktop.rules.world.lattice import Lattice
from acks_desktop.rules.world.naming import Namer
from acks_desktop.rules.world.settling import DoesNotFit, Wish
from acks_desktop.rules.world.stocking import Stock, Stocker

# Realms by Type: domains, and families as printed, with four vassals each and with six.
REALMS = {
    "march": ((5, 7), (960, 1280)),
    "county": ((21, 43), (4600, 8500)),
    "duchy": ((85, 259), (20_000, 52_000)),
    "principality": ((341, 1555), (87_000, 322_000)),
    "kingdom": ((1365, 9331), (364_000, 2_000_000)),
    "empire": ((5461, 55_987), (1_500_000, 11_600_000)),
}


@pytest.mark.parametrize("realm", REALMS)
def test_realms_have_the_tables_domains_and_families(book, realm):
    (fewest, most), (poorest, richest) = REALMS[realm]
    for vassals, domains, families in ((4, fewest, poorest), (6, most, richest)):
        fiefs = demographics.draw_fiefs(realm, vassals, 1, book.world)
        assert len(fiefs) == domains
        assert (fiefs.tier == 0).sum() == vassals ** fiefs.tier[0]
        assert fiefs.families.sum() == fiefs.realm_families[0] == pytest.approx(families, rel=0.035)
    for seed in range(10):
        fiefs = demographics.draw_fiefs(realm, None, seed, book.world)
        assert fewest <= len(fiefs) <= most
        assert {len(each) for each in fiefs.vassals()} <= {0, 4, 5, 6}
        assert 120 <= fiefs.families[fiefs.tier == 0].min() <= fiefs.families[fiefs.tier == 0].max() <= 200


def test_land_follows_from_families_and_density():
    assert demographics.hexes_for(400_000, 250) == 1600
    assert demographics.hexes_for(400_000, 4000) == 100
    assert demographics.hexes_for(5_650_000, 5000) == 1130
    assert demographics.hexes_for(5_650_000 // 5, 5000) == 226
    assert demographics.hexes_for(5_650_000 // 30, 5000) in (37, 38)  # the book drops the two thirds


def test_a_province_has_domains_in_proportion_to_the_greatest_kingdom(book):
    assert demographics.domains_for(600_000, book.world).value == 2799


def test_the_largest_settlement_is_in_proportion_within_its_row(book):
    assert demographics.urban_for(600_000, book.world) == (60_000, 12_000)
    assert [demographics.urban_for(each, book.world).largest for each in (117_500, 27_500)] == [2350, 550]
    assert 75 <= demographics.urban_for(4333, book.world).largest <= 99
    assert demographics.urban_for(3000, book.world).largest < 75


def test_the_exarchate_has_a_town_for_each_realm_and_the_rest_of_its_townsfolk_in_hamlets(book):
    numbers = [1, 5, 5 * 4, 5 * 4 * 6, 5 * 4 * 6 * 5]
    families = np.repeat([600_000, 117_500, 27_500, 4333, 700], numbers)
    fiefs = demographics.Fiefs(np.repeat([5, 4, 3, 2, 1], numbers), np.zeros_like(families), families, families)
    towns = demographics.town_sizes(fiefs, book.world)
    assert Counter(towns.tolist()) == {12_000: 1, 2350: 5, 550: 20, 86: 120, 0: 600}  # 75 + 25 x 583 / 1,250
    chosen = [90 if each == 86 else each for each in towns.tolist() if each]  # the book's judge picks 90 from that row
    urban = expectations(600_000, chosen, book)[0][1]
    assert (urban.value, *(part.value for part in urban.parts)) == (60_000, 45_550, 14_450)


def test_an_urban_city_state_moves_down_both_columns(book):
    urban, city_state = (demographics.urban_for(40_000, book.world, 2, shift) for shift in (0, 2))
    assert 12_500 <= urban.families == city_state.families <= 24_999
    assert 2500 <= urban.largest <= 4999
    assert 10_000 <= city_state.largest <= 14_999
    assert size_of(city_state.largest, book.domains.towns).market_class == 2


@pytest.mark.parametrize("urban", range(-2, 3))
def test_other_towns_move_against_the_capital_and_never_outnumber_the_townsfolk(book, urban):
    fiefs = demographics.draw_fiefs("principality", 5, 1, book.world)
    sizes = [demographics.town_sizes(fiefs, book.world, urban, shift) for shift in range(-2, 3)]
    for fewer, more in pairwise(sizes):
        assert fewer[0] < more[0]
        assert fewer[1:].sum() / fewer[0] > more[1:].sum() / more[0]
    for towns in sizes:
        assert towns.sum() <= demographics.urban_for(fiefs.realm_families[0], book.world, urban).families
        assert towns.max() == towns[0]


@pytest.mark.parametrize(
    ("people", "counts"),
    [
        (28_000_000, [1576471, 573262, 208459, 75803, 27565, 10024, 3645, 1325, 482, 175, 64, 23, 8, 3]),
        (6_000_000, [337815, 122842, 44670, 16244, 5907, 2148, 781, 284, 103, 38, 14, 5, 2, 1]),
        (1_050_000, [59118, 21497, 7817, 2843, 1034, 376, 137, 50, 18, 7, 2, 1, 0, 0]),
        (180_000, [10134, 3685, 1340, 487, 177, 64, 23, 9, 3, 1, 0, 0, 0, 0]),
        (32_750, [1844, 671, 244, 89, 32, 12, 4, 2, 1, 0, 0, 0, 0, 0]),
        (5600, [315, 115, 42, 15, 6, 2, 1, 0, 0, 0, 0, 0, 0, 0]),
        (800, [45, 16, 6, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
    ],
)
def test_npcs_by_level_are_the_tables(book, people, counts):
    assert [line.value for line in demographics.levelled_people(people, book.world.demographics)] == counts


def test_a_large_towns_hundred_fighters_thin_out_by_level(book):
    assert demographics.settlement_of(1249, book.world).classed == {
        "fighter": 100,
        "thief": 50,
        "cleric": 50,
        "mage": 25,
    }
    assert demographics.shared_by_level(100, book.world.demographics) == [65, 23, 8, 3, 1]


@pytest.mark.parametrize("grid", [Grid(pointy, even) for pointy in (False, True) for even in (False, True)])
@pytest.mark.parametrize("first", [(1, 1), (0, 3), (-3, -2)])
def test_a_lattice_agrees_with_its_grid(grid, first):
    lattice = Lattice(grid, first, 5, 4)
    for index in range(lattice.size):
        inside = {each for each in grid.neighbours(lattice.cell(index)) if lattice.index(each) is not None}
        assert {lattice.cell(each) for each in lattice.touching[index] if each != index} == inside
        assert all(lattice.crow_flies(index)[lattice.index(each)] == pytest.approx(1) for each in inside)


@pytest.mark.parametrize("shore", ["coast", "peninsula", "island", "inland"])
def test_rivers_run_downhill_to_water(book, shore):
    lattice = Lattice(Grid(), (1, 1), 30, 40)
    for seed in range(8):
        land = make_land(lattice, seed, book.world.shores[shore], book.world.climates["temperate"])
        reaches_water = set(np.flatnonzero(np.isin(land.terrain, ["coast", "ocean", "lake"])).tolist())
        assert len(land.rivers) >= 3
        for river in land.rivers:
            assert river[-1] in reaches_water
            assert all(below in lattice.touching[above] for above, below in pairwise(river))
            assert all(land.height[above] >= land.height[below] for above, below in pairwise(river))
            reaches_water.update(river)


def test_climate_decides_what_grows(book):
    lattice = Lattice(Grid(), (1, 1), 40, 40)
    grown = {
        key: Counter(make_land(lattice, 3, book.world.shores["coast"], climate).terrain)
        for key, climate in book.world.climates.items()
    }
    assert grown["dry"]["desert"] > 150 > grown["temperate"]["desert"]
    assert grown["tropical"]["jungle"] > 150 > grown["temperate"]["jungle"]
    assert grown["cold"]["evergreen"] > 150 > grown["temperate"]["evergreen"]
    assert grown["temperate"]["forest"] > 150


def lands_of_each_realm(plan):
    """By row: its own hexes, and those of all its realm."""
    holders = plan.realm.lands.holder
    lattice = plan.country.lattice
    own = {}
    realms = {}
    for index in np.flatnonzero(holders >= 0):
        row = holders[index]
        own.setdefault(row, set()).add(lattice.cell(index))
        while row >= 0:
            realms.setdefault(row, set()).add(lattice.cell(index))
            row = plan.realm.fiefs.liege[row]
    return own, realms


@pytest.mark.parametrize("seed", range(16))
def test_every_realm_at_every_tier_is_in_one_piece_on_dry_land(book, seed):
    shore = list(book.world.shores)[seed % 4]
    density = (250, 300, 650)[seed % 3]
    plan = plan_world(Wish(seed, "duchy" if seed % 2 else "principality", density=density), Landscape(shore), book)
    (own, realms) = lands_of_each_realm(plan)
    fiefs = plan.realm.fiefs
    lands = plan.realm.lands
    assert all(map(Grid().is_connected, (*own.values(), *realms.values())))
    assert len(realms[0]) == round(fiefs.realm_families[0] / density)
    assert max(map(len, own.values())) <= 16
    assert plan.country.dry[lands.holder >= 0].all()
    for row in range(1, len(fiefs)):
        lord = next(each for each in (row, fiefs.liege[row], fiefs.liege[fiefs.liege[row]], 0) if each in realms)
        assert plan.country.lattice.cell(lands.seat[row]) in realms[lord]
    assert len(set(map(str.casefold, plan.realm.names))) == len(fiefs)


def test_towns_stand_on_water_and_are_all_joined_by_road(book):
    watered = []
    for seed in range(6):
        plan = plan_world(Wish(seed), Landscape(), book)
        country = plan.country
        seats = plan.realm.lands.seat[np.flatnonzero(plan.realm.towns)]
        watered += list((country.rivers | country.lakeside | country.seaside)[seats])
        reached = {seats[0]}
        steps = plan.realm.roads | plan.realm.trails
        while more := {cell for step in steps if not reached.isdisjoint(step) for cell in step} - reached:
            reached |= more
        assert reached >= set(seats)
        assert country.dry[list(reached)].all()
    assert np.mean(watered) > 0.8


def test_a_realm_that_does_not_fit_offers_one_that_does(book):
    sheet = Landscape(size=(30, 40))
    with pytest.raises(DoesNotFit, match=r"A kingdom with 6 vassals to each lord needs 6,463 hexes") as refusal:
        plan_world(Wish(1, "kingdom", 6), sheet, book)
    assert refusal.value.offer == ("principality", 5)
    assert len(plan_world(Wish(1, *refusal.value.offer), sheet, book).realm.fiefs) == 781


def test_names_do_not_run_out(book):
    namer = Namer(book.place_names, 1, ["Ashford"])
    names = [namer.place("mouth") for _ in range(12_000)]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("seed", range(3))
def test_a_region_has_the_books_points_graded_by_distance(book, seed):
    plan = plan_world(Wish(seed, "principality", 5, region=True), Landscape(), book)
    placed = [each for each in plan.region.points if each.cell]
    assert (plan.region.sheet.columns, plan.region.sheet.rows) == (30, 40)
    assert Counter(each.kind for each in placed) == {
        "start": 1,
        "settlement": 14,
        "great": 3,
        "dungeon": 10,
        "lair": 17,
    }
    assert len({each.cell for each in placed}) == 45
    lattice = plan.country.lattice
    depth = lattice.steps_from(plan.realm.lands.holder >= 0)
    assert all(plan.country.dry[lattice.index(each.cell)] for each in placed)
    great = [(each.danger, depth[lattice.index(each.cell)]) for each in placed if each.kind == "great"]
    assert [danger for danger, _ in great] == [1, 3, 5]
    assert great[0][1] < great[1][1] < great[2][1]
    lairs = [(each.danger, depth[lattice.index(each.cell)]) for each in placed if each.kind == "lair"]
    assert np.corrcoef(np.transpose(lairs))[0, 1] > 0.7
    assert min(Grid().distance(placed[0].cell, each.cell) for each in placed if each.danger == 1) <= 3
    assert all(each.rooms[-1].meeting.group.in_lair for each in plan.region.points if each.kind == "lair")


def test_fifteen_rooms_are_stocked_by_the_table(book):
    cup = Cup(given=[1, 10, 20, 30, 31, 35, 40, 45, 50, 55, 59, 60, 61, 75, 76])
    rolled = Counter(stocking.roll_contents(cup, book.dungeons) for _ in range(15))
    assert rolled == {"empty": 4, "monster": 8, "trap": 2, "unique": 1}


def test_the_monsters_of_those_rooms_are_the_books(book):
    dice = [(1, 8), (1, 11), (1, 3), *[(1, 1)] * 4, (10, 8)]  # the monster level, and then the row
    entries = [dungeon_entry(1, Cup(given=each), book) for each in dice]
    assert [(each.monster, str(each.number)) for each in entries] == [
        ("varmint_giant_rat", "3d6"),
        ("stirge", "1d10"),
        ("morlock", "1d12"),
        *[("goblin", "2d4")] * 4,
        ("snake_pit_viper", "1d8"),
    ]


def rooms_of(book, *keys, dice=()):
    met = Stocker(1, book.monsters, Cup(b"met"), book)
    stocks = [Stock("monster", meeting=met.meet(TableResult(key, key))) for key in keys]
    Stocker(1, book.monsters, Cup(b"lairs", dice), book).find_lairs(stocks)
    return [stock.meeting.group for stock in stocks]


@pytest.mark.parametrize(
    ("key", "die", "in_lair"),
    [
        ("varmint_giant_rat", 50, False),
        ("stirge", 25, True),
        ("snake_pit_viper", 1, False),
        ("manticore", 20, True),
        ("manticore", 21, False),
    ],
)
def test_a_monster_throws_for_its_lair(book, key, die, in_lair):
    assert rooms_of(book, key, dice=[die])[0].in_lair == in_lair


def test_four_gangs_of_goblins_make_one_lair_with_a_champion_each(book):
    gangs = rooms_of(book, *["goblin"] * 4)
    assert [each.in_lair for each in gangs] == [False, False, False, True]
    assert sum(member.number for each in gangs for member in each.members if member.name == "champion") == 4
    assert {"chieftain", "sub-chieftain", "female", "young"} <= {member.name for member in gangs[-1].members}
    assert gangs[-1].treasure == ("E",)
    assert all(2 <= each.members[0].number <= 8 for each in gangs)


def test_one_gang_alone_is_only_passing_through(book):
    assert not rooms_of(book, "morlock", dice=[1])[0].in_lair


def test_every_monster_can_be_housed_in_a_room(book):
    stocker = Stocker(1, book.monsters, Cup(b"all"), book)
    for key in book.monsters:
        stock = Stock("monster", meeting=stocker.meet(TableResult(key, key)))
        stocker.house(stock, True)
        assert stock.meeting.group.in_lair, key
    assert all(book.monsters.family(key) for row in book.dungeons.unique_monsters for key in row)


def test_unguarded_treasure_comes_as_often_as_the_table_says(book, monkeypatch):
    hidden = []
    monkeypatch.setattr(Stocker, "hide", lambda _, stock, letter: hidden.append((stock.contents, letter)))
    stocker = Stocker(6, book.monsters, Cup(b"rooms"), book)
    for contents in ("empty", "trap") * 2000:
        stocker.room(contents)
    found = Counter(contents for contents, _ in hidden)
    assert (found["empty"] / 2000, found["trap"] / 2000) == pytest.approx((0.15, 0.3), abs=0.03)
    assert {letter for _, letter in hidden} == set("MNOPQR")


def test_the_ratio_of_gold_to_xp(book):
    lots = [
        Lot(kind="gem", name="Gem", quantity=number, value=gold * GP)
        for number, gold in ((15, 100), (1, 1000), (1, 1200))
    ]
    ratio = stocking.treasure_ratio(Treasure(lots=lots).value, 1000, book)
    assert ratio.text == "3.7 : 1"
    assert "4,000 gp" in ratio.why


def test_balancing_brings_most_levels_near_four_to_one(book):
    ratios = []
    for seed in range(12):
        stocker = Stocker(1 + seed % 4, book.monsters, Cup(b"%d" % seed), book)
        stocks = stocker.stock_level(20, ["Room"])
        stocker.balance(stocks)
        ratios.append(
            sum(each.treasure.value for each in stocks)
            / GP
            / sum(stocking.xp_of(each.meeting, book) for each in stocks)
        )
    assert 3.5 <= np.median(ratios) <= 4.5
    assert min(ratios) > 3

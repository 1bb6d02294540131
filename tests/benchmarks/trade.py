"""A syndicate of 3,000, routes and demand for 500 markets, and the advisor. Run: python -m tests.benchmarks.trade"""

import random
from functools import partial
from itertools import cycle
from statistics import median

from acks_desktop.campaign.adventure.ventures.advice import Question, advise
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.guilds.actions import NpcGuild, add_npc_guilds, found_syndicate
from acks_desktop.campaign.land.guilds.member_actions import enlist
from acks_desktop.campaign.land.markets.demand_actions import set_demand
from acks_desktop.campaign.land.markets.route_actions import trace_routes
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.records.maps.actions import add_drawing
from acks_desktop.campaign.records.maps.drawing import Course, Drawing
from acks_desktop.store.tables.guilds import Crew
from acks_desktop.store.tables.markets import Market
from tests.benchmarks.measuring import scratch, seconds
from tests.support import ask, do

JOBS = [("thief", each) for each in ("carousing", "smuggling", "spying", "stealing", "treasure_hunting")]
JOBS += [("assassin", "assassinating")]
CLASSES = [1] * 2 + [2] * 8 + [3] * 30 + [4] * 60 + [5] * 120 + [6] * 280  # of 500


def lay_out(tx, side, markets):
    """A sea along one edge and a lake in the middle, rivers across, and roads from each market to its three nearest."""
    chance = random.Random(1)
    drawing = Drawing()
    for cell in ((col, row) for col in range(1, side + 1) for row in range(1, side + 1)):
        is_wet = cell[0] <= side // 4 or drawing.grid.distance(cell, (side * 5 // 8, side // 2)) <= side // 10
        drawing.terrain[cell] = "ocean" if is_wet else "clear"
    places = chance.sample([cell for cell, key in drawing.terrain.items() if key == "clear"], markets)
    places[:10] = [(side // 4 + 1, side * n // 11) for n in range(1, 11)]
    drawing.paths = [
        Course("river", "", drawing.grid.line((side, row), (side // 4, row))) for row in range(5, side, 10)
    ]
    for place in places:
        near = sorted(places, key=lambda each: abs(each[0] - place[0]) + abs(each[1] - place[1]))[1:4]
        drawing.paths += [Course("road", "", drawing.grid.line(place, each)) for each in near]
    map_id = add_drawing(tx, "Realm", drawing)
    sizes = sorted(CLASSES * (markets // len(CLASSES)))
    rows = [
        {"name": f"Town {n}", "market_class": sizes[n], "map_id": map_id, "col": col, "row": row}
        for n, (col, row) in enumerate(places)
    ]
    tx.insert_rows(Market, rows)


def syndicate(tx, named):
    boss = create_character(tx, "Boss", "thief", level=14, gold=10**9)
    row = found_syndicate(tx, boss, 1, "Guild", 600_000_00)
    tx.execute("DELETE FROM crew")
    if named:
        kinds = zip(range(3000), cycle(JOBS), strict=False)
        crews = [
            {"name": f"Rogue {n}", "class_key": key, "level": n // 6 % 4 + 1, "hijink": job} for n, (key, job) in kinds
        ]
        tx.insert_rows(
            Crew,
            [
                each | {"syndicate_id": row, "xp": f"[{tx.book.classes[each['class_key']].xp[each['level'] - 1]}]"}
                for each in crews
            ],
        )
    else:
        for level in range(1, 5):
            for class_key, job in JOBS:
                enlist(tx, row, class_key, level, 125, hijink=job)


def a_month(campaign):
    """With its trials, undone each time so that every run has all 3,000."""
    times = []
    for _ in range(5):
        times.append(seconds(partial(do, campaign, advance_months, 1, take_defaults=True)))
        campaign.undo()
    return median(times)


if __name__ == "__main__":
    with scratch() as folder:
        campaign = Campaign.create(folder / "markets.acks", seed=1)
        do(campaign, lay_out, 160, 500)
        took = seconds(partial(do, campaign, trace_routes))
        routes = ask(campaign, lambda view: view.value("SELECT count(*) FROM traderoute"))
        print(f"Routes and demand for 500 markets on 25,600 hexes: {took:.2f} s ({routes:,} routes)")
        print(f"Changing one modifier: {seconds(partial(do, campaign, set_demand, 1, 'silk', 'dice', 2)):.2f} s")
        for kind in ("wagons_10", "small_ship"):
            print(
                f"The advisor, for {kind}: "
                f"{seconds(partial(ask, campaign, advise, Question(3, 10**7, 3200, kind=kind))):.2f} s"
            )
        bare = a_month(campaign)
        for named in (False, True):
            do(campaign, syndicate, named)
            print(
                f"3,000 members, {'each named' if named else 'in 24 crews'}, add {a_month(campaign) - bare:.3f} "
                "s to the month"
            )
            assert ask(campaign, problems) == []
            campaign.undo()
        campaign.close()

        campaign = Campaign.create(folder / "empire.acks", seed=1)
        do(campaign, lay_out, 320, 2000)
        bare = a_month(campaign)
        size = campaign.path.stat().st_size
        took = seconds(partial(do, campaign, trace_routes))
        do(campaign, add_npc_guilds, [NpcGuild(market_id) for market_id in range(1, 2001)])
        print(
            f"2,000 markets on 102,400 hexes: traced in {took:.2f} s. With their guilds they add "
            f"{a_month(campaign) - bare:.3f} s to the month, and "
            f"{(campaign.path.stat().st_size - size) / 1e6:.1f} MB to the file"
        )
        campaign.close()

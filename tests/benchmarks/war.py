"""A great battle's odds, a month of marching, and an empire at peace. Run: python -m tests.benchmarks.war

With `--agreement`, it compares battles of twenty a side with the combat tracker instead, which takes some minutes.
"""

import sys
import time
from statistics import median

from acks_desktop.campaign.adventure.war import army_actions
from acks_desktop.campaign.adventure.war.topic import TOPIC
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.settings_actions import set_options
from acks_desktop.campaign.land.domains.actions import add_domains, found_domain
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.rules.rulebook import standard_rulebook
from acks_desktop.rules.war.odds import battle_odds
from tests.benchmarks.measuring import scratch
from tests.realms import realm
from tests.support import do
from tests.wars import PAIRINGS, in_bulk, in_the_tracker, lineup_of

ARMIES = 100
TIMES = 5
FIGHTS = 60
BATTLES = [
    ("10000 heavy infantry", "10000 orc"),
    ("4000 heavy infantry, 3000 longbowmen, 3000 heavy cavalry", "8000 orc, 2000 ogre"),
    ("10000 skeleton", "10000 zombie"),
]


def cpu(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def a_month(campaign):
    times = []
    for _ in range(TIMES):
        times.append(cpu(do, campaign, advance_months, 1))
        campaign.undo()
    return median(times)


def marching(folder):
    """Each marches every day of the month through its own land, in a realm at war, and buys food on the way."""
    with Campaign.create(folder / "march.acks", 1) as campaign:
        with campaign.step("Found") as tx:
            create_map(tx, "Steppe", 70, ARMIES, "clear")
            home = found_domain(tx, "Home", families=100_000, treasury=10**9)
            claim_hexes(tx, 1, [(col, row) for col in range(1, 71) for row in range(1, ARMIES + 1)], home)
            army_actions.declare_war(tx, home, found_domain(tx, "Away", families=100))
        at_rest = a_month(campaign)
        with campaign.step("March") as tx:
            for row in range(1, ARMIES + 1):
                army_id = army_actions.raise_army(tx, f"Army {row}", home, troops={"garrison heavy_infantry": 50})
                army_actions.edit_army(tx, army_id, map_id=1, hex=f"1.{row}")
                army_actions.order_march(tx, army_id, [(70, row)])
        print(f"{ARMIES} marching armies add {a_month(campaign) - at_rest:.3f} s of CPU to a month")


def at_peace(folder):
    """All that war does in the month of an empire that has none."""
    with Campaign.create(folder / "empire.acks", 1) as campaign:
        do(campaign, add_domains, realm(7, 6))
        for frontier in (False, True):
            with campaign.step("Close", rehearsal=True) as tx:
                set_options(tx, frontier=frontier)
                tx.execute("UPDATE domain SET followed = 1")
                seconds = sum(cpu(phase.next_due, tx) for phase in TOPIC.phases().values())
                seconds += sum(cpu(run, tx, 0) for run in TOPIC.month_ends().values())
                domains = tx.value("SELECT count(*) FROM domain")
            print(f"{domains:,} domains, frontier {'on' if frontier else 'off'}: {seconds:.4f} s of CPU a month")


def agreement(folder):
    with Campaign.create(folder / "fights.acks", 1) as campaign, campaign.step("Fight", rehearsal=True) as tx:
        for pairing in PAIRINGS:
            for name, figures in (
                ("tracker", in_the_tracker(tx, pairing, FIGHTS)),
                ("bulk", in_bulk(tx.book, pairing, 5000)),
            ):
                print(" against ".join(pairing), name, "wins {:.0%}, losing {:.1f} to {:.1f}".format(*figures))


def main():
    with scratch() as folder:
        if "--agreement" in sys.argv:
            agreement(folder)
            return
        for sides in BATTLES:
            seconds = cpu(lambda sides=sides: battle_odds(lineup_of(standard_rulebook(), *sides), 200))
            print(f"{' against '.join(sides)}, 200 runs: {seconds:.2f} s of CPU")
        marching(folder)
        at_peace(folder)


if __name__ == "__main__":
    main()

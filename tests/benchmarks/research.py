"""What 200 casters' projects add to a month. Run: python -m tests.benchmarks.research"""

from functools import partial
from statistics import median

from acks_desktop.campaign.clock.actions import advance_months
from acks_desktop.campaign.door import Campaign
from acks_desktop.campaign.research.actions import queue_project
from acks_desktop.campaign.research.stock_actions import add_parts
from acks_desktop.campaign.roster.actions import add_characters
from tests.benchmarks.measuring import scratch, seconds
from tests.support import ask, do

CASTERS = 200
LONG = (
    ("spell", {"name": "Fly", "spell_level": 3}),
    ("item", {"form": "wand", "effects": [("Fireball", 3, "charged")], "charges": 20}),
    ("item", {"form": "ring", "effects": [("Invisibility", 2, "1/turn")]}),
    ("item", {"form": "armor", "base": "plate_armor", "plus": 1}),
    ("design", {"name": "Golem", "hit_dice": 12}),
)
DAYS = (42, 120, 160, 180, 31)


def month(campaign):
    """The median time, and how many projects end in it."""
    times = []
    for _ in range(9):
        times.append(seconds(partial(do, campaign, advance_months, 1)))
        ended = ask(campaign, lambda view: view.value("SELECT count(ended_day) FROM project"))
        campaign.undo()
    return median(times), ended


def begin(tx, casters, *, staggered):
    for number, caster in enumerate(casters):
        kind, design = LONG[number % len(LONG)]
        done = number * 7 % DAYS[number % len(LONG)] if staggered else 0
        queue_project(tx, caster, kind, monster="any", days_done=done, **design)


if __name__ == "__main__":
    with scratch() as folder, Campaign.create(folder / "college.acks", seed=1) as campaign:
        mage = {"class_key": "mage", "level": 11, "gold": 100_000_00, "library": 30_000_00, "workshop": 30_000_00}
        casters = do(campaign, add_characters, [mage | {"name": f"Mage {number}"} for number in range(CASTERS)])
        with campaign.step("Stock") as tx:
            for caster in casters:
                add_parts(tx, caster, "Troll", number=60)
        idle, _ = month(campaign)
        print(f"A month of {CASTERS} idle casters: {idle * 1000:.0f} ms")
        for name, staggered in (("just begun", False), ("at every stage", True)):
            do(campaign, begin, casters, staggered=staggered)
            busy, ended = month(campaign)
            print(f"{CASTERS} projects {name}, of which {ended} end: {(busy - idle) * 1000:.0f} ms more")
            campaign.undo()

"""What 200 casters' projects add to a month. Run: python -m tests.benchmarks.research"""

from functools import partial
from statistics import median
from time import process_time

from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.magic.research.actions import queue_project
from acks_desktop.campaign.magic.research.divine_actions import edit_congregation
from acks_desktop.campaign.magic.research.stock_actions import add_parts
from acks_desktop.campaign.people.roster.actions import add_characters
from tests.benchmarks.measuring import scratch, seconds
from tests.support import ask, do

CASTERS = 200
WORK = (  # the class, the kind of project, its days, and its design
    ("mage", "spell", 70, {"name": "Teleport", "spell_level": 5}),
    ("mage", "item", 120, {"form": "wand", "effects": [("Fireball", 3, "charged")], "charges": 20}),
    ("mage", "item", 160, {"form": "ring", "effects": [("Invisibility", 2, "1/turn")]}),
    ("mage", "design", 47, {"name": "Golem", "hit_dice": 20}),
    ("cleric", "item", 180, {"form": "armor", "base": "plate_armor", "plus": 1, "power_use": "components"}),
)


def month(campaign):
    """The median milliseconds, on the clock and of CPU, and how many projects end in it."""
    times = []
    for _ in range(9):
        start = process_time()
        times.append((seconds(partial(do, campaign, advance_months, 1)), process_time() - start))
        ended = ask(campaign, lambda view: view.value("SELECT count(ended_day) FROM project"))
        campaign.undo()
    return *(1000 * median(each) for each in zip(*times, strict=True)), ended


def begin(tx, casters, least_left):
    """At every stage that leaves so many days."""
    for number, caster in enumerate(casters):
        _, kind, days, design = WORK[number % len(WORK)]
        queue_project(tx, caster, kind, monster="any", days_done=number * 7 % (days - least_left + 1), **design)


if __name__ == "__main__":
    with scratch() as folder, Campaign.create(folder / "college.acks", seed=1) as campaign:
        means = {"level": 11, "gold": 100_000_00, "library": 40_000_00, "workshop": 30_000_00}
        people = [means | {"name": f"Caster {n}", "class_key": WORK[n % len(WORK)][0]} for n in range(CASTERS)]
        casters = do(campaign, add_characters, people)
        with campaign.step("Stock") as tx:
            for caster, person in zip(casters, people, strict=True):
                add_parts(tx, caster, "Troll", number=60)
                if person["class_key"] == "cleric":
                    edit_congregation(tx, caster, congregants=500)
        idle, idle_cpu, _ = month(campaign)
        print(f"A month of {CASTERS} idle casters: {idle:.0f} ms ({idle_cpu:.0f} ms of CPU)")
        for least_left in (31, 1):
            do(campaign, begin, casters, least_left)
            busy, cpu, ended = month(campaign)
            print(
                f"{CASTERS} projects, of which {ended} end: {busy - idle:.0f} ms more ({cpu - idle_cpu:.0f} ms of CPU)"
            )
            campaign.undo()

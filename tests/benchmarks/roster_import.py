"""Times `acks import roster`, start-up included, on 5,000 characters with gear.

Run it as `python -m tests.benchmarks.roster_import`. It exits with 1 if the target is missed.
"""

import csv
import json
import random
import sys
from functools import partial

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.rules.roster.build import ABILITIES
from acks_desktop.rules.rulebook import standard_rulebook
from tests.benchmarks.measuring import CHECKOUT, python_in, scratch, seconds

CHARACTERS = 5000
TARGET_SECONDS = 10
LOOSE = ("long sword", "chainmail", "2x Torch", "20 arrows", "lantren", "Shield +1", "Potion of Healing")


def rows():
    """Each has ten things from the price list, two that are loosely typed, a wand, a keepsake and some wounds."""
    dice = random.Random(1)
    book = standard_rulebook()
    listed = [each.name for each in book.equipment.values() if each.category in ("Weapons", "Adventuring gear")]
    skills = [each.name for each in book.proficiencies.values()]
    yield ["name", "class", "level", *ABILITIES, "hp", "employer", "proficiencies", "equipment", "spells", "gold"]
    for number in range(CHARACTERS):
        kind = dice.choice(["Fighter", "Magic-User", "Cleric", "Thief"])
        wand = f"Wand of Fear ({dice.randint(1, 20)} charges)"
        gear = [*dice.sample(listed, 10), *dice.sample(LOOSE, 2), wand, f"Keepsake of house {number % 500}"]
        yield [
            f"Hero {number}",
            kind,
            dice.randint(3, 9),
            *(dice.randint(9, 18) for _ in ABILITIES),
            f"{dice.randint(6, 12)}/12",
            f"Hero {number - number % 5}" if number % 5 else "",
            "; ".join(dice.sample(skills, 3)),
            ", ".join(gear),
            "Sleep, magic missle" if kind == "Magic-User" else "",
            dice.randint(0, 5000),
        ]


def import_all(folder):
    command = ("import", "roster", folder / "campaign.acks", folder / "roster.csv", "--json")
    assert json.loads(python_in(CHECKOUT, "-m", "acks_desktop", *command))["characters"] == CHARACTERS


def main():
    with scratch() as folder:
        Campaign.create(folder / "campaign.acks", seed=1).close()
        with (folder / "roster.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows())
        taken = seconds(partial(import_all, folder))
    is_within = taken < TARGET_SECONDS
    print(f"Import {CHARACTERS:,} characters {taken:6.2f} s  {'within' if is_within else 'OVER'} {TARGET_SECONDS} s")
    return int(not is_within)


if __name__ == "__main__":
    sys.exit(main())

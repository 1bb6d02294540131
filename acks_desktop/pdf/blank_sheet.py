"""A sheet to fill in by hand, with a place for every field of the book's worksheets."""

from reportlab.platypus import Flowable, PageBreak

from acks_desktop.core.money import COIN_NAMES
from acks_desktop.core.numbers import ordinal
from acks_desktop.pdf.parts import Box, Parts
from acks_desktop.pdf.sheet_back import ITEM_COLUMNS
from acks_desktop.pdf.sheet_front import ATTACK_COLUMNS
from acks_desktop.rules.roster.build import ABILITIES, SAVES

_RETAINER = "Name, Class, Level, HP, XP, Loyalty, AC, Move, Attack, Proficiencies, Equipment"
_WIDE = {"Name": 3, "Class": 2, "Proficiencies": 3.5, "Equipment": 3.5, "Follower": 2}


def blank_sheet(parts: Parts) -> list[Flowable]:
    def boxes(labels: str, note: str = "") -> Flowable:
        return parts.boxes([Box(label, "", note) for label in labels.split(", ")], 16)

    def grid(title: str, headings: str, rows: int) -> list[Flowable]:
        columns = [(heading, _WIDE.get(heading, 1.2)) for heading in headings.split(", ")]
        heading = parts.heading(title) if title else []
        return [*heading, parts.table(columns, [], rows, ruled=True)]

    character = [
        boxes("Name, Player"),
        boxes("Class, Level, Title, Alignment"),
        boxes(", ".join(ABILITIES.values()), "modifier ______"),
        boxes("Hit points, Wounds, Armor Class, Attack throw, Initiative, Cleaves"),
        *parts.heading("Saving throws"),
        boxes(", ".join(SAVES.values()), "modifier ______"),
        *parts.heading("Adventuring"),
        boxes("Open doors, Find secret doors, Hear noise, Find traps"),
        *parts.heading("Movement"),
        boxes("Base, Combat, Charge or run, Climb, Stealth, Daily"),
        *parts.heading("Weapons and attacks"),
        parts.table(ATTACK_COLUMNS, [], 4),
        *parts.heading("Abilities and proficiencies"),
        parts.table(
            (("Class and race abilities", 4), ("Throw", 1), ("Proficiencies", 4), ("Throw", 1)), [], 7, ruled=True
        ),
    ]
    possessions = [
        *parts.heading("Equipment", "total encumbrance ________"),
        parts.table(ITEM_COLUMNS, [], 10),
        *parts.heading("Magic items"),
        parts.table(ITEM_COLUMNS, [], 4),
        *parts.heading("Loot", "starting wealth ________"),
        boxes(", ".join([*reversed(COIN_NAMES.values()), "Other"])),
        *parts.heading("Experience and description"),
        boxes("Experience, Needed, XP bonus, Age, Sex, Height, Weight"),
        *grid("", "Description, Languages", 2),
        *grid("Party", "Name, Class and level, Name, Class and level", 3),
        *parts.heading("Notes", room=44),
        parts.lines(6),
    ]
    retinue = [*grid("Henchmen and followers", _RETAINER, 18), *grid("Specialists and mercenaries", _RETAINER, 16)]
    domain = [
        *parts.heading("Domain"),
        boxes("Name, Type, Location, Lord"),
        boxes("Families, Min. stronghold value, Growth a month, Loss a month, Total investments, Next festival"),
        *grid("", "Description, Stronghold component, Cost", 3),
        parts.table(
            [(heading, 1) for heading in ("Revenue a month", "Per family", "Total", "Costs", "Total")],
            [
                (source, "", "", cost, "")
                for source, cost in zip(
                    ("Land", "Services", "Taxes", "Vassals", "", ""),
                    ("Garrison", "Stronghold upkeep", "Tax", "Tithe", "Festivals", "Net revenue"),
                    strict=True,
                )
            ],
            ruled=True,
        ),
        *grid("Morale, and the lord", "Score, Level, Effects, Favors granted, Duties demanded", 2),
        *grid("Vassals", "Name, Domain, Favors granted, Duties demanded, Tax paid", 5),
        *grid("Hijinks", "Follower, Class/level, Assassinate, Carouse, Smuggle, Spy, Steal, Treasure hunt", 5),
        *parts.heading("Notes", room=44),
        parts.lines(6),
    ]
    levels = [f"{ordinal(level)} level" for level in range(1, 7)]
    magic = [
        *parts.heading("Spells per day"),
        boxes(", ".join(levels)),
        *grid("", ", ".join(levels[:3]), 10),
        *grid("", ", ".join(levels[3:]), 8),
        *parts.heading("Magic research"),
        boxes("Research throw, Library, Workshop, Congregants"),
        *grid("", "Formulas and samples known, Special components possessed", 9),
    ]
    return [piece for page in (character, possessions, retinue, domain) for piece in (*page, PageBreak())] + magic

"""A sheet to fill in, with a place for every field of the book's worksheets."""

from acks_desktop.core.money import COIN_NAMES
from acks_desktop.core.numbers import ordinal
from acks_desktop.pdf import sheet_front as front
from acks_desktop.pdf.column import Box, Column, Strip
from acks_desktop.pdf.leaves import SIZES, Leaves
from acks_desktop.pdf.pen import Area, Pen
from acks_desktop.pdf.sheet_face import Face, face_strip
from acks_desktop.pdf.sheet_magic import level_bar
from acks_desktop.rules.roster.build import ABILITIES, SAVES

_WIDE = {"Name": 2.6, "Class": 1.8, "Item": 5, "Spell": 3, "Follower": 2, "Ability": 6, "Proficiency": 6, "Effects": 3}
_UNDEAD = "Skeleton, Zombie, Ghoul, Wight, Wraith, Mummy, Spectre, Vampire, Infernal"


def _empty(labels: str) -> list[Box]:
    return [Box(label, "") for label in labels.split(", ")]


def _grid(column: Column, name: str, headings: str, rows: int) -> list[Strip]:
    columns = [(heading, _WIDE.get(heading, 1.4)) for heading in headings.split(", ")]
    return [column.headings(columns), *column.blank_rows(name, columns, rows)]


def _listed(column: Column, title: str, headings: str, rows: int) -> list[Strip]:
    return column.section(title, _grid(column, title, headings, rows))


def _labelled(column: Column, labels: str, headings: str) -> list[Strip]:
    """Rows that have their names, and room for figures."""
    names = headings.split(", ")
    columns = [(names[0], 3), *((f"^{name}", 1.2) for name in names[1:])]

    def row(label: str) -> Strip:
        def draw(pen: Pen, area: Area) -> None:
            first, *cells = area.split([share for _, share in columns])
            pen.label(label, first.inset(2.5), column.size, align="left")
            for name, cell in zip(names[1:], cells, strict=True):
                pen.line(cell.x, cell.top, cell.x, cell.bottom)
                pen.changing(f"{label} {name.lower()}", "", cell, 9)
            pen.underline(area)

        return Strip(15, draw)

    return [column.headings(columns), *map(row, labels.split(", "))]


def _front(leaves: Leaves, whole: Column, half: Column) -> None:
    face = Face(
        scores=[Box(name, "") for name in ABILITIES.values()],
        armor=[Box(name, "") for name in front.ARMOR],
        fighting=[Box(name, "") for name in front.FIGHTING],
        saves=[Box(name, "") for name in SAVES.values()],
        paces=[[""] * 5] * 4,
        creeping=[Box(name, "") for name in front.CREEPING],
    )
    turning = whole.section("Turn undead", [whole.boxes(_empty(_UNDEAD), 10)])
    leaves.flow([face_strip(face), *front.weapons(whole, [], 6), *turning])
    common = _labelled(half, "Open doors, Find secret doors, Hear noise, Find traps", "Action, Throw")
    left = [*half.section("Adventuring", common), *half.section("Conditions", [half.pencil("Conditions")])]
    leaves.abreast([left, _listed(half, "Class and proficiency throws", "Ability, Throw", 8)], spare=2)


def _back(leaves: Leaves, half: Column) -> None:
    gear = [half.headings([("Item", 5), ("Encumbrance", 1.6)])]
    for place, rows in (("Worn", 4), ("Carried", 10), ("On a mount, or stored", 3), ("Magic items", 4)):
        gear += [half.subheading(place), *half.blank_rows(place, [("Item", 5), ("Encumbrance", 1.6)], rows)]
    gear.append(half.pencil("More equipment", 1))
    supplies = []
    for noun, number in (("arrows", 20), ("torches", 10), ("rations", 15), ("charges", 20)):
        supplies += half.ticks(noun.capitalize(), noun, number)
        supplies[-1].lead = 3
    coins = [
        half.boxes(_empty(", ".join(reversed(COIN_NAMES.values())))),
        half.boxes(_empty("Other, Starting wealth, Total encumbrance")),
    ]
    left = [*half.section("Equipment", gear), *half.section("Supplies", supplies), *half.section("Coins", coins)]
    looks = [half.boxes(_empty("Age, Sex, Height, Weight")), half.pencil("Description")]
    right = [
        *_listed(half, "Proficiencies", "Proficiency, Throw", 6),
        *_listed(half, "Class and race abilities", "Ability, Throw", 6),
        *half.section("Description", looks),
        *half.section("Languages", [half.pencil("Languages", 1)]),
        *_listed(half, "Party", "Name, Class and level", 5),
        *half.section("Notes", [half.pencil("Notes", 3)]),
    ]
    leaves.abreast([left, right], spare=2)


def _retainer(half: Column, name: str) -> list[Strip]:
    inside = half.inside_a_card
    rows = ("Name, Class, Level, XP", "HP, AC, Move, Attack, Loyalty", "Proficiencies, Equipment")
    return half.card([strip for headings in rows for strip in _grid(inside, name, headings, 1)])


def _retinue(leaves: Leaves, half: Column) -> None:
    columns = [
        [half.heading(title), *(strip for number in range(1, 7) for strip in _retainer(half, f"{noun} {number}"))]
        for title, noun in (("Henchmen and followers", "Henchman"), ("Specialists and mercenaries", "Hireling"))
    ]
    leaves.abreast(columns)


def _domain(leaves: Leaves, whole: Column, half: Column) -> None:
    figures = "Families, Min. stronghold value, Growth a month, Loss a month, Total investments, Next festival"
    leaves.flow([whole.boxes(_empty("Name, Type, Location, Lord")), whole.boxes(_empty(figures))])
    revenue = _labelled(half, "Land, Services, Taxes, Vassals", "Source, Per family, Total")
    costs = _labelled(half, "Garrison, Stronghold upkeep, Tax, Tithe, Festivals, Net revenue", "Cost, Total")
    right = [
        *_listed(half, "Stronghold", "Stronghold component, Cost", 4),
        *_listed(half, "Morale", "Score, Level, Effects", 1),
        *_listed(half, "The lord", "Favors granted, Duties demanded", 2),
    ]
    leaves.abreast([[*half.section("Revenue a month", revenue), *half.section("Costs", costs)], right])
    leaves.flow(_listed(whole, "Vassals", "Name, Domain, Favors granted, Duties demanded, Tax paid", 5))
    crimes = "Follower, Class/level, Assassinate, Carouse, Smuggle, Spy, Steal, Treasure hunt"
    leaves.flow(_listed(whole, "Hijinks", crimes, 5))
    leaves.abreast([whole.section("Description and notes", [whole.pencil("The domain's notes")])], spare=2)


def _magic(leaves: Leaves, whole: Column, half: Column) -> None:
    def level(number: int) -> list[Strip]:
        rows = _grid(half, f"{ordinal(number)}-level spell", "Spell, Range, Duration", 8 - (number + 1) // 2)
        return [level_bar(number, "", 6, 0, ""), *rows]

    leaves.flow([whole.heading("Spells per day")])
    for number in (1, 3, 5):
        leaves.abreast([level(number), level(number + 1)])
    leaves.flow(
        whole.section("Magic research", [whole.boxes(_empty("Research throw, Library, Workshop, Congregants"))])
    )
    titles = ("Formulas and samples known", "Special components possessed")
    leaves.abreast([half.section(title, [half.pencil(title)]) for title in titles], spare=2)


def blank_sheet(leaves: Leaves) -> Leaves:
    whole = leaves.column(SIZES[0])
    half = leaves.column(SIZES[0], 2)

    def turn_to(title: str) -> None:
        leaves.turn()
        leaves.flow([front.running_head(title, "")])

    _front(leaves, whole, half)
    turn_to("Possessions and powers")
    _back(leaves, half)
    turn_to("Retinue")
    _retinue(leaves, half)
    turn_to("Domain")
    _domain(leaves, whole, half)
    turn_to("Magic")
    _magic(leaves, whole, half)
    leaves.rule_the_rest()
    return leaves

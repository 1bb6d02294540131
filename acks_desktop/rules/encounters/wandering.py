"""The wandering monster tables."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor

from acks_desktop.core.dice import Cup, Expression
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.roster.creation import pick
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.encounters import EncounterRules, Result

PREHISTORIC = "animal.prehistoric"


@dataclass(frozen=True, slots=True)
class TableResult:
    """What a table gave. With no monster it is an NPC party."""

    name: str
    monster: str = ""
    number: Expression | None = None  # if not the monster's own
    steps: int = 0  # how far the dungeon level is below the monster's
    reaction: int = 0
    npc_class: str = ""
    led_only: bool = False
    npc_level: int = 0
    is_happening: bool = False  # nobody is met: its name is what one of the judge's tables says
    account: tuple[str, ...] = ()


def resolve(result: str, column: str, cup: Cup, book: Rulebook) -> TableResult:
    """One monster of those that a result may mean, or an NPC party (ruling M6)."""
    listed = book.encounters.results.get(result) or Result(monsters=(result,))
    if not listed.monsters:
        return TableResult(listed.name, npc_class=listed.npc_class, led_only=listed.led_only)
    account: list[str] = []
    family = listed.by_column.get(column) or _choose(listed.monsters, cup, account, "Kind")
    keys = book.monsters.family(family)
    if not keys:
        raise Refusal(f"The encounter tables name “{family}”, which is not in the bestiary.")
    key = _choose(tuple(keys), cup, account, "Variant, each as likely")
    name = book.monsters[key].name
    if listed.name:
        account.append(f"{listed.name} has no entry of its own, and uses the figures of {name}")
    return TableResult(listed.name or name, key, reaction=listed.reaction, account=tuple(account))


def _choose(options: tuple[str, ...], cup: Cup, account: list[str], what: str) -> str:
    if len(options) == 1:
        return options[0]
    chosen = pick(options, cup)
    account.append(f"{what}: {cup.faces[-1]} on 1d{len(options)}")
    return chosen


def wilderness_entry(
    column: str, cup: Cup, book: Rulebook, *, flying: bool = False, prehistoric: bool = False
) -> TableResult:
    """A party in the air meets the fliers of the terrain below."""
    rules = book.encounters
    tables = book.encounters.wilderness[column]
    if flying:
        table = next((each for each in tables if each.startswith("flyer.")), "flyer.other")
        first = "In the air: fliers"
    else:
        table = pick(tables, cup)
        first = f"{book.maps.encounters[column].name}: {cup.faces[-1]} on 1d{len(tables)}, {table.split('.')[0]}"
    kind, _, part = (PREHISTORIC if prehistoric and table.startswith("animal.") else table).partition(".")
    rows = rules.tables[kind][part]
    result = pick(rows, cup)
    face = cup.faces[-1]
    entry = resolve(result, column, cup, book)
    which = f" ({part})" if len(rules.tables[kind]) > 1 else ""
    second = f"{kind.capitalize()}{which}: {face} on 1d{len(rows)}, {entry.name}"
    return replace(entry, account=(first, second, *entry.account))


def dungeon_entry(level: int, cup: Cup, book: Rulebook) -> TableResult:
    """Levels below the table's last use its last row."""
    rules = book.encounters
    level = min(level, max(rules.monster_levels))
    levels = rules.monster_levels[level]
    table = pick(levels, cup)
    first = f"Dungeon level {level}: {cup.faces[-1]} on 1d{len(levels)}, monster level {table}"
    row = pick(rules.dungeon[table], cup)
    face = cup.faces[-1]
    entry = resolve(row.result, "", cup, book)
    second = f"Monster level {table}: {face} on 1d{len(rules.dungeon[table])}, {entry.name} ({row.number})"
    account = (first, second, *entry.account)
    return replace(entry, number=row.number, steps=level - table, npc_level=row.npc_level, account=account)


def number_at_depth(rolled: int, steps: int, rules: EncounterRules) -> int:
    """Half as many again for each level deeper, or half for each higher, rounded down each time; never none."""
    for _ in range(abs(steps)):
        rolled = floor(rolled * Fraction(*(rules.step_up if steps > 0 else rules.step_down)))
    return max(1, rolled)


def npc_level_at(dungeon_level: int, rules: EncounterRules) -> int:
    """The base level of the NPC parties that wander a dungeon level."""
    return max(row.npc_level for row in rules.dungeon[min(max(dungeon_level, 1), max(rules.dungeon))])

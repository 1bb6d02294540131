"""Stocking the Dungeon: what is in each room of a level."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle

from acks_desktop.core.dice import Cup, parse_dice
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import GP, gp
from acks_desktop.core.numbers import figure
from acks_desktop.core.schema import step_at
from acks_desktop.rules.bestiary.groups import Group, roll_group
from acks_desktop.rules.bestiary.statistics import experience_value
from acks_desktop.rules.encounters.meetings import Meeting, roll_meeting
from acks_desktop.rules.encounters.wandering import TableResult, dungeon_entry
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.monster_notation import Band, Numbers, parse_hit_dice
from acks_desktop.rules.tables.world import DungeonRules
from acks_desktop.rules.treasure.hoards import Treasure, roll_treasure, treasure_of
from acks_desktop.rules.treasure.planning import nearest_type, planned_value
from acks_desktop.rules.world.traps import trap_text

_TRIES = 8


@dataclass
class Stock:
    """One room."""

    contents: str
    name: str = ""
    feature: str = ""
    notes: str = ""
    meeting: Meeting | None = None
    treasure: Treasure = field(default_factory=Treasure)


def roll_contents(cup: Cup, rules: DungeonRules) -> str:
    key: str = step_at(rules.stocking, cup.roll(100)).key
    return key


def xp_of(meeting: Meeting | None, book: Rulebook) -> int:
    """An NPC counts as a monster of its level, with a special ability if it casts spells."""
    if meeting is None or meeting.group:
        return meeting.group.xp if meeting and meeting.group else 0
    dice = (f"{npc.level}{'*' if book.classes[npc.class_key].magic else ''}" for npc in meeting.npcs)
    return sum(experience_value(parse_hit_dice(each), book).value for each in dice)


def who_is_there(meeting: Meeting | None, book: Rulebook) -> str:
    if meeting is None or meeting.group:
        return meeting.group.text + (" (lair)" if meeting.group.in_lair else "") if meeting and meeting.group else ""
    members = ", ".join(f"{book.classes[npc.class_key].name.lower()} {npc.level}" for npc in meeting.npcs)
    return f"A {meeting.npcs[0].alignment} party: {members}"


def lives_in_groups(monster: Monster) -> bool:
    """Whether its lair is counted in gangs or the like."""
    return bool(
        monster.dungeon
        and monster.dungeon.lair
        and monster.dungeon.lair.of
        and not monster.dungeon.lair.of.startswith("swarm")
    )


def suited_level(xp: int, rules: DungeonRules) -> int:
    """Wandering Monster Table Guidelines."""
    return max(1, bisect_right(rules.guidelines, xp))


def treasure_ratio(value: int, xp: int, book: Rulebook) -> Line:
    aim = planned_value(xp, book.treasure).value
    why = f"{gp(value)} of treasure, against {figure(xp)} XP of monsters."
    why += f" The book’s {book.treasure.gold_an_xp} gp an XP would be {gp(aim)}. Magic items are not counted."
    ratio = f"{figure(value / GP / xp, 1)} : 1" if xp else "no XP"
    return Line("Gold to XP", value // GP // max(1, xp), Unit.PLAIN, why, "Assigning Treasure", word=ratio)


class Stocker:
    """For one dungeon level. `own_entry` stands in for the book's wandering tables."""

    def __init__(
        self,
        level: int,
        monsters: Mapping[str, Monster],
        cup: Cup,
        book: Rulebook,
        own_entry: Callable[[Cup], TableResult] | None = None,
    ) -> None:
        self.level = level
        self.monsters = monsters
        self.cup = cup
        self.book = book
        self.rules = book.dungeons
        self._row = min(level, book.dungeons.deepest) - 1
        self._own_entry = own_entry

    def stock_level(self, rooms: int, names: Sequence[str]) -> list[Stock]:
        """Treasure goes into unique rooms as it is needed."""
        contents = [roll_contents(self.cup, self.rules) for _ in range(rooms)]
        shuffled = cycle(self.cup.sample(names, len(names)))
        stocks = [self.room(each, [name], settle=False) for each, name in zip(contents, shuffled, strict=False)]
        self.find_lairs(stocks)
        self.add_treasure(stocks, [each for each in stocks if each.contents == "unique"])
        return stocks

    def room(self, contents: str, names: Sequence[str] = ("",), *, settle: bool = True) -> Stock:
        cup = self.cup
        rules = self.rules
        stock = Stock(contents, cup.choose(names), notes=cup.choose(rules.dressing))
        if contents == "monster":
            entry = self._own_entry(cup) if self._own_entry else dungeon_entry(self.level, cup, self.book)
            if entry.is_happening:
                return Stock("unique", stock.name, feature=entry.name, notes=stock.notes)
            stock.meeting = self.meet(entry)
            self.find_lairs([stock] if settle else [])
        elif contents == "trap":
            stock.feature = self._trap()
        elif contents == "unique":
            stock.feature = f"{cup.choose(rules.things)} {cup.choose(rules.wonders)}"
            if cup.roll(100) <= rules.unique_monster_chance:
                key = cup.choose(self.book.monsters.family(cup.choose(rules.unique_monsters[self._row])))
                stock.meeting = self.meet(TableResult(self.monsters[key].name, key))
        if (chance := rules.contents[contents].treasure) and cup.roll(100) <= chance:
            self.hide(stock, cup.choose(rules.unprotected[self._row]))
        return stock

    def meet(self, entry: TableResult) -> Meeting:
        return roll_meeting(entry, "dungeon", self.monsters, self.cup, self.book, in_lair=False, npc_level=self.level)

    def hide(self, stock: Stock, letters: str) -> None:
        stock.treasure = roll_treasure(letters, self.cup, self.book)
        if stock.treasure.lots and not any(place.lower() in stock.notes for place in self.rules.hiding_places):
            stock.notes += f" The treasure is {self.cup.choose(self.rules.hiding_places).lower()}."

    def _trap(self) -> str:
        trap = self.cup.choose(self.rules.traps)
        springs = self.rules.springs.replace("{faces}", str(self.book.travel.dungeon.trap_springs))
        return f"{trap.name}. {trap_text(trap, self.level, self.book)} {springs}"

    def find_lairs(self, stocks: Sequence[Stock]) -> None:
        """Several groups of an organized monster make a lair, in the last of their rooms. Others throw % In Lair."""
        kinds: dict[str, list[Stock]] = defaultdict(list)
        for stock in stocks:
            if stock.contents == "monster" and stock.meeting and stock.meeting.group:
                kinds[stock.meeting.group.monster.key].append(stock)
        for key, rooms in kinds.items():
            monster = self.monsters[key]
            if lives_in_groups(monster):
                lairs = rooms[1:][-1:]
            else:
                lairs = [each for each in rooms if self.cup.roll(100) <= monster.in_lair]
            for stock in rooms:
                self.house(stock, any(stock is each for each in lairs))

    def house(self, stock: Stock, in_lair: bool) -> None:
        """In a lair, the group keeps its number, and gains its leaders, its families and its treasure."""
        assert stock.meeting and stock.meeting.group
        if in_lair:
            stock.meeting = replace(stock.meeting, group=self._lair_of(stock.meeting.group))
        assert stock.meeting.group
        stock.treasure = treasure_of(stock.meeting.group, self.cup, self.book)

    def _lair_of(self, group: Group) -> Group:
        monster = self.monsters[group.monster.key]
        number = parse_dice(str(group.members[0].number))
        usual = monster.dungeon or monster.wilderness
        gang = Band(usual.wandering.noun if usual and not usual.wandering.of else "group", number)
        lair = Band(usual.lair.noun if usual and usual.lair else "lair", number)
        units = {}
        if usual and usual.lair and lives_in_groups(monster):
            lair = replace(usual.lair, number=parse_dice("1"))
            units = dict.fromkeys(monster.units, number)
        outer = monster.wilderness
        if outer and outer.wandering.of:
            outer = Numbers(replace(outer.wandering, number=parse_dice("1")))
        counted = monster.but(dungeon=Numbers(gang, lair), wilderness=outer, units=units)
        return roll_group(counted, "dungeon", self.cup, self.book, in_lair=True)

    def shortfall(self, stocks: Sequence[Stock]) -> int:
        xp = sum(xp_of(each.meeting, self.book) for each in stocks)
        return planned_value(xp, self.book.treasure).value - sum(each.treasure.value for each in stocks)

    def add_treasure(self, stocks: Sequence[Stock], rooms: Sequence[Stock]) -> None:
        """To some rooms that have none, so long as each hoard brings the level nearer to the book's ratio."""
        bare = [each for each in rooms if not each.treasure.lots]
        short = self.shortfall(stocks)
        for left, stock in zip(range(len(bare), 0, -1), bare, strict=True):
            for _ in range(_TRIES if short > 0 else 0):
                tried = replace(stock)
                self.hide(tried, nearest_type(short // min(left, 2), self.book.treasure))
                if 0 < tried.treasure.value <= short * 1.2:
                    stock.treasure = tried.treasure
                    stock.notes = tried.notes
                    short -= tried.treasure.value
                    break

    def balance(self, stocks: Sequence[Stock]) -> None:
        """Hoards that no monster guards are taken away, the largest first, and then smaller ones are put back."""
        unguarded = [each for each in stocks if each.contents != "monster"]
        for stock in sorted(unguarded, key=lambda each: -each.treasure.value):
            if self.shortfall(stocks) < 0 < stock.treasure.value:
                stock.treasure = Treasure()
                stock.notes = stock.notes.partition(" The treasure is ")[0]
        self.add_treasure(stocks, sorted(unguarded, key=lambda each: each.contents != "unique"))

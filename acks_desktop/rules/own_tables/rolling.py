"""Rolling on one of the judge's tables, and on all that its result calls."""

from acks_desktop.core.dice import Cup, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import figure
from acks_desktop.rules.encounters.npc_parties import Npc, roll_npc_party
from acks_desktop.rules.encounters.wandering import TableResult
from acks_desktop.rules.own_tables.calls import Call, Known
from acks_desktop.rules.reference.page import TableRoll, place_of
from acks_desktop.rules.treasure.hoards import roll_treasure

DEEPEST = 20
MOST_CALLS = 1000  # of dice, tables and the rest, in one roll
_MET = ("monster", "npc", "party")


class Roller:
    """For one roll. In an encounter, the first creatures that are named are left for the encounter to roll."""

    def __init__(self, known: Known, cup: Cup, *, is_encounter: bool = False) -> None:
        self._known = known
        self._cup = cup
        self._is_encounter = is_encounter
        self.calls = 0
        self._trail: list[str] = []
        self.met: Call | None = None
        self.unknown: list[str] = []

    def roll(self, name: str, modifier: int = 0) -> TableRoll:
        listing = self._known.tables[name]
        total = listing.dice.roll(self._cup) + modifier
        place = place_of(total, [each.high for each in listing.entries])
        entry = listing.entries[place]
        self._trail.append(f"Row {entry.label} of {name}")
        text = self._filled(entry.text)
        self._trail.pop()
        return TableRoll(name, total, text, place)

    def _filled(self, text: str) -> str:
        parts = []
        done = 0
        for call in self._known.calls_in(text):
            parts += [text[done : call.start], self._answer(call, text[call.start : call.end])]
            done = call.end
        return "".join([*parts, text[done:]])

    def _count_call(self) -> None:
        self.calls += 1
        if self.calls > MOST_CALLS:
            raise Refusal(f"{self._trail[-1]} takes this roll past {MOST_CALLS:,} calls, the most that one can make.")

    def _answer(self, call: Call, written: str) -> str:
        self._count_call()
        if call.kind == "unknown":
            self.unknown.append(f"{self._trail[-1]} names “{call.name}”, which is unknown, so it was left as it is.")
            return written
        if self._is_encounter and self.met is None and call.kind in _MET:
            self.met = call
            return f"{call.number or ''} {self.name_of(call)}".strip()
        if call.kind == "party" and call.number is None:
            return self._npcs(call, self._known.book.encounters.npcs.number.roll(self._cup))
        number = call.number.roll(self._cup) if call.number else 1
        match call.kind:
            case "dice":
                return figure(number)
            case "monster":
                return f"{figure(number)} × {self.name_of(call)}" if call.number else self.name_of(call)
            case "treasure":
                return roll_treasure(call.key * number, self._cup, self._known.book).text
            case "table":
                return ", ".join(self._roll_within(call.key) for _ in range(number))
        return self._npcs(call, number)

    def _roll_within(self, name: str) -> str:
        self._count_call()
        if len(self._trail) >= DEEPEST:
            raise Refusal(f"{self._trail[-1]} calls {name}, and tables can be nested only {DEEPEST} deep.")
        return self.roll(name).text

    def name_of(self, call: Call) -> str:
        if call.kind == "monster":
            return self._known.monsters[call.key].name
        return "NPC party" if call.kind == "party" else self._known.book.classes[call.key].name if call.key else "NPC"

    def _npcs(self, call: Call, number: int) -> str:
        """A party's levels are rolled from the one that is given, and any other NPC has just that level."""
        book = self._known.book
        is_exact = bool(call.level) and call.kind == "npc"
        npcs = roll_npc_party(number, call.level or 1, self._cup, book, class_key=call.key) if number > 0 else ()
        return "; ".join(self._npc(each, call.level if is_exact else each.level) for each in npcs) or "Nobody"

    def _npc(self, npc: Npc, level: int) -> str:
        kind = self._known.book.classes[npc.class_key]
        return f"{npc.name} ({npc.alignment} {kind.name.lower()}, level {min(level, kind.top_level)})"


def encounter_from(known: Known, name: str, cup: Cup) -> TableResult:
    """A result that names no creature is a happening."""
    roller = Roller(known, cup, is_encounter=True)
    rolled = roller.roll(name)
    account = (f"{name}: {rolled.total} on {known.tables[name].dice}, {rolled.text}", *roller.unknown)
    if (met := roller.met) is None:
        return TableResult(rolled.text, account=account, is_happening=True)
    if met.kind == "monster":
        return TableResult(roller.name_of(met), met.key, met.number, account=account)
    alone = parse_dice("1") if met.kind == "npc" else None
    level = min(met.level, max(known.book.encounters.npcs.treasure))
    return TableResult(
        roller.name_of(met), number=met.number or alone, npc_class=met.key, npc_level=level, account=account
    )

"""What an action is given: a view that can write, roll dice and tell of what happened.

SQLModel and NumPy are imported by the methods that use them, as in a view.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, TypeVar, Unpack

from acks_desktop.campaign.base.links import Link, Notice
from acks_desktop.campaign.base.view import RememberingView, View
from acks_desktop.core.dice import Cup, Expression, Hand, dice_key, show_faces
from acks_desktop.core.numbers import count, figure
from acks_desktop.store import undo
from acks_desktop.store.statements import stored, stored_defaults

if TYPE_CHECKING:
    from acks_desktop.core.bulk_dice import BulkDice
    from acks_desktop.core.columns import Ints
    from acks_desktop.store.tables.row import Row

_ROWS_A_STATEMENT = 100
R = TypeVar("R", bound="Row")
Progress = Callable[[float], None]  # is told the fraction done, and may raise Cancelled


@dataclass(frozen=True)
class Before:
    removing: type[Row]


@dataclass(frozen=True)
class After:
    removing: type[Row]


Cause = type | Before | After  # of a reaction: the class of a happening, or the removal of a table's rows


class SettingChanges(TypedDict, total=False):
    title: str
    seed: int
    today: int
    open_month: int
    calendar: dict[str, Any]
    counts_ammunition: bool
    counts_service: bool


class RollKey(NamedTuple):
    day: int
    purpose: str
    subject: int | str


@dataclass(frozen=True, slots=True)
class ShownRoll:
    """A roll of a rehearsed step, for which the judge may give real dice."""

    key: RollKey
    label: str
    faces: tuple[int, ...]
    sides: tuple[int, ...]
    result: str


@dataclass
class Outcome:
    """What a step has to say for itself."""

    label: str
    tables: frozenset[str] = frozenset()
    warnings: list[str] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)  # of the judge's own events, on the days that it passed
    events: list[Notice] = field(default_factory=list)
    rolls: list[ShownRoll] = field(default_factory=list)
    closes_month: bool = False
    halts: list[str] = field(default_factory=list)  # what the clock should stop for
    watched: frozenset[int] = frozenset()  # domains that the judge has asked to see, however many there are
    debts: dict[int, str] = field(default_factory=dict)  # by purse, the one warning that stands about it

    @property
    def remarks(self) -> list[str]:
        return [*self.warnings, *dict.fromkeys(self.reminders)]


class Tx(View):
    """A view that can write. All of its writes are one undo step."""

    def __init__(
        self,
        view: View,
        outcome: Outcome,
        real_dice: Mapping[RollKey, Sequence[int]],
        progress: Progress | None,
        reactions: Callable[[Cause], Iterable[Callable[[Tx, Any], None]]],
    ) -> None:
        super().__init__(view.db, view._sessions, view.book)
        self.outcome = outcome
        self.progress: Progress = progress or (lambda _: None)
        self._real_dice = real_dice
        self._reactions = reactions
        self.handed_on: list[Row] = []  # objects that what follows this step need not read again
        self.holds_research = False  # none starts meanwhile
        self._hands: list[Hand] = []
        self._real_cups: list[Cup] = []

    def remembering(self) -> View:
        seen = RememberingView(self.db, self._sessions, self.book)
        seen.settings = self.settings
        return seen

    def change_settings(self, **changes: Unpack[SettingChanges]) -> None:
        for name, value in changes.items():
            self.db.execute(f"UPDATE settings SET {name} = ?1 WHERE {name} != ?1", (stored(value),))
        if "calendar" in changes:
            self.forget_settings()
        else:
            self.settings = self.settings._replace(**changes)  # type: ignore[misc]

    def add(self, row: R) -> R:
        self._sessions.flush_for(row.__tablename__)
        self._sessions.current().insert(row)
        self._lately.append(row)
        return row

    def change(self, table: type[Row], changes: Mapping[int, Mapping[str, int | str | None]]) -> None:
        """The same columns of some rows, by id. It reads none, and has no other row of the table read again."""
        if changes:
            self._sessions.flush_for(table.__tablename__)
            self._sessions.current().change(table, changes)

    def flush(self) -> None:
        """Save the changed objects now, which spares the statements that follow from looking at each."""
        self._sessions.flush()

    def delete(self, *rows: Row) -> None:
        """With all that they own. What else refers to them lets go, as its column in `store/tables` declares."""
        for table, alike in groupby([(type(row), row.id) for row in rows], itemgetter(0)):
            self.delete_ids(table, [row_id for _, row_id in alike])

    def delete_where(self, table: type[Row], condition: str, *values: object) -> None:
        found = self.rows(f'SELECT id FROM "{table.__tablename__}" WHERE {condition} ORDER BY id', *values)
        self.delete_ids(table, [row_id for (row_id,) in found])

    def delete_ids(self, table: type[Row], ids: Sequence[int]) -> None:
        from acks_desktop.store.removal import Removal

        Removal(self.db, self.session, self._before_removing, self._after_removing).remove(table, ids)

    def _before_removing(self, table: type[Row], ids: Sequence[int]) -> None:
        for react in self._reactions(Before(table)):
            for row in self.many(table, ids).values():
                react(self, row)

    def _after_removing(self, table: type[Row], ids: Sequence[int]) -> None:
        for react in self._reactions(After(table)):
            react(self, ids)

    def announce(self, happening: object) -> None:
        """Let the higher topics that have declared a reaction to its class do their part."""
        for react in self._reactions(type(happening)):
            react(self, happening)

    def execute(self, sql: str, *values: object) -> None:
        self.execute_many(sql, [values])

    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._sessions.flush_for(sql)
        self.db.executemany(sql, rows)
        self._sessions.expire_for(sql)

    def insert_many(
        self, table: type[Row], columns: Mapping[str, Sequence[object]], literals: Mapping[str, str] | None = None
    ) -> None:
        """By column, with SQL `literals` for the columns that every row shares.

        Each statement takes many rows, since it pays once for its own journal and the id counter.
        """
        self._sessions.flush()
        width = len(columns)
        names = ", ".join([*columns, *(literals or ())])
        marks = f"({', '.join([*'?' * width, *(literals or {}).values()])})"
        values: list[object] = [None] * sum(map(len, columns.values()))
        for place, column in enumerate(columns.values()):
            values[place::width] = column
        name = table.__tablename__
        ids: Sequence[Any] = columns.get("id", ())
        with undo.inserting(self.db, name, len(values) // width, min(ids, default=None)):
            for start in range(0, len(values), _ROWS_A_STATEMENT * width):
                batch = values[start : start + _ROWS_A_STATEMENT * width]
                rows = ", ".join([marks] * (len(batch) // width))
                self.db.execute(f"INSERT INTO {name} ({names}) VALUES {rows}", batch)

    def update_many(
        self, table: type[Row], settings: Mapping[str, str], source: str, *values: object, rows: int
    ) -> None:
        """Set columns of whole numbers to SQL expressions, in about so many `rows`. `source` follows FROM."""
        self._sessions.flush()
        name = table.__tablename__
        changes = ", ".join(f"{column} = {expression}" for column, expression in settings.items())
        with undo.updating(self.db, name, rows, list(settings)):
            self.execute(f"UPDATE {name} SET {changes} FROM {source}", *values)

    def insert_rows(self, table: type[Row], rows: Sequence[Mapping[str, object]]) -> None:
        """Rows with the same keys. Any other column takes its model's default."""
        if rows:
            columns = {name: [value] * len(rows) for name, value in stored_defaults(table).items()}
            self.insert_many(table, columns | {name: [row[name] for row in rows] for name in rows[0]})

    def next_id(self, table: type[Row]) -> int:
        """The first of the ids for a bulk insert."""
        return int(self.value("SELECT seq FROM sqlite_sequence WHERE name = ?", table.__tablename__) or 0) + 1

    def warn(self, text: str) -> None:
        """Say that a rule of the game is being broken. The judge may."""
        if text not in self.outcome.warnings:
            self.outcome.warnings.append(text)

    def halt(self, reason: str) -> None:
        """From a phase: the advance ends with this day, unless it takes defaults."""
        self.outcome.halts.append(reason)

    def note(self, topic: str, text: str, link: Link | None = None, detail: str = "", *, known: str = "") -> int:
        """Write a line in the Journal, which only the judge reads unless it is `known`. Gives its id."""
        subject, subject_id = link or ("", None)
        query = "INSERT INTO event (day, topic, text, detail, subject, subject_id, known) VALUES (?, ?, ?, ?, ?, ?, ?)"
        written = self.db.execute(query, (self.today, topic, text, detail, subject, subject_id, known))
        if topic != "dice":
            self.outcome.events.append(Notice(text, link, self.today))
        return written.lastrowid or 0

    def tell(self, topic: str, text: str, link: Link | None, detail: str = "", *, also: Iterable[Link] = ()) -> int:
        """A line that is news for the player of its subject, and for those of whatever it is `also` about.

        Its text must hold no secret; its detail may. Gives its id.
        """
        event_id = self.note(topic, text, link, detail, known="own")
        query = "INSERT INTO mention (event_id, words, subject, subject_id) VALUES (?, '', ?, ?)"
        self.db.executemany(query, [(event_id, *each) for each in also])
        return event_id

    @contextmanager
    def telling_nobody(self) -> Iterator[None]:
        """For what has long been so and is only now entered, which is no news to the players."""
        last = self.value("SELECT coalesce(max(id), 0) FROM event")
        yield
        self.execute("UPDATE event SET known = '' WHERE id > ?", last)

    def cup(self, purpose: str, subject: int | str) -> Cup:
        """Today's dice for this purpose and subject. The caller must keep or log the faces."""
        settings = self.settings
        key = dice_key(settings.seed, settings.today, purpose, subject)
        if not self._real_dice:
            return Cup(key)
        return self._cup(key, self._real_dice.get(RollKey(self.today, purpose, subject), ()))

    def bulk_dice(self, purpose: str, subjects: Ints, sides: int) -> BulkDice:
        """The same for many subjects at once. Real dice for one part of the roll have the purpose `purpose: part`."""
        from acks_desktop.core.bulk_dice import BulkDice

        given: dict[str, dict[int, Hand]] = {}
        for key, faces in self._real_dice.items():
            whole, _, part = key.purpose.partition(": ")
            if (key.day, whole) == (self.today, purpose):
                for row in (subjects == key.subject).nonzero()[0]:
                    given.setdefault(part, {})[int(row)] = self.hand(faces)
        seed = dice_key(self.settings.seed, self.today, purpose, "")
        return BulkDice(seed, subjects, sides, given.pop("", {}), given)

    def free_cup(self, real: Sequence[int] | Hand = ()) -> Cup:
        """Dice for a roll that has no subject, or that may be made twice in a day."""
        return self._cup(self.free_key(), real)

    def _cup(self, key: bytes, real: Sequence[int] | Hand) -> Cup:
        if not real:
            return Cup(key)
        cup = Cup(key, real if isinstance(real, Hand) else self.hand(real))
        self._real_cups.append(cup)
        return cup

    def hand(self, real: Sequence[int], field: str = "real") -> Hand:
        """Real dice for a roll that may not come to be made, or that were typed in a field of another name."""
        self._hands.append(hand := Hand(real, field))
        return hand

    def account_for_real_dice(self) -> None:
        """The door does this as the step ends."""
        for cup in self._real_cups:
            if cup.doubt:
                self.warn(cup.doubt)
        if left := [number for hand in self._hands for number in hand.left]:
            self.warn(f"{count(len(left), 'real die was', 'real dice were')} left over: {show_faces(left)}.")

    def free_key(self) -> bytes:
        self.db.execute("UPDATE settings SET free_rolls = free_rolls + 1")
        return dice_key(self.settings.seed, 0, "free", self.value("SELECT free_rolls FROM settings"))

    def roll_freely(
        self, dice: Expression, purpose: str, link: Link | None = None, real: Sequence[int] | Hand = ()
    ) -> int:
        """Roll and log some dice, or log real ones."""
        cup = self.free_cup(real)
        total = dice.roll(cup)
        self.log_roll(cup, f"{purpose}: {dice} came to {figure(total)}", link)
        return total

    def offer_roll(self, purpose: str, subject: int | str, cup: Cup, label: str, result: str) -> None:
        """List a roll in the step's review, where real dice can replace it."""
        key = RollKey(self.today, purpose, subject)
        self.outcome.rolls.append(ShownRoll(key, label, tuple(cup.faces), tuple(cup.sides), result))

    def log_roll(self, cup: Cup, text: str, link: Link | None = None) -> None:
        self.note("dice", text, link, cup.account)

"""The one door to a campaign, for the window and the command line alike."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

from acks_desktop.campaign.base.rulebook import rulebook_in
from acks_desktop.campaign.base.topics import reactions_to, topics, topics_of
from acks_desktop.campaign.base.tx import Outcome, Progress, RollKey, Tx
from acks_desktop.campaign.base.validation import one_of
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import FileLost, FileOverwritten, FileProblem, Refusal
from acks_desktop.core.files import draft_of
from acks_desktop.store import backups, dump, file, pictures, undo
from acks_desktop.store.connection import copy_in_memory, plain_errors, transaction
from acks_desktop.store.sessions import Sessions
from acks_desktop.store.watch import Watch, has_stamp
from acks_desktop.store.writes import NotingConnection

if TYPE_CHECKING:
    from acks_desktop.store.tables.row import Row

RealDice = Mapping[RollKey, Sequence[int]]
NO_DICE: RealDice = MappingProxyType({})
SYSTEMS = ("acks", "qualities")
_FIRST_SETTINGS = (
    "INSERT INTO settings"
    " (id, title, today, open_month, free_rolls, counts_service, counts_ammunition, system, seed, calendar)"
    " VALUES (1, '', 0, 0, 0, 0, 1, ?, ?, ?)"
)
_LARGEST_SEED = 2**63 - 1
_LARGEST_SPARE = 64 * 2**20  # bytes; copying more would make the window stutter


class Campaign:
    """An open campaign file. Any thread may use it, one at a time."""

    def __init__(self, path: Path, db: NotingConnection, *, read_only: bool = False, backed_up: bool = True) -> None:
        self.path = path
        self.read_only = read_only
        self.upgrade_notice = ""  # for the judge, if opening it upgraded the file or could not
        self._db = db
        self._lock = threading.RLock()
        self._view: View | None = None
        self._backed_up = backed_up
        self._changed_since_backup = False
        self._latest_backup: Path | None = None
        self.loss: FileLost | None = None  # once the file is lost, the campaign is only looked at, in memory
        self._spare: NotingConnection | None = None
        self._is_readable = True
        with plain_errors(path):
            self._sessions = Sessions(db)
            self._watch = Watch.over(db, path)
            self._data_version = self._read_data_version()
            self.book = rulebook_in(db)  # as of the latest reading or step

    @classmethod
    def open(cls, path: Path) -> Self:
        opened = file.open_file(path)
        campaign = cls(path, opened.db, read_only=opened.read_only)
        campaign.upgrade_notice = opened.notice
        if opened.notice and campaign._watch:  # an upgrade is a write, so it is stamped like any other
            with suppress(FileProblem), campaign._transaction(write=True):
                campaign._watch.commit()
        return campaign

    @classmethod
    def create(
        cls,
        path: Path,
        seed: int | None = None,
        fill: "Callable[[Campaign], None] | None" = None,
        *,
        system: str = "acks",
        undoable: bool = False,
    ) -> Self:
        """A new campaign, which appears at `path` only once it is whole. Only `undoable` keeps `fill`'s steps."""
        one_of("a game", SYSTEMS)(system)
        if seed is not None and abs(seed) > _LARGEST_SEED:
            raise Refusal(f"A seed can be at most {_LARGEST_SEED}.")
        with draft_of(path, overwrite=False) as draft, plain_errors(path), closing(file.lay_out(draft)) as db:
            db.execute("PRAGMA synchronous = OFF")  # the draft is synced once, when it is finished
            campaign = cls(path, db, backed_up=False)
            with campaign.step("Begin") as tx:
                chosen = secrets.randbelow(10**9) if seed is None else seed
                tx.execute(_FIRST_SETTINGS, system, chosen, json.dumps(tx.book.calendar.model_dump(mode="json")))
                for topic in topics_of(system):
                    topic.set_up(tx)
            if fill and not undoable:
                fill(campaign)
            with transaction(db, write=True):
                undo.clear(db)
                db.commit()
            if fill and undoable:
                fill(campaign)
        return cls.open(path)

    @classmethod
    def create_from(cls, path: Path, inserts: str) -> Self:
        """A new campaign with the rows that `dump.as_inserts` gave for another."""
        with draft_of(path, overwrite=False) as draft, plain_errors(path):
            file.lay_out(draft, inserts).close()
        return cls.open(path)

    @cached_property
    def system(self) -> str:
        """Which game it is: one of `SYSTEMS`."""
        with self.read() as view:
            return view.settings.system

    def close(self) -> None:
        with self._lock:
            self._db.close()
            if self._spare:
                self._spare.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[View]:
        with self._lock, plain_errors(self.path):
            if self._view is not None:
                if write:
                    raise RuntimeError("A step cannot begin inside another step or a reading.")
                yield self._view
                return
            self._look_at_the_file()
            if write and self.loss:
                raise self.loss
            with transaction(self._db, write=write), self._sessions.for_transaction(write=write):
                if write and self._watch:
                    self._watch.check(thoroughly=True)
                self.book = rulebook_in(self._db)
                self._sessions.answers.begin()
                self._view = View(self._db, self._sessions, self.book)
                try:
                    yield self._view
                finally:
                    self._view = None

    @contextmanager
    def read(self) -> Iterator[View]:
        with self._transaction(write=False) as view:
            yield view

    @contextmanager
    def step(
        self,
        label: str,
        *,
        real_dice: RealDice = NO_DICE,
        progress: Progress | None = None,
        rehearsal: bool = False,
        back_up: bool = False,
    ) -> Iterator[Tx]:
        """One transaction and one undo step. A rehearsal is rolled back, leaving only its `outcome` to read."""
        outcome = Outcome(label)
        self._prepare_to_write(outcome, back_up)
        with self._transaction(write=True) as view:
            recording = undo.Recording(self._db)
            self._view = tx = Tx(view, outcome, real_dice, progress, reactions_to)
            yield tx
            tx.account_for_real_dice()
            self._sessions.flush()
            for topic in topics():
                if recording.has_touched(topic.follows):
                    topic.catch_up(tx)
                    self._sessions.flush()
            if not rehearsal:
                outcome.tables = recording.finish(outcome.label, outcome.closes_month, self._sessions.tables)
            if outcome.tables:
                self._commit(tx.handed_on)

    def undo(self) -> Outcome:
        return self._reverse(redo=False)

    def redo(self) -> Outcome:
        return self._reverse(redo=True)

    def _reverse(self, *, redo: bool) -> Outcome:
        outcome = Outcome("")
        self._prepare_to_write(outcome, False)
        with self._transaction(write=True):
            step = undo.reverse(self._db, self._sessions.tables, redo=redo)
            if step is None:
                raise Refusal(f"There is nothing to {'redo' if redo else 'undo'}.")
            if step.tables & pictures.HOLDERS and pictures.any_missing(self._db):
                outcome.warnings.append("A picture was replaced too long ago to be brought back. Choose it again.")
            self._commit()
        outcome.label, outcome.tables = step
        return outcome

    def _commit(self, handed_on: Sequence["Row"] = ()) -> None:
        book = rulebook_in(self._db)
        if self._watch:
            self._watch.commit()
        else:
            self._db.commit()
        self._sessions.note_saved(handed_on)
        self.book = book
        self._changed_since_backup = True

    def _look_at_the_file(self, *, thoroughly: bool = False) -> None:
        """Outside any transaction. If the file is lost, go on with what it last held, or else refuse."""
        if self._watch and not self.loss:
            try:
                self._watch.check(thoroughly=thoroughly)
            except FileLost as loss:
                self._go_on_in_memory(loss)
        if self.loss and not self._is_readable:
            raise self.loss

    def _go_on_in_memory(self, loss: FileLost) -> None:
        """The old connection must go, or it could take a new file's rollback journal for its own."""
        held = self._spare
        if not isinstance(loss, FileOverwritten):
            with suppress(sqlite3.Error):  # as when its disk was unplugged
                held = copy_in_memory(self._db)
        self._db.close()
        self.loss = loss
        self._is_readable = held is not None
        if held:
            self._db = held
            self._sessions = Sessions(held)
            self._data_version = self._read_data_version()
            self._changed_since_backup = True

    def keep_a_spare(self) -> None:
        """Hold a copy in memory, which is all that is left if another version is copied over the file."""
        with self.read():
            if self._watch and not self.loss:
                if self._spare:
                    self._spare.close()
                self._spare = None
                if self._watch.size <= _LARGEST_SPARE:
                    self._spare = copy_in_memory(self._db)

    def save_copy(self, path: Path) -> None:
        """To a new file."""
        with (
            self.read(),
            draft_of(path, overwrite=False) as draft,
            plain_errors(path),
            closing(sqlite3.connect(draft)) as copy,
        ):
            self._db.backup(copy)

    def follows_on_from(self, earlier: "Campaign") -> bool:
        """Whether this has every step that the other had, so that an id means the same thing in both."""
        stamp = earlier._watch.stamp if earlier._watch else None
        with self.read():
            return stamp is not None and has_stamp(self._db, stamp)

    def _prepare_to_write(self, outcome: Outcome, back_up: bool) -> None:
        if self.read_only:
            raise FileProblem(f"{self.path.name} is read-only, so nothing can be changed. Work on a copy of it.")
        if self._backed_up and self._view is None and (back_up or self._is_backup_due()):
            try:
                self.back_up("before an import" if back_up else "")
            except FileProblem as problem:  # play goes on without a backup
                outcome.warnings.append(str(problem))

    def _is_backup_due(self) -> bool:
        """Listing the backups would be a twentieth of a small step."""
        if not backups.is_recent(self._latest_backup):
            self._latest_backup = backups.latest_of(self.path)
        return not backups.is_recent(self._latest_backup)

    def back_up(self, reason: str = "") -> Path:
        with self._lock, plain_errors(self.path):
            self._look_at_the_file(thoroughly=True)
            path = backups.back_up(self._db, self.path, reason)
            self._changed_since_backup = False
            return path

    @property
    def changed_since_backup(self) -> bool:
        return self._changed_since_backup

    def history(self) -> tuple[str | None, str | None]:
        """The labels of the steps that Undo and Redo would reverse."""
        with self.read():
            return undo.next_label(self._db, redo=False), undo.next_label(self._db, redo=True)

    def dump(self) -> dict[str, list[dict[str, Any]]]:
        with self.read():
            return dump.dump(self._db)

    def _read_data_version(self) -> int:
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def changed_elsewhere(self) -> bool:
        """Whether another process has written since this was last asked."""
        with self.read():
            seen = self._data_version
            self._data_version = self._read_data_version()
        return seen != self._data_version

"""The open campaign as the window sees it: the way to read, to act, and to hear of changes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.door import NO_DICE, Campaign, RealDice
from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.reads import Reads
from acks_desktop.campaign.base.tx import Outcome, Progress, Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import FileLost, FileProblem, Refusal
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.ui.loading import Loader
from acks_desktop.ui.widgets.progress import is_busy, run_long
from acks_desktop.ui.widgets.unsaved import NotSaved, UnsavedStep

T = TypeVar("T")
_POLL_MS = 1500
_PAUSE_MS = 400  # after a change, before a spare copy is taken


class Desk(QObject):
    changed = Signal(object)  # the names of the tables that were touched, or None if that is not known
    stepped = Signal(object)  # the Outcome of a step, an undo or a redo
    went = Signal(object)  # a Link to show
    consulted = Signal(object)  # the Bookmark of a page to show beside the screen, or None for those that are pinned
    lost = Signal()  # the file was moved, deleted or replaced

    def __init__(self, campaign: Campaign, window: QWidget, loader: Loader | None = None) -> None:
        super().__init__(window)
        self.campaign = campaign
        self.loader = loader or Loader()
        self._window = window
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self.look_for_outside_changes)
        self._poll.start()
        self._is_lost = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.keep_a_spare)
        self._pause.start()
        self._all_reads: WeakSet[Reads] = WeakSet()
        self._noted_book = campaign.book
        self.showing = Reads()  # of the screen that is showing, to which every reading is put down
        self.changed.connect(self._note_change)  # before any other slot

    @property
    def book(self) -> Rulebook:
        return self.campaign.book

    @cached_property
    def has_domains(self) -> bool:
        """Only ACKS has them, so the screens that both games share ask."""
        return self.campaign.system == "acks"

    @contextmanager
    def read(self) -> Iterator[View]:
        with self.campaign.read() as view, view.noting(self.showing.tables):
            yield view

    def reads(self) -> Reads:
        """New ones, which are told of every change."""
        made = Reads()
        self._all_reads.add(made)
        return made

    def _note_change(self, tables: frozenset[str] | None) -> None:
        if self.book is not self._noted_book:  # everything is made under the rules
            self._noted_book = self.book
            tables = None
        for each in self._all_reads:
            each.note_change(tables)
        self._pause.start()

    def go(self, link: Link) -> None:
        self.went.emit(link)

    def act(self, label: str, action: Callable[[Tx], T]) -> T:
        """One quick undo step. A refusal is raised, for a form to show beside its field, or else for a dialog."""
        try:
            with self.campaign.step(label) as tx:
                result = action(tx)
        except FileProblem as problem:
            if isinstance(problem, FileLost):
                self.look_for_outside_changes()
            raise NotSaved(problem, UnsavedStep(label, action)) from None
        self._announce(tx.outcome)
        return result

    def act_at_length(
        self,
        label: str,
        action: Callable[[Tx], object],
        *,
        real_dice: RealDice = NO_DICE,
        rehearsal: bool = False,
        back_up: bool = False,
    ) -> Outcome | None:
        """A step that may be long, on the worker thread. Gives None if the judge cancels it."""

        def work(progress: Progress) -> Outcome:
            with self.campaign.step(
                label, real_dice=real_dice, progress=progress, rehearsal=rehearsal, back_up=back_up
            ) as tx:
                action(tx)
            return tx.outcome

        outcome = self.at_length(label, work)
        if outcome and not rehearsal:
            self._announce(outcome)
        return outcome

    def at_length(self, label: str, work: Callable[[Progress], T], *, cancellable: bool = True) -> T | None:
        """Nothing on this thread may read the campaign meanwhile; models serve the rows that they hold."""
        return run_long(self._window, label, work, cancellable=cancellable)

    def undo(self) -> None:
        self._reverse("Undid", self.campaign.undo)

    def redo(self) -> None:
        self._reverse("Redid", self.campaign.redo)

    def _reverse(self, verb: str, reverse: Callable[[], Outcome]) -> None:
        if self.look_for_outside_changes():  # the history is shared, so its latest step is not the one that was offered
            raise Refusal("Another window or a command has just changed the campaign. Look at it, and try again.")
        if outcome := self.at_length("Going through the history", lambda _: reverse(), cancellable=False):
            outcome.label = f"{verb}: {outcome.label}"
            self._announce(outcome)

    def _announce(self, outcome: Outcome) -> None:
        if outcome.tables:
            self.changed.emit(outcome.tables)
        self.stepped.emit(outcome)

    def look_for_outside_changes(self) -> bool:
        has_changed = False
        with suppress(FileProblem):  # the next thing that the judge does will report it
            has_changed = not is_busy() and self.campaign.changed_elsewhere()
            if has_changed:
                self.changed.emit(None)
        if self.campaign.loss and not self._is_lost:
            self._is_lost = True
            self.lost.emit()
        return has_changed

    def keep_a_spare(self) -> None:
        if is_busy():
            self._pause.start()
            return
        with suppress(FileProblem):
            self.campaign.keep_a_spare()

    def close(self) -> None:
        self._poll.stop()
        self._pause.stop()
        with suppress(FileProblem):  # everything is already saved
            self.campaign.changed_elsewhere()  # which notices a lost file, whose last state is then worth keeping
            if self.campaign.changed_since_backup:
                self.campaign.back_up("when its file was lost" if self.campaign.loss else "")
        self.campaign.close()

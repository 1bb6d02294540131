"""A month, rehearsed before it is committed. The dice are keyed, so what is shown is what happens."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from acks_desktop.campaign.base.agenda import Question
from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.tx import Outcome, RollKey, ShownRoll
from acks_desktop.campaign.land.domains.review import Amendments, Review, asked, days_left, is_routine, play_month
from acks_desktop.campaign.records.journal.subjects import main_link
from acks_desktop.core.dice import parse_faces, show_faces
from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.core.numbers import count
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.dialogs.review_statements import PursesPage, StatementsPage
from acks_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    column,
    holding,
    label,
    prose,
    refill,
    row,
    scrolled,
    show_lines,
)
from acks_desktop.ui.widgets.fields import Choice, Tick
from acks_desktop.ui.widgets.forms import Dialog
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

RealDice = dict[RollKey, list[int]]


def _advance(
    desk: Desk, days: int, real_dice: RealDice, amendments: Amendments, *, rehearsal: bool
) -> tuple[Outcome, Review]:
    reviews: list[Review] = []
    with desk.read() as view:
        is_a_month = view.calendar.months_later(view.today, 1) == view.today + days
    outcome = desk.act_at_length(
        "Advance 1 month" if is_a_month else f"Advance {count(days, 'day')}",
        lambda tx: reviews.append(play_month(tx, amendments, days)),
        real_dice=real_dice,
        rehearsal=rehearsal,
    )
    if outcome is None:
        raise Cancelled
    return outcome, reviews[0]


def review_month(desk: Desk, parent: QWidget, days: int | None = None) -> None:
    """To the month's end, or for some days that pass it."""
    with desk.read() as view:
        days = days or days_left(view)
    with suppress(Cancelled):
        outcome, review = _advance(desk, days, {}, Amendments(), rehearsal=True)
        if outcome.closes_month:
            MonthReview(desk, parent, days, outcome, review).open()
        else:
            _ask_to_go_until_halted(desk, parent, days, outcome.halts)


def _ask_to_go_until_halted(desk: Desk, parent: QWidget, days: int, halts: list[str]) -> None:
    def advance() -> None:
        _advance(desk, days, {}, Amendments(), rehearsal=False)

    early = "The clock will stop before the month ends, so there is nothing to review yet."
    told = prose(f"{early} It will then say: “{' '.join(halts)}”")
    Dialog(parent, "Something happens first", "Advance until then", advance, told, width=460).open()


class MonthReview(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, days: int, outcome: Outcome, review: Review) -> None:
        self._desk = desk
        self._days = days
        self._amendments = Amendments()
        self._real: RealDice = {}
        with desk.read() as view:
            self._calendar = calendar = view.calendar
            until = calendar.show(view.today + days)
        title = "Advance until the clock stops" if outcome.halts else f"Advance to {until}"
        events: list[Column[Notice]] = [
            Column("Date", lambda event: event.day, calendar.show, 170),
            Column("What happens", lambda event: event.text),
        ]
        self.events = Table("Events", Layout(events, lambda event: event, hint=lambda event: event.text))
        self.rolls = Table(
            "Rolls",
            Layout(self._roll_columns(), lambda roll: roll.key),
            empty="No dice are rolled but the routine ones, if any.",
        )
        self._statements = StatementsPage(desk, lambda: self._amendments, self._amend)
        self._people = PursesPage()
        self._player = Choice("player", "Player", {"": "Everyone"} | {each.name: each.name for each in review.players})
        self._player.widget.setMinimumWidth(160)
        self._routine = Tick("routine", "Show routine rolls")
        self._questions = column(gap=12)
        self._warnings = prose("", "notice")
        self._all_warnings = prose()
        hint = label("To use real dice, double-click a roll's faces and type yours, or their total.", "muted")
        self._pages: dict[str, QWidget] = {
            "Statements": self._statements,
            "People": self._people,
            "Rolls": holding(column(self.rolls, row(self._routine.widget, STRETCH, hint))),
            "Events": self.events,
            "Decisions": scrolled(self._questions),
            "Warnings": scrolled(column(self._all_warnings, STRETCH, margin=GAP)),
        }
        self._tabs = QTabWidget()
        for name, page in self._pages.items():
            self._tabs.addTab(page, name)
        if review.players:
            self._tabs.setCornerWidget(holding(row(label("For", "muted"), self._player.widget, margin=2)))
        for choice in (self._player, self._routine):
            choice.finished.connect(self._sift)
        super().__init__(parent, title, "Advance", self._commit, (self._tabs, 1), self._warnings, width=860)
        self.buttons.insertWidget(0, label("Nothing is saved until you advance.", "muted"))
        self.resize(
            min(1240, max(860, parent.window().width() - 48)), min(760, max(520, parent.window().height() - 48))
        )
        self._show(outcome, review)
        desk.changed.connect(self._catch_up)
        self._tabs.setCurrentIndex(0 if review.domains else list(self._pages).index("Events"))
        self.main_button.setDefault(False)  # Enter belongs to the cell that is being edited
        self.main_button.setFocus()

    def _roll_columns(self) -> list[Column[ShownRoll]]:
        def dice(roll: ShownRoll) -> str:
            return " and ".join(f"{roll.sides.count(die)}d{die}" for die in dict.fromkeys(roll.sides))

        return [
            Column("Roll", lambda roll: roll.label),
            Column("Dice", dice, width=200),
            Column(
                "Faces",
                self._as_rolled,
                width=210,
                symbol=lambda roll: "hand-back-right" if roll.key in self._real else "pencil-outline",
                edit=self._use_real_dice,
            ),
            Column("Result", lambda roll: roll.result),
        ]

    def _as_rolled(self, roll: ShownRoll) -> str:
        """A real total is shown as it was typed."""
        typed = tuple(self._real.get(roll.key, ()))
        return show_faces(roll.faces if roll.faces[: len(typed)] == typed else typed, 10_000)

    def _catch_up(self, tables: object) -> None:
        """Another window or a command has changed the campaign under the review."""
        if tables is None:
            self._try(partial(self._amend, self._amendments))

    def done(self, result: int) -> None:
        self._desk.changed.disconnect(self._catch_up)
        super().done(result)

    def _commit(self) -> None:
        if self._desk.look_for_outside_changes():
            raise Refusal("The campaign was changed from elsewhere, so this review is new. Look at it again.")
        _advance(self._desk, self._days, self._real, self._amendments, rehearsal=False)

    def _show(self, outcome: Outcome, review: Review) -> None:
        self._outcome = outcome
        self._review = review
        self._sift()
        refill(self._questions, *map(self._question, review.questions), STRETCH)
        warnings = review.players_first(outcome.warnings)
        show_lines(self._warnings, warnings, 2)
        self._all_warnings.setText("\n\n".join(warnings))
        numbers = [len(review.domains), len(review.households), 1, 1, len(review.questions), len(outcome.warnings)]
        for place, (title, listed) in enumerate(zip(self._pages, numbers, strict=True)):
            self._tabs.setTabText(place, f"{title} ({listed:,})" if place > 3 else title)
            self._tabs.setTabVisible(place, listed > 0)

    def _sift(self) -> None:
        """To one player's, if one is chosen, and without the routine rolls unless they are asked for."""
        review = self._review
        player = self._player.value()
        own = next((set(each.own) for each in review.players if each.name == player), None)
        events = self._outcome.events
        rolls = [each for each in self._outcome.rolls if own is None or review.is_for(player, each)]
        routine = {each.key for each in rolls if is_routine(each) and each.key not in self._real}
        self.events.show_rows([each for each in events if own is None or (each.link and main_link(each.link) in own)])
        self.rolls.show_rows([each for each in rolls if self._routine.value() or each.key not in routine])
        self.rolls.viewport().update()
        self._routine.box.setText(f"Show {count(len(routine), 'routine roll')}, such as population")
        self._statements.show_review(review, own)
        self._people.show_review(review, own)

    def _question(self, question: Question) -> QWidget:
        default = next(iter(question.options.values()))
        due = self._calendar.show(question.decision.due_day)
        later = {"": f"Decide later (on {due}: {default.lower()})"}
        answer = Choice("answer", question.decision.question, later | question.options)
        answer.show_value(self._amendments.answers.get(asked(question), ""))
        answer.finished.connect(lambda: self._answer(question, answer.value()))
        words = prose(question.decision.question)
        return holding(row((words, 1), (answer.widget, 1), margin=12), "panel")

    def _answer(self, question: Question, option: str) -> None:
        answers = self._amendments.answers | {asked(question): option}
        self._try(partial(self._amend, replace(self._amendments, answers=answers)))

    def _use_real_dice(self, roll: ShownRoll, typed: str) -> None:
        def rehearse() -> None:
            real = {key: faces for key, faces in (self._real | {roll.key: parse_faces(typed)}).items() if faces}
            shown = _advance(self._desk, self._days, real, self._amendments, rehearsal=True)
            self._real = real
            self._show(*shown)

        self._try(rehearse)

    def _amend(self, amendments: Amendments) -> None:
        shown = _advance(self._desk, self._days, self._real, amendments, rehearsal=True)
        self._amendments = amendments
        self._show(*shown)

    def _try(self, change: Callable[[], None]) -> None:
        self.show_refusal(None)
        try:
            with suppress(Cancelled):
                change()
        except Refusal as refusal:
            self.show_refusal(refusal)

"""What is due, what waits for a decision, and what needs attention. Each line leads to its subject."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from acks_desktop.campaign.base import agenda
from acks_desktop.campaign.base.clock import decide
from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.topics import choice_of, topics_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.calendar.coming import on_today
from acks_desktop.campaign.records.journal.queries import happenings
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count, figure, ordinal
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.icons import icon
from acks_desktop.ui.importing import Slice, imports
from acks_desktop.ui.loading import sheet_rules
from acks_desktop.ui.panels.screen import Screen
from acks_desktop.ui.preferences import recall, remember
from acks_desktop.ui.screens.today.demo_tour import things_to_try
from acks_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    Part,
    Pressable,
    button,
    column,
    holding,
    label,
    prose,
    refill,
    row,
    scrolled,
    yielding,
)

_MOST_COMING = 8
_MOST_LATELY = 8
_MOST_OF_THE_WORLD = 6  # groups of warnings that are no player's
_FIRST_ASKED = ("acks_desktop.campaign.land.domains.queries", "acks_desktop.campaign.magic.research.notices")
_FIRST_STEPS = (
    ("hexmap", "Draw a hex map, or import the one that you have.", Link(Subject.MAP)),
    ("domain", "Found a domain, or import your spreadsheet of them.", Link(Subject.DOMAIN)),
    ("character", "Put the party on the roster, or import it.", Link(Subject.CHARACTER)),
)
_MOVING_IN = (
    "Drop a file on this window, or copy rows or text and choose File > Import what is copied. Any order will do. "
    "If play has begun elsewhere, set the day under Campaign > Title and date before the first month closes."
)
_FIRST_QUALITIES_STEPS = (
    _FIRST_STEPS[0],
    ("hero", "Roll up the party's characters, or type them in.", Link(Subject.HERO)),
    ("hero", "See which of the game's numbers are lost, and fill in your own.", Link(Subject.LOST_RULES)),
)


class TodayScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._date = label("", "display")
        self._season = label("", "muted")
        self._unfolded: set[str] = set()
        self._left, self._right = column(gap=2 * GAP), column(gap=2 * GAP)
        page = column(
            self._date,
            self._season,
            GAP,
            row((self._left, 1), (self._right, 1), gap=2 * GAP),
            STRETCH,
            margin=3 * GAP,
            gap=4,
        )
        self._page = scrolled(page)
        self._day: int | None = None
        self.setLayout(column(self._page))
        self.is_checking = desk.loader.is_loading  # warnings and answers need most of the game's code, so they follow
        if self.is_checking:
            desk.loader.hurry(self._checking())

    def _checking(self) -> Iterator[Slice]:
        """Each topic is asked once beforehand, only so that what it needs is loaded a little at a time."""
        if self.desk.has_domains:
            yield from imports(*_FIRST_ASKED)
            yield from sheet_rules(self.desk.book)
        for topic in topics_of(self.desk.campaign.system):
            yield partial(self._rehearse, topic.warnings)
        yield partial(self._rehearse, agenda.questions)
        yield self._finish_checking

    def _rehearse(self, query: Callable[[View], object]) -> None:
        with suppress(Refusal), self.desk.campaign.read() as view:  # the real reading reports it
            query(view)

    def _finish_checking(self) -> None:
        self.is_checking = False
        self.make_stale()
        if self.isVisible():
            self.catch_up()

    def refresh(self, view: View) -> None:
        calendar = view.calendar
        today = view.today
        if today != self._day:
            self._page.verticalScrollBar().setValue(0)
        self._day = today
        month = calendar.place_in_season(calendar.month_number(today)) + 1
        self._date.setText(", ".join(filter(None, (calendar.weekday(today), calendar.show(today)))))
        self._season.setText(f"The {ordinal(month)} month of the season")
        is_acks = view.settings.system == "acks"
        first_steps = _FIRST_STEPS if is_acks else _FIRST_QUALITIES_STEPS
        steps = [
            Notice(text, link) for table, text, link in first_steps if not view.value(f"SELECT 1 FROM {table} LIMIT 1")
        ]
        to_play = [self._line(each, symbol="sword-cross") for each in agenda.to_play(view)]
        questions = [self._question(each, calendar.show(each.due_day)) for each in agenda.waiting(view)]
        coming = [self._line(each, aside=f"in {count((each.day or 0) - today, 'day')}") for each in _soonest(view)]
        lately = [
            self._line(Notice(each.text, each.link), aside=calendar.show(each.day).split(",")[0])
            for each in happenings(view, _MOST_LATELY, with_dice=False)
        ]
        refill(
            self._left,
            *_panel("To begin", self._beginning(steps)),
            *_panel("On the calendar today", [self._line(each, symbol="bell-outline") for each in on_today(view)]),
            *_panel("Waiting for you", [*to_play, *questions]),
            *self._last_panels(view),
            STRETCH,
        )
        refill(
            self._right,
            *self._things_to_try(view),
            *_panel("Coming up", coming),
            *_panel("Lately", lately, "Nothing has happened yet."),
            STRETCH,
        )

    def _things_to_try(self, view: View) -> list[QWidget]:
        def hide() -> None:
            remember("has_toured_the_demo", True)
            self.refresh_now()

        things = [] if recall("has_toured_the_demo", False) else things_to_try(view)
        lines = [self._line(each, symbol="arrow-right-circle-outline") for each in things]
        return _panel("Things to try", [*lines, _link_row("Hide these", hide)] if lines else [])

    def _beginning(self, steps: list[Notice]) -> list[Part]:
        lines: list[Part] = [self._line(each, symbol="arrow-right-circle-outline") for each in steps]
        return [*lines, row(prose(_MOVING_IN, "muted"), margin=6)] if lines else []

    def _last_panels(self, view: View) -> list[QWidget]:
        if self.is_checking:
            return _panel("Needs attention", [], "Checking…")
        under_way = []
        if view.settings.system == "qualities":
            from acks_desktop.campaign.qualities import queries as qualities

            under_way = [self._line(each, symbol="timer-sand") for each in qualities.under_way(view)]
        warnings = self._warnings(view)
        return _panel("Under way", under_way) + _panel("Needs attention", warnings, "Nothing needs attention.")

    def _warnings(self, view: View) -> list[Part]:
        from acks_desktop.campaign.records.journal.actions import restore_warnings
        from acks_desktop.campaign.records.journal.attention import attention

        matters, dismissed = attention(view)
        lines: list[Part] = []
        for player, groups in matters:
            if player or len(matters) > 1:
                lines.append(row(yielding(label(player or "Elsewhere", "strong")), margin=6))
            shown = groups if player or "" in self._unfolded else groups[:_MOST_OF_THE_WORLD]
            for group in shown:
                lines += self._group(group)
            if hidden := sum(map(len, groups[len(shown) :])):
                lines.append(_link_row(f"Show {count(hidden, 'more warning')}", partial(self._unfold, "")))
        if dismissed:
            restore = partial(self.desk.act, "Restore warnings", restore_warnings)
            lines.append(_link_row(f"Restore {count(dismissed, 'dismissed warning')}", restore))
        return lines

    def _group(self, group: list[Notice]) -> list[Part]:
        """Three or more alike are one line, until they are unfolded."""
        first = group[0]
        if len(group) < 3 or first.text in self._unfolded:
            return [self._warning(each, [each]) for each in group]
        more = _link_row(f"and {figure(len(group) - 1)} more like it", partial(self._unfold, first.text))
        return [self._warning(first, group), more]

    def _warning(self, notice: Notice, standing_for: list[Notice]) -> Part:
        from acks_desktop.campaign.records.journal.actions import dismiss_warnings

        texts = [each.text for each in standing_for]

        def dismiss() -> None:
            self.desk.act(f"Dismiss {count(len(texts), 'warning')}", lambda tx: dismiss_warnings(tx, texts))

        cross = button("", dismiss, "close", "quiet", "Dismiss until it changes")
        cross.setAccessibleName(f"Dismiss: {notice.text}")
        return row((self._line(notice, symbol="alert-outline"), 1), cross, gap=0)

    def _unfold(self, key: str) -> None:
        self._unfolded.add(key)
        self.refresh_now()

    def _line(self, notice: Notice, *, aside: str = "", symbol: str = "") -> QWidget:
        lead = label(aside, "muted")
        lead.setAlignment(Qt.AlignmentFlag.AlignTop)
        lead.setFixedWidth(104 if aside else 20)
        if symbol:
            lead.setPixmap(icon(symbol, "accent").pixmap(18, 18))
        layout = row(lead, (prose(notice.text), 1), margin=6)
        if notice.link is None:
            return holding(layout)
        line = Pressable("linkRow")
        line.setAccessibleName(notice.text)
        line.setLayout(layout)
        line.pressed.connect(partial(self.desk.go, notice.link))
        return line

    def _question(self, decision: agenda.Waiting, due: str) -> QVBoxLayout:
        asking = prose(decision.question)
        if self.is_checking:
            stand_in = button("…", lambda: None)  # so that the lines below do not move when the answers come
            stand_in.setEnabled(False)
            return column(asking, row(stand_in, STRETCH), label(f"To be decided by {due}", "caption"), margin=6, gap=4)
        options = choice_of(decision.kind).options

        def answer(option: str) -> None:
            self.desk.act(options[option], lambda tx: decide(tx, decision.id, option))

        answers = [button(text, partial(answer, option)) for option, text in options.items()]
        default = label(f"Otherwise, on {due}: {next(iter(options.values())).lower()}", "caption")
        rows = [row(*answers[start : start + 3], STRETCH) for start in range(0, len(answers), 3)]
        return column(asking, *rows, yielding(default), margin=6, gap=4)


def _soonest(view: View) -> list[Notice]:
    """However busy the month is, its end is among them."""
    coming = agenda.coming(view)
    closing = view.calendar.first_day(view.settings.open_month + 1)
    last = [each for each in coming if each.day == closing][:1]
    if last and last[0] not in coming[:_MOST_COMING]:
        return coming[: _MOST_COMING - 1] + last
    return coming[:_MOST_COMING]


def _link_row(text: str, clicked: Callable[[], object]) -> Part:
    return row(34, button(text, clicked, role="link"), STRETCH, gap=0)


def _panel(title: str, lines: Sequence[Part], otherwise: str = "") -> list[QWidget]:
    if not lines and not otherwise:
        return []
    body = lines or [row(label(otherwise, "muted"), margin=6)]
    return [holding(column(row(label(title, "heading"), margin=6), *body, margin=10, gap=0), "panel")]


create = TodayScreen

"""The party, the minutes and the adventure, above the pages for tests, combat, magic and treasure."""

from functools import partial

from PySide6.QtWidgets import QStackedLayout

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities import table_actions as actions
from acks_desktop.campaign.qualities.advancement_actions import award_points
from acks_desktop.campaign.qualities.game_in_play import clock_time, party, play
from acks_desktop.campaign.qualities.queries import HeroSheet, latest, sheet
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.qualities import Foe
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.screen import Pages, Screen
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.screens.qualities.table.combat import CombatPage
from acks_desktop.ui.screens.qualities.table.magic import EffectsPage, ItemsPage
from acks_desktop.ui.screens.qualities.table.scene import NOBODY, Scene
from acks_desktop.ui.screens.qualities.table.treasure import TreasurePage
from acks_desktop.ui.screens.qualities.table.trial import TrialPage
from acks_desktop.ui.widgets.basics import (
    GAP,
    button,
    column,
    empty_page,
    holding,
    label,
    prose,
    row,
    show_lines,
    yielding,
)
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, whole_field
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_STEPS = (1, 5, 30)  # minutes
_TALLEST_PARTY = 184  # pixels; a longer list scrolls


def _state(shown: HeroSheet) -> str:
    earned = ["Level due"] if shown.levels_due else []
    states = [*earned, *(each.name for each in shown.conditions)]
    return ", ".join(states) if len(states) <= 2 else f"{states[0]} and {len(states) - 1} more"


_COLUMNS: list[Column[HeroSheet]] = [
    Column("Name", lambda each: each.hero.name, width=140),
    Column("Class", lambda each: f"{each.class_name} {each.hero.level}", width=124),
    Column("Vitality", lambda each: f"{each.hero.vitality} of {each.hero.max_vitality}", width=80, right=True),
    Column(
        "Astral",
        lambda each: f"{each.hero.astral} of {each.hero.max_astral}" if each.hero.max_astral else None,
        width=80,
        right=True,
    ),
    Column("Attack", lambda each: each.stats.attack.text, width=54, right=True),
    Column("Defence", lambda each: each.stats.defence.text, width=62, right=True),
    Column("Protection", lambda each: each.stats.protection.text, width=74, right=True),
    Column("Points", lambda each: each.points.text, width=62, right=True),
    Column("Now", _state, ink=lambda _: "accent"),
]


class TableScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scene = NOBODY
        self._acting = Acting(desk)
        self.why = WhyPanel(desk)
        self._title = yielding(label("", "title"))
        self._time = label("", "title")
        self._latest = prose("", "notice")
        self.party = Table("Party", Layout(_COLUMNS, lambda each: each.id), sortable=False)
        self.why.watch(self.party, self._explain)
        self.party.picked.connect(self._turned)
        self.party.opened.connect(lambda shown: desk.go(Link(Subject.HERO, shown.id)))
        self._begin = button("Begin an adventure…", self._begin_adventure, "flag-outline", "primary")
        self._end = button("End the adventure…", self._end_adventure, "flag-checkered")
        self.pages = Pages[Scene](
            {
                "Test a Quality": partial(TrialPage, desk, self.why),
                "Combat": partial(CombatPage, desk, self.why),
                "Magic items": partial(ItemsPage, desk),
                "Effects": partial(EffectsPage, desk),
                "Treasure and secrets": partial(TreasurePage, desk),
            },
            self._turned,
        )
        minutes = [
            button(f"+{step} min", partial(self._pass, step), role="quiet", hint=f"Let {count(step, 'minute')} pass")
            for step in _STEPS
        ]
        heading = row(
            (self._title, 1),
            self._time,
            row(*minutes, button("Wait…", self._wait, "timer-sand", "quiet"), gap=0),
            GAP,
            button("Award points…", self._award, "star-outline"),
            self._begin,
            self._end,
        )
        self._acting.setLayout(column(self.party, self._latest, (self.pages, 1)))
        self._stack = QStackedLayout(self)
        self._stack.addWidget(
            empty_page(
                "dice-d20-outline",
                "Nobody is at the table",
                "Tests, combat, magic items and treasure are run here, for the characters who are with the party.",
                button("Go to the roster", partial(desk.go, Link(Subject.HERO)), "account-group-outline", "primary"),
            )
        )
        self._stack.addWidget(holding(column(heading, row((self._acting, 1), self.why, gap=2 * GAP), margin=2 * GAP)))

    def refresh(self, view: View) -> None:
        members = [sheet(view, hero.id) for hero in party(view)]
        state = play(view)
        self._stack.setCurrentIndex(int(bool(members)))
        self.party.show_rows(members)
        if not members:
            return
        self.party.fit_height()
        self.party.setFixedHeight(min(self.party.height(), _TALLEST_PARTY))
        self._title.setText(state.adventure or "Between adventures")
        self._time.setText(clock_time(state.minute))
        self._begin.setVisible(not state.adventure)
        self._end.setVisible(bool(state.adventure))
        show_lines(self._latest, [text[:300]] if (text := latest(view)) else [])
        self._show_page(view)

    def _show_page(self, view: View) -> None:
        members = list(self.party.rows.rows)
        self._scene = Scene(members, (self.party.current() or members[0]).id)
        self.party.setHidden(self.pages.tabText(self.pages.currentIndex()) == "Combat" and bool(view.first(Foe)))
        self.pages.show_subject(view, self._scene)
        self.why.refresh(None)

    def _turned(self) -> None:
        with self.desk.read() as view:
            self._show_page(view)

    def _explain(self) -> Line | None:
        shown = self.party.current()
        if shown is None:
            return None
        stats = shown.stats
        title = _COLUMNS[self.party.currentIndex().column()].title
        lines = {line.label: line for line in (shown.vitality, stats.attack, stats.defence, stats.protection)}
        return (lines | {"Astral": shown.astral}).get(title, shown.points)

    def _pass(self, minutes: int) -> None:
        self.desk.act(f"Let {count(minutes, 'minute')} pass", lambda tx: actions.pass_minutes(tx, minutes))

    def _wait(self) -> None:
        self._acting.ask_to(
            "Let time pass", "Wait", [whole_field("minutes", "Minutes")], actions.pass_minutes, values={"minutes": 60}
        )

    def _begin_adventure(self) -> None:
        self._acting.ask_to("Begin an adventure", "Begin", [Typed("name", "Name")], actions.begin_adventure)

    def _end_adventure(self) -> None:
        self._acting.ask_to(
            "End the adventure",
            "End it",
            [whole_field("points", "Adventure Points for each"), Tick("resting", "The party rests")],
            actions.end_adventure,
            values={"points": 0, "resting": True},
            intro="Every effect ends, and each Magician may try the wand again.",
        )

    def _award(self) -> None:
        fields = [
            whole_field("points", "Adventure Points"),
            Choice("hero_id", "To", {None: "The whole party", **self._scene.names}),
            Typed("reason", "For", placeholder="A clever plan"),
            Tick("shared", "Shared, not each"),
        ]
        self._acting.ask_to("Award points", "Award", fields, award_points)


create = TableScreen

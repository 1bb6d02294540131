"""Whether the frontier acts, how likely each domain is to be raided, and what has been heard."""

from functools import partial

from acks_desktop.campaign.adventure.war import frontier, frontier_actions, queries
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.options import options_of
from acks_desktop.campaign.base.settings_actions import set_options
from acks_desktop.campaign.base.view import View
from acks_desktop.core.explain import Line
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.war.page import WarPage
from acks_desktop.ui.widgets.basics import STRETCH, button, column, prose, row
from acks_desktop.ui.widgets.fields import Tick
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_MOST_SHOWN = 200
_ABOUT = (
    "As each month closes, followed domains may meet bandits, raiders, monsters that would settle, and events. "
    "Each comes to Today as a decision. Towns and carousers hear rumors, which go into the packets."
)


class FrontierPage(WarPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._acts = Tick("frontier", "The frontier acts")
        self._acts.finished.connect(lambda: self.do("The frontier acts", set_options, frontier=self._acts.value()))
        risks: list[Column[tuple[int, str, Line]]] = [
            Column("Followed domain", lambda each: each[1]),
            Column("Chance of a raid", lambda each: each[2].value, "{}%".format, 130, right=True),
        ]
        self._domains = Table("Followed domains", Layout(risks, lambda each: each[0]), empty="No domain is followed.")
        self.explains(self._domains, lambda each: each[2])
        heard: list[Column[tuple[int, int, str, str]]] = [
            self.day_column("Date", lambda each: each[1]),
            Column("Rumor", lambda each: each[2]),
            Column("The truth", lambda each: each[3], width=220),
        ]
        layout = Layout(heard, lambda each: each[0], hint=lambda each: f"{each[2]}\n{each[3]}")
        self._rumors = Table("Rumors", layout, empty="Nothing has been heard yet.")
        raid = button("A raid now", partial(self._stir, "raid"), "skull-outline")
        event = button("An event now", partial(self._stir, "event"), "dice-multiple-outline")
        self._domains.enables(raid, event)
        events = button(
            "Change the events", partial(desk.go, Link(Subject.HOUSE_RULES)), "gavel", "link", "They are under War"
        )
        self.setLayout(
            column(
                self._acts.widget,
                prose(_ABOUT, "muted"),
                (self._domains, 1),
                row(raid, event, STRETCH, events),
                (self._rumors, 1),
            )
        )

    def fill(self, view: View) -> None:
        self._acts.show_value(options_of(view).frontier)
        self._domains.show_rows(frontier.raid_chances(view))
        self._rumors.show_rows(queries.rumors(view, _MOST_SHOWN))

    def _stir(self, what: str) -> None:
        domain_id, name, _ = self._domains.chosen()
        self.do(f"{what.capitalize()} in {name}", frontier_actions.stir_up, domain_id, what)
        self.desk.go(Link(Subject.TODAY))

"""Each siege, and what is done with a stronghold that has fallen."""

from collections.abc import Callable
from functools import partial

from acks_desktop.campaign.adventure.war import engagements, siege_actions
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.subjects import aloud
from acks_desktop.ui.screens.war.page import ListedPage
from acks_desktop.ui.widgets.basics import STRETCH, button, column, empty_page, holding, label, prose, row, yielding
from acks_desktop.ui.widgets.choices import characters, ruler_choice
from acks_desktop.ui.widgets.fields import whole_field
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


class SiegesPage(ListedPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        listed: list[Column[tuple[int, str]]] = [Column("Stronghold", lambda each: each[1], symbol=lambda _: "castle")]
        self.listing = Table("Sieges", Layout(listed, lambda each: each[0]), sortable=False)
        told: list[Column[tuple[int, int, str]]] = [
            self.day_column("Date", lambda each: each[1]),
            Column("What has happened", lambda each: each[2]),
        ]
        self._story = Table("The siege so far", Layout(told, lambda each: each[0]), sortable=False)
        self._name = yielding(label("", "title"))
        self._state = prose("", "muted")
        self._cards = why.cards(4, notes=False)
        self._card_row = holding(row(*((card, 1) for card in self._cards)))
        self._besieging = holding(
            row(
                button("Assault", partial(self._fight, "Assault", siege_actions.assault), "ladder", "primary"),
                button("Sally out", partial(self._fight, "Sally from", siege_actions.sally), "door-open"),
                button("Surrender", partial(self._order, "Surrender", siege_actions.surrender), "flag-outline"),
                button("Stores…", self._ask_for_stores),
                STRETCH,
                button("Lift the siege", partial(self._order, "Leave", siege_actions.lift_siege), role="quiet"),
            )
        )
        self._occupying = holding(
            row(
                button("Conquer…", self._ask_to_conquer, "crown-outline", "primary"),
                button("Sack it", self._sack, "fire"),
                STRETCH,
                button("Give it back", partial(self._order, "Leave", siege_actions.lift_siege), role="quiet"),
            )
        )
        army = button(
            "The besiegers", lambda: desk.go(Link(Subject.ARMY, self._report.siege.army_id)), "sword-cross", "link"
        )
        self.arrange(
            column(self.listing),
            column(
                column(row((self._name, 1), army), self._state, gap=0),
                self._card_row,
                (self._story, 1),
                self._besieging,
                self._occupying,
            ),
            empty_page(
                "castle",
                "No stronghold is besieged",
                "An army that marches to an enemy's stronghold lays siege to it. Each week its engines batter the "
                "walls, and its blockade eats into the stores.",
                button("Go to the armies", partial(desk.go, Link(Subject.ARMY))),
            ),
        )

    def load_rows(self, view: View) -> list[tuple[int, str]]:
        return view.rows("SELECT siege.id, name FROM siege JOIN domain ON domain.id = domain_id ORDER BY 1")

    def show_detail(self, view: View) -> None:
        self._report = report = engagements.siege_report(view, self.current_id)
        is_taken = report.siege.next_day is None
        self._name.setText(f"The {'occupation' if is_taken else 'siege'} of {report.domain}")
        self._state.setText(f"{report.army} · {report.state}")
        for card, line in zip(self._cards, report.figures, strict=True):
            card.show_line(line)
        self._story.show_rows(engagements.story_of(view, report.siege))
        self._occupying.setVisible(is_taken)
        for widget in (self._card_row, self._besieging):
            widget.setVisible(not is_taken)

    def _order(self, verb: str, action: Callable[[Tx, int], int | None]) -> int | None:
        done: int | None = self.do(f"{verb} {self._report.domain}", action, self.current_id)
        return done

    def _fight(self, verb: str, action: Callable[[Tx, int], int | None]) -> None:
        if battle_id := self._order(verb, action):
            self.desk.go(Link(Subject.BATTLE, battle_id))

    def _ask_for_stores(self) -> None:
        fields = [whole_field("days", "Days of stores")]
        values = {"days": self._report.siege.stores}
        self.ask_to("The garrison's stores", "Apply", fields, siege_actions.set_stores, self.current_id, values=values)

    def _sack(self) -> None:
        siege = self._report.siege
        self.do(f"Sack {self._report.domain}", aloud(siege_actions.pillage), siege.army_id, siege.domain_id)

    def _ask_to_conquer(self) -> None:
        with self.desk.read() as view:
            ruler = ruler_choice(characters(view, "A steward"), "New ruler")
        intro = "It becomes a vassal of the victor, and its wars end. Its old ruler loses the stronghold and its XP."
        self.ask_to(
            f"Conquer {self._report.domain}", "Conquer", [ruler], siege_actions.annex, self.current_id, intro=intro
        )

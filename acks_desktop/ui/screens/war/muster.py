"""A realm's whole strength, its wars and the prisoners of them."""

from acks_desktop.campaign.adventure.war import army_actions, battle_actions, queries
from acks_desktop.campaign.adventure.war.queries import CaptivesRow, StrengthRow
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.mustering import ask_to_raise
from acks_desktop.ui.screens.war.page import WarPage
from acks_desktop.ui.widgets.basics import STRETCH, button, column, label, row
from acks_desktop.ui.widgets.choices import domain_choice, domains
from acks_desktop.ui.widgets.fields import Choice
from acks_desktop.ui.widgets.models import Column, Layout, figure_column, gold_column
from acks_desktop.ui.widgets.tables import Table

_LIKELIEST = (
    "SELECT id FROM domain ORDER BY id NOT IN (SELECT attacker_id FROM war), liege_id IS NOT NULL, ruler_id IS NULL, id"
    " LIMIT 1"
)


class MusterPage(WarPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._realm = Choice("realm", "Realm", {}, searchable=True)
        self._realm.finished.connect(self._chosen)
        self._realm.widget.setMinimumWidth(260)
        self._cards = why.cards(4, notes=False)
        columns: list[Column[StrengthRow]] = [
            Column("From", lambda each: each.source),
            Column("Troops", lambda each: each.what),
            figure_column("Men", lambda each: each.men, 72),
            gold_column("Worth", lambda each: each.worth or None, 100),
        ]
        self._strength = Table("Strength", Layout(columns, lambda each: each.key), empty="There is no domain yet.")
        self.explains(self._strength, lambda each: each.figures)
        wars: list[Column[tuple[int, str]]] = [Column("Wars", lambda each: each[1])]
        self._wars = Table("Wars", Layout(wars, lambda each: each[0]), sortable=False, empty="All are at peace.")
        held: list[Column[CaptivesRow]] = [
            Column("Prisoners", lambda each: each.who),
            Column("Of", lambda each: each.home, width=104),
            Column("Held by", lambda each: each.holder, width=104),
            gold_column("Ransom", lambda each: each.ransom, 96),
        ]
        self._captives = Table("Prisoners", Layout(held, lambda each: each.id), empty="Nobody is held.")
        for table in (self._wars, self._captives):
            table.fit_height(4)
        peace = button("Make peace", self._make_peace, "handshake-outline")
        ransom = button("Take the ransom", lambda: self._free(for_ransom=True), "cash")
        free = button("Set them free", lambda: self._free(for_ransom=False))
        self._wars.enables(peace)
        self._captives.enables(free)
        self._captives.enables(ransom, when=lambda each: each.ransom)
        raising = button("Raise an army…", lambda: ask_to_raise(self, self.current_id or None), "plus", "primary")
        company = button("A free company…", lambda: ask_to_raise(self, None), hint="Of a character who has no domain")
        self.setLayout(
            column(
                row(label("Realm", "muted"), self._realm.widget, STRETCH, company, raising),
                row(*((card, 1) for card in self._cards)),
                (self._strength, 1),
                row(
                    (column(self._wars, row(button("Declare war…", self._declare, "fire"), peace, STRETCH)), 2),
                    (column(self._captives, row(ransom, free, STRETCH)), 3),
                ),
            )
        )

    def _chosen(self) -> None:
        try:
            chosen = self._realm.value()
        except Refusal:
            chosen = self.current_id
        self._realm.show_value(chosen)
        if chosen and chosen != self.current_id:
            self.turn_to(chosen)

    def fill(self, view: View) -> None:
        names = domains(view)
        if self.current_id not in names:
            self.current_id = view.value(_LIKELIEST) or 0
        self._realm.set_options(names)
        self._realm.show_value(self.current_id)
        strength = queries.realm_strength(view, self.current_id) if self.current_id else queries.Strength([], [])
        self._strength.show_rows(strength.rows)
        for card in self._cards:
            card.setVisible(bool(strength.totals))
        for card, line in zip(self._cards, strength.totals, strict=False):
            card.show_line(line)
        self._wars.show_rows(list(queries.wars(view).items()))
        self._captives.show_rows(queries.captives(view))

    def _declare(self) -> None:
        with self.desk.read() as view:
            fields = [domain_choice(view, "attacker_id", "Who"), domain_choice(view, "defender_id", "Against")]
        if not self.current_id:
            raise Refusal("There is no domain yet.")
        intro = "Vassals take their liege's side. Enemy armies fight when they meet."
        values = {"attacker_id": self.current_id}
        self.ask_to("Declare war", "Declare", fields, army_actions.declare_war, values=values, intro=intro)

    def _make_peace(self) -> None:
        self.do("Make peace", army_actions.make_peace, self._wars.chosen()[0])

    def _free(self, *, for_ransom: bool) -> None:
        captives = self._captives.chosen()
        title = f"{'Ransom' if for_ransom else 'Free'} {captives.who}"
        self.do(title, battle_actions.free_captives, captives.id, for_ransom=for_ransom)

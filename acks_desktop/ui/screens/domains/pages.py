"""A domain's orders, details and morale."""

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.domains.actions import edit_domain, slay_bandits
from acks_desktop.campaign.domains.queries import DomainReport
from acks_desktop.campaign.hirelings.queries import garrison_of
from acks_desktop.campaign.view import View
from acks_desktop.core.money import gp, percent
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.characters.build import ALIGNMENTS
from acks_desktop.rules.domains import morale
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, label, row, yielding
from acks_desktop.ui.widgets.editing import EditPage
from acks_desktop.ui.widgets.explaining import WhyPanel
from acks_desktop.ui.widgets.fields import (
    Choice,
    Notes,
    Tick,
    Typed,
    money_field,
    number_field,
    rate_field,
    whole_field,
)
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.founding import lieges, people


class _DomainPage(EditPage):
    def show_subject(self, view: View, report: DomainReport) -> None:
        self.show_row(report.domain.id, report.domain.name, report.domain.model_dump())


class OrdersPage(_DomainPage):
    def __init__(self, desk: Desk) -> None:
        rules = desk.book.domains
        fields = [
            money_field(
                "tax_rate", "Tax a family", hint=f"{gp(rules.usual_tax)} is normal. More costs morale; less earns it."
            ),
            money_field("garrison_rate", "Garrison a family"),
            whole_field(
                "festivals",
                "Festivals a season",
                hint=f"{rules.usual_festivals} is expected. Each costs {gp(rules.festival)} a family.",
            ),
            money_field(
                "investment",
                "Investment a month",
                hint=f"Each full {gp(rules.growth.investment_a_die)} draws 1d{rules.growth.die} families.",
            ),
            Tick(
                "pays_tithe",
                "Pay the tithe",
                hint=f"{percent(rules.tithe)} of gross revenue. Withholding it costs morale.",
            ),
            Tick(
                "adventuring",
                "The ruler adventures",
                hint="And keeps the domain secure. Fame draws families each month.",
            ),
            rate_field(
                "liege_rate",
                "Tax to the liege",
                hint=f"Of gross revenue; {percent(rules.liege_tax)} is usual. Owed only if there is a liege.",
            ),
        ]
        self._effect = yielding(label("", "muted", wrap=True))
        super().__init__(desk, edit_domain, fields, 2, self._effect)

    def show_subject(self, view: View, report: DomainReport) -> None:
        super().show_subject(view, report)
        kind = view.book.domains.classifications[report.domain.classification]
        self.form.set_hint(
            "garrison_rate", f"{gp(kind.garrison)} is normal in a {kind.name.lower()} domain. Less costs morale."
        )
        if troops := garrison_of(view, report.domain.id):
            listed = ", ".join(f"{band.name} × {band.hireling.quantity}" for band in troops)
            self.form.set_hint(
                "garrison_rate", f"{gp(kind.garrison)} is normal. These troops count toward it: {listed}."
            )
        self._effect.setText(
            f"These orders net {report.ledger.cash.text} this month, and put "
            f"{report.next_morale_roll.text} on the next morale roll."
        )


class DetailsPage(_DomainPage):
    def __init__(self, desk: Desk) -> None:
        rules = desk.book.domains
        self._ruler, self._liege = (
            Choice("ruler_id", "Ruler", {}, searchable=True),
            Choice("liege_id", "Liege", {}, searchable=True),
        )
        fields = [
            Typed("name", "Name"),
            self._ruler,
            self._liege,
            Choice("classification", "Classification", {key: kind.name for key, kind in rules.classifications.items()}),
            Choice("race", "People", {key: race.name for key, race in rules.races.items()}),
            Choice("alignment", "Their alignment", {"": "The ruler's", **ALIGNMENTS}),
            whole_field("families", "Families"),
            money_field("land_rate", "Land revenue a family"),
            money_field("stronghold", "Stronghold value"),
            number_field("unplaced_hexes", "Hexes not on a map"),
            Notes("notes", "Notes"),
        ]
        super().__init__(desk, edit_domain, fields, 3)

    def show_subject(self, view: View, report: DomainReport) -> None:
        self._ruler.set_options(people(view))
        self._liege.set_options(lieges(view))
        super().show_subject(view, report)
        self.form.set_hint("unplaced_hexes", report.size_why)


class MoralePage(_DomainPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        rules = desk.book.domains.morale
        fields = [
            Choice(
                "morale",
                "Morale now",
                {score: morale.morale_name(score, rules) for score in sorted(rules.levels, reverse=True)},
            ),
            Tick("new_religion", "A new religion this season"),
        ]
        self._cards = why.cards(2)
        self._effects = yielding(label(wrap=True))
        self._slay = button("Slay bandits…", self._ask_slain, "sword")
        self._defeat = button("The rebel hero is defeated", self._defeat_hero, "flag-outline")
        cards, actions = row(*((card, 1) for card in self._cards)), row(self._slay, self._defeat, STRETCH)
        super().__init__(
            desk, edit_domain, fields, 2, GAP, cards, GAP, label("Effects", "heading"), self._effects, actions
        )

    def show_subject(self, view: View, report: DomainReport) -> None:
        super().show_subject(view, report)
        domain, rules = report.domain, view.book.domains
        self._cards[0].show_line(report.base_morale, "where morale drifts to")
        self._cards[1].show_line(report.next_morale_roll, count(len(report.next_morale_roll.parts), "modifier"))
        self._effects.setText("\n".join(report.morale_effects))
        self._bandits = morale.bandits(domain.families, domain.morale, rules.morale)
        self._slay.setVisible(self._bandits > 0)
        self._defeat.setVisible(domain.rebel_hero > 0)

    def _ask_slain(self) -> None:
        ask(
            self,
            "Slay bandits",
            "Slay",
            [whole_field("slain", "How many")],
            lambda given: self.desk.act("Slay bandits", lambda tx: slay_bandits(tx, self.row_id, **given)),
            intro=f"{figure(self._bandits)} are at large. Each one slain costs the domain a family.",
        )

    def _defeat_hero(self) -> None:
        self.desk.act("Defeat the rebel hero", lambda tx: edit_domain(tx, self.row_id, rebel_hero=0))


def history_page() -> QWidget:
    from acks_desktop.ui.screens.domains.history import HistoryPage  # pyqtgraph is slow to import

    return HistoryPage()

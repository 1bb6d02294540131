"""A domain's orders and details."""

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.realm_actions import conquer
from acks_desktop.core.money import gp, percent
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.rules.tables.domains import DomainRules
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.domains.page import DomainPage
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.basics import STRETCH, button, prose, row, scrolled_page
from acks_desktop.ui.widgets.choices import domain_choice, ruler_choice
from acks_desktop.ui.widgets.fields import (
    Choice,
    Field,
    Notes,
    Tick,
    Typed,
    money_field,
    number_field,
    rate_field,
    whole_field,
)


def order_fields(rules: DomainRules) -> list[Field]:
    growth = rules.growth
    return [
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
            hint=f"Each full {gp(growth.investment_a_die)} draws 1d{growth.die} families.",
        ),
        Tick(
            "pays_tithe", "Pay the tithe", hint=f"{percent(rules.tithe)} of gross revenue. Withholding it costs morale."
        ),
        Tick("adventuring", "The ruler adventures", hint="Fame draws families, while the domain is secure."),
    ]


class OrdersPage(DomainPage):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        rules = desk.book.domains
        steady = f"Unticked, it is in the background: held within {percent(rules.steady_within)} of its families."
        self._form = self.own_fields(
            2,
            *order_fields(rules),
            rate_field(
                "liege_rate", "Tax to the liege", hint=f"Of gross revenue; {percent(rules.liege_tax)} is usual."
            ),
            Tick("followed", "Follow this domain", hint=steady),
        )
        self._effect = prose("", "muted")
        self.setLayout(scrolled_page(self._form, self._effect))

    def fill(self, view: View) -> None:
        report = self.subject
        kind = view.book.domains.classifications[report.domain.classification]
        normal = gp(kind.garrison + report.ledger.holding.garrison_extra)
        troops = report.ledger.holding.troop_wages
        more = f"Troops worth {gp(troops)} count toward it." if troops else "Less costs morale."
        self._form.set_hint("garrison_rate", f"{normal} is normal here. {more}")
        self._effect.setText(
            f"These orders net {report.ledger.cash.text} this month, {report.average_month.text} in an average one, "
            f"and put {report.next_morale_roll.text} on the next morale roll."
        )


class DetailsPage(DomainPage):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        rules = desk.book.domains
        self._ruler = ruler_choice({})
        self._liege = Choice("liege_id", "Liege", {}, searchable=True)
        self._form = self.own_fields(
            3,
            Typed("name", "Name"),
            self._ruler,
            self._liege,
            Choice("classification", "Classification", {key: kind.name for key, kind in rules.classifications.items()}),
            Choice("race", "People", {key: race.name for key, race in rules.races.items()}),
            Choice("alignment", "Their alignment", {"": "The ruler's", **ALIGNMENTS}),
            whole_field("families", "Families"),
            money_field("land_rate", "Land revenue a family"),
            money_field("stronghold", "Stronghold value"),
            Choice(
                "title",
                "The ruler's title",
                {"": "", **{each: each for each in desk.book.realms.titles.values()}},
                free=True,
            ),
            number_field("unplaced_hexes", "Hexes not on a map"),
            Notes("notes", "Notes", height=64),
        )
        self.setLayout(scrolled_page(self._form, row(button("Conquered…", self._conquer, "sword-cross"), STRETCH)))

    def fill(self, view: View) -> None:
        report = self.subject
        self._ruler.set_options(choices.characters(view, "Nobody"))
        self._liege.set_options(choices.domains(view, "Nobody"))
        self._form.set_hint("unplaced_hexes", report.size_why)

    def _conquer(self) -> None:
        with self.desk.read() as view:
            fields: list[Field] = [
                ruler_choice(choices.characters(view, "Nobody"), "New ruler"),
                domain_choice(view, "liege_id", "New liege", "Nobody"),
                money_field("damage", "Damage to the stronghold", placeholder="None"),
            ]
        intro = "The old ruler loses the XP of what he or she built here, until it is taken back. The garrison leaves."
        self.ask_to(f"{self.domain.name} is conquered", "Conquer", fields, conquer, self.domain.id, intro=intro)


def history_page(desk: Desk) -> QWidget:
    from acks_desktop.ui.screens.domains.history import HistoryPage  # pyqtgraph is slow to import

    return HistoryPage(desk)

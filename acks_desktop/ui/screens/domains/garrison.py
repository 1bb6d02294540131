"""A domain's troops, against what it needs."""

from acks_desktop.campaign.adventure.war.army_actions import muster, release_unit
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.estate import garrison_lines
from acks_desktop.campaign.land.domains.stronghold_actions import raise_troops
from acks_desktop.campaign.people.hirelings.actions import dismiss_hirelings, edit_hirelings, split_hirelings
from acks_desktop.campaign.people.hirelings.queries import HirelingBand, garrison_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import divide_up, figure, parse_whole
from acks_desktop.store.tables.war import Army, Unit
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.mustering import ask_to_raise
from acks_desktop.ui.screens.domains.page import DomainPage
from acks_desktop.ui.widgets.basics import STRETCH, button, column, retitle, row
from acks_desktop.ui.widgets.fields import Choice, Tick, money_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout, gold_column
from acks_desktop.ui.widgets.tables import Table


def _absence(band: HirelingBand) -> str:
    if band.hireling.away:
        return "Away" if band.hireling.paid else "Away, unpaid"
    return "" if band.hireling.paid else "Unpaid"


class GarrisonPage(DomainPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self._cards = why.cards(2)
        self._wanting = 0
        columns: list[Column[HirelingBand]] = [
            Column("Troops", lambda band: band.name),
            Column("Number", lambda band: band.hireling.quantity, figure, 68, True, edit=self._renumber),
            gold_column("Each", lambda band: band.hireling.wage, 68),
            gold_column("Worth", lambda band: band.hireling.wage * band.hireling.quantity, 80),
            Column(
                "",
                _absence,
                width=100,
                ink=lambda _: "muted",
            ),
        ]
        empty = "No troops are listed, so the flat rate pays for the whole garrison."
        self._table = Table("Garrison", Layout(columns, lambda band: band.hireling.id), empty=empty)
        self._away = button("Send away…", self._send, "arrow-right-bold-outline")
        self._dismiss = button("Dismiss", self._dismiss_band, "account-remove-outline", "quiet")
        form = self.own_fields(
            2,
            money_field(
                "garrison_rate", "Flat rate a family", hint="Troops count toward it. At 0, only they are paid."
            ),
            Tick(
                "attacked",
                "Under attack this month",
                hint="An enemy on the map ticks it. Troops away then do not count.",
            ),
        )
        raising = button("Raise an army…", lambda: ask_to_raise(self, self.domain.id), "sword-cross")
        buttons = row(button("Add troops…", self._add, "plus"), self._away, raising, STRETCH, self._dismiss)
        self.setLayout(column(row(*((card, 1) for card in self._cards)), form, (self._table, 1), buttons))
        self._table.settled.connect(self._enable)

    def fill(self, view: View) -> None:
        report = self.subject
        required, actual = garrison_lines(view, report)
        over = actual.value - required.value
        self._wanting = required.value - report.ledger.holding.troop_wages
        self._cards[0].show_line(required, "a month")
        self._cards[1].show_line(
            actual, f"{gp(abs(over))} {'over' if over > 0 else 'short'}" if over else "just enough"
        )
        self._table.show_rows(garrison_of(view, report.domain.id))

    def _enable(self) -> None:
        band = self._table.current()
        retitle(self._away, "Bring home" if band and band.hireling.away else "Send away…")
        for each in (self._away, self._dismiss):
            each.setEnabled(band is not None)

    def _renumber(self, band: HirelingBand, typed: str) -> None:
        self.do(f"{band.name}: number", edit_hirelings, band.hireling.id, quantity=parse_whole(typed))

    def _add(self) -> None:
        kinds = {key: kind for key, kind in self.desk.book.hirelings.kinds.items() if kind.role == "mercenary"}
        options = {
            (key, race): f"{kind.name}{f', {race}' if race != 'human' else ''} ({gp(wage)})"
            for key, kind in kinds.items()
            for race, wage in kind.wages.items()
        }
        troops = Choice("troops", "Troops", options)

        def add(tx: Tx, troops: tuple[str, str], paid: bool, quantity: int | None = None) -> None:
            if quantity is None and self._wanting <= 0:
                raise Refusal("The listed troops are already enough. Give a number.", field="quantity")
            number = divide_up(self._wanting, kinds[troops[0]].wages[troops[1]]) if quantity is None else quantity
            raise_troops(tx, self.domain.id, troops[0], number, troops[1], paid=paid)

        number = whole_field("quantity", "How many", placeholder="As many as are required")
        usual = next((key for key in options if key[1] == self.domain.race and key[0] != "peasants"), None)
        intro = "They join at once. To seek them in a market instead, use the ruler's page of the roster."
        self.ask_to(
            "Add troops",
            "Add",
            [troops, number, Tick("paid", "They are paid")],
            add,
            values={"paid": True, "troops": usual},
            intro=intro,
        )

    def _send(self) -> None:
        band = self._table.current()
        assert band
        troops = band.hireling

        with self.desk.read() as view:
            unit = view.first(Unit, hireling_id=troops.id)
            armies = {each.id: each.name for each in view.all(Army, domain_id=troops.domain_id, kind="host")}

        def send(tx: Tx, quantity: int, army_id: int | None = None) -> None:
            if army_id:
                muster(tx, army_id, {f"hired {troops.id}": quantity})
                return
            edit_hirelings(
                tx, troops.id if quantity == troops.quantity else split_hirelings(tx, troops.id, quantity), away=True
            )

        if unit:
            self.do(f"Bring {band.name} home", release_unit, unit.id)
        elif troops.away:
            self.do(f"Bring {band.name} home", edit_hirelings, troops.id, away=False)
        else:
            fields = [whole_field("quantity", "How many"), Choice("army_id", "To", {**armies, None: "Somewhere else"})]
            intro = "The domain still pays them, and they count until it is attacked."
            self.ask_to(
                f"Send {band.name} away", "Send", fields, send, values={"quantity": troops.quantity}, intro=intro
            )

    def _dismiss_band(self) -> None:
        if band := self._table.current():
            self.do(f"Dismiss {band.name}", dismiss_hirelings, band.hireling.id)

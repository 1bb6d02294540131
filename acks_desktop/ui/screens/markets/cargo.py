"""What a venture carries, and where it is going."""

from functools import partial
from typing import Any

from acks_desktop.campaign.adventure.ventures import journey_actions as actions
from acks_desktop.campaign.adventure.ventures import queries, shipments
from acks_desktop.campaign.adventure.ventures.company_and_cargo import load_of, open_visit, outfit_of
from acks_desktop.campaign.adventure.ventures.passages import cell_of, passage
from acks_desktop.campaign.adventure.ventures.queries import Customer, rest_of_tour
from acks_desktop.campaign.adventure.ventures.tour_actions import give_up_tour
from acks_desktop.campaign.adventure.ventures.travelling import hexes_gone
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.queries import market_names
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Cargo, Venture
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.subjects import ExplainedPage, foretell
from acks_desktop.ui.screens.markets.route_map import RouteMap
from acks_desktop.ui.screens.markets.visit import ware_field
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, prose, row
from acks_desktop.ui.widgets.fields import Choice, Field, Typed, money_field, number_field, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout, figure_column, gold_column
from acks_desktop.ui.widgets.tables import Table


class ManifestPage(ExplainedPage[Venture]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._wares = wares = desk.book.trade.wares
        columns: list[Column[Cargo]] = [
            Column("Merchandise", lambda each: wares[each.ware].name),
            figure_column("Loads", lambda each: each.loads, 52),
            figure_column("Stone", lambda each: each.loads * wares[each.ware].stone, 60),
            gold_column("Cost", lambda each: each.cost, 76),
            gold_column("A load", lambda each: round(each.cost / each.loads), 80),
            Column("From", lambda each: f"  {each.source}", width=104),
            self.day_column("Since", lambda each: each.day),
        ]
        self.table = Table("Manifest", Layout(columns, lambda each: each.id), empty="It carries no merchandise.")
        self.explains(self.table, self._explain)
        lose = button("Lose some…", self._lose, "package-variant-remove")
        self.table.enables(lose)
        self.setLayout(column(row(button("Add goods…", self._add, "package-variant-plus"), lose, STRETCH), self.table))

    def fill(self, view: View) -> None:
        self.table.show_rows(view.all(Cargo, venture_id=self.subject.id))

    def _explain(self, lot: Cargo) -> Line:
        ware = self._wares[lot.ware]
        why = (
            f"{count(lot.loads, 'load')} of {ware.load}, at {ware.stone} stone each. The base price is "
            f"{gp(ware.price)} a load."
        )
        return Line(f"{ware.name}: cost", lot.cost, Unit.MONEY, why, "Merchandise Tables")

    def _add(self) -> None:
        fields = [
            ware_field(self.desk),
            whole_field("loads", "Loads"),
            money_field("cost", "What they all cost", placeholder="Nothing"),
            Typed("source", "From"),
        ]
        intro = "For goods that were won, or bought before play began. No money moves."
        self.ask_to("Add goods", "Add", fields, actions.add_cargo, self.subject.id, values={"loads": 1}, intro=intro)

    def _lose(self) -> None:
        lot = self.table.chosen()
        intro = "What they cost counts against the expedition's profit."
        self.ask_to(
            "Lose goods",
            "Lose them",
            [whole_field("loads", "Loads")],
            actions.lose_cargo,
            lot.id,
            values={"loads": lot.loads},
            intro=intro,
        )


class JourneyPage(ExplainedPage[Venture]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._goal = Choice("bound_id", "Bound for", {}, searchable=True)
        self._form = Form([self._goal, number_field("miles", "Miles", placeholder="By the map")], 2, self._choose)
        (self._days,) = why.cards(1)
        self._problem = prose("", "notice")
        self.map = RouteMap()
        self._explained = lambda: self._days.line
        self._go = button(
            "Set out",
            lambda: self.do(f"{self.subject.name} sets out", actions.set_out, self.subject.id),
            "arrow-right-bold-outline",
            "primary",
        )
        self._delay = button("Delay or hasten…", self._ask_delay, "timer-sand")
        top = row((self._form, 3), (self._days, 2), column(STRETCH, self._go, self._delay, STRETCH, gap=0), gap=12)
        self._tour = prose("", "notice")
        give_up = button("Give it up", lambda: self.do("Give up a tour", give_up_tour, self.subject.id))
        self._touring = holding(row((self._tour, 1), give_up))
        self.setLayout(column(top, self._touring, self._problem, (self.map, 100), STRETCH))

    def fill(self, view: View) -> None:
        venture = self.subject
        is_moving = self.subject.arrive_day is not None
        goals: dict[Any, str] = {None: "Nowhere yet"} | {
            key: name for key, name in market_names(view).items() if key != venture.market_id
        }
        self._goal.set_options(goals)
        self._form.show_values(venture.model_dump(), (venture.id, venture.market_id))
        self._form.setEnabled(not is_moving)
        self._go.setVisible(not is_moving)
        self._delay.setVisible(is_moving)
        self._tour.setText(f"It follows the advisor: {(tour := rest_of_tour(view, venture.id))}.")
        self._touring.setVisible(bool(tour))
        origin = view.get(Market, venture.market_id) if venture.market_id else None
        self.map.load(view, origin)
        self._problem.hide()
        self._days.show_line(Line("Days", 0, word="—"))
        if is_moving:
            way = [(col, row) for col, row in venture.route]
            left = (venture.arrive_day or 0) - view.today
            why = (
                f"It left on {self.calendar.show(venture.left_day or 0)}, and arrives on "
                f"{self.calendar.show(venture.arrive_day or 0)}."
            )
            self._days.show_line(Line("Days to go", left, Unit.PLAIN, why))
            self.map.mark(way, way[hexes_gone(venture, view.today)] if way else cell_of(origin) if origin else None)
        else:
            self._go.setEnabled(origin is not None and self._plan(view, origin))

    def _plan(self, view: View, origin: Market) -> bool:
        """Whether there is a way."""
        venture = self.subject
        outfit = outfit_of(view, self.subject)
        stone = load_of(view, venture).value
        way = None
        problem = " ".join(filter(None, (outfit.overload(stone), outfit.undermanned)))
        try:
            way = (
                passage(view, origin, view.get(Market, venture.bound_id), outfit.means(stone), venture.miles)
                if venture.bound_id
                else None
            )
        except Refusal as refusal:
            problem = str(refusal)
        self._problem.setText(problem)
        self._problem.setVisible(bool(problem))
        self.map.mark(way.cells if way else [], cell_of(origin))
        if way:
            self._days.show_line(way.days, count(way.miles, "mile"))
        return way is not None

    def _choose(self, field: Field, value: Any) -> None:
        given = {"bound_id": self.subject.bound_id, "miles": None} | {field.key: value}
        self.do(f"{self.subject.name}: destination", actions.choose_destination, self.subject.id, **given)

    def _ask_delay(self) -> None:
        intro = "For weather or a fight, or a journey that you played out. A negative number hastens it."
        self.ask_to(
            "Delay or hasten",
            "Apply",
            [whole_field("days", "Days")],
            actions.delay,
            self.subject.id,
            values={"days": 1},
            intro=intro,
        )


class CustomersPage(ExplainedPage[Venture]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        columns: list[Column[Customer]] = [
            Column("What", lambda each: each.name, width=140),
            Column("To", lambda each: each.destination),
            figure_column("Stone", lambda each: each.stone),
            gold_column("Fee", lambda each: each.fee.value if each.fee else None, 76),
            Column(
                "",
                lambda each: each.status,
                width=124,
                right=True,
                ink=lambda each: {"Aboard": "good", "Refused": "muted"}.get(each.status, ""),
            ),
        ]
        empty = "Passengers and shipping contracts come forward in a market, over three weeks."
        self.table = Table("Passengers and freight", Layout(columns, lambda each: each.shipment.id), empty=empty)
        self.explains(self.table, lambda each: each.fee)
        offer = button("Offer to carry…", self._solicit, "handshake-outline", "primary")
        deliver = button("Deliver now", partial(self._discharge, True), hint="For the rest of the fee")
        drop = button("Set down short", partial(self._discharge, False), hint="The advance is returned")
        self.table.enables(offer, when=lambda each: each.shipment.visit_id and not each.shipment.refused)
        self.table.enables(deliver, drop, when=lambda each: not each.shipment.visit_id)
        self._about = prose("", "caption")
        self.setLayout(column(row(offer, deliver, drop, STRETCH), self.table, self._about))

    def fill(self, view: View) -> None:
        self.table.show_rows(queries.customers(view, self.subject))
        visit = open_visit(view, self.subject)
        later = sum(number for _, number in queries.still_to_come(view, visit.id, "shipment")) if visit else 0
        lost = "Choose a destination under Journey, to see the fees. " if visit and not self.subject.bound_id else ""
        self._about.setText(
            f"{lost}Half is paid in advance, and the rest on arrival."
            + (f" {figure(later)} more will come forward." if later else "")
        )

    def _solicit(self) -> None:
        def describe(view: View, given: dict[str, Any]) -> str:
            needed = shipments.trust(view, self.subject, given["modifier"])
            return f"It takes {needed.text}: " + needed.sums

        fields = [whole_field("modifier", "Modifier"), real_dice_field(self.book.hirelings.reaction_roll)]
        form = self.ask_to(
            "Offer to carry",
            "Roll",
            fields,
            actions.solicit,
            self.table.chosen().shipment.id,
            values={"modifier": 0},
        )
        foretell(self.desk, form, describe)

    def _discharge(self, delivered: bool) -> None:
        self.do("Deliver" if delivered else "Set down", actions.discharge, self.table.chosen().shipment.id, delivered)

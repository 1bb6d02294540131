"""Who carries what of a hoard, and how fast the party then goes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from acks_desktop.campaign.adventure.aftermath.actions import take_hoard
from acks_desktop.campaign.adventure.aftermath.hauling import ANIMALS, Haul
from acks_desktop.campaign.adventure.aftermath.loot_actions import carry_loot
from acks_desktop.campaign.people.parties.whereabouts import party_is_away
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gold
from acks_desktop.core.names import capitalized, first_name
from acks_desktop.core.numbers import figure, parse_whole
from acks_desktop.rules.treasure.hauling import Loads
from acks_desktop.rules.treasure.hoards import Lot
from acks_desktop.ui.panels.explaining import Card
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import STRETCH, button, label, prose, row
from acks_desktop.ui.widgets.fields import Choice, Tick
from acks_desktop.ui.widgets.forms import Dialog
from acks_desktop.ui.widgets.grid import Grid
from acks_desktop.ui.widgets.models import Cell, Column, Layout


class Share(NamedTuple):
    place: int
    lot: Lot
    load: dict[int, int]

    @property
    def left(self) -> int:
        return self.lot.quantity - sum(self.load.values())

    def of(self, bearer: int) -> int | None:
        return self.load.get(bearer) or None


class LootDialog(Dialog):
    """With no hoard, it is the party's own loot that is shared afresh."""

    def __init__(self, page: Acting, party_id: int, hoard_id: int | None = None) -> None:
        self._page = page
        self._which = (party_id, hoard_id)
        with page.desk.read() as view:
            haul = Haul(view, *self._which)
            speeds = haul.paces()[::-1]
            is_home = not party_is_away(view, party_id)
            self._loads: Loads = haul.shared_out() if hoard_id else _as_borne(haul)
        if not haul.piles:
            raise Refusal("There is nothing to carry.")
        self._lots = haul.lots
        self._bearers = {
            Column[Share](name, partial(Share.of, bearer=each), figure, 72, True, typed_in=lambda _: True): each
            for each, name in _headings(haul.bearers).items()
        }
        self._grid = Grid("Who carries what", self._layout(), self._type, sortable=False)
        self._slowest = Choice("slowest", "Go no slower than", {feet: f"{feet}′ a turn" for feet in speeds})
        self._slowest.widget.setFixedWidth(130)
        self._animals = Tick("animals", f"Load {haul.bearers.get(ANIMALS, '').lower()}")
        self._animals.show_value(not haul.is_below)
        self._cards = [Card() for _ in range(4)]
        self._burdens = prose("", "muted")
        ways = row(
            button("Share by capacity", self._share, "scale-balance", hint="The best value for weight goes first"),
            label("going no slower than"),
            self._slowest.widget,
            *([self._animals.widget] if ANIMALS in haul.bearers else []),
            STRETCH,
            button("Take nothing", lambda: self._show([{} for _ in self._lots]), role="quiet"),
        )
        body = (row(*((card, 1) for card in self._cards)), ways, (self._grid, 1), self._burdens)
        super().__init__(page, "Who carries what", "Carry it", self._carry, *body, width=760)
        self.resize(min(1200, 440 + 72 * len(self._bearers)), 580)
        if hoard_id and is_home:
            self.buttons.insertWidget(0, button("It is home already", self._bank, hint="All of it, with no weight"))
        self._slowest.finished.connect(self._share)
        self._animals.finished.connect(self._share)
        self._show(self._loads)

    def _layout(self) -> Layout[Share]:
        columns: list[Column[Share]] = [
            Column("What", lambda each: each.lot.name, width=170),
            Column("Number", lambda each: each.lot.quantity, figure, 68, True),
            Column("gp each", lambda each: each.lot.value or None, gold, 64, True),
            *self._bearers,
            Column("Left", lambda each: each.left or None, figure, 68, True, ink=lambda _: "bad"),
        ]
        return Layout(columns, lambda each: each.place, hint=lambda each: each.lot.text)

    def _share(self) -> None:
        with self._page.desk.read() as view:
            loads = Haul(view, *self._which).shared_out(self._slowest.value(), self._animals.value())
        self._show(loads)

    def _type(self, cells: Sequence[Cell[Share]]) -> None:
        """What one is given beyond what is left comes off the others."""
        loads = [dict(load) for load in self._loads]
        for place, cell in enumerate(cells):
            lot = cell.row.lot
            number = parse_whole(cell.typed) if cell.typed.strip() else 0
            if not 0 <= number <= lot.quantity:
                raise ItemRefusal(Refusal(f"The number must be from 0 to {figure(lot.quantity)}."), place)
            load = loads[cell.row.place]
            bearer = self._bearers[cell.column]
            load[bearer] = number
            for other in (each for each in load if each != bearer):
                load[other] -= min(load[other], max(0, sum(load.values()) - lot.quantity))
        self._show(loads)

    def _show(self, loads: Loads) -> None:
        self._loads = loads
        shares = [Share(place, lot, load) for place, (lot, load) in enumerate(zip(self._lots, loads, strict=True))]
        self._grid.show_rows(shares)
        with self._page.desk.read() as view:
            haul = Haul(view, *self._which)
            company = haul.laden(loads)
            feet, miles = haul.speeds(company)
        taken, left, turn, day = self._cards
        _show_worth(taken, "Carried", [(each.lot, each.lot.quantity - each.left) for each in shares])
        _show_worth(left, "Left behind", [(each.lot, each.left) for each in shares])
        turn.show_line(feet, "the slowest")
        day.show_line(miles, "in open country" if miles.value else miles.why)
        burdens = (f"{it.name} {it.movement.load.text}, {it.movement.exploration.text}" for it in company.able)
        self._burdens.setText("  ·  ".join(burdens))

    def _carry(self) -> None:
        self._page.do("Carry the loot", carry_loot, *self._which, self._loads)

    def _bank(self) -> None:
        self._page.do("Take a hoard", take_hoard, *self._which)
        self.accept()


def _as_borne(haul: Haul) -> Loads:
    """Without the loads of any who are down, or gone."""
    return [{each: number for each, number in pile.borne.items() if each in haul.bearers} for pile in haul.piles]


def _headings(bearers: Mapping[int, str]) -> dict[int, str]:
    """A long name is cut to its first, unless another would be cut to the same."""
    firsts = Counter(map(first_name, bearers.values()))
    return {
        each: capitalized(first_name(name)) if len(name) > 9 and firsts[first_name(name)] == 1 else name
        for each, name in bearers.items()
    }


def _show_worth(card: Card, title: str, lots: Sequence[tuple[Lot, int]]) -> None:
    worth = tally(title, [Line(lot.name, lot.value * number, Unit.MONEY) for lot, number in lots], Unit.MONEY)
    card.show_line(worth, Unit.STONE.show(sum(lot.weight * number for lot, number in lots)))


def ask_to_carry(page: Acting, party_id: int, hoard_id: int | None = None) -> None:
    LootDialog(page, party_id, hoard_id).open()

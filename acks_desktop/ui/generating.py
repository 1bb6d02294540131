"""The dialogs that generate a realm: on a new map, on the judge's own, or under one domain. Each shows it first."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.maps.charts import load_chart
from acks_desktop.campaign.view import Link, Progress
from acks_desktop.campaign.world.actions import build_plan
from acks_desktop.campaign.world.plans import Landscape, Plan, plan_filling, plan_vassals, plan_world, summary
from acks_desktop.campaign.world.reading import corners_of, names_in_use
from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import parse_whole
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.world.settling import DoesNotFit, Wish, describe
from acks_desktop.store.tables.domains import Domain
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.mapping.atlas import Atlas, Layers
from acks_desktop.ui.mapping.view import Brush, MapView
from acks_desktop.ui.theme import colour
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, label, retitle, row, yielding
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.progress import run_long

Planner = Callable[[Wish, dict[str, Any], Progress], Plan]
_PAUSE_MS = 300
_SLOW = "empire"  # its preview waits to be asked for
_URBAN = {0: "Usual", -2: "Pastoral", -1: "Agrarian", 1: "Advanced", 2: "Urban"}
_PATTERNS = {0: "Usual", -2: "Very dispersed", -1: "Dispersed", 1: "Centralized", 2: "A city-state"}


def _any_seed() -> int:
    return secrets.randbelow(10**6)


def _realm_fields(book: Rulebook, lowest: int = 0) -> list[Field]:
    rules = book.world
    fewest, most = rules.vassals
    return [
        Choice("realm", "Realm", {key: tier.name for key, tier in list(rules.tiers.items())[lowest:]}),
        whole_field("vassals", "Vassals to each lord", placeholder=f"{fewest} to {most}"),
        Choice(
            "density", "Families a hex", {each.families: f"{each.families}: {each.name}" for each in rules.densities}
        ),
        Typed("seed", "Seed", parse_whole),
        Choice("urban_shift", "Townsfolk", _URBAN),
        Choice("largest_shift", "Settlement pattern", _PATTERNS),
    ]


def _land_fields(book: Rulebook) -> list[Field]:
    return [
        Choice("shore", "Land", {key: each.name for key, each in book.world.shores.items()}),
        Choice("climate", "Climate", {key: each.name for key, each in book.world.climates.items()}),
    ]


class WorldDialog(Dialog):
    """`keep` is given the very plan that was shown."""

    def __init__(
        self,
        parent: QWidget,
        book: Rulebook,
        words: tuple[str, str, str],
        fields: Sequence[Field],
        values: Mapping[str, Any],
        planner: Planner,
        keep: Callable[[Plan], object],
    ) -> None:
        title, verb, intro = words
        self._book, self._planner = book, planner
        self._planned: tuple[dict[str, Any], Plan] | None = None
        self._offer: tuple[str, int | None] | None = None
        self.form, self.view = Form(fields), MapView()
        self._name, self._figures = yielding(label("", "heading", wrap=True)), yielding(label("", "", wrap=True))
        self._take_offer = button("", self._use_offer, "arrow-collapse")
        buttons = row(
            button("Another seed", self._reseed, "dice-multiple-outline"),
            button("Preview", self.preview, "eye-outline"),
            STRETCH,
        )
        about = yielding(label(intro, "muted", wrap=True))
        side = holding(column(about, self.form, buttons, 4, self._name, self._figures, STRETCH))
        side.setFixedWidth(400)
        super().__init__(
            parent, title, verb, lambda: keep(self._plan()), (row(side, (self.view, 1), gap=16), 1), width=900
        )
        self.buttons.insertWidget(0, self._take_offer)
        self._take_offer.hide()
        self.resize(
            min(1200, max(900, parent.window().width() - 80)), max(600, min(800, parent.window().height() - 48))
        )
        self.view.setAccessibleName("Preview of the map")
        self.form.show_values(
            {
                "realm": "principality",
                "density": book.world.usual_density,
                "seed": _any_seed(),
                "region": True,
                **values,
            }
        )
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._follow)
        self.form.typing.connect(self._pause.start)
        self.finished.connect(self._pause.stop)

    def begin(self) -> None:
        self.open()
        self._follow()

    def _plan(self) -> Plan:
        self._pause.stop()
        values = self.form.values()
        if not self._planned or self._planned[0] != values:
            wish = Wish(**{key: value for key, value in values.items() if key in Wish.__annotations__})
            plan = run_long(self, "Working out the realm", lambda progress: self._planner(wish, values, progress))
            if plan is None:
                raise Cancelled
            self._planned = values, plan
        return self._planned[1]

    def _follow(self) -> None:
        if self.form.fields["realm"].value() == _SLOW:
            self._show_words("", "An empire takes some seconds to work out. Press Preview to see it first.")
        else:
            self.preview()

    def preview(self) -> None:
        try:
            plan = self._plan()
        except Cancelled:
            self._show_words("", "")
        except Refusal as refusal:
            self._show_words("", "")
            self.show_refusal(refusal)
        else:
            self.show_refusal(None)
            self._show_words(*summary(plan, self._book))
            self.view.setVisible(plan.base is not None)
            if plan.base:
                self.view.show_atlas(Atlas(plan.chart(), Layers(tier=None if plan.lord_id else 2)))

    def _show_words(self, name: str, figures: str) -> None:
        self._name.setText(name)
        self._figures.setText(figures)

    def show_refusal(self, refusal: Refusal | None) -> None:
        super().show_refusal(refusal)
        self._offer = refusal.offer if isinstance(refusal, DoesNotFit) else None
        self._take_offer.setVisible(self._offer is not None)
        if self._offer:
            retitle(self._take_offer, f"Use {describe(*self._offer, self._book.world)}")

    def change(self, **values: Any) -> None:
        self.form.reset(values)
        self._follow()

    def _use_offer(self) -> None:
        if self._offer:
            self.change(realm=self._offer[0], vassals=self._offer[1])

    def _reseed(self) -> None:
        self.change(seed=_any_seed())


def ask_for_world(parent: QWidget, book: Rulebook, keep: Callable[[Plan], object], taken: Sequence[str] = ()) -> None:
    columns, rows = book.world.sheet
    sizes = {
        None: "As large as it needs",
        (columns, rows): f"One sheet: {columns} × {rows}",
        (2 * columns, rows): "Two sheets",
        (2 * columns, 2 * rows): "Four sheets",
    }
    fields = [*_realm_fields(book), *_land_fields(book), Choice("size", "Map", sizes), Tick("region", "Stock a region")]

    def planner(wish: Wish, values: dict[str, Any], progress: Progress) -> Plan:
        return plan_world(wish, Landscape(values["shore"], values["climate"], values["size"]), book, taken, progress)

    intro = (
        "A map, a realm with its towns and rulers, and a borderland to adventure in. All of it can be edited "
        "afterwards."
    )
    WorldDialog(parent, book, ("New world", "Create the world", intro), fields, {}, planner, keep).begin()


def _keeper(desk: Desk, title: str, subject: str = "land") -> Callable[[Plan], None]:
    def keep(plan: Plan) -> None:
        tops: list[int] = []
        if not desk.act_at_length(title, lambda tx: tops.append(build_plan(tx, plan)), back_up=True):
            raise Cancelled
        desk.go(Link(subject, tops[0]))

    return keep


def ask_to_add_world(desk: Desk, parent: QWidget) -> None:
    with desk.read() as view:
        taken = names_in_use(view)
    ask_for_world(parent, desk.book, _keeper(desk, "Generate a world"), taken)


def ask_to_fill(desk: Desk, parent: QWidget, map_id: int) -> None:
    with desk.read() as view:
        chart = load_chart(view, map_id)
    corners = [
        Typed(key, title, placeholder="The whole map") for key, title in (("start", "From hex"), ("end", "To hex"))
    ]
    ticks = [Tick("paint", "Paint blank hexes"), Tick("region", "Stock a region")]

    def planner(wish: Wish, values: dict[str, Any], progress: Progress) -> Plan:
        landscape = Landscape(values["shore"], values["climate"]) if values["paint"] else None
        with desk.read() as view:
            return plan_filling(
                view, map_id, wish, landscape, corners_of(chart.hexmap, values["start"], values["end"]), progress
            )

    def select(cells: list[Cell]) -> None:
        first, last = (chart.hexmap.number(each) * (len(cells) > 1) for each in (cells[0], cells[-1]))
        dialog.change(start=first, end=last)

    intro = (
        "A realm goes on the unclaimed land, and whatever is drawn stays. Drag from corner to corner to fill "
        "only a part."
    )
    fields = [*_realm_fields(desk.book), *_land_fields(desk.book), *corners, *ticks]
    values = {"realm": "duchy", "paint": True}
    dialog = WorldDialog(
        parent,
        desk.book,
        ("Fill my map", "Fill the map", intro),
        fields,
        values,
        planner,
        _keeper(desk, "Fill the map"),
    )
    dialog.view.show_atlas(Atlas(chart))
    dialog.view.brush = Brush(colour("accent"), "line")
    dialog.view.stroked.connect(select)
    dialog.begin()


def ask_for_vassals(desk: Desk, parent: QWidget, domain_id: int) -> None:
    tiers = desk.book.world.tiers
    with desk.read() as view:
        domain = view.get(Domain, domain_id)
    suited = min(list(tiers)[1:], key=lambda key: abs(tiers[key].families - domain.families))
    fields = [*_realm_fields(desk.book, 1), Tick("placed", "Give them the land nearby")]

    def planner(wish: Wish, values: dict[str, Any], progress: Progress) -> Plan:
        with desk.read() as view:
            return plan_vassals(view, domain_id, wish, progress, placed=values["placed"])

    intro = (
        f"{domain.name} becomes the seat of such a realm, with new vassals at every tier below it. Those that "
        f"it has stay."
    )
    words = ("Give this domain its vassals", "Add the vassals", intro)
    WorldDialog(
        parent,
        desk.book,
        words,
        fields,
        {"realm": suited, "placed": True},
        planner,
        _keeper(desk, "Generate vassals", "domain"),
    ).begin()

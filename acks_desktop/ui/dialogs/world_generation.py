"""The dialogs that generate a realm: on a new map, on the judge's own, or under one domain. Each shows it first."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.adventure.world.actions import build_plan
from acks_desktop.campaign.adventure.world.map_reading import bounds_of, corners_of, is_loop, names_in_use
from acks_desktop.campaign.adventure.world.planning import plan_filling, plan_vassals, plan_world
from acks_desktop.campaign.adventure.world.plans import Landscape, WorldPlan
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Progress
from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.core.errors import Cancelled
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import parse_whole
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.world.settling import Wish
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.world import Region
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.dialogs.world_preview import WorldDialog
from acks_desktop.ui.maps.atlas import Atlas
from acks_desktop.ui.maps.view import Brush
from acks_desktop.ui.theme import colour
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, whole_field

_URBAN = {0: "Usual", -2: "Pastoral", -1: "Agrarian", 1: "Advanced", 2: "Urban"}
_PATTERNS = {0: "Usual", -2: "Very dispersed", -1: "Dispersed", 1: "Centralized", 2: "A city-state"}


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


def ask_for_world(
    parent: QWidget, book: Rulebook, keep: Callable[[WorldPlan], object], taken: Sequence[str] = ()
) -> None:
    columns, rows = book.world.sheet
    sizes = {
        None: "As large as it needs",
        (columns, rows): f"One sheet: {columns} × {rows}",
        (2 * columns, rows): "Two sheets",
        (2 * columns, 2 * rows): "Four sheets",
    }
    fields = [*_realm_fields(book), *_land_fields(book), Choice("size", "Map", sizes), Tick("region", "Stock a region")]

    def planner(wish: Wish, values: dict[str, Any], progress: Progress) -> WorldPlan:
        return plan_world(wish, Landscape(values["shore"], values["climate"], values["size"]), book, taken, progress)

    intro = (
        "A map, a realm with its towns and rulers, and a borderland to adventure in. All of it can be edited "
        "afterwards."
    )
    WorldDialog(
        parent,
        book,
        words=("New world", "Create the world", intro),
        fields=fields,
        values={},
        planner=planner,
        keep=keep,
    ).begin()


def _keeper(desk: Desk, title: str, subject: Subject = Subject.DOMAIN_ON_MAP) -> Callable[[WorldPlan], None]:
    def keep(plan: WorldPlan) -> None:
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
        stocked = view.first(Region, map_id=map_id)
    loop: list[Cell] = []
    corners = [
        Typed(key, title, placeholder="The whole map") for key, title in (("start", "From hex"), ("end", "To hex"))
    ]
    ticks = [
        Tick("paint", "Add terrain and rivers", hint="Only where there are none."),
        Tick("region", "Stock a region"),
    ]

    def planner(wish: Wish, values: dict[str, Any], progress: Progress) -> WorldPlan:
        landscape = Landscape(values["shore"], values["climate"]) if values["paint"] else None
        ends = corners_of(chart.hexmap, values["start"], values["end"])
        with desk.read() as view:
            drawn = loop if loop and ends == bounds_of(loop) else ()  # typing other corners gives up the loop
            return plan_filling(view, map_id, wish, landscape, ends, progress, drawn)

    def select(cells: list[Cell]) -> None:
        loop[:] = cells if is_loop(chart.hexmap, cells) else []
        ends = bounds_of(loop) if loop else (cells[0], cells[-1])
        first, last = (chart.hexmap.number(each) if len(cells) > 1 else "" for each in ends)
        dialog.change(start=first, end=last)

    intro = (
        "A realm goes on the unclaimed land, and whatever is drawn stays. To fill only a part, drag from corner to "
        "corner, or draw a loop round it."
    )
    fields = [*_realm_fields(desk.book), *_land_fields(desk.book), *corners, *ticks]
    values = {"realm": "duchy", "paint": True, "region": not stocked}
    dialog = WorldDialog(
        parent,
        desk.book,
        words=("Fill my map", "Fill the map", intro),
        fields=fields,
        values=values,
        planner=planner,
        keep=_keeper(desk, "Fill the map"),
    )
    dialog.view.show_atlas(Atlas(chart))
    dialog.view.brush = Brush(colour("accent"))
    dialog.view.stroked.connect(select)
    dialog.begin()


def ask_for_vassals(desk: Desk, parent: QWidget, domain_id: int) -> None:
    tiers = desk.book.world.tiers
    with desk.read() as view:
        domain = view.get(Domain, domain_id)
    suited = min(list(tiers)[1:], key=lambda key: abs(tiers[key].families - domain.families))
    fields = [*_realm_fields(desk.book, 1), Tick("placed", "Give them the land nearby")]

    def planner(wish: Wish, values: dict[str, Any], progress: Progress) -> WorldPlan:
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
        values={"realm": suited, "placed": True},
        planner=planner,
        keep=_keeper(desk, "Generate vassals", Subject.DOMAIN),
    ).begin()

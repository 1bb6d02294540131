"""The ways to generate something, for a menu or an empty page."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from acks_desktop.campaign.adventure.world.region_actions import stock_region
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.core.numbers import parse_whole
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.dialogs.world_generation import ask_for_vassals, ask_to_add_world, ask_to_fill
from acks_desktop.ui.widgets.basics import menu_button
from acks_desktop.ui.widgets.fields import Choice, Typed
from acks_desktop.ui.widgets.forms import ask


class Generators:
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        self._desk = desk
        self._parent = parent

    def menu(self) -> QPushButton:
        entries = {
            "A world on a new map…": self.world,
            "Fill my map…": self.fill,
            "Vassals for a domain…": self.vassals,
            "Stock a region…": self.region,
        }
        return menu_button("Generate", entries, "creation")

    def world(self) -> None:
        ask_to_add_world(self._desk, self._parent)

    def _maps(self) -> dict[int, str]:
        with self._desk.read() as view:
            if maps := {each.id: each.name for each in view.all(HexMap)}:
                return maps
        raise Refusal("The campaign has no map yet. Draw or import one, or generate a world.")

    def _with_one(self, title: str, options: dict[int, str], then: Callable[[Desk, QWidget, int], None]) -> None:
        if len(options) == 1:
            then(self._desk, self._parent, *options)
        else:
            field = Choice("chosen", title, options, searchable=True)
            ask(
                self._parent,
                f"Which {title.lower()}?",
                "Next",
                [field],
                lambda given: then(self._desk, self._parent, given.get("chosen", 0)),
            )

    def fill(self) -> None:
        self._with_one("Map", self._maps(), ask_to_fill)

    def vassals(self) -> None:
        with self._desk.read() as view:
            domains = names_by_id(view, "domain")
        if not domains:
            raise Refusal("The campaign has no domain yet.")
        self._with_one("Domain", domains, ask_for_vassals)

    def region(self) -> None:
        def stock(given: dict[str, Any]) -> None:
            if not self._desk.act_at_length("Stock a region", lambda tx: stock_region(tx, **given)):
                raise Cancelled
            self._desk.go(Link(Subject.REGION))

        fields = [
            Choice("map_id", "Map", self._maps()),
            Typed("centre", "Round the hex", placeholder="Across a border"),
            Typed("seed", "Seed", parse_whole, placeholder="Any"),
        ]
        intro = (
            "One sheet of the map gets its settlements, lairs and dungeons, worse the farther they lie from "
            "claimed land. Nothing that is there is changed."
        )
        ask(self._parent, "Stock a region", "Stock it", fields, stock, intro=intro, across=3)

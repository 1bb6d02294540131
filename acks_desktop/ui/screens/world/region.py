"""The points of interest, on their map."""

from functools import partial

from acks_desktop.campaign.adventure.world import region_actions as actions
from acks_desktop.campaign.adventure.world.notable_actions import open_notable
from acks_desktop.campaign.adventure.world.queries import ListedLocale, LocaleInFull, entry_of, points, region_of
from acks_desktop.campaign.adventure.world.regions import SETTLED
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.placing import place_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import figure, ordinal
from acks_desktop.store.tables.world import Notable, Region
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.atlas import Layers, load_atlas
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.panels.list_page import ListPage
from acks_desktop.ui.screens.world.generating import Generators
from acks_desktop.ui.screens.world.printing import preview_gazetteer
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    Part,
    button,
    column,
    empty_page,
    fixed,
    label,
    menu_button,
    prose,
    refill,
    row,
    scrolled,
)
from acks_desktop.ui.widgets.fields import Notes, Typed, whole_field
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_LIST_WIDTH = 400
_ANY_WIDTH = 100_000
_CLOSE = 20  # pixels to a hex's side


class RegionPage(ListPage[ListedLocale]):
    def __init__(self, desk: Desk) -> None:
        layout: Layout[ListedLocale] = Layout(
            (
                Column("Hex", lambda each: each.number, width=68),
                Column("Name", lambda each: each.name),
                Column("Kind", lambda each: each.form if each.locale.kind == "settlement" else each.kind, width=108),
                Column("Level", lambda each: each.locale.danger or None, width=50, right=True),
            ),
            key=lambda each: each.id,
            hint=lambda each: f"{each.name}\n{each.form}",
            is_bold=lambda each: each.locale.kind == "start",
            words=lambda each: f"{' '.join(each[2:])} {each.locale.description}",
        )
        super().__init__(desk, Table("Points of interest", layout))
        self.view = MapView()
        self._drawn = 0
        self._centred = 0
        self._heading = prose(role="heading")
        self._kind = prose("", "muted")
        self._facts = column(gap=3)
        self._form = self.editing(
            [
                Typed("name", "Name"),
                Typed("hex", "Hex", placeholder="On no map"),
                Notes("description", "Description", height=120),
            ],
            2,
            actions.edit_locale,
        )
        remove = button(
            "Remove",
            lambda: self.do("Remove a point of interest", actions.delete_locale, self.current_id),
            "trash-can-outline",
            "quiet",
        )
        detail = column(
            self._heading, self._kind, self._facts, self._form, row(STRETCH, remove), STRETCH, margin=12, gap=6
        )
        gazetteer = button("Gazetteer…", self._print, "book-open-variant")
        more = menu_button(
            "More", {"Add a settlement…": self._ask_for_settlement, "Rename the region…": self._ask_to_rename}
        )
        generators = Generators(desk, self)
        self._listing = fixed(column(row((self.table.filter_box(), 1), gazetteer, more), self.table), _LIST_WIDTH)
        self.arrange(
            self._listing,
            (self.view, 1),
            fixed(column(scrolled(detail)), 340, "panel"),
            empty=empty_page(
                "map-marker-multiple-outline",
                "No region yet",
                "A region is a sheet of the map with about 45 settlements, lairs and dungeons, and a city "
                "to start from.",
                button("Stock a region…", generators.region, "creation", "primary"),
                button("Generate a world…", generators.world, "earth"),
            ),
        )
        self.view.picked.connect(self._look_up)
        self._drawn_from = desk.reads()

    def load_rows(self, view: View) -> list[ListedLocale]:
        return points(view)

    def _look_up(self, cell: Cell) -> None:
        if found := next((each for each in self.table.rows.rows if place_of(each.locale) == (self._drawn, cell)), None):
            self._centred = found.id
            self.again(found.id)

    def show_detail(self, view: View, current: ListedLocale | None) -> None:
        if current is None:
            return
        place = place_of(current.locale)
        any_map = "SELECT coalesce(min(id), 0) FROM hexmap"
        map_id = place.map_id if place else view.value(f"{any_map} WHERE id = ?", self._drawn) or view.value(any_map)
        if map_id != self._drawn:
            self._drawn = map_id
            self._drawn_from.is_stale = True
        if map_id:
            self._drawn_from.catch_up(view, lambda _: self.view.show_atlas(load_atlas(view, map_id, Layers(tier=1))))
        self.view.setVisible(bool(map_id))
        self._listing.setMaximumWidth(_LIST_WIDTH if map_id else _ANY_WIDTH)
        self.view.selected = place.cell if place else None
        if place and self._centred != current.id:
            self.view.centre_on(place.cell, _CLOSE)
        self._centred = current.id
        self.view.update()
        self._heading.setText(current.name)
        self._kind.setText(" · ".join(dict.fromkeys(filter(None, (current.kind, current.form)))).replace("Lair · ", ""))
        self._form.show_values(
            {"name": current.name, "hex": current.number, "description": current.locale.description}, current.id
        )
        refill(self._facts, *self._about(entry_of(view, current.locale)))

    def _about(self, entry: LocaleInFull) -> list[Part]:
        locale = entry.listed.locale
        facts = [
            *entry.facts,
            *(
                ("Holds", room.monsters)
                for floor in entry.floors
                for room in floor.rooms
                if locale.kind == "lair" and room.monsters
            ),
        ]
        if locale.kind == "start":
            facts += [
                (
                    f"{name}s".replace("fs", "ves"),
                    ", ".join(f"{figure(number)} of {ordinal(level)}" for level, number in enumerate(numbers, 1))
                    + " level",
                )
                for name, numbers in entry.classed.items()
            ]
        parts: list[Part] = [_fact(name, value) for name, value in facts]
        for who, figures in entry.notables:
            parts.append(
                _fact(who.role, button(figures, partial(self._open, who), role="link", hint="Open as a full character"))
            )
        if locale.kind == "settlement":
            parts.append(
                button(
                    "Make it the starting city",
                    lambda: self.do("Choose the starting city", actions.choose_starting_city, locale.id),
                    "home-city-outline",
                    "link",
                )
            )
        elif locale.kind not in SETTLED:
            parts.append(
                button(
                    "Open its room key", lambda: self.desk.go(Link(Subject.DUNGEON, locale.id)), "key-outline", "link"
                )
            )
        return parts

    def _open(self, who: Notable) -> None:
        self.desk.go(Link(Subject.CHARACTER, who.character_id or self.do(f"Open {who.name}", open_notable, who.id)))

    def _region(self) -> Region | None:
        with self.desk.read() as view:
            return region_of(view, self.current.locale) if self.current else None

    def _print(self) -> None:
        preview_gazetteer(self.desk, self, self._region())

    def _ask_for_settlement(self) -> None:
        fields = [
            Typed("name", "Name"),
            whole_field("families", "Families", placeholder="The town’s"),
            *self.place_fields(),
        ]
        self.ask_to_add("Add a settlement", "Add", fields, actions.add_settlement)

    def _ask_to_rename(self) -> None:
        if not (region := self._region()):
            raise Refusal("No region has been stocked yet.")
        self.ask_to(
            "Rename the region",
            "Apply",
            [Typed("name", "Name")],
            actions.rename_region,
            region.id,
            values={"name": region.name},
        )


def _fact(name: str, value: str | Part) -> Part:
    title = label(name, "muted", wrap=True)
    title.setFixedWidth(88)
    return row(column(title, STRETCH), (column(prose(value, "") if isinstance(value, str) else value, STRETCH), 1))

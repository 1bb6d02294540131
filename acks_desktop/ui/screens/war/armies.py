"""Each army: who is in it, where it is, and its orders."""

from collections.abc import Callable
from functools import partial
from typing import Any

from acks_desktop.campaign.adventure.war import army_actions, marching, queries, siege_actions, upkeep
from acks_desktop.campaign.adventure.war.battles import battle_of
from acks_desktop.campaign.adventure.war.queries import ListedArmy, UnitRow
from acks_desktop.campaign.adventure.war.sides import WILD, Sides, land_under
from acks_desktop.campaign.adventure.war.troops import head_count
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.links import hex_link
from acks_desktop.campaign.records.maps.placing import hex_of, place_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.war import Army
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.mustering import ask_to_muster
from acks_desktop.ui.panels.subjects import aloud, foretell
from acks_desktop.ui.screens.war.page import ListedPage
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    Entries,
    button,
    column,
    empty_page,
    label,
    menu_button,
    prose,
    row,
    set_entries,
    yielding,
)
from acks_desktop.ui.widgets.choices import domain_choice, living_choice, monsters
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

_SYMBOLS = {"host": "sword-cross", "garrison": "castle", "bandits": "fire", "monsters": "skull-outline"}


def _where_fields(view: View) -> list[Field]:
    maps = {each.id: each.name for each in view.all(HexMap)}
    return [Choice("map_id", "Map", maps), Typed("hex", "Hex", placeholder="On no map")] if maps else []


class ArmiesPage(ListedPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._army = Army(name="")
        listed: list[Column[ListedArmy]] = [
            Column("Army", lambda each: each.name, symbol=lambda each: _SYMBOLS[each.kind]),
            figure_column("Men", lambda each: each.men, 52),
        ]
        self.listing = Table("Armies", Layout(listed, lambda each: each.id))
        columns: list[Column[UnitRow]] = [
            Column("Troops", lambda each: each.name),
            figure_column("Number", lambda each: each.men, 68),
            Column("From", lambda each: each.source),
            Column("", lambda each: each.state, ink=lambda _: "muted"),
        ]
        self._units = Table("Units", Layout(columns, lambda each: each.id), empty="Nobody has been mustered yet.")
        self.explains(self._units, lambda each: each.figures)
        self._name = yielding(label("", "title"))
        self._doing = prose("", "muted")
        self._cards = why.cards(5, notes=False)
        self._more = menu_button("More", {})
        self._march = button("March…", self._ask_to_march, "map-marker-path", "primary")
        self._strike = menu_button("Strike", {}, "sword")
        self._muster = button("Muster…", lambda: ask_to_muster(self, self._army), "plus")
        self._map = button("Show on the map", self._show_on_map, "hexagon-multiple-outline", "link")
        release = button("Send home", self._release, "home-outline", "quiet")
        self._units.enables(release, when=lambda _: self._army.kind in ("host", "monsters"))
        raising = partial(desk.go, Link(Subject.MUSTER))
        new = {"An army of a realm…": raising, "A force of monsters…": partial(self._ask_for_monsters, None)}
        self.arrange(
            column(self.listing, row(menu_button("New", new, "plus"), STRETCH)),
            column(
                column(row((self._name, 1), self._map, self._more), self._doing, gap=0),
                row(*((card, 1) for card in self._cards)),
                (self._units, 1),
                row(self._march, self._strike, self._muster, STRETCH, release),
            ),
            empty_page(
                "sword-cross",
                "No armies are in the field",
                "An army is mustered from a realm's garrisons, mercenaries, peasants and vassals. It marches as the "
                "clock moves, and the clock stops when it meets an enemy.",
                button("Muster a realm", raising, "plus", "primary"),
                button("Add a force of monsters…", partial(self._ask_for_monsters, None)),
            ),
        )

    def load_rows(self, view: View) -> list[ListedArmy]:
        return queries.armies(view)

    def show_detail(self, view: View) -> None:
        report = queries.army_report(view, self.current_id)
        self._army = army = report.army
        self._name.setText(army.name)
        about = (
            report.commander and f"Led by {report.commander}",
            report.doing,
            queries.engines_of(view, army),
            "Unknown to the players" if army.secret else "",
        )
        self._doing.setText(" · ".join(filter(None, about)))
        figures = (report.strength, report.pace, report.food, report.morale, report.wages)
        for card, line in zip(self._cards, figures, strict=True):
            card.show_line(line)
        self._units.show_rows(report.units)
        self._map.setVisible(bool(army.map_id))
        self._march.setEnabled(army.kind != "garrison")
        self._muster.setEnabled(army.kind == "host")
        set_entries(self._strike, self._blows(view))
        set_entries(self._more, self._orders())

    def _blows(self, view: View) -> Entries:
        if battle := battle_of(view, self.current_id):
            return {"Go to its battle": partial(self.desk.go, Link(Subject.BATTLE, battle.id))}
        if self._army.kind == "garrison":
            return {}
        return {
            "Attack an army…": self._ask_to_attack,
            "Lay siege…": partial(self._ask_for_domain, "Lay siege", self._besiege),
            "Pillage…": partial(self._ask_for_domain, "Pillage", aloud(siege_actions.pillage)),
            "Send a garrison against it…": partial(self._ask_for_domain, "Send the garrison", self._oppose),
        }

    def _orders(self) -> Entries:
        army = self._army
        entries: Entries = {"Name, commander and place…": self._ask_to_edit}
        if army.kind == "host":
            entries["Buy rations…"] = self._ask_for_rations
            entries["Buy siege engines…"] = self._ask_for_engines
            entries["Pass the selected troops to another army…"] = self._ask_to_transfer
        if army.kind != "garrison":
            entries["Add monsters…"] = partial(self._ask_for_monsters, army.id)
            entries["Halt"] = partial(self.do, f"Halt {army.name}", army_actions.order_march, army.id, [])
            entries["Disband"] = partial(self.do, f"Disband {army.name}", army_actions.disband_army, army.id)
        return entries

    def _show_on_map(self) -> None:
        if place := place_of(self._army):
            self.desk.go(hex_link(place))

    def _release(self) -> None:
        unit = self._units.chosen()
        self.do(f"Send {unit.name.lower()} home", army_actions.release_unit, unit.id)

    def _ask_to_march(self) -> None:
        army = self._army
        with self.desk.read() as view:
            goals = queries.goals_for(view, army)

        def waypoints(view: View, goal: tuple[int, int] | str, by_way_of: str) -> list[tuple[int, int]]:
            return marching.waypoints_named(view, army, goal, by_way_of)

        def describe(view: View, given: dict[str, Any]) -> str:
            route = marching.plan_march(view, army, waypoints(view, **given))
            days = marching.days_of(view, route)[-1] if route.steps else 0
            return f"{count(route.miles, 'mile')} in {count(days, 'day')}, to {view.calendar.show(view.today + days)}."

        def march(tx: Tx, goal: tuple[int, int] | str, by_way_of: str) -> None:
            army_actions.order_march(tx, army.id, waypoints(tx, goal, by_way_of))

        fields = [
            Choice("goal", "To", goals, free=True, hint="Or type a hex's number, a domain or a town."),
            Typed("by_way_of", "By way of", placeholder="The fastest way", hint="Hexes' numbers."),
        ]
        intro = "It moves as the clock does. It stops at an enemy, and lays siege if it ends at an enemy's stronghold."
        form = self.ask_to(
            f"March {army.name}", "March", fields, march, values={"goal": next(iter(goals), "")}, intro=intro
        )
        foretell(self.desk, form, describe)

    def _ask_to_attack(self) -> None:
        army = self._army
        with self.desk.read() as view:
            sides = Sides(view)
            others = [each for each in view.all(Army) if each.id != army.id and each.kind != "garrison"]
            others.sort(key=lambda each: (place_of(each) != place_of(army), not sides.are_enemies(army, each)))
        if not others:
            raise Refusal("There is no other army in the field.")
        enemy = Choice("enemy_id", "Enemy", {each.id: each.name for each in others})
        self._ask_then_go("Attack", enemy, partial(self._attack, army_id=army.id))

    def _attack(self, tx: Tx, army_id: int, enemy_id: int) -> Link:
        from acks_desktop.campaign.adventure.war.battle_actions import attack

        return Link(Subject.BATTLE, attack(tx, army_id, enemy_id))

    def _besiege(self, tx: Tx, army_id: int, domain_id: int) -> Link:
        return Link(Subject.SIEGE, siege_actions.lay_siege(tx, army_id, domain_id))

    def _oppose(self, tx: Tx, army_id: int, domain_id: int) -> Link:
        from acks_desktop.campaign.adventure.war.frontier_actions import send_garrison

        return Link(Subject.BATTLE, send_garrison(tx, domain_id, army_id))

    def _ask_for_domain(self, verb: str, action: Callable[..., Link | None]) -> None:
        with self.desk.read() as view:
            field = domain_choice(view)
            field.show_value(land_under(view, self._army))
        self._ask_then_go(verb, field, partial(action, army_id=self._army.id))

    def _ask_then_go(self, verb: str, field: Field, action: Callable[..., Link | None]) -> None:
        title = f"{self._army.name}: {verb.lower()}"

        def submit(given: dict[str, Any]) -> None:
            if not given:
                raise Refusal("There is none to choose.", field=field.key)
            if link := self.do(title, action, **given):
                self.desk.go(link)

        ask(self, title, verb, [field], submit)

    def _ask_to_edit(self) -> None:
        army = self._army
        with self.desk.read() as view:
            fields = [
                Typed("name", "Name"),
                living_choice(view, "commander_id", "Commander", "Nobody of note"),
                *_where_fields(view),
                whole_field("morale", "How it has fared", hint="Added to morale."),
                Tick("secret", "Unknown to the players"),
            ]
            values = army.model_dump() | {"hex": hex_of(view, army)}

        def edit(tx: Tx, commander_id: int | None = None, **given: Any) -> None:
            if given.get("hex") == values["hex"] and (given.get("map_id") == army.map_id or not army.map_id):
                del given["hex"], given["map_id"]
            army_actions.edit_army(tx, army.id, commander_id=commander_id, **given)

        self.ask_to(f"Change {army.name}", "Apply", fields, edit, values=values)

    def _ask_for_rations(self) -> None:
        army = self._army

        def describe(view: View, given: dict[str, Any]) -> str:
            price = upkeep.price_of_food(view, army, head_count(view, army.id), upkeep.days_in(view, given["weeks"]))
            return f"{price.text}: {price.why}"

        fields = [whole_field("weeks", "Weeks")]
        foretell(
            self.desk,
            self.ask_to("Buy rations", "Buy", fields, army_actions.buy_rations, army.id, values={"weeks": 4}),
            describe,
        )

    def _ask_for_engines(self) -> None:
        book = self.book
        engines = {key: f"{each.name} ({gp(book.equipment[key].price)})" for key, each in book.combat.engines.items()}
        fields = [
            Choice("engine", "Engine", engines),
            whole_field("number", "How many", hint="Below 0, to leave some."),
        ]
        rules = book.war
        intro = (
            f"Each needs {figure(rules.sieges.men_an_engine)} men. They slow the army to "
            f"{rules.armies.engine_feet}′, and outside friendly land cost {rules.armies.convoy_times} times as much."
        )
        values = {"engine": list(engines)[-1], "number": 4}
        self.ask_to(
            "Buy siege engines", "Buy", fields, army_actions.buy_engines, self._army.id, values=values, intro=intro
        )

    def _ask_to_transfer(self) -> None:
        unit = self._units.chosen()
        others = {each.id: each.name for each in self.listing.rows.rows if each.kind not in (*WILD, "garrison")}
        field = Choice("army_id", "To", dict(sorted(others.items(), key=lambda each: each[0] == self._army.id)))
        self.ask_to(f"Pass on {unit.name.lower()}", "Pass", [field], army_actions.transfer_unit, unit.id)

    def _ask_for_monsters(self, army_id: int | None) -> None:
        with self.desk.read() as view:
            fields = [Choice("monster", "Monster", monsters(view), searchable=True), whole_field("number", "How many")]
            fields += [] if army_id else _where_fields(view)

        def submit(given: dict[str, Any]) -> None:
            self.turn_to(self.do("Add monsters", army_actions.add_monsters, army_id, **given))

        ask(self, "Add monsters", "Add", fields, submit, {"monster": "orc"})

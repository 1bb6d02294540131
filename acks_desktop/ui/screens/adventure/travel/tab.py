"""A party on the map: its route, its figures, and the buttons that play its days."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QStackedLayout

from acks_desktop.campaign.adventure.encounters.actions import roll_encounter
from acks_desktop.campaign.adventure.travel import actions, day_actions
from acks_desktop.campaign.adventure.travel.queries import Outlook, outlook
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.travel import Journey
from acks_desktop.store.tables.ventures import Escort
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.screens.adventure.sidebar import WIDTH, Sidebar, dice_fields
from acks_desktop.ui.screens.adventure.travel.chart import JourneyMap
from acks_desktop.ui.screens.adventure.travel.orders import OrdersPage
from acks_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    button,
    column,
    empty_page,
    holding,
    menu_button,
    prose,
    retitle,
    row,
    set_entries,
    show_lines,
)
from acks_desktop.ui.widgets.fields import Choice, whole_field
from acks_desktop.ui.widgets.forms import ask

_DAYS = {"Travel": day_actions.travel_day, "Make camp or rest": day_actions.make_camp, "Hunt or fish": day_actions.hunt}
_DICE = {
    "navigation": "Navigation (d20, then d6 if lost)",
    "encounter": "Encounter throws (each a d6)",
    "finding": "Food (each d20, then its d6s)",
    "wind": "Wind (d20, d12)",
    "thirst": "Thirst (each a d4)",
}


class TravelTab(PartyTab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.chart = JourneyMap(desk)
        self._orders = OrdersPage(desk)
        self._side = Sidebar(desk, Subject.TRAVEL, 6, {"Orders": self._orders})
        self._status = prose("", "heading")
        self._notice = prose("", "notice")
        self._on = button(
            "Travel on",
            lambda: self._play("Travel on", day_actions.travel_on),
            "fast-forward",
            "primary",
            "Day after day, with rests, until the party arrives or something happens",
        )
        self._day = button("One day", lambda: self._play("Travel for a day", day_actions.travel_day), "play")
        self._camp = button("Rest a day", lambda: self._play("Make camp", day_actions.make_camp), "campfire")
        self._hunt = button("Hunt", lambda: self._play("Look for food", day_actions.hunt), "bow-arrow")
        self._more = menu_button("More", {})
        self._cards = holding(self._side.card_row())
        steady = self._cards.sizePolicy()
        steady.setRetainSizeWhenHidden(True)  # or placing the party would move the map under the pointer
        self._cards.setSizePolicy(steady)
        buttons = row((self._on, 1), (self._day, 1)), row((self._camp, 1), (self._hunt, 1), self._more)
        self._controls = holding(column(*buttons, (self._side, 1)))
        side = holding(column(self._status, self._notice, (self._controls, 1000), STRETCH))
        side.setFixedWidth(WIDTH)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(
            empty_page(
                "hexagon-multiple-outline",
                "No map to travel on",
                "Draw or import a map, and the party can cross it day by day, with its rations, rests and encounters.",
                button("Go to the Map", lambda: desk.go(Link(Subject.MAP)), "arrow-right", "primary"),
            )
        )
        self._pages.addWidget(holding(row((column(self._cards, (self.chart, 1)), 1), side, gap=2 * GAP)))
        self.chart.refused.connect(lambda why: show_lines(self._notice, [why]))

    def fill(self, view: View) -> None:
        maps = {each.id: each.name for each in view.all(HexMap)}
        journey = view.first(Journey, party_id=self.party_id)
        self._pages.setCurrentIndex(int(bool(maps)))
        if not maps:
            return
        for widget in (self._cards, self._controls):
            widget.setVisible(journey is not None)
        self.chart.show_party(view, self.party_id, journey, maps)
        if journey is None and view.first(Escort, party_id=self.party_id):
            self._status.setText("With its venture")
            show_lines(self._notice, ["The clock moves it. Click a hex only to send it off as a party of its own."])
            return
        if journey is None:
            self._status.setText("Not on a map yet")
            show_lines(self._notice, ["Click the hex where the party is."])
            return
        now = outlook(view, journey)
        self._status.setText(now.status)
        show_lines(self._notice, [now.problem] if now.problem else now.warnings, 2)
        self._side.show_figures(now.figures)
        self._side.show_log(view, self.party_id)
        self._orders.show_journey(journey)
        self._offer(now)

    def _offer(self, now: Outlook) -> None:
        journey = now.journey
        for each in (self._on, self._day):
            each.setEnabled(bool(journey.route) and not now.problem)
        retitle(self._day, "Sit out the gale" if now.in_gale else "Finish the day" if now.under_way else "One day")
        retitle(self._camp, "Make camp" if now.under_way else "Rest a day")
        retitle(self._hunt, "Fish" if journey.means in self.desk.book.travel.vessels else "Hunt")
        entries: dict[str, Callable[[], object]] = {"Run before the gale…": self._ask_gale} if now.in_gale else {}
        entries |= {"A day with real dice…": self._ask_dice, "Roll an encounter here": self._meet}
        if journey.is_lost:
            entries["Let it find its bearings"] = partial(self.do, "Find the way", actions.find_bearings, self.party_id)
        entries["Take it off the map"] = partial(
            self.do, "Take the party off the map", actions.take_off_map, self.party_id
        )
        set_entries(self._more, entries)

    def _play(self, title: str, action: Callable[..., bool], *arguments: Any) -> None:
        self._side.setCurrentIndex(0)
        self.pass_time(title, action, *arguments)

    def _meet(self) -> None:
        self.do("Roll an encounter", roll_encounter, self.party_id)
        self.desk.go(Link(Subject.ENCOUNTER, self.party_id))

    def _ask_dice(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            self._play("Play a day", _DAYS[given.pop("doing")], given)

        fields = [Choice("doing", "The party will", {title: title for title in _DAYS}), *dice_fields(_DICE)]
        ask(
            self,
            "A day with real dice",
            "Play the day",
            fields,
            submit,
            intro="Type the faces in the order that they fell.",
        )

    def _ask_gale(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            self._play("Run before the gale", day_actions.run_before_gale, given.pop("hours"), given)

        fields = [whole_field("hours", "Hours"), *dice_fields({"gale": "Real dice, hour by hour"})]
        intro = "At double speed. Each hour a rowed vessel throws to stay afloat, and then any vessel is damaged."
        ask(self, "Run before the gale", "Sail", fields, submit, {"hours": 1}, intro=intro)


create = TravelTab

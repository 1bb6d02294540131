"""How a party travels. Each edit applies at once."""

from typing import Any

from acks_desktop.campaign.adventure.travel.actions import give_orders
from acks_desktop.campaign.people.parties.pacing import THROWS, means_names
from acks_desktop.store.tables.travel import Journey
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import STRETCH, column, scrolled
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, whole_field
from acks_desktop.ui.widgets.forms import Form


class OrdersPage(Acting):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._party_id = 0
        points = {point: f"From the {point}" for point in desk.book.travel.sea.points}
        self._speed = whole_field("feet", "Speed, feet a turn", placeholder="From the sheets")
        self._means = self._form(2, Choice("means", "Means", means_names(desk.book)), self._speed)
        self._air = self._form(
            2,
            whole_field("flyer_dice", "Hit Dice of each mount", placeholder="None: by magic"),
            whole_field("flyers", "Winged mounts"),
        )
        self._sea = self._form(
            2,
            Choice("prevailing", "Prevailing wind", points),
            Tick("navigator", "Hired navigator"),
            whole_field("hull", "Structural hit points", placeholder="The most"),
            whole_field("hull_damage", "Of them, lost"),
        )
        self._land = self._form(
            1,
            Tick("forced", "Forced march"),
            Tick("foraging", "Forage on the way"),
            Tick("familiar", "An explorer knows this country"),
        )
        rest = (
            self._form(
                2,
                whole_field("followers", "Followers and crew"),
                Choice("throws", "Encounter throws", THROWS),
                whole_field("food", "Loose food, days for one"),
                whole_field("water_carried", "Water carried, gallons"),
            ),
            self._form(
                1,
                Tick("hirelings", "Bring the mercenaries and mariners"),
                Tick("counts_supplies", "Count food and water"),
                Tick("away", "Away from home and its work"),
            ),
        )
        self._forms = (self._means, self._air, self._sea, self._land, *rest)
        page = column(*self._forms, STRETCH)
        page.setContentsMargins(0, 0, 6, 0)
        self.setLayout(column(scrolled(page)))

    def _form(self, across: int, *fields: Field) -> Form:
        return Form(fields, across, self._apply)

    def _apply(self, field: Field, value: Any) -> None:
        self.do("Change the party's orders", give_orders, self._party_id, **{field.key: value})

    def show_journey(self, journey: Journey) -> None:
        self._party_id = journey.party_id
        is_afloat = journey.means in self.desk.book.travel.vessels
        for form in self._forms:
            form.show_values(journey.model_dump(), journey.party_id)
        self._speed.edit.setPlaceholderText("Of flight" if journey.means == "air" else "From the sheets")
        self._speed.widget.setEnabled(not is_afloat)
        self._air.setVisible(journey.means == "air")
        self._sea.setVisible(is_afloat)
        self._land.setVisible(not is_afloat)

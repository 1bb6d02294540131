"""One day of a journey: its dawn, its throws for encounters and its nightfall. An encounter leaves the day open."""

from functools import cached_property

from acks_desktop.campaign.adventure.encounters.rolling import meet
from acks_desktop.campaign.adventure.travel import supplies
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.parties.adventuring import Cups, journey_of, leave_encounters, record
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.parties.pacing import vessel_of
from acks_desktop.campaign.records.maps.country import HexSetting, ground_at
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.maps import HexMap


class Day:
    def __init__(self, tx: Tx, party_id: int, cups: Cups) -> None:
        self.tx = tx
        self.cups = cups
        self.rules = tx.book.travel
        self.journey = journey = journey_of(tx, party_id)
        self.company = company_of(tx, party_id)
        self.vessel = vessel_of(tx, journey)
        self.halted = False  # something has happened that the judge must see before another day is played
        self.met = False
        self.events: list[str] = []  # each gets a line of the log, and a warning
        self._details: list[str] = []
        if delve := tx.first(Delve, party_id=party_id):
            raise Refusal(f"{self.company.name} is in {delve.name}. Leave it first, on the Dungeon tab.")
        leave_encounters(tx, party_id)
        if journey.day != tx.today:
            fresh = {"doing": "", "spent": 0, "navigated": False, "astray": None, "thrown": False, "watered": False}
            journey.sqlmodel_update(fresh | {"day": tx.today, "wind": None, "wind_from": ""})

    @cached_property
    def ground(self) -> HexSetting:
        """Where the party truly is. A march replaces it at each hex."""
        return ground_at(self.tx, self.journey.map_id, self.journey.cell, afloat=bool(self.vessel))

    def mention(self, detail: str) -> None:
        """It goes under the next line of the log."""
        if detail not in self._details:
            self._details.append(detail)

    def tell(self, text: str) -> None:
        record(self.tx, self.journey.party_id, text, self._details)
        self._details = []

    def throw_for_encounter(self) -> None:
        column = self.tx.book.maps.encounters[self.ground.encounters]
        name, throw = (
            ("in the air", self.tx.book.encounters.aerial_throw)
            if self.journey.means == "air" and self.journey.doing == "travel"
            else (column.name.lower(), column.throw)
        )
        face = self.cups["encounter"].roll(6)
        self.journey.thrown = True
        number = self.tx.get(HexMap, self.journey.map_id).number(self.journey.cell)
        self.mention(f"Encounter throw at {number}: {face} against {throw}+ ({name})")
        self.met = face >= throw

    def close(self, told: str, *, nightfall: bool) -> None:
        """Write the log. At nightfall, unless something is met, the party eats and the clock moves on a day."""
        journey = self.journey
        if nightfall and not (self.met or journey.thrown or journey.throws == "none"):
            self.throw_for_encounter()
        if nightfall and not self.met:
            details, troubles = supplies.provide(self.tx, journey, self.company, self.ground, self.cups)
            self._details += details
            self.events += troubles
        if told or self._details:
            self.tell(told or f"{self.company.name} made camp at {self.ground.name}")
        for event in self.events:
            record(self.tx, journey.party_id, event)
            self.tx.warn(f"{event}.")
        if self.met:
            meet(self.tx, journey.party_id, self.cups)
        elif nightfall:
            advance_days(self.tx, 1)
        self.halted |= self.met or bool(self.events or self.tx.outcome.halts)

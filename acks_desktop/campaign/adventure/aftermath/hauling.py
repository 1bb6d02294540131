"""What a party could carry of a hoard and of the loot that it has, and how fast it would then go."""

from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.queries import lot_of
from acks_desktop.campaign.people.parties.company import Company, Fellow, company_of
from acks_desktop.campaign.people.parties.pacing import pace_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE, Line, Unit
from acks_desktop.rules.roster.load import RULE, room_for_loot
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.treasure.hauling import Loads, share_by_room, takes_everything, worth_for_weight
from acks_desktop.rules.treasure.hoards import Lot
from acks_desktop.store.tables.aftermath import Spoil
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.travel import Journey
from acks_desktop.store.tables.treasure import HoardLot

ANIMALS = 0  # among the bearers' ids: the party's animals, carts or vessel
LOOT = "loot"  # the kind of the one spoil whose hoard the party is carrying


class Pile(NamedTuple):
    """All that there is of one thing."""

    lot: Lot
    is_identified: bool
    borne: Counter[int]  # already, by bearer


def loot_of(view: View, party_id: int) -> int | None:
    """The id of its hoard."""
    spoil = view.first(Spoil, party_id=party_id, kind=LOOT)
    return spoil.hoard_id if spoil else None


def _listed_paces(book: Rulebook) -> list[int]:
    """In feet a turn, the fastest first."""
    rules = book.characters.load
    return sorted({*rules.speeds.values(), rules.slowest}, reverse=True)


def _piles(view: View, hoard_ids: set[int]) -> list[Pile]:
    piles: dict[object, Pile] = {}
    for row in (row for hoard_id in sorted(hoard_ids) for row in view.all(HoardLot, hoard_id=hoard_id)):
        lot = lot_of(row)
        alike = (lot.model_dump_json(exclude={"quantity"}), row.identified, row.id if lot.kind == "magic" else 0)
        known = piles.get(alike) or Pile(lot.model_copy(update={"quantity": 0}), row.identified, Counter())
        piles[alike] = known._replace(lot=lot.model_copy(update={"quantity": known.lot.quantity + lot.quantity}))
        if row.bearer_id:
            known.borne[ANIMALS if row.is_packed else row.bearer_id] += lot.quantity
    return sorted(piles.values(), key=lambda pile: worth_for_weight(pile.lot), reverse=True)


def _feet_with(bearer: Fellow, loot: int) -> int:
    return bearer.bearing(loot=loot, packed_loot=0).movement.exploration.value


class Haul:
    """The hoard and the party's loot together, so that silver can be put down to make room for gold."""

    def __init__(self, view: View, party_id: int, hoard_id: int | None) -> None:
        self._view = view
        self.hoard_ids = set(filter(None, (hoard_id, loot_of(view, party_id))))
        self.piles = _piles(view, self.hoard_ids)
        self.lots = [pile.lot for pile in self.piles]
        self.is_below = view.first(Delve, party_id=party_id) is not None
        self._company = company_of(view, party_id)
        journey = view.first(Journey, party_id=party_id)
        is_grounded = journey and journey.means != "air"
        on_foot = Journey(party_id=party_id, map_id=0, col=0, row=0, believed_col=0, believed_row=0)
        self._journey = journey.but(feet=None) if journey and is_grounded else on_foot
        owners = [each for each in self._company.fellows if each.movement.mounts_carry]
        is_afloat = self._journey.means in view.book.travel.vessels
        self.packer = next(iter(owners or (self._company.fellows if is_afloat else ())), None)
        self.bearers = {each.id: each.name for each in self._company.able}
        if self.packer:
            self.bearers[ANIMALS] = "The vessel" if is_afloat else "The animals"

    def laden(self, loads: Loads) -> Company:
        weights: Counter[int] = Counter()
        for lot, load in zip(self.lots, loads, strict=True):
            weights.update({bearer: number * lot.weight for bearer, number in load.items()})
        return self._bearing(weights)

    def _bearing(self, weights: Counter[int]) -> Company:
        def laden(each: Fellow) -> Fellow:
            packed = weights[ANIMALS] if each is self.packer else 0
            return each.bearing(loot=weights[each.id], packed_loot=packed)

        company = self._company
        fellows = list(map(laden, company.fellows))
        return replace(company, fellows=fellows, dead=list(map(laden, company.dead))).shouldering()

    def _feet_with_packs(self, weight: int) -> int:
        try:
            return pace_of(self._view, self._journey, self._bearing(Counter({ANIMALS: weight}))).feet
        except Refusal:  # they cannot move
            return 0

    def _rooms(self, feet: int, with_animals: bool, slowest: int) -> dict[int, int]:
        """How much each can take, and keep that pace. One whom a wound slows keeps the `slowest`."""
        rules = self._view.book.characters.load
        everything = sum(lot.weight * lot.quantity for lot in self.lots)
        stones = [stone for stone, speed in rules.speeds.items() if speed >= feet > rules.slowest]
        rooms = {}
        if with_animals and self.packer:
            kept = max(1, min(feet, self._feet_with_packs(0)))
            rooms[ANIMALS] = bisect_right(range(1, everything + 1), -kept, key=lambda it: -self._feet_with_packs(it))
            if self._journey.means in ("mounted", "wagons"):  # what a rider has, the mount bears too
                return rooms
        for each in self._bearing(Counter()).able:
            most = each.movement.most_load.value
            limits = [min(most, stone * STONE) for stone in sorted(stones or rules.speeds, reverse=True)]
            loads = (room_for_loot(each.who, limit, everything) for limit in (limits if stones else [most, *limits]))
            rooms[each.id] = next((load for load in loads if _feet_with(each, load) >= slowest), 0)
        return rooms

    def paces(self) -> list[int]:
        """With those of anyone whom a wound slows. The fastest first."""
        book = self._view.book
        everything = sum(lot.weight * lot.quantity for lot in self.lots)
        found = set(_listed_paces(book))
        for each in self._bearing(Counter()).able:
            limits = [stone * STONE for stone in book.characters.load.speeds] + [each.movement.most_load.value]
            found |= {_feet_with(each, room_for_loot(each.who, limit, everything)) for limit in limits}
        return sorted((each for each in found if 0 < each <= max(_listed_paces(book))), reverse=True)

    def shared_out(self, slowest: int = 0, with_animals: bool | None = None) -> Loads:
        """At the best pace at which all of it can go, or else as much as can at the slowest. Animals stay above."""
        loads: Loads = [{} for _ in self.lots]
        for pace in (each for each in self.paces() if each >= slowest):
            feet = min((each for each in _listed_paces(self._view.book) if each >= pace), default=pace)
            rooms = self._rooms(feet, not self.is_below if with_animals is None else with_animals, pace)
            loads = share_by_room(self.lots, rooms)
            if takes_everything(self.lots, loads):
                break
        return loads

    def speeds(self, company: Company) -> tuple[Line, Line]:
        """Feet a turn, and miles a day."""
        each_one = tuple(
            replace(each.movement.exploration, label=each.name, why=f"carrying {each.movement.load.text}")
            for each in company.able
        )
        slowest = min((each.value for each in each_one), default=0)
        feet = Line("Feet a turn", slowest, Unit.FEET, "That of the slowest.", RULE, parts=each_one)
        try:
            return feet, pace_of(self._view, self._journey, company).miles
        except Refusal as refusal:
            return feet, Line("Miles a day", 0, Unit.PLAIN, str(refusal), RULE)

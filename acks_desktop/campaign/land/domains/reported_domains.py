"""Which domains' rolls go to the Journal and the month's review. Every statement holds its own dice regardless."""

from dataclasses import dataclass

from acks_desktop.campaign.base.columns import rows_of
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import RollKey, ShownRoll, Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.holdings import Seats, placed_hexes
from acks_desktop.core.bulk_dice import BulkDice, Faces
from acks_desktop.core.columns import Ints
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.rules.domains import limits
from acks_desktop.rules.domains.holding import People
from acks_desktop.rules.domains.month import Fortune
from acks_desktop.rules.domains.morale import morale_name
from acks_desktop.store.tables.domains import Domain

MOST_REPORTED = 200
_ROLLS = {
    "population: gain": "families gained",
    "population: loss": "families lost",
    "population: morale": "families moved by morale",
    "population: investment": "families drawn by investment",
    "morale": "the season's morale",
}


def foremost(view: View, *, followed: bool = True, most: int = MOST_REPORTED) -> list[tuple[int, str]]:
    """Ids and names of followed domains, or of the others: players' first, then those with a named ruler."""
    found = view.rows(
        "SELECT domain.id, domain.name FROM character CROSS JOIN domain ON ruler_id = character.id"
        " WHERE followed = ? ORDER BY player = '', domain.id LIMIT ?",
        followed,
        most,
    )
    query = "SELECT id, name FROM domain WHERE +ruler_id IS NULL AND followed = ? ORDER BY id LIMIT ?"
    return found + view.rows(query, followed, most - len(found))


@dataclass(frozen=True, slots=True)
class Reporter:
    tx: Tx
    day: int
    ids: Ints
    named: dict[int, tuple[str, int]]  # by row: the name, and the domain's id
    of_towns: bool = False

    def purpose(self, roll: str) -> str:
        return f"town {roll}" if self.of_towns else roll

    def tell(self, people: People, fortune: Fortune, faces: dict[str, Faces], growth: BulkDice) -> None:
        rules = self.tx.book.domains
        for row, (name, _) in self.named.items():
            before = int(people.families[row])
            after = int(fortune.families[row])
            rolled = faces["population"].of(row)
            result = f"{figure(before)} → {figure(after)} families"
            for part, span in growth.parts(row).items():
                self._offer(f"population: {part}", row, rolled[span], rules.growth.die, result)
            if before < people.most_families[row] <= after:
                self.note(row, f"{name} reached its limit of {count(after, 'family', 'families')}. {self._room(row)}")
        for row, (name, _) in self.named.items() if "morale" in faces else ():
            score = int(fortune.morale[row])
            modifier = int(fortune.modifier[row])
            level = morale_name(score, rules.morale)
            rolled = faces["morale"].of(row)
            result = f"{sum(rolled) + modifier} with {signed(modifier)}: {level}"
            self._offer("morale", row, rolled, rules.morale.die, result)
            if score != people.morale[row]:
                where = name[0].lower() + name[1:] if self.of_towns else name
                self.note(row, f"Morale in {where} {'rose' if score > people.morale[row] else 'fell'} to {level}")

    def _offer(self, roll: str, row: int, rolled: list[int], sides: int, result: str) -> None:
        if rolled:
            key = RollKey(self.day, self.purpose(roll), int(self.ids[row]))
            label = f"{self.named[row][0]}: {_ROLLS[roll]}"
            self.tx.outcome.rolls.append(ShownRoll(key, label, tuple(rolled), (sides,) * len(rolled), result))

    def _room(self, row: int) -> str:
        if self.of_towns:
            return "To grow it needs more investment"
        domain = self.tx.get(Domain, self.named[row][1])
        hexes = domain.unplaced_hexes + placed_hexes(self.tx, domain.id).get(domain.id, 0)
        return limits.way_to_grow(hexes, domain.stronghold, domain.classification, domain.race, self.tx.book.domains)

    def note(self, row: int, text: str) -> None:
        self.tx.tell("domains", text, Link(Subject.DOMAIN, self.named[row][1]))


def reported_domains(tx: Tx, seats: Seats) -> Reporter:
    names = dict(foremost(tx)) | {row: each.name for row, each in tx.many(Domain, tx.outcome.watched).items()}
    return Reporter(tx, tx.today, seats.ids, _by_row(seats.ids, {row: (name, row) for row, name in names.items()}))


def reported_towns(tx: Tx, seats: Seats, domains: Reporter) -> Reporter:
    wanted = ", ".join(str(domain_id) for _, domain_id in domains.named.values())
    found = tx.rows(f"SELECT id, name, domain_id FROM town WHERE domain_id IN ({wanted}) ORDER BY id")
    named = {row: (f"The town of {name}", domain_id) for row, name, domain_id in found}
    return Reporter(tx, tx.today, seats.town_ids, _by_row(seats.town_ids, named), of_towns=True)


def _by_row(ids: Ints, by_id: dict[int, tuple[str, int]]) -> dict[int, tuple[str, int]]:
    return dict(zip(rows_of(ids, list(by_id)).tolist(), by_id.values(), strict=True))

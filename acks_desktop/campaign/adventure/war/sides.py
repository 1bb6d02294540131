"""Who is whose enemy, who pays for an army, and who hears of it."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.queries import is_played
from acks_desktop.campaign.records.journal.mentions import happened_at
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.maps.placing import place_of
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.war import Army

WILD = ("bandits", "monsters")


class Banner(Protocol):
    @property
    def kind(self) -> str: ...

    @property
    def domain_id(self) -> int | None: ...


class Colours(NamedTuple):
    """An army as a plain row, for work on a hundred at once."""

    id: int
    kind: str
    domain_id: int | None


class Sides:
    """A domain takes the side of the nearest party to a war among itself and its lords."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._wars = view.rows("SELECT attacker_id, defender_id FROM war")
        self._lines: dict[int | None, list[int]] = {None: []}
        self._verdicts: dict[tuple[int | None, int | None], bool] = {}

    def line_of(self, domain_id: int | None) -> list[int]:
        """Itself, and then its lords."""
        if domain_id and domain_id not in self._lines:
            liege_id = self._view.value("SELECT liege_id FROM domain WHERE id = ?", domain_id)
            self._lines[domain_id] = [domain_id, *self.line_of(liege_id)]
        return self._lines[domain_id]

    def _side_of(self, domain_id: int | None, war: tuple[int, int]) -> int | None:
        return next((each for each in self.line_of(domain_id) if each in war), None)

    def are_at_war(self, one: int | None, other: int | None) -> bool:
        if (one, other) not in self._verdicts:
            taken = (({self._side_of(one, war), self._side_of(other, war)}, set(war)) for war in self._wars)
            self._verdicts[one, other] = any(sides == parties for sides, parties in taken)
        return self._verdicts[one, other]

    def are_enemies(self, one: Banner, other: Banner) -> bool:
        if one.kind in WILD or other.kind in WILD:
            return (one.kind in WILD) != (other.kind in WILD)
        return self.are_at_war(one.domain_id, other.domain_id)

    def invades(self, army: Banner, domain_id: int | None) -> bool:
        """Whether the domain is under attack while the army is in it. Its own bandits are already in its morale."""
        return bool(domain_id) and (army.kind == "monsters" or self._is_against(army, domain_id))

    def _is_against(self, army: Banner, domain_id: int | None) -> bool:
        return army.kind not in WILD and self.are_at_war(army.domain_id, domain_id)


def commander_of(view: View, army: Army) -> Character | None:
    commander = view.get(Character, army.commander_id) if army.commander_id else None
    return None if commander is None or commander.dead else commander


def payer_of(view: View, army: Army) -> Domain | Character | None:
    """Whose purse feeds it, and takes its spoils."""
    if army.kind in WILD:
        return None
    return view.get(Domain, army.domain_id) if army.domain_id else commander_of(view, army)


def enrich(tx: Tx, army: Army, amount: int, memo: str) -> None:
    if payer := payer_of(tx, army):
        purses.post(tx, payer.purse_id, amount, memo)
    else:
        army.loot += amount


def land_under(view: View, army: Army) -> int | None:
    query = "SELECT domain_id FROM claim WHERE map_id = ? AND col = ? AND row = ?"
    holder: int | None = view.value(query, army.map_id, army.col, army.row)
    return holder


def is_in_friendly_land(view: View, army: Army) -> bool:
    """One that is on no map is, unless it is laying siege."""
    if army.map_id is None:
        return not view.value("SELECT 1 FROM siege WHERE army_id = ? AND next_day", army.id)
    holder = land_under(view, army)
    return bool(holder) and not Sides(view).invades(army, holder)


def is_players_domain(view: View, domain_id: int | None) -> bool:
    ruler_id = view.get(Domain, domain_id).ruler_id if domain_id else None
    return bool(ruler_id and is_played(view, view.get(Character, ruler_id)))


def is_players_army(view: View, army: Army) -> bool:
    commander = commander_of(view, army)
    is_theirs = army.kind not in WILD and is_players_domain(view, army.domain_id)
    return is_theirs or bool(commander and is_played(view, commander))


def lords_of(army: Army) -> list[Link]:
    lords = (Link(Subject.DOMAIN, army.domain_id), Link(Subject.CHARACTER, army.commander_id))
    return [each for each in lords if each.id]


def tell(tx: Tx, army: Army, text: str, detail: str = "", also: Iterable[Link] = ()) -> None:
    """News for the players of its domain and its commander, which is in the history of its hex too."""
    written = tx.tell("war", text, Link(Subject.ARMY, army.id), detail, also=dict.fromkeys([*lords_of(army), *also]))
    happened_at(tx, written, filter(None, [place_of(army)]))

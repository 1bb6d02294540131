"""Who is in a hex."""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.parties.whereabouts import AWAY
from acks_desktop.campaign.records.maps.insets import holder_of
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.campaign.records.maps.queries import seat_of
from acks_desktop.core.numbers import count

_AT = "map_id = ?1 AND col = ?2 AND row = ?3"
_MARKETS = f"(SELECT id FROM market WHERE {_AT})"


class Presence(NamedTuple):
    name: str
    link: Link
    about: str


def _at_the_seat(view: View, place: Place) -> list[Presence]:
    """A ruler is at home unless travelling."""
    domain_id = holder_of(view, place)
    if not domain_id or seat_of(view, domain_id) != place:
        return []
    rulers = view.rows(
        "SELECT character.id, character.name, domain.name FROM domain JOIN character ON character.id = ruler_id"
        f" WHERE domain.id = ? AND NOT dead AND character.id NOT IN ({AWAY})"
        " AND NOT EXISTS (SELECT 1 FROM journey WHERE journey.party_id = character.party_id)",
        domain_id,
    )
    found = [Presence(name, Link(Subject.CHARACTER, row), f"Ruler of {domain}") for row, name, domain in rulers]
    if troops := view.value("SELECT sum(quantity) FROM hireling WHERE domain_id = ? AND NOT away", domain_id):
        found.append(Presence("The garrison", Link(Subject.DOMAIN, domain_id), count(troops, "hireling")))
    return found


def who_is_at(view: View, place: Place) -> list[Presence]:
    at = (place.map_id, *place.cell)
    found = []
    for party_id, name in view.rows(
        f"SELECT party.id, name FROM journey JOIN party ON party.id = party_id WHERE {_AT}", *at
    ):
        members = view.rows("SELECT name FROM character WHERE party_id = ? ORDER BY id", party_id)
        found.append(Presence(name, Link(Subject.TRAVEL, party_id), ", ".join(each for (each,) in members)))
    found += _at_the_seat(view, place)
    left = view.rows(f"SELECT hoard.id, name FROM stash JOIN hoard ON hoard.id = hoard_id WHERE {_AT}", *at)
    found += [Presence(name, Link(Subject.HOARD, row), "Treasure that was left here") for row, name in left]
    armies = view.rows(f"SELECT id, name FROM army WHERE {_AT}", *at)
    found += [Presence(name, Link(Subject.ARMY, row), "An army") for row, name in armies]
    ventures = view.rows(f"SELECT id, name FROM venture WHERE market_id IN {_MARKETS} AND arrive_day IS NULL", *at)
    found += [Presence(name, Link(Subject.VENTURE, row), "A venture, at the market") for row, name in ventures]
    syndicates = view.rows(f"SELECT id, name FROM syndicate WHERE market_id IN {_MARKETS}", *at)
    found += [Presence(name, Link(Subject.SYNDICATE, row), "A syndicate") for row, name in syndicates]
    notables = view.rows(
        "SELECT locale_id, locale.name, group_concat(notable.name, ', ') FROM notable"
        f" JOIN locale ON locale.id = locale_id WHERE {_AT} GROUP BY locale_id",
        *at,
    )
    return found + [Presence(f"People of {name}", Link(Subject.REGION, row), names) for row, name, names in notables]

"""What the dead leave, part by part, and whose estates wait for the judge."""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.ledger.queries import commitments
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.research.work import FACILITIES
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character

PLAYER = "player"
_UNSETTLED = (
    "SELECT id, name FROM character it WHERE dead AND NOT estate_settled AND (player != '' OR heir_id OR employer_id"
    " OR EXISTS (SELECT 1 FROM character WHERE it.id IN (employer_id, leader_id))"
    " OR id IN (SELECT ruler_id FROM domain WHERE ruler_id > 0 UNION ALL SELECT employer_id FROM hireling"
    " UNION ALL SELECT boss_id FROM syndicate WHERE boss_id > 0 UNION ALL SELECT leader_id FROM venture"
    " UNION ALL SELECT owner_id FROM project WHERE ended_day IS NULL)) ORDER BY id"
)
_BEREFT = (
    "SELECT max(id), trim(player), name FROM character WHERE trim(player) != ''"
    " GROUP BY lower(trim(player)) HAVING sum(NOT (dead AND estate_settled)) = 0"
)


class Bequest(NamedTuple):
    key: str  # for a domain, with its id after a space
    title: str
    holds: str
    otherwise: str  # what becomes of it if nobody takes it


def _tally(view: View, character_id: int, sources: dict[str, str]) -> list[str]:
    """Each source is a noun, and the rows that it counts."""
    numbers = {noun: view.value(f"SELECT count(*) FROM {rows}", character_id) for noun, rows in sources.items()}
    return [count(number, *noun.split("/")) for noun, number in numbers.items() if number]


def bequests(view: View, character_id: int) -> list[Bequest]:
    """Only the parts that hold something."""
    who = view.get(Character, character_id)
    balance = purses.balance(view, who.purse_id)
    rooms = sum(getattr(who, place) for place in FACILITIES) + who.precious
    research = {
        "project": "project WHERE owner_id = ? AND ended_day IS NULL",
        "formula": "formula WHERE character_id = ? AND kind != 'ritual'",
        "kind of parts/kinds of parts": "component WHERE character_id = ?",
        "written spell": "knownspell WHERE character_id = ? AND in_book",
        "creature": "creature WHERE character_id = ?",
        "sanctum": "sanctum WHERE character_id = ?",
        "dungeon": "sanctumdungeon WHERE character_id = ?",
    }
    retinue = {
        "henchman/henchmen": "character WHERE employer_id = ? AND NOT dead",
        "follower": "character WHERE leader_id = ? AND NOT dead",
        "band of hirelings/bands of hirelings": "hireling WHERE employer_id = ? AND NOT dismissed",
        "band of slaves/bands of slaves": "slaves WHERE owner_id = ?",
    }
    business = {"guild": "syndicate WHERE boss_id = ?", "venture": "venture WHERE leader_id = ?"}
    gear = {
        "item": "item WHERE character_id = ?",
        "commission": "commission WHERE character_id = ?",
        "magic item on order/magic items on order": "magicorder WHERE character_id = ?",
    }
    studies = _tally(view, who.id, research)
    if rooms:
        studies.append(f"rooms and materials worth {gp(rooms)}")
    parts = [Bequest(PLAYER, "The player", who.player, "Has no new character yet")]
    parts += [
        Bequest(f"domain {each.id}", each.name, count(each.families, "family", "families"), "A steward holds it")
        for each in view.all(Domain, ruler_id=who.id)
    ]
    parts += [
        Bequest("purse", "Purse", gp(balance) if balance else "", "Stays with the dead"),
        Bequest("gear", "Gear", ", ".join(_tally(view, who.id, gear)), "Stays with the dead"),
        Bequest("debts", "Debts", "; ".join(each.text for each in commitments(view, who.purse_id)), "Written off"),
        Bequest("research", "Research", ", ".join(studies), "The work is given up"),
        Bequest("retinue", "Retinue", ", ".join(_tally(view, who.id, retinue)), "They go their ways"),
        Bequest("business", "Guilds and ventures", ", ".join(_tally(view, who.id, business)), "Left without a head"),
    ]
    return [each for each in parts if each.holds]


def is_anything_left(view: View, character_id: int) -> bool:
    """Of a settled estate. A player who has another character is provided for."""
    player = view.get(Character, character_id).player.strip().lower()
    is_bereft = any(name.lower() == player for _, name, _ in view.rows(_BEREFT))
    return is_bereft or any(each.key != PLAYER for each in bequests(view, character_id))


def likely_heir(view: View, character_id: int) -> int | None:
    """The one who was named, or else the senior henchman or follower."""
    heir_id: int | None = view.value(
        "SELECT id FROM character WHERE NOT dead AND (id = ?2 OR ?1 IN (employer_id, leader_id))"
        " ORDER BY id IS NOT ?2, level DESC, xp DESC, id",
        character_id,
        view.get(Character, character_id).heir_id,
    )
    return heir_id


def unsettled(view: View) -> list[Notice]:
    waiting = [
        Notice(f"{name} is dead. Nothing passes on until you settle the estate.", Link(Subject.ESTATE, row))
        for row, name in view.rows(_UNSETTLED)
    ]
    return waiting + [
        Notice(f"{player} has had no character since {name} died. Choose an heir.", Link(Subject.ESTATE, row))
        for row, player, name in view.rows(_BEREFT)
    ]

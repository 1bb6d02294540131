"""Vassals, grants of land, favors and duties, and changes of ruler."""

from collections.abc import Sequence
from typing import NamedTuple, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.naming import unused_names
from acks_desktop.campaign.base.topic import Choice
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, money, number, one_of, optional, whole
from acks_desktop.campaign.land.domains import bonds, effects, news, succession
from acks_desktop.campaign.land.domains.actions import (
    MOST_FAMILIES,
    DomainTerms,
    Ruler,
    add_domains,
    edit_domain,
    found_domain,
)
from acks_desktop.campaign.land.domains.queries import domain_warnings, size_of
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.campaign.people.roster.creation_actions import generate_npc
from acks_desktop.campaign.records.maps.queries import seat_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.domains.limits import standard_hexes
from acks_desktop.rules.roster.levels import level_for_xp
from acks_desktop.store.tables.domains import Bond, Domain
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.maps import Claim, HexMap
from acks_desktop.store.tables.roster import Character

MOST_AT_ONCE = 1000
_TERMS: dict[str, Check] = {
    "months": optional(whole("The number of months", 1, 1200)),
    "amount": optional(money("The amount", 0, 10**11)),
}


class Conquered(NamedTuple):
    """Announced while the domain is still as it was."""

    domain_id: int


class Grant(DomainTerms, total=False):
    ruler_id: Ruler


def add_vassals(tx: Tx, liege_id: int, families: Sequence[int]) -> list[int]:
    """One background domain for each number, like its liege in land and people, and otherwise the book's norm."""
    liege = tx.get(Domain, liege_id)
    checked({"families": len(families)}, {"families": whole("The number of vassals", 1, MOST_AT_ONCE)})
    for each in families:
        checked({"families": each}, {"families": whole("Families", 1, MOST_FAMILIES)})
    alike = liege.model_dump(include={"classification", "race"}) | {"liege": liege.name, "followed": False}
    names = unused_names(tx, "domain", f"{liege.name[:180]} vassal", len(families), numbered=True)
    warned = domain_warnings(tx, liege)
    ids = add_domains(
        tx, [alike | {"name": name, "families": each} for name, each in zip(names, families, strict=True)]
    )
    tx.tell("domains", f"{liege.name} gained {count(len(ids), 'vassal')}", Link(Subject.DOMAIN, liege_id))
    for warning in domain_warnings(tx, liege):
        if warning not in warned:
            tx.warn(warning)
    return ids


def grant_land(
    tx: Tx, domain_id: int, name: str, hexes: float, families: int | None = None, **given: Unpack[Grant]
) -> int:
    """Part of a domain becomes its vassal: unplaced land first, then the claims farthest from the seat.

    Its families go with it, in proportion unless a number is given.
    """
    domain = tx.get(Domain, domain_id)
    size = size_of(tx, domain)
    checked({"hexes": hexes}, {"hexes": number("The hexes granted", 0, 100_000)})
    if not 0 < hexes < size:
        raise Refusal(f"{domain.name} has {count(size, 'hex', 'hexes')}, and must keep some.", field="hexes")
    moving = int(domain.families * hexes / size) if families is None else families
    checked({"families": moving}, {"families": whole("Families", 0, domain.families)})
    unplaced = min(hexes, domain.unplaced_hexes)
    claims = _farthest(tx, domain, hexes - domain.unplaced_hexes)
    placed = sum(standard_hexes(1, tx.get(HexMap, each.map_id).miles, tx.book.domains) for each in claims)
    if abs(unplaced + placed - hexes) > 1e-6:
        raise Refusal("Land that is on a map can be granted only in whole hexes of that map.", field="hexes")
    terms: Grant = {
        "classification": domain.classification,
        "race": domain.race,
        "alignment": domain.alignment,
        "land_rate": domain.land_rate,
        "morale": domain.morale,
        **given,
    }
    vassal_id = found_domain(tx, name, liege_id=domain_id, unplaced_hexes=hexes, families=moving, **terms)
    edit_domain(
        tx, domain_id, unplaced_hexes=round(domain.unplaced_hexes - unplaced, 6), families=domain.families - moving
    )
    for claim in claims:
        claim.domain_id = vassal_id
    tx.get(Domain, vassal_id).unplaced_hexes = unplaced
    told = f"{domain.name} granted {count(hexes, 'hex', 'hexes')} and {figure(moving)} families to {name}"
    news.tell_lords(tx, tx.get(Domain, vassal_id), told)
    return vassal_id


def _farthest(tx: Tx, domain: Domain, hexes: float) -> list[Claim]:
    """Neighbouring claims, from the far end of the domain, that make up so much land or just over."""
    if hexes <= 0 or (seat := seat_of(tx, domain.id)) is None:
        return []
    hexmap = tx.get(HexMap, seat.map_id)
    claims = tx.all(Claim, domain_id=domain.id, map_id=seat.map_id)
    far = max(
        ((each.col, each.row) for each in claims),
        key=lambda cell: hexmap.grid.distance(cell, seat.cell),
        default=seat.cell,
    )
    claims.sort(key=lambda each: ((each.col, each.row) == seat.cell, hexmap.grid.distance((each.col, each.row), far)))
    return claims[: round(hexes / standard_hexes(1, hexmap.miles, tx.book.domains))]


def _vassal(tx: Tx, domain_id: int) -> Domain:
    vassal = tx.get(Domain, domain_id)
    if vassal.liege_id is None:
        raise Refusal(f"{vassal.name} has no liege.")
    return vassal


def add_bond(tx: Tx, domain_id: int, kind: str, months: int | None = None, amount: int | None = None) -> None:
    """The liege grants this vassal a favor, or demands a duty. What is not given is the book's, or is rolled."""
    vassal = _vassal(tx, domain_id)
    cup = tx.free_cup()
    rules = tx.book.realms
    checked(
        {"kind": kind, "months": months, "amount": amount}, _TERMS | {"kind": one_of("a favor or duty", rules.bonds)}
    )
    told = bonds.make(tx, vassal, kind, cup, months if rules.bonds[kind].lasting else None, amount)
    if cup.faces:
        tx.log_roll(cup, f"For {vassal.name}: {told}", Link(Subject.DOMAIN, domain_id))
    if not bonds.is_players(tx, vassal) and (rolls := bonds.loyalty_rolls(tx, domain_id).value):
        tx.warn(f"{vassal.name} will make {count(rolls, 'loyalty roll')} each month (Realms and Vassals).")


def roll_bond(tx: Tx, domain_id: int, real: Sequence[int] = ()) -> str:
    vassal = _vassal(tx, domain_id)
    cup = tx.free_cup(real)
    told = bonds.roll(tx, vassal, cup)
    tx.log_roll(cup, f"Favors and duties for {vassal.name}: {told}", Link(Subject.DOMAIN, domain_id))
    return told


def revoke_bond(tx: Tx, bond_id: int) -> None:
    bond = tx.get(Bond, bond_id)
    if not (kind := tx.book.realms.bonds[bond.kind]).lasting:
        raise Refusal(f"A {kind.name.lower()} cannot be revoked. Undo it, if it was a mistake.")
    bonds.revoke(tx, bond)


def conquer(tx: Tx, domain_id: int, ruler_id: Ruler = None, liege_id: int | None = None, damage: int = 0) -> None:
    """The old ruler loses the stronghold and its XP; the old garrison leaves. The stronghold may be worth less."""
    domain = tx.get(Domain, domain_id)
    checked({"damage": damage}, {"damage": money("The damage", 0, domain.stronghold)})
    loser = tx.get(Character, domain.ruler_id) if domain.ruler_id else None
    if loser and loser.id == ruler_id:
        raise Refusal(f"{loser.name} already rules {domain.name}.", field="ruler_id")
    victors = [Link(Subject.DOMAIN, liege_id)] if liege_id else []
    readers = dict.fromkeys([*news.lords_of(domain), *victors])
    tx.tell("domains", f"{domain.name} was conquered", Link(Subject.DOMAIN, domain_id), also=readers)
    if loser:
        succession.forfeit(tx, domain, loser)
        domain.alignment = domain.alignment or loser.alignment
    tx.announce(Conquered(domain_id))
    tx.delete_where(Hireling, "domain_id = ? AND employer_id IS NULL", domain_id)
    tx.execute("UPDATE hireling SET domain_id = NULL, away = 0 WHERE domain_id = ?", domain_id)
    edit_domain(
        tx, domain_id, stronghold=domain.stronghold - damage, rebel_hero=0, liege_id=liege_id, ruler_id=ruler_id
    )
    masters = (domain.ruler_id, tx.get(Domain, liege_id).ruler_id if liege_id else None)
    effects.end_effect(tx, domain_id, "conquest")
    if domain.alignment == "lawful" and any(tx.get(Character, each).alignment == "chaotic" for each in masters if each):
        shift = tx.book.domains.morale.conquered_by_chaos
        effects.set_effect(tx, domain_id, "conquest", "Conquered by a chaotic ruler", morale=shift)


def _succeed(tx: Tx, domain_id: int, option: str) -> None:
    domain = tx.get(Domain, domain_id)
    dead = tx.get(Character, domain.ruler_id or 0)
    heir_id = None
    if option == "henchman":
        query = "SELECT id FROM character WHERE ?1 IN (former_employer_id, leader_id) AND NOT dead AND NOT hostile"
        if not (heir_id := tx.value(f"{query} ORDER BY level DESC, xp DESC, id", dead.id)):
            tx.warn(f"{dead.name} left no henchman or follower, so a steward holds {domain.name}.")
    elif option == "heir":
        heir_id = generate_npc(tx, dead.class_key)
    elif option == "liege" and domain.liege_id:
        heir_id = tx.get(Domain, domain.liege_id).ruler_id
    edit_domain(tx, domain_id, ruler_id=heir_id)


def _lose_levels(tx: Tx, character_id: int, option: str) -> None:
    character = tx.get(Character, character_id)
    xp = character.xp
    level = level_for_xp(tx.book.classes[character.class_key], character.xp)
    if option == "lose" and level < character.level:
        edit_character(tx, character_id, level=level, xp=xp)


SUCCESSION = Choice(  # asked by the first release, whose campaigns may still be waiting for the answer
    succession.VACANT,
    Domain,
    {"steward": "A steward", "henchman": "The senior henchman", "heir": "A new heir", "liege": "The liege"},
    _succeed,
)
LEVEL_LOSS = Choice(
    succession.LEVEL_LOST, Character, {"lose": "Lose the level", "keep": "Keep the level"}, _lose_levels
)

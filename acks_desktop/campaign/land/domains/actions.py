"""Founding, ordering and giving up domains."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

import numpy as np

from acks_desktop.campaign.base import decisions, hierarchy, naming
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, money, number, one_of, text, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import awaiting, bonds, news, succession
from acks_desktop.campaign.land.domains.queries import domain_warnings
from acks_desktop.campaign.land.domains.seasons import standing_of
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.overrides.actions import clear_override
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.core.money import GP, MOST, WHOLE, gp, percent
from acks_desktop.core.names import clean_name, fold
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.domains import limits
from acks_desktop.rules.domains.population import roll_settlers
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.rules.tables.domains import DomainRules
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.world import Notable

MOST_FAMILIES = 10_000_000
MOST_A_FAMILY = 1000 * GP
_FLAGS = ("pays_tithe", "adventuring", "new_religion", "attacked", "followed", "unsettled", "spared")


_PLAIN = ("land_rate", "tax_rate", "garrison_rate", "liege_rate", "festivals", "investment", "stronghold", "pays_tithe")
_MOST_WARNED_OF = 200
_BLANK = Domain.defaults()


Ruler = int | str | None  # a character, or only a name


class DomainTerms(TypedDict, total=False):
    classification: str
    race: str
    alignment: str
    morale: int
    stronghold: int
    land_rate: int
    tax_rate: int
    garrison_rate: int
    liege_rate: int
    festivals: int
    investment: int
    rebel_hero: int
    title: str
    notes: str
    pays_tithe: bool
    adventuring: bool
    new_religion: bool
    attacked: bool
    followed: bool
    unsettled: bool
    spared: bool


class NewDomain(DomainTerms, total=False):
    unplaced_hexes: float
    families: int
    treasury: int


class DomainChanges(NewDomain, total=False):
    name: str
    liege_id: int | None
    ruler_id: Ruler


def _checks(rules: DomainRules) -> dict[str, Check]:
    return {
        "name": clean_name,
        "classification": one_of("a classification", rules.classifications),
        "race": one_of("a race", rules.races),
        "alignment": one_of("an alignment", ("", *ALIGNMENTS)),
        "unplaced_hexes": number("The number of hexes", 0, 100_000),
        "families": whole("Families", 0, MOST_FAMILIES),
        "morale": whole("Morale", rules.morale.lowest, rules.morale.highest),
        "stronghold": money("The stronghold's value"),
        "land_rate": money("Land revenue a family", 0, MOST_A_FAMILY),
        "tax_rate": money("Tax a family", 0, MOST_A_FAMILY),
        "garrison_rate": money("The garrison a family", 0, MOST_A_FAMILY),
        "liege_rate": whole("The liege's share", 0, WHOLE, percent),
        "festivals": whole("Festivals a season", 0, 90),
        "investment": money("Investment a month", 0, 10_000 * rules.growth.investment_a_die),
        "rebel_hero": whole("The hero's level", 0, 14),
        "treasury": money("The treasury", -MOST),
        "title": line,
        "notes": text,
        "liege": str,
    } | dict.fromkeys(_FLAGS, bool)


def checked_orders(view: View, orders: Mapping[str, Any]) -> dict[str, Any]:
    return checked(orders, _checks(view.book.domains))


def _with_norms(draft: dict[str, Any], rules: DomainRules) -> dict[str, Any]:
    """Whatever is not given is the book's norm, with land for the families and a stronghold that secures it."""
    kind = draft.get("classification", "civilized")
    race = draft.get("race", "human")
    hexes = draft.get("unplaced_hexes", limits.hexes_needed(draft["families"], kind, race, rules))
    return (
        _BLANK
        | {
            "classification": kind,
            "race": race,
            "unplaced_hexes": hexes,
            "stronghold": limits.minimum_stronghold(hexes, kind, rules),
            "land_rate": rules.usual_land,
            "tax_rate": rules.usual_tax,
            "garrison_rate": rules.classifications[kind].garrison,
            "liege_rate": rules.liege_tax,
            "festivals": rules.usual_festivals,
            "anchor": draft["families"],
            "treasury": 0,
            "liege": "",
        }
        | draft
    )


def add_domains(tx: Tx, drafts: Sequence[Mapping[str, Any]]) -> list[int]:
    """Each draft needs `name` and `families`; `liege` is a name, of a draft or of a domain. Gives their ids."""
    rules = tx.book.domains
    checks = _checks(rules)
    domains = []
    for index, draft in enumerate(drafts):
        try:
            domains.append(_with_norms(checked(draft, checks), rules))
        except Refusal as refusal:
            raise ItemRefusal(refusal, index) from None
    ids = naming.ids_by_name(tx, "domain")
    order = hierarchy.from_the_top([d["name"] for d in domains], [d["liege"] for d in domains], ids, "liege")
    tx.progress(0.5)
    new_purses = purses.open_purses(tx, [domains[index]["treasury"] for index in order])
    for domain_id, (index, purse_id) in enumerate(zip(order, new_purses, strict=True), tx.next_id(Domain)):
        domain = domains[index]
        key = fold(domain["name"])
        liege_id = ids.get(fold(domain["liege"]))
        domain.update(id=domain_id, name_key=key, purse_id=purse_id, liege_id=liege_id, ruler_id=None)
        ids[key] = domain_id
    tx.insert_many(Domain, {name: [domains[index][name] for index in order] for name in Domain.model_fields})
    awaiting.link_lieges(tx)
    return [domain["id"] for domain in domains]


def found_domain(
    tx: Tx,
    name: str,
    *,
    liege_id: int | None = None,
    ruler_id: Ruler = None,
    bought: bool = False,
    **given: Unpack[NewDomain],
) -> int:
    """A land value or population that is not given is rolled, and morale starts at the ruler's base.

    Land that is `unsettled` has no stronghold or families unless they are given. If it is `bought`, the ruler pays.
    """
    rules = tx.book.domains
    draft = checked({"name": name, "classification": "civilized", "unplaced_hexes": 1} | given, _checks(rules))
    link = Link(Subject.DOMAIN, tx.next_id(Domain))
    draft = {"families": 0, "stronghold": 0} | draft if draft.get("unsettled") else draft
    if "land_rate" not in draft:
        cup = tx.free_cup()
        draft["land_rate"] = rules.land_roll.roll(cup) * GP
        tx.log_roll(
            cup, f"The land of {draft['name']} yields {gp(draft['land_rate'])} a family ({rules.land_roll})", link
        )
    if "families" not in draft:
        cup = tx.free_cup()
        dice = rules.classifications[draft["classification"]].starting_families
        draft["families"] = roll_settlers(draft["unplaced_hexes"], draft["classification"], cup, rules)
        tx.log_roll(cup, f"{figure(draft['families'])} families settled in {draft['name']} ({dice} a hex)", link)
    (domain_id,) = add_domains(tx, [draft])
    tx.tell("domains", f"{draft['name']} was founded, with {count(draft['families'], 'family', 'families')}", link)
    domain = tx.get(Domain, domain_id)
    _set_liege(tx, domain, liege_id)
    _set_ruler(tx, domain, ruler_id)
    if bought:
        buyer = tx.get(Character, domain.ruler_id) if domain.ruler_id else domain
        price = limits.land_price(domain.unplaced_hexes, rules)
        purses.spend(tx, buyer.purse_id, buyer.name, price.value, f"The land of {domain.name}: {price.why}")
    if domain.ruler_id and "morale" not in draft:
        domain.morale = int(standing_of(tx, np.array([domain_id])).base_morale[0])
    for warning in domain_warnings(tx, domain):
        tx.warn(warning)
    return domain_id


def edit_domain(tx: Tx, domain_id: int, **changes: Unpack[DomainChanges]) -> None:
    """Change any of a domain's own fields, its standing orders among them, or its `liege_id` or `ruler_id`."""
    domain = tx.get(Domain, domain_id)
    rules = tx.book.domains
    warned = domain_warnings(tx, domain)
    if "liege_id" in changes:
        _set_liege(tx, domain, changes.pop("liege_id"))
    if "ruler_id" in changes:
        _set_ruler(tx, domain, changes.pop("ruler_id"))
    values = checked(changes, _checks(rules))
    if "name" in values:
        values["name_key"] = naming.free_key(tx, "domain", values["name"], domain_id)
    if "classification" in values and domain.garrison_rate == rules.classifications[domain.classification].garrison:
        values.setdefault("garrison_rate", rules.classifications[values["classification"]].garrison)
    if values.get("tax_rate", domain.tax_rate) != domain.tax_rate:
        tx.tell(
            "domains",
            f"Tax in {domain.name} was set to {gp(values['tax_rate'])} a family",
            Link(Subject.DOMAIN, domain_id),
        )
    if values.get("attacked") and not domain.attacked:
        news.tell_lords(tx, domain, f"{domain.name} was attacked")
    if values.get("rebel_hero") and not domain.rebel_hero:
        news.tell_lords(tx, domain, f"A fighter has risen to lead a revolt in {domain.name}")
    news.tell_of_unrest(tx, domain, domain.morale, values.get("morale", domain.morale))
    domain.sqlmodel_update(values)
    if "name" in values:
        awaiting.link_lieges(tx)
    if "families" in values or "followed" in values:
        domain.anchor = domain.families
    if "followed" in values:
        tx.execute("UPDATE town SET anchor = families WHERE domain_id = ?", domain_id)
    for warning in domain_warnings(tx, domain):
        if warning not in warned and "name" not in values:
            tx.warn(warning)


def edit_domains(tx: Tx, edits: Sequence[tuple[int, str, Any]]) -> None:
    """Each is a domain, a field and its value. A `treasury` is reached by an entry, and a `liege` is a name.

    Among very many, plain orders are set without a warning or a line of news for each domain that has no ruler.
    """
    checks = _checks(tx.book.domains)
    is_many = len(edits) > _MOST_WARNED_OF
    ruled = {row for (row,) in tx.rows("SELECT id FROM domain WHERE ruler_id > 0")} if is_many else set()
    plain = defaultdict(list)
    for index, (domain_id, field, value) in enumerate(edits):
        try:
            if is_many and field in _PLAIN and domain_id not in ruled:
                plain[field].append((checks[field](value), domain_id))
            else:
                tx.progress(index / len(edits))
                _edit_one(tx, tx.get(Domain, domain_id), field, value)
        except Refusal as refusal:
            raise ItemRefusal(refusal, index) from None
    for field, rows in plain.items():
        tx.execute_many(f"UPDATE domain SET {field} = ? WHERE id = ?", rows)


def _edit_one(tx: Tx, domain: Domain, field: str, value: Any) -> None:
    if field == "treasury":
        change = checked_orders(tx, {field: value})[field] - purses.balance(tx, domain.purse_id)
        purses.post(tx, domain.purse_id, change, f"Set to {gp(value)} by the judge")
    elif field == "liege":
        edit_domain(tx, domain.id, liege_id=naming.ids_named(tx, "domain", [value])[0] if value else None)
    else:
        edit_domain(tx, domain.id, **{field: value})


def _set_liege(tx: Tx, domain: Domain, liege_id: int | None) -> None:
    if liege_id != domain.liege_id:
        hierarchy.refuse_loop(tx, "domain", "liege", domain.id, liege_id)
        tx.execute("DELETE FROM awaited WHERE role = 'liege' AND domain_id = ?", domain.id)
        bonds.dissolve(tx, domain)
        decisions.withdraw(tx, bonds.RENOUNCED, domain.id)
        lords = news.lords_of(domain)
        domain.liege_id = liege_id
        standing = f"a vassal of {tx.get(Domain, liege_id).name}" if liege_id else "independent"
        lords += [each for each in news.lords_of(domain) if each not in lords]
        tx.tell("domains", f"{domain.name} became {standing}", Link(Subject.DOMAIN, domain.id), also=lords)
        if liege_id is None:  # there is nobody left to pay
            clear_override(tx, Link(Subject.DOMAIN, domain.id), "liege_tax")
            tx.execute("DELETE FROM monthorder WHERE domain_id = ? AND key = 'liege_tax'", domain.id)


def _set_ruler(tx: Tx, domain: Domain, ruler: Ruler) -> None:
    """A name that is on the roster means that character."""
    name = ""
    if isinstance(ruler, str):
        name = checked({"ruler_id": ruler}, {"ruler_id": lambda typed: typed.strip() and clean_name(typed)})["ruler_id"]
        ruler = tx.value("SELECT id FROM character WHERE name_key = ?", fold(name))
    if ruler:
        name = tx.get(Character, ruler).name
    minor = tx.first(Notable, domain_id=domain.id)
    if ruler == domain.ruler_id and (ruler or name == (minor.name if minor else "")):
        return
    news.tell_realm(tx, domain, f"{name} now rules {domain.name}" if name else f"{domain.name} has no named ruler")
    if domain.ruler_id and tx.get(Character, domain.ruler_id).dead:
        domain.adventuring = False
    bonds.pass_charters(tx, domain, ruler)
    domain.ruler_id = ruler
    decisions.withdraw(tx, succession.VACANT, domain.id)
    if minor:
        tx.delete(minor)
    if ruler:
        succession.regain(tx, domain, tx.get(Character, ruler))
    elif name:
        name_rulers(tx, {domain.id: name})


def name_rulers(tx: Tx, names: Mapping[int, str]) -> None:
    """Many at once, by domain, as they already stand. Each is only a name, until made a full character."""
    tx.execute_many("DELETE FROM notable WHERE domain_id = ?", [(row,) for row in names])
    tx.execute_many("UPDATE domain SET ruler_id = NULL WHERE id = ? AND ruler_id", [(row,) for row in names])
    unknown = {"sex": "", "class_key": "", "level": 0}
    tx.insert_rows(Notable, [{"domain_id": row, "name": clean_name(name)} | unknown for row, name in names.items()])


def appoint_rulers(tx: Tx, rulers: Mapping[int, int]) -> None:
    """Many at once, by domain, as they already stand."""
    tx.execute_many("UPDATE domain SET ruler_id = ?2 WHERE id = ?1", rulers.items())


def delete_domain(tx: Tx, domain_id: int) -> None:
    """Its vassals pass to its liege, its garrison returns to its employer, and its hexes become unclaimed."""
    domain = tx.get(Domain, domain_id)
    for vassal in tx.all(Domain, liege_id=domain_id):
        _set_liege(tx, vassal, domain.liege_id)
    bonds.dissolve(tx, domain)
    tx.delete(domain)
    tx.note("domains", f"{domain.name} was removed from the campaign")

"""A domain's orders: the standing ones, its towns, building, troops, and its vassals' favors and duties."""

import re
from collections.abc import Callable

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import bonds
from acks_desktop.campaign.land.domains import stronghold_actions as building
from acks_desktop.campaign.land.domains.actions import edit_domain
from acks_desktop.campaign.land.domains.followers import why_none_come
from acks_desktop.campaign.land.domains.queries import limit_of, size_of
from acks_desktop.campaign.land.domains.realm_actions import add_bond, revoke_bond
from acks_desktop.campaign.land.domains.town_actions import edit_town
from acks_desktop.campaign.land.domains.works import days_done, design_of, quote_for
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.reference.orders.lines import (
    MONEY,
    NUMBER,
    YES_OR_NO,
    Deed,
    Lines,
    OrderLine,
    Section,
    means_nothing,
    some_of,
)
from acks_desktop.campaign.reference.orders.number_words import in_figures
from acks_desktop.campaign.reference.orders.of_people import band_line, warn_if_scarce
from acks_desktop.campaign.reference.orders.of_purses import purse_lines
from acks_desktop.campaign.reference.orders.of_the_frontier import incident_lines
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp, percent, read_money
from acks_desktop.core.names import Matcher, capitalized, meant_by
from acks_desktop.core.numbers import count, divide_up, figure, parse_whole
from acks_desktop.rules.domains import towns
from acks_desktop.rules.domains.strongholds import Design
from acks_desktop.store.tables.domains import Bond, Domain, DomainEffect, Town
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.strongholds import Works


def domain_section(view: View, domain: Domain) -> Section:
    lines = Lines("domain", domain.id, domain.name)
    found = [
        *_standing(view, lines, domain),
        *(line for town in view.all(Town, domain_id=domain.id) for line in _town(view, town)),
        *(_works(view, domain, each) for each in view.all(Works, domain_id=domain.id) if each.state in _WORK_ORDERS),
        _building(view, lines, domain),
        *(band_line(view, domain.name, each) for each in view.all(Hireling, domain_id=domain.id)),
        _raising(view, lines),
        *incident_lines(view, domain),  # once any new troops are there to be sent
        *purse_lines(view, lines, domain.purse_id),
        *(_vassal(view, domain, each) for each in view.all(Domain, liege_id=domain.id)),
    ]
    treasury = gp(purses.balance(view, domain.purse_id))
    aside = f"{count(domain.families, 'family', 'families')}; {treasury} in the treasury"
    return Section(domain.name, aside, found, Link(Subject.DOMAIN, domain.id))


def _standing(view: View, lines: Lines, domain: Domain) -> list[OrderLine]:
    rules = view.book.domains
    threats = sum(each.garrison for each in view.all(DomainEffect, domain_id=domain.id))
    garrison = rules.classifications[domain.classification].garrison + threats
    townsfolk = sum(town.families for town in view.all(Town, domain_id=domain.id))
    feast = gp(rules.festival * (domain.families + townsfolk))
    draws = f"Each full {gp(rules.growth.investment_a_die)} draws 1d{rules.growth.die} families."
    if domain.families >= limit_of(view, domain, size_of(view, domain)).value:
        draws = "It is full, so this can add no families."
    orders = (
        ("tax_rate", "Tax a family", MONEY, f"{gp(rules.usual_tax)} is normal. More costs morale."),
        ("garrison_rate", "Garrison a family", MONEY, f"{gp(garrison)} is normal. Less costs morale."),
        ("festivals", "Festivals a season", NUMBER, f"{rules.usual_festivals} is expected. Each costs {feast}."),
        ("investment", "Investment a month", MONEY, draws),
        ("pays_tithe", "Pay the tithe", YES_OR_NO, f"{percent(rules.tithe)} of revenue, or morale falls."),
        ("adventuring", "The ruler adventures", YES_OR_NO, "Fame draws families to a secure domain."),
    )
    return [
        lines.standing(key, order, way, getattr(domain, key), edit_domain, hint) for key, order, way, hint in orders
    ]


def _town(view: View, town: Town) -> list[OrderLine]:
    rules = view.book.domains.towns
    lines = Lines("town", town.id, f"The town of {town.name}")
    room = f"It has {figure(town.families)} families, and room for {towns.explain_limit(town.invested, rules).text}."
    normal = f"{gp(rules.garrison)} is normal."
    return [
        lines.standing("investment", "Investment a month", MONEY, town.investment, edit_town, room),
        lines.standing("garrison_rate", "Garrison a family", MONEY, town.garrison_rate, edit_town, normal),
    ]


_PRICED_WORK = re.compile(
    r"(?:(?:an? )?(?P<name>[^\d,:]+?)[,:]? (?:for |worth )?(?=.*gp))?(?P<price>\d[\d,. ]*k? ?(?:gp)?)", re.IGNORECASE
)


def _begin(tx: Tx, works_id: int) -> None:
    building.begin_works(tx, works_id, pays_later=True)


_WORK_ORDERS: dict[str, dict[str, Callable[[Tx, int], object]]] = {
    "plan": {"Begin": _begin, "Abandon": building.abandon_works},
    "building": {"Pause": building.pause_works, "Abandon": building.abandon_works},
    "paused": {"Resume": building.resume_works, "Abandon": building.abandon_works},
}


def _works(view: View, domain: Domain, works: Works) -> OrderLine:
    if works.state == "plan":
        now = f"A plan, for {quote_for(view, domain.id, design_of(works)).total.text}"
    else:
        now = f"{'Paused on day' if works.state == 'paused' else 'Day'} {days_done(view, works)} of {works.days}"
    return Lines("works", works.id, domain.name).choice("state", works.name, now, _WORK_ORDERS[works.state])


def _parts_in(view: View, typed: str, parts: dict[str, str]) -> tuple[int, str]:
    """What is sold by the length may be ordered by it, as in `300 feet of palisade`."""
    listed = view.book.strongholds.parts
    aliases = [(alias, key) for key, each in listed.items() for alias in each.aliases]
    length = re.fullmatch(r"(\d[\d,]*) ?(?:['′’]|ft\.?|feet) of (.+)", in_figures(typed), re.IGNORECASE)
    number, key = some_of(length[2] if length else typed, parts, "part of a stronghold", aliases)
    if not length:
        return number, key
    if not (each := re.search(r"(\d+)′ long|^(\d+)′ × .* deep", listed[key].size)):
        raise Refusal(f"{parts[key]} is not built by the foot.")
    return divide_up(parse_whole(length[1]), int(each[1] or each[2])), key


def _building(view: View, lines: Lines, domain: Domain) -> OrderLine:
    parts = {key: each.name for key, each in view.book.strongholds.parts.items()}

    def read(view: View, typed: str) -> Deed | None:
        if means_nothing(typed):
            return None
        priced = _PRICED_WORK.fullmatch(in_figures(typed))
        if priced and not (priced["name"] and Matcher.of(parts.values()).find(priced["name"])):
            design = Design(parts={}, other=read_money(priced["price"]))
            name = capitalized(priced["name"] or "New works")
        else:
            number, key = _parts_in(view, priced["name"] if priced else typed, parts)
            design = Design(parts={key: number})
            name = parts[key] if number == 1 else f"{parts[key]} × {figure(number)}"
        quote = quote_for(view, lines.id, building.checked_design(view, design._asdict()))

        def build(tx: Tx) -> None:
            _begin(tx, building.draw_plan(tx, lines.id, name, parts=design.parts, other=design.other))

        words = f"Build {name}, for {quote.total.text} over {count(quote.days.value, 'day')}"
        if quote.wages.value:
            words += ", with its engineers' wages"
        now = view.get(Domain, lines.id)
        if not why_none_come(view, now, now.stronghold + quote.value.value):
            words += ". It draws followers, unless the Stronghold tab says that they have come"
        return Deed(words, build)

    hint = "Such as: 2 gatehouses; or 20,000 gp"
    now = f"Worth {gp(domain.stronghold)}"
    return lines.line("build", "Build", read, now=now, hint=hint, options=tuple(parts.values()))


def _raising(view: View, lines: Lines) -> OrderLine:
    kinds = {key: each.name for key, each in view.book.hirelings.kinds.items() if each.role == "mercenary"}

    def read(view: View, typed: str) -> Deed:
        number, key = some_of(typed, kinds, "a kind of troop")
        wages = view.book.hirelings.kinds[key].wages
        wage = wages[building.race_raised(view.get(Domain, lines.id), wages)]
        words = f"Raise {kinds[key]} × {figure(number)}, for {gp(number * wage)} a month"

        def take_on(tx: Tx) -> None:
            warn_if_scarce(tx, tx.get(Domain, lines.id).ruler_id, key, number)
            building.raise_troops(tx, lines.id, key, number)

        return Deed(words, take_on)

    hint = "Such as: 20 heavy infantry"
    return lines.line("troops", "Raise troops", read, hint=hint, options=tuple(kinds.values()))


def _vassal(view: View, liege: Domain, vassal: Domain) -> OrderLine:
    kinds = view.book.realms.bonds
    standing = view.all(Bond, domain_id=vassal.id)
    names: dict[str | int, str] = {key: each.name for key, each in kinds.items()}
    names |= {each.id: f"Revoke {kinds[each.kind].name.lower()}" for each in standing if kinds[each.kind].lasting}

    def read(view: View, typed: str) -> Deed:
        term = re.fullmatch(r"(.*?),?\s+(?:for\s+)?(\d{1,4}|[a-z-]+) months?", typed, re.IGNORECASE)
        summed = re.fullmatch(r"(.*?)(?: of|,|:)? (\d[\d,.]* ?k? ?(?:gp)?)", term[1] if term else typed, re.IGNORECASE)
        key = meant_by(summed[1] if summed else term[1] if term else typed, names, "a favor or duty")
        months = NUMBER.read("1" if term[2].lower() == "a" else term[2]) if term else None
        if isinstance(key, int):
            return Deed(f"{names[key]} of {vassal.name}", lambda tx: revoke_bond(tx, key))
        due = bonds.amount_for(view, vassal.id, key)
        amount = MONEY.read(summed[2]) if summed else None
        if amount is not None and not due.value:
            raise Refusal(f"{names[key]} is not a sum of money.")
        size = due.text if amount in (None, due.value) else f"{gp(amount or 0)}, where the rules have {due.text}"
        terms = [
            f"{names[key]} for {vassal.name}",
            size if due.value else "",
            count(months, "month") if months else "",
        ]
        return Deed(", ".join(filter(None, terms)), lambda tx: add_bond(tx, vassal.id, key, months, amount))

    return Lines("vassal", vassal.id, liege.name).line(
        "bond",
        f"Favor or duty for {vassal.name}",
        read,
        now="; ".join(bonds.describe(view, each) for each in standing),
        hint="Such as: gift; call to arms for 2 months",
        options=tuple(names.values()),
    )

"""Seeking hirelings in a market, and keeping mercenaries and specialists."""

from collections.abc import Sequence
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.naming import unused_names
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, whole
from acks_desktop.campaign.people.hirelings import queries
from acks_desktop.campaign.people.hirelings.candidates import Candidate, candidates
from acks_desktop.campaign.people.hirelings.henchman_actions import MODIFIER, hire_henchman
from acks_desktop.campaign.people.hirelings.phases import search_a_week
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.people.roster.creation_actions import generate_npc
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure, signed
from acks_desktop.rules.hirelings import OFFER_RESULTS, WEEKS, result_of
from acks_desktop.rules.roster import parleying
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.tables.hirelings import HirelingKind
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.hirelings import Hireling, Search, Slander
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character

_ACCEPTED = ("accept", "elan")
_CHECKS: dict[str, Check] = {
    "quantity": whole("The number", 1, 1_000_000),
    "wage": money("The wage", 0, 10**7),
    "name": line,
    "paid": bool,
    "away": bool,
    "morale": MODIFIER,
}


class HirelingTerms(TypedDict, total=False):
    wage: int
    name: str
    paid: bool
    away: bool
    morale: int


class HirelingChanges(HirelingTerms, total=False):
    quantity: int
    domain_id: int | None


def seek_hirelings(tx: Tx, employer_id: int, market_id: int, kind: str, real: Sequence[int] = ()) -> int:
    """Pay for a week now, and for the later weeks as they come. A market's pool is rolled once a month."""
    market = tx.get(Market, market_id)
    kinds = tx.book.hirelings.kinds
    one_of("a hireling that markets have", [key for key, each in kinds.items() if each.found])(kind)
    search = queries.search_for(tx, market_id, kind)
    if search is None:
        cup = tx.free_cup(real)
        supply = kinds[kind].found[market.market_class - 1]
        pool = supply.roll(cup)
        tx.log_roll(
            cup,
            f"{kinds[kind].name} in {market.name}: {supply} came to {figure(pool)}",
            Link(Subject.CHARACTER, employer_id),
        )
        where: dict[str, Any] = {"market_id": market_id, "month": tx.settings.open_month, "kind": kind}
        search = tx.add(Search(employer_id=tx.get(Character, employer_id).id, pool=pool, next_week=tx.today, **where))
    if search.weeks >= WEEKS:
        raise Refusal(f"Everyone of that kind in {market.name} has been found. Next month brings more.")
    search.employer_id = tx.get(Character, employer_id).id
    search.continuing = True
    if search.next_week <= tx.today:
        search_a_week(tx, search)
    return search.id


def stop_seeking(tx: Tx, search_id: int) -> None:
    tx.get(Search, search_id).continuing = False


def make_offer(
    tx: Tx,
    employer_id: int,
    search_id: int,
    quantity: int = 1,
    terms: int = 0,
    real: Sequence[int] = (),
    *,
    race: str = "",
    class_key: str = "",
    approaches: Sequence[str] = (),
    bribe: str = "",
    candidate: int | None = None,
) -> str:
    """One reaction roll for some of those found. Only a henchman has a `class_key`, or is a `candidate` by number.

    A `bribe` is paid only if they do not accept, and buys a second roll. Fellowship's dice come between the two.
    """
    employer = tx.get(Character, employer_id)
    search = tx.get(Search, search_id)
    rules = tx.book.hirelings
    kind = rules.kinds[search.kind]
    link = Link(Subject.CHARACTER, employer_id)
    waiting = queries.waiting_in(tx, search)
    if not waiting:
        raise Refusal("Nobody of that kind is waiting for an offer.")
    most = 1 if kind.role == "henchman" else waiting
    checked({"quantity": quantity, "terms": terms}, {"quantity": whole("The number", 1, most), "terms": MODIFIER})
    henchman = next((each for each in candidates(tx, search, class_key) if candidate in (None, each.number)), None)
    if kind.role == "henchman" and henchman is None:
        raise Refusal("That candidate is no longer waiting.")
    who = influences_on(tx, employer)
    bribes = parleying.bribes_of(who)
    checked({"bribe": bribe}, {"bribe": one_of("a bribe", ("", *bribes))})
    name = henchman.name if henchman else kind.name
    cup = tx.free_cup(real)
    rolls = [rules.reaction_roll.roll(cup)]
    wooing = _wooing(tx, who, kind, approaches, cup)
    modifier = queries.offer_modifier(tx, employer, search.market_id, terms, wooing)
    told = f"{name}: {rolls[0] + modifier.value} with {signed(modifier.value)}"
    if bribe and result_of(rolls[0] + modifier.value, rules.offer_results) not in _ACCEPTED:
        price = quantity * parleying.price_of(bribes[bribe], kind, race, rules)
        purses.spend(tx, employer.purse_id, employer.name, price, f"A bribe: {name}")
        wooing.append(Line("A bribe", bribes[bribe].bonus))
        modifier = queries.offer_modifier(tx, employer, search.market_id, terms, wooing)
        rolls.append(rules.reaction_roll.roll(cup))
        told += f", and after a bribe of {gp(price)}, {rolls[-1] + modifier.value} with {signed(modifier.value)}"
    came_to = ", then ".join(map(figure, rolls))
    tx.log_roll(cup, f"The offer of {employer.name}: {rules.reaction_roll} came to {came_to}", link)
    result = result_of(rolls[-1] + modifier.value, rules.offer_results)
    told += f". {OFFER_RESULTS[result]}"
    tx.note("hirelings", told, link, modifier.account())
    if result != "haggle":
        search.gone += quantity
        if henchman:
            search.gone_candidates = [*search.gone_candidates, henchman.number]
    if result == "slander":
        tx.add(Slander(market_id=search.market_id, character_id=employer_id))
    elif result in _ACCEPTED:
        morale = rules.elan if result == "elan" else 0
        if henchman:
            _take_on(tx, employer, henchman, kind.level, morale)
        else:
            hire(tx, employer.id, search.kind, quantity, race=race, morale=morale)
    return told


def _wooing(tx: Tx, who: Influences, kind: HirelingKind, approaches: Sequence[str], cup: Cup) -> list[Line]:
    """Against the spell Fellowship, they save as a fighter of their level."""
    like = tx.book.classes["fighter" if kind.level else "normal_human"]
    save = like.saves["spells"][kind.level - like.first_level]
    sway = parleying.fellowship(who, (), save, cup)
    if sway:
        tx.warn(f"{sway.label}: {sway.why}.")
    return [*parleying.approach_lines(who, approaches), *filter(None, [sway])]


def _take_on(tx: Tx, employer: Character, candidate: Candidate, level: int, morale: int) -> None:
    (name,) = unused_names(tx, "character", candidate.name, 1)
    known: dict[str, Any] = {"sex": candidate.sex, **candidate.scores}
    henchman_id = generate_npc(tx, candidate.class_key, level, name, **known)
    hire_henchman(tx, employer.id, henchman_id)
    tx.get(Character, henchman_id).morale = morale


def hire(
    tx: Tx,
    employer_id: int,
    kind: str,
    quantity: int,
    race: str = "",
    *,
    advanced: bool = False,
    **terms: Unpack[HirelingTerms],
) -> int | None:
    """Without a search or a roll. One who works for a fee is paid it now, once for each, and does not stay.

    A healer does stay, and is paid for each patient.
    An advanced character pays the months of wages that came before play.
    """
    employer = tx.get(Character, employer_id)
    kinds = tx.book.hirelings.kinds
    listed = kinds[
        one_of("a mercenary or specialist", [key for key, each in kinds.items() if each.role != "henchman"])(kind)
    ]
    values = checked({"quantity": quantity} | terms, _CHECKS)
    link = Link(Subject.CHARACTER, employer_id)
    if employer.dead:
        raise Refusal(f"{employer.name} is dead.")
    tx.note("hirelings", f"{employer.name} hired: {listed.name} × {figure(quantity)}", link)
    if listed.healing_ranks:
        race = "human"
        values["wage"] = 0
    elif listed.fee:
        purses.spend(tx, employer.purse_id, employer.name, listed.fee * quantity, f"{listed.name} × {figure(quantity)}")
        return None
    race = race or next(iter(listed.wages))
    if race not in listed.wages and "wage" not in values:
        raise Refusal(
            f"The book has no wage for {race} {listed.name.lower()}. Give one, or choose: {', '.join(listed.wages)}.",
            field="race",
        )
    values.setdefault("wage", listed.wages.get(race))
    band = Hireling(employer_id=employer_id, kind=kind, race=race, **values)
    if advanced:
        retainer = band.wage * quantity * tx.book.hirelings.retainer_months
        purses.spend(tx, employer.purse_id, employer.name, retainer, f"Past wages: {listed.name}")
    if alike := tx.first(Hireling, **band.model_dump(exclude={"id", "quantity"})):
        alike.quantity += quantity
        return alike.id
    return tx.add(band).id


def _refuse_if_mustered(tx: Tx, band: Hireling) -> None:
    if army := tx.value("SELECT name FROM unit JOIN army ON army.id = army_id WHERE hireling_id = ?", band.id):
        raise Refusal(f"They are with {army}. Send them home first, on the War screen.")


def edit_hirelings(tx: Tx, hireling_id: int, **changes: Unpack[HirelingChanges]) -> None:
    """`domain_id` stations troops in a garrison, whose domain then pays them, or recalls them."""
    band = tx.get(Hireling, hireling_id)
    if changes.get("domain_id", band.domain_id) != band.domain_id or changes.get("away", band.away) != band.away:
        _refuse_if_mustered(tx, band)
    if (domain_id := changes.pop("domain_id", band.domain_id)) != band.domain_id:
        if domain_id and (band.dismissed or tx.book.hirelings.kinds[band.kind].role != "mercenary"):
            raise Refusal("Only serving troops can garrison a domain.", field="domain_id")
        employer_id = band.employer_id or tx.get(Domain, band.domain_id or 0).ruler_id
        if not domain_id and (not employer_id or tx.get(Character, employer_id).dead):
            raise Refusal("They have no employer to return to. Dismiss them instead.", field="domain_id")
        domain_id = domain_id and tx.get(Domain, domain_id).id
        band.away = False
        band.sqlmodel_update({"domain_id": domain_id, "employer_id": band.employer_id if domain_id else employer_id})
    band.sqlmodel_update(checked(changes, _CHECKS))


def split_hirelings(tx: Tx, hireling_id: int, quantity: int) -> int:
    """Make some of them a band of their own."""
    band = tx.get(Hireling, hireling_id)
    _refuse_if_mustered(tx, band)
    checked({"quantity": quantity}, {"quantity": whole("The number", 1, max(1, band.quantity - 1))})
    if band.quantity == 1:
        raise Refusal("One cannot be split.", field="quantity")
    band.quantity -= quantity
    return tx.add(band.but(id=None, quantity=quantity)).id


def dismiss_hirelings(tx: Tx, hireling_id: int) -> None:
    """They stay listed, to be rehired. Dismissing them again strikes them off."""
    band = tx.get(Hireling, hireling_id)
    _refuse_if_mustered(tx, band)
    if not band.dismissed:
        tx.note("hirelings", f"Dismissed: {tx.book.hirelings.kinds[band.kind].name} × {figure(band.quantity)}")
    if band.dismissed or band.employer_id is None:
        tx.delete(band)
    else:
        band.sqlmodel_update({"dismissed": True, "domain_id": None})


def rehire(tx: Tx, hireling_id: int) -> None:
    band = tx.get(Hireling, hireling_id)
    if band.employer_id and (employer := tx.get(Character, band.employer_id)).dead:
        raise Refusal(f"{employer.name} is dead.")
    band.dismissed = False

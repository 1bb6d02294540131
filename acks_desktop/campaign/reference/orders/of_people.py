"""A character's orders: plans, spending and those in service."""

from dataclasses import replace

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.actions import buy
from acks_desktop.campaign.land.markets.queries import local_market, packs_for, price_for
from acks_desktop.campaign.people.hirelings.actions import dismiss_hirelings, edit_hirelings, hire
from acks_desktop.campaign.people.hirelings.henchman_actions import dismiss_henchman, set_terms
from acks_desktop.campaign.people.hirelings.queries import band_from, wage_of
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.reference.orders.lines import MONEY, NUMBER, Deed, Lines, OrderLine, Section, some_of
from acks_desktop.campaign.reference.orders.number_words import in_figures
from acks_desktop.campaign.reference.orders.of_purses import purse_lines
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import counted, figure
from acks_desktop.rules.tables.hirelings import HirelingKind
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character


def plans_of(view: View, link: Link, name: str) -> OrderLine:
    heading = f"Plans of {name} for {view.calendar.show_month(view.settings.open_month)}"
    lines = Lines(link.subject.value, link.id or 0, name)
    return lines.text("plans", "Plans", heading, link)


def household_of(view: View, who: Character, others: set[int]) -> Section:
    """`others` are other players' characters, whom a player's orders never name."""
    lines = Lines("character", who.id, who.name)
    found = [
        _buying(view, lines),
        *purse_lines(view, lines, who.purse_id),
        _hiring(view, lines),
        *(
            _henchman(view, each)
            for each in view.all(Character, employer_id=who.id, dead=False)
            if each.id not in others
        ),
        *(
            band_line(view, who.name, each)
            for each in view.all(Hireling, employer_id=who.id, domain_id=None, dismissed=False)
        ),
    ]
    aside = f"{gp(purses.balance(view, who.purse_id))} in the purse"
    return Section(who.name, aside, found, Link(Subject.CHARACTER, who.id))


def _buying(view: View, lines: Lines) -> OrderLine:
    wares = {key: each.name for key, each in view.book.equipment.items()}

    def read(view: View, typed: str) -> Deed:
        aliases = ((alias, key) for key, each in view.book.equipment.items() for alias in each.aliases)
        wanted, key = some_of(typed, wares, "in the lists of equipment", aliases)
        number = packs_for(view.book.equipment[key], wanted, counted(in_figures(typed))[1])
        market_id = local_market(view, lines.id)
        cost = price_for(view, view.get(Character, lines.id), view.book.equipment[key].price, number)
        where = f" in {view.get(Market, market_id).name}" if market_id else ""
        words = f"Buy {wares[key]} × {figure(number)}{where}, for {cost.text}"
        if market_id and number > 1:
            words += ", if it has so many"

        def purchase(tx: Tx) -> None:
            had = buy(tx, lines.id, key, number, market_id)
            if not had:
                raise Refusal(f"No {wares[key]} is to be had{where} this month (Equipment Availability).")
            if not market_id:
                tx.warn(f"{lines.subject} is in no market, so nothing limits what is bought (Equipment Availability).")
            if had < number:
                told = f"{lines.subject} could buy only {figure(had)} of {figure(number)}{where}: {wares[key]}"
                tx.tell("orders", told, Link(Subject.CHARACTER, lines.id))

        return Deed(words, purchase)

    return lines.line("buy", "Buy", read, hint="Such as: 2 lanterns; plate armor", options=tuple(wares.values()))


def _price_of(kind: HirelingKind, number: int) -> str:
    if kind.healing_ranks:
        return "paid by the patient"
    if kind.fee:
        return f"for {gp(number * kind.fee)}"
    return f"for {gp(number * next(iter(kind.wages.values())))} a month"


def warn_if_scarce(tx: Tx, hirer_id: int | None, kind: str, number: int) -> None:
    """An order makes no search, so the judge is told when one could not have found so many."""
    if not (market_id := hirer_id and local_market(tx, hirer_id)):
        return
    market = tx.get(Market, market_id)
    listed = tx.book.hirelings.kinds[kind]
    if listed.found and number > (supply := listed.found[market.market_class - 1]).number.highest:
        tx.warn(f"{listed.name} × {figure(number)} is more than {market.name} offers in a month, which is {supply}.")


def _hiring(view: View, lines: Lines) -> OrderLine:
    kinds = {key: each.name for key, each in view.book.hirelings.kinds.items() if each.role != "henchman"}

    def read(view: View, typed: str) -> Deed:
        number, key = some_of(typed, kinds, "a kind of mercenary or specialist")
        price = _price_of(view.book.hirelings.kinds[key], number)

        def take_on(tx: Tx) -> None:
            warn_if_scarce(tx, lines.id, key, number)
            hire(tx, lines.id, key, number)

        return Deed(f"Hire {kinds[key]} × {figure(number)}, {price}", take_on)

    return lines.line(
        "hire", "Hire", read, hint="Such as: 20 heavy infantry; an armorer", options=tuple(kinds.values())
    )


def _henchman(view: View, henchman: Character) -> OrderLine:
    lines = Lines("character", henchman.id, henchman.name)
    wage = lines.standing("wage", "Wage a month", MONEY, wage_of(view, henchman.level, henchman.wage), set_terms)

    def read(view: View, typed: str) -> Deed | None:
        if fold(typed).rstrip(".") == "dismiss":
            return Deed("Is dismissed", lambda tx: dismiss_henchman(tx, lines.id))
        return wage.read(view, typed)

    return replace(wage, read=read, hint="Or write: dismiss", options=("Dismiss",))


def band_line(view: View, keeper: str, band: Hireling) -> OrderLine:
    army = view.value(
        "SELECT iif(army.secret, 'an army', name) FROM army JOIN unit ON army.id = army_id WHERE hireling_id = ?",
        band.id,
    )
    marched = band.quantity

    def keep(tx: Tx, band_id: int, quantity: int) -> None:
        if army and quantity > marched:
            raise Refusal(f"They are with {army}. New troops are raised or hired at home.")
        if quantity:
            edit_hirelings(tx, band_id, quantity=quantity)
        else:
            dismiss_hirelings(tx, band_id)

    name = band_from(view, band, None).name + (f", with {army}" if army else "")
    hint = f"How many to keep, at {gp(band.wage)} each" if band.paid and band.wage else "How many to keep"
    return Lines("hireling", band.id, keeper).standing("quantity", name, NUMBER, band.quantity, keep, hint)

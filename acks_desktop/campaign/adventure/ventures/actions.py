"""Fitting out a venture, its money, and the end of an expedition."""

from collections.abc import Mapping, Sequence
from typing import TypedDict, Unpack

from acks_desktop.campaign.adventure.ventures import accounts
from acks_desktop.campaign.adventure.ventures.company_and_cargo import (
    aboard,
    enter,
    in_detail,
    leave_market,
    link_to,
    pay_running_costs,
    under_way,
    warn_of_load,
)
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, whole
from acks_desktop.campaign.people.roster.earning import grant
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.ledger.actions import transfer
from acks_desktop.campaign.records.ledger.books import close_book
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.names import clean_name
from acks_desktop.rules.ventures.outfits import Outfit, conveyances
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.ventures import Expedition, TourStop, Venture, VenturePartner

_NUMBER = whole("The number", 0, 100_000)

STOPS_FOR = {"all": "Every meeting", "danger": "Those who would attack", "none": "Nothing: the guards see to it"}


class VentureChanges(TypedDict, total=False):
    name: str
    leader_id: int | None
    partners: Sequence[int]
    market_id: int | None
    quick: str
    kind: str
    meets_monsters: bool
    stops_for: str
    takes_chances: bool
    capital: int


def _checks(tx: Tx) -> dict[str, Check]:
    def living(row_id: int | None) -> int | None:
        if row_id and (who := tx.get(Character, row_id)).dead:
            raise Refusal(f"{who.name} is dead.")
        return row_id or None

    return {
        "name": clean_name,
        "leader_id": living,
        "partners": lambda ids: list(dict.fromkeys(tx.get(Character, each).id for each in ids)),
        "market_id": lambda row_id: row_id and tx.get(Market, row_id).id,
        "quick": one_of("a row of the table", ("", *tx.book.trade.kinds)),
        "kind": one_of("a kind of venture", ("", *tx.book.trade.kinds)),
        "meets_monsters": bool,
        "stops_for": one_of("a choice of meetings", STOPS_FOR),
        "takes_chances": bool,
        "capital": money("The capital"),
    }


def _leader(tx: Tx, venture: Venture) -> Character:
    if venture.leader_id is None:
        raise Refusal(f"{venture.name} has no leader to pay for it.", field="leader_id")
    return tx.get(Character, venture.leader_id)


def fit_out(
    tx: Tx,
    name: str,
    kind: str = "",
    leader_id: int | None = None,
    market_id: int | None = None,
    capital: int = 0,
    *,
    buy: bool = False,
    quick: bool = False,
) -> int:
    """As one of the book's kinds, or with nothing yet. The leader puts up the capital, and with `buy` the outfit."""
    values = checked({"name": name, "leader_id": leader_id, "market_id": market_id}, _checks(tx))
    checked({"kind": kind, "capital": capital}, _checks(tx))
    listed = tx.book.trade.kinds.get(kind)
    if quick and not listed:
        raise Refusal("Choose a row of the table.", field="kind")
    values |= {"rig": dict(listed.rig), "crew": dict(listed.crew), "quick": kind if quick else ""} if listed else {}
    venture = tx.add(Venture(purse_id=purses.open_purses(tx, [0 if leader_id else capital])[0], **values))
    tx.note("trade", f"{venture.name} was fitted out", link_to(venture))
    if leader_id and capital:
        transfer(tx, _leader(tx, venture).purse_id, venture.purse_id, capital, "capital")
    if buy and listed:
        leader = _leader(tx, venture)
        purses.spend(tx, leader.purse_id, leader.name, listed.price, f"{venture.name}: {listed.name.lower()}")
    return venture.id


def edit_venture(tx: Tx, venture_id: int, **changes: Unpack[VentureChanges]) -> None:
    """A new `market_id` puts it there with no journey."""
    venture = tx.get(Venture, venture_id)
    values = checked(changes, _checks(tx))
    if values.get("quick") and venture.paid_day is not None:
        raise Refusal("End its expedition first.", field="quick")
    if values.get("market_id", venture.market_id) != venture.market_id:
        if venture.arrive_day is not None:
            raise Refusal(f"{venture.name} is on its way. Let it arrive first.", field="market_id")
        leave_market(tx, venture)
        values |= {"bound_id": None, "miles": None}
    if "partners" in values:
        _take_along(tx, venture, values.pop("partners"))
    venture.sqlmodel_update(values)


def _take_along(tx: Tx, venture: Venture, character_ids: list[int]) -> None:
    present = {each.character_id: each for each in tx.all(VenturePartner, venture_id=venture.id)}
    tx.delete(*(each for who, each in present.items() if who not in character_ids))
    for who in character_ids:
        if who not in present:
            tx.add(VenturePartner(venture_id=venture.id, character_id=who))


def refit(tx: Tx, venture_id: int, numbers: Mapping[str, int], *, buy: bool = False) -> None:
    """Numbers of conveyances and of hands, by key. With `buy`, what is added is paid for from the venture's purse."""
    venture = in_detail(tx, venture_id)
    known = conveyances(tx.book)
    hands = tx.book.trade.hands
    for key in numbers:
        one_of("a vehicle, animal, vessel or kind of hand", (*known, *hands))(key)
    wanted = venture.rig | venture.crew | checked(numbers, dict.fromkeys(numbers, _NUMBER))
    rig, crew = ({key: wanted[key] for key in keys if wanted.get(key)} for keys in (known, hands))
    if len({bool(known[key].mariners) for key in rig}) > 1:
        raise Refusal("A venture goes by land or by water. Make the vessels a venture of their own.")
    pay_running_costs(tx, venture)
    added = Outfit({key: max(0, number - venture.rig.get(key, 0)) for key, number in rig.items()}, {}, tx.book)
    venture.rig = rig
    venture.crew = crew
    enter(tx, venture, ("outfit", -added.price if buy else 0, "Added to the outfit"))
    warn_of_load(tx, venture)


def pay_expense(tx: Tx, venture_id: int, amount: int, memo: str = "") -> None:
    """A bribe, a ransom or a repair, which counts against the expedition's profit."""
    checked({"amount": amount}, {"amount": money("The amount", 1)})
    venture = in_detail(tx, venture_id)
    under_way(tx, venture)
    enter(tx, venture, ("other", -amount, line(memo) or "An expense"))


def end_expedition(tx: Tx, venture_id: int, *, pay_out: bool = True) -> int:
    """The crew is laid off, and those who went earn their XP. The capital stays in the purse. Gives the profit."""
    venture = tx.get(Venture, venture_id)
    if venture.arrive_day is not None:
        raise Refusal(f"{venture.name} is on its way. Let it arrive first.")
    if (expedition := tx.first(Expedition, venture_id=venture_id, ended=None)) is None:
        raise Refusal(f"{venture.name} is on no expedition.")
    if aboard(tx, venture):
        tx.warn(f"{venture.name} still has passengers or freight aboard.")
    leave_market(tx, venture)
    tx.delete(*tx.all(TourStop, venture_id=venture_id))
    profit = accounts.profit_of(tx, expedition)
    told = []
    shares = accounts.shares_of(tx, expedition, profit.value)
    for who, amount, xp in shares:
        if pay_out and amount:
            enter(tx, venture, ("payout", -amount, f"To {who.name}: a share of the profit"))
            purses.post(tx, who.purse_id, amount, f"From {venture.name}: a share of the profit")
        grant(tx, who, xp, "trade")
        told.append(f"{who.name}: {gp(amount)}, {xp.text} XP")
    expedition.sqlmodel_update({"ended": tx.today, "profit": profit.value, "shares": "; ".join(told)})
    venture.paid_day = None
    result = f"a {'profit' if profit.value >= 0 else 'loss'} of {gp(abs(profit.value))}"
    tx.tell(
        "trade",
        f"{venture.name} ended its expedition with {result}",
        link_to(venture),
        profit.account(),
    )
    return profit.value


def wind_up(tx: Tx, venture_id: int) -> None:
    """Its purse goes to its leader. Any cargo is abandoned."""
    venture = tx.get(Venture, venture_id)
    pay_running_costs(tx, venture)
    name = venture.name
    purse_id = venture.purse_id
    if venture.leader_id:
        purses.post(tx, _leader(tx, venture).purse_id, purses.balance(tx, purse_id), f"From {name}: wound up")
    close_book(tx, "venture", venture_id)
    tx.delete(venture)
    tx.note("trade", f"{name} was wound up")

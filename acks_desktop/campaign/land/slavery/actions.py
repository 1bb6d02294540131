"""Acquiring, placing and freeing slaves, in a campaign whose judge has turned those rules on."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.options import options_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, money, one_of, optional, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.slavery.upkeep import describe, keeper_of, muster, wage_of
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import figure
from acks_desktop.rules.slavery import price_of
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.slavery import Slaves


def trades_for(view: View, kind: str) -> dict[str, str]:
    hirelings = view.book.hirelings.kinds
    troops = view.book.further.slavery.troops
    specialists = [key for key, each in hirelings.items() if each.role == "specialist" and each.wages]
    return {key: hirelings[key].name for key in {"soldier": troops, "professional": specialists}.get(kind, ())}


@marks_house_rules
def usual_price(view: View, kind: str, trade: str = "", race: str = "human", wage: int | None = None) -> Line:
    """`wage` is for a professional of a trade that the book does not list."""
    rules = view.book.further.slavery
    checked({"kind": kind}, {"kind": one_of("a kind of slave", rules.kinds)})
    if (trades := trades_for(view, kind)) and (wage is None or kind == "soldier"):
        checked({"trade": trade}, {"trade": one_of("a trade for them", trades)})
        wage = wage_of(view, trade, race)
    return price_of(kind, rules, trade, race, wage or 0)


def buy_slaves(
    tx: Tx,
    kind: str,
    number: int,
    owner_id: int | None = None,
    domain_id: int | None = None,
    trade: str = "",
    race: str = "human",
    price: int | None = None,
    wage: int | None = None,
    as_adults: bool = False,
) -> int:
    """`price` is for each, where it is not the book's. With no owner, the domain pays and keeps them."""
    rules = tx.book.further.slavery
    if not options_of(tx).slavery:
        raise Refusal("The slavery rules are off in this campaign.")
    checks = {
        "number": whole("The number", 1, 10**7),
        "price": optional(money("The price", 0, 10**9)),
        "wage": optional(money("The wage", 0, 10**7)),
    }
    checked({"number": number, "price": price, "wage": wage}, checks)
    usual = usual_price(tx, kind, trade, race, wage)
    trade = trade if trade in trades_for(tx, kind) and (wage is None or kind == "soldier") else ""
    morale = rules.kinds[kind].morale
    if morale is None:
        morale = rules.enslaved_adults_morale if as_adults else tx.book.hirelings.kinds[trade].morale
    slaves = Slaves(
        kind=kind,
        trade=trade,
        race=race if kind == "soldier" else "human",
        number=number,
        morale=morale,
        price=usual.value if price is None else price,
    )
    slaves.owner_id = owner_id
    _put(tx, slaves, domain_id)
    keeper = keeper_of(tx, slaves)
    what = f"{figure(number)} slaves ({describe(tx, slaves).lower()})"
    purses.spend(tx, keeper.purse_id, keeper.name, slaves.price * number, what)
    tx.note("hirelings", f"{keeper.name} acquired {what}", Link(Subject.SLAVERY))
    return slaves.id


def _put(tx: Tx, slaves: Slaves, domain_id: int | None) -> None:
    if not (slaves.owner_id or domain_id):
        raise Refusal("They need an owner or a domain.", field="domain_id")
    left = slaves.domain_id
    slaves.domain_id = domain_id and tx.get(Domain, domain_id).id
    keeper_of(tx, slaves)
    tx.add(slaves)
    for each in sorted(filter(None, {left, domain_id})):
        muster(tx, each)


def edit_slaves(tx: Tx, slaves_id: int, domain_id: int | None = None, morale: int | None = None) -> None:
    """Put them on a domain, or on none."""
    slaves = tx.get(Slaves, slaves_id)
    if morale is not None:
        slaves.morale = checked({"morale": morale}, {"morale": whole("Morale", -4, 4)})["morale"]
    _put(tx, slaves, domain_id)


def release_slaves(tx: Tx, slaves_id: int, number: int, price: int = 0) -> None:
    """They are freed, or with a price for each, sold."""
    slaves = tx.get(Slaves, slaves_id)
    checked(
        {"number": number, "price": price},
        {"number": whole("The number", 1, slaves.number), "price": money("The price", 0, 10**9)},
    )
    keeper = keeper_of(tx, slaves)
    domain_id = slaves.domain_id
    what = f"{figure(number)} slaves ({describe(tx, slaves).lower()})"
    purses.post(tx, keeper.purse_id, price * number, f"Sold {what}")
    tx.note("hirelings", f"{keeper.name} {'sold' if price else 'freed'} {what}", Link(Subject.SLAVERY))
    if number < slaves.number:
        slaves.number -= number
    else:
        tx.delete(slaves)
    if domain_id:
        muster(tx, domain_id)

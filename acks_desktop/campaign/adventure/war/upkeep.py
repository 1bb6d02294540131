"""Feeding an army, and its loyalty."""

from acks_desktop.campaign.adventure.war.mustering import IN_BATTLE, disband, lose
from acks_desktop.campaign.adventure.war.sides import Colours, Sides, is_in_friendly_land, payer_of, tell
from acks_desktop.campaign.adventure.war.troops import MEN, head_count, morale_of, troops_of
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.explain import Line
from acks_desktop.core.money import share
from acks_desktop.core.numbers import count, signed
from acks_desktop.rules.hirelings import result_of
from acks_desktop.rules.war.account import in_a_sentence
from acks_desktop.rules.war.campaigning import food_cost
from acks_desktop.store.tables.war import Army

_AT_LEISURE = f"id NOT IN ({IN_BATTLE})"
_WITH_PURSES = (
    "army LEFT JOIN domain ON domain.id = army.domain_id LEFT JOIN character ON character.id = commander_id"
    " AND NOT dead CROSS JOIN purse ON purse.id = coalesce(domain.purse_id, character.purse_id)"
)


def days_in(view: View, weeks: int) -> int:
    return weeks * view.book.travel.food.days_a_ration


def days_of_food(view: View, army: Army) -> int:
    return 0 if army.hungry_weeks or army.fed_until is None else max(0, army.fed_until - view.today)


@marks_house_rules
def price_of_food(view: View, army: Army, men: int, days: int) -> Line:
    return food_cost(men, days, view.book, by_convoy=not is_in_friendly_land(view, army))


def pay_for_food(tx: Tx, army: Army, men: int, days: int) -> None:
    if payer := payer_of(tx, army):
        cost = price_of_food(tx, army, men, days).value
        purses.spend(tx, payer.purse_id, payer.name, cost, f"Rations: {army.name}")


def feed(tx: Tx, army: Army, days: int) -> None:
    army.fed_until = tx.today + days_of_food(tx, army) + days
    army.hungry_weeks = 0


def roll_loyalty(tx: Tx, army: Army, cause: str, modifier: int = 0) -> str:
    """On the henchman's table. Gives the result's key."""
    rules = tx.book.hirelings
    purpose = f"army loyalty, {cause}"
    bonus = morale_of(tx, army).value + modifier
    cup = tx.cup(purpose, army.id)
    total = rules.reaction_roll.roll(cup) + bonus
    result = result_of(total, rules.loyalty_results)
    told = f"{total} with {signed(bonus)}, {result}"
    tx.offer_roll(purpose, army.id, cup, f"{army.name}: loyalty, for {cause}", told)
    tx.log_roll(cup, f"The loyalty of {in_a_sentence(army.name)}, for {cause}: {told}", Link(Subject.ARMY, army.id))
    return result


def try_loyalty(tx: Tx, army: Army, cause: str, modifier: int = 0) -> None:
    """The army may be gone afterwards."""
    result = roll_loyalty(tx, army, cause, modifier)
    army.morale += {"grudging": tx.book.hirelings.grudging, "fanatic": tx.book.hirelings.elan}.get(result, 0)
    rate = tx.book.war.armies.deserters.get(result, 0)
    leaving = [(troops, share(troops.men - troops.wounded, rate)) for troops in troops_of(tx, army.id)]
    for troops, men in leaving:
        lose(tx, troops, men, go_home=True)
    if gone := sum(men for _, men in leaving):
        tell(tx, army, f"{count(gone, 'man', 'men')} deserted {in_a_sentence(army.name)}, for {cause}")
        if not head_count(tx, army.id):
            disband(tx, army, f"{army.name} has melted away")


def _buy_in_friendly_land(tx: Tx) -> None:
    """In plain rows, for all whose food has run out and whose purse is not in debt."""
    days = days_in(tx, tx.book.war.armies.weeks_of_food)
    sides = Sides(tx)
    due = tx.rows(
        f"SELECT army.id, kind, army.domain_id, army.name, purse.id, claim.domain_id, (SELECT total({MEN}) FROM unit"
        f" WHERE army_id = army.id) FROM {_WITH_PURSES} LEFT JOIN claim USING (map_id, col, row)"
        " WHERE fed_until <= ? AND balance >= 0 AND (claim.id OR army.map_id IS NULL)"
        " AND army.id NOT IN (SELECT army_id FROM siege WHERE next_day) ORDER BY 1",
        tx.today,
    )
    fed = []
    bills = []
    for *army, name, purse_id, holder, men in due:
        if not sides.invades(Colours(*army), holder):
            fed.append((tx.today + days, army[0]))
            bills += [(purse_id, -food_cost(int(men), days, tx.book).value, f"Rations: {name}")] if men else []
    purses.post_many(tx, bills)
    tx.execute_many("UPDATE army SET fed_until = ?, hungry_weeks = 0 WHERE id = ?", fed)
    for purse_id in sorted({bill[0] for bill in bills}):
        purses.warn_of_debt(tx, purse_id)


def _eat(tx: Tx) -> None:
    """One that is in battle waits a day."""
    tx.execute(f"UPDATE army SET fed_until = ?1 + 1 WHERE fed_until <= ?1 AND NOT {_AT_LEISURE}", tx.today)
    _buy_in_friendly_land(tx)
    for (army_id,) in tx.rows("SELECT id FROM army WHERE fed_until <= ? ORDER BY id", tx.today):
        army = tx.get(Army, army_id)
        army.hungry_weeks += 1
        army.fed_until = tx.today + days_in(tx, 1)
        if army.hungry_weeks == 1:
            tell(tx, army, f"{army.name} has run out of food")
            tx.halt(f"{army.name} has run out of food.")
        else:
            try_loyalty(tx, army, "hunger", (army.hungry_weeks - 2) * tx.book.war.armies.hunger_loyalty)


EAT = Phase(lambda view: view.value("SELECT min(fed_until) FROM army"), _eat)


def mind_arrears(tx: Tx) -> None:
    """An army whose paymaster ends the month in debt has not been paid."""
    unpaid = tx.rows(
        f"SELECT army.id FROM {_WITH_PURSES} WHERE kind = 'host' AND balance < 0 AND army.{_AT_LEISURE} ORDER BY 1"
    )
    for (army_id,) in unpaid:
        try_loyalty(tx, tx.get(Army, army_id), "arrears")

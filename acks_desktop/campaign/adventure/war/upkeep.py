"""Feeding an army, and its loyalty."""

from acks_desktop.campaign.adventure.war.mustering import IN_BATTLE, disband, lose
from acks_desktop.campaign.adventure.war.sides import is_in_friendly_land, payer_of, tell
from acks_desktop.campaign.adventure.war.troops import head_count, morale_of, troops_of
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.view import Tx, View
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.explain import Line
from acks_desktop.core.money import share
from acks_desktop.core.numbers import count, signed
from acks_desktop.rules.hirelings import result_of
from acks_desktop.rules.war.account import in_a_sentence
from acks_desktop.rules.war.campaigning import food_cost
from acks_desktop.store.tables.war import Army

_AT_LEISURE = f"id NOT IN ({IN_BATTLE})"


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


def _eat(tx: Tx) -> None:
    """In friendly land it buys more, if its purse is not in debt. One that is in battle waits a day."""
    days = days_in(tx, tx.book.war.armies.weeks_of_food)
    tx.execute(f"UPDATE army SET fed_until = ?1 + 1 WHERE fed_until <= ?1 AND NOT {_AT_LEISURE}", tx.today)
    due = [row for (row,) in tx.rows("SELECT id FROM army WHERE fed_until <= ? ORDER BY id", tx.today)]
    for army in tx.many(Army, due).values():
        payer = payer_of(tx, army)
        men = head_count(tx, army.id)
        if not men or (payer and purses.balance(tx, payer.purse_id) >= 0 and is_in_friendly_land(tx, army)):
            pay_for_food(tx, army, men, days)
            feed(tx, army, days)
            continue
        army.hungry_weeks += 1
        army.fed_until = tx.today + days_in(tx, 1)
        if army.hungry_weeks == 1:
            tell(tx, army, f"{army.name} has run out of food")
            tx.halt(f"{army.name} has run out of food.")
        else:
            try_loyalty(tx, army, "hunger", 2 - army.hungry_weeks)


EAT = Phase(lambda view: view.value("SELECT min(fed_until) FROM army"), _eat)


def mind_arrears(tx: Tx) -> None:
    """An army whose paymaster ends the month in debt has not been paid."""
    unpaid = tx.rows(
        "SELECT army.id FROM army LEFT JOIN domain ON domain.id = domain_id LEFT JOIN character ON character.id ="
        " commander_id JOIN purse ON purse.id = coalesce(domain.purse_id, character.purse_id)"
        f" WHERE kind = 'host' AND balance < 0 AND army.{_AT_LEISURE} ORDER BY 1"
    )
    for (army_id,) in unpaid:
        try_loyalty(tx, tx.get(Army, army_id), "arrears")

"""Orders at random, with a count of the men and the money after each."""

from collections import Counter
from random import Random

import pytest

from acks_desktop.campaign.adventure.war import army_actions as armies
from acks_desktop.campaign.adventure.war import battle_actions as battles
from acks_desktop.campaign.adventure.war import pools, siege_actions, upkeep
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.land.domains.stronghold_actions import raise_troops
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.war import Army
from tests.support import do, every_row
from tests.wars import BLUE, PINK, RED, ROSE, at_home, borderland, call_out

DOMAINS = (RED, BLUE, PINK, ROSE)
HIRED = 3 * 30  # longbowmen, of whom no flat garrison has any
# What alone may move money into the campaign or out of it, apart from a month's statements.
INCOME = ("Spoils: ", "The plunder of ", "The occupation of ")
OUTLAY = ("Rations: ", "Shot for ", "Heavy catapult", "Sacked by ", "Wages: ")


def orders(tx, luck):
    def any_of(rows):
        if not (ids := tx.rows(f"SELECT id FROM {rows} ORDER BY id")):
            raise Refusal("There is none.")
        return luck.choice(ids)[0]

    def some(domain_id):
        return {each.key: luck.randint(0, each.men) for each in pools.pools_for(tx, domain_id, None)}

    def muster(army_id):
        armies.muster(tx, army_id, some(tx.get(Army, army_id).domain_id))

    home = luck.choice(DOMAINS)
    host = "army WHERE kind = 'host'"
    return {
        "raise": lambda: armies.raise_army(tx, "Host", home, troops=some(home)),
        "muster": lambda: muster(any_of(host)),
        "call": lambda: armies.call_to_arms(tx, any_of(host), [luck.choice([PINK, ROSE])]),
        "release": lambda: armies.release_unit(tx, any_of("unit")),
        "disband": lambda: armies.disband_army(tx, any_of(host)) if luck.random() < 0.3 else None,
        "march": lambda: armies.order_march(tx, any_of(host), [(luck.choice([1, 5, 9]), 3)]),
        "engines": lambda: armies.buy_engines(tx, any_of(host), "heavy_catapult", 3),
        "attack": lambda: battles.attack(tx, any_of(host), any_of(host)),
        "round": lambda: battles.fight_battle(tx, any_of("battle WHERE NOT is_over"), to_the_end=False),
        "fight": lambda: battles.fight_battle(tx, any_of("battle WHERE NOT is_over")),
        "besiege": lambda: siege_actions.lay_siege(tx, any_of(host), home),
        "storm": lambda: luck.choice([siege_actions.assault, siege_actions.sally])(tx, any_of("siege")),
        "surrender": lambda: siege_actions.surrender(tx, any_of("siege")),
        "annex": lambda: siege_actions.annex(tx, any_of("siege")),
        "pillage": lambda: siege_actions.pillage(tx, any_of(host), home),
        "ransom": lambda: battles.free_captives(tx, any_of("captives"), for_ransom=True),
        "wait": lambda: advance_days(tx, luck.randint(1, 6)),
    }


def hired_men(view):
    """Serving, held prisoner or dead."""
    return view.value(
        "SELECT (SELECT total(quantity) FROM hireling) + (SELECT total(men) FROM captives WHERE origin = 'hired')"
        " + (SELECT total(dead) FROM battleunit WHERE name = 'Longbowmen')"
    )


def flat_garrison(view, domain_id):
    """At home, in the field or absent."""
    where = "domain_id = ?1 AND origin = 'garrison' AND kind != ''"
    gone = f"SELECT men FROM unit WHERE {where} UNION ALL SELECT men FROM absence WHERE {where} AND until_day > ?2"
    home = sum(men for key, men in at_home(view, domain_id).items() if key.startswith("garrison"))
    return home + view.value(f"SELECT total(men) FROM ({gone})", domain_id, view.today)


def peasants(view):
    """Each family has one man, who is at home or in the field, held prisoner or dead."""
    return view.value(
        "SELECT (SELECT total(families) FROM domain) + (SELECT total(men) FROM captives WHERE origin = 'levy')"
        " + (SELECT total(dead) FROM battleunit WHERE name = 'Peasants')"
    )


def money(view):
    return view.value("SELECT (SELECT total(balance) FROM purse) - (SELECT total(cash) FROM statement)")


@pytest.mark.parametrize("seed", range(4))
def test_men_and_money_are_conserved_and_the_war_can_be_undone(campaign, monkeypatch, seed):
    luck = Random(seed)
    deserted = Counter()
    lose = upkeep.lose

    def desert(tx, troops, men, **how):
        deserted[troops.unit.origin] += men
        lose(tx, troops, men, **how)

    monkeypatch.setattr(upkeep, "lose", desert)
    with campaign.step("Set the scene") as tx:
        borderland(tx)
        for domain_id, employer in ((RED, 1), (BLUE, 2), (PINK, 1)):
            tx.execute(
                "UPDATE hireling SET employer_id = ? WHERE id = ?",
                employer,
                raise_troops(tx, domain_id, "longbowmen", 30),
            )
        armies.declare_war(tx, RED, BLUE)
        armies.order_march(tx, call_out(tx, RED, 1), [(9, 3)])
    start = every_row(campaign)
    done = Counter()
    for _ in range(70):
        try:
            with campaign.step("Order") as tx:
                name, order = luck.choice(list(orders(tx, luck).items()))
                last_entry = tx.value("SELECT max(id) FROM entry")
                before = (money(tx), peasants(tx), flat_garrison(tx, RED), tx.settings.open_month)
                order()
                entries = tx.rows("SELECT amount, memo FROM entry WHERE id > ?", last_entry)
                earned = sum(amount for amount, memo in entries if memo.startswith(INCOME) and amount > 0)
                spent = sum(-amount for amount, memo in entries if memo.startswith(OUTLAY) and amount < 0)
                assert money(tx) == before[0] + earned - spent
                assert hired_men(tx) + deserted["hired"] == HIRED
                if name != "pillage" and tx.settings.open_month == before[3]:
                    assert peasants(tx) == before[1]
                if name in ("raise", "muster", "release", "disband") and tx.value(
                    "SELECT liege_id IS NULL FROM domain WHERE id = 1"
                ):
                    assert flat_garrison(tx, RED) == before[2]
                done[name] += 1
        except Refusal:
            continue
    assert len(done) > 8
    assert do(campaign, problems) == []
    while campaign.history()[0] != "Set the scene":
        campaign.undo()
    assert every_row(campaign) == start

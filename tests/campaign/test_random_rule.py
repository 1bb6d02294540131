"""Ten years of random rule over a small realm."""

import random
from contextlib import suppress

from acks_desktop.campaign.adventure.war.battle_actions import fight_battle
from acks_desktop.campaign.adventure.war.frontier_actions import hunt_bandits
from acks_desktop.campaign.base import clock
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.topics import choice_of
from acks_desktop.campaign.land.domains import actions as domains
from acks_desktop.campaign.land.domains import order_actions as orders
from acks_desktop.campaign.land.domains import realm_actions as realms
from acks_desktop.campaign.land.domains import stronghold_actions as building
from acks_desktop.campaign.land.domains import town_actions as towns
from acks_desktop.campaign.land.domains.forecasts import forecast
from acks_desktop.campaign.land.domains.report import printed_reports
from acks_desktop.campaign.people.hirelings.actions import edit_hirelings
from acks_desktop.campaign.people.roster.actions import create_character, delete_character
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.records.ledger import actions as ledger
from acks_desktop.campaign.records.ledger import debt_actions as money
from acks_desktop.core.errors import Refusal
from acks_desktop.store import undo
from acks_desktop.store.tables.campaign import Decision
from tests.realms import realm
from tests.support import ask, do, every_row


def moves(tx, luck):
    def any_of(table):
        rows = tx.rows(f"SELECT id FROM {table}")
        if not rows:
            raise Refusal("There is none.")
        return luck.choice(rows)[0]

    def some(table):
        return luck.choice([None, any_of(table)])

    def answer():
        decision = tx.get(Decision, any_of("decision"))
        clock.decide(tx, decision.id, luck.choice(list(choice_of(decision.kind).options)))

    name = f"Name {luck.random()}"
    gold = luck.randrange(1, 2_000_000)
    book = tx.book
    domain = any_of("domain")
    changes = {
        "tax_rate": luck.randrange(700),
        "garrison_rate": luck.randrange(600),
        "festivals": luck.randrange(5),
        "investment": gold,
        "families": luck.randrange(3000),
        "morale": luck.randint(-4, 4),
        "unplaced_hexes": luck.choice([0, 0.25, 3, 16]),
        "race": luck.choice(list(book.domains.races)),
        "classification": luck.choice(list(book.domains.classifications)),
    } | dict.fromkeys(("attacked", "followed", "adventuring", "pays_tithe", "new_religion"), luck.random() < 0.5)
    person = {"level": luck.randint(8, 10), "player": luck.choice(["", "Ines"])}
    return [
        lambda: domains.edit_domain(tx, domain, **dict(luck.sample(sorted(changes.items()), 3))),
        lambda: domains.edit_domain(tx, domain, liege_id=some("domain")),
        lambda: domains.edit_domain(
            tx, domain, ruler_id=create_character(tx, name, luck.choice(list(book.strongholds.classes)), **person)
        ),
        lambda: domains.found_domain(tx, name, liege_id=domain, unsettled=luck.random() < 0.5),
        lambda: domains.delete_domain(tx, domain) if tx.value("SELECT count(*) FROM domain") > 4 else None,
        lambda: fight_battle(tx, hunt_bandits(tx, domain)),
        lambda: set_dead(tx, any_of("character"), luck.random() < 0.7),
        lambda: delete_character(tx, any_of("character")),
        lambda: towns.found_town(tx, domain, name, luck.randrange(1, 300)),
        lambda: towns.edit_town(tx, any_of("town"), investment=gold),
        lambda: towns.abandon_town(tx, any_of("town")),
        lambda: building.begin_works(
            tx, building.draw_plan(tx, domain, name, parts={luck.choice(list(book.strongholds.parts)): 2}, hurry=25)
        ),
        lambda: luck.choice([building.pause_works, building.resume_works, building.abandon_works])(tx, any_of("works")),
        lambda: building.call_followers(tx, domain),
        lambda: building.raise_troops(tx, domain, "bowmen", 50, paid=luck.random() < 0.5),
        lambda: edit_hirelings(tx, any_of("hireling"), away=True),
        lambda: realms.add_vassals(tx, domain, [150]),
        lambda: realms.grant_land(tx, domain, name, 1),
        lambda: realms.add_bond(tx, domain, luck.choice(list(book.realms.bonds))),
        lambda: realms.roll_bond(tx, domain),
        lambda: realms.revoke_bond(tx, any_of("bond")),
        lambda: realms.conquer(tx, domain, some("character"), some("domain")),
        lambda: orders.skip_payment(tx, domain, luck.choice(orders.SKIPPABLE)),
        lambda: orders.set_line(tx, domain, luck.choice(orders.OVERRIDABLE), gold, "Fate"),
        lambda: orders.add_effect(tx, domain, label=name, land=-100, morale=luck.randint(-2, 2), months=4),
        lambda: ledger.transfer(tx, any_of("purse"), any_of("purse"), gold),
        lambda: money.add_line(
            tx,
            any_of("purse"),
            some("purse"),
            in_statement=luck.random() < 0.5,
            amount=gold - 10**6,
            memo=name,
            months_left=9,
        ),
        lambda: money.borrow(tx, some("purse"), some("purse"), owed=gold, interest=200, payment=gold // 9),
        lambda: luck.choice([money.repay, money.forgive])(tx, any_of("debt")),
        lambda: money.correct_month(tx, any_of("purse"), tx.settings.open_month - 1, gold, name),
        answer,
    ]


def test_ten_years_of_random_actions_stay_sound_and_undo_to_the_start_of_the_kept_history(campaign, monkeypatch):
    monkeypatch.setattr(undo, "KEPT_STEPS", 150)
    luck = random.Random(1)
    before = {}
    do(campaign, domains.add_domains, realm(2, 4))
    for month in range(120):
        for _ in range(4):
            with suppress(Refusal), campaign.step("Act") as tx:
                luck.choice(moves(tx, luck))()
        if month % 3 == 0:
            before[f"Month {month}"] = every_row(campaign) if month > 70 else None
            assert ask(campaign, problems) == []
        with campaign.step(f"Month {month}") as tx:
            clock.advance_days(tx, 30)
    last = every_row(campaign)
    with campaign.read() as view:
        assert problems(view) == []
        ids = [row for (row,) in view.rows("SELECT id FROM domain LIMIT 8")]
        assert len(printed_reports(view, ids)) == len(ids)
        assert forecast(view, ids[0], 4).families.min() >= 0
    undone = 0
    while campaign.history()[0]:
        label = campaign.undo().label
        undone = undone + 1
        if label in before:
            assert every_row(campaign) == before[label]
    assert (undone, ask(campaign, problems)) == (150, [])
    while campaign.history()[1]:
        campaign.redo()
    assert every_row(campaign) == last

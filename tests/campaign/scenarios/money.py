from acks_desktop.campaign.land.domains import order_actions as orders
from acks_desktop.campaign.records.ledger import debt_actions as actions
from acks_desktop.store.tables.domains import DomainEffect
from tests.campaign.scenarios import scenario
from tests.support import character, domain


def a_line(tx):
    return {"purse_id": domain(tx, "Vigil").purse_id, "amount": 500_00, "memo": "Silver mine", "in_statement": True}


def a_loan(tx):
    return {"purse_id": domain(tx, "Vigil").purse_id, "creditor_purse": character(tx, "Saelith").purse_id, "owed": 900}


def a_payment(tx):
    return {"domain_id": domain(tx, "Vigil").id, "key": "tithe"}


def a_blight(tx):
    return {"domain_id": domain(tx, "Vigil").id, "label": "Blight", "land": -100, "morale": -1, "months": 3}


scenario(actions.add_line, a_line)
scenario(actions.edit_line, lambda tx: {"line_id": actions.add_line(tx, **a_line(tx)), "amount": -5})
scenario(actions.end_line, lambda tx: {"line_id": actions.add_line(tx, **a_line(tx))})
scenario(actions.borrow, a_loan)
scenario(actions.edit_debt, lambda tx: {"debt_id": actions.borrow(tx, **a_loan(tx)), "payment": 100})
scenario(actions.repay, lambda tx: {"debt_id": actions.borrow(tx, **a_loan(tx))})
scenario(actions.forgive, lambda tx: {"debt_id": actions.borrow(tx, **a_loan(tx))})
scenario(
    actions.correct_month,
    lambda tx: {
        "purse_id": domain(tx, "Vigil").purse_id,
        "month": tx.settings.open_month - 1,
        "amount": -70,
        "memo": "Miscounted",
    },
)
scenario(orders.skip_payment, a_payment)
scenario(orders.set_line, lambda tx: a_payment(tx) | {"value": 5, "reason": "A dispensation"})
scenario(orders.add_effect, a_blight)


@scenario(orders.restore_line)
def _(tx):
    orders.skip_payment(tx, **a_payment(tx))
    return a_payment(tx)


@scenario(orders.remove_effect)
def _(tx):
    orders.add_effect(tx, **a_blight(tx))
    return {"effect_id": tx.first(DomainEffect, label="Blight").id}

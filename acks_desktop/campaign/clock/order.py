"""Every topic's phases and decisions."""

from acks_desktop.campaign.calendar import reminders
from acks_desktop.campaign.clock.phase import Phase
from acks_desktop.campaign.domains import fealty, month, realm_actions, works
from acks_desktop.campaign.further import aging, poisons, sinkholes, slavery
from acks_desktop.campaign.guilds import phases as guilds
from acks_desktop.campaign.health import phases as health
from acks_desktop.campaign.hirelings import phases as hirelings
from acks_desktop.campaign.ledger import debts
from acks_desktop.campaign.markets import phases as markets
from acks_desktop.campaign.research import arrivals, congregations, dungeons, sanctums
from acks_desktop.campaign.research import phases as research
from acks_desktop.campaign.roster import repertoire
from acks_desktop.campaign.treasure import phases as treasure
from acks_desktop.campaign.ventures import phases as ventures
from acks_desktop.campaign.view import Tx


def _close_month(tx: Tx) -> None:
    closing = tx.settings.open_month
    fealty.pass_month(tx)
    dungeons.weigh_on_domains(tx)
    month.CLOSE.run(tx)
    fealty.end_month(tx)
    debts.settle_month(tx, closing)
    guilds.close_month(tx, closing)
    ventures.close_month(tx)
    hirelings.pay_wages(tx)
    slavery.pay_upkeep(tx)
    congregations.close_month(tx)


# The order of a day (ruling R02). Work that ends on the first of a month belongs to the month that is closing, and
# new work starts last, so that it can be paid for out of whatever the day brought in.
PHASES = (
    health.RECOVER,
    research.FINISH,
    sanctums.TRIALS,
    arrivals.ARRIVALS,
    repertoire.FADE,
    poisons.FINISH,
    sinkholes.FESTER,
    aging.GROW_OLDER,
    markets.DELIVER,
    treasure.DELIVER,
    guilds.BUILD,
    ventures.VENTURES,
    works.FINISH,
    Phase(month.CLOSE.next_due, _close_month),
    works.PAY,
    hirelings.SEARCH,
    research.START,
    reminders.REMIND,
)

CHOICES = {
    choice.kind: choice
    for choice in (
        *guilds.CHOICES,
        research.RETRY,
        *arrivals.CHOICES,
        fealty.RENOUNCED,
        fealty.LAND,
        realm_actions.SUCCESSION,
        realm_actions.LEVEL_LOSS,
    )
}

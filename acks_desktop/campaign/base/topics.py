"""Every topic's phases and decisions."""

from acks_desktop.campaign.adventure.ventures import phases as ventures
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.land.domains import fealty, month, realm_actions, works
from acks_desktop.campaign.land.guilds import phases as guilds
from acks_desktop.campaign.land.markets import phases as markets
from acks_desktop.campaign.land.sinkholes import festering
from acks_desktop.campaign.land.slavery import upkeep
from acks_desktop.campaign.magic.research import arrivals, congregations, dungeons, sanctums
from acks_desktop.campaign.magic.research import phases as research
from acks_desktop.campaign.magic.treasure import phases as treasure
from acks_desktop.campaign.people.aging import lifespans
from acks_desktop.campaign.people.health import phases as health
from acks_desktop.campaign.people.hirelings import phases as hirelings
from acks_desktop.campaign.people.poisons import doses
from acks_desktop.campaign.people.roster import repertoire
from acks_desktop.campaign.records.calendar import reminders
from acks_desktop.campaign.records.ledger import debts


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
    upkeep.pay_upkeep(tx)
    congregations.close_month(tx)


# The order of a day (ruling R02). Work that ends on the first of a month belongs to the month that is closing, and
# new work starts last, so that it can be paid for out of whatever the day brought in.
PHASES = (
    health.RECOVER,
    research.FINISH,
    sanctums.TRIALS,
    arrivals.ARRIVALS,
    repertoire.FADE,
    doses.FINISH,
    festering.FESTER,
    lifespans.GROW_OLDER,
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

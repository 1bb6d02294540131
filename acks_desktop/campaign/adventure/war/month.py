"""War at the turn of the month."""

from acks_desktop.campaign.adventure.war import frontier, mustering, plunder, rumors, upkeep
from acks_desktop.campaign.base.options import options_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.store.tables.domains import Domain


def turn_for_armies(tx: Tx) -> None:
    tx.execute("DELETE FROM absence WHERE until_day <= ?", tx.today)
    if not tx.value("SELECT 1 FROM army"):
        return
    upkeep.mind_arrears(tx)
    mustering.stand_down(tx)
    for (domain_id,) in tx.rows("SELECT DISTINCT domain_id FROM unit WHERE origin = 'levy' ORDER BY 1"):
        mustering.reckon_levy(tx, domain_id)
    for (domain_id,) in tx.rows("SELECT domain_id FROM army WHERE kind = 'bandits' ORDER BY id"):
        frontier.gather_bandits(tx, tx.get(Domain, domain_id))
    plunder.mark_the_invaded(tx, is_news=False)


def turn_for_the_frontier(tx: Tx, month: int) -> None:
    if options_of(tx).frontier:
        frontier.stir(tx)
        rumors.spread(tx, month)

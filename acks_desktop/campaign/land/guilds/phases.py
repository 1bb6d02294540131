"""What syndicates give the clock."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.guilds.bosses import draw_followers
from acks_desktop.campaign.land.guilds.members import living_boss
from acks_desktop.core.money import gp
from acks_desktop.store.tables.guilds import Syndicate


def _finish(tx: Tx) -> None:
    for (syndicate_id,) in tx.rows("SELECT id FROM syndicate WHERE built_day <= ? ORDER BY id", tx.today):
        syndicate = tx.get(Syndicate, syndicate_id)
        syndicate.hideout = syndicate.hideout + syndicate.building
        syndicate.building = 0
        syndicate.built_day = None
        told = f"The hideout of {syndicate.name} is now worth {gp(syndicate.hideout)}"
        tx.note("guilds", told, Link(Subject.SYNDICATE, syndicate_id))
        if living_boss(tx, syndicate):
            draw_followers(tx, syndicate)


BUILD = Phase(lambda view: view.value("SELECT min(built_day) FROM syndicate"), _finish)

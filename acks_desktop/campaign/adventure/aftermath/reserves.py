"""The players' reserves of XP."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.roster.happenings import PlayerRenamed
from acks_desktop.store.tables.aftermath import Reserve


def reserve_of(tx: Tx, player: str) -> Reserve:
    return tx.first(Reserve, player=player) or tx.add(Reserve(player=player))


def rename_reserve(tx: Tx, renamed: PlayerRenamed) -> None:
    """If the new name has a reserve of its own, the two are joined."""
    reserve = tx.first(Reserve, player=renamed.old)
    other = tx.first(Reserve, player=renamed.new)
    if reserve and other and other is not reserve:
        other.xp += reserve.xp
        tx.delete(reserve)
    elif reserve:
        reserve.player = renamed.new

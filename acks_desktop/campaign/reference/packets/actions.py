"""Handing packets over."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.journal.players import Player, player_named
from acks_desktop.campaign.reference.packets.reckonings import start_of
from acks_desktop.core.names import fold
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.journal import GivenOrder
from acks_desktop.store.tables.packets import Letter, PastPeople, PastXp, Reckoning
from acks_desktop.store.tables.roster import Character


def hand_over(tx: Tx, names: Sequence[str]) -> None:
    """The next packets of these players leave out whatever has been entered since the month's close.

    One that is saved after an order or a later day may be only the judge's copy, so it changes nothing.
    """
    month = tx.settings.open_month
    if tx.today != tx.calendar.first_day(month) or tx.first(GivenOrder, month=month):
        return
    for name in names:
        player = player_named(tx, name)
        _note_what_was_told(tx, player, month)
        _note_standings(tx, player, month)


def _note_what_was_told(tx: Tx, player: Player, month: int) -> None:
    lasts = {f"last_{table}": tx.value(f"SELECT max(id) FROM {table}") or 0 for table in ("entry", "event")}
    if letter := tx.first(Letter, month=month, player=fold(player.name)):
        letter.sqlmodel_update(lasts)
    elif tuple(lasts.values()) != start_of(tx, month)[1:]:
        tx.add(Letter(month=month, player=fold(player.name), **lasts))


def _note_standings(tx: Tx, player: Player, month: int) -> None:
    for character_id in player.ids(Subject.CHARACTER):
        if past := tx.first(PastXp, month=month, character_id=character_id):
            past.xp = tx.get(Character, character_id).xp
    held = tx.many(Domain, player.ids(Subject.DOMAIN))
    for people in tx.all(PastPeople, month=month):
        if people.ruler_id in player.ids(Subject.CHARACTER) and people.domain_id not in held:
            people.ruler_id = None
    for domain in held.values():
        now = domain.model_dump(include={"ruler_id", "families", "morale"})
        if told := tx.first(PastPeople, month=month, domain_id=domain.id):
            told.sqlmodel_update(now)
        elif tx.first(Reckoning, month=month):
            tx.add(PastPeople(month=month, domain_id=domain.id, **now))

"""Monsters that live through a fight bring their hit points, and what has not healed, to the next."""

from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.store.tables.combat import Combatant, Squad
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.world import Room


def home_of(tx: Tx, squad: Squad) -> Room | Encounter | None:
    if squad.room_id:
        return tx.get(Room, squad.room_id)
    return tx.get(Encounter, squad.encounter_id) if squad.encounter_id else None


def send_home(tx: Tx, home: Room | Encounter, kind: str, who: Fighter) -> None:
    damage = who.row.seared if who.profile.regenerates else who.row.damage
    survivor = [who.row.hp, min(damage, who.row.hp - 1), tx.today]
    home.survivors = home.survivors | {kind: [*home.survivors.get(kind, []), survivor]}


def call_out(tx: Tx, squad: Squad, rows: list[Combatant]) -> None:
    """They have rested for each whole day in between (Healing)."""
    home = home_of(tx, squad)
    kind = squad.known_there_as
    if home is None or kind not in home.survivors:
        return
    cup = tx.free_cup()
    for row, (hp, damage, day) in zip(rows, home.survivors[kind], strict=False):
        days = min(damage, tx.today - day - 1)
        healed = sum(tx.book.characters.natural_healing.roll(cup) for _ in range(days))
        row.hp = hp
        row.damage = max(0, damage - healed)
    home.survivors = home.survivors | {kind: home.survivors[kind][len(rows) :]}

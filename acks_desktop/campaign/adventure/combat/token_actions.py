"""Placing a fight on a plan or an empty field, and moving its tokens."""

from acks_desktop.campaign.adventure.combat.field import Field, Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.adventure.combat.queries import speed_of
from acks_desktop.campaign.adventure.combat.tokens import ground_of, moved_by, seat_newcomers
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import whole
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.combat.battlefield import Cell
from acks_desktop.store.tables.combat import Fight, Stand
from acks_desktop.store.tables.delves import Delve

_PLACE = whole("The place", -1_000_000, 1_000_000)


def put_tokens_away(tx: Tx, fight_id: int) -> None:
    tx.get(Fight, fight_id).sqlmodel_update({"has_tokens": False, "floor_id": None})
    tx.delete_where(Stand, "combatant_id IN (SELECT id FROM combatant WHERE fight_id = ?)", fight_id)


def set_out_tokens(tx: Tx, fight_id: int, on_the_plan: bool = True) -> None:
    """Where the party stands on its plan, if it is on one, or else on an empty field."""
    put_tokens_away(tx, fight_id)
    fight = tx.get(Fight, fight_id)
    delve = tx.first(Delve, party_id=fight.party_id) if fight.party_id and on_the_plan else None
    fight.sqlmodel_update({"has_tokens": True, "floor_id": delve.floor_id if delve else None})
    seat_newcomers(tx, Field(tx, fight_id))


def move_token(tx: Tx, fight_id: int, combatant_id: int, cell: Cell) -> None:
    """On its own turn it is a move, which counts against its speed. At any other time the judge only puts it there."""
    if not tx.get(Fight, fight_id).has_tokens:
        raise Refusal("This fight has no tokens.")
    with FightEdit(tx, fight_id) as edit:
        seat_newcomers(tx, edit)
        who = edit[combatant_id]
        who = next((each for each in edit.carried_by(who) if each is edit.actor), who)
        ground = ground_of(tx, edit.fight)
        if not ground.holds((_PLACE(cell[0]), _PLACE(cell[1]))):
            raise Refusal("That is solid rock.")
        (stand,) = tx.all(Stand, combatant_id=who.row.mount_id if who.row.mount_id in edit.cells else who.id)
        if who is edit.actor and cell != (stand.x, stand.y):
            length = ground.walk((stand.x, stand.y), cell)
            if length is None:
                raise Refusal(f"{who.name} has no way there.")
            moved = moved_by(tx, edit, who) + length
            stand.sqlmodel_update({"moved": moved, "round": edit.round})
            edit.say(f"{who.name} moves {edit.scene.show(length)}.", "miss")
            _object_to_the_move(tx, edit, who, moved)
        stand.sqlmodel_update({"x": cell[0], "y": cell[1]})


def _object_to_the_move(tx: Tx, field: Field, who: Fighter, moved: int) -> None:
    show = field.scene.show
    speed = speed_of(field, who).value
    running = speed * tx.book.characters.load.combat_divisor
    is_engaged = any(
        each.is_fighting and field.scene_between(who, each).distance <= field.rules.reach
        for each in field.enemies_of(who)
    )
    if who.row.declared == "spell":
        tx.warn(f"{who.name} has declared a spell, and may not move (Movement).")
    elif is_engaged and not (who.mark("retreating") or who.mark("withdrawing")):
        tx.warn(f"{who.name} was engaged, and declared no withdrawal or retreat (Defensive Movement).")
    if moved > running:
        tx.warn(f"{who.name} has gone {show(moved)}, and can run only {show(running)} (Running).")
    elif moved > speed:
        tx.warn(f"{who.name} has gone {show(moved)}, more than {show(speed)}, so it is a run or a charge (Running).")

"""Doors, listening, searching and traps. The judge throws in secret, with each character's own figure."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.delves.queries import TASKS, door_throw
from acks_desktop.campaign.adventure.delves.turns import delve_of, log, spend_turns
from acks_desktop.campaign.adventure.encounters.actions import MODIFIER
from acks_desktop.campaign.base.validation import checked, line, one_of
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.people.parties.adventuring import NO_FACES, Cups
from acks_desktop.campaign.people.parties.company import Fellow, company_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import signed
from acks_desktop.rules.roster.throws import succeeds


def _chosen(tx: Tx, party_id: int, character_ids: Sequence[int]) -> list[Fellow]:
    """Everyone who is up, if nobody is named."""
    chosen = [each for each in company_of(tx, party_id).able if not character_ids or each.id in character_ids]
    if not chosen:
        raise Refusal("Nobody who is chosen is able to try.")
    return chosen


def attempt(
    tx: Tx,
    party_id: int,
    task: str,
    character_ids: Sequence[int] = (),
    spot: str = "",
    modifier: int = 0,
    real: Sequence[int] = (),
) -> bool:
    """Each throws once, and has one chance at a named spot. Gives whether something was met."""
    checked({"task": task, "modifier": modifier}, {"task": one_of("a task", TASKS), "modifier": MODIFIER})
    delve = delve_of(tx, party_id)
    cup = tx.free_cup(real)
    kind = TASKS[task]
    spot = line(spot)
    chosen = [each for each in _chosen(tx, party_id, character_ids) if task in each.throws]
    if not chosen:
        raise Refusal(f"Nobody who is chosen can {kind.name.lower()}.")
    marks = {each.id: f"{task}/{each.id}/{delve.level}/{fold(spot)}" for each in chosen}
    if spot and (again := [each.name for each in chosen if marks[each.id] in delve.tried]):
        tx.warn(f"Each has only one chance at a spot, and these have had it: {', '.join(again)} ({kind.rule}).")
    if spot:
        delve.tried = list(dict.fromkeys([*delve.tried, *marks.values()]))
    throws = []
    winners = []
    for each in chosen:
        face = cup.roll(20)
        throw = each.throws[task]
        wins = succeeds(throw, face, modifier, tx.book.rulings)
        throws.append(f"{each.name}: {face}{f' {signed(modifier)}' if modifier else ''} against {throw.text}")
        if wins:
            winners.append(each.name)
    told = f"{kind.done}{f' at {spot}' if spot else ''}. "
    told += f"{', '.join(winners)} succeeded" if winners else "Nobody succeeded"
    if kind.takes_a_turn:
        return spend_turns(tx, delve, 1, told, Cups(tx, NO_FACES), detail=throws)
    log(tx, delve, told, *throws)
    return False


def force_door(
    tx: Tx, party_id: int, character_ids: Sequence[int] = (), modifier: int = 0, real: Sequence[int] = ()
) -> None:
    """The best two of those chosen put their shoulders to it. It takes a round, and may be tried again."""
    checked({"modifier": modifier}, {"modifier": MODIFIER})
    delve = delve_of(tx, party_id)
    throw = door_throw(tx, _chosen(tx, party_id, character_ids))
    face = tx.free_cup(real).roll(20)
    opens = face > 1 and face + modifier >= throw.value
    rolled = f"{face} {signed(modifier)}" if modifier else str(face)
    rolled += f" against {throw.text}"
    if face == 1:
        rolled += "; a 1 always fails"
    log(
        tx,
        delve,
        f"{throw.label} {'forced the door' if opens else 'failed to force the door'}",
        rolled,
        throw.account(),
    )


def batter_door(tx: Tx, party_id: int, door: str = "standard") -> bool:
    """With an axe. Gives whether something was met, which interrupts the work."""
    delve = delve_of(tx, party_id)
    doors = tx.book.travel.dungeon.battering
    turns = doors[one_of("a kind of door", doors)(door)]
    if not any("axe" in gear.key and gear.place != "stored" for gear in company_of(tx, party_id).gear):
        tx.warn("Nobody has an axe to batter a door with (Doors).")
    return spend_turns(tx, delve, turns, f"Battered at a {door} door", Cups(tx, NO_FACES))


def risk_trap(tx: Tx, party_id: int, real: Sequence[int] = ()) -> None:
    """Someone has done what could set a trap off."""
    face = tx.free_cup(real).roll(6)
    springs = tx.book.travel.dungeon.trap_springs
    told = "The trap springs" if face <= springs else "The trap does not spring"
    log(tx, delve_of(tx, party_id), told, f"{face} on 1d6; it springs on {springs} or less")

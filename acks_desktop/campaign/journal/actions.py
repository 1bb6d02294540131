"""Free rolls, and the judge's own notes."""

from collections.abc import Sequence

from acks_desktop.campaign import validation
from acks_desktop.campaign.view import Tx
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count, figure


def roll(tx: Tx, expression: str, real: Sequence[int] = (), purpose: str = "") -> tuple[int, list[int]]:
    """Roll and log some dice, or log the faces of real ones. Gives the total and the faces."""
    dice = parse_dice(expression)
    needed = sum(abs(number) for number, _ in dice.dice)
    if real and len(real) != needed:
        raise Refusal(f"{dice} takes {count(needed, 'die', 'dice')}, not {len(real)}.")
    cup = tx.free_cup(real)
    total = dice.roll(cup)
    tx.log_roll(cup, f"{purpose + ': ' if purpose else ''}{dice} came to {figure(total)}")
    return total, cup.faces


def write_note(tx: Tx, text: str) -> None:
    first, _, rest = validation.text(text).strip().partition("\n")
    if not first:
        raise Refusal("A note cannot be empty.", field="text")
    tx.note("note", first, detail=rest.strip())

"""Rolling hoards outside any campaign."""

import secrets
from typing import TYPE_CHECKING, Any

import click

from acks_desktop.cli.console import json_flag, print_json
from acks_desktop.core.dice import Cup, dice_key
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE, Unit
from acks_desktop.core.money import COINS, gp, gp_number

if TYPE_CHECKING:
    from acks_desktop.rules.treasure.hoards import Treasure


def _as_json(letters: str, hoard: "Treasure") -> dict[str, Any]:
    coins = {lot.value: lot.quantity for lot in hoard.lots if lot.kind == "coins"}
    return {
        "type": letters,
        "value_gp": gp_number(hoard.value),
        "stone": round(hoard.weight / STONE, 3),
        "coins": {coin: coins.get(worth, 0) for coin, worth in COINS.items()},
        "valuables": [
            {"kind": lot.kind, "name": lot.name, "quantity": lot.quantity, "each_gp": gp_number(lot.value)}
            for lot in hoard.lots
            if lot.kind != "coins" and not lot.find
        ],
        "magic_items": [
            {
                "name": find.name,
                "category": find.category,
                "quantity": find.quantity,
                "charges": find.charges,
                "cursed": find.cursed,
                "notes": find.lore.describe(find.plus),
            }
            for lot in hoard.lots
            if (find := lot.find)
        ],
    }


@click.command()
@click.argument("letters", metavar="TYPE")
@click.option("--count", type=click.IntRange(1, 100_000), default=1, help="How many hoards.")
@click.option("--seed", type=int, help="The same seed gives the same hoards.")
@click.option("--special", is_flag=True, help="Turn some lots into trade goods and curios.")
@json_flag
def treasure(letters: str, count: int, seed: int | None, special: bool, as_json: bool) -> None:
    """Roll hoards of a treasure type from A to R, or of several, such as Q,N."""
    from acks_desktop.rules.rulebook import standard_rulebook
    from acks_desktop.rules.treasure.hoards import roll_treasure, type_letters

    book = standard_rulebook()
    seed = secrets.randbits(63) if seed is None else seed
    types = type_letters(letters, book.treasure)
    if not types:
        raise Refusal("Name a treasure type, from A to R.")
    name = ", ".join(types)
    hoards = (roll_treasure(types, Cup(dice_key(seed, 0, "treasure", n)), book, special=special) for n in range(count))
    if as_json:
        print_json([_as_json(name, hoard) for hoard in hoards])
        return
    for hoard in hoards:
        click.echo(f"Type {name}: {gp(hoard.value)}, {Unit.STONE.show(hoard.weight)}")
        click.echo("".join(f"  {lot.text}\n" for lot in hoard.lots) or "  Nothing\n")

"""What a character can earn by a trade, and whom it can train."""

from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.core.schema import step_at
from acks_desktop.rules.roster.build import Rank
from acks_desktop.rules.roster.influences import Influences, rank_name
from acks_desktop.rules.tables.talents import Drill

DRILLING = "manual_of_arms"
TAMING = "animal_training"
ENGINES = "siege_engineering"


def trades_of(who: Influences) -> dict[Rank, Expression]:
    """The gp that each earns in a month."""
    found = {}
    for rank, listed, held in who.proficiencies():
        if dice := step_at(listed.earns, held, None):
            found[rank] = _times(dice, held) if listed.earns_for_each_rank else dice
    return found


def _times(dice: Expression, ranks: int) -> Expression:
    terms = "".join(f"{number * ranks:+}d{sides}" for number, sides in dice.dice).removeprefix("+")
    return parse_dice(terms + (f"{dice.bonus * ranks:+}" if dice.bonus or not terms else ""))


def ranks_in(who: Influences, key: str, choice: str = "") -> int:
    return sum(held for rank, held in who.ranks.items() if rank.key == key and choice in ("", rank.choice))


def lacking_for(who: Influences, drill: Drill) -> list[str]:
    book = who.book
    lacking = []
    if ranks_in(who, DRILLING) < drill.ranks:
        lacking.append(book.proficiencies[DRILLING].name + (f" × {drill.ranks}" if drill.ranks > 1 else ""))
    for need in drill.needs:
        key, _, choice = need.partition(":")
        if not ranks_in(who, key, choice):
            lacking.append(rank_name(Rank(key, choice), book))
    return lacking

"""What the levels lent by a potion of heroism do to a sheet."""

from acks_desktop.core.dice import Cup
from acks_desktop.core.schema import step_at
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.rules.tables.treasure import MagicItem


def added_levels(item: MagicItem, class_key: str, level: int, cup: Cup, book: Rulebook) -> list[Effect]:
    """Attack throws, saves, cleaves and hit points. One of level 0 borrows a fighter's."""
    lent = step_at(item.levels, level)
    if not lent or class_key not in item.users:
        return []
    own = book.classes[class_key]
    hero = book.classes[class_key if level else book.characters.level_zero_becomes]
    higher = min(level + lent, hero.top_level)
    dice = book.characters.most_hit_dice
    was = level - own.first_level
    now = higher - hero.first_level
    points = (
        cup.roll(hero.hit_die) if each <= dice else hero.hp_a_level_after_dice for each in range(level + 1, higher + 1)
    )
    changes = {
        "attack": own.attack[was] - hero.attack[now],
        **{f"save.{save}": own.saves[save][was] - throws[now] for save, throws in hero.saves.items()},
        "cleaves": higher - level,
        "hp": sum(points),
    }
    return [Effect(target=target, amount=amount) for target, amount in changes.items() if amount]

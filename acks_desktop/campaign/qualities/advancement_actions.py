"""Adventure Points and levels, and what is done between adventures."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, one_of, whole
from acks_desktop.campaign.qualities.game_in_play import MOST, game_of, party, play, record
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import count, figure
from acks_desktop.qualities.advancement import COMBAT, POOLS, enchantment, levels_due, plan_level, share
from acks_desktop.qualities.game import MOST_POINTS
from acks_desktop.qualities.tables import standard_rules
from acks_desktop.store.tables.qualities import Hero


class LevelChoices(TypedDict, total=False):
    quality: str
    combat: str
    agility_to: str
    warrior: bool


def award_points(tx: Tx, points: int, reason: str = "", hero_id: int | None = None, *, shared: bool = False) -> None:
    """To one character, or to each member of the party, or shared among them."""
    checked({"points": points}, {"points": whole("The award", 1, MOST_POINTS)})
    heroes = [tx.get(Hero, hero_id)] if hero_id else party(tx)
    game = game_of(tx)
    if not heroes:
        raise Refusal("Nobody is in the party.")
    each = share([Line(reason, points, Unit.PLAIN)], len(heroes) if shared else 1)
    for hero in heroes:
        hero.points = min(hero.points + each.value, MOST_POINTS)
        if levels_due(hero, game):
            tx.warn(f"{hero.name} has earned level {hero.level + 1}, and can take it at once on the Roster.")
    text = f"{heroes[0].name if hero_id else 'Each of the party'} gained {count(each.value, 'Adventure Point')}"
    text += (f" ({each.why})" if shared else "") + (f": {line(reason)}" if line(reason) else "")
    record(tx, text, heroes[0] if hero_id else None)


def gain_level(
    tx: Tx, hero_id: int, pool: str = "vitality", real: Sequence[int] = (), **choices: Unpack[LevelChoices]
) -> None:
    hero = tx.get(Hero, hero_id)
    game = game_of(tx)
    checks = {
        "pool": one_of("Vitality or Astral Energy", POOLS),
        "quality": one_of("a Quality", ["", *game.rules.scores.names]),
        **dict.fromkeys(("combat", "agility_to"), one_of("Attack or Defence", ["", *COMBAT])),
        "warrior": bool,
    }
    plan = plan_level(hero, game, **checked({"pool": pool, **choices}, checks))
    cup = tx.free_cup(real)
    gain = cup.roll(plan.die)
    hero.sqlmodel_update(plan.changes | {key: getattr(hero, key) + gain for key in (pool, f"max_{pool}")})
    gains = ", ".join([f"{POOLS[pool]} +{gain}", *plan.gains[1:]])
    record(tx, f"{hero.name} reached level {hero.level}: {gains}", hero, cup)


def _between_adventures(tx: Tx, what: str) -> None:
    if name := play(tx).adventure:
        raise Refusal(f"{what} is for between adventures. End “{name}” on the Table first.")


def _magician(tx: Tx, hero_id: int, what: str) -> Hero:
    hero = tx.get(Hero, hero_id)
    if not standard_rules().classes[hero.class_key].guild:
        raise Refusal(f"{what} is only for Magicians.")
    _between_adventures(tx, what)
    return hero


def rest(tx: Tx, hero_id: int, *, alone: bool = True) -> None:
    """Astral Energy comes back only to one who has time alone."""
    _between_adventures(tx, "Rest")
    hero = tx.get(Hero, hero_id)
    hero.vitality = hero.max_vitality
    hero.astral = hero.max_astral if alone else hero.astral
    astral = f" and {hero.astral} Astral Energy" if hero.max_astral else ""
    record(tx, f"{hero.name} rested, and has {hero.vitality} Vitality{astral}", hero)


def train(tx: Tx, hero_id: int, points: int) -> None:
    hero = _magician(tx, hero_id, "The Guild's training")
    checked({"points": points}, {"points": whole("The points to buy", 1, MOST)})
    cost = points * standard_rules().guild.silver_a_point
    if cost > hero.silver:
        raise Refusal(f"That costs {figure(cost)} silver, and {hero.name} has {figure(hero.silver)}.", field="points")
    hero.silver -= cost
    hero.astral += points
    hero.max_astral += points
    record(tx, f"{hero.name} paid the Guild {figure(cost)} silver: Astral Energy is now {hero.max_astral}", hero)


def enchant_wand(tx: Tx, hero_id: int, real: Sequence[int] = ()) -> bool:
    hero = _magician(tx, hero_id, "Enchanting a wand")
    game = game_of(tx)
    guild = game.rules.guild
    attempt = enchantment(hero.wand_level, hero.intelligence, hero.charisma, game)
    if attempt is None:
        raise Refusal(f"A wand cannot go beyond level {hero.wand_level}.")
    if hero.level < guild.wand_from_level:
        raise Refusal(f"A Magician must be level {guild.wand_from_level} to enchant a wand.")
    if hero.wand_tried:
        raise Refusal(f"{hero.name} has already tried, and may try again after the next adventure.")
    if attempt.cost.value > hero.astral:
        raise Refusal(f"The try takes {attempt.cost.text} Astral Energy, and {hero.name} has {hero.astral}.")
    cup = tx.free_cup(real)
    total = cup.add_up(guild.wand_dice)
    success = total <= attempt.highest.value
    hero.astral -= attempt.cost.value
    hero.wand_tried = True
    hero.wand_level += success
    result = f"{hero.name} {'raised' if success else 'failed to raise'} the wand to level {attempt.level}"
    record(
        tx, f"{result}: {total} against {attempt.highest.text}, for {attempt.cost.text} {attempt.cost.label}", hero, cup
    )
    return success

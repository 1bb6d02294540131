"""Finding, handing over and using magic items."""

from collections.abc import Callable
from typing import TypedDict, Unpack

from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, one_of, whole
from acks_desktop.campaign.qualities.game_in_play import (
    DAY,
    HOUR,
    MOST,
    bearer,
    fighter,
    game_of,
    lay,
    now,
    play,
    record,
)
from acks_desktop.campaign.qualities.queries import item_name, unready
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.qualities.statistics import condition
from acks_desktop.qualities.tables import ItemKind, standard_rules
from acks_desktop.store.tables.qualities import Effect, Hero, Item, Weapon


class ItemUse(TypedDict, total=False):
    """Each kind of use takes only its own."""

    hero_id: int | None
    words: str
    people: int
    food_nearby: bool
    in_combat: bool
    yes: bool
    weapon_id: int | None
    target: Link | None


def add_item(
    tx: Tx, key: str, hero_id: int | None = None, place: str = "", quality: str = "", heals: int | None = None
) -> int:
    """A Quality's potion needs its `quality`, and a healing potion the most that it `heals`."""
    game = game_of(tx)
    checked({"key": key}, {"key": one_of("a magic item", game.rules.items)})
    kind = game.rules.items[key]
    uses = None if kind.lasting else game.number(f"uses_{key}").value or 1
    item = Item(key=key, place=line(place), uses=uses)
    if kind.any_quality:
        item.quality = checked({"quality": quality}, {"quality": one_of("a Quality", game.rules.scores.names)})[
            "quality"
        ]
    if kind.use == "heal":
        if heals is None:
            raise Refusal("Say how much Vitality this potion restores.", field="heals")
        item.heals = checked({"heals": heals}, {"heals": whole("The Vitality restored", 1, MOST)})["heals"]
    tx.add(item)
    if hero_id:
        give_item(tx, item.id, hero_id)
    else:
        record(tx, f"A magic item was placed: {item_name(item)}")
    return item.id


def give_item(tx: Tx, item_id: int, hero_id: int | None = None) -> None:
    item = tx.get(Item, item_id)
    hero = tx.get(Hero, hero_id) if hero_id else None
    if standard_rules().items[item.key].use == "scry":
        raise Refusal(f"The {item_name(item)} is bound to its place, so nobody can carry it.", field="hero_id")
    item.hero_id = hero_id
    record(tx, f"{hero.name if hero else 'Nobody'} now holds: {item_name(item)}", hero)


def remove_item(tx: Tx, item_id: int) -> None:
    tx.delete(tx.get(Item, item_id))


def end_effect(tx: Tx, effect_id: int) -> None:
    effect = tx.get(Effect, effect_id)
    who = bearer(tx, effect)
    record(tx, f"Ended early: {condition(effect, standard_rules())} ({who.name})", who)
    tx.delete(effect)


def use_item(tx: Tx, item_id: int, **how: Unpack[ItemUse]) -> None:
    item = tx.get(Item, item_id)
    kind = standard_rules().items[item.key]
    if problem := unready(tx, item):
        raise Refusal(f"{item_name(item)} cannot be used: it is {problem.lower()}.")
    _USES[kind.use](tx, item, kind, **how)
    item.used_at = now(tx)
    if item.uses:
        item.uses -= 1


def _user(tx: Tx, item: Item, hero_id: int | None) -> Hero:
    if chosen := hero_id or item.hero_id:
        return tx.get(Hero, chosen)
    raise Refusal("Choose who uses it.", field="hero_id")


def _scry(tx: Tx, item: Item, kind: ItemKind, hero_id: int | None = None, words: str = "") -> None:
    hero = _user(tx, item, hero_id)
    minutes = kind.minutes or 0
    if not standard_rules().classes[hero.class_key].astral:
        raise Refusal("The Eye answers only a Magician or an Elf.", field="hero_id")
    lay(tx, hero, item.key, minutes)
    item.ready_at = now(tx) + minutes + kind.rests
    record(tx, f"{hero.name} watches {line(words) or 'from afar'} in the {kind.name}, for {minutes} minutes", hero)


def _feed(tx: Tx, item: Item, kind: ItemKind, people: int = 1, food_nearby: bool = False) -> None:
    checked({"people": people}, {"people": whole("The number fed", 1, kind.amount)})
    hour = game_of(tx).number("evening")
    evening = (hour.value or 0) * HOUR
    if play(tx).minute < evening:
        tx.warn(f"The {kind.name} fills in the evening, from {hour.value}:00{hour.mark}. This is today's meal.")
    item.ready_at = (tx.today + 1) * DAY + evening
    if food_nearby:
        item.uses = 0
        record(tx, f"The {kind.name} was used where food was easy to find, and has lost its power for good")
    else:
        record(tx, f"The {kind.name} fed {count(people, 'person', 'people')}")


def _wear(tx: Tx, item: Item, kind: ItemKind, hero_id: int | None = None, in_combat: bool = False) -> None:
    hero = _user(tx, item, hero_id)
    for_combat = in_combat and kind.for_a_combat
    lay(
        tx,
        hero,
        item.key,
        "combat" if for_combat else kind.minutes or 0,
        kind.amount,
        quality=item.quality or kind.quality,
    )
    record(
        tx,
        f"{hero.name} used {item_name(item)}, for {'this combat' if for_combat else f'{kind.minutes} minutes'}",
        hero,
    )


def _open(tx: Tx, item: Item, kind: ItemKind, words: str = "") -> None:
    item.hero_id = None
    item.place = f"In the lock of {line(words) or 'a door'}"
    record(tx, f"{kind.name} opened {line(words) or 'a door'} for good, and is stuck in the lock")


def _answer(tx: Tx, item: Item, kind: ItemKind, words: str = "", yes: bool = True) -> None:
    if not line(words):
        raise Refusal("Type the question.", field="words")
    record(tx, f"{kind.name} was asked “{line(words)}”, and answered {'yes' if yes else 'no'}")


def _coat(tx: Tx, item: Item, kind: ItemKind, weapon_id: int | None = None) -> None:
    if weapon_id is None:
        raise Refusal("Choose a weapon. They are added on the Roster.", field="weapon_id")
    weapon = tx.get(Weapon, weapon_id)
    hero = tx.get(Hero, weapon.hero_id)
    lay(tx, hero, item.key, "adventure", kind.amount, weapon_id=weapon_id)
    record(tx, f"{hero.name}'s {weapon.name} is unbreakable and does +{kind.amount} damage for this adventure", hero)


def _afflict(tx: Tx, item: Item, kind: ItemKind, target: Link | None = None) -> None:
    if target is None:
        raise Refusal("Choose the victim.", field="target")
    who = fighter(tx, target)
    minutes = game_of(tx).number(f"minutes_{item.key}", kind.minutes)
    lay(tx, who, item.key, minutes.value or 0)
    record(tx, f"{who.name} is {kind.condition.lower()} for {count(minutes.value or 0, 'minute')}{minutes.mark}", who)


def _heal(tx: Tx, item: Item, kind: ItemKind, hero_id: int | None = None) -> None:
    hero = _user(tx, item, hero_id)
    healed = min(item.heals, hero.max_vitality - hero.vitality)
    hero.vitality += healed
    record(tx, f"{hero.name} drank a {kind.name.lower()} and regained {healed} Vitality, making {hero.vitality}", hero)


_USES: dict[str, Callable[..., None]] = {
    "scry": _scry,
    "feed": _feed,
    "wear": _wear,
    "open": _open,
    "answer": _answer,
    "coat": _coat,
    "afflict": _afflict,
    "heal": _heal,
}

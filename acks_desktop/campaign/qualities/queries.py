"""The roster, the combat and the magic items, as the window and the sheet show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.naming import ids_named, names_by_id
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities.game_in_play import (
    DAY,
    TABLE,
    bearer,
    clock_time,
    game_of,
    in_force,
    link_to,
    now,
    play,
)
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import count
from acks_desktop.qualities import advancement, trials
from acks_desktop.qualities import statistics as reckon
from acks_desktop.qualities.game import Game
from acks_desktop.qualities.tables import ItemKind, standard_rules
from acks_desktop.store.tables.qualities import Effect, Foe, Hero, Item, Monster, Weapon

FOE_SCORES = ("courage", "attack", "defence", "protection")


class Condition(NamedTuple):
    id: int
    who: str
    name: str
    what: str
    lasts: str


class Magic(NamedTuple):
    id: int
    item: Item
    kind: ItemKind
    name: str
    where: str
    state: str


class Armed(NamedTuple):
    weapon: Weapon
    damage: reckon.Damage
    notes: str


class Fighting(NamedTuple):
    id: int
    foe: Foe
    monster: Monster
    scores: dict[str, Line]  # those that are not blank
    damage: reckon.Damage | None
    conditions: list[Condition]


@dataclass(frozen=True, slots=True)
class HeroSheet:
    id: int
    hero: Hero
    game: Game
    class_name: str
    stats: reckon.Statistics
    vitality: Line
    astral: Line
    points: Line
    next_level: str
    levels_due: int
    weapons: list[Armed]
    items: list[Magic]
    conditions: list[Condition]
    gifts: list[tuple[str, str]]
    warnings: list[str]


def _condition(view: View, effect: Effect) -> Condition:
    rules = standard_rules()
    if effect.key == reckon.HOARD:
        what = f"{rules.scores.names[effect.quality]} is {-effect.amount} lower."
    else:
        what = rules.items[effect.key].summary
    name = reckon.condition(effect, rules)
    if effect.weapon_id:
        name += f" ({view.get(Weapon, effect.weapon_id).name})"
    lasts = f"this {effect.until}" if effect.ends is None else f"{count(effect.ends - now(view), 'minute')} left"
    return Condition(effect.id, bearer(view, effect).name, name, what, lasts)


def conditions(view: View) -> list[Condition]:
    return [_condition(view, effect) for effect in in_force(view)]


def item_name(item: Item) -> str:
    rules = standard_rules()
    kind = rules.items[item.key]
    if kind.any_quality:
        return f"{kind.condition} of {rules.scores.names[item.quality]}"
    return f"{kind.name} ({item.heals})" if item.heals else kind.name


def unready(view: View, item: Item) -> str:
    """Why the item cannot be used now, if it cannot."""
    if item.uses == 0:
        return "Spent"
    if item.used_at <= now(view) < item.ready_at:
        return f"Ready at {clock_time(item.ready_at)}" + (" tomorrow" if item.ready_at // DAY > view.today else "")
    return ""


def magic_items(view: View, **equal: int) -> list[Magic]:
    return [
        Magic(
            item.id,
            item,
            kind=standard_rules().items[item.key],
            name=item_name(item),
            where=view.get(Hero, item.hero_id).name if item.hero_id else item.place or "Nobody",
            state=unready(view, item) or ("Ready" if item.uses is None else count(item.uses, "use")),
        )
        for item in view.all(Item, **equal)
    ]


def _pool(name: str, current: int, most: int) -> Line:
    parts = [Line("Maximum", most, Unit.PLAIN), Line("Lost or spent", current - most)]
    return tally(name, parts, why="Rest between adventures restores it.", rule="Between adventures")


def _gifts(hero: Hero, game: Game) -> list[tuple[str, str]]:
    rules = game.rules
    kind = game.rules.classes[hero.class_key]
    gifts = []
    if kind.knightly:
        gifts.append(("Warrior's arms", "May wear knightly armour and use the weapons kept for Warriors."))
    if reckon.can_sense(hero, rules):
        kept = " Assumed to be kept on becoming a Warrior." if not kind.senses else ""
        gifts.append(("Dwarf's sense", f"May roll to sense treasure or a secret door nearby, one at a time.{kept}"))
    if kind.guild:
        gifts.append((f"Wand, level {hero.wand_level}", " ".join(rules.guild.wand_powers[: hero.wand_level])))
    return gifts


def broken_rules(view: View, hero: Hero) -> list[str]:
    if standard_rules().classes[hero.class_key].knightly:
        return []
    kept = ["knightly armour"] if hero.knightly_armour else []
    kept += [weapon.name for weapon in view.all(Weapon, hero_id=hero.id, warriors_only=True)]
    return [f"{hero.name} has {name}, which only a Warrior may use." for name in kept]


def sheet(view: View, hero_id: int) -> HeroSheet:
    hero = view.get(Hero, hero_id)
    game = game_of(view)
    effects = in_force(view, hero_id=hero_id)
    stats = reckon.statistics(hero, effects, game)
    weapons = []
    for weapon in view.all(Weapon, hero_id=hero_id):
        notes = {
            "cannot be used while transformed": stats.transformed,
            "ranged": weapon.ranged,
            "Warriors only": weapon.warriors_only,
            "unfamiliar": weapon.unfamiliar,
            "unbreakable": any(effect.weapon_id == weapon.id for effect in effects),
        }
        damage = reckon.weapon_damage(weapon, stats.melee, effects, game.rules)
        weapons.append(Armed(weapon, damage, ", ".join(note for note, applies in notes.items() if applies)))
    points, next_level = advancement.progress(hero, game)
    return HeroSheet(
        id=hero_id,
        hero=hero,
        game=game,
        class_name=reckon.class_name(hero, game.rules),
        stats=stats,
        vitality=_pool("Vitality", hero.vitality, hero.max_vitality),
        astral=_pool("Astral Energy", hero.astral, hero.max_astral),
        points=points,
        next_level=next_level,
        levels_due=advancement.levels_due(hero, game),
        weapons=weapons,
        items=[each for each in magic_items(view, hero_id=hero_id) if each.item.uses != 0],
        conditions=[_condition(view, effect) for effect in effects],
        gifts=_gifts(hero, game),
        warnings=broken_rules(view, hero),
    )


def sheets(view: View, names: Sequence[str] = ()) -> list[HeroSheet]:
    """Of the named characters, or of all in alphabetical order."""
    return [sheet(view, hero_id) for hero_id in ids_named(view, "hero", names) or names_by_id(view, "hero")]


def odds(shown: HeroSheet, quality: str, difficulty: int) -> tuple[Line, Line, Line]:
    """A test's Quality, the highest roll that passes it, and its chance."""
    tested = shown.stats.tested[quality]
    highest = trials.needed(tested, difficulty, shown.game.rules)
    return tested, highest, trials.chance(highest, shown.game.rules)


def fighting(view: View, foe: Foe) -> Fighting:
    monster = view.get(Monster, foe.monster_id)
    game = game_of(view)
    effects = in_force(view, foe_id=foe.id)
    scores = {
        key: reckon.affected(key, f"{foe.name}: {key.title()}", getattr(monster, key), effects, game)
        for key in FOE_SCORES
        if getattr(monster, key) is not None
    }
    damage = reckon.damage(monster.damage, effects, game.rules) if monster.damage else None
    return Fighting(foe.id, foe, monster, scores, damage, conditions=[_condition(view, effect) for effect in effects])


def foes(view: View) -> list[Fighting]:
    return [fighting(view, foe) for foe in view.all(Foe)]


def in_combat(view: View) -> bool:
    return bool(view.first(Foe) or view.first(Effect, until="combat"))


def spoils(view: View) -> Line | None:
    """Each member's share for the foes that are defeated so far, if there is a party."""
    among = len(view.all(Hero, in_party=True))
    levels = [Line(foe.name, foe.monster_level, Unit.PLAIN) for foe in view.all(Foe, defeated=True)]
    return advancement.share(levels, among) if among else None


def latest(view: View, hero_id: int | None = None) -> str:
    """The last thing that happened in play, or to one character, with its dice."""
    where = "subject = 'hero' AND subject_id = ?" if hero_id else "subject IN ('hero', 'table') AND ? IS NULL"
    rows = view.rows(f"SELECT text, detail FROM event WHERE {where} ORDER BY id DESC LIMIT 1", hero_id)
    return " · ".join(filter(None, rows[0])) if rows else ""


def earlier_blows(view: View, most: int) -> list[str]:
    """What happened in play before the latest, newest first."""
    query = "SELECT text FROM event WHERE subject IN ('hero', 'table') ORDER BY id DESC LIMIT ? OFFSET 1"
    return [text for (text,) in view.rows(query, most)]


def under_way(view: View) -> list[Notice]:
    """For Today: the adventure, the combat and every effect."""
    name = play(view).adventure
    enemies = len(view.all(Foe, defeated=False))
    texts = [f"The party is on an adventure: {name}"] if name else []
    if enemies:
        texts.append(f"A combat is on, against {count(enemies, 'foe')}")
    texts += [f"{each.who}: {each.name}, {each.lasts}" for each in conditions(view)]
    return [Notice(text, TABLE) for text in texts]


def notices(view: View) -> list[Notice]:
    game = game_of(view)
    found = []
    for hero in view.all(Hero):
        texts = broken_rules(view, hero)
        if advancement.levels_due(hero, game):
            texts.append(f"{hero.name} has earned level {hero.level + 1}.")
        if hero.in_party and not hero.vitality:
            texts.append(f"{hero.name} has no Vitality left.")
        found += [Notice(text, link_to(hero)) for text in texts]
    return found


def fighters(view: View) -> dict[Link, str]:
    """Everyone whom a blow or an ointment can reach: the foes still standing, then the roster."""
    standing = {Link(Subject.FOE, foe.id): foe.name for foe in view.all(Foe, defeated=False)}
    return standing | {Link(Subject.HERO, hero_id): name for hero_id, name in names_by_id(view, "hero").items()}

"""What this game's actions and queries share: its rules, its minutes, its effects and its dice."""

from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.dice import Cup
from acks_desktop.qualities.game import Game
from acks_desktop.qualities.tables import standard_rules
from acks_desktop.store.tables.qualities import Effect, Foe, Hero, Jewel, Monster, Play

HOUR = 60
DAY = 24 * HOUR
MOST = 9999  # of any statistic
MOST_SILVER = 10**9
TABLE = Link(Subject.QUALITIES_TABLE)
_FIRST_MINUTE = 8 * HOUR


class EffectTarget(TypedDict, total=False):
    quality: str
    weapon_id: int | None


def set_up(tx: Tx) -> None:
    """What a new campaign starts with."""
    rules = standard_rules()
    tx.add(Play(id=1, minute=_FIRST_MINUTE))
    for key, kind in rules.monsters.items():
        figures: dict[str, Any] = kind.model_dump(exclude={"repels", "found"}) | kind.found
        tx.add(Monster(key=key, **figures))
    for roll, (name, silver) in rules.jewels.table.items():
        tx.add(Jewel(id=roll, name=name, silver=silver))


def game_of(view: View) -> Game:
    return Game(dict(view.rows("SELECT key, value FROM qualities_filling")))


def play(view: View) -> Play:
    return view.get(Play, 1)


def now(view: View) -> int:
    """Advancing the calendar keeps the time of day, so a day is always 1,440 minutes."""
    return view.today * DAY + play(view).minute


def clock_time(moment: int) -> str:
    return "{:02}:{:02}".format(*divmod(moment % DAY, HOUR))


def in_force(view: View, **equal: Any) -> list[Effect]:
    moment = now(view)
    return [each for each in view.all(Effect, **equal) if each.ends is None or each.starts <= moment < each.ends]


def party(view: View) -> list[Hero]:
    return view.all(Hero, in_party=True)


def link_to(hero: Hero) -> Link:
    return Link(Subject.HERO, hero.id)


def fighter(view: View, target: Link) -> Hero | Foe:
    return view.get(Foe, target.id or 0) if target.subject == Subject.FOE else view.get(Hero, target.id or 0)


def owner(who: Hero | Foe) -> dict[str, Any]:
    """The column by which an effect belongs to them."""
    return {"foe_id" if isinstance(who, Foe) else "hero_id": who.id}


def bearer(view: View, effect: Effect) -> Hero | Foe:
    return view.get(Foe, effect.foe_id) if effect.foe_id else view.get(Hero, effect.hero_id or 0)


def lay(tx: Tx, who: Hero | Foe, key: str, lasts: int | str, amount: int = 0, **about: Unpack[EffectTarget]) -> None:
    """Start an effect for some minutes, a `combat` or an `adventure`. A second dose replaces the first."""
    tx.delete(*tx.all(Effect, key=key, **owner(who), **about))
    until, ends = (lasts, None) if isinstance(lasts, str) else ("time", now(tx) + lasts)
    tx.add(Effect(key=key, amount=amount, until=until, starts=now(tx), ends=ends, **owner(who), **about))


def record(tx: Tx, text: str, who: Hero | Foe | None = None, *cups: Cup) -> None:
    """Write what happened in the Journal, with its dice."""
    dice = "; ".join(cup.account for cup in cups)
    tx.note("roster", text, link_to(who) if isinstance(who, Hero) else TABLE, dice)

"""Both sides of the combat, in the order in which they act."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities import queries
from acks_desktop.campaign.qualities.game_in_play import game_of, in_force, owner, party
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.qualities import statistics as reckon
from acks_desktop.qualities.blows import Exchange
from acks_desktop.qualities.tables import standard_rules
from acks_desktop.store.tables.qualities import Foe, Hero, Turn


class Means(NamedTuple):
    weapon_id: int | None
    name: str
    damage: reckon.Damage
    is_ranged: bool = False


@dataclass(frozen=True, slots=True)
class Contender:
    id: Link
    who: Hero | Foe
    turn: Turn
    scores: dict[str, Line]  # those that are not blank
    arms: list[Means]
    attacks: int
    conditions: list[str]
    is_out: bool
    is_helpless: bool
    repels: str = ""

    @property
    def is_foe(self) -> bool:
        return isinstance(self.who, Foe)

    @property
    def is_due(self) -> bool:
        return not (self.is_out or self.is_helpless) and self.turn.blows < self.attacks

    def score(self, key: str) -> int:
        if key not in self.scores:
            raise Refusal(f"The {key.title()} of {self.who.name} is blank. Fill it in under Monsters.")
        return self.scores[key].value


def _turn_of(view: View, who: Hero | Foe) -> Turn:
    return view.first(Turn, **owner(who)) or Turn(**owner(who))


def _is_helpless(view: View, who: Hero | Foe) -> bool:
    items = standard_rules().items
    return any(each.key in items and items[each.key].disables for each in in_force(view, **owner(who)))


def _of_hero(view: View, hero: Hero) -> Contender:
    sheet = queries.sheet(view, hero.id)
    stats = sheet.stats
    effects = in_force(view, hero_id=hero.id)
    fists = reckon.damage(f"1d{sheet.game.figure('unarmed_die')}", effects, sheet.game.rules, stats.melee)
    weapons = [Means(each.weapon.id, each.weapon.name, each.damage, each.weapon.ranged) for each in sheet.weapons]
    scores = (stats.qualities["courage"], stats.attack, stats.defence, stats.protection)
    return Contender(
        id=Link(Subject.HERO, hero.id),
        who=hero,
        turn=_turn_of(view, hero),
        scores=dict(zip(queries.FOE_SCORES, scores, strict=True)),
        arms=[*([] if stats.transformed else weapons), Means(None, "Bare hands", fists)],
        attacks=1,
        conditions=[each.name for each in sheet.conditions],
        is_out=not hero.vitality,
        is_helpless=_is_helpless(view, hero),
    )


def _of_foe(view: View, foe: Foe) -> Contender:
    shown = queries.fighting(view, foe)
    monster = shown.monster
    rules = standard_rules()
    turn = _turn_of(view, foe)
    damage = shown.damage
    if monster.later_damage and 0 < turn.blows < (monster.attacks or 1):
        damage = reckon.damage(monster.later_damage, in_force(view, foe_id=foe.id), rules)
    return Contender(
        id=Link(Subject.FOE, foe.id),
        who=foe,
        turn=turn,
        scores=shown.scores,
        arms=[Means(None, "", damage)] if damage else [],
        attacks=monster.attacks or 1,
        conditions=[each.name for each in shown.conditions],
        is_out=foe.defeated,
        is_helpless=_is_helpless(view, foe),
        repels=rules.monsters[monster.key].repels if monster.key in rules.monsters else "",
    )


def lineup(view: View) -> list[Contender]:
    """The highest Courage first, with a die for ties. With no foes there is no combat."""
    foes = [_of_foe(view, each) for each in view.all(Foe)]
    everyone = [*(_of_hero(view, each) for each in party(view)), *foes] if foes else []
    return sorted(everyone, key=lambda each: (-each.scores.get("courage", Line("", 0)).value, -each.turn.tie_die))


def next_to_act(everyone: list[Contender]) -> Contender | None:
    return next((each for each in everyone if each.is_due), None)


def usual_target(actor: Contender, everyone: list[Contender]) -> Contender | None:
    """The one struck at last, or else whichever enemy the fewest are fighting."""
    enemies = [each for each in everyone if each.is_foe != actor.is_foe and not each.is_out]
    beset = Counter(each.turn.target_id for each in everyone if each.turn.target_id and not each.is_out)
    last = [each for each in enemies if each.turn.id and each.turn.id == actor.turn.target_id]
    return min(last or enemies, key=lambda each: (is_repelled(actor, each), beset[each.turn.id]), default=None)


def is_repelled(actor: Contender, target: Contender) -> bool:
    return isinstance(actor.who, Hero) and actor.who.class_key == target.repels


def usual_means(actor: Contender, target: Contender) -> Means:
    """What was used last, unless only a missile will do."""
    if not actor.arms:
        raise Refusal(f"The damage of {actor.who.name} is blank. Fill it in under Monsters.")
    missiles = [each for each in actor.arms if each.is_ranged and is_repelled(actor, target)]
    last = [each for each in missiles or actor.arms if each.weapon_id and each.weapon_id == actor.turn.weapon_id]
    return (last or missiles or actor.arms)[0]


def exchange_of(view: View, actor: Contender, target: Contender, means: Means) -> Exchange:
    is_off_guard = target.turn.unready or target.is_helpless or target.turn.parries >= game_of(view).figure("parries")
    defence = None if means.is_ranged or is_off_guard else target.score("defence")
    return Exchange(actor.score("attack"), means.damage, defence, target.score("protection"))

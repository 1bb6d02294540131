"""The one resolver: a spell, an item, a breath, a poison or a trap meets its targets.

The dice are, for each part: how many it takes, each attack throw, each save, the damage or healing, and the duration.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic

from acks_desktop.campaign.people.effects import curing, guards, laying
from acks_desktop.campaign.people.effects.scene import C, Scene
from acks_desktop.campaign.people.health.queries import patient
from acks_desktop.campaign.people.roster.advance_actions import drain_energy
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.combat.blows import touch_throw
from acks_desktop.rules.combat.defences import why_damage_differs
from acks_desktop.rules.combat.profile import Mark, combat_conditions
from acks_desktop.rules.combat.prospects import (
    Casting,
    cost_in_pool,
    damage_dice,
    harm,
    immunity,
    magic_resistance,
    order_in_pool,
    reaches,
    save_against,
    uses_pool,
)
from acks_desktop.rules.health import Treatment
from acks_desktop.rules.tables.abilities import CHOSEN, DEATH, DRAIN, Ability, Table
from acks_desktop.rules.tables.effects import Effect


@dataclass(frozen=True)
class Use(Generic[C]):
    """Who uses an ability, and what the judge rules of it."""

    by: C | None = None
    level: int = 0
    is_spell: bool = False
    spell_level: int = 1  # of the spell that it is or copies; other magic counts as the first (ruling F13)
    modifier: int = 0  # to the saves
    saved: Mapping[int, bool] = field(default_factory=dict)  # by target, in place of its roll
    points: int | None = None  # in place of the dice of damage or healing
    form: str = ""  # the key of the monster that the caster chose
    kind: str = ""  # of the conditions that it leaves, if not the ability's own
    known_as: str = ""  # what the players call those, if they do not know its name
    depends_on: int | None = None  # the id of a condition without which those end
    is_sequel: bool = False  # of a part that has already got past any magic resistance


def casting_of(scene: Scene[C], use: Use[C], targets: int) -> Casting:
    return Casting(
        level=use.level,
        caster=use.by.stance if use.by else None,
        targets=targets,
        in_a_fight=scene.is_fight,
        modifier=use.modifier,
        is_spell=use.is_spell,
    )


def resolve(scene: Scene[C], ability: Ability, targets: Sequence[C], use: Use[C]) -> bool:
    """Gives whether any target was open to it."""
    ability = ability.but(form=use.form) if ability.form == CHOSEN else ability
    aimed_at_any = bool(targets)
    if not use.is_sequel:
        struck = (guards.whom_it_strikes(scene, ability, who, use.by if use.is_spell else None) for who in targets)
        targets = list(dict.fromkeys(filter(None, struck)))
    if aimed_at_any and not targets:
        return True
    resisting = [who for who in targets if _resists(scene, ability, who, use)]
    targets = [who for who in targets if who not in resisting]
    use = replace(use, is_sequel=True)
    shares = [(part, _meant(part, ability, targets, use)) for part in ability.parts]
    refusals: dict[int, str] = {}
    reached: set[int] = set()
    open_shares = []
    for part, meant in shares:
        casting = casting_of(scene, use, len(meant))
        reasons = {who.id: _why_not(part, who, casting) for who in meant}
        refusals = reasons | refusals
        open_to = [who for who in meant if not reasons[who.id]]
        reached.update(who.id for who in open_to)
        open_shares.append((part, open_to, len(meant)))
    for who in targets:
        if who.id in refusals and who.id not in reached:
            scene.say(f"{who.name} {refusals[who.id]}.", "miss")
    for part, open_to, aimed_at in open_shares:
        if open_to:
            _resolve_part(scene, part, open_to, use, aimed_at)
    for part, meant in shares:
        if dice := damage_dice(part, casting_of(scene, use, len(meant))):
            for who in meant:
                scene.provoke(who, part.natures, dice.number)
    return bool(reached or resisting)


def _resists(scene: Scene[C], ability: Ability, who: C, use: Use[C]) -> bool:
    if use.is_sequel or not who.profile.resists_magic or who.is_dead:
        return False
    if (needs := magic_resistance(ability, who.stance, casting_of(scene, use, 1), scene.book)) is None:
        return False
    die = scene.cup.roll(20)
    made = die >= needs.value
    scene.say(f"{who.name} {'resists' if made else 'fails to resist'} the magic ({die} against {needs.text}).", "note")
    return made


def _meant(part: Ability, whole: Ability, targets: Sequence[C], use: Use[C]) -> list[C]:
    if part is whole:
        return list(targets)
    if part.aim == "self":
        return [use.by] if use.by else []
    return [who for who in targets if reaches(part, bool(use.by and use.by.side == who.side), False)]


def _why_not(part: Ability, who: C, casting: Casting) -> str:
    if who.is_dead and not (part.raises or part.revives_within or part.form):
        return "is dead"
    return immunity(part, who.stance, casting)


def _resolve_part(scene: Scene[C], part: Ability, targets: list[C], use: Use[C], aimed_at: int) -> None:
    casting = casting_of(scene, use, aimed_at)
    targets = [who for who in _as_many_as_it_takes(scene, part, targets, casting) if _gets_to(scene, part, who, use)]
    saved = {who.id: _saves(scene, part, who, use, casting) for who in targets}
    failed = [who for who in targets if not saved[who.id]]
    _deal_damage(scene, part, targets, saved, use, casting)
    if part.heals and failed:
        _heal(scene, part, failed, use)
    for who in failed:
        curing.cure(scene, part, who, use.level, use.modifier)
    laid = laying.Laying(scene, part.deferred, use.by, use.level, use.kind, use.known_as, use.depends_on)
    for who in failed:
        _befall(scene, part.deferred, who, use, laid)
        if part.once_a_day:
            laying.note_for_today(scene, part, who)
        if part.rider and not who.is_dead:
            resolve(scene, part.passed_to(part.rider), [who], replace(use, saved={}, points=None))
    if part.on_a_save and (spared := [who for who in targets if saved[who.id]]):
        resolve(scene, part.passed_to(part.on_a_save), spared, replace(use, saved={}))


def _as_many_as_it_takes(scene: Scene[C], part: Ability, targets: list[C], casting: Casting) -> list[C]:
    if part.most and len(targets) > 1:
        most = part.most.roll(casting.level, scene.cup)
        if most < len(targets):
            scene.say(f"It takes only {most} of the {len(targets)}.")
        targets = targets[:most]
    if not (part.pool and uses_pool(part, casting)):
        return targets
    left: float = part.pool.roll(casting.level, scene.cup)
    pool = figure(int(left))
    taken = []
    for who in sorted(targets, key=lambda who: order_in_pool(who.profile)):
        left -= cost_in_pool(part, who.profile)
        if left >= 0:
            taken.append(who)
    scene.say(f"{pool} Hit Dice take {len(taken)} of the {len(targets)}.")
    return taken


def _gets_to(scene: Scene[C], part: Ability, who: C, use: Use[C]) -> bool:
    """Past mirror images, an attack throw, a delay, and whatever it cancels instead."""
    is_hostile = use.by is not None and use.by.side != who.side
    if is_hostile and part.aim == "one" and strikes_an_image(scene, who):
        return False
    if part.touch and (is_hostile or part.throw is not None) and not who.stance.having("helpless"):
        needs = touch_throw(use.by.stance if use.by else None, who.stance, part.throw)
        die = scene.cup.roll(20)
        hits = die == 20 or (die > 1 and die >= needs.value)
        verb = "touches" if part.throw is None else "hits"
        attacker = use.by.name if use.by else part.name
        scene.say(f"{attacker} {verb if hits else 'misses'} {who.name} ({die} against {needs.text}).")
        if not hits:
            return False
    if "poison" in part.nature and (delay := who.mark("poison_delayed")):
        laying.put_off(scene, who, part, delay.rounds, use.level, use.known_as)
        return False
    return not curing.cancel(scene, part, who)


def strikes_an_image(scene: Scene[C], who: C) -> bool:
    if images := who.mark("mirrored"):
        scene.renumber(who, images, images.number - 1)
        scene.say(f"An image of {who.name} is destroyed, which leaves {images.number - 1}.", "miss")
    return images is not None


def _saves(scene: Scene[C], part: Ability, who: C, use: Use[C], casting: Casting) -> bool:
    needs = who.explain(lambda stance: save_against(part, stance, casting))
    if who.id in use.saved:
        made = use.saved[who.id]
        how = "the judge rules"
    elif needs:
        scene.own_up(needs)
        die = scene.cup.roll(20)
        made = scene.book.rulings.makes(die, needs.value)
        how = f"{die} against {needs.text}"
    else:
        return False
    verb = "saves" if made else "fails to save"
    scene.say(f"{who.name} {verb} against {part.name.lower()} ({how}).", "good" if made else "")
    if not made:
        scene.shake(who)
    return made


def _deal_damage(
    scene: Scene[C], part: Ability, targets: list[C], saved: Mapping[int, bool], use: Use[C], casting: Casting
) -> None:
    """One roll serves for all, but each missile has its own."""
    struck = [who for who in targets if part.half or not saved[who.id]]
    if not struck or part.latches or (dice := damage_dice(part, casting)) is None:
        return
    volleys = [struck]
    if part.times:
        volleys = [[struck[shot % len(struck)]] for shot in range(part.times.roll(use.level, scene.cup))]
    for volley in volleys:
        rolled = dice.roll(scene.cup) if use.points is None else use.points
        for who in volley:
            points = harm(part, rolled, dice, who.stance, saved[who.id])
            if why := why_damage_differs(part.natures, who.stance):
                scene.say(f"{who.name} {why}.", "note")
            if not (who.profile.is_creature or "vessel" in part.affects):
                points //= scene.book.combat.ships.points_a_shp
            points = guards.points_let_through(scene, who, points, part.natures)
            if points and not who.is_dead:
                scene.hurt(who, points, natures=part.natures)


def _heal(scene: Scene[C], part: Ability, targets: list[C], use: Use[C]) -> None:
    """The first healing of one who has fallen is the treatment, and so brings the roll on Mortal Wounds."""
    assert part.heals
    points = part.heals.roll(use.level, scene.cup) if use.points is None else use.points
    for who in targets:
        if not part.is_mundane and (bar := who.stance.has("no.magical_healing")):
            scene.say(f"Magic cannot heal {who.name}: {bar.lower()}.", "miss")
        elif who.character and who.hp <= 0 and patient(scene.tx, who.character.id).is_untreated:
            care = Treatment(
                timing=scene.timing_for(who),
                magic_level=0 if part.is_mundane else use.spell_level,
                by_healer=bool(use.by and "healing" in use.by.profile.ranks),
                healing=max(0, points),
            )
            scene.tend(who, care)
        else:
            scene.heal(who, max(0, points), magical=not part.is_mundane)


def _befall(scene: Scene[C], part: Ability, who: C, use: Use[C], laid: "laying.Laying[C]") -> None:
    if not who.profile.is_creature or who.is_dead:
        return
    if part.inflicts == DEATH:
        scene.remove(who, "dead")
        if "poison" in part.nature:
            curing.note_death_by_poison(scene, who)
        return
    if part.inflicts == DRAIN:
        _drain(scene, who, max(1, part.levels))
    if part.leaves_a_condition and not who.is_dead:
        laid.on(who)
    if part.at_scores:
        _waste_away(scene, part, who, use)
    if part.years:
        curing.age(scene, who, part.years, is_strain=part.helps)
    for table in part.tables:
        _roll_on(scene, part, table, who, use)
    if part.sends_away:
        scene.remove(who, "fled")


def _waste_away(scene: Scene[C], part: Ability, who: C, use: Use[C]) -> None:
    drained = [*(each.target for each in part.effects), *part.rolled]
    scores = [who.stance.score(each.removeprefix("ability.")) for each in drained if each.startswith("ability.")]
    if reached := [limit for limit in part.at_scores if any(score <= limit for score in scores)]:
        resolve(scene, part.passed_to(part.at_scores[min(reached)]), [who], replace(use, saved={}, points=None))


def _roll_on(scene: Scene[C], part: Ability, table: Table, who: C, use: Use[C]) -> None:
    less = table.less.roll(use.level, scene.cup) if table.less else 0
    rolls = [table.dice.roll(scene.cup) for _ in range(table.times)]
    rows = [table.row(roll - less) for roll in rolls]
    title = f"{table.name or part.name}, for {who.name}{', in secret' if table.is_secret else ''}"
    thrown = ", ".join(map(figure, rolls)) + (f", less {less}" if less else "")
    scene.say(f"{title} ({thrown}): {'; '.join(row.text for row in rows)}.", "note")
    for row in rows:
        if row.does:
            resolve(scene, part.passed_to(row.does), [who], replace(use, saved={}, points=None))


def _drain(scene: Scene[C], who: C, levels: int) -> None:
    """One who is not on the roster loses a like part of its hit points, and attacks the worse."""
    scene.say(f"{who.name} is drained of {count(levels, 'level')}.", "fall")
    earlier = who.mark("drained")
    lost = levels + (earlier.number if earlier else 0)
    if lost >= who.profile.hit_dice:
        scene.remove(who, "dead")
    elif who.character:
        drain_energy(scene.tx, who.character.id, levels)
        scene.reread(who)
    else:
        name = combat_conditions(scene.book)["drained"].name
        scene.lay(who, Mark("drained", name, number=lost, effects=(Effect(target="attack", amount=-lost),)))
        scene.hurt(who, who.most * levels // who.profile.hit_dice)


def confront(scene: Scene[C], who: C, ability: Ability, by: C | None = None, level: int = 0) -> None:
    """Something that nobody chose to use just now, such as a bite's venom. In a fight its roll waits for the judge."""
    use = Use(by, level)
    is_open = any(not _why_not(part, who, casting_of(scene, use, 1)) for part in ability.parts)
    is_at_once = not is_open or (ability.latches and not ability.save)
    if is_at_once or not (scene.threaten(who, ability, by, level)):
        resolve(scene, ability, [who], use)

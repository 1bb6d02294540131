"""What one attack needs, and what it would do."""

from dataclasses import dataclass

from acks_desktop.core.dice import Cup, Expression
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import count
from acks_desktop.core.schema import step_at
from acks_desktop.rules.combat.defences import immunity_to
from acks_desktop.rules.combat.profile import Profile, Stance, Strike
from acks_desktop.rules.combat.ships import FEET_A_YARD
from acks_desktop.rules.roster.influences import easing
from acks_desktop.rules.tables.combat import CombatRules, Maneuver

_BANDS = ("Short range", "Medium range", "Long range")


@dataclass(frozen=True, slots=True)
class Tactics:
    """What the judge says of an attack."""

    maneuver: str = ""
    size: str = "same"
    charge: bool = False
    braced: bool = False  # set against a charge
    behind: bool = False
    into_melee: bool = False
    modifier: int = 0


@dataclass(frozen=True, slots=True)
class AttackSetting:
    distance: int
    outdoors: bool  # where distances, ranges and speeds are read as yards (Time and Wilderness Movement)
    dark: bool
    is_ward_broken: bool = False  # the protected have attacked something enchanted

    def show(self, length: int) -> str:
        return count(length, "yard") if self.outdoors else f"{length:,}′"

    def reach(self, strike: Strike) -> list[int]:
        """Its least range, and the end of each band. An engine's are true distances wherever it stands."""
        scale = FEET_A_YARD if self.outdoors and strike.structure else 1
        return [each // scale for each in (strike.nearest, *strike.ranges)] if strike.ranges else []


@dataclass(frozen=True, slots=True)
class Blow:
    strike: Strike
    needs: Line
    ac: int
    certain: str  # why it needs no throw
    dice: Expression | None
    times: int
    bonus: Line
    nonlethal: bool
    harmless: str  # why it can do no damage
    maneuver: Maneuver | None
    save: Line | None  # the target's, against the maneuver
    band: int
    objections: tuple[str, ...]
    natures: tuple[str, ...] = ()
    extra: Expression | None = None  # magical damage, which harms even what the weapon cannot
    beheads: bool = False  # on a natural 20
    slays: bool = False
    drains: int = 0  # levels

    def hits(self, die: int) -> bool:
        return die == 20 or (die > 1 and die >= self.needs.value)

    def damage(self, die: int, cup: Cup, rules: CombatRules) -> int:
        """Only the dice are multiplied (ruling F4), and multipliers add their extras (ruling F5)."""
        if self.dice is None:
            return 0
        extras = (rules.focus_times - 1 if self.strike.focus else 0) + (rules.vorpal_times - 1 if self.beheads else 0)
        times = self.times + (extras if die == 20 else 0)
        rolled = self.dice.roll(cup)
        own = self.dice.bonus if self.dice.times == 1 and self.dice.dice else 0
        return max(rules.least_damage, (rolled - own) * times + own + self.bonus.value)

    @property
    def harm(self) -> Line:
        times = f" × {self.times}" if self.times > 1 else ""
        word = f"{self.dice}{times}{self.bonus.text if self.bonus.value else ''}" if self.dice else "none"
        why = self.harmless or (
            ("Nonlethal. " if self.nonlethal else "") + ("Only the dice are multiplied." if times else "")
        )
        marks = self.strike.rolled.marks if self.strike.rolled else ()
        parts = (Line("Dice", 0, word=f"{self.dice}{times}", marks=marks), *self.bonus.parts) if self.dice else ()
        return Line("Damage", 0, why=why, rule="Damage", parts=parts, word="none" if self.harmless else word)


def is_meant(situation: str, target: Profile, rules: CombatRules) -> bool:
    return target.is_among(rules.against.get(situation, ()))


def _harmless(attacker: Profile, strike: Strike, target: Profile, rules: CombatRules) -> str:
    if strike.key == rules.flasks.holy:
        return "" if "undead" in target.types else "Holy water harms only the undead."
    if not target.is_creature:
        return "" if strike.structure or attacker.kind == "monster" else "Hand weapons do nothing to timbers."
    fierce = attacker.kind == "monster" and (attacker.harmed_by or attacker.hit_dice >= rules.ferocious_from)
    if not target.harmed_by or fierce or strike.magic or (strike.silver and target.harmed_by == "silver"):
        return ""
    return f"Only {'silver or magic' if target.harmed_by == 'silver' else 'magic'} weapons harm it."


def _natures(strike: Strike) -> tuple[str, ...]:
    is_plain_missile = strike.missile and not (strike.magic or strike.structure) and (strike.key or strike.ranges)
    return (*strike.nature, "plain_missile") if is_plain_missile else strike.nature


def _warded(attacker: Profile, strike: Strike, target: Stance, scene: AttackSetting) -> str:
    if why := immunity_to(_natures(strike), target):
        return f"It {why}."
    is_bodily = "enchanted" in attacker.types and not (strike.missile or strike.key)
    if is_bodily and target.has("no.enchanted_touch") and not scene.is_ward_broken:
        return "An enchanted creature cannot touch the protected."
    return ""


def touch_throw(attacker: Stance | None, target: Stance, throw: int | None = None) -> Line:
    """A trap has a `throw`, and no attacker."""
    given = Line("Attack throw", throw or 0, Unit.THROW)
    if attacker is None:
        return tally(
            "To hit", [given, Line("Target's AC", target.armor_class().value)], Unit.THROW, rule="How to Attack"
        )
    own = (attacker.profile.attack or attacker.profile.routines[0].strikes[0].throw) if throw is None else given
    ac = target.armor_class_against(attacker.profile, "melee", False)
    parts = [*(own.parts or (own,)), Line("Target's AC", ac.value), *easing(attacker.lines("attack", "attack.melee"))]
    return tally("To touch", parts, Unit.THROW, rule="How to Attack")


def _opening(
    attacker: Profile, strike: Strike, target: Stance, behind: bool, band: int, rules: CombatRules
) -> tuple[Line, int]:
    """The best one counts, and a backstab or an ambush takes its place. Gives it with its multiplier."""
    openings = [Line(f"Target {each.name.lower()}", each.opening) for each in target.conditions.values()]
    best = max([Line("From behind", rules.behind if behind else 0), *openings], key=lambda line: line.value)
    if best.value and (not strike.missile or (not band and "sniping" in attacker.ranks)):
        if attacker.backstab:
            return attacker.when(rules.situations.backstab, "attack.melee")[0], attacker.backstab
        if "surprised" in target.conditions and (ambush := attacker.when(rules.situations.ambush, "attack")):
            return ambush[0], rules.ambush_times
    return best, 1


def _at_range(attacker: Profile, strike: Strike, band: int, into_melee: bool, rules: CombatRules) -> list[Line]:
    lines = [Line(_BANDS[band], rules.range_modifiers[band])]
    lines += [line for each in rules.situations.ranges[band] for line in attacker.when(each, "attack.missile")]
    if into_melee:
        lines.append(Line("Into melee", step_at(rules.into_melee, max(1, attacker.ranks.get("precise_shooting", 0)))))
    return lines


def _has_infravision(who: Stance, rules: CombatRules) -> bool:
    is_monster = who.profile.kind == "monster"
    return bool(who.has("infravision")) or (is_monster and not who.profile.key.startswith(rules.no_infravision))


def _unseen(attacker: Stance, target: Stance, dark: bool, rules: CombatRules) -> list[Line]:
    """Blindness, darkness and an invisible foe are one penalty, and the blind already have it."""
    blind = "blinded" in attacker.conditions
    dark = dark and not _has_infravision(attacker, rules)
    is_hidden = "invisible" in target.conditions and not attacker.has("sees_invisible")
    if not (blind or dark or is_hidden):
        return []
    penalty = Line("In the dark" if dark else "Unseen target", 0 if blind else rules.unseen)
    return [penalty, *attacker.profile.when(rules.situations.unseen, "attack")]


def _maneuver_save(
    attacker: Profile, strike: Strike, target: Stance, maneuver: Maneuver, size: str, rules: CombatRules
) -> Line:
    tricky = bool(attacker.when(f"to {maneuver.trick}", "attack"))
    magic = _plus_at_stake(target, maneuver) - strike.plus if maneuver.does == "sunder" else 0
    return target.save(
        "petrification_paralysis",
        False,
        Line(maneuver.name, maneuver.save),
        Line(rules.sizes[size].name, rules.sizes[size].modifier),
        Line("Combat Trickery", rules.trickery.save if tricky else 0),
        Line("Magic, against magic", magic),
    )


def _plus_at_stake(target: Stance, maneuver: Maneuver) -> int:
    if maneuver.inflicts == "broken_shield":
        return target.profile.shield_plus
    return target.routine.strikes[0].plus if target.routine and target.routine.strikes else 0


def _objections(attacker: Stance, strike: Strike, tactics: Tactics, scene: AttackSetting) -> list[str]:
    found = []
    if condition := attacker.having("no_attack") or attacker.having("idle"):
        found.append(f"One who is {condition.lower()} does not attack.")
    if "Bed rest" in attacker.profile.conditions:
        found.append("One who needs bed rest cannot fight (Healing).")
    if (reach := scene.reach(strike)) and not reach[0] <= scene.distance <= reach[-1]:
        span = f"{scene.show(reach[0])} to {scene.show(reach[-1])}"
        found.append(f"{scene.show(scene.distance)} is outside the range of {span} (Missile Attacks).")
    if strike.missile and (wind := attacker.has("no.missiles")):
        found.append(f"No missile flies true ({wind}).")
    if strike.missile and tactics.into_melee and "precise_shooting" not in attacker.profile.ranks:
        found.append("Shooting into a melee needs Precise Shooting (Missile Attacks).")
    return found


def plan_blow(
    attacker: Stance,
    strike: Strike,
    target: Stance,
    tactics: Tactics,
    scene: AttackSetting,
    holds: bool,
    rules: CombatRules,
) -> Blow:
    """`holds` is whether the attacker has the target in a wrestling hold."""
    own = attacker.profile
    kind = "missile" if strike.missile else "melee"
    maneuver = rules.maneuvers.get(tactics.maneuver) if target.profile.is_creature else None
    band = min(2, sum(scene.distance > limit for limit in scene.reach(strike)[1:]))
    opening, times = _opening(own, strike, target, tactics.behind, band, rules)
    charge = tactics.charge and not strike.missile
    ac = target.armor_class_against(own, kind, tactics.behind)
    meant = [
        (what, line)
        for what, line in (*own.sometimes, *strike.sometimes)
        if is_meant(line.why, target.profile, rules) or rules.situations.wielders.get(line.why) in own.types
    ]
    bonuses = [
        *(attacker.lines("attack", f"attack.{kind}")),
        *((line for what, line in meant if what in ("attack", f"attack.{kind}"))),
        opening,
        Line("Charge", rules.charge_attack if charge else 0),
    ]
    if strike.missile:
        bonuses += _at_range(own, strike, band, tactics.into_melee, rules)
    bonuses += _unseen(attacker, target, scene.dark, rules)
    if maneuver:
        bonuses += [Line(maneuver.name, maneuver.attack), *(own.when(f"to {maneuver.trick}", "attack"))]
    bonuses.append(Line("The judge", tactics.modifier))
    target_ac = Line("Target's AC", ac.value, why=", ".join(each.label for each in ac.parts), marks=ac.all_marks)
    base = strike.throw.parts or (strike.throw,)
    parts = [*base, target_ac, *easing(bonuses)]
    extra = [*attacker.lines("damage", f"damage.{kind}"), *(line for what, line in meant if what.startswith("damage"))]
    warded = _warded(own, strike, target, scene)
    harmless = warded or _harmless(own, strike, target.profile, rules)
    extras = (mark.ability.extra_damage for mark in attacker.marks if mark.ability and mark.ability.extra_damage)
    objections = _objections(attacker, strike, tactics, scene)
    if maneuver and maneuver.does == "sunder" and _plus_at_stake(target, maneuver) > max(0, strike.plus):
        harmless = "Only a weapon with as much magic can break it."
    certain = target.having("helpless").lower()
    if maneuver and maneuver.does == "slay" and not certain:
        maneuver = None
        objections = [*objections, "Only the helpless can be slain outright (How to Attack)."]
    if holds and (strike.brawl or (maneuver and maneuver.in_hold)):
        certain = "held"
    return Blow(
        strike=strike,
        needs=tally("To hit", parts, Unit.THROW, why="A natural 20 always hits, and a 1 misses.", rule="How to Attack"),
        ac=ac.value,
        certain=certain,
        dice=strike.structure if strike.structure and not target.profile.is_creature else strike.dice,
        times=times
        + own.damage_times
        + (rules.charge_times - 1 if strike.charges and (charge or tactics.braced) else 0),
        bonus=tally("Damage bonus", [*(strike.bonus.parts or (strike.bonus,)), *extra], Unit.SIGNED),
        nonlethal=strike.brawl or bool(maneuver and maneuver.does == "nonlethal"),
        harmless=harmless,
        maneuver=maneuver,
        save=_maneuver_save(own, strike, target, maneuver, tactics.size, rules)
        if maneuver and maneuver.allows_save
        else None,
        band=band,
        objections=tuple(objections),
        natures=_natures(strike),
        extra=None if warded or strike.brawl else next(extras, None),
    )


def most_cleaves(attacker: Profile, strike: Strike) -> int:
    """A missile weapon's limit applies as well as the class's (ruling F8)."""
    return min(attacker.cleaves, attacker.cleaves if strike.most_cleaves is None else strike.most_cleaves)


def hurts_the_brawler(attacker: Profile, target: Profile, rules: CombatRules) -> bool:
    return attacker.armor < rules.metal_armor_from <= target.armor

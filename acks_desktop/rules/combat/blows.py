"""What one attack needs, and what it would do."""

from collections.abc import Sequence
from dataclasses import dataclass

from acks_desktop.core.dice import Cup, Expression
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import count
from acks_desktop.core.schema import step_at
from acks_desktop.rules.combat.defences import damage_taken, harm_barred, immunity_to
from acks_desktop.rules.combat.profile import Profile, Stance, Strike, multiplier
from acks_desktop.rules.combat.ships import FEET_A_YARD
from acks_desktop.rules.roster.influences import easing
from acks_desktop.rules.tables.bestiary import Attack
from acks_desktop.rules.tables.combat import CombatRules, Maneuver

_BANDS = ("Short range", "Medium range", "Long range")
_UNLISTED = Attack(name="")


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
class Dealings:
    """What has already passed between the attacker and the target."""

    holds: bool = False
    is_first: bool = False  # it has never yet attacked this one
    has_hit: bool = False  # this round, with another attack
    shots: int = 0  # of this missile, at anyone


@dataclass(frozen=True, slots=True)
class AttackSetting:
    distance: int
    outdoors: bool  # where distances, ranges and speeds are read as yards (Time and Wilderness Movement)
    dark: bool
    is_ward_broken: bool = False  # the protected have attacked something enchanted
    sunlit: bool = False
    is_first_round: bool = False
    is_measured: bool = False  # between the tokens of the two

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
    multipliers: tuple[Line, ...]
    bonus: Line
    nonlethal: bool
    harmless: str  # why it can do no damage
    maneuver: Maneuver | None
    save: Line | None  # the target's, against the maneuver
    band: int
    objections: tuple[str, ...]
    natures: tuple[str, ...] = ()
    is_halved: bool = False
    extra: Expression | None = None  # magical damage, which harms even what the weapon cannot
    beheads: bool = False  # on a natural 20
    slays: bool = False
    drains: int = 0  # levels

    @property
    def times(self) -> int:
        return 1 + sum(line.value - 1 for line in self.multipliers)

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
            ("Nonlethal. " if self.nonlethal else "")
            + ("It takes only half. " if self.is_halved else "")
            + ("Only the dice are multiplied." if times else "")
        )
        word += ", halved" if self.is_halved and self.dice else ""
        marks = self.strike.rolled.marks if self.strike.rolled else ()
        dice = Line("Dice", 0, word=str(self.dice), marks=marks)
        parts = (dice, *self.multipliers, *self.bonus.parts) if self.dice else ()
        return Line("Damage", 0, why=why, rule="Damage", parts=parts, word="none" if self.harmless else word)


def is_meant(situation: str, target: Profile, rules: CombatRules) -> bool:
    return target.is_among(rules.against.get(situation, ()))


def _is_fierce(attacker: Profile, rules: CombatRules) -> bool:
    """So that it harms what needs silver or magic."""
    return attacker.kind == "monster" and bool(attacker.harmed_by or attacker.hit_dice >= rules.ferocious_from)


def _harmless(attacker: Profile, strike: Strike, natures: Sequence[str], target: Stance, rules: CombatRules) -> str:
    who = target.profile
    if strike.key == rules.flasks.holy:
        return "" if "undead" in who.types else "Holy water harms only the undead."
    if not who.is_creature:
        return "" if strike.structure or attacker.kind == "monster" else "Hand weapons do nothing to timbers."
    if target.harmed_only_by:
        barred = harm_barred(natures, target)
        return barred and f"It {barred}."
    if not who.harmed_by or "magic_weapon" in natures or who.harmed_by in natures:
        return ""
    return f"Only {'silver or magic' if who.harmed_by == 'silver' else 'magic'} weapons harm it."


def natures_of(attacker: Profile, strike: Strike, target: Profile, rules: CombatRules) -> tuple[str, ...]:
    """A weapon's own, and those that come of its magic, its silver and its flight."""
    is_magic = strike.magic or bool(target.harmed_by and _is_fierce(attacker, rules))
    more = {
        "weapon": not set(strike.nature) & set(rules.elements) and not strike.burns,
        "fire": strike.burns,
        "magic_weapon": is_magic,
        "silver": strike.silver and not is_magic,
        "plain_metal": "metal" in strike.nature and not strike.magic,
        "plain_missile": strike.missile and strike.key and not (strike.magic or strike.structure),
    }
    return (*strike.nature, *(nature for nature, holds in more.items() if holds))


def _warded(attacker: Profile, strike: Strike, natures: Sequence[str], target: Stance, scene: AttackSetting) -> str:
    if why := immunity_to(natures, target):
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
) -> tuple[Line, Line | None]:
    """The best one counts, and a backstab or an ambush takes its place. Gives it with its multiplier."""
    openings = [Line(f"Target {each.name.lower()}", each.opening) for each in target.conditions.values()]
    best = max([Line("From behind", rules.behind if behind else 0), *openings], key=lambda line: line.value)
    if best.value and (not strike.missile or (not band and "sniping" in attacker.ranks)):
        if attacker.backstab:
            times = attacker.backstab_shown or multiplier("Backstab", attacker.backstab)
            return attacker.when(rules.situations.backstab, "attack.melee")[0], times
        if "surprised" in target.conditions and (ambush := attacker.when(rules.situations.ambush, "attack")):
            return ambush[0], multiplier("Ambush", rules.ambush_times)
    return best, None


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
    is_hidden = ("invisible" in target.conditions or target.has("unseen")) and not attacker.has("sees_invisible")
    is_hidden = is_hidden or bool(target.has("no.detection"))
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


def _objections(
    attacker: Stance, strike: Strike, tactics: Tactics, scene: AttackSetting, rules: CombatRules
) -> list[str]:
    found = []
    if condition := attacker.having("no_attack") or attacker.having("idle"):
        found.append(f"One who is {condition.lower()} does not attack.")
    if "Bed rest" in attacker.profile.conditions:
        found.append("One who needs bed rest cannot fight (Healing).")
    if (reach := scene.reach(strike)) and not reach[0] <= scene.distance <= reach[-1]:
        span = f"{scene.show(reach[0])} to {scene.show(reach[-1])}"
        found.append(f"{scene.show(scene.distance)} is outside the range of {span} (Missile Attacks).")
    if scene.is_measured and not strike.missile and scene.distance > rules.reach:
        found.append(f"The target is {scene.show(scene.distance)} away, and out of reach (Melee Combat).")
    if scene.is_measured and strike.missile and scene.distance <= rules.reach:
        found.append("The target is within reach, which is too near for a missile (Missile Attacks).")
    if not strike.missile and attacker.has("no.melee"):
        found.append("A ward keeps it out of reach (Scrolls of Warding).")
    if strike.missile and (wind := attacker.has("no.missiles")):
        found.append(f"No missile flies true ({wind}).")
    if strike.missile and tactics.into_melee and "precise_shooting" not in attacker.profile.ranks:
        found.append("Shooting into a melee needs Precise Shooting (Missile Attacks).")
    return found


def _objections_to_the_target(
    attacker: Stance, strike: Strike, target: Stance, maneuver: Maneuver | None, scene: AttackSetting
) -> list[str]:
    found = []
    if scene.is_first_round and target.has("no.early_attack") and not attacker.has("sees_invisible"):
        found.append("Nobody knows where it is until the second round.")
    if maneuver and maneuver.trick and strike.missile and maneuver.trick not in strike.maneuvers:
        found.append(f"{maneuver.name} takes the place of a melee attack (Special Maneuvers).")
    is_unarmed = not target.routine or all(each.is_bare for each in target.routine.strikes)
    if maneuver and maneuver.inflicts in ("disarmed", "broken_weapon") and is_unarmed:
        found.append("The target has no weapon in hand (Special Maneuvers).")
    return found


def plan_blow(
    attacker: Stance,
    strike: Strike,
    target: Stance,
    tactics: Tactics,
    scene: AttackSetting,
    dealings: Dealings,
    rules: CombatRules,
) -> Blow:
    own = attacker.profile
    kind = "missile" if strike.missile else "melee"
    maneuver = rules.maneuvers.get(tactics.maneuver) if target.profile.is_creature else None
    band = min(2, sum(scene.distance > limit for limit in scene.reach(strike)[1:]))
    opening, unawares = _opening(own, strike, target, tactics.behind, band, rules)
    charge = tactics.charge and not strike.missile
    listed = strike.listed or _UNLISTED
    ac = Line("No armor counts", 0) if listed.ignores_armor else target.armor_class_against(own, kind, tactics.behind)
    natures = natures_of(own, strike, target.profile, rules)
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
        Line("Its first attack on this foe", listed.first_bonus if dealings.is_first else 0),
        Line("Another attack has hit", listed.follow_bonus if dealings.has_hit else 0),
    ]
    if scene.sunlit:
        dazzled = (line for line in attacker.sometimes("attack") if line.why == rules.situations.sunlight)
        bonuses += [Line("Sunlight", line.value) for line in dazzled]
    if strike.missile:
        bonuses += _at_range(own, strike, band, tactics.into_melee, rules)
    bonuses += _unseen(attacker, target, scene.dark, rules)
    if maneuver:
        bonuses += [Line(maneuver.name, maneuver.attack), *(own.when(f"to {maneuver.trick}", "attack"))]
        bonuses.append(Line(strike.name, strike.maneuvers.get(maneuver.trick, 0)))
    bonuses.append(Line("The judge", tactics.modifier))
    target_ac = Line("Target's AC", ac.value, why=", ".join(each.label for each in ac.parts), marks=ac.all_marks)
    base = strike.throw.parts or (strike.throw,)
    parts = [*base, target_ac, *easing(bonuses)]
    extra = [*attacker.lines("damage", f"damage.{kind}"), *(line for what, line in meant if what.startswith("damage"))]
    warded = _warded(own, strike, natures, target, scene)
    harmless = warded or _harmless(own, strike, natures, target, rules)
    extras = (mark.ability.extra_damage for mark in attacker.marks if mark.ability and mark.ability.extra_damage)
    objections = _objections(attacker, strike, tactics, scene, rules)
    objections += _objections_to_the_target(attacker, strike, target, maneuver, scene)
    if 0 < listed.supply <= dealings.shots:
        objections.append(f"It has only {count(listed.supply, strike.name)}.")
    if maneuver and maneuver.does == "sunder" and _plus_at_stake(target, maneuver) > max(0, strike.plus):
        harmless = "Only a weapon with as much magic can break it."
    certain = target.having("helpless").lower()
    if maneuver and maneuver.does == "slay" and not certain:
        maneuver = None
        objections = [*objections, "Only the helpless can be slain outright (How to Attack)."]
    if dealings.holds and (strike.brawl or listed.sure_if_held or (maneuver and maneuver.in_hold)):
        certain = "held"
    if not certain and target.has("no.defence"):
        certain = "never missed"
    hurled = max((line.value for what, line in meant if what == "hurled.times" and strike.missile), default=1)
    is_charging = strike.charges and (charge or tactics.braced)
    multipliers = (
        unawares,
        multiplier("Size or strength", 1 + own.damage_times),
        multiplier("Hurled", hurled),
        multiplier("Charge" if charge else "Set for a charge", rules.charge_times if is_charging else 1),
    )
    return Blow(
        strike=strike,
        needs=tally("To hit", parts, Unit.THROW, why="A natural 20 always hits, and a 1 misses.", rule="How to Attack"),
        ac=ac.value,
        certain=certain,
        dice=strike.structure if strike.structure and not target.profile.is_creature else strike.dice,
        multipliers=tuple(line for line in multipliers if line and line.value != 1),
        bonus=tally("Damage bonus", [*(strike.bonus.parts or (strike.bonus,)), *extra], Unit.SIGNED),
        nonlethal=strike.brawl or bool(maneuver and maneuver.does == "nonlethal"),
        harmless=harmless,
        maneuver=maneuver,
        save=_maneuver_save(own, strike, target, maneuver, tactics.size, rules)
        if maneuver and maneuver.allows_save
        else None,
        band=band,
        objections=tuple(objections),
        natures=natures,
        is_halved=not harmless and damage_taken(2, 0, natures, target) == 1,
        extra=None if warded or strike.brawl else next(extras, None),
    )


def most_cleaves(attacker: Profile, strike: Strike) -> int:
    """A missile weapon's limit applies as well as the class's (ruling F8)."""
    return min(attacker.cleaves, attacker.cleaves if strike.most_cleaves is None else strike.most_cleaves)


def hurts_the_brawler(attacker: Profile, target: Profile, rules: CombatRules) -> bool:
    return attacker.armor < rules.metal_armor_from <= target.armor

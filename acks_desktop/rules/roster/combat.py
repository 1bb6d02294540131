"""Armor Class, attacks, saving throws and initiative."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from acks_desktop.core.dice import Expression
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import signed
from acks_desktop.rules.roster.build import ON_PERSON, SAVES, Gear
from acks_desktop.rules.roster.influences import Influences, easing, weapon_lines
from acks_desktop.rules.roster.levels import modifier
from acks_desktop.rules.tables.effects import Save, Style
from acks_desktop.rules.tables.roster import Weapon


@dataclass(frozen=True)
class Attack:
    weapon: str
    use: str  # such as "with shield" or "thrown"
    throw: Line
    dice: Expression | None
    bonus: Line
    notes: tuple[str, ...] = ()
    gear: Gear | None = field(default=None, compare=False)
    style: Style = "single"

    @cached_property
    def rolled(self) -> Line:
        return Line("Dice", 0, word=str(self.dice))

    @property
    def damage(self) -> str:
        return f"{self.dice}{self.bonus.text if self.bonus.value else ''}" if self.dice else "—"


def _penalties(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.value < 0]


def _lameness(who: Influences) -> list[Line]:
    rules = who.book.characters
    dex = who.scores["dex"]
    lines = []
    for loss in who.losses("dex_for_ac", dex, rules.lowest_score):
        change = modifier(dex + loss.value, rules) - modifier(dex, rules)
        dex += loss.value
        lines.append(Line(loss.label, change, why=f"DEX counts as {dex}"))
    return lines


def armor_class(who: Influences) -> Line:
    parts = [Line(who.armor.name if who.armor else "No armor", who.armor_class, Unit.PLAIN)]
    if who.shield and who.shield.listed:
        parts.append(Line(who.shield.name, who.shield.listed.shield or 0))
    extras = [Line(f"{piece.name}, magic", piece.plus) for piece in (who.armor, who.shield) if piece]
    extras += [who.ability_line("dex"), *_lameness(who), *who.lines("ac", style="shield" if who.shield else None)]
    why = f"{who.forbidden.name} is forbidden to the class, so no bonus counts." if who.forbidden else ""
    parts += _penalties(extras) if who.forbidden else extras
    return who.ruled(tally("Armor Class", who.fixed("ac", parts), key="ac", why=why, rule="Armor Class"))


def shield_bonus(who: Influences) -> int:
    """All the Armor Class that goes with the shield (ruling F11)."""
    if not (who.shield and who.shield.listed):
        return 0
    by_style = sum(line.value for line in who.lines("ac", style="shield")) - who.total("ac")
    return (who.shield.listed.shield or 0) + (0 if who.forbidden else who.shield.plus + by_style)


def exposed(who: Influences, armored: Line) -> tuple[Line, Line]:
    """Armor Class without the shield, and when surprised. The attacker's bonus for surprise is taken off the second."""
    bare = Line("Without shield", armored.value - shield_bonus(who), Unit.PLAIN, rule="Armor Class")
    opening = who.book.combat.conditions["surprised"].opening
    return bare, Line("Surprised", bare.value - opening, Unit.PLAIN, f"counts a foe's {signed(opening)}", "Surprise")


def natural_needed(throw: Line, ac: int) -> int:
    """A natural 20 always hits, and a 1 misses."""
    return min(20, max(2, throw.value + ac))


def base_attack(who: Influences, untrained: bool = False) -> Line:
    if untrained or who.forbidden:
        why = "Fighting as level 0, with forbidden arms or armor"
        return Line(
            "Attack throw", who.book.characters.untrained_attack, Unit.THROW, why, "Purchasing Equipment", "attack"
        )
    level = who.build.level
    throw = who.kind.attack[level - who.kind.first_level]
    why = f"{who.kind.name}, level {level}"
    for setting in who.settings("attack"):
        throw, why = min((throw, why), (setting.value, setting.label))
    return who.ruled(Line("Attack throw", throw, Unit.THROW, why, "Attack Throws", "attack"))


def attack_throw(who: Influences, missile: bool, style: Style | None = None, weapon: Gear | None = None) -> Line:
    """The d20 needed to hit AC 0."""
    finesse = style not in ("two_handed", "pole") and who.total("finesse") and who.modifier("dex") > who.modifier("str")
    kind = "missile" if missile else "melee"
    bonuses = [
        who.ability_line("dex" if missile or finesse else "str"),
        *who.lines("attack", f"attack.{kind}", style=style),
        *weapon_lines(weapon, "attack", f"attack.{kind}"),
    ]
    if weapon:
        bonuses.append(Line(f"{weapon.name}, magic", weapon.plus))
    if style == "two_weapons" and (second := _off_hand(who)):
        bonuses.append(Line(f"{second.name} in the off hand", who.book.characters.two_weapon_bonus + second.plus))
    untrained = bool(who.forbidden) or (weapon is not None and not may_use(who, weapon, style))
    parts = [base_attack(who, untrained), *easing(_penalties(bonuses) if untrained else bonuses)]
    why = "The d20 needed to hit AC 0. Add the target's AC."
    return tally(f"{kind.title()} attack", parts, Unit.THROW, why=why, rule=f"{kind.title()} Attacks")


def damage_bonus(who: Influences, missile: bool, style: Style | None = None, weapon: Gear | None = None) -> Line:
    """As a rule, Strength does not count with missiles, nor does a magic bow (rulings F3 and F6)."""
    rulings = who.book.rulings
    arm = weapon.listed.weapon if weapon and weapon.listed else None
    parts = [who.ability_line("str")] if not missile or (rulings.strength_on_thrown and arm and arm.melee) else []
    targets = ("damage", "damage.missile" if missile else "damage.melee")
    parts += [*who.lines(*targets, style=style), *weapon_lines(weapon, *targets)]
    if weapon and arm and (rulings.magic_missiles_add_to_both or not arm.ammunition):
        parts.append(Line(f"{weapon.name}, magic", weapon.plus))
    return tally("Damage bonus", parts, Unit.SIGNED, rule="Damage")


def may_use(who: Influences, weapon: Gear, style: Style | None) -> bool:
    needs = {"two_weapons": "two_weapons", "two_handed": "two_handed"}.get(style or "")
    if needs and needs not in who.training.styles:
        return False
    if who.training.weapons == "any" or weapon.key in who.training.weapons:
        return True
    return any(
        weapon.key in listed.weapons_by_choice.get(rank.choice, ())
        for rank in who.ranks
        if (listed := who.book.proficiencies.get(rank.key))
    )


def _off_hand(who: Influences) -> Gear | None:
    held = (gear for gear in who.build.gear if gear.place == "off_hand" and gear.listed and gear.listed.weapon)
    return None if who.shield or who.cannot("two_weapons") else next(held, None)


def attacks(who: Influences) -> list[Attack]:
    """Each way of using each weapon that the character has to hand."""
    rows: list[Attack] = []
    for gear in who.build.gear:
        if gear.place in ON_PERSON and gear.listed and gear.listed.weapon:
            rows += [row for row in _uses(who, gear, gear.listed.weapon) if row not in rows]
    return rows + [each for row in rows for each in _with_magic_ammunition(who, row)]


def _with_magic_ammunition(who: Influences, row: Attack) -> Iterator[Attack]:
    """As a rule, it adds to damage alone (ruling F6)."""
    weapon = row.gear.listed.weapon if row.gear and row.gear.listed else None
    for shot in who.build.gear:
        if weapon and shot.plus and shot.key and shot.key == weapon.ammunition and shot.place in ON_PERSON:
            bonus = tally(row.bonus.label, [*row.bonus.parts, Line(shot.name, shot.plus)], Unit.SIGNED, rule="Damage")
            eased = easing([Line(shot.name, shot.plus)] if who.book.rulings.magic_missiles_add_to_both else [])
            throw = tally(
                row.throw.label, [*row.throw.parts, *eased], Unit.THROW, why=row.throw.why, rule=row.throw.rule
            )
            yield replace(row, use=f"with {shot.name}", throw=throw, bonus=bonus)


def hurled(who: Influences, gear: Gear) -> int:
    """The feet that a weapon which is not for throwing flies from this hand, if any."""
    for effect in gear.effects:
        if effect.target == "hurled" and who.book.combat.situations.wielders.get(effect.situation) == who.kind.race:
            return effect.amount
    return 0


def _uses(who: Influences, gear: Gear, weapon: Weapon) -> list[Attack]:
    if who.cannot("weapons") or (who.cannot("two_handed") and weapon.damage_two_handed and not weapon.damage):
        return []
    uses: list[tuple[str, Style, Expression | None]] = []
    second = _off_hand(who)
    both_hands = "two_handed" in who.training.styles and not who.cannot("two_handed")
    if weapon.melee and (weapon.damage or weapon.maneuvers):
        if who.shield:
            uses.append(("with shield", "shield", weapon.damage))
        elif second and (second is not gear or gear.quantity > 1):
            uses.append(("two weapons", "two_weapons", weapon.damage))
        else:
            uses.append(("one hand", "single", weapon.damage))
    if weapon.melee and weapon.damage_two_handed and (not weapon.damage or both_hands):
        uses.append(("two hands", "two_handed", weapon.damage_two_handed))
    if weapon.ranges or not weapon.melee:
        uses.append(("thrown" if weapon.melee else "missile", "missile", weapon.damage or weapon.damage_two_handed))
    elif hurled(who, gear):
        uses.append(("hurled", "missile", weapon.damage))
    return [
        Attack(
            weapon=gear.name,
            use=use,
            throw=attack_throw(who, style == "missile", style, gear),
            dice=dice,
            bonus=damage_bonus(who, style == "missile", style, gear),
            notes=_notes(who, gear, weapon, style),
            gear=gear,
            style=style,
        )
        for use, style, dice in uses
    ]


def _style_bonus(who: Influences, style: Style, *targets: str) -> int:
    return sum(line.value for line in who.lines(*targets, style=style)) - who.total(*targets)


def _notes(who: Influences, gear: Gear, weapon: Weapon, style: Style) -> tuple[str, ...]:
    notes = []
    if style == "missile" and weapon.ranges:
        notes.append("/".join(map(str, weapon.ranges)) + "′")
        if weapon.most_cleaves is not None and cleaves(who).value > weapon.most_cleaves:
            notes.append(f"{weapon.most_cleaves} cleaves at most")
    elif style == "missile":
        multiples = (each for each in gear.effects if each.target == "hurled.times")
        notes += [f"{hurled(who, gear)}′", *(f"dice × {each.amount} {each.situation}" for each in multiples)]
    by_style = _style_bonus(who, "pole", "initiative") if weapon.pole and style != "missile" else 0
    if times := who.total("damage_times"):
        notes.append(f"damage dice × {times + 1}")
    if quicker := weapon.initiative + by_style + sum(line.value for line in weapon_lines(gear, "initiative")):
        rival = by_style and _style_bonus(who, style, "ac", "attack", "attack.melee", "damage", "damage.melee")
        instead = (
            f", instead of the {style.replace('_', '-')} style" if rival else ""
        )  # only one style counts in a round
        notes.append(f"initiative {signed(quicker)}{instead}")
    notes += [f"{signed(bonus) if bonus else 'thrown'} to {trick}" for trick, bonus in weapon.maneuvers.items()]
    if who.shield and (style == "two_handed" or (weapon.damage_two_handed and not weapon.damage)):
        notes.append("no shield")
    if not may_use(who, gear, style):
        notes.append("forbidden to the class")
    if who.scores["str"] < weapon.minimum_str:
        notes.append(f"needs STR {weapon.minimum_str}")
    return tuple(notes)


def saving_throws(who: Influences) -> dict[Save, Line]:
    return {
        save: who.ruled(tally(name, _parts_of_a_save(who, save), Unit.THROW, key=f"save.{save}", rule="Saving Throws"))
        for save, name in SAVES.items()
    }


def _parts_of_a_save(who: Influences, save: Save) -> list[Line]:
    """A monstrous form has its own."""
    if forms := who.settings(f"save.{save}"):
        return [Line(forms[-1].label, forms[-1].value, Unit.THROW)]
    level = who.build.level
    base = Line(f"{who.kind.name}, level {level}", who.kind.saves[save][level - who.kind.first_level], Unit.THROW)
    return [base, *easing(who.lines("save", f"save.{save}"))]


def save_against_magic(who: Influences) -> Line:
    why = f"Wisdom {who.scores['wis']}. Add it to any save that a spell or magic item causes."
    return Line("Against magic", who.modifier("wis"), Unit.SIGNED, why, "Character Abilities")


def initiative(who: Influences) -> Line:
    parts = [who.ability_line("dex"), *who.lines("initiative")]
    return who.ruled(tally("Initiative", parts, Unit.SIGNED, key="initiative", rule="Initiative"))


def surprise(who: Influences) -> Line:
    return who.ruled(tally("Surprise", who.lines("surprise"), Unit.SIGNED, key="surprise", rule="Surprise"))


def cleaves(who: Influences) -> Line:
    """Counted by level, or else by Hit Dice (ruling F7)."""
    every = who.kind.cleaves_every
    why = f"one for {'each level' if every == 1 else f'every {every} levels'}" if every else "none for this class"
    level = who.build.level
    if who.book.rulings.cleaves_by_hit_dice and level > who.book.characters.most_hit_dice:
        level = who.book.characters.most_hit_dice
        why += f", to level {level}"
    by_level = Line(who.kind.name, level // every if every else 0, Unit.PLAIN, why)
    return who.ruled(tally("Cleaves", [by_level, *who.lines("cleaves")], key="cleaves", rule="Cleaving"))

"""What the judge can do to any combatants at any time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypedDict, Unpack

from acks_desktop.campaign.adventure.combat import prompts, rounds
from acks_desktop.campaign.adventure.combat.field import SIDES, Fighter, written
from acks_desktop.campaign.adventure.combat.fight_edit import WAYS_OUT, FightEdit
from acks_desktop.campaign.adventure.combat.queries import tending_modifier
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, one_of, optional, whole
from acks_desktop.campaign.people.effects.resolving import Use, resolve
from acks_desktop.campaign.people.health.actions import MODIFIER, POINTS, Care, checked_care
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import figure, signed
from acks_desktop.rules.bestiary.casters import knowing, spells_listed
from acks_desktop.rules.combat.lasting import spoken
from acks_desktop.rules.combat.profile import combat_conditions
from acks_desktop.rules.health import Treatment, roll_fate
from acks_desktop.rules.roster.build import SAVES
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.amounts import Duration, duration_in, parse_amount, parse_duration
from acks_desktop.rules.tables.bestiary import Spellcasting
from acks_desktop.rules.tables.effects import Effect, Nature
from acks_desktop.rules.tables.health import MortalRow
from acks_desktop.store.tables.combat import Squad

CHANGES = {"attack": "Attacks", "damage": "Damage", "ac": "Armor Class", "save": "Saves", "initiative": "Initiative"}
ROUNDS = optional(whole("The number of rounds", 1, 100_000))


class CombatantChanges(TypedDict, total=False):
    name: str
    side: str
    hp: int
    morale: int | None
    absent: int
    mount_id: int | None
    ac: int
    spells: str


def _duration(text: str) -> Duration | None:
    """A bare number, or bare dice, are rounds."""
    if not text.strip():
        return None
    return duration_in(f"{text} rounds") or parse_duration(text)


def _points(edit: FightEdit, dice: str) -> int:
    points = checked({"points": dice}, {"points": parse_dice})["points"].roll(edit.cup)
    return int(checked({"points": points}, {"points": POINTS})["points"])


def deal_damage(tx: Tx, fight_id: int, combatant_ids: Sequence[int], points: str, nonlethal: bool = False) -> None:
    """`points` is a number, or dice that are rolled once for all. A vessel takes it as structural hit points."""
    with FightEdit(tx, fight_id) as edit:
        targets = edit.some(combatant_ids)
        total = _points(edit, points)
        for who in targets:
            edit.hurt(who, total, nonlethal)
        rounds.carry_on(edit)


def give_healing(tx: Tx, fight_id: int, combatant_ids: Sequence[int], points: str) -> None:
    with FightEdit(tx, fight_id) as edit:
        targets = edit.some(combatant_ids)
        total = _points(edit, points)
        for who in targets:
            edit.heal(who, total)


def call_for_saves(
    tx: Tx,
    fight_id: int,
    combatant_ids: Sequence[int],
    save: str,
    name: str = "",
    *,
    modifier: int = 0,
    magic: bool = False,
    damage: str = "",
    half: bool = True,
    inflicts: str = "",
    lasts: str = "",
    nature: Nature | None = None,
    real: Sequence[int] = (),
) -> None:
    """With no `save`, it is simply suffered."""
    given = checked(
        {"save": save, "modifier": modifier, "damage": damage, "inflicts": inflicts, "lasts": lasts},
        {
            "save": one_of("a saving throw", ("", *SAVES)),
            "modifier": MODIFIER,
            "damage": lambda text: parse_amount(text) if text.strip() else None,
            "lasts": _duration,
            "inflicts": one_of("a condition", ("", "death", "drain", *combat_conditions(tx.book))),
        },
    )
    if not (save or given["damage"] or inflicts):
        raise Refusal("Choose a save, or give some damage or a condition.", field="save")
    title = line(name)[:80] or SAVES.get(given["save"], "it")
    ability = Ability(
        name=title,
        save=given["save"] or None,
        magic=magic,
        nature=(nature,) if nature else (),
        damage=given["damage"],
        half=half,
        inflicts=inflicts,
        lasts=given["lasts"],
    )
    with FightEdit(tx, fight_id, real) as edit:
        resolve(edit, ability, edit.some(combatant_ids), Use(modifier=modifier))
        rounds.carry_on(edit)


def mark(
    tx: Tx,
    fight_id: int,
    combatant_ids: Sequence[int],
    name: str,
    lasting: int | None = None,
    changes: Mapping[str, int] | None = None,
) -> None:
    """`name` is a listed condition's key, or the judge's own words. `lasting` is in rounds."""
    listed = combat_conditions(tx.book).get(name)
    own = {key: by for key, by in (changes or {}).items() if by}
    title = listed.name if listed else checked({"name": name}, {"name": clean_name})["name"]
    checked({"lasting": lasting, **own}, {"lasting": ROUNDS, **dict.fromkeys(CHANGES, MODIFIER)})
    lasting = lasting or (listed.rounds if listed else None)
    with FightEdit(tx, fight_id) as edit:
        targets = edit.some(combatant_ids)
        effects = tuple(Effect(target=key, amount=by) for key, by in own.items())
        with edit.deleting_together():
            for who in targets:
                edit.afflict(who, name if listed else "", lasting, name=title, effects=effects)
        span = f" for {spoken(lasting, tx.book)}" if lasting else ""
        edit.say(f"{_names(targets)}: {title.lower() if listed else title}{span}.", "note")
        rounds.carry_on(edit)


def _names(fighters: Sequence[Fighter]) -> str:
    return ", ".join(who.name for who in fighters[:6]) + (f" and {len(fighters) - 6} more" if len(fighters) > 6 else "")


def unmark(tx: Tx, fight_id: int, combatant_ids: Sequence[int], name: str) -> None:
    with FightEdit(tx, fight_id) as edit:
        targets = [who for who in edit.some(combatant_ids) if any(each.name == name for each in who.marks)]
        if not targets:
            raise Refusal(f"None of them has the condition “{name}”.", field="name")
        for who in targets:
            edit.end(who, [each for each in who.marks if each.name == name])
        edit.say(f"{_names(targets)}: no longer {name.lower()}.", "good")


def leave(tx: Tx, fight_id: int, combatant_ids: Sequence[int], way: str) -> None:
    """With no `way`, they come back."""
    checked({"way": way}, {"way": one_of("a way to leave", ("", *WAYS_OUT))})
    with FightEdit(tx, fight_id) as edit:
        for who in edit.some(combatant_ids):
            if way:
                edit.remove(who, way)
                who.row.last_blow = False
            elif who.hp <= 0 or (who.character and who.character.dead):
                raise Refusal(f"{who.name} must be treated or healed first.", field="way")
            else:
                who.row.out = ""
                edit.say(f"{who.name} is back in the fight.")
        rounds.carry_on(edit)


def check_morale(
    tx: Tx, fight_id: int, combatant_ids: Sequence[int], modifier: int = 0, real: Sequence[int] = ()
) -> None:
    checked({"modifier": modifier}, {"modifier": MODIFIER})
    with FightEdit(tx, fight_id, real) as edit:
        shaky = [who for who in edit.some(combatant_ids) if who.row.morale is not None and not who.out]
        if not shaky:
            raise Refusal("None of them rolls for morale. Players choose for their own characters.")
        prompts.roll_morale(edit, shaky, modifier)


def tend(tx: Tx, fight_id: int, combatant_id: int, timing: str, real: Sequence[int] = (), **given: Unpack[Care]) -> str:
    """Mortal Wounds, for a character or a monster. One who is dying has only so many rounds."""
    care = checked_care(tx.book.health, timing, **given)
    with FightEdit(tx, fight_id, real) as edit:
        who = edit[combatant_id]
        if who.character:
            _, told = edit.tend(who, care)
        else:
            row, told = _tend_monster(edit, who, care)
            edit.say(told, "note")
            edit.leave_tended(who, row)
        rounds.carry_on(edit)
    return told


def _tend_monster(edit: FightEdit, who: Fighter, care: Treatment) -> tuple[MortalRow, str]:
    if not who.is_untreated:
        raise Refusal(f"{who.name} is not lying untreated.")
    bonus = tending_modifier(edit, who, care).value
    fate = roll_fate(bonus, edit.cup, edit.book.health)
    lives = not fate.row.killed and (not fate.row.dies_within or who.hp + care.healing > 0)
    who.row.nonlethal = 0
    who.row.out = "surrendered" if lives else "dead" if fate.row.killed else "down"
    if lives:
        who.row.damage = who.most - 1
    return fate.row, f"{who.name}: {fate.row.name.lower()} ({figure(fate.total)}, with {signed(bonus)}). {fate.words}."


def edit_combatant(tx: Tx, fight_id: int, combatant_id: int, **changes: Unpack[CombatantChanges]) -> None:
    """Its side or morale, or what it rides or is aboard; and, if it is not on the roster, its name or hit points.

    An Armor Class, and any further spells, are for its whole squad.
    """
    with FightEdit(tx, fight_id) as edit:
        who = edit[combatant_id]
        values = checked(
            changes,
            {
                "name": clean_name,
                "side": one_of("a side", SIDES),
                "hp": whole("Hit points", 1, 100_000),
                "morale": optional(whole("Morale", -20, 20)),
                "absent": whole("The number of rowers", 0, 10_000),
                "mount_id": lambda mount_id: mount_id and edit[mount_id].id,
                "ac": whole("Armor Class", -20, 99),
                "spells": line,
            },
        )
        carrier = edit.by_id.get(values.get("mount_id") or 0)
        while carrier:
            if carrier is who:
                raise Refusal(f"{who.name} cannot both carry and be carried by the same one.", field="mount_id")
            carrier = edit.by_id.get(carrier.row.mount_id or 0)
        if not who.character and not who.out and values.get("hp", who.most) <= who.row.damage:
            raise Refusal(f"{who.name} has already taken {who.row.damage} damage.", field="hp")
        _edit_squad(tx, who, values.pop("ac", None), values.pop("spells", ""))
        vars(who.row).update(values)


def _edit_squad(tx: Tx, who: Fighter, ac: int | None, spells: str) -> None:
    profile = who.own
    if ac not in (None, profile.ac.value):
        profile = replace(profile, ac=Line("Armor Class", ac or 0, Unit.PLAIN, "Set by the judge"))
    if spells:
        known, unknown = spells_listed(spells, "", tx.book)
        if unknown:
            raise Refusal(f"“{unknown[0][:60]}” is not a spell.", field="spells")
        casts = profile.casts or Spellcasting(level=max(1, profile.hit_dice))
        profile = replace(profile, casts=knowing(casts, known))
    if profile is not who.own:
        if who.row.squad_id is None:
            raise Refusal(f"The figures of {who.name} are on the Roster.")
        tx.get(Squad, who.row.squad_id).profile = written(profile)

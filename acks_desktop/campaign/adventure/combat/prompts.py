"""Rolls that fall due by themselves. Each waits for the judge, so that its dice can be real ones."""

from collections.abc import Callable
from typing import Any

from acks_desktop.campaign.adventure.combat.field import Field, Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.adventure.combat.morale import leaders_bonus, leaders_of, may_break, morale_score
from acks_desktop.campaign.adventure.combat.splitting import split
from acks_desktop.campaign.people.effects import resolving
from acks_desktop.campaign.people.effects.marks import ability_in
from acks_desktop.campaign.people.effects.resolving import Use
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.rules.combat.profile import Mark
from acks_desktop.rules.combat.prospects import Casting, save_against
from acks_desktop.rules.health import row_for
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.bestiary import Split
from acks_desktop.rules.tables.combat import MoraleResult

Prompt = dict[str, Any]
_KEEP_HOLD = Ability(name="A fall", save="petrification_paralysis")


def _to_escape(who: Fighter, prompt: Prompt) -> list[Mark]:
    return [mark for mark in who.marks if mark.name == prompt.get("condition")]


def _ability_of(who: Fighter, prompt: Prompt) -> Ability:
    abilities = (mark.ability for mark in _to_escape(who, prompt))
    held = (each.but(no_save_up_to=None) for each in abilities if each and each.save)
    return ability_in(prompt.get("ability", {})) or next(held, _KEEP_HOLD)


def _use_of(field: Field, prompt: Prompt, modifier: int) -> Use[Fighter]:
    return Use(field.by_id.get(prompt.get("by", 0)), prompt.get("level", 0), modifier=modifier)


def is_moot(field: Field, prompt: Prompt) -> bool:
    if prompt["kind"] == "morale":
        return not may_break(field, prompt["side"])
    who = field.by_id.get(prompt["who"])
    if who is None or who.out in ("dead", "destroyed", "sunk", "fled"):
        return True
    return {"saddle": not who.row.mount_id, "escape": not _to_escape(who, prompt)}.get(prompt["kind"], False)


def due(field: Field) -> list[Prompt]:
    return [each for each in field.fight.prompts if not is_moot(field, each)]


def throw_for(field: Field, prompt: Prompt, modifier: int = 0) -> Line | None:
    """The d20 that it needs, if it is a throw."""
    who = field.by_id.get(prompt["who"])
    if who and prompt["kind"] == "swim":
        why = f"{count(who.profile.load, 'stone', 'stone')} carried"
        return Line("Swimming", who.profile.load - modifier, Unit.THROW, why, "Swimming and Drowning")
    if who and prompt["kind"] in ("ability", "saddle", "escape"):
        by = field.by_id.get(prompt.get("by", 0))
        casting = Casting(caster=by.stance if by else None, in_a_fight=True, modifier=modifier)
        return who.explain(lambda stance: save_against(_ability_of(who, prompt), stance, casting))
    return None


def dice_of(ability: Ability, level: int, each: str = "d20") -> str:
    """In the order that they are rolled."""
    rolls = [
        ability.save and not ability.no_save_up_to and each,
        ability.damage and not ability.latches and ability.damage.at(level),
        ability.onset and ability.onset.shown(level),
        ability.lasts and ability.lasts.shown(level),
        *(table.dice for table in ability.tables),
    ]
    return ", then ".join(str(roll) for roll in rolls if roll)


def _splitting(who: Fighter, prompt: Prompt) -> Split:
    return next(each.splits for each in who.profile.specials if each.splits and each.name == prompt["special"])


def dice_for(field: Field, prompt: Prompt) -> str:
    rules = field.rules
    if ability := ability_in(prompt.get("ability", {})):
        return dice_of(ability, prompt.get("level", 0))
    if prompt["kind"] == "split":
        return str(_splitting(field[prompt["who"]], prompt).pieces)
    dice = {"morale": rules.morale.roll, "mount": rules.morale.roll, "fall": rules.fall, "sink": rules.ships.sinks_in}
    return str(dice.get(prompt["kind"], "d20"))


def resolve(edit: FightEdit, prompt: Prompt, modifier: int) -> None:
    if prompt["kind"] == "morale":
        roll_morale(edit, may_break(edit, prompt["side"]), prompt["modifier"] + modifier)
    else:
        _RESOLVERS[prompt["kind"]](edit, edit[prompt["who"]], prompt, modifier)


def roll_morale(edit: FightEdit, fighters: list[Fighter], modifier: int) -> None:
    """One roll, read against the score of each. Those at either extreme go by the score alone."""
    rules = edit.rules.morale
    results = dict[tuple[str, int], tuple[MoraleResult, list[Fighter]]]()
    rolled = rules.roll.roll(edit.cup)
    flight = 0
    leaders = leaders_of(edit)
    for who in fighters:
        score = morale_score(edit, who)
        bonus = score + leaders_bonus(who, leaders)
        extreme = min(rules.results) if score <= rules.never_fights else max(rules.results)
        total = rolled + bonus + modifier if rules.never_fights < score < rules.never_breaks else extreme
        name = edit.squad_names.get(who.row.squad_id, who.name)
        results.setdefault((name, bonus), (row_for(rules.results, total), []))[1].append(who)
    for (name, bonus), (result, members) in results.items():
        if result.flees:
            flight = flight or rules.flight.roll(edit.cup)
        for who in members:
            edit.unmark(who, "retreating", "withdrawing")
            if result.inflicts:
                edit.afflict(who, result.inflicts, flight if result.flees else None)
        lasting = f", for {count(flight, 'round')} at least" if result.flees else ""
        modified = f"{figure(rolled + bonus + modifier)}, with {signed(bonus + modifier)}"
        edit.say(f"Morale for {name} ({modified}): {result.name}{lasting}.", "note")


def _throws(edit: FightEdit, who: Fighter, prompt: Prompt, modifier: int, made: str, failed: str) -> bool:
    needs = throw_for(edit, prompt, modifier)
    die = edit.cup.roll(20)
    assert needs
    success = edit.tx.book.rulings.makes(die, needs.value)
    edit.say(f"{who.name} {made if success else failed} ({die} against {needs.text}).", "good" if success else "note")
    return success


def _saddle(edit: FightEdit, who: Fighter, prompt: Prompt, modifier: int) -> None:
    if not _throws(edit, who, prompt, modifier, "stays in the saddle", "is unhorsed"):
        who.row.mount_id = None
        edit.afflict(who, "prone")


def _escape(edit: FightEdit, who: Fighter, prompt: Prompt, modifier: int) -> None:
    if _throws(edit, who, prompt, modifier, "breaks free", "is still held"):
        edit.end(who, _to_escape(who, prompt))


def _swim(edit: FightEdit, who: Fighter, prompt: Prompt, modifier: int) -> None:
    if not _throws(edit, who, prompt, modifier, "stays afloat", "begins to drown"):
        edit.unmark(who, "swimming")
        edit.shake(who)
        edit.afflict(who, "drowning", edit.rules.conditions["drowning"].rounds)


def _mount(edit: FightEdit, who: Fighter, prompt: Prompt, modifier: int) -> None:
    rules = edit.rules.morale
    total = rules.roll.roll(edit.cup) + (who.row.morale or 0) + modifier
    bolts = row_for(rules.results, total).flees and who.row.morale is not None
    edit.unmark(who, "bolting")
    if bolts:
        edit.afflict(who, "bolting")
    edit.say(f"Morale for {who.name} ({total}): it {'bolts' if bolts else 'stands firm'}.", "note")


def _sink(edit: FightEdit, who: Fighter, prompt: Prompt, modifier: int) -> None:
    rounds = edit.rules.ships.sinks_in.roll(edit.cup)
    edit.afflict_for_rounds(who, "sinking", rounds + 1)
    edit.say(f"{who.name} will sink in {count(rounds, 'round')}.", "note")


def _fall(edit: FightEdit, who: Fighter, prompt: Prompt, modifier: int) -> None:
    edit.hurt(who, max(0, edit.rules.fall.roll(edit.cup)), told=f"{prompt['text']}, for")


def _split(edit: FightEdit, who: Fighter, prompt: Prompt, modifier: int) -> None:
    split(edit, who, _splitting(who, prompt))


def _undergo(edit: FightEdit, who: Fighter, prompt: Prompt, modifier: int) -> None:
    resolving.resolve(edit, _ability_of(who, prompt), [who], _use_of(edit, prompt, modifier))


_RESOLVERS: dict[str, Callable[[FightEdit, Fighter, Prompt, int], None]] = {
    "saddle": _saddle,
    "escape": _escape,
    "swim": _swim,
    "mount": _mount,
    "sink": _sink,
    "fall": _fall,
    "split": _split,
    "ability": _undergo,
}

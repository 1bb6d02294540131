"""Saving throws, and what comes of failing them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.people.roster.advance_actions import drain_energy
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count
from acks_desktop.rules.combat.profile import Hazard, combat_conditions


@cache
def _adapter() -> TypeAdapter[Hazard]:
    return TypeAdapter(Hazard)


def threaten(edit: FightEdit, who: Fighter, hazard: Hazard, by: int = 0) -> None:
    """Leave the roll for the judge, or a player, to make."""
    if who.profile.is_among(hazard.spares):
        edit.say(f"{who.name} is immune to the {hazard.name.lower()}.", "good")
        return
    kept = _adapter().dump_python(hazard, mode="json", exclude_defaults=True)
    text = f"{who.name} {'must save against' if hazard.save else 'suffers'} {hazard.name.lower()}"
    edit.prompt("hazard", who, text, hazard=kept, by=by)


def hazard_in(prompt: dict[str, Any]) -> Hazard:
    return _adapter().validate_python(prompt["hazard"])


def save_needed(who: Fighter, hazard: Hazard, modifier: int = 0) -> Line | None:
    if hazard.save is None or not who.profile.is_creature:
        return None
    save = hazard.save
    others = (Line(hazard.name, hazard.modifier), Line("The judge", modifier))
    return who.explain(lambda stance: stance.save(save, hazard.magic, *others))


def undergo(edit: FightEdit, targets: Sequence[Fighter], hazard: Hazard, by: int = 0, modifier: int = 0) -> None:
    """The dice are each target's d20, then the damage, then the duration. One roll of each serves for all."""
    saved = {}
    for who in targets:
        if needs := save_needed(who, hazard, modifier):
            edit.own_up(needs)
            saved[who.id] = made = edit.tx.book.rulings.makes(die := edit.cup.roll(20), needs.value)
            verb = "saves" if made else "fails to save"
            edit.say(
                f"{who.name} {verb} against {hazard.name.lower()} ({die} against {needs.text}).", "good" if made else ""
            )
    suffering = [who for who in targets if not saved.get(who.id)]
    points = max(0, hazard.damage.roll(edit.cup)) if hazard.damage and (suffering or hazard.half) else 0
    rounds = max(1, hazard.rounds.roll(edit.cup)) if hazard.rounds and suffering else None
    for who in targets:
        taken = (points // 2 if hazard.half else 0) if saved.get(who.id) else points
        if taken:
            edit.hurt(who, taken if who.profile.is_creature else taken // edit.rules.ships.points_a_shp)
        if saved.get(who.id) is False and not who.out:
            edit.shake(who)
        if who in suffering and who.profile.is_creature and who.out != "dead":
            _inflict(edit, who, hazard, rounds, by)


def _inflict(edit: FightEdit, who: Fighter, hazard: Hazard, rounds: int | None, by: int) -> None:
    if hazard.inflicts == "death":
        edit.remove(who, "dead")
    elif hazard.inflicts == "drain":
        _drain(edit, who, max(1, hazard.levels))
    elif hazard.inflicts or hazard.ongoing:
        listed = combat_conditions(edit.book).get(hazard.inflicts)
        name = listed.name if listed else hazard.name
        dice = str(hazard.damage or "") if hazard.ongoing else ""
        edit.afflict(who, hazard.inflicts, rounds, name=name, by=by, dice=dice)
        lasting = f" for {count(rounds, 'round')}" if rounds else ""
        edit.say(f"{who.name}: {name.lower()}{lasting}.", "note")


def _drain(edit: FightEdit, who: Fighter, levels: int) -> None:
    """One who is not on the roster loses a like part of its hit points, and attacks the worse."""
    edit.say(f"{who.name} is drained of {count(levels, 'level')}.", "fall")
    earlier = who.mark("drained")
    lost = levels - (earlier.changes["attack"] if earlier else 0)
    if lost >= who.profile.hit_dice:
        edit.remove(who, "dead")
    elif who.character:
        drain_energy(edit.tx, who.character.id, levels)
    else:
        edit.afflict(who, "drained", name="Drained", changes={"attack": -lost})
        edit.hurt(who, who.most * levels // who.profile.hit_dice)

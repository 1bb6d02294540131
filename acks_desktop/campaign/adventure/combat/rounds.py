"""Initiative, the order of turns, and what happens between rounds."""

from acks_desktop.campaign.adventure.combat.field import SIDES, Field, Fighter, can_be_escaped
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.adventure.combat.morale import may_break
from acks_desktop.campaign.adventure.combat.specials import spread_auras
from acks_desktop.campaign.people.effects.passing import pass_party_rounds, pass_rounds
from acks_desktop.campaign.people.effects.resolving import confront
from acks_desktop.core.explain import Line
from acks_desktop.core.money import WHOLE, percent
from acks_desktop.rules.combat.profile import Mark
from acks_desktop.rules.tables.abilities import Ability

_NOTHING = Ability()
_NEW_ROUND: dict[str, object] = {
    "declared": "",
    "spell": "",
    "die": None,
    "initiative": None,
    "acted": False,
    "last_blow": False,
    "strikes": 0,
    "cleaves": 0,
    "cleaving": False,
    "landed": [],
}


def initiative_bonus(field: Field, who: Fighter) -> Line:
    return who.stance.initiative(who.row.declared == "spell", field.book, field.fight.round)


def roll_for(edit: FightEdit, fighters: list[Fighter]) -> None:
    """One die for each squad. A mount goes on its rider's number, and a vessel on that of the first aboard."""
    dice = {(each.row.squad_id, each.row.side): each.row.die for each in edit.fighters if each.row.die}
    for who in fighters:
        row = who.row
        key = (who.row.squad_id, who.row.side)
        row.die = row.die or (dice.get(key) if row.squad_id else None) or edit.rules.initiative.roll(edit.cup)
        dice[key] = row.die
        row.initiative = row.die + initiative_bonus(edit, who).value
    for who in fighters[::-1]:
        if who.row.mount_id and who.profile.is_creature and (carrier := edit.by_id.get(who.row.mount_id)):
            carrier.row.initiative = who.row.initiative


def in_order(field: Field) -> list[Fighter]:
    """By initiative, or by side until that is rolled. Those who left before this round come last."""
    if field.actor is None:
        return sorted(field.fighters, key=lambda who: (bool(who.out) and not who.character, who.row.side != "party"))
    return sorted(field.fighters, key=lambda who: (who.row.initiative is None, -(who.row.initiative or 0)))


def has_turn(who: Fighter) -> bool:
    row = who.row
    if row.acted or row.initiative is None or (who.out and not row.last_blow):
        return False
    return not who.stance.having("idle")


def give_turn(edit: FightEdit, who: Fighter) -> None:
    edit.fight.acting_id = who.id
    if who.profile.specials and not who.row.strikes:
        _turn_on_its_catch(edit, who)
    if (charge := who.mark("charging")) and charge.since < edit.fight.round:
        edit.unmark(who, "charging")


def _turn_on_its_catch(edit: FightEdit, who: Fighter) -> None:
    """It takes up the attack that cannot miss one whom it holds."""
    caught = (each for each in edit.fighters if not each.out and (hold := each.mark("held")) and hold.by == who.id)
    for place, routine in enumerate(who.profile.routines):
        if any(each.listed and each.listed.sure_if_held for each in routine.strikes) and next(caught, None):
            who.take_up(place)


def pass_turn(edit: FightEdit) -> None:
    """To the highest number that has yet to act; failing that, the round is over."""
    waiting = [who for who in edit.fighters if has_turn(who)]
    if waiting:
        give_turn(edit, max(waiting, key=lambda who: who.row.initiative or 0))
    else:
        end_round(edit)


def finish_turn(edit: FightEdit, who: Fighter) -> None:
    who.row.acted = True
    who.row.cleaving = False
    pass_turn(edit)


def carry_on(edit: FightEdit) -> None:
    """After something that may have put the one whose turn it is out of action."""
    if edit.fight.acting_id and not (edit.actor and has_turn(edit.actor)):
        pass_turn(edit)


def end_round(edit: FightEdit) -> None:
    fight = edit.fight
    fight.acting_id = None
    pass_rounds(edit, 1)
    for ending in pass_party_rounds(edit.tx, fight.party_id, 1):
        edit.say(ending, "note")
    for who in edit.fighters:
        vars(who.row).update(_NEW_ROUND)
    for side in SIDES:
        _test_morale(edit, side)
    fight.round += 1
    edit.say(f"Round {fight.round}", "round")
    for who in edit.fighters:
        if (not who.out or who.will_rise) and (who.marks or who.profile.regenerates):
            _begin_round(edit, who)
    spread_auras(edit)


def _begin_round(edit: FightEdit, who: Fighter) -> None:
    regained = min(who.profile.regenerates, who.most - who.hp - (who.character or who.row).seared)
    if regained > 0 and "Bed rest" not in who.profile.conditions:
        edit.regain(who, regained)
    if who.stance.is_slowed and edit.round % 2:
        edit.afflict_for_rounds(who, "lagging", 1)
    for mark in who.marks:
        _go_on(edit, who, mark)
    if who.mark("swimming") and not (who.profile.swims or who.stance.has("immune.drowning")):
        edit.prompt("swim", who, f"{who.name} must throw to stay afloat")
    if who.mark("bolting") and any("riding" in rider.profile.ranks for rider in edit.carried_by(who)):
        edit.prompt("mount", who, f"Morale: {who.name} may be calmed")


def _go_on(edit: FightEdit, who: Fighter, mark: Mark) -> None:
    """What a condition does to its bearer each round. A fire on a vessel does its harm each turn."""
    listed = edit.rules.conditions.get(mark.key)
    ability = mark.ability or _NOTHING
    by = edit.by_id.get(mark.by or 0)
    level = mark.caster_level or 0
    is_due = mark.key != "ablaze" or not (edit.round - mark.since) % edit.rules.rounds_a_turn
    has_let_go = ability.latches and (by is None or bool(by.out))
    if ability.ongoing and ability.damage and is_due and not has_let_go:
        confront(edit, who, Ability(name=mark.name, damage=ability.damage, nature=ability.nature), by, level)
    if again := ability.each_round or (listed and listed.each_round):
        confront(edit, who, ability.passed_to(again).but(name=again.name or ability.name or mark.name), by, level)
    if can_be_escaped(mark):
        edit.prompt(
            "escape", who, f"{who.name} is {mark.name.lower()}, and may save to break free", condition=mark.name
        )


def _test_morale(edit: FightEdit, side: str) -> None:
    """Once at the first death and once at half, with one harder roll if both come in a round (ruling F18)."""
    members = [who for who in edit.fighters if who.row.side == side and who.profile.is_creature]
    lost = sum(who.out in ("dead", "down", "destroyed") or bool(who.stance.having("helpless")) for who in members)
    rules = edit.rules.morale
    causes = {  # the fight keeps these keys
        "a first death": any(who.out in ("dead", "destroyed") for who in members),
        "half of them down": len(members) > 1 and lost * WHOLE >= len(members) * rules.side_down,
        "half its hit points gone": len(members) == 1 and rules.is_badly_hurt(members[0].hp, members[0].most),
    }
    new = [cause for cause, holds in causes.items() if holds and f"{side}: {cause}" not in edit.fight.tested]
    if new:
        edit.fight.tested = [*edit.fight.tested, *(f"{side}: {cause}" for cause in new)]
        if may_break(edit, side) and not edit.is_decided:
            whose = "the party's followers" if side == "party" else "the foes"
            modifier = rules.both_at_once if len(new) > 1 else 0
            words = {
                "half of them down": f"{percent(rules.side_down)} of them down",
                "half its hit points gone": f"{percent(rules.hit_points_lost)} of its hit points gone",
            }
            told = ", and ".join(words.get(cause, cause) for cause in new)
            edit.prompt("morale", None, f"Morale of {whose}: {told}", side=side, modifier=modifier)

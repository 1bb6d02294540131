"""Declaring, rolling initiative and taking turns. `real` is the faces of real dice, which the app completes."""

from collections.abc import Sequence
from itertools import cycle

from acks_desktop.campaign.adventure.combat import prompts, rounds
from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.adventure.combat.queries import spells_of
from acks_desktop.campaign.adventure.combat.setup_actions import muster_summoned
from acks_desktop.campaign.adventure.combat.striking import next_blow, strike
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, one_of, whole
from acks_desktop.campaign.people.health.actions import MODIFIER
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import Matcher, did_you_mean
from acks_desktop.rules.combat.blows import Tactics
from acks_desktop.rules.roster.magic import listed_forms

DECLARATIONS = {
    "spell": "A spell",
    "withdrawing": "A fighting withdrawal",
    "retreating": "A full retreat",
    "": "Nothing",
}
PLAIN = Tactics()


def declare(tx: Tx, fight_id: int, combatant_ids: Sequence[int], what: str, spell: str = "") -> None:
    checked({"what": what}, {"what": one_of("a declaration", DECLARATIONS)})
    with FightEdit(tx, fight_id) as edit:
        for who in edit.some(combatant_ids):
            if edit.actor and what and (what == "spell" or "skirmishing" not in who.profile.ranks):
                tx.warn(f"{DECLARATIONS[what]} must be declared before initiative is rolled (Initiative).")
            if what in ("withdrawing", "retreating") and (rage := who.stance.has("no.retreat")):
                tx.warn(f"{who.name} is {rage.lower()}, and cannot retreat (Berserkergang).")
            who.row.declared = what
            who.row.spell = _spell_meant(tx, who, line(spell)[:80]) if what == "spell" else ""
            edit.unmark(who, "withdrawing", "retreating")
            if what in edit.rules.conditions:
                edit.afflict_for_rounds(who, what, 1)
            edit.say(f"{who.name} declares {who.row.spell or DECLARATIONS[what].lower()}.")


def _spell_meant(tx: Tx, who: Fighter, typed: str) -> str:
    """The first letters are enough. One who has no list of spells may name any, for the judge to rule on."""
    own = spells_of(tx, who)
    meant = Matcher.of(own).complete(typed) or Matcher.of(form.name for form in listed_forms(tx.book)).complete(typed)
    if len(meant) > 1:
        raise Refusal(f"“{typed}” could be {', '.join(meant[:-1][:5])} or {meant[-1]}.", field="spell")
    if typed and own and not set(meant) & set(own):
        raise Refusal(f"{who.name} cannot cast “{typed}”.{did_you_mean(typed, own)}", field="spell")
    return meant[0] if meant else typed


def ready_weapon(tx: Tx, fight_id: int, combatant_id: int, routine: int) -> None:
    """Those of its squad who have yet to act take it up too."""
    with FightEdit(tx, fight_id) as edit:
        who = edit[combatant_id]
        checked({"routine": routine}, {"routine": whole("The weapon", 0, len(who.profile.routines) - 1)})
        for each in edit.squad_of(who):
            if each is who or not (each.row.acted or each.stance.having("disarms")):
                each.row.routine = routine
                each.row.cleaving = False
        if not all(each.is_bare for each in who.profile.routines[routine].strikes):
            edit.unmark(who, "disarmed", "broken_weapon")


def set_initiative(tx: Tx, fight_id: int, combatant_id: int, number: int) -> None:
    """Before the roll this is a real die, for the whole squad. After it, it is the number on which one will act."""
    with FightEdit(tx, fight_id) as edit:
        who = edit[combatant_id]
        if edit.actor is None:
            checked({"number": number}, {"number": whole("An initiative die", 1, edit.rules.initiative.dice[0][1])})
            for each in edit.squad_of(who):
                each.row.die = number
        else:
            who.row.initiative = checked({"number": number}, {"number": whole("Initiative", -99, 99)})["number"]
            edit.say(f"{who.name} will act on {number}.")
            if who is edit.actor:
                rounds.pass_turn(edit)


def roll_initiative(tx: Tx, fight_id: int) -> None:
    """For all who have no real die."""
    with FightEdit(tx, fight_id) as edit:
        if edit.actor:
            raise Refusal("Initiative has been rolled for this round.")
        present = [who for who in edit.fighters if not who.out]
        rounds.roll_for(edit, present)
        numbers = {edit.squad_names.get(who.row.squad_id, who.name): who.row.initiative or 0 for who in present}
        ranked = sorted(numbers.items(), key=lambda pair: -pair[1])
        edit.say(f"Initiative: {', '.join(f'{name} {number}' for name, number in ranked)}.", "miss")
        rounds.pass_turn(edit)


def next_turn(tx: Tx, fight_id: int) -> None:
    """With a cleave on offer and attacks still to make, it is only the cleave that is passed up."""
    with FightEdit(tx, fight_id) as edit:
        who = edit.acting()
        was_cleaving = who.row.cleaving
        who.row.cleaving = False
        if not (was_cleaving and who.next_strike):
            rounds.finish_turn(edit, who)


def wait(tx: Tx, fight_id: int) -> None:
    """Act after everyone else, or sooner by `act_now`."""
    with FightEdit(tx, fight_id) as edit:
        who = edit.acting()
        who.row.initiative = min(each.row.initiative or 0 for each in edit.fighters if not each.out or each is who) - 1
        edit.say(f"{who.name} waits.")
        rounds.pass_turn(edit)


def act_now(tx: Tx, fight_id: int, combatant_id: int) -> None:
    """On the present number, and so at the same time as whoever's turn it is: for one who waited, or has a reach."""
    with FightEdit(tx, fight_id) as edit:
        who = edit[combatant_id]
        number = edit.acting().row.initiative
        if who.out:
            raise Refusal(f"{who.name} is out of the fight.")
        if who.row.acted:
            tx.warn(f"{who.name} had already acted this round (Initiative).")
            who.row.acted = False
            who.row.strikes = 0
        who.row.initiative = number
        rounds.give_turn(edit, who)


def _checked_tactics(tx: Tx, tactics: Tactics) -> None:
    rules = tx.book.combat
    checked(
        {"maneuver": tactics.maneuver, "size": tactics.size, "modifier": tactics.modifier},
        {
            "maneuver": one_of("a maneuver", ("", *rules.maneuvers)),
            "size": one_of("a size", rules.sizes),
            "modifier": MODIFIER,
        },
    )


def attack(
    tx: Tx, fight_id: int, target_ids: Sequence[int], tactics: Tactics = PLAIN, real: Sequence[int] = ()
) -> None:
    """The next attack of whoever's turn it is. It takes the first of the targets."""
    _checked_tactics(tx, tactics)
    with FightEdit(tx, fight_id, real) as edit:
        who = edit.acting()
        targets = edit.some(target_ids)
        if who.stance.routine and (special := who.stance.routine.special):
            raise Refusal(f"{special.name} is no blow. Use it as an ability, or take up another attack.")
        strike(edit, who, targets[0], tactics)
        if not (who.next_strike and edit.enemies_of(who) and rounds.has_turn(who)):
            rounds.finish_turn(edit, who)


def attack_together(
    tx: Tx, fight_id: int, target_ids: Sequence[int] = (), tactics: Tactics = PLAIN, real: Sequence[int] = ()
) -> None:
    """All of the acting squad make all of their attacks, spread over the targets, or else over every enemy.

    The real dice are a d20 for each attack, so that a handful can be thrown at once.
    """
    _checked_tactics(tx, tactics)
    throws = tx.hand(real)
    with FightEdit(tx, fight_id) as edit:
        first = edit.acting()
        chosen = [edit[each] for each in target_ids] or edit.enemies_of(first)
        squad = [who for who in edit.squad_of(first) if rounds.has_turn(who) and not who.stance.having("no_attack")]
        for who, target in zip(squad, cycle(chosen), strict=False):
            rounds.give_turn(edit, who)
            while who.next_strike and (standing := _first_standing(who, target, *chosen)):
                blow = next_blow(edit, who, standing, tactics) if throws else None
                edit.hand([throws.take_face(20)] if blow and not blow.certain else ())
                strike(edit, who, standing, tactics)
            if not who.row.strikes:
                break
            who.row.acted = True
            who.row.cleaving = False
        if not any(who.row.acted for who in squad):
            raise Refusal(f"{first.name} has no blow to strike, or nobody to strike at.")
        rounds.pass_turn(edit)


def _first_standing(who: Fighter, *targets: Fighter) -> Fighter | None:
    return next((each for each in targets if not each.out and each is not who), None)


def answer_prompt(tx: Tx, fight_id: int, modifier: int = 0, real: Sequence[int] = (), *, how: str = "one") -> None:
    """Make the first roll that is due, "all" of them, or "skip" the first."""
    checked({"modifier": modifier}, {"modifier": MODIFIER})
    with FightEdit(tx, fight_id, real) as edit:
        if not prompts.due(edit):
            raise Refusal("No roll is due.")
        while waiting := prompts.due(edit):
            edit.fight.prompts = waiting[1:]
            if how != "skip":
                prompts.resolve(edit, waiting[0], modifier)
            if how != "all":
                break
        rounds.carry_on(edit)
    muster_summoned(tx, fight_id)

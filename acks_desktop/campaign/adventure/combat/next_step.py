"""The obvious next thing to do in a fight, with the figures that bear on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from acks_desktop.campaign.adventure.combat import prompts, rounds
from acks_desktop.campaign.adventure.combat.field import Field, Fighter
from acks_desktop.campaign.adventure.combat.morale import leaders_bonus, leaders_of, may_break, morale_score
from acks_desktop.campaign.adventure.combat.queries import speed_of
from acks_desktop.campaign.adventure.combat.striking import next_blow
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import signed
from acks_desktop.rules.combat.blows import Blow, Tactics, most_cleaves
from acks_desktop.rules.combat.profile import Stance
from acks_desktop.rules.combat.prospects import Casting, save_against
from acks_desktop.rules.tables.bestiary import Special


class NextStep(NamedTuple):
    kind: Literal["prompt", "end", "initiative", "cast", "attack", "next"]
    verb: str
    words: str
    dice: str = ""  # the real dice that it takes, in order
    figures: tuple[Line, ...] = ()
    cautions: tuple[str, ...] = ()
    who: Fighter | None = None  # who makes a roll that is due


def next_step(field: Field, selected: Sequence[Fighter], tactics: Tactics) -> NextStep:
    actor = field.actor
    if waiting := prompts.due(field):
        first = waiting[0]
        more = f" ({len(waiting) - 1} more to come)" if len(waiting) > 1 else ""
        needs = prompts.throw_for(field, first, tactics.modifier)
        return NextStep(
            kind="prompt",
            verb="Roll",
            words=first["text"] + more,
            dice=prompts.dice_for(field, first),
            figures=(needs,) if needs else _morale_figures(field, first),
            who=field.by_id.get(first["who"]),
        )
    if field.is_decided and not (actor and actor.out) and any(who.row.is_foe for who in field.fighters):
        return NextStep("end", "End the fight…", "One side has nobody left fighting")
    if actor is None:
        shown = (rounds.initiative_bonus(field, selected[0]), *_figures(field, selected[0])) if selected else ()
        return NextStep(
            kind="initiative",
            verb="Roll initiative",
            words="Declare any spells and retreats first",
            dice="d6",
            figures=shown,
        )
    if actor.row.declared == "spell":
        return NextStep(
            kind="cast",
            verb="Cast",
            words=f"{actor.name} casts {actor.row.spell or 'a spell'}",
            dice="",
            figures=_figures(field, actor),
        )
    return attack_step(field, actor, selected, tactics)


def attack_step(field: Field, actor: Fighter, selected: Sequence[Fighter], tactics: Tactics) -> NextStep:
    routine = actor.stance.routine
    others = [who for who in selected if who is not actor and (not who.out or who.will_rise)]
    condition = actor.stance.having("no_attack")
    done = f"{actor.name} has no attack left"
    if condition:
        return NextStep(
            kind="next",
            verb="Next",
            words=f"{actor.name} is {condition.lower()}",
            dice="",
            figures=_figures(field, actor),
        )
    if routine and routine.special:
        return _special_step(actor, routine.special, others, tactics)
    if others and (blow := next_blow(field, actor, others[0], tactics)):
        return _blow_step(field, actor, others[0], blow)
    if actor.row.spell:
        done = f"Give the effects of {actor.row.spell}, then go on"
    elif actor.fixed and not actor.next_strike:
        done = f"{actor.name} holds on to its victim"
    elif actor.next_strike:
        done = "Select a target, or go on to the next"
    return NextStep(kind="next", verb="Next", words=done, dice="", figures=_figures(field, actor))


def _morale_figures(field: Field, prompt: prompts.Prompt) -> tuple[Line, ...]:
    """What each squad adds to the roll, if it is one for morale."""
    if prompt["kind"] != "morale":
        return ()
    leaders = leaders_of(field)
    figures = {}
    for who in may_break(field, prompt["side"]):
        name = field.squad_names.get(who.row.squad_id, who.name)
        score = morale_score(field, who)
        led = leaders_bonus(who, leaders)
        total = score + led + prompt["modifier"]
        why = f"Morale {signed(score)}, its leader {signed(led)}, and losses {signed(prompt['modifier'])}."
        figures[name, total] = Line(name, total, why=why, rule="Morale Rolls")
    return tuple(figures.values())


def _figures(field: Field, who: Fighter) -> tuple[Line, ...]:
    return who.explain(Stance.armor_class), speed_of(field, who)


def _special_step(actor: Fighter, special: Special, targets: list[Fighter], tactics: Tactics) -> NextStep:
    """It is used as a spell is cast. The save is that of the first who is selected."""
    casting = Casting(caster=actor.stance, targets=len(targets), in_a_fight=True, modifier=tactics.modifier)
    saves = [who.explain(lambda stance: save_against(special, stance, casting)) for who in targets[:1]]
    damage = Line("Damage", 0, why=special.text, word=str(special.damage)) if special.damage else None
    return NextStep(
        kind="cast",
        verb="Use…",
        words=f"{actor.name} uses {special.name.lower()}",
        figures=tuple(filter(None, (*saves, damage))),
    )


def _blow_step(field: Field, actor: Fighter, target: Fighter, blow: Blow) -> NextStep:
    row = actor.row
    routine = actor.stance.routine
    many = len(routine.strikes) if routine else 1
    if row.cleaving:
        verb = "Cleave"
        which = f"cleave {row.cleaves + 1} of {most_cleaves(actor.profile, blow.strike)}"
    else:
        verb = "Attack"
        which = f"{blow.strike.name}, {row.strikes + 1} of {many}" if many > 1 else ""
    what = f"{blow.maneuver.name}: " if blow.maneuver else ""
    words = f"{what}{actor.name} against {target.name}{f' ({which})' if which else ''}"
    hurts = not blow.maneuver or blow.maneuver.does in ("push", "nonlethal", "overrun")
    dice = (not blow.certain and "d20", blow.save and "the target's d20", hurts and blow.dice)
    needs = Line("To hit", 0, why=f"The target is {blow.certain}.", word="certain") if blow.certain else blow.needs
    third = (
        replace(blow.save, label="Their save", why=f"Against {blow.save.label}.")
        if blow.save
        else speed_of(field, actor)
    )
    cautions = (*blow.objections, *filter(None, [blow.harmless]))
    figures = [needs]
    if hurts:
        figures.append(blow.harm)
    figures.append(third)
    return NextStep(
        kind="attack",
        verb=verb,
        words=words,
        dice=", then ".join(str(each) for each in dice if each),
        figures=tuple(figures),
        cautions=cautions,
    )

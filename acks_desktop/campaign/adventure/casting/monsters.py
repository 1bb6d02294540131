"""What a monster, or an NPC with no sheet, can use in a fight: its spells, and its breath, gaze and the like."""

from collections.abc import Iterator, Sequence
from functools import partial

from acks_desktop.campaign.adventure.casting import spells
from acks_desktop.campaign.adventure.casting.offer import Offer, Situation
from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.numbers import count
from acks_desktop.rules.bestiary.casters import Allowance, allowances
from acks_desktop.rules.roster.magic import as_cast, listed_forms, ways_to_cast
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.amounts import parse_amount
from acks_desktop.rules.tables.bestiary import Special, Spellcasting
from acks_desktop.store.tables.combat import Combatant


def key_of(special: str) -> str:
    return f"special {special}"


def key_in_hand(who: Fighter) -> str:
    """Of the spell that it has declared, or else of the special attack that it has taken up."""
    routine = who.stance.routine
    if who.row.spell:
        return spells.key_of(who.row.spell)
    return key_of(routine.special.name) if routine and routine.special and not who.row.declared else ""


def offers(view: View, situation: Situation) -> Iterator[Offer]:
    who = situation.user
    if not (situation.field and isinstance(who, Fighter)):
        return
    taken_up = [each.special for each in who.profile.routines if each.special]
    for special in (*taken_up, *(each for each in who.profile.specials if each.action and each.is_free)):
        yield _special(who, special, situation.field.fight.round)
    if who.profile.casts:
        yield from _spells(view, who, who.profile.casts)
    elif who.row.declared == "spell" and not who.character:
        yield from _spells(view, who, _granted(who))


def _granted(who: Fighter) -> Spellcasting:
    """The judge has declared a spell for one who has none. It is cast at the level of its Hit Dice."""
    return Spellcasting(level=max(1, who.profile.hit_dice), daily={who.row.spell: 0})


def _left(who: Fighter, allowance: Allowance) -> str:
    return f"{max(0, allowance.most - who.row.used.get(allowance.key, 0))} left" if allowance.most else ""


def _shortage(who: Fighter, allowance: Allowance, what: str) -> list[str]:
    is_spent = 0 < allowance.most <= who.row.used.get(allowance.key, 0)
    return [f"{who.name} has only {count(allowance.most, 'use')} of {what} a day."] if is_spent else []


def _spend(tx: Tx, combatant_id: int, allowance: Allowance) -> None:
    row = tx.get(Combatant, combatant_id)
    row.used = row.used | {allowance.key: row.used.get(allowance.key, 0) + 1}


def _special(who: Fighter, special: Special, now: int) -> Offer:
    allowance = Allowance(special.name, special.uses)
    ready = f"{special.name} ready"  # counts up to the round in which it next is
    cautions = _shortage(who, allowance, special.name.lower())
    if who.row.used.get(ready, 0) > now:
        cautions.append(f"{special.name} is not ready again until round {who.row.used[ready]}.")

    def spend(tx: Tx) -> None:
        """With none left for the next round, it goes back to its first attack."""
        _spend(tx, who.id, allowance)
        row = tx.get(Combatant, who.id)
        if special.recharge:
            row.used = row.used | {ready: now + special.recharge}
        if special.recharge or 0 < special.uses <= row.used[special.name]:
            row.routine = 0

    ways = {way.name: special.passed_to(way).but(is_free=special.is_free) for way in special.ways}
    return Offer(
        key=key_of(special.name),
        name=special.name,
        left=_left(who, allowance),
        text=special.text,
        ways=ways or ({special.name: special} if special.parts else {}),
        level=who.profile.hit_dice,
        reach=f"{special.reach}'" if special.reach else "",
        spend=spend,
        cautions=partial(_fixed, cautions),
    )


def _fixed(cautions: Sequence[str], *_: object) -> list[str]:
    return list(cautions)


def _spells(view: View, who: Fighter, casts: Spellcasting) -> Iterator[Offer]:
    """What it has without a slot needs no declaring."""
    forms = {each.name: each for each in listed_forms(view.book)}
    for name, allowance in allowances(casts).items():
        if (form := forms.get(name)) is None:
            continue
        listed = view.book.spells[form.key]
        has_slot = name not in casts.daily
        left = _left(who, allowance)
        yield Offer(
            key=spells.key_of(name),
            name=name,
            left=f"{allowance.key}, {left}" if has_slot else left or "at will",
            text=as_cast(listed, form.reversed, casts.level),
            ways={way: _stronger(each, casts) for way, each in ways_to_cast(listed, form.reversed).items()},
            level=casts.level,
            reach=listed.range_of(form.reversed),
            spend=partial(_spend, combatant_id=who.id, allowance=allowance),
            is_spell=has_slot or name == who.row.spell,
            verb="casts",
            cautions=partial(_fixed, _shortage(who, allowance, f"{allowance.key} spells" if has_slot else name)),
        )


def _stronger(ability: Ability, casts: Spellcasting) -> Ability:
    if ability.heals is None or casts.heals_times == 1:
        return ability
    return ability.but(heals=parse_amount(f"({ability.heals.at(casts.level)})x{casts.heals_times}"))

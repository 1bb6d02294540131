"""What someone can use, on whom, and with what odds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from acks_desktop.campaign.adventure.casting import items, monsters, spells, talents
from acks_desktop.campaign.adventure.casting.offer import Offer, Situation, User, situation_of
from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.adventure.combat.tokens import ground_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.effects.creatures import Creature
from acks_desktop.campaign.people.health.queries import patient, timing_after_a_fight, unfit
from acks_desktop.core.numbers import signed
from acks_desktop.rules.combat.areas import area_of
from acks_desktop.rules.combat.battlefield import CELL
from acks_desktop.rules.combat.prospects import (
    Casting,
    Prospect,
    cost_in_pool,
    damage_dice,
    immunity,
    magic_resistance,
    order_in_pool,
    prospect,
    uses_pool,
)
from acks_desktop.rules.combat.ships import FEET_A_YARD
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.roster import Spell
from acks_desktop.rules.tables.treasure import ItemUse
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.treasure import HoardLot

_SOURCES = (
    spells.offers,
    monsters.offers,
    talents.offers,
    items.offers,
)


class Outlook(NamedTuple):
    who: Creature
    prospect: Prospect


def offers_of(view: View, situation: Situation) -> dict[str, Offer]:
    return {offer.key: offer for source in _SOURCES for offer in source(view, situation)}


def bears_magic_loot(view: View, who: Creature) -> bool:
    return bool(who.character and view.first(HoardLot, bearer_id=who.character.id, kind="magic"))


def users_in(view: View, party_id: int) -> dict[User, str]:
    """Those who have something to use, the casters first."""
    members = sorted(
        view.all(Character, party_id=party_id, dead=False), key=lambda who: not view.book.classes[who.class_key].magic
    )
    return {User(who.id): who.name for who in members if offers_of(view, situation_of(view, User(who.id)))}


def cures_in(view: View, users: Iterable[User]) -> list[tuple[User, Offer]]:
    """The healing that those who are fit have left. Spells come first, since they cost nothing."""
    found = []
    for user in users:
        situation = situation_of(view, user)
        if not _incapacity(view, situation.user):
            offers = offers_of(view, situation).values()
            found += [(user, offer) for offer in offers if _heals(offer) and not offer.is_spent]
    return sorted(found, key=lambda pair: not pair[1].is_spell)


def _heals(offer: Offer) -> bool:
    usual = next(iter(offer.ways.values()), None)
    return bool(usual and usual.heals and usual.helps)


def _incapacity(view: View, user: Creature) -> str:
    state = unfit(view, user.character) if user.character else user.out
    return state or user.stance.having("helpless").lower()


def _casting(situation: Situation, offer: Offer, targets: int, modifier: int = 0) -> Casting:
    return Casting(
        level=offer.level,
        caster=situation.user.stance,
        targets=max(1, targets),
        in_a_fight=situation.field is not None,
        modifier=modifier,
        is_spell=offer.is_spell,
    )


def outlooks(
    situation: Situation, offer: Offer, ability: Ability, target_ids: Sequence[int], modifier: int = 0
) -> list[Outlook]:
    """For everyone who could be a target. One who is not among `target_ids` is reckoned as the first of them."""
    usual = _casting(situation, offer, len(target_ids), modifier)
    queued = _queued(situation, ability, target_ids, usual)
    user = situation.user
    known: dict[tuple[object, ...], Prospect] = {}  # the many of a squad are alike, unless they bear conditions
    found = []
    for who in candidates(situation, ability):
        is_ally = who.side == user.side
        casting = queued.get(who.id, usual)
        alike = (id(who.stance if who.marks or who is user else who.profile), is_ally, id(casting))
        if alike not in known:
            known[alike] = prospect(ability, who.stance, casting, user.book, is_ally)
        found.append(Outlook(who, known[alike]))
    return found


def _queued(situation: Situation, ability: Ability, target_ids: Sequence[int], casting: Casting) -> dict[int, Casting]:
    """What comes before each target, where there is only so much to go round."""
    if not (ability.pool or ability.most or ability.times):
        return {}
    present = {who.id: who for who in situation.present}
    open_to = [present[each] for each in target_ids if not immunity(ability, present[each].stance, casting)]
    queued = {}
    spent = 0.0
    for who in sorted(open_to, key=lambda who: order_in_pool(who.profile)):
        queued[who.id] = replace(casting, place=open_to.index(who), pool_spent=spent)
        spent += cost_in_pool(ability, who.profile)
    return queued


def candidates(situation: Situation, ability: Ability) -> list[Creature]:
    """Those for whom it is meant come first."""
    user = situation.user
    if ability.aim == "self":
        return [user]
    on_the_dead = bool(ability.raises or ability.revives_within)
    here = [who for who in situation.present if who.out in ("", "down") or (on_the_dead and who.is_dead)]
    return sorted(here, key=lambda who: (who.side == user.side) != ability.helps)


def spell_copied_by(view: View, ability: Ability) -> Spell | None:
    return view.book.spells.get(ability.spell) if isinstance(ability, ItemUse) else None


def caught_in_area(
    view: View, situation: Situation, offer: Offer, ability: Ability, selected: Sequence[int]
) -> list[int]:
    """On tokens, friend and foe within its own area, if that is aimed at the one token that is selected."""
    field = situation.field
    if not field or len(selected) != 1 or ability.aim != "some" or ability.helps:
        return []
    spell = spell_copied_by(view, ability)
    area = area_of((ability.name, spell.name if spell else offer.name), offer.text, view.book.combat)
    here, there = (field.cell_of(field[each]) for each in (situation.user.id, selected[0]))
    if not (area and here and there) or here == there:
        return []
    feet_a_cell = CELL * (FEET_A_YARD if field.fight.outdoors else 1)
    covered = ground_of(view, field.fight).covered(area, here, (there[0] + 0.5, there[1] + 0.5), feet_a_cell)
    inside = {who.id for who in field.fighters if field.cell_of(who) in covered and not who.out}
    return [who.id for who in candidates(situation, ability) if who.id in inside]


def usual_targets(situation: Situation, ability: Ability, selected: Sequence[int] = ()) -> list[int]:
    """`selected` is those that the judge already has selected."""
    user = situation.user
    here = candidates(situation, ability)
    allies = [who for who in here if who.side == user.side]
    enemies = [who for who in here if who.side != user.side and not who.out]
    if ability.aim not in ("one", "some"):
        sides = {"self": [user], "allies": allies, "enemies": enemies, "all": allies + enemies}
        return [who.id for who in sides[ability.aim] if who.profile.is_creature]
    if ability.aim == "some" and len(selected) > 1 and situation.field and situation.field.cells:
        return [who.id for who in here if who.id in selected]  # an area takes friend and foe alike
    meant = allies if ability.helps else enemies
    chosen = [who for who in meant if who.id in selected and who is not user]
    if ability.helps:
        return [who.id for who in chosen or [_neediest(user, allies, ability)]]
    chosen = chosen or [who for who in meant if who.stance.is_among(ability.affects)][:1] or meant[:1]
    if (
        ability.aim == "some"
        and len(chosen) == 1
        and situation.field
        and (ability.pool or ability.most or not situation.field.cells)
        and isinstance(chosen[0], Fighter)
    ):
        chosen += [who for who in situation.field.squad_of(chosen[0]) if not who.out and who is not chosen[0]]
    return [who.id for who in chosen]


def afflictions(who: Creature, ability: Ability) -> list[str]:
    """The names of the conditions that it would end."""
    words = {*ability.cures, *ability.cancels, *(["wound"] if ability.raises else [])}
    return [mark.name for mark in who.marks if mark.key in words or mark.kind in words]


def _is_in_bed(who: Creature) -> bool:
    return who.hp > 0 and any(mark.kind == "rest" for mark in who.marks)


def _bar_to_healing(who: Creature, ability: Ability) -> str:
    return "" if ability.is_mundane else who.stance.has("no.magical_healing")


def _as_a_treatment(view: View, who: Creature) -> str:
    assert who.character
    timing = view.book.health.mortal.timings[timing_after_a_fight(view, who.character)]
    when = f"{timing.name.lower()}, at {signed(timing.modifier)}"
    return f"This treats {who.name} on Mortal Wounds: {when}. For another timing, use Treat first."


def _neediest(user: Creature, allies: Sequence[Creature], ability: Ability) -> Creature:
    def need(who: Creature) -> tuple[bool, bool, bool, int, bool]:
        is_afflicted = bool(afflictions(who, ability))
        is_healed = bool(ability.heals) and not _bar_to_healing(who, ability)
        is_down = is_healed and who.hp <= 0
        lost = who.most - who.hp if is_healed else 0
        return who.is_dead, is_afflicted, is_down, min(lost, 1) if _is_in_bed(who) else 2 * lost, who is user

    return max(allies, key=need, default=user)


def dice_in_order(situation: Situation, offer: Offer, ability: Ability, targets: int) -> str:
    """What it rolls, as real dice are to be typed."""
    casting = _casting(situation, offer, targets)
    level = offer.level
    found = [offer.prelude] if offer.prelude else []
    if any(magic_resistance(ability, who.stance, casting, who.book) for who in situation.present):
        found.append("a d20 for each who resists magic")
    for part in ability.parts:
        if part.affects and not any(who.stance.is_among(part.affects) for who in situation.present):
            continue
        rolls = {
            "creatures": part.most.at(level) if part.most and targets > 1 else None,
            "Hit Dice": part.pool.at(level) if part.pool and uses_pool(part, casting) else None,
            "to touch": "d20" if part.touch else None,
            "to save": ("d20" if targets == 1 else "a d20 each") if part.save else None,
            "damage": damage_dice(part, casting),
            "healing": part.heals.at(level) if part.heals else None,
        }
        shots = f"{part.times.at(level)} × " if part.times else ""
        found += [f"{shots if what == 'damage' else ''}{dice} {what}" for what, dice in rolls.items() if dice]
        if part.heals and any(who.character and who.hp <= 0 and not who.is_dead for who in situation.present):
            found.append("for one who lies untreated, a d20 and a d6 on Mortal Wounds")
        if part.raises == "restored":
            found.append("a d20 and a d6 on Tampering with Mortality")
        found += [f"{table.dice} on a table" for table in part.tables]
        if part.onset:
            found.append(f"after {part.onset.shown(level)}")
        if part.lasts:
            found.append(f"lasting {part.lasts.shown(level)}")
    return ", then ".join(dict.fromkeys(found))


def cautions(
    view: View, situation: Situation, offer: Offer, ability: Ability, targets: Sequence[Creature]
) -> list[str]:
    """The rules that this use would break. It is allowed all the same."""
    user = situation.user
    found = offer.cautions(ability, targets)
    if state := _incapacity(view, user):
        found.append(f"{user.name} is {state}, and in no state for it (Casting Spells).")
    if offer.is_spell and (gag := user.stance.has("no.spells")) and not user.character:
        found.append(f"{user.name} is {gag.lower()}, and cannot cast (Casting Spells).")
    if not offer.is_spell and (thrall := user.stance.has("no.magic_items")):
        found.append(f"{user.name} is {thrall.lower()}, and can use no magic (Monster Characteristics).")
    if offer.is_spell and user.stance.has("immune.magic") and ability.aim != "self":
        found.append("No spell passes out of an anti-magic shell (Anti-Magic Shell).")
    if ability.heals:
        bars = ((who.name, _bar_to_healing(who, ability)) for who in targets)
        found += [f"Magic cannot heal {name}: {bar.lower()}." for name, bar in bars if bar]
        fallen = (who for who in targets if who.character and patient(view, who.character.id).is_untreated)
        found += [_as_a_treatment(view, who) for who in fallen if situation.field is None]
        resting = (who.name for who in targets if _is_in_bed(who))
        found += [f"{name} is on bed rest, so healing can at most shorten it (Healing)." for name in resting]
    if ability.raises == "restored":
        living = (who for who in targets if who.character and who.hp > 0 and not who.is_dead)
        whole = (who.name for who in living if not afflictions(who, ability))
        found += [f"{name} has nothing to restore, and would only risk Tampering with Mortality." for name in whole]
    if ability.aim == "one" and not ability.times and len(targets) > 1:
        found.append(f"It takes only one target ({offer.name}).")
    if any(who.side != user.side for who in targets) and (beyond := _past_its_range(situation, offer, targets)):
        found.append(beyond)
    return found


def _past_its_range(situation: Situation, offer: Offer, targets: Sequence[Creature]) -> str:
    field = situation.field
    feet = re.fullmatch(r"([1-9]\d*)'", offer.reach)
    if field is None or not (feet or offer.reach == "touch"):
        return ""
    nearest = min((field.scene_between(situation.user, who) for who in targets), key=lambda each: each.distance)
    if nearest.distance <= (
        int(feet[1]) if feet else field.rules.reach if nearest.is_measured else field.rules.melee_distance
    ):
        return ""
    reach = field.scene.show(int(feet[1])) if feet else "touch"
    return f"The foes are {nearest.show(nearest.distance)} away, and its range is {reach} ({offer.name})."


def form_objection(monster: Monster, offer: Offer, target: Creature, is_own: bool) -> str:
    dice = monster.hit_dice.dice
    if dice > offer.level:
        return f"A form can have at most {offer.level} Hit Dice, the caster's level ({offer.name})."
    if not is_own and dice >= 2 * max(1, target.profile.hit_dice):
        return f"A form must have fewer than twice the Hit Dice of {target.name} ({offer.name})."
    return ""

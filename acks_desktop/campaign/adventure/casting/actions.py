"""Using something, in one step."""

from collections.abc import Mapping, Sequence

from acks_desktop.campaign.adventure.casting.offer import Offer, User, situation_of
from acks_desktop.campaign.adventure.casting.queries import (
    cautions,
    form_objection,
    offers_of,
    spell_copied_by,
    usual_targets,
)
from acks_desktop.campaign.adventure.casting.staging import scene_of
from acks_desktop.campaign.adventure.combat import rounds
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.adventure.combat.setup_actions import muster_summoned
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, optional
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.effects.resolving import Use
from acks_desktop.campaign.people.health.actions import MODIFIER, POINTS
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.tables.abilities import CHOSEN, Ability


def use(
    tx: Tx,
    user: User,
    offer_key: str,
    way: str = "",
    target_ids: Sequence[int] | None = None,
    *,
    saved: Mapping[int, bool] | None = None,
    points: int | None = None,
    modifier: int = 0,
    form: str = "",
    real: Sequence[int] = (),
) -> None:
    """With no `target_ids` it takes the usual ones. `saved` and `points` are the judge's rulings, in place of dice."""
    checked({"points": points, "modifier": modifier}, {"points": optional(POINTS), "modifier": MODIFIER})
    situation = situation_of(tx, user)
    offer = offers_of(tx, situation).get(offer_key)
    if offer is None:
        raise Refusal(f"{situation.user.name} has no such thing to use.", field="offer")
    ability = _chosen_way(offer, way)
    ids = usual_targets(situation, ability) if target_ids is None else list(dict.fromkeys(target_ids))
    monster = _chosen_form(tx, ability, form)
    copied = spell_copied_by(tx, ability)
    if not ability.is_free:
        offer.spend(tx)
    with scene_of(tx, situation, real) as scene:
        who = scene[situation.user.id]
        targets = [scene[each] for each in ids]
        for caution in cautions(tx, situation, offer, ability, targets):
            tx.warn(caution)
        if (
            monster
            and targets
            and (objection := form_objection(bestiary(tx)[monster], offer, targets[0], who in targets))
        ):
            tx.warn(objection)
        scene.say(_announcement(who.name, offer, way, ability), "note")
        if not ability.is_free:
            scene.befall(who, "cast" if offer.is_spell or ability.helps else "attack")
        how = Use(
            by=who,
            level=offer.level,
            is_spell=offer.is_spell,
            spell_level=min(copied.levels.values(), default=1) if copied else offer.spell_level,
            modifier=modifier,
            saved=saved or {},
            points=points,
            form=monster,
            kind=offer.kind,
            known_as=offer.known_as,
        )
        if not offer.works(scene, ability, targets, how) and ability.parts:
            tx.warn(f"{offer.name} had no target that it could affect ({offer.name}).")
        if isinstance(scene, FightEdit):
            _take_the_turn(scene, who.id, offer, ability)
    if situation.field:
        muster_summoned(tx, situation.field.fight.id)


def _chosen_way(offer: Offer, way: str) -> Ability:
    if way and way not in offer.ways:
        raise Refusal(f"{offer.name} cannot be used in that way.", field="way")
    return offer.ways[way] if way else next(iter(offer.ways.values()), Ability(name=offer.name, aim="self"))


def _chosen_form(tx: Tx, ability: Ability, form: str) -> str:
    if ability.form != CHOSEN:
        return ""
    if not form:
        raise Refusal("Choose the new form.", field="form")
    return bestiary(tx).key_of(form, field="form")


def _announcement(name: str, offer: Offer, way: str, ability: Ability) -> str:
    manner = f" ({way})" if way and len(offer.ways) > 1 else ""
    return f"{offer.name}{manner}." if ability.is_free else f"{name} {offer.verb} {offer.name}{manner}."


def _take_the_turn(edit: FightEdit, combatant_id: int, offer: Offer, ability: Ability) -> None:
    who = edit[combatant_id]
    if not ability.is_free:
        if (
            offer.is_spell
            and edit.actor
            and (who.row.declared, who.row.spell) not in (("spell", offer.name), ("spell", ""))
        ):
            edit.tx.warn(f"{offer.name} was not declared before initiative was rolled (Initiative).")
        if who.row.declared == "spell":
            who.row.declared = ""
            who.row.spell = ""
        who.row.acted = who.row.acted or edit.actor is not None
    rounds.carry_on(edit)

"""Wounds, side effects and bed rest, each of which is a condition on the sheet."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.roster.kit import stored_effects
from acks_desktop.core.dice import Cup
from acks_desktop.rules.health import numbered
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.rules.tables.health import Lasting
from acks_desktop.store.tables.roster import Character, Condition

_OTHER_SEX = {"male": "Female", "female": "Male"}


def next_peril(tx: Tx, listed: Lasting | None) -> int | None:
    peril = listed.peril if listed else None
    return tx.calendar.months_later(tx.today, peril.months) + peril.days if peril else None


def _afflict(tx: Tx, who: Character, kind: str, key: str, listed: Lasting, effects: list[Effect]) -> Condition:
    return tx.add(
        Condition(
            character_id=who.id,
            kind=kind,
            key=key,
            name=listed.name,
            note=listed.summary,
            effects=stored_effects(effects),
            peril_day=next_peril(tx, listed),
        )
    )


def add_wound(tx: Tx, who: Character, key: str, number: int = 1) -> Condition:
    """Like wounds are counted together, and enough of some make a worse one."""
    listed = tx.book.health.wounds[key]
    counted = listed.adds_up or listed.number
    if counted and (wound := tx.first(Condition, character_id=who.id, kind="wound", key=key)):
        wound.number += number
    else:
        wound = _afflict(tx, who, "wound", key, listed, list(listed.effects))
        wound.number = number
    worse = None
    if listed.adds_up and wound.number >= listed.adds_up:
        worse = add_wound(tx, who, listed.into)
        if wound.number == listed.adds_up:
            tx.delete(wound)
            return worse
        wound.number -= listed.adds_up
    wound.name = numbered(listed.name, wound.number)
    return worse or wound


def add_side_effect(tx: Tx, who: Character, key: str, cup: Cup) -> None:
    listed = tx.book.health.side_effects[key]
    if listed.cleanses:
        tx.delete(*ill_effects(tx, who))
    if listed.changes_sex:
        who.sex = _OTHER_SEX.get(who.sex.lower(), who.sex)
    effects = [
        *listed.effects,
        *(Effect(target=target, amount=-dice.roll(cup)) for target, dice in listed.rolled.items()),
    ]
    if listed.until_next_level:
        effects = [each.model_copy(update={"by_level": {who.level + 1: -each.amount}}) for each in effects]
    if listed.prime_requisite:
        primes = tx.book.classes[who.class_key].prime_requisites
        effects += [Effect(target=f"ability.{prime}", amount=listed.prime_requisite) for prime in primes[:1]]
    if listed.days != 0:
        condition = _afflict(tx, who, "boon" if listed.boon else "side_effect", key, listed, effects)
        condition.until_day = listed.days and tx.today + listed.days


def ill_effects(tx: Tx, who: Character) -> list[Condition]:
    return tx.all(Condition, character_id=who.id, kind="side_effect")


def put_to_bed(tx: Tx, who: Character, days: int, key: str = "") -> None:
    """`key` is the row of Mortal Wounds that called for it. A longer rest that is under way stands."""
    resting = tx.first(Condition, character_id=who.id, kind="rest")
    if days <= 0 or (resting and (resting.until_day or 0) >= tx.today + days):
        return
    tx.delete(*filter(None, [resting]))
    listed = Lasting(name="Bed rest", summary="Can only talk and move slowly, and regains no hit points.")
    _afflict(tx, who, "rest", key, listed, list(tx.book.health.bed_rest)).until_day = tx.today + days

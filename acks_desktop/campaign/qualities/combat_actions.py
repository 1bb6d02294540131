"""Keeping the score of a combat. The rules for hitting are lost, so the game master says what lands."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.qualities import queries
from acks_desktop.campaign.qualities.advancement_actions import award_points
from acks_desktop.campaign.qualities.game_in_play import MOST, TABLE, fighter, in_force, owner, party, record
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.qualities.tables import standard_rules
from acks_desktop.store.tables.qualities import Effect, Foe, Monster, Weapon

MOST_FOES = 100


def add_foes(
    tx: Tx, monster_id: int, number: int = 1, monster_level: int | None = None, vitality: int | None = None
) -> None:
    """What is not given is the monster's own."""
    monster = tx.get(Monster, monster_id)
    known = standard_rules().monsters
    level = monster.monster_level if monster_level is None else monster_level
    if level is None:
        raise Refusal("Type the Monster Level: the game's figure is lost.", field="monster_level")
    checked(
        {"number": number, "monster_level": level} | ({} if vitality is None else {"vitality": vitality}),
        {
            "number": whole("The number", 1, MOST_FOES),
            "monster_level": whole("The Monster Level", 0, MOST),
            "vitality": whole("Vitality", 1, MOST),
        },
    )
    present = len(tx.all(Foe, monster_id=monster_id))
    for place in range(present + 1, present + number + 1):
        name = f"{monster.name} {place}" if present + number > 1 else monster.name
        tx.add(Foe(monster_id=monster_id, name=name, monster_level=level, vitality=vitality or monster.vitality))
    record(tx, f"The party met {number} × {monster.name}")
    for hero in party(tx):
        if monster.key in known and hero.class_key == known[monster.key].repels:
            tx.warn(f"{hero.name} cannot close with the {monster.name}, and can fight it only with ranged weapons.")


def wound(tx: Tx, target: Link, points: int) -> None:
    """A blow that landed, even for no damage, wakes a sleeper. A foe with no Vitality left is defeated."""
    checked({"points": points}, {"points": whole("The Vitality lost", 0, MOST)})
    who = fighter(tx, target)
    items = standard_rules().items
    text = f"{who.name} lost {points} Vitality"
    if who.vitality is not None:
        who.vitality = max(0, who.vitality - points)
        text += f", and has {who.vitality or 'none'} left"
        if isinstance(who, Foe) and not who.vitality:
            who.defeated = True
    asleep = [each for each in in_force(tx, **owner(who)) if each.key in items and items[each.key].ended_by_a_blow]
    tx.delete(*asleep)
    record(tx, text + (". The blow ends the sleep" if asleep else ""), who)


def set_defeated(tx: Tx, foe_ids: Sequence[int], defeated: bool = True) -> None:
    for foe_id in foe_ids:
        tx.get(Foe, foe_id).defeated = defeated


def roll_damage(tx: Tx, source: Link, real: Sequence[int] = ()) -> int:
    """Of a `weapon` or a `foe`."""
    if source.subject == Subject.FOE:
        foe = tx.get(Foe, source.id or 0)
        name = foe.name
        damage = queries.fighting(tx, foe).damage
    else:
        weapon = tx.get(Weapon, source.id or 0)
        shown = queries.sheet(tx, weapon.hero_id)
        if shown.stats.transformed:
            raise Refusal(f"{shown.hero.name} cannot use a weapon while transformed.")
        name = f"{shown.hero.name}'s {weapon.name}"
        damage = next(each.damage for each in shown.weapons if each.weapon.id == weapon.id)
    if damage is None:
        raise Refusal(f"The damage of {name} is lost. Fill it in under Monsters.")
    cup = tx.free_cup(real)
    total = damage.roll(cup)
    tx.log_roll(cup, f"{name} did {total} damage ({damage.text})", TABLE)
    return total


def end_combat(tx: Tx) -> None:
    """The party shares the Monster Levels of the defeated. The other foes got away, and give nothing."""
    foes = tx.all(Foe)
    beaten = [foe.monster_level for foe in foes if foe.defeated]
    if sum(beaten):
        award_points(tx, sum(beaten), f"defeating {count(len(beaten), 'foe')}", shared=True)
    else:
        record(tx, "The combat ended, with no Adventure Points won")
    tx.delete(*tx.all(Effect, until="combat"), *foes)

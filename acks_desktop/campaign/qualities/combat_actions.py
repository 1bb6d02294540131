"""A combat: the foes, each blow in its turn, wounds, and the points at its end."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of, whole
from acks_desktop.campaign.qualities import queries
from acks_desktop.campaign.qualities.advancement_actions import award_points
from acks_desktop.campaign.qualities.game_in_play import (
    MOST,
    TABLE,
    fighter,
    game_of,
    in_force,
    owner,
    party,
    play,
    record,
)
from acks_desktop.campaign.qualities.lineup import (
    Contender,
    exchange_of,
    is_repelled,
    lineup,
    next_to_act,
    usual_means,
    usual_target,
)
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.qualities.blows import exchange_blow
from acks_desktop.qualities.tables import standard_rules
from acks_desktop.store.tables.qualities import Effect, Foe, Hero, Monster, Turn, Weapon

MOST_FOES = 100
SURPRISES = {"": "Nobody", "party": "The party", "foes": "These foes"}


def add_foes(
    tx: Tx,
    monster_id: int,
    number: int = 1,
    monster_level: int | None = None,
    vitality: int | None = None,
    unready: str = "",
) -> None:
    """What is not given is the monster's own. `unready` is one of `SURPRISES`."""
    monster = tx.get(Monster, monster_id)
    known = standard_rules().monsters
    level = monster.monster_level if monster_level is None else monster_level
    if level is None:
        raise Refusal("Type the Monster Level, which is blank for this monster.", field="monster_level")
    checked(
        {"number": number, "monster_level": level} | ({} if vitality is None else {"vitality": vitality}),
        {
            "number": whole("The number", 1, MOST_FOES),
            "monster_level": whole("The Monster Level", 0, MOST),
            "vitality": whole("Vitality", 1, MOST),
        },
    )
    checked({"unready": unready}, {"unready": one_of("a side", SURPRISES)})
    first = tx.next_id(Foe)
    present = len(tx.all(Foe, monster_id=monster_id))
    for place in range(present + 1, present + number + 1):
        name = f"{monster.name} {place}" if present + number > 1 else monster.name
        tx.add(Foe(monster_id=monster_id, name=name, monster_level=level, vitality=vitality or monster.vitality))
    for each in _enrolled(tx):
        if unready == ("foes" if each.is_foe else "party") and (not each.is_foe or each.who.id >= first):
            each.turn.unready = True
    record(tx, f"The party met {number} × {monster.name}")
    for hero in party(tx):
        if monster.key in known and hero.class_key == known[monster.key].repels:
            tx.warn(f"{hero.name} cannot close with the {monster.name}, and can fight it only with ranged weapons.")


def _enrolled(tx: Tx) -> list[Contender]:
    """The lineup, once each has a turn and its die."""
    for each in lineup(tx):
        if not each.turn.id:
            each.turn.tie_die = tx.free_cup().roll(game_of(tx).figure("blow_die"))
            tx.add(each.turn)
    return lineup(tx)


def _carry_on(tx: Tx) -> None:
    """To the next round, once everyone has acted."""
    everyone = lineup(tx)
    if everyone and not next_to_act(everyone) and any(each.turn.blows for each in everyone):
        play(tx).round += 1
        tx.execute("UPDATE qualities_turn SET blows = 0, parries = 0")


def _acting(tx: Tx) -> tuple[Contender, list[Contender]]:
    _carry_on(tx)
    everyone = _enrolled(tx)
    if (actor := next_to_act(everyone)) is None:
        raise Refusal("Nobody can act." if everyone else "There is no combat. Add some foes.")
    return actor, everyone


def pass_turn(tx: Tx) -> None:
    """For a spell, a potion or flight. Whoever was caught unready is ready afterwards."""
    actor, _ = _acting(tx)
    record(tx, f"{actor.who.name} {'gets ready' if actor.turn.unready else 'strikes no blow'}", actor.who)
    actor.turn.unready = False
    actor.turn.blows = actor.attacks
    _carry_on(tx)


def strike(tx: Tx, target: Link | None = None, means: int | None = None, real: Sequence[int] = ()) -> None:
    """By whoever's turn it is, with one of his or her arms, by its place. Someone unready gets ready instead."""
    actor, everyone = _acting(tx)
    if actor.turn.unready:
        pass_turn(tx)
        return
    victim = next((each for each in everyone if each.id == target), None) if target else usual_target(actor, everyone)
    if victim is None or victim.is_out or victim is actor:
        raise Refusal(f"Choose somebody else who is still fighting, for {actor.who.name} to strike.", field="target")
    if means is not None:
        checked({"means": means}, {"means": whole("The weapon", 0, len(actor.arms) - 1)})
    arm = usual_means(actor, victim) if means is None else actor.arms[means]
    if is_repelled(actor, victim) and not arm.is_ranged:
        tx.warn(f"{actor.who.name} cannot close with the {victim.who.name}, and can fight it only with ranged weapons.")
    cup = tx.free_cup(real)
    blow = exchange_blow(exchange_of(tx, actor, victim, arm), cup, game_of(tx))
    victim.turn.parries += blow.is_parry_spent
    actor.turn.sqlmodel_update({"blows": actor.turn.blows + 1, "target_id": victim.turn.id, "weapon_id": arm.weapon_id})
    told = f"{actor.who.name} {'shoots' if arm.is_ranged else 'strikes'} at {victim.who.name}, and {blow.told}"
    hurt = "" if blow.points is None else f". {_hurt(tx, victim.who, blow.points)}"
    record(tx, told + hurt, victim.who if actor.is_foe else actor.who, cup)
    _carry_on(tx)


def wound(tx: Tx, target: Link, points: int) -> None:
    checked({"points": points}, {"points": whole("The Vitality lost", 0, MOST)})
    who = fighter(tx, target)
    record(tx, _hurt(tx, who, points), who)
    _carry_on(tx)


def _hurt(tx: Tx, who: Hero | Foe, points: int) -> str:
    """A blow that landed, even for no damage, wakes a sleeper. A foe with no Vitality left is defeated."""
    items = standard_rules().items
    text = f"{who.name} lost {points} Vitality"
    if who.vitality is not None:
        who.vitality = max(0, who.vitality - points)
        text += f", and has {who.vitality or 'none'} left"
        if isinstance(who, Foe) and not who.vitality:
            who.defeated = True
    asleep = [each for each in in_force(tx, **owner(who)) if each.key in items and items[each.key].ended_by_a_blow]
    tx.delete(*asleep)
    return text + (". The blow ends the sleep" if asleep else "")


def set_defeated(tx: Tx, foe_ids: Sequence[int], defeated: bool = True) -> None:
    for foe_id in foe_ids:
        tx.get(Foe, foe_id).defeated = defeated
    _carry_on(tx)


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
        raise Refusal(f"The damage of {name} is blank. Fill it in under Monsters.")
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
    tx.delete(*tx.all(Turn), *tx.all(Effect, until="combat"), *foes)
    play(tx).round = 1

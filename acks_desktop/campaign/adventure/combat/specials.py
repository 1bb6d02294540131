"""What sets off a monster's special abilities by themselves: its hits, hits on it, nearness, and the sun.

There is no battle map, so the near are those who trade blows with it, and all its foes once the distance is in reach.
"""

from acks_desktop.campaign.adventure.combat import ruining
from acks_desktop.campaign.adventure.combat.field import Fighter, severed
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.people.effects.resolving import confront
from acks_desktop.rules.combat.blows import Blow
from acks_desktop.rules.combat.profile import Strike
from acks_desktop.rules.combat.prospects import Casting, immunity
from acks_desktop.rules.tables.amounts import parse_amount
from acks_desktop.rules.tables.bestiary import Special

_ALL = 100  # percent


def hit_on(target: Fighter, attack: str) -> str:
    """As a combatant's row remembers it."""
    return f"{attack} on {target.id}"


def after_a_hit(edit: FightEdit, who: Fighter, target: Fighter, blow: Blow, die: int, points: int) -> None:
    """What the hit brings with it. `die` is 0 if it needed no throw."""
    weapon = blow.strike
    if weapon.listed:
        who.row.landed = [*who.row.landed, hit_on(target, weapon.name)]
    for special in who.profile.brought_by(weapon):
        if special.mauls:
            who.spend(hit_on(target, special.name), points)
        is_meant = not special.affects or target.stance.is_among(special.affects)
        if is_meant and _is_earned(edit, who, target, special, blow, die) and _by_chance(edit, special):
            if special.ruins and special.ruins.what == "armor":
                ruining.ruin_armor(edit, target, special.ruins)
            _bring_on(edit, target, _gripping(special, weapon), who)


def _is_earned(edit: FightEdit, who: Fighter, target: Fighter, special: Special, blow: Blow, die: int) -> bool:
    if die < special.on_roll and not (special.by_margin and die >= blow.needs.value + special.by_margin):
        return False
    if special.hits > 1 and who.row.landed.count(hit_on(target, blow.strike.name)) != special.hits:
        return False
    if special.charging and not who.mark("charging"):
        return False
    if not special.mauls:
        return True
    taken = sum(each.row.used.get(hit_on(target, special.name), 0) for each in edit.fighters)
    return taken * _ALL >= special.mauls * target.most and edit.is_first(hit_on(target, special.name))


def _by_chance(edit: FightEdit, special: Special) -> bool:
    return special.chance == _ALL or edit.cup.roll(_ALL) <= special.chance


def _gripping(special: Special, weapon: Strike) -> Special:
    """A grip that has no damage of its own goes on doing that of the limbs."""
    if special.ongoing and special.damage is None and weapon.dice:
        return special.but(damage=parse_amount("+".join([str(weapon.dice)] * special.hits)))
    return special


def _bring_on(edit: FightEdit, target: Fighter, special: Special, by: Fighter) -> None:
    if special.parts and target.profile.is_creature and not target.is_dead:
        confront(edit, target, special, by)


def after_being_hit(edit: FightEdit, who: Fighter, attacker: Fighter, blow: Blow, points: int) -> None:
    """What befalls it, and whoever has touched it."""
    edit.provoke(who, blow.natures, blow.dice.number if blow.dice else 0)
    if blow.strike.missile:
        return
    for special in who.profile.specials:
        if 0 < special.severed_by <= points and "edged" in blow.natures:
            _sever(edit, who, attacker, special)
        is_right = not special.by or not set(special.by).isdisjoint(blow.natures)
        if special.when == "struck" and special.aim != "self" and is_right and _by_chance(edit, special):
            if special.ruins and special.ruins.what == "weapon":
                ruining.ruin_weapon(edit, attacker, blow.strike, special.ruins)
            _bring_on(edit, attacker, special, who)


def _sever(edit: FightEdit, who: Fighter, attacker: Fighter, special: Special) -> None:
    """A limb that holds the attacker, or else one that holds a friend."""
    for victim in (attacker, *edit.fighters):
        if limb := next((mark for mark in victim.marks if mark.by == who.id and mark.name == special.name), None):
            edit.end(victim, [limb])
            who.spend(severed(special))
            edit.say(f"The blow cuts off a limb that held {victim.name}.", "good")
            return


def on_meeting(edit: FightEdit, attacker: Fighter, target: Fighter, *, in_melee: bool) -> None:
    """Whoever attacks a gazer from any distance meets its eyes."""
    for special in target.profile.specials:
        if special.when == "near" and (in_melee or "gaze" in special.nature):
            _come_near(edit, attacker, special, target)
    for special in attacker.profile.specials:
        if special.when == "near" and in_melee:
            _come_near(edit, target, special, attacker)


def spread_auras(edit: FightEdit) -> None:
    """At the start of a round, and when someone arrives. The surprised meet a gaze."""
    for who in edit.fighters:
        for special in who.profile.specials:
            if who.out or not special.when:
                continue
            if special.when == "sunlit" and edit.scene.sunlit and _is_new(who, who, special):
                confront(edit, who, special)
            for target in edit.enemies_of(who) if special.when == "near" else ():
                is_in_reach = special.reach > 0 and edit.scene_between(who, target).distance <= special.reach
                if is_in_reach or ("gaze" in special.nature and target.mark("surprised")):
                    _come_near(edit, target, special, who)


def _is_new(who: Fighter, target: Fighter, special: Special) -> bool:
    """Whether it is yet to touch the target this round. From now on it has."""
    touch = hit_on(target, special.name)
    if is_new := touch not in who.row.landed:
        who.row.landed = [*who.row.landed, touch]
    return is_new


def _come_near(edit: FightEdit, target: Fighter, special: Special, who: Fighter) -> None:
    is_shut = "gaze" in special.nature and who.stance.having("helpless")
    if who.out or target.out or is_shut or immunity(special, target.stance, Casting()):
        return
    if edit.is_first(hit_on(target, special.name)) if special.once else _is_new(who, target, special):
        _bring_on(edit, target, special, who)

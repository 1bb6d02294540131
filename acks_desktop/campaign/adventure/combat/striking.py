"""Carrying out one attack. The dice are the d20, then the target's save against a maneuver, then the damage."""

from dataclasses import replace

from acks_desktop.campaign.adventure.combat import ruining, specials
from acks_desktop.campaign.adventure.combat.field import WARD_BROKEN, Field, Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.adventure.combat.poisoned_weapons import envenom
from acks_desktop.campaign.people.effects.resolving import Use, confront, resolve, strikes_an_image
from acks_desktop.campaign.people.roster.ammunition import shoot
from acks_desktop.campaign.people.roster.item_actions import remove_item
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.combat.blows import Blow, Dealings, Tactics, hurts_the_brawler, most_cleaves, plan_blow
from acks_desktop.rules.combat.defences import damage_taken, why_damage_differs
from acks_desktop.rules.combat.enchantments import enchanted, kindled
from acks_desktop.rules.combat.profile import Strike
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.rules.roster.build import ON_PERSON
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import DEATH, DRAIN, Ability
from acks_desktop.rules.tables.amounts import parse_amount
from acks_desktop.rules.tables.combat import Maneuver
from acks_desktop.store.tables.roster import Item

_TRIED = "any attack"
_BEHEADING = Ability(name="Beheading", save="poison_death", magic=True, inflicts=DEATH)


def next_blow(field: Field, who: Fighter, target: Fighter, tactics: Tactics) -> Blow | None:
    """A cleave is a plain attack. A charge goes on through the whole routine, for a rider and a mount alike."""
    if (strike := who.next_strike) is None:
        return None
    charge = who.mark("charging")
    if charge and charge.since == field.fight.round:
        tactics = replace(tactics, charge=True)
    if who.row.cleaving:
        tactics = replace(tactics, maneuver="")
    strike = kindled(strike, who.arms.get(strike.name), target.stance)
    dealings = Dealings(
        holds=bool((hold := target.mark("held")) and hold.by == who.id),
        is_first=specials.hit_on(target, _TRIED) not in who.row.used,
        has_hit=any(each.endswith(specials.hit_on(target, "")) for each in who.row.landed),
        shots=who.row.used.get(strike.name, 0),
    )

    def planned(book: Rulebook) -> Blow:
        attacker = who.stance_under(book)
        scene = field.scene_between(who, target)
        blow = plan_blow(attacker, strike, target.stance_under(book), tactics, scene, dealings, book.combat)
        if target.will_rise:
            blow = replace(blow, certain="down")
        for magic in filter(None, map(who.arms.get, (strike.name, strike.shot))):
            blow = enchanted(blow, magic, target.profile, book.combat)
        return blow

    return with_marks(planned, field.book)


def strike(edit: FightEdit, who: Fighter, target: Fighter, tactics: Tactics) -> None:
    blow = next_blow(edit, who, target, tactics)
    row = who.row
    if blow is None:
        raise Refusal(f"{who.name} has no attack left this round.")
    if target is who:
        raise Refusal(f"Select the target: {who.name} is the one attacking.")
    if target.out and not target.will_rise:
        raise Refusal(f"{target.name} is out of the fight. Select another target.")
    if not _dares(edit, who, target):
        return
    _set_out(edit, who, target, blow, tactics)
    if strikes_an_image(edit, target):
        row.strikes += not row.cleaving
        row.cleaving = False
        return
    die = 0 if blow.certain else edit.cup.roll(20)
    how = blow.maneuver.name.lower() if blow.maneuver else "cleave" if row.cleaving else blow.strike.name
    thrown = f"{how}, {blow.certain}" if blow.certain else f"{how}, {die} against {blow.needs.text}"
    counts = True
    if not (blow.certain or blow.hits(die)):
        edit.say(f"{who.name} misses {target.name} ({thrown}).", "miss")
        if blow.strike.key in edit.rules.flasks.keys:
            _spill(edit, who, target, blow, die)
    elif blow.maneuver and blow.maneuver.does != "nonlethal":
        counts = _maneuver(edit, who, target, blow, blow.maneuver, f"{who.name} closes with {target.name} ({thrown})")
    else:
        _land(edit, who, target, blow, die, f"{who.name} hits {target.name} ({thrown})")
    wounds = (blow.certain or blow.hits(die)) and not (blow.maneuver or blow.harmless)
    specials.on_meeting(edit, who, target, in_melee=not blow.strike.missile)
    envenom(edit, who, target if wounds else None, blow.strike, die)
    if row.cleaving:
        row.cleaves += 1
    else:
        row.strikes += counts
    felled = bool(target.out) and blow.certain != "down" and not who.out and bool(edit.enemies_of(who))
    row.cleaving = felled and row.cleaves < most_cleaves(who.profile, blow.strike)
    if who.profile.reload:
        edit.afflict(who, "reloading", who.profile.reload - 1)


def _dares(edit: FightEdit, who: Fighter, target: Fighter) -> bool:
    """Each attacker has one save against a sanctuary. One who fails must choose another target."""
    if (sanctuary := target.mark("sanctuary")) is None:
        return True
    barred = f"{who.name} is barred by {sanctuary.name.lower()} from {target.name}"
    if barred in edit.fight.tested:
        edit.tx.warn(f"{who.name} failed the save, and will not attack {target.name} (Sanctuary).")
    elif edit.is_first(f"{who.name} tries the sanctuary of {target.name}"):
        needs = who.stance.save("spells", True)
        die = edit.cup.roll(20)
        made = edit.book.rulings.makes(die, needs.value)
        edit.say(
            f"{who.name} {'dares' if made else 'does not dare'} attack {target.name} ({die} against {needs.text})."
        )
        return made or not edit.is_first(barred)
    return True


def _set_out(edit: FightEdit, who: Fighter, target: Fighter, blow: Blow, tactics: Tactics) -> None:
    mount = edit.mount_of(who)
    who.row.target_id = target.id
    edit.own_up(blow.needs, blow.harm, blow.save)
    for objection in blow.objections:
        edit.tx.warn(f"{who.name}: {objection}")
    if mount and who.character and "riding" not in who.profile.ranks:
        edit.tx.warn(f"{who.name} needs Riding to attack from the saddle (Mounted Attacks).")
    if not blow.strike.missile:
        if who.profile.is_creature and target.profile.is_creature:
            _close_in(edit, who)
        if (turned := target.mark("turned")) and turned.by == who.id:
            edit.unmark(target, "turned")
            edit.say(f"{who.name} attacks {target.name}, which breaks the turning.", "note")
        for each in filter(None, [who, mount, *edit.carried_by(who)] if tactics.charge else []):
            if each.profile.is_creature and (each is who or who.profile.is_creature):
                edit.afflict(each, "charging")
    if who.stance.has("no.enchanted_touch") and "enchanted" in target.profile.types and edit.is_first(WARD_BROKEN):
        edit.say("That attack lets enchanted creatures touch the protected.", "note")
    edit.befall(who, "attack")
    _use_up(edit, who, blow.strike)
    if (listed := blow.strike.listed) and listed.first_bonus:
        who.spend(specials.hit_on(target, _TRIED))
    if listed and listed.supply:
        who.spend(listed.name)


def _use_up(edit: FightEdit, who: Fighter, weapon: Strike) -> None:
    """A shot or a flask. With the last flask or magic arrow gone, the plain bow or the first weapon is in hand."""
    if who.character and weapon.missile and not weapon.shot:
        shoot(edit.tx, who.character, weapon.key, silver=weapon.silver)
    if not who.character or not (weapon.shot or weapon.key in edit.rules.flasks.keys):
        return
    owned = edit.tx.all(Item, character_id=who.character.id, name=weapon.shot or weapon.name)
    at_hand = [each for each in owned if each.place in ON_PERSON]
    if sum(each.quantity for each in at_hand) == 1:
        firsts = (each.strikes[0] for each in who.profile.routines)
        plain = (place for place, each in enumerate(firsts) if each.name == weapon.name and each.missile)
        who.take_up(next(plain) if weapon.shot else 0)
    if at_hand:
        remove_item(edit.tx, at_hand[0].id, 1)


def _close_in(edit: FightEdit, who: Fighter) -> None:
    """Only the first blow does it, so that a distance which the judge gives afterward stands."""
    near = edit.rules.melee_distance
    if edit.is_first("melee") and edit.fight.distance > near and not edit.cells:
        run = (edit.mount_of(who) or who).stance.speed * edit.book.characters.load.combat_divisor
        if edit.fight.distance > run + near:
            apart = edit.scene.show(edit.fight.distance)
            edit.tx.warn(f"The sides were {apart} apart, and {who.name} can charge {edit.scene.show(run)} (Charging).")
        edit.fight.distance = near
        edit.say(f"Melee is joined, and missiles are now at {edit.scene.show(near)}.", "miss")


def _land(edit: FightEdit, who: Fighter, target: Fighter, blow: Blow, die: int, told: str) -> None:
    before = target.hp
    _wound(edit, who, target, blow, die, told)
    points = max(0, before - target.hp)
    if not (blow.harmless or target.is_dead):
        specials.after_a_hit(edit, who, target, blow, die, points)
    specials.after_being_hit(edit, target, who, blow, points)


def _wound(edit: FightEdit, who: Fighter, target: Fighter, blow: Blow, die: int, told: str) -> None:
    weapon = blow.strike
    rules = edit.rules
    if blow.harmless and blow.extra:
        edit.hurt(target, blow.extra.roll(edit.cup), told=f"{told}, and its magic alone does")
        return
    if blow.harmless:
        edit.say(f"{told}, to no effect. {blow.harmless}", "miss")
        return
    points = blow.damage(die, edit.cup, rules) + (blow.extra.roll(edit.cup) if blow.extra else 0)
    if who.stance.has("no.heavy_blows"):
        points = min(points, rules.least_damage)
    if weapon.brawl and hurts_the_brawler(who.profile, target.profile, rules):
        edit.hurt(who, points, True, f"{told}, but strikes metal, and takes")
        return
    if not target.profile.is_creature and not weapon.structure:
        points //= rules.ships.points_a_shp
    if blow.dice:
        points = damage_taken(points, blow.dice.number, blow.natures, target.stance)
        if why := why_damage_differs(blow.natures, target.stance):
            told = f"{told}, who {why},"
        edit.hurt(target, points, blow.nonlethal, f"{told} for", blow.natures)
    else:
        edit.say(f"{told}.", "hit")
    if weapon.note and target.profile.is_creature:
        edit.say(weapon.note, "note")
    if blow.slays and target.out != "dead":
        edit.say(f"{weapon.shot} was made to slay such a foe.", "note")
        edit.remove(target, "dead")
    if target.out == "dead":
        return
    if blow.beheads and die == 20:
        confront(edit, target, _BEHEADING.but(spares=rules.headless))
    if blow.drains:
        resolve(edit, Ability(name=weapon.name, inflicts=DRAIN, levels=blow.drains), [target], Use(who))
    if weapon.key in rules.flasks.keys:
        edit.afflict_for_rounds(target, "burning", rules.flasks.burns_for, _flames(blow))
    elif weapon.burns:
        edit.afflict(target, "burning" if target.profile.is_creature else "ablaze", ability=_flames(blow))


def _flames(blow: Blow) -> Ability:
    """Or holy water, which burns the undead in the same way."""
    nature = ("fire",) if blow.strike.burns else blow.strike.nature
    return Ability(damage=parse_amount(str(blow.dice)), ongoing=True, nature=nature)


def _spill(edit: FightEdit, who: Fighter, target: Fighter, blow: Blow, die: int) -> None:
    """A flask that missed: a fumble, a splash, or a throw gone wide."""
    rules = edit.rules
    is_holy = blow.strike.key == edit.rules.flasks.holy
    if die == 1 and not is_holy:
        edit.hurt(who, blow.damage(die, edit.cup, rules), told=f"{who.name} fumbles the oil, and takes")
        edit.afflict_for_rounds(who, "burning", rules.flasks.burns_for, _flames(blow))
    elif die > 1 and die >= blow.needs.value - blow.ac:
        edit.say("It bursts close by, and splashes everyone within 5′.", "note")
        if not blow.harmless:
            splash = parse_amount(str(rules.flasks.splash))
            confront(
                edit, target, Ability(name="The splash", save="blast_breath", damage=splash, nature=blow.strike.nature)
            )
    else:
        hour = rules.flasks.direction.roll(edit.cup)
        feet = rules.flasks.scatter[blow.band].roll(edit.cup)
        edit.say(f"It lands {feet}′ from {target.name}, at {hour} o'clock.", "note")


def _maneuver(edit: FightEdit, who: Fighter, target: Fighter, blow: Blow, maneuver: Maneuver, told: str) -> bool:
    """Gives whether it used up an attack."""
    if blow.save is None:
        edit.say(f"{told}.", "hit")
        edit.remove(target, "dead")
        return True
    if maneuver.does == "sunder" and blow.harmless:
        edit.say(f"{told}: no effect. {blow.harmless}", "miss")
        return True
    if maneuver.inflicts == "held" and target.stance.has("immune.held"):
        edit.say(f"{told}, but can get no grip.", "miss")
        return True
    saved = edit.tx.book.rulings.makes(die := edit.cup.roll(20), blow.save.value)
    told += f": {'saves' if saved else 'fails to save'}, {die} against {blow.save.text}"
    if saved and maneuver.does == "overrun":
        _land(edit, who, target, blow, 0, f"{told}, blocks the way, and is hit")
    elif saved:
        edit.say(f"{told}.", "miss")
    else:
        if maneuver.does == "sunder":
            told += f". {edit.rules.conditions[maneuver.inflicts].name}"
        elif maneuver.inflicts:
            told += f". {edit.afflict(target, maneuver.inflicts, by=who).name}"
        elif maneuver.does == "push":
            told += f". Forced back {replace(blow, multipliers=()).damage(0, edit.cup, edit.rules)}′"
        else:
            told += f". {who.name} goes through, and may still attack"
        edit.say(f"{told}.", "hit")
        if maneuver.does == "sunder":
            _sunder(edit, target, maneuver)
        edit.shake(target)
        if maneuver.ends_hold and blow.certain == "held":
            edit.unmark(target, "held")
    return saved or maneuver.does != "overrun"


def _sunder(edit: FightEdit, target: Fighter, maneuver: Maneuver) -> None:
    routine = target.stance.routine
    if maneuver.inflicts == "broken_shield":
        ruining.break_shield(edit, target)
    else:
        ruining.break_weapon(edit, target, routine.strikes[0] if routine and routine.strikes else None)

"""Starting a fight, bringing others into it, and ending it."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import TypedDict, Unpack

from acks_desktop.campaign.adventure.aftermath.actions import take_hoard
from acks_desktop.campaign.adventure.aftermath.stashes import leave_lying
from acks_desktop.campaign.adventure.combat import fight_results, rounds
from acks_desktop.campaign.adventure.combat.field import SIDES, Field, Fighter, written
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.queries import COUNTINGS, defeated, log_of
from acks_desktop.campaign.adventure.combat.specials import spread_auras
from acks_desktop.campaign.adventure.combat.surroundings import grounds, is_in_the_dark, sinkhole_under
from acks_desktop.campaign.adventure.combat.survivors import call_out
from acks_desktop.campaign.adventure.combat.tokens import seat_newcomers
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, one_of, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.effects.passing import pass_party_time
from acks_desktop.campaign.people.health.recovery import go_on_dying
from acks_desktop.campaign.people.hirelings.queries import morale_of
from acks_desktop.campaign.people.parties.pacing import keep_damage
from acks_desktop.campaign.people.parties.whereabouts import party_is_away
from acks_desktop.campaign.people.proficiencies import familiars
from acks_desktop.campaign.records.journal.mentions import happened_to_party
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import capitalized, clean_name
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.bestiary.casters import prepared
from acks_desktop.rules.bestiary.dragons import roll_dragons
from acks_desktop.rules.bestiary.statistics import roll_hit_points
from acks_desktop.rules.combat.lasting import rounds_in, whole_units
from acks_desktop.rules.combat.monsters import monster_profile
from acks_desktop.rules.combat.people import person_profile
from acks_desktop.rules.combat.profile import Mark, Profile
from acks_desktop.rules.combat.ships import engine_profile, vessel_profile
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.rules.roster.levels import modifier
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.bestiary import Monster, Spellcasting
from acks_desktop.rules.tables.monster_notation import plural
from acks_desktop.store.tables.combat import Combatant, Fight, Squad
from acks_desktop.store.tables.proficiencies import Familiar
from acks_desktop.store.tables.roster import Character, Condition, Party
from acks_desktop.store.tables.treasure import Hoard

MOST_COMBATANTS = 2000
_MOST_SUMMONED = 200
_DISTANCE = whole("The distance", 0, 1_000_000)


class FightChanges(TypedDict, total=False):
    title: str
    distance: int
    sinkhole: str
    outdoors: bool
    dark: bool
    sunlit: bool


def start_fight(
    tx: Tx,
    party_id: int | None,
    foes: Sequence[Foe],
    *,
    title: str = "",
    distance: int = 30,
    outdoors: bool = False,
    surprised: Collection[int] = (),
    followers_surprised: bool = False,
    foes_surprised: bool = False,
    sinkhole: str | None = None,
    hoard_id: int | None = None,
) -> int:
    """`surprised` is characters' ids, and `distance` is in feet, or yards `outdoors`.

    If the party is in a fight, the foes join that one.
    """
    checked({"distance": distance}, {"distance": _DISTANCE})
    party = tx.get(Party, party_id) if party_id else None
    fight = tx.first(Fight, party_id=party.id if party else None)
    if is_new := fight is None:
        ground = sinkhole_under(tx, party_id) if sinkhole is None else sinkhole
        fight = tx.add(Fight(party_id=party.id if party else None, title="", distance=distance, sinkhole=ground))
        fight.outdoors = outdoors
        fight.dark = is_in_the_dark(tx, party_id)
        for member in tx.all(Character, party_id=party.id, dead=False) if party else ():
            if all(foe.character_id != member.id for foe in foes):
                _enlist(tx, fight, member, "party")
    assert fight
    fight.hoard_id = fight.hoard_id or hoard_id
    joined = [each for foe in foes for each in _bring(tx, fight, foe, "foes")]
    with FightEdit(tx, fight.id) as edit:
        arrivals = [edit[each] for each in joined]
        first_squad = edit.squad_of(arrivals[0]) if arrivals else []
        fight.title = fight.title or line(title)[:120] or _roll_call(edit, first_squad) or "A fight"
        if is_new:
            edit.say("Round 1", "round")
        if is_new and fight.dark:
            edit.say("Nothing is lit, so the fight is in the dark. Change that under More, Title and ground.", "note")
        if is_new:
            fight.sunlit = outdoors and not any(it.when == "sunlit" for who in arrivals for it in who.profile.specials)
        for who in edit.fighters:
            if who.row.character_id in surprised or (foes_surprised and who in arrivals):
                edit.afflict_for_rounds(who, "surprised", 1)
        _arrive(edit, arrivals)
    if is_new:
        _muster_familiars(tx, fight)
        tx.announce(fight_results.FightBegan(fight.id, followers_surprised))
    muster_summoned(tx, fight.id)
    return fight.id


def _muster_familiars(tx: Tx, fight: Fight) -> None:
    kept = "SELECT familiar.id, combatant.id, side FROM familiar JOIN combatant USING (character_id) WHERE fight_id = ?"
    for familiar_id, master_id, side in tx.rows(kept, fight.id):
        familiar = tx.get(Familiar, familiar_id)
        if familiars.is_near(tx, familiar.character_id):
            (joined,) = _bring(tx, fight, Foe(familiars.stat_block(tx, familiar)), side)
            with FightEdit(tx, fight.id) as edit:
                edit.afflict(edit[joined], familiars.BOND, by=edit[master_id])


def _roll_call(edit: FightEdit, fighters: Sequence[Fighter]) -> str:
    names = Counter(edit.squad_names.get(who.row.squad_id, who.name) for who in fighters)
    return ", ".join(name if number == 1 else f"{number} {plural(name)}" for name, number in names.items())


def _arrive(edit: FightEdit, arrivals: list[Fighter]) -> None:
    if arrivals:
        edit.say(f"Joining the fight: {_roll_call(edit, arrivals)}.")
    seat_newcomers(edit.tx, edit)
    if edit.actor:
        rounds.roll_for(edit, arrivals)
    spread_auras(edit)


def _enlist(tx: Tx, fight: Fight, who: Character, side: str) -> int:
    if tx.first(Combatant, fight_id=fight.id, character_id=who.id):
        raise Refusal(f"{who.name} is already in the fight.", field="character_id")
    morale = morale_of(tx, who).value if who.employer_id else None
    row = Combatant(fight_id=fight.id, character_id=who.id, name=who.name, side=side, is_foe=side == "foes")
    row.morale = morale
    return tx.add(row).id


def _muster(tx: Tx, foe: Foe, cup: Cup) -> tuple[str, Profile, list[int]]:
    """Its usual name, its profile, and the hit points of each."""
    many = range(foe.number)
    book = tx.book
    if foe.vessel:
        one_of("a vessel", book.travel.vessels)(foe.vessel)
        vessel = book.travel.vessels[foe.vessel]
        low, high = vessel.shp
        return (
            vessel.name,
            with_marks(partial(vessel_profile, foe.vessel), book),
            [low - 1 + cup.roll(high - low + 1) for _ in many],
        )
    if foe.engine:
        one_of("an engine", book.combat.engines)(foe.engine)
        checks = {
            "crew": whole("The crew", min(book.combat.ships.reload), 100),
            "crew_level": whole("The level", 0, 14),
        }
        checked({"crew": foe.crew, "crew_level": foe.crew_level}, checks)
        return (
            book.combat.engines[foe.engine].name,
            with_marks(partial(engine_profile, foe.engine, foe.crew, foe.crew_level), book),
            [1] * foe.number,
        )
    if foe.build:
        profile = with_marks(partial(person_profile, foe.build, foe.alignment), book)
        if "caster" in profile.types:
            casts = Spellcasting(level=foe.build.level, like=foe.build.class_key)
            wits = modifier(profile.scores["int"], book.characters)
            profile = replace(profile, casts=prepared(casts, cup, book, wits))
        return profile.about, profile, [profile.hp] * foe.number
    monster = _monster_of(tx, foe)
    if monster.dragon and isinstance(foe.monster, str):
        (monster,) = roll_dragons(monster, 1, cup, book)
        foe = replace(foe, monster=monster)
    profile = with_marks(lambda rules: monster_profile(_monster_of(tx.under(rules), foe), rules), book)
    points = [roll_hit_points(monster, cup) for _ in many]
    return monster.name, replace(profile, casts=monster.casts and prepared(monster.casts, cup, book)), points


def _monster_of(view: View, foe: Foe) -> Monster:
    rules = view.book.combat
    monster = foe.monster
    if isinstance(monster, str):
        listed = bestiary(view)
        monster = listed[listed.key_of(monster, field="monster")]
    elif (in_play := view.book.trial_of) and in_play.monsters.get(monster.key) == monster:
        monster = view.book.monsters[monster.key]
    if foe.for_war and monster.morale is not None and monster.key.startswith(rules.war_trained):
        return monster.but(morale=monster.morale + rules.war_morale, routines=monster.routines[::-1])
    return monster


def _bring(tx: Tx, fight: Fight, foe: Foe, side: str) -> Sequence[int]:
    if foe.character_id:
        return [_enlist(tx, fight, tx.get(Character, foe.character_id), side)]
    names = {name for (name,) in tx.rows("SELECT name FROM combatant WHERE fight_id = ?", fight.id)}
    checked({"number": foe.number}, {"number": whole("The number", 1, max(1, MOST_COMBATANTS - len(names)))})
    for points in foe.hp:
        checked({"hp": points}, {"hp": whole("Hit points", 1, 100_000)})
    usual, profile, rolled = _muster(tx, foe, tx.free_cup())
    name = checked({"name": foe.name or usual}, {"name": clean_name})["name"]
    name = capitalized(name)
    squad = Squad(fight_id=fight.id, name=name, profile=written(profile))
    squad.sqlmodel_update(
        {"room_id": foe.room_id, "encounter_id": foe.encounter_id, "known_there_as": foe.known_there_as}
    )
    tx.add(squad)
    numbered = (f"{name} {place}" for place in range(1, 2 * MOST_COMBATANTS + 2))
    free = (
        each
        for each in ([name] if foe.number == 1 and not {name, f"{name} 1"} & names else numbered)
        if each not in names
    )
    rows = [
        Combatant(
            fight_id=fight.id,
            squad_id=squad.id,
            name=next(free),
            side=side,
            is_foe=side == "foes",
            hp=foe.hp[min(place, len(foe.hp) - 1)] if foe.hp else points,
            morale=0 if foe.build else profile.morale,
        )
        for place, points in enumerate(rolled)
    ]
    call_out(tx, squad, rows)
    return [tx.add(row).id for row in rows]


def join_fight(
    tx: Tx,
    fight_id: int,
    foe: Foe,
    side: str = "foes",
    aboard_id: int | None = None,
    rider_id: int | None = None,
    surprised: bool = False,
) -> None:
    """They may come aboard a vessel, or as the mount of someone in the fight."""
    checked({"side": side}, {"side": one_of("a side", SIDES)})
    joined = _bring(tx, tx.get(Fight, fight_id), foe, side)
    with FightEdit(tx, fight_id) as edit:
        arrivals = [edit[each] for each in joined]
        for who in arrivals:
            who.row.mount_id = aboard_id and edit[aboard_id].id
            if surprised and who.profile.is_creature:
                edit.afflict_for_rounds(who, "surprised", 1)
        _arrive(edit, arrivals)
        if rider_id:
            edit[rider_id].row.mount_id = joined[0]
            arrivals[0].row.initiative = edit[rider_id].row.initiative
    muster_summoned(tx, fight_id)


def muster_summoned(tx: Tx, fight_id: int) -> None:
    """Whatever a combatant has summoned, now or before the fight, joins it."""
    _muster_doubles(tx, fight_id)
    unmustered = tx.rows(
        "SELECT summons.id, ability, number, side FROM combatant JOIN condition summons"
        " ON summons.combatant_id = combatant.id OR summons.character_id = combatant.character_id"
        " WHERE fight_id = ? AND json_extract(ability, '$.summons') IS NOT NULL AND key != 'summoned'"
        " AND NOT EXISTS (SELECT 1 FROM condition WHERE depends_on_id = summons.id)",
        fight_id,
    )
    for condition_id, stored, number, side in unmustered:
        ability = Ability.model_validate_json(stored)
        assert ability.summons
        monster = bestiary(tx)[ability.summons.monster]
        monster = monster.but(specials=()) if ability.summons.is_plain else monster
        if more := ability.summons.hp_a_die * monster.hit_dice.dice:
            monster = monster.but(hit_dice=replace(monster.hit_dice, fixed=monster.hit_dice.points.plus(more)))
        joined = _bring(tx, tx.get(Fight, fight_id), Foe(monster, min(number, _MOST_SUMMONED)), side)
        kind = tx.get(Condition, condition_id).kind
        level = tx.get(Condition, condition_id).caster_level
        known_as = tx.get(Condition, condition_id).known_as
        with FightEdit(tx, fight_id) as edit:
            name = edit.rules.conditions["summoned"].name
            for who in (edit[each] for each in joined):
                who.row.morale = None
                edit.lay(
                    who,
                    Mark("summoned", name, kind, depends_on=condition_id, caster_level=level, ability=ability),
                    known_as=known_as,
                )
            _arrive(edit, [edit[each] for each in joined])


def _muster_doubles(tx: Tx, fight_id: int) -> None:
    """Whoever has been reflected is attacked by a copy (Mirror of Opposition)."""
    unmustered = tx.rows(
        "SELECT reflection.id, combatant.id FROM combatant JOIN condition reflection ON combatant_id = combatant.id"
        " WHERE fight_id = ? AND key = 'reflected'"
        " AND NOT EXISTS (SELECT 1 FROM condition WHERE depends_on_id = reflection.id)",
        fight_id,
    )
    for condition_id, combatant_id in unmustered:
        who = Field(tx, fight_id)[combatant_id]
        name = f"The double of {who.name}"[:120]
        side = next(each for each in SIDES if each != who.side)
        squad = tx.add(Squad(fight_id=fight_id, name=name, profile=written(who.profile)))
        double = Combatant(fight_id=fight_id, squad_id=squad.id, name=name, side=side, is_foe=side == "foes")
        double.sqlmodel_update({"hp": max(1, who.hp), "target_id": who.id})
        double_id = tx.add(double).id
        with FightEdit(tx, fight_id) as edit:
            edit.lay(edit[double_id], Mark("summoned", edit.rules.conditions["summoned"].name, depends_on=condition_id))
            _arrive(edit, [edit[double_id]])


def drop_from_fight(tx: Tx, fight_id: int, combatant_ids: Sequence[int]) -> None:
    """As if they had never been in it."""
    with FightEdit(tx, fight_id) as edit:
        dropped = edit.some(combatant_ids)
        for who in dropped:
            who.row.acted = True
            for rider in edit.carried_by(who):
                rider.row.mount_id = None
        fight_results.keep_the_summoned_out(edit, dropped)
        rounds.carry_on(edit)
    tx.delete_where(Combatant, "id IN (SELECT value FROM json_each(?))", json.dumps([who.id for who in dropped]))


def edit_fight(tx: Tx, fight_id: int, **changes: Unpack[FightChanges]) -> None:
    checks = {"title": clean_name, "distance": _DISTANCE, "sinkhole": one_of("a kind of ground", grounds(tx.book))}
    tx.get(Fight, fight_id).sqlmodel_update(
        checked(changes, {**checks, "outdoors": bool, "dark": bool, "sunlit": bool})
    )


def end_fight(tx: Tx, fight_id: int, counting: str = "routed") -> None:
    """The defeated go to the spoils, and the log to the Journal. It has taken whole turns.

    Out of town, their hoard lies there until the party takes it up.
    """
    checked({"counting": counting}, {"counting": one_of("a way of counting", COUNTINGS)})
    edit = FightEdit(tx, fight_id)
    fight = edit.fight
    beaten = defeated(edit, counting)
    squads = defaultdict(list)
    for who in beaten:
        squads[who.row.squad_id, edit.squad_names.get(who.row.squad_id, who.name)].append(who)
    for (_, name), members in squads.items():
        fight_results.add_to_spoils(tx, fight, name, members)
    is_won = beaten and all(
        who in beaten or not who.is_fighting
        for who in edit.fighters
        if who.row.side == "foes" and who.profile.is_creature
    )
    if is_won and fight.hoard_id and tx.find(Hoard, fight.hoard_id):
        if fight.party_id and party_is_away(tx, fight.party_id):
            leave_lying(tx, fight.party_id, fight.hoard_id)
        else:
            take_hoard(tx, fight.party_id, fight.hoard_id)
    for who in edit.fighters:
        if who.character and who.mark("drowning") and not who.character.dead:
            tx.warn(f"{who.name} was drowning, and is taken to have been rescued.")
        elif who.profile.kind == "vessel" and not who.row.is_foe:
            keep_damage(tx, fight.party_id, who.profile.key, who.hp)
    foes = [who for who in edit.fighters if who.row.is_foe and who.profile.kind != "engine"]
    ways = Counter(who.out or ("overcome" if who in beaten else "unbeaten") for who in foes)
    outcome = "".join(f"{number} {way}, " for way, number in ways.items())
    xp = figure(sum(who.profile.xp for who in beaten))
    told = f"{fight.title}: {outcome}after {count(fight.round, 'round')}. {xp} XP"
    hulls = [f"{who.name}: {who.hp} of {who.most} shp" for who in edit.fighters if who.profile.kind == "vessel"]
    log = [f"{text} [{dice}]" if dice else text for _, text, _, dice in log_of(tx, fight_id, -1)]
    written = tx.note("combat", told, Link(Subject.AFTERMATH, fight.party_id), "\n".join([*hulls, *log]))
    happened_to_party(tx, written, fight.party_id)
    fight_results.count_the_summoned(edit)
    fight_results.tell_their_homes(tx, edit, beaten)
    party_id = fight.party_id
    turns = whole_units(fight.round, "turn", tx.book)
    rest_of_the_turn = turns * rounds_in("turn", tx.book) - (fight.round - 1)
    dying = {who.character.id: mark.rounds for who in edit.fighters if who.character and (mark := who.mark("dying"))}
    tx.delete(tx.get(Fight, fight_id))
    for ending in pass_party_time(tx, party_id, rest_of_the_turn, list(edit.people)):
        tx.warn(ending)
    for character_id, rounds_left in dying.items():
        go_on_dying(tx, character_id, rounds_left)
    if party_id:
        tx.announce(fight_results.FightEnded(party_id, turns))

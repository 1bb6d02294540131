"""Time passes. A condition counts down the rounds that its bearer lives through, in a fight, a dungeon or at rest.

So two parties can be played on one day. The calendar ends whatever would have run out in the days that it skips.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.effects.laying import next_save_day
from acks_desktop.campaign.people.effects.resolving import Use, confront, resolve
from acks_desktop.campaign.people.effects.scene import C, PartyScene, Scene
from acks_desktop.campaign.people.health import recovery
from acks_desktop.campaign.people.health.queries import patient
from acks_desktop.rules.combat.profile import Mark, combat_conditions
from acks_desktop.rules.combat.prospects import Casting, save_against
from acks_desktop.rules.tables.abilities import TOO_SOON
from acks_desktop.store.tables.roster import Character, Condition


def pass_rounds(scene: Scene[C], rounds: int) -> None:
    timed = [who for who in scene.creatures if any(mark.rounds is not None for mark in who.marks)]
    if not (timed and rounds):
        return
    ids = [mark.id for who in timed for mark in who.marks if mark.rounds is not None]
    _count_down(scene.tx, rounds, "id IN (SELECT value FROM json_each(?2))", json.dumps(ids))
    for who in timed:
        left = [mark if mark.rounds is None else replace(mark, rounds=mark.rounds - rounds) for mark in who.marks]
        who.update(scene.tx, who.own, left)
    for who in timed:
        run_out(scene, who, [mark for mark in who.marks if mark.rounds is not None and mark.rounds <= 0])


def pass_party_rounds(tx: Tx, party_id: int | None, rounds: int) -> list[str]:
    """For what the party itself bears, such as torches. Gives what ran out, in words."""
    if not tx.value("SELECT 1 FROM condition WHERE party_id = ?", party_id):
        return []
    _count_down(tx, rounds, "party_id = ?2", party_id)
    ended = tx.all(Condition, party_id=party_id, rounds_left=0)
    told = [f"{each.name} {'went out' if each.kind == 'light' else 'ended'}." for each in ended]
    tx.delete(*ended)
    return told


def pass_party_time(tx: Tx, party_id: int | None, rounds: int, others: Sequence[int] = ()) -> list[str]:
    """Out of a fight, where nobody keeps up concentration. `others` are characters who share the time."""
    affected = tx.rows(
        "SELECT DISTINCT character_id FROM condition JOIN character ON character.id = character_id"
        " WHERE (rounds_left IS NOT NULL OR key = 'concentrating')"
        " AND (character.party_id = ? OR character_id IN (SELECT value FROM json_each(?))) ORDER BY character_id",
        party_id,
        json.dumps(list(others)),
    )
    told = pass_party_rounds(tx, party_id, rounds)
    _regenerate(tx, party_id, rounds)
    if affected:
        scene = PartyScene(tx, [tx.get(Character, each) for (each,) in affected])
        pass_rounds(scene, rounds)
        for who in scene.creatures:
            scene.befall(who, "moving")
        told += [text for text, _, _ in scene.log]
    return told


def _regenerate(tx: Tx, party_id: int | None, rounds: int) -> None:
    able = tx.rows(
        "SELECT id FROM character WHERE party_id = ? AND damage > seared AND id IN (SELECT character_id FROM item"
        " WHERE instr(effects, 'regenerates')"
        " UNION SELECT character_id FROM condition WHERE instr(effects, 'regenerates'))",
        party_id,
    )
    for (character_id,) in able:
        recovery.regenerate(tx, patient(tx, character_id), rounds)


def _count_down(tx: Tx, rounds: int, which: str, value: object) -> None:
    tx.execute(
        f"UPDATE condition SET rounds_left = max(0, rounds_left - ?1) WHERE rounds_left IS NOT NULL AND {which}",
        rounds,
        value,
    )


def run_out(scene: Scene[C], who: C, marks: Sequence[Mark]) -> None:
    """Their time is up. All end before anything follows from one, so that a delay is over when its poison strikes."""
    scene.end(who, marks)
    for mark in marks:
        listed = combat_conditions(scene.book).get(mark.key)
        if who.is_dead:
            return
        if mark.kind == "dying" or (listed and listed.ends_in):
            if mark.key != "dying" or who.hp <= 0:
                scene.remove(who, listed.ends_in if listed and listed.ends_in else "dead")
        elif mark.ability and mark.ability.then:
            if mark.ability.renews:
                resolve(scene, mark.ability.but(save=None, on_a_save=None), [who], Use())
            elif not mark.ability.then.summons:
                scene.say(f"{mark.name} has run its course in {who.name}.", "note")
            confront(scene, who, mark.ability.passed_to(mark.ability.then), level=mark.caster_level or 0)
        elif not who.out and mark.key != TOO_SOON and not (mark.is_tactical and mark.since == scene.round):
            scene.say(_over(who.name, mark, bool(listed and listed.name == mark.name)))


def _over(name: str, mark: Mark, is_listed: bool) -> str:
    if mark.kind == "rest":
        return f"{name} is up from bed rest."
    return f"{name} is no longer {mark.name.lower()}." if is_listed else f"{mark.name} ends for {name}."


def try_to_shake_off(scene: Scene[C], who: C, mark: Mark, modifier: int = 0) -> bool:
    assert mark.ability
    ability = mark.ability.but(save_alone=0, no_save_for=(), no_save_up_to=None)
    needs = save_against(ability, who.stance, Casting(modifier=modifier))
    die = scene.cup.roll(20)
    made = needs is None or scene.book.rulings.makes(die, needs.value)
    result = "throws it off" if made else "does not throw it off"
    scene.say(f"{who.name} is {mark.name.lower()}, and {result} ({die} against {needs and needs.text}).", "note")
    if made:
        scene.end(who, [mark])
    return made


def live_through_midnight(tx: Tx, party_id: int) -> None:
    """The party has played out the day, so the calendar is to take nothing more from what it bears."""
    tx.execute(
        "UPDATE condition SET until_day = ?2 + 1 WHERE until_day = ?2 AND rounds_left > 0"
        " AND (party_id = ?1 OR character_id IN (SELECT id FROM character WHERE party_id = ?1))",
        party_id,
        tx.today + 1,
    )


_SAVES_AGAIN = "ability != '{}' AND character_id IS NOT NULL"


def _next_due(view: View) -> int | None:
    day: int | None = view.value(
        "SELECT min(day) FROM (SELECT min(until_day) AS day FROM condition"
        f" UNION ALL SELECT min(peril_day) FROM condition WHERE {_SAVES_AGAIN})"
    )
    return day


def _end_with_the_day(tx: Tx) -> None:
    tx.delete_where(Condition, "party_id IS NOT NULL AND until_day <= ?", tx.today)
    due = "SELECT character_id, id, until_day <= ?1 FROM condition WHERE until_day <= ?1"
    rows = tx.rows(f"{due} OR (peril_day <= ?1 AND {_SAVES_AGAIN}) ORDER BY id", tx.today)
    for character_id in dict.fromkeys(each for each, _, _ in rows):
        is_over = {row_id: over for each, row_id, over in rows if each == character_id}
        with PartyScene(tx, [tx.get(Character, character_id)]) as scene:
            scene.use_dice(tx.cup("conditions", character_id))
            who = scene[character_id]
            was_alive = not who.is_dead
            run_out(scene, who, [mark for mark in who.marks if is_over.get(mark.id)])
            for mark in [mark for mark in who.marks if mark.id in is_over and mark.ability]:
                if who.is_dead or not try_to_shake_off(scene, who, mark):
                    assert mark.ability
                    tx.get(Condition, mark.id).peril_day = (
                        None if who.is_dead else next_save_day(scene, who, mark.ability)
                    )
            if was_alive and who.is_dead:
                tx.warn(scene.told)


END_WITH_THE_DAY = Phase(_next_due, _end_with_the_day)

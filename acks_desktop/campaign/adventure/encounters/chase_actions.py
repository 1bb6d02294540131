"""Getting away from an encounter, or past it. Each gives what happened, in words."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.encounters.actions import MODIFIER
from acks_desktop.campaign.adventure.encounters.escape import SURE, evasion, our_speed, their_speed
from acks_desktop.campaign.adventure.encounters.met_creatures import fighters, roll_call, tab_of
from acks_desktop.campaign.adventure.encounters.queries import OpenEncounter, standing
from acks_desktop.campaign.adventure.world.memory import remember
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of, optional, whole
from acks_desktop.campaign.people.parties.adventuring import NO_FACES, Cups, Faces, record
from acks_desktop.core.dice import Cup
from acks_desktop.core.numbers import count, divide_up
from acks_desktop.rules.encounters import chases, opening
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.world import Room

EVADED = "Evaded"


def _tell(tx: Tx, encounter: Encounter, told: str, outcome: str = "") -> str:
    encounter.account = [*encounter.account, told]
    encounter.outcome = outcome or encounter.outcome
    encounter.latest = told
    if outcome == EVADED and encounter.room_id:
        remember(tx, tx.get(Room, encounter.room_id), f"Fled from {roll_call(encounter)}")
    record(
        tx,
        encounter.party_id,
        f"{encounter.title}. {told}",
        tab=tab_of(encounter),
    )
    return told


def flee(tx: Tx, encounter_id: int, modifier: int = 0, speed: int | None = None, real: Faces = NO_FACES) -> str:
    """A reaction roll says whether they pursue. After a failed throw they may catch up, or it can be tried again."""
    checked(
        {"modifier": modifier, "speed": speed},
        {"modifier": MODIFIER, "speed": optional(whole("Their speed", 0, 10_000))},
    )
    now = standing(tx, encounter_id)
    rules = tx.book.encounters
    cups = Cups(tx, real)
    encounter = now.encounter
    throw = evasion(tx, now, modifier, speed)
    told = ""
    if throw.word == SURE:
        return _tell(tx, encounter, f"{throw.why} It got away", EVADED)
    if not encounter.chased:
        mood = rules.reaction_roll.roll(cups["pursuit"])
        if mood > rules.chases.pursues_up_to:
            return _tell(
                tx, encounter, f"The party fled, and they did not pursue ({mood} on {rules.reaction_roll})", EVADED
            )
        told = f"They pursue ({mood} on {rules.reaction_roll}). "
    if throw.word:
        return _tell(tx, encounter, f"{told}{throw.why} Play out the chase as a fight")
    face = cups["evasion"].roll(20)
    encounter.chased = True
    told += f"Evasion: {face} against {throw.text}"
    if chases.escapes(face, throw.value):
        return _tell(tx, encounter, f"{told}. The party got away", EVADED)
    slower_by = (their_speed(tx, now) if speed is None else speed) - our_speed(tx, now)
    return _tell(tx, encounter, f"{told}. {_pursuit(tx, now, slower_by, cups['evasion'])}")


def _pursuit(tx: Tx, now: OpenEncounter, slower_by: int, cup: Cup) -> str:
    rules = tx.book.encounters.chases
    if now.encounter.setting == "sea":
        gain = chases.gain_at_sea(slower_by, rules)
        return f"They gain {gain}′ a round, and close in {count(divide_up(now.feet, gain), 'round')}"
    if slower_by <= 0:
        return "They keep the party in sight, but are no faster. It may throw again for the next day"
    face = cup.roll(20)
    fate = "They have caught the party" if face >= rules.catch_up else "The party may throw again for the next day"
    return f"To catch up: {face} against {rules.catch_up}+. {fate}"


def drop_lure(tx: Tx, encounter_id: int, real: Sequence[int] = ()) -> str:
    """Treasure for those that like it, or food for the hungry or witless."""
    encounter = tx.get(Encounter, encounter_id)
    needed = tx.book.encounters.chases.lure
    face = tx.free_cup(real).roll(6)
    told = f"The party dropped a lure: {face} against {needed}+"
    if face >= needed:
        return _tell(tx, encounter, f"{told}. They stop for it", EVADED)
    return _tell(tx, encounter, f"{told}. They come on")


def sneak_past(tx: Tx, encounter_id: int, watch: str, alert: bool = False, real: Sequence[int] = ()) -> str:
    """For one round."""
    checked({"watch": watch}, {"watch": one_of("a kind of watch", opening.WATCHES)})
    now = standing(tx, encounter_id)
    rules = tx.book.encounters
    kinds = {kind for each in now.members if each.monster for kind in each.monster.types}
    if watch != "active" and kinds.intersection(rules.ever_watchful):
        tx.warn("Constructs and undead are always actively alert (Surprise and Sneaking).")
    result = opening.sneak(watch, alert, max(1, fighters(now.encounter)), tx.free_cup(real), rules)
    fate = "goes unnoticed for a round" if result.unnoticed else "is seen"
    return _tell(tx, now.encounter, f"Sneaking: {result.how}. The party {fate}")

"""Experience, levels, proficiencies, energy drain and death."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, one_of, whole
from acks_desktop.campaign.people.roster.actions import MOST_XP, edit_character
from acks_desktop.campaign.people.roster.builds import influences_on, statistics_of
from acks_desktop.campaign.people.roster.calamities import count_calamity
from acks_desktop.campaign.people.roster.earning import gain_xp
from acks_desktop.campaign.people.roster.happenings import Died, Revived
from acks_desktop.campaign.people.roster.queries import xp_awards
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.roster.build import SLOTS, Rank
from acks_desktop.rules.roster.creation import objections, repeats_allowed
from acks_desktop.rules.roster.phrases import listed_choice
from acks_desktop.store.tables.roster import Character, Condition, Learned


def award_xp(tx: Tx, character_ids: Sequence[int], xp: int, reason: str = "") -> None:
    """Share it among them, with half shares for henchmen. One character alone gets it all."""
    checked({"xp": xp}, {"xp": whole("XP", 1, MOST_XP)})
    for character, award in xp_awards(tx, character_ids, xp):
        why = f": {line(reason)}" if line(reason) else ""
        tx.note(
            "roster",
            f"{character.name} earned {award.text} XP{why}",
            Link(Subject.CHARACTER, character.id),
            award.account(),
        )
        gain_xp(tx, character, award.value)


def level_up(tx: Tx, character_id: int, real: Sequence[int] = (), class_key: str = "") -> None:
    """Gain one level.

    At level 0, `class_key` is the class taken, and the better of the old and new hit points stands. Adventuring
    makes only fighters, so any other class is reached by chapter 7's rule, which keeps the old trade.
    """
    character = tx.get(Character, character_id)
    stats = statistics_of(tx, character)
    xp = character.xp
    link = Link(Subject.CHARACTER, character_id)
    if stats.xp_for_next_level is None:
        raise Refusal(f"{character.name} is at the highest level of the class.")
    if xp < stats.xp_for_next_level:
        tx.warn(
            f"{character.name} had {figure(xp)} XP of the {figure(stats.xp_for_next_level)} needed, and now has enough."
        )
    key = (
        character.class_key
        if character.level
        else tx.book.classes.key_of(class_key or tx.book.characters.level_zero_becomes)
    )
    dice = list(character.hit_dice) if character.level else []
    if character.level < tx.book.characters.most_hit_dice:
        die = parse_dice(f"1d{tx.book.classes[key].hit_die}")
        dice.append(
            max(
                tx.roll_freely(die, f"Hit Die for {character.name}", link, real),
                0 if character.level else min(character.hit_dice[0], die.dice[0][1]),
            )
        )
    edit_character(
        tx, character_id, class_key=key, level=character.level + 1, hit_dice=dice, xp=max(xp, stats.xp_for_next_level)
    )
    character.rose_from_zero |= character.level == 1 and key == tx.book.characters.level_zero_becomes
    if character.rose_from_zero:
        _outgrow_old_trade(tx, character)
    elif character.level == 1:
        _learn_adventuring(tx, character)
    if character.employer_id:
        character.levels_in_service += 1
        character.loyalty_due = True


def _outgrow_old_trade(tx: Tx, character: Character) -> None:
    last = tx.book.characters.level_zero_forgets_until
    if 1 < character.level <= last and tx.first(Learned, character_id=character.id, slot="general"):
        tx.warn(f"{character.name} gives up a general proficiency from level 0: remove one under Abilities.")
    if character.level == last:
        _learn_adventuring(tx, character)


def _learn_adventuring(tx: Tx, character: Character) -> None:
    if not tx.first(Learned, character_id=character.id, key="adventuring"):
        tx.add(Learned(character_id=character.id, key="adventuring", slot="free"))


def drain_energy(tx: Tx, character_id: int, drained: int = 1) -> None:
    """The latest levels go, with their Hit Dice and the picks that no longer have a slot (ruling C5)."""
    checked({"drained": drained}, {"drained": whole("The levels drained", 1, 14)})
    character = tx.get(Character, character_id)
    tx.note(
        "roster", f"{character.name} was drained of {count(drained, 'level')}", Link(Subject.CHARACTER, character_id)
    )
    if drained >= character.level:
        set_dead(tx, character_id, True)
        return
    before = statistics_of(tx, character).open_slots
    edit_character(tx, character_id, level=character.level - drained)
    for slot, left in statistics_of(tx, character).open_slots.items():
        if lost := min(before[slot], 0) - min(left, 0):
            tx.delete(*tx.all(Learned, character_id=character_id, slot=slot)[-lost:])
    count_calamity(character)


def set_dead(tx: Tx, character_id: int, dead: bool) -> None:
    """Nothing that the dead held changes hands until the estate is settled."""
    character = tx.get(Character, character_id)
    if dead == character.dead:
        return
    character.dead = dead
    character.estate_settled = False
    character.fell_day = tx.today if dead else None
    character.killed_instantly = False
    character.died_in_bed = dead and bool(tx.first(Condition, character_id=character_id, kind="rest"))
    tx.delete(*tx.all(Condition, character_id=character_id, kind="dying"))
    if not dead:
        character.damage = max(0, min(character.damage, statistics_of(tx, character).hp.value - 1))
    tx.tell(
        "roster",
        f"{character.name} {'died' if dead else 'was restored to life'}",
        Link(Subject.CHARACTER, character_id),
    )
    tx.announce(Died(character) if dead else Revived(character))


def learn_proficiency(tx: Tx, character_id: int, key: str, slot: str, choice: str = "") -> int:
    """`key` may be the name of a proficiency that the book lacks. A free slot is the judge's gift."""
    character = tx.get(Character, character_id)
    checked({"slot": slot}, {"slot": one_of("a kind of slot", SLOTS)})
    if not key.strip():
        raise Refusal("Choose a proficiency.", field="key")
    key = tx.book.proficiencies.find(key) or clean_name(key)
    listed = tx.book.proficiencies.get(key)
    rank = Rank(key, listed_choice(choice, listed.choices) if listed and listed.choose else "", slot)
    if listed and listed.choose and not rank.choice:
        raise Refusal(f"{listed.name} needs a choice of {listed.choose}.", field="choice")
    held = influences_on(tx, character).ranks
    stats = statistics_of(tx, character)
    for objection in objections(character.class_key, rank, held, tx.book):
        tx.warn(objection)
    allowed = repeats_allowed(character.class_key, character.level, stats.general_slots.value, tx.book)
    if held[rank] and allowed is not None and sum(held.values()) - len(held) >= allowed:
        tx.warn(
            f"Only a slot for Intelligence or years of work gives {character.name} a further rank (Proficiencies "
            "of Normal Humans)."
        )
    if stats.open_slots.get(slot, 1) <= 0:
        tx.warn(f"{character.name} has no open {slot} slot (Gaining Proficiencies).")
    return tx.add(Learned(character_id=character_id, key=rank.key, choice=rank.choice, slot=slot)).id


def forget_proficiency(tx: Tx, character_id: int, key: str, choice: str = "") -> None:
    """Its latest rank."""
    held = tx.all(Learned, character_id=character_id, key=key, choice=choice)
    if not held:
        raise Refusal("A proficiency that the class grants cannot be removed.")
    tx.delete(held[-1])

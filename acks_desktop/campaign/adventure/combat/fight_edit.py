"""What befalls combatants: damage, conditions and leaving the fight, with all that follows from them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.adventure.combat.field import Field, Fighter
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.people.health import recovery
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.repertoire import spell_rows
from acks_desktop.campaign.people.roster.spell_actions import cast_spell
from acks_desktop.core.dice import Cup, show_faces
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.combat.profile import Mark, combat_conditions
from acks_desktop.store.tables.combat import Moment

WAYS_OUT = {"fled": "flees", "surrendered": "surrenders", "dead": "dies", "destroyed": "is destroyed", "sunk": "sinks"}


class PromptDetails(TypedDict, total=False):
    dice: str
    side: str
    modifier: int
    hazard: dict[str, Any]
    by: int


class MarkDetails(TypedDict, total=False):
    name: str
    until: int
    since: int
    by: int
    dice: str
    changes: dict[str, int]


class FightEdit(Field):
    """A field that can be changed. Use it in a `with`, which saves the combatants and the log."""

    def __init__(self, tx: Tx, fight_id: int, real: Sequence[int] = ()) -> None:
        super().__init__(tx, fight_id)
        self.tx = tx
        self._real = real
        self._cup: Cup | None = None
        self._logged = 0
        self._log: list[tuple[str, str, str]] = []

    def __enter__(self) -> "FightEdit":
        return self

    def __exit__(self, problem: object, *_: object) -> None:
        if problem is None:
            self.combatant_rows.save(self.tx)
        if problem is None and self._log:
            texts, tones, dice = zip(*self._log, strict=True)
            self.tx.insert_many(
                Moment, {"fight_id": [self.fight.id] * len(texts), "text": texts, "tone": tones, "dice": dice}
            )

    @property
    def cup(self) -> Cup:
        self._cup = self._cup or self.tx.free_cup(self._real)
        return self._cup

    def say(self, text: str, tone: str = "") -> None:
        """A line of the log, with the dice rolled since the last."""
        faces = self._cup.faces[self._logged :] if self._cup else []
        kind = "real " if self._logged < len(self._real) else ""
        self._logged += len(faces)
        self._log.append((text, tone, f"{kind}{show_faces(faces)}" if faces else ""))

    def hand(self, real: Sequence[int]) -> None:
        """Real dice for the next roll, after a line of the log."""
        self._real = real
        self._cup = None
        self._logged = 0

    def is_first(self, event: str) -> bool:
        """Whether it is yet to happen in this fight. From now on it has."""
        if is_new := event not in self.fight.tested:
            self.fight.tested = [*self.fight.tested, event]
        return is_new

    def own_up(self, *figures: Line | None) -> None:
        """The log names a house rule when it first bears on a roll."""
        for rule in (rule for line in figures if line for rule in line.house_rules):
            if self.is_first(rule):
                self._log.append((f"House rule. {rule}", "note", ""))

    def acting(self) -> Fighter:
        if self.actor is None:
            raise Refusal("Roll initiative first.")
        return self.actor

    def some(self, combatant_ids: Sequence[int]) -> list[Fighter]:
        if not combatant_ids:
            raise Refusal("Select someone first.")
        return [self[each] for each in dict.fromkeys(combatant_ids)]

    def prompt(self, kind: str, who: Fighter | None, text: str, **details: Unpack[PromptDetails]) -> None:
        self.fight.prompts = [*self.fight.prompts, {"kind": kind, "who": who.id if who else 0, "text": text, **details}]

    def afflict(self, who: Fighter, key: str, rounds: int | None = None, **details: Unpack[MarkDetails]) -> None:
        """It lasts for so many of the combatant's own turns."""
        now = self.fight.round
        listed = combat_conditions(self.book).get(key)
        until = None if rounds is None else now + rounds - (not who.row.acted and who is not self.actor)
        mark = replace(Mark(key, listed.name if listed else "", until, now), **details)
        who.set_marks([*(each for each in who.marks if (each.key, each.name) != (key, mark.name)), mark])
        if listed and listed.helpless:
            self._let_go(who)

    def state(self, who: Fighter) -> str:
        return f"{figure(who.hp)} of {figure(who.most)} left"

    def hurt(self, who: Fighter, points: int, nonlethal: bool = False, told: str = "") -> None:
        """`told` begins the line of the log."""
        was_up = not who.out and who.hp > 0
        unit = "" if who.profile.is_creature else " shp"
        if who.profile.kind == "engine":
            self.say(f"{told or who.name}: it stands or falls with its vessel.")
            return
        if who.character:
            recovery.wound(self.tx, who.character, who.most, points, nonlethal)
        else:
            if nonlethal and was_up:
                who.row.nonlethal += points
            who.row.damage += points
        falls = was_up and who.hp <= 0
        told = f"{told or f'{who.name} takes'} {figure(points)}{unit}{' nonlethal' if nonlethal else ''}"
        self.say(f"{told}: {self.state(who)}.", "hit")
        if falls:
            self._fall(who)
        elif was_up and points:
            self.shake(who)
            who.unmark("sleep")
            self._jolt(who)

    def _fall(self, who: Fighter) -> None:
        """A monster is dead unless someone treats it (ruling F14)."""
        if who.profile.kind == "vessel":
            self.say(f"{who.name} is holed, and can neither move nor shoot.", "fall")
            self.prompt("sink", who, f"{who.name} is going down")
            self.afflict(who, "sinking")
            for each in self.carried_by(who):
                if each.profile.kind == "engine":
                    each.row.out = "destroyed"
            return
        if not who.character:
            who.row.out = "down" if who.row.nonlethal else "dead"
        self.say(f"{who.name} {'is slain' if who.out == 'dead' else 'is down'}.", "fall")
        self._drop(who)

    def remove(self, who: Fighter, way: str) -> None:
        if who.character and way in ("dead", "destroyed"):
            set_dead(self.tx, who.character.id, True)
        else:
            who.row.out = way
        self.say(f"{who.name} {WAYS_OUT[way]}.", "fall")
        if way in ("dead", "destroyed"):
            who.unmark("dying", "drowning")
            self._drop(who)
        self._let_go(who)
        for each in self.carried_by(who) if not who.profile.is_creature else ():
            if way == "sunk" and each.profile.is_creature:
                each.row.mount_id = None
                self.afflict(each, "swimming")
            elif not each.out and not each.character:
                each.row.out = way

    def _drop(self, who: Fighter) -> None:
        """One who falls on its own number still has its turn (ruling F1)."""
        actor = self.actor
        row = who.row
        row.fell_round = self.fight.round
        row.last_blow = bool(actor and actor is not who and not row.acted and actor.row.initiative == row.initiative)
        self.shake(who)
        self._let_go(who)
        for rider in [who] if self.mount_of(who) else self.carried_by(who):
            rider.row.mount_id = None
            if rider.out != "dead":
                self.prompt("fall", rider, f"{rider.name} falls from the saddle")

    def _let_go(self, who: Fighter) -> None:
        """Its holds end, and so does the harm that it was doing each round."""
        for each in self.fighters:
            if each.marks:
                each.set_marks([m for m in each.marks if not (m.by == who.id and (m.key == "held" or m.dice))])

    def _jolt(self, who: Fighter) -> None:
        """Mounts and Damage."""
        riders = self.carried_by(who) if who.profile.is_creature else []
        for rider in [who] if self.mount_of(who) else riders:
            if not rider.profile.saddled:
                self.prompt("saddle", rider, f"{rider.name} must save to stay in the saddle")
        if riders and who.hp * 2 <= who.most and self.is_first(f"mount {who.id}"):
            self.prompt("mount", who, f"Morale: {who.name} is badly hurt, and may bolt")

    def shake(self, who: Fighter) -> None:
        """Damage, or a failed save, spoils concentration and a spell that is not yet cast."""
        row = who.row
        actor = self.actor
        if who.mark("concentrating"):
            who.unmark("concentrating")
            self.say(f"{who.name} loses concentration.", "note")
        at_once = actor is not None and actor.row.initiative == row.initiative
        if row.declared == "spell" and not row.acted and not at_once:
            self.say(f"{who.name} is interrupted, and loses {row.spell or 'the spell'}.", "note")
            self.spend_spell(who)
            row.acted = "unflappable_casting" not in who.profile.ranks

    def spend_spell(self, who: Fighter) -> None:
        if who.character and any(each.name == who.row.spell for each in spell_rows(self.tx, who.character)):
            cast_spell(self.tx, who.character.id, who.row.spell)
        who.row.declared = who.row.spell = ""

    def regain(self, who: Fighter, points: int) -> None:
        """With no regard to bed rest or Mortal Wounds."""
        row = who.row
        if who.character:
            healed = recovery.regain(who.character, points)
        else:
            healed = min(points, row.damage)
            row.damage = row.damage - healed
            row.nonlethal = max(0, row.nonlethal - healed)
        if who.hp > 0:
            row.out = "" if row.out in ("dead", "down") else row.out
            who.unmark("dying", "sinking")
        self.say(f"{who.name} regains {count(healed, 'hit point')}: {self.state(who)}.", "good")

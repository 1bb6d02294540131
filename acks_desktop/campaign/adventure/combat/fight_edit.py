"""What befalls combatants: damage, conditions and leaving the fight, with all that follows from them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.adventure.combat.field import SIDES, Field, Fighter, timing_in
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.effects.marks import stored_ability
from acks_desktop.campaign.people.effects.resolving import Use, resolve
from acks_desktop.campaign.people.effects.scene import Scene
from acks_desktop.campaign.people.health import recovery
from acks_desktop.campaign.people.proficiencies import familiars
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.repertoire import spell_rows
from acks_desktop.campaign.people.roster.spell_actions import cast_spell
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.bestiary.casters import allowances
from acks_desktop.rules.combat.profile import TACTICAL, Mark, combat_conditions
from acks_desktop.rules.health import Treatment
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.rules.tables.health import MortalRow
from acks_desktop.store.removal import references
from acks_desktop.store.selects import make_ready
from acks_desktop.store.tables.combat import Moment
from acks_desktop.store.tables.roster import Condition

WAYS_OUT = {
    "fled": "flees",
    "surrendered": "surrenders",
    "dead": "dies",
    "destroyed": "is destroyed",
    "sunk": "sinks",
    "vanished": "vanishes",
}


class PromptDetails(TypedDict, total=False):
    side: str
    modifier: int
    ability: dict[str, Any]
    by: int
    level: int
    special: str
    condition: str  # the name of one that may be thrown off


class FightEdit(Field, Scene[Fighter]):
    """A field that can be changed. Use it in a `with`, which saves the combatants and the log."""

    is_fight = True

    def __init__(self, tx: Tx, fight_id: int, real: Sequence[int] = ()) -> None:
        Field.__init__(self, tx, fight_id)
        Scene.__init__(self, tx, self.fighters, real)

    def __enter__(self) -> "FightEdit":
        return self

    def __exit__(self, problem: object, *_: object) -> None:
        if problem is None:
            self.combatant_rows.save(self.tx)
            self.tx.handed_on = [self.fight, *self.people.values()]
        if problem is None and self.log:
            texts, tones, dice = zip(*self.log, strict=True)
            self.tx.insert_many(
                Moment, {"fight_id": [self.fight.id] * len(texts), "text": texts, "tone": tones, "dice": dice}
            )

    @property
    def round(self) -> int:
        return self.fight.round

    def is_first(self, event: str) -> bool:
        """Whether it is yet to happen in this fight. From now on it has."""
        if is_new := event not in self.fight.tested:
            self.fight.tested = [*self.fight.tested, event]
        return is_new

    def own_up(self, *figures: Line | None) -> None:
        """The log names a house rule when it first bears on a roll."""
        for rule in (rule for line in figures if line for rule in line.house_rules):
            if self.is_first(rule):
                self.log.append((f"House rule. {rule}", "note", ""))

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

    def threaten(self, who: Fighter, ability: Ability, by: Fighter | None = None, level: int = 0) -> bool:
        text = f"{who.name} {'must save against' if ability.save else 'suffers'} {ability.name.lower()}"
        self.prompt("ability", who, text, ability=stored_ability(ability), by=by.id if by else 0, level=level)
        return True

    def afflict(
        self,
        who: Fighter,
        key: str,
        rounds: int | None = None,
        *,
        name: str = "",
        by: Fighter | None = None,
        effects: tuple[Effect, ...] = (),
        ability: Ability | None = None,
    ) -> Mark:
        """A listed condition, or one of the judge's, which outlasts the fight if it is timed."""
        listed = self.rules.conditions.get(key)
        lasts = listed.lasts if listed else rounds is not None
        mark = Mark(
            key=key,
            name=name or combat_conditions(self.book)[key].name,
            kind="condition" if lasts else TACTICAL,
            rounds=rounds,
            by=by.id if by else None,
            effects=effects,
            ability=ability,
        )
        return self.lay(who, mark)

    def afflict_for_rounds(self, who: Fighter, key: str, rounds: int, ability: Ability | None = None) -> None:
        """They are counted from this one, whether or not it has acted."""
        self._lay(who, Mark(key, combat_conditions(self.book)[key].name, rounds=rounds, ability=ability))

    def lay(self, who: Fighter, mark: Mark, **columns: Any) -> Mark:
        """One that lasts a few rounds lasts for so many of its bearer's own turns."""
        has_had_its_turn = who.row.acted or who is self.actor
        if mark.rounds is not None and mark.rounds < self.rules.rounds_a_turn and has_had_its_turn:
            mark = replace(mark, rounds=mark.rounds + 1)
        return self._lay(who, mark, **columns)

    def _lay(self, who: Fighter, mark: Mark, **columns: Any) -> Mark:
        mark = super().lay(who, mark, **columns)
        listed = self.rules.conditions.get(mark.key)
        if listed and listed.helpless:
            self._let_go(who)
        if listed and listed.disarms:
            self._bare_its_hands(who)
        if listed and listed.serves and mark.by in self.by_id:
            who.row.side = self.by_id[mark.by].side
        if mark.ability and mark.ability.weapon:
            who.take_up(len(who.profile.routines) - 1)
        return mark

    def _bare_its_hands(self, who: Fighter) -> None:
        for place, routine in enumerate(who.profile.routines):
            if routine.strikes and all(each.is_bare for each in routine.strikes):
                who.take_up(place)
                return

    def befall(self, who: Fighter, event: str) -> None:
        super().befall(who, event)
        if event == "attack" and any(each.ends_when == "user_attacks" for each in who.profile.specials):
            self._release(who, lambda mark: bool(mark.ability and mark.ability.ends_when == "user_attacks"))

    def provoke(self, who: Fighter, natures: Sequence[str], dice: int) -> None:
        """What it then does to itself has a level for each die of the harm."""
        for special in who.profile.specials:
            if special.when != "struck" or special.aim != "self" or who.out or set(special.by).isdisjoint(natures):
                continue
            if special.splits is None:
                resolve(self, special, [who], Use(level=dice))
            elif who.profile.hit_dice >= 2 * special.splits.least:
                self.prompt("split", who, f"{who.name} splits", special=special.name)

    def bearer(self, who: Fighter, mark: Mark) -> dict[str, int]:
        return (
            {"character_id": who.character.id} if who.character and not mark.is_tactical else {"combatant_id": who.id}
        )

    def after_ending(self, who: Fighter, mark: Mark) -> None:
        row = who.row
        listed = self.rules.conditions.get(mark.key)
        if listed and listed.serves:
            row.side = "foes" if row.is_foe else "party"
        if not who.character:
            row.damage = max(0, row.damage - sum(each.amount for each in mark.effects if each.target == "hp"))
        if mark.key == "summoned" and not who.out:
            if mark.ability and mark.ability.breaks_free:
                row.side = next(side for side in SIDES if side != row.side)
                self.say(f"{who.name} breaks free, and turns on its summoner.", "fall")
            else:
                self.remove(who, "vanished")

    def heal(self, who: Fighter, points: int, *, magical: bool = True) -> None:
        if not who.character:
            self.regain(who, points)
            return
        super().heal(who, points, magical=magical)
        if who.hp > 0:
            self.unmark(who, "dying")

    def timing_for(self, who: Fighter) -> str:
        return timing_in(self, who)

    def tend(self, who: Fighter, care: Treatment) -> tuple[MortalRow, str]:
        row, told = super().tend(who, care)
        self.leave_tended(who, row)
        return row, told

    def leave_tended(self, who: Fighter, row: MortalRow) -> None:
        who.row.last_blow = False
        who.row.acted = True
        if row.dies_within and who.hp <= 0:
            self.afflict(who, "dying", row.dies_in_rounds)

    def revive(self, who: Fighter) -> None:
        who.row.out = ""
        if who.character:
            super().revive(who)
        else:
            who.row.damage = who.most - 1

    def hurt(
        self, who: Fighter, points: int, nonlethal: bool = False, told: str = "", natures: Sequence[str] = ()
    ) -> None:
        """`told` begins the line of the log."""
        was_up = not who.out and who.hp > 0
        unit = "" if who.profile.is_creature else " shp"
        if who.profile.kind == "engine":
            self.say(f"{told or who.name}: it stands or falls with its vessel.")
            return
        if who.character:
            recovery.wound(self.tx, who.character, who.most, points, nonlethal, natures)
        else:
            if nonlethal and was_up:
                who.row.nonlethal += points
            who.row.damage += points
        is_searing = bool(points and set(natures) & set(who.profile.regenerates_except))
        if is_searing:
            who.row.seared += points
        if who.profile.hp_a_head:
            who.take_up(who.row.routine)
        falls = was_up and who.hp <= 0
        told = f"{told or f'{who.name} takes'} {figure(points)}{unit}{' nonlethal' if nonlethal else ''}"
        self.say(f"{told}: {self.state(who)}.", "hit")
        if falls:
            self._fall(who)
        elif is_searing and who.row.out == "down":
            self.remove(who, "dead")
        elif was_up and points:
            self.befall(who, "damage")
            self._interrupt(who)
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
        fate = "" if who.character else who.profile.when_felled
        if fate == "escapes":
            who.row.out = "fled"
        elif not who.character:
            rises = fate == "rises" and who.row.seared < who.most
            who.row.out = "down" if who.row.nonlethal or rises else "dead"
        how = {"dead": "is slain", "fled": "is beaten, but escapes"}.get(who.out, "is down")
        self.say(f"{who.name} {how}{', and will rise again' if who.will_rise else ''}.", "fall")
        self._drop(who)

    def remove(self, who: Fighter, way: str) -> None:
        if who.character and way in ("dead", "destroyed"):
            set_dead(self.tx, who.character.id, True)
        else:
            who.row.out = way
        self.say(f"{who.name} {WAYS_OUT[way]}.", "fall")
        if way in ("dead", "destroyed"):
            self.unmark(who, "dying", "drowning")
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
        if (bond := who.mark(familiars.BOND)) and bond.by in self.by_id and who.is_dead:
            familiars.lose(self, self[bond.by])
        row.last_blow = bool(actor and actor is not who and not row.acted and actor.row.initiative == row.initiative)
        if row.last_blow:
            self.say(f"{who.name} has the same initiative, and so still acts.", "note")
        self.befall(who, "damage")
        self._interrupt(who)
        self._let_go(who)
        self.unmark(who, "reflected")
        for rider in [who] if self.mount_of(who) else self.carried_by(who):
            rider.row.mount_id = None
            if rider.out != "dead":
                self.prompt("fall", rider, f"{rider.name} falls from the saddle")

    def _let_go(self, who: Fighter) -> None:
        """Its holds end, and so does the harm that it was doing each round. Its charms end only with its life."""

        def is_kept_up(mark: Mark) -> bool:
            listed = self.rules.conditions.get(mark.key)
            ability = mark.ability or Ability()
            if not mark.is_tactical:
                return bool(ability.ends_when and who.is_dead)
            return bool((listed and listed.holds) or ability.ongoing or ability.ends_when)

        self._release(who, is_kept_up)

    def _release(self, who: Fighter, is_meant: Callable[[Mark], bool]) -> None:
        """Ends some of what it has laid on others."""
        for each in self.fighters:
            if marks := [mark for mark in each.marks if mark.by == who.id and is_meant(mark)]:
                self.end(each, marks)
                if not each.out:
                    self.say(f"{each.name} is free of {who.name}.", "good")

    def _jolt(self, who: Fighter) -> None:
        """Mounts and Damage."""
        riders = self.carried_by(who) if who.profile.is_creature else []
        for rider in [who] if self.mount_of(who) else riders:
            if not rider.profile.saddled:
                self.prompt("saddle", rider, f"{rider.name} must save to stay in the saddle")
        if riders and self.rules.morale.is_badly_hurt(who.hp, who.most) and self.is_first(f"mount {who.id}"):
            self.prompt("mount", who, f"Morale: {who.name} is badly hurt, and may bolt")

    def shake(self, who: Fighter) -> None:
        super().shake(who)
        self._interrupt(who)

    def _interrupt(self, who: Fighter) -> None:
        """Damage, or a failed save, spoils a spell that is not yet cast."""
        row = who.row
        actor = self.actor
        at_once = actor is not None and actor.row.initiative == row.initiative
        if row.declared == "spell" and not row.acted and not at_once:
            self.say(f"{who.name} is interrupted, and loses {row.spell or 'the spell'}.", "note")
            self.spend_spell(who)
            row.acted = "unflappable_casting" not in who.profile.ranks

    def spend_spell(self, who: Fighter) -> None:
        if allowance := allowances(who.profile.casts).get(who.row.spell):
            who.spend(allowance.key)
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
        row.seared = min(row.seared, who.most - who.hp)
        if who.hp > 0:
            row.out = "" if row.out in ("dead", "down") else row.out
            self.unmark(who, "dying", "sinking")
        self.say(f"{who.name} regains {count(healed, 'hit point')}: {self.state(who)}.", "good")


def get_ready() -> None:
    """Do now what the first condition to be laid, or to end, would keep a key waiting for."""
    make_ready(Condition)
    references()

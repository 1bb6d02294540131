"""Where things happen to creatures. A fight is one kind of scene; anywhere else, a party is."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Generic, Self, TypeVar

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.effects.creatures import Creature, creatures_of, profiles_of
from acks_desktop.campaign.people.effects.marks import store
from acks_desktop.campaign.people.health import recovery
from acks_desktop.campaign.people.health.queries import living, timing_after_a_fight, untreated
from acks_desktop.campaign.people.parties.adventuring import record_below
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.conditions import wear_off
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import figure
from acks_desktop.rules.combat.profile import Mark, combat_conditions
from acks_desktop.rules.health import Treatment
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.health import MortalRow
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.roster import Character, Condition

C = TypeVar("C", bound=Creature)


class Scene(Generic[C]):
    is_fight = False

    def __init__(self, tx: Tx, creatures: Sequence[C], real: Sequence[int] = ()) -> None:
        self.tx = tx
        self._to_delete: list[int] | None = None
        self.book = tx.book
        self.creatures = list(creatures)
        self.by_id = {who.id: who for who in creatures}
        self.log: list[tuple[str, str, str]] = []  # each line's text, tone and dice
        self.hand(real)

    def __getitem__(self, creature_id: int) -> C:
        if creature_id not in self.by_id:
            raise Refusal("That one is no longer here.")
        return self.by_id[creature_id]

    @property
    def round(self) -> int:
        return 0

    def hand(self, real: Sequence[int]) -> None:
        """Real dice for the next roll, after a line of the log."""
        self._real = self.tx.hand(real)
        self._cup: Cup | None = None
        self._logged = 0

    def use_dice(self, cup: Cup) -> None:
        """For what the clock rolls, whose dice are keyed."""
        self._cup = cup

    @property
    def cup(self) -> Cup:
        self._cup = self._cup or self.tx.free_cup(self._real)
        return self._cup

    def say(self, text: str, tone: str = "") -> None:
        """A line of the log, with the dice rolled since the last."""
        dice = ""
        if cup := self._cup:
            dice = f"{'real ' if self._logged < cup.real else ''}{cup.shown(self._logged)}"
            self._logged = len(cup.faces)
        self.log.append((text, tone, dice))

    def state(self, who: C) -> str:
        return f"{figure(who.hp)} of {figure(who.most)} left"

    def hurt(self, who: C, points: int, nonlethal: bool = False, told: str = "", natures: Sequence[str] = ()) -> None:
        """`told` begins the line of the log."""
        assert who.character
        recovery.wound(self.tx, who.character, who.most, points, nonlethal, natures)
        self.say(f"{told or f'{who.name} takes'} {figure(points)}: {self.state(who)}.", "hit")
        if who.hp <= 0:
            self.tx.warn(f"{who.name} is down, and must be treated: see Aftermath, under Adventure.")
        self.befall(who, "damage")

    def heal(self, who: C, points: int, *, magical: bool = True) -> None:
        assert who.character
        self.say(f"{recovery.cure(self.tx, living(self.tx, who.character.id), points, magical)}.", "good")
        self.reread(who)

    def timing_for(self, who: C) -> str:
        """How late a treatment would now be, on Mortal Wounds."""
        assert who.character
        return timing_after_a_fight(self.tx, who.character)

    def tend(self, who: C, care: Treatment) -> tuple[MortalRow, str]:
        """Mortal Wounds."""
        assert who.character
        fate, told = recovery.meet_fate(self.tx, untreated(self.tx, who.character.id), care, self.cup)
        self.say(told, "note")
        self.reread(who)
        return fate.row, told

    def remove(self, who: C, way: str) -> None:
        """Of the ways to leave a fight, only death matters here."""
        if who.character and way in ("dead", "destroyed"):
            set_dead(self.tx, who.character.id, True)
            self.say(f"{who.name} dies.", "fall")

    def revive(self, who: C) -> None:
        """With 1 hit point."""
        assert who.character
        set_dead(self.tx, who.character.id, False)
        who.character.damage = who.most - 1

    def shake(self, who: C) -> None:
        """It has failed a save."""
        self.befall(who, "failed_save")

    def provoke(self, who: C, natures: Sequence[str], dice: int) -> None:
        """In a fight, a monster may answer what has struck it, whether or not that did harm."""

    def own_up(self, *figures: Line | None) -> None:
        """A fight's log names the house rules that bear on a roll."""

    def befall(self, who: C, event: str) -> None:
        """Ends the conditions that do not outlast it."""
        ended = {key for key, listed in who.stance.conditions.items() if event in listed.ends_on}
        if marks := [each for each in who.marks if each.key in ended]:
            self.say(f"{who.name} is no longer {combat_conditions(self.book)[marks[0].key].name.lower()}.", "note")
            self.end(who, marks)

    def lay(self, who: C, mark: Mark, **columns: Any) -> Mark:
        """It takes the place of another of its name, unless several can be borne at once."""
        listed = combat_conditions(self.book).get(mark.key)
        columns |= self.bearer(who, mark)
        is_on_sheet = "character_id" in columns
        of_its_kind = listed.effects if listed and is_on_sheet else ()
        mark = replace(mark, effects=(*of_its_kind, *mark.effects), since=mark.since or self.round)
        self.end(who, [each for each in who.marks if _gives_way(each, mark)])
        if who.character and is_on_sheet and any(each.target == "hp" for each in mark.effects):
            columns["prior_damage"] = who.character.damage
        mark = replace(mark, id=store(self.tx, mark, **columns), is_on_sheet=is_on_sheet)
        self._changed(who, [*who.marks, mark], [mark])
        return mark

    def bearer(self, who: C, mark: Mark) -> dict[str, int]:
        return {"character_id": who.id}

    def end(self, who: C, marks: Iterable[Mark]) -> None:
        """With whatever depends on them, on anyone here."""
        ids = {each.id for each in marks}
        if not (ended := [each for each in who.marks if each.id in ids]):
            return
        self._changed(who, [each for each in who.marks if each.id not in ids], ())
        dependents = [other for other in self.creatures for each in other.marks if each.depends_on in ids]
        for other in dependents:
            self.end(other, [each for each in other.marks if each.depends_on in ids])
        for mark in ended:
            if mark.is_on_sheet:
                wear_off(self.tx, self.tx.get(Condition, mark.id))
            elif self._to_delete is not None:
                self._to_delete.append(mark.id)
            else:
                self.tx.delete_ids(Condition, [mark.id])
        self._changed(who, who.marks, ended)
        for mark in ended:
            self.after_ending(who, mark)

    @contextmanager
    def deleting_together(self) -> Iterator[None]:
        """Around the laying of one condition on many, which may replace as many."""
        self._to_delete = ids = list[int]()
        yield
        self._to_delete = None
        self.tx.delete_ids(Condition, ids)

    def unmark(self, who: C, *keys: str) -> None:
        if who.marks:
            self.end(who, [each for each in who.marks if each.key in keys])

    def after_ending(self, who: C, mark: Mark) -> None:
        pass

    def renumber(self, who: C, mark: Mark, number: int) -> None:
        """At none, it ends."""
        if number < 1:
            self.end(who, [mark])
            return
        self.tx.get(Condition, mark.id).number = number
        self._changed(who, [replace(each, number=number) if each.id == mark.id else each for each in who.marks], ())

    def _changed(self, who: C, marks: list[Mark], touched: Iterable[Mark]) -> None:
        own = who.own
        if who.character and any(each.is_on_sheet and each.effects for each in touched):
            own = profiles_of(self.tx, [who.character])[who.character.id]
        who.update(self.tx, own, marks)

    def reread(self, who: C) -> None:
        """After another topic has changed its sheet."""
        if who.character:
            (fresh,) = creatures_of(self.tx, [who.character])
            who.update(self.tx, fresh.own, [*fresh.marks, *(each for each in who.marks if not each.is_on_sheet)])

    def threaten(self, who: C, ability: Ability, by: C | None = None, level: int = 0) -> bool:
        """Gives whether the roll has been left for later, as it is in a fight so that its dice can be real."""
        return False


def _gives_way(old: Mark, new: Mark) -> bool:
    """Different curses add up, and so does the harm that several creatures go on doing."""
    is_another_curse = new.kind == "curse" and (old.effects != new.effects or not new.effects)
    if (old.key, old.name) != (new.key, new.name) or is_another_curse or (new.ability and new.ability.adds_up):
        return False
    return old.by == new.by or not (new.ability and new.ability.ongoing)


class PartyScene(Scene[Creature]):
    """Some characters, out of a fight. Use it in a `with`, which writes what happened in the Journal."""

    def __init__(self, tx: Tx, people: Sequence[Character], real: Sequence[int] = ()) -> None:
        super().__init__(tx, creatures_of(tx, people), real)
        self.about = people[0].id if people else None
        self._party_id = people[0].party_id if people else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, problem: object, *_: object) -> None:
        if problem is None and self.log:
            lines = [f"{text} [{dice}]" if dice else text for text, _, dice in self.log]
            told = self.log[0][0].removesuffix(".")
            if delve := self.tx.first(Delve, party_id=self._party_id) if self._party_id else None:
                record_below(self.tx, delve, told, lines[1:] if lines[0] == self.log[0][0] else lines)
            else:
                self.tx.note("roster", told, Link(Subject.CHARACTER, self.about), "\n".join(lines))

    @property
    def told(self) -> str:
        """For the judge, at once."""
        return " ".join(text for text, _, _ in self.log)

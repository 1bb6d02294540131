"""What proficiencies and class powers let someone use, and the cures of a hired healer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from acks_desktop.campaign.adventure.casting.offer import Offer, Situation
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.effects.creatures import Creature
from acks_desktop.campaign.people.effects.passing import pass_party_time
from acks_desktop.campaign.people.effects.resolving import Use, resolve
from acks_desktop.campaign.people.effects.scene import Scene
from acks_desktop.campaign.people.health.healers import hired_healers, pay_healer
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.people.roster.item_actions import remove_item
from acks_desktop.campaign.people.roster.repertoire import cast_today
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import count, ordinal
from acks_desktop.core.schema import step_at
from acks_desktop.rules.combat.lasting import rounds_in
from acks_desktop.rules.roster.build import ON_PERSON
from acks_desktop.rules.roster.talents import HeldTalent, Means, means_of, talents_of
from acks_desktop.rules.roster.throws import succeeds, throws
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.proficiencies import TalentUse
from acks_desktop.store.tables.roster import Character, Item


def key_of(talent: str) -> str:
    return f"talent {talent}"


def offers(view: View, situation: Situation) -> Iterator[Offer]:
    if (character := situation.user.character) is None:
        return
    who = influences_on(view, character)
    carried = {gear.key for gear in who.build.gear if gear.key and gear.place in ON_PERSON}
    for held in talents_of(who):
        talent = held.talent
        if (talent.uses_up and talent.uses_up not in carried) or (talent.when == "in_a_fight" and not situation.field):
            continue
        own = (line for key, line in throws(who).items() if key.partition(":")[0] == talent.throw)
        throw = min(own, key=lambda line: line.value, default=None)
        yield _Using(view, situation, character, held, means_of(talent, carried, view.book), throw).offer()
    for band in () if situation.field else hired_healers(view, character):
        yield from _of_a_healer(view, situation, band)


def _of_a_healer(view: View, situation: Situation, band: Hireling) -> Iterator[Offer]:
    kind = view.book.hirelings.kinds[band.kind]
    healing = view.book.proficiencies["healing"]
    employer = view.get(Character, band.employer_id or 0)
    for talent in healing.talents:
        if talent.ranks == kind.healing_ranks:
            held = HeldTalent(talent.model_copy(update={"name": kind.name}), kind.name, kind.summary, talent.ranks, 0)
            needs = next(step_at(each.by_rank, talent.ranks) for each in healing.throws if each.key == talent.throw)
            means = means_of(talent, (), view.book)
            yield _Using(view, situation, employer, held, means, Line(kind.name, needs, Unit.THROW), band).offer()


class _Using:
    """One talent as it stands today. Its uses count against `owner`, who for a hired `band` is the employer."""

    def __init__(
        self,
        view: View,
        situation: Situation,
        owner: Character,
        held: HeldTalent,
        means: dict[str, Means],
        throw: Line | None,
        band: Hireling | None = None,
    ) -> None:
        self._book = view.book
        self._field = situation.field
        self._owner = owner
        self._held = held
        self._talent = talent = held.talent
        self._means = means
        self._throw = throw
        self._band = band
        self._spell_levels: dict[str, int] = {}
        if talent.restores_spell_in:
            spent = enumerate(cast_today(view, owner), 1)
            self._spell_levels = {f"A {ordinal(level)}-level spell": level for level, cast in spent if cast}
            self._means = {name: Means(Ability(name=talent.name, aim="self")) for name in self._spell_levels}
        days = view.calendar.days_in_week if talent.limit == "a_week" else 1
        uses = view.rows(
            "SELECT subject FROM talentuse WHERE talent = ? AND day > ? AND (character_id = ? OR ?)",
            talent.name,
            view.today - days,
            owner.id,
            talent.is_shared,
        )
        self._used = Counter(subject for (subject,) in uses)

    def offer(self) -> Offer:
        talent = self._talent
        prelude = f"d20 for {self._throw.text}" if self._throw else ""
        if talent.restores_spell_in:
            prelude = f"{count(talent.restores_spell_in, 'turn')} pass, and one casting comes back"
        return Offer(
            key=key_of(talent.name),
            name=talent.name,
            left=self._left(),
            text=self._book.equipment[talent.uses_up].summary if talent.uses_up else self._held.summary,
            ways={name: each.ability for name, each in self._means.items()},
            level=self._held.level,
            spend=self._begin,
            verb="calls on the" if self._band else "uses",
            prelude=prelude,
            works=self._work,
            cautions=self._cautions,
        )

    def _left(self) -> str:
        times = self._held.times
        left = max(0, times - self._used.total())
        often = "once" if times == 1 else f"{times} times"
        words = {
            "a_day": f"{left} left today",
            "a_week": f"{left} left this week",
            "each_target_a_day": f"{often} a day for each",
            "each_way_a_day": f"{often} a day for each level",
        }
        return words.get(self._talent.limit, "")

    def _way(self, ability: Ability) -> str:
        return next((name for name, each in self._means.items() if each.ability is ability), "")

    def _subjects(self, ability: Ability, targets: Sequence[Creature]) -> list[str]:
        """What this use is counted against."""
        if self._talent.limit == "each_target_a_day":
            return [who.name for who in targets]
        if self._talent.limit == "each_way_a_day":
            return [self._way(ability)]
        return [""] if self._talent.limit else []

    def _cautions(self, ability: Ability, targets: Sequence[Creature]) -> list[str]:
        talent = self._talent
        field = self._field
        subjects = self._subjects(ability, targets)
        period = "this week" if talent.limit == "a_week" else "today"
        found = []
        for subject in subjects:
            if self._used[subject] >= self._held.times:
                found.append(f"It has been used up {period}{f' for: {subject}' if subject else ''}")
        if talent.has_patients:
            most = step_at(self._book.health.patients, self._held.ranks) * (self._band.quantity if self._band else 1)
            if len({*self._used, *subjects}) > most:
                found.append(f"Only {most} patients can be treated in a day")
        if field and talent.when == "at_rest":
            found.append("It cannot be done in a fight")
        if field and talent.when == "before_a_fight" and (field.fight.round > 1 or "melee" in field.fight.tested):
            found.append("It does nothing to those who are already fighting")
        return [f"{each} ({self._held.source})." for each in found]

    def _begin(self, tx: Tx) -> None:
        talent = self._talent
        owner = self._owner
        if talent.throw and self._throw is None:
            raise Refusal(f"{talent.name} takes a {talent.throw.title()} throw, which {owner.name} does not have.")
        if talent.restores_spell_in and not self._spell_levels:
            raise Refusal(f"{owner.name} has cast no spell today.")
        if talent.restores_spell_in and not self._field:
            rounds = talent.restores_spell_in * rounds_in("turn", tx.book)
            for ending in pass_party_time(tx, owner.party_id, rounds, [owner.id]):
                tx.warn(ending)

    def _work(self, scene: Scene[Any], ability: Ability, targets: Sequence[Any], how: Use[Any]) -> bool:
        tx = scene.tx
        way = self._way(ability)
        herb = self._means[way].herb if way else ""
        self._count(tx, self._subjects(ability, targets))
        for key in filter(None, (herb, self._talent.uses_up)):
            items = tx.all(Item, character_id=self._owner.id, key=key)
            remove_item(tx, next(each.id for each in items if each.place in ON_PERSON), 1)
        if self._throw and not self._makes(scene, self._throw, self._talent.herb_bonus if herb else 0):
            return True
        if level := self._spell_levels.get(way):
            cast = list(self._owner.spells_cast)
            cast[level - 1] -= 1
            self._owner.spells_cast = cast
            scene.say(f"{self._owner.name} can cast {way.lower()} again.", "good")
        return resolve(scene, ability, targets, how)

    def _count(self, tx: Tx, subjects: Sequence[str]) -> None:
        tx.delete_where(TalentUse, "day <= ?", tx.today - max(2, tx.calendar.days_in_week))
        for subject in subjects:
            if self._band:
                pay_healer(tx, self._band, subject, tx.today)
            tx.add(TalentUse(character_id=self._owner.id, talent=self._talent.name, subject=subject, day=tx.today))

    def _makes(self, scene: Scene[Any], throw: Line, bonus: int) -> bool:
        face = scene.cup.roll(20)
        is_made = succeeds(throw, face, bonus, scene.book.rulings)
        thrown = f"{face}{f' + {bonus}' if bonus else ''} against {throw.text}"
        scene.say(f"The throw {'succeeds' if is_made else 'fails'} ({thrown}).", "good" if is_made else "miss")
        return is_made

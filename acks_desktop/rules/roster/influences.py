"""Gathers the effects that bear on one character, and answers what they add to a statistic."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.schema import step_at
from acks_desktop.rules.roster.build import ABILITIES, ON_PERSON, Build, Gear, Rank
from acks_desktop.rules.roster.levels import modifier
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.effects import IS_TRAIT, Effect, Score, Style
from acks_desktop.rules.tables.roster import Power, Proficiency

_OF_A_TRAIT = {"target", "lose", "times", "becomes", "situation"}


@dataclass(frozen=True, slots=True)
class _Source:
    name: str
    effect: Effect
    ranks: int = 1


def rank_name(rank: Rank, book: Rulebook) -> str:
    listed = book.proficiencies.get(rank.key)
    name = listed.name if listed else rank.key
    return f"{name} ({rank.choice})" if rank.choice else name


class Influences:
    def __init__(self, build: Build, book: Rulebook) -> None:
        self.build = build
        self.book = book
        self.kind = book.classes[build.class_key]
        self.training = book.powers.classes[build.class_key]
        worn = [gear for gear in build.gear if gear.place == "worn"]
        self.armor = _best(worn, "armor")
        self.shield = _best(worn, "shield")
        self.armor_class = (self.armor.listed.armor or 0) if self.armor and self.armor.listed else 0
        self.forbidden = self._forbidden_armor()
        self.powers: list[Power] = [power for power in self.training.powers if power.from_level <= build.level]
        self.granted = Counter(
            Rank(pick.proficiency, pick.choices[0] if pick.choices else "")
            for power in self.powers
            for pick in power.grants
        )
        self.ranks = self.granted + Counter(build.ranks)
        self._sources: dict[str, list[_Source]] = defaultdict(list)
        rings = sum(gear.quantity for gear in worn if gear.category == "ring")
        self.has_too_many_rings = rings > book.characters.most_rings
        self._holding = {name.casefold() for name, _ in build.conditions}  # as situations
        self._gather(worn)
        if self.cannot("shield"):
            self.shield = None
        self.scores: dict[Score, int] = {
            ability: max(book.characters.lowest_score, sum(line.value for line in self.score_parts(ability)))
            for ability in ABILITIES
        }

    def score_parts(self, ability: Score) -> list[Line]:
        target = f"ability.{ability}"
        parts = [Line("Score", self.build.scores[ability], Unit.PLAIN), *self.lines(target)]
        parts = self.fixed(target, parts)
        return parts + self.losses(target, sum(part.value for part in parts), self.book.characters.lowest_score)

    def settings(self, target: str) -> list[Line]:
        """What magic would make a statistic, whatever it was."""
        sources = self._sources.get(target, ())
        return [Line(each.name, each.effect.becomes) for each in sources if each.effect.becomes is not None]

    def fixed(self, target: str, parts: list[Line], *, if_lower: bool = False) -> list[Line]:
        """The parts of a statistic, and the step to what magic makes it. Of two such effects the lower holds."""
        value = sum(part.value for part in parts)
        setting = min(self.settings(target), key=_value, default=None)
        if setting is None or (if_lower and value <= setting.value):
            return parts
        return [*parts, Line(setting.label, setting.value - value, why=f"makes it {setting.value}")]

    def losses(self, target: str, value: int, least: int = 0) -> list[Line]:
        """What wounds take of a value, or haste adds, one after another. What is left rounds down (ruling F16)."""
        lines = []
        for source in self._sources.get(target, ()):
            if source.effect.times > 1:
                lines.append(Line(source.name, value * (source.effect.times - 1), why=f"× {source.effect.times}"))
                value *= source.effect.times
            if source.effect.lose and value > least:
                left = max(least, int(value * (1 - Fraction(source.effect.lose))))
                lines.append(Line(source.name, left - value, why=f"{value} becomes {left}"))
                value = left
        return lines

    def cannot(self, deed: str) -> bool:
        return f"no.{deed}" in self._sources

    def _forbidden_armor(self) -> Gear | None:
        if self.armor_class > self.training.heaviest_armor:
            return self.armor
        return self.shield if "shield" not in self.training.styles else None

    def _gather(self, worn: list[Gear]) -> None:
        for power in () if self.forbidden else self.powers:  # ruling C9
            self._add(power.name, power.effects)
        for rank, held in self.ranks.items():
            if listed := self.book.proficiencies.get(rank.key):
                chosen = (effect for effect in listed.effects if effect.choice in ("", rank.choice))
                self._add(rank_name(rank, self.book), chosen, held)
        for gear in self.build.gear:
            if gear.is_weapon and gear.place in ON_PERSON:
                self._add(gear.name, (effect for effect in gear.effects if not _is_the_weapons_own(effect)))
        for gear in worn:
            if not gear.is_weapon and not (gear.category == "ring" and self.has_too_many_rings):
                self._add(gear.name, gear.effects)
        for name, effects in self.build.conditions:
            self._add(name, effects)

    def _add(self, name: str, effects: Iterable[Effect], ranks: int = 1) -> None:
        for listed in effects:
            holds = listed.situation and listed.situation.casefold() in self._holding
            effect = listed.model_copy(update={"situation": ""}) if holds else listed
            if effect.armor_at_most is None or self.armor_class <= effect.armor_at_most:
                sources = self._sources[effect.target]
                rival = effect.alone and next((each for each in sources if each.effect.alone == effect.alone), None)
                if not rival:
                    sources.append(_Source(name, effect, ranks))
                elif effect.amount > rival.effect.amount:  # ruling F19
                    sources[sources.index(rival)] = _Source(name, effect, ranks)

    def proficiencies(self) -> list[tuple[Rank, Proficiency, int]]:
        """The listed ones, each with the ranks held."""
        listed = self.book.proficiencies
        return [(rank, listed[rank.key], held) for rank, held in self.ranks.items() if rank.key in listed]

    def modifier(self, ability: Score) -> int:
        return modifier(self.scores[ability], self.book.characters)

    def ability_line(self, ability: Score, times: int = 1) -> Line:
        return Line(f"{ABILITIES[ability]} {self.scores[ability]}", self.modifier(ability) * times)

    def _amount(self, source: _Source) -> int:
        effect = source.effect
        amount: int = effect.amount + step_at(effect.by_level, self.build.level)
        if effect.ability:
            amount += max(0, self.modifier(effect.ability))
        return amount * (source.ranks if effect.per_rank else 1)

    def lines(self, *targets: str, style: Style | None = None) -> list[Line]:
        """What helps (positive) or hinders these targets while fighting in a style."""
        return [
            Line(source.name, self._amount(source))
            for target in targets
            for source in self._sources.get(target, ())
            if not source.effect.situation and source.effect.style in (None, style)
        ]

    def total(self, *targets: str) -> int:
        return sum(line.value for line in self.lines(*targets))

    def situational(self) -> list[tuple[str, Line]]:
        """Each effect that holds only sometimes, by target, with the situation as its reason."""
        never = {""} if self.kind.magic else {"", self.book.combat.situations.casting}
        return [
            (target, Line(source.name, self._amount(source), why=source.effect.situation))
            for target, sources in self._sources.items()
            for source in sources
            if source.effect.situation not in never
        ]

    def traits(self) -> list[tuple[str, Effect]]:
        """Those that are no figure of the sheet, each with its source's name and its amount worked out."""
        return [
            (source.name, Effect(**source.effect.model_dump(include=_OF_A_TRAIT), amount=self._amount(source)))
            for target, sources in self._sources.items()
            if IS_TRAIT(target)
            for source in sources
        ]

    def ruled(self, line: Line) -> Line:
        """The line, or the judge's override of it."""
        override = self.build.overrides.get(line.key)
        return line.overridden(*override) if override else line


def _value(line: Line) -> int:
    return line.value


def _is_the_weapons_own(effect: Effect) -> bool:
    return not effect.situation and effect.target.split(".")[0] in ("attack", "damage", "initiative")


def weapon_lines(weapon: Gear | None, *targets: str) -> list[Line]:
    """What a weapon adds to its own attacks, besides its magic bonus."""
    effects = weapon.effects if weapon else ()
    own = (effect for effect in effects if effect.target in targets and _is_the_weapons_own(effect))
    return [Line(weapon.name if weapon else "", effect.amount) for effect in own]


def _best(worn: list[Gear], part: str) -> Gear | None:
    pieces = [gear for gear in worn if getattr(gear.listed, part, None) is not None]
    return max(pieces, key=lambda gear: getattr(gear.listed, part) + gear.plus, default=None)


def easing(lines: Iterable[Line]) -> list[Line]:
    """Bonuses, as what they take off the number that a throw needs."""
    return [Line(line.label, -line.value, why=line.why) for line in lines]

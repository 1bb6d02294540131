"""The condition that an ability leaves on those who fail against it."""

from functools import cached_property
from typing import Generic

from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.effects.scene import C, Scene
from acks_desktop.core.schema import step_at
from acks_desktop.rules.combat.lasting import roll_rounds, spoken
from acks_desktop.rules.combat.monsters import effects_of_form
from acks_desktop.rules.combat.profile import TACTICAL, Mark, combat_conditions
from acks_desktop.rules.combat.prospects import had_today
from acks_desktop.rules.tables.abilities import DEATH, DRAIN, TOO_SOON, Ability
from acks_desktop.rules.tables.effects import Effect

_KINDS_BY_NATURE = ("curse", "disease", "poison")


class Laying(Generic[C]):
    """One use of it. The duration is rolled once, for all."""

    def __init__(
        self,
        scene: Scene[C],
        part: Ability,
        by: C | None,
        level: int,
        kind: str,
        known_as: str,
        depends_on: int | None = None,
    ) -> None:
        self._scene = scene
        self._part = part
        self._by = by
        self._level = level
        self._known_as = known_as
        self._depends_on = depends_on
        self._key = "" if part.inflicts in (DEATH, DRAIN) else part.inflicts
        self._listed = combat_conditions(scene.book).get(self._key)
        self._kind = self._kind_of(kind)

    def _kind_of(self, given: str) -> str:
        part = self._part
        if part.ends_when and not part.magic:
            return TACTICAL
        if by_nature := next((each for each in _KINDS_BY_NATURE if each in part.natures), ""):
            return by_nature
        if given or part.magic:
            return "condition" if part.resists_dispelling else given or "spell"
        return "condition" if part.lasts or (self._listed and self._listed.lasts) else TACTICAL

    @cached_property
    def _rounds(self) -> int | None:
        if self._part.lasts:
            return roll_rounds(self._part.lasts, self._level, self._scene.cup, self._scene.book)
        return self._listed.rounds if self._listed else None

    @cached_property
    def _concentration(self) -> int | None:
        """The id of the caster's own condition, without which this one ends."""
        if not (self._part.concentration and self._by):
            return None
        name = combat_conditions(self._scene.book)["concentrating"].name
        tomorrow = self._scene.tx.today + 1 if self._by.character else None
        mark = Mark("concentrating", name, "condition")
        held = self._by.mark(mark.key) or self._scene.lay(self._by, mark, until_day=tomorrow)
        return held.id

    def _rounds_for(self, who: C) -> int | None:
        book = self._scene.book
        strength = who.profile.scores.get("str") or step_at(book.combat.monster_strength, who.profile.hit_dice)
        quicker = step_at(self._part.lasts_by_strength, strength, None)
        return roll_rounds(quicker, self._level, self._scene.cup, book) if quicker else self._rounds

    def on(self, who: C) -> None:
        scene = self._scene
        part = self._part
        rounds = self._rounds_for(who)
        counted = part.summons.number if part.summons else part.number
        number = counted.roll(self._level, scene.cup) if counted else 1
        if number < 1:
            scene.say(f"Nothing comes of {part.name.lower()}.", "miss")
            return
        mark = Mark(
            key=self._key,
            name=self._name(),
            kind=TACTICAL if self._listed and self._listed.is_local else self._kind,
            rounds=rounds,
            by=self._by.id if self._by and scene.is_fight else None,
            depends_on=self._concentration or self._depends_on,
            number=number,
            caster_level=self._level if part.magic or self._kind == "curse" else None,
            effects=(*part.effects, *self._rolled(), *self._of_form()),
            ability=part,
        )
        source = self._by.name if self._by else ""
        scene.lay(who, mark, source=source, known_as=self._known_as, peril_day=next_save_day(scene, who, part))
        many = f" × {number}" if counted else ""
        lasting = f", for {spoken(rounds, scene.book)}" if rounds else ""
        is_listed = self._listed and self._listed.name == mark.name
        if part.then and "poison" in part.nature and rounds:
            scene.say(f"It will take effect on {who.name} in {spoken(rounds, scene.book)}.", "note")
            return
        scene.say(f"{who.name}: {mark.name.lower() if is_listed else mark.name}{many}{lasting}.", "note")

    def _name(self) -> str:
        part = self._part
        monster = part.summons.monster if part.summons else part.form
        if monster:
            return f"{part.name}: {bestiary(self._scene.tx)[monster].name}"
        return self._listed.name if self._listed and self._kind != "potion" else part.name

    def _rolled(self) -> list[Effect]:
        rolls = self._part.rolled.items()
        return [Effect(target=target, amount=dice.roll(self._level, self._scene.cup)) for target, dice in rolls]

    def _of_form(self) -> tuple[Effect, ...]:
        return effects_of_form(bestiary(self._scene.tx)[self._part.form]) if self._part.form else ()


def next_save_day(scene: Scene[C], who: C, part: Ability) -> int | None:
    """When a charmed character may next throw it off, which is the sooner for a better mind (Charm Person)."""
    if not part.saves_again.startswith("by_mind") or not who.character:
        return None
    days: int = step_at(scene.book.combat.days_between_saves, who.profile.scores.get("int", 0))
    if part.saves_again == "by_mind_or_hit_dice":
        days = min(days, step_at(scene.book.combat.days_between_saves_by_hit_dice, who.profile.hit_dice))
    return scene.tx.today + days


def note_for_today(scene: Scene[C], part: Ability, who: C) -> None:
    tomorrow = scene.tx.today + 1 if who.character else None
    scene.lay(who, Mark(TOO_SOON, had_today(part), "condition"), until_day=tomorrow)


def put_off(scene: Scene[C], who: C, poison: Ability, rounds: int | None, level: int, known_as: str = "") -> None:
    """It does nothing until so many rounds are over, and can be cured until then."""
    waiting = Ability(name=poison.name, nature=("poison",), then=poison.but(touch=False, also=()))
    mark = Mark("", f"{poison.name}, delayed", "poison", rounds or 1, caster_level=level, ability=waiting)
    scene.lay(who, mark, known_as=known_as)
    scene.say(f"{poison.name} does nothing to {who.name} until the delay is over.", "good")

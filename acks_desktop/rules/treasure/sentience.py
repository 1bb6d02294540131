"""Weapons with minds of their own (Sentient Weapons)."""

from acks_desktop.core.dice import Cup, Expression, parse_dice
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import WHOLE
from acks_desktop.core.numbers import count
from acks_desktop.core.schema import Data
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.rules.tables.treasure import MagicItem, SentienceRules, roll_on

RULE = "Sentient Weapons"


class Mind(Data):
    intelligence: int
    ego: int
    alignment: str
    speech: str
    languages: int  # besides its maker's
    detections: tuple[str, ...]
    powers: tuple[str, ...]
    motive: str = ""  # what it exists to destroy

    @property
    def willpower(self) -> Line:
        parts = (
            Line("Intelligence", self.intelligence, Unit.PLAIN),
            Line("Ego", self.ego),
            Line("Spell-like powers", len(self.powers)),
        )
        return tally("The weapon's willpower", parts, rule=RULE)

    def against_its_foe(self, plus: int) -> str:
        return {
            "lawful": f"does {count(plus, 'more damage die', 'more damage dice')}",
            "neutral": f"gives +{plus} to Armor Class and saves",
            "chaotic": f"drains {count(plus, 'level')} with each hit",
        }[self.alignment]

    def describe(self, plus: int) -> str:
        words = [
            f"Sentient and {ALIGNMENTS[self.alignment]}: INT {self.intelligence}, Ego {self.ego}, willpower "
            f"{self.willpower.value}. It knows {count(self.languages + 1, 'language')}, and uses {self.speech}."
        ]
        if self.detections:
            words.append(f"Three times a day each, it detects {', '.join(self.detections)}.")
        if self.powers:
            words.append(f"Three times a day in all: {'; '.join(self.powers)}.")
        if self.motive:
            words.append(f"It lives to destroy {self.motive}, against whom it {self.against_its_foe(plus)}.")
        return " ".join(words)


def chance_of_mind(item: MagicItem, rules: SentienceRules) -> int:
    """In percent. Ammunition and cursed weapons have none."""
    if item.category not in ("sword", "weapon") or item.ammunition:
        return 0
    highest = max(0, item.plus, item.dwarven, *item.versus.values())
    each = rules.sword_chance if item.category == "sword" else rules.other_chance
    return highest * each * (rules.famed_times if item.famed else 1)


def _languages(cup: Cup, rules: SentienceRules) -> int:
    if known := roll_on(rules.languages, cup):
        return known
    rolls: list[int] = []
    while len(rolls) < rules.further_languages:
        rolls += filter(None, [roll_on(rules.languages, cup)])
    return sum(rolls)


def _draw(table: dict[int, str | int], due: int, again: tuple[str, ...], cup: Cup) -> list[str]:
    """A repeat is rolled again, unless it is of the kind that adds up."""
    drawn: list[str] = []
    distinct = len({row for row in table.values() if isinstance(row, str)})
    while len(drawn) < min(due, distinct):
        row = roll_on(table, cup)
        if isinstance(row, int):
            due += row - 1
        elif row not in drawn or row in again:
            drawn.append(row)
    return drawn


def roll_mind(cup: Cup, rules: SentienceRules) -> Mind:
    """A motive raises Intelligence to the top, with all that goes with it."""
    wits = cup.choose(rules.wits)
    languages = _languages(cup, rules)
    alignment = roll_on(rules.alignments, cup)
    ego = rules.ego.roll(cup)
    motive = cup.choose(rules.motives) if cup.roll(100) <= rules.motive_chance else ""
    if motive:
        wits = next(each for each in rules.wits if each.intelligence == rules.motivated)
        ego = rules.motivated
    detections = _draw(rules.detections, wits.detections, ("",), cup)
    powers = _draw(rules.powers, wits.powers + detections.count(""), rules.repeatable, cup)
    return Mind(
        intelligence=wits.intelligence,
        ego=ego,
        alignment=alignment,
        speech=wits.speech,
        languages=languages,
        detections=tuple(filter(None, detections)),
        powers=tuple(powers),
        motive=motive,
    )


def touch_damage(mind: Mind, alignment: str, rules: SentienceRules) -> Expression | None:
    """What the weapon does each round to a holder of this alignment."""
    order = list(ALIGNMENTS)
    steps = abs(order.index(mind.alignment) - order.index(alignment))
    ((number, sides),) = rules.touch.dice
    return parse_dice(f"{number * steps}d{sides}") if steps else None


def contest(
    mind: Mind, alignment: str, scores: list[Line], level: int, hp: tuple[int, int], cup: Cup, rules: SentienceRules
) -> tuple[Line, Line]:
    """The willpower of the wielder, who has `hp` (left, most), and then that of the weapon."""
    left, most = hp
    hurt = None if left >= most else rules.wounded if left * WHOLE >= most * rules.badly_below else rules.badly_wounded
    parts = [
        *scores,
        Line(f"Levels after {rules.levels_add_after}", max(0, level - rules.levels_add_after)),
        Line("Wounds", -hurt.roll(cup) if hurt else 0, why=str(hurt)),
    ]
    opposed = Line("Of another alignment", rules.opposed.roll(cup) if alignment != mind.alignment else 0)
    own = mind.willpower
    return tally("The wielder's willpower", parts, rule=RULE), tally(own.label, [*own.parts, opposed], rule=RULE)

"""The shorthand of a stat block: Hit Dice such as `4+1**`, and numbers such as `gang (2d4) / lair (1 warband)`."""

import re
from dataclasses import dataclass, replace

from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import plain_signs

SIDES = 8
_ROLLED = re.compile(r"(\d{1,3}) ?(?:([+-]) ?(\d{1,3}))? ?(\*{0,20})(?: ?\((.+?) ?hp\))?", re.ASCII)
_POINTS = re.compile(r"(.+?) ?hp ?(\*{0,20})", re.ASCII)
_BAND = re.compile(r"(?:([^()]*?) ?\()?([-+x*×%d\d ]+?)(?: ([a-z_]{3,}))?\)?", re.ASCII)


@dataclass(frozen=True, slots=True)
class HitDice:
    dice: int  # 0 for a creature that has only hit points
    bonus: int = 0
    stars: int = 0  # one for each special ability
    fixed: Expression | None = None  # the hit points, where they are not those of the dice

    @property
    def points(self) -> Expression:
        return self.fixed or parse_dice(f"{self.dice}d{SIDES}" + (f"{self.bonus:+}" if self.bonus else ""))

    def __str__(self) -> str:
        stars = "*" * self.stars
        if not self.dice:
            return f"{self.fixed} hp{stars}"
        return f"{self.dice}{f'{self.bonus:+}' if self.bonus else ''}{stars}" + (
            f" ({self.fixed} hp)" if self.fixed else ""
        )


def parse_hit_dice(text: str) -> HitDice:
    typed = " ".join(plain_signs(text).lower().split())
    if (match := _ROLLED.fullmatch(typed)) and int(match[1]):
        fixed = parse_dice(match[5]) if match[5] else None
        return HitDice(int(match[1]), int(match[2] + match[3]) if match[2] else 0, len(match[4]), fixed)
    if match := _POINTS.fullmatch(typed):
        return HitDice(0, 0, len(match[2]), parse_dice(match[1]))
    raise Refusal(f"“{text.strip()[:60]}” is not a number of Hit Dice. Try 3, 4+1** or 1d4 hp.", field="hit_dice")


@dataclass(frozen=True, slots=True)
class Band:
    """So many creatures, or so many of a smaller band."""

    noun: str
    number: Expression
    of: str = ""

    @property
    def unit(self) -> str:
        return re.sub(r"ies$", "y", self.of).removesuffix("s")

    def __str__(self) -> str:
        return f"{self.noun} ({f'{self.number} {self.of}'.strip()})"


@dataclass(frozen=True, slots=True)
class Numbers:
    wandering: Band
    lair: Band | None = None

    @property
    def bands(self) -> tuple[Band, ...]:
        return (self.wandering, self.lair) if self.lair else (self.wandering,)

    def __str__(self) -> str:
        return f"{self.wandering} / {self.lair}" if self.lair else str(self.wandering)


def parse_numbers(text: str) -> Numbers:
    """The nouns may be left out: `1d6 / 2d6` is a group and its lair."""
    parts = [_BAND.fullmatch(" ".join(part.lower().split())) for part in text[:200].split("/")]
    found = [part for part in parts if part]
    if len(found) != len(parts) or len(parts) > 2:
        raise Refusal(f"“{text.strip()[:60]}” is not a number met. Try 1d6, or pack (1d6) / den (2d6).")
    bands = (
        Band(part[1] or noun, parse_dice(part[2]), part[3] or "")
        for part, noun in zip(found, ("group", "lair"), strict=False)
    )
    return Numbers(*bands)


def plus(dice: Expression, bonus: int) -> Expression:
    """The same dice with a further bonus."""
    total = dice.bonus + bonus
    terms = "".join(f"{number:+}d{sides}" for number, sides in dice.dice) + (
        f"{total:+}" if total or not dice.dice else ""
    )
    return replace(dice, text=terms.removeprefix("+") + (f"x{dice.times}" if dice.times != 1 else ""), bonus=total)


def spoken(name: str) -> str:
    """A name as it is written within a sentence."""
    return name.lower().replace(" hd)", " HD)")


def plural(name: str) -> str:
    """Of a creature's or a band's name, leaving alone what follows it in brackets."""
    noun, bracket, rest = name.partition(" (")
    for ending, changed in _PLURALS:
        if re.search(ending, noun):
            return re.sub(ending, changed, noun) + bracket + rest
    return f"{noun}s{bracket}{rest}"


_PLURALS = (
    (r"(?i)(young|fish|deer|moose|cyclops|folk|sheep|throghrin)$", r"\1"),
    (r"(?i)(?<!sha)(?<!hu)(m)an$", r"\1en"),
    (r"(?i)(wol|el|dwar|hoo)f$", r"\1ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?i)(djinn|efreet)i$", r"\1"),
    (r"Ox$", "Oxen"),
    (r"(s|x|z|ch|sh)$", r"\1es"),
)

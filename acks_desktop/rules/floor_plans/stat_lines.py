"""The figures that a key prints after a creature's name."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import plain_signs, signed
from acks_desktop.rules.bestiary.attacks import attacks_text, parse_attacks
from acks_desktop.rules.bestiary.casters import spells_listed
from acks_desktop.rules.bestiary.printed import attacks_in, hit_dice_in, save_in, strikes_alike
from acks_desktop.rules.bestiary.statistics import experience_value
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Monster, Spellcasting
from acks_desktop.rules.tables.monster_notation import HitDice, parse_hit_dice

OPENING = r"(?:AC|HD|hp):? ?[-−]?\d"
_LONGEST = 160  # characters after a name, within which its figures are looked for
_POINTS = r"[1-9]\d{0,2}\b(?! ?(?!each|and)[a-z%′'+-])"
_HIT_POINTS = re.compile(
    rf"\b(?:hp|hit points):? ({_POINTS}(?:(?:,|,? and) {_POINTS})*)"
    r"|(?<![\w+-])([1-9]\d{0,2}) ?(?:hp|hit points)\b(?!:? \d| of| damage)",
    re.IGNORECASE,
)
_BLOW = r"[1-9]?d\d\d?(?:[+-]\d\d?)?"
_AC = re.compile(r"\bAC:? ?(-?\d\d?)\b")
_HIT_DICE = re.compile(r"\bHD:? ?(1/2|½|[1-9]\d?(?:[+-]\d\d?)?\**)")
_ATTACKS = re.compile(r"(?:# ?AT|\bAtt?):? ?([1-9]\b(?: \([a-z\d, /]+\))?)", re.IGNORECASE)
_DAMAGE = re.compile(rf"(?:\b(?:Dmg|Dam|Damage)|\bD):? ({_BLOW}(?: ?/ ?{_BLOW})*)")
_MORALE = re.compile(r"\b(?:ML|Morale):? ?([+-]?\d\d?)\b")
_SAVE = re.compile(r"\b(?:Save|SV):? ?([FCMTDE]\d\d?)\b")
_SPEED = re.compile(r"\b(?:MV|Move):? ?(\d{2,3})\b")
_SPELLS = re.compile(
    r"\bspells(?: known| prepared| memori[sz]ed)?: ((?:[^.()]|\([^.()]{1,12}\)){1,400})", re.IGNORECASE
)
_OF_ANOTHER_GAME = re.compile(r"THAC0|\bAC:? ?-?\d+ ?[\[(/]\d|\b(?:ML|Morale):? ?(?:[5-9]|1[012])\b")


class StatLine(NamedTuple):
    hp: tuple[int, ...] = ()
    ac: int | None = None
    hit_dice: HitDice | None = None
    attacks: str = ""
    morale: int | None = None
    speed: int | None = None
    is_of_another_game: bool = False  # whose armor counts downward, and so only its hit points are read
    spells: str = ""
    save: str = ""


def _number(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(text)
    return int(found[1]) if found else None


def stat_line_in(text: str) -> StatLine:
    spells = _SPELLS.search(text)
    return _figures_in(text)._replace(spells=spells[1] if spells else "")


def _figures_in(text: str) -> StatLine:
    points = _HIT_POINTS.search(text)
    listed = (points[1] or points[2]) if points and points.start() <= _LONGEST else ""
    hp = tuple(map(int, re.findall(r"\d+", listed)))
    opening = re.search(OPENING, text[:_LONGEST])
    if not opening:
        return StatLine(hp)
    text = re.split(r"\. (?=[A-Z][a-z]+ [a-z])", plain_signs(text[opening.start() :]))[0][:_LONGEST]
    if _OF_ANOTHER_GAME.search(text):
        return StatLine(hp, is_of_another_game=True)
    line = StatLine(hp, _number(_AC, text), morale=_number(_MORALE, text), speed=_number(_SPEED, text))
    if save := _SAVE.search(text):
        line = line._replace(save=save[1])
    with suppress(Refusal):
        if dice := _HIT_DICE.search(text):
            line = line._replace(hit_dice=parse_hit_dice(hit_dice_in(dice[1])))
        if damage := _DAMAGE.search(text):
            attacks = _ATTACKS.search(text)
            line = line._replace(attacks=attacks_in(attacks[1] if attacks else "1", damage[1]))
    return line


def as_printed(monster: Monster, line: StatLine, book: Rulebook) -> tuple[Monster, list[str]]:
    """With the figures in which it now differs, in words."""
    told = []
    if line.ac not in (None, monster.ac):
        monster = monster.but(ac=line.ac)
        told.append(f"AC {line.ac}")
    dice = line.hit_dice
    if dice and (dice.dice, dice.bonus) != (monster.hit_dice.dice, monster.hit_dice.bonus):
        dice = replace(dice, stars=max(dice.stars, monster.hit_dice.stars))
        saves = max(0, monster.save_level + dice.dice - monster.hit_dice.dice)
        monster = monster.but(hit_dice=dice, save_level=saves, xp=experience_value(dice, book).value, printed_xp=None)
        told.append(f"HD {dice}")
    if line.save and (save := save_in(line.save, book)) != (monster.save_class, monster.save_level):
        monster = monster.but(save_class=save[0], save_level=save[1])
        told.append(f"SV {line.save}")
    if line.attacks and not strikes_alike(monster, line.attacks):
        monster = _striking(monster, line.attacks)
        told.append(attacks_text(monster.routines[:1]))
    if line.morale is not None and line.morale != monster.morale:
        monster = monster.but(morale=line.morale, morale_when={})
        told.append(f"ML {signed(line.morale)}")
    return monster, told


def with_its_spells(monster: Monster, line: StatLine, book: Rulebook) -> tuple[Monster, list[str]]:
    """With whatever in the list is no spell."""
    if not line.spells:
        return monster, []
    casts = monster.casts or Spellcasting(level=max(1, monster.hit_dice.dice))
    spells, unknown = spells_listed(line.spells, casts.like, book)
    return monster.but(casts=casts.model_copy(update={"known": spells})) if spells else monster, unknown


def _striking(monster: Monster, attacks: str) -> Monster:
    """Where the blows are as many as the book's, each keeps its name and whatever else it does."""
    printed = parse_attacks(attacks)[0]
    usual, *others = monster.routines or ((),)
    if [each.times for each in usual] == [each.times for each in printed]:
        printed = tuple(old.model_copy(update={"damage": new.damage}) for old, new in zip(usual, printed, strict=True))
    return monster.but(routines=(printed, *others))

"""What a speaker can bring to a reaction roll, in an encounter or in hiring."""

from collections.abc import Collection

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.roster.levels import modifier
from acks_desktop.rules.tables.hirelings import HirelingKind, HirelingRules
from acks_desktop.rules.tables.roster import Bribe

_FELLOWSHIP = "fellowship"
_DAYS_OF_A_WAGE = 30


def approaches_of(who: Influences) -> dict[str, Line]:
    """By proficiency, each with its situation as the reason."""
    bonuses = {line.label: line for target, line in who.situational() if target == "reaction"}
    held = who.proficiencies()
    return {rank.key: bonuses[each.name] for rank, each, _ in held if each.is_approach and each.name in bonuses}


def approach_titles(who: Influences) -> dict[str, str]:
    return {key: f"{line.label} {line.text}, {line.why}" for key, line in approaches_of(who).items()}


def approach_lines(who: Influences, chosen: Collection[str]) -> list[Line]:
    return [line for key, line in approaches_of(who).items() if key in chosen]


def objections(who: Influences, chosen: Collection[str], hit_dice: int, are_outnumbered: bool) -> list[str]:
    return [
        f"It works on more than {each.cows_up_to} Hit Dice only if they are outnumbered or far outranked ({each.name})."
        for rank, each, _ in who.proficiencies()
        if rank.key in chosen and each.cows_up_to is not None and hit_dice > each.cows_up_to and not are_outnumbered
    ]


def awe(who: Influences, chosen: Collection[str], total: int) -> str:
    """In words, if the reaction is so good."""
    for rank, each, _ in who.proficiencies():
        if rank.key in chosen and each.awes_from is not None and total >= each.awes_from:
            return f"{each.name}: they act as if charmed while the speaker is present."
    return ""


def bribes_of(who: Influences) -> dict[str, Bribe]:
    return {size: bribe for _, each, _ in who.proficiencies() for size, bribe in each.bribes.items()}


def bribe_titles(who: Influences) -> dict[str, str]:
    return {size: f"{size.capitalize()} (+{bribe.bonus})" for size, bribe in bribes_of(who).items()}


def price_of(bribe: Bribe, kind: HirelingKind, race: str, rules: HirelingRules) -> int:
    """For one hireling. A fee counts as a day's pay."""
    if kind.fee:
        return kind.fee * bribe.days
    usual = rules.henchman_wages[kind.level] if kind.role == "henchman" else next(iter(kind.wages.values()))
    return kind.wages.get(race, usual) * bribe.days // _DAYS_OF_A_WAGE


def fellowship(who: Influences, kinds: Collection[str], save: int, cup: Cup) -> Line | None:
    """What the spell does to the speaker's Charisma modifier, if it is running and the listeners have the wits."""
    book = who.book
    spell = book.spells[_FELLOWSHIP]
    if not spell.does or all(name != spell.name for name, _ in who.build.conditions):
        return None
    impressing = spell.does[0]
    if set(kinds) & set(impressing.spares):
        return None
    face = cup.roll(20)
    is_saved = book.rulings.makes(face, save)
    part = impressing.on_a_save if is_saved else impressing
    points = part.number.roll(who.build.level, cup) if part and part.number else 0
    seems = who.scores["cha"] + (-points if is_saved else points)
    seems = max(book.characters.lowest_score, min(book.characters.highest_score, seems))
    why = f"{'irritated' if is_saved else 'impressed'} ({face} against {save}+), they take Charisma for {seems}"
    return Line(spell.name, modifier(seems, book.characters) - who.modifier("cha"), why=why)

"""Crime and Punishment, and Retribution by Crime (ruling R58)."""

from collections.abc import Iterable, Sequence
from operator import ge
from typing import NamedTuple

from acks_desktop.core.dice import Cup, parse_dice
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, divide_up
from acks_desktop.core.odds import odds
from acks_desktop.rules.hirelings import result_of
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.tables.guilds import Court, Sentence
from acks_desktop.rules.tables.rulings import Makes

VERDICTS = {
    "punitive": "Made an example",
    "standard": "Convicted",
    "lesser": "Lesser charge",
    "acquitted": "Acquitted",
    "damages": "Acquitted with damages",
}
PAYMENTS = {"fine": "Pay any fine", "triple": "Pay triple, to spare the body", "nothing": "Pay no fine"}


class Defence(NamedTuple):
    attorney: int = 0
    bribe: int = 0
    payment: str = "fine"
    plea: tuple[Line, ...] = ()  # an interpleader's
    other: int = 0


class Accused(NamedTuple):
    standing: tuple[Line, ...]
    own_rank: int  # as an attorney
    save: int  # against Death


class Judgment(NamedTuple):
    parts: tuple[Line, ...]  # of the adjusted roll
    verdict: str
    costs: int
    fine: int = 0  # as paid
    damages: int = 0
    marks: tuple[str, ...] = ()  # the penalties that leave their mark, kill or banish
    days: int = 0  # in the stocks
    owed: int = 0  # a fine that is left to be worked off
    words: str = ""

    @property
    def total(self) -> int:
        return sum(part.value for part in self.parts)


def proficiency_among(who: Influences, keys: Iterable[str]) -> list[Line]:
    """The bonus for the first of these that is held. They do not add up."""
    held = {rank.key for rank in who.ranks}
    book = who.book
    return [Line(book.proficiencies[key].name, book.guilds.court.a_proficiency) for key in keys if key in held][:1]


def accused(who: Influences, marks: Iterable[str], save: int) -> Accused:
    court = who.book.guilds.court
    worst = min((court.penalties[mark] for mark in marks), key=lambda each: each.prior, default=None)
    prior = [Line(f"Prior crimes: {worst.mark.lower()}", worst.prior)] if worst else []
    rank = sum(held for each, held in who.ranks.items() if each.key == "profession" and each.choice in court.lawyers)
    return Accused((who.ability_line("cha"), *proficiency_among(who, court.charms), *prior), rank, save)


def plea_of(name: str, who: Influences) -> tuple[Line, ...]:
    parts = [who.ability_line("cha"), *proficiency_among(who, who.book.guilds.court.pleas)]
    why = ", ".join(f"{part.label} {part.text}" for part in parts)
    return (Line(f"The plea of {name}", sum(part.value for part in parts), why=why),)


def modifiers(who: Accused, charge: str, defence: Defence, court: Court) -> list[Line]:
    """All but the evidence."""
    crime = court.crimes[charge]
    parts = [
        Line(crime.name, crime.severity),
        *who.standing,
        Line("Attorney", max(defence.attorney, who.own_rank)),
        Line("Bribe", defence.bribe),
        *defence.plea,
        Line("Other evidence", defence.other),
    ]
    return [part for place, part in enumerate(parts) if part.value or not place]


def legal_costs(who: Accused, defence: Defence, court: Court) -> int:
    """No attorney is hired for one who is as good."""
    return (court.attorneys[defence.attorney] if defence.attorney > who.own_rank else 0) + court.bribes[defence.bribe]


def sentence_for(charge: str, verdict: str, court: Court) -> Sentence:
    return court.sentences[court.crimes[charge].row].get(verdict) or Sentence()


def _fine_paid(sentence: Sentence, payment: str, court: Court) -> tuple[int, bool]:
    """And whether it buys off the rest."""
    buys_off = payment == "triple" and bool(sentence.fine and sentence.penalties)
    return sentence.fine * (court.buy_off if buys_off else payment != "nothing"), buys_off


def hold_trial(who: Accused, charge: str, defence: Defence, cup: Cup, court: Court, makes: Makes = ge) -> Judgment:
    """The dice are the evidence for, the evidence against, the verdict, and then whatever the punishment needs."""
    favorable = court.for_accused.roll(cup)
    unfavorable = court.against_accused.roll(cup)
    parts = (
        Line(f"Roll of {court.roll}", court.roll.roll(cup)),
        *modifiers(who, charge, defence, court),
        Line(f"Evidence for ({court.for_accused})", favorable),
        Line(f"Evidence against ({court.against_accused})", -unfavorable),
    )
    verdict = result_of(sum(part.value for part in parts), court.verdicts)
    costs = legal_costs(who, defence, court)
    if verdict == "damages":
        damages = sentence_for(charge, "standard", court).fine
        return Judgment(parts, verdict, costs, damages=damages, words=f"awarded {gp(damages)}" if damages else "")
    sentence = sentence_for(charge, verdict, court)
    fine, buys_off = _fine_paid(sentence, defence.payment, court)
    marks, days, words = _punish(() if buys_off else sentence.penalties, who.save, cup, court, makes)
    works = sentence.fine and not fine and not any(court.penalties[mark].kills for mark in marks)
    if sentence.fine:
        words.append(f"bought off for {gp(fine)}" if buys_off else f"fined {gp(sentence.fine)}")
    if works:
        words.append(f"{count(months_to_work_off(sentence.fine, court), 'month')} of indenture if unpaid")
    return Judgment(
        parts=parts,
        verdict=verdict,
        costs=costs,
        fine=fine,
        damages=0,
        marks=marks,
        days=days,
        owed=sentence.fine if works else 0,
        words=", ".join(words),
    )


def months_to_work_off(fine: int, court: Court) -> int:
    return divide_up(fine, court.indenture)


def _punish(
    penalties: Sequence[str], save: int, cup: Cup, court: Court, makes: Makes
) -> tuple[tuple[str, ...], int, list[str]]:
    marks = []
    days = 0
    words = []
    for key in penalties:
        penalty = court.penalties[key]
        told = penalty.name
        if penalty.days:
            days = penalty.days.roll(cup)
            told += f" for {count(days, 'day')}"
        saved = False
        if penalty.save:
            saved = makes(die := cup.roll(20), save)
            told += f" (save {die} against {save}+: {'no lasting harm' if saved else penalty.mark.lower()})"
        if bool(penalty.mark or penalty.kills) and not saved:
            marks.append(key)
        words.append(told)
    return tuple(marks), days, words


def verdict_odds(modifier: int, court: Court) -> dict[str, float]:
    found = dict.fromkeys(VERDICTS, 0.0)
    for total, chance in odds(parse_dice(f"{court.roll}+{court.for_accused}-{court.against_accused}")).items():
        found[result_of(total + modifier, court.verdicts)] += chance
    return found


def expected_cost(who: Accused, charge: str, defence: Defence, court: Court) -> float:
    """Of one trial: the defence and the fine, less any damages."""
    chances = verdict_odds(sum(part.value for part in modifiers(who, charge, defence, court)), court)
    fines = sum(
        chance * _fine_paid(sentence_for(charge, verdict, court), defence.payment, court)[0]
        for verdict, chance in chances.items()
    )
    return legal_costs(who, defence, court) + fines - chances["damages"] * sentence_for(charge, "standard", court).fine

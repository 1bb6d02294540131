"""Trials, and what they do to members and purses."""

import json
from collections import Counter
from collections.abc import Sequence

from acks_desktop.campaign.base.decisions import withdraw
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Choice
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.guilds.crews import ON_TRIAL, Muster
from acks_desktop.campaign.land.guilds.members import Membership, title_among_namesakes
from acks_desktop.campaign.land.guilds.punishment import punish
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.ledger.books import Account, Posting, book
from acks_desktop.core.dice import Cup
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.guilds.trials import VERDICTS, Defence, Judgment, hold_trial, modifiers
from acks_desktop.store.tables.campaign import Decision
from acks_desktop.store.tables.guilds import Crew, Syndicate
from acks_desktop.store.tables.roster import Character

ABANDONED = Defence(payment="nothing")
_TOLD_SINGLY = 5  # trials; more get one line in the Journal
_MEMOS = {"defence": "attorneys and bribes", "fines": "fines", "damages": "damages"}


def summon(tx: Tx, syndicate: Syndicate) -> None:
    """One decision stands for all of a syndicate's prisoners."""
    waiting = tx.rows(
        "SELECT who, charge, day FROM arrest WHERE syndicate_id = ? AND crew_id ORDER BY id", syndicate.id
    )
    withdraw(tx, TRIAL.kind, syndicate.id)
    if waiting:
        (who, charge, day) = waiting[0]
        court = tx.book.guilds.court
        name = title_among_namesakes(tx, syndicate)
        question = (
            f"{who}, of {name}, awaits trial for {court.crimes[charge].name.lower()}."
            if len(waiting) == 1
            else f"{count(len(waiting), 'member')} of {name} await trial."
        )
        tx.add(Decision(kind=TRIAL.kind, subject_id=syndicate.id, question=question, due_day=day + court.days_to_trial))


class Sitting:
    """Some of a syndicate's prisoners before the court, or all of them."""

    def __init__(self, tx: Tx, syndicate: Syndicate, arrest_ids: Sequence[int] | None = None) -> None:
        self.tx = tx
        self.syndicate = syndicate
        self.court = tx.book.guilds.court
        self.members = Membership(tx, syndicate)
        self.muster = Muster(tx, syndicate.id, ON_TRIAL)
        query = "SELECT id, crew_id, patron_id, who, xp, charge FROM arrest WHERE syndicate_id = ? AND crew_id"
        wanted = None if arrest_ids is None else set(arrest_ids)
        self.cases = [
            row for row in tx.rows(f"{query} ORDER BY id", syndicate.id) if wanted is None or row[0] in wanted
        ]
        self._link = Link(Subject.TRIAL, syndicate.id)

    def hear(self, defence: Defence, real: Sequence[int] = ()) -> None:
        tx = self.tx
        money = Counter[tuple[int, str]]()
        verdicts = Counter[str]()
        rows = []
        hand = tx.hand(real)
        for arrest_id, crew_id, patron_id, who, xp, charge in self.cases:
            crew = self.muster.crews[crew_id]
            payer = self.members.patron_of(patron_id)
            cup = tx.free_cup(hand) if hand else tx.cup("trial", arrest_id)
            found = hold_trial(
                self.members.accused(crew),
                charge,
                self._as_overridden(arrest_id, crew, charge, defence if payer else ABANDONED),
                cup,
                self.court,
                self.tx.book.rulings.makes,
            )
            paid = {"defence": -found.costs, "fines": -found.fine, "damages": found.damages}
            for kind, amount in paid.items() if payer else ():
                money[payer or 0, kind] += amount
            roll = json.dumps([(part.label, part.value) for part in found.parts])
            rows.append(
                (found.verdict, roll, found.words, found.costs, found.fine, found.damages if payer else 0, arrest_id)
            )
            verdicts[found.verdict] += 1
            if len(self.cases) <= _TOLD_SINGLY or crew.character_id:
                self._tell(arrest_id, who, charge, found, cup)
            self._release(crew, xp, found, cup)
        tx.execute_many(
            "UPDATE arrest SET crew_id = NULL, verdict = ?, roll = ?, sentence = ?, costs = ?, fine = ?, damages = ?"
            " WHERE id = ?",
            rows,
        )
        if defence == ABANDONED:
            self.syndicate.abandoned += len(rows)
        self._pay(money)
        if len(rows) > _TOLD_SINGLY:
            told = ", ".join(
                f"{name.lower()} {figure(verdicts[key])}" for key, name in VERDICTS.items() if verdicts[key]
            )
            tx.tell("guilds", f"{figure(len(rows))} of {self.syndicate.name} stood trial: {told}", self._link)
        self._rise()

    def _as_overridden(self, arrest_id: int, crew: Crew, charge: str, defence: Defence) -> Defence:
        """The judge's modifier stands, whatever the defence."""
        if (override := self.members.overrides.get(f"trial.{arrest_id}")) is None:
            return defence
        usual = sum(part.value for part in modifiers(self.members.accused(crew), charge, defence, self.court))
        return defence._replace(other=defence.other + override[0] - usual)

    def free(self, by: str) -> None:
        for _, crew_id, _, _, xp, _ in self.cases:
            self.muster.crews[crew_id].xp.append(xp)
        self.tx.execute_many(
            "UPDATE arrest SET crew_id = NULL, verdict = 'freed', sentence = ? WHERE id = ?",
            [(f"by {by}", case[0]) for case in self.cases],
        )
        self.tx.tell("guilds", f"{figure(len(self.cases))} of {self.syndicate.name} went free, by {by}", self._link)
        self._rise()

    def _rise(self) -> None:
        self.muster.save()
        summon(self.tx, self.syndicate)

    def _tell(self, arrest_id: int, who: str, charge: str, found: Judgment, cup: Cup) -> None:
        case = f"{who}, tried for {self.court.crimes[charge].name.lower()}"
        result = VERDICTS[found.verdict].lower()
        self.tx.offer_roll("trial", arrest_id, cup, case, result)
        self.tx.log_roll(cup, f"{case}: the adjusted roll came to {figure(found.total)}", self._link)
        detail = "\n".join(f"{part.label}: {part.text}" for part in found.parts)
        self.tx.tell("guilds", f"{case}: {result}" + (f"; {found.words}" if found.words else ""), self._link, detail)

    def _release(self, crew: Crew, xp: int, found: Judgment, cup: Cup) -> None:
        """A nameless member keeps only the marks that bear on a throw or a trial, so that crews do not splinter."""
        penalties = {mark: self.court.penalties[mark] for mark in found.marks}
        stays = not any(each.leaves for each in penalties.values())
        if crew.character_id:
            is_free = punish(self.tx, self.tx.get(Character, crew.character_id), found, cup)
            if stays and is_free:
                crew.xp.append(xp)
        elif stays and not found.owed:
            kept = {
                mark
                for mark, each in penalties.items()
                if crew.name or each.prior or any(target.startswith("throw.") for target in each.effects)
            }
            if kept:
                self.muster.join(crew, [xp], marks=" ".join(sorted(kept.union(crew.marks.split()))))
            else:
                crew.xp.append(xp)

    def _pay(self, money: Counter[tuple[int, str]]) -> None:
        tx = self.tx
        name = self.syndicate.name
        postings = [
            Posting(tx.get(Character, payer).purse_id, kind, amount, f"{name}: {_MEMOS[kind]}")
            for (payer, kind), amount in money.items()
        ]
        book(tx, Account("syndicate", self.syndicate.id, tx.settings.open_month), postings)
        for payer in dict.fromkeys(payer for (payer, _), amount in money.items() if amount < 0):
            purses.warn_of_debt(tx, tx.get(Character, payer).purse_id)


def _decide(tx: Tx, syndicate_id: int, option: str) -> None:
    sitting = Sitting(tx, tx.get(Syndicate, syndicate_id))
    sitting.hear(sitting.members.defence if option == "defend" else ABANDONED)


TRIAL = Choice(
    "trial", Syndicate, {"defend": "Mount the usual defence", "abandon": "Leave them to their fate"}, _decide
)

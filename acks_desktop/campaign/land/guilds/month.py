"""A month of hijinks, for every syndicate that has a boss. Untended guilds are never read."""

import json
from collections import Counter
from operator import attrgetter
from typing import Any, NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.guilds import bosses, court, leads
from acks_desktop.campaign.land.guilds.crews import Muster, title_of
from acks_desktop.campaign.land.guilds.members import Membership, living_boss, order_of
from acks_desktop.campaign.people.health.queries import unfit
from acks_desktop.campaign.people.parties.whereabouts import is_away
from acks_desktop.campaign.people.roster.earning import earn
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.ledger.books import Account, Posting, book
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp, percent
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.guilds.hijinks import DIE, Job, Order, member_xp, perpetrate
from acks_desktop.rules.guilds.syndicates import table_income
from acks_desktop.rules.roster.experience import most_xp
from acks_desktop.rules.roster.levels import xp_for_next_level
from acks_desktop.store.tables.guilds import Arrest, Crew, Haul, Syndicate
from acks_desktop.store.tables.roster import Character

_OFFERED_UP_TO = 200  # rolls in the month's review
_HAUL = tuple(name for name in Haul.model_fields if name != "id")
_ARREST = tuple(name for name in Arrest.model_fields if name != "id")
_MEMOS = {"take": "hijinks", "table": "hijinks, net of costs", "wages": "wages"}
_all_but_name = attrgetter(*(name for name in Crew.model_fields if name not in ("id", "xp", "name")))


class _Terms(NamedTuple):
    patron_id: int | None
    wage: int
    by_table: bool
    target: int | None  # of the throw, if they make one
    order: Order


def close_month(tx: Tx, month: int) -> None:
    rows = tx.rows("SELECT s.id FROM syndicate s JOIN character c ON c.id = boss_id WHERE boss_id > 0 AND NOT c.dead")
    syndicates = [tx.get(Syndicate, each) for (each,) in sorted(rows)]
    bosses.weigh_underbosses(tx, syndicates)
    with without_collection():
        for syndicate in syndicates:
            _Month(tx, syndicate, month).run()
    bosses.reward(tx, syndicates, month)
    for syndicate in syndicates:
        bosses.draw_followers(tx, syndicate)


def _insert(tx: Tx, table: type[Haul | Arrest], names: tuple[str, ...], rows: list[tuple[Any, ...]]) -> None:
    if rows:
        tx.insert_many(table, dict(zip(names, zip(*rows, strict=True), strict=True)))


def _absence(tx: Tx, character_id: int) -> str:
    return "away" if is_away(tx, character_id) else unfit(tx, tx.get(Character, character_id))


class _Month:
    def __init__(self, tx: Tx, syndicate: Syndicate, month: int) -> None:
        self.tx = tx
        self.syndicate = syndicate
        self.month = month
        self.book = tx.book
        self.id = syndicate.id
        self.name = syndicate.name
        self.boss_id = syndicate.boss_id
        self.today = tx.today
        self.members = Membership(tx, syndicate)
        self.muster = Muster(tx, syndicate.id)
        self.money: Counter[tuple[int | None, str]] = Counter()  # by character and kind
        self.hauls: list[tuple[Any, ...]] = []
        self.arrests: list[tuple[Any, ...]] = []
        self.finds: list[leads.Find] = []
        self.risen: list[tuple[Crew, list[int]]] = []
        self.successes = 0
        self._terms: dict[tuple[Any, ...], _Terms] = {}

    def run(self) -> None:
        tx = self.tx
        for crew in self.muster.crews.values():
            if crew.character_id and tx.get(Character, crew.character_id).dead:
                crew.xp = []
            if crew.xp:
                self._work(crew)
        for crew, xp in self.risen:
            class_key = crew.class_key if crew.level else self.book.guilds.level_zero_becomes
            self.muster.join(crew, xp, class_key=class_key, level=crew.level + 1)
        _insert(tx, Haul, _HAUL, self.hauls)
        _insert(tx, Arrest, _ARREST, self.arrests)
        self.muster.save()
        self._pay()
        leads.record(tx, self.syndicate, self.finds)
        court.summon(tx, self.syndicate)

    def _work(self, crew: Crew) -> None:
        who = title_of(crew, self.book)
        number = len(crew.xp)
        patron, wage, by_table, target, order = self._terms_of(crew)
        wages = wage * number
        self.money[self.boss_id, "wages"] -= wages
        if by_table:
            take = (table_income(crew.level, self.book.guilds) or 0) * number
            self.money[patron, "table"] += take
            self.hauls.append((self.id, self.month, who, "", True, number, 0, b"", 0, 0, take, 0, "[]"))
        elif target is None:
            self.hauls.append((self.id, self.month, who, "", False, number, 0, b"", 0, 0, 0, wages, "[]"))
        else:
            jobs = self._roll(crew, who, target, order)
            dice = bytearray()
            won = []
            take = 0
            caught = 0
            for job in jobs:
                dice.append(job.die)
                take += job.take
                caught += bool(job.charge)
                if job.success:
                    won.append((job.take or job.hoard, job.words))
            self.money[patron, "take"] += take
            self.successes += len(won)
            results = (dice, len(won), caught, take, wages, json.dumps(won) if won else "[]")
            self.hauls.append((self.id, self.month, who, crew.hijink, False, number, target, *results))
            if won or caught:
                self._settle(crew, who, patron, jobs)

    def _terms_of(self, crew: Crew) -> _Terms:
        """Thousands who differ only in their names have the same."""
        if terms := self._terms.get(alike := _all_but_name(crew)):
            return terms
        members = self.members
        by_table = members.goes_by_table(crew)
        target = None if by_table else self._target(crew)
        terms = _Terms(members.patron_of(crew.patron_id), members.wage(crew), by_table, target, order_of(crew))
        if target is not None and not members.overrides:
            self._terms[alike] = terms
        return terms

    def _target(self, crew: Crew) -> int | None:
        """None if they do no hijink this month."""
        if not crew.hijink:
            return None
        if crew.character_id and (why := _absence(self.tx, crew.character_id)):
            self.tx.warn(f"{crew.name} is {why}, and did no hijink.")
            return None
        try:
            return self.members.throw(crew).value
        except Refusal as refusal:  # a character's class has been changed since the orders were given
            self.tx.warn(f"{title_of(crew, self.book)} did no hijink. {refusal}")
            return None

    def _roll(self, crew: Crew, who: str, target: int, order: Order) -> list[Job]:
        tx = self.tx
        level = crew.level
        book = self.book
        throws = tx.cup("hijink", crew.id)
        results = tx.cup("hijink results", crew.id)
        jobs = [perpetrate(throws.roll(DIE), target, order, level, results, book) for _ in crew.xp]
        if len(tx.outcome.rolls) < _OFFERED_UP_TO or throws.typed or results.typed:
            label = f"{who}: {book.guilds.hijinks[crew.hijink].name.lower()}"
            won = [job for job in jobs if job.success]
            told = f"{len(won)} of {len(jobs)} made {target}+, {sum(bool(job.charge) for job in jobs)} caught"
            tx.offer_roll("hijink", crew.id, throws, label, told)
            if results.faces:
                total = gp(sum(job.take + job.hoard for job in won))
                tx.offer_roll("hijink results", crew.id, results, f"{label}, takes and charges", total)
        return jobs

    def _settle(self, crew: Crew, who: str, patron: int | None, jobs: list[Job]) -> None:
        """XP, arrests and maps. Those who reach a new level go on to the crew of that level."""
        kind = self.book.classes[crew.class_key]
        staying = list[int]()
        rising = list[int]()
        needed = None if crew.character_id else xp_for_next_level(kind, crew.level, self.book.characters)
        most = most_xp(kind, crew.level, self.book)
        for xp, job in zip(crew.xp, jobs, strict=True):
            if job.charge:
                self.arrests.append((self.id, crew.id, patron, who, xp, job.charge, self.today, "", "[]", "", 0, 0, 0))
                continue
            if job.hoard:
                self.finds.append(leads.Find(crew.id, who, patron, job.hoard))
            if job.success and crew.victim:
                self._strike_off_victim(crew, who)
            if job.take and crew.character_id:
                reward_member(self.tx, crew.character_id, job.take)
            elif job.take:
                earned = member_xp(job.take, self.book)
                xp += earned if most is None else max(0, min(earned, most - xp))  # ruling R78
            (rising if needed and xp >= needed else staying).append(xp)
        crew.xp = staying
        if rising:
            self.risen.append((crew, rising))

    def _strike_off_victim(self, crew: Crew, who: str) -> None:
        self.tx.note("guilds", f"{crew.victim} was murdered by {who}, of {self.name}", Link(Subject.SYNDICATE, self.id))
        self.tx.execute("UPDATE crew SET hijink = '', victim = '', victim_level = NULL WHERE id = ?", crew.id)
        crew.hijink = ""
        crew.victim = ""
        crew.victim_level = None

    def _pay(self) -> None:
        tx = self.tx
        boss = living_boss(self.tx, self.syndicate)
        postings = [
            Posting(tx.get(Character, payee or 0).purse_id, kind, amount, f"{self.name}: {_MEMOS[kind]}")
            for (payee, kind), amount in self.money.items()
        ]
        book(tx, Account("syndicate", self.id, self.month), postings)
        if self.hauls and boss:
            wages = -self.money[self.boss_id, "wages"]
            told = f"{self.name} took {gp(self.money.total() + wages)} and paid {gp(wages)} in wages"
            if self.arrests:
                told += f"; {figure(len(self.arrests))} caught"
            risen = sum(len(xp) for _, xp in self.risen)
            detail = f"{count(self.successes, 'hijink')} succeeded. {figure(risen)} gained a level."
            tx.tell("guilds", told, Link(Subject.SYNDICATE, self.id), detail)
            purses.warn_of_debt(tx, boss.purse_id)


def reward_member(tx: Tx, character_id: int, take: int) -> None:
    """It is not halved again for a henchman (ruling R59)."""
    why = f"{percent(tx.book.guilds.member_xp)} of {gp(take)}"
    base = Line("Hijink", member_xp(take, tx.book), Unit.PLAIN, why, "Experience from Hijinks")
    earn(tx, character_id, base, "a hijink", henchman_half=False)

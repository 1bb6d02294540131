"""Closing a month for every domain. This works on tuples: ORM objects would be a hundred times slower."""

import json
from typing import Any

from acks_desktop.campaign.clock.phase import Phase
from acks_desktop.campaign.domains.holdings import Seat, load_seats, months_of_season, reckon
from acks_desktop.campaign.domains.seasons import NO_MONTHS, rule_of_rulers, seasons_over, with_month
from acks_desktop.campaign.ledger.purses import post_statements
from acks_desktop.campaign.overrides.queries import overrides_by_subject
from acks_desktop.campaign.view import Link, Tx, View
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.dice import Cup
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure, ordinal, signed
from acks_desktop.rules.domains import limits, morale
from acks_desktop.rules.domains.accounts import Accounts
from acks_desktop.rules.domains.holding import Holding
from acks_desktop.rules.domains.population import monthly_growth
from acks_desktop.store.tables.domains import ClosedMonth, Domain, Statement

MOST_REPORTED = 200  # domains in the Journal and the review; every statement holds its own dice and results
_PROGRESS_EVERY = 4096
_COLUMNS = (
    "month",
    "domain_id",
    "liege_id",
    *Holding._fields,
    *Accounts._fields,
    "population_dice",
    "families_after",
    "morale_after",
)
_SEASON_COLUMNS = ("morale_dice", "base_morale", "at_odds", "new_religion")


def _next_due(view: View) -> int:
    return view.calendar.first_day(view.settings.open_month + 1)


def _close(tx: Tx) -> None:
    month = tx.settings.open_month
    with without_collection():
        _Closing(tx, month).run()
    tx.add(ClosedMonth(number=month, rules=tx.book.table("domains")))
    tx.settings.open_month = month + 1
    tx.outcome.closes_month = True


CLOSE = Phase(_next_due, _close)


class _Closing:
    def __init__(self, tx: Tx, month: int) -> None:
        self.tx = tx
        self.month = month
        self.rules = tx.book.domains
        self.seats = load_seats(tx)
        self.overrides = overrides_by_subject(tx, "domain")
        query = "SELECT id, name FROM domain ORDER BY ruler_id IS NULL, id LIMIT ?"
        self.reported: dict[int, str] = dict(tx.rows(query, MOST_REPORTED))
        self.ends_season = not (month + 1) % tx.calendar.months_in_season
        if self.ends_season:
            self.seasons = seasons_over(tx, months_of_season(tx, month), self.rules)
            self.rulers = rule_of_rulers(tx)
            self.converted = {row for (row,) in tx.rows("SELECT id FROM domain WHERE new_religion")}
            self.morale_cup = tx.cups("morale")

    def run(self) -> None:
        tx, rules, month = self.tx, self.rules, self.month
        accounts = reckon(self.seats, self.overrides, rules)
        self._note_closing(accounts)
        population_cup = tx.cups("population")
        statements, eventful = [], []
        for place, seat in enumerate(self.seats):
            if not place % _PROGRESS_EVERY:
                tx.progress(0.2 + 0.5 * place / len(self.seats))
            domain_id, liege_id, secured, holding = seat
            own, cup = accounts[domain_id], population_cup(domain_id)
            families = monthly_growth(holding, own.investment, cup, rules).closing
            if domain_id in self.reported:
                self._report_growth(seat, cup, families)
            mood = self._roll_morale(seat, own, families) if self.ends_season else (holding.morale,)
            statements.append((month, domain_id, liege_id, *holding, *own, bytearray(cup.faces), families, *mood))
            if secured >= rules.most_hexes or holding.morale == rules.morale.lowest:
                eventful.append((seat, families))
        tx.insert_many(Statement, _COLUMNS + _SEASON_COLUMNS * self.ends_season, statements)
        tx.progress(0.85)
        tx.execute(
            "UPDATE domain SET families = families_after, morale = morale_after FROM statement WHERE month = ?"
            " AND domain.id = domain_id AND (domain.families, domain.morale) != (families_after, morale_after)",
            month,
        )
        post_statements(tx, month)
        kept = [(json.dumps(fixed, sort_keys=True), month, row) for row, fixed in self.overrides.items()]
        tx.execute_many("UPDATE statement SET overrides = ? WHERE month = ? AND domain_id = ?", kept)
        self._promote_and_raise_heroes(eventful)
        if self.ends_season:
            tx.execute("UPDATE domain SET new_religion = 0 WHERE new_religion")

    def _note_closing(self, accounts: dict[int, Accounts]) -> None:
        text = f"{self.tx.calendar.show_month(self.month)} closed"
        if accounts:
            text += f": {count(len(accounts), 'domain')} netted {gp(sum(own.cash for own in accounts.values()))}"
        self.tx.note("clock", text, Link("domain") if accounts else None)

    def _report_growth(self, seat: Seat, cup: Cup, families: int) -> None:
        name, holding = self.reported[seat.id], seat.holding
        if cup.faces:
            result = f"{figure(holding.families)} → {figure(families)} families"
            self.tx.offer_roll("population", seat.id, cup, f"{name}: population", result)
        if holding.families < holding.most_families <= families:
            self._note(seat, f"{name} reached its limit of {count(families, 'family', 'families')}")

    def _roll_morale(self, seat: Seat, own: Accounts, families: int) -> tuple[object, ...]:
        """The new morale, and the statement's season columns. A domain that was never secured does not roll."""
        rules, holding = self.rules, seat.holding
        season = with_month(self.seasons.get(seat.id, NO_MONTHS), holding, own, families, rules)
        if not season.months:
            return (holding.morale, *[None] * len(_SEASON_COLUMNS))
        base, at_odds = self.rulers.get(seat.id, (0, False))
        converted = seat.id in self.converted
        modifier = sum(morale.season_modifiers(season, holding.race, at_odds, converted, rules))
        cup = self.morale_cup(seat.id)
        total = cup.total(rules.morale.dice, rules.morale.die) + modifier
        after = morale.morale_after(holding.morale, base, total, rules.morale)
        if name := self.reported.get(seat.id):
            level = morale.morale_name(after, rules.morale)
            self.tx.offer_roll("morale", seat.id, cup, f"{name}: morale", f"{total} with {signed(modifier)}: {level}")
            if after != holding.morale:
                self._note(seat, f"Morale in {name} {'rose' if after > holding.morale else 'fell'} to {level}")
        return after, bytearray(cup.faces), base, int(at_odds), int(converted)

    def _promote_and_raise_heroes(self, eventful: list[tuple[Seat, int]]) -> None:
        tx, rules = self.tx, self.rules
        led = {row for (row,) in tx.rows("SELECT id FROM domain WHERE rebel_hero")}
        hero_cup = tx.cups("hero")
        for seat, families in eventful:
            holding = seat.holding
            if higher := limits.promotion(families, seat.secured_hexes, holding.classification, holding.race, rules):
                self._promote(seat, higher)
            chance = morale.hero_chance(holding.families, holding.morale, rules.morale)
            if chance and seat.id not in led:
                self._roll_for_hero(seat, chance, hero_cup(seat.id))

    def _promote(self, seat: Seat, higher: str) -> None:
        domain, kind = self.tx.get(Domain, seat.id), self.rules.classifications[higher]
        domain.classification = higher
        self._note(seat, f"{domain.name} has filled its land, and is now {kind.name.lower()}")
        self.tx.warn(
            f"{domain.name} is now {kind.name.lower()}: a normal garrison is "
            f"{gp(kind.garrison)} a family, and each hex "
            f"needs {gp(kind.stronghold)} of stronghold (Limits of Growth)."
        )

    def _roll_for_hero(self, seat: Seat, chance: int, cup: Cup) -> None:
        level = morale.roll_hero(chance, cup, self.rules.morale)
        if name := self.reported.get(seat.id):
            result = "a hero rises" if level else "no hero rises"
            self.tx.offer_roll("hero", seat.id, cup, f"{name}: rebel hero, {chance}%", result)
            self.tx.log_roll(cup, f"In {name}, with a {chance}% chance, {result}", Link("domain", seat.id))
        if level:
            domain = self.tx.get(Domain, seat.id)
            domain.rebel_hero = level
            self._note(seat, f"A {ordinal(level)}-level fighter has risen to lead the revolt in {domain.name}")

    def _note(self, seat: Seat, text: str) -> None:
        self.tx.note("domains", text, Link("domain", seat.id))

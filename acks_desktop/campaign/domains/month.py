"""Closing a month, for every domain at once."""

import json
from typing import Any

import numpy as np

from acks_desktop.campaign.clock.phase import Phase
from acks_desktop.campaign.domains.holdings import Seats, load_seats, months_of_season, reckon
from acks_desktop.campaign.domains.seasons import rule_of_rulers, season_of
from acks_desktop.campaign.ledger.purses import post_statements
from acks_desktop.campaign.overrides.queries import overrides_by_subject
from acks_desktop.campaign.view import Link, Tx, View
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.columns import Ints, lookup
from acks_desktop.core.dice import Cup
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure, ordinal, signed
from acks_desktop.rules.domains import limits, morale
from acks_desktop.rules.domains.population import monthly_growth
from acks_desktop.store.tables.domains import ClosedMonth, Domain, Statement

MOST_REPORTED = 200  # domains in the Journal and the review; every statement holds its own dice and results


def _next_due(view: View) -> int:
    return view.calendar.first_day(view.settings.open_month + 1)


def _close(tx: Tx) -> None:
    month = tx.settings.open_month
    with without_collection():
        if seats := load_seats(tx):
            _Closing(tx, month, seats).run()
        else:
            tx.note("clock", f"{tx.calendar.show_month(month)} closed")
    tx.add(ClosedMonth(number=month, rules=tx.book.table("domains")))
    tx.settings.open_month = month + 1
    tx.outcome.closes_month = True


CLOSE = Phase(_next_due, _close)


class _Closing:
    """Its steps are in the order of ruling R02."""

    def __init__(self, tx: Tx, month: int, seats: Seats) -> None:
        self.tx, self.month, self.seats = tx, month, seats
        self.rules, self.holding = tx.book.domains, seats.holding
        named = tx.rows("SELECT id, name FROM domain WHERE ruler_id IS NOT NULL ORDER BY id LIMIT ?", MOST_REPORTED)
        named += tx.rows(
            "SELECT id, name FROM domain WHERE ruler_id IS NULL ORDER BY id LIMIT ?", MOST_REPORTED - len(named)
        )
        self.reported: dict[int, str] = {int(seats.rows_of(domain_id)): name for domain_id, name in named}  # by row
        self.columns: dict[str, Any] = {
            "month": np.full(len(seats.ids), month),
            "domain_id": seats.ids,
            "liege_id": [liege or None for liege in seats.liege_ids.tolist()],
            **seats.holding._asdict(),
            "morale_after": seats.holding.morale,
        }

    def run(self) -> None:
        tx, overrides = self.tx, overrides_by_subject(self.tx, "domain")
        accounts = reckon(self.seats, overrides, self.rules)
        self.columns |= accounts._asdict()
        netted = f"{count(len(self.seats.ids), 'domain')} netted {gp(sum(accounts.cash.tolist()))}"
        tx.note("clock", f"{tx.calendar.show_month(self.month)} closed: {netted}", Link("domain"))
        families = self._grow(accounts.investment)
        if not (self.month + 1) % tx.calendar.months_in_season:
            self._roll_morale(accounts.garrison, families)
        tx.progress(0.3)
        self._save()
        kept = [(json.dumps(fixed, sort_keys=True), self.month, row) for row, fixed in overrides.items()]
        tx.execute_many("UPDATE statement SET overrides = ? WHERE month = ? AND domain_id = ?", kept)
        self._promote(families)
        self._roll_for_heroes()

    def _grow(self, invested: Ints) -> Ints:
        holding, tray = self.holding, self.tx.tray("population", self.seats.ids, self.rules.growth.die)
        families: Ints = monthly_growth(holding, invested, tray, self.rules).closing
        faces = tray.faces()
        self.columns |= {"population_dice": faces, "families_after": families}
        for row, name in self.reported.items():
            before, after = int(holding.families[row]), int(families[row])
            self._offer("population", row, faces[row], tray.sides, f"{figure(before)} → {figure(after)} families")
            if before < holding.most_families[row] <= after:
                self._note(row, f"{name} reached its limit of {count(after, 'family', 'families')}")
        return families

    def _roll_morale(self, garrison: Ints, families: Ints) -> None:
        """A domain that was not secured in any month of the season does not roll."""
        tx, rules, seats, holding = self.tx, self.rules, self.seats, self.holding
        season = morale.with_month(
            season_of(tx, seats.ids, months_of_season(tx, self.month), rules), holding, garrison, families, rules
        )
        rulers = rule_of_rulers(tx)
        base, at_odds = (seats.spread({row: rule[part] for row, rule in rulers.items()}) for part in (0, 1))
        converted = seats.spread(dict(tx.rows("SELECT id, 1 FROM domain WHERE new_religion")))
        modifier = np.sum(morale.season_modifiers(season, holding.race, at_odds, converted, rules), axis=0)
        tray = tx.tray("morale", seats.ids, rules.morale.die)
        total = tray.throw(rules.morale.dice * (season.months > 0))[0] + modifier
        after = np.where(
            season.months > 0, morale.morale_after(holding.morale, base, total, rules.morale), holding.morale
        )
        faces = tray.faces()
        self.columns |= {
            "morale_after": after,
            "morale_dice": faces,
            "base_morale": base,
            "at_odds": at_odds,
            "new_religion": converted,
        }
        if converted.any():
            tx.execute("UPDATE domain SET new_religion = 0 WHERE new_religion")
        for row, name in self.reported.items():
            level = morale.morale_name(int(after[row]), rules.morale)
            self._offer("morale", row, faces[row], tray.sides, f"{total[row]} with {signed(modifier[row])}: {level}")
            if after[row] != holding.morale[row]:
                self._note(row, f"Morale in {name} {'rose' if after[row] > holding.morale[row] else 'fell'} to {level}")

    def _save(self) -> None:
        tx = self.tx
        tx.insert_many(
            Statement, {name: each if isinstance(each, list) else each.tolist() for name, each in self.columns.items()}
        )
        tx.progress(0.7)
        tx.execute(
            "UPDATE domain SET families = families_after, morale = morale_after FROM statement WHERE month = ?"
            " AND domain.id = domain_id AND (domain.families, domain.morale) != (families_after, morale_after)",
            self.month,
        )
        post_statements(tx, self.month)

    def _promote(self, families: Ints) -> None:
        holding, kinds = self.holding, self.rules.classifications
        full = limits.is_full(families, self.seats.secured_hexes, holding.classification, holding.race, self.rules)
        for row in np.flatnonzero(full).tolist():
            if higher := kinds[holding.classification[row]].grows_into:
                domain, kind = self.tx.get(Domain, int(self.seats.ids[row])), kinds[higher]
                domain.classification = higher
                self._note(row, f"{domain.name} has filled its land, and is now {kind.name.lower()}")
                self.tx.warn(
                    f"{domain.name} is now {kind.name.lower()}: a normal garrison is {gp(kind.garrison)} a family, "
                    f"and each hex needs {gp(kind.stronghold)} of stronghold (Limits of Growth)."
                )

    def _roll_for_heroes(self) -> None:
        tx, holding, rules = self.tx, self.holding, self.rules.morale
        revolts = np.flatnonzero(lookup(rules.levels, holding.morale, "revolt")).tolist()
        led = {domain_id for (domain_id,) in tx.rows("SELECT id FROM domain WHERE rebel_hero")} if revolts else set()
        risen = []
        for row in revolts:
            domain_id = int(self.seats.ids[row])
            chance = morale.hero_chance(int(holding.families[row]), int(holding.morale[row]), rules)
            if chance and domain_id not in led:
                cup = tx.cup("hero", domain_id)
                level = morale.roll_hero(chance, cup, rules)
                risen += [(level, domain_id)] if level else []
                self._report_hero(row, cup, chance, level)
        tx.execute_many("UPDATE domain SET rebel_hero = ? WHERE id = ?", risen)

    def _report_hero(self, row: int, cup: Cup, chance: int, level: int) -> None:
        if name := self.reported.get(row):
            domain_id, result = int(self.seats.ids[row]), "a hero rises" if level else "no hero rises"
            self.tx.offer_roll("hero", domain_id, cup, f"{name}: rebel hero, {chance}%", result)
            self.tx.log_roll(cup, f"In {name}, with a {chance}% chance, {result}", Link("domain", domain_id))
            if level:
                self._note(row, f"A {ordinal(level)}-level fighter has risen to lead the revolt in {name}")

    def _offer(self, purpose: str, row: int, faces: bytearray, sides: int, result: str) -> None:
        if faces:
            cup = Cup(given=faces)
            cup.total(len(faces), sides)
            self.tx.offer_roll(purpose, int(self.seats.ids[row]), cup, f"{self.reported[row]}: {purpose}", result)

    def _note(self, row: int, text: str) -> None:
        self.tx.note("domains", text, Link("domain", int(self.seats.ids[row])))

"""Closing a month, for every domain at once."""

import json

import numpy as np

from acks_desktop.campaign.base.columns import insert_columns
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains import archive, effects, news, town_sites
from acks_desktop.campaign.land.domains.holdings import Seats, load_seats, months_of_season
from acks_desktop.campaign.land.domains.reported_domains import Reporter, reported_domains, reported_towns
from acks_desktop.campaign.land.domains.revolts import roll_for_heroes
from acks_desktop.campaign.land.domains.ruler_xp import reward_rulers
from acks_desktop.campaign.land.domains.seasons import season_of, standing_of
from acks_desktop.campaign.land.domains.statements import open_details, withheld
from acks_desktop.campaign.records.ledger import debts
from acks_desktop.campaign.records.ledger.purses import post_statements
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.bulk_dice import BulkDice
from acks_desktop.core.columns import Ints, lookup, pick
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.core.overlay import dotted
from acks_desktop.rules.domains import limits, towns
from acks_desktop.rules.domains.accounts import Accounts
from acks_desktop.rules.domains.holding import People
from acks_desktop.rules.domains.month import Fortune, conduct_of, fare
from acks_desktop.rules.domains.morale import Conduct, MoraleFactors, no_season
from acks_desktop.store.tables.domains import ClosedMonth, Domain, Statement


def close_month(tx: Tx, month: int) -> None:
    with without_collection():
        if seats := load_seats(tx):
            _Closing(tx, month, seats).run()
        else:
            tx.note("clock", f"{tx.calendar.show_month(month)} closed")
    house_rules = {dotted(key): value for key, value in tx.book.changes.items() if key[0] in ("domains", "characters")}
    tx.add(ClosedMonth(number=month, rules=tx.book.table("domains"), house_rules=house_rules))
    tx.change_settings(open_month=month + 1)
    tx.outcome.closes_month = True


class _Closing:
    """Its steps are in the order of ruling R02."""

    def __init__(self, tx: Tx, month: int, seats: Seats) -> None:
        self.tx = tx
        self.month = month
        self.seats = seats
        self.rules = tx.book.domains
        self.lands = seats.lands
        self.domains = reported_domains(tx, seats)

    def run(self) -> None:
        tx = self.tx
        seats = self.seats
        lands = self.lands
        accounts = lands.accounts(self.rules)
        netted = f"{count(len(seats.ids), 'domain')} netted {gp(sum(accounts.cash.tolist()))}"
        tx.note("clock", f"{tx.calendar.show_month(self.month)} closed: {netted}", Link(Subject.DOMAIN))
        arrears = withheld(tx, seats, accounts)
        standing = None if tx.calendar.place_in_season(self.month + 1) else standing_of(tx, seats.ids)
        in_country, in_town = conduct_of(lands, accounts, self.rules)
        more = {"liege_id": seats.liege_ids, **accounts._asdict()}
        fortune = self._fare(self.domains, lands.holding, accounts.investment, in_country, standing, more)
        tx.progress(0.4)
        self._save(fortune, accounts)
        if len(seats.town_ids):
            self._close_towns(in_town, standing and pick(standing, lands.seats))
        self._promote(fortune.families)
        self._tell_of_unrest(fortune.morale)
        roll_for_heroes(tx, seats, self.domains)
        self._keep_details(accounts)
        for debt in arrears:
            debts.fall_behind(tx, *debt)
        self._lapse(ends_season=standing is not None)

    def _fare(
        self,
        reporter: Reporter,
        people: People,
        invested: Ints,
        conduct: Conduct,
        standing: MoraleFactors | None,
        more: dict[str, Ints],
    ) -> Fortune:
        """Roll for domains or for towns, and keep their figures along with some `more`."""
        tx = self.tx
        ids = reporter.ids
        thrown = dict[str, BulkDice]()

        def dice(purpose: str, sides: int) -> BulkDice:
            return thrown.setdefault(purpose, tx.bulk_dice(reporter.purpose(purpose), ids, sides))

        earlier = months_of_season(tx, self.month)
        season = season_of(tx, ids, earlier, towns=reporter.of_towns) if standing else no_season(len(ids))
        fortune = fare(people, invested, conduct, season, standing, dice, self.rules)
        faces = {purpose: bulk_dice.faces() for purpose, bulk_dice in thrown.items()}
        reporter.tell(people, fortune, faces, thrown["population"])
        columns = {
            "id": ids,
            **more,
            **people._asdict(),
            **conduct._asdict(),
            **(standing._asdict() if standing else {}),
            "families_after": fortune.families,
            "morale_after": fortune.morale,
        }
        archive.keep(tx, self.month, columns, faces, of_towns=reporter.of_towns)
        return fortune

    def _save(self, fortune: Fortune, accounts: Accounts) -> None:
        tx = self.tx
        seats = self.seats
        results = {
            "domain_id": seats.ids,
            "month": np.full(len(seats.ids), self.month),
            "secured": seats.holding.secured,
            "investment": accounts.investment,
            "cash": accounts.cash,
            "families_after": fortune.families,
            "morale_after": fortune.morale,
        }
        insert_columns(tx, Statement, results)
        tx.progress(0.7)
        tx.update_many(
            Domain,
            {"families": "families_after", "morale": "morale_after"},
            "statement WHERE month = ? AND domain.id = domain_id"
            " AND (domain.families, domain.morale) != (families_after, morale_after)",
            self.month,
            rows=len(seats.ids),
        )
        post_statements(tx, self.month, len(seats.ids))

    def _close_towns(self, conduct: Conduct, standing: MoraleFactors | None) -> None:
        tx = self.tx
        seats = self.seats
        boroughs = self.lands.towns
        spent = towns.investing(boroughs, self.rules)
        lords = {"domain_id": seats.ids[self.lands.seats]}
        fortune = self._fare(reported_towns(tx, seats, self.domains), boroughs, spent, conduct, standing, lords)
        changed = (fortune.families != boroughs.families) | (fortune.morale != boroughs.morale) | (spent > 0)
        changes = np.column_stack((fortune.families, fortune.morale, spent, seats.town_ids))[changed].tolist()
        tx.execute_many("UPDATE town SET families = ?, morale = ?, invested = invested + ? WHERE id = ?", changes)
        before, after = (towns.size_rows(each, self.rules.towns) for each in (boroughs.families, fortune.families))
        town_sites.resize(tx, seats.town_ids[before != after].tolist())

    def _tell_of_unrest(self, morale: Ints) -> None:
        """Of the domains that are reported, and of any vassal of one that has a named ruler."""
        before = self.lands.holding.morale
        levels = self.rules.morale.levels
        changed = lookup(levels, before, "revenue_lost") != lookup(levels, morale, "revenue_lost")
        if changed.any():
            ruled = [row for (row,) in self.tx.rows("SELECT id FROM domain WHERE ruler_id IS NOT NULL")]
            known = np.isin(self.seats.liege_ids, ruled)
            known[list(self.domains.named)] = True
            for row in np.flatnonzero(changed & known).tolist():
                domain = self.tx.get(Domain, int(self.seats.ids[row]))
                news.tell_of_unrest(self.tx, domain, int(before[row]), int(morale[row]))

    def _promote(self, families: Ints) -> None:
        holding = self.lands.holding
        after = limits.promoted(families, self.seats.secured_hexes, holding.classification, holding.race, self.rules)
        for row in np.flatnonzero(after != holding.classification).tolist():
            domain = self.tx.get(Domain, int(self.seats.ids[row]))
            kind = self.rules.classifications[after[row]]
            domain.classification = str(after[row])
            self.tx.tell(
                "domains",
                f"{domain.name} has filled its land, and is now {kind.name.lower()}",
                Link(Subject.DOMAIN, domain.id),
            )
            self.tx.warn(
                f"{domain.name} is now {kind.name.lower()}: a normal garrison is {gp(kind.garrison)} a family, "
                f"and each hex needs {gp(kind.stronghold)} of stronghold (Limits of Growth)."
            )

    def _keep_details(self, accounts: Accounts) -> None:
        """Overrides, the judge's own lines and the ruler's XP, as they stood."""
        tx = self.tx
        details = open_details(self.tx)
        for domain_id, award in reward_rulers(tx, self.seats, accounts, self.month).items():
            details.setdefault(domain_id, {})["xp"] = [award]
        saved = {
            row: {key: [line.saved() for line in lines] for key, lines in kept.items()} for row, kept in details.items()
        }
        for column, by_domain in (("overrides", self.seats.overrides), ("details", saved)):
            rows = [(json.dumps(value, sort_keys=True), self.month, row) for row, value in by_domain.items()]
            tx.execute_many(f"UPDATE statement SET {column} = ? WHERE month = ? AND domain_id = ?", rows)

    def _lapse(self, *, ends_season: bool) -> None:
        tx = self.tx
        tx.execute("DELETE FROM monthorder")
        tx.execute(
            "UPDATE domain SET attacked = 0, new_religion = new_religion AND NOT ?1"
            " WHERE attacked OR (new_religion AND ?1)",
            ends_season,
        )
        effects.expire(tx, self.month)

"""The heroes who rise in a revolt (ruling R27)."""

import numpy as np

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains import news
from acks_desktop.campaign.land.domains.holdings import Seats
from acks_desktop.campaign.land.domains.reported_domains import Reporter
from acks_desktop.core.columns import lookup
from acks_desktop.core.numbers import ordinal
from acks_desktop.rules.domains import morale
from acks_desktop.store.tables.domains import Domain


def roll_for_heroes(tx: Tx, seats: Seats, reporter: Reporter) -> None:
    """A background domain has none, since nobody would be there to put the revolt down."""
    holding = seats.holding
    rules = tx.book.domains.morale
    revolts = np.flatnonzero(lookup(rules.levels, holding.morale, "revolt") * (holding.anchor == 0)).tolist()
    led = {domain_id for (domain_id,) in tx.rows("SELECT id FROM domain WHERE rebel_hero")} if revolts else set()
    risen = []
    for row in revolts:
        domain_id = int(seats.ids[row])
        chance = morale.hero_chance(int(holding.families[row]), int(holding.morale[row]), rules)
        if not chance or domain_id in led:
            continue
        cup = tx.cup("hero", domain_id)
        level = morale.roll_hero(chance, cup, rules)
        if level:
            risen.append((level, domain_id))
        if row in reporter.named:
            name = reporter.named[row][0]
            result = "a hero rises" if level else "no hero rises"
            tx.offer_roll("hero", domain_id, cup, f"{name}: rebel hero, {chance}%", result)
            tx.log_roll(cup, f"In {name}, with a {chance}% chance, {result}", Link(Subject.DOMAIN, domain_id))
            if level:
                told = f"A {ordinal(level)}-level fighter has risen to lead the revolt in {name}"
                news.tell_lords(tx, tx.get(Domain, domain_id), told)
    tx.execute_many("UPDATE domain SET rebel_hero = ? WHERE id = ?", risen)

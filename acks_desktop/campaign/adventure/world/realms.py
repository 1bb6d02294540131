"""The greater realms, and what the book's demographics expect of them."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.holdings import LISTED, realm_ids
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import percent
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.world.demographics import domains_for, levelled_people, urban_for

_MOST_REALMS = 2000


class RealmRow(NamedTuple):
    id: int
    liege_id: int | None
    name: str
    ruler: str
    families: int  # of the whole realm


def great_realms(view: View) -> list[RealmRow]:
    """The most populous, each with all that are under it."""
    rows = view.rows("SELECT id, liege_id, families FROM domain")
    totals = {row: families for row, _, families in rows}
    under = dict[int | None, list[int]]()
    for row, liege, _ in rows:
        under.setdefault(liege, []).append(row)
    order = list(under.get(None, ()))
    for row in order:
        order.extend(under.get(row, ()))
    for row in reversed(order):
        totals[row] += sum(totals[vassal] for vassal in under.get(row, ()))
    chosen = sorted(order, key=lambda row: -totals[row])[:_MOST_REALMS]
    named = view.rows(
        "SELECT domain.id, liege_id, domain.name, coalesce(character.name, notable.name),"
        " coalesce(character.class_key, notable.class_key), coalesce(character.level, notable.level) FROM domain"
        " LEFT JOIN character ON character.id = ruler_id LEFT JOIN notable ON domain_id = domain.id"
        f" WHERE domain.id IN ({', '.join(map(str, chosen))})"
    )
    found = [
        RealmRow(
            id=row,
            liege_id=liege,
            name=name,
            ruler=f"{ruler}, {view.book.classes[key].name.lower()} {level}" if key else ruler or "",
            families=totals[row],
        )
        for row, liege, name, ruler, key, level in named
    ]
    return sorted(found, key=lambda realm: -realm.families)


def towns_in(view: View, domain_id: int) -> list[int]:
    """The families of each town of a realm."""
    realm = json.dumps(realm_ids(view, domain_id))
    return [families for (families,) in view.rows(f"SELECT families FROM town WHERE domain_id IN {LISTED}", realm)]


def expectations(families: int, towns: Sequence[int], book: Rulebook) -> tuple[list[Line], list[Line]]:
    """Its people, townsfolk, largest settlement and domains; and its NPCs by level."""
    rules = book.world
    rule = "Villages, Towns, and Cities Placement"
    urban = urban_for(families, rules)
    people = families * rules.demographics.people_a_family
    peasants = f"{figure(families)} peasant families"
    left = urban.families - sum(towns)
    headlines = [
        Line(
            "People", people, Unit.PLAIN, f"{peasants} of {rules.demographics.people_a_family}", "Developing the Realms"
        ),
        Line(
            "Urban families",
            urban.families,
            Unit.PLAIN,
            f"{percent(rules.urban_share)} over and above {peasants}",
            rule,
            parts=(
                Line(f"In its {count(len(towns), 'settlement')}", sum(towns), Unit.PLAIN),
                Line("In hamlets" if left >= 0 else "More than expected", left, Unit.PLAIN),
            ),
        ),
        Line(
            "Largest town",
            urban.largest,
            Unit.PLAIN,
            f"Families, in proportion within the table’s row for {peasants}",
            rule,
        ),
        domains_for(families, rules),
    ]
    return headlines, [line for line in levelled_people(people, rules.demographics) if line.value]

"""Syndicates and their guilds, and what about them needs the judge."""

from collections import Counter
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds.bosses import Branch, branches, strain_on
from acks_desktop.campaign.land.guilds.members import head_count, living_boss, title_among_namesakes
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.records.overrides.queries import as_overridden, overrides_of
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.rules.guilds.syndicates import latitude, member_limit, takeover_modifier
from acks_desktop.rules.roster.levels import modifier
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character

NO_BRIBER = "Bribing a court takes a member who has Bribery, and none on the roster has (Crime and Punishment)."
_MOST_NOTICES = 20


class ListedSyndicate(NamedTuple):
    id: int
    name: str
    market: str
    boss: str
    members: int
    over: int | None
    prisoners: int
    is_tended: bool


def tended(view: View) -> list[Syndicate]:
    return view.all(Syndicate, members=0)


def syndicates(view: View) -> list[ListedSyndicate]:
    """Those that are tended come first."""
    known = branches(view, tended(view))
    prisoners = dict(view.rows("SELECT syndicate_id, count(*) FROM arrest WHERE crew_id > 0 GROUP BY 1"))
    rows = view.rows(
        "SELECT s.id, s.name, coalesce(market.name, ''), coalesce(c.name, boss_name), members FROM syndicate s"
        " LEFT JOIN market ON market.id = market_id LEFT JOIN character c ON c.id = boss_id"
        " ORDER BY members > 0, members DESC, s.id"
    )
    listed = []
    namesakes = Counter(row[1] for row in rows)
    for row_id, name, market, boss, members in rows:
        branch = known.get(row_id)
        over = branch.over.syndicate.id if branch and branch.over else None
        size = branch.members if branch else members
        listed.append(
            ListedSyndicate(
                id=row_id,
                name=f"{name} ({market})" if market and namesakes[name] > 1 else name,
                market=market,
                boss=boss,
                members=size,
                over=over,
                prisoners=prisoners.get(row_id, 0),
                is_tended=not members,
            )
        )
    return listed


def possible_bosses(view: View, but: int | None = None) -> dict[int, str]:
    """The living, by id, with those of the right classes first."""
    rows = view.rows("SELECT id, name, class_key FROM character WHERE NOT dead AND id IS NOT ? ORDER BY name_key", but)
    return {row[0]: row[1] for row in sorted(rows, key=lambda row: row[2] not in view.book.guilds.boss_classes)}


def rulers(view: View) -> dict[int | None, str]:
    """Those who could plead for a prisoner."""
    query = (
        "SELECT id, name FROM character WHERE NOT dead AND id IN (SELECT ruler_id FROM domain WHERE ruler_id > 0) "
        "ORDER BY name_key"
    )
    return {None: "Nobody", **dict(view.rows(query))}


def targets(view: View, syndicate: Syndicate) -> dict[int | None, str]:
    """The domains that members may work against: those that are followed, their own town's, and any they do now."""
    rows = view.rows(
        "SELECT id, name FROM domain WHERE followed OR id IN (SELECT domain_id FROM crew WHERE syndicate_id = ?1"
        " UNION SELECT domain_id FROM town WHERE market_id = ?2) ORDER BY name_key",
        syndicate.id,
        syndicate.market_id,
    )
    return {None: "No domain", **dict(rows)}


def recruits(view: View, syndicate: Syndicate) -> dict[tuple[str, int], str]:
    """The boss's hired ruffians, and then the characters who are in no syndicate, by table and id."""
    kinds = view.book.hirelings.kinds
    found = {}
    for band in view.all(Hireling, employer_id=syndicate.boss_id or 0, dismissed=False):
        if band.kind in view.book.guilds.ruffians:
            found["hireling", band.id] = (
                f"{band.name or kinds[band.kind].name} × {figure(band.quantity)}, already hired"
            )
    rows = view.rows(
        "SELECT id, name FROM character WHERE NOT dead AND id NOT IN (SELECT character_id FROM crew WHERE "
        "character_id > 0)"
        " ORDER BY employer_id IS NOT ?, name_key",
        syndicate.boss_id or 0,
    )
    return found | {("character", row_id): name for row_id, name in rows}


def branch_of(view: View, syndicate: Syndicate) -> Branch:
    return branches(view, tended(view))[syndicate.id]


@marks_house_rules
def limit_of(view: View, syndicate: Syndicate) -> Line:
    if syndicate.market_id is None:
        why = "It has no base of operations. Choose a market, within 6 miles of the hideout."
        limit = Line("Most members", 0, Unit.PLAIN, why, "Hideout Size and Cost")
    else:
        limit = member_limit(view.get(Market, syndicate.market_id).market_class, syndicate.hideout, view.book)
    return as_overridden(limit, "limit", overrides_of(view, Link(Subject.SYNDICATE, syndicate.id)))


def oversize(view: View, syndicate: Syndicate) -> str:
    members = head_count(view, syndicate.id)
    limit = limit_of(view, syndicate)
    told = f"{syndicate.name} has {count(members, 'member')}, and room for {limit.text}"
    told += f" (overridden: {limit.reason})." if limit.is_overridden else f". {limit.why}"
    return told if members > limit.value else ""


def overreach(view: View, syndicate: Syndicate) -> str:
    branch = branch_of(view, syndicate)
    if (strain := strain_on(view, branch)) is None:
        return ""
    return (
        f"{figure(branch.ordered)} have orders from above, and the boss of {syndicate.name} will stand for "
        f"{figure(latitude(branch.controlled, view.book.guilds))}: a loyalty roll each month"
        f"{f', at {signed(strain)}' if strain else ''} (Managing a Criminal Guild)."
    )


def has_briber(view: View, syndicate: Syndicate) -> bool:
    return bool(
        view.value(
            "SELECT 1 FROM learned WHERE key = 'bribery'"
            " AND character_id IN (SELECT character_id FROM crew WHERE syndicate_id = ? UNION SELECT ?)",
            syndicate.id,
            syndicate.boss_id,
        )
    )


@marks_house_rules
def takeover_bonus(view: View, syndicate: Syndicate, boss: Character, other: int) -> Line:
    last = view.get(Character, syndicate.boss_id) if syndicate.boss_id else None
    level, charisma = (last.level, last.charisma) if last else (syndicate.boss_level, syndicate.boss_charisma)
    return takeover_modifier(influences_on(view, boss), level, modifier(charisma, view.book.characters), other)


def troubles(view: View, syndicate: Syndicate) -> list[str]:
    idle = view.value(
        "SELECT total(json_array_length(xp)) FROM crew WHERE syndicate_id = ? AND hijink = '' AND NOT by_table"
        " AND character_id IS NULL",
        syndicate.id,
    )
    has_boss = living_boss(view, syndicate)
    name = title_among_namesakes(view, syndicate)
    lines = {
        f"{name} has no boss, and does nothing until somebody takes it over.": not has_boss,
        f"{name} pays {count(int(idle), 'member')} to do nothing.": idle and has_boss,
        f"{name} has left {count(syndicate.abandoned, 'member')} to their fate. The rest may roll for loyalty.": (
            syndicate.abandoned and has_boss
        ),
        (warning := oversize(view, syndicate)): warning,
    }
    return [text for text, applies in lines.items() if applies]


def notices(view: View) -> list[Notice]:
    found = [
        Notice(f"{name}: {count(number, 'prisoner')} can be defended one by one.", Link(Subject.TRIAL, row_id))
        for row_id, name, number in view.rows(
            "SELECT s.id, name, count(*) FROM arrest JOIN syndicate s ON s.id = syndicate_id"
            " WHERE crew_id > 0 GROUP BY 1"
        )
    ]
    for syndicate in tended(view)[:_MOST_NOTICES]:
        found += [Notice(text, Link(Subject.SYNDICATE, syndicate.id)) for text in troubles(view, syndicate)]
    return found[:_MOST_NOTICES]

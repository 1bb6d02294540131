"""The orders of a guild's boss."""

from collections.abc import Iterable

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds.actions import edit_syndicate
from acks_desktop.campaign.land.guilds.member_actions import give_orders, move_members
from acks_desktop.campaign.land.guilds.reports import CrewRow, crew_rows
from acks_desktop.campaign.reference.orders.lines import Deed, Lines, OrderLine, Section, Way, among, some_of
from acks_desktop.campaign.reference.orders.number_words import as_amount, says_how_many
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.store.tables.guilds import Syndicate


def guild_section(view: View, syndicate: Syndicate, others: set[int]) -> Section:
    rules = view.book.guilds
    hijinks = {key: each.name for key, each in rules.hijinks.items()}
    lines = Lines("syndicate", syndicate.id, syndicate.name)
    attorney = _among_sums(rules.court.attorneys, "an attorney's fee")
    bribe = _among_sums(rules.court.bribes, "a bribe")
    found = [
        _crew(syndicate, each, hijinks) for each in crew_rows(view, syndicate) if each.crew.character_id not in others
    ]
    found += [
        lines.standing(key, order, way, getattr(syndicate, key), edit_syndicate, f"{'; '.join(way.options)}.")
        for key, order, way in (
            ("attorney", "Attorney for each trial", attorney),
            ("bribe", "Bribe for each trial", bribe),
        )
    ]
    return Section(syndicate.name, ", ".join(hijinks.values()).lower(), found, Link(Subject.SYNDICATE, syndicate.id))


def _among_sums(sums: Iterable[int], what: str) -> Way:
    way = among(dict(enumerate(map(gp, sums))), what)
    return way._replace(read=lambda typed: way.read(as_amount(typed)))


def _crew(syndicate: Syndicate, row: CrewRow, hijinks: dict[str, str]) -> OrderLine:
    names = {"": "Idle", **hijinks}
    crew_id = row.id
    free = len(row.crew.xp)

    def read(_: View, typed: str) -> Deed | None:
        number, hijink = some_of(typed, names, "a hijink")
        moving = number if says_how_many(typed, number) and number != free else 0
        if not moving and hijink == row.crew.hijink and not row.crew.by_table:
            return None

        def order(tx: Tx) -> None:
            give_orders(tx, [move_members(tx, crew_id, moving) if moving else crew_id], hijink=hijink, by_table=False)

        return Deed(f"{row.title} × {figure(moving or row.size)}: {names[hijink].lower()}", order)

    return Lines("crew", crew_id, syndicate.name).line(
        "hijink",
        f"{row.title} × {figure(row.size)}",
        read,
        now=row.orders,
        hint="A hijink, or such as: 3 spying" if free > 1 else "A hijink, or: idle",
        options=tuple(names.values()),
    )

"""All of one player's orders, and what some typing on them comes to."""

import re
from collections import defaultdict
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.players import Player, players
from acks_desktop.campaign.records.journal.subjects import name_of
from acks_desktop.campaign.reference.orders.lines import Action, Lines, OrderLine, Section
from acks_desktop.campaign.reference.orders.of_armies import army_sections, prisoners_section
from acks_desktop.campaign.reference.orders.of_domains import domain_section
from acks_desktop.campaign.reference.orders.of_guilds import guild_section
from acks_desktop.campaign.reference.orders.of_people import household_of, plans_of
from acks_desktop.campaign.reference.orders.of_research import research_section
from acks_desktop.campaign.reference.orders.of_ventures import venture_section
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import fold
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.journal import GivenOrder
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.ventures import Venture

REWORDED = " was"  # ends the key under which the words of a reworded order are kept


class Stamp(NamedTuple):
    """Whose form it is. Every field's name begins with it, since a name survives any program that fills forms in."""

    campaign: str
    month: int
    player: str

    def field_name(self, line: OrderLine) -> str:
        return f"orders-{self.campaign}-{self.month}-{self.player}-{line.key}"


class OrderSheet(NamedTuple):
    stamp: Stamp
    sections: list[Section]

    @property
    def lines(self) -> dict[str, OrderLine]:
        listed = ((line, section.link) for section in self.sections for line in section.lines)
        return {line.key: replace(line, about=about, place=place) for place, (line, about) in enumerate(listed)}


class Change(NamedTuple):
    line: OrderLine
    typed: str
    sentence: str
    do: Action
    instead_of: str = ""  # the player's own words, if the judge has reworded them


def campaign_mark(view: View) -> str:
    """Too short to give away the seed of the dice."""
    return sha256(b"%d" % view.settings.seed).hexdigest()[:4]


def player_mark(player: Player) -> str:
    return sha256(fold(player.name).encode()).hexdigest()[:8]


def order_sheet(view: View, player: Player) -> OrderSheet:
    """A follower who has no work of his or her own takes no orders."""
    month = view.settings.open_month
    people = [who for each in player.ids(Subject.CHARACTER) if not (who := view.get(Character, each)).dead]
    others = {row for each in players(view) if each.name != player.name for row in each.ids(Subject.CHARACTER)}
    rulers = {view.get(Domain, each).ruler_id for each in player.ids(Subject.DOMAIN)}
    active = [who for who in people if who.player or who.employer_id or who.id in rulers]
    planning = [Link(Subject.CHARACTER, who.id) for who in active]
    planning += [Link(Subject.HERO, each) for each in player.ids(Subject.HERO)]
    casters = [who for who in people if who in active or view.first(Project, caster_id=who.id, ended_day=None)]
    heading = f"From {player.name}, for {view.calendar.show_month(month)}"
    letters = Lines("player", 0, player.name).text("letters", "Letters, plots and questions", heading, player.own[0])
    sections = [
        Section(
            "The month's doings",
            "where, doing what, and for how long",
            [plans_of(view, link, name_of(view, link)) for link in planning],
        ),
        *(domain_section(view, view.get(Domain, each)) for each in player.ids(Subject.DOMAIN)),
        *(household_of(view, who, others) for who in active if who.player or _employs(view, who)),
        *(research_section(view, who) for who in casters),
        *(guild_section(view, view.get(Syndicate, each), others) for each in player.ids(Subject.SYNDICATE)),
        *(venture_section(view, view.get(Venture, each)) for each in player.ids(Subject.VENTURE)),
        *army_sections(view, player),
        prisoners_section(view, player),
        Section("For the judge", "letters, plots and questions", [letters]),
    ]
    stamp = Stamp(campaign_mark(view), month, player_mark(player))
    return OrderSheet(stamp, [each for each in sections if each and each.lines])


def _employs(view: View, who: Character) -> bool:
    return bool(view.first(Character, employer_id=who.id) or view.first(Hireling, employer_id=who.id, domain_id=None))


def pieces_of(view: View, line: OrderLine, typed: str) -> list[str]:
    """A name may hold a comma or an "and", so these part two orders only where that alone makes sense."""

    def makes_sense(piece: str) -> bool:
        try:
            line.read(view, piece)
        except Refusal:
            return False
        return True

    found: list[str] = []
    for piece in line.pieces(typed):
        parts = [each for each in re.split(r",\s+(?:and\s+)?|\s+and\s+", piece) if each]
        is_several = line.kind == "list" and len(parts) > 1 and not makes_sense(piece) and all(map(makes_sense, parts))
        found += parts if is_several else [piece]
    return found


def changes_for(view: View, line: OrderLine, typed: str) -> list[Change]:
    return [change for piece in pieces_of(view, line, typed) if (change := change_for(view, line, piece))]


def change_for(view: View, line: OrderLine, piece: str) -> Change | None:
    deed = line.read(view, piece)
    if deed is None:
        return None
    stop = "" if line.kind == "text" else "."
    return Change(line, piece, f"{line.subject}: {deed.words}{stop}", deed.do)


def given_this_month(view: View) -> dict[str, list[str]]:
    """By the key of each line."""
    given = defaultdict(list)
    for each in view.all(GivenOrder, month=view.settings.open_month):
        given[each.key].append(each.typed)
    return given

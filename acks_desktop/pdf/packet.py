"""A player's packet: news, sheets, reports, the known map and an order form."""

from collections.abc import Sequence
from itertools import groupby

from reportlab.platypus import Flowable

from acks_desktop.campaign.reference.packets.packet import Packet
from acks_desktop.campaign.reference.packets.ventures import PrintedVenture
from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.money import gold, gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.pdf.document import COMPATIBILITY, Document, bind, parts_for
from acks_desktop.pdf.domain_report import report_pages
from acks_desktop.pdf.map import MapContents, key_pages, map_page
from acks_desktop.pdf.order_form import order_form
from acks_desktop.pdf.parts import Box, Parts
from acks_desktop.pdf.qualities_sheet import hero_pages
from acks_desktop.pdf.sheet import full_sheet

_LONG_KEY = 200  # hexes, which fill about four pages


def _at_a_glance(parts: Parts, packet: Packet) -> list[Flowable]:
    rows = [
        (
            each.character.name,
            f"{each.stats.kind.name} {each.character.level}, {figure(each.character.xp)} XP"
            + (f"; serves {each.employer.name}" if each.employer else ""),
            gold(each.purse.value),
        )
        for each in packet.sheets
    ]
    rows += [
        (
            each.report.domain.name,
            f"{figure(each.report.domain.families)} families, {each.report.morale_level.lower()}",
            gold(each.report.treasury.value),
        )
        for each in packet.domains
    ]
    rows += [
        (paper.syndicate.name, f"{figure(paper.books.branch.members)} members", "")
        for each in packet.sheets
        for paper in each.guilds
        if paper.books
    ]
    rows += [(each.name, each.where, gold(each.purse)) for each in packet.ventures]
    return [*parts.heading("Yours"), parts.table((("Name", 4), ("Now", 7), (">Purse, gp", 2)), rows)] if rows else []


def _news(parts: Parts, packet: Packet) -> list[Flowable]:
    found: list[Flowable] = []
    for title, is_common in (("Common knowledge", True), ("For your ears", False)):
        notes = [each for each in packet.news if each.is_note and each.is_common == is_common]
        if notes:
            found += parts.heading(title)
        for note in notes:
            found += [parts.entry(f"{note.text.rstrip('.')} ({note.date})", ""), *parts.prose(note.body)]
    days = groupby((each for each in packet.news if not each.is_note), lambda each: each.date)
    rows = [(date if not place else "", each.text) for date, lines in days for place, each in enumerate(lines)]
    found += parts.heading("What happened", f"since {packet.since}")
    return found + ([parts.table((("", 2.6), ("", 10)), rows)] if rows else parts.prose("Nothing that you know of."))


def _venture(parts: Parts, paper: PrintedVenture) -> list[Flowable]:
    heading = parts.heading(paper.name, paper.where, 130)
    if paper.is_quick:
        return [*heading, parts.entry("Purse", f"{gp(paper.purse)}. Its factors bring in an average profit monthly.")]
    boxes = [
        Box("Purse", gp(paper.purse)),
        Box("Load, in stone", paper.load.text, f"of at most {paper.capacity.text}"),
        Box("Costs a day", gp(paper.daily_cost)),
        Box("Latest expedition", paper.expedition.text if paper.expedition else "", "profit or loss"),
    ]
    cargo = [(name, figure(loads), gold(cost), "", source) for name, loads, cost, source in paper.cargo]
    accounts = [(each.label, each.text) for each in paper.expedition.parts] if paper.expedition else []
    flowables: list[Flowable] = [
        *(heading),
        parts.boxes(boxes, 12),
        parts.entry("Outfit", paper.outfit or "None"),
        parts.table((("Cargo", 5), (">Loads", 1.2), (">Cost, gp", 2), ("", 0.3), ("From", 4)), cargo, 2),
    ]
    if accounts:
        flowables += [parts.entry("The expedition's accounts", ""), parts.pairs(accounts, 2, 0.3)]
    return flowables


def _only_follows(sheet: Sheet) -> bool:
    """A stronghold's follower needs no more than a card, until given a player, a henchman's place or work."""
    character = sheet.character
    held = sheet.holdings
    is_busy = character.player or character.employer_id or sheet.guilds or (held and held.queue)
    return bool(character.leader_id and not is_busy)


def packet_document(packet: Packet, maps: Sequence[MapContents], paper: str = "letter") -> Document:
    """It prints only what the packet holds, and the maps must be drawn from the packet's own charts."""
    parts = parts_for(paper)
    title = f"For {packet.player[:120]}"
    cover = parts.title(title, " · ".join(filter(None, (packet.campaign, packet.date))))
    chapters = [("News", [*cover, *_at_a_glance(parts, packet), *_news(parts, packet)])]
    followers = {each.character.id for each in packet.sheets if _only_follows(each)}
    chapters += [
        (each.character.name, full_sheet(parts, each)) for each in packet.sheets if each.character.id not in followers
    ]
    if followers:
        cards = [card(parts, each) for each in packet.sheets if each.character.id in followers]
        chapters.append(("Followers", [*parts.title("Followers", packet.date), *cards]))
    chapters += [(each.hero.name, hero_pages(parts, each)) for each in packet.heroes]
    chapters += [(each.report.domain.name, report_pages(parts, each)) for each in packet.domains]
    if packet.ventures:
        pages = [piece for each in packet.ventures for piece in _venture(parts, each)]
        chapters.append(("Ventures", [*parts.title("Ventures", packet.date), *pages]))
    chapters += [(each.title, map_page(parts, each, paper) + key_pages(parts, each.key)) for each in maps]
    chapters.append(("Orders", order_form(parts, packet)))
    document = bind(
        title, paper, parts, chapters, packet.heroes[0].game.rules.credit if packet.heroes else COMPATIBILITY
    )
    if (keyed := sum(len(each.key) for each in maps)) > _LONG_KEY:
        document.warnings.append(f"The map's key lists {figure(keyed)} hexes. Leave out the map for a shorter packet.")
    if packet.fogged:
        land = count(packet.fogged, "hex", "hexes")
        document.warnings.append(f"Fog hides {land} of {packet.player}'s own land. Lift it with the Map's Fog tool.")
    return document

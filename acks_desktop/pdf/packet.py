"""A player's packet: a letter, statements, sheets and cards, domains, the known map and an order form."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from reportlab.platypus import Flowable

from acks_desktop.campaign.reference.packets.packet import Packet
from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.money import gp, percent
from acks_desktop.core.numbers import count, figure
from acks_desktop.pdf import accounts
from acks_desktop.pdf.cards import character_card
from acks_desktop.pdf.column import Column, Strip
from acks_desktop.pdf.document import COMPATIBILITY, Document, bind, parts_for
from acks_desktop.pdf.domain_report import CloseUp, domain_leaves
from acks_desktop.pdf.leaves import SIZES, Leaves, shortest
from acks_desktop.pdf.letter import news_strips, write_letter
from acks_desktop.pdf.map import MapContents, key_pages, map_page
from acks_desktop.pdf.order_form import order_form
from acks_desktop.pdf.qualities_sheet import hero_pages
from acks_desktop.pdf.sheet import full_sheet
from acks_desktop.pdf.sheet_front import running_head
from acks_desktop.pdf.sheet_hijinks import hijinks

PARTS = {
    "letter": "The letter",
    "statements": "Statements",
    "sheets": "Character sheets",
    "henchmen": "Henchmen's cards",
    "domains": "Domains",
    "ventures": "Ventures",
    "map": "The known map",
    "orders": "The order form",
}
_LONG_KEY = 200  # hexes, which fill about four pages


def _serves(sheet: Sheet) -> bool:
    """One who has no player of his or her own needs only a card."""
    return not sheet.character.player.strip()


def _terms(sheet: Sheet, packet: Packet) -> str:
    for master in packet.sheets:
        for each in master.henchmen:
            if each.serving and each.character.id == sheet.character.id:
                return f"{master.character.name}, for {gp(each.wage)} a month and {percent(each.share)} of treasure."
        if master.character.id == sheet.character.leader_id:
            return f"{master.character.name}, as a follower."
    return ""


def _cards(column: Column, packet: Packet) -> list[Strip]:
    return [
        strip
        for each in filter(_serves, packet.sheets)
        for strip in character_card(column, each, _terms(each, packet))
    ]


def _opening(packet: Packet, wanted: Collection[str], size: float, leaves: Leaves, *, turns: bool) -> None:
    """The letter, and on its back whatever is too short for a page of its own."""
    whole = leaves.column(size)
    news = write_letter(leaves, packet) if "letter" in wanted else []
    money = accounts.statements(whole, packet.accounts) if "statements" in wanted else []
    trade = [strip for each in packet.ventures for strip in accounts.venture(whole, each)] if "ventures" in wanted else []
    cards = _cards(leaves.column(SIZES[1], 2), packet) if "henchmen" in wanted else []
    crimes = [strip for each in filter(_serves, packet.sheets) for strip in hijinks(whole, each)] if cards else []
    if not (news or money or trade or cards):
        return
    if turns or "letter" not in wanted:
        leaves.turn()
        leaves.flow([running_head("Accounts and household", packet.date)])
    half = leaves.column(size, 2)
    leaves.flow(half.section("More news", news_strips(half, news)), 2)
    leaves.flow([*money, *trade])
    if cards:
        heading = whole.heading("Henchmen and followers")
        if leaves.room < heading.lead + heading.height + _first_card(cards):
            leaves.turn()
        leaves.flow([heading])
        leaves.flow(cards, 2)
    leaves.flow(crimes)


def _first_card(cards: Sequence[Strip]) -> float:
    end = next(place for place, each in enumerate(cards) if not each.keeps)
    return sum(each.lead + each.height for each in cards[: end + 1])


def _opening_pages(blank: Leaves, packet: Packet, wanted: Collection[str]) -> list[Flowable]:
    leaves = blank.fresh()
    _opening(packet, wanted, SIZES[0], leaves, turns=False)
    if len(leaves.pages) > 1:
        leaves = shortest(blank, [partial(_opening, packet, wanted, size, turns=True) for size in SIZES], enough=2, evens=False)
    if not leaves.pages[0].used:
        return []
    leaves.rule_the_rest()
    return leaves.flowables()


def packet_document(
    packet: Packet,
    maps: Sequence[MapContents],
    paper: str = "letter",
    wanted: Collection[str] = tuple(PARTS),
    close_ups: Mapping[int, CloseUp] | None = None,
    *,
    fillable: bool = False,
) -> Document:
    """It prints only what the packet holds, and the maps must be drawn from the packet's own charts."""
    parts = parts_for(paper)
    chapters = [("News" if "letter" in wanted else "Accounts", _opening_pages(parts.leaves(), packet, wanted))]
    if "sheets" in wanted:
        for sheet in packet.sheets:
            if not _serves(sheet):
                alone = _without_the_carded(sheet, packet) if "henchmen" in wanted else sheet
                chapters.append((sheet.character.name, full_sheet(parts, alone, fillable=fillable)))
        chapters += [(each.hero.name, hero_pages(parts, each)) for each in packet.heroes]
    if "domains" in wanted:
        for each in packet.domains:
            domain = each.report.domain
            leaves = domain_leaves(parts.leaves(), each, (close_ups or {}).get(domain.id))
            chapters.append((domain.name, leaves.flowables()))
    maps = maps if "map" in wanted else []
    chapters += [(each.title, map_page(parts, each, paper) + key_pages(parts, each.key)) for each in maps]
    if "orders" in wanted:
        chapters.append(("Orders", order_form(parts.leaves(), packet).flowables()))
    chapters = [each for each in chapters if each[1]]
    if not chapters:
        parts.warnings.append(f"None of the parts that are ticked has anything for {packet.player}, so here is the letter.")
        chapters = [("News", _opening_pages(parts.leaves(), packet, ["letter"]))]
    credit = packet.heroes[0].game.rules.credit if packet.heroes else COMPATIBILITY
    document = bind(f"For {packet.player[:120]}", paper, parts, chapters, credit)
    if (keyed := sum(len(each.key) for each in maps)) > _LONG_KEY:
        document.warnings.append(f"The map's key lists {figure(keyed)} hexes. Leave out the map for a shorter packet.")
    if packet.fogged:
        land = count(packet.fogged, "hex", "hexes")
        document.warnings.append(f"Fog hides {land} of {packet.player}'s own land. Lift it with the Map's Fog tool.")
    return document


def _without_the_carded(sheet: Sheet, packet: Packet) -> Sheet:
    carded = {each.character.id for each in packet.sheets if _serves(each)}
    return replace(
        sheet,
        henchmen=[each for each in sheet.henchmen if each.character.id not in carded],
        followers=[each for each in sheet.followers if each[0].id not in carded],
    )

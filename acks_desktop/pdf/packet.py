"""A player's packet: a letter, statements, sheets and cards, domains, the known map and an order form."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from reportlab.platypus import Flowable

from acks_desktop import COMPATIBILITY
from acks_desktop.campaign.reference.packets.packet import Packet
from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.money import gp, percent
from acks_desktop.core.numbers import count, figure
from acks_desktop.pdf import accounts
from acks_desktop.pdf.armies import armies
from acks_desktop.pdf.cards import character_card
from acks_desktop.pdf.column import Strip, height_of
from acks_desktop.pdf.document import Document, bind, parts_for
from acks_desktop.pdf.domain_report import CloseUp, domain_leaves
from acks_desktop.pdf.leaves import SIZES, Leaves, shortest
from acks_desktop.pdf.letter import news_strips, write_letter
from acks_desktop.pdf.map import MapContents
from acks_desktop.pdf.order_form import order_form
from acks_desktop.pdf.packet_map import map_leaves
from acks_desktop.pdf.parts import Parts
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
    "armies": "Armies",
    "map": "The known map",
    "orders": "The order form",
}
Chapter = tuple[str, list[Flowable]]
_LONG_KEY = 200  # hexes, which fill about three pages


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


def _opening(packet: Packet, wanted: Collection[str], size: float, leaves: Leaves, *, turns: bool) -> None:
    """The letter, and on its back whatever is too short for a page of its own."""
    whole = leaves.column(size)
    news = write_letter(leaves, packet) if "letter" in wanted else []
    money = accounts.statements(whole, packet.accounts) if "statements" in wanted else []
    trade = (
        [strip for each in packet.ventures for strip in accounts.venture(whole, each)] if "ventures" in wanted else []
    )
    trade += armies(whole, packet.armies) if "armies" in wanted else []
    serving = list(filter(_serves, packet.sheets)) if "henchmen" in wanted else []
    cards = [character_card(leaves.column(SIZES[1], 2), each, _terms(each, packet)) for each in serving]
    crimes = [strip for each in serving for strip in hijinks(whole, each)]
    if not (news or money or trade or cards):
        return
    if turns or "letter" not in wanted:
        leaves.turn()
        leaves.flow([running_head("Accounts and household", packet.date)])
    half = leaves.column(size, 2)
    leaves.flow(half.section("More news", news_strips(half, news)), 2)
    leaves.flow([*money, *trade])
    leaves.flow(crimes)
    if cards:
        _deal_cards(leaves, cards)


def _deal_cards(leaves: Leaves, cards: list[list[Strip]]) -> None:
    """A lone card has lines beside it."""
    half = leaves.column(SIZES[0], 2)
    title = "Henchmen and followers"
    if leaves.room < height_of([half.heading(title), *cards[0]]) + 10:
        leaves.turn()
    lone = [[half.heading(title), *cards[0]], half.section("Jottings", [half.pencil("Jottings")])]
    if len(cards) > 1 or not leaves.abreast(lone, spare=2):
        leaves.flow([half.heading(title)])
        leaves.flow([strip for card in cards for strip in card], 2)


def _opening_pages(blank: Leaves, packet: Packet, wanted: Collection[str]) -> list[Flowable]:
    leaves = blank.fresh()
    _opening(packet, wanted, SIZES[0], leaves, turns=False)
    if len(leaves.pages) > 1:
        leaves = shortest(
            blank, [partial(_opening, packet, wanted, size, turns=True) for size in SIZES], enough=2, settled=1
        )
    if not leaves.pages[0].used:
        return []
    leaves.rule_the_rest()
    return leaves.flowables()


def _sheets(parts: Parts, packet: Packet, wanted: Collection[str], fillable: bool) -> list[Chapter]:
    """Whoever has a card is not also listed on an employer's sheet."""
    carded = {each.character.id for each in packet.sheets if _serves(each) and "henchmen" in wanted}
    chapters = []
    for sheet in packet.sheets:
        if not _serves(sheet):
            henchmen = [each for each in sheet.henchmen if each.character.id not in carded]
            followers = [each for each in sheet.followers if each[0].id not in carded]
            pages = full_sheet(parts, replace(sheet, henchmen=henchmen, followers=followers), fillable=fillable)
            chapters.append((sheet.character.name, pages))
    return chapters


def _jottings(parts: Parts) -> Chapter:
    leaves = parts.leaves()
    leaves.rule_the_rest()
    return "Jottings", leaves.flowables()


def _on_fresh_leaves(
    parts: Parts, opening: list[Chapter], sheets: list[Chapter], lands: list[Chapter]
) -> list[Chapter]:
    """So that each sheet starts a leaf, a domain or a map is brought forward, or else a page is ruled for notes.

    Each flowable is a page.
    """
    chapters = list(opening)
    waiting = list(lands)
    for sheet in sheets:
        if sum(len(pages) for _, pages in chapters) % 2:
            odd = [place for place, (_, pages) in enumerate(waiting) if len(pages) % 2]
            chapters.append(waiting.pop(odd[0]) if odd else _jottings(parts))
        chapters.append(sheet)
    return [*chapters, *waiting]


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
    opening = [("News" if "letter" in wanted else "Accounts", _opening_pages(parts.leaves(), packet, wanted))]
    sheets = _sheets(parts, packet, wanted, fillable) if "sheets" in wanted else []
    lands = []
    for each in packet.domains if "domains" in wanted else ():
        domain = each.report.domain
        lands.append((domain.name, domain_leaves(parts.leaves(), each, (close_ups or {}).get(domain.id)).flowables()))
    maps = maps if "map" in wanted else []
    lands += [(each.title, map_leaves(parts, each, paper).flowables()) for each in maps]
    chapters = _on_fresh_leaves(parts, [each for each in opening if each[1]], sheets, lands)
    if "sheets" in wanted:
        chapters += [(each.hero.name, hero_pages(parts, each)) for each in packet.heroes]
    if "orders" in wanted:
        chapters.append(("Orders", order_form(parts.leaves(), packet).flowables()))
    if not chapters:
        parts.warnings.append(f"The ticked parts have nothing for {packet.player}, so this is only the letter.")
        chapters = [("News", _opening_pages(parts.leaves(), packet, ["letter"]))]
    credit = packet.heroes[0].game.rules.credit if packet.heroes else COMPATIBILITY
    document = bind(f"For {packet.player[:120]}", paper, parts, chapters, credit)
    if (keyed := sum(len(each.key) for each in maps)) > _LONG_KEY:
        document.warnings.append(f"The map's key lists {figure(keyed)} hexes. Leave out the map for a shorter packet.")
    if packet.fogged:
        land = count(packet.fogged, "hex", "hexes")
        document.warnings.append(f"Fog hides {land} of {packet.player}'s own land. Lift it with the Map's Fog tool.")
    return document

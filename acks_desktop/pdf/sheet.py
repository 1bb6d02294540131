"""Character sheets: in full, as compact cards, as cards of spells and items, or blank."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import product

from reportlab.platypus import Flowable

from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.errors import Refusal
from acks_desktop.pdf import sheet_back as back
from acks_desktop.pdf import sheet_front as front
from acks_desktop.pdf import sheet_magic as magic
from acks_desktop.pdf.blank_sheet import blank_sheet
from acks_desktop.pdf.cards import character_card
from acks_desktop.pdf.column import Strip, height_of
from acks_desktop.pdf.document import Document, bind, parts_for
from acks_desktop.pdf.domain_report import domain_leaves
from acks_desktop.pdf.leaves import SIZES, Leaves, shortest
from acks_desktop.pdf.magic_cards import magic_cards
from acks_desktop.pdf.ornament import can_be_decoded
from acks_desktop.pdf.parts import Parts
from acks_desktop.pdf.sheet_face import Face, face_strip
from acks_desktop.pdf.sheet_hijinks import hijinks

LAYOUTS = {"full": "Full sheets", "cards": "Compact cards", "magic": "Spell and item cards", "blank": "A blank sheet"}
_RUNNING_HEAD = 26  # with the space below it
_SPELLS_ON_A_LEAF = 24  # beyond which magic has a page of its own
_FOOT_MARGIN = 10  # above and below the foot of the front
_LOG_COLUMNS = (("Date", 2), ("Where we went, and what befell", 9), (">Treasure", 2), (">XP", 1.6))


def character_sheets(
    sheets: Sequence[Sheet],
    paper: str = "letter",
    layout: str = "full",
    *,
    portraits: bool = True,
    fillable: bool = False,
) -> Document:
    """What a player may see is decided by the query that made the sheets. Sections that do not apply are left out."""
    parts = parts_for(paper)
    if layout == "blank":
        pages = blank_sheet(parts.leaves()).flowables(fillable=fillable)
        return bind("Character sheet", paper, parts, [("Character sheet", pages)])
    if not sheets:
        raise Refusal("The roster is empty, so there is no sheet to write.")
    title = sheets[0].character.name if len(sheets) == 1 else "Character sheets"
    if layout == "cards":
        leaves = shortest(parts.leaves(), [partial(_deal_cards, sheets)])
        leaves.rule_the_rest()
        return bind(title, paper, parts, [("Cards", leaves.flowables(fillable=fillable))])
    if layout == "magic":
        if not any(each.spells or any(held.item.magic for held in each.possessions) for each in sheets):
            parts.warnings.append("There are no spells or magic items, so the cards are blank.")
        pages = magic_cards(parts.leaves(), sheets).flowables(fillable=fillable)
        return bind(title, paper, parts, [("Spells and magic items", pages)])
    chapters = []
    for each in sheets:
        pages = full_sheet(parts, each, portraits=portraits, fillable=fillable)
        if len(pages) % 2 and each is not sheets[-1]:
            pages += _adventure_log(parts.leaves(), each).flowables(each.character.name, fillable=fillable)
        chapters.append((each.character.name, pages))
    return bind(title, paper, parts, chapters)


def _deal_cards(sheets: Sequence[Sheet], leaves: Leaves) -> None:
    column = leaves.column(SIZES[1], 2)
    leaves.flow([strip for each in sheets for strip in character_card(column, each)], 2)


def _adventure_log(leaves: Leaves, sheet: Sheet) -> Leaves:
    """For the spare side of a leaf, so that the next character starts a new one."""
    column = leaves.column(SIZES[0])
    leaves.flow([front.running_head(sheet.character.name, ""), column.heading("Adventures")])
    leaves.flow([column.headings(_LOG_COLUMNS)])
    leaves.flow(column.blank_rows("Adventure", _LOG_COLUMNS, int(leaves.room // 15)))
    return leaves


def _joined(sections: Sequence[Sequence[Strip]]) -> list[Strip]:
    return [strip for section in sections for strip in section]


class _Matter:
    """All that one sheet says, set in one size of type, and the ways to arrange it."""

    def __init__(self, leaves: Leaves, sheet: Sheet, face: Face, size: float) -> None:
        self.sheet = sheet
        self.face = face
        self.whole = leaves.column(size)
        self.half = half = leaves.column(size, 2)
        self.in_play = [*front.throws(half, sheet), front.modifiers(half, sheet)]
        self.spells = magic.spells(half, sheet)
        self.research = magic.research(half, sheet)
        self.owned = [*back.gear(half, sheet), *back.coins(half, sheet)]
        self.proficiencies = back.proficiencies(half, sheet)
        self.powers = back.powers(half, sheet)
        self.people = [*back.description(half, sheet), *back.retinue(half, sheet)]
        self.notes = back.notes(half, sheet)
        self.hijinks = hijinks(self.whole, sheet)

    @cached_property
    def _turning(self) -> list[Strip]:
        return front.turning(self.whole, self.sheet)

    def _front(self, leaves: Leaves) -> list[Strip]:
        """Down to the throws. Gives the weapons for which that left no room."""
        leaves.flow([face_strip(self.face)])
        attacks = self.sheet.stats.attacks
        room = max(120, leaves.room - height_of(self._turning) - height_of(_joined(self.in_play)) / 2 - 50)
        table = front.weapons(self.whole, attacks, max(1, 4 - len(attacks)))
        while height_of(table) > room and len(table) > 3:
            table.pop()
        leaves.flow([*table, *self._turning])
        return front.weapons(self.whole, attacks[len(table) - 2 :], 0, f"More {front.WEAPONS.lower()}")

    def _foot(self, leaves: Leaves, sections: list[list[Strip]]) -> None:
        """Whole sections side by side if they fit, each column ruled to the bottom of the page."""
        ways = [(_joined(sections[:at]), _joined(sections[at:])) for at in range(1, len(sections) + 1)]
        columns = min(ways, key=lambda pair: max(map(height_of, pair)))
        ruled = []
        for title, strips in zip(("Jottings", "Effects in play"), columns, strict=True):
            lines = self.half.section(title, [self.half.pencil(title)])
            ruled.append([*strips, *lines] if height_of([*strips, *lines]) + _FOOT_MARGIN <= leaves.room else strips)
        if not leaves.abreast(ruled, spare=2):
            leaves.flow(_joined(sections), 2)

    def _head(self, leaves: Leaves, aside: str) -> None:
        leaves.turn()
        leaves.flow([front.running_head(self.sheet.character.name, aside)])

    def _back(self, powers: list[Strip]) -> list[list[Strip]]:
        """Possessions on the left and skills on the right, with the retinue wherever there is more room."""
        skills = [*self.proficiencies, *powers]
        pairs = (
            [self.owned, [*skills, *self.people, *self.notes]],
            [[*self.owned, *self.people], [*skills, *self.notes]],
        )
        return min(pairs, key=lambda pair: max(map(height_of, pair)))

    def arrange(self, leaves: Leaves, *, is_continuous: bool) -> None:
        """A few spells go on the front, as do the powers if the back is full. If continuous, magic follows at once."""
        more_weapons = self._front(leaves)
        on_front = self.in_play
        spells = self.spells
        powers = self.powers
        if leaves.fits(_joined([*on_front, spells]), 2):
            on_front = [*on_front, spells]
            spells = []
        wide = [*more_weapons, *self.hijinks]
        lore = [*spells, *self.research]
        below = height_of(wide) + 10 if wide and not lore else 0
        is_full = is_continuous or max(map(height_of, self._back(powers))) + below > leaves.height - _RUNNING_HEAD
        if is_full and leaves.fits(_joined([*on_front, powers]), 2):
            on_front = [*on_front, powers]
            powers = []
        self._foot(leaves, on_front)
        if len(leaves.pages) == 1:
            self._head(leaves, f"{self.sheet.stats.kind.name}, level {self.sheet.character.level}")
        in_order = [*self.owned, *self.proficiencies, *powers, *self.people, *self.notes]
        if is_continuous:
            leaves.flow([*in_order, *lore], 2)
        else:
            if not leaves.abreast(self._back(powers), spare=below + 2):
                leaves.flow(in_order, 2)
            if lore:
                self._head(leaves, "Magic")
                leaves.flow(lore, 2)
        leaves.flow(wide)


def _plans(leaves: Leaves, sheet: Sheet, face: Face) -> Iterator[Callable[[Leaves], None]]:
    matter = cache(partial(_Matter, leaves, sheet, face))
    for is_continuous, size in product((False, True), SIZES):
        yield partial(matter(size).arrange, is_continuous=is_continuous)


def full_sheet(parts: Parts, sheet: Sheet, *, portraits: bool = True, fillable: bool = False) -> list[Flowable]:
    """One flowable for each page. A ruler's domains follow, without the judge's notes on them."""
    name = sheet.character.name
    picture = sheet.portrait if portraits else None
    if picture and not can_be_decoded(picture):
        parts.warnings.append(f"The portrait of {name} cannot be read, so it is left out. Choose it again.")
        picture = None
    blank = parts.leaves()
    enough = 2 if len(sheet.spells) <= _SPELLS_ON_A_LEAF else 3
    leaves = shortest(blank, _plans(blank, sheet, front.face_of(sheet, picture)), enough)
    leaves.rule_the_rest()
    domains = [domain_leaves(blank, report, with_notes=False) for report in sheet.reports]
    return [page for each in (leaves, *domains) for page in each.flowables(name, fillable=fillable)]

"""Character sheets: in full, as compact cards, or blank."""

from collections.abc import Sequence

from reportlab.platypus import Flowable

from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.errors import Refusal
from acks_desktop.pdf import sheet_back, sheet_front
from acks_desktop.pdf.blank_sheet import blank_sheet
from acks_desktop.pdf.document import Document, bind, parts_for
from acks_desktop.pdf.parts import Parts

LAYOUTS = {"full": "Full sheets", "cards": "Compact cards", "blank": "A blank sheet"}
_SECTIONS = (*sheet_front.SECTIONS, *sheet_back.SECTIONS)


def character_sheets(
    sheets: Sequence[Sheet], paper: str = "letter", layout: str = "full", *, portraits: bool = True
) -> Document:
    """What a player may see is decided by the query that made the sheets. Sections that do not apply are left out."""
    parts = parts_for(paper)
    if layout == "blank":
        return bind("Character sheet", paper, parts, [("Character sheet", blank_sheet(parts))])
    if not sheets:
        raise Refusal("The roster is empty, so there is no sheet to write.")
    title = sheets[0].character.name if len(sheets) == 1 else "Character sheets"
    if layout == "cards":
        return bind(title, paper, parts, [("Cards", [card(parts, each) for each in sheets])])
    return bind(title, paper, parts, [(each.character.name, full_sheet(parts, each, portraits)) for each in sheets])


def full_sheet(parts: Parts, sheet: Sheet, portraits: bool = True) -> list[Flowable]:
    return sheet_front.heading(parts, sheet, portraits) + [each for part in _SECTIONS for each in part(parts, sheet)]


def card(parts: Parts, sheet: Sheet) -> Flowable:
    equipment = [
        each.item.name + (f" × {each.item.quantity}" if each.item.quantity > 1 else "") for each in sheet.possessions
    ]
    spells = [each.name for each in sheet.spells if each.can_cast]
    return sheet_back.card(parts, sheet.character, sheet.stats, equipment, sheet.morale, spells=spells)

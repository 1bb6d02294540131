"""A dungeon as a file."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QColor, QImage, QPainter

from acks_desktop.campaign.adventure.floor_plans.drawing import GROUND, whole_sheet
from acks_desktop.campaign.adventure.floor_plans.keeping import levels_of
from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel, as_players_know_it, level_shown
from acks_desktop.campaign.adventure.world.queries import entry_of, keyed_in_full
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.files import draft_of
from acks_desktop.store.tables.world import Locale
from acks_desktop.ui.floor_plans.painting import inked, paint, rect_of
from acks_desktop.ui.pictures import encoded

if TYPE_CHECKING:
    from acks_desktop.pdf.document import Document

_SIDE = 48  # pixels to a square, where the plan is small enough
_LONGEST_EDGE = 6000
_UNEXPLORED = "Nothing has been explored, so the players’ plan is blank."


def _levels(view: View, locale_id: int, for_players: bool) -> list[ShownLevel]:
    """The players have only the levels that they have seen something of, or else a blank first one."""
    levels = [level_shown(view, locale_id, each) for each in levels_of(view, locale_id) or [1]]
    if not for_players:
        return levels
    known = list(map(as_players_know_it, levels))
    return [each for each in known if each.seen] or known[:1]


def plan_png(level: ShownLevel) -> bytes:
    box, marks = whole_sheet(level)
    side = min(_SIDE, _LONGEST_EDGE // max(box.width, box.height))
    image = QImage(box.width * side, box.height * side, QImage.Format.Format_RGB32)
    image.fill(QColor(GROUND))
    with QPainter(image) as painter:
        painter.scale(side, side)
        painter.translate(-box.left, -box.top)
        paint(painter, inked(marks), rect_of(box))
    return encoded(image, "png")


def dungeon_pdf(view: View, locale_id: int, for_players: bool, paper: str) -> "Document":
    from acks_desktop.pdf.floor_plan import players_plans
    from acks_desktop.pdf.gazetteer import dungeon_key

    levels = _levels(view, locale_id, for_players)
    if not for_players:
        return dungeon_key(keyed_in_full(view, entry_of(view, view.get(Locale, locale_id))), levels, paper)
    document = players_plans(view.get(Locale, locale_id).name, levels, paper)
    if not levels[0].seen:
        document.warnings.append(_UNEXPLORED)
    return document


def export_dungeon(
    view: View, locale_id: int, path: Path, for_players: bool = False, level: int | None = None, paper: str = "letter"
) -> list[str]:
    """The file's ending chooses its format. A picture holds one level. Gives any warnings."""
    from acks_desktop.pdf.floor_plan import plan_svg

    suffix = path.suffix.lower()
    if suffix == ".pdf":
        document = dungeon_pdf(view, locale_id, for_players, paper)
        document.save(path)
        return document.warnings
    if suffix not in (".png", ".svg"):
        raise Refusal(f"{path.name} must end in .pdf, .png or .svg, to say which kind of file to write.")
    levels = _levels(view, locale_id, for_players)
    chosen = next((each for each in levels if level in (None, each.level)), None)
    if chosen is None:
        raise Refusal(f"There is no level {level}{' that the players have seen' if for_players else ''}.")
    with draft_of(path, overwrite=True) as draft:
        draft.write_bytes(plan_png(chosen) if suffix == ".png" else plan_svg(chosen))
    if for_players and not chosen.seen:
        return [_UNEXPLORED]
    return [f"A picture holds one level, and this is level {chosen.level}."] if len(levels) > 1 and not level else []

"""A dungeon's floor plans as lines and text, for a page or an SVG."""

from collections.abc import Sequence
from typing import Final

from reportlab.graphics import renderSVG
from reportlab.graphics.shapes import Drawing, Path, Rect, String
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import FILL_EVEN_ODD  # type: ignore[attr-defined]
from reportlab.platypus import Flowable

from acks_desktop.campaign.adventure.floor_plans.drawing import GROUND, LETTER_DROP, Label, Shape, whole_sheet
from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel
from acks_desktop.pdf.document import MARGIN, PAPERS, Document, bind, parts_for
from acks_desktop.pdf.fonts import BOLD
from acks_desktop.pdf.parts import Parts

_LARGEST_SQUARE = 28  # points
_ROUND: Final = 1
_FOOT = 36


def plan_drawing(level: ShownLevel, width: float, height: float, font: str, *, stands_alone: bool = False) -> Drawing:
    """As large as fits. One that stands alone has its own title and ground."""
    box, marks = whole_sheet(level, is_titled=stands_alone)
    side = min(width / box.width, height / box.height, _LARGEST_SQUARE)
    drawing = Drawing(box.width * side, box.height * side, hAlign="CENTER")

    def place(point: tuple[float, float]) -> tuple[float, float]:
        return round((point[0] - box.left) * side, 2), round((box.bottom - point[1]) * side, 2)

    if stands_alone:
        ground = Rect(0, 0, drawing.width, drawing.height)
        ground.fillColor = HexColor(GROUND)
        ground.strokeColor = None
        drawing.add(ground)
    for mark in marks:
        if isinstance(mark, Label):
            x, y = place((mark.middle[0], mark.middle[1] + mark.size * LETTER_DROP))
            ink = HexColor(mark.ink)
            drawing.add(
                String(x, y, mark.text, fontName=font, fontSize=mark.size * side, fillColor=ink, textAnchor="middle")
            )
        elif mark.strokes:
            drawing.add(_path(mark, [list(map(place, stroke)) for stroke in mark.strokes], side))
    return drawing


def plan_page(parts: Parts, level: ShownLevel, paper: str, subtitle: str = "") -> list[Flowable]:
    top = parts.title(level.title, subtitle)
    page = PAPERS[paper][1] - 2 * MARGIN - _FOOT
    used = sum(each.wrap(parts.width, page)[1] for each in top)
    return [*top, plan_drawing(level, parts.width, page - used, BOLD)]


def players_plans(name: str, levels: Sequence[ShownLevel], paper: str) -> Document:
    parts = parts_for(paper)
    return bind(
        name, paper, parts, [(each.title, plan_page(parts, each, paper, "As far as it is known")) for each in levels]
    )


def _path(shape: Shape, strokes: Sequence[Sequence[tuple[float, float]]], side: float) -> Path:
    path = Path(
        fillColor=HexColor(shape.fill) if shape.fill else None,
        strokeColor=HexColor(shape.ink) if shape.ink else None,
        strokeWidth=shape.width * side,
        strokeLineJoin=_ROUND if shape.width > 0.5 else 0,
        fillMode=FILL_EVEN_ODD,
    )
    for first, *rest in strokes:
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        if shape.is_closed:
            path.closePath()
    return path


def plan_svg(level: ShownLevel) -> bytes:
    return str(renderSVG.drawToString(plan_drawing(level, 10**6, 10**6, "Times-Bold", stands_alone=True))).encode()

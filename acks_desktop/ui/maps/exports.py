"""A map as a file. Qt is used here only for images, which any thread may draw."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QCoreApplication, QRect, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.charts import Chart, area_named, hex_key, part_of, subtitle
from acks_desktop.core.errors import Refusal
from acks_desktop.core.figures import Figure
from acks_desktop.core.files import draft_of
from acks_desktop.core.hexes import span_of
from acks_desktop.exchange.maps.textmapper_writer import write_text_mapper
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.maps.atlas import Atlas, Layers, load_atlas
from acks_desktop.ui.maps.engraving import close_up_figure, framed_figure, sample_figure
from acks_desktop.ui.maps.legend import legend_entries
from acks_desktop.ui.maps.painter import NUMBERS_FROM
from acks_desktop.ui.maps.plate import SWATCH, Plate, Poster, font_of
from acks_desktop.ui.maps.projection import extent, fitting_side
from acks_desktop.ui.maps.sprites import INK, PAPER
from acks_desktop.ui.maps.svg import map_svg
from acks_desktop.ui.pictures import encoded

if TYPE_CHECKING:
    from acks_desktop.campaign.reference.packets.packet import Packet
    from acks_desktop.pdf.document import Document
    from acks_desktop.pdf.domain_report import CloseUp
    from acks_desktop.pdf.map import MapContents

__all__ = [
    "HEX_SIZES",
    "Layers",
    "atlas_to_export",
    "close_up",
    "close_ups",
    "export_map",
    "map_pdf",
    "map_png",
    "packet_pdf",
    "printable",
    "start_drawing",
]

HEX_SIZES = {0.5: "½-inch", 0.75: "¾-inch", 1.0: "1-inch"}
SIDE = 36  # pixels to a hex's side, where the map is small enough
LONGEST_EDGE = 7200  # pixels
_PNG_QUALITY = 66  # zlib's level 3: a quarter faster than Qt's usual, and a little larger
_ROUND_A_DOMAIN = 5  # hex sides, across a close-up


@cache
def start_drawing() -> QCoreApplication:
    """For the command line: fonts need an application, though no window opens."""
    return QGuiApplication.instance() or QGuiApplication(["acks", "-platform", "offscreen"])


def atlas_to_export(view: View, map_id: int, layers: Layers, area: str = "") -> Atlas:
    """`area` is two opposite corners, as in `0101-1210`."""
    part = area_named(view.get(HexMap, map_id), area) if area.strip() else None
    return load_atlas(view, map_id, replace(layers, picture=False), part)


def _poster(atlas: Atlas) -> Poster:
    side = min(SIDE, fitting_side(atlas.chart.hexmap, LONGEST_EDGE, LONGEST_EDGE))
    ratio = max(1, side / (NUMBERS_FROM + 0.5))  # the largest lettering that keeps the hex numbers
    return Poster(Plate(atlas, side / ratio, ratio))


def map_png(poster: Poster) -> bytes:
    image = QImage(poster.width, poster.height, QImage.Format.Format_RGB32)
    image.fill(QColor(PAPER))
    with QPainter(image) as painter:
        painter.translate(poster.corner)
        poster.plate.paint(painter, QRect(0, 0, poster.plate.width, poster.plate.height))
        painter.resetTransform()
        for corner, picture in poster.swatches:
            painter.drawImage(corner, picture.scaledToWidth(SWATCH, Qt.TransformationMode.SmoothTransformation))
        painter.setPen(QColor(INK))
        for x, y, text, size, bold in poster.words:
            painter.setFont(font_of(size, bold))
            painter.drawText(x, y, text)
    return encoded(image, "png", _PNG_QUALITY)


def _unexplored(atlas: Atlas) -> list[str]:
    is_empty = atlas.chart.for_players and not atlas.chart.fog.any()
    return ["No hex is marked as explored, so the players’ map shows only fog."] if is_empty else []


def printable(atlas: Atlas) -> "MapContents":
    from acks_desktop.pdf.map import MapContents

    chart = atlas.chart
    left, top, right, bottom = extent(chart.hexmap)
    return MapContents(
        title=chart.hexmap.name,
        subtitle=subtitle(chart),
        legend=[(name, sample and sample_figure(sample, atlas.rules)) for name, sample in legend_entries(atlas)],
        key=hex_key(chart),
        shape=(right - left, bottom - top),
        figure=partial(framed_figure, atlas),
    )


def close_up(chart: Chart, domain_id: int) -> "MapContents | None":
    """A domain's land and what lies round it, to fill any rectangle. None if the chart does not show its land."""
    from acks_desktop.pdf.map import MapContents

    hexmap = chart.hexmap
    land = [
        (x + hexmap.first_column, y + hexmap.first_row) for x, y in np.argwhere(chart.holders == domain_id).tolist()
    ]
    if not land:
        return None
    xs, ys = zip(*map(hexmap.grid.centre, land), strict=True)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    span = max(xs) - min(xs) + _ROUND_A_DOMAIN, max(ys) - min(ys) + _ROUND_A_DOMAIN

    def figure(width: float, height: float, _greatest_side: float) -> Figure:
        side = min(width / span[0], height / span[1])
        reach = width / side / 2 + 3, height / side / 2 + 3
        corners = (hexmap.grid.cell_at((middle[0] + way * reach[0], middle[1] + way * reach[1])) for way in (-1, 1))
        atlas = Atlas(part_of(chart, *span_of(corners)), Layers(tier=0))
        return close_up_figure(atlas, middle, span, width, height)

    return MapContents(chart.domains[domain_id][0], subtitle(chart), legend=[], key=[], shape=span, figure=figure)


def map_pdf(atlas: Atlas, paper: str = "letter", inches: float = 0) -> "Document":
    """With hexes so many inches across, on as many pages as that takes; or else on one."""
    from acks_desktop.pdf.map import map_document

    document = map_document(printable(atlas), paper, inches)
    document.warnings.extend(_unexplored(atlas))
    return document


def export_map(atlas: Atlas, path: Path, paper: str = "letter", inches: float = 0) -> list[str]:
    """The file's ending chooses its format. Gives any warnings."""
    suffix = path.suffix.lower()
    if suffix == ".pdf":
        document = map_pdf(atlas, paper, inches)
        document.save(path)
        return document.warnings
    if suffix == ".txt":
        text, warnings = write_text_mapper(atlas.chart)
        content = text.encode()
    elif suffix in (".png", ".svg"):
        poster = _poster(atlas)
        content = (map_png if suffix == ".png" else map_svg)(poster)
        warnings = poster.warnings
    else:
        raise Refusal(f"{path.name} must end in .png, .svg, .pdf or .txt, to say which kind of file to write.")
    with draft_of(path, overwrite=True) as draft:
        draft.write_bytes(content)
    return warnings + _unexplored(atlas)


def close_ups(charts: Iterable[Chart], domain_ids: Collection[int]) -> "dict[int, CloseUp]":
    """Each from the first chart that shows its land."""
    found = ((row, close_up(chart, row)) for chart in reversed(list(charts)) for row in domain_ids)
    return {row: contents.figure for row, contents in found if contents}


def packet_pdf(
    packet: "Packet", paper: str = "letter", wanted: Collection[str] | None = None, *, fillable: bool = False
) -> "Document":
    """With all of its parts, unless only some are `wanted`."""
    from acks_desktop.pdf.packet import PARTS, packet_document

    wanted = PARTS if wanted is None else wanted
    maps = [printable(Atlas(chart, Layers(tier=0))) for chart in packet.charts if "map" in wanted]
    lands = close_ups(packet.charts, [each.report.domain.id for each in packet.domains])
    return packet_document(packet, maps, paper, wanted, lands, fillable=fillable)

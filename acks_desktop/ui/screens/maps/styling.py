"""The dialogs that style a site, a label, a path and a domain."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps import style_actions as actions
from acks_desktop.campaign.records.maps.drawing import CHARGES, DIVISIONS, TINCTURES, Arms, Livery
from acks_desktop.campaign.records.maps.drawing_actions import Feature, edit_feature
from acks_desktop.campaign.records.maps.looks import liveries, look_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.figures import Face
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import MapLabel, MapPath, Site
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.heraldry import arms_drawing
from acks_desktop.ui.maps.lettering import Setting, lettered
from acks_desktop.ui.maps.own_pictures import KINDS, square_png
from acks_desktop.ui.maps.sprites import INK, glyph
from acks_desktop.ui.screens.maps.palette import colour_field
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, number_field
from acks_desktop.ui.widgets.forms import Form, ask
from acks_desktop.ui.widgets.messages import ask_to_open

_FACES = {"": "As usual", "plain": "Plain", "italic": "Italic", "bold": "Bold", "capitals": "Small capitals"}
_SAMPLE_GROUND = "#d3d9a6"
_SAMPLE_SIZE = (560, 124)
_SAMPLE_HEX = 44  # pixels across


def icon_names(view: View) -> dict[int | None, str]:
    return {None: "The usual symbol", **dict(view.rows("SELECT id, name FROM mapicon ORDER BY name"))}


def add_icon(desk: Desk, parent: QWidget) -> int | None:
    path = ask_to_open(parent, "Choose an icon", KINDS)
    if path is None:
        return None
    picture = square_png(path, fills=False)
    return desk.act("Add an icon", lambda tx: actions.add_icon(tx, path.stem[:60], picture))


def _show_sample(form: Form, draw: Callable[[dict[str, Any], float], QImage | None]) -> None:
    """Under the fields, and drawn again as they are filled in."""
    sample = form.add_note()
    sample.setAlignment(Qt.AlignmentFlag.AlignCenter)
    sample.setAccessibleName("Sample")
    sample.setFixedHeight(_SAMPLE_SIZE[1] + 12)

    def redraw() -> None:
        ratio = form.devicePixelRatioF()
        with suppress(Refusal):  # it is half typed
            drawn = draw({key: field.value() for key, field in form.fields.items()}, ratio)
            ground = QPixmap(*(round(each * ratio) for each in _SAMPLE_SIZE))
            ground.fill(QColor(_SAMPLE_GROUND))
            with QPainter(ground) as painter:
                if drawn is not None:
                    painter.drawImage(QPointF(ground.rect().center() - drawn.rect().center()), drawn)
            ground.setDevicePixelRatio(ratio)
            sample.setPixmap(ground)

    form.typing.connect(redraw)
    redraw()
    sample.show()


def title_of(desk: Desk, feature: Feature) -> str:
    if isinstance(feature, MapLabel):
        return feature.text
    kinds = desk.book.maps.paths if isinstance(feature, MapPath) else desk.book.maps.sites
    return feature.name or kinds[feature.kind].name


def _lettering_fields() -> list[Field]:
    return [
        number_field("size", "Size, in hexes", placeholder="To suit the zoom"),
        number_field("angle", "Angle, clockwise", placeholder="Level"),
        number_field("curve", "Curve, in degrees", placeholder="Straight", hint="Below zero, it dips."),
        Choice("face", "Lettering", _FACES),
        colour_field(placeholder="The usual"),
    ]


def ask_to_change(desk: Desk, parent: QWidget, feature: Feature) -> None:
    table = type(feature)
    row_id = feature.id
    title = title_of(desk, feature)
    fields: list[Field] = [Typed("name", "Name")]
    values: dict[str, Any] = feature.model_dump()
    if isinstance(feature, Site):
        with desk.read() as view:
            kinds = {key: each.name for key, each in desk.book.maps.sites.items()}
            fields += [Choice("kind", "Kind", kinds), Choice("icon_id", "Drawn with", icon_names(view))]
    if not isinstance(feature, MapPath):
        fields += _lettering_fields()
        values |= {name: value or None for name, value in look_of(feature.look)._asdict().items()}
        values.setdefault("name", title)

    def change(tx: Tx, given: dict[str, Any]) -> None:
        edit_feature(tx, table, row_id, given["name"], given["secret"])
        if table is Site:
            actions.set_symbol(tx, row_id, given["kind"], given.get("icon_id"))
        if table is not MapPath:
            figures = {name: given.get(name, 0) for name in ("size", "angle", "curve")}
            named = Site if table is Site else MapLabel
            actions.style_name(tx, named, row_id, face=given["face"], colour=given["colour"], **figures)

    def sample(given: dict[str, Any], ratio: float) -> QImage | None:
        size = min(max((given["size"] or 0.36) * _SAMPLE_HEX, 6), 72)
        face = Face(given["face"] or (Face.BOLD if table is Site else Face.ITALIC))
        curve = min(max(given["curve"] or 0, -180), 180)
        setting = Setting(given["name"][:48] or "…", face, round(size * ratio), given["angle"] or 0, curve)
        return lettered(setting, given["colour"] if QColor(given["colour"]).isValid() else INK, 1.5 * ratio)[0]

    form = ask(
        parent,
        f"Change {title[:40]}",
        "Apply",
        [*fields, Tick("secret", "Judge only")],
        lambda given: desk.act(f"Change {title}", lambda tx: change(tx, given)),
        values,
        intro="Drag it on the map to move it." if table is MapLabel else "",
        across=2 if table is MapPath else 3,
    )
    if table is not MapPath:
        _show_sample(form, sample)


def _arms(given: dict[str, Any]) -> Arms | None:
    return Arms(*(given[name] for name in Arms._fields)) if given["field"] else None


def ask_for_livery(desk: Desk, parent: QWidget, domain_id: int) -> None:
    with desk.read() as view:
        name = view.get(Domain, domain_id).name
        colour, arms = liveries(view).get(domain_id, Livery())
    tinctures = {key: each.name for key, each in TINCTURES.items()}
    fields = [
        Choice("field", "Shield", {"": "No arms"} | tinctures),
        Choice("division", "Pattern", DIVISIONS),
        Choice("second", "The pattern in", tinctures),
        colour_field(title="Colour on the map", placeholder="Chosen for it"),
        Choice("charge", "Emblem", {each: each.capitalize() or "None" for each in CHARGES}),
        Choice("charge_tincture", "The emblem in", tinctures),
    ]

    def submit(given: dict[str, Any]) -> None:
        step = f"Change the colour and arms of {name}"
        desk.act(step, lambda tx: actions.set_livery(tx, domain_id, given["colour"], _arms(given)))

    def sample(given: dict[str, Any], ratio: float) -> QImage | None:
        chosen = _arms(given)
        return glyph(arms_drawing(chosen), round(56 * ratio)) if chosen else None

    values = {"colour": colour, **(arms or Arms(""))._asdict()}
    intro = "Its vassals are shades of its colour, unless they have one of their own."
    _show_sample(
        ask(parent, f"Colour and arms of {name[:40]}", "Apply", fields, submit, values, intro=intro, across=3), sample
    )

"""Fields that can be filled in on a screen. They have no border, so the page's own rules and boxes show through.

reportlab's fields hold Latin-1 alone. These keep any text, and show it in the document's own fonts.
"""

from dataclasses import dataclass
from typing import Any, Literal

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFObjectReference, PDFString, xObjectName
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from acks_desktop.pdf.fonts import REGULAR, Typesetter

Align = Literal["left", "centre", "right"]
_ALIGNMENTS: dict[Align, int] = {"left": 0, "centre": 1, "right": 2}
_PRINTS = 4
_MULTILINE = 1 << 12
_NO_SPELL_CHECK = 1 << 22
_INSET = 2


@dataclass(frozen=True, slots=True)
class Field:
    """A number is kept as typed, such as "1,200 gp": whoever reads the form judges it."""

    name: str  # a dot becomes an underscore, and a name that is taken gains a number
    tooltip: str
    value: str | bool = ""
    kind: Literal["text", "number", "lines", "tick"] = "text"


class _Form(PDFDictionary):
    """The document's list of fields. What is typed is shown in Helvetica, or the viewer's choice for other letters."""

    def __init__(self) -> None:
        self.fields: Any = PDFArray([])
        self.uses: dict[str, int] = {}
        helvetica = _names(Type="Font", Subtype="Type1", BaseFont="Helvetica", Encoding="WinAnsiEncoding")
        dingbats = _names(Type="Font", Subtype="Type1", BaseFont="ZapfDingbats")
        fonts = PDFDictionary({"Helv": PDFDictionary(helvetica), "ZaDb": PDFDictionary(dingbats)})
        super().__init__(
            {"Fields": self.fields, "DR": PDFDictionary({"Font": fonts}), "DA": PDFString("/Helv 0 Tf 0 g")}
        )

    def unused(self, name: str) -> str:
        """Viewers give fields of one name one value."""
        name = name.replace(".", "_")
        self.uses[name] = self.uses.get(name, 0) + 1
        return name if self.uses[name] == 1 else self.unused(f"{name} ({self.uses[name]})")


def _names(**names: str) -> dict[str, Any]:
    return {key: PDFName(name) for key, name in names.items()}


def _string(text: str) -> PDFString:
    return PDFString(text if text.isascii() else b"\xfe\xff" + text.encode("utf-16-be", "replace"), enc="raw")


def _form_of(canvas: Any) -> _Form:
    catalog = canvas._doc.Catalog
    if not isinstance(getattr(catalog, "AcroForm", None), _Form):
        catalog.AcroForm = _Form()
    form: _Form = catalog.AcroForm
    return form


def draw_tick(canvas: Canvas, x: float, y: float, side: float) -> None:
    """A cross, as a pencil would make in the box."""
    near = side * 0.18
    far = side - near
    canvas.setLineWidth(0.9)
    canvas.setStrokeGray(0)
    canvas.lines([(x + near, y + near, x + far, y + far), (x + near, y + far, x + far, y + near)])


def _tick(canvas: Canvas, field: Field, side: float) -> dict[str, Any]:
    looks = {}
    for state in ("Yes", "Off"):
        name = f"tick{state}{round(side * 10)}"
        if not canvas.hasForm(name):
            canvas.beginForm(name, 0, 0, side, side)
            if state == "Yes":
                draw_tick(canvas, 0, 0, side)
            canvas.endForm()
        looks[state] = PDFObjectReference(xObjectName(name))
    state = "Yes" if field.value else "Off"
    return _names(FT="Btn", V=state, AS=state) | {
        "AP": PDFDictionary({"N": PDFDictionary(looks)}),
        "MK": PDFDictionary({"CA": PDFString("8")}),  # the cross of ZapfDingbats
        "DA": PDFString("/ZaDb 0 Tf 0 g"),
    }


def _draw_value(
    canvas: Canvas, setter: Typesetter, field: Field, width: float, height: float, size: float, align: Align
) -> None:
    room = width - 2 * _INSET
    if field.kind == "lines":
        for place, line in enumerate(setter.wrap(str(field.value), REGULAR, size, room)):
            setter.draw(canvas, line, _INSET, height - (place + 1) * size * 1.2, room, REGULAR, size)
    else:
        x = _INSET + room * _ALIGNMENTS[align] / 2
        setter.draw(canvas, str(field.value), x, height / 2 - size * 0.32, room, REGULAR, size, align)


def place_field(
    canvas: Canvas,
    setter: Typesetter,
    field: Field,
    area: tuple[float, float, float, float],
    size: float = 9,
    align: Align | None = None,
) -> None:
    """The area is its left, bottom, width and height. A number is set to the right, unless told otherwise."""
    x, y, width, height = area
    form = _form_of(canvas)
    align = align or ("right" if field.kind == "number" else "left")
    entries = _names(Type="Annot", Subtype="Widget") | {
        "T": _string(form.unused(field.name)),
        "TU": _string(field.tooltip),
        "F": _PRINTS,
        "Rect": PDFArray([*canvas.absolutePosition(x, y), *canvas.absolutePosition(x + width, y + height)]),
    }
    if field.kind == "tick":
        entries |= _tick(canvas, field, width)
    else:
        entries |= {
            "FT": PDFName("Tx"),
            "V": _string(str(field.value)),
            "Q": _ALIGNMENTS[align],
            "Ff": _NO_SPELL_CHECK | (_MULTILINE if field.kind == "lines" else 0),
            "DA": PDFString(f"/Helv {size:g} Tf 0 g"),
        }
        if field.value:
            look = f"field{len(form.fields.sequence)}"
            canvas.beginForm(look, 0, 0, width, height)
            _draw_value(canvas, setter, field, width, height, size, align)
            canvas.endForm()
            entries["AP"] = PDFDictionary({"N": PDFObjectReference(xObjectName(look))})
    widget = PDFDictionary(entries)
    inner: Any = canvas
    inner._addAnnotation(widget)
    form.fields.sequence.append(inner._doc.Reference(widget))


class FieldSpace(Flowable):
    """A field in a story or in a table's cell. A tick has its box drawn, and lines have a frame."""

    def __init__(self, field: Field, setter: Typesetter, width: float, height: float) -> None:
        super().__init__()
        self.field = field
        self.setter = setter
        self.width = height if field.kind == "tick" else width
        self.height = height

    def draw(self) -> None:
        if self.field.kind in ("tick", "lines"):
            self.canv.setLineWidth(0.5)
            self.canv.setStrokeGray(0.33)
            self.canv.rect(0, 0, self.width, self.height)
        place_field(self.canv, self.setter, self.field, (0, 0, self.width, self.height))

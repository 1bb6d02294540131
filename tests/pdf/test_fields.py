import io

from pypdf import PdfReader

from acks_desktop.pdf.document import bind, parts_for
from acks_desktop.pdf.fields import Field


def test_fields_keep_their_names_tooltips_and_values_in_any_alphabet():
    parts = parts_for("a4")
    rows = [
        ("Tax", Field("tax", "Żółć (old): Tax a family", "3 gp", "number")),
        ("Again", Field("tax", "Святослав: Tax a family", "Αλέξανδρος \\ (Ċ")),
        ("Tithe", Field("St. Ann", "Pay the tithe", True, "tick")),
        ("Fame", Field("fame", "Adventure", False, "tick")),
    ]
    story = [parts.table((("", 1), ("", 1)), rows), parts.field(Field("letter", "Letter", "One\nДва", "lines"), 4)]
    document = bind("Form", "a4", parts, [("Form", story)])
    fields = PdfReader(io.BytesIO(document.content)).get_fields()
    assert {name: (each["/TU"], each["/V"]) for name, each in fields.items()} == {
        "tax": ("Żółć (old): Tax a family", "3 gp"),
        "tax (2)": ("Святослав: Tax a family", "Αλέξανδρος \\ (Ċ"),
        "St_ Ann": ("Pay the tithe", "/Yes"),
        "fame": ("Adventure", "/Off"),
        "letter": ("Letter", "One\nДва"),
    }
    assert document.warnings == []

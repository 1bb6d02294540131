"""Reading the fields of a PDF that has been filled in."""

import io
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pypdf import PdfReader

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.reference.orders.returned import Filled, ReturnedForm, read_form, try_out
from acks_desktop.core.errors import FileProblem, Refusal
from acks_desktop.core.files import read_bytes

_LARGEST = 64 * 2**20

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it would print what it mends in a file


def _widgets(reader: PdfReader) -> Iterator[Any]:
    """Some programs keep a value on the page alone, and some only in the document's list of fields."""
    yield from (reader.get_fields() or {}).values()
    for page in reader.pages:
        yield from (each.get_object() for each in page.annotations or ())


def _text(widget: Any, key: str) -> str:
    value = widget[key] if key in widget else ""  # noqa: SIM401 (`get` would not follow a reference)
    return value if isinstance(value, str) else ""


def filled_fields(path: Path) -> list[Filled]:
    raw = read_bytes(path, _LARGEST)
    try:
        found = [
            Filled(*(_text(each, key) for key in ("/T", "/TU", "/V"))) for each in _widgets(PdfReader(io.BytesIO(raw)))
        ]
    except Exception:  # a damaged file can raise nearly anything
        raise FileProblem(f"{path.name} cannot be read as a PDF. It may be damaged, or need a password.") from None
    fields = {each.name: each for each in sorted(found, key=lambda each: bool(each.typed)) if each.name}
    if not fields:
        raise Refusal(
            f"{path.name} has no fields to read. A form that was scanned or printed to PDF loses them: "
            "ask for the saved file, or type its orders in."
        )
    return list(fields.values())


def returned_form(campaign: Campaign, path: Path) -> ReturnedForm:
    """What it asks for that can be done. Nothing is changed."""
    fields = filled_fields(path)
    with campaign.read() as view:
        form = read_form(view, path.name, fields)
    try_out(campaign, form)
    return form

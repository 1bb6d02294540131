"""What is to be imported: a file, or pasted text."""

import io
import json
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from acks_desktop.core.errors import Refusal
from acks_desktop.core.files import read_bytes
from acks_desktop.exchange.text import decode

PASTED = "The pasted text"
_BINARY_KINDS = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"RIFF": "a picture or a recording",
    b"%PDF": "a PDF",
    b"{\\rtf": "a word processor's document",
    b"SQLite format 3": "a campaign or another database",
}
_ZIP = b"PK\3\4"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Source:
    name: str
    raw: bytes
    folder: Path | None = None
    worksheet: str = ""  # of a workbook; with none, the likeliest is read

    @staticmethod
    def of_file(path: Path, most: int) -> "Source":
        return Source(path.name, read_bytes(path, most), path.parent)

    @staticmethod
    def of_text(text: str) -> "Source":
        return Source(PASTED, text.encode(errors="replace"))

    def within(self, most: int) -> "Source":
        if len(self.raw) > most:
            raise Refusal(f"{self.name} is larger than {most // 2**20} MB, the most that can be read.")
        return self

    @property
    def is_workbook(self) -> bool:
        return self.raw.startswith((_ZIP, _OLD_OFFICE))

    @cached_property
    def foreign_kind(self) -> str | None:
        """What it is, if it is plainly something that no importer reads."""
        if self.raw.startswith(_ZIP):
            with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):
                names = set(zipfile.ZipFile(io.BytesIO(self.raw)).namelist())
                if "word/document.xml" in names or b"opendocument.text" in self.raw[:100]:
                    return "a word processor's document"
                if not any(name.startswith("xl/") or name == "content.xml" for name in names):
                    return "a zip archive"
        return next((kind for start, kind in _BINARY_KINDS.items() if self.raw.startswith(start)), None)

    @cached_property
    def decoded(self) -> tuple[str, str | None]:
        """Its text, and any warning."""
        return decode(self.raw, self.name)

    @cached_property
    def objects(self) -> list[dict[str, Any]]:
        """Its JSON objects, whether it has one, a list of them, or one on each line. Other text has none."""
        text = "" if self.is_workbook else self.decoded[0].strip()
        text = text.removeprefix("```json").strip("`").strip()  # as a forum fences it
        if not text.removeprefix("[").lstrip().startswith("{"):
            return []
        decoder = json.JSONDecoder()
        values = []
        place = 0
        try:
            while place < len(text):
                value, place = decoder.raw_decode(text, place)
                values += value if isinstance(value, list) else [value]
                while text[place : place + 1].isspace():
                    place += 1
        except json.JSONDecodeError as error:
            raise Refusal(f"{self.name} is JSON that is damaged or cut short, at line {error.lineno}.") from None
        except (RecursionError, ValueError):
            raise Refusal(f"{self.name} is JSON that is nested too deeply, or has too long a number.") from None
        return [value for value in values if isinstance(value, dict)]

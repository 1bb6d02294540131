"""Packs of house rules, in and out."""

import re
import tomllib
from pathlib import Path
from typing import Any

from acks_desktop.core.errors import FileProblem, Refusal
from acks_desktop.core.files import draft_of, read_bytes
from acks_desktop.core.names import slug
from acks_desktop.core.paths import bundled
from acks_desktop.exchange.text import decode
from acks_desktop.rules.house_rules.packs import Pack, pack_from

MOST_BYTES = 4 * 2**20
_FENCED = re.compile(r"```\w*\n(.*)```", re.DOTALL)


def built_in() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("data", "packs").glob("*.toml"))}


def find_pack(named: str) -> Path:
    """A file, or else a built-in pack."""
    known = {slug(name): path for name, path in built_in().items()}
    if Path(named).is_file() or (slug(named) not in known and Path(named).suffix):
        return Path(named)
    if slug(named) not in known:
        raise FileProblem(f"There is no file or built-in pack called {named}. Built in: {', '.join(built_in())}.")
    return known[slug(named)]


def read_pack(path: Path) -> tuple[Pack, list[str]]:
    """With any warnings. A pack that was copied from a web page may have no-break spaces and a Markdown fence."""
    text, warning = decode(read_bytes(path, MOST_BYTES), path.name)
    if fenced := _FENCED.fullmatch(text.strip()):
        text = f"\n{fenced[1]}"  # so that an error gives the file's own line number
    try:
        return pack_from(tomllib.loads(text.replace("\u00a0", " ")), path.stem), [warning] if warning else []
    except ValueError as error:
        raise Refusal(f"{path.name} is not valid TOML: {error}.") from None
    except RecursionError:
        raise Refusal(f"{path.name} is nested more deeply than any rule.") from None


def write_pack(path: Path, document: dict[str, Any]) -> None:
    import tomlkit

    with draft_of(path, overwrite=True) as draft:
        draft.write_text(tomlkit.dumps(document), encoding="utf-8")

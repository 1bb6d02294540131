"""Reading and writing the judge's files, with failures in plain words."""

import os
import secrets
import stat
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from acks_desktop.core.errors import FileProblem

_SQLITE_MAGIC = b"SQLite format 3\0"
_OPEN_FILES_ARE_LOCKED = os.name == "nt"


def _cause(error: OSError, path: Path) -> str:
    """Windows says only that access is denied when another program has the file open."""
    is_about_the_file = str(path) in map(str, (error.filename, error.filename2))
    if _OPEN_FILES_ARE_LOCKED and isinstance(error, PermissionError) and is_about_the_file:
        return "it is probably open in another program. Close it there, and try again"
    return error.strerror or str(error)


def read_bytes(path: Path, most: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileProblem(f"{path} is not a file.")
        if status.st_size > most:
            raise FileProblem(f"{path.name} is larger than {most // 2**20} MB, the most that can be read.")
        return path.read_bytes()
    except OSError as error:
        raise FileProblem(f"{path} cannot be read: {_cause(error, path)}.") from None


def file_names(names: Sequence[str]) -> list[str]:
    """Each as any system can name a file. Two that would be one file are told apart by a number."""
    seen = Counter[str]()
    found = []
    for name in names:
        safe = "".join("_" if letter in '<>:"/\\|?*' or letter < " " else letter for letter in name)
        seen[safe.casefold()] += 1
        found.append(safe if seen[safe.casefold()] == 1 else f"{safe} ({seen[safe.casefold()]})")
    return found


def is_read_only(path: Path) -> bool:
    """The mode bits count too, since an administrator may write to a file that was marked read-only."""
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


@contextmanager
def draft_of(path: Path, *, overwrite: bool) -> Iterator[Path]:
    """Give a temporary path that becomes `path` only once the block has finished."""
    draft = path.parent / f".acks-{secrets.token_hex(4)}.part"
    try:
        refuse_to_lose(path, overwrite)
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("r+b") as finished:
            os.fsync(finished.fileno())
        refuse_to_lose(path, overwrite)
        draft.replace(path)
    except OSError as error:
        raise FileProblem(f"{path} cannot be written: {_cause(error, path)}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def refuse_to_lose(path: Path, overwrite: bool) -> None:
    if not os.path.lexists(path):
        return
    if not overwrite:
        raise FileProblem(f"{path} already exists, and will not be overwritten. Choose another name.")
    if not path.is_file():
        raise FileProblem(f"{path} cannot be written: it is not a file.")
    if is_read_only(path):
        raise FileProblem(f"{path} cannot be written: it is read-only.")
    with path.open("rb") as existing:
        if existing.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC:
            raise FileProblem(f"{path} is a campaign or another database, and will not be overwritten.")

"""The licence of every file in the built app. A file with no known owner, or an owner with no text, stops the build."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
KEPT = ROOT / "data" / "licences"  # these ship in any case
_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT = ("Qt", "Libraries in Qt", "GNU LGPL 3", "GNU GPL 3")
_KEPT_FOR = {"pyside6_essentials": _QT, "pyside6_pdf": _QT, "shiboken6": _QT}  # their wheels hold no text
_MICROSOFT_RUNTIME = re.compile(r"(vcruntime|msvcp|ucrtbase|api-ms-win-).*\.dll", re.IGNORECASE)


class Owner(NamedTuple):
    name: str
    texts: tuple[Path, ...]


class Unlicensed(Exception):
    pass


def _kept(*names: str) -> tuple[Path, ...]:
    return tuple(KEPT / f"{name}.txt" for name in names)


@cache
def _installed_files() -> dict[Path, Owner]:
    owners: dict[Path, Owner] = {}
    for package in metadata.distributions():
        folder = Path(str(package.locate_file(""))).resolve()
        files = [folder / each for each in package.files or ()]
        texts = _kept(*_KEPT_FOR.get(package.name.lower(), ())) or tuple(filter(_is_licence, files))
        owners |= dict.fromkeys(files, Owner(f"{package.name} {package.version}", texts))
    return owners


def _is_licence(file: Path) -> bool:
    return bool(_LICENCE_NAME.search(file.name)) and file.suffix not in (".py", ".pyc", ".pyi") and file.is_file()


def _python() -> Owner:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = [text for folder in folders for text in folder.glob("LICENSE*.txt")]
    return Owner(f"Python {sys.version.split()[0]}", tuple(texts[:1]))


def _answer(*command: str) -> str:
    if not shutil.which(command[0]):
        return ""
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return "" if result.returncode else result.stdout


def _system_package(file: Path) -> Owner | None:
    """Debian lists a library under /lib or /usr/lib, whichever it is now in."""
    if found := _answer("dpkg-query", "--search", f"*/{file.parent.name}/{file.name}"):
        name = found.partition(":")[0]
        notice = Path("/usr/share/doc", name, "copyright")
        if not notice.is_file():
            return Owner(name, ())
        cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text(encoding="utf-8"))
        return Owner(name, (notice, *filter(Path.is_file, map(Path, sorted(set(cited))))))
    if name := _answer("rpm", "--query", "--queryformat", "%{NAME}", "--file", str(file)):
        return Owner(name, tuple(map(Path, _answer("rpm", "--query", "--licensefiles", name).splitlines())))
    return None


def owner_of(file: Path) -> Owner | None:
    """Packages are tried first, since an environment may be inside the project or inside Python."""
    if owner := _installed_files().get(file):
        return owner
    if _MICROSOFT_RUNTIME.fullmatch(file.name):
        return Owner("Microsoft C runtime", _kept("Microsoft C runtime"))
    if "site-packages" in file.parts:
        return None
    if file.name == "base_library.zip" or file.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve()):
        return _python()
    if any(file.is_relative_to(ROOT / own) for own in ("acks_desktop", "data", "docs", "packaging", "resources")):
        return Owner("ACKS Desktop", (ROOT / "LICENSE",))
    home = Path(sys.base_prefix).resolve()
    is_pythons_own = file.is_relative_to(home) and not (home / "conda-meta").exists()  # conda keeps others' files there
    return _system_package(file) or (_python() if is_pythons_own else None)


def write_licences(sources: Iterable[Path], folder: Path) -> list[Path]:
    """One file for each owner of the sources, except for those whose texts the project keeps."""
    owners = {source: owner_of(source.resolve()) for source in sources}
    lacking = [
        f"{source} ({owner.name if owner else 'of no known package'})"
        for source, owner in owners.items()
        if not (owner and owner.texts and all(map(Path.is_file, owner.texts)))
    ]
    if lacking:
        raise Unlicensed("These would ship without a licence:\n  " + "\n  ".join(sorted(lacking)))
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, texts in set(filter(None, owners.values())):
        if said := [text.read_text(encoding="utf-8", errors="replace") for text in texts if text.parent != KEPT]:
            (folder / f"{name}.txt").write_text("\n\n".join(said), encoding="utf-8")
    return sorted(folder.iterdir())

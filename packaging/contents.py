"""What goes into the built app. PyInstaller takes whatever might be imported, and this leaves out what never is."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath, PurePosixPath
from posixpath import normpath

Entry = tuple[str, str, str]  # as PyInstaller lists a file: its name in the app, its source, and its kind

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "acks_desktop"
BUNDLED = "acks_desktop/_bundled"

UNUSED_MODULES = [
    # Python's terminal, help, network and test modules. Its own hashes stand in for OpenSSL's.
    *("readline", "rlcompleter", "curses", "_curses", "_pyrepl", "tkinter", "pydoc_data", "pdb", "doctest", "unittest"),
    *("ssl", "_ssl", "_hashlib", "xmlrpc", "ftplib", "_uuid"),
    # Tools that a library imports only when it is itself being developed, or is asked to colour source code.
    *("mypy", "pytest", "_pytest", "hypothesis", "setuptools", "packaging", "pygments", "markdown_it", "yaml"),
    *("numpy.f2py", "numpy.testing", "pydantic.v1", "pydantic.mypy", "sqlalchemy.testing", "alembic.testing"),
    # Only the icon font's file is read, and reportlab is never given bytes to decode.
    *("qtawesome", "qtpy", "charset_normalizer"),
    *(f"PIL.{name}" for name in ("_avif", "AvifImagePlugin", "_imagingcms", "_imagingft", "_imagingtk", "ImageTk")),
    *(f"pyqtgraph.{name}" for name in ("canvas", "console", "examples", "flowchart", "jupyter", "opengl")),
    *(f"PySide6.Qt{name}" for name in ("DBus", "Qml", "Quick", "Test", "UiTools")),
]
_USED_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)\."
    r"|imageformats/(lib)?q(gif|jpeg|svg|webp)\."
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"  # the desktop's own file dialog and colour scheme, without GTK
    r"|wayland-shell-integration/libxdg-shell|wayland-decoration-client/|iconengines/|printsupport/"
)
_UNUSED_DATA = re.compile(r"PySide6/(Qt/)?translations/|pyqtgraph/(colors/maps|icons/peegee)/|.*(\.pyi|py\.typed)$")
_INTERPRETER = re.compile(r"(lib)?python3?[\d.]*(\.dll|\.dylib|\.so[\d.]*)?$", re.IGNORECASE)


def _own_files() -> list[Path]:
    return sorted(path for path in PACKAGE.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


def own_modules() -> list[str]:
    """Every one, since topics and screens are imported by name."""
    paths = [path.relative_to(ROOT).with_suffix("") for path in _own_files() if path.suffix == ".py"]
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def own_data() -> list[tuple[str, str]]:
    """Each source with its folder in the app. Alembic reads its scripts as files."""
    inside = [path for path in _own_files() if path.suffix != ".py" or "migrations" in path.relative_to(ROOT).parts]
    return [
        *((str(path), path.parent.relative_to(ROOT).as_posix()) for path in inside),
        *((str(ROOT / folder), f"{BUNDLED}/{folder}") for folder in ("data", "resources", "docs")),
    ]


def _name(entry: Entry) -> str:
    return PurePath(entry[0]).as_posix()


def _is_loaded_by_name(entry: Entry) -> bool:
    plugin = _name(entry).partition("/plugins/")[2]
    if plugin and _name(entry).startswith("PySide6/"):
        return bool(_USED_PLUGINS.match(plugin))
    return entry[2] == "EXTENSION" or bool(_INTERPRETER.match(PurePath(entry[0]).name))


def used_libraries(binaries: list[Entry], links_of: Callable[[str], Iterable[str]]) -> list[Entry]:
    """What Python or Qt loads, and whatever that links to. `links_of` names the libraries that a file needs."""
    used = list(filter(_is_loaded_by_name, binaries))
    for _, source, _ in used:  # the list grows as it is read
        needed = {PurePath(name).name.lower() for name in links_of(source)}
        used += [each for each in binaries if PurePath(each[0]).name.lower() in needed and each not in used]
    return used


def used_files(entries: list[Entry], links_of: Callable[[str], Iterable[str]]) -> list[Entry]:
    binaries = [each for each in entries if each[2] in ("BINARY", "EXTENSION")]
    kept = used_libraries(binaries, links_of)
    frameworks = {_framework(each) for each in kept} | {""}
    others = [each for each in entries if each not in binaries and _framework(each) in frameworks]
    kept += [each for each in others if each[2] != "SYMLINK" and not _UNUSED_DATA.match(_name(each))]
    names = set(map(_name, kept))
    return kept + [each for each in others if each[2] == "SYMLINK" and (_framework(each) or _target(each) in names)]


def _framework(entry: Entry) -> str:
    """On macOS a library is a folder, which stays or goes whole."""
    return next((part for part in PurePath(entry[0]).parts if part.endswith(".framework")), "")


def _target(link: Entry) -> str:
    return normpath(PurePosixPath(_name(link)).parent / link[1])

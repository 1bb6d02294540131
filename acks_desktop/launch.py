"""Starting the window, or saying what the system lacks. Left alone, Qt would abort."""

import ctypes
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from acks_desktop import APP_NAME
from acks_desktop.core.bulk import collect_rarely
from acks_desktop.core.faults import log_fault
from acks_desktop.store.sqlite_version import sqlite_problem

if TYPE_CHECKING:
    from acks_desktop.ui.application import Application

_DEBIAN = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4"
    " libxcb-keysyms1 libxcb-shape0"
)
_FEDORA = "mesa-libEGL mesa-libGL fontconfig dbus-libs libxkbcommon-x11 xcb-util-cursor xcb-util-wm xcb-util-keysyms"
_NO_DISPLAY = (
    "There is no display to open the window on. Start ACKS Desktop from a desktop session, connect with `ssh -X`, or "
    "run it under `xvfb-run`. The command line needs no display: try `acks --help`."
)
_WINDOWS_ERROR_ICON = 0x10
_MAC_ALERT = "on run said\ndisplay alert (item 1 of said) message (item 2 of said) as critical\nend run"


def library_advice(error: object) -> str:
    missing = re.search(r"lib[\w.+-]+\.so[\d.]*(?=: cannot open)", str(error))
    if not missing:
        return (
            f"Qt could not be loaded ({error}). Run `python3 packaging/bootstrap.py` to "
            "install it, or reinstall the app."
        )
    return (
        f"Qt needs the system library {missing[0]}, which is not installed.\n"
        f"  Debian or Ubuntu:  sudo apt install {_DEBIAN}\n"
        f"  Fedora:            sudo dnf install {_FEDORA}"
    )


def _platform_advice(said: list[str]) -> str:
    """Why Qt could not start its window system, given the warnings that it printed."""
    if sys.platform != "linux":
        return "Qt could not open a window:\n" + "\n".join(said)
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return _NO_DISPLAY
    from PySide6.QtCore import QLibraryInfo

    try:
        ctypes.CDLL(str(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")))
    except OSError as error:
        return library_advice(error)
    return f"Qt said: {said[0]}\n{_NO_DISPLAY}"


def qt_problem() -> str | None:
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        return library_advice(error)
    return None


def announce(problem: str) -> None:
    """An app that was started from an icon has no terminal, and Qt may be what failed, so the system shows it."""
    title = f"{APP_NAME} cannot start"
    if sys.stderr:
        print(problem, file=sys.stderr, flush=True)
    if sys.platform == "win32":
        if not sys.stderr:
            ctypes.windll.user32.MessageBoxW(None, problem, title, _WINDOWS_ERROR_ICON)
    elif not (sys.stderr and sys.stderr.isatty()):
        teller = ["osascript", "-e", _MAC_ALERT] if sys.platform == "darwin" else ["notify-send"]
        with suppress(OSError):
            subprocess.Popen([*teller, title, problem], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def _start_qt() -> "Application":
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    from acks_desktop.ui.application import Application

    said: list[str] = []

    def listen(kind: QtMsgType, _: object, message: str) -> None:
        said.append(message)
        if kind == QtMsgType.QtFatalMsg:
            announce(_platform_advice(said))
            os._exit(1)  # Qt aborts as soon as this returns

    qInstallMessageHandler(listen)
    app = Application()
    qInstallMessageHandler(None)
    return app


def run_window(file: Path | None) -> int:
    if problem := sqlite_problem() or qt_problem():
        announce(problem)
        return 1
    try:
        return _start_qt().run(file)
    except Exception as error:
        announce(f"{type(error).__name__}: {error}\nThe details are in {log_fault(error)}")
        return 1


def main() -> None:
    """`acks-desktop [FILE]`."""
    collect_rarely()
    if sys.argv[1:] and sys.argv[1].startswith("-"):
        print("Usage: acks-desktop [FILE]\nOpens the window. For the command line, run `acks --help`.")
        sys.exit(0 if sys.argv[1] in ("-h", "--help") else 2)
    sys.exit(run_window(Path(sys.argv[1]) if sys.argv[1:] else None))

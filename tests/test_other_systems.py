"""What Windows, macOS and an old Linux do differently, imitated so that it is checked on every system."""

import ctypes
import errno
import io
import re
import sqlite3
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from acks_desktop import cli, launch
from acks_desktop.core import files
from acks_desktop.core.errors import FileProblem
from tests.conftest import ROOT

LATER_SQL = re.compile(
    r"->>|-> *'|\b(RETURNING|DROP COLUMN|MATERIALIZED|STRICT|(RIGHT|FULL)( OUTER)? JOIN|DISTINCT FROM)\b"
    r"|\.returning\(|\bsqlite_strict\b|\btable_list\b|\.(de)?serialize\("
    r"|\b(unixepoch|timediff|unhex|octet_length|string_agg|concat_ws|jsonb\w*|json_pretty)\("
    r"|\b(SELECT|WHERE|SET|AND|THEN)\b[^\"{]*[ (](ceil|floor|pow|power|sqrt|ln|exp|mod|sign|trunc|format|concat|if)\("
)


def test_no_sql_is_later_than_sqlite_3_34():
    sources = (ROOT / "acks_desktop").rglob("*.py")
    lines = [(path.name, line) for path in sources for line in path.read_text(encoding="utf-8").splitlines()]
    unguarded = [(name, line) for name, line in lines if "sqlite_version_info" not in line]
    assert [(name, line) for name, line in unguarded if LATER_SQL.search(line)] == []


def test_both_launchers_name_an_sqlite_that_is_too_old(acks, demo_file, monkeypatch):
    announced = []
    monkeypatch.setattr(launch, "announce", announced.append)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    assert launch.run_window(None) == 1
    for said in (announced[0], acks("check", demo_file, exits=1).stderr):
        assert "needs SQLite 3.34 or later" in said
        assert "has 3.31.1" in said


def test_an_sqlite_without_json_is_named(acks, demo_file, monkeypatch):
    db = sqlite3.connect(":memory:")
    db.create_function("json_valid", 1, lambda _: 1 / 0)
    monkeypatch.setattr(sqlite3, "connect", lambda _: db)
    assert "JSON functions, and this Python's was built without them" in acks("check", demo_file, exits=1).stderr


def piped(monkeypatch, *arguments):
    """The bytes that the real launcher writes to a pipe with Windows's code page."""
    pipe = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", pipe)
    monkeypatch.setattr(sys, "argv", ["acks", *map(str, arguments)])
    with pytest.raises(SystemExit, match="0"):
        cli.main()
    pipe.flush()
    return pipe.buffer.getvalue()


def test_a_piped_statement_keeps_its_minus_signs(demo_file, monkeypatch):
    statement = piped(monkeypatch, "statement", demo_file, "Harrowmark").decode("utf-8")
    assert re.search(r"−\d", statement)
    assert "?" not in statement


def test_a_file_name_with_brackets_is_not_a_pattern_on_windows(empty_file, monkeypatch):
    named = empty_file.rename(empty_file.with_name("Demo [2].acks"))
    named.with_name("Demo 2.acks").write_bytes(b"another file")
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(click.core.os) | {"name": "nt"}))
    assert piped(monkeypatch, "check", named).strip() == b"Demo [2].acks is sound."


def test_an_export_that_windows_has_locked_says_to_close_the_other_program(tmp_path, monkeypatch):
    def refuse(draft, path):
        raise PermissionError(errno.EACCES, "Access denied", str(draft), None, str(path))

    sheet = tmp_path / "sheet.pdf"
    sheet.write_bytes(b"last week's")
    monkeypatch.setattr(files, "_OPEN_FILES_ARE_LOCKED", True)
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(FileProblem, match="open in another program"), files.draft_of(sheet, overwrite=True) as draft:
        draft.write_bytes(b"this week's")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"last week's"]


def test_a_failure_to_start_is_shown_in_a_box_where_windows_gives_no_console(monkeypatch, home):
    shown = []
    user32 = SimpleNamespace(MessageBoxW=lambda _, text, *__: shown.append(text))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
    monkeypatch.setattr(launch, "sys", SimpleNamespace(platform="win32", stderr=None))
    monkeypatch.setattr(launch, "_start_qt", lambda: 1 / 0)
    assert launch.run_window(None) == 1
    assert "ZeroDivisionError" in shown[0]
    assert str(home / "log" / "acks-desktop.log") in shown[0]


@pytest.mark.parametrize(("platform", "teller"), [("darwin", "osascript"), ("linux", "notify-send")])
def test_a_failure_to_start_goes_to_the_desktop_where_there_is_no_terminal(monkeypatch, platform, teller):
    commands = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: commands.append(command))
    monkeypatch.setattr(launch, "sys", SimpleNamespace(platform=platform, stderr=io.StringIO()))
    launch.announce('No "Qt"')
    assert [(command[0], command[-1]) for command in commands] == [(teller, 'No "Qt"')]


OPENED_FROM_THE_FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from acks_desktop.ui.application import Application
from acks_desktop.ui.shell.files import Files

app = Application()
Files.open = lambda files, path: (print(path.name), app.exit())
app.sendEvent(app, QFileOpenEvent("Marches.acks"))
QTimer.singleShot(60_000, app.exit)
app.run(None)
"""


def test_the_file_that_macos_names_by_an_event_is_opened_even_before_the_window_shows():
    result = subprocess.run([sys.executable, "-c", OPENED_FROM_THE_FINDER], cwd=ROOT, capture_output=True, text=True)
    assert result.stdout.strip() == "Marches.acks", result.stderr

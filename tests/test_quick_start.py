"""What a start loads and reads before it has something to show, counted in real child processes."""

import json

import pytest

from tests.test_starting import python

HEAVY = {"sqlalchemy", "sqlmodel", "numpy", "alembic", "reportlab", "pyqtgraph", "acks_desktop.store.tables.row"}
MOST_OWN_MODULES = 220
MOST_STATEMENTS = 100  # besides the pragmas that check each table of the file
FIRST_PAINTING = """
import json, os, sqlite3, sys
from PySide6.QtWidgets import QApplication, QLabel

statements = []
connect = sqlite3.connect

def traced(*arguments, **options):
    db = connect(*arguments, **options)
    db.set_trace_callback(statements.append)
    return db

def report(app):
    window = app._window
    while not window.workspace:
        app.processEvents()
    window.repaint()
    shown = [each.text() for each in window.workspace.current.findChildren(QLabel)]
    print(json.dumps({"modules": list(sys.modules), "statements": statements, "shown": shown}), flush=True)
    os._exit(0)

sqlite3.connect = traced
QApplication.exec = report
from acks_desktop.ui.loading import Loader
Loader._work = lambda self: None
from acks_desktop.launch import main
main()
"""
IMPORTING = """
import builtins, json, sys
from acks_desktop.ui import importing

usual = builtins.__import__
aside = importing.ImportAside("numpy", "sqlalchemy.orm")
aside.start()
from sqlalchemy.orm.attributes import instance_state
assert not aside.is_alive() and builtins.__import__ is usual
importing._A_TRY = 0
tries = [each() for each in importing.imports("acks_desktop.ui.screens.world.screen")]
print(json.dumps([len(tries), list(sys.modules)]))
"""
COMMAND = """
import atexit, json, sys
atexit.register(lambda: print(json.dumps(list(sys.modules))))
from acks_desktop.cli import main
main()
"""


def test_today_is_painted_with_few_modules_and_statements(demo_file):
    run = python("-c", FIRST_PAINTING, demo_file)
    assert run.returncode == 0, run.stderr
    seen = json.loads(run.stdout)
    assert {"Waiting for you", "Coming up", "Lately", "Checking…"} <= set(seen["shown"])
    assert any("closes: revenue, expenses and population" in text for text in seen["shown"])
    assert not HEAVY & set(seen["modules"])
    assert sum(name.startswith("acks_desktop") for name in seen["modules"]) <= MOST_OWN_MODULES
    assert 0 < sum("PRAGMA" not in each for each in seen["statements"]) <= MOST_STATEMENTS


@pytest.mark.parametrize("words", ["new", "list domains"])
def test_a_short_command_loads_no_table(words, demo_file, tmp_path):
    run = python("-c", COMMAND, *words.split(), tmp_path / "new.acks" if words == "new" else demo_file)
    assert run.returncode == 0, run.stderr
    assert not (HEAVY | {"PySide6"}) & set(json.loads(run.stdout.splitlines()[-1]))


def test_a_screen_is_imported_in_several_tries_and_libraries_beside_them():
    run = python("-c", IMPORTING)
    assert run.returncode == 0, run.stderr
    tries, modules = json.loads(run.stdout)
    assert tries > 100
    assert {"acks_desktop.ui.screens.world.screen", "sqlalchemy.orm", "numpy"} <= set(modules)
    assert "reportlab" not in modules

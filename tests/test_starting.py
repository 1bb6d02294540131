"""Starting from a checkout and from a wheel, in real child processes."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from acks_desktop.launch import library_advice

ROOT = Path(__file__).resolve().parent.parent


def python(*arguments, cwd=ROOT, **variables):
    environment = {key: value for key, value in (os.environ | variables).items() if value is not None}
    return subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=cwd, env=environment, capture_output=True, text=True, timeout=120
    )


def test_the_wheel_holds_everything_and_works_from_any_folder(tmp_path):
    assert python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path).returncode == 0
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    scripts = next(site.glob("*.dist-info/entry_points.txt")).read_text()
    assert ("acks = acks_desktop.cli:main" in scripts, "acks-desktop = acks_desktop.launch:main" in scripts) == (
        True,
        True,
    )
    for folder in ("data", "resources"):
        bundled = site / "acks_desktop" / "_bundled" / folder
        assert {path.relative_to(bundled) for path in bundled.rglob("*")} == {
            path.relative_to(ROOT / folder) for path in (ROOT / folder).rglob("*")
        }
    for command in (["demo", "d.acks"], ["export", "sheet", "d.acks", "-o", "d.pdf"]):
        result = python("-m", "acks_desktop", *command, cwd=tmp_path, PYTHONPATH=str(site))
        assert result.returncode == 0, result.stderr
    assert (tmp_path / "d.pdf").read_bytes().startswith(b"%PDF")


def test_arguments_go_to_the_command_line_which_loads_no_qt(demo_file):
    result = python("-X", "importtime", "main.py", "list", "domains", demo_file, "--json")
    assert json.loads(result.stdout)[0]["name"] == "Duchy of Wexmouth"
    assert [name for name in ("PySide6", "reportlab", "alembic") if name in result.stderr] == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_app_says_what_to_do():
    result = python("main.py", DISPLAY=None, WAYLAND_DISPLAY=None, QT_QPA_PLATFORM="xcb")
    assert (result.returncode, "no display" in result.stderr, "xvfb-run" in result.stderr) == (1, True, True)


def test_a_missing_library_is_named_with_how_to_install_it():
    advice = library_advice(ImportError("libEGL.so.1: cannot open shared object file: No such file or directory"))
    assert ("needs the system library libEGL.so.1" in advice, "sudo apt install libegl1" in advice) == (True, True)

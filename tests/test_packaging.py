"""Setting up from a clone, and what goes into the built app."""

import os
import re
import sys
import tomllib
from importlib import import_module, metadata
from pathlib import Path

import pytest

from tests.conftest import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return import_module


def package_name(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def imported_by(folder):
    source = "\n".join(path.read_text(encoding="utf-8") for path in folder.rglob("*.py"))
    return re.findall(r"^ *(?:import|from(?= [\w.]+ import )) (\w+)", source, re.MULTILINE)


def test_every_package_that_the_app_imports_is_declared():
    declared = set(map(package_name, PROJECT["dependencies"]))
    providers = metadata.packages_distributions()
    modules = set(imported_by(ROOT / "acks_desktop")) - sys.stdlib_module_names - {"acks_desktop"}
    assert {"PIL", "sqlalchemy"} <= modules
    assert [name for name in modules if not declared & set(map(package_name, providers.get(name, ())))] == []


def test_every_declared_package_is_pinned():
    pins = re.findall(r"^[\w-]+(?===)", (ROOT / "packaging" / "constraints.txt").read_text(encoding="utf-8"), re.M)
    extras = PROJECT["optional-dependencies"]
    declared = PROJECT["dependencies"] + extras["build"] + extras["dev"]
    assert set(map(package_name, declared)) - set(map(package_name, pins)) == set()


@pytest.mark.parametrize(
    ("system", "need"),
    [
        (((3, 10), "linux", "x86_64", (2, 36)), "a Python from 3.11 to 3.15, and this is 3.10"),
        (((3, 16), "win32", "AMD64", (10, 0)), "a Python from 3.11 to 3.15, and this is 3.16"),
        (((3, 13), "win32", "AMD64", (10, 0), False), "a 64-bit Python, and this one is 32-bit"),
        (((3, 13), "darwin", "arm64", (13, 6)), "macOS 14 or later, and this is 13.6"),
        (((3, 13), "linux", "x86_64", (2, 31)), "glibc 2.34 or later, and this system has 2.31"),
        (((3, 13), "linux", "aarch64", (2, 36)), "glibc 2.39 or later, and this system has 2.36"),
        (((3, 13), "linux", "x86_64", ()), "glibc 2.34 or later, and this system has another C library"),
        (((3, 11), "linux", "x86_64", (2, 34)), None),
        (((3, 15), "darwin", "x86_64", (14, 0)), None),
        (((3, 15), "win32", "ARM64", (10, 0)), None),
    ],
)
def test_set_up_names_the_limit_that_a_system_misses(script, system, need):
    bootstrap = script("bootstrap")
    assert bootstrap.unmet_need(bootstrap.System(*system)) == need


NO_VERSION = "ERROR: No matching distribution found for numpy"


@pytest.mark.parametrize(
    ("log", "advice"),
    [
        (NO_VERSION, "has no wheel for Python 3"),
        (f"Could not fetch URL: connection error: Max retries exceeded\n{NO_VERSION}", "Check the connection"),
        (f"Max retries exceeded (CERTIFICATE_VERIFY_FAILED)\n{NO_VERSION}", "certificate was not trusted"),
        ("OSError: [Errno 28] No space left on device", "The disk is full"),
        ("Something else", "pip's message above"),
    ],
)
def test_set_up_takes_only_wheels_and_tells_one_failure_from_another(script, monkeypatch, tmp_path, log, advice):
    def pip(command, **_):
        assert "--only-binary=:all:" in command
        assert "--quiet" not in command
        command[command.index("--log") + 1].write_text(log)
        return 1

    bootstrap = script("bootstrap")
    monkeypatch.setattr(bootstrap, "VENV", tmp_path)
    monkeypatch.setattr(bootstrap.subprocess, "call", pip)
    with pytest.raises(SystemExit, match=advice):
        bootstrap.install_wheels(["numpy"])


def test_the_build_takes_every_module_and_the_migrations_files(script):
    contents = script("contents")
    assert {"acks_desktop", "acks_desktop.ui.screens.today.screen"} <= set(contents.own_modules())
    assert {"format_0001.py", "script.py.mako"} <= {Path(source).name for source, _ in contents.own_data()}


def test_a_library_that_only_an_unused_plugin_needs_is_left_out(script):
    links = {"xcb": ["libQt6Gui.so.6"], "gui": ["libfreetype.so.6"], "theme": ["libgtk-3.so.0", "libQt6Gui.so.6"]}
    used = [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", "xcb", "BINARY"),
        ("PySide6/Qt/lib/libQt6Gui.so.6", "gui", "BINARY"),
        ("libQt6Gui.so.6", "PySide6/Qt/lib/libQt6Gui.so.6", "SYMLINK"),
        ("libfreetype.so.6", "freetype", "BINARY"),
        ("libpython3.13.so.1.0", "python", "BINARY"),
    ]
    unused = [
        ("PySide6/Qt/plugins/platformthemes/libqgtk3.so", "theme", "BINARY"),
        ("libgtk-3.so.0", "gtk", "BINARY"),
        ("PySide6/Qt/lib/QtQml.framework/Versions/A/QtQml", "qml", "BINARY"),
        ("PySide6/Qt/lib/QtQml.framework/Versions/Current", "A", "SYMLINK"),
        ("QtQml", "PySide6/Qt/lib/QtQml.framework/Versions/A/QtQml", "SYMLINK"),
        ("PySide6/Qt/translations/qt_de.qm", "german", "DATA"),
    ]
    assert set(script("contents").used_files(used + unused, lambda file: links.get(file, []))) == set(used)


def test_the_build_gathers_each_licence_and_stops_at_a_file_that_has_none(script, tmp_path):
    licences = script("licences")
    modules = map(import_module, ("click", "font_source_serif_pro", "json", "shiboken6"))
    written = licences.write_licences([Path(module.__file__) for module in modules], tmp_path / "licences")
    texts = {path.name.split()[0]: path.read_text(encoding="utf-8") for path in written}
    assert set(texts) == {"click", "font-source-serif-pro", "Python"}  # Qt's texts are among the project's data
    assert "SIL OPEN FONT LICENSE" in texts["font-source-serif-pro"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in texts["Python"]
    with pytest.raises(licences.Unlicensed, match=r"libstray\.so \(of no known package\)"):
        licences.write_licences([tmp_path / "libstray.so"], tmp_path / "licences")


@pytest.mark.skipif(os.name == "nt", reason="only an administrator may make a link on Windows")
def test_the_disk_image_has_the_app_beside_a_link_to_applications(script, tmp_path):
    (tmp_path / "ACKS Desktop.app").mkdir()
    image = script("build").lay_out_disk_image(tmp_path / "ACKS Desktop.app", tmp_path / "image")
    assert (image / "ACKS Desktop.app").is_dir()
    assert (image / "Applications").readlink() == Path("/Applications")


def test_the_windows_installer_clears_the_last_releases_libraries_and_nothing_else():
    recipe = (ROOT / "packaging" / "windows" / "setup.iss").read_text(encoding="utf-8")
    deleted = recipe.partition("[InstallDelete]")[2].partition("\n[")[0]
    assert re.findall(r'Type: filesandordirs; Name: "(.*)"', deleted) == [r"{app}\_internal"]

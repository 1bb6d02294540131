# PyInstaller's recipe: one folder with the window and the command line. Run it through packaging/build.py.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))

from acks_desktop import APP_NAME, __version__

ICON = {"win32": "icon.ico", "darwin": "icon.icns"}.get(sys.platform)
ICON = ICON and str(ROOT / "build" / "icons" / ICON)

analysis = Analysis(
    [str(ROOT / "packaging" / "frozen.py")],
    pathex=[str(ROOT)],
    datas=[
        *((str(ROOT / folder), f"acks_desktop/_bundled/{folder}") for folder in ("data", "resources", "docs")),
        (str(ROOT / "LICENSE"), "."),
        # Alembic reads its scripts as files.
        *collect_data_files("acks_desktop.store.migrations", include_py_files=True),
        *collect_data_files("acks_desktop.store", includes=["schema.sql"]),
        *collect_data_files("font_source_serif_pro"),
        *collect_data_files("qtawesome", includes=["fonts/materialdesignicons6-*"]),
    ],
    # Screens are imported by name when they are first shown, and so is reportlab's accelerator.
    hiddenimports=[*collect_submodules("acks_desktop"), "qtawesome", "_rl_accel"],
    excludes=["tkinter", "mypy", "pytest", "hypothesis", "setuptools", "PySide6.QtQml", "PySide6.QtQuick"],
)
code = PYZ(analysis.pure)
programs = [
    EXE(code, analysis.scripts, name=name, console=console, icon=ICON, exclude_binaries=True)
    for name, console in (("acks-desktop", False), ("acks", True))
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="acks-desktop")

if sys.platform == "darwin":
    campaign = {"CFBundleTypeName": "ACKS Desktop campaign", "CFBundleTypeExtensions": ["acks"], "CFBundleTypeRole": "Editor"}
    BUNDLE(
        folder,
        name=f"{APP_NAME}.app",
        icon=ICON,
        version=__version__,
        bundle_identifier="acks-desktop",
        info_plist={"CFBundleExecutable": "acks-desktop", "LSBackgroundOnly": False, "CFBundleDocumentTypes": [campaign]},
    )

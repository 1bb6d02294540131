# PyInstaller's recipe: one folder with the window and the command line. Run it through packaging/build.py.
import sys
from pathlib import Path

import PyInstaller
from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files

ROOT = Path(SPECPATH).parent
sys.path[:0] = [str(ROOT), SPECPATH]

from acks_desktop import APP_NAME, __version__
from contents import BUNDLED, UNUSED_MODULES, own_data, own_modules, used_files
from licences import Unlicensed, write_licences

ICON = {"win32": "icon.ico", "darwin": "icon.icns"}.get(sys.platform)
ICON = ICON and str(ROOT / "build" / "icons" / ICON)
SERIF_FACES = [f"files/SourceSerifPro-{face}.ttf" for face in ("Regular", "Semibold", "It")]

analysis = Analysis(
    [str(ROOT / "packaging" / "frozen.py")],
    pathex=[str(ROOT)],
    datas=[
        *own_data(),
        *collect_data_files("font_source_serif_pro", includes=SERIF_FACES),
        *collect_data_files("qtawesome", includes=["fonts/materialdesignicons6-*"]),
    ],
    # reportlab imports its accelerator by name.
    hiddenimports=[*own_modules(), "_rl_accel"],
    excludes=UNUSED_MODULES,
)
files = used_files([*analysis.binaries, *analysis.datas], lambda file: [name for name, _ in get_imports(file)])

# A namespace package has no file. The programs themselves are PyInstaller's.
shipped = [*files, *analysis.pure, *analysis.scripts]
sources = [Path(source) for _, source, kind in shipped if kind != "SYMLINK" and source not in (None, "-")]
try:
    licences = write_licences([*sources, Path(PyInstaller.__file__)], Path(workpath, "licences"))
except Unlicensed as problem:
    sys.exit(str(problem))
files += [(f"{BUNDLED}/data/licences/{text.name}", str(text), "DATA") for text in licences]

code = PYZ(analysis.pure)
programs = [
    EXE(code, analysis.scripts, name=name, console=console, icon=ICON, exclude_binaries=True)
    for name, console in (("acks-desktop", False), ("acks", True))
]
folder = COLLECT(*programs, files, name="acks-desktop")

if sys.platform == "darwin":
    campaign = {"CFBundleTypeName": "ACKS Desktop campaign", "CFBundleTypeExtensions": ["acks"], "CFBundleTypeRole": "Editor"}
    BUNDLE(
        folder,
        name=f"{APP_NAME}.app",
        icon=ICON,
        version=__version__,
        bundle_identifier="acks-desktop",
        info_plist={
            "CFBundleExecutable": "acks-desktop",
            "CFBundleDocumentTypes": [campaign],
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": "14.0",
        },
    )

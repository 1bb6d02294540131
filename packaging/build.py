"""Build the app for this system, into dist/. Run: python3 packaging/bootstrap.py --build"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from contents import own_modules

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from acks_desktop import APP_NAME, __version__  # noqa: E402

PACKAGING = ROOT / "packaging"
BUILD = ROOT / "build"
DIST = ROOT / "dist"
NAME = f"acks-desktop-{__version__}"
TRIALS = (
    "demo demo.acks",
    "advance demo.acks --months 1",
    "statement demo.acks Harrowmark",
    "import domains demo.acks fiefs.csv",
    "export sheet demo.acks -o sheets.pdf",
    "export map demo.acks -o map.png",
    "export domains demo.acks -o domains.xlsx",
    "check demo.acks",
)


def draw_icons() -> None:
    from PIL import Image
    from PySide6.QtGui import QGuiApplication, QIcon

    folder = BUILD / "icons"
    folder.mkdir(parents=True, exist_ok=True)
    application = QGuiApplication(["build", "-platform", "offscreen"])
    QIcon(str(ROOT / "resources" / "icon.svg")).pixmap(1024, 1024).save(str(folder / "icon.png"))
    application.shutdown()
    for kind in ("ico", "icns"):
        Image.open(folder / "icon.png").save(folder / f"icon.{kind}")


def try_out(program: Path) -> None:
    """Away from the checkout, so that nothing is borrowed from it."""
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {"ACKS_DESKTOP_HOME": scratch, "QT_QPA_PLATFORM": "offscreen"}
        Path(scratch, "fiefs.csv").write_text("name,families\nChâteau Périlleux,400\n", encoding="cp1252")
        for trial in TRIALS:
            print(f"Trying acks {trial}", flush=True)
            subprocess.run([program, *trial.split()], cwd=scratch, env=environment, stdout=subprocess.PIPE, check=True)
        print("Trying every module", flush=True)
        listing = Path(scratch, "modules.txt")
        importable = [name for name in own_modules() if not name.endswith((".__main__", ".migrations.env"))]
        listing.write_text("\n".join(importable), encoding="utf-8")
        subprocess.run([program], cwd=scratch, env=environment | {"ACKS_DESKTOP_TRY_MODULES": str(listing)}, check=True)


def lay_out_disk_image(app: Path, folder: Path) -> Path:
    """The app, beside a link to drag it onto."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(app, folder / app.name, symlinks=True)
    (folder / "Applications").symlink_to("/Applications")
    return folder


def wrap_up() -> Path:
    folder = DIST / "acks-desktop"
    if sys.platform == "darwin":
        image = DIST / f"{NAME}.dmg"
        layout = lay_out_disk_image(DIST / f"{APP_NAME}.app", BUILD / "disk-image")
        subprocess.run(["hdiutil", "create", "-ov", "-volname", APP_NAME, "-srcfolder", layout, image], check=True)
        return image
    if os.name == "nt":
        if compiler := shutil.which("iscc"):
            subprocess.run([compiler, f"/DVersion={__version__}", PACKAGING / "windows" / "setup.iss"], check=True)
            return DIST / f"{NAME}-setup.exe"
        print("Inno Setup's iscc is not on the PATH, so this is a zip file and not an installer.")
        return Path(shutil.make_archive(str(DIST / f"{NAME}-windows"), "zip", DIST, folder.name))
    shutil.copytree(PACKAGING / "linux", folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "resources" / "icon.svg", folder / "acks-desktop.svg")
    return Path(shutil.make_archive(str(DIST / f"{NAME}-linux-{platform.machine()}"), "gztar", DIST, folder.name))


if __name__ == "__main__":
    draw_icons()
    options = ["--noconfirm", "--log-level", "WARN", "--workpath", str(BUILD), "--distpath", str(DIST)]
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, PACKAGING / "acks-desktop.spec"]):
        sys.exit("The app was not built.")
    try_out((DIST / f"{APP_NAME}.app/Contents/MacOS" if sys.platform == "darwin" else DIST / "acks-desktop") / "acks")
    print(f"Built {wrap_up()}")

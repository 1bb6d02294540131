"""Build the app for this system, into dist/. Run: python3 packaging/bootstrap.py --build"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from acks_desktop import APP_NAME, __version__  # noqa: E402

PACKAGING = ROOT / "packaging"
BUILD = ROOT / "build"
DIST = ROOT / "dist"
NAME = f"acks-desktop-{__version__}"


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


def wrap_up() -> Path:
    folder = DIST / "acks-desktop"
    if sys.platform == "darwin":
        image = DIST / f"{NAME}.dmg"
        subprocess.run(
            ["hdiutil", "create", "-ov", "-volname", APP_NAME, "-srcfolder", DIST / f"{APP_NAME}.app", image],
            check=True,
        )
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
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, PACKAGING / "acks-desktop.spec"], check=True)
    print(f"Built {wrap_up()}")

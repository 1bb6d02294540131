"""The built app's two programs share this start, and differ by name."""

import os
import sys
from importlib import import_module
from pathlib import Path


def load_everything(listing: Path) -> None:
    """For packaging/build.py, which learns by this whether anything that the window needs was left out."""
    from acks_desktop.ui.application import Application
    from acks_desktop.ui.icons import icon
    from acks_desktop.ui.theme import serif

    application = Application()
    for module in listing.read_text(encoding="utf-8").split():
        import_module(module)
    if serif() == "serif" or icon("map").pixmap(16).isNull() or application.windowIcon().pixmap(16).isNull():
        sys.exit("A font or an icon is missing.")


if __name__ == "__main__":
    if listing := os.environ.get("ACKS_DESKTOP_TRY_MODULES"):
        load_everything(Path(listing))
        sys.exit()
    if Path(sys.executable).stem.lower() == "acks":
        from acks_desktop.cli import main
    else:
        from acks_desktop.launch import main
    main()

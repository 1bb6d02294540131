"""Play the demo's recipe, and save its rows for the app to copy. Run it when a test says that they are out of date."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from acks_desktop.campaign.demos.campaign import play_demo
from acks_desktop.campaign.demos.ready_made import DEMO_ROWS
from acks_desktop.store.dump import as_inserts

HEADING = "-- The recipe in demo.toml, played. Never edit it: run `python packaging/make_demo.py`.\n"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, play_demo(Path(folder, "demo.acks")) as demo, demo.read() as view:
        DEMO_ROWS.write_text(HEADING + as_inserts(view.db), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()

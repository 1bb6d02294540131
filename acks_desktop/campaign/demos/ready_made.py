"""The demo as it stands once its recipe has been played, which takes seconds. `packaging/make_demo.py` saves it."""

from pathlib import Path

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.core.paths import bundled

DEMO_ROWS = bundled("data", "demo_campaign.sql")


def create_demo(path: Path) -> Campaign:
    return Campaign.create_from(path, DEMO_ROWS.read_text(encoding="utf-8"))

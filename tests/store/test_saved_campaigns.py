import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from acks_desktop.campaign.checks import problems
from acks_desktop.campaign.clock.actions import advance_months
from acks_desktop.campaign.door import Campaign
from acks_desktop.store import undo
from tests.support import ask, do

SAVED = sorted((Path(__file__).resolve().parents[1] / "formats").glob("*.acks"))


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.stem)
def test_a_saved_file_opens_whole_and_plays_on(saved, tmp_path):
    with closing(sqlite3.connect(f"{saved.as_uri()}?immutable=1", uri=True)) as db:
        sizes = {table: db.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0] for table in undo.game_tables(db)}
    with Campaign.open(Path(shutil.copyfile(saved, tmp_path / "saved.acks"))) as campaign:
        assert sizes.items() <= {table: len(rows) for table, rows in campaign.dump().items()}.items()
        do(campaign, advance_months, 3)
        assert ask(campaign, problems) == []

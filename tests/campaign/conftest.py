import shutil

import pytest

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.store import file


@pytest.fixture(scope="session")
def scratch_campaign(templates, tmp_path_factory):
    path = tmp_path_factory.mktemp("scratch") / "empty.acks"
    shutil.copy(templates / "empty.acks", path)
    with Campaign(path, file.open_file(path)[0], backed_up=False) as opened:
        yield opened


@pytest.fixture
def tx(scratch_campaign):
    """One long step in an empty campaign, which is rolled back."""
    with scratch_campaign.step("Play", rehearsal=True) as step:
        yield step

import shutil

import pytest

from tests.support import scratch_campaign


@pytest.fixture(scope="session")
def empty_campaign(templates, tmp_path_factory):
    path = tmp_path_factory.mktemp("scratch") / "empty.acks"
    shutil.copy(templates / "empty.acks", path)
    with scratch_campaign(path) as opened:
        yield opened


@pytest.fixture
def tx(empty_campaign):
    """One long step in an empty campaign, which is rolled back."""
    with empty_campaign.step("Play", rehearsal=True) as step:
        yield step

import shutil
from pathlib import Path

import pytest

from tests.support import scratch_campaign


@pytest.fixture(scope="session")
def empty_campaign(templates, tmp_path_factory):
    """So that `tx` is a step in a campaign of the Qualities rules."""
    path = Path(shutil.copy(templates / "qualities.acks", tmp_path_factory.mktemp("scratch")))
    with scratch_campaign(path) as opened:
        yield opened

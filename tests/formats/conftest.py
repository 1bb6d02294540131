import shutil
from pathlib import Path

import pytest

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.core.paths import HOME_VARIABLE
from tests.formats.recording import FOLDER, unpack


@pytest.fixture(scope="session")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded")
    path = unpack(FOLDER / "0001-played.acks.xz", folder / "played.acks")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(HOME_VARIABLE, str(folder))
        Campaign.open(path).close()
    return path


@pytest.fixture
def played(upgraded, tmp_path):
    with Campaign.open(Path(shutil.copy(upgraded, tmp_path))) as campaign:
        yield campaign

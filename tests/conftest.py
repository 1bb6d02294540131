import os
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from pypdf import PageObject

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from click.testing import CliRunner

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.demos.campaign import play_demo
from acks_desktop.cli import acks as commands
from acks_desktop.core.bulk import collect_rarely
from acks_desktop.core.paths import HOME_VARIABLE
from acks_desktop.rules.rulebook import standard_rulebook
from tests.formats.recording import FOLDER, unpack
from tests.support import scratch_campaign

collect_rarely()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_text_of_form = PageObject.extract_xform_text


def _text_of_form_with_any(page, form, *given, **named):
    """A map places its symbols a thousand times, and pypdf would load every font again for each."""
    return _text_of_form(page, form, *given, **named) if re.search(rb"\b(Tj|TJ|Do)\b", form.get_data()) else ""


PageObject.extract_xform_text = _text_of_form_with_any

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Backups, logs and preferences go to a folder of the test's own."""
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def book():
    return standard_rulebook()


@pytest.fixture(scope="session")
def templates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    Campaign.create(folder / "empty.acks", seed=1).close()
    Campaign.create(folder / "qualities.acks", seed=1, system="qualities").close()
    play_demo(folder / "demo.acks").close()
    return folder


@pytest.fixture
def empty_file(templates, tmp_path):
    return Path(shutil.copy(templates / "empty.acks", tmp_path))


@pytest.fixture
def demo_file(templates, tmp_path):
    return Path(shutil.copy(templates / "demo.acks", tmp_path))


@pytest.fixture
def qualities_file(templates, tmp_path):
    return Path(shutil.copy(templates / "qualities.acks", tmp_path))


@pytest.fixture
def campaign(empty_file):
    with scratch_campaign(empty_file) as opened:
        yield opened


@pytest.fixture
def demo(demo_file):
    with scratch_campaign(demo_file) as opened:
        yield opened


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
    with scratch_campaign(Path(shutil.copy(upgraded, tmp_path))) as campaign:
        yield campaign


@pytest.fixture
def acks():
    """Runs the command line in this process, and checks its exit code."""

    def run(*arguments, exits=0):
        result = CliRunner().invoke(commands, [str(each) for each in arguments], catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result

    return run


@pytest.fixture
def samples():
    """Other people's files, which are not part of the project. Tests of them skip where they are absent."""
    folder = Path(os.environ.get("ACKS_SAMPLES") or ROOT.parent / "shared" / "formats" / "samples")
    if not folder.is_dir():
        pytest.skip("no folder of sample files; set ACKS_SAMPLES")
    return folder


@pytest.fixture
def released():
    """Longer campaigns saved by each release, which are not part of the project. Their tests skip without them."""
    folder = Path(os.environ.get("ACKS_RELEASED") or ROOT.parent / "shared" / "released")
    if not folder.is_dir():
        pytest.skip("no folder of released campaigns; set ACKS_RELEASED")
    return folder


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

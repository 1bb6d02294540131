"""Real child processes are killed, or run out of disk, in the middle of a month."""

import os
import shutil

import pytest

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.domains.actions import add_domains
from tests.realms import realm
from tests.store.children import child
from tests.support import ask, do

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals and limits")

# The child dies at the nth tick of SQLite's virtual machine. Its tiny cache makes it write the file as it goes.
KILLED_AT_A_TICK = """
import itertools, os, signal, sys
from pathlib import Path
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.store import undo
campaign, ticks = Campaign.open(Path(sys.argv[1])), itertools.count()
with campaign.read() as view:
    view.db.execute("PRAGMA cache_size = 4")
    view.db.set_progress_handler(lambda: next(ticks) == int(sys.argv[3]) and os.kill(os.getpid(), signal.SIGKILL), 500)
if int(sys.argv[3]) >= 0:  # one that is to finish may not write before it commits
    view.db.execute("PRAGMA cache_spill = ON")
if sys.argv[2] == "month in bulk":
    undo.BULK_ROWS = 100
if sys.argv[2] == "undo":
    campaign.undo()
else:
    with campaign.step("Month") as tx:
        advance_months(tx, 1)
print(next(ticks))
"""
# No file may grow past a size. The write that would either fails, as on a full disk, or kills the child.
SHORT_OF_DISK = """
import resource, signal, sys
from acks_desktop.cli import main
size, fate = int(sys.argv.pop(1)), sys.argv.pop(1)
signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fate == "dies" else signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
main()
"""


def state(path):
    with Campaign.open(path) as campaign:
        assert ask(campaign, problems) == []
        return campaign.dump(), campaign.history()


@pytest.fixture
def principality(empty_file):
    with Campaign.open(empty_file) as campaign:
        do(campaign, add_domains, realm(5, 6))
        do(campaign, advance_months, 1)
    return empty_file


@pytest.mark.parametrize("step", ["month", "month in bulk", "undo"])
def test_a_kill_at_any_moment_leaves_the_campaign_as_it_was(principality, tmp_path, step):
    before = state(principality)
    pristine = principality.read_bytes()
    whole = shutil.copy(principality, tmp_path / "whole.acks")
    ticks = int(child(KILLED_AT_A_TICK, whole, step, -1).stdout)
    assert state(whole) != before
    half_written = 0
    for tick in (ticks // 5, ticks // 2, ticks * 4 // 5, ticks - 1):
        assert child(KILLED_AT_A_TICK, principality, step, tick).returncode == -9
        half_written += principality.read_bytes() != pristine
        assert state(principality) == before
    assert half_written >= 2


@pytest.mark.parametrize("fate", ["fails", "dies"])
def test_a_disk_that_fills_during_the_commit_leaves_the_campaign_as_it_was(principality, fate):
    before = state(principality)
    size = principality.stat().st_size
    for room in (20_000, size + 4096, size + 100_000):
        result = child(SHORT_OF_DISK, room, fate, "advance", principality, "--months", 1)
        if fate == "fails":
            assert (result.returncode, "disk is full" in result.stderr, "Traceback" in result.stderr) == (
                1,
                True,
                False,
            )
        else:
            assert result.returncode < 0
        assert state(principality) == before


def test_a_campaign_that_does_not_fit_on_the_disk_is_not_half_created(tmp_path):
    result = child(SHORT_OF_DISK, 30_000, "fails", "demo", tmp_path / "demo.acks")
    assert (result.returncode, "disk is full" in result.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []

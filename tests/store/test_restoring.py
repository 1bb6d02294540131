"""Backups that a person can use, and two programs on one file."""

import json
import os
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path, PureWindowsPath

import pytest

from acks_desktop.campaign.base import restoring
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.records.ledger.actions import enter
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.store import backups
from acks_desktop.store.connection import address_of
from tests.conftest import ROOT
from tests.store.test_bad_files import SPOILERS
from tests.support import ask, do

WRITER = """
import sys
from pathlib import Path
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.records.ledger.actions import enter
with Campaign.open(Path(sys.argv[1])) as campaign:
    print(flush=True)
    input()
    for _ in range(25):
        with campaign.step("Receive") as tx:
            enter(tx, 1, int(sys.argv[2]), "A coin")
"""


def named(made, reason=""):
    return Path(f"{made:%Y-%m-%d %H.%M.%S.%f} UTC{reason}.acks")


def test_backups_thin_to_the_last_of_each_day_week_and_month():
    start = datetime(2030, 1, 1)
    kept = []
    for hours in range(0, 365 * 24, 6):
        kept.append(named(start + timedelta(hours=hours), " before an upgrade" * (hours == 6)))
        kept = sorted(backups.worth_keeping(kept))
    days = [f"{backups.made_at(each):%m-%d}" for each in kept]
    month_ends = ["01-31", "02-28", "03-31", "04-30", "05-31", "06-30", "07-31", "08-31", "09-30", "10-31"]
    sundays_and_november = ["11-17", "11-24", "11-30", "12-01", "12-08", "12-15"]
    fortnight = [f"12-{day}" for day in range(18, 29)] + ["12-29"] * 2 + ["12-30"] * 4 + ["12-31"] * 4
    assert days == ["01-01", *month_ends, *sundays_and_november, *fortnight]


def test_a_long_break_and_a_strangers_file_lose_nothing(demo):
    folder = backups.folder_for(demo.path)
    folder.mkdir(parents=True)
    old = [folder / "mine.acks", *(folder / named(datetime(2001, 1, day)) for day in range(1, 14))]
    for path in old:
        path.touch()
    demo.back_up()
    assert all(path.exists() for path in old)


@pytest.fixture
def wrecked(demo_file):
    """With backups of two days, of which the later is damaged too."""
    with Campaign.open(demo_file) as campaign:
        do(campaign, advance_days, 1)
        sound = campaign.dump()
        campaign.back_up()
        do(campaign, advance_days, 1)
        latest = campaign.back_up()
    for path in (demo_file, latest):
        path.write_bytes(path.read_bytes()[:5000])
    return sound


def test_the_command_line_restores_the_newest_sound_backup_to_a_new_file(acks, wrecked, demo_file, tmp_path):
    assert "acks restore" in acks("advance", demo_file, "--days", "1", exits=1).stderr
    listed = json.loads(acks("backups", demo_file, "--json").stdout)
    assert [each["game_date"] for each in listed] == [None, "2 Reaping, year 3", "1 Reaping, year 3"]
    assert "itself damaged" in acks("restore", demo_file, "-o", tmp_path / "new.acks", "--number", 1, exits=1).stderr
    assert "already exists" in acks("restore", demo_file, "-o", demo_file, exits=1).stderr
    acks("restore", demo_file, "-o", tmp_path / "new.acks")
    with Campaign.open(tmp_path / "new.acks") as restored:
        assert (restored.dump(), restored.history()[0]) == (wrecked, "advance_days")


def test_a_backup_with_a_garbled_schema_is_passed_over(acks, demo, tmp_path):
    sound = demo.back_up()
    SPOILERS["misspelt column"][0](demo.back_up())
    SPOILERS["schema that is not text"][0](demo.back_up())
    acks("restore", demo.path, "-o", tmp_path / "new.acks")
    assert (tmp_path / "new.acks").read_bytes() == sound.read_bytes()


def test_a_backup_on_a_windows_share_is_read_with_the_host_in_its_path(demo, monkeypatch):
    """SQLite refuses a URI that names a host. Here, a path that starts with two slashes stands in for the share."""
    assert address_of(PureWindowsPath(r"\\nas\home\a b.acks")) == "file:////nas/home/a%20b.acks"
    assert address_of(PureWindowsPath(r"C:\a.acks")) == "file:///C:/a.acks"
    backup = demo.back_up()
    if os.name == "posix":
        monkeypatch.setattr(Path, "as_uri", lambda path: f"file:/{path}")
    assert restoring.is_sound(backup)
    assert restoring.backups_on(backup.parent)[0].game_date == "1 Reaping, year 3"


def test_two_programs_writing_at_once_lose_nothing(demo):
    before = ask(demo, balance, 1)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, demo.path, coins], **pipes) for coins in ("100", "10000")
    ]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write("\n")
        writer.stdin.flush()
    for _ in range(25):
        do(demo, enter, 1, 1, "A coin")
    assert [(writer.communicate(timeout=120), writer.returncode)[1] for writer in writers] == [0, 0]
    assert (ask(demo, balance, 1) - before, ask(demo, problems)) == (25 * 10_101, [])

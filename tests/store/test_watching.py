"""The open file is changed by something that is not this app."""

import os
import shutil

import pytest

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.settings_actions import set_title
from acks_desktop.core.errors import FileLost, FileOverwritten, FileProblem
from tests.support import ask, do


def title_of(campaign):
    return ask(campaign, lambda view: view.settings.title)


def another_version(path, *titles):
    other = shutil.copy(path, path.with_name("other.acks"))
    with Campaign.open(other) as opened:
        for title in titles:
            do(opened, set_title, title)
    return other


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(["Ours"], []), (["Ours"], ["Them"]), (["Ours"], ["One", "Two"]), ([], ["Them"])],
    ids=["older", "as far on", "further on", "a sequel"],
)
def test_a_version_copied_over_the_open_file_is_never_written_to(campaign, empty_file, ours, theirs):
    other = another_version(empty_file, *theirs)
    for title in ours:
        do(campaign, set_title, title)
    shutil.copyfile(other, empty_file)
    with pytest.raises(FileOverwritten, match=r"Another version was copied over empty\.acks"):
        do(campaign, set_title, "Blend")
    assert empty_file.read_bytes() == other.read_bytes()


def test_a_copy_with_the_same_counter_size_and_time_is_noticed(campaign, empty_file):
    other = another_version(empty_file, "Them")
    do(campaign, set_title, "Ours")
    campaign.keep_a_spare()
    before = empty_file.stat()
    assert (other.read_bytes()[24:40], other.stat().st_size) == (empty_file.read_bytes()[24:40], before.st_size)
    shutil.copyfile(other, empty_file)
    os.utime(empty_file, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(FileOverwritten):
        campaign.undo()
    assert (title_of(campaign), empty_file.read_bytes()) == ("Ours", other.read_bytes())


def test_a_copy_that_arrives_during_a_step_stops_it(campaign, empty_file):
    other = another_version(empty_file, "Them")
    with pytest.raises(FileProblem, match="during the step"), campaign.step("Rename") as tx:
        set_title(tx, "Blend")
        tx.session.flush()
        shutil.copy2(other, empty_file)
    assert empty_file.read_bytes() == other.read_bytes()


def test_without_a_spare_an_overwritten_file_is_neither_read_nor_backed_up(campaign, empty_file):
    empty_file.write_bytes(b"Not a campaign at all. " * 400)
    for attempt in (lambda: title_of(campaign), campaign.back_up):
        with pytest.raises(FileOverwritten):
            attempt()


def test_a_deleted_file_can_still_be_read_and_copied(campaign, empty_file, tmp_path):
    do(campaign, set_title, "Ours")
    empty_file.unlink()
    with pytest.raises(FileLost, match="moved, renamed or deleted"):
        do(campaign, set_title, "Lost")
    campaign.save_copy(tmp_path / "copy.acks")
    with Campaign.open(tmp_path / "copy.acks") as copy:
        assert (title_of(copy), copy.follows_on_from(campaign)) == ("Ours", True)


def test_a_command_a_touch_and_a_copy_of_the_same_version_are_no_loss(campaign, empty_file, acks):
    do(campaign, set_title, "Ours")
    acks("advance", empty_file, "--days", 2)
    acks("undo", empty_file)
    acks("advance", empty_file, "--days", 3)
    assert campaign.changed_elsewhere()
    os.utime(empty_file, (0, 0))
    shutil.copyfile(another_version(empty_file), empty_file)
    do(campaign, set_title, "Still ours")
    assert (ask(campaign, lambda view: view.today), campaign.loss) == (3, None)

"""Restoring, sharing a file, and the manual, through the real widgets."""

import pytest

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.domains.actions import edit_domain
from acks_desktop.core.errors import Refusal
from tests.store.test_bad_files import SPOILERS
from tests.support import ask, do, domain


def test_a_damaged_file_offers_its_backups_and_is_left_alone(in_demo, demo_file, tmp_path):
    judge = in_demo
    judge.click("Week")
    played = judge.campaign.dump()
    judge.menu("Close campaign")
    demo_file.write_bytes(broken := demo_file.read_bytes()[:9000])
    judge.open(demo_file)
    assert "demo.acks is damaged" in judge.text()
    assert [row[1] for row in judge.rows("Backups")] == ["8 Reaping, year 3", "1 Reaping, year 3"]
    judge.will_choose(demo_file)
    judge.click("Restore…")
    assert "already exists" in judge.text()
    judge.will_choose(tmp_path / "restored.acks")
    judge.click("Restore…")
    assert (judge.campaign.path.name, judge.campaign.dump(), demo_file.read_bytes()) == (
        "restored.acks",
        played,
        broken,
    )


def test_a_garbled_schema_is_called_damage_and_offers_the_backups(judge, demo_file):
    with Campaign.open(demo_file) as campaign:
        campaign.back_up()
    SPOILERS["schema that is not text"][0](demo_file)
    judge.open(demo_file)
    assert "demo.acks is damaged" in judge.text()
    assert len(judge.rows("Backups")) == 1


def test_a_deleted_campaign_is_restored_from_the_welcome_page(in_demo, demo_file, tmp_path):
    judge = in_demo
    judge.menu("Back up now")
    judge.menu("Close campaign")
    demo_file.unlink()
    judge.click("Restore a backup")
    assert judge.rows("Backups")[0][1:4] == ["1 Reaping, year 3", "", "On request"]
    judge.will_choose(tmp_path / "found.acks")
    judge.click("Restore…")
    assert judge.campaign.path.name == "found.acks"


def test_an_edit_keeps_what_another_program_wrote_and_undo_does_not_take_it_unseen(in_demo, demo_file):
    judge = in_demo
    judge.click("Domains")
    judge.pick("Domains", "Vigil")
    judge.tab("Orders")
    with Campaign.open(demo_file) as other:
        vigil = ask(other, domain, "Vigil").id
        do(other, edit_domain, vigil, festivals=3)
        judge.type("Tax a family", "5")
        do(other, edit_domain, vigil, investment=700)
    with pytest.raises(Refusal, match="Another window"):
        judge.window.workspace.desk.undo()
    kept = ask(judge.campaign, domain, "Vigil")
    assert (kept.festivals, kept.tax_rate, kept.investment) == (3, 500, 700)


def test_a_review_is_not_committed_if_the_campaign_changed_under_it(in_demo, demo_file):
    judge = in_demo
    judge.click("Month…")
    with Campaign.open(demo_file) as other:
        do(other, edit_domain, ask(other, domain, "Harrowmark").id, families=1000, tax_rate=300)
    judge.dialog.submit()
    assert "this review is new" in judge.text()
    assert judge.row("Statement", "Taxes")[1] == "3,000 gp"


def test_the_manual_opens_at_the_screen_that_is_showing_and_is_searched(in_demo):
    in_demo.click("Domains")
    in_demo.menu("Manual")
    assert in_demo.dialog.reader.toPlainText().startswith("Domains")
    in_demo.type("Filter contents", "Inno Setup")
    assert in_demo.rows("Contents") == [["Installing"]]
    in_demo.pick("Contents", "Installing")
    assert in_demo.dialog.reader.textCursor().selectedText() == "Inno"

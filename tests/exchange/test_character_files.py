import json

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.campaign.people.roster.item_actions import add_item, set_portrait
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.store import pictures
from tests.support import character

MAGE = "Ilvane the Grey"


def jpeg():
    image = QImage(4, 4, QImage.Format.Format_RGB32)
    image.fill(0x336699)
    saved = QBuffer()
    image.save(saved, "JPEG")
    return bytes(saved.data())


@pytest.fixture
def exported(acks, demo_file, tmp_path):
    with Campaign.open(demo_file) as campaign, campaign.step("Prepare") as tx:
        mage = character(tx, MAGE).id
        edit_character(tx, mage, judge_notes="MARKER owes the guild")
        add_item(tx, mage, "MARKER of doom", known_as="A dull ring", magic=True)
        add_spell(tx, mage, "Grey Moths", 2, "They eat cloth.")
        set_portrait(tx, mage, jpeg())

    def export(*names_and_flags):
        acks("export", "character", demo_file, *names_and_flags, "-o", tmp_path / "out.json")
        return tmp_path / "out.json"

    return export


def test_every_character_arrives_with_the_same_sheet(acks, demo_file, empty_file, exported):
    listed = json.loads(acks("list", "characters", demo_file, "--json").stdout)
    acks("import", "roster", empty_file, exported(*(each["name"] for each in listed if not each["employer"])))
    there, here = (json.loads(acks("character", file, "--json").stdout) for file in (demo_file, empty_file))
    assert here == there
    with Campaign.open(empty_file) as campaign, campaign.read() as view:
        digest = view.value("SELECT digest FROM portrait WHERE character_id = ?", character(view, MAGE).id)
        assert pictures.content_of(view.db, digest) == jpeg()
        assert view.value("SELECT description FROM knownspell WHERE name = 'Grey Moths'") == "They eat cloth."
    acks("check", empty_file)


def test_the_players_copy_holds_no_secret_and_can_be_imported(acks, empty_file, exported):
    assert exported(MAGE).read_text(encoding="utf-8").count("MARKER") == 2
    copy = exported(MAGE, "--player")
    assert "MARKER" not in copy.read_text(encoding="utf-8")
    acks("import", "roster", empty_file, copy)
    assert "A dull ring" in acks("character", empty_file, MAGE, "--json").stdout


def test_a_taken_name_a_later_version_and_a_spoilt_value_are_refused(acks, demo_file, exported, refused):
    file = exported(MAGE)
    text = file.read_text(encoding="utf-8")
    assert f"already in the campaign: {MAGE}" in acks("import", "roster", demo_file, file, exits=1).stderr
    assert "a later release" in refused("roster", text.replace('"version": 1', '"version": 2'))
    assert "is not a place" in refused("roster", text.replace('"carried"', '"lost"'))

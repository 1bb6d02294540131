"""What goes on which page."""

import io

import pytest
from pypdf import PdfReader

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.people.roster.actions import create_character, edit_character
from acks_desktop.campaign.people.roster.creation_actions import generate_npc
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.campaign.reference.sheets import printed_sheets
from acks_desktop.ui.maps.exports import packet_pdf
from tests.pdf.test_packets import MAUD, gathered
from tests.pdf.test_sheets import pages, printed, text
from tests.support import ask, do, scores


def lengths(document):
    """The pages of each chapter."""
    pdf = PdfReader(io.BytesIO(document.content))
    starts = [*map(pdf.get_destination_page_number, pdf.outline), len(pdf.pages)]
    return {each.title: starts[at + 1] - starts[at] for at, each in enumerate(pdf.outline)}


def fields(document):
    return {name: each["/V"] for name, each in PdfReader(io.BytesIO(document.content)).get_fields().items()}


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_beginner_of_any_class_and_a_master_of_no_magic_take_one_leaf(campaign, book, paper):
    with campaign.step("Muster") as tx:
        kinds = {key: kind for key, kind in book.classes.items() if kind.first_level}
        ids = [generate_npc(tx, key, 1) for key in kinds]
        ids += [generate_npc(tx, key, kind.top_level) for key, kind in kinds.items() if not kind.magic]
    assert set(lengths(printed(campaign, ids, paper=paper)).values()) == {2}


def test_each_of_a_party_starts_a_new_leaf(demo):
    *earlier, _ = lengths(printed(demo, [1, 2, 3, 4])).values()
    assert [each % 2 for each in earlier] == [0, 0, 0]


def test_the_front_has_three_armor_classes_each_pace_and_throws_against_ac_0_to_10(campaign):
    gear = ["Chain Mail", "Shield", "Spear"]
    who = do(campaign, create_character, "Ada", "fighter", equipment=gear, **scores())
    do(campaign, lambda tx: tx.execute("UPDATE item SET place = 'worn' WHERE key != 'spear'"))
    (sheet,) = ask(campaign, printed_sheets, [who])
    assert (sheet.stats.ac.value, sheet.ac_without_shield.value, sheet.ac_surprised.value) == (5, 4, 2)
    assert [(each.load.text, each.exploration.value, each.is_present) for each in sheet.paces] == [
        ("5 st", 120, False),
        ("7 st", 90, True),
        ("10 st", 60, False),
        ("20 st", 30, False),
    ]
    assert "10+ 11+ 12+ 13+ 14+ 15+ 16+ 17+ 18+ 19+ 20+" in pages(printed(campaign, [who]))[0]


def test_no_throw_is_worse_than_a_natural_20_and_too_great_a_load_is_said(campaign):
    who = do(campaign, create_character, "Bo", "mage", equipment=["Staff"], **scores() | {"strength": 3})
    do(campaign, add_item, who, "An anvil", weight=30 * 6000)
    front = pages(printed(campaign, [who]))[0]
    assert "13+ 14+ 15+ 16+ 17+ 18+ 19+ 20+ 20+ 20+ 20+" in front
    assert "is more than the 17 st that can be moved" in front


def test_what_is_used_up_has_tick_boxes(campaign):
    gear = ["Quiver with 20 Arrows", "Torches (6)", "Iron Rations (1 week)", "Military Oil", "Rope (50')"]
    who = do(campaign, create_character, "Ada", "fighter", equipment=gear)
    with campaign.step("Use") as tx:
        tx.execute("UPDATE item SET shots = 13 WHERE name LIKE 'Quiver%'")
        tx.execute("UPDATE item SET quantity = 2 WHERE name LIKE 'Torches%' OR name LIKE '%Oil'")
        tx.execute("UPDATE item SET charges = 9 WHERE id = ?", add_item(tx, who, "A wand"))
    (sheet,) = ask(campaign, printed_sheets, [who])
    assert [each.uses and each.uses.number for each in sheet.possessions] == [13, 12, 7, 2, None, 9]


def test_a_spell_has_its_figures_and_a_line_for_a_cleric_too(campaign):
    mage = do(campaign, create_character, "Cy", "mage", level=6)
    for name in ("fireball", "light"):
        do(campaign, add_spell, mage, name)
    cleric = do(campaign, create_character, "Di", "cleric", level=2)
    words = text(printed(campaign, [mage, cleric]))
    assert [
        each
        for each in ("6d6 damage", "12 turns", "2 a day", "Either heals 1d6+1", "120' · 2 turns")
        if each not in words
    ] == []


def test_a_card_has_the_whole_text_of_a_spell_or_an_item(campaign, book):
    mage = do(campaign, create_character, "Cy", "mage")
    assert printed(campaign, [mage], layout="magic").warnings == [
        "There are no spells or magic items, so the cards are blank."
    ]
    do(campaign, add_spell, mage, "sleep")
    do(campaign, add_item, mage, "An orb", magic=True, notes="It hums. " * 300 + "At last it stops.")
    words = text(printed(campaign, [mage], layout="magic"))
    assert " ".join(book.spells["sleep"].summary.split()) in words
    assert (words.count("hums"), "stops." in words) == (300, True)


def test_a_fillable_copy_has_fields_for_what_changes_and_a_paper_one_has_none(campaign):
    who = do(campaign, create_character, "Cy", "mage", equipment=["Torches (6)"], gold=12_00)
    do(campaign, edit_character, who, xp=1200, damage=1)
    hp = ask(campaign, printed_sheets, [who])[0].stats.hp.value
    found = fields(printed(campaign, [who], fillable=True))
    wanted = {"Experience": "1,200", "Now": str(hp - 1), "Gold": "", "Notes": "", "Torches (6) 6": "/Off"}
    wanted["1st level spell 1"] = "/Off"
    assert {name: found.get(f"Cy, {name}") for name in wanted} == wanted
    assert PdfReader(io.BytesIO(printed(campaign, [who]).content)).get_fields() is None
    blank = fields(printed(campaign, [], layout="blank", fillable=True))
    assert {"Name", "Strength", "Hit points", "Weapon 1 against AC 10", "Arrows 20"} <= blank.keys()


@pytest.mark.usefixtures("qapp")
class TestThePacket:
    @pytest.mark.parametrize("paper", ["letter", "a4"])
    def test_a_fighter_with_a_domain_has_at_most_eight_pages(self, demo, paper):
        found = lengths(packet_pdf(gathered(demo, "Ines"), paper))
        assert (found["Maud Ferrers"], found["Harrowmark"]) == (2, 1)
        assert sum(found.values()) <= 8

    def test_a_henchman_is_printed_once_and_only_what_is_ticked_goes_in(self, demo):
        packet = gathered(demo, "Ines", with_map=False)
        for parts in (["sheets", "henchmen"], ["sheets"]):
            assert text(packet_pdf(packet, wanted=parts)).count("Brannoc Deepdelver") == 1
        assert list(lengths(packet_pdf(packet, wanted=["statements", "domains"]))) == ["Accounts", "Harrowmark"]
        assert "only the letter" in packet_pdf(packet, wanted=["ventures"]).warnings[0]

    def test_the_letter_keeps_to_a_page_and_the_rest_of_the_news_follows(self, demo):
        with demo.step("A busy month") as tx:
            for number in range(70):
                tx.tell("domains", f"Omen {number:02} was seen", Link(Subject.CHARACTER, MAUD))
            write_note(tx, "A chronicle\n" + "It goes on. " * 500 + "Finis.", "all")
            tx.tell("domains", "Harrowmark was attacked", Link(Subject.CHARACTER, MAUD))
        letter, *rest = pages(packet_pdf(gathered(demo, "Ines", with_map=False), wanted=["letter"]))
        assert letter.index("was attacked") < letter.index("Omen 00") < letter.index("goes on overleaf")
        assert "Building ends" in letter
        whole = " ".join([letter, *rest])
        assert [whole.count(f"Omen {number:02}") for number in range(70)] == [1] * 70
        assert "Finis." in whole

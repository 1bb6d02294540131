import io
import re

import pytest
from PIL import Image
from pypdf import PdfReader

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.magic.research.actions import queue_project
from acks_desktop.campaign.people.health.actions import inflict_wound
from acks_desktop.campaign.people.roster.actions import create_character, edit_character
from acks_desktop.campaign.people.roster.item_actions import add_item, carry_coins, set_portrait
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.campaign.records.overrides.actions import set_override
from acks_desktop.campaign.reference.house_rules.actions import set_rule
from acks_desktop.campaign.reference.sheets import printed_sheets
from acks_desktop.core.errors import FileProblem
from acks_desktop.pdf import fonts
from acks_desktop.pdf.sheet import character_sheets
from tests.support import ask, character, do, scores

WORKSHEET_FIELDS = (
    "Name; Class; Title; Alignment; Level; Strength; Charisma; Hit points; Armor Class; Base; "
    "Combat; Charge or run; Climb;"
    " Stealth; Daily; Staffs & Wands; Initiative; Throw; Damage; Class and race abilities; Proficiencies; Open doors;"
    " Find secret doors; Hear noise; Find traps; Encumbrance; Magic items; Copper; Electrum; "
    "Platinum; Other; Starting wealth;"
    " Needed; XP bonus; Description; Age; Sex; Height; Weight; Languages; Party; Notes; "
    "Henchmen and followers; Loyalty;"
    " Specialists and mercenaries; Location; Stronghold component; Per family; Garrison; Tithe; Festivals; Families;"
    " Min. stronghold value; Growth a month; Loss a month; Total investments; Next festival; "
    "Favors granted; Duties demanded;"
    " Tax paid; Effects; Assassinate; Treasure hunt; Spells per day; Research throw; Library; Workshop;"
    " Formulas and samples known; Special components possessed; Congregants"
)


def printed(campaign, ids, for_players=True, **options):
    return character_sheets(ask(campaign, printed_sheets, ids, for_players=for_players), **options)


def pages(document):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(document.content)).pages]


def text(document):
    return " ".join(pages(document))


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595, 842))])
def test_nothing_is_cut_off_and_the_first_page_holds_what_play_needs(campaign, book, paper, size):
    notes = [f"Note {n}. " + "The road goes on. " * 40 for n in range(60)]
    with campaign.step("Hoard") as tx:
        who = create_character(
            tx, "Magpie " * 17, "mage", level=14, notes="\n".join([*notes, "unbroken" * 900 + " End."])
        )
        for n in range(80):
            add_item(tx, who, f"Curio {n:02}", key="dagger" * (n % 2), notes="long story " * (900 if n == 7 else 0))
        arcane = [each for each in book.spells.values() if "arcane" in each.levels][:40]
        for spell in arcane:
            add_spell(tx, who, spell.name)
    document = printed(campaign, [who], paper=paper)
    first, *rest = pages(document)
    whole = " ".join([first, *rest])
    assert all(
        words in first
        for words in ("Hit points", "Armor Class", "Poison & Death", "Find traps", "Weapons and attacks", "Curio 01")
    )
    wanted = [
        *(f"Curio {n:02}" for n in range(80)),
        *(f"Note {n}." for n in range(60)),
        *(each.name for each in arcane),
        "End.",
    ]
    assert [each for each in wanted if each not in whole] == []
    assert (whole.count("story"), whole.count("goes")) >= (900, 2400)
    assert tuple(map(round, PdfReader(io.BytesIO(document.content)).pages[0].mediabox[2:])) == size


@pytest.mark.parametrize("layout", ["full", "cards"])
@pytest.mark.parametrize("name", ["D&D <b>bold", '<img src="secret.png"/>', "Żółć Łękawska", "Αλέξανδρος", "Святослав"])
def test_text_prints_as_typed(campaign, layout, name):
    document = printed(
        campaign, [do(campaign, create_character, name, "bard", equipment=[name], notes=name)], layout=layout
    )
    assert (text(document).count(name) >= 2, document.warnings) == (True, [])


def test_a_letter_that_our_font_lacks_uses_a_system_font_or_is_named(campaign):
    if not any(ord("Ա") in fonts._characters_of(path) for path in fonts._system_font_files()[:20]):
        pytest.skip("no system font has Armenian")
    document = printed(campaign, [do(campaign, create_character, "Արամ \U000e1234", "bard")])
    assert "Արամ" in text(document)
    assert re.findall(r"U\+\w+", document.warnings[0]) == ["U+E1234"]


@pytest.mark.parametrize("layout", ["full", "cards"])
def test_the_players_copy_holds_no_secret(demo, layout):
    with demo.step("Secrets") as tx:
        mage = character(tx, "Ilvane the Grey").id
        elf = character(tx, "Saelith").id
        add_item(tx, elf, "Traitor's Edge", key="dagger", plus=3, known_as="A dull knife")
        edit_character(tx, elf, judge_notes="A spy for the fen.")
    players, judges = (text(printed(demo, [mage, elf], for_players, layout=layout)) for for_players in (True, False))
    secrets = ["Delusion", "Traitor", "Loyalty", "1d4+6", *["old master", "A spy", "Tastes like"] * (layout == "full")]
    assert [each for each in secrets if each in players] == []
    assert [each for each in secrets if each not in judges] == []
    assert ("A dull knife" in players, "A violet draught" in players) == (True, True)


def test_the_research_page_shows_what_a_caster_has_but_not_components_still_unknown(demo):
    mage, priest = (ask(demo, character, name).id for name in ("Ilvane the Grey", "Mother Osyth"))
    do(demo, queue_project, mage, "item", form="weapon", base="sword", plus=1, monster="Gorgon")
    page = " ".join(text(printed(demo, [mage, priest], True)).split())
    for words in (
        "16,000 gp",
        "Make Sword +1",
        "of a kind not yet known",
        "(formula: Ogre)",
        "12 × Manticore: 8,160 XP",
    ):
        assert words in page
    assert [words in page for words in ("Students.", "The Lantern Cellars", "of power a week", "Gorgon")] == [
        True,
        True,
        True,
        False,
    ]


def test_sections_that_do_not_apply_are_left_out(demo):
    mage, thief = (text(printed(demo, [ask(demo, character, name).id])) for name in ("Ilvane the Grey", "Wick Tallow"))
    for section in ("Spells per day", "Magic research", "Henchmen and followers", "Tax to liege"):
        assert (section in mage, section in thief) == (True, False)
    assert "Footpad" in thief


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_blank_sheet_has_every_field_of_the_worksheets_on_five_pages(paper):
    document = character_sheets([], paper, "blank")
    read = pages(document)
    assert [field for field in WORKSHEET_FIELDS.split("; ") if field not in " ".join(read)] == []
    assert len(read) == 5


def test_a_portrait_is_optional(demo):
    Image.new("RGB", (60, 90), "teal").save(jpeg := io.BytesIO(), "JPEG")
    do(demo, set_portrait, 1, jpeg.getvalue())
    assert [
        len(PdfReader(io.BytesIO(printed(demo, [1], portraits=wanted).content)).pages[0].images)
        for wanted in (True, False)
    ] == [1, 0]


def test_a_file_is_replaced_only_by_a_complete_one(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    document = character_sheets([], layout="blank")
    path = tmp_path / "out" / "sheet.pdf"
    with pytest.raises(FileProblem, match="cannot be written: No such file or directory"):
        document.save(path)
    path.parent.mkdir()
    path.write_text("last week's")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(FileProblem, match="No space left"):
        document.save(path)
    assert [each.read_text() for each in path.parent.iterdir()] == ["last week's"]


@pytest.mark.parametrize("layout", ["full", "cards"])
def test_house_rules_and_overrides_are_marked_and_explained(campaign, layout):
    thief = do(campaign, create_character, "Bo", "thief", equipment=["Dagger"], **scores())
    fighter = do(campaign, create_character, "Ada", "fighter", **scores())
    do(campaign, set_rule, "classes.classes.thief.attack.1", 9)
    do(campaign, set_rule, "equipment.equipment.dagger.weapon.damage", "1d6")
    do(campaign, set_override, Link(Subject.CHARACTER, thief), "ac", 7, "a secret pact")
    marked, plain = (pages(printed(campaign, [each], layout=layout))[0] for each in (thief, fighter))
    wanted = ("9+†", "1d6†", "7*", "9 (the book has: 10)", "(the book has: 1d4)", "* Set by the judge. Armor Class")
    assert [each for each in wanted if each not in marked] == []
    assert ("pact" in marked, "†" in plain, "*" in plain) == (False, False, False)


@pytest.mark.parametrize(("layout", "wanted"), [("full", "3†"), ("cards", "Spells (3†/1 a day)")])
def test_spells_a_day_are_marked_at_the_level_that_was_changed(campaign, layout, wanted):
    third = do(campaign, create_character, "Cy", "mage", level=3, **scores())
    fourth = do(campaign, create_character, "Di", "mage", level=4, **scores())
    for each in (third, fourth):
        do(campaign, add_spell, each, "sleep")
    do(campaign, set_rule, "classes.classes.mage.magic.spells_per_day.3.1", 3)
    marked, plain = (text(printed(campaign, [each], layout=layout)) for each in (third, fourth))
    assert wanted in marked
    assert "3 (the book has: 2)" in marked
    assert marked.count("†") == 2  # the figure and its footnote
    assert "†" not in plain


def test_followers_are_listed_with_the_henchmen(demo):
    assert "Leobert Thornmarsh. Mage 2" in text(printed(demo, [ask(demo, character, "Ilvane the Grey").id]))


def test_coins_that_are_carried_are_not_also_stored(campaign):
    who = do(campaign, create_character, "Mule", "fighter", gold=40_00)
    do(campaign, carry_coins, who, gp=40)
    assert "Other, or stored 0 gp" in text(printed(campaign, [who]))


def test_a_portrait_that_cannot_be_decoded_is_left_out_with_a_warning(demo, demo_file, tmp_path, acks):
    whole = io.BytesIO()
    Image.effect_noise((96, 128), 64).save(whole, "JPEG")
    saelith = ask(demo, character, "Saelith")
    do(demo, edit_character, saelith.id, player="Ines")
    for broken in (b"\xff\xd8 a picture", whole.getvalue()[:2000]):
        do(demo, set_portrait, saelith.id, broken)
        document = printed(demo, [saelith.id])
        assert document.warnings == ["The portrait of Saelith cannot be read, so it is left out. Choose it again."]
        assert not PdfReader(io.BytesIO(document.content)).pages[0].images
    for what, whose in (("sheet", saelith.name), ("packet", "Ines")):
        assert "portrait of Saelith" in acks("export", what, demo_file, whose, "-o", tmp_path / "out.pdf").stderr


def test_a_wound_is_printed_with_what_it_does(campaign):
    who = do(campaign, create_character, "Ada", "fighter")
    do(campaign, inflict_wound, who, "both_legs_lost")
    assert "Both legs lost. Goes on two crutches." in text(printed(campaign, [who]))

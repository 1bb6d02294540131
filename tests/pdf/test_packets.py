import io
import json

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QBuffer
from PySide6.QtPdf import QPdfDocument

from acks_desktop.campaign.adventure.ventures.actions import fit_out
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.land.domains.actions import edit_domain, found_domain
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.land.domains.order_actions import set_line
from acks_desktop.campaign.land.guilds.actions import found_syndicate
from acks_desktop.campaign.land.guilds.member_actions import enlist, enlist_character
from acks_desktop.campaign.magic.research.actions import queue_spell
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.hirelings.henchman_actions import hire_henchman, roll_loyalty, suffer_calamity
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster.actions import create_character, edit_character
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.records.journal.actions import make_known, write_note
from acks_desktop.campaign.records.journal.players import player_named
from acks_desktop.campaign.records.ledger.actions import enter
from acks_desktop.campaign.records.maps import drawing_actions as drawing
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.records.maps.layers import Fog
from acks_desktop.campaign.records.overrides.actions import set_override
from acks_desktop.campaign.reference.packets.packet import packet_for
from acks_desktop.campaign.reference.sheets import printed_sheets
from acks_desktop.pdf.sheet import character_sheets
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.maps.exports import packet_pdf
from tests.qualities_support import hero
from tests.support import ask, character, do, domain

pytestmark = pytest.mark.usefixtures("qapp")
MAUD = 1
ILVANE = 2
OSYTH = 3
WICK = 4
BRANNOC = 5
KEEP = (18, 17)
UNEXPLORED = (35, 26)


def gathered(campaign, player, **options):
    return ask(campaign, lambda view: packet_for(view, player_named(view, player), **options))


def page_texts(content):
    """pypdf takes seconds over a map, since it reads a symbol again for each hex."""
    buffer = QBuffer()
    buffer.setData(content)
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    pdf = QPdfDocument()
    pdf.load(buffer)
    texts = [pdf.getAllText(page).text() for page in range(pdf.pageCount())]
    pdf.close()
    return texts


def read(content):
    """All of a PDF's text, metadata, bookmarks and fields, and its pictures."""
    pdf = PdfReader(io.BytesIO(content))
    about = [str(value) for key, value in pdf.metadata.items() if "Date" not in key]
    about += [f"{name} {each.get('/TU')} {each.get('/V')}" for name, each in (pdf.get_fields() or {}).items()]
    words = [*page_texts(content), *about, *(each.title for each in pdf.outline)]
    objects = [each for page in pdf.pages for each in page["/Resources"].get("/XObject", {}).values()]
    return " ".join(" ".join(words).split()), [each.get_object().get_data() for each in objects]


def printed(campaign, player, **options):
    return read(packet_pdf(gathered(campaign, player, **options)).content)


def all_to_ines(tx):
    """So that one packet has every kind of page."""
    for each in (ILVANE, OSYTH, WICK):
        edit_character(tx, each, player="ines")
    fit_out(tx, "The Salt Road", leader_id=MAUD, market_id=1)


def plant_secrets(tx):
    harrowmark = domain(tx, "Harrowmark").id
    tx.execute("UPDATE character SET judge_notes = 'Zqjudge'")
    tx.execute("UPDATE domain SET notes = 'Zqdomain'")
    tx.execute("UPDATE item SET name = 'Zqitem', notes = 'Zqnotes', charges = 7, cursed = 1 WHERE known_as != ''")
    tx.execute("UPDATE condition SET note = 'Zqcondition'")
    tx.execute("UPDATE event SET detail = 'Zqdetail' WHERE topic != 'note'")
    tx.execute("UPDATE event SET text = 'Zqevent' WHERE known = ''")
    tx.execute("UPDATE locale SET name = 'Zqlocale', description = 'Zqlocale'")
    tx.execute("UPDATE room SET name = 'Zqroom', notes = 'Zqroom'")
    for table in ("hoard", "sinkhole"):
        tx.execute(f"UPDATE {table} SET name = 'Zq{table}'")
    tx.execute("UPDATE character SET morale = -3, grudging = 1, calamities = 2 WHERE employer_id")
    tx.execute("UPDATE hireling SET morale = -2")
    tx.execute("UPDATE crew SET stance = 'betray'")
    tx.execute("UPDATE project SET monster = 'Zqmonster' WHERE NOT revealed")
    for cell in (KEEP, (16, 16)):
        drawing.add_site(tx, 1, cell, "city", "Zqsite", secret=True)
    drawing.write_hex_note(tx, 1, KEEP, "Zqhex", secret=True)
    drawing.draw_path(tx, 1, [KEEP, (20, 17)], "road", "Zqroad", secret=True)
    drawing.add_site(tx, 1, UNEXPLORED, "town", "Zqfog", secret=False)
    drawing.write_hex_note(tx, 1, UNEXPLORED, "Zqfog", secret=False)
    drawing.paint_terrain(tx, 1, [UNEXPLORED], "desert")
    create_map(tx, "Zqmap", 3, 3)
    write_note(tx, "Zqnote on [[Maud Ferrers]]\nZqnote", about=Link(Subject.DOMAIN, harrowmark))
    write_note(tx, "[[Duke Aldous Wex]] hears Zqrumour of [[Maud Ferrers]]", "own")


def test_no_secret_changes_a_word_or_a_picture_of_a_packet(demo):
    with demo.step("Set the scene") as tx:
        all_to_ines(tx)
        set_line(tx, domain(tx, "Harrowmark").id, "land", 100_00, "Zqreason")
        set_override(tx, Link(Subject.CHARACTER, MAUD), "ac", 9, "Zqreason")
        tx.execute("UPDATE project SET revealed = 0 WHERE components AND state IN ('queued', 'working')")
        assert tx.value("SELECT count(*) FROM project WHERE NOT revealed")
        boots = give_magic_item(tx, WICK, "Elven Boots", identified=False)
        tx.execute("UPDATE item SET place = 'worn' WHERE id = ?", boots)
        enlist_character(tx, 1, WICK)
    before = printed(demo, "Ines")
    with demo.step("Keep secrets") as tx:
        plant_secrets(tx)
        tx.execute("UPDATE item SET effects = '[]', plus = 3 WHERE known_as != ''")
    words, pictures = printed(demo, "Ines")
    assert "zq" not in words.lower()
    assert (words, pictures) == before
    assert pictures
    for expected in ("The Lamplighters", "The Salt Road", "of a kind not yet known", "As the judge has ruled"):
        assert expected in words
    judges = read(character_sheets(ask(demo, printed_sheets, [ILVANE, WICK, MAUD], for_players=False)).content)[0]
    assert all(word in judges for word in ("Zqjudge", "Zqitem", "Zqreason", "Zqsite", "means to betray"))


def test_nothing_of_another_players_is_in_a_packet(demo):
    with demo.step("Set the scene") as tx:
        all_to_ines(tx)
        rival = create_character(tx, "Zqrival", "mage", level=9, player="Zqplayer", notes="Zqn", description="Zqd")
        servant = create_character(tx, "Zqservant", "thief", level=1)
        thief = create_character(tx, "Zqthief", "thief", level=9, player="Zqplayer")
        hire_henchman(tx, rival, servant)
        form_party(tx, "The Ford Company", [rival, servant])
        add_item(tx, rival, "Zqitem")
        enter(tx, character(tx, "Zqrival").purse_id, 9000_00, "Zqmemo")
        queue_spell(tx, rival, "Zqspell", 1, is_new=True)
        found_domain(tx, "Zqdomain", ruler_id=rival, liege_id=1, classification="civilized", families=100)
        enlist(tx, found_syndicate(tx, thief, 1, "Zqguild"), "thief", 1, name="Zqcrew")
        fit_out(tx, "Zqventure", leader_id=rival, market_id=1)
        write_note(tx, "[[Zqrival]] learns Zqnews of [[Maud Ferrers]]", "own")
        edit_character(tx, BRANNOC, name="Zqhenchman", player="Zqplayer")
        enlist_character(tx, 1, create_character(tx, "Zqmember", "thief", level=1, player="Zqplayer"))
        tx.execute("UPDATE crew SET hijink = '', by_table = 0 WHERE character_id")
    do(demo, advance_months, 1, take_defaults=True)
    assert "Wages: a henchman" in printed(demo, "Ines", with_map=False)[0]
    assert "zq" not in printed(demo, "Ines", months=12, with_map=False)[0].lower()
    theirs = printed(demo, "zqplayer", with_map=False)[0]
    planted = ("rival", "servant", "item", "spell", "domain", "guild", "crew", "venture", "news", "henchman", "member")
    assert [word for word in planted if f"Zq{word}" not in theirs] == []
    assert [word for word in ("Ilvane", "Harrowmark", "Nan Threefingers", "Salt Road") if word in theirs] == []


def test_a_liege_is_not_told_the_families_of_another_players_vassal(demo):
    do(demo, edit_domain, ask(demo, domain, "Vigil").id, liege_id=ask(demo, domain, "Harrowmark").id)
    (report,) = gathered(demo, "Ines").domains
    assert [(each.name, each.families) for each in report.vassals] == [("Vigil", None)]
    assert "Vigil Mother Osyth" in printed(demo, "Ines", with_map=False)[0]


def test_news_is_what_is_marked_as_known_and_recent(demo):
    def news(player, **options):
        return " ".join(each.text for each in gathered(demo, player, with_map=False, **options).news)

    with demo.step("Play") as tx:
        suffer_calamity(tx, BRANNOC)
        roll_loyalty(tx, BRANNOC, real=[4, 4])
        edit_domain(tx, domain(tx, "Harrowmark").id, tax_rate=300)
        taxed = tx.value("SELECT max(id) FROM event")
    assert "Tax in Harrowmark was set to 3 gp" in news("Ines")
    assert "Brannoc" not in news("Ines")
    assert "A letter for Maud Ferrers" in news("Ines")
    assert ("Lights at Hollowmere" in news("Joss"), "Harrowmark" in news("Joss")) == (True, False)
    assert ("swore fealty" in news("Joss"), "swore fealty" in news("Joss", months=12)) == (False, True)
    do(demo, make_known, [taxed], "all")
    assert "Tax in Harrowmark" in news("Joss")
    do(demo, make_known, [taxed], "")
    assert "Tax in Harrowmark" not in news("Ines")


def test_the_command_writes_every_part_of_a_packet(acks, demo_file, tmp_path):
    told = json.loads(acks("export", "packet", demo_file, "TOMASZ", "-o", tmp_path / "t.pdf", "--json").stdout)
    assert (told["player"], told["characters"][:2]) == ("Tomasz", ["Ilvane the Grey", "Saelith"])
    chapters = [each.title for each in PdfReader(tmp_path / "t.pdf").outline]
    assert chapters == ["News", "Ilvane the Grey", "Lanternfell", "The Marches", "Orders"]
    words = read((tmp_path / "t.pdf").read_bytes())[0]
    for expected in (
        "Orders for Reaping, year 3",
        "Research: Ilvane the Grey",
        "Tax a family 2 gp",
        "1817 Harrow Keep",
    ):
        assert expected in words


def test_a_player_who_is_not_there_is_refused(acks, demo_file, empty_file, tmp_path):
    out = tmp_path / "out.pdf"
    assert "Did you mean Tomasz?" in acks("export", "packet", demo_file, "Tomas", "-o", out, exits=1).stderr
    assert "no player named" in acks("export", "packet", demo_file, "", "-o", out, exits=1).stderr
    assert "No character has a player" in acks("export", "packet", empty_file, "Ines", "-o", out, exits=1).stderr
    assert not out.exists()


def test_the_other_game_has_packets_too(qualities_file):
    with Campaign.open(qualities_file) as campaign:
        do(campaign, hero, "<b>Wat</b>", player="Ann & <i>")
        do(campaign, hero, "Zqhero", player="Bo")
        do(campaign, write_note, "[[<b>Wat</b>]] finds a key", "own")
        words = printed(campaign, "ann & <i>")[0]
    assert all(each in words for each in ("For Ann & <i>", "<b>Wat</b> finds a key", "Orders for"))
    assert "Zq" not in words


def test_a_follower_has_a_card_and_the_judge_is_told_of_fog_on_a_players_land(campaign):
    with campaign.step("Rule") as tx:
        lord = create_character(tx, "Lord", "fighter", level=9, player="Ann")
        tx.get(Character, create_character(tx, "Squire", "fighter")).leader_id = lord
        map_id = create_map(tx, "Vale", 4, 4, "clear")
        claim_hexes(tx, map_id, [(1, 1), (1, 2), (1, 3)], found_domain(tx, "Hold", ruler_id=lord))
        drawing.set_fog(tx, map_id, [(1, 1)], Fog.EXPLORED)
    document = packet_pdf(gathered(campaign, "Ann"))
    assert document.warnings == ["Fog hides 2 hexes of Ann's own land. Lift it with the Map's Fog tool."]
    pages = page_texts(document.content)
    assert " ".join(pages).count("Lord, as a follower") == 1
    assert not any("Squire · page" in page for page in pages)


def test_a_sheet_starts_a_leaf_though_nothing_can_be_brought_forward(demo):
    pages = page_texts(packet_pdf(gathered(demo, "Priya"), wanted=["letter", "sheets"]).content)
    assert "Jottings" in pages[1]
    assert "Mother Osyth · page 1" in pages[2]

import io

from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QTabBar

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topics import searches
from acks_desktop.campaign.land.domains.actions import edit_domain
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.campaign.reference.search.finder import Finder
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.research import Creature
from acks_desktop.store.tables.roster import Learned
from acks_desktop.store.tables.world import Room
from acks_desktop.ui.widgets.tables import Table
from tests.qualities_support import hero
from tests.support import ask


def act(judge, action, *arguments, **keywords):
    return judge.window.workspace.desk.act("Set the scene", lambda tx: action(tx, *arguments, **keywords))


def go(judge, link):
    judge.window.workspace.desk.go(link)
    judge.settle()


def search(judge, typed, kind=""):
    """With the keyboard alone: the first result, or the first of a kind."""
    QTest.keyClick(judge.window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    judge.settle()
    judge.type("Search for", typed, None)
    for _ in range([row[1] for row in judge.rows("Results")].index(kind) if kind else 0):
        QTest.keyClick(judge.find("Search for"), Qt.Key.Key_Down)
    QTest.keyClick(judge.find("Search for"), Qt.Key.Key_Return)
    judge.settle()


def test_each_result_goes_to_its_own_subject(in_demo):
    judge = in_demo
    for typed, kind, link in (
        ("osyth", "", Link(Subject.CHARACTER, 3)),
        ("nether", "", Link(Subject.DOMAIN, 4)),
        ("cellar cous", "", Link(Subject.SYNDICATE, 3)),
        ("gannet", "", Link(Subject.VENTURE, 2)),
        ("old master alive", "", Link(Subject.CHARACTER, 2)),
    ):
        search(judge, typed, kind)
        assert judge.screen.here() == link
    for typed, kind, number in (("hex 2221", "", "2221"), ("eelmothers", "Site", "2027"), ("patrol rota", "", "1817")):
        search(judge, typed, kind)
        assert f"Hex {number}" in judge.text()
    search(judge, "acorn end")
    assert (judge.screen.here(), judge.find("Name").text()) == (Link(Subject.DOMAIN, 3), "Acorn End")
    search(judge, "acorn end", "Market")
    assert (judge.screen.here().subject, "Acorn End" in judge.text()) == ("market", True)
    search(judge, "teleport", "Project")
    assert judge.table("Queue").current().project.name == "Teleport"
    search(judge, "adult red dragon")
    assert judge.find("Kind or size").currentText() == "Adult Red Dragon"
    search(judge, "fireball")
    assert judge.table("Library").current()[:2] == ("spells", "Fireball")
    search(judge, "drovers")
    assert "The Duke offers 500 gp" in judge.text()
    room = ask(judge.campaign, lambda view: view.value("SELECT max(id) FROM room WHERE level = 2"))
    act(judge, lambda tx: tx.get(Room, room).sqlmodel_update({"name": "Hall of Echoes"}))
    search(judge, "echoes")
    judge.tab("Key")
    assert judge.table("Rooms").current().id == room


def test_those_who_serve_and_what_a_character_has_are_shown_under_their_owners(in_demo):
    judge = in_demo
    act(judge, add_item, 3, "Bone whistle")
    act(judge, lambda tx: tx.add(Learned(character_id=4, key="craft", choice="bell-founding", slot="free")))
    for typed, owner, listing, name in (
        ("Nan Threefingers", Link(Subject.SYNDICATE, 1), "Members", "Nan Threefingers"),
        ("Wilmund Redwick", Link(Subject.CASTER, 2), "Students", "Wilmund Redwick"),
        ("The Watchful", Link(Subject.CHARACTER, 3), "Hirelings", "The Watchful"),
        ("whistle bone", Link(Subject.CHARACTER, 3), "Possessions", "Bone whistle"),
        ("bell founding", Link(Subject.CHARACTER, 4), "Abilities", "Craft (bell-founding)"),
    ):
        search(judge, typed)
        assert judge.screen.here() == owner
        assert name in selected_line(judge.table(listing))


def selected_line(table):
    return " ".join(str(cell.data()) for cell in table.selectedIndexes())


def shows(judge, name):
    """In a selected line, a heading or a field."""
    lines = [selected_line(each) for each in judge.screen.findChildren(Table) if each.isVisible()]
    fields = [
        each.text()
        for kind in (QLineEdit, QAbstractButton)
        for each in judge.screen.findChildren(kind)
        if each.isVisible()
    ]
    choices = [each.currentText() for each in judge.screen.findChildren(QComboBox) if each.isVisible()]
    return name in " ".join([*lines, *fields, *choices, judge.text()])


def test_a_result_of_every_kind_shows_its_thing(in_demo):
    judge = in_demo
    act(judge, lambda tx: tx.add(Hireling(domain_id=7, kind="light_infantry", name="Old Guard", quantity=5, wage=0)))
    finder = Finder()
    unseen = []
    for each in searches():
        if each.is_prose or each.subject in (Subject.HEX, Subject.CALENDAR):
            continue
        query = f"SELECT {each.words} FROM {each.table} it WHERE {each.words} != '' AND {each.only} ORDER BY id DESC"
        if words := ask(judge.campaign, lambda view, query=query: view.value(query)):
            results = ask(judge.campaign, finder.search, words)
            found = next(result for result in results if (result.kind, result.link.subject) == each[:2])
            go(judge, found.link)
            if not shows(judge, found.name):
                unseen.append(found)
    assert unseen == []


def test_search_runs_commands_and_follows_changes_and_undo(in_demo):
    judge = in_demo
    search(judge, "advance a day")
    assert "2 Reaping, year 3" in judge.text()
    act(judge, edit_domain, 7, name="Quarrel")
    search(judge, "quarrel")
    assert judge.screen.here() == Link(Subject.DOMAIN, 7)
    search(judge, "undo")
    judge.click("Search")
    judge.type("Search for", "quarrel", None)
    assert "Domain" not in [row[1] for row in judge.rows("Results")]


def test_the_other_game_has_its_own_things_to_find_and_their_histories(judge, qualities_file):
    judge.open(qualities_file)
    act(judge, hero, "Ada")
    wat = act(judge, hero, "Wat")
    act(judge, write_note, "[[Wat]] finds a key")
    search(judge, "wat")
    assert judge.screen.here() == Link(Subject.HERO, wat)
    judge.tab("History")
    assert judge.rows("History")[0][1] == "Wat finds a key"
    judge.click("Search")
    judge.type("Search for", "import domains", None)
    assert judge.rows("Results") == []


def test_a_note_is_written_followed_edited_and_deleted(in_demo):
    judge = in_demo
    go(judge, Link(Subject.DOMAIN, 7))
    judge.tab("History")
    judge.click("Write a note…")
    judge.type("Note", "Bells at [[2221]]\n<b>All night</b>", None)
    judge.choose("Known to", "Its player")
    judge.click("Write")
    assert judge.rows("History")[0] == ["1 Reaping, 3", "Bells at 2221"]
    judge.click("Open in the Journal")
    assert judge.find("Subject").currentText() == "Vigil (domain)"
    assert not any("Harrowmark" in row[2] for row in judge.rows("Journal"))
    judge.pick("Journal", "Bells at 2221")
    assert all(each in judge.text() for each in ("<b>All night</b>", "It is news for Priya."))
    judge.click("2221")
    assert "1 Reaping, year 3: Bells at 2221" in judge.text()
    judge.click("Back")
    judge.click("Edit…")
    judge.type("Note", "Silence", None)
    judge.click("Save")
    judge.choose("Known to", "All players")
    assert judge.rows("Journal")[0][2:] == ["Silence", "All players"]
    judge.click("Delete")
    assert "Silence" not in judge.rows("Journal")[0]
    judge.click("Undo")
    judge.choose("Subject", "Every subject")
    judge.type("Filter journal", "silence", None)
    assert [row[2] for row in judge.rows("Journal")] == ["Silence"]


def test_a_long_journal_is_shown_a_page_at_a_time(in_empty):
    judge = in_empty
    act(judge, lambda tx: [tx.note("roster", f"Line {n}", Link(Subject.CHARACTER)) for n in range(1, 1201)])
    judge.click("Journal")
    assert len(judge.rows("Journal")) == 500
    judge.click("Show earlier lines")
    assert judge.rows("Journal")[-1][2] == "Line 201"
    go(judge, Link(Subject.JOURNAL, 7))
    assert judge.table("Journal").current().text == "Line 7"
    judge.click("Back to the latest")
    assert judge.rows("Journal")[0][2] == "Line 1200"


def test_the_tabs_with_a_history_fit_the_smallest_window(in_demo):
    judge = in_demo
    wolf = judge.campaign.book.monsters["wolf_dire"].model_dump(mode="json")
    act(judge, lambda tx: tx.add(Creature(character_id=2, kind="undead", name="Fang", monster=wolf, hp=9, attitude="")))
    judge.window.resize(1366, 768)
    for link in (Link(Subject.CHARACTER, 2), Link(Subject.DOMAIN, 5)):
        go(judge, link)
        judge.tab("History")
        bar = judge.screen.pages.findChild(QTabBar)
        assert bar.sizeHint().width() <= judge.screen.pages.width()
        assert judge.window.size().toTuple() == (1366, 768)


def test_packets_are_previewed_and_saved_for_one_or_for_all(in_demo, tmp_path):
    judge = in_demo
    folder = tmp_path / "packets"
    folder.mkdir()
    go(judge, Link(Subject.CHARACTER, 4))
    judge.menu("The player's packet…")
    assert judge.find("Player").currentText() == "Joss"
    judge.will_choose(tmp_path / "one.pdf")
    judge.click("Save as PDF…")
    assert PdfReader(tmp_path / "one.pdf").metadata.title == "For Joss"
    judge.menu("Export player packets…")
    for part in ("The known map", "Character sheets", "Domains"):
        judge.click(part)
    assert [each.title for each in PdfReader(io.BytesIO(judge.dialog.document.content)).outline] == ["News", "Orders"]
    judge.will_choose_folder(folder)
    judge.click("Save everyone's…")
    assert {path.name: PdfReader(path).metadata.title for path in folder.iterdir()} == {
        f"{name}, 1 Reaping, year 3.pdf": f"For {name}" for name in ("Ines", "Joss", "Priya", "Tomasz")
    }


def test_names_that_were_read_while_idle_are_read_again_when_they_change(in_demo, qtbot):
    search = in_demo.window.workspace.ready_search()
    search.reading.setInterval(0)
    qtbot.waitUntil(lambda: not search.reading.isActive(), timeout=60_000)
    act(in_demo, edit_character, 1, name="Quillon")
    in_demo.click("Search")
    in_demo.type("Search for", "quill", then=None)
    assert in_demo.rows("Results")[0][:2] == ["Quillon", "Character"]

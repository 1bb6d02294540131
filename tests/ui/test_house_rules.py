from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.reference.house_rules.actions import set_rule
from tests.campaign.test_house_rules import SAVED
from tests.support import ask, do, scores


def browse(judge, topic):
    judge.click("House rules")
    judge.tab("Rates and tables")
    judge.pick("Topics", topic)


def test_a_ruling_changes_an_open_sheet_is_marked_and_is_undone(in_empty):
    judge = in_empty
    judge.window.workspace.desk.act("Add", lambda tx: create_character(tx, "Ada", "fighter", level=12, **scores()))
    judge.click("Roster")
    judge.click("House rules")
    judge.choose("Cleaves are counted", "By Hit Dice, and so stop at level 9")
    assert "House rule. Usually: By level." in judge.text()
    judge.click("Roster")
    table = "Movement and more"
    judge.pick(table, "Cleaves")
    assert "Why 9?" in judge.text()
    assert "House rule. Cleaves are counted: By Hit Dice" in judge.text()
    judge.click("Undo")
    assert judge.row(table, "Cleaves")[1] == "12"


def test_a_rate_is_edited_in_place_refused_with_its_cause_and_put_back(in_empty):
    judge = in_empty
    browse(judge, "Domains and towns")
    judge.edit_cell("Rules", "Service revenue a family", 1, "3gp 5sp")
    assert judge.row("Rules", "Service revenue a family")[1:] == ["3.5gp", "4gp"]
    judge.type("In this campaign", "-2")
    assert "cannot be negative" in judge.text()
    assert judge.campaign.book.domains.services == 350
    judge.click("Go back to the book")
    assert (judge.row("Rules", "Service revenue a family")[1:], judge.campaign.book.changes) == (["4gp", ""], {})
    judge.type("Filter rules", "craftpriest xp level 2", None)
    assert ["Dwarven Craftpriest › XP › Level 2", "2,400", ""] in [
        [r[0].removeprefix("Class tables › "), *r[1:]] for r in judge.rows("Rules")
    ]


def test_a_class_is_added_and_changed_and_the_library_has_it(in_empty):
    judge = in_empty
    judge.click("Library")
    judge.click("House rules")
    judge.menu("A class…")
    judge.type("Name", "<b>Paladin")
    judge.click("Add")
    judge.menu("Least ability scores")
    judge.click("Library")
    assert judge.row("Library", "<b>Paladin")
    assert judge.campaign.book.classes["b_paladin"].minimums == {"con": 9}


def test_monsters_and_terrains_are_added_in_their_own_editors(in_demo):
    for entry, title in (("A monster…", "monster"), ("A terrain…", "Add a terrain")):
        in_demo.click("House rules")
        in_demo.menu(entry)
        assert title in in_demo.dialog.windowTitle()
        in_demo.click("Cancel")


def test_packs_are_imported_exported_refused_and_removed(in_empty, tmp_path):
    judge = in_empty
    judge.click("House rules")
    judge.tab("Packs")
    judge.will_choose(SAVED)
    judge.click("Import a pack…")
    assert "For a poorer world." in judge.text()
    judge.will_choose(tmp_path / "ours.toml")
    judge.click("Export a pack…")
    assert 'tithe = "5%"' in (tmp_path / "ours.toml").read_text("utf-8")
    (tmp_path / "ours.toml").write_text("domains.growth.families_a_die = 0")
    judge.click("Import a pack…")
    assert "domains.growth.families_a_die is wrong" in judge.text()
    judge.dialog.reject()
    judge.click("Remove")
    assert "Everything goes by the book" in judge.text()


def test_another_process_changes_the_rules_under_an_open_screen(in_empty):
    in_empty.click("Library")
    with Campaign.open(in_empty.campaign.path) as other:
        do(other, set_rule, "classes.classes.bard.name", "Skald")
    in_empty.window.workspace.desk.look_for_outside_changes()
    in_empty.settle()
    assert in_empty.row("Library", "Skald")


def test_the_calendar_is_edited_and_an_event_comes_round_in_a_qualities_campaign(judge, qualities_file):
    judge.open(qualities_file)
    judge.click("Calendar")
    judge.click("Edit the calendar…")
    judge.click("Add a month")
    judge.edit_cell("Months", "Month 13", 1, "0")
    assert "must be from 1 to 100" in judge.text()
    judge.edit_cell("Months", "Month 13", 1, "28")
    judge.click("Give all this length")
    judge.edit_cell("Months", "Thaw", 2, "Firstfire")
    assert "13 months, 365 days" in judge.text()
    judge.click("Apply")
    judge.click("Firstfire, year 1")
    judge.click("Add an event…")
    judge.type("What happens", "Bonfires")
    judge.choose("Repeats", "By the year")
    judge.click("Add")
    assert judge.rows("Your events") == [["Bonfires", "in 28 days"]]
    judge.click("Today")
    assert "Bonfires" in judge.text()
    judge.click("Next event")
    assert "Firstfire, year 1" in judge.text()
    assert "On the calendar today" in judge.text()
    judge.click("Calendar")
    assert judge.rows("Your events") == [["Bonfires", "in 365 days"]]
    judge.click("Delete Bonfires")
    assert ask(judge.campaign, lambda view: view.rows("SELECT 1 FROM reminder")) == []


def test_a_rule_that_is_set_aside_is_named_and_can_be_removed(in_empty):
    judge = in_empty
    stored = "INSERT INTO houserule (key, value) VALUES ('research.items.uses.once.times', '0')"
    judge.window.workspace.desk.act("As the first release let it be", lambda tx: tx.execute(stored))
    judge.click("House rules")
    assert "research.items.uses.once.times is set aside: it must be more than zero" in judge.text()
    judge.click("Change it")
    judge.click("Remove it")
    assert "set aside" not in judge.text()
    assert judge.campaign.book.set_aside == {}

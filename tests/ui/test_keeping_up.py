"""A screen is refreshed by a change to whatever it read, and by nothing else."""

from PySide6.QtWidgets import QPushButton

from acks_desktop.campaign.base.reads import Reads
from acks_desktop.campaign.land.sinkholes.actions import add_sinkhole
from acks_desktop.store.tables.maps import HexMap
from tests.support import ask


def test_the_inspector_shows_a_sinkhole_on_its_hex_and_drops_it_on_undo(in_demo):
    judge = in_demo

    def is_listed():
        return any(each.isVisible() and each.text() == "The Pit" for each in inspector.findChildren(QPushButton))

    judge.click("Map")
    inspector = judge.screen.inspector
    hexmap = ask(judge.campaign, lambda view: view.get(HexMap, judge.screen.map_id))
    judge.screen.view.select((3, 3))
    judge.window.workspace.desk.act(
        "Add a sinkhole", lambda tx: add_sinkhole(tx, "The Pit", map_id=hexmap.id, hex=hexmap.number((3, 3)))
    )
    judge.settle()
    assert is_listed()
    judge.screen.view.select((4, 4))
    judge.screen.view.select((3, 3))
    judge.settle()
    assert is_listed()
    judge.click("Undo")
    assert not is_listed()


def test_a_roll_of_the_dice_does_not_draw_the_map_again(in_demo):
    in_demo.click("Map")
    drawn = in_demo.screen.view.atlas
    in_demo.click("d20")
    assert in_demo.screen.view.atlas is drawn


def test_a_table_counts_though_its_statement_or_its_row_was_already_at_hand(demo):
    whole = Reads()
    part = Reads()

    def make_part(view):
        view.get(HexMap, 1)
        view.value("SELECT count(*) FROM domain")

    def make_whole(view):
        make_part(view)
        view.value("SELECT 1 FROM party")
        part.catch_up(view, make_part)

    ask(demo, whole.catch_up, make_whole)
    assert (whole.tables, part.tables) == ({"hexmap", "domain", "party"}, {"hexmap", "domain"})
    whole.note_change({"party"})
    ask(demo, whole.catch_up, lambda view: part.catch_up(view, make_part))
    assert whole.tables == {"hexmap", "domain"}

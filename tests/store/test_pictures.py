"""Pictures cost no history, can be undone, and give their space back."""

import pytest

from acks_desktop.campaign.people.roster.item_actions import set_portrait
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.campaign.records.maps.drawing_actions import remove_picture, set_picture
from acks_desktop.store import pictures, undo
from tests.support import ask, do

MB = 2**20


def png(fill, size=8 * MB):
    return b"\x89PNG\r\n\x1a\n".ljust(size, fill)


def shown(campaign, table="picture"):
    return ask(campaign, lambda view: pictures.content_of(view.db, view.value(f"SELECT digest FROM {table}")))


def count(campaign, table):
    return ask(campaign, lambda view: view.value(f"SELECT count(*) FROM {table}"))


def test_replacing_a_large_picture_costs_no_history_and_can_be_undone(demo):
    steps = count(demo, "undo_step")
    do(demo, write_note, "Before the pictures")
    do(demo, set_picture, 1, png(b"a"), 30, 20)
    do(demo, set_picture, 1, png(b"b"), 30, 20)
    do(demo, write_note, "After them")
    assert count(demo, "undo_step") == steps + 4
    demo.undo()
    assert demo.undo().warnings == []
    assert shown(demo) == png(b"a")
    demo.redo()
    assert shown(demo) == png(b"b")


def test_replacing_a_portrait_costs_no_history_and_can_be_undone(demo, monkeypatch):
    monkeypatch.setattr(undo, "KEPT_BYTES", 1000)
    first, second = (b"\xff\xd8".ljust(MB, fill) for fill in (b"a", b"b"))
    do(demo, set_portrait, 1, first)
    do(demo, set_portrait, 1, second)
    do(demo, set_portrait, 2, second)
    assert count(demo, "picturefile") == 2
    demo.undo()
    demo.undo()
    assert (shown(demo, "portrait"), demo.history()[0]) == (first, "set_portrait")


@pytest.mark.parametrize("gone_by", ["undo", "age"])
def test_the_file_shrinks_once_a_picture_can_no_longer_come_back(demo, monkeypatch, gone_by):
    size = demo.path.stat().st_size
    do(demo, set_picture, 1, png(b"a", 2 * MB), 30, 20)
    if gone_by == "undo":
        demo.undo()
    else:
        do(demo, remove_picture, 1)
        monkeypatch.setattr(undo, "KEPT_STEPS", 1)
    assert demo.path.stat().st_size > size + MB
    do(demo, write_note, "Later")
    assert demo.path.stat().st_size < size + 50_000


def test_replaced_pictures_have_a_budget_and_undo_says_when_it_has_gone_past_it(demo, monkeypatch):
    monkeypatch.setattr(pictures, "KEPT_BYTES", 2500)
    for fill in (b"a", b"b", b"c", b"d"):
        do(demo, set_picture, 1, png(fill, 1000), 30, 20)
    assert count(demo, "picturefile") == 3
    assert [(demo.undo().warnings, shown(demo)) for _ in range(2)] == [([], png(b"c", 1000)), ([], png(b"b", 1000))]
    assert "too long ago" in demo.undo().warnings[0]
    assert shown(demo) is None

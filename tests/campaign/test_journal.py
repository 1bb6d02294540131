import pytest

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.people.roster.actions import delete_character, edit_character
from acks_desktop.campaign.records.journal.actions import delete_note, edit_note, make_known, write_note
from acks_desktop.campaign.records.journal.players import readers_of
from acks_desktop.campaign.records.journal.queries import happenings, links_of
from acks_desktop.campaign.records.maps.actions import delete_map, edit_map
from acks_desktop.campaign.records.maps.links import Place, hex_link, place_in
from acks_desktop.core.errors import Refusal
from tests.support import ask, do, warnings_from

MAUD = Link(Subject.CHARACTER, 1)
WICK = Link(Subject.CHARACTER, 4)


def texts(campaign, **filters):
    return [each.text for each in ask(campaign, happenings, **filters)]


def links(campaign):
    return ask(campaign, lambda view: links_of(view, happenings(view, 1, topic="note")[0]))


def test_a_note_joins_the_history_of_what_it_links_to_and_follows_a_renaming(demo):
    text = "[[maud ferrers]] camps at [[0102]] with [[Nobody]]"
    note = do(demo, write_note, text)
    assert links(demo) == {"maud ferrers": MAUD, "0102": hex_link(Place(1, (1, 2))), "Nobody": None}
    do(demo, edit_character, 1, name="Maud the Red")
    do(demo, edit_note, note, "[[maud ferrers]] and [[Wick Tallow]]")
    assert texts(demo, about=MAUD)[0] == texts(demo, about=WICK)[0] == "[[maud ferrers]] and [[Wick Tallow]]"
    assert texts(demo, about=hex_link(Place(1, (1, 2)))) == []
    do(demo, delete_character, 4)
    assert links(demo) == {"maud ferrers": MAUD, "Wick Tallow": None}
    do(demo, delete_note, note)
    assert texts(demo, words="[[maud tallow]]") == []


def test_a_hex_keeps_its_history_when_the_map_is_numbered_afresh(demo):
    do(demo, write_note, "Ambush at [[1817]]")
    before = texts(demo, about=hex_link(Place(1, (18, 17))))
    assert any("The Ford Company is at Harrow Keep" in each for each in before)
    assert "Harrowmark claimed 10 hexes" in before
    do(demo, edit_map, 1, first_column=3, first_row=0)
    assert texts(demo, about=hex_link(Place(1, (20, 16)))) == ["Ambush at [[2016]]", *before[1:]]
    do(demo, delete_map, 1)
    assert links(demo) == {"2016": None}


@pytest.mark.parametrize("cell", [(0, 0), (-999_999, 999_999), (1_001_000, -5)])
def test_any_hex_can_be_linked_to(cell):
    assert place_in(hex_link(Place(7, cell))) == (7, cell)


def test_a_characters_history_has_their_research(demo):
    assert any("began to research" in each for each in texts(demo, about=Link(Subject.CHARACTER, 2)))


def test_a_private_note_goes_to_the_player_of_its_first_link_alone(demo):
    note = do(demo, write_note, "At [[0102]], [[Harrowmark]] is warned against [[Wick Tallow]]", "own")
    assert ask(demo, readers_of, note) == ["Ines"]
    do(demo, edit_note, note, "[[Wick Tallow]] is warned against [[Harrowmark]]", "own")
    assert ask(demo, readers_of, note) == ["Joss"]
    assert "in no packet" in warnings_from(demo, write_note, "For whom?", "own")


def test_the_filter_takes_any_letter_case_and_no_wildcards(campaign):
    for text in ("Élan\nat 100%", "a_b [x]* Ärger", "plain"):
        do(campaign, write_note, text)
    assert texts(campaign, words="éLAN 100%") == texts(campaign, words="%") == ["Élan"]
    assert texts(campaign, words="_") == texts(campaign, words="[X]* är") == ["a_b [x]* Ärger"]
    assert texts(campaign, words="é* ä?") == []


def test_only_notes_can_be_changed(demo):
    for action, arguments in ((edit_note, ["Rewritten"]), (delete_note, [])):
        with pytest.raises(Refusal, match="Only your own notes"):
            do(demo, action, 1, *arguments)
    with pytest.raises(Refusal, match="cannot be empty"):
        do(demo, write_note, " \n ")
    with pytest.raises(Refusal, match="Who knows it"):
        do(demo, make_known, [1], "nobody")

"""Whatever a table declares to be secret is in nothing that is made for players."""

from dataclasses import replace

import pytest

from acks_desktop.campaign.adventure.travel.actions import place_party
from acks_desktop.campaign.adventure.war.army_actions import add_monsters, order_march
from acks_desktop.campaign.adventure.war.battle_actions import attack
from acks_desktop.campaign.adventure.war.frontier_actions import stir_up
from acks_desktop.campaign.adventure.war.queries import army_tokens
from acks_desktop.campaign.adventure.world.queries import entry_of, points
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.land.domains.order_actions import set_line
from acks_desktop.campaign.magic.treasure.actions import add_magic
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.magic.treasure.queries import treasure_in
from acks_desktop.campaign.people.parties.whereabouts import tokens
from acks_desktop.campaign.people.proficiencies.work_actions import take_animal
from acks_desktop.campaign.records.journal.actions import dismiss_warnings
from acks_desktop.campaign.records.journal.players import player_named
from acks_desktop.campaign.records.maps import drawing_actions as drawing
from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.campaign.records.overrides.actions import set_override
from acks_desktop.campaign.reference.packets.packet import packet_for
from acks_desktop.campaign.reference.sheets import printed_sheets
from acks_desktop.pdf.sheet import character_sheets
from acks_desktop.store.secrecy import tables_with_secrets
from acks_desktop.store.tables.calendar import Reminder
from acks_desktop.store.tables.maps import MapLabel
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.treasure import Hoard
from acks_desktop.ui.maps.exports import packet_pdf
from tests.fights import use_item
from tests.pdf.test_packets import KEEP, MAUD, OSYTH, all_to_ines, read
from tests.support import ask, do, domain

pytestmark = pytest.mark.usefixtures("qapp")
MARKERS = {str: "Zq", int: 777_777, int | None: 777_777, bool: True}
WORDS_OF_A_ROW = ("name", "text", "detail", "notes", "description")


def drink_unidentified_potions(tx):
    """Speed, and those that it is unsafe to drink again soon. Gives their true names."""
    potions = {key: each for key, each in tx.book.magic_items.items() if each.rests or each.name == "Potion of Speed"}
    for key in potions:
        tx.execute("DELETE FROM condition WHERE kind = 'potion'")  # or the two would spoil each other
        use_item(tx, give_magic_item(tx, OSYTH, key, identified=False))
    return [each.name for each in potions.values()]


def sheets_and_packet(view):
    """The records, and the words of their PDFs."""
    sheets = printed_sheets(view, [each.id for each in view.all(Character)])
    packet = packet_for(view, player_named(view, "Ines"), months=12)
    return [repr(sheets), repr(packet), read(packet_pdf(packet, fillable=True).content)[0], cards_of(sheets)]


def cards_of(sheets):
    """The compact ones, those of spells and items, and a full sheet for each of those who have no packet."""
    documents = (
        character_sheets([each for each in sheets if not each.character.player], fillable=True),
        character_sheets(sheets, layout="cards", fillable=True),
        character_sheets([replace(each, spells=each.spells[:2]) for each in sheets], layout="magic", fillable=True),
    )
    return " ".join(read(each.content)[0] for each in documents)


def all_that_is_made(view):
    gazetteer = [entry_of(view, each.locale) for each in points(view)]
    hoards = [treasure_in(view, each.id) for each in view.all(Hoard)]
    return [
        *sheets_and_packet(view),
        *map(repr, (load_chart(view, 1), tokens(view, 1), army_tokens(view, 1), gazetteer, hoards)),
    ]


def test_an_unidentified_potion_that_is_drunk_is_not_named_to_the_players(demo):
    do(demo, all_to_ines)
    do(demo, lambda tx: tx.execute("DELETE FROM item WHERE category = 'potion' OR name LIKE 'Potion%'"))
    names = do(demo, drink_unidentified_potions)
    (looks,) = ask(demo, lambda view: view.rows("SELECT known_as FROM condition WHERE name = 'Potion of Speed'")[0])
    for made in ask(demo, sheets_and_packet, for_players=True):
        assert looks in made
        assert [name for name in names if name in made] == []
    judges = read(character_sheets(ask(demo, printed_sheets, [OSYTH])).content)[0]
    assert f"Potion of Speed (seems: {looks})" in judges


def give_every_secret_a_row(tx):
    drink_unidentified_potions(tx)
    give_magic_item(tx, MAUD, "Elven Boots", identified=False)
    add_magic(tx, tx.add(Hoard(name="A chest", day=0)).id, "Dagger +1")
    set_override(tx, Link(Subject.CHARACTER, MAUD), "ac", 9, "A blessing")
    set_line(tx, domain(tx, "Harrowmark").id, "land", 100_00, "A blight")
    tx.execute("UPDATE project SET revealed = 0 WHERE components")
    take_animal(tx, MAUD, "Rex")
    tx.add(Reminder(text="An ambush", first_day=tx.today + 3, due_day=tx.today + 3))
    dismiss_warnings(tx, ["A vassal plots."])
    tx.add(MapLabel(map_id=1, col=KEEP[0], row=KEEP[1], text="A cache", secret=True))
    drawing.add_site(tx, 1, KEEP, "city", "A hideout", secret=True)
    drawing.write_hex_note(tx, 1, KEEP, "A plot", secret=True)
    drawing.draw_path(tx, 1, [KEEP, (20, 17)], "road", "A tunnel", secret=True)
    place_party(tx, 1, 1, KEEP)
    stir_up(tx, domain(tx, "Oakhanger").id, "event")
    order_march(tx, 1, [KEEP])
    attack(tx, add_monsters(tx, None, "orc", 9, map_id=1, hex="1817"), add_monsters(tx, None, "ogre", 2))


def plant_markers(tx):
    """A column that holds a secret's disguise is no secret, and one that refers to a row cannot take a marker."""
    for name, table in tables_with_secrets().items():
        disguises = {secret.seems for secret in table.__secrets__}
        for secret in table.__secrets__:
            assert tx.value(f"SELECT count(*) FROM {name} WHERE {secret.when}"), (name, secret)
            for column in secret.columns or table.model_fields.keys() & WORDS_OF_A_ROW:
                if column in disguises or column.endswith("_id"):
                    continue
                if marker := MARKERS.get(table.model_fields[column].annotation):
                    tx.execute(f'UPDATE {name} SET "{column}" = ? WHERE {secret.when}', marker)
                elif not secret.seems:
                    tx.execute(f"""UPDATE {name} SET "{column}" = '["Zq"]' WHERE {secret.when}""")
    tx.execute("UPDATE hoardlot SET find = json_set(find, '$.name', 'Zq') WHERE kind = 'magic' AND NOT identified")


def test_a_marker_in_every_secret_is_in_nothing_that_is_made_for_players(demo):
    with demo.step("A closed month with a secret reason") as tx:
        all_to_ines(tx)
        set_line(tx, domain(tx, "Harrowmark").id, "land", 100_00, "Zq")
    do(demo, advance_months, 1, take_defaults=True)
    do(demo, give_every_secret_a_row)
    do(demo, plant_markers)
    for made in ask(demo, all_that_is_made, for_players=True):
        assert len(made) > 50
        assert [marker for marker in ("Zq", "777777", "777,777") if marker in made] == []


def test_the_judge_and_the_players_can_read_the_same_row_in_one_reading(demo):
    do(demo, lambda tx: tx.execute("UPDATE character SET judge_notes = 'A spy'"))
    joined = "WITH one AS (SELECT 1) SELECT c.judge_notes FROM one, character c JOIN character d USING (id) LIMIT 1"
    with demo.read() as view:
        views = [view, view.as_players_see_it(), view]
        assert [each.get(Character, MAUD).judge_notes for each in views] == ["A spy", "", "A spy"]
        assert [each.value(joined) for each in views] == ["A spy", "", "A spy"]

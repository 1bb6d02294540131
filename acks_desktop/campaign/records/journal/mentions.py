"""What a line of the Journal is about besides its subject: a note's links, and the hex where something happened."""

from collections.abc import Iterable

from acks_desktop.campaign.base.links import Link, Subject, stored_link
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.happenings import HexesMoved, MapEdited
from acks_desktop.campaign.records.maps.links import Place, hex_link, links_in, place_in, relinked, renumbered
from acks_desktop.store.tables.journal import Event, Mention
from acks_desktop.store.tables.maps import HexMap

_MOST_HEXES = 200  # of one line


def _home_map(view: View, event: Event) -> HexMap | None:
    """The map whose numbers a note uses: that of the hex that it is about, or else the first."""
    about = stored_link(event.subject, event.subject_id)
    place = place_in(about) if about else None
    return (view.first(HexMap, id=place.map_id) if place else None) or view.first(HexMap)


def link_note(tx: Tx, event: Event) -> None:
    """A link that the note already had leads where it did, though its subject has been renamed since."""
    had = {each.words: each for each in tx.all(Mention, event_id=event.id)}
    for words, target in links_in(tx, _home_map(tx, event), f"{event.text}\n{event.detail}").items():
        if had.pop(words, None) is None and target:
            subject, subject_id = hex_link(target) if isinstance(target, Place) else target
            tx.add(Mention(event_id=event.id, words=words, subject=subject, subject_id=subject_id or 0))
    tx.delete(*had.values())


def happened_at(tx: Tx, event_id: int, places: Iterable[Place]) -> None:
    links = list(map(hex_link, places))
    if len(links) <= _MOST_HEXES:
        query = "INSERT INTO mention (event_id, words, subject, subject_id) VALUES (?, '', ?, ?)"
        tx.execute_many(query, [(event_id, *link) for link in links])


def happened_to_party(tx: Tx, event_id: int, party_id: int | None) -> None:
    """Where the party truly is, if it is on a map."""
    rows = tx.rows("SELECT map_id, col, row FROM journey WHERE party_id = ?", party_id)
    happened_at(tx, event_id, (Place(map_id, (col, row)) for map_id, col, row in rows))


def follow_map(tx: Tx, edit: MapEdited) -> None:
    """When a map is numbered afresh, each hex keeps its history, and notes give its new number."""
    old, new = edit
    first, moved = (hex_link(Place(old.id, (each.first_column, each.first_row))).id or 0 for each in (old, new))
    last = hex_link(Place(old.id, (old.first_column + old.columns, old.first_row))).id
    here = "subject = 'hex' AND subject_id BETWEEN ? AND ?"
    for (row,) in tx.rows(f"SELECT DISTINCT event_id FROM mention WHERE {here} AND words != ''", first, last):
        event = tx.get(Event, row)
        event.text = renumbered(event.text, old, new)
        event.detail = renumbered(event.detail, old, new)
        for mention in tx.all(Mention, event_id=row):
            mention.words = renumbered(f"[[{mention.words}]]", old, new)[2:-2]
    for table in ("mention", "event") if moved != first else ():
        tx.execute(f"UPDATE {table} SET subject_id = subject_id + ? WHERE {here}", moved - first, first, last)


def follow_hexes(tx: Tx, moved: HexesMoved) -> None:
    """Hexes that are moved take their history with them."""
    hexmap, moves = moved
    for table in ("mention", "event"):
        changes = []
        for row_id, subject_id in tx.rows(f"SELECT id, subject_id FROM {table} WHERE subject = 'hex'"):
            place = place_in(Link(Subject.HEX, subject_id))
            if place and place.map_id == hexmap.id and place.cell in moves:
                changes.append((hex_link(Place(hexmap.id, moves[place.cell])).id, row_id))
        tx.execute_many(f"UPDATE {table} SET subject_id = ? WHERE id = ?", changes)
        if table == "mention":
            _reword(tx, moved, tx.many(Mention, (row_id for _, row_id in changes)).values())


def _reword(tx: Tx, moved: HexesMoved, mentions: Iterable[Mention]) -> None:
    written = [each for each in mentions if each.words]
    for mention in written:
        mention.words = relinked(f"[[{mention.words}]]", *moved)[2:-2]
    for event in tx.many(Event, {each.event_id for each in written}).values():
        event.text = relinked(event.text, *moved)
        event.detail = relinked(event.detail, *moved)

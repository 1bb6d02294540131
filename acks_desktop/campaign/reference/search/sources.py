"""What can be found, in the order in which equally good matches are listed."""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Subject


class Source(NamedTuple):
    """The words, name, about and target are SQL over a row of the table, which goes by `it`."""

    kind: str
    subject: Subject
    table: str
    about: str = "''"
    words: str = "it.name"  # that are searched
    name: str = "it.name"
    target: str = "it.id"  # the id of the link; for a hex, its map, column and row
    only: str = "1"
    is_prose: bool = False


def _name_in(table: str, column: str, before: str = "") -> str:
    return f"(SELECT '{before}' || name FROM {table} WHERE id = it.{column})"


def _text_of(source: Source, words: str) -> Source:
    return source._replace(words=words, is_prose=True)


_HEX = "it.map_id, it.col, it.row"
_PLAYED = "'level ' || level || iif(player = '', '', ', played by ' || player)"
_MIDDLE = "json_extract(cells, '$[' || (json_array_length(cells) / 2) || '][{}]')"
_CHARACTER = Source("Character", Subject.CHARACTER, "character", f"iif(dead, 'dead, ', '') || {_PLAYED}")
_HERO = Source("Character", Subject.HERO, "hero", _PLAYED)
_DOMAIN = Source("Domain", Subject.DOMAIN, "domain", _name_in("domain", "liege_id", "a vassal of "))
_LOCALE = Source("Dungeon", Subject.DUNGEON, "locale", "form", only="kind IN ('dungeon', 'great')")
_LAIR = Source("Lair", Subject.DUNGEON, "locale", "form", only="kind = 'lair'")
_ROOM = Source(
    "Room",
    Subject.ROOM,
    "room",
    f"'level ' || level || ' of ' || {_name_in('locale', 'locale_id')}",
    name="iif(name = '', 'Room ' || number, name)",
)
_EVENT = Source(
    kind="Event",
    subject=Subject.CALENDAR,
    table="reminder",
    about="notes",
    words="text",
    name="text",
    target="coalesce(due_day, first_day)",
)
_PLAYER_NOTES = "player || ' ' || description || ' ' || notes || ' ' || judge_notes"

SOURCES = (
    _CHARACTER,
    _HERO,
    _DOMAIN,
    Source("Town", Subject.TOWN, "town", _name_in("domain", "domain_id", "in ")),
    Source("Party", Subject.TRAVEL, "party"),
    Source("Guild", Subject.SYNDICATE, "syndicate", _name_in("market", "market_id", "in ")),
    Source("Venture", Subject.VENTURE, "venture", _name_in("character", "leader_id", "led by ")),
    _LOCALE,
    _LAIR,
    Source("Site", Subject.HEX, "site", target=_HEX),
    Source("Market", Subject.MARKET, "market"),
    Source("Label", Subject.HEX, "maplabel", words="text", name="text", target=_HEX),
    Source("River or road", Subject.HEX, "mappath", target=f"map_id, {_MIDDLE.format(0)}, {_MIDDLE.format(1)}"),
    Source("Event", Subject.CALENDAR, "reminder", words="text", name="text", target="coalesce(due_day, first_day)"),
    Source("Map", Subject.MAP, "hexmap"),
    Source(
        "Dungeon",
        Subject.SANCTUM_DUNGEON,
        "sanctumdungeon",
        "'of a sanctum'",
        target="character_id",
        only="character_id",
    ),
    Source("Hoard", Subject.HOARD, "hoard"),
    Source("Sinkhole", Subject.SINKHOLE, "sinkhole"),
    _EVENT,
    Source("Monster", Subject.QUALITIES_MONSTER, "qualities_monster"),
    Source(
        "Ruler",
        Subject.DOMAIN,
        "notable",
        _name_in("domain", "domain_id", "of "),
        target="domain_id",
        only="+domain_id AND +character_id IS NULL",
    ),
    Source("Project", Subject.PROJECT, "project", f"{_name_in('character', 'caster_id')} || ', ' || state"),
    _ROOM,
    Source(
        kind="Note",
        subject=Subject.JOURNAL,
        table="event",
        about="detail",
        words="text",
        name="text",
        only="topic = 'note'",
    ),
    Source(
        kind="Note",
        subject=Subject.JOURNAL,
        table="event",
        about="''",
        words="text || ' ' || detail",
        name="text",
        only="topic = 'note'",
        is_prose=True,
    ),
    Source("Hex note", Subject.HEX, "hexnote", words="text", name="''", target=_HEX, is_prose=True),
    _text_of(_CHARACTER, _PLAYER_NOTES),
    _text_of(_HERO, "player || ' ' || notes"),
    _text_of(_EVENT, "notes"),
    _text_of(_DOMAIN, "notes"),
    _text_of(_LOCALE, "description"),
    _text_of(_LAIR, "description"),
    _text_of(_ROOM, "notes"),
)

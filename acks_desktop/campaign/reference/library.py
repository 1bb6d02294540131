"""Every page of a campaign's Library."""

from acks_desktop.campaign.adventure.own_tables.queries import where_used
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.bestiary.queries import bestiary, own_id
from acks_desktop.campaign.reference.house_rules.custom_entries import invented_spells
from acks_desktop.rules.library.entry import LibraryEntry
from acks_desktop.rules.library.magic_items import item_entries
from acks_desktop.rules.library.monsters import monster_entries
from acks_desktop.rules.library.shelves import book_entries, spell_lists
from acks_desktop.rules.reference.page import roll_range
from acks_desktop.store.tables.own_tables import OwnTable

TABLES = "tables"  # the shelf of the judge's own


def _table_entry(view: View, table: OwnTable) -> LibraryEntry:
    return LibraryEntry(
        shelf=TABLES,
        name=table.name,
        brief=where_used(view, table) or table.dice,
        summary="\n".join(f"{roll_range(low, high)}. {text}" for low, high, text in table.entries),
        facts={},
        data={"invented": True},
        keys=(str(table.id),),
    )


def own_entries(view: View) -> list[LibraryEntry]:
    monsters = {key: each for key, each in bestiary(view).items() if own_id(key)}
    items = {key: each for key, each in magic_items(view).items() if own_id(key)}
    spells = [
        LibraryEntry(
            shelf="spells",
            name=each["name"],
            brief=spell_lists(each["levels"]),
            summary=each["summary"],
            facts={},
            data={"invented": True},
        )
        for each in invented_spells(view).values()
    ]
    tables = [_table_entry(view, each) for each in view.all(OwnTable)]
    return [*monster_entries(view.book, monsters), *item_entries(view.book, items), *spells, *tables]


def library_entries(view: View) -> list[LibraryEntry]:
    return [*book_entries(view.book), *own_entries(view)]

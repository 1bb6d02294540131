"""Every page of a campaign's Library."""

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.bestiary.queries import bestiary, own_id
from acks_desktop.campaign.reference.house_rules.custom_entries import invented_spells
from acks_desktop.rules.library.entry import LibraryEntry
from acks_desktop.rules.library.magic_items import item_entries
from acks_desktop.rules.library.monsters import monster_entries
from acks_desktop.rules.library.shelves import SHELVES, spell_lists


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
    return [*monster_entries(view.book, monsters), *item_entries(view.book, items), *spells]


def library_entries(view: View) -> list[LibraryEntry]:
    return [*(entry for shelf in SHELVES.values() for entry in shelf(view.book)), *own_entries(view)]

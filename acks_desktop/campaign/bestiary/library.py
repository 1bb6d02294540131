"""Every page of a campaign's Library."""

from acks_desktop.campaign.bestiary.queries import bestiary, own_id
from acks_desktop.campaign.treasure.queries import magic_items
from acks_desktop.campaign.view import View
from acks_desktop.rules.bestiary.reference import monster_entries
from acks_desktop.rules.entry import Entry
from acks_desktop.rules.reference import SHELVES
from acks_desktop.rules.treasure.reference import item_entries


def own_entries(view: View) -> list[Entry]:
    monsters = {key: each for key, each in bestiary(view).items() if own_id(key)}
    items = {key: each for key, each in magic_items(view).items() if own_id(key)}
    return [*monster_entries(view.book, monsters), *item_entries(view.book, items)]


def library_entries(view: View) -> list[Entry]:
    return [*(entry for shelf in SHELVES.values() for entry in shelf(view.book)), *own_entries(view)]

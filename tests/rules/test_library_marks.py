from acks_desktop.rules.library.entry import beside_the_book
from acks_desktop.rules.library.monsters import monster_entry
from acks_desktop.rules.library.shelves import as_printed
from acks_desktop.rules.rulebook import Rulebook


def marked(book, key):
    entry = monster_entry(book.monsters[key], book)
    return [cell for cell in beside_the_book(entry, as_printed(entry)).table[1] if "†" in cell]


def test_a_house_ruled_figure_of_an_entry_stands_beside_the_books():
    book = Rulebook({("monsters", "monsters", "goblin", "ac"): 7})
    assert (marked(book, "goblin"), marked(book, "hobgoblin")) == (["7 † (the book has 3)"], [])

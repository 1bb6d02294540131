"""Changing a campaign's rules, one at a time."""

from collections.abc import Iterable
from typing import Any

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of
from acks_desktop.campaign.reference.house_rules.applying import lay
from acks_desktop.campaign.reference.house_rules.custom_entries import invented_spells
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name, slug
from acks_desktop.core.overlay import Key, dotted, undotted
from acks_desktop.rules.house_rules.classes import KINDS, copy_of
from acks_desktop.rules.house_rules.guide import guide, rule_at, rulings
from acks_desktop.rules.house_rules.precedent import names_in
from acks_desktop.rules.house_rules.wording import change_in_words, trail_of
from acks_desktop.rules.rulebook import standard_rulebook

_MOST_TOLD = 3


def _change(tx: Tx, edits: Iterable[tuple[Key, Any]]) -> None:
    """A refusal names the rule in a judge's words, where it can."""
    old = tx.book
    edits = list(edits)
    try:
        keys = lay(tx, edits)
    except Refusal as refusal:
        text = str(refusal)
        for key, _ in edits:
            if key[0] in guide().tables:
                text = text.replace(f"The rule {dotted(key)} is wrong", f"{trail_of(old, key)} cannot be that")
        raise Refusal(text) from None
    for key in keys[:_MOST_TOLD]:
        is_own = key in tx.book.changes
        told = change_in_words(tx.book, key) if is_own else f"{trail_of(old, key)} was changed."
        if rule_at(tx.book, key) == rule_at(standard_rulebook(), key):
            told = f"{trail_of(old, key)}: back to the book."
        tx.note("house", told, Link(Subject.HOUSE_RULES))


def set_rule(tx: Tx, key: str, value: Any) -> None:
    """The value is as a pack would have it. None removes what is there."""
    _change(tx, [(undotted(key), value)])


def restore_rule(tx: Tx, key: str) -> None:
    """With all that is under it. What is not in the book is removed, and a class with all of its parts."""
    named = undotted(key)
    lists = next((each for each in KINDS.values() if named[:-1] in each), ())
    is_own = rule_at(standard_rulebook(), (*lists[0], named[-1])) is None if lists else False
    keys = [(*each, named[-1]) for each in lists] if is_own else [named]
    _change(tx, [(each, rule_at(standard_rulebook(), each)) for each in keys])


def restore_everything(tx: Tx) -> None:
    tables = sorted({key[0] for key in (*tx.book.changes, *tx.book.set_aside)})
    lay(tx, [((table,), standard_rulebook().table(table)) for table in tables])
    tx.execute("DELETE FROM housepack WHERE json_array_length(entries) = 0")
    tx.note("house", "Every rule went back to the book", Link(Subject.HOUSE_RULES))


def choose_ruling(tx: Tx, ruling: str, option: str) -> None:
    chosen = rulings()[one_of("a ruling that is a setting", rulings())(ruling)]
    values = chosen.options.get(one_of("an option", (chosen.usual, *chosen.options))(option), {})
    _change(tx, [(key, values.get(dotted(key), rule_at(standard_rulebook(), key))) for key in chosen.keys])


def add_entry(tx: Tx, kind: str, name: str, like: str) -> str:
    """A class, spell, proficiency or piece of equipment that starts as a copy. Gives its whole key.

    A spell can also start from one that a character invented.
    """
    source = KINDS[one_of("a kind of entry", KINDS)(kind)][0]
    known = names_in(tx.book, source)
    invented = invented_spells(tx) if kind == "spell" else {}
    name = checked({"name": name, "like": like}, {"name": clean_name, "like": one_of("known", known | invented)})[
        "name"
    ]
    if not slug(name):
        raise Refusal("A name needs a letter or a digit.", field="name")
    if slug(name) in map(slug, known.values()):
        raise Refusal(f"There is already one called {name}.", field="name")
    edits = (
        copy_of(tx.book, kind, like, name)
        if like in known
        else {(*source, slug(name)): invented[like] | {"name": name}}
    )
    _change(tx, edits.items())
    return dotted(next(iter(edits)))

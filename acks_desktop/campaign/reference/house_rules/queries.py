"""A campaign's house rules, listed and packed."""

from typing import Any, NamedTuple

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.rulebook import stored_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.reference.house_rules.custom_entries import invented_spells, own_entries
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.overlay import Key, dotted
from acks_desktop.rules.house_rules.guide import rule_at
from acks_desktop.rules.house_rules.packs import document_of
from acks_desktop.rules.house_rules.wording import trail_of
from acks_desktop.rules.rulebook import standard_rulebook
from acks_desktop.store.tables.house_rules import HousePack


class Change(NamedTuple):
    key: Key
    rule: str
    value: Any
    printed: Any
    pack: str


class AddedPack(NamedTuple):
    name: str
    about: str
    changes: int


def changes(view: View) -> list[Change]:
    book = view.book
    names: dict[int | None, str] = {pack.id: pack.name for pack in view.all(HousePack)}
    return [
        Change(
            key,
            rule=trail_of(book, key),
            value=value,
            printed=rule_at(standard_rulebook(), key),
            pack=names.get(pack_id, ""),
        )
        for key, value, pack_id in stored_rules(view.db)
    ]


def notices(view: View) -> list[Notice]:
    return [Notice(warning, Link(Subject.HOUSE_RULES)) for warning in set_aside(view).values()]


def set_aside(view: View) -> dict[Key, str]:
    """A warning for each house rule that is kept but not played."""
    return {
        key: f"The house rule {dotted(key)} is set aside: {cause}. Change or remove it."
        for key, cause in view.book.set_aside.items()
    }


def packs(view: View) -> list[AddedPack]:
    rules = dict(view.rows("SELECT pack_id, count(*) FROM houserule GROUP BY 1"))
    return [AddedPack(each.name, each.about, rules.get(each.id, 0) + len(each.entries)) for each in view.all(HousePack)]


def as_pack(view: View, name: str, about: str = "") -> dict[str, Any]:
    """Every house rule and all of the judge's own entries, ready to be written."""
    spells: dict[Key, Any] = {("spells", "spells", word): entry for word, entry in invented_spells(view).items()}
    rules = {**view.book.changes, **spells}
    own = own_entries(view)
    if not rules and not any(own.values()):
        raise Refusal("The campaign has no house rules, and no entries of its own, to export.")
    return document_of(clean_name(name, "A pack's name"), about, rules, own)

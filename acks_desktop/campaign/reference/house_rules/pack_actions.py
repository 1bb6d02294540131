"""Adding and removing packs of house rules."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.rulebook import stored_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.reference.house_rules.applying import lay
from acks_desktop.campaign.reference.house_rules.custom_entries import bring_in, take_out
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import slug
from acks_desktop.core.numbers import count
from acks_desktop.core.overlay import dotted, flattened, wrong
from acks_desktop.rules.house_rules.guide import rule_at
from acks_desktop.rules.house_rules.packs import OWN_KINDS, Pack
from acks_desktop.rules.rulebook import standard_rulebook
from acks_desktop.store.tables.house_rules import HousePack


def _named(view: View, name: str) -> HousePack | None:
    return next((each for each in view.all(HousePack) if slug(each.name) == slug(name)), None)


def add_pack(tx: Tx, pack: Pack) -> int:
    """It is laid over the rules as they stand, and over an earlier pack of its name. Gives the number of changes."""
    for key in pack.removals:
        if rule_at(tx.book, key) is None and rule_at(standard_rulebook(), key) is None:
            raise wrong(key, "there is no such rule to remove")
    row = _named(tx, pack.name) or tx.add(HousePack(name=pack.name))
    before = {each.key: each.value for each in stored_rules(tx.db) if each.pack_id != row.id}
    edits = [pair for name, table in pack.tables.items() for pair in flattened(table, tx.book.table(name), (name,))]
    removals = [(key, None) for key in pack.removals if rule_at(tx.book, key) is not None]
    changed = lay(tx, [*edits, *removals], row.id)
    after = {each.key: each.value for each in stored_rules(tx.db)}
    if lost := [dotted(key) for key, value in before.items() if key not in after or after[key] != value]:
        tx.warn(f"{pack.name} replaced {count(len(lost), 'earlier house rule')}: {', '.join(lost[:5])}.")
    entries = [
        [kind, bring_in(tx, kind, place, fields)]
        for kind in OWN_KINDS
        for place, fields in enumerate(pack.own.get(kind, ()), 1)
    ]
    row.about = pack.about
    row.entries = row.entries + [each for each in entries if each not in row.entries]
    total = len(changed) + len(entries)
    if total:
        detail = "\n".join(map(dotted, changed))
        tx.note(
            "house", f"The pack {pack.name} was added, with {count(total, 'change')}", Link(Subject.HOUSE_RULES), detail
        )
    return total


def remove_pack(tx: Tx, name: str) -> None:
    """Its rules go back to the book, except those that have been changed since."""
    if (row := _named(tx, name)) is None:
        known = ", ".join(each.name for each in tx.all(HousePack)) or "none"
        raise Refusal(f"The campaign has no pack called {name}. It has: {known}.")
    for kind, entry in row.entries:
        take_out(tx, kind, entry)
    keys = [each.key for each in stored_rules(tx.db) if each.pack_id == row.id]
    own = {key[-1] for key in tx.book.changes if key not in keys and rule_at(standard_rulebook(), key) is None}
    lay(tx, [(key, rule_at(standard_rulebook(), key)) for key in keys if not (len(key) == 3 and key[-1] in own)])
    tx.note("house", f"The pack {row.name} was removed", Link(Subject.HOUSE_RULES))
    tx.delete(row)

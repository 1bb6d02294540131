"""Adding and changing the characters of a roster that has been read."""

from collections import defaultdict
from typing import Any

from acks_desktop.campaign.base import naming
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.hirelings.queries import morale_of
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster import typed_kit
from acks_desktop.campaign.people.roster.actions import add_characters, edit_character
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.awaiting import await_employers
from acks_desktop.campaign.people.roster.builds import build_of, load_builds
from acks_desktop.campaign.people.roster.item_actions import remove_item
from acks_desktop.campaign.people.roster.typed_items import ItemReader, TypedItem
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.overrides.actions import clear_override, set_override
from acks_desktop.campaign.records.overrides.queries import overrides_of
from acks_desktop.campaign.reference.house_rules.actions import add_entry
from acks_desktop.core.names import Fit, fold
from acks_desktop.exchange.sheets.plans import Plan, taken
from acks_desktop.exchange.sheets.roster import OWN_FIELDS
from acks_desktop.rules.roster.combat import armor_class
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.roster.statistics import hit_points
from acks_desktop.store.tables.roster import Character, Item, KnownSpell, Learned

CORRECTED = "Set by an imported sheet"
_SET_APART = {"name", "employer", "gold", "proficiencies", "equipment"}  # from what `edit_character` takes


def write_roster(tx: Tx, plan: Plan) -> None:
    _add_classes(tx, plan)
    added = plan.added
    changed = plan.changed
    known = naming.ids_by_name(tx, "character").keys() | {fold(draft["name"]) for draft in added.values()}
    drafts = [taken(draft, {*OWN_FIELDS, "spells"}) for draft in added.values()]
    for draft in drafts:
        if fold(draft.get("employer", "")) not in known:
            draft.pop("employer", None)
    with plan.writing(list(added)):
        ids = dict(zip(added, add_characters(tx, drafts), strict=True))
    ids |= {row: plan.ids[row] for row in changed}
    people = tx.many(Character, ids.values())
    by_name = naming.ids_by_name(tx, "character")
    for row, draft in changed.items():
        with plan.writing([row]):
            _change(tx, people[ids[row]], draft, by_name)
    rows = {row: (people[ids[row]], draft) for row, draft in (added | changed).items()}
    await_employers(
        tx, {who.id: draft["employer"] for who, draft in rows.values() if draft.get("employer") and not who.employer_id}
    )
    parties = defaultdict(list)
    for row, (who, draft) in rows.items():
        with plan.writing([row]):
            _finish(tx, who, draft)
        if draft.get("party"):
            parties[draft["party"]].append(who.id)
    for who, draft in rows.values():
        if "loyalty" in draft:
            who.morale += draft["loyalty"] - (morale_of(tx, who).value if who.employer_id else who.morale)
    for name, members in parties.items():
        form_party(tx, name, members)
    fates = {who.id: draft["dead"] for who, draft in rows.values() if draft.get("dead", who.dead) != who.dead}
    _apply_wounds(tx, plan, {row: each for row, each in rows.items() if each[1].keys() & {"current_hp", "ac"}})
    for character_id, is_dead in fates.items():
        set_dead(tx, character_id, is_dead)


def _add_classes(tx: Tx, plan: Plan) -> None:
    for name, like in plan.copies.items():
        rows = [row for row, draft in plan.good.items() if draft.get("copied_class") == name]
        if rows and not tx.book.classes.find(name):
            with plan.writing(rows):
                add_entry(tx, "class", name, like)
        for row in rows:
            plan.drafts[row]["class_key"] = tx.book.classes.key_of(name)


def _change(tx: Tx, who: Character, draft: dict[str, Any], by_name: dict[str, int]) -> None:
    if own := taken(draft, OWN_FIELDS - _SET_APART):
        own.setdefault("living_cost", who.living_cost)
        edit_character(tx, who.id, **own)
    if "gold" in draft:
        purses.post(tx, who.purse_id, draft["gold"] - purses.balance(tx, who.purse_id), CORRECTED)
    if "employer" in draft:
        tx.execute("DELETE FROM awaited WHERE character_id = ?", who.id)
        who.employer_id = by_name.get(fold(draft["employer"]))
    if draft.get("party") == "":
        who.party_id = None
    if "proficiencies" in draft:
        tx.delete(*tx.all(Learned, character_id=who.id))
        typed_kit.insert(tx, Learned, typed_kit.rank_rows(who, draft["proficiencies"], tx.book))
    if "equipment" in draft:
        _change_items(tx, who, draft["equipment"], draft["item_columns"])
    if "spells" in draft:
        wanted = {row["name"]: row for row in typed_kit.spell_rows(who, draft["spells"], tx.book)}
        for spell in tx.all(KnownSpell, character_id=who.id):
            if kept := wanted.pop(spell.name, None):
                spell.in_repertoire = kept["in_repertoire"]
            elif not any(each.form.name == spell.name for each in draft["spells"]):
                tx.delete(spell)
        typed_kit.insert(tx, KnownSpell, list(wanted.values()))


def _is_in_column(tx: Tx, item: Item, key: str) -> bool:
    listed = tx.book.equipment.get(item.key)
    return {
        "equipment": True,
        "magic_items": item.magic,
        "stored": item.place == "stored",
        "weapons": bool(listed and listed.weapon),
        "armor": bool(listed and (listed.armor or listed.shield)),
    }[key]


def _change_items(tx: Tx, who: Character, typed: list[TypedItem], keys: list[str]) -> None:
    """An item that is still listed is the same item, and keeps whatever no phrase can say of it."""
    reader = ItemReader(tx.book, magic_items(tx))
    wanted = list(typed)
    changed = []
    for item in tx.all(Item, character_id=who.id):
        as_exported = reader.read(reader.phrase(item.model_dump())).columns
        if same := next((each for each in wanted if each.columns == as_exported), None):
            wanted.remove(same)
        elif any(_is_in_column(tx, item, key) for key in keys):
            changed.append(item)
    for item in changed:
        if namesake := next((each for each in wanted if each.columns["name"] == item.name), None):
            wanted.remove(namesake)
            said = {
                field: value
                for field, value in namesake.columns.items()
                if value or (value == 0 and field == "charges")
            }
            item.sqlmodel_update(said | {"lore": item.lore | said.get("lore", {})})
        else:
            remove_item(tx, item.id)
    typed_kit.insert(tx, Item, typed_kit.item_rows(who, wanted, tx.book, build_of(tx, who).gear))


def _finish(tx: Tx, who: Character, draft: dict[str, Any]) -> None:
    if "carried" in draft:
        who.coins = draft["carried"]
    if "wage" in draft:
        who.wage = draft["wage"]
    if "overrides" in draft:
        link = Link(Subject.CHARACTER, who.id)
        for key in overrides_of(tx, link).keys() - {"hp", *draft["overrides"]}:
            clear_override(tx, link, key)
        for key, (value, reason) in draft["overrides"].items():
            set_override(tx, link, key, value, reason)


def _apply_wounds(tx: Tx, plan: Plan, rows: dict[int, tuple[Character, dict[str, Any]]]) -> None:
    """And say where the rules give another Armor Class than the sheet does."""
    builds = load_builds(tx, [who for who, _ in rows.values()])
    wounds = []
    for row, (who, draft) in rows.items():
        if "ac" not in draft and row not in plan.ids and draft["current_hp"] == draft.get("hp"):
            continue
        influences = Influences(builds[who.id], tx.book)
        if "current_hp" in draft:
            wounds.append((max(0, hit_points(influences).value - draft["current_hp"]), tx.today, who.id))
        if "ac" in draft and (ac := armor_class(influences).value) != draft["ac"]:
            became = f"the rules give {who.name} AC {ac}, from the armor and Dexterity that were read"
            plan.table.remark(row, "ac", Fit.DOUBT, str(draft["ac"]), became)
    query = "UPDATE character SET damage = ?1, nonlethal = min(nonlethal, ?1), healed_day = ?2 WHERE id = ?3"
    tx.execute_many(query, wounds)

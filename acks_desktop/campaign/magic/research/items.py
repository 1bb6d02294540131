"""Where an item's design can come from, and putting the finished item on its owner's sheet."""

import re

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.quotes import master_of
from acks_desktop.campaign.magic.treasure.design_actions import add_own_item
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.roster.magic_items import keep_hidden_traits
from acks_desktop.rules.research.designs import ItemDesign
from acks_desktop.rules.research.items import item_work
from acks_desktop.rules.research.listed_items import listed_designs, listing_for
from acks_desktop.rules.treasure.finds import HeldSpell, HiddenTraits
from acks_desktop.store.tables.research import Formula
from acks_desktop.store.tables.roster import Character, Item


def starting_points(view: View, caster: Character) -> dict[str, ItemDesign]:
    """By what to call each: the formulas of the caster and of the master, and then the listed items."""
    owners = filter(None, (caster.id, master_of(caster)))
    formulas = [each for owner in owners for each in view.all(Formula, character_id=owner, kind="item")]
    known = {
        f"{'Sample' if each.is_sample else 'Formula'}: {each.name}": ItemDesign.model_validate(each.design)
        for each in formulas
    }
    listed = listed_designs(view.book.magic_items, view.book)
    return known | {name: listed[name].design for name in sorted(listed)}


def _invent(tx: Tx, design: ItemDesign) -> str:
    """It goes into the Library, once."""
    rules = tx.book.research
    book = tx.book
    form = rules.items.forms[design.form]
    is_sword = "sword" in design.base
    return add_own_item(
        tx,
        design.name,
        "sword" if is_sword else form.category,
        summary=design.description,
        equipment=design.base if design.base in book.equipment else "",
        plus=design.plus,
        versus={design.versus: design.versus_plus} if design.versus else {},
        charges=str(design.charges or ""),
        powers=[f"{each.spell}: {rules.items.uses[each.use].name.lower()}" for each in design.effects],
        spells=[key for each in design.effects if (key := book.spells.find(each.spell))],
        price=item_work(design, book).cost.value,
        ammunition=design.form == "ammunition",
        consumed=not form.arms and all(each.use == "once" for each in design.effects),
    )


def give(tx: Tx, owner_id: int, design: ItemDesign) -> None:
    """Like potions and scrolls are stacked."""
    listing = listing_for(design, tx.book)
    number = tx.book.research.arms.bundle if design.form == "ammunition" else 1
    key = listing.key if listing else _invent(tx, design)
    is_arms = design.form in ("weapon", "armor")
    spells = HiddenTraits(spells=tuple(HeldSpell(name=each.spell, level=each.level) for each in design.effects))
    stacks = design.form in ("potion", "scroll") and len(design.effects) == 1 and not design.charges
    doses = magic_items(tx)[key].doses or None
    like = {"magic_key": key, "name": design.name, "made": True, "known_as": "", "charges": doses}
    if pile := stacks and tx.first(Item, character_id=owner_id, **like):
        pile.quantity += number
        return
    how = {"charges": design.charges or None, "quantity": number, "equipment": design.base if is_arms else ""}
    item = tx.get(Item, give_magic_item(tx, owner_id, key, made=True, **how))  # type: ignore[arg-type]
    item.name = design.name
    if not listing:
        keep_hidden_traits(item, spells)


def improve(tx: Tx, design: ItemDesign) -> tuple[str, str]:
    item = tx.first(Item, id=design.item_id)
    if item is None:
        return f"finished {design.name} in vain", "The item that was to be improved had been given away or lost."
    was = item.name
    listing = listing_for(design, tx.book)
    old = magic_items(tx).get(item.magic_key)
    if old is None or not (old.made or old.powers or old.versus):  # an item with powers keeps its description
        item.magic_key = listing.key if listing else _invent(tx, design)
        item.category = magic_items(tx)[item.magic_key].category
    item.name = re.sub(r"\+\d", f"+{design.plus}", was, count=1) if "+" in was else design.name
    item.plus = design.plus
    item.magic = True
    return f"improved {was} to +{design.plus}", ""

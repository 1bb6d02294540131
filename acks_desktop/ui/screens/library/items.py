"""Writing a magic item of the judge's own, and giving any to a character."""

from functools import partial
from typing import Any

from acks_desktop.campaign.magic.treasure import design_actions as actions
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.bestiary.queries import own_id
from acks_desktop.rules.tables.effects import TARGET_NAMES, Effect
from acks_desktop.rules.tables.treasure import CATEGORIES, ItemUse, MagicItem
from acks_desktop.rules.treasure.finds import specimen
from acks_desktop.rules.treasure.prices import base_cost
from acks_desktop.rules.treasure.uses import ways_of_use
from acks_desktop.ui.panels.abilities import ask_for_effects, change_fields, shown_changes, take_changes
from acks_desktop.ui.screens.library.designer import Designer, Offers
from acks_desktop.ui.widgets.basics import Entries, label, yielding
from acks_desktop.ui.widgets.fields import Choice, Field, Notes, Tick, Typed, money_field, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form

_CHANGES = 3


def _plain(effects: tuple[Effect, ...]) -> dict[str, int] | None:
    """The amount for each statistic, or None if the effects are more than the form can hold."""
    amounts = {each.target: each.amount for each in effects if each.target in TARGET_NAMES}
    fits = len(amounts) <= _CHANGES and effects == tuple(Effect(target=t, amount=by) for t, by in amounts.items())
    return amounts if fits else None


class ItemDesigner(Designer):
    noun = "magic item"

    def begin(self) -> None:
        self._ask(MagicItem(name="", category="misc"))

    def _give(self, key: str) -> None:
        from acks_desktop.ui.panels.magic_items import ask_to_give

        ask_to_give(self, key=key)

    def offers(self, key: str) -> Offers:
        with self.desk.read() as view:
            item = magic_items(view)[key]
        offers: Offers = {"Give to…": partial(self._give, key)}
        if own_id(key):
            offers["Edit…"] = partial(self._ask, item, key=key)
            offers["Uses"] = self._uses(key, item)
        if not item.parts:
            offers["Copy…"] = partial(self._ask, item, like=key)
        if own_id(key):
            offers["Delete"] = partial(self.do, f"Delete {item.name}", actions.retire_own_item, key)
        return offers

    def _uses(self, key: str, item: MagicItem) -> Entries:
        entries: Entries = {"Add a use…": partial(self._ask_for_use, key, item, "")}
        for word, use in item.does.items():
            name = use.name or ("its attack" if use.damage else "its usual use")
            entries[f"Change {name}…"] = partial(self._ask_for_use, key, item, word)
            entries[f"Remove {name}"] = partial(self.do, f"Remove {name}", actions.remove_item_use, key, word)
        return entries

    def _ask_for_use(self, key: str, item: MagicItem, word: str) -> None:
        use = item.does.get(word, ItemUse())
        own: list[Field] = [
            Typed("name", "Name"),
            whole_field("charges", "Charges that it takes"),
            whole_field("uses", "Times that it can be used"),
            Typed("per", "In each", placeholder="No limit, or such as 1 day"),
            whole_field("level", "As a caster of level", placeholder="None"),
        ]
        values = {"name": use.name or "Use", "charges": use.charges, "uses": use.uses, "per": str(use.per or "")}
        shown = next(iter(ways_of_use(use.but(at_once=1), use.name, self.desk.book).values())) if word else use
        set_it = partial(actions.set_item_use, key=key, replacing=word)
        ask_for_effects(self, f"A use of {item.name}", shown, set_it, own, {**values, "level": use.level or None})

    def _fields(self, with_effects: bool) -> list[Field]:
        book = self.desk.book
        arms = {key: each.name for key, each in book.equipment.items() if each.category in ("Armor", "Weapons")}
        rolled = {key: f"Any {key}, rolled" for key in book.treasure.magic.bases}
        return [
            Typed("name", "Name"),
            Choice("category", "Kind", {str(key): name for key, name in CATEGORIES.items()}),
            Typed("looks", "Looks like, until identified", placeholder="Any of its kind"),
            money_field("price", "Base cost", placeholder="No usual price"),
            Choice("equipment", "Counts as", {"": "No weapon or armor", **arms, **rolled}, searchable=True),
            whole_field("plus", "Magic bonus"),
            Typed("foes", "Stronger against", placeholder="Such as giants"),
            whole_field("greater", "Bonus against them", placeholder="None"),
            Typed("charges", "Charges", placeholder="None, or such as 2d10"),
            Typed("spells", "Spells that it holds", placeholder="Such as Fly; Knock"),
            Tick("cursed", "Cursed"),
            Tick("consumed", "Gone once it is used"),
            *change_fields(_CHANGES if with_effects else 0),
            Notes("summary", "What it does", height=64),
        ]

    def _ask(self, item: MagicItem, key: str = "", like: str = "") -> None:
        book = self.desk.book
        amounts = _plain(item.effects)
        form = Form(self._fields(amounts is not None), 4)
        values = item.model_dump(mode="json") | {"spells": "; ".join(book.spells[each].name for each in item.spells)}
        values["price"] = base_cost(specimen(key or like, item, book), item, book).value or None
        values["looks"] = "" if item.looks in book.treasure.magic.looks else item.looks
        values["foes"], values["greater"] = first = next(iter(item.versus.items()), ("", None))
        values |= shown_changes(amounts or {})
        form.show_values(values | ({"name": ""} if like else {}))

        def submit() -> None:
            given: dict[str, Any] = form.values()
            foes = given.pop("foes").strip()
            greater = given.pop("greater")
            given["versus"] = {name: plus for name, plus in item.versus.items() if name != first[0]}
            given["versus"] |= {foes: given["plus"] + 1 if greater is None else greater} if foes else {}
            given["spells"] = [name for name in given["spells"].split(";") if name.strip()]
            given["price"] = given["price"] or 0
            given["looks"] = given["looks"] or (item.looks if item.looks in book.treasure.magic.looks else "")
            if amounts is not None:
                given["effects"] = take_changes(given, _CHANGES)
            if key:
                self.do(f"Change {item.name}", actions.edit_own_item, key, **given)
            else:
                self.made.emit(self.do(f"Add {given['name']}", actions.add_own_item, like=like, **given))

        how = "Changes hold while it is worn. Say what using it does afterward, under Uses."
        note = yielding(label(how if amounts is not None else "It keeps its effects on the sheet.", "muted"))
        title = item.name if key else f"An item like {item.name}" if like else "A new magic item"
        Dialog(self, title, "Apply" if key else "Add", submit, note, form, width=860).open()
        form.fields["name"].widget.setFocus()

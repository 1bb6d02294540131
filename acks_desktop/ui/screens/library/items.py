"""Writing a magic item of the judge's own, and giving any to a character."""

from functools import partial
from typing import Any

from acks_desktop.campaign.magic.treasure import design_actions as actions
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.bestiary.queries import own_id
from acks_desktop.rules.tables.effects import TARGET_NAMES, Effect
from acks_desktop.rules.tables.treasure import CATEGORIES, MagicItem
from acks_desktop.rules.treasure.finds import specimen
from acks_desktop.rules.treasure.prices import base_cost
from acks_desktop.ui.panels.magic_items import ask_to_give
from acks_desktop.ui.screens.library.designer import Designer, Offers
from acks_desktop.ui.widgets.basics import label, yielding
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

    def offers(self, key: str) -> Offers:
        with self.desk.read() as view:
            item = magic_items(view)[key]
        offers: Offers = {"Give to…": partial(ask_to_give, self, key=key)}
        if own_id(key):
            offers["Edit…"] = partial(self._ask, item, key=key)
        if not item.parts:
            offers["Copy…"] = partial(self._ask, item, like=key)
        if own_id(key):
            offers["Delete"] = partial(self.do, f"Delete {item.name}", actions.retire_own_item, key)
        return offers

    def _fields(self, with_effects: bool) -> list[Field]:
        book = self.desk.book
        arms = {key: each.name for key, each in book.equipment.items() if each.category in ("Armor", "Weapons")}
        rolled = {key: f"Any {key}, rolled" for key in book.treasure.magic.bases}
        changes = [
            field
            for place in range(_CHANGES if with_effects else 0)
            for field in (
                Choice(f"target{place}", f"Change {place + 1}", {"": "Nothing", **TARGET_NAMES}),
                whole_field(f"amount{place}", f"Amount {place + 1}", placeholder="+1 helps"),
            )
        ]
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
            Typed("heals", "A use heals", placeholder="Nothing"),
            Typed("turns", "A use lasts, in turns", placeholder="No time"),
            Typed("spells", "Spells that it holds", placeholder="Such as Fly; Knock"),
            *changes,
            Typed("deals", "A use does damage", placeholder="None, or such as 6d6"),
            Tick("cursed", "Cursed"),
            Tick("consumed", "Gone once it is used"),
            Notes("summary", "What it does", height=64),
        ]

    def _ask(self, item: MagicItem, key: str = "", like: str = "") -> None:
        book = self.desk.book
        amounts = _plain(item.grants if item.turns else item.effects)
        form = Form(self._fields(amounts is not None), 4)
        values = item.model_dump(mode="json") | {"spells": "; ".join(book.spells[each].name for each in item.spells)}
        values["price"] = base_cost(specimen(key or like, item, book), item, book).value or None
        values["looks"] = "" if item.looks in book.treasure.magic.looks else item.looks
        values["foes"], values["greater"] = first = next(iter(item.versus.items()), ("", None))
        for place, (target, amount) in enumerate((amounts or {}).items()):
            values |= {f"target{place}": target, f"amount{place}": amount}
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
                pairs = [(given.pop(f"target{place}"), given.pop(f"amount{place}")) for place in range(_CHANGES)]
                changes = {target: 1 if amount is None else amount for target, amount in pairs if target}
                lasts = bool(given["turns"].strip())
                given |= {"grants": changes if lasts else {}, "effects": {} if lasts else changes}
            if key:
                self.do(f"Change {item.name}", actions.edit_own_item, key, **given)
            else:
                self.made.emit(self.do(f"Add {given['name']}", actions.add_own_item, like=like, **given))

        how = "Changes hold while it is worn or, if a use lasts some turns, after it is used."
        note = yielding(label(how if amounts is not None else "It keeps its effects on the sheet.", "muted"))
        title = item.name if key else f"An item like {item.name}" if like else "A new magic item"
        Dialog(self, title, "Apply" if key else "Add", submit, note, form, width=860).open()
        form.fields["name"].widget.setFocus()

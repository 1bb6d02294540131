"""Asking for a new hoard, and for changes to one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from acks_desktop.campaign.magic.treasure import actions
from acks_desktop.campaign.magic.treasure.queries import HeldLot
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.core.money import COIN_NAMES, gp
from acks_desktop.rules.treasure.finds import KINDS
from acks_desktop.ui.panels.magic_items import arms_choice, item_choice
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import Entries
from acks_desktop.ui.widgets.fields import (
    Choice,
    Field,
    Tick,
    Typed,
    money_field,
    real_dice_field,
    stone_field,
    whole_field,
)
from acks_desktop.ui.widgets.forms import ask

Show = Callable[[int | None], None]


def special_tick() -> Tick:
    return Tick("special", "With special treasures", hint="Some lots become furs, spices or curios")


def ask_to_roll(page: Acting, show: Show) -> None:
    types = {key: f"{key}: {each.category}, {gp(each.average)}" for key, each in page.desk.book.treasure.types.items()}
    fields = [
        Choice("letters", "Treasure type", types, free=True, hint="Or type several, such as Q, N"),
        Typed("name", "Name", placeholder="By its type"),
        special_tick(),
        Tick("smaller", "With smaller gems", hint="More pieces, of about the same worth"),
        real_dice_field("in column order"),
    ]
    ask(page, "Roll a hoard", "Roll", fields, lambda given: show(page.do("Roll a hoard", actions.roll_hoard, **given)))


def ask_for_lair(page: Acting, show: Show) -> None:
    with page.desk.read() as view:
        rich = {key: each.name for key, each in bestiary(view).items() if each.treasure or each.spoils or each.vessels}
    fields = [
        Choice("key", "Monster", rich, searchable=True),
        Choice("setting", "Where", {"dungeon": "In a dungeon", "wilderness": "In the wilderness"}),
        special_tick(),
    ]
    intro = "The size of the lair is rolled too, since some monsters have a treasure for each warband."

    def submit(given: dict[str, Any]) -> None:
        show(page.do("Roll a lair's hoard", actions.roll_lair_hoard, **given))

    ask(page, "A lair's hoard", "Roll", fields, submit, intro=intro)


def additions(page: Acting, hoard_id: int) -> Entries:
    book = page.desk.book

    def offer(title: str, action: Callable[..., object], fields: Callable[[], list[Field]], intro: str = "") -> Any:
        values = {"number": 1, "quantity": 1} | dict.fromkeys(COIN_NAMES, 0)
        return lambda: page.ask_to(title, "Add", fields(), action, hoard_id, values=values, intro=intro)

    def rolled(kinds: dict[str, str]) -> list[Field]:
        return [
            Choice("kind", "Kind", kinds),
            whole_field("number", "Number"),
            real_dice_field("d100s, as the tables ask"),
        ]

    def valuable() -> list[Field]:
        kinds = Choice("kind", "Kind", {"goods": "Goods", "gem": "A gem", "jewelry": "Jewelry"})
        amounts = [money_field("value", "Worth each"), whole_field("quantity", "Number"), stone_field("weight")]
        return [Typed("name", "Name"), kinds, *amounts]

    def scavenged() -> list[Field]:
        kinds = ("Weapons", "Armor", "Adventuring gear", "Clothing")
        gear = {key: each.name for kind in kinds for key, each in book.equipment.items() if each.category == kind}
        return [Choice("key", "Gear", gear, searchable=True), whole_field("number", "Number"), real_dice_field("d20s")]

    grades = {key: f"{key.title()}, about {gp(each.average)}" for key, each in book.treasure.grades.items()}
    wear = "Gear from corpses and old battlefields is worn out. Each piece is rolled for its faults."
    return {
        "Coins…": offer("Add coins", actions.add_coins, lambda: [whole_field(*each) for each in COIN_NAMES.items()]),
        "Rolled gems or jewelry…": offer("Roll gems or jewelry", actions.add_rolled, partial(rolled, grades)),
        "A valuable of your own…": offer("Add a valuable", actions.add_valuable, valuable),
        "Rolled magic items…": offer("Roll magic items", actions.add_rolled, partial(rolled, KINDS)),
        "A chosen magic item…": offer(
            "Add a magic item", actions.add_magic, lambda: [item_choice(page), arms_choice(book)]
        ),
        "Scavenged gear…": offer("Scavenge", actions.add_scavenged, scavenged, wear),
    }


def ask_to_edit(page: Acting, held: HeldLot) -> None:
    lot = held.lot
    fields: list[Field] = [] if lot.kind == "coins" else [Typed("name", "Name")]
    fields.append(whole_field("quantity", "Number"))
    if lot.kind == "magic":
        fields += [whole_field("charges", "Charges", placeholder="None"), Typed("looks", "Looks like")]
    elif lot.kind != "coins":
        fields += [money_field("value", "Worth each"), stone_field("weight")]
    values = (lot.find.model_dump() if lot.find else {}) | lot.model_dump()
    page.ask_to(f"Change {lot.name}", "Apply", fields, actions.edit_lot, held.id, values=values)

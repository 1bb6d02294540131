"""Asking for what can be done with a magic item, wherever one is shown."""

from collections.abc import Callable
from functools import partial

from acks_desktop.campaign.adventure.casting.items import can_be_used, key_of
from acks_desktop.campaign.adventure.casting.offer import User
from acks_desktop.campaign.land.markets.queries import local_market
from acks_desktop.campaign.magic.treasure import item_actions
from acks_desktop.campaign.magic.treasure.identifying_actions import examine_item, examiners
from acks_desktop.campaign.magic.treasure.market import Sale, buyers_for, item_sale
from acks_desktop.campaign.magic.treasure.market_actions import sell_item
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.magic.treasure.use_actions import refill_item
from acks_desktop.campaign.people.roster.magic_items import hidden_traits
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.treasure import MagicItem
from acks_desktop.rules.treasure.finds import KINDS
from acks_desktop.store.tables.roster import Item
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.preferences import recall
from acks_desktop.ui.widgets.basics import Entries
from acks_desktop.ui.widgets.choices import living_choice
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, money_field, real_dice_field, whole_field


def item_choice(page: Acting) -> Choice:
    with page.desk.read() as view:
        names = {key: item.name for key, item in magic_items(view).items()}
    return Choice("key", "Magic item", names, searchable=True)


def arms_choice(book: Rulebook) -> Choice:
    arms = {key: each.name for key, each in book.equipment.items() if each.weapon or each.armor or each.shield}
    return Choice("equipment", "If a weapon or armor, its kind", {"": "The usual, or rolled", **arms}, searchable=True)


def _holder_choice(page: Acting, key: str, title: str) -> Choice:
    with page.desk.read() as view:
        return living_choice(view, key, title)


def ask_to_give(page: Acting, *, character_id: int = 0, key: str = "") -> None:
    """It asks for whichever of the two is not given."""
    fields: list[Field] = [
        item_choice(page) if character_id else _holder_choice(page, "character_id", "To"),
        arms_choice(page.desk.book),
        whole_field("charges", "Charges", placeholder="Rolled, if it has any"),
        whole_field("quantity", "Number", placeholder="The usual"),
        Tick("identified", "Already identified"),
    ]
    known = {"character_id": character_id} if character_id else {"key": key}
    give = partial(item_actions.give_magic_item, **known)
    page.ask_to("Give a magic item", "Give", fields, give, values={"identified": True})


def ask_to_roll(page: Acting, character_id: int) -> None:
    fields = [Choice("kind", "Table", KINDS), real_dice_field("d100s"), Tick("identified", "Already identified")]
    page.ask_to("Roll a magic item", "Roll", fields, item_actions.give_random_item, character_id)


def _ask_to_use(page: Acting, item: Item) -> None:
    from acks_desktop.ui.panels.casting import CastDialog

    CastDialog(page, page.desk, {User(item.character_id): ""}, only=key_of(item.id)).open()


def ask_to_sell(
    page: Acting, name: str, sale: Sale, sell: Callable[..., object], row_id: int, market_id: int | None = None
) -> None:
    fields: list[Field] = [whole_field("quantity", "Number"), money_field("price", "Price each")]
    intro = f"It is worth {gp(sale.price.value)}."
    if sale.is_magic:
        with page.desk.read() as view:
            markets = [*buyers_for(view, name, sale.price.value).items(), (None, "To a buyer of the judge's choosing")]
        fields += [
            Choice("market_id", "Where", dict(markets), hint="The buyers are those at its usual price."),
            real_dice_field("d100"),
        ]
        if sale.for_xp is not None:
            fields.append(Tick("for_xp", "Found and never used: it earns XP"))
        intro = f"{sale.price.account()}\nA market has only so many buyers in a month, fewer for a higher price."
    values = {
        "quantity": sale.quantity,
        "price": sale.price.value,
        "for_xp": sale.for_xp,
        "market_id": market_id or int(recall("market", 0)),
    }
    page.ask_to(f"Sell {name}", "Sell", fields, sell, row_id, values=values, intro=intro, wide=["market_id"])


def _ask_to_sell_item(page: Acting, item: Item) -> None:
    with page.desk.read() as view:
        sale = item_sale(view, item.id)
        market_id = local_market(view, item.character_id)
    ask_to_sell(page, item.name, sale, sell_item, item.id, market_id)


def _ask_to_examine(page: Acting, item: Item) -> None:
    with page.desk.read() as view:
        able = examiners(view, item)
    if not able:
        raise Refusal("Nobody in the party has Magical Engineering or, for a potion, Alchemy or Dwarven Brewing.")
    fields = [Choice("examiner", "Who", able), whole_field("modifier", "Modifier", placeholder="None")]
    page.ask_to(
        f"Identify: {item.known_as}",
        "Throw",
        [*fields, real_dice_field("d20")],
        examine_item,
        item.id,
        wide=["examiner"],
    )


def item_deeds(page: Acting, item: Item, listed: MagicItem | None) -> Entries:
    """The entries of a menu for what a character can do with an item."""
    deeds: Entries = {}
    if can_be_used(item, listed or MagicItem(name=item.name, category="misc")):
        deeds["Use…"] = partial(_ask_to_use, page, item)
    if listed and listed.refills:
        deeds["Refill"] = partial(page.do, f"Refill {item.name}", refill_item, item.id)
    if item.known_as:
        deeds["Identify"] = partial(page.do, f"Identify {item.name}", item_actions.identify_item, item.id)
        deeds["Identify with a throw…"] = partial(_ask_to_examine, page, item)
    if item.cursed:
        deeds["Lift its curse"] = partial(page.do, f"Lift the curse of {item.name}", item_actions.lift_curse, item.id)
    if mind := hidden_traits(item).mind:
        intro = (
            f"Its willpower is {mind.willpower.text}. Check when it is first touched, when its motive or another magic "
            "sword comes up, and when its wielder has lost half their hit points."
        )
        title = f"A contest with {item.name}"
        contest = item_actions.contest_wills
        deeds["Contest its will…"] = lambda: page.ask_to(
            title, "Check", [real_dice_field("for wounds, then for its alignment")], contest, item.id, intro=intro
        )
    elif item.category in ("sword", "weapon") and not (listed and listed.ammunition):
        deeds["Make it sentient"] = partial(page.do, f"Make {item.name} sentient", item_actions.awaken_weapon, item.id)
    if item.magic or item.value:
        deeds["Sell…"] = partial(_ask_to_sell_item, page, item)
    return deeds

"""What a magic item costs to make, buy or order (Buying and Selling Magic Items)."""

from dataclasses import replace
from fractions import Fraction

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.research.designs import Enchantment, ItemDesign
from acks_desktop.rules.research.items import item_work
from acks_desktop.rules.research.work import Work
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.treasure import MagicItem, MagicTrade
from acks_desktop.rules.treasure.finds import Find

RULE = "Buying and Selling Magic Items"


def work_for(find: Find, item: MagicItem, book: Rulebook) -> Work | None:
    """The making of one like it, with its present charges and spells (ruling M11). None if nothing says how."""
    spells = [(each.name, each.level, "once") for each in find.lore.spells if item.category == "scroll"]
    effects = spells or [(f"An effect of level {level}", level, use) for level, use in item.made]
    top = len(book.research.arms.costs)
    plus = min(top, max(0, find.plus)) if item.category != "rod" else 0
    if not effects and not plus:
        return None
    design = ItemDesign(
        name=find.name,
        form="armor" if item.category == "armor" else "weapon" if plus else "misc",
        effects=tuple(Enchantment(spell=name, level=level, use=use) for name, level, use in effects),
        charges=find.charges or 0,
        base="" if item.ammunition else find.equipment,
        plus=plus,
        versus_plus=min(top, max(item.versus.values(), default=0)),
    )
    return item_work(design, book)


def base_cost(find: Find, item: MagicItem, book: Rulebook) -> Line:
    """Of one. It is nothing for a map, or for what no one would choose to make."""
    if item.price:
        return Line("Base cost", item.price, Unit.MONEY, "As the judge or its maker set it.", RULE)
    work = None if find.cursed else work_for(find, item, book)
    if work is None:
        return Line("Base cost", 0, Unit.MONEY, "It has no usual price.", RULE)
    bundle = book.research.arms.bundle if item.ammunition else 1
    parts = list(work.cost.parts)
    if bundle > 1:
        parts[0] = replace(parts[0], value=parts[0].value // bundle, why=f"{parts[0].text} for {bundle}")
    if item.doses and find.charges is not None and find.charges < item.doses:
        whole = work.cost.value
        parts.append(Line("Doses gone", whole * find.charges // item.doses - whole, Unit.MONEY))
    return tally("Base cost", parts, Unit.MONEY, why="What it would cost to make.", rule=work.cost.rule)


def asking_price(base: Line, rules: MagicTrade, *, doubled: bool) -> Line:
    """A buyer pays double, and so does whoever buys from the item's maker. A found item sells for its base cost."""
    markup = Line(
        "Of known make", base.value * (rules.asking_times - 1) if doubled else 0, Unit.MONEY, "the base cost again"
    )
    return tally("Price", [*(base.parts or (base,)), markup], Unit.MONEY, rule=RULE)


def makers_fee(base: int, days: int, rules: MagicTrade) -> Line:
    """Due only if the work succeeds."""
    months = Fraction(days, rules.days_a_month)
    by_time = int(months * rules.fee_a_month)
    by_cost = base * rules.fee_times
    why = (
        f"The greater of {gp(rules.fee_a_month)} for each of {figure(float(months))} months ({gp(by_time)}) "
        f"and {rules.fee_times} times the base cost ({gp(by_cost)})."
    )
    return Line("Maker's fee", max(by_time, by_cost), Unit.MONEY, why, "Commissioning Magic Items")

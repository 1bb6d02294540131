"""The cost, time and throws of a magic item (Magic Item Creation; rulings R41 to R43)."""

from fractions import Fraction
from typing import NamedTuple

from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import WHOLE, gp, percent
from acks_desktop.core.names import LONGEST_NAME
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.research.designs import Enchantment, ItemDesign
from acks_desktop.rules.research.work import Trial, Work, cost_line, days_line, days_part, facility_for
from acks_desktop.rules.rulebook import Rulebook

RULE = "Magic Item Creation"


class _Share(NamedTuple):
    """What one throw of an item stands for."""

    name: str
    cost: int
    days: Fraction
    cost_why: str
    days_why: str
    level: int
    facility_level: int
    charged: bool = False


def _effect(effect: Enchantment, charges: int, is_lesser: bool, book: Rulebook) -> _Share:
    """A lesser effect is one that shares the charges of a higher one."""
    items = book.research.items
    level = effect.level
    charged = effect.use == "charged"
    use = items.uses[effect.use]
    number = charges if charged else 1
    rate = items.shared_charges if is_lesser else WHOLE
    each = f" × level {level}"
    if charged:
        each += f" × {count(charges, 'charge')}"
    lessened = f" × {percent(rate)}, since it shares the charges" if is_lesser else ""
    return _Share(
        name=effect.spell,
        cost=items.cost * level * use.times * number * rate // WHOLE,
        days=Fraction(use.days * level * number * rate, WHOLE),
        cost_why=f"{gp(items.cost)}{each}{f' × {use.times} for {use.name.lower()}' if use.times > 1 else ''}{lessened}",
        days_why=f"{use.days} days{each}{lessened}",
        level=level,
        facility_level=level,
        charged=charged,
    )


def _bonus(design: ItemDesign, book: Rulebook) -> _Share:
    arms = book.research.arms
    listed = book.equipment.get(design.base)
    top = max(design.plus, design.versus_plus)
    cost = 0
    days = Fraction(0)
    cost_words = []
    days_words = []
    for plus in range(design.from_plus + 1, top + 1):
        if design.form == "armor":
            months = Fraction(max(1, (listed.armor or listed.shield or 0) if listed and plus == 1 else 0))
        else:
            months = Fraction(listed.price if listed and design.form == "weapon" else arms.price, arms.price)
        rate = arms.restricted if plus > design.plus else WHOLE
        step = arms.costs[plus - 1] * rate // WHOLE
        time = arms.days * months * rate / WHOLE
        cost = cost + step
        days = days + time
        which = f" for +{plus}" + (f" (restricted, so {percent(rate)})" if plus > design.plus else "")
        cost_words.append(gp(step) + which)
        days_words.append(figure(float(time)) + which)
    pace = "the armor's AC at first" if design.form == "armor" else f"the price over {gp(arms.price)}"
    days_why = f"{', '.join(days_words)}: {arms.days} days each, times {pace}"
    return _Share(
        name=f"The +{top} bonus",
        cost=cost,
        days=days,
        cost_why=", ".join(cost_words),
        days_why=days_why,
        level=arms.spell_levels[top - 1],
        facility_level=top,
    )


def _shares(design: ItemDesign, book: Rulebook) -> list[_Share]:
    """The bonus, if there is one, and then the effects in their order."""
    charged = [place for place, effect in enumerate(design.effects) if effect.use == "charged"]
    lesser = set(charged) - {max(charged, key=lambda place: design.effects[place].level, default=None)}
    effects = [_effect(each, design.charges, place in lesser, book) for place, each in enumerate(design.effects)]
    return [_bonus(design, book), *effects] if has_bonus(design) else effects


def has_bonus(design: ItemDesign) -> bool:
    return max(design.plus, design.versus_plus) > design.from_plus


def _level_needed(design: ItemDesign, book: Rulebook) -> int:
    items = book.research.items
    simple = items.forms[design.form].from_level
    return simple if simple and all(each.use == "once" for each in design.effects) else items.lasting_from_level


def item_work(design: ItemDesign, book: Rulebook, *, pattern: str = "", by_alchemist: bool = False) -> Work:
    """`pattern` is "formula" or "sample" if the maker has one."""
    rules = book.research
    shares = _shares(design, book)
    scale = Fraction(rules.items.with_pattern if pattern else WHOLE, WHOLE)
    if by_alchemist:
        scale *= rules.assistants.alchemist_times
    costs = [Line(each.name, each.cost, Unit.MONEY, each.cost_why) for each in shares]
    times = [days_part(each.name, each.days, each.days_why) for each in shares]
    base_cost = sum(each.cost for each in shares)
    base_days = sum((each.days for each in shares), Fraction(0))
    cost = int(base_cost * scale)
    days = base_days * scale
    if scale != 1:
        reason = f"Saved by the {pattern}" if scale < 1 else "More for an alchemist"
        costs.append(Line(reason, cost - base_cost, Unit.MONEY))
        times.append(days_part(reason, days - base_days))
    highest = max((each.level for each in shares if each.charged), default=0)
    short = highest * rules.items.least_charged_days - scale * sum(each.days for each in shares if each.charged)
    if short > 0:
        days += short
        times.append(days_part("Up to the least for charges", short, f"A week for each of {count(highest, 'level')}"))
    eased = rules.items.pattern_level
    trials = tuple(
        Trial(
            each.name,
            Line(f"{percent(eased)} of spell level {each.level}, with a {pattern}", each.level * eased // WHOLE)
            if pattern
            else Line(f"Spell level {each.level}", each.level),
            facility_for(each.facility_level, rules),
            int(each.cost * scale),
        )
        for each in shares
    )
    return Work(
        cost=cost_line(cost, "", RULE, costs),
        days=days_line(days, "", RULE, times),
        trials=trials,
        facility="workshop",
        from_level=_level_needed(design, book),
        rule="Creating Magical Items",
        takes_components=True,
        takes_precious=True,
    )


def usual_name(design: ItemDesign, book: Rulebook) -> str:
    """Such as Wand of Fireball, or Sword +1, +2 versus spellcasters."""
    form = book.research.items.forms[design.form]
    spells = " and ".join(dict.fromkeys(each.spell for each in design.effects))
    name = (
        bases_for(design.form, book)[design.base] if form.arms else "Talisman" if design.form == "misc" else form.name
    )
    if design.plus:
        name += f" +{design.plus}"
    if design.versus_plus:
        name += f"{',' if design.plus else ''} +{design.versus_plus} versus {design.versus}"
    return (f"{name} of {spells}" if spells else name)[:LONGEST_NAME].strip()


def what_took(design: ItemDesign, passed: list[bool]) -> ItemDesign:
    """The item that comes of its throws, each of which gains or loses only its own part (ruling R43)."""
    bonus_took, took = (passed[0], passed[1:]) if has_bonus(design) else (True, passed)
    effects = tuple(effect for effect, held in zip(design.effects, took, strict=True) if held)
    lost = {} if bonus_took else {"plus": 0, "versus": "", "versus_plus": 0}
    charges = design.charges if any(each.use == "charged" for each in effects) else 0
    return design.model_copy(update={"effects": effects, "charges": charges} | lost)


def bases_for(form: str, book: Rulebook) -> dict[str, str]:
    """What can be enchanted as a weapon, armor or ammunition, by key."""
    if form == "ammunition":
        return book.research.arms.ammunition
    return {
        key: each.name
        for key, each in book.equipment.items()
        if (form == "weapon" and each.weapon and each.category == "Weapons")
        or (form == "armor" and (each.armor, each.shield, each.barding) != (None, None, None))
    }

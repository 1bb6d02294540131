"""Drinking a potion, reading a scroll, or spending a charge."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.magic.treasure.actions import save_hoard
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.effects.marks import last_morning
from acks_desktop.campaign.people.health.actions import heal
from acks_desktop.campaign.people.roster.advance_actions import drain_energy
from acks_desktop.campaign.people.roster.builds import languages_of, statistics_of
from acks_desktop.campaign.people.roster.kit import stored_effects
from acks_desktop.campaign.people.roster.magic_items import hidden_traits, keep_hidden_traits
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count
from acks_desktop.rules.combat.lasting import rounds_in
from acks_desktop.rules.roster.build import ABILITIES
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.rules.tables.treasure import Curse, MagicItem
from acks_desktop.rules.treasure.finds import HeldSpell
from acks_desktop.rules.treasure.heroism import added_levels
from acks_desktop.rules.treasure.hoards import gathered, roll_holdings
from acks_desktop.store.tables.roster import TOO_SOON, Character, Condition, Item

RULE = "Magic Item Descriptions"


def _warn_of_user(tx: Tx, owner: Character, item: Item, listed: MagicItem, spell: HeldSpell | None) -> None:
    kind = tx.book.classes[owner.class_key]
    language = hidden_traits(item).language
    magic = kind.magic.kind if kind.magic else "none"
    needs = listed.users or ((spell.magic,) if spell and spell.magic and item.category == "scroll" else ())
    if needs and magic not in needs and owner.class_key not in needs:
        tx.warn(f"{item.name} is of no use to the {kind.name} class ({RULE}).")
    if language and fold(language) not in map(fold, languages_of(owner, statistics_of(tx, owner))):
        tx.warn(f"{item.name} is written in {language}, which {owner.name} does not know (Scrolls).")
    if item.category == "potion" and (last := tx.first(Condition, character_id=owner.id, key="potion")):
        tx.warn(f"If {last.name} is still at work, both fail and {owner.name} is helpless for 3 turns (Potions).")


def _spell(item: Item, name: str) -> HeldSpell | None:
    held = hidden_traits(item).spells
    spells = [each for each in held if not each.spent]
    if held and not spells:
        raise Refusal(f"{item.name} is empty, until a caster refills it.", field="spell")
    found = next((each for each in spells if fold(each.name) == fold(name) or not name), None)
    if name and not found:
        raise Refusal(f"{item.name} does not hold {name}.", field="spell")
    return found


def _take_one(tx: Tx, item: Item) -> Item:
    """One of a stack, so that the rest keep their charges and spells."""
    if item.quantity == 1:
        return item
    item.quantity -= 1
    return tx.add(item.but(id=None, quantity=1))


def _spend(tx: Tx, item: Item, listed: MagicItem, charges: int, spell: HeldSpell | None) -> str:
    item.used = True
    if item.charges is not None:
        if charges > item.charges:
            raise Refusal(f"{item.name} has only {count(item.charges, 'charge')}.", field="charges")
        item = _take_one(tx, item)
        item.charges = left = (item.charges or 0) - charges
        if left or listed.refills or item.category == "sword":
            return f"{left} left"
        if not listed.is_consumed:
            item.name = f"{item.name}, spent"[-120:]
            if item.known_as:
                item.known_as = f"{item.known_as}, spent"[-120:]
            item.sqlmodel_update({"magic_key": "", "category": ""})
            item.sqlmodel_update({"magic": False, "plus": 0, "effects": [], "charges": None, "lore": {}})
            return "it is spent"
    elif spell and listed.refills:
        spells = list((traits := hidden_traits(item)).spells)
        spells[spells.index(spell)] = spell.model_copy(update={"spent": True})
        keep_hidden_traits(item, traits.model_copy(update={"spells": tuple(spells)}))
    elif spell and item.category == "scroll":
        traits = hidden_traits(item)
        item = _take_one(tx, item)
        place = traits.spells.index(spell)
        keep_hidden_traits(
            item, traits.model_copy(update={"spells": traits.spells[:place] + traits.spells[place + 1 :]})
        )
        if len(traits.spells) > 1:
            return f"{count(len(traits.spells) - 1, 'spell')} left"
    if listed.is_consumed:
        tx.delete(_take_one(tx, item))
    return ""


def _curse(tx: Tx, owner: Character, curse: Curse, cup: Cup) -> str:
    effects = list(curse.effects)
    told = curse.name.lower()
    if curse.wound:
        effects += tx.book.health.wounds[curse.wound].effects
    if curse.drains:
        drain_energy(tx, owner.id)
    if curse.loses_item and (owned := tx.all(Item, character_id=owner.id, magic=True)):
        lost = cup.choose(owned)
        told += f" ({lost.name})"
        tx.delete(_take_one(tx, lost))
    if curse.ability:
        effects.append(Effect(target=f"ability.{cup.choose(list(ABILITIES))}", amount=curse.ability))
    if effects:
        name = f"Cursed: {curse.name.lower()}"
        note = "Until remove curse."
        tx.add(Condition(character_id=owner.id, name=name, note=note, effects=stored_effects(effects)))
    return f"cursed: {told}"


def _age(tx: Tx, owner: Character, years: int) -> str:
    rules = tx.book.treasure.magic
    year = tx.calendar.days_in_year
    years *= rules.aging[tx.book.classes[owner.class_key].race] if years > 0 else 1
    if owner.born_day is not None:
        owner.born_day = min(owner.born_day - years * year, max(owner.born_day, tx.today - rules.youngest * year))
    return f"{count(abs(years), 'year')} {'older' if years > 0 else 'younger'}"


def _too_soon(tx: Tx, owner: Character, listed: MagicItem) -> bool:
    """A condition with no effects marks the days until another is safe."""
    name = f"Too soon for another {listed.name}"[:120]
    marks = tx.all(Condition, character_id=owner.id, name=name)
    tx.delete(*marks)
    tx.add(Condition(character_id=owner.id, name=name, key=TOO_SOON, until_day=tx.today + listed.rests))
    return bool(marks)


def _lasting(tx: Tx, owner: Character, listed: MagicItem, known_as: str, cup: Cup) -> str:
    """It is a condition on the sheet."""
    assert listed.turns
    turns = listed.turns.roll(cup)
    lasts = count(turns, "turn")
    rounds = turns * rounds_in("turn", tx.book)
    effects = [*listed.grants, *added_levels(listed, owner.class_key, owner.level, cup, tx.book)]
    if listed.hastes:
        effects.append(Effect(target="movement", amount=statistics_of(tx, owner).movement.exploration.value))
    if listed.rests and _too_soon(tx, owner, listed):
        effects = [each.model_copy(update={"amount": -each.amount}) for each in effects]
        lasts += ", but works backward so soon after the last"
    tx.add(
        Condition(
            character_id=owner.id,
            name=listed.name,
            known_as=known_as,
            key="potion" if listed.category == "potion" and not listed.name.startswith("Oil") else "",
            note=f"For {lasts}. {listed.summary}",
            effects=stored_effects(effects),
            prior_damage=owner.damage if listed.levels else None,
            kind="potion" if listed.category == "potion" else "condition",
            rounds_left=rounds,
            until_day=last_morning(tx, rounds),
        )
    )
    return f"it lasts {lasts}"


def use_item(
    tx: Tx, item_id: int, charges: int = 1, spell: str = "", on_id: int | None = None, real: Sequence[int] = ()
) -> str:
    """Gives what happened, in words. `on_id` is who is healed or dosed, if not the owner."""
    checked({"charges": charges}, {"charges": whole("The number of charges", 1, 1000)})
    item = tx.get(Item, item_id)
    cup = tx.free_cup(real)
    owner = tx.get(Character, item.character_id)
    subject = tx.get(Character, on_id or owner.id)
    chosen = _spell(item, spell)
    curse = hidden_traits(item).curse
    listed = magic_items(tx).get(item.magic_key) or MagicItem(name=item.name, category="misc")
    name = item.name
    known_as = item.known_as
    doses = charges if item.charges else 1
    _warn_of_user(tx, subject if item.category == "potion" else owner, item, listed, chosen)
    results = [f"cast {chosen.name}" if chosen else "", _spend(tx, item, listed, charges, chosen)]
    if listed.heals:
        points = sum(listed.heals.roll(cup) for _ in range(doses))
        results.append(heal(tx, subject.id, points).rstrip("."))
    if listed.deals:
        results.append(
            f"{listed.deals} damage came to {' and '.join(str(listed.deals.roll(cup)) for _ in range(doses))}"
        )
    if listed.turns:
        results.append(_lasting(tx, subject, listed, known_as, cup))
    if listed.years:
        results.append(_age(tx, subject, listed.years))
    if curse is not None:
        results.append(_curse(tx, owner, tx.book.treasure.magic.curses[curse], cup))
    elif listed.cursed and listed.is_consumed:
        results.append(listed.summary.rstrip("."))
    if listed.leads_to:
        save_hoard(tx, f"Where {owner.name}'s map leads"[:120], gathered(roll_holdings(listed.leads_to, cup, tx.book)))
        results.append("its hoard is now under Adventure, on the Treasure tab")
    told = "; ".join(filter(None, (f"{owner.name} used {name}", *results)))
    tx.note("roster", told, Link(Subject.CHARACTER, owner.id), cup.account if cup.faces else "")
    tx.warn(f"{told}.")
    return told


def refill_item(tx: Tx, item_id: int) -> None:
    """Its stored spells are cast into it again, or its day's charges return."""
    item = tx.get(Item, item_id)
    listed = magic_items(tx).get(item.magic_key)
    traits = hidden_traits(item)
    if not (listed and listed.refills):
        raise Refusal(f"{item.name} cannot be refilled.")
    item.charges = listed.charges.highest if listed.charges else None
    keep_hidden_traits(
        item,
        traits.model_copy(update={"spells": tuple(each.model_copy(update={"spent": False}) for each in traits.spells)}),
    )

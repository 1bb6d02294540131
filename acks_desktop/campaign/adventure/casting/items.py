"""The magic items that someone can use, with the charges and uses that are left."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from acks_desktop.campaign.adventure.casting.item_effects import ItemInUse, cautions, works
from acks_desktop.campaign.adventure.casting.offer import Offer, Situation
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.spending import charges_in, uses_left
from acks_desktop.campaign.people.effects.creatures import Creature
from acks_desktop.campaign.people.effects.resolving import Use, resolve
from acks_desktop.campaign.people.effects.scene import C, Scene
from acks_desktop.campaign.people.roster.builds import languages_of, statistics_of
from acks_desktop.campaign.people.roster.magic_items import hidden_traits, listing_of
from acks_desktop.campaign.people.roster.repertoire import invented_ways
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.build import ON_PERSON
from acks_desktop.rules.roster.magic import as_cast, listed_form, ways_of, ways_to_cast
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.amounts import parse_amount
from acks_desktop.rules.tables.treasure import ItemUse, MagicItem
from acks_desktop.rules.treasure.uses import laid_over, level_of, lowest_caster, use_of_held, ways_of_use
from acks_desktop.store.tables.roster import Condition, Item

PREFIX = "item "


def key_of(item_id: int, use: str = "") -> str:
    """Without `use`, it begins the key of each of the item's offers."""
    return f"{PREFIX}{item_id} {use}"


def can_be_used(item: Item, listed: MagicItem) -> bool:
    if listed.ammunition or item.charges == 0:
        return False
    if spells := hidden_traits(item).spells:
        return not all(each.spent for each in spells)
    return bool(listed.does or listed.is_consumed or (item.charges and not listed.guards))


def offers(view: View, situation: Situation) -> Iterator[Offer]:
    owner = situation.user.character
    for item in view.all(Item, character_id=owner.id) if owner else ():
        is_at_hand = item.place in ON_PERSON or not situation.field
        if is_at_hand and (item.magic or item.charges) and can_be_used(item, listed := listing_of(view, item)):
            yield from _of_an_item(view, situation, item, listed)
    yield from _allowed(view, situation.user)


def _of_an_item(view: View, situation: Situation, item: Item, listed: MagicItem) -> Iterator[Offer]:
    spells = {each.name: each for each in hidden_traits(item).spells if not each.spent}
    for spell in spells.values():
        yield _of_a_spell(view, situation, ItemInUse(item, listed, spell))
    for word, use in (listed.does or ({} if spells else {"use": ItemUse(aim="self")})).items():
        name = f"{item.name}: {use.name[:1].lower()}{use.name[1:]}" if use.name else item.name
        held = charges_in(item, listed)
        ways = ways_of_use(use, name, view.book, _unit(item))
        if use.strikes:
            ways = {title: _as_a_blow(way, item, situation.user) for title, way in ways.items()}
        ways = {title: way for title, way in ways.items() if _is_affordable(way, held)}
        chosen = _items_for(view, situation, item, use)
        if use.on_item:
            ways = {title: way.but(way=title) for way in ways.values() for title in chosen}
        if ways:
            level = held if use.is_last and held else level_of(use, view.book)
            reach = use.reach or (view.book.spells[use.spell].range_of(False) if use.spell else "")
            using = ItemInUse(item, listed, others=chosen)
            yield _offer(
                view,
                situation,
                using,
                use,
                word=word,
                name=name,
                ways=ways,
                level=level,
                reach=reach,
                text=listed.summary,
            )


def _of_a_spell(view: View, situation: Situation, using: ItemInUse) -> Offer:
    item = using.item
    spell = using.spell
    assert spell
    use = use_of_held(spell, using.listed, view.book)
    level = lowest_caster(spell, view.book)
    text = using.listed.summary
    reach = ""
    if form := listed_form(spell.name, view.book):
        cast = ways_to_cast(view.book.spells[form.key], form.reversed)
        text = as_cast(view.book.spells[form.key], form.reversed, level)
        reach = view.book.spells[form.key].range_of(form.reversed)
    else:
        cast = ways_of(spell.name, [Ability.model_validate(each) for each in invented_ways(view, spell.name)])
    ways = {title: laid_over(use, way) for title, way in (cast or {spell.name: Ability(aim="self")}).items()}
    name = item.name if item.name.endswith(spell.name) else f"{item.name}: {spell.name}"
    return _offer(
        view, situation, using, use, word=spell.name, name=name, ways=ways, level=level, reach=reach, text=text
    )


def _offer(
    view: View,
    situation: Situation,
    using: ItemInUse,
    use: ItemUse,
    *,
    word: str,
    name: str,
    ways: dict[str, ItemUse],
    level: int,
    reach: str,
    text: str,
) -> Offer:
    item = using.item
    held = charges_in(item, using.listed)
    uses = uses_left(view, item, use, using.spell) if use.per else None
    left = [
        f"{item.quantity} of them" if item.quantity > 1 else "",
        count(held, _unit(item)) if held is not None and use.charges else "",
        "" if uses is None else f"{uses} of {use.uses} left in {use.per}",
        f"seems: {item.known_as}" if item.known_as else "",
    ]
    return Offer(
        key=key_of(item.id, word),
        name=name,
        left=", ".join(filter(None, left)),
        text=" ".join(filter(None, (text, hidden_traits(item).note))),
        ways=ways,
        level=level,
        reach=reach,
        spend=lambda _: None,  # as it works, since a miss or the target can change the cost
        verb="reads" if item.category == "scroll" else "uses",
        known_as=item.known_as,
        works=partial(works, using),
        cautions=partial(cautions, using, situation.user, _objections(view, situation.user, using, uses)),
    )


def _is_affordable(way: ItemUse, held: int | None) -> bool:
    return held is None or min([way.charges, *way.charges_for.values()]) <= held


def _unit(item: Item) -> str:
    return "dose" if item.category == "potion" else "charge"


def _objections(view: View, user: Creature, using: ItemInUse, uses: int | None) -> list[str]:
    item = using.item
    owner = user.character
    assert owner
    language = hidden_traits(item).language
    found = []
    if language and fold(language) not in map(fold, languages_of(owner, statistics_of(view, owner))):
        found.append(f"{item.name} is written in {language}, which {owner.name} does not know (Scrolls).")
    is_for_wearing = item.category == "ring" or (item.category == "misc" and item.effects)
    if is_for_wearing and item.place != "worn":
        found.append(f"{item.name} is not being worn (Magic Item Descriptions).")
    if uses == 0:
        found.append(f"{item.name} has been used as often as it can be for now (Magic Item Descriptions).")
    return found


def _as_a_blow(way: ItemUse, item: Item, wielder: Creature) -> ItemUse:
    strikes = (strike for routine in wielder.profile.routines for strike in routine.strikes)
    if (strike := next((each for each in strikes if each.name == item.name), None)) is None:
        return way.but(touch=True)
    usual = parse_amount(str(strike.dice.plus(strike.bonus.value))) if strike.dice else None
    return way.but(touch=True, throw=strike.throw.value, damage=way.damage or usual, nature=strike.nature)


def _items_for(view: View, situation: Situation, item: Item, use: ItemUse) -> dict[str, int]:
    """The ids of those on which it can be used, by title. 0 is one that no sheet has."""
    found = {}
    for who in (situation.present if use.on_item == "drains" else [situation.user]) if use.on_item else ():
        for other in view.all(Item, character_id=who.character.id) if who.character else ():
            equipment = view.book.equipment.get(other.key)
            suits = {"lends": bool(equipment and equipment.weapon), "drains": other.magic}.get(use.on_item, True)
            if suits and other.id != item.id and other.place in ON_PERSON:
                found[other.name if who is situation.user else f"{other.name}, of {who.name}"] = other.id
    return found | ({"Something that a foe holds": 0} if use.on_item == "drains" else {})


def _allowed(view: View, user: Creature) -> Iterator[Offer]:
    """What a condition lets its bearer do, such as a giant's strength or a ward."""
    for mark in user.marks:
        if mark.ability and mark.ability.allows:
            ability = mark.ability.passed_to(mark.ability.allows)
            yield Offer(
                key=f"{PREFIX}condition {mark.id}",
                name=ability.name,
                left="while it lasts",
                ways={ability.name: ability},
                level=mark.caster_level or 0,
                spend=lambda _: None,
                known_as=view.get(Condition, mark.id).known_as,
                works=partial(_under, mark.id),
            )


def _under(mark_id: int, scene: Scene[C], ability: Ability, targets: Sequence[C], use: Use[C]) -> bool:
    return resolve(scene, ability, targets, replace(use, depends_on=mark_id))

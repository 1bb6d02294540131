"""What using an item does around the resolver's work: potions that mix, curses, maps, and magic on other items."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from acks_desktop.campaign.adventure.casting.staging import befall
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.magic.treasure.actions import save_hoard
from acks_desktop.campaign.magic.treasure.spending import spend
from acks_desktop.campaign.people.effects.creatures import Creature
from acks_desktop.campaign.people.effects.guards import whom_it_strikes
from acks_desktop.campaign.people.effects.laying import Laying
from acks_desktop.campaign.people.effects.marks import store
from acks_desktop.campaign.people.effects.resolving import Use, resolve
from acks_desktop.campaign.people.effects.scene import C, Scene
from acks_desktop.campaign.people.roster.advance_actions import drain_energy
from acks_desktop.campaign.people.roster.happenings import PutOn
from acks_desktop.campaign.people.roster.magic_items import (
    disenchant,
    hidden_traits,
    listing_of,
    restore_alignment,
    take_one,
)
from acks_desktop.rules.combat.lasting import roll_rounds, spoken
from acks_desktop.rules.combat.profile import Mark
from acks_desktop.rules.roster.build import ABILITIES
from acks_desktop.rules.tables.abilities import TOO_SOON, Ability
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.rules.tables.treasure import Curse, ItemUse, MagicItem
from acks_desktop.rules.treasure.finds import HeldSpell
from acks_desktop.rules.treasure.heroism import added_levels
from acks_desktop.rules.treasure.hoards import gathered, roll_holdings
from acks_desktop.store.tables.roster import Item

POTION = "potion"


@dataclass(frozen=True)
class ItemInUse:
    item: Item
    listed: MagicItem
    spell: HeldSpell | None = None
    others: Mapping[str, int] = field(default_factory=dict)  # the ids of the items that it can be used on, by title


def _drinker(using: ItemInUse, ability: Ability, user: C, targets: Sequence[C]) -> C | None:
    if using.item.category != POTION or using.listed.name.startswith("Oil"):
        return None
    return targets[0] if ability.helps and ability.aim == "one" and targets else user


def _at_work_in(drinker: Creature | None, ability: Ability) -> list[Mark]:
    """The potions that another would spoil."""
    marks = drinker.marks if drinker else ()
    return [each for each in marks if each.kind == POTION and each.key not in ability.cancels]


def cautions(
    using: ItemInUse, user: Creature, known: Sequence[str], ability: Ability, targets: Sequence[Creature]
) -> list[str]:
    """`known` are those that do not depend on the targets."""
    drinker = _drinker(using, ability, user, targets)
    who = (drinker or user).character
    found = list(known)
    needs = using.listed.users
    if using.spell and using.spell.magic and using.item.category == "scroll":
        needs = needs or (using.spell.magic,)
    if who and needs:
        kind = user.book.classes[who.class_key]
        if who.class_key not in needs and not (kind.magic and kind.magic.kind in needs):
            found.append(f"{using.item.name} is of no use to the {kind.name} class (Magic Item Descriptions).")
    if drinker and (earlier := _at_work_in(drinker, ability)):
        sick = user.book.treasure.magic.mixed_potions
        found.append(f"{earlier[0].name} is still at work: both fail, and {drinker.name} is sick for {sick} (Potions).")
    return found


def works(using: ItemInUse, scene: Scene[C], way: Ability, targets: Sequence[C], use: Use[C]) -> bool:
    """Gives whether any target was open to it."""
    assert isinstance(way, ItemUse) and use.by
    user = use.by
    if using.item.category == "rod" and user.mark("negated"):
        scene.say(f"{using.item.name} is stilled, and does nothing.", "miss")
        return True
    costs = (cost for kind, cost in way.charges_for.items() if targets and targets[0].profile.is_among([kind]))
    way = way.but(charges=next(costs, way.charges))
    if way.strikes:
        before = [who.hp for who in targets]
        reached = resolve(scene, way, targets, use)
        if before != [who.hp for who in targets]:
            spend(scene.tx, using.item, using.listed, way, None, scene.cup)
        return reached
    drinker = _drinker(using, way, user, targets)
    curse = hidden_traits(using.item).curse
    if way.on_item and not _use_on_item(scene, way, using.others[way.way], use):
        return True
    if not way.is_free:
        spend(scene.tx, using.item, using.listed, way, using.spell, scene.cup)
    if drinker and (earlier := _at_work_in(drinker, way)):
        scene.end(drinker, earlier)
        resolve(scene, Ability(inflicts="queasy", lasts=scene.book.treasure.magic.mixed_potions), [drinker], Use())
        return True
    if curse is not None:
        _curse(scene, user, scene.book.treasure.magic.curses[curse])
    if using.listed.leads_to:
        holdings = gathered(roll_holdings(using.listed.leads_to, scene.cup, scene.book))
        save_hoard(scene.tx, f"Where {user.name}'s map leads"[:120], holdings)
        scene.say("Its hoard is now under Adventure, on the Treasure tab.")
    if way.on_item:
        return True
    if way.sustains:
        return _sustain(scene, way, targets, replace(use, kind=POTION if drinker else ""))
    if drinker and list(targets) == [drinker]:
        use = replace(use, kind=POTION)
    if targets:
        way = _as_it_suits(scene, using.listed, way, targets[0])
    return resolve(scene, way, targets, use)


def _as_it_suits(scene: Scene[C], listed: MagicItem, way: ItemUse, who: C) -> ItemUse:
    """With the levels that it lends, or backward if it comes too soon after the last."""
    if listed.levels and who.character:
        lent = added_levels(listed, who.character.class_key, who.character.level, scene.cup, scene.book)
        way = way.but(effects=(*way.effects, *lent))
    if listed.rests and who.character:
        wait = Mark(TOO_SOON, f"Too soon for another {listed.name}"[:120], "condition")
        if any(each.name == wait.name for each in who.marks):
            scene.say("It works backward, so soon after the last.", "miss")
            way = way.but(effects=tuple(each.model_copy(update={"amount": -each.amount}) for each in way.effects))
        scene.lay(who, wait, until_day=scene.tx.today + listed.rests)
    return way


def _sustain(scene: Scene[C], way: ItemUse, targets: Sequence[C], use: Use[C]) -> bool:
    assert use.by
    on_others = way.but(lasts=None)
    own = Ability(name=way.name, magic=True, lasts=way.lasts, allows=on_others)
    Laying(scene, own, use.by, use.level, use.kind, use.known_as).on(use.by)
    resolve(scene, on_others, targets, replace(use, kind="", depends_on=use.by.marks[-1].id))
    return True


def _use_on_item(scene: Scene[C], way: ItemUse, item_id: int, use: Use[C]) -> bool:
    """Gives whether it touched it."""
    tx = scene.tx
    user = use.by
    assert user and user.character and user.profile.attack
    other = tx.get(Item, item_id) if item_id else None
    is_a_foes = not any(
        who.character and other and who.character.id == other.character_id
        for who in scene.creatures
        if who.side == user.side
    )
    if is_a_foes:
        needs = user.profile.attack
        die = scene.cup.roll(20)
        hits = die == 20 or (die > 1 and die >= needs.value)
        scene.say(f"{user.name} {'touches' if hits else 'misses'} it ({die} against {needs.text}).")
        if not hits:
            return False
    rounds = roll_rounds(way.lasts, use.level, scene.cup, scene.book) if way.lasts else 0
    if way.on_item == "drains":
        scene.say(f"{other.name if other else 'It'} is magical no more.", "fall")
        if other:
            restore_alignment(tx, other)
            disenchant(take_one(tx, other), "drained")
    elif other and way.on_item == "devours":
        scene.say(f"{other.name} is gone for good in {spoken(rounds, scene.book)}.", "fall")
        tx.delete(other)
    elif other:
        effects = tuple(each.model_copy(update={"situation": ""}) for each in way.effects)
        mark = Mark(
            "", f"{way.name} on {(other.known_as or other.name).lower()}"[:120], "spell", rounds, effects=effects
        )
        store(tx, mark, character_id=user.character.id, item_id=other.id, known_as=use.known_as)
        scene.say(f"{mark.name}, for {spoken(rounds, scene.book)}.", "note")
    return True


def _curse(scene: Scene[C], who: C, curse: Curse) -> None:
    assert who.character
    tx = scene.tx
    ability = Ability(name=f"Cursed: {curse.name.lower()}", nature=("curse",))
    if not whom_it_strikes(scene, ability, who, None):
        return
    scene.say(f"{who.name} is cursed: {curse.name.lower()}.", "fall")
    effects = [*curse.effects, *(scene.book.health.wounds[curse.wound].effects if curse.wound else ())]
    if curse.drains:
        drain_energy(tx, who.character.id)
    if curse.loses_item and (owned := tx.all(Item, character_id=who.character.id, magic=True)):
        lost = scene.cup.choose(owned)
        scene.say(f"{lost.name} is lost.")
        tx.delete(take_one(tx, lost))
    if curse.ability:
        effects.append(Effect(target=f"ability.{scene.cup.choose(list(ABILITIES))}", amount=curse.ability))
    if effects:
        scene.lay(who, Mark("", ability.name, "curse", effects=tuple(effects)), note="Until remove curse.")


def strike_the_wearer(tx: Tx, worn: PutOn) -> None:
    item = worn.item
    for use in listing_of(tx, item).does.values():
        if use.when_put_on:
            ability = use.but(name=item.name, magic=True)
            befall(tx, f"{item.name} is put on.", ability, [item.character_id], Use(known_as=item.known_as))

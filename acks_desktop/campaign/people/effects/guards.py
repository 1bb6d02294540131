"""Items that stop magic on its way to their owners."""

from collections.abc import Iterator, Sequence

from acks_desktop.campaign.people.effects.scene import C, Scene
from acks_desktop.campaign.people.roster.magic_items import count_on, disenchant, listing_of, take_one, wait_on
from acks_desktop.core.names import slug
from acks_desktop.core.numbers import count
from acks_desktop.rules.combat.lasting import roll_rounds, rounds_in
from acks_desktop.rules.roster.build import ON_PERSON
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.treasure import Guard
from acks_desktop.store.tables.roster import Item


def _guarding(scene: Scene[C], who: C, words: Sequence[str]) -> Iterator[tuple[Item, Guard]]:
    for item in scene.tx.all(Item, character_id=who.character.id, magic=True) if who.character else ():
        guard = listing_of(scene.tx, item).guards
        is_ready = item.charges != 0 and item.place in (("worn",) if item.category == "ring" else ON_PERSON)
        if guard and is_ready and not set(guard.against).isdisjoint(words):
            yield item, guard


def _spend(scene: Scene[C], item: Item, charges: int) -> None:
    if item.charges is not None:
        item = take_one(scene.tx, item)
        item.charges = (item.charges or 0) - charges
        if not item.charges:
            scene.say(f"{item.name} is spent.", "note")
            disenchant(item)


def whom_it_strikes(scene: Scene[C], ability: Ability, who: C, caster: C | None) -> C | None:
    """Its target, nobody, or the `caster` of a spell that is turned."""
    is_hostile_spell = caster is not None and caster is not who and not ability.helps
    words = [*ability.natures, slug(ability.name), "spell" if is_hostile_spell else ""]
    for item, guard in _guarding(scene, who, words):
        if not guard.by_points:
            scene.say(f"{item.name} {'turns back' if guard.reflects else 'absorbs'} {ability.name.lower()}.", "good")
            _spend(scene, item, 1)
            return caster if guard.reflects else None
    return who


def points_let_through(scene: Scene[C], who: C, points: int, natures: Sequence[str]) -> int:
    for item, guard in _guarding(scene, who, natures) if points else ():
        if guard.by_points and not wait_on(scene.tx, item, f"{item.name} has collapsed"):
            soaked = min(points, item.charges or points)
            scene.say(f"{item.name} absorbs {count(soaked, 'point')}.", "good")
            _spend(scene, item, soaked)
            if guard.most_a_turn:
                _strain(scene, item, guard, soaked)
            return points - soaked
    return points


def _strain(scene: Scene[C], item: Item, guard: Guard, points: int) -> None:
    taken = count_on(scene.tx, item, f"{item.name} is strained", points, rounds_in("turn", scene.book)).number
    if guard.breaks_over and taken > guard.breaks_over:
        scene.say(f"{item.name} is destroyed.", "fall")
        disenchant(take_one(scene.tx, item), "destroyed")
    elif guard.rests and taken > guard.most_a_turn:
        scene.say(f"{item.name} collapses, for {guard.rests}.", "fall")
        count_on(scene.tx, item, f"{item.name} has collapsed", 1, roll_rounds(guard.rests, 0, scene.cup, scene.book))

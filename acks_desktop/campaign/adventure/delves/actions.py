"""Entering and leaving a dungeon, passing turns, and lighting lights."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from acks_desktop.campaign.adventure.delves.exploring import Explorers, put_on_level
from acks_desktop.campaign.adventure.delves.turns import delve_of, log, spend_turns
from acks_desktop.campaign.adventure.encounters.actions import DEEPEST, MODIFIER
from acks_desktop.campaign.adventure.floor_plans.keeping import level_at_depth, levels_of
from acks_desktop.campaign.adventure.travel.supplies import packed
from acks_desktop.campaign.adventure.world.lairs import dungeon_of
from acks_desktop.campaign.adventure.world.rooms import depth_of
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, one_of, whole
from acks_desktop.campaign.magic.research.queue import start_work
from acks_desktop.campaign.people.effects.marks import store
from acks_desktop.campaign.people.parties.adventuring import Cups, leave_encounters, record
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.roster.item_actions import remove_item
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count
from acks_desktop.rules.combat.profile import Mark
from acks_desktop.rules.floor_plans.plan import FeatureKind
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.rules.treasure.hoards import usual_weight
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.maps import Site
from acks_desktop.store.tables.roster import Condition, Item, Party
from acks_desktop.store.tables.travel import Journey
from acks_desktop.store.tables.world import Locale

MOST_TURNS = 1000
_CHECKS: dict[str, Check] = {
    "name": clean_name,
    "level": whole("The dungeon level", 1, DEEPEST),
    "modifier": MODIFIER,
    "throws": bool,
}


class DelveChanges(TypedDict, total=False):
    name: str
    level: int
    modifier: int
    throws: bool


def enter_dungeon(tx: Tx, party_id: int, name: str, level: int = 1, *, at_the_entrance: bool = True) -> None:
    """`level` is as the tables count it. A dungeon of that name which is keyed is played on its plans."""
    party = tx.get(Party, party_id)
    if delve := tx.first(Delve, party_id=party_id):
        raise Refusal(f"{party.name} is already in {delve.name}.")
    delve = tx.add(Delve(party_id=party_id, **checked({"name": name, "level": level}, _CHECKS)))
    record(tx, party_id, f"{party.name} entered {delve.name}", tab=Subject.DELVE)
    start_work(tx)
    if locale := dungeon_of(tx, delve):
        _make_known(tx, party_id, locale)
    if at_the_entrance and locale and (levels := levels_of(tx, locale.id)):
        nearest = min(levels, key=lambda each: abs(depth_of(locale, each) - delve.level))
        put_on_level(tx, delve, locale.id, nearest, "up")


def _make_known(tx: Tx, party_id: int, locale: Locale) -> None:
    """A party that has come to its hex and gone in has it on the players' map."""
    if tx.first(Journey, party_id=party_id, map_id=locale.map_id, col=locale.col, row=locale.row):
        for site in tx.all(Site, map_id=locale.map_id, col=locale.col, row=locale.row, name=locale.name):
            site.secret = False


def _find_plan(tx: Tx, delve: Delve, stairs: FeatureKind) -> None:
    locale = dungeon_of(tx, delve)
    delve.sqlmodel_update({"floor_id": None, "room_id": None})
    if locale and (level := level_at_depth(tx, locale, delve.level)):
        put_on_level(tx, delve, locale.id, level, stairs)


def edit_delve(tx: Tx, party_id: int, **changes: Unpack[DelveChanges]) -> None:
    delve = delve_of(tx, party_id)
    level = delve.level
    name = delve.name
    delve.sqlmodel_update(checked(changes, _CHECKS))
    if delve.level != level:
        log(tx, delve, f"{'Down' if delve.level > level else 'Up'} to level {delve.level}")
    if delve.name != name:
        delve.floor_id = None
    if (delve.name, delve.level) != (name, level):
        _find_plan(tx, delve, "down" if delve.level < level else "up")


def leave_dungeon(tx: Tx, party_id: int) -> None:
    delve = delve_of(tx, party_id)
    record(
        tx,
        party_id,
        f"{tx.get(Party, party_id).name} left {delve.name} after {count(delve.turn, 'turn')}",
        tab=Subject.DELVE,
    )
    leave_encounters(tx, party_id)
    tx.delete(delve, *tx.all(Condition, party_id=party_id, kind="light"))


def pass_turns(tx: Tx, party_id: int, turns: int = 1, resting: bool = False, real: Sequence[int] = ()) -> bool:
    """Gives whether something was met. The real dice are the throws for wandering monsters."""
    checked({"turns": turns}, {"turns": whole("The number of turns", 1, MOST_TURNS)})
    doing = "Rested" if resting else "Explored"
    return spend_turns(tx, delve_of(tx, party_id), turns, doing, Cups(tx, {"encounter": real}, "real"), resting=resting)


def camp(tx: Tx, party_id: int, real: Sequence[int] = ()) -> bool:
    """It rests until its next day below begins, when it eats. Gives whether something was met."""
    delve = delve_of(tx, party_id)
    a_day = tx.book.travel.dungeon.turns_a_day
    return pass_turns(tx, party_id, a_day - (delve.turn + delve.interrupted) % a_day, True, real)


def _open_bundle(tx: Tx, bundle: Item, name: str, uses: int) -> None:
    """One is taken, and the rest stay on the sheet."""
    if uses > 1:
        weight = usual_weight("gear", tx.book) // uses
        tx.add(Item(character_id=bundle.character_id, name=name, quantity=uses - 1, place=bundle.place, weight=weight))
    remove_item(tx, bundle.id, 1)


def kindle(tx: Tx, party_id: int, kind: str) -> None:
    """Its fuel comes off a sheet. A party that has none is warned."""
    delve = delve_of(tx, party_id)
    lights = tx.book.travel.dungeon.lights
    company = company_of(tx, party_id)
    light = lights[one_of("a kind of light", lights)(kind)]
    if light.needs and company.owned(light.needs) <= len(tx.all(Condition, party_id=party_id, key=kind)):
        tx.warn(f"The party has no {tx.book.equipment[light.needs].name.lower()} that is not already alight.")
    spare = delve.spare.get(kind, 0)
    if light.fuel and not spare:
        loose = next((item for item in packed(tx, company, "") if item.name == light.name), None)
        bundle = max(packed(tx, company, light.fuel), key=lambda item: item.quantity, default=None)
        if loose:
            remove_item(tx, loose.id, 1)
        elif bundle:
            _open_bundle(tx, bundle, light.name, light.uses)
        else:
            tx.warn(f"Nobody has any {tx.book.equipment[light.fuel].name} on their sheet.")
    delve.spare = delve.spare | {kind: max(0, spare - 1)}
    burning = light.turns * tx.book.travel.dungeon.rounds_a_turn
    store(
        tx,
        Mark(kind, light.name, "light", burning, effects=(Effect(target="light", amount=light.feet),)),
        party_id=party_id,
    )
    log(tx, delve, f"Lit a {light.name.lower()}, for {count(light.turns, 'turn')}")
    if party := Explorers.of(tx, delve):
        party.look_from([delve.square])

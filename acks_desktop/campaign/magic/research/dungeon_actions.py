"""Digging, baiting and harvesting a mage's dungeons."""

from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, money, one_of, whole
from acks_desktop.campaign.magic.research import dungeons
from acks_desktop.campaign.magic.research.arrivals import denizen_for, described
from acks_desktop.campaign.magic.research.stock_actions import MOST_PARTS, add_parts
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import MOST, gp
from acks_desktop.core.names import clean_name
from acks_desktop.rules.research.dungeons import digging, most_lairs
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.research import Denizen, SanctumDungeon
from acks_desktop.store.tables.roster import Character

MOST_ROOMS = 3000


class DungeonChanges(TypedDict, total=False):
    name: str
    terrain: str
    rooms: int
    hired: bool


def _checks(tx: Tx) -> dict[str, Check]:
    return {
        "name": clean_name,
        "terrain": one_of("a terrain", tx.book.maps.terrains),
        "rooms": whole("The number of rooms", 1, MOST_ROOMS),
        "hired": bool,
    }


def dig_dungeon(
    tx: Tx,
    character_id: int,
    name: str,
    terrain: str,
    rooms: int,
    squares: int,
    domain_id: int | None = None,
    *,
    fittings: int = 0,
    standing: bool = False,
) -> int:
    """`squares` are 10' cubes, of rooms and corridors. One that is `standing` was dug and paid for before."""
    owner = tx.get(Character, character_id)
    if domain_id is None:
        raise Refusal("A dungeon is dug in a domain. Found one first.", field="domain_id")
    domain = tx.get(Domain, domain_id)
    values = checked({"name": name, "terrain": terrain, "rooms": rooms}, _checks(tx))
    checks = {
        "squares": whole("The number of squares", rooms, 100 * MOST_ROOMS),
        "fittings": money("The fittings", 0, 10**10),
    }
    checked({"squares": squares, "fittings": fittings}, checks)
    cost, days = digging(squares, fittings, tx.book)
    due_day = tx.today + (dungeons.days_between_checks(tx, domain_id) if standing else days.value)
    dungeon = tx.add(
        SanctumDungeon(
            character_id=character_id,
            domain_id=domain_id,
            cost=cost.value,
            finished=standing,
            due_day=due_day,
            **values,
        )
    )
    if domain.ruler_id != character_id:
        tx.warn(f"{owner.name} does not rule {domain.name} (Constructing a Dungeon).")
    if not standing:
        purses.spend(tx, owner.purse_id, owner.name, cost.value, f"Digging {dungeon.name}")
        text = f"{owner.name} paid {gp(cost.value)} and began to dig {dungeon.name}"
        tx.note("research", text, dungeons.link_to(dungeon), cost.account())
    return dungeon.id


def edit_dungeon(tx: Tx, dungeon_id: int, **changes: Unpack[DungeonChanges]) -> None:
    dungeon = tx.get(SanctumDungeon, dungeon_id)
    dungeon.sqlmodel_update(checked(changes, _checks(tx)))
    dungeons.weigh_on_domain(tx, dungeon.domain_id)


def delete_dungeon(tx: Tx, dungeon_id: int) -> None:
    dungeon = tx.get(SanctumDungeon, dungeon_id)
    dungeons.remove_dungeon(tx, dungeon)
    tx.note("research", f"{dungeon.name} was sealed", dungeons.link_to(dungeon))


def set_bait(tx: Tx, dungeon_id: int, character_id: int, bait: int) -> None:
    """The treasure that lies unclaimed. The difference comes from a character's purse, or goes back with no XP."""
    dungeon = tx.get(SanctumDungeon, dungeon_id)
    owner = tx.get(Character, character_id)
    more = checked({"bait": bait}, {"bait": money("The bait")})["bait"] - dungeon.bait
    purses.spend(
        tx, owner.purse_id, owner.name, more, f"Bait {'for' if more > 0 else 'taken back from'} {dungeon.name}"
    )
    dungeon.bait = bait


def add_denizens(tx: Tx, dungeon_id: int, monster: str, number: int) -> int:
    """Those that are already there, or that the mage brings."""
    dungeon = tx.get(SanctumDungeon, dungeon_id)
    monsters = bestiary(tx)
    checked({"number": number}, {"number": whole("The number", 1, MOST_PARTS)})
    if len(dungeons.lairs_of(tx, dungeon_id)) >= most_lairs(dungeon.rooms, tx.book.research.dungeons):
        tx.warn(f"{dungeon.name} is full (Populating a Dungeon).")
    denizen = tx.add(denizen_for(dungeon, monsters[monsters.key_of(monster, "monster")], number))
    dungeons.weigh_on_domain(tx, dungeon.domain_id)
    return denizen.id


def harvest(
    tx: Tx, denizen_id: int, character_id: int, number: int, bounty: int = 0, *, for_parts: bool = True
) -> None:
    """`bounty` is paid for each. The treasure of a lair that is emptied is bait again."""
    denizen = tx.get(Denizen, denizen_id)
    dungeon = tx.get(SanctumDungeon, denizen.dungeon_id)
    checks = {"number": whole("The number", 1, denizen.number), "bounty": money("The bounty", 0, MOST // MOST_PARTS)}
    checked({"number": number, "bounty": bounty}, checks)
    if for_parts:
        kind: dict[str, Any] = {"monster_key": denizen.monster_key, "abilities": denizen.abilities}
        add_parts(tx, character_id, denizen.name, denizen.xp_each, number, price=bounty * number, **kind)
    else:
        tx.note("research", f"{dungeon.name} lost {described(denizen.but(number=number))}", dungeons.link_to(dungeon))
    if number == denizen.number:
        dungeon.bait += denizen.treasure
        tx.delete(denizen)
    else:
        denizen.number -= number
    dungeons.weigh_on_domain(tx, dungeon.domain_id)

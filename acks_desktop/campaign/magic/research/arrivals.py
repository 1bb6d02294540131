"""Monsters and adventurers coming to a mage's dungeon, on the clock (Populating a Dungeon; ruling R50)."""

from acks_desktop.campaign.base.decisions import ask
from acks_desktop.campaign.base.topic import Choice, Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.magic.research.dungeons import (
    ARRIVAL_KIND,
    RAID_KIND,
    days_between_checks,
    lairs_of,
    link_to,
    strength,
    weigh_on_domain,
)
from acks_desktop.core.dice import Cup
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.bestiary.groups import roll_group
from acks_desktop.rules.encounters.wandering import wilderness_entry
from acks_desktop.rules.research.dungeons import lair_chance, most_lairs
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.monster_notation import plural
from acks_desktop.store.tables.campaign import Decision
from acks_desktop.store.tables.research import Denizen, SanctumDungeon

_ADVENTURERS = ("men_", "dwarf", "elf")


def described(denizen: Denizen) -> str:
    return count(denizen.number, denizen.name, plural(denizen.name))


def denizen_for(dungeon: SanctumDungeon, monster: Monster, number: int) -> Denizen:
    return Denizen(
        dungeon_id=dungeon.id,
        monster_key=monster.key,
        name=monster.name,
        number=number,
        xp_each=monster.xp,
        abilities=monster.hit_dice.stars,
        alignment=monster.alignment,
    )


def _usual_treasure(tx: Tx, monster_key: str) -> int:
    monster = tx.book.monsters.get(monster_key)
    return sum(tx.book.treasure.types[letter].average for letter in monster.treasure) if monster else 0


def _move_in(tx: Tx, dungeon: SanctumDungeon, denizen: Denizen, standing: str, how: str) -> None:
    """It claims bait, up to the usual treasure of its kind."""
    claimed = min(dungeon.bait, _usual_treasure(tx, denizen.monster_key))
    denizen.standing = standing
    denizen.treasure = denizen.treasure + claimed
    dungeon.bait = dungeon.bait - claimed
    tx.add(denizen)
    detail = f"They are worth {figure(strength(denizen))} XP." + (
        f" They claim {gp(claimed)} of the bait." if claimed else ""
    )
    tx.note("research", f"{dungeon.name}: {described(denizen)} {how}", link_to(dungeon), detail)
    weigh_on_domain(tx, dungeon.domain_id)


def _arrive(tx: Tx, dungeon: SanctumDungeon, column: str, cup: Cup) -> str:
    """Gives what came of it."""
    entry = wilderness_entry(column, cup, tx.book)
    rules = tx.book.research.dungeons
    if not entry.monster or entry.monster.startswith(_ADVENTURERS):
        tx.note("research", f"{dungeon.name}: adventurers came ({entry.name})", link_to(dungeon))
        if lairs_of(tx, dungeon.id) and not tx.first(Decision, kind=RAID_KIND, subject_id=dungeon.id):
            ask(tx, RAID_KIND, dungeon.id, f"Adventurers ({entry.name}) have come to clear {dungeon.name}.")
        return "adventurers"
    monster = tx.book.monsters[entry.monster]
    chance = lair_chance(monster.in_lair, _usual_treasure(tx, monster.key), dungeon.bait, rules)
    if cup.roll(100) > chance:
        return f"{monster.name} passed by, with {chance}% to stay"
    group = roll_group(monster, "wilderness", cup, tx.book, in_lair=False)
    denizen = denizen_for(dungeon, monster, max(1, group.fighters))
    lairs = lairs_of(tx, dungeon.id)
    if len(lairs) < most_lairs(dungeon.rooms, rules):
        _move_in(tx, dungeon, denizen, "lair", "made a lair")
        return f"{described(denizen)} made a lair"
    if strength(denizen) <= strength(lairs[-1]):
        return f"{described(denizen)} found no room"
    denizen.standing = "waiting"
    question = f"{dungeon.name} is full. Do {described(denizen)} drive out its weakest lair, of {described(lairs[-1])}?"
    ask(tx, ARRIVAL_KIND, tx.add(denizen).id, question)
    return f"{described(denizen)} want a lair"


def _check(tx: Tx, dungeon: SanctumDungeon) -> None:
    """The first die is the encounter throw."""
    column = tx.book.maps.terrains[dungeon.terrain].encounters
    cup = tx.cup("dungeon", dungeon.id)
    throw = tx.book.maps.encounters[column].throw
    if cup.roll(6) >= throw:
        result = _arrive(tx, dungeon, column, cup)
        tx.log_roll(cup, f"Encounter throw at {dungeon.name}: {result}", link_to(dungeon))
    else:
        result = "nothing came"
    tx.offer_roll("dungeon", dungeon.id, cup, f"{dungeon.name}: encounter on {throw}+", result)


def _run(tx: Tx) -> None:
    for (dungeon_id,) in tx.rows("SELECT id FROM sanctumdungeon WHERE due_day <= ? ORDER BY id", tx.today):
        dungeon = tx.get(SanctumDungeon, dungeon_id)
        dungeon.due_day = tx.today + days_between_checks(tx, dungeon.domain_id)
        if dungeon.finished:
            _check(tx, dungeon)
        else:
            dungeon.finished = True
            tx.note("research", f"{dungeon.name} is dug, and open to monsters", link_to(dungeon))


def _settle(tx: Tx, denizen_id: int, option: str) -> None:
    denizen = tx.get(Denizen, denizen_id)
    dungeon = tx.get(SanctumDungeon, denizen.dungeon_id)
    lairs = lairs_of(tx, denizen.dungeon_id)
    if option != "leave" and len(lairs) < most_lairs(dungeon.rooms, tx.book.research.dungeons):
        _move_in(tx, dungeon, denizen, "lair", "made a lair")
    elif option == "subjugate":
        _move_in(tx, dungeon, denizen, "master", f"enslaved {described(lairs[-1])}")
    elif option == "displace" and strength(denizen) > strength(lairs[-1]):
        denizen.treasure = lairs[-1].treasure
        tx.delete(lairs[-1])
        _move_in(tx, dungeon, denizen, "lair", f"drove out {described(lairs[-1])}")
    else:
        tx.delete(denizen)


def _raid(tx: Tx, dungeon_id: int, option: str) -> None:
    dungeon = tx.get(SanctumDungeon, dungeon_id)
    lairs = lairs_of(tx, dungeon_id)
    if option == "cleared" and lairs:
        text = f"{dungeon.name}: adventurers slew {described(lairs[-1])}"
        tx.note(
            "research", text + (f", and took {gp(lairs[-1].treasure)}" if lairs[-1].treasure else ""), link_to(dungeon)
        )
        tx.delete(lairs[-1])
        weigh_on_domain(tx, dungeon.domain_id)


ARRIVALS = Phase(lambda view: view.value("SELECT min(due_day) FROM sanctumdungeon"), _run)
CHOICES = (
    Choice(
        ARRIVAL_KIND, Denizen, {"displace": "Drive them out", "subjugate": "Enslave them", "leave": "Move on"}, _settle
    ),
    Choice(
        RAID_KIND, SanctumDungeon, {"played": "Settled at the table", "cleared": "They clear the weakest lair"}, _raid
    ),
)

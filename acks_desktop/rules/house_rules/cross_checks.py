"""What one rule table needs of another. What a table needs of itself is in its type."""

from collections.abc import Callable, Iterator
from typing import Any, get_args

from acks_desktop.core.constraints import require, require_in
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.overlay import Key, dotted, everything_in, wrong
from acks_desktop.core.schema import Misfit, validated
from acks_desktop.rules.bestiary.groups import bands_of
from acks_desktop.rules.combat.sense import require_sense, require_sound_uses
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import DragonAbility, Harm, Special
from acks_desktop.rules.tables.talents import Talent
from acks_desktop.rules.treasure.finds import table_of

_PROPERTIES = {"class_powers": "powers", "wounds": "health", "terrain": "maps"}


def check_tables(book: Rulebook) -> None:
    """Refuses changed tables that do not have their types, or do not fit the others."""
    changed = dict.fromkeys(key[0] for key in book.changes)
    for table in changed:
        try:
            getattr(book, _PROPERTIES.get(table, table))
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise wrong((table,), f"its entries do not fit together ({error})") from None
    for check, tables in _CHECKS.items():
        if not tables.isdisjoint(changed):
            try:
                check(book)
            except Misfit as misfit:
                raise wrong(misfit.key, misfit.cause) from None


def _values(book: Rulebook, *tables: str) -> Iterator[tuple[Key, Any]]:
    for table in tables:
        yield from everything_in(book.table(table), (table,))


def _followers_can_be_hired(book: Rulebook) -> None:
    for name, table in book.strongholds.followers.tables.items():
        for roll, row in table.items():
            key = ("strongholds", "followers", "tables", name, roll, 1)
            require_in(row[0], book.hirelings.kinds, "hirelings.kinds", *key)


def _ruffians_have_wages(book: Rulebook) -> None:
    for word in book.guilds.ruffians:
        require_in(word, book.hirelings.kinds, "hirelings.kinds", "guilds", "ruffians", word)
        require(book.hirelings.kinds[word].wages, "a ruffian needs a wage", "hirelings", "kinds", word, "wages")


def _students_can_be_found(book: Rulebook) -> None:
    highest = book.characters.ability_roll.highest
    cause = f"no one rolls more than {highest}"
    require(book.research.sanctums.least_intelligence <= highest, cause, "research", "sanctums", "least_intelligence")


def _adventurers_have_levels_and_treasure(book: Rulebook) -> None:
    npcs = book.encounters.npcs
    for roll, word in npcs.classes.items():
        is_levelled = word in book.classes and book.classes[word].first_level > 0
        require(is_levelled, "it must be a class that starts at level 1", "encounters", "npcs", "classes", roll)
    for level, purse in npcs.treasure.items():
        key = ("encounters", "npcs", "treasure", level, "letter")
        require_in(purse.letter, book.treasure.types, "treasure.types", *key)


def _monsters_name_what_exists(book: Rulebook) -> None:
    for key, value in _values(book, "monsters", "dragons"):
        if key[-2:-1] == ("treasure",):
            require_in(value, book.treasure.types, "treasure.types", *key)
        elif key[-3:-2] == ("company",) and key[-1] == "monster" and value:
            require(book.monsters.family(value), f"“{value}” is not a monster", *key)
        elif key[-2:-1] == ("shoots",):
            weapon = key[-1] in book.equipment and book.equipment[key[-1]].weapon
            require(weapon and weapon.ranges, "it must be a weapon that has ranges", *key)
        elif key[-3:-1] == ("casts", "daily"):
            require_in(key[-1], book.spells, "the spells", *key)
        elif key[-2:] == ("casts", "like"):
            require(value in book.classes and book.classes[value].magic, "it must be a class that casts spells", *key)
        elif key[-3:-2] == ("spoils",) and key[-1] == "value":
            require(parse_dice(str(value)).lowest >= 0, "no roll of it can be below zero", *key)
    for monster in book.monsters.values():
        own_bands = bands_of(monster)
        for numbers in filter(None, (monster.dungeon, monster.wilderness)):
            for band in filter(None, (numbers.wandering, numbers.lair)):
                is_known = not band.of or band.unit in own_bands or book.monsters.family(band.of)
                cause = f"{monster.name} comes in “{band.of}”, which is neither a band of its own nor a monster"
                require(is_known, cause, "monsters", "monsters", monster.key)


def _dungeons_name_what_exists(book: Rulebook) -> None:
    for level, row in enumerate(book.dungeons.unique_monsters, 1):
        for place, word in enumerate(row, 1):
            key = ("dungeons", "unique_monsters", level, place)
            require(book.monsters.family(word), f"“{word}” is not a monster", *key)


def _settlements_have_their_notables(book: Rulebook) -> None:
    for place, (_, word) in enumerate(book.dungeons.region.notables, 1):
        is_everywhere = all(word in each.classed for each in book.world.settlements)
        cause = f"not every size of settlement has a count of “{word}”"
        require(is_everywhere, cause, "dungeons", "region", "notables", place, 2)


def _every_category_has_items(book: Rulebook) -> None:
    for roll, category in book.treasure.magic.categories.items():
        cause = f"no magic item of the category “{category}” can be rolled"
        require(table_of(category, book), cause, "treasure", "magic", "categories", roll)


def _carriers_can_travel(book: Rulebook) -> None:
    for word, each in book.trade.carriers.items():
        key = ("trade", "carriers", word)
        for field, part in (("animal", each.animal), ("vehicle", each.vehicle or each.animal)):
            require_in(part, book.equipment, "equipment", *key, field)
        listed = book.equipment[each.vehicle or each.animal]
        require(each.team < len(listed.carrier), f"{listed.name} has no such team", *key, "team")
        feet = min(listed.carrier[each.team].speed, book.trade.walking)
        require(feet >= book.characters.load.feet_a_mile, "it would travel less than a mile a day", *key)
    for place, word in enumerate(book.trade.vessels, 1):
        require_in(word, book.travel.vessels, "travel.vessels", "trade", "vessels", place)
        vessel = book.travel.vessels[word]
        cause = "a vessel that trades must sail or row at least a mile a day"
        require(vessel.sailing_miles or vessel.rowing_miles, cause, "travel", "vessels", word)


def _enough_goods_for_the_land(book: Rulebook) -> None:
    trade = book.trade
    goods = len({*trade.by_roll[False][: trade.precious_from - 1], *trade.by_roll[True]})
    for value, numbers in book.demand.land.items():
        require(sum(numbers) <= goods, f"only {goods} kinds of merchandise can be rolled", "demand", "land", value)


def _abilities_name_what_exists(book: Rulebook) -> None:
    for key, spell in book.spell_tables.spells.items():
        for place, way in enumerate(spell.does, 1):
            require_sense(way, book, "spells", "spells", key, "does", place)
        for place, way in enumerate(spell.reverse.does if spell.reverse else (), 1):
            require_sense(way, book, "spells", "spells", key, "reverse", "does", place)
    for key, item in book.magic_items.items():
        require_sound_uses(item.does, book, "magic_items", "items", key)
    for place, trap in enumerate(book.dungeons.traps, 1):
        require_sense(trap.does, book, "dungeons", "traps", place, "does")
    for key, condition in book.combat.conditions.items():
        if condition.each_round:
            require_sense(condition.each_round, book, "combat", "conditions", key, "each_round")


def _changed_specials(book: Rulebook) -> Iterator[tuple[Key, Special]]:
    for key, value in _values(book, "monsters", "dragons"):
        is_special = key[-2:-1] == ("specials",) or key[:-1] in (("monsters", "common"), ("dragons", "abilities"))
        if is_special and any(key[: len(each)] == each[: len(key)] for each in book.changes):
            yield key, validated(DragonAbility if key[0] == "dragons" else Special, dotted(key), value)


def _specials_make_sense(book: Rulebook) -> None:
    """Any of the harms that the first release knew is allowed, whatever has become of its condition."""
    for key, special in _changed_specials(book):
        require_sense(special.but(inflicts="") if special.inflicts in get_args(Harm) else special, book, *key)
        for place, way in enumerate(special.ways, 1):
            require_sense(way, book, *key, "ways", place)
    for word, kind in book.dragons.kinds.items():
        if kind.rider and "dragons" in {each[0] for each in book.changes}:
            require_sense(kind.rider, book, "dragons", "kinds", word, "rider")


def _talents_name_what_exists(book: Rulebook) -> None:
    for key, listed in book.proficiencies.items():
        place = ("proficiencies", "proficiencies", key)
        for number, talent in enumerate(listed.talents, 1):
            _require_talent(talent, book, *place, "talents", number)
        for kind in listed.drills:
            require_in(kind, book.hirelings.kinds, "hirelings.kinds", *place, "drills", kind)
        for number, engine in enumerate(listed.builds, 1):
            require_in(engine, book.equipment, "equipment.equipment", *place, "builds", number)
    for key, training in book.powers.classes.items():
        for order, power in enumerate(training.powers, 1):
            for number, talent in enumerate(power.talents, 1):
                _require_talent(talent, book, "class_powers", "classes", key, "powers", order, "talents", number)


def _require_talent(talent: Talent, book: Rulebook, *key: str | int) -> None:
    for number, way in enumerate(talent.ways, 1):
        if way.does:
            require_sense(way.does, book, *key, "ways", number, "does")
        else:
            require_in(way.spell, book.spells, "spells.spells", *key, "ways", number, "spell")


def _troops_name_what_exists(book: Rulebook) -> None:
    troops = book.war.troops
    require_in(troops.usual_weapon, book.equipment, "equipment.equipment", "war", "troops", "usual_weapon")
    for table, keys in (("races", troops.races), ("mounts", troops.mounts)):
        for word, key in keys.items():
            require_in(key, book.monsters, "monsters.monsters", "war", "troops", table, word)


def _war_names_what_exists(book: Rulebook) -> None:
    war = book.war
    kinds = book.hirelings.kinds
    require_in(war.muster.levy, kinds, "hirelings.kinds", "war", "muster", "levy")
    require_in(war.frontier.bandits, kinds, "hirelings.kinds", "war", "frontier", "bandits")
    require_in(war.frontier.hero, book.monsters, "monsters.monsters", "war", "frontier", "hero")
    require_in(war.armies.ration, book.equipment, "equipment.equipment", "war", "armies", "ration")
    require_in(war.sieges.shot, book.equipment, "equipment.equipment", "war", "sieges", "shot")
    require_in(
        war.aftermath.treated, book.health.mortal.timings, "wounds.mortal.timings", "war", "aftermath", "treated"
    )
    for people, garrison in war.muster.garrisons.items():
        for kind in garrison.troops:
            key = ("war", "muster", "garrisons", people, "troops", kind)
            require_in(kind, kinds, "hirelings.kinds", *key)
            require(garrison.race in kinds[kind].wages, f"they have no wage as {garrison.race} troops", *key)


# Each check, with the tables whose changes call for it.
_CHECKS: dict[Callable[[Rulebook], None], set[str]] = {
    _talents_name_what_exists: {"proficiencies", "class_powers", "spells", "hirelings", "equipment", "combat"},
    _followers_can_be_hired: {"strongholds", "hirelings"},
    _ruffians_have_wages: {"guilds", "hirelings"},
    _students_can_be_found: {"research", "characters"},
    _adventurers_have_levels_and_treasure: {"encounters", "classes", "treasure"},
    _monsters_name_what_exists: {"monsters", "dragons"},
    _dungeons_name_what_exists: {"dungeons", "monsters"},
    _settlements_have_their_notables: {"dungeons", "world"},
    _every_category_has_items: {"treasure", "magic_items"},
    _carriers_can_travel: {"trade", "equipment", "characters", "travel"},
    _abilities_name_what_exists: {"magic_items", "dungeons", "spells", "combat", "characters", "monsters"},
    _specials_make_sense: {"monsters", "dragons"},
    _war_names_what_exists: {"war", "equipment", "monsters", "hirelings", "wounds"},
    _troops_name_what_exists: {"war", "equipment", "monsters"},
    _enough_goods_for_the_land: {"demand", "trade"},
}

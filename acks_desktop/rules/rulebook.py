"""Every game number, validated from data/. A table and its shape are loaded when first used, to keep a start short."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, cast

from acks_desktop.core.calendar import Calendar
from acks_desktop.core.overlay import Changes, Key, with_value
from acks_desktop.core.schema import D, Data, read_table, validated
from acks_desktop.rules.tables.catalogue import Catalogue

if TYPE_CHECKING:
    from acks_desktop.rules.tables.bestiary import DragonRules, MonsterRules
    from acks_desktop.rules.tables.combat import CombatRules
    from acks_desktop.rules.tables.domains import DomainRules, RealmRules, StrongholdRules
    from acks_desktop.rules.tables.encounters import EncounterRules
    from acks_desktop.rules.tables.further import FurtherRules
    from acks_desktop.rules.tables.guilds import GuildRules
    from acks_desktop.rules.tables.health import HealthRules
    from acks_desktop.rules.tables.hirelings import HirelingRules
    from acks_desktop.rules.tables.maps import MapRules
    from acks_desktop.rules.tables.markets import DemandRules, MarketRules, TradeRules
    from acks_desktop.rules.tables.monster_catalogue import Bestiary
    from acks_desktop.rules.tables.research import ResearchRules
    from acks_desktop.rules.tables.roster import (
        CharacterClass,
        CharacterRules,
        ClassPowers,
        Equipment,
        Names,
        Proficiency,
        Spell,
        Spells,
    )
    from acks_desktop.rules.tables.rulings import Rulings
    from acks_desktop.rules.tables.travel import TravelRules
    from acks_desktop.rules.tables.treasure import MagicItem, TreasureRules
    from acks_desktop.rules.tables.war import WarRules
    from acks_desktop.rules.tables.world import DungeonRules, PlaceNames, WorldRules


class Rulebook:
    """The book, with a campaign's house rules laid over it. The first part of a change's key names its table."""

    def __init__(
        self,
        changes: Changes | None = None,
        days_in_week: int | None = None,
        set_aside: Mapping[Key, str] | None = None,
    ) -> None:
        self.changes: Changes = changes or {}
        self.set_aside = dict(set_aside or {})  # the house rules that are kept but not played, each with the cause
        self._days_in_week = days_in_week
        self.trial_of: Rulebook | None = None  # the book in play, if this one only shows what some of its rules do
        self._dropped: set[str] = set()  # the tables in which such a trial differs
        self._trials: dict[tuple[frozenset[Key], Hashable], Rulebook] = {}
        self.tables_read: set[str] = set()
        self._validated: dict[str, Data] = {}
        self._changed: dict[str, dict[str, Any]] = {}
        for key, value in self.changes.items():
            self._changed[key[0]] = with_value(self.table(key[0]), key, value, 1)

    def without(self, keys: frozenset[Key], reader: Hashable = None) -> Rulebook:
        """A trial of this book with some house rules dropped. It shares the tables that they are not in.

        Each `reader` has its own, whose `tables_read` are then all that it has ever needed.
        """
        if (keys, reader) not in self._trials:
            trial = Rulebook({key: value for key, value in self.changes.items() if key not in keys}, self._days_in_week)
            trial.trial_of = self
            trial._dropped = {key[0] for key in keys}
            trial.tables_read.clear()
            self._trials[keys, reader] = trial
        return self._trials[keys, reader]

    def table(self, name: str) -> dict[str, Any]:
        """A table as written, before validation."""
        self.tables_read.add(name)
        return self._changed[name] if name in self._changed else read_table(name)

    def _read(self, model: type[D], name: str) -> D:
        self.tables_read.add(name)
        if name not in self._changed:
            return cast(D, _printed(model, name))
        if self.trial_of and name not in self._dropped:
            return self.trial_of._read(model, name)
        if name not in self._validated:
            self._validated[name] = validated(model, name, self.table(name))
        return cast(D, self._validated[name])

    @cached_property
    def rulings(self) -> Rulings:
        from acks_desktop.rules.tables.rulings import Rulings

        return self._read(Rulings, "rulings")

    @cached_property
    def calendar(self) -> Calendar:
        """The one that a campaign starts with, but for its week."""
        usual = self._read(Calendar, "calendar")
        return usual.model_copy(update={"days_in_week": self._days_in_week or usual.days_in_week})

    @cached_property
    def characters(self) -> CharacterRules:
        from acks_desktop.rules.tables.roster import CharacterRules

        return self._read(CharacterRules, "characters")

    @cached_property
    def classes(self) -> Catalogue[CharacterClass]:
        from acks_desktop.rules.tables.roster import Classes

        return Catalogue("class", self._read(Classes, "classes").classes)

    @cached_property
    def combat(self) -> CombatRules:
        from acks_desktop.rules.tables.combat import CombatRules

        return self._read(CombatRules, "combat")

    @cached_property
    def health(self) -> HealthRules:
        from acks_desktop.rules.tables.health import HealthRules

        return self._read(HealthRules, "wounds")

    @cached_property
    def powers(self) -> ClassPowers:
        from acks_desktop.rules.tables.roster import ClassPowers

        return self._read(ClassPowers, "class_powers")

    @cached_property
    def proficiencies(self) -> Catalogue[Proficiency]:
        from acks_desktop.rules.tables.roster import Proficiencies

        return Catalogue("proficiency", self._read(Proficiencies, "proficiencies").proficiencies)

    @cached_property
    def equipment(self) -> Catalogue[Equipment]:
        from acks_desktop.rules.tables.roster import EquipmentList

        return Catalogue("piece of equipment", self._read(EquipmentList, "equipment").equipment)

    @cached_property
    def spell_tables(self) -> Spells:
        from acks_desktop.rules.tables.roster import Spells

        return self._read(Spells, "spells")

    @cached_property
    def spells(self) -> Catalogue[Spell]:
        return Catalogue("spell", self.spell_tables.spells)

    @cached_property
    def monster_rules(self) -> MonsterRules:
        from acks_desktop.rules.tables.bestiary import MonsterRules

        return self._read(MonsterRules, "monsters")

    @cached_property
    def dragons(self) -> DragonRules:
        from acks_desktop.rules.tables.bestiary import DragonRules

        return self._read(DragonRules, "dragons")

    @cached_property
    def monsters(self) -> Bestiary:
        from acks_desktop.rules.tables.dragon_blocks import plain_dragons
        from acks_desktop.rules.tables.monster_catalogue import Bestiary, listed_monsters

        if self.trial_of and not self._dropped & {"monsters", "dragons"}:
            self.tables_read |= {"monsters", "dragons"}
            return self.trial_of.monsters
        monsters = sorted((*listed_monsters(self.monster_rules), *plain_dragons(self.dragons)), key=lambda m: m.entry)
        return Bestiary("monster", {monster.key: monster for monster in monsters})

    @cached_property
    def treasure(self) -> TreasureRules:
        from acks_desktop.rules.tables.treasure import TreasureRules

        return self._read(TreasureRules, "treasure")

    @cached_property
    def magic_items(self) -> Catalogue[MagicItem]:
        from acks_desktop.rules.tables.treasure import MagicItems

        return Catalogue("magic item", self._read(MagicItems, "magic_items").with_scrolls(self.spells))

    @cached_property
    def magic_tables(self) -> dict[str, dict[int, str]]:
        tables: dict[str, dict[int, str]] = {}
        for key, item in self.magic_items.items():
            if item.rolls[1]:
                tables.setdefault(item.variant_of or item.category, {})[item.rolls[1]] = key
        return tables

    @cached_property
    def further(self) -> FurtherRules:
        from acks_desktop.rules.tables.further import FurtherRules

        return self._read(FurtherRules, "further")

    @cached_property
    def world(self) -> WorldRules:
        from acks_desktop.rules.tables.world import WorldRules

        return self._read(WorldRules, "world")

    @cached_property
    def dungeons(self) -> DungeonRules:
        from acks_desktop.rules.tables.world import DungeonRules

        return self._read(DungeonRules, "dungeons")

    @cached_property
    def place_names(self) -> PlaceNames:
        from acks_desktop.rules.tables.world import PlaceNames

        return self._read(PlaceNames, "place_names")

    @cached_property
    def names(self) -> Names:
        from acks_desktop.rules.tables.roster import Names

        return self._read(Names, "names")

    @cached_property
    def markets(self) -> MarketRules:
        from acks_desktop.rules.tables.markets import MarketRules

        return self._read(MarketRules, "markets")

    @cached_property
    def trade(self) -> TradeRules:
        from acks_desktop.rules.tables.markets import TradeRules

        return self._read(TradeRules, "trade")

    @cached_property
    def demand(self) -> DemandRules:
        from acks_desktop.rules.tables.markets import DemandRules

        return self._read(DemandRules, "demand")

    @cached_property
    def guilds(self) -> GuildRules:
        from acks_desktop.rules.tables.guilds import GuildRules

        return self._read(GuildRules, "guilds")

    @cached_property
    def hirelings(self) -> HirelingRules:
        from acks_desktop.rules.tables.hirelings import HirelingRules

        return self._read(HirelingRules, "hirelings")

    @cached_property
    def domains(self) -> DomainRules:
        from acks_desktop.rules.tables.domains import DomainRules

        return self._read(DomainRules, "domains")

    @cached_property
    def strongholds(self) -> StrongholdRules:
        from acks_desktop.rules.tables.domains import StrongholdRules

        return self._read(StrongholdRules, "strongholds")

    @cached_property
    def realms(self) -> RealmRules:
        from acks_desktop.rules.tables.domains import RealmRules

        return self._read(RealmRules, "realms")

    @cached_property
    def research(self) -> ResearchRules:
        from acks_desktop.rules.tables.research import ResearchRules

        return self._read(ResearchRules, "research")

    @cached_property
    def maps(self) -> MapRules:
        from acks_desktop.rules.tables.maps import MapRules

        return self._read(MapRules, "terrain")

    @cached_property
    def travel(self) -> TravelRules:
        from acks_desktop.rules.tables.travel import TravelRules

        return self._read(TravelRules, "travel")

    @cached_property
    def encounters(self) -> EncounterRules:
        from acks_desktop.rules.tables.encounters import EncounterRules

        return self._read(EncounterRules, "encounters")

    @cached_property
    def war(self) -> WarRules:
        from acks_desktop.rules.tables.war import WarRules

        return self._read(WarRules, "war")


@cache
def _printed(model: type[Data], name: str) -> Data:
    return validated(model, name, read_table(name))


@cache
def standard_rulebook() -> Rulebook:
    return Rulebook()

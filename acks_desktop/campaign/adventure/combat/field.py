"""A fight as it stands, read once for each action and each showing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from pydantic import TypeAdapter

from acks_desktop.campaign.adventure.combat.combatant_rows import CombatantRows
from acks_desktop.campaign.adventure.combat.magic_weapons import Arms, arms_by_name, arms_of
from acks_desktop.campaign.adventure.combat.surroundings import FightingGround, grounds
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.effects.creatures import Creature, profiles_of
from acks_desktop.campaign.people.effects.marks import marks_on
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.combat.battlefield import Cell, apart
from acks_desktop.rules.combat.blows import AttackSetting
from acks_desktop.rules.combat.profile import Mark, Profile, Stance, Strike, stance_of
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Special
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.store.tables.combat import Combatant, Fight
from acks_desktop.store.tables.roster import Character

SIDES = {"party": "The party", "foes": "The foes"}
WARD_BROKEN = "the ward is broken"
_MOST_REMEMBERED = 500
_STANDS = "SELECT combatant_id, x, y FROM stand JOIN combatant ON combatant.id = combatant_id WHERE fight_id = ?"


@cache
def _adapter() -> TypeAdapter[Profile]:
    return TypeAdapter(Profile)


def written(profile: Profile) -> str:
    return _adapter().dump_json(profile, exclude_defaults=True).decode()


@lru_cache(_MOST_REMEMBERED)
def _read(text: str) -> Profile:
    return _adapter().validate_json(text)


def severed(special: Special) -> str:
    """The key under which a combatant counts such limbs."""
    return f"{special.name} severed"


def can_be_escaped(mark: Mark) -> bool:
    return mark.key == "held" or bool(mark.ability and mark.ability.saves_again == "each_round")


class Fighter(Creature):
    """A combatant, with its profile and, if it is on the roster, its character."""

    def __init__(self, view: View, field: "Field", row: Combatant, own: Profile, marks: list[Mark]) -> None:
        character = field.people.get(row.character_id or 0)
        self.row = row
        self.fixed: Sequence[str] = ()  # a special's name for each time that it has latched on, before this round
        self._ground = field.ground
        self._arms = field.arms.get(character.id, {}) if character else None
        super().__init__(view, own, character, marks)
        self.id = row.id
        self.name = self.name or row.name

    @property
    def side(self) -> str:
        return self.row.side

    @property
    def most(self) -> int:
        if self.character:
            return self.profile.hp
        return self.row.hp + sum(each.amount for mark in self.marks for each in mark.effects if each.target == "hp")

    @property
    def hp(self) -> int:
        return self.most - (self.character or self.row).damage

    @property
    def out(self) -> str:
        """Why it is no longer in the fight, or nothing."""
        return (self.character and super().out) or self.row.out

    def _take_stance(self, book: Rulebook) -> Stance:
        ground = self._ground
        marks = self.marks
        if ground.undead_bonus and "undead" in self.profile.types:
            helped = (Effect(target=each, amount=ground.undead_bonus) for each in ("attack", "damage", "save", "ac"))
            marks = [*marks, Mark("", ground.name, effects=tuple(helped))]
        stance = stance_of(self.profile, marks, self.row.routine, book)
        if stance.routine and (self.fixed or self.profile.hp_a_head or self.row.used):
            return stance.with_only(self._usable(stance.routine.strikes))
        return stance

    def _usable(self, strikes: Sequence[Strike]) -> list[Strike]:
        """Not those of a head that is dead, or of a limb that is cut off or holds a victim."""
        engaged = Counter({each.name: each.hits * self.fixed.count(each.name) for each in self.profile.specials})
        engaged.update({each.name: self.row.used.get(severed(each), 0) for each in self.profile.specials})
        free = []
        for strike in strikes:
            if holding := next((each for each in self.profile.brought_by(strike) if engaged[each.name]), None):
                engaged[holding.name] -= 1
            else:
                free.append(strike)
        dead_heads = (self.most - self.hp) // self.profile.hp_a_head if self.profile.hp_a_head else 0
        return free[: max(1, len(free) - dead_heads)]

    @property
    def will_rise(self) -> bool:
        return self.row.out == "down" and self.profile.when_felled == "rises" and self.row.seared < self.row.hp

    @property
    def may_return(self) -> bool:
        """Whether it is a danger, or will be again if it regenerates or breaks a hold."""
        return self.is_fighting or self.will_rise or (not self.out and any(map(can_be_escaped, self.marks)))

    def spend(self, key: str, number: int = 1) -> None:
        self.row.used = self.row.used | {key: self.row.used.get(key, 0) + number}

    @property
    def is_fighting(self) -> bool:
        """Whether it is still a danger."""
        return not (self.out or (self.marks and (self.stance.having("helpless") or self.stance.having("flees"))))

    @property
    def is_untreated(self) -> bool:
        is_past_help = self.out == "destroyed" or (self.character and self.character.dead)
        return (
            self.hp <= 0
            and self.profile.is_creature
            and not (is_past_help or self.mark("dying") or self.profile.is_dying)
        )

    @property
    def arms(self) -> Arms:
        return arms_by_name(self.profile, self.book) if self._arms is None else self._arms

    def take_up(self, routine: int) -> None:
        self.row.routine = routine
        self._stance = None

    @property
    def next_strike(self) -> Strike | None:
        """A cleave is with the weapon that has just struck."""
        routine = self.stance.routine
        place = self.row.strikes - self.row.cleaving
        return routine.strikes[place] if routine and place < len(routine.strikes) else None


class Field:
    def __init__(self, view: View, fight_id: int) -> None:
        self.book = view.book
        self.rules = view.book.combat
        self.fight = view.get(Fight, fight_id)
        self.ground = grounds(view.book).get(self.fight.sinkhole, FightingGround())
        self.combatant_rows = CombatantRows(view, fight_id)
        rows = self.combatant_rows.rows
        ids = [row.character_id for row in rows if row.character_id]
        self.people = view.many(Character, ids)
        self.arms = arms_of(view, ids)
        of_people = profiles_of(view, list(self.people.values()))
        on_sheets = marks_on(view, "character_id", ids)
        borne = marks_on(view, "combatant_id", (row.id for row in rows))
        squads = view.rows_again("SELECT id, name, profile FROM squad WHERE fight_id = ?", fight_id)
        self.squad_names: dict[int | None, str] = {squad_id: name for squad_id, name, _ in squads}
        profiles = {squad_id: _read(text) for squad_id, _, text in squads}
        self.by_id: dict[int, Fighter] = {}
        for row in rows:
            own = of_people[row.character_id] if row.character_id else profiles[row.squad_id]
            marks = [*on_sheets.get(row.character_id or 0, ()), *borne.get(row.id, ())]
            self.by_id[row.id] = Fighter(view, self, row, own, marks)
        self.fighters = list(self.by_id.values())
        self._note_the_latched()
        stands = view.rows(_STANDS, fight_id) if self.fight.has_tokens else ()
        self.cells: dict[int, Cell] = {combatant_id: (x, y) for combatant_id, x, y in stands}

    def _note_the_latched(self) -> None:
        for victim in self.fighters:
            for mark in victim.marks:
                holder = self.by_id.get(mark.by or 0)
                if (
                    holder
                    and mark.ability
                    and mark.ability.latches
                    and mark.since < self.fight.round
                    and not victim.out
                ):
                    holder.fixed = (*holder.fixed, mark.ability.name)

    def __getitem__(self, combatant_id: int) -> Fighter:
        if combatant_id not in self.by_id:
            raise Refusal("That combatant is no longer in the fight.")
        return self.by_id[combatant_id]

    @property
    def actor(self) -> Fighter | None:
        return self.by_id.get(self.fight.acting_id or 0)

    @property
    def scene(self) -> AttackSetting:
        return AttackSetting(
            distance=self.fight.distance,
            outdoors=self.fight.outdoors,
            dark=self.fight.dark,
            is_ward_broken=WARD_BROKEN in self.fight.tested,
            sunlit=self.fight.sunlit and not self.fight.dark,
            is_first_round=self.fight.round == 1,
        )

    def cell_of(self, who: Creature) -> Cell | None:
        """Of its token, which is its mount's if it rides."""
        row = self.by_id[who.id].row
        return self.cells.get(row.mount_id or 0) or self.cells.get(row.id)

    def scene_between(self, who: Creature, target: Creature) -> AttackSetting:
        """At the distance between their tokens, if they have any."""
        if self.cells and (here := self.cell_of(who)) and (there := self.cell_of(target)):
            return replace(self.scene, distance=apart(here, there), is_measured=True)
        return self.scene

    def mount_of(self, who: Fighter) -> Fighter | None:
        """The animal that it rides."""
        mount = self.by_id.get(who.row.mount_id or 0)
        return mount if mount and mount.profile.is_creature else None

    def carried_by(self, who: Fighter) -> list[Fighter]:
        return [each for each in self.fighters if each.row.mount_id == who.id]

    def squad_of(self, who: Fighter) -> list[Fighter]:
        squad_id = who.row.squad_id
        side = who.row.side
        return (
            [each for each in self.fighters if each.row.squad_id == squad_id and each.row.side == side]
            if squad_id
            else [who]
        )

    def enemies_of(self, who: Fighter) -> list[Fighter]:
        side = who.row.side
        return [
            each for each in self.fighters if each.row.side != side and not each.out and each.profile.kind != "engine"
        ]

    def usual_target(self, who: Fighter) -> Fighter | None:
        """The last that it struck at, or else whoever has the fewest attackers: first, one that struck at it."""
        enemies = self.enemies_of(who) or [each for each in self.fighters if each.will_rise and each.side != who.side]
        last = who.row.target_id or 0
        enemies = [each for each in enemies if each.is_fighting] or enemies
        at_hulls = not who.profile.is_creature
        enemies = [each for each in enemies if each.profile.is_creature != at_hulls or each.id == last] or enemies
        attackers = Counter(each.row.target_id for each in self.fighters if not each.out)
        if self.cells and enemies:
            distances = {each.id: self.scene_between(who, each).distance for each in enemies}
            nearest = min(distances.values())
            enemies = [
                each
                for each in enemies
                if distances[each.id] == nearest or (each.id == last and nearest > self.rules.reach)
            ]
        return min(
            enemies,
            key=lambda each: (each.id != last, attackers[each.id], each.row.target_id != who.id, each.id < last),
            default=None,
        )

    @property
    def is_decided(self) -> bool:
        """Whether a side has nobody left. Its vessels and engines count only if it came with no creatures."""
        for side in SIDES:
            members = [each for each in self.fighters if each.row.side == side]
            if not any(each.may_return for each in [each for each in members if each.profile.is_creature] or members):
                return True
        return False


def timing_in(field: Field, fallen: Fighter) -> str:
    """How late a treatment would now be, on Mortal Wounds."""
    return "round" if field.fight.round - fallen.row.fell_round <= 1 else "fight"

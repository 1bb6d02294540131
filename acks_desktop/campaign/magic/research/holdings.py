"""All that a caster has for research, as the screen and the printed sheet show it."""

from dataclasses import dataclass
from typing import NamedTuple

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.components import named, worth
from acks_desktop.campaign.magic.research.congregations import power_of
from acks_desktop.campaign.magic.research.dungeons import denizens_of
from acks_desktop.campaign.magic.research.offered_designs import known_rituals
from acks_desktop.campaign.magic.research.queries import QueueEntry, open_entries
from acks_desktop.campaign.magic.research.sanctums import apprentices_of
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import figure
from acks_desktop.rules.bestiary.statistics import stat_line
from acks_desktop.rules.research.designs import RitualDesign
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.store.tables.research import (
    Component,
    Congregation,
    Creature,
    Denizen,
    Formula,
    Project,
    SanctumDungeon,
    Student,
)
from acks_desktop.store.tables.roster import Character

_FORMULAS = {"item": "Formula", "construct": "Construct formula", "ritual": "Ritual"}


class Pattern(NamedTuple):
    """A formula, sample or ritual. An item in the inventory is a sample with no id."""

    id: int | None
    name: str
    kind: str
    components: str


class Servant(NamedTuple):
    creature: Creature
    monster: Monster
    statistics: str

    @property
    def id(self) -> int:
        return self.creature.id


@dataclass(frozen=True, slots=True)
class Holdings:
    queue: list[tuple[QueueEntry, str]]  # with the components of each, as far as the caster knows them
    patterns: list[Pattern]
    rituals: list[RitualDesign]
    parts: list[Component]
    creatures: list[Servant]
    congregation: Congregation | None
    power: Line | None
    apprentices: list[Character]
    students: list[Student]
    dungeons: list[tuple[SanctumDungeon, list[Denizen]]]


def patterns_of(view: View, character_id: int) -> list[Pattern]:
    formulas = [
        Pattern(
            each.id,
            each.name,
            "Sample" if each.is_sample else _FORMULAS[each.kind],
            named(view, each.monster) if each.monster else "",
        )
        for each in view.all(Formula, character_id=character_id)
    ]
    known = {each.name for each in formulas}
    owned = view.rows("SELECT DISTINCT name FROM item WHERE character_id = ? AND magic AND known_as = ''", character_id)
    return formulas + [Pattern(None, name, "Sample, owned", "") for (name,) in owned if name not in known]


def has_creatures(view: View, character_id: int) -> bool:
    return bool(view.value("SELECT 1 FROM creature WHERE character_id = ?", character_id))


def creatures_of(view: View, character_id: int) -> list[Servant]:
    made = [(each, Monster.model_validate(each.monster)) for each in view.all(Creature, character_id=character_id)]
    return [Servant(creature, monster, stat_line(monster, view.book)) for creature, monster in made]


def known_components(view: View, project: Project) -> str:
    if not project.components:
        return ""
    if project.revealed and project.monster:
        return worth(view, project.monster, project.components)
    return f"{figure(project.components)} XP of parts, of a kind not yet known"


def who_has_holdings(view: View) -> set[int]:
    tables = ("formula", "component", "creature", "congregation", "sanctum", "sanctumdungeon")
    others = "".join(f" UNION SELECT character_id FROM {table}" for table in tables)
    return {row for (row,) in view.rows(f"SELECT caster_id FROM project{others}")}


@marks_house_rules
def holdings_of(view: View, character_id: int) -> Holdings:
    flock = view.first(Congregation, character_id=character_id)
    return Holdings(
        queue=[(entry, known_components(view, entry.project)) for entry in open_entries(view, character_id)],
        patterns=patterns_of(view, character_id),
        rituals=list(known_rituals(view, character_id).values()),
        parts=view.all(Component, character_id=character_id),
        creatures=creatures_of(view, character_id),
        congregation=flock,
        power=power_of(view, character_id) if flock else None,
        apprentices=apprentices_of(view, character_id),
        students=view.all(Student, character_id=character_id),
        dungeons=[(each, denizens_of(view, each.id)) for each in view.all(SanctumDungeon, character_id=character_id)],
    )

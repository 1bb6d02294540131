"""The kinds of project."""

from typing import TYPE_CHECKING, NamedTuple

from acks_desktop.rules.research.designs import (
    CreatureDesign,
    Design,
    Identification,
    ItemDesign,
    RitualDesign,
    SpellDesign,
)

if TYPE_CHECKING:
    from acks_desktop.store.tables.research import Project


class Kind(NamedTuple):
    title: str
    verb: str
    doing: str
    design: type[Design]
    once: bool = False  # there is no point in doing it again after a success
    takes_power: bool = False


KINDS = {
    "spell": Kind("Research a spell", "research", "researching", SpellDesign, once=True),
    "item": Kind("Make an item", "make", "making", ItemDesign, takes_power=True),
    "identify": Kind("Identify an item", "identify", "identifying", Identification, once=True),
    "ritual": Kind("Learn a ritual", "learn", "learning", RitualDesign, once=True),
    "casting": Kind("Cast a ritual", "cast", "casting", RitualDesign, takes_power=True),
    "design": Kind("Design a construct", "design", "designing", CreatureDesign, once=True),
    "construct": Kind("Build a construct", "build", "building", CreatureDesign, takes_power=True),
    "crossbreed": Kind("Create a crossbreed", "breed", "breeding", CreatureDesign),
    "undead": Kind("Grant unlife", "raise", "raising", CreatureDesign, takes_power=True),
}
POWER_USES = {"": "None", "components": "For components first", "materials": "As precious materials"}


def design_of(project: "Project") -> Design:
    return KINDS[project.kind].design.model_validate(project.design)


def task(kind: str, name: str) -> str:
    """Such as "research Fly". A study's name already starts with its verb."""
    return f"{KINDS[kind].verb} {name}" if kind in KINDS else name[0].lower() + name[1:]


def doing(kind: str, name: str) -> str:
    return f"{KINDS[kind].doing} {name}" if kind in KINDS else f"to {task(kind, name)}"

"""Work that needs what other work is to supply: a ritual, a spell, a design or a master's formula."""

from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.kinds import KINDS, design_of
from acks_desktop.campaign.magic.research.offered_designs import known_rituals
from acks_desktop.campaign.magic.research.quotes import formula_for, pattern_for
from acks_desktop.campaign.people.roster.repertoire import spell_rows
from acks_desktop.core.names import fold
from acks_desktop.rules.research.designs import ItemDesign
from acks_desktop.rules.roster.magic import STUDIES
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character


class Want(NamedTuple):
    words: str
    kinds: tuple[str, ...]  # of project that would supply it
    names: set[str]  # that such a project may have


def wants(view: View, project: Project) -> list[Want]:
    """What it lacks today."""
    design = design_of(project) if project.kind in KINDS else None
    name = project.name
    if project.kind == "casting" and name not in known_rituals(view, project.caster_id):
        listed = view.book.research.rituals.listed
        pairs = ({each.name, listed[each.reverses].name} for each in listed.values() if each.reverses)
        return [Want(f"the ritual {name}", ("ritual",), next((pair for pair in pairs if name in pair), {name}))]
    if project.given_pattern or design is None:
        return []
    if project.kind == "construct" and not formula_for(view, project.owner_id, "construct", design):
        return [Want(f"the design of {name}", ("design",), {name})]
    if not isinstance(design, ItemDesign) or pattern_for(view, project.owner_id, design)[0]:
        return []
    if project.owner_id != project.caster_id:
        return [Want(f"the formula of {name}", ("item",), {name})]
    caster = view.get(Character, project.caster_id)
    known = {fold(row.name) for row in spell_rows(view, caster) if row.status != "Forgotten"}
    known |= set(map(fold, known_rituals(view, caster.id)))
    return [
        Want(f"the spell {spell}", ("spell", "ritual", "rewrite"), {spell, f"{STUDIES['rewrite']} {spell}"})
        for spell in dict.fromkeys(each.spell for each in design.effects)
        if fold(spell) not in known
    ]


def supplies(other: Project, wanted: Sequence[Want]) -> str:
    """The first of them that it would, in words."""
    fitting = (want for want in wanted if other.kind in want.kinds and fold(other.name) in map(fold, want.names))
    return next((want.words for want in fitting), "")


def awaited(view: View, project: Project) -> str:
    """What it lacks that other work is to supply, or failed to. What nobody set out to supply is only a warning."""
    is_assisting = project.owner_id != project.caster_id
    query = "SELECT id FROM project WHERE caster_id = ? AND id != ? AND state != 'succeeded' AND (kind != 'item' OR ?)"
    others = view.rows(query, project.owner_id, project.id, is_assisting)
    wanted = wants(view, project) if others else []
    found = (supplies(view.get(Project, other_id), wanted) for (other_id,) in others if wanted)
    return next(filter(None, found), "")

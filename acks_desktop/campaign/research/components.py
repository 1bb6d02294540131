"""The monster parts that a project calls for, and what its owner has of them (ruling R44)."""

from functools import cache
from typing import NamedTuple

from acks_desktop.campaign.bestiary.queries import OWN, bestiary
from acks_desktop.campaign.research.bench import power_for_components
from acks_desktop.campaign.view import Link, Tx, View
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.characters.creation import pick
from acks_desktop.rules.research.work import monsters_needed, parts_to_use
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.research import Component, Project

ANY = "any"


class Source(NamedTuple):
    """A kind of monster. One that the judge has only named has no XP."""

    name: str
    xp: int = 0

    def enough_for(self, xp: int) -> str:
        return f"{figure(monsters_needed(xp, self.xp))} × {self.name}" if self.xp else self.name

    def worth(self, xp: int) -> str:
        return f"{figure(xp)} XP of parts ({self.enough_for(xp)})"


def source_of(view: View, monster: str) -> Source:
    if monster in ("", ANY):
        return Source("any monster" if monster else "a monster drawn by lot")
    listed = (bestiary(view) if monster.startswith(OWN) else view.book.monsters).get(monster)
    return Source(listed.name, listed.xp) if listed else Source(monster)


def abilities_needed(project: Project) -> int:
    return len(project.design.get("abilities", ())) if project.kind == "undead" else 0


def usable_stock(view: View, project: Project) -> list[Component]:
    if not project.monster or not project.components:
        return []
    name = fold(source_of(view, project.monster).name)
    return [
        parts
        for parts in view.all(Component, character_id=project.owner_id)
        if (project.monster in (ANY, parts.monster_key) or fold(parts.name) == name)
        and parts.abilities >= abilities_needed(project)
    ]


def _still_needed(project: Project) -> int:
    return project.components - power_for_components(project)


def shortfall(view: View, project: Project) -> int:
    """In XP."""
    return max(0, _still_needed(project) - sum(each.number * each.xp_each for each in usable_stock(view, project)))


def explain_components(view: View, project: Project) -> Line:
    source, stock = source_of(view, project.monster), usable_stock(view, project)
    why = f"The XP value of the parts must reach the cost in gold: {source.worth(project.components)}."
    why += " Without a formula, the caster learns which monster halfway through." * (not project.revealed)
    if abilities := abilities_needed(project):
        why += f" The monster must have {count(abilities, 'special ability', 'special abilities')} or more."
    parts = [
        Line(f"In stock: {figure(each.number)} × {each.name}", each.number * each.xp_each, Unit.PLAIN) for each in stock
    ]
    parts += [Line("Divine power", power, Unit.PLAIN)] if (power := power_for_components(project)) else []
    parts.append(Line("Still to find", shortfall(view, project), Unit.PLAIN))
    word = f"{figure(project.components)} XP"
    return Line("Components", project.components, Unit.PLAIN, why, "Special Components", parts=tuple(parts), word=word)


def use_up(tx: Tx, project: Project) -> None:
    """A monster's parts are used whole."""
    stock = usable_stock(tx, project)
    taken = parts_to_use([(each.xp_each, each.number) for each in stock], _still_needed(project))
    for parts, number in zip(stock, taken, strict=True):
        if number == parts.number:
            tx.delete(parts)
        else:
            parts.number -= number


@cache
def _fitting(book: Rulebook, components: int, abilities: int) -> list[str]:
    able = {key: each.xp for key, each in book.monsters.items() if each.hit_dice.stars >= max(1, abilities)}
    most = book.research.most_monsters
    return [key for key, xp in able.items() if xp <= components <= xp * most] or list(able) or [ANY]


def draw_monster(tx: Tx, project_id: int, components: int, abilities: int = 0) -> str:
    """Among those with special abilities, of which a fair number would do."""
    return pick(_fitting(tx.book, components, abilities), tx.cup("components", project_id))


def reveal_due(tx: Tx) -> None:
    """Casters learn what their projects call for."""
    due = tx.rows(
        "SELECT project.id, caster_id, character.name, project.name, monster, components,"
        " (kind = 'undead') * coalesce(json_array_length(design, '$.abilities'), 0)"
        " FROM project JOIN character ON character.id = caster_id WHERE state = 'working' AND reveal_day <= "
        "? ORDER BY 1",
        tx.today,
    )
    if not due:
        return
    drawn = []
    for project_id, caster_id, caster, name, chosen, needed, abilities in due:
        drawn.append((monster := chosen or draw_monster(tx, project_id, needed, abilities), project_id))
        needs = source_of(tx, monster).worth(needed)
        tx.tell("research", f"{caster} found that {name} needs {needs}", Link("caster", caster_id))
    tx.execute_many("UPDATE project SET revealed = 1, reveal_day = NULL, monster = ? WHERE id = ?", drawn)

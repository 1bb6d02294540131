"""The monster parts that a project calls for, and what its owner has of them (ruling R44)."""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.quotes import power_for_components
from acks_desktop.campaign.people.bestiary.queries import OWN, bestiary
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.research.affinities import suitable_monsters
from acks_desktop.rules.research.work import monsters_needed, parts_to_use
from acks_desktop.rules.roster.creation import pick
from acks_desktop.store.tables.research import Component, Project
from acks_desktop.store.tables.roster import Character

ANY = "any"
SEPARATOR = "; "  # between the kinds of monster that one project needs
_TO_REVEAL = (
    "SELECT project.id, project.name, monster, components, caster_id, character.name FROM project"
    " JOIN character ON character.id = caster_id WHERE +state = 'working' AND reveal_day <= ?"
)


class _Lot(NamedTuple):
    """A row of the stock, read without the ORM, since each project that ends counts its stock twice."""

    id: int
    monster_key: str
    name: str
    xp_each: int
    number: int


class Source(NamedTuple):
    """A kind of monster. One that the judge has only named has no XP."""

    key: str
    name: str
    xp: int = 0

    def enough_for(self, xp: int) -> str:
        return f"{figure(monsters_needed(xp, self.xp))} × {self.name}" if self.xp else self.name

    def share_of_several(self, xp: int) -> str:
        return self.enough_for(xp) if self.xp else f"{figure(xp)} XP of {self.name}"

    def fits(self, parts: _Lot) -> bool:
        return self.key in (ANY, parts.monster_key) or fold(parts.name) == fold(self.name)


class _Share(NamedTuple):
    """What one kind of monster must supply, and the stock that can."""

    source: Source
    xp: int
    stock: list[_Lot]

    @property
    def lacking(self) -> int:
        return max(0, self.xp - sum(each.number * each.xp_each for each in self.stock))


def _source(view: View, key: str) -> Source:
    if key in ("", ANY):
        return Source(key, "any monster" if key else "a monster drawn by lot")
    listed = (bestiary(view) if key.startswith(OWN) else view.book.monsters).get(key)
    return Source(key, listed.name, listed.xp) if listed else Source(key, key)


def _divided(view: View, monster: str, xp: int) -> list[tuple[Source, int]]:
    """Several kinds each supply an equal share, as in the book's sword against spellcasters."""
    keys = monster.split(SEPARATOR)
    return [(_source(view, key), (xp + place) // len(keys)) for place, key in enumerate(keys)]


def _in_words(shares: list[tuple[Source, int]]) -> str:
    words = Source.enough_for if len(shares) == 1 else Source.share_of_several
    return " and ".join(words(source, xp) for source, xp in shares)


def named(view: View, monster: str) -> str:
    return SEPARATOR.join(_source(view, key).name for key in monster.split(SEPARATOR))


def enough_for(view: View, monster: str, xp: int) -> str:
    return _in_words(_divided(view, monster, xp))


def worth(view: View, monster: str, xp: int) -> str:
    return f"{figure(xp)} XP of parts ({enough_for(view, monster, xp)})"


def abilities_needed(project: Project) -> int:
    return len(project.design.get("abilities", ())) if project.kind == "undead" else 0


def _shares(view: View, project: Project) -> list[_Share]:
    """Parts count towards the first kind that they fit."""
    query = f"SELECT {', '.join(_Lot._fields)} FROM component WHERE character_id = ? AND abilities >= ? ORDER BY id"
    is_known = project.monster and project.components
    left = (
        [_Lot(*row) for row in view.rows_again(query, project.owner_id, abilities_needed(project))] if is_known else []
    )
    shares = []
    for source, xp in _divided(view, project.monster, project.components - power_for_components(project)):
        shares.append(_Share(source, xp, list(filter(source.fits, left))))
        left = [each for each in left if not source.fits(each)]
    return shares


def shortfall(view: View, project: Project) -> int:
    """In XP."""
    return sum(each.lacking for each in _shares(view, project))


def missing(view: View, project: Project) -> str:
    """The shortfall in words, or nothing."""
    short = [each for each in _shares(view, project) if each.lacking]
    kinds = _in_words([(each.source, each.lacking) for each in short])
    return f"{figure(sum(each.lacking for each in short))} XP of parts ({kinds})" if short else ""


@marks_house_rules
def explain_components(view: View, project: Project) -> Line:
    shares = _shares(view, project)
    why = f"The XP value of the parts must reach the cost in gold: {worth(view, project.monster, project.components)}."
    if len(shares) > 1:
        why += " Each kind supplies an equal share."
    if not project.revealed:
        why += " Without a formula, the caster learns which monster halfway through."
    if abilities := abilities_needed(project):
        why += f" The monster must have {count(abilities, 'special ability', 'special abilities')} or more."
    parts = [
        Line(f"In stock: {figure(each.number)} × {each.name}", each.number * each.xp_each, Unit.PLAIN)
        for share in shares
        for each in share.stock
    ]
    if power := power_for_components(project):
        parts.append(Line("Divine power", power, Unit.PLAIN))
    parts.append(Line("Still to find", sum(each.lacking for each in shares), Unit.PLAIN))
    word = f"{figure(project.components)} XP"
    return Line("Components", project.components, Unit.PLAIN, why, "Special Components", parts=tuple(parts), word=word)


def use_up(tx: Tx, project: Project) -> None:
    """A monster's parts are used whole."""
    for share in _shares(tx, project):
        taken = parts_to_use([(each.xp_each, each.number) for each in share.stock], share.xp)
        for parts, number in zip(share.stock, taken, strict=True):
            if number == parts.number:
                tx.delete_ids(Component, [parts.id])
            elif number:
                tx.execute("UPDATE component SET number = number - ? WHERE id = ?", number, parts.id)


def draw_monster(tx: Tx, project: Project, components: int) -> str:
    """By lot among those that suit the work."""
    caster = tx.get(Character, project.caster_id)
    spells = [effect["spell"] for effect in project.design.get("effects", ())]
    work = " ".join([*spells, project.name, project.kind, project.design.get("form", "")])
    suitable = suitable_monsters(tx.book, work, components, abilities_needed(project), caster.alignment == "lawful")
    return pick(suitable or [ANY], tx.cup("components", project.id))


def reveal_due(tx: Tx) -> None:
    """Casters learn what their projects call for."""
    revealed: dict[int, dict[str, int | str | None]] = {}
    for project_id, name, monster, xp, caster_id, caster in sorted(tx.rows(_TO_REVEAL, tx.today)):
        monster = monster or draw_monster(tx, tx.get(Project, project_id), xp)
        revealed[project_id] = {"monster": monster, "revealed": True, "reveal_day": None}
        needs = worth(tx, monster, xp)
        tx.tell("research", f"{caster} found that {name} needs {needs}", Link(Subject.CASTER, caster_id))
    tx.change(Project, revealed)

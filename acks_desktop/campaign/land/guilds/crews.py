"""A syndicate's crews in memory, since a month may move thousands of members between them."""

import json
from dataclasses import make_dataclass
from operator import attrgetter
from typing import Any

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds.reactions import forget_crews
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.guilds import Crew

_TRAITS = tuple(name for name in Crew.model_fields if name not in ("id", "xp"))
_traits = attrgetter(*_TRAITS)
_PlainCrew = make_dataclass("_PlainCrew", ("id", "xp", *_TRAITS), eq=False)
# The crews that have a prisoner, and those of the same name, which he may join after the verdict.
ON_TRIAL = "crew.name IN (SELECT name FROM arrest JOIN crew ON crew.id = crew_id WHERE arrest.syndicate_id = ?1)"


def crews_of(view: View, syndicate_id: int, where: str = "1") -> list[Crew]:
    """Plain objects with the fields of the rows, which cost far less than ORM ones. Only a `Muster` saves them."""
    own = {name: f"coalesce(character.{name}, crew.{name})" for name in ("name", "class_key", "level")}
    rows = view.rows(
        f"SELECT crew.id, crew.xp, {', '.join(own.get(name, f'crew.{name}') for name in _TRAITS)} FROM crew"
        f" LEFT JOIN character ON character.id = character_id WHERE syndicate_id = ?1 AND {where} ORDER BY crew.id",
        syndicate_id,
    )
    members = json.loads(f"[{','.join(row[1] for row in rows)}]")
    return [_PlainCrew(row[0], xp, *row[2:]) for row, xp in zip(rows, members, strict=True)]


def rank_of(class_key: str, level: int, book: Rulebook) -> str:
    return f"{book.classes[class_key].name} {level}" if level else "Ruffian 0"


def title_of(crew: Crew, book: Rulebook) -> str:
    return crew.name or rank_of(crew.class_key, crew.level, book)


class Muster:
    def __init__(self, tx: Tx, syndicate_id: int, where: str = "1") -> None:
        self._tx = tx
        self._syndicate_id = syndicate_id
        self.crews = {crew.id: crew for crew in crews_of(tx, syndicate_id, where)}
        self._before = {crew.id: crew.xp.copy() for crew in self.crews.values()}
        self._alike: dict[tuple[Any, ...], Crew] = {}
        self._next_id = tx.next_id(Crew)

    def join(self, like: Crew, xp: list[int], **changes: Any) -> int:
        """Put members in the crew that is like this one but for the changes, which is made if there is none."""
        self._alike = self._alike or {_traits(crew): crew for crew in self.crews.values()}
        traits = dict(zip(_TRAITS, _traits(like), strict=True)) | changes
        crew: Crew = _PlainCrew(id=self._next_id, xp=[], **traits)
        crew = self._alike.setdefault(_traits(crew), crew)
        if crew.id == self._next_id:
            self.crews[crew.id] = crew
            self._next_id = crew.id + 1
        crew.xp += xp
        return crew.id

    def save(self) -> None:
        """A crew that has nobody left, free or in custody, is struck off."""
        tx = self._tx
        before = self._before
        changed = [crew for crew in self.crews.values() if crew.id in before and crew.xp != before[crew.id]]
        tx.execute_many("UPDATE crew SET xp = ? WHERE id = ?", [(str(crew.xp), crew.id) for crew in changed])
        new = [crew for crew in self.crews.values() if crew.id not in before]
        columns = {name: [getattr(crew, name) for crew in new] for name in ("id", *_TRAITS)}
        tx.insert_many(Crew, columns | {"xp": [str(crew.xp) for crew in new]})
        tx.execute(
            "DELETE FROM crew WHERE syndicate_id = ? AND xp = '[]'"
            " AND NOT EXISTS (SELECT 1 FROM arrest WHERE crew_id = crew.id)",
            self._syndicate_id,
        )
        forget_crews(tx)

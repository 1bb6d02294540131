"""Looking up a monster."""

from acks_desktop.campaign.base.view import View
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.monster_catalogue import Bestiary
from acks_desktop.store.tables.bestiary import Invention

OWN = "own_"


def own_id(key: str) -> int | None:
    """The row of a monster or magic item that is the judge's own."""
    return int(key.removeprefix(OWN)) if key.startswith(OWN) else None


def bestiary(view: View) -> Bestiary:
    """The book's monsters, then the judge's own."""
    rows = view.all(Invention, kind="monster")
    if not rows:
        return view.book.monsters
    own = {f"{OWN}{row.id}": Monster.model_validate(row.fields) for row in rows}
    return view.book.monsters.adding(own, [f"{OWN}{row.id}" for row in rows if row.retired])

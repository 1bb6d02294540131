"""Where a fight's tokens stand, and what the players may know of its order."""

from collections import Counter
from itertools import count, islice, takewhile
from typing import NamedTuple

from acks_desktop.campaign.adventure.combat import rounds
from acks_desktop.campaign.adventure.combat.field import Field, Fighter
from acks_desktop.campaign.adventure.floor_plans.keeping import plan_of
from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel, level_shown
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.parties.marching import marching_order
from acks_desktop.core.numbers import figure
from acks_desktop.rules.combat.battlefield import CELL, Cell, Ground, apart
from acks_desktop.rules.floor_plans.plan import CORRIDOR, FloorPlan
from acks_desktop.store.tables.combat import Fight, Stand
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.floor_plans import Floor

_IN_A_RANK = 8  # on an empty field
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"


class Token(NamedTuple):
    id: int
    cell: Cell | None
    letters: str
    name: str
    initiative: int | None
    hp: str  # empty where it is not to be known
    is_friend: bool
    is_out: bool
    is_acting: bool
    is_helpless: bool = False


def ground_of(view: View, fight: Fight) -> Ground:
    return Ground(plan_of(view, view.get(Floor, fight.floor_id)) if fight.floor_id else None)


def level_under(view: View, fight: Fight) -> ShownLevel:
    if not fight.floor_id:
        return ShownLevel(0, fight.id, "", FloorPlan(feet=CELL))
    floor = view.get(Floor, fight.floor_id)
    return level_shown(view, floor.locale_id, floor.level)


def _letters(field: Field) -> dict[int, str]:
    """The first of a friend's name. Foes have a letter for their kind and a number, which give nothing away."""
    kinds: dict[int, str] = {}
    numbers: Counter[str] = Counter()
    found = {}
    for who in field.fighters:
        if who.row.is_foe:
            kind = kinds.setdefault(who.row.squad_id or -who.id, _LETTERS[len(kinds) % len(_LETTERS)])
            numbers[kind] += 1
            found[who.id] = f"{kind}{numbers[kind]}"
        else:
            found[who.id] = who.name[:2]
    return found


def tokens_of(field: Field) -> list[Token]:
    """In the order of initiative. A rider's mount stands under the same token."""
    letters = _letters(field)
    return [
        Token(
            id=who.id,
            cell=field.cell_of(who),
            letters=letters[who.id],
            name=who.name,
            initiative=who.row.initiative if field.actor else None,
            hp=f"{figure(who.hp)} / {who.most}",
            is_friend=who.side == "party",
            is_out=bool(who.out),
            is_acting=who is field.actor,
            is_helpless=bool(who.marks and who.stance.having("helpless")),
        )
        for who in rounds.in_order(field)
        if who.out != "fled"
    ]


def as_players_see_them(field: Field, level: ShownLevel | None) -> list[Token]:
    """A foe has no name or hit points, and is left out while it is invisible. `level` is the players' own."""
    ground = Ground(level.plan if level and field.fight.floor_id else None)
    known = []
    for token in tokens_of(field):
        who = field[token.id]
        if not who.row.is_foe:
            known.append(token if who.character else token._replace(hp=""))
        elif who.out or not (who.mark("invisible") or who.stance.has("unseen")):
            cell = token.cell if token.cell and ground.holds(token.cell) else None
            known.append(token._replace(name=f"Foe {token.letters}", hp="", cell=cell))
    return known


def _origins(view: View, fight: Fight, ground: Ground) -> tuple[Cell, Cell]:
    """Of the party and of its foes, who are as far off as the fight says, or as the room allows."""
    delve = view.first(Delve, party_id=fight.party_id)
    if ground.plan is None or delve is None:
        return (0, 0), (max(1, fight.distance // CELL), 0)
    areas = ground.plan.areas
    start = (delve.x * ground.cells_a_square, delve.y * ground.cells_a_square)
    near = [cell for cell, _ in takewhile(lambda each: each[1] * CELL <= fight.distance, ground.spread(start))]
    room = areas.get(delve.square, CORRIDOR)
    in_the_room = [cell for cell in near if room != CORRIDOR and areas.get(ground.square_of(cell)) == room]
    return start, (in_the_room or near)[-1]


def _free_cells(ground: Ground, origin: Cell, facing: Cell, taken: set[Cell], number: int) -> list[Cell]:
    """From the front."""
    if ground.plan:
        near = islice((cell for cell, _ in ground.spread(origin) if cell not in taken), number)
        found = sorted(near, key=lambda cell: apart(cell, facing))
        return found + [origin] * (number - len(found))
    back = 1 if origin[0] > facing[0] else -1
    wide = max(min(_IN_A_RANK, number), round(number**0.5)) if back > 0 else 2
    ranks = ((origin[0] + back * (place // wide), origin[1] + place % wide - wide // 2) for place in count())
    return list(islice((cell for cell in ranks if cell not in taken), number))


def seat_newcomers(tx: Tx, field: Field) -> None:
    """Whoever has no token is given one, beside those of the same side."""
    fight = field.fight
    waiting = [who for who in field.fighters if who.id not in field.cells] if fight.has_tokens else []
    if not waiting:
        return
    ground = ground_of(tx, fight)
    order = [each.id for each in marching_order(tx, company_of(tx, fight.party_id))] if fight.party_id else []

    def place_in_the_march(who: Fighter) -> int:
        return order.index(who.row.character_id) if who.row.character_id in order else len(order)

    origins = dict(zip(("party", "foes"), _origins(tx, fight, ground), strict=True))
    origins |= {who.side: field.cells[who.id] for who in field.fighters if who.id in field.cells and not who.out}
    for side, other in (("party", "foes"), ("foes", "party")):
        arrivals = sorted((who for who in waiting if who.side == side), key=place_in_the_march)
        cells = _free_cells(ground, origins[side], origins[other], set(field.cells.values()), len(arrivals))
        field.cells |= {who.id: cell for who, cell in zip(arrivals, cells, strict=True)}
    rows = [{"combatant_id": who.id, "x": field.cells[who.id][0], "y": field.cells[who.id][1]} for who in waiting]
    tx.insert_rows(Stand, rows)


def moved_by(view: View, field: Field, who: Fighter) -> int:
    """In this round."""
    query = "SELECT moved FROM stand WHERE combatant_id = ? AND round = ?"
    return int(view.value(query, who.row.mount_id or who.id, field.fight.round) or 0)

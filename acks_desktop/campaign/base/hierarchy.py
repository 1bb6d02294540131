"""Chains of lieges or employers, which must never loop."""

from collections.abc import Mapping, Sequence

from acks_desktop.campaign.base.topic import Invariant, none_of
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.core.names import did_you_mean, fold


def from_the_top(names: Sequence[str], masters: Sequence[str], existing: Mapping[str, int], role: str) -> list[int]:
    """The indexes of some new entries, each after its master, in an order that does not depend on the given one.

    `masters` holds names or blanks; `existing` is by folded name; `role` is the field, such as "liege".
    """
    index_of: dict[str, int] = {}
    for index, name in enumerate(names):
        key = fold(name)
        if key in existing or index_of.setdefault(key, index) != index:
            where = "is already in the campaign" if key in existing else "appears twice"
            raise ItemRefusal(Refusal(f"{name} {where}. Each needs a name of its own.", field="name"), index)
    under: dict[int | None, list[int]] = {}
    for _, index in sorted(index_of.items()):
        master = fold(masters[index])
        if master and master not in index_of and master not in existing:
            hint = did_you_mean(master, [*names, *existing])
            raise ItemRefusal(Refusal(f"The {role} “{masters[index]}” is not known.{hint}", field=role), index)
        under.setdefault(index_of.get(master), []).append(index)
    order = under.get(None, [])
    for index in order:  # grows as it is read
        order.extend(under.get(index, ()))
    if len(order) < len(names):
        index = min(set(range(len(names))).difference(order))
        path = dict[int, None]()
        while index not in path:
            path[index] = None
            index = index_of[fold(masters[index])]
        loop = list(path)[list(path).index(index) :]
        raise ItemRefusal(_loop([names[each] for each in (*loop, index)], role), index)
    return order


def refuse_loop(view: View, table: str, role: str, row_id: int, master_id: int | None) -> None:
    """Refuse to put a row under one that is already under it."""
    chain: dict[int, str] = {}
    while master_id is not None and master_id not in chain:
        rows = view.rows(f"SELECT name, {role}_id FROM {table} WHERE id = ?", master_id)
        if not rows:
            raise Refusal(f"That {role} no longer exists.", field=f"{role}_id")
        chain[master_id] = rows[0][0]
        if master_id == row_id:
            raise Refusal(str(_loop([chain[row_id], *chain.values()], role)), field=f"{role}_id")
        master_id = rows[0][1]


def _loop(names: list[str], role: str) -> Refusal:
    shown = names if len(names) <= 8 else [*names[:4], "…", *names[-2:]]
    return Refusal(f"{names[0]} cannot be its own {role}: {' → '.join(shown)} is a cycle.", field=role)


def without_loops(table: str, role: str) -> Invariant:
    """Every row can be reached from one that has no master."""
    return none_of(
        f"{{}} {table}s are in or under a cycle of {role}s.",
        f"WITH RECURSIVE reached(id) AS (SELECT id FROM {table} WHERE {role}_id IS NULL UNION ALL"
        f" SELECT {table}.id FROM {table} JOIN reached ON {role}_id = reached.id)"
        f" SELECT caught FROM (SELECT (SELECT count(*) FROM {table}) - count(*) AS caught FROM reached) WHERE caught",
    )

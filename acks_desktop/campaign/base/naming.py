"""Domains and characters are found by name, in any letter case, so each name is unique among its kind."""

from collections.abc import Sequence
from itertools import count, islice

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import did_you_mean, fold, short_names


def ids_by_name(view: View, table: str) -> dict[str, int]:
    return dict(view.rows(f"SELECT name_key, id FROM {table}"))


def names_by_id(view: View, table: str) -> dict[int, str]:
    """In alphabetical order."""
    return dict(view.rows(f"SELECT id, name FROM {table} ORDER BY name_key"))


def bearers(view: View, table: str) -> dict[str, tuple[int, str]]:
    """The id and the whole name, by each folded name and each short form that only one of them has."""
    whole = {key: (row_id, name) for key, row_id, name in view.rows(f"SELECT name_key, id, name FROM {table}")}
    return {short: whole[key] for short, key in short_names(whole, of_people=table == "character").items()} | whole


def tell_if_short(tx: Tx, role: str, typed: str, whole: str) -> None:
    if fold(typed) != fold(whole):
        tx.warn(f"The {role} “{typed}” is taken to be {whole}.")


def name_of(view: View, table: str, row_id: int | None) -> str:
    return str(view.value(f"SELECT name FROM {table} WHERE id = ?", row_id) or "")


def living_names(view: View, party_id: int = 0) -> dict[int, str]:
    """A party's members first."""
    return dict(
        view.rows("SELECT id, name FROM character WHERE NOT dead ORDER BY party_id IS NOT ?, name_key", party_id)
    )


def ids_named(view: View, table: str, names: Sequence[str]) -> list[int]:
    found = []
    for name in names:
        row_id = view.value(f"SELECT id FROM {table} WHERE name_key = ?", fold(name))
        if row_id is None:
            raise Refusal(f"There is no {table} named “{name}”.{did_you_mean(name, names_by_id(view, table).values())}")
        found.append(row_id)
    return list(dict.fromkeys(found))


def free_key(view: View, table: str, name: str, row_id: int) -> str:
    """The key under which this row may take the name."""
    if view.value(f"SELECT 1 FROM {table} WHERE name_key = ? AND id != ?", fold(name), row_id):
        raise Refusal(f"Another {table} is already named {name}.", field="name")
    return fold(name)


def unused_names(view: View, table: str, stem: str, number: int, *, numbered: bool = False) -> list[str]:
    """The stem, or the stem and a number."""
    names = (f"{stem} {each}" if numbered or each > 1 else stem for each in count(1))
    query = f"SELECT 1 FROM {table} WHERE name_key = ?"
    return list(islice((name for name in names if not view.value(query, fold(name))), number))

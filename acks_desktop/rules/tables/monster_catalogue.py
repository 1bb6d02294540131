"""Every monster by its key."""

from collections.abc import Iterator
from typing import Any

from acks_desktop.core.names import slug
from acks_desktop.core.schema import validated
from acks_desktop.rules.tables.bestiary import Monster, MonsterRules
from acks_desktop.rules.tables.catalogue import Catalogue


class Bestiary(Catalogue[Monster]):
    def family(self, name: str) -> list[str]:
        """The keys that a key, or the first words of several, stands for (ruling M6)."""
        if name in self:
            return [name]
        keys = [key for key in self if key.startswith(f"{name}_")]
        keys = [key for key in keys if slug(self[key].entry) == name] or keys
        return [key for key in keys if not self[key].offshoot] or keys


def _inherit(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    summary = f"{parent.get('summary', '')} {child.get('summary', '')}".strip()
    lists = {name: [*parent.get(name, ()), *child.get(name, ())] for name in ("specials", "common", "effects")}
    return parent | child | lists | {"summary": summary}


def _expand(key: str, fields: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    own = {name: value for name, value in fields.items() if name not in ("variants", "sizes")}
    if "variants" not in fields:
        own.setdefault("block", own.get("name", ""))
    children = fields.get("variants") or fields.get("sizes")
    if not children:
        yield key, own
    for name, child in (children or {}).items():
        yield from _expand(f"{key}_{name}", _inherit(own, child))


def listed_monsters(rules: MonsterRules) -> Iterator[Monster]:
    for entry_key, entry in rules.monsters.items():
        for key, fields in _expand(entry_key, entry):
            common = [rules.common.get(name, name) for name in fields.pop("common", ())]
            specials = [*common, *fields.get("specials", ())]
            yield validated(Monster, f"monsters.{key}", fields | {"key": key, "specials": specials})

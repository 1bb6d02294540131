"""Figures that the campaign copied from the rules follow them, unless the judge had set others."""

from collections.abc import Iterator

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.core.numbers import count
from acks_desktop.core.overlay import wrong
from acks_desktop.rules.roster.levels import hit_dice_at
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.roster import Character

Usual = tuple[str, str, tuple[tuple[str, str], ...]]  # a table, its column, and the values that pick its rows
_DOMAINS = {"liege_rate": "liege_tax", "tax_rate": "usual_tax", "festivals": "usual_festivals"}
_TOLD = {
    "liege_rate": "tax to a liege",
    "tax_rate": "tax",
    "festivals": "number of festivals",
    "garrison_rate": "garrison",
    "wage": "wage",
}


def _usual(book: Rulebook) -> Iterator[tuple[Usual, int]]:
    for column, rule in _DOMAINS.items():
        yield ("domain", column, ()), getattr(book.domains, rule)
    for key, each in book.domains.classifications.items():
        yield ("domain", "garrison_rate", (("classification", key),)), each.garrison
    yield ("town", "garrison_rate", ()), book.domains.towns.garrison
    for key, kind in book.hirelings.kinds.items():
        for race, wage in kind.wages.items():
            yield ("hireling", "wage", (("kind", key), ("race", race))), wage


def follow(tx: Tx, old: Rulebook) -> None:
    before = dict(_usual(old))
    moved = dict[tuple[str, str], int]()
    for (table, column, picks), new in _usual(tx.book):
        if (was := before.get((table, column, picks), new)) != new:
            where = " AND ".join(f"{name} = ?" for name in (column, *dict(picks)))
            values = (was, *dict(picks).values())
            if number := tx.value(f"SELECT count(*) FROM {table} WHERE {where}", *values):
                tx.execute(f"UPDATE {table} SET {column} = ? WHERE {where}", new, *values)
                moved[table, column] = moved.get((table, column), 0) + number
    for (table, column), number in moved.items():
        whose = count(number, *{"hireling": ("band of hirelings", "bands of hirelings")}.get(table, (table, "")))
        tx.warn(f"The usual {_TOLD[column]} has changed, and that of {whose} with it.")
    if (
        old.table("classes") != tx.book.table("classes")
        or old.characters.most_hit_dice != tx.book.characters.most_hit_dice
    ):
        _fit_characters(tx)


def _fit_characters(tx: Tx) -> None:
    for table in ("character", "crew"):
        for word, low, high in tx.rows(f"SELECT class_key, min(level), max(level) FROM {table} GROUP BY 1"):
            if low < (kind := tx.book.classes[word]).first_level or high > kind.top_level:
                level = high if high > kind.top_level else low
                raise wrong(("classes", "classes", word, "xp"), f"level {level} is in use, so it cannot be removed")
    for who in tx.all(Character):
        die = tx.book.classes[who.class_key].hit_die
        wanted = hit_dice_at(who.level, tx.book.characters)
        faces = [min(face, die) for face in who.hit_dice[:wanted]]
        cup = tx.cup("more hit dice", who.id)
        faces += [cup.roll(die) for _ in range(wanted - len(faces))]
        if faces != who.hit_dice:
            who.hit_dice = faces
            tx.warn("Some characters' Hit Dice were changed to fit the new rule.")

"""Poison on a weapon and a transformation become conditions, and an item's uses become abilities."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_DEADLY = ("purple_worm", "dragon_blood", "magical")
_TRANSFORMED = "Transformed: "
_FIREPROOF = [{"target": "resist.fire", "amount": 1, "alone": "fire"}, {"target": "immune.plain_fire", "amount": 1}]
_DWARF = "in a dwarf's hand"
# What the book's items have gained, which those on the sheets have their own copies of.
_GAINED: dict[str, list[dict[str, Any]]] = {
    "ring_of_fire_resistance": _FIREPROOF,
    "sword_plus_3_frost_brand": _FIREPROOF,
    "boots_of_traveling_and_springing": [{"target": "no.weariness"}],
    "necklace_of_adaptation": [{"target": "immune.gas", "amount": 1}, {"target": "immune.drowning", "amount": 1}],
    "war_hammer_plus_2_dwarven_thrower": [
        {"target": "hurled", "amount": 60, "situation": _DWARF},
        {"target": "hurled.times", "amount": 2, "situation": _DWARF},
        {"target": "hurled.times", "amount": 3, "situation": "against giant humanoids"},
    ],
}


def upgrade() -> None:
    op.add_column("character", sa.Column("seared", sa.Integer()))
    op.execute("UPDATE character SET seared = 0")
    with op.batch_alter_table("character") as batch_op:
        batch_op.alter_column("seared", nullable=False)
    with op.batch_alter_table("condition") as batch_op:
        batch_op.add_column(sa.Column("item_id", sa.Integer()))
        batch_op.add_column(sa.Column("since_day", sa.Integer()))
        batch_op.add_column(sa.Column("displaced", sa.JSON()))
        batch_op.create_index(batch_op.f("ix_condition_item_id"), ["item_id"])
        batch_op.create_foreign_key(batch_op.f("fk_condition_item_id"), "item", ["item_id"], ["id"])
    op.execute("UPDATE condition SET displaced = '{}'")
    _move_coatings()
    _move_transformations()
    _reword_own_items()
    _add_to_held_items()
    with op.batch_alter_table("condition") as batch_op:
        batch_op.alter_column("displaced", nullable=False)
    op.drop_table("coating")
    op.drop_table("transformation")


def _run(sql: str, *values: object) -> Any:
    return op.get_bind().exec_driver_sql(sql, values)


def _add_condition(**columns: object) -> None:
    blanks = {"effects": "[]", "known_as": "", "since_round": 0, "source": "", "ability": "{}", "displaced": "{}"}
    row = blanks | columns
    _run(f"INSERT INTO condition ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values())


def _has_house_rules(table: str) -> bool:
    return bool(_run('SELECT 1 FROM houserule WHERE "key" GLOB ?', f"{table}*").scalar())


def _move_coatings() -> None:
    """A hit counts as a day. Under house rules, only the rules know when one is gone."""
    today = _run("SELECT today FROM settings").scalar()
    coatings = _run("SELECT character_id, poison, weapon, day - hits, missiles FROM coating ORDER BY id")
    for character_id, poison, weapon, since, missiles in coatings.all():
        until = None if _has_house_rules("further.poison") else since + (3 if poison in _DEADLY else 2)
        if until is None or until > today:
            _add_condition(
                character_id=character_id,
                kind="coating",
                key=poison,
                name=f"Poisoned: {weapon}",
                note=f"{poison.replace('_', ' ').capitalize()}.",
                number=missiles or 0,
                since_day=since,
                until_day=until,
            )


def _key_of(monster: dict[str, Any]) -> str:
    """A stat block that may have been changed since it was taken is kept as it was, among the retired."""
    key: str = monster["key"]
    if not (key.startswith("own_") or _has_house_rules("monsters") or _has_house_rules("dragons")):
        return key
    row_id = _run("INSERT INTO invention (kind, fields, retired) VALUES ('monster', '{}', 1)").lastrowid
    _run("UPDATE invention SET fields = ? WHERE id = ?", json.dumps(monster | {"key": f"own_{row_id}"}), row_id)
    return f"own_{row_id}"


def _move_transformations() -> None:
    """The overrides that held the form's figures become its effects."""
    changes = _run(
        "SELECT character_id, monster, hit_dice, points, keeps_spells, old_alignment, old_overrides"
        " FROM transformation ORDER BY id"
    )
    of_the_form = f"FROM override WHERE subject = 'character' AND subject_id = ? AND reason GLOB '{_TRANSFORMED}*'"
    its_own = "FROM condition WHERE character_id = ? AND key = 'transformed'"
    for who, block, hit_dice, points, keeps_spells, alignment, overrides in changes.all():
        monster = json.loads(block)
        figures = {"hp": points} | dict(_run(f'SELECT "key", value {of_the_form}', who).all())
        effects: list[dict[str, Any]] = [{"target": key, "becomes": value} for key, value in figures.items()]
        if not keeps_spells:
            effects.append({"target": "no.spells", "amount": 1})
        if monster.get("regenerates"):
            effects.append({"target": "regenerates", "amount": monster["regenerates"]})
        if "undead" in monster["types"]:
            effects.append({"target": "no.aging", "amount": 1})
        note = _run(f"SELECT note {its_own}", who).scalar()
        _run(f"DELETE {of_the_form}", who)
        _run(f"DELETE {its_own}", who)
        _add_condition(
            character_id=who,
            kind="condition",
            key="transformed",
            name=f"{_TRANSFORMED}{monster['name']}",
            note=note or "",
            number=hit_dice,
            effects=json.dumps(effects),
            ability=json.dumps({"form": _key_of(monster), "form_has_powers": True}),
            displaced=json.dumps({"alignment": alignment, "overrides": json.loads(overrides)}),
        )


def _reword_own_items() -> None:
    for row_id, text in _run("SELECT id, fields FROM invention WHERE kind = 'item'").all():
        item = json.loads(text)
        turns = item.pop("turns", None)
        use = {
            "heals": item.pop("heals", None),
            "effects": item.pop("grants", None),
            "lasts": turns and f"{turns} turns",
            "years": item.pop("years", None),
            "inflicts": item.pop("hastes", None) and "hasted",
        }
        does = {"use": {key: value for key, value in use.items() if value}}
        if damage := item.pop("deals", None):
            does["harm"] = {"aim": "some", "damage": damage}
        if does := {word: each for word, each in does.items() if each}:
            item["does"] = does
        _run("UPDATE invention SET fields = ? WHERE id = ?", json.dumps(item), row_id)


def _add_to_held_items() -> None:
    for key, gained in _GAINED.items():
        for row_id, effects in _run("SELECT id, effects FROM item WHERE magic_key = ?", key).all():
            _run("UPDATE item SET effects = ? WHERE id = ?", json.dumps([*json.loads(effects), *gained]), row_id)

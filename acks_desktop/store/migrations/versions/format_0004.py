"""Whatever lasts is a condition, which counts down rounds on a character, a combatant or a party."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_ROUNDS_A_TURN = 60
_ROUNDS_A_DAY = 8640
_REFERENCES = {"combatant_id": "combatant", "party_id": "party", "by_id": "combatant", "depends_on_id": "condition"}
_ONE_BEARER = "(character_id IS NOT NULL) + (combatant_id IS NOT NULL) + (party_id IS NOT NULL) = 1"
# The marks that outlast a fight, and those that do so if they are timed, each with what it changes on a sheet.
_LASTING: dict[str, dict[str, int]] = {
    "paralysis": {},
    "sleep": {},
    "petrification": {},
    "charm": {},
    "disease": {},
    "broken_weapon": {},
    "broken_shield": {},
    "invisible": {},
    "infravision": {"infravision": 1},
}
_LASTING_IF_TIMED: dict[str, dict[str, int]] = {
    "": {},
    "blinded": {"attack": -4},
    "fatigued": {"attack": -1, "damage": -1},
    "blessed": {"attack": 1, "damage": 1, "morale": 1},
    "baned": {"attack": -1, "damage": -1, "morale": -1},
    "prayer": {"attack": 1, "damage": 1, "save": 1},
}


def upgrade() -> None:
    with op.batch_alter_table("condition") as batch_op:
        for name, table in _REFERENCES.items():
            batch_op.add_column(sa.Column(name, sa.Integer()))
            batch_op.create_index(batch_op.f(f"ix_condition_{name}"), [name])
            batch_op.create_foreign_key(batch_op.f(f"fk_condition_{name}"), table, [name], ["id"])
        batch_op.add_column(sa.Column("rounds_left", sa.Integer()))
        batch_op.add_column(sa.Column("since_round", sa.Integer()))
        batch_op.add_column(sa.Column("source", sa.String()))
        batch_op.add_column(sa.Column("caster_level", sa.Integer()))
        batch_op.add_column(sa.Column("ability", sa.JSON()))
        batch_op.alter_column("character_id", nullable=True)
    op.add_column("knownspell", sa.Column("does", sa.JSON()))
    op.execute("UPDATE knownspell SET does = '[]'")
    op.execute("UPDATE condition SET since_round = 0, source = '', ability = '{}'")
    op.execute("UPDATE condition SET kind = 'potion' WHERE key = 'potion'")
    _move_timers()
    _move_marks()
    _reword_hazards()

    with op.batch_alter_table("condition") as batch_op:
        for name in ("since_round", "source", "ability"):
            batch_op.alter_column(name, nullable=False)
        batch_op.create_check_constraint(batch_op.f("ck_condition_one_bearer"), _ONE_BEARER)
        batch_op.create_check_constraint(batch_op.f("ck_condition_rounds_left"), "rounds_left >= 0")
    with op.batch_alter_table("knownspell") as batch_op:
        batch_op.alter_column("does", nullable=False)
    with op.batch_alter_table("combatant") as batch_op:
        batch_op.drop_column("marks")
    op.drop_table("timer")


def _run(sql: str, *values: object) -> Any:
    return op.get_bind().exec_driver_sql(sql, values)


def _add_condition(changes: dict[str, int], **columns: object) -> None:
    effects = [{"target": target, "amount": by} for target, by in changes.items()]
    usual = {"number": 1, "note": "", "known_as": "", "since_round": 0, "source": "", "ability": "{}"}
    row = usual | {"effects": json.dumps(effects)} | columns
    _run(f"INSERT INTO condition ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values())


def _last_morning(rounds: int | None) -> int | None:
    today: int = _run("SELECT today FROM settings").scalar()
    return None if rounds is None else today - rounds // -_ROUNDS_A_DAY


def _move_timers() -> None:
    """One that timed a potion gives its rounds to that potion's condition."""
    timers = _run(
        "SELECT party_id, timer.name, ends - turn, light_feet, kind, condition_id"
        " FROM timer JOIN delve ON delve.id = delve_id ORDER BY timer.id"
    )
    for party_id, name, turns, feet, fuel, condition_id in timers.all():
        rounds = max(1, turns) * _ROUNDS_A_TURN
        if condition_id:
            _run("UPDATE condition SET rounds_left = ? WHERE id = ?", rounds, condition_id)
        else:
            _add_condition(
                {"light": feet} if feet else {},
                party_id=party_id,
                name=name,
                kind="light" if fuel else "condition",
                key=fuel,
                rounds_left=rounds,
                until_day=_last_morning(rounds),
            )


def _move_marks() -> None:
    present = {row_id for (row_id,) in _run("SELECT id FROM combatant")}
    marked = _run(
        "SELECT combatant.id, character_id, round, marks FROM combatant JOIN fight ON fight.id = fight_id"
        " WHERE marks != '[]' ORDER BY combatant.id"
    )
    for combatant_id, character_id, now, marks in marked.all():
        for mark in json.loads(marks):
            key = mark["key"]
            name = mark.get("name", "")
            rounds = max(1, mark["until"] - now + 1) if "until" in mark else None
            changes = mark.get("changes", {})
            lasting = (_LASTING | _LASTING_IF_TIMED if rounds else _LASTING).get(key)
            ongoing = {"name": name, "damage": mark["dice"], "ongoing": True} if "dice" in mark else {}
            bearer: dict[str, object] = {"combatant_id": combatant_id}
            if character_id and lasting is not None:
                bearer = {"character_id": character_id, "until_day": _last_morning(rounds)}
                changes = {target: lasting.get(target, 0) + changes.get(target, 0) for target in lasting | changes}
            _add_condition(
                changes,
                name=name,
                key=key,
                kind="fight" if lasting is None else "condition",
                number=-changes["attack"] if key == "drained" else 1,
                rounds_left=rounds,
                since_round=mark.get("since", 0),
                by_id=mark.get("by") if mark.get("by") in present else None,
                ability=json.dumps(ongoing),
                **bearer,
            )


def _ability(hazard: dict[str, Any]) -> dict[str, Any]:
    ability = {key: value for key, value in hazard.items() if key not in ("modifier", "damage", "rounds")}
    if "modifier" in hazard:
        ability["save_bonus"] = hazard["modifier"]
    if "damage" in hazard:
        ability["damage"] = hazard["damage"]["text"]
    if "rounds" in hazard:
        ability["lasts"] = f"{hazard['rounds']['text']} rounds"
    return ability


def _reword_hazards() -> None:
    """In the profiles of those who are fighting, and in the rolls that are due."""
    for squad_id, text in _run("SELECT id, profile FROM squad").all():
        profile = json.loads(text)
        for routine in profile["routines"]:
            for holder in (routine, *routine.get("strikes", ())):
                if "hazard" in holder:
                    holder["special"] = {"text": ""} | _ability(holder.pop("hazard"))
        _run("UPDATE squad SET profile = ? WHERE id = ?", json.dumps(profile), squad_id)
    for fight_id, text in _run("SELECT id, prompts FROM fight").all():
        _run("UPDATE fight SET prompts = ? WHERE id = ?", json.dumps(list(map(_prompt, json.loads(text)))), fight_id)


def _prompt(prompt: dict[str, Any]) -> dict[str, Any]:
    if prompt["kind"] == "hazard":
        ability = _ability(prompt.pop("hazard"))
        kept = {key: value for key, value in ability.items() if key not in ("on_roll", "uses", "text")}
        return prompt | {"kind": "ability", "ability": kept}
    if prompt["kind"] == "ongoing":
        ability = {"name": prompt["text"].rpartition(": ")[2], "damage": prompt.pop("dice")}
        return prompt | {"kind": "ability", "ability": ability}
    return prompt | {"condition": "Held"} if prompt["kind"] == "escape" else prompt

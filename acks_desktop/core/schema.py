"""What rule tables are made of, and how a table in data/ is read and validated."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import rtoml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import CoreSchema, core_schema

from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import parse_money, parse_rate
from acks_desktop.core.overlay import Key, children, wrong
from acks_desktop.core.paths import bundled


class Data(BaseModel):
    """A frozen rule table. A misspelt key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Misfit(ValueError):
    """A broken constraint. Its key starts from the table that has the constraint."""

    def __init__(self, cause: str, key: Key) -> None:
        super().__init__(cause)
        self.cause = cause
        self.key = key


def _read_with(parse: Any) -> Any:
    def read(value: object) -> object:
        try:
            return parse(value) if isinstance(value, str) else value
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    return read


@dataclass(frozen=True)
class Written:
    """Annotates a value that is read from text, and saved as the same text."""

    parse: Callable[[str], object]

    def func(self, value: object) -> object:
        return _read_with(self.parse)(value)

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        """pydantic's own `PlainValidator` would first work out a schema of the value's class, for nothing."""
        as_text = core_schema.plain_serializer_function_ser_schema(str, when_used="json")
        return core_schema.no_info_plain_validator_function(_read_with(self.parse), serialization=as_text)


Coins = Annotated[int, BeforeValidator(_read_with(parse_money))]  # written "4gp"; a bare integer is copper
Rate = Annotated[int, BeforeValidator(_read_with(parse_rate))]  # written "20%"
Dice = Annotated[Expression, Written(parse_dice)]  # written "3d6x10"

D = TypeVar("D", bound=Data)


@cache
def read_table(name: str) -> dict[str, Any]:
    """The contents of data/<name>.toml. The result is shared: do not change it.

    rtoml is six times as fast as tomllib.
    """
    return rtoml.loads(bundled("data", f"{name}.toml").read_text(encoding="utf-8"))


def validated(model: type[D], name: str, table: dict[str, Any]) -> D:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        first = error.errors()[0]
        key = (*name.split("."), *_key_at(table, first["loc"]))
        reason = first.get("ctx", {}).get("error")
        if isinstance(reason, Misfit):
            raise wrong((*key, *reason.key), reason.cause) from None
        raise wrong(key, str(reason or first["msg"]).rstrip(".")) from None


def _key_at(node: Any, location: tuple[int | str, ...]) -> Key:
    """pydantic counts a list's places from 0, and goes on past a value to name the type that it failed."""
    key = []
    for part in location:
        if not isinstance(node, dict | list):
            break
        key.append(str(part + 1 if isinstance(node, list) and isinstance(part, int) else part))
        node = children(node).get(key[-1])
    return tuple(key)


def as_kept(model: type[D], table: dict[str, Any]) -> D:
    """A table that was valid when it was saved. It is read but not judged, since the limits may be tighter now."""
    fields = model.model_fields
    values = {
        name: _as_kept(fields[name].rebuild_annotation(), value) for name, value in table.items() if name in fields
    }
    return cast(D, model.model_construct(**values))


def _as_kept(kind: Any, value: Any) -> Any:
    origin = get_origin(kind)
    if origin is Annotated:
        inner, *notes = get_args(kind)
        for note in notes:
            if isinstance(note, BeforeValidator | Written):
                value = note.func(value)  # type: ignore[call-arg]
        return _as_kept(inner, value)
    if origin is dict:
        key_kind, value_kind = get_args(kind)
        return {_as_kept(key_kind, key): _as_kept(value_kind, each) for key, each in value.items()}
    if origin is tuple:
        return tuple(_as_kept(get_args(kind)[0], each) for each in value)
    if isinstance(kind, type) and issubclass(kind, Data):
        return as_kept(kind, value)
    return int(value) if kind is int else value


def step_at(steps: Mapping[int, Any], position: int, default: Any = 0) -> Any:
    """The entry of a table such as {1: +1, 7: +2} that is in force at a position."""
    reached = [start for start in steps if start <= position]
    return steps[max(reached)] if reached else default

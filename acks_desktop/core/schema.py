"""What rule tables are made of, and how a table in data/ is read and validated."""

import tomllib
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer, PlainValidator, ValidationError

from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import parse_money, parse_rate
from acks_desktop.core.paths import bundled


class Data(BaseModel):
    """A frozen rule table. A misspelt key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def _read_with(parse: Any) -> Any:
    def read(value: object) -> object:
        try:
            return parse(value) if isinstance(value, str) else value
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    return read


def written(parse: Any) -> tuple[Any, Any]:
    """The annotations of a value that is read from text, and saved as the same text."""
    return PlainValidator(_read_with(parse)), PlainSerializer(str, when_used="json")


Coins = Annotated[int, BeforeValidator(_read_with(parse_money))]  # written "4gp"; a bare integer is copper
Rate = Annotated[int, BeforeValidator(_read_with(parse_rate))]  # written "20%"
Dice = Annotated[Expression, *written(parse_dice)]  # written "3d6x10"

D = TypeVar("D", bound=Data)


@cache
def read_table(name: str) -> dict[str, Any]:
    """The contents of data/<name>.toml. The result is shared: do not change it."""
    return tomllib.loads(bundled("data", f"{name}.toml").read_text(encoding="utf-8"))


def validated(model: type[D], name: str, table: dict[str, Any]) -> D:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, (name, *first["loc"])))
        raise Refusal(f"The rule {key} is wrong: {first['msg']}.") from None


def step_at(steps: dict[int, Any], position: int, default: Any = 0) -> Any:
    """The entry of a table such as {1: +1, 7: +2} that is in force at a position."""
    reached = [start for start in steps if start <= position]
    return steps[max(reached)] if reached else default

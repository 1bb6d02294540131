"""What every reader gives, and the limits that they share."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from acks_desktop.core.errors import Refusal
from acks_desktop.rules.floor_plans.keys import KeyedRoom
from acks_desktop.rules.floor_plans.plan import LONGEST_SIDE, MOST_SQUARES, FloorPlan

MOST_BYTES = 64 * 2**20
MOST_ROOMS = 1000
Place = Annotated[int, Field(ge=-10_000, le=10_000)]
Position = Annotated[float, Field(ge=-10_000, le=10_000)]


class Loose(BaseModel):
    """A part of another tool's file, which may hold more than is read."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)


class Unusable(Refusal):
    """Worded to follow the file's name."""


@dataclass
class Picture:
    """Its place is in squares."""

    content: bytes
    left: float
    top: float
    width: float


@dataclass
class Level:
    name: str
    plan: FloorPlan
    rooms: list[KeyedRoom]  # each number is also its area
    doors: int  # as the file counts them
    notes: int
    description: str = ""
    picture: Picture | None = None
    remarks: list[str] = field(default_factory=list)  # what was changed or left out


def check_size(width: int, height: int, squares: int = 0) -> None:
    if max(width, height) > LONGEST_SIDE or squares > MOST_SQUARES:
        raise Unusable(
            f"spans {width:,} × {height:,} squares. A level can have {LONGEST_SIDE} on a side, "
            f"and {MOST_SQUARES:,} of floor."
        )

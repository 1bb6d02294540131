"""What every table shares."""

from typing import Any, Self

from sqlalchemy import JSON, CheckConstraint
from sqlalchemy.schema import SchemaItem
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {  # Alembic can alter only the constraints that have names
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
}


def table_args(*items: SchemaItem, **checks: str) -> tuple[Any, ...]:
    """Table models do not validate, so CHECK constraints are the last guard. Ids are never reused."""
    constraints = (CheckConstraint(condition, name=name) for name, condition in checks.items())
    return (*items, *constraints, {"sqlite_autoincrement": True})


def refers_to(table: str, *, optional: bool = False, unique: bool = False) -> Any:
    """A foreign key. It needs its index, or undo scans the table once for each row that it restores."""
    default: dict[str, Any] = {"default": None} if optional else {}
    return Field(foreign_key=f"{table}.id", index=True, unique=unique, **default)


def json_column(empty: type[list[Any]] | type[dict[str, Any]]) -> Any:
    """Assign a new value to change it: a change in place is not saved."""
    return Field(default_factory=empty, sa_type=JSON)


class Row(SQLModel):
    id: int = Field(default=None, primary_key=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some changes, which is in no session. With `id=None` it can be added as a new row."""
        return type(self)(**(self.model_dump() | changes))

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        """The columns that need not be given."""
        return cls.model_construct().model_dump(exclude={"id"})

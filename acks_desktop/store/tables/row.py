"""What every table shares."""

from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, cast

from sqlalchemy import JSON, CheckConstraint
from sqlalchemy.orm.attributes import InstrumentedAttribute, instance_state, set_attribute
from sqlalchemy.schema import SchemaItem
from sqlmodel import Field, SQLModel
from sqlmodel.main import SQLModelMetaclass, get_column_from_field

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


class Fate(Enum):
    """What becomes of a row when another that it refers to is removed."""

    REMOVED = auto()
    CLEARED = auto()
    REFUSED = auto()


class Policy(NamedTuple):
    fate: Fate
    resets: tuple[tuple[str, object], ...] = ()  # other columns that mean nothing once the reference is cleared
    other_keeper: str = ""
    is_owner: bool = False


class Referring(NamedTuple):
    target: str
    policy: Policy
    field: Any


def _reference(table: str, policy: Policy, *, optional: bool, unique: bool) -> Any:
    """A foreign key. It needs its index, or undo scans the table once for each row that it restores."""
    default: dict[str, Any] = {"default": None} if optional else {}
    return Referring(table, policy, Field(foreign_key=f"{table}.id", index=True, unique=unique, **default))


def owned_by(table: str, *, optional: bool = False, unique: bool = False) -> Any:
    """This row is removed with the other."""
    return _reference(table, Policy(Fate.REMOVED), optional=optional, unique=unique)


def refers_to(table: str, *, unique: bool = False, resets: dict[str, object] | None = None) -> Any:
    """This row outlives the other, and the reference is cleared."""
    return _reference(table, Policy(Fate.CLEARED, tuple((resets or {}).items())), optional=True, unique=unique)


def shared_by(table: str, *, other_keeper: str, resets: dict[str, object] | None = None) -> Any:
    """This row outlives the other only if its column `other_keeper` is set."""
    policy = Policy(Fate.CLEARED, tuple((resets or {}).items()), other_keeper)
    return _reference(table, policy, optional=True, unique=False)


def needs(table: str) -> Any:
    """The other cannot be removed while this row stands."""
    return _reference(table, Policy(Fate.REFUSED), optional=False, unique=False)


def owns(table: str) -> Any:
    """The other is removed with this row, and in no other way."""
    return _reference(table, Policy(Fate.REFUSED, is_owner=True), optional=False, unique=True)


def json_column(empty: type[list[Any]] | type[dict[str, Any]]) -> Any:
    """Assign a new value to change it: a change in place is not saved."""
    return Field(default_factory=empty, sa_type=JSON)


class Secret(NamedTuple):
    """`when` and `seems` are SQL over the true row."""

    columns: tuple[str, ...]  # none, if it is the whole row
    when: str
    seems: str


def secret(*columns: str, when: str = "1", seems: str = "") -> Secret:
    """To the players these columns hold what they seem to, or else their defaults."""
    return Secret(columns, when, seems)


def secret_rows(when: str = "1") -> Secret:
    """To the players these rows do not exist."""
    return Secret((), when, "")


declared: dict[str, type["Row"]] = {}  # by name, the tables whose modules have been imported


class _WhenMissing:
    """In place of SQLAlchemy's attribute. Having no `__set__`, it is passed over while the row has the value."""

    def __init__(self, attribute: InstrumentedAttribute[Any]) -> None:
        self._attribute = attribute

    def __get__(self, row: object, table: type) -> Any:
        return self._attribute.__get__(row, table)


class _MappedOnUse(SQLModelMetaclass):
    """Columns and their mapping take far longer to make than the class, and a screen reads few that it imports."""

    __tablename__: str
    __references__: dict[str, Referring]

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any], table: bool = False) -> Any:
        fields = {key: each.field for key, each in members.items() if isinstance(each, Referring)}
        return super().__new__(cls, name, bases, members | fields)

    def __init__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any], table: bool = False) -> None:
        inherited = {key: each for base in bases for key, each in getattr(base, "__references__", {}).items()}
        own = {key: each for key, each in members.items() if isinstance(each, Referring)}
        cls.__references__ = {key: each for key, each in inherited.items() if key not in members} | own
        if table:
            cls.__tablename__ = members.get("__tablename__", name.lower())
            declared[cls.__tablename__] = cast(type[Row], cls)

    def __call__(cls, **columns: Any) -> Any:
        cls.be_mapped()
        return super().__call__(**columns)

    def be_mapped(cls) -> None:
        if "__mapper__" in vars(cls):
            return
        cls.model_config["table"] = True
        for name, field in cls.model_fields.items():
            setattr(cls, name, get_column_from_field(field))
        super().__init__(cls.__name__, cls.__bases__, dict(vars(cls)))
        for name in cls.model_fields:
            type.__setattr__(cls, name, _WhenMissing(getattr(cls, name)))


class Row(SQLModel, metaclass=_MappedOnUse):
    __tablename__: ClassVar[str]
    __secrets__: ClassVar[tuple[Secret, ...]] = ()
    __read_on_use__: ClassVar[tuple[str, ...]] = ()  # long columns that are seldom wanted from an object
    __unsearched__: ClassVar[str] = ""  # why no topic searches its names

    model_config = SQLModel.model_config | {"defer_build": True}

    id: int = Field(default=None, primary_key=True)

    if not TYPE_CHECKING:  # or mypy would accept any attribute

        def __init__(self, **columns: object) -> None:
            """SQLModel would tell the session of each column in turn, though a new row is saved whole."""
            fields = self.__pydantic_fields__
            given = {name: value for name, value in columns.items() if name in fields}
            vars(self).update({"id": None} | self.defaults() | given)

        def __setattr__(self, name: str, value: object) -> None:
            """A column goes straight to SQLAlchemy. Telling pydantic too takes several times as long, for nothing."""
            if name in self.__pydantic_fields__:
                set_attribute(self, name, value)
            else:
                super().__setattr__(name, value)

    @property
    def is_stale(self) -> bool:
        return bool(instance_state(self).expired_attributes)

    def but(self, **changes: Any) -> Self:
        """A copy with some changes, which is in no session. With `id=None` it can be added as a new row."""
        return type(self)(**(self.model_dump() | changes))

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        """The columns that need not be given."""
        plain, factories = _defaults_of(cls)
        return plain | {name: make() for name, make in factories.items()}


@cache
def _defaults_of(table: type[Row]) -> tuple[dict[str, Any], dict[str, Any]]:
    optional = {name: field for name, field in table.model_fields.items() if name != "id" and not field.is_required()}
    factories = {name: field.default_factory for name, field in optional.items() if field.default_factory}
    return {name: field.default for name, field in optional.items()}, factories

"""What Chaplain stores: documents hold the state, and events say what happened.

A record is stored under its class's name, so renaming a class or a field changes the format.
"""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    PlainSerializer,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from rules.core.limits import Snowflake

if TYPE_CHECKING:
    from rules.core.table import Table

FORMAT = 1

R = TypeVar("R", bound="Record")


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    def people(self) -> Iterator[Who]:
        """Every character whom this record names, however deep."""
        return self.nested(Who)

    def nested(self, kind: type[R]) -> Iterator[R]:
        """Every record of one kind inside this one, however deep."""
        pending = list(self.__dict__.values())
        for value in pending:
            if isinstance(value, kind):
                yield value
            if isinstance(value, Record):
                yield from value.nested(kind)
            elif isinstance(value, list | tuple):
                pending += value


Kinds = Mapping[str, type[Record]]


class Who(Record):
    """A character as they were at the time. Someone with no character is number 0."""

    character: int
    name: str
    player: Snowflake | None


class Document(Record):
    """A piece of a campaign's state. A kind that has only one uses id 0."""

    id: int = 0

    bulky: ClassVar[bool] = False  # loaded only by the turns that ask for it
    undoable: ClassVar[bool] = True
    portable: ClassVar[bool] = True  # goes into an export

    def audit(self, table: Table) -> None:
        """Refuse if this imported document leans on something that is not there."""


class Die(NamedTuple):
    character: int
    sides: int
    face: int


class Event(Record):
    """Something that happened, or a view that someone asked for, complete enough to draw."""

    secret: bool = False  # only for the GMs and the `owners`
    owners: list[int] = []
    pings: list[int] = []  # who must act on it
    dice: list[Die] = []
    place: tuple[int, int] = (0, 0)  # the journal's step, and the position in it

    must_be_seen: ClassVar[bool] = False  # sent through the outbox
    undoable: ClassVar[bool] = True  # a turn's first event speaks for the turn
    reveals: ClassVar[bool] = False  # a player cannot take back what the table has now seen

    @property
    def milestone(self) -> tuple[str, Who] | None:
        """What to mark on a character's chart."""
        return None


def tag(record: Record) -> dict[str, Any]:
    return {"kind": type(record).__name__, **record.model_dump(mode="json", exclude_defaults=True)}


def untag(data: Any, kinds: Kinds) -> Record:
    if not isinstance(data, dict) or str(data.get("kind")) not in kinds:
        raise ValueError("it is of a kind that this version does not know")
    fields = dict(data)
    return kinds[fields.pop("kind")].model_validate(fields, context=kinds)


def _revive(value: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    return check(value if isinstance(value, Record) else untag(value, info.context or {}))


# Annotate a field with both to keep a subclass's data, which pydantic would silently drop.
BY_KIND = WrapValidator(_revive)
WITH_KIND = PlainSerializer(tag)
AnyEvent = Annotated[Event, BY_KIND, WITH_KIND]


def catalogue(package: str) -> Kinds:
    """Every record that a package defines, by kind."""
    kinds: dict[str, type[Record]] = {}
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        for item in vars(importlib.import_module(module.name)).values():
            is_record = isinstance(item, type) and issubclass(item, Record)
            if is_record and kinds.setdefault(item.__name__, item) is not item:
                raise TypeError(f"Two records are called {item.__name__}.")
    return kinds

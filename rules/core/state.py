"""The documents that every campaign has."""

from datetime import date
from typing import Annotated

from pydantic import AwareDatetime, Field

from rules.core.limits import Name, Snowflake
from rules.core.records import Document


class Campaign(Document):
    name: Name
    founded: date
    games: list[str]
    settings: dict[str, str] = {}


class Staff(Document):
    gms: Annotated[list[Snowflake], Field(min_length=1)]

    undoable = False


class Roster(Document):
    seats: dict[Snowflake, int | None] = {}  # each player's active character
    removed: list[Snowflake] = []


class Session(Document):
    number: Annotated[int, Field(ge=0, lt=2**31)] = 0
    running: bool = False
    attending: list[Snowflake] = []


class Pause(Document):
    since: AwareDatetime

    undoable = False

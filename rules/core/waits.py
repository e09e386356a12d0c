"""Things that wait on people or the clock: calls, open rolls, Gifts, polls."""

from collections.abc import Iterator
from datetime import datetime
from typing import ClassVar

from pydantic import AwareDatetime

from rules.core import settings
from rules.core.errors import Refusal
from rules.core.limits import Snowflake
from rules.core.records import Document, Event, Record
from rules.core.state import Pause
from rules.core.table import Table


class Waiting(Record):
    """A wait as anyone at the table may know it."""

    id: int
    title: str
    on: list[int]
    due: datetime | None
    resolvable: bool = True


class Reminded(Event):
    wait: Waiting


class Wait(Document):
    channel: Snowflake = 0
    started: AwareDatetime | None = None
    due: AwareDatetime | None = None

    span: ClassVar[settings.Span | None] = "wait_call"

    @property
    def resolvable(self) -> bool:
        """Whether it has a plain choice for `force` to make."""
        return True

    def describe(self, table: Table) -> tuple[str, list[int]] | None:
        """What is waiting and on whom, with no secret in it. None if nobody need know."""
        raise NotImplementedError

    def card(self, table: Table) -> Event:
        """The wait as it stands, with what can be done about it."""
        raise NotImplementedError

    def start(self, table: Table) -> None:
        self.id = self.id or table.new_id()
        self.channel = table.channel
        self.wind(table, self.span)
        table.put(self)
        self.announce(table)

    def announce(self, table: Table) -> None:
        table.emit(self.card(table))

    def wind(self, table: Table, span: settings.Span | None) -> None:
        self.started = table.now
        self.due = table.now + settings.wait(table, span) if span else None

    def expire(self, table: Table) -> None:
        """The deadline has come. Unless a wait knows better, it reminds, once."""
        self.due = None
        if waiting := self.summary(table):
            table.emit(Reminded(wait=waiting, pings=waiting.on))

    def force(self, table: Table) -> None:
        """A GM makes the plain choice for everyone."""
        table.drop(self)

    def at_session_end(self, table: Table) -> None: ...

    def lose(self, table: Table, character: int) -> None:
        """That character has died or retired."""
        if any(who.character == character for who in self.people()):
            table.drop(self)

    def restore(self, table: Table) -> None:
        """Undo or an import has brought this wait back."""
        self.start(table)

    def retire(self, table: Table) -> None:
        """Undo has taken this wait away."""

    def summary(self, table: Table) -> Waiting | None:
        if described := self.describe(table):
            title, on = described
            return Waiting(id=self.id, title=title, on=on, due=self.due, resolvable=self.resolvable)
        return None


def waiting(table: Table) -> list[Waiting]:
    return [summary for wait in table.all(Wait) if (summary := wait.summary(table))]


def each(table: Table) -> Iterator[Wait]:
    """Every wait once, even those that start while the earlier ones are being dealt with."""
    seen: set[tuple[type, int]] = set()
    while wait := next((w for w in table.all(Wait) if (type(w), w.id) not in seen), None):
        seen.add((type(wait), wait.id))
        yield wait


def next_deadline(table: Table) -> datetime | None:
    if table.get(Pause):
        return None
    return min((wait.due for wait in table.all(Wait) if wait.due), default=None)


def overdue(table: Table) -> list[Wait]:
    waits = [] if table.get(Pause) else table.all(Wait)
    return [wait for wait in waits if wait.due and wait.due <= table.now]


def expire(table: Table, id: int) -> None:
    for wait in overdue(table):
        if wait.id == id and table.holds(wait):
            table.channel = wait.channel
            wait.expire(table)


def bring_back(table: Table, id: int) -> Event:
    """A private copy of a wait's card, for when it has scrolled away or was dismissed."""
    card = table.need(Wait, id).card(table)
    if not table.may_see(card):
        raise Refusal("That one is secret: only its player and the GMs can see it.")
    return card.model_copy(update={"pings": [], "secret": True})

"""Writing a finished turn: documents, journal entry, outbox rows and the next deadline."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from db import journal, outbox
from db.book import Book
from rules.core import limits, waits
from rules.core.journal import to_json
from rules.core.records import FORMAT, Event, tag
from rules.core.state import Session
from rules.core.table import Change, Table
from rules.core.waits import Wait

_PRUNE_EVERY = 50


@dataclass
class Outcome:
    """What is left to do once a turn is committed."""

    campaign: int
    step: int = 0
    direct: list[Event] = field(default_factory=list)  # to answer the interaction with
    later: list[Event] = field(default_factory=list)  # those that went into the outbox
    queued: bool = False  # the outbox has something to send
    wake_at: float | None = None
    waiting: set[int] = field(default_factory=set)
    finished: set[int] = field(default_factory=set)  # the waits that this turn ended


def commit(
    book: Book, table: Table, interaction: int | None = None, typed: bool = False
) -> Outcome:
    """`typed` is for a slash command, whose public answer would show what was typed."""
    changes, now = table.changes(), table.now.timestamp()
    kinds = table.rulebook.documents
    book.store(
        {"bulky": kinds[kind].bulky, "kind": kind, "id": id, "format": FORMAT, "body": after}
        for kind, id, _, after in changes
    )
    _record(book, table, [change for change in changes if kinds[change.kind].undoable], interaction)
    direct, queued = _route(table.events, answered=interaction is not None, typed=typed)
    outbox.queue(book, table.step, table.channel, [to_json(tag(event)) for event in queued], now)
    deadline = waits.next_deadline(table)
    book.wake_at = deadline.timestamp() if deadline else None
    book.next_id, book.size = table.next_id, book.size + sum(change.growth for change in changes)
    book.close()
    waiting = {wait.id for wait in table.all(Wait)}
    finished = {change.id for change in changes if issubclass(kinds[change.kind], Wait)} - waiting
    return Outcome(
        book.id, table.step, direct, queued, bool(queued), book.wake_at, waiting, finished
    )


def _record(book: Book, table: Table, changes: Sequence[Change], interaction: int | None) -> None:
    if not table.events and not changes:
        return  # Only marks on a poll, or a message's id.
    for entry in table.reversed:
        journal.reverse(book, entry.step, undone=entry.undone, images_json=entry.images_json)
    if undone := [entry for entry in table.reversed if entry.undone]:
        # What is outside undo must still be sent, such as the retiring of a poll's old message.
        lasting = [to_json(tag(e)) for entry in undone for e in entry.events if not e.undoable]
        outbox.cancel(book, [entry.step for entry in undone], lasting)
    undoable = not table.events or table.events[0].undoable
    if undoable:
        journal.clear_redo(book)
    images = [(change.kind, change.id, change.before) for change in changes]
    row = {
        "at": table.now.timestamp(),
        "actor": table.actor,
        # Discord's id for an interaction could be traced to whoever wished not to be named.
        "interaction": interaction if table.actor else None,
        "session": table.need(Session).number,
        "undone": False,
        "events_json": to_json([tag(event) for event in table.events]),
        "images_json": to_json(images) if undoable else None,
    }
    journal.append(book, [row])
    if book.head % _PRUNE_EVERY == 0:
        journal.prune(book, limits.UNDO_STEPS)


def _route(events: list[Event], *, answered: bool, typed: bool) -> tuple[list[Event], list[Event]]:
    """Split events between an interaction's answer and the outbox. Public ones keep order."""
    queuing = not answered or (typed and any(event.secret for event in events))
    direct, queued = [], []
    for event in events:
        queuing = queuing or event.must_be_seen
        if queuing and not event.secret:
            queued.append(event)
        else:
            direct.append(event)
    return direct, queued

"""Undo and redo, for every game, by swapping the document images in the journal."""

import json

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.journal import Entry, to_json
from rules.core.records import AnyEvent, Event
from rules.core.table import Table
from rules.core.waits import Wait

# A person's step, then the timers' steps that came after it.
Step = list[Entry]
_SHOWN = 15


class UndoProposed(Event, stored=False):
    head: int
    count: int
    events: list[AnyEvent]
    more: bool  # than it shows


class Reversed(Event):
    by: int
    undone: bool
    count: int
    events: list[AnyEvent]

    undoable = False


def propose(table: Table, count: int = 1) -> UndoProposed:
    steps = _to_undo(table, count)
    events = [e for step in steps for e in _events(step) if table.may_see(e)]
    head, more = table.archive.head, len(events) > _SHOWN
    return UndoProposed(secret=True, head=head, count=count, events=events[:_SHOWN], more=more)


def undo(table: Table, head: int, count: int = 1) -> None:
    if head != table.archive.head:
        raise Refusal("Something has happened since you asked. Use /undo again to see what goes.")
    steps = _to_undo(table, count)
    _reverse(table, steps, [entry for step in steps for entry in reversed(step)])


def redo(table: Table) -> None:
    steps = _steps(table, undone=True)[:1]
    if not steps:
        raise Refusal("There is nothing to redo. Anything done after an undo clears it.")
    _permit(table, steps)
    since = table.entries(table.archive.entries(steps[0][0].step, table.step, limits.UNDO_STEPS))
    if any(isinstance(e, Reversed) and e.by != table.actor for e in _events(since)):
        table.require_gm("redo what someone else undid")
    _reverse(table, steps, steps[0])


def _steps(table: Table, *, undone: bool) -> list[Step]:
    steps: list[Step] = []
    for entry in table.entries(table.archive.reversible()):
        if entry.actor is not None:
            steps.append([entry])
        elif steps:
            steps[-1].append(entry)
    return [step for step in steps[-limits.UNDO_STEPS :] if step[0].undone == undone]


def _to_undo(table: Table, count: int) -> list[Step]:
    limits.within("The number of steps", count, 1, limits.UNDO_STEPS)
    steps = _steps(table, undone=False)[::-1]
    if not steps:
        raise Refusal("There is nothing to undo.")
    if count > len(steps):
        raise Refusal(f"Only {names.counted(len(steps), 'step')} can be undone.")
    _permit(table, steps[:count])
    return steps[:count]


def _permit(table: Table, steps: list[Step]) -> None:
    if len(steps) > 1 or steps[0][0].actor != table.actor:
        table.require_gm("take back anything but your own latest step")
    if any(event.dice or event.reveals for event in _events(steps[0])):
        table.require_gm("take back a step that rolled dice or revealed something")


def _events(step: Step) -> list[Event]:
    return [event for entry in step for event in entry.events]


def _reverse(table: Table, steps: list[Step], entries: list[Entry]) -> None:
    waits = {(wait.stored_kind, wait.id): wait for wait in table.all(Wait)}
    swapped = set()
    for entry in entries:
        images = table.swap(json.loads(entry.images_json or "[]"))
        swapped |= {(kind, id) for kind, id, _ in images}
        entry.images_json, entry.undone = to_json(images), not entry.undone
    table.reversed = entries
    events = [e for step in steps for e in _events(step) if not e.secret][:_SHOWN]
    table.emit(Reversed(by=table.user, undone=entries[0].undone, count=len(steps), events=events))
    for key, wait in waits.items():
        if key in swapped and not table.get(type(wait), wait.id):
            wait.retire(table)
    for wait in table.all(Wait):
        if (wait.stored_kind, wait.id) in swapped:
            wait.restore(table)

"""Planning against the stored cards, and storing the plan, inside a turn's transaction."""

import json
import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from bot.delivery.message import Draw, Message, Part
from bot.delivery.plan import Origin, Plan, Turn, plan
from db import cards, outbox
from db.book import Book
from db.cards import CardRow
from rules.core import waits
from rules.core.journal import read_event, to_json
from rules.core.records import FORMAT, Event, tag
from rules.core.table import Table
from rules.games import RULEBOOK

log = logging.getLogger(__name__)
_CATCH_UP_STEPS = 300
_MOST_RECENT = 1000
# Lately saved parts by their JSON, since every turn loads its campaign's live cards.
_recent: dict[str, list[Part]] = {}


def schedule(
    book: Book,
    table: Table,
    events: Sequence[Event],
    origin: Origin,
    draw: Draw,
    ended: Collection[int] = (),
) -> Plan:
    """Plans the messages for these events, and stores the edits and outbox rows among them."""
    live = [load(row) for row in cards.of(book.connection, book.id).values()]
    turn = Turn(events, origin, _present(table), table.may_see, ended, bool(table.reversed))
    made, now = plan(turn, live, draw), table.now.timestamp()
    for message in made.updated:
        save(book, message, now if message.stale and message is not made.pressed else None)
    for message in made.queued:
        queue(book, message.events, table.step, table.channel, now)
    return made


def follow(
    book: Book,
    load_table: Callable[[], Table],
    sent: Sequence[Message],
    step: int,
    now: float,
    draw: Draw,
) -> bool:
    """Stores where new messages stand. Returns whether play has outdated any of them already."""
    known = cards.of(book.connection, book.id)
    sent = [message for message in sent if message.posted and message.posted[1] not in known]
    if any(book.head > step or part.state == "new" for each in sent for part in each.parts):
        later = book.events_between(step + 1, step + _CATCH_UP_STEPS)
        events = [read_event(data, RULEBOOK.kinds) for row in later for data in json.loads(row)]
        made = plan(Turn(events, "background", _present(load_table())), sent, draw)
        updated = {message.posted: message for message in made.updated}
        sent = [updated.get(message.posted, message) for message in sent]
    for message in sent:
        for part in message.parts:
            part.unseen = False  # The turns that made those events have seen to them.
        save(book, message, now if message.stale else None)
    return any(message.stale for message in sent)


def queue(book: Book, events: Sequence[Event], step: int, channel: int, now: float) -> None:
    """Puts one message in the outbox."""
    rows = [to_json(tag(event)) for event in events]
    outbox.queue(book, step, channel, rows, now, FORMAT, together=True)


def save(book: Book, message: Message, due: float | None) -> None:
    """`due` is when the sender should edit it."""
    assert message.posted is not None
    channel, id = message.posted
    parts = [
        {
            "about": p.about,
            "scene": p.scene,
            "state": p.state,
            "unseen": p.unseen,
            "event": tag(p.event),
        }
        for p in (message.parts if message.is_live or due is not None else [])
    ]
    row = CardRow(id, channel, FORMAT, to_json(parts), message.is_live, 0, due)
    cards.put(book.connection, book.id, row)
    if parts:
        _recent[row.parts_json] = message.copy().parts
    if len(_recent) > _MOST_RECENT:
        del _recent[next(iter(_recent))]


def load(row: CardRow) -> Message:
    stale = row.due is not None
    parts = _recent.get(row.parts_json) or [
        Part(**part | {"event": read_event(part["event"], RULEBOOK.kinds)})
        for part in json.loads(row.parts_json)
    ]
    if not stale and any(part.unseen for part in parts):
        parts = [replace(part, unseen=False) for part in parts]
    return Message(parts, posted=(row.channel, row.message), stale=stale)


def _present(table: Table) -> Callable[[Part], Event | None]:
    def present(part: Part) -> Event | None:
        try:
            return part.event.present(table) or (
                waits.public_card(table, part.about) if part.about else None
            )
        except Exception:
            log.exception("Could not bring a card of %s up to date", part.event.stored_kind)
            return part.event

    return present

"""Deciding what a turn posts, edits or retires, and for whose eyes. It does no I/O."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from bot.delivery.message import Draw, Message, Part, Posted
from bot.ui.card import Card, can_share
from rules.core.records import Event

# These say how an event was delivered, and not what it shows.
_ENVELOPE = {"pings", "dice", "place", "scene_id"}
_SCENE_LENGTH = 4000  # Past this, a scene goes on in a new message.


class Press(NamedTuple):
    """The message whose button, menu or form began a turn."""

    posted: Posted
    private: bool = False
    about: int = 0  # the first id that the control carries
    view: Callable[[], Event] | None = None  # what the message shows from now on, if it is a panel


# A form is one that a command opened. Any other form counts as a press on its card.
Origin = Press | Literal["command", "form", "background"]


@dataclass
class Turn:
    """What the plan needs to know of a committed turn."""

    events: Sequence[Event]
    origin: Origin
    # A part's event as it stands now, or None if nothing on its card can be pressed any more.
    present: Callable[[Part], Event | None]
    may_see: Callable[[Event], bool] = lambda event: not event.secret
    ended: Collection[int] = ()  # the waits that this turn ended
    undoing: bool = False
    away_from_home: bool = False  # the campaign has a home, and this is another channel


@dataclass
class Plan:
    pressed: Message | None = None  # rewrites the pressed message, as the interaction's response
    disarm: bool = False  # or only takes that message's buttons away
    replies: list[Message] = field(default_factory=list)  # new, in answer to the interaction
    queued: list[Message] = field(default_factory=list)  # new, through the outbox
    home: list[Message] = field(default_factory=list)  # the same, to the campaign's home
    # Public messages that are already posted, and whose parts changed. Stale ones need an edit.
    updated: list[Message] = field(default_factory=list)
    later: float | None = None  # when the sender should look at the pinned card


def plan(turn: Turn, live: Sequence[Message], draw: Draw) -> Plan:
    """`live` are the campaign's stored cards, which are left as they are."""
    messages = [each.copy() for each in live]
    pressed = _pressed(turn, messages, draw)
    parts = [Part.of(event, draw) for event in turn.events]
    outcomes = {part.about: part for part in parts if part.about in turn.ended}
    for part in parts:
        if outcomes.get(part.about, part) is not part:  # Nobody is left to ping: it is over.
            part.drawn = replace(part.card(draw), pings=[])
        may_see = turn.origin != "background" and turn.may_see(part.event)
        if may_see or not part.card(draw).private:
            _place(part, messages, turn, draw)
    for message in messages:
        if not message.is_pinned:  # The sender sees to that later, so that no turn waits for it.
            _refresh(message, turn, draw)

    made = _route([message for message in messages if not message.posted], turn)
    before = {message.posted: message for message in live}
    made.updated = [
        message
        for message in messages
        if message.posted and message.parts and not message.private
        if message != before.get(message.posted)
    ]
    if pressed and isinstance(turn.origin, Press):
        # What must be seen is left to the sender, which retries it and tells the cogs.
        if pressed.stale and not any(event.must_be_seen for event in pressed.events):
            made.pressed = pressed
        elif not pressed.parts:
            made.disarm = pressed.private or turn.origin.about in turn.ended
    return made


def _pressed(turn: Turn, messages: list[Message], draw: Draw) -> Message | None:
    """Finds the pressed message. One that is not stored joins the list, with no parts yet."""
    if not isinstance(press := turn.origin, Press):
        return None
    if not (found := next((each for each in messages if each.posted == press.posted), None)):
        messages.append(found := Message([], press.private, press.posted))
    if press.view:
        found.parts, found.stale = [Part.of(press.view(), draw)], True
    return found


def _place(part: Part, messages: list[Message], turn: Turn, draw: Draw) -> None:
    """Puts an event on the message that it names, that shows its wait, or that holds its scene.

    Failing all of those, it goes on a new one.
    """
    card = part.card(draw)
    if card.edits:
        if not (named := next((each for each in messages if each.posted == card.edits), None)):
            messages.append(named := Message([], posted=card.edits))
        named.parts, named.stale = [part], True
        return
    # An edit notifies nobody, and is no answer to a typed command.
    may_edit = not (card.pings or part.event.must_be_seen or turn.origin in ("command", "form"))
    if _replace(part, messages, turn, draw, in_place=card.quiet or (card.revises and may_edit)):
        return
    if card.quiet or (card.echo and may_edit):
        return
    same_eyes = [each for each in messages if each.private == card.private]
    for message in reversed(same_eyes if card.scene else []):
        in_scene = any(each.scene == card.scene and not each.is_closed for each in message.parts)
        if in_scene and (may_edit or not message.posted) and _has_room(message, draw):
            message.parts.append(part)
            message.stale = part.unseen = bool(message.posted)
            return
    last = messages[-1] if messages and not messages[-1].posted else None
    if last and _can_join(last, part, turn, draw):
        last.parts.append(part)
    else:
        messages.append(Message([part], card.private))


def _replace(
    part: Part, messages: list[Message], turn: Turn, draw: Draw, *, in_place: bool
) -> bool:
    """Updates the earlier cards of the same wait. Returns whether one of them now shows it."""
    card, shown = part.card(draw), False
    pressed_for = turn.origin.about if isinstance(turn.origin, Press) else 0
    for message in messages:
        index = message.index_of(part.about)
        adopted = not message.parts and part.about == pressed_for != 0
        if (index is None and not adopted) or (card.private and not message.private):
            continue
        if index is not None and message.parts[index].card(draw).private and not card.private:
            continue
        # A private copy may show what is public, but the table has not seen it there.
        is_copy = message.private and not card.private
        if in_place or not message.posted:
            new = replace(part, unseen=bool(message.posted) and not card.quiet)
            shown = shown or not is_copy
        elif card.revises:
            new = replace(part, state="moved")
        elif index is not None:
            new = replace(message.parts[index], state="moved")
        else:
            continue
        if index is None:
            message.parts.append(new)
        else:
            message.parts[index] = new
        message.stale = bool(message.posted)
    return shown


def _has_room(message: Message, draw: Draw) -> bool:
    return sum(part.card(draw).length for part in message.parts) < _SCENE_LENGTH


def _can_join(last: Message, part: Part, turn: Turn, draw: Draw) -> bool:
    """Whether a card reads clearly under those before it. A live one keeps its own message."""

    def stands_alone(each: Part) -> bool:
        if each.event.pinned:
            return True
        return bool(each.about) and each.card(draw).has_controls and bool(turn.present(each))

    if stands_alone(part) or any(map(stands_alone, last.parts)):
        return False
    if turn.away_from_home and part.event.goes_home != last.goes_home:
        return False
    # The outbox and a reply are two ways out, and a message takes one.
    if part.event.must_be_seen and not any(event.must_be_seen for event in last.events):
        return False
    return can_share(last.card(draw), part.card(draw))


def _refresh(message: Message, turn: Turn, draw: Draw) -> None:
    """Brings each live part up to date, and closes those whose wait is gone."""
    for index, part in enumerate(message.parts):
        if part.state == "new" and (part.card(draw).private or not part.card(draw).may_change):
            part.state = "final"
        if part.state not in ("new", "live"):
            continue
        if (now := turn.present(part)) is None:
            if part.state == "live" and part.card(draw).has_controls:
                part.state, message.stale = "undone" if turn.undoing else "ended", True
            else:
                part.state = "final"
        elif _same(now, part.event):
            part.state = "live"
        else:
            kept = {
                "pings": part.event.pings,
                "place": part.event.place,
                "scene_id": part.event.scene_id,
            }
            fresh = replace(part, event=now.model_copy(update=kept), drawn=None)
            fresh.state = "live" if fresh.card(draw).may_change else "final"
            message.parts[index] = fresh
            if message.posted and looks(fresh.card(draw)) != looks(part.card(draw)):
                message.stale = True


def _same(first: Event, second: Event) -> bool:
    if first is second:
        return True
    return type(first) is type(second) and all(
        value == getattr(second, name) for name, value in first if name not in _ENVELOPE
    )


def looks(card: Card) -> Card:
    """Returns a card without what only says how to deliver it."""
    return replace(card, events=[], pings=[], gist="", revises=False, quiet=False, edits=None)


def _route(new: list[Message], turn: Turn) -> Plan:
    """Splits new messages between the interaction's answer and the outbox, keeping their order."""
    # A public answer shows what was typed, so it cannot follow a command that held a secret.
    typed_secret = turn.origin == "command" and any(event.secret for event in turn.events)
    queuing, made = turn.origin == "background" or typed_secret, Plan()
    for message in new:
        if turn.away_from_home and message.goes_home and not message.private:
            made.home.append(message)
            continue
        queuing = queuing or any(event.must_be_seen for event in message.events)
        if queuing and not message.private:
            made.queued.append(message)
        else:
            made.replies.append(message)
    return made

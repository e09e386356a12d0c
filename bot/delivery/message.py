"""A Discord message as delivery sees it: the events that it shows, and where it stands."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.ui import text
from bot.ui.card import Card, combined
from rules.core.records import Event

Draw = Callable[[Event], Card]
Posted = tuple[int, int]  # a channel, and a message in it

# new: just placed. live: it follows the state. final: it stays as it is.
# The other three have lost their buttons, and say why.
State = Literal["new", "live", "final", "moved", "ended", "undone"]
_WHY_CLOSED = {"moved": "", "ended": "This is over.", "undone": "This was undone."}


@dataclass
class Part:
    """One event in a message. `about` and `scene` are those of its card."""

    event: Event
    about: int = 0
    scene: int = 0
    state: State = "new"
    unseen: bool = False  # news that only an edit will show, so it is posted if the edit fails
    drawn: Card | None = field(default=None, compare=False)

    @classmethod
    def of(cls, event: Event, draw: Draw) -> "Part":
        card = draw(event)
        return cls(event, card.about, card.scene, drawn=card)

    @property
    def is_closed(self) -> bool:
        return self.state in _WHY_CLOSED

    def card(self, draw: Draw) -> Card:
        self.drawn = card = self.drawn or draw(self.event)
        if not self.is_closed:
            return card
        why = _WHY_CLOSED[self.state] if self.about else "That moment has passed."
        # The gist, since the rest may be text that nobody agreed to.
        line = card.gist if card.erasable else card.line
        return Card(text.lines(line, text.small(why)), scene=card.scene)


@dataclass
class Message:
    parts: list[Part]
    private: bool = False
    posted: Posted | None = None  # None: it has yet to be sent
    stale: bool = False  # what is posted no longer matches its parts

    @property
    def is_pinned(self) -> bool:
        return any(part.event.pinned for part in self.parts)

    @property
    def goes_home(self) -> bool:
        return any(part.event.goes_home for part in self.parts)

    @property
    def is_live(self) -> bool:
        return any(part.state == "live" for part in self.parts)

    @property
    def events(self) -> list[Event]:
        return [part.event for part in self.parts]

    def copy(self) -> "Message":
        return Message(
            [Part(**vars(part)) for part in self.parts], self.private, self.posted, self.stale
        )

    def index_of(self, about: int) -> int | None:
        found = (
            n for n, part in enumerate(self.parts) if part.about == about and not part.is_closed
        )
        return next(found, None) if about else None

    def card(self, draw: Draw) -> Card:
        card = combined([part.card(draw) for part in self.parts])
        if card.private != self.private or (card.pings and self.posted):
            card = replace(card, private=self.private, pings=[])
        return card

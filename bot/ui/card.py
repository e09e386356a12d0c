"""A card: what one message says, before Discord's limits and markup come into it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from rules.core.records import Event


class Tone(IntEnum):
    PLAIN = 0x6B7A8F
    GOOD = 0x3BA55C
    BAD = 0xC8433C
    WAITING = 0xE0A030


class Button(NamedTuple):
    """It carries only ids, so it works after a restart. The first is its wait's, if it has one."""

    action: str
    ids: Sequence[int] = ()
    label: str = ""  # where it differs from the action's own


class Menu(NamedTuple):
    action: str
    ids: Sequence[int]
    prompt: str
    options: Sequence[tuple[str, int | str]]  # each a label and its value


class Attachment(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


@dataclass
class Card:
    line: str  # enough by itself, since some players turn embeds off
    body: list[str] = field(default_factory=list)
    tone: Tone = Tone.PLAIN
    buttons: list[Button] = field(default_factory=list)
    menus: list[Menu] = field(default_factory=list)
    files: list[Attachment] = field(default_factory=list)
    quotes: dict[str, str] = field(default_factory=dict)  # typed text, kept to be read back
    gist: str = ""  # its place in the history, where that is not its line
    story: str = ""  # its place in a session's chronicle
    narratable: bool = False  # offers its character's player a line of narration

    about: int = 0  # the wait whose earlier card it supersedes
    revises: bool = False  # takes the place of that card, when pressed there
    quiet: bool = False  # only ever does that, and is no message of its own
    edits: tuple[int, int] | None = None  # the channel and message that it rewrites
    pager: Button | None = None  # draws it again, for another page
    page_lines: int = 40

    private: bool = False
    pings: list[int] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    @property
    def has_controls(self) -> bool:
        return bool(self.buttons or self.menus)


def merged(cards: Sequence[Card], waiting: set[int]) -> list[Card]:
    """One turn's cards in as few messages as still read clearly."""

    def stands_alone(card: Card) -> bool:
        return card.about in waiting or card.revises or card.quiet or bool(card.files)

    messages: list[Card] = []
    for card in cards:
        last = messages[-1] if messages else None
        if (
            last is None
            or stands_alone(last)
            or stands_alone(card)
            or (card.about and card.body)  # A roll begins its own message.
            or last.private != card.private
            or (last.body and card.body)
            or (last.has_controls and card.has_controls)
            or len(last.line) + len(card.line) > 900
        ):
            messages.append(card)
            continue
        last.line += f"\n{card.line}"
        if card.body:
            last.body, last.tone, last.pager = card.body, card.tone, card.pager
        last.buttons, last.menus = last.buttons + card.buttons, last.menus + card.menus
        last.pings, last.events = last.pings + card.pings, last.events + card.events
    return messages

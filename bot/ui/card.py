"""A card: what one message says, before Discord's limits and markup come into it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from rules.core.records import Event


class Tone(IntEnum):
    PLAIN = 0x6B7A8F
    GOOD = 0x3BA55C
    BAD = 0xC8433C
    WAITING = 0xE0A030


class Button(NamedTuple):
    """A button for an action. It carries only ids, the first of them its wait's if it has one."""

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

    about: int = 0  # the wait whose earlier card it replaces
    revises: bool = False  # it may do that in place, with no new message
    quiet: bool = False  # it only ever does that, and is never a new message
    edits: tuple[int, int] | None = None  # the channel and message that it rewrites
    pager: Button | None = None  # draws it again, for another page
    page_lines: int = 40

    private: bool = False
    pings: list[int] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    erasable: bool = False  # its text may yet be erased, so it is followed even with no buttons
    scene: int = 0  # cards of one scene share a message

    @property
    def has_controls(self) -> bool:
        return bool(self.buttons or self.menus)

    @property
    def length(self) -> int:
        return len(self.line) + sum(map(len, self.body))

    @property
    def may_change(self) -> bool:
        return self.has_controls or self.erasable


def can_share(first: Card, second: Card) -> bool:
    """Whether the second card still reads clearly in the same message as the first."""
    return not (
        any(card.files for card in (first, second))
        or (second.about and second.body)  # A roll begins its own message.
        or first.private != second.private
        or (first.body and second.body)
        or (first.has_controls and second.has_controls)
        or len(first.line) + len(second.line) > 900
    )


def combined(cards: Sequence[Card]) -> Card:
    """Returns several cards as one. It takes its tone and its pager from the last with a body."""
    if len(cards) == 1:
        return cards[0]
    main = next((card for card in reversed(cards) if card.body), cards[0])
    return replace(
        cards[0],
        line="\n".join(card.line for card in cards),
        body=[line for card in cards for line in card.body],
        tone=main.tone,
        pager=main.pager,
        buttons=[button for card in cards for button in card.buttons],
        menus=[menu for card in cards for menu in card.menus],
        pings=[user for card in cards for user in card.pings],
        events=[event for card in cards for event in card.events],
    )


def merged(cards: Sequence[Card], waiting: set[int]) -> list[Card]:
    """Returns the cards in as few messages as still read clearly. Those of `waiting` stay apart."""
    messages: list[Card] = []
    for card in cards:
        if (
            messages
            and can_share(messages[-1], card)
            and not waiting & {messages[-1].about, card.about}
        ):
            card = combined([messages.pop(), card])
        messages.append(card)
    return messages

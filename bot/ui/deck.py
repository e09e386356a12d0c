"""What a cog brings besides commands: a renderer for each event, an action for each button."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, get_type_hints

from discord import ButtonStyle

from bot.ui.card import Button, Card
from rules.core.records import Event, Record
from rules.core.roll import Roll

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)
F = TypeVar("F", bound=Callable[..., Any])

PRIMARY, PLAIN, DANGER = ButtonStyle.primary, ButtonStyle.secondary, ButtonStyle.danger


class Action(NamedTuple):
    handler: Handler  # takes the interaction, then the ids that the button carries
    label: str
    style: ButtonStyle
    game: str | None
    hint: str  # shown on an open roll that offers it


@dataclass
class Deck:
    """Each cog fills its own, and the client shuffles them into one.

    An action's name is in every button already posted, so it must never change.
    """

    game: str | None = None
    renderers: dict[type, Callable[[Any, Deck], Card]] = field(default_factory=dict)
    previews: dict[type, Callable[[Any], list[str]]] = field(default_factory=dict)
    actions: dict[str, Action] = field(default_factory=dict)

    def card(self, renderer: F) -> F:
        """Draws the event, or the roll, that its first parameter is annotated with."""
        self.renderers[_subject(renderer)] = lambda record, _: renderer(record)
        return renderer

    def nesting(self, renderer: F) -> F:
        """The same, for a renderer that also takes the client's deck, to draw what is inside."""
        self.renderers[_subject(renderer)] = renderer
        return renderer

    def preview(self, describe: F) -> F:
        """Gives the lines that a call shows of a roll whose dice have yet to fall."""
        self.previews[_subject(describe)] = describe
        return describe

    def action(self, name: str, label: str = "", style: ButtonStyle = PLAIN) -> Callable[[H], H]:
        def register(handler: H) -> H:
            self.on(name, handler, label, style)
            return handler

        return register

    def on(
        self,
        name: str,
        handler: Handler,
        label: str = "",
        style: ButtonStyle = PLAIN,
        hint: str = "",
    ) -> None:
        self.actions[name] = Action(handler, label, style, self.game, hint)

    def include(self, other: Deck) -> None:
        if clash := other.actions.keys() & self.actions.keys():
            raise ValueError(f"Two cogs claim {clash}.")
        self.renderers |= other.renderers
        self.previews |= other.previews
        self.actions |= other.actions

    def draw(self, record: Record) -> Card:
        renderer = next(self.renderers[k] for k in type(record).__mro__ if k in self.renderers)
        card = renderer(record, self)
        card.body = [line for line in card.body if line]
        if isinstance(record, Event):
            card.private, card.pings = card.private or record.secret, list(record.pings)
            card.events = [record]
            if card.narratable:
                card.buttons.append(Button("narrate", record.place))
            if card.pager is None and record.place[0]:
                card.pager = Button("recall", record.place)
        return card

    def foresee(self, roll: Roll) -> list[str] | None:
        return next(
            (self.previews[k](roll) for k in type(roll).__mro__ if k in self.previews), None
        )


def _subject(function: Callable[..., Any]) -> type:
    subject: type = next(iter(get_type_hints(function).values()))
    return subject

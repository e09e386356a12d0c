"""What every cog is: a family of commands, with the deck that draws its results."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Coroutine, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.reply import Interaction, attend
from bot.ui.deck import Deck
from bot.ui.options import DESCRIBED
from db.campaigns import Place
from rules.core.records import Event

if TYPE_CHECKING:
    from bot.client import Chaplain

Callback = Callable[..., Coroutine[Any, Any, None]]


class Family(commands.Cog):
    deck: ClassVar[Deck] = Deck()

    def __init__(self, client: Chaplain) -> None:
        self.client = client

    async def cog_load(self) -> None:
        self.client.deck.include(self.deck)

    async def wake(self, place: Place) -> None:
        """A deadline has come. Do here what a rule cannot, because it needs Discord."""

    async def delivered(self, place: Place, event: Event, message: discord.Message) -> None:
        """The outbox has sent or edited a message. After a crash this may be told twice."""


class Group(Family, commands.GroupCog):
    """A family whose commands share a first word."""


def command(
    shared: Mapping[str, str] = {}, /, **described: str
) -> Callable[[Callback], app_commands.Command[Any, ..., None]]:
    """A slash command. Its docstring describes it, and the keywords describe its options.

    A trailing underscore is dropped from a name, so that `import` and `as` can be used.
    """

    def declare(method: Callback) -> app_commands.Command[Any, ..., None]:
        @functools.wraps(method)
        async def attended(self: Family, interaction: Interaction, **options: Any) -> None:
            await attend(interaction, self.deck.game, method(self, interaction, **options))

        options = list(inspect.signature(method).parameters)[2:]
        known = {**DESCRIBED, **shared, **described}
        app_commands.describe(**{option: known[option] for option in options})(attended)
        app_commands.rename(**{o: o[:-1] for o in options if o.endswith("_")})(attended)
        return app_commands.command(name=method.__name__.rstrip("_"))(attended)

    return declare

"""Answering one interaction: in time, to the right eyes, and whatever goes wrong."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import aiohttp
import discord
from sqlalchemy.exc import DBAPIError

from bot.ui import pages
from bot.ui.card import Card
from bot.ui.components import Address
from db.journal import Repeated
from rules.core.errors import Refusal

if TYPE_CHECKING:
    from bot.client import Chaplain

    Interaction: TypeAlias = discord.Interaction[Chaplain]
else:
    Interaction = discord.Interaction

log = logging.getLogger(__name__)
PATIENCE = 2
# Everything that can go wrong between here and Discord.
UNSENT = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.game: str | None = None  # must be switched on
        self.address: Address | None = None  # of the button or form
        self.campaign = 0
        self._arrived = asyncio.get_running_loop().time()
        self._alarm: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[None] | None = None
        self._placeholder = False

    @staticmethod
    def to(interaction: Interaction) -> Reply:
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = Reply(interaction)
        reply: Reply = interaction.extras["reply"]
        return reply

    @property
    def on_private_card(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    def keep_time(self) -> None:
        """From here on, defer if the answer is slow. A form can no longer be opened then."""
        if self._alarm is None:
            self._alarm = asyncio.get_running_loop().call_at(self._arrived + PATIENCE, self._ring)

    async def send(self, card: Card) -> int:
        """Post a card, and return its message's id."""
        interaction, parts = self.interaction, self._parts(card)
        parts |= {"ephemeral": card.private, "files": pages.files(card)}
        if not await self._answered():
            return (await interaction.response.send_message(**parts)).message_id or 0
        placeholder, self._placeholder = self._placeholder, False
        if placeholder and card.private:
            parts["attachments"], _ = parts.pop("files"), parts.pop("ephemeral")
            return (await interaction.edit_original_response(**parts)).id
        if placeholder:  # Until it is edited, a follow-up would take on its privacy.
            await interaction.edit_original_response(content="Done.")
        sent: discord.WebhookMessage = await interaction.followup.send(**parts, wait=True)
        if placeholder:
            with suppress(*UNSENT):
                await interaction.delete_original_response()
        return sent.id

    async def revise(self, card: Card | None) -> None:
        """Rewrite the pressed message or, with no card, just take its buttons away."""
        parts = self._parts(card) if card else {"view": None}
        if await self._answered():
            await self.interaction.edit_original_response(**parts)
        else:
            await self.interaction.response.edit_message(**parts)

    async def acknowledge(self) -> None:
        """Answer, if nothing else has."""
        answered = await self._answered()
        if self._placeholder or not (answered or self.interaction.message):
            await self.send(Card("Done.", private=True))
        elif not answered:
            await self.interaction.response.defer()

    def stop_clock(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def _parts(self, card: Card) -> dict[str, Any]:
        page = (self.address and self.address.page) or 0
        embeds = not self.interaction.guild_id or self.interaction.app_permissions.embed_links
        deck = self.interaction.client.deck
        return pages.message(card, deck, self.campaign, page=page, embeds=embeds)

    async def _answered(self) -> bool:
        self.stop_clock()
        if self._deferring:
            await self._deferring
        return self.interaction.response.is_done()

    def _ring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Privately, since a public defer would make a refusal public too.
        thinking = self.interaction.message is None
        with suppress(*UNSENT):
            await self.interaction.response.defer(ephemeral=True, thinking=thinking)
            self._placeholder = thinking


async def attend(interaction: Interaction, game: str | None, handling: Awaitable[None]) -> None:
    """The one error handler, for commands, buttons and forms alike."""
    reply = Reply.to(interaction)
    reply.game = game
    if task := asyncio.current_task():
        interaction.client.attending.add(task)
        task.add_done_callback(interaction.client.attending.discard)
    try:
        return await handling
    except Refusal as refusal:
        words = str(refusal)
    except Repeated:
        return None
    except (discord.HTTPException, aiohttp.ClientError) as error:
        log.warning("Discord did not take an answer: %s", error)
        words = "Discord did not take my answer. Try that again."
    except (DBAPIError, OSError):
        log.exception("The database failed")
        words = "I could not save that. Try again, and tell whoever hosts me if it goes on."
    except Exception:
        log.exception("A command failed")
        words = "Sorry, something went wrong on my side. /history shows what was saved."
    finally:
        reply.stop_clock()
    with suppress(*UNSENT):
        await reply.send(Card(words, private=True))
    return None

"""Where each wait's card was posted, so that it can be tidied when the wait moves on.

This is kept in memory only. After a restart an old button stays, and says that it is too late.
"""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.reply import UNSENT
from bot.ui import pages
from bot.ui.card import Card
from db.campaigns import Place

if TYPE_CHECKING:
    from bot.client import Chaplain

Posted = tuple[int, int]  # a channel, and a message in it
_MOST = 10_000


class Board:
    def __init__(self, client: Chaplain) -> None:
        self._client = client
        self._posted: dict[tuple[int, int], Posted] = {}

    def pin(self, place: Place, wait: int, message: int) -> None:
        self._posted[place.campaign, wait] = place.channel, message
        if len(self._posted) > _MOST:
            del self._posted[next(iter(self._posted))]

    def find(self, place: Place, wait: int) -> Posted | None:
        return self._posted.get((place.campaign, wait))

    def take(self, place: Place, wait: int) -> Posted | None:
        return self._posted.pop((place.campaign, wait), None)

    async def redraw(self, place: Place, posted: Posted, card: Card | None) -> None:
        """With no card, leave only the old one's line. Tidying is never worth a retry."""
        with suppress(*UNSENT):
            if card:
                await self.edit(place, posted, card)
            else:
                await self.message(posted).edit(view=None, embeds=[])

    async def edit(self, place: Place, posted: Posted, card: Card) -> discord.Message:
        embeds = self._client.permissions(place.guild, posted[0]).embed_links
        parts = pages.message(card, self._client.deck, place.campaign, embeds=embeds)
        edited: discord.Message = await self.message(posted).edit(**parts)
        return edited

    def message(self, posted: Posted) -> discord.PartialMessage:
        return self._client.get_partial_messageable(posted[0]).get_partial_message(posted[1])

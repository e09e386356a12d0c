"""Sending the outbox: in order, with a stable nonce, and retried until it cannot work."""

from __future__ import annotations

import json
import logging
from functools import partial
from typing import TYPE_CHECKING, cast

import discord

from bot.lanes import Lanes, back_off
from bot.reply import UNSENT
from bot.ui import pages
from db import outbox
from db.campaigns import Place
from db.outbox import Letter
from rules.core.records import Event, untag
from rules.games import RULEBOOK

if TYPE_CHECKING:
    from bot.client import Chaplain

log = logging.getLogger(__name__)
_MOST_ATTEMPTS = 100  # about a day
_CAUSES = {
    10003: "the channel is gone",
    50001: "I cannot see the channel",
    50013: "I may not send messages there",
    160005: "the thread is locked",
    200000: "AutoMod blocked it",
}


def is_final(error: BaseException) -> bool:
    """Whether asking again would only get the same answer."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


class Courier:
    def __init__(self, client: Chaplain) -> None:
        self._client = client
        self.lanes = Lanes(self._deliver)

    async def _deliver(self, place: Place) -> None:
        store, now = self._client.store, discord.utils.utcnow().timestamp()
        letters = await store.read(partial(outbox.pending, campaign=place.campaign))
        if all(letter.due > now for letter in letters):
            return
        for index, letter in enumerate(letters):
            try:
                await self._post(place._replace(channel=letter.channel), letter)
            except UNSENT as error:
                log.warning("A message for campaign %s was not sent: %s", place.campaign, error)
                if is_final(error) or letter.attempts >= _MOST_ATTEMPTS:
                    cause = _CAUSES.get(getattr(error, "code", 0), "Discord would not take it")
                    await store.write(partial(outbox.give_up, letter=letter, cause=cause))
                    continue
                until = discord.utils.utcnow().timestamp() + back_off(letter.attempts)
                await store.write(partial(outbox.postpone, letters=letters[index:], until=until))
                self._client.timers.expect(until)
                return
            await store.write(partial(outbox.sent, letter=letter))

    async def _post(self, place: Place, letter: Letter) -> None:
        client, board = self._client, self._client.board
        event = cast(Event, untag(json.loads(letter.event_json), RULEBOOK.kinds))
        card = client.deck.draw(event)
        old = board.find(place, card.about)
        if card.quiet:
            if old:
                await board.redraw(place, old, card)
            return
        if card.edits:
            try:
                message = await board.edit(place, card.edits, card)
            except discord.HTTPException as error:
                if is_final(error):  # It is deleted, archived or too old, and news goes on.
                    return
                raise
        else:
            embeds = client.permissions(place.guild, place.channel).embed_links
            parts = pages.message(card, client.deck, place.campaign, embeds=embeds)
            channel = client.get_partial_messageable(place.channel)
            message = await channel.send(**parts, nonce=letter.nonce)
            if card.about and card.has_controls:
                board.pin(place, card.about, message.id)
            if old and old[1] != message.id:
                await board.redraw(place, old, None)
        for family in client.families:
            await family.delivered(place, event, message)

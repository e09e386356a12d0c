"""Deadlines live in the database. One sleeping sweep serves them, for this process's shards."""

from __future__ import annotations

import asyncio
import logging
import math
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.lanes import Lanes
from bot.turn import background_read, background_turn
from db import campaigns
from db.campaigns import Place
from rules.core import waits

if TYPE_CHECKING:
    from bot.client import Chaplain

log = logging.getLogger(__name__)
_LONGEST_SLEEP = 3600
_RETRY = 5


class Timers:
    def __init__(self, client: Chaplain) -> None:
        self._client = client
        self.lanes = Lanes(self._wake)
        self._next = math.inf

    def expect(self, moment: float) -> None:
        """Something will be due then, which may be sooner than the sweep had planned."""
        if moment < self._next:
            self._next = moment
            self._client.dispatch("deadline_moved")

    async def sweep(self) -> None:
        await self._client.wait_until_ready()
        while True:
            self._next = _now() + _LONGEST_SLEEP
            try:
                await self._start_what_is_due()
            except Exception:
                log.exception("Could not read the deadlines")
                self.expect(_now() + _RETRY)
            while (left := self._next - _now()) > 0:
                with suppress(asyncio.TimeoutError):
                    await self._client.wait_for("deadline_moved", timeout=max(left, 0.001))

    async def _start_what_is_due(self) -> None:
        client, now = self._client, _now()
        places, later = await client.store.read(lambda c: campaigns.due(c, client.served, now))
        for place in places:
            self.lanes.start(place)
            client.courier.lanes.start(place)
        self.expect(later or math.inf)

    async def _wake(self, place: Place) -> None:
        # A turn for each, since they may have begun in different channels.
        for wait in await background_read(self._client, place, waits.overdue):
            await background_turn(self._client, place, waits.expire, wait.id)
        for family in self._client.families:
            await family.wake(place)


def _now() -> float:
    return discord.utils.utcnow().timestamp()

"""A server's data is erased 30 days after the bot is removed from it."""

from __future__ import annotations

import asyncio
import logging
from datetime import timedelta
from typing import TYPE_CHECKING

import discord
from discord.ext import commands
from sqlalchemy import Connection

from db import campaigns
from db.campaigns import Shards

if TYPE_CHECKING:
    from bot.client import Chaplain

log = logging.getLogger(__name__)
GRACE = timedelta(days=30)
_EVERY = timedelta(hours=6)


class Retention(commands.Cog):
    def __init__(self, client: Chaplain) -> None:
        self.client = client

    async def erase_for_ever(self) -> None:
        await self.client.wait_until_ready()
        while True:
            try:
                await self.client.store.write(self._erase)
            except Exception:
                log.exception("Could not erase the data of servers that I have left")
            await asyncio.sleep(_EVERY.total_seconds())

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Catch up on comings and goings. A server in an outage is still listed, as unavailable."""
        present = {guild.id for guild in self.client.guilds}

        def reconcile(connection: Connection) -> None:
            doomed = campaigns.guilds(connection, Shards(self.client.served.total, [shard]))
            left = [guild for guild in doomed if guild not in present and not doomed[guild]]
            back = [guild for guild in doomed if guild in present and doomed[guild]]
            campaigns.schedule_erasure(connection, left, _deadline())
            campaigns.schedule_erasure(connection, back, None)

        await self.client.store.write(reconcile)
        self.client.timers.expect(0)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._schedule(guild, _deadline())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._schedule(guild, None)
        self.client.timers.expect(0)

    async def _schedule(self, guild: discord.Guild, at: float | None) -> None:
        await self.client.store.write(lambda c: campaigns.schedule_erasure(c, [guild.id], at))

    def _erase(self, connection: Connection) -> None:
        doomed = campaigns.guilds(connection, self.client.served)
        back = [guild for guild in doomed if doomed[guild] and self.client.get_guild(guild)]
        campaigns.schedule_erasure(connection, back, None)
        now = discord.utils.utcnow().timestamp()
        if erased := campaigns.erase_overdue(connection, self.client.served, now):
            log.info("Erased %s campaigns of servers that I left 30 days ago", erased)


def _deadline() -> float:
    return (discord.utils.utcnow() + GRACE).timestamp()

"""The Discord client, and what it holds for the cogs."""

import asyncio
import hashlib
import importlib
import json
import logging
import pkgutil
import random
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.board import Board
from bot.commit import Outcome
from bot.courier import Courier
from bot.family import Family
from bot.reply import UNSENT, Interaction, Reply, attend
from bot.retention import Retention
from bot.settings import Settings
from bot.timers import Timers
from bot.ui import roll, text
from bot.ui.card import Card
from bot.ui.components import Address, Control
from bot.ui.deck import Deck
from db import meta
from db.book import Book
from db.campaigns import Place, Shards
from db.store import Store
from rules.core.errors import too_late
from rules.core.table import Table
from rules.games import RULEBOOK

log = logging.getLogger(__name__)
_LAST_ANSWERS_SECONDS = 8  # Docker kills a process after 10.

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)


class Tree(app_commands.CommandTree["Chaplain"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Commands see to their own errors, so this is Discord's list being out of step."""
        log.warning("A command did not match: %s", error)
        with suppress(*UNSENT):
            words = "That command has changed. Restart Discord, and try it again."
            await Reply.to(interaction).send(Card(words, private=True))


class Chaplain(commands.AutoShardedBot):
    def __init__(self, settings: Settings, rng: random.Random) -> None:
        self.served = Shards(
            settings.shard_count, sorted({*(settings.shard_ids or range(settings.shard_count))})
        )
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            # Messages only to learn that a poll was deleted. Their content never arrives.
            intents=discord.Intents(guilds=True, guild_reactions=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.5,
            shard_count=self.served.total,
            shard_ids=list(self.served.ours),
        )
        self.rng = rng
        self.store = Store(settings.database_url)
        self.deck = Deck()
        self.board = Board(self)
        self.courier = Courier(self)
        self.timers = Timers(self)
        self.families: list[Family] = []
        self.attending: set[asyncio.Task[Any]] = set()
        self._command_ids: dict[str, int] = {}
        self._chores: list[asyncio.Task[None]] = []

    async def load_cogs(self) -> None:
        self.deck.include(roll.deck)
        # Not `load_extension`, which runs a module again and so duplicates its classes.
        for module in pkgutil.iter_modules(importlib.import_module("cogs").__path__, "cogs."):
            if family := getattr(importlib.import_module(module.name), "COG", None):
                self.families.append(family(self))
                await self.add_cog(self.families[-1])

    async def setup_hook(self) -> None:
        await self.store.open()
        await self.load_cogs()
        await self.add_cog(retention := Retention(self))
        self.add_dynamic_items(Control)
        await self._register_commands()
        chores = self.timers.sweep(), retention.erase_for_ever()
        self._chores = [asyncio.create_task(chore) for chore in chores]

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """On a fresh login, a sharded client would keep the servers that it has meanwhile left."""
        await super().before_identify_hook(shard_id, initial=initial)
        for guild in self.guilds:
            if guild.shard_id == shard_id:
                self._connection._remove_guild(guild)

    async def wind_down(self) -> None:
        """Take no more commands, and answer those under way, or they would be saved unseen."""
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        if self.attending:
            await asyncio.wait(self.attending, timeout=_LAST_ANSWERS_SECONDS)

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        await self.timers.lanes.close()
        await self.courier.lanes.close()
        try:
            await super().close()
        finally:
            await self.store.close()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands."""

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await self.route(interaction, interaction.custom_id or "")

    async def route(self, interaction: Interaction, custom_id: str) -> None:
        """Hand a button, a menu or a form to its action."""
        reply = Reply.to(interaction)
        reply.address = address = Address.parse(custom_id)
        action = self.deck.actions.get(address.action) if address else None

        async def act() -> None:
            if address is None or action is None:
                raise too_late()
            reply.campaign = address.campaign
            await action.handler(interaction, *address.ids)

        await attend(interaction, action.game if action else None, act())

    def table(self, book: Book, actor: int | None, channel: int) -> Table:
        now = discord.utils.utcnow()
        return Table(RULEBOOK, book, actor=actor, now=now, rng=self.rng, channel=channel)

    def follow_up(self, guild: int, outcome: Outcome) -> None:
        if outcome.queued:
            self.courier.lanes.start(Place(guild, campaign=outcome.campaign))
        if outcome.wake_at:
            self.timers.expect(outcome.wake_at)

    def permissions(self, guild_id: int, channel_id: int) -> discord.Permissions:
        """What the bot may do there. An archived thread is not cached, so it gets the benefit."""
        guild = self.get_guild(guild_id)
        channel = guild.get_channel_or_thread(channel_id) if guild and guild.me else None
        with suppress(discord.ClientException):
            if guild and channel:
                return channel.permissions_for(guild.me)
        return PERMISSIONS

    def mention(self, command: str) -> str:
        """A command's name, clickable."""
        id = self._command_ids.get(command.split()[0])
        return text.raw(f"</{command}:{id}>") if id else f"/{command}"

    async def _register_commands(self) -> None:
        """Discord allows 200 creations a day, so only when they have changed."""
        ours = {command.name: command.to_dict(self.tree) for command in self.tree.get_commands()}
        digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
        key = f"commands of {self.application_id}"
        registered = []
        if 0 not in self.served.ours or await self.store.read(lambda c: meta.get(c, key)) == digest:
            registered = await self.tree.fetch_commands()
        if 0 in self.served.ours and {command.name for command in registered} != ours.keys():
            registered = await self.tree.sync()
            await self.store.write(lambda connection: meta.put(connection, key, digest))
            log.info("Registered %s commands", len(registered))
        self._command_ids = {command.name: command.id for command in registered}


def create_bot(settings: Settings, rng: random.Random | None = None) -> Chaplain:
    """A client that does no I/O until it starts. Every die is one `rng.randint(1, sides)`."""
    return Chaplain(settings, rng or random.SystemRandom())

"""`chaplain run`: the bot as a process, from logging in to a clean stop."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.base import OPTIONAL_PERMISSIONS
from bot.client import PERMISSIONS, Chaplain, create_bot
from bot.settings import Settings
from db import engines

log = logging.getLogger("chaplain")
_LOGIN_SECONDS = 60


class CannotStart(Exception):
    """A start-up failure, as one line that tells the host what to do."""


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


async def run(settings: Settings) -> None:
    if settings.discord_token is None:
        raise CannotStart(
            "DISCORD_TOKEN is not set. Put DISCORD_TOKEN=your-token in a file called .env in this "
            "folder, or try `chaplain demo`, which needs none."
        )
    token = settings.discord_token.get_secret_value()
    _start_logging(settings, token)
    async with create_bot(settings) as client:
        serving = asyncio.create_task(_serve(client, token))
        for stop in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # On Windows, asyncio itself handles Ctrl-C.
                asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving
        log.info("Stopping")
        await client.finish_interactions()
    log.info("Stopped")


async def _serve(client: Chaplain, token: str) -> None:
    await client.store.open()
    try:
        await asyncio.wait_for(client.login(token), _LOGIN_SECONDS)
    except discord.LoginFailure:
        raise CannotStart(
            "Discord rejected DISCORD_TOKEN. Reset the token on the Bot page of the developer "
            "portal, and paste the new one into .env."
        ) from None
    except (aiohttp.ClientError, OSError, TimeoutError):
        raise CannotStart(
            "Cannot reach Discord. Check this machine's network connection."
        ) from None
    except discord.HTTPException as error:
        raise CannotStart(f"Discord answered with error {error.status}. Try again soon.") from None
    log.info("Data is kept in %s", engines.describe(client.store.url))
    invite = discord.utils.oauth_url(
        client.application_id or 0, permissions=PERMISSIONS | OPTIONAL_PERMISSIONS
    )
    log.info("Invite me to a server: %s", invite)
    # Searching for garbage stalls commands, so skip all that is loaded by now, and search seldom.
    gc.freeze()
    gc.set_threshold(50_000)
    try:
        await client.connect()
    except discord.ConnectionClosed as error:
        raise CannotStart(
            f"Discord closed the connection with code {error.code}. Check DISCORD_TOKEN and, "
            "from 2,500 servers on, SHARD_COUNT."
        ) from None


def _start_logging(settings: Settings, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    # Only our own: the libraries' debug lines hold players' words and interaction tokens.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in ("chaplain", "bot", "cogs", "db"):
        logging.getLogger(name).setLevel(settings.log_level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

"""Runs a program whose discord.py reaches nothing but a port on 127.0.0.1.

Usage: python -m tests.process.launch PORT SECONDS_AHEAD MODULE [ARGUMENT...]
"""

import gc
import importlib
import os
import sys
from datetime import UTC, datetime, timedelta

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.state import ConnectionState


def point_at(port):
    scheme = os.environ.get("FAKE_SCHEME", "http")
    discord.http.Route.BASE = discord.Asset.BASE = f"{scheme}://127.0.0.1:{port}"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Client.before_identify_hook = _log_in_at_once


async def _log_in_at_once(client, shard_id, *, initial=False):
    """The fake does not ask for five seconds between logins."""


def set_clock(ahead):
    discord.utils.utcnow = lambda: datetime.now(UTC) + timedelta(seconds=ahead)


def _parse_clock(state, ahead):
    """The fake's own event. The sweep's sleep is cut short, as if that time had passed."""
    set_clock(ahead)
    state.dispatch("deadline_moved")


def in_fork(arguments, folder, environment, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.stdout = sys.stderr = os.fdopen(os.dup(output.fileno()), "w", 1, encoding="utf-8")
    main(*arguments)


def main(port, ahead, module, *arguments):
    point_at(int(port))
    set_clock(int(ahead))
    ConnectionState.parse_clock = _parse_clock
    program = importlib.import_module(module)
    gc.freeze()  # Or the exit spends half a second on what was imported.
    sys.exit(program.main(arguments))


if __name__ == "__main__":
    main(*sys.argv[1:])

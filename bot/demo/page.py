"""`chaplain demo`: the same bot behind a page that looks like Discord, on this machine only."""

import asyncio
import random
import webbrowser
from contextlib import suppress

from simcord import SetupError

from bot.demo.script import STORIES
from bot.demo.stage import Stage, staged


async def serve(game: str, *, browse: bool) -> None:
    async with staged(random.Random()) as stage:
        await STORIES[game].set_up(stage)
        stage.channel = stage.table
        await stage.gm.send(stage.table, STORIES[game].WELCOME)
        await STORIES[game].opening(stage)
        viewers = [*stage.people[1:], stage.gm]
        async with stage.env.preview(stage.table, viewers=viewers, layout="channel") as preview:
            print(f"The demo is at {preview.url}\nCtrl-C ends it, and nothing is kept.")
            if browse:
                await asyncio.to_thread(webbrowser.open, preview.url)
            closed = asyncio.create_task(preview.wait_closed())
            while not (await asyncio.wait([closed], timeout=1))[0]:
                # The simulator does one thing at a time, so a tick gives way to a click.
                with suppress(SetupError):
                    if await _tick(stage):
                        await preview.refresh()


async def _tick(stage: Stage) -> bool:
    """Move the simulated clock, and say whether the bot did anything."""
    before = len(stage.env.http_requests)
    await stage.env.advance_time(1)
    return len(stage.env.http_requests) != before

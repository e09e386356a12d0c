"""`chaplain demo`: the same bot behind a page that looks like Discord, on this machine only."""

import asyncio
import random
import webbrowser

from bot.demo.live import LivePage
from bot.demo.script import STORIES
from bot.demo.stage import staged


async def serve(game: str, *, browse: bool) -> None:
    async with staged(random.Random()) as stage:
        await STORIES[game].set_up(stage)
        stage.channel = stage.table
        await STORIES[game].opening(stage)
        viewers = [*stage.people[1:], stage.gm]
        async with stage.env.preview(stage.table, viewers=viewers, layout="channel") as preview:
            page = LivePage(stage, preview)
            print(f"The demo is at {preview.url}\nCtrl-C ends it, and nothing is kept.")
            if browse:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await page.run()

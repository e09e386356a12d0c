"""`uv run python -m benchmarks [NAME...]` prints a Markdown table of the figures.

Under `.ci/postgres` the bot runs on that server, and otherwise on SQLite.
"""

import argparse
import asyncio
import gc
import os
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks import figures
from tests.postgres import VARIABLE, new_database
from tests.process.fake import FakeDiscord
from tests.process.host import ROOT, Host, PostgresHost


async def measure(figure, postgres):
    async with AsyncExitStack() as stack:

        async def new_host(source=ROOT):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            fake = await stack.enter_async_context(FakeDiscord())
            if not postgres:
                return await stack.enter_async_context(Host(fake, folder, source))
            url = await stack.enter_async_context(new_database(postgres))
            return await stack.enter_async_context(PostgresHost(fake, folder, url, source))

        async for row in figure(new_host):
            missed = "" if row.reached else " (missed)"
            print(f"| {row.figure} | {row.measured} | {row.goal}{missed} |", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(figures.ALL)}; all by default")
    names = parser.parse_args().names or figures.ALL
    if unknown := set(names) - figures.ALL.keys():
        parser.error(f"there is no figure called {unknown.pop()}")
    # The fake keeps every message, and its pauses to collect garbage would be put down to the bot.
    gc.disable()
    print("| Figure | Measured | Goal |\n|---|---|---|")
    for name in names:
        asyncio.run(measure(figures.ALL[name], os.environ.get(VARIABLE)))
        gc.collect()


main()

"""A folder in which real `chaplain` processes run against the fake."""

import asyncio
import os
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import asyncpg

from tests.process.fake import PATIENCE, until
from tests.process.forked import Fork
from tests.process.world import TOKEN

ROOT = Path(__file__).parents[2]


class Process:
    def __init__(self, child):
        self.child = child
        self.log = ""
        self._reading = asyncio.create_task(self._read())

    @property
    def errors(self):
        return [line for line in self.log.splitlines() if " ERROR " in line or "Traceback" in line]

    async def ended(self):
        """Its exit code."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reading)
            return await self.child.wait()

    async def stop(self, how=signal.SIGTERM):
        if self.child.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.child.pid, how)
        return await self.ended()

    async def _read(self):
        while chunk := await self.child.stdout.read(2**16):
            self.log += chunk.decode(errors="replace")


class Host:
    def __init__(self, fake, folder, source=None):
        """With `source`, each process is a new interpreter, and runs the code in that folder."""
        self.source = source
        self.fake, self.folder = fake, folder
        self.database = folder / "data" / "chaplain.db"
        self.url = f"sqlite:///{self.database}"
        self.processes = []

    async def __aenter__(self):
        self.folder.mkdir(exist_ok=True)
        return self

    async def __aexit__(self, *_):
        for process in self.processes:
            await process.stop(signal.SIGKILL)

    async def spawn(self, *arguments, module="bot.cli", port=None, **settings):
        """Nothing is inherited from the environment, so no real token or database is in reach."""
        arguments = str(port or self.fake.port), str(self.fake.ahead), module, *arguments
        environment = {"DISCORD_TOKEN": TOKEN, **settings}
        if self.source is None:
            child = await Fork.start(arguments, self.folder, environment)
        else:
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.process.launch", *arguments),
                cwd=self.folder,
                env={"PYTHONPATH": str(self.source), **environment},
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            )
        self.processes.append(Process(child))
        return self.processes[-1]

    async def start(self, **options):
        """`chaplain run`, once it has logged in."""
        logins, process = self.fake.gateway.logins, await self.spawn("run", **options)
        await until(
            lambda: self.fake.gateway.logins > logins or process.child.returncode is not None
        )
        assert process.child.returncode is None, process.log
        return process

    async def command(self, *arguments, **settings):
        """A command that ends by itself. Returns its exit code and all that it printed."""
        process = await self.spawn(*arguments, **settings)
        return await process.ended(), process.log

    def column(self, query, *parameters):
        """The first column of a query on the SQLite file."""
        with closing(sqlite3.connect(self.database, timeout=PATIENCE)) as database, database:
            return [row[0] for row in database.execute(query, parameters)]


class PostgresHost(Host):
    def __init__(self, fake, folder, url, source=None):
        super().__init__(fake, folder, source)
        self.url = url

    async def spawn(self, *arguments, **options):
        return await super().spawn(*arguments, DATABASE_URL=self.url, **options)

    def column(self, query):
        async def fetch():
            connection = await asyncpg.connect(self.url)
            try:
                return [row[0] for row in await connection.fetch(query)]
            finally:
                await connection.close()

        with ThreadPoolExecutor(1) as thread:  # The caller's event loop is running.
            return thread.submit(asyncio.run, fetch()).result()

"""The way in to the database: a transaction around one synchronous function."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any, TypeVar

from sqlalchemy import Connection

from db import engines, migrate

T = TypeVar("T")


class Store:
    def __init__(self, url: str) -> None:
        self.url = engines.address(url)
        self._writer = engines.engine(self.url, "writer")
        # Reads have connections of their own, so that they never queue behind a commit.
        self._reader = engines.engine(self.url, "reader")
        self._turnstile: AbstractAsyncContextManager[Any] = (
            asyncio.Lock() if engines.is_sqlite(self.url) else nullcontext()
        )
        self._writes: set[asyncio.Task[Any]] = set()

    async def open(self) -> None:
        await migrate.upgrade(self.url)
        await self.write(lambda connection: None)

    async def close(self) -> None:
        await asyncio.gather(*self._writes, return_exceptions=True)
        await self._reader.dispose()
        await self._writer.dispose()

    async def read(self, work: Callable[[Connection], T]) -> T:
        async with self._reader.connect() as connection:
            return await connection.run_sync(work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Commit what `work` does, or nothing if it raises.

        It is never cancelled, since a cancelled commit may have gone through all the same.
        """
        task = asyncio.create_task(self._write(work))
        self._writes.add(task)
        task.add_done_callback(self._writes.discard)
        return await asyncio.shield(task)

    async def _write(self, work: Callable[[Connection], T]) -> T:
        async with self._turnstile, self._writer.begin() as connection:
            return await connection.run_sync(work)

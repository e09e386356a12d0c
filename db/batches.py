"""SQLite's one writer. Writes that queue up behind a commit share the next one."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, text
from sqlalchemy.ext.asyncio import AsyncEngine

from db.prepared import Prepared

Work = Callable[[Connection], Any]
Ending = tuple[Any, Exception | None]

_MOST = 16  # A batch holds up the event loop, and so every read.
_MARK, _REWIND, _RELEASE = (
    Prepared(text(f"{verb} work")) for verb in ("SAVEPOINT", "ROLLBACK TO", "RELEASE")
)


class Batches:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._queue: deque[tuple[Work, asyncio.Future[Any]]] = deque()
        self._draining: asyncio.Task[None] | None = None

    def submit(self, work: Work) -> asyncio.Future[Any]:
        """Nothing is told of a write, not even its refusal, until its batch is on the disk."""
        future = asyncio.get_running_loop().create_future()
        self._queue.append((work, future))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return future

    async def _drain(self) -> None:
        while self._queue:
            batch = [self._queue.popleft() for _ in range(min(_MOST, len(self._queue)))]
            try:
                async with self._engine.begin() as connection:
                    endings = await connection.run_sync(_attempt, [work for work, _ in batch])
            except Exception as error:
                endings = [(None, error)] * len(batch)
            for (_, future), (result, failure) in zip(batch, endings, strict=True):
                if failure:
                    future.set_exception(failure)
                else:
                    future.set_result(result)


def _attempt(connection: Connection, batch: list[Work]) -> list[Ending]:
    endings: list[Ending] = []
    for work in batch:
        _MARK.run(connection, {})
        try:
            endings.append((work(connection), None))
        except Exception as error:
            # If SQLite has given up the whole transaction, this raises and fails the batch.
            _REWIND.run(connection, {})
            endings.append((None, error))
        _RELEASE.run(connection, {})
    return endings

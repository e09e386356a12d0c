import asyncio
import gc
import logging
import shutil

import pytest
import simcord

from bot import storage
from tests import limits
from tests.sim import Sim


def pytest_collection_finish():
    """As in the bot, the garbage collector skips all that is loaded by now, and runs seldom."""
    gc.freeze()
    gc.set_threshold(50_000, 2, 50)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, for each simulated bot to copy."""
    file = tmp_path_factory.mktemp("empty") / "chaplain.db"

    async def migrate():
        await (store := storage.store(f"sqlite:///{file}")).open()
        await store.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(migrate())
    return file


@pytest.fixture
async def sim(tmp_path, caplog, empty_database):
    """A running bot. Its test fails on any broken limit, logged error or unanswered interaction."""
    if not (database := tmp_path / "chaplain.db").exists():
        shutil.copy(empty_database, database)
    sim = Sim(database)
    # Not `simcord.run`, which must end in the task that began it, as no fixture does.
    env = simcord.Env(sim.bot, settle_timeout=60)
    await env.start()
    try:
        await sim.enter(env)
        yield sim
        for request in env.http_requests:
            limits.check_request(request)
        assert all(result.acknowledged for result in sim.results)
        assert not env.errors
    finally:
        await env.shutdown()
        for bot in sim.bots:
            await bot.close()
    records = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    assert not [record for record in records if record.levelno >= logging.ERROR]

import logging

import pytest
import simcord

from tests import limits
from tests.sim import Sim


@pytest.fixture
async def sim(tmp_path, caplog):
    """A running bot. Its test fails on any broken limit, logged error or unanswered interaction."""
    sim = Sim(tmp_path / "chaplain.db")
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

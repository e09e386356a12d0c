import socket

import pytest
import pytest_asyncio

from tests.process.fake import FakeDiscord
from tests.process.host import Host
from tests.process.party import Party


@pytest.fixture
async def host(tmp_path):
    """An empty folder and a fake, for a test that starts its own processes."""
    async with FakeDiscord() as fake, Host(fake, tmp_path) as host:
        yield host


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    """One bot for a whole module, whose tests must run in the module's loop."""
    async with FakeDiscord() as fake, Host(fake, tmp_path_factory.mktemp("bot")) as host:
        await host.start()
        yield host


@pytest_asyncio.fixture(loop_scope="module")
async def party(running):
    """A server of its own on the module's bot. Its test fails on any error in the log."""
    bot = running.processes[0]
    bot.log = ""
    yield await Party.found(running.fake)
    assert not bot.errors, bot.log


@pytest.fixture
def closed_port():
    with socket.socket() as closed:  # Bound, so that nothing else can listen there.
        closed.bind(("127.0.0.1", 0))
        yield closed.getsockname()[1]

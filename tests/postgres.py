"""A fresh database for each test, on the server that `.ci/postgres` starts."""

import os
from uuid import uuid4

import asyncpg
import pytest
from sqlalchemy import make_url

VARIABLE = "CHAPLAIN_TEST_POSTGRES"


@pytest.fixture
def postgres_server():
    if address := os.environ.get(VARIABLE):
        return address
    reason = f"{VARIABLE} is not set. Use: .ci/postgres uv run pytest"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


@pytest.fixture
async def postgres_url(postgres_server):
    name = f"chaplain_{uuid4().hex}"
    server = await asyncpg.connect(postgres_server)
    await server.execute(f"CREATE DATABASE {name}")
    yield make_url(postgres_server).set(database=name).render_as_string(hide_password=False)
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()

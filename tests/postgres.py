"""A fresh database for each test, on the server that `.ci/postgres` starts."""

import os
from contextlib import asynccontextmanager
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
    async with new_database(postgres_server) as url:
        yield url


@asynccontextmanager
async def new_database(address):
    name = f"chaplain_{uuid4().hex}"
    server = await asyncpg.connect(address)
    await server.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(address).set(database=name).render_as_string(hide_password=False)
    finally:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await server.close()

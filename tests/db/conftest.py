import pytest

from db.store import Store
from tests.postgres import postgres_server, postgres_url  # noqa: F401


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data" / "chaplain.db"


@pytest.fixture
def sqlite_url(file):
    return f"sqlite:///{file}"


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def opened():
    """Opens stores, and closes them after the test."""
    stores = []

    async def open_store(url):
        stores.append(Store(url))
        await stores[-1].open()
        return stores[-1]

    yield open_store
    for store in stores:
        await store.close()


@pytest.fixture
async def store(url, opened):
    return await opened(url)

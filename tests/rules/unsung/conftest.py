import pytest

from tests.rules.unsung.squad import Squad


@pytest.fixture
def play():
    return Squad()

import pytest

from tests.rules.play import ANN, BEN, CAL, Play


@pytest.fixture
def play():
    regiment = Play("onlywar")
    for player, name in [(ANN, "Zeb"), (BEN, "Kit"), (CAL, "Moss")]:
        regiment.create(player, name)
    return regiment

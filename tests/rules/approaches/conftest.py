import pytest

from tests.rules.play import ANN, BEN, Play

COMBAT = ", ".join(f"bonus {name} (combat)" for name in ("Aim", "Blade", "Cover", "Dirt", "Edge"))


@pytest.fixture
def play():
    table = Play("approaches")
    table.create(ANN, "Xan", f"command 4, grit 2, style 3, {COMBAT}, bonus Lore (non-combat)")
    table.create(BEN, "Yun", "command 1, grit 3, bonus Brawl (combat), statements (Born at sea)")
    return table

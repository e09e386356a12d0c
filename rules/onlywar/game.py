"""How the Only War house rules join the table."""

from rules.core.characters import Character
from rules.core.game import Game
from rules.core.stats_text import Stat
from rules.core.table import Table
from rules.onlywar.morality import Guardsman, score, standing


class OnlyWar(Game):
    name = "onlywar"
    title = "Only War"
    stats = {"morality": "Morality"}

    def write(self, table: Table, character: Character, stats: list[Stat], *, free: bool) -> None:
        lowest = 0 if table.by_gm else min(1, score(table, character.id))
        table.ensure(Guardsman, character.id).morality = stats[0].rating(lowest, 10)

    def read(self, table: Table, character: Character) -> list[Stat]:
        morality = score(table, character.id)
        aside = f"({standing(morality)})"
        return [Stat(name="Morality", number=morality, derived=True, aside=aside)]

    def gauges(self, table: Table, character: Character) -> dict[str, int]:
        return {"Morality": score(table, character.id)}

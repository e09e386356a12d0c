"""How the Only War house rules join the table."""

from rules.core.characters import Character
from rules.core.errors import Refusal
from rules.core.game import CallForm, Game
from rules.core.stats_text import Stat
from rules.core.table import Table
from rules.onlywar.morality import Guardsman, check, score, standing


class OnlyWar(Game):
    name = "onlywar"
    title = "Only War"
    stats = {"morality": "Morality"}

    calls = {"good": "Morality for a good deed", "bad": "Morality for a bad deed"}

    def write(self, table: Table, character: Character, stats: list[Stat], *, free: bool) -> None:
        lowest = 0 if table.by_gm else min(1, score(table, character.id))
        table.ensure(Guardsman, character.id).morality = stats[0].rating(lowest, 10)

    def read(self, table: Table, character: Character) -> list[Stat]:
        morality = score(table, character.id)
        aside = f"({standing(morality)})"
        return [Stat(name="Morality", number=morality, derived=True, aside=aside)]

    def gauges(self, table: Table, character: Character) -> dict[str, int]:
        return {"Morality": score(table, character.id)}

    def summary(self, table: Table, character: Character) -> list[Stat]:
        return [Stat(name="Morality", number=score(table, character.id))]

    def call(self, table: Table, key: str, form: CallForm) -> None:
        if form.modifier:
            raise Refusal("A Morality check takes no modifier. Leave that empty.")
        check(table, "good" if key == "good" else "bad", form.names, form.reason)

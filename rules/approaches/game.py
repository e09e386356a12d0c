"""How Approaches joins the table."""

from rules.approaches import sheet as sheets
from rules.approaches.conflict import ApproachesOptions
from rules.approaches.sheet import WAYS, ApproachSheet
from rules.core.characters import Character
from rules.core.game import Game
from rules.core.stats_text import Stat
from rules.core.table import Table


class Approaches(Game):
    name = "approaches"
    title = "Approaches"
    options = ApproachesOptions
    stats = {
        **{way: way.title() for way in WAYS},
        "bonus": "Bonus",
        "statement": "Statements",
        "statements": "Statements",
    }
    labelled = ("Bonus",)

    def starter(self, table: Table) -> str:
        return ", ".join(f"{way.title()} 2" for way in WAYS)

    def hint(self, table: Table) -> str:
        return "Stats 0–20. Add a bonus as in: bonus Sword (combat), bonus Haggling (non-combat)."

    def write(self, table: Table, character: Character, stats: list[Stat], *, free: bool) -> None:
        sheets.write(table, character, stats)

    def read(self, table: Table, character: Character) -> list[Stat]:
        sheet = table.get(ApproachSheet, character.id)
        return sheets.read(sheet) if sheet else []

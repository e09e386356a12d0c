"""How Brotherhood joins the table. It rides on whatever else is being played."""

from collections.abc import Mapping

from rules.brotherhood import payout, pool
from rules.brotherhood.pool import BrotherhoodOptions, Soldier
from rules.core.characters import Character
from rules.core.game import Game
from rules.core.roll import Offer, Roll
from rules.core.stats_text import Stat
from rules.core.table import Table


class Brotherhood(Game):
    name = "brotherhood"
    title = "Brotherhood"
    options = BrotherhoodOptions

    def read(self, table: Table, character: Character) -> list[Stat]:
        if character.player is None:
            return []
        sheet = table.get(Soldier, character.id) or Soldier()
        numbers = {"Rank": sheet.rank, "Kept dice": sheet.kept, "Brotherhood XP": sheet.xp}
        return [Stat(name=name, number=number, derived=True) for name, number in numbers.items()]

    def offers(self, table: Table, roll: Roll) -> list[Offer]:
        return pool.offers(table, roll)

    def on_roll(self, table: Table, character: Character) -> None:
        if sheet := table.get(Soldier, character.id):
            sheet.fresh = 0

    def on_arrival(self, table: Table, players: list[int]) -> None:
        pool.deal(table, players)

    def on_session_end(self, table: Table, terms: Mapping[str, int]) -> None:
        payout.pay(table)

    def on_fate(self, table: Table, character: Character) -> list[str]:
        if character.player is None:
            return []
        sheet = pool.soldier(table, character.who)
        sheet.mourned = sheet.mourned and not character.in_play
        unmourned = character.state == "dead" and not sheet.mourned
        return ["ultimate-sacrifice", "ordinary-death"] if unmourned else []

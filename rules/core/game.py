"""The hooks through which games meet without importing one another."""

from collections.abc import Mapping

from rules.core.character import Character
from rules.core.roll import RollHooks
from rules.core.rulebook import Options as Options
from rules.core.rulebook import Rulebook as Rulebook
from rules.core.stats_text import Stat
from rules.core.table import Table


class Game(RollHooks):
    """A game. Every hook defaults to nothing, and runs only while the game is switched on."""

    def starter(self, table: Table) -> str:
        """Returns a legal sheet, with which the character form opens."""
        return ""

    def hint(self, table: Table) -> str:
        """Returns a few words about this game's stats, for the character form."""
        return ""

    def write(self, table: Table, character: Character, stats: list[Stat], *, free: bool) -> None:
        """Writes typed stats to a sheet. `free` lifts the limits that apply only to players."""

    def read(self, table: Table, character: Character) -> list[Stat]:
        """Returns a character's stats in this game, or nothing if they have no sheet for it."""
        return []

    def gauges(self, table: Table, character: Character) -> dict[str, int]:
        """Returns the numbers that `/stats` charts from session to session."""
        return {}

    def on_arrival(self, table: Table, players: list[int]) -> None:
        """Runs when players join a session. A player may join the same session twice."""

    def on_departure(self, table: Table) -> None:
        """Runs when a player stops attending, so that nothing goes on waiting for them."""

    def on_session_end(self, table: Table, terms: Mapping[str, int]) -> None: ...

    def on_fate(self, table: Table, character: Character) -> list[str]:
        """Runs when a character dies, retires or returns. Returns actions for that card."""
        return []


def switched_on(table: Table) -> list[Game]:
    return [game for game in table.games if isinstance(game, Game)]

"""The documents that every character has."""

from typing import Literal

from rules.core import limits
from rules.core.records import Document, Hideable, Who
from rules.core.table import Table

State = Literal["active", "retired", "dead"]


class Character(Hideable):
    name: limits.Name
    player: limits.Snowflake | None  # None: the GMs run them
    state: State = "active"
    concept: limits.Prose = ""
    code: limits.Prose = ""
    portrait: limits.Link = ""
    pregen: bool = False  # waits for a player to claim them
    has_rolled: bool = False  # or has acted in any other way

    limit = limits.OF_A_KIND

    @property
    def who(self) -> Who:
        return Who(character=self.id, name=self.name, player=self.player)

    @property
    def in_play(self) -> bool:
        return self.state == "active"


class Sheet(Document, stored=False):
    """One game's numbers for one character. Its id is the character's."""

    def audit(self, table: Table) -> None:
        table.need(Character, self.id)


def player_of(table: Table, who: Who) -> int | None:
    """Returns a character's current player, who may have changed since `who` was recorded."""
    character = table.get(Character, who.character)
    return character.player if character else who.player

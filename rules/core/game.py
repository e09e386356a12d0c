"""What a game declares, so that games meet without importing one another."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from pydantic import BaseModel

from rules.core.records import Document, Kinds

if TYPE_CHECKING:
    from rules.core.characters import Character
    from rules.core.roll import Offer, Roll
    from rules.core.stats_text import Stat
    from rules.core.table import Table


class Options(BaseModel, frozen=True, defer_build=True):
    """A game's share of `/campaign set`. Each field's description is shown to the GM."""


class Game:
    """Every hook defaults to nothing, and runs only while the game is switched on."""

    name: ClassVar[str]
    title: ClassVar[str]
    options: ClassVar[type[Options]] = Options
    # The names that this game reads in a sheet's text, as {spelling: name}.
    stats: ClassVar[Mapping[str, str]] = {}
    # Those that a player's own words follow, as in `quality Fast Reactions 2`.
    labelled: ClassVar[Sequence[str]] = ()

    def starter(self, table: Table) -> str:
        """A legal sheet, to fill the form with."""
        return ""

    def hint(self, table: Table) -> str:
        """What the form says of this game's stats, in a few words."""
        return ""

    def write(self, table: Table, character: Character, stats: list[Stat], *, free: bool) -> None:
        """Put typed stats on a sheet. `free` lifts the limits that bind only players."""

    def read(self, table: Table, character: Character) -> list[Stat]:
        return []

    def gauges(self, table: Table, character: Character) -> dict[str, int]:
        """The numbers worth charting from session to session."""
        return {}

    def offers(self, table: Table, roll: Roll) -> list[Offer]:
        """This game's ways to change a roll whose dice are down."""
        return []

    def on_roll(self, table: Table, character: Character) -> None: ...

    def on_arrival(self, table: Table, players: list[int]) -> None:
        """These players attend from now on. One may arrive twice in a session."""

    def on_departure(self, table: Table) -> None:
        """Someone has stopped attending, so nothing should go on waiting for them."""

    def on_session_end(self, table: Table, terms: Mapping[str, int]) -> None: ...

    def on_fate(self, table: Table, character: Character) -> list[str]:
        """A character died, retired or came back. Returns choices to offer on the card."""
        return []


@dataclass(frozen=True)
class Rulebook:
    games: Sequence[Game]
    presets: Mapping[str, Sequence[str]]
    kinds: Kinds

    @cached_property
    def documents(self) -> dict[str, type[Document]]:
        return {name: kind for name, kind in self.kinds.items() if issubclass(kind, Document)}

    @cached_property
    def descendants(self) -> dict[type[Document], frozenset[str]]:
        """Each kind's own name, and those of the kinds that derive from it."""
        kinds = self.documents
        return {
            base: frozenset(name for name, kind in kinds.items() if base in kind.__mro__)
            for base in kinds.values()
        }

    @cached_property
    def bulky(self) -> list[str]:
        return [name for name, kind in self.documents.items() if kind.bulky]

"""A table's own entries on a sheet: numbers, counters, saved rolls and things."""

from typing import Annotated

from pydantic import Field

from rules.core import limits, names
from rules.core.engine.game import NOTES, OWN, Move, Stat, switched_on
from rules.core.engine.roll import Topic
from rules.core.engine.state import Character, Sheet
from rules.core.engine.table import Table
from rules.core.people import aliases
from rules.core.records import Event, Record, Who

Number = Annotated[int, Field(ge=-limits.CONSTANT, le=limits.CONSTANT)]


class OwnEntry(Record):
    id: int
    name: limits.Name
    number: Number | None = None
    most: Number | None = None  # makes it a counter
    roll: Annotated[str, Field(max_length=limits.EXPRESSION)] = ""
    note: limits.Prose = ""
    signed: bool | None = None  # whether its number was written as a bonus, where that is known
    counted: bool = False  # its number was written as how many there are
    start: Number | None = None  # the number that it was given, before play changed it

    @property
    def stat(self) -> Stat:
        notes = [self.note] if self.note else None
        return Stat(
            name=self.name,
            number=self.number,
            most=self.most,
            roll=self.roll,
            notes=notes,
            signed=bool(self.signed),
            counted=self.counted,
            own=True,
            group=OWN,
        )

    @property
    def as_made(self) -> Stat:
        """The entry as it was before play. A counter from before that was kept was full."""
        first = next((n for n in (self.start, self.most) if n is not None), self.number)
        return self.stat.model_copy(
            update={"number": first if self.most is None else min(first or 0, self.most)}
        )

    def set(self, number: int) -> None:
        """Sets the number. A counter stops at its maximum, and may go below zero."""
        number = number if self.most is None else min(number, self.most)
        self.note = aliases.modifier_for(self.stat, number)
        self.number = limits.within(self.name, number, -limits.CONSTANT, limits.CONSTANT)


class Entries(Sheet):
    items: Annotated[list[OwnEntry], Field(max_length=limits.ENTRIES)] = []
    # The lines of a pasted sheet that were not read, as they were typed.
    notes: Annotated[
        list[Annotated[str, Field(max_length=limits.SHEET)]], Field(max_length=limits.SHEET_NOTES)
    ] = []

    def audit(self, table: Table) -> None:
        super().audit(table)
        self.require_unlike_names()

    def require_unlike_names(self) -> None:
        for index, entry in enumerate(self.items):
            names.unused("an entry", entry.name, self.items[:index])

    def named(self, table: Table, name: str) -> OwnEntry:
        """Returns the entry with this whole name, and first adds it if there is none."""
        if entry := names.whole(name, self.items):
            return entry
        limits.room_for("entries of the table's own on a sheet", len(self.items), limits.ENTRIES)
        name = names.unused("an entry", limits.name(name), [])
        self.items.append(OwnEntry(id=table.new_id(), name=name))
        return self.items[-1]


class StatBlock(Entries):
    """The entries of a group of enemies, who are no characters. Only GMs see them."""

    def audit(self, table: Table) -> None:
        self.require_unlike_names()


class Shared(StatBlock):
    """The entries of the whole table, such as a clock or supplies."""

    def in_sight(self, table: Table) -> object:
        return self.items or None


class Tracked(Event):
    who: Who
    old: Stat | None
    new: Stat | None
    dice_text: str = ""  # where the change was rolled
    rolled: int = 0
    has_run_out: bool = False  # a shared counter has come to its far end


def topic(sheet: int) -> Topic:
    """Returns the topic of a sheet's counters, which an open hit affects."""
    return Topic("entries", sheet)


def of(table: Table, character: int) -> list[OwnEntry]:
    """Returns a character's own entries, or those of the stat block with this id."""
    sheet = table.get(Entries, character) or table.find(StatBlock, character)
    return sheet.items if sheet and character else []


def saved_rolls(typed: str, held: list[OwnEntry]) -> list[str]:
    """Returns the names of the saved rolls that some words may mean."""
    return aliases.weapons(typed, {entry.name: entry.note for entry in held if entry.roll})


def shared(table: Table) -> list[OwnEntry]:
    return sheet.items if (sheet := table.get(Shared)) else []


def notes(table: Table, character: int) -> list[Stat]:
    sheet = table.get(Entries, character) or table.find(StatBlock, character)
    return [Stat(name=line, own=True, group=NOTES) for line in (sheet.notes if sheet else [])]


def gain(table: Table, who: Who, name: str, count: int) -> None:
    """Adds something that a rule has made to a sheet, unless the sheet is full."""
    sheet = table.ensure(Entries, who.character)
    known = names.whole(name, sheet.items)
    if count and (not known.roll if known else len(sheet.items) < limits.ENTRIES):
        old, entry = known.stat if known else None, sheet.named(table, name)
        entry.set(min(limits.CONSTANT, (entry.number or 0) + count))
        table.emit(Tracked(who=who, old=old, new=entry.stat))


def usable(table: Table, character: int) -> dict[str, Stat]:
    """Returns the numbers and saved rolls on a sheet, its games' included, by name."""
    found = table.get(Character, character)
    stats = [s for game in switched_on(table) for s in game.read(table, found)] if found else []
    stats += [entry.stat for entry in of(table, character)]
    return {s.label or s.name: s for s in stats if s.has_a_value}


def counters(table: Table, character: Character) -> list[Stat]:
    """Returns the counters that play has changed, for the board."""
    held = of(table, character.id)
    return [
        Stat(name=each.name, number=each.number, most=each.most)
        for each in held
        if each.most is not None and each.number != each.as_made.number
    ]


def moves(table: Table, character: Character) -> list[Move]:
    held = of(table, character.id)
    rolls = [Move("saved-roll", (e.id,), f"{e.name} {e.roll}", "roll") for e in held if e.roll]
    has_counter = any(entry.most is not None for entry in held)
    return [*rolls, Move("track-form", place="button" if has_counter else "more")]

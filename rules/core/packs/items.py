"""The base class of an entry in a pack, and the sections that every campaign has."""

from collections.abc import Sequence
from typing import ClassVar, Self

from pydantic import BaseModel, Field

from rules.core import limits, names
from rules.core.engine.state import Character
from rules.core.engine.table import Table
from rules.core.people import entries
from rules.core.rolls import random_tables
from rules.core.secrets import notes, preparing
from rules.core.sheets import editing, reading, tracking
from rules.core.sheets.editing import AsMade, Draft


class Strict(BaseModel, extra="forbid", strict=True, defer_build=True):
    """A part of a pack. It says only which keys there are: the rules check their values."""


class Item(Strict):
    """One entry of a section. Its keys are the options of the command that makes such a thing."""

    section: ClassVar[str]
    noun: ClassVar[str]
    most: ClassVar[int] = limits.OF_A_KIND

    @property
    def label(self) -> str:
        """What tells it from the others of its section."""
        return str(getattr(self, "name", ""))

    @property
    def is_secret(self) -> bool:
        """Whether players can see nothing of it."""
        return bool(getattr(self, "hidden", False))

    def add(self, table: Table) -> None:
        """Makes it, with the rule that its command uses."""
        raise NotImplementedError

    @classmethod
    def made(cls, table: Table) -> Sequence[Self]:
        """Returns all that a campaign has of this section, each as it was before play."""
        raise NotImplementedError


class CharacterItem(Item):
    name: str
    pregen: bool = Field(False, description="A player can claim them. Any other is GM-run")
    hidden: bool = False
    concept: str = ""
    code: str = ""
    portrait: str = ""
    stats: str = Field("", description="A sheet, as it would be pasted")

    section, noun = "characters", "character"

    def add(self, table: Table) -> None:
        first, *rest = _in_parts(self.stats)
        texts = {"concept": self.concept, "code": self.code, "portrait": self.portrait}
        draft = Draft(name=self.name, stats=first, **texts)
        editing.create(table, draft, gm_run=True, hidden=self.hidden, pregen=self.pregen)
        id = max(each.id for each in table.every(Character))
        for part in rest:
            editing.edit(table, id, Draft(stats=part), is_typed=False)
        table.put(AsMade(id=id, lines=limits.UNPRINTABLE.sub("", self.stats).strip().splitlines()))

    @classmethod
    def made(cls, table: Table) -> list[Self]:
        return [
            cls(
                name=each.name,
                pregen=each.pregen or each.player is not None,
                hidden=each.player is None and preparing.was_made_hidden(table, each),
                concept=each.concept,
                code=each.code,
                portrait=each.portrait,
                stats="\n".join(editing.as_made(table, each)),
            )
            for each in table.paced(table.every(Character))
            if not each.comrade_of
        ]


class TableItem(Item):
    name: str
    entries: list[str]

    section, noun = "tables", "table"

    def add(self, table: Table) -> None:
        random_tables.keep(table, as_new(self.name), self.entries)

    @classmethod
    def made(cls, table: Table) -> list[Self]:
        return [cls(name=each.name, entries=each.lines) for each in random_tables.known(table)]


class EntryItem(Item):
    what: str
    change: str = Field(description="As in /track, such as =0/6 for a clock")

    section, noun, most = "entries", "shared entry", limits.ENTRIES

    @property
    def label(self) -> str:
        return self.what

    def add(self, table: Table) -> None:
        change = self.change if self.change.startswith(("=", "+")) else f"={self.change}"
        tracking.track(table, as_new(self.what), change, shared=True)

    @classmethod
    def made(cls, table: Table) -> list[Self]:
        stats = (entry.as_made for entry in entries.shared(table))
        return [
            cls(what=s.name, change=f"={s.number}{f'/{s.most}' if s.most else ''}") for s in stats
        ]


class NoteItem(Item):
    text: str
    about: str = ""

    section, noun, most = "notes", "note", limits.NOTES

    @property
    def label(self) -> str:
        return f"{self.about}: {self.text}".removeprefix(": ")

    @property
    def is_secret(self) -> bool:
        return True

    def add(self, table: Table) -> None:
        notes.write(table, self.text, as_new(self.about) if self.about else None)

    @classmethod
    def made(cls, table: Table) -> list[Self]:
        return [cls(text=each.text, about=each.about) for each in notes.show(table).notes]


def as_new(name: str) -> str:
    """Puts a name in quotes, as a GM would so that it is not taken for a slip of another."""
    quoted = f'"{name.strip()}"'
    return quoted if names.unquoted(quoted) and len(quoted) <= limits.NAME else name


def _in_parts(text: str) -> list[str]:
    """Splits a sheet that has grown past what one paste can hold."""
    parts = [""]
    entries, *notes = text.partition(reading.NOTES_BELOW)
    for line in entries.splitlines():
        if parts[-1] and len(parts[-1]) + len(line) >= limits.SHEET:
            parts.append("")
        parts[-1] += f"{line}\n"
    limits.within("The length of a sheet", len(text), 0, limits.SHEET_IN_ALL)
    return [part + "".join(notes) for part in parts]

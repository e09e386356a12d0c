"""Sheets as people type them: `sense 8, Guts: 15 (Steely); MEAT=12`."""

import re
from collections.abc import Sequence
from typing import TypeVar

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.records import Record
from rules.core.rulebook import GameInfo

LONGEST = 3000

G = TypeVar("G", bound=GameInfo)

_NUMBER = r"(?<![\w.])[-+−]?\d{1,9}(?!\w|\.\d)"
_STAT = re.compile(
    rf"""(?P<words>(?:(?!{_NUMBER})[^(),;\n])*)
        (?:\((?P<early>[^()]*)\)[ :=]*(?={_NUMBER}))?
        (?P<number>{_NUMBER})?[ \t]*
        (?:\((?P<notes>(?:[^()]|\([^()]*\))*)\))?
        [\s,;.]*""",
    re.VERBOSE,
)


class Stat(Record):
    """One item of a sheet, typed or shown."""

    name: str
    label: str = ""
    number: int | None = None
    notes: list[str] | None = None
    derived: bool = False  # worked out from other numbers, or changed by play
    aside: str = ""  # shown after the number, and never typed
    most: int | None = None  # for a number that runs down or fills up, and is drawn as a bar
    group: str = ""  # the heading that it goes under

    @property
    def title(self) -> str:
        return f"{self.name} {self.label}".strip()

    def rating(self, low: int, high: int) -> int:
        if self.number is None:
            raise Refusal(f"{self.title} needs a number, as in “{self.title} {max(low, 2)}”.")
        return limits.within(self.title, self.number, low, high)


def parse(text: str, games: Sequence[G]) -> list[tuple[G, Stat]]:
    """Returns each stat in a text, with the game that reads it."""
    text = limits.text("A sheet", text, LONGEST).removesuffix(".")
    known = {names.key(spelt): (game, name) for game in games for spelt, name in game.stats.items()}
    found: dict[str, tuple[G, Stat]] = {}
    position = 0
    while position < len(text):
        item = _STAT.match(text, position)
        assert item is not None
        words = item["words"].strip(" \t:=•*-–")
        if not words and (item.end() == position or item["number"] or item["notes"]):
            rest = text[position:].splitlines()[0][:40]
            raise Refusal(
                f"I cannot read “{rest}”. Write a name, then its number, then any words in "
                "brackets, as in “Strength 3 (Wiry)”."
            )
        position = item.end()
        if words:
            game, stat = _recognise(words, known)
            stat.number = int(item["number"].replace("−", "-")) if item["number"] else None
            if (notes := item["notes"] or item["early"] or item["notes"]) is not None:
                stat.notes = [note.strip() for note in notes.split(";") if note.strip()]
            if found.setdefault(names.fold(stat.title), (game, stat))[1] is not stat:
                raise Refusal(f"{stat.title} is on the sheet twice. Keep one.")
    return list(found.values())


def as_text(stat: Stat) -> str:
    """Returns a stat as text that `parse` reads back. A derived number is left out."""
    notes = f" ({'; '.join(stat.notes)})" if stat.notes else ""
    if stat.derived:
        return stat.title + notes if notes else ""
    return stat.title + ("" if stat.number is None else f" {stat.number}") + notes


def _recognise(words: str, known: dict[str, tuple[G, str]]) -> tuple[G, Stat]:
    parts = words.split()
    for length in range(len(parts), 0, -1):
        if reader := known.get(names.key("".join(parts[:length]))):
            game, name = reader
            label = " ".join(parts[length:]).strip(":= ")
            if name in game.labelled:
                return game, Stat(name=name, label=limits.name(label, f"The name after {name}"))
            if not label:
                return game, Stat(name=name)
            raise Refusal(f"{name} needs a whole number after it, not “{label[:40]}”.")
    spellings = dict.fromkeys(name for _, name in known.values())
    way = names.hint(words, spellings) or " This campaign's games need no stats."
    raise Refusal(f"“{words[:80]}” is not on the sheet of any game that is on here.{way}")


spell = as_text

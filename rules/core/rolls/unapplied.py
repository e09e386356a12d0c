"""Finding what a sheet says about a roll that the roll leaves out, so that its card can say so."""

import re
from collections.abc import Iterable

from rules.core import names
from rules.core.paste import markup
from rules.core.paste.saved_rolls.profile import DICE
from rules.core.people.entries import OwnEntry

LONGEST = 120  # characters
_CHANGES_DICE = re.compile(
    r"\b(?:re-?roll|tearing|proven|primitive \(?\d|explod|(?:dis)?advantage)"
    r"|^\(?\+ ?\d+ ?(?!to |melee|ranged|vs|hit|at)[^\W\d]",
    re.I,
)
_BETWEEN_PARTS = re.compile(r"[,;]|\. ")
_A_KIND_OF_TEST = re.compile(r" (?:check|roll|test)$", re.I)


def words(expression: str, reason: str, used: Iterable[str], held: list[OwnEntry]) -> str:
    """Returns the sheet's words, given the names that an expression has `used` from it."""
    saved = (entry for name in used if (entry := names.whole(name, held)) and entry.roll)
    found = [part for entry in saved for part in _rules_of(entry)]
    return ", ".join(dict.fromkeys(found or _bonus(expression, reason, held)))[:LONGEST]


def _rules_of(entry: OwnEntry) -> list[str]:
    """Returns the parts of a saved roll's note that would change its dice, such as `Tearing`."""
    return [
        part
        for part in markup.split(entry.note, _BETWEEN_PARTS)
        if _CHANGES_DICE.search(part) or any(d not in entry.roll for d in DICE.findall(part))
    ]


def _bonus(expression: str, reason: str, held: list[OwnEntry]) -> list[str]:
    """Returns the bonus that a reason names, if the dice have none, as in `1d20 stealth`."""
    entry = names.whole(_A_KIND_OF_TEST.sub("", reason), held)
    if entry and entry.signed and entry.number and not re.search("[-+]", expression):
        return [f"{entry.name} {entry.number:+}"]
    return []

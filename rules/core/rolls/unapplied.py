"""Finding what a sheet says about a roll that the roll leaves out, so that its card can say so."""

import re

from rules.core.engine.game import Stat
from rules.core.paste import markup
from rules.core.paste.saved_rolls.profile import DICE
from rules.core.people.entries import Usable

LONGEST = 120  # characters
_CHANGES_DICE = re.compile(
    r"\b(?:re-?roll|tearing|proven|primitive \(?\d|explod|(?:dis)?advantage)"
    r"|^\(?\+ ?\d+ ?(?!to |melee|ranged|vs|hit|at)[^\W\d]",
    re.I,
)
_BETWEEN_PARTS = re.compile(r"[,;]|\. ")
_LABEL_OF_DICE = re.compile(r"d\d+\[([^\]]+)\]")
_AGAINST = re.compile(r"^(?:vs|under|below) ", re.I)
_LONGEST_NAME = 4  # words


def words(expression: str, reason: str, used: list[str], sheet: Usable) -> str:
    """Returns the sheet's words, given the names that an expression has `used` from it."""
    saved = (sheet.stats[name] for name in used if name in sheet.stats)
    found = [part for stat in saved if stat.roll for part in _rules_of(stat)]
    said = _LABEL_OF_DICE.findall(expression)
    if not re.search(r"[-+<=>]\d", expression):
        said.append(reason)
    found += [each for words in said for each in _number(words, used, sheet)]
    return ", ".join(dict.fromkeys(found))[:LONGEST]


def _rules_of(saved: Stat) -> list[str]:
    """Returns the parts of a saved roll's note that would change its dice, such as `Tearing`."""
    return [
        part
        for part in markup.split("; ".join(saved.notes or []), _BETWEEN_PARTS)
        if _CHANGES_DICE.search(part) or any(d not in saved.roll for d in DICE.findall(part))
    ]


def _number(words: str, used: list[str], sheet: Usable) -> list[str]:
    """Returns the number whose name opens some words, as in `1d20 stealth`."""
    said = _AGAINST.sub("", words.strip("()")).split()[:_LONGEST_NAME]
    starts = (" ".join(said[:n]) for n in range(len(said), 0, -1))
    if not (wanted := next((each for each in starts if each[1:] and sheet.whole(each)), "")):
        return []
    name, stat = sheet.whole(wanted) or ("", Stat(name=""))
    if (modifier := sheet.whole(f"{wanted} mod")) and modifier[1].number != stat.number:
        name, stat = modifier
    if stat.number and stat.most is None and name not in used:
        return [f"{name} {stat.number:{'+' if stat.signed else ''}}"]
    return []

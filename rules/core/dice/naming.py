"""Finding where a name ends in a typed roll, and its reason begins.

A part of a name will do, but words that go on otherwise are another name: `Heavy Mace` is no Heavy
Crossbow with a reason.
"""

import re
from functools import lru_cache

from rules.core import limits, names
from rules.core.dice import words

_WORD = re.compile(r"[ (./-]{0,2}([^\W\d][\w']*)\)?")
_MORE = re.compile(rf"(?: (?!\(?{words.AFTER_A_NAME})(?:\([a-z ]+\)|[^\W\d]{{2,}}\b)){{1,3}}", re.I)
# An ability, a model or a kind of number, without which a name is still whole.
_A_SUFFIX = re.compile(
    rf" (?:\((?:\w{{1,3}}|{words.ABILITY}|proficient|expertise)\)|\w*\d\w*|bonus|mod|modifier)$"
)
# As in `20-gauge shotgun`, which is no subtraction, and `.38 revolver`, which is no fraction.
_CALIBRE = re.compile(
    rf"(?:\d+(?:-gauge|-bore|mm)\b|\.\d{{2,3}}(?= (?!{words.AFTER_A_NAME})[a-z]))", re.I
)


def at_the_start(text: str, whole: str, known: frozenset[str]) -> str:
    """Returns the words of a name that open some text, given any `whole` name that does."""
    text = text[: limits.NAME]
    if not whole and known and (calibre := _CALIBRE.match(text)):
        return _with_more(text, calibre.end())
    end, is_finished = _part(text, known)
    if len(whole) >= end:
        return whole
    part = text[:end] if is_finished else _with_more(text, end)
    return whole if part.isalnum() else part


def _part(text: str, known: frozenset[str]) -> tuple[int, bool]:
    """Returns where the words end that follow one another in a name, and whether they end it."""
    end, places = 0, list[tuple[str, ...]]()
    while (word := _WORD.match(text, end)) and (end or word[0][:2].isalpha()):
        typed = names.fold(word[1])
        is_exact = end and re.match(words.AFTER_A_NAME, typed)  # `at` begins no `attack`.
        if not end:
            places = [rest for name in known if typed in name for rest in _ends(name)]
        rests = [
            p[1:]
            for p in places
            if p and p[0].startswith(typed) and (not is_exact or p[0] == typed)
        ]
        if not rests or text.count("(", 0, word.end()) != text.count(")", 0, word.end()):
            break
        end, places = word.end(), rests
    return end, () in places


@lru_cache(maxsize=4096)
def _ends(name: str) -> list[tuple[str, ...]]:
    """Returns a name's words from each of them on."""
    found = re.findall(r"[\w']+", _A_SUFFIX.sub("", name))
    return [(*found[at:],) for at in range(len(found))]


def _with_more(text: str, end: int) -> str:
    more = _MORE.match(text, end)
    return text[: more.end() if more else end]

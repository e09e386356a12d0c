"""Reading a list that someone typed by hand, in which a roll may have any name."""

import re

from rules.core import limits
from rules.core.dice import typed
from rules.core.errors import Refusal
from rules.core.paste import items, vocabulary
from rules.core.paste.items import IsStat, Item
from rules.core.paste.markup import BRACKET
from rules.core.paste.outline import Part
from rules.core.paste.saved_rolls import profile

_A_ROLL = re.compile(r"(?P<name>[^\W\d]+(?:[ '-][^\W\d]+){0,5}) (?P<roll>[^ /]*d\d[^ /]*)", re.I)
_WITH_WORDS = re.compile(r"(?P<entry>[^\d:]+:? \d+) (?P<words>[^\W\d]+(?: [^\W\d]+){0,2})")


def take_as_typed(parts: list[Part], is_stat: IsStat) -> None:
    """Reads the lines that were left unread, if each is only names with their values.

    On a page, `hit it with a stick 1d6` may be half a sentence. In such a list it is a name.
    """
    left = [part for part in parts if not part.is_whole]
    found = [[_entry(each, is_stat) for each in part.line.text.split(", ")] for part in left]
    if any(part.is_title for part in left) or not all(map(all, found)):
        return
    for part, entries in zip(left, found, strict=True):
        part.items, part.unread = [*filter(None, entries)], []


def _entry(piece: str, is_stat: IsStat) -> Item | None:
    if profile.has_roll(piece):
        return _roll(piece)
    remarked = _WITH_WORDS.fullmatch(piece)
    found = items.read(remarked["entry"] if remarked else piece, is_stat)
    if len(found) != 1 or found[0].number is None or found[0].notes or profile.is_profile(piece):
        return None
    item = found[0]
    item.typed, item.remark = piece, remarked["words"] if remarked else item.remark
    is_known = vocabulary.is_a_stat(item.words) or items.is_an_amount(item.words)
    return item if not remarked or (is_known and not is_stat(item.words)) else None


def _roll(piece: str) -> Item | None:
    found = _A_ROLL.fullmatch(piece)
    if not found or re.fullmatch(BRACKET, found["roll"]):
        return None
    if len(found["name"]) > limits.NAME or items.leads_on(found["name"]):
        return None
    try:
        roll, reason = typed.read(found["roll"])
    except Refusal:
        return None
    return None if reason else Item(found["name"], roll=roll, typed=piece)

"""Finding the numbers and rolls on a page that may not be the character's, or not by that name.

A page has prices, levels, other creatures and sentences, and each can look like an entry. So an
entry is saved only where its name, its form or its neighbours show that it is one.
"""

import re
from functools import cache
from itertools import islice

from rules.core import names
from rules.core.paste import items, vocabulary
from rules.core.paste.items import Item
from rules.core.paste.outline import Part
from rules.core.paste.saved_rolls import profile

_OF_AN_ATTACK = re.compile(rf"\d|\b(?:{profile.DAMAGE_TYPES}|damage|dmg|[EIRX])\b", re.I)


def find(parts: list[Part]) -> list[Item]:
    """Returns the items that are to stay as they were typed. A plain list of entries has none."""
    if parts[1:] and _is_a_title(*parts[:2]):
        return [*parts[0].items, *find(parts[1:])]
    if all(part.is_whole and not part.header and ". " not in part.line.text for part in parts):
        return []
    numbered = (part for part in parts if any(_is_a_stat(item) for item in part.items))
    first = next(numbered, None)
    opening = {first, *first.above} if first else {*parts}
    page = _Page(opening | {*islice((part for part in parts if part.is_title), 1)}, _repeats(parts))
    return [item for part in parts for item in part.items if not page.is_sure(item, part)]


class _Page:
    def __init__(self, opening: set[Part], repeats: dict[int, Part | None]) -> None:
        self._opening = opening  # the first title, and those above the character's first stat
        self._repeats, self._repeating = repeats, {*repeats.values()}
        self._is_a_list = cache(_is_a_list)

    def is_sure(self, item: Item, part: Part) -> bool:
        if item.number is None and not item.roll:
            return True
        later = [each for each in part.above if each.parent and each not in self._opening]
        if any(vocabulary.heads_another(each.label) for each in later):
            return False
        is_an_entry = ";" in item.roll or (item.most and " " in item.words)
        if item.by_level or (vocabulary.is_a_part(item.words) and not is_an_entry):
            return False
        if item.roll or item.words.endswith(" ammo"):
            return _is_a_roll(item, part) if item.roll else True
        if not _is_a_stat(item) and _is_in_a_sentence(item, part):
            return False
        titles = [item.heading, *(each.label for each in later)]
        if any(map(_heads_only_gear, [*titles, _label(item, part)])):
            return _is_a_count(item, part)
        if later and part.parent and not any(map(vocabulary.heads_stats, titles)):
            if part.parent in self._repeating:  # Either may be right, so they are left to clash.
                return id(item) in self._repeats
            return _is_a_stat(item) or self._is_a_list(part.parent)
        return _is_a_stat(item) or _is_marked(item, part)


def _is_a_stat(item: Item) -> bool:
    return item.number is not None and vocabulary.is_a_stat(item.words)


def _is_a_title(first: Part, second: Part) -> bool:
    """Whether a first line names a creature, as `Guard 1` does above a row of its stats."""
    is_named = re.fullmatch(r"(?!Level)[^\d:,]+ \d", first.line.text) and not any(
        map(_is_a_stat, first.items)
    )
    return bool(is_named) and len([*filter(_is_a_stat, second.items)]) > 3


def _heads_only_gear(title: str) -> bool:
    return vocabulary.heads_gear(title) and not vocabulary.heads_stats(title)


def _repeats(parts: list[Part]) -> dict[int, Part | None]:
    """Returns the section of each item that gives an earlier stat another number, by its id."""
    given: dict[tuple[str, bool], Item] = {}
    found = {}
    for part in parts:
        for item in filter(_is_a_stat, part.items):
            first = given.setdefault((names.key(item.words), item.signed), item)
            if (first.most or first.number) != (item.most or item.number):
                found[id(item)] = part.parent
    return found


def _is_a_list(section: Part) -> bool:
    """Whether a section holds several numbers and nothing else, and is no thing's profile."""
    found = [item for part in section.children for item in part.items]
    return (
        len(found) > 1
        and all(part.is_whole for part in section.children)
        and all(item.number is not None and not vocabulary.is_a_part(item.words) for item in found)
        and not vocabulary.is_a_stat(section.label)  # as with `Parry:` above each weapon's
    )


def _is_in_a_sentence(item: Item, part: Part) -> bool:
    """As in `Gain 2 languages`, or a name that began on the line above."""
    text = part.line.text
    if f"{item.words} {item.number} {item.remark}" in text and len(item.remark) > 4:
        return item.remark.isalpha() and not items.is_an_amount(item.words)
    above = part.parent.children[: part.parent.children.index(part)][-1:] if part.parent else []
    is_cut = any(re.search(r"[,;] [^\d,;.]*[a-z]$", each.line.text) for each in above)
    return is_cut and text.startswith(item.words) and part.line.typed[0].islower()


def _is_marked(item: Item, part: Part) -> bool:
    """Whether a number of a name that we do not know is set out as an entry."""
    if part.header or part.line.text.strip("| ").startswith(f"{item.words}:"):
        return True
    first = part.items[0]
    if item is first and vocabulary.ends_in_a_stat(item.words):
        return False
    if item.words.islower() and not first.words.islower():  # It says more about the one before.
        return items.is_counted(item.words, part.line.text) or item.words.endswith(" speed")
    if 1900 < (item.number or 0) < 2100:  # It is a year.
        return False
    numbers = [each for each in part.items if each.number is not None]
    if any(vocabulary.is_a_part(each.words) for each in numbers):
        return False
    if numbers[1:] or not part.is_whole:
        return part.is_whole or len(numbers) > 2
    is_a_skill = item.signed or "%" in part.line.text or vocabulary.heads_stats(item.heading)
    return bool(is_a_skill or item.most or " " not in item.words)


def _is_a_count(item: Item, part: Part) -> bool:
    """Whether a number among gear says how many there are, and is no bonus, rating or model."""
    is_plural = re.search(r"[a-rt-z]s\b", item.words) or items.is_an_amount(item.words)
    is_a_quantity = item.most or re.search(r"(?i)qty|quantity|amount", part.header)
    is_counted = is_plural or is_a_quantity or items.is_counted(item.words, part.line.text)
    return bool(is_counted) and not item.signed


def _is_a_roll(item: Item, part: Part) -> bool:
    """Whether dice are those of a weapon, a stat, or a line that holds nothing else."""
    if vocabulary.is_a_weapon(item.words) or vocabulary.is_a_stat(item.words):
        return True
    text, label = part.line.text.strip("| "), _label(item, part)
    is_a_level = re.search(r" \d$", item.words) or re.search(
        rf"{re.escape(item.words)}(?<=\d);", text
    )
    titled = re.match(rf"([^.:]{{3,40}})\. {re.escape(item.words)}", text)
    if is_a_level or (titled and not profile.is_known(titled[1])):  # The dice may be the title's.
        return False
    if ";" in item.roll:
        return True
    if part.header:
        return vocabulary.heads_weapons(part.header) or vocabulary.heads_stats(part.header)
    if text.startswith(item.words):
        return not re.search(r"(?i)^\d+ | or |spells$", item.words)
    if vocabulary.heads_weapons(label) or vocabulary.heads_stats(label):
        return True
    if label and not vocabulary.heads_gear(label):  # The dice may be the label's.
        return False
    is_apart = part.is_whole or f"{item.words} (" in text
    return bool(_OF_AN_ATTACK.search(" ".join(item.notes))) if item.notes else is_apart


def _label(item: Item, part: Part) -> str:
    """Returns the words that end in the last colon before an item, on its line."""
    before = part.line.text[: max(0, part.line.text.find(item.words))]
    return found[1] if (found := re.search(r"([^:;|.]{1,60}): [^:;|]*$", before)) else ""

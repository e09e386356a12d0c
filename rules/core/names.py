"""Finding things by the names that people type on a phone."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import takewhile
from typing import Protocol, TypeVar

from rules.core.errors import Refusal


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")
N = TypeVar("N", bound=Named)

# Apostrophes, and the Latin letters whose stroke Unicode does not treat as an accent.
_ALIKE = str.maketrans("’‘ʼ`´øłđı", "'''''oldi")
# Accents, and the characters that draw nothing.
_IGNORED = re.compile(
    "[\u0300-\u036f\u00ad\u115f\u1160\u200b-\u200f\u202a-\u202e\u2060-\u2069\u2800\ufe0f\ufeff]"
)
_CLOSE = 0.7  # how like a name a slip must be for it to be suggested
_QUOTED = re.compile(r"[\"“„«‘']([^\"“”„«»]+)[\"”“»’']")
_LISTED = re.compile(r'(?:["“][^"“”\n]*["”]|[^,;\n])+')
_FILLER = re.compile(r"the|an?|x?\d+x?|x|squad|team|section|platoon|group|unit")


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Returns a name without case, accents or extra spaces, for comparing."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_ALIKE))
    return " ".join(_IGNORED.sub("", letters).casefold().translate(_ALIKE).split())


def key(name: str) -> str:
    """Returns only a name's letters and digits, folded, so that `Fix-It` matches `fixit`."""
    return re.sub(r"[\W_]", "", fold(name))


def matches(typed: str, known: Iterable[str]) -> list[str]:
    """Returns the name that was typed in full, or else each that starts so or has those words."""
    known, wanted = [*known], fold(unquoted(typed) or typed)
    if exact := [name for name in known if fold(name) in (fold(typed), wanted)]:
        return [name for name in exact if fold(name) == fold(typed)] or exact
    return [n for n in known if wanted and (fold(n).startswith(wanted) or has_words(n, wanted))]


def has_words(name: str, typed: str) -> bool:
    """Whether a name holds the typed words whole, as Lord Vane holds `vane`."""
    wanted = " ".join(_words(typed))
    return len(wanted) > 1 and f" {wanted} " in f" {' '.join(_words(name))} "


def unquoted(typed: str) -> str:
    """Returns what is inside the quotes that surround a name, or nothing if none do."""
    return found[1].strip() if (found := _QUOTED.fullmatch(typed.strip())) else ""


def known_or_new(
    what: str,
    typed: str,
    known: Iterable[str],
    in_full: Iterable[str] = (),
    *,
    by_prefix: bool = False,
) -> str:
    """Resolves a name where a new one is also allowed. Returns a known name, or else the new one.

    A name in `known` is also found by a whole word of it or, `by_prefix`, by its start. One in
    `in_full` is not. What is only near either is refused, unless it is in quotes.
    """
    known, name = [*dict.fromkeys(known)], unquoted(typed) or typed.strip()
    every = [*dict.fromkeys([*known, *in_full])]
    for each in (typed, name):
        if (found := spelling(each, every)) in every:
            return found
    if unquoted(typed):
        return name
    begun = matches(name, known) if by_prefix else []
    if len(holding := [each for each in every if has_words(each, name) or each in begun]) > 1:
        raise Refusal(f"“{name[:80]}” could be {listed(holding, 'or')}. {_as_new(what, name)}")
    if holding and holding[0] in known:
        return holding[0]
    require_unlike(what, name, holding or every)
    return name


def require_unlike(what: str, name: str, known: Iterable[str]) -> None:
    """Refuses a new name that may be a part of a known one, or a slip for it."""
    if near := [each for each in known if has_words(each, name) or is_near(name, each)]:
        raise Refusal(f"Did you mean {listed(near, 'or', most=3)}? {_as_new(what, name)}")


def is_near(typed: str, name: str) -> bool:
    """Whether what was typed is the start of a name or of a word in it, a plural, or one slip."""
    ours, theirs = _words(typed), _words(name)
    if _numbers(ours) and _numbers(theirs) and _numbers(ours) != _numbers(theirs):
        return False  # Guard 3 is no slip for Guard 2.
    wanted = "".join(word for word in ours if not _FILLER.fullmatch(word))
    forms = {"".join(theirs[n:]) for n in range(len(theirs))} | {*theirs}
    forms.add("".join(word for word in theirs if not _FILLER.fullmatch(word)))
    return bool(wanted) and any(
        (form.startswith(wanted) and (len(wanted) > 2 or form == "".join(theirs)))
        or (len(form) > 2 and _singular(wanted) == _singular(form))
        or (len(form) == 3 and sorted(wanted) == sorted(form) and wanted[0] == form[0])
        or (max(len(form), len(wanted)) > 3 and _is_one_slip(wanted, form))
        or (len(form) > 7 and difflib.SequenceMatcher(None, wanted, form).ratio() > 0.85)
        for form in forms
    )


def pick(what: str, typed: str, known: Mapping[str, T]) -> T:
    found = matches(typed, known)
    if len(found) == 1:
        return known[found[0]]
    if found:
        raise Refusal(f"“{typed[:80]}” could be {listed(found, 'or')}. Type more of the name.")
    raise Refusal(f"There is no {what} called “{typed[:80]}”.{hint(typed, known)}")


def find(what: str, typed: str, things: Iterable[N]) -> N:
    return pick(what, typed, {thing.name: thing for thing in things})


def whole(typed: str, things: Iterable[N]) -> N | None:
    return next((thing for thing in things if fold(thing.name) == fold(typed)), None)


def choose(what: str, typed: str, known: Iterable[str]) -> str:
    return pick(what, typed, {name: name for name in known})


def hint(typed: str, known: Iterable[str]) -> str:
    folded = {fold(name): name for name in known}
    close = [
        folded[each] for each in difflib.get_close_matches(fold(typed[:80]), folded, 1, _CLOSE)
    ]
    if close := [name for name in folded.values() if is_near(typed[:80], name)] or close:
        return f" Did you mean {listed(close, 'or', most=3)}?"
    return f" Choose from {listed(list(folded.values()), 'or')}." if folded else ""


def unused(what: str, name: str, taken: Iterable[Named]) -> str:
    if not fold(name):
        raise Refusal("A name needs at least one visible character.")
    for other in taken:
        if fold(other.name) == fold(name):
            raise Refusal(f"There is already {what} called {other.name}. Choose another name.")
    return name


def split(typed: str | None) -> list[str]:
    return [part.strip() for part in _LISTED.findall(typed or "") if part.strip()]


def listed(items: Iterable[str], last: str = "and", most: int = 10) -> str:
    words = list(items)
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def spelling(typed: str, known: Iterable[str]) -> str:
    """Gives a typed name the letter case and accents that it is already known by, if it is."""
    return next((name for name in known if fold(name) == fold(typed)), typed)


def _as_new(what: str, name: str) -> str:
    return f'For a new {what}, put it in quotes: "{name[:80]}".'


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name).replace("'s ", " ").replace("'", ""))


def _numbers(words: list[str]) -> list[str]:
    return re.findall(r"\d+", " ".join(words))


def _singular(word: str) -> str:
    return re.sub(r"(?:ies|y|ves|fe?|es|e|s)$", "", word)


def _is_one_slip(first: str, second: str) -> bool:
    """Whether one letter is added, lost or changed, or two are swapped."""
    same = sum(1 for _ in takewhile(bool, map(str.__eq__, first, second)))
    a, b = first[same:], second[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])

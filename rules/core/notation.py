"""`/roll`: dice notation such as `2d6 + 1d4 - 1`, `4d6kh3` and `d100`."""

import re
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from math import comb
from typing import Annotated

from pydantic import Field

from rules.core import characters, limits, rolls, scenes
from rules.core.errors import Refusal
from rules.core.records import Record, Who
from rules.core.roll import Part, Roll, total
from rules.core.table import Table

_TERM = re.compile(r"([+-])(?:(\d*)d(\d+|%)(?:k([hl]?)(\d*))?|(\d+))", re.ASCII)
# Past this many faces in all, exact odds would keep other commands waiting.
_MOST_FACES_FOR_ODDS = 240
_MOST_FACES_KEEPING = 100


class Handful(Record):
    """A group of dice with the same sides, of which the highest or lowest few may be kept."""

    sign: Annotated[int, Field(ge=-1, le=1)]
    count: Annotated[int, Field(ge=1, le=limits.DICE)]
    sides: Annotated[int, Field(ge=1, le=limits.SIDES)]
    keep: Annotated[int, Field(ge=1, le=limits.DICE)]
    highest: bool = True
    faces: list[int] = []

    @property
    def amount(self) -> int:
        return self.sign * sum(sorted(self.faces, reverse=self.highest)[: self.keep])

    def outcomes(self) -> Counter[int]:
        """Returns the number of ways to roll each amount."""
        if self.keep == self.count:
            ways = Counter({0: 1})
            for _ in range(self.count):
                ways = _added(ways, Counter(self.sign * n for n in range(1, self.sides + 1)))
            return ways
        # Deal the faces out from the best down, counting (dice dealt, amount kept).
        dealt = Counter({(0, 0): 1})
        for face in sorted(range(1, self.sides + 1), reverse=self.highest):
            before, dealt = dealt, Counter()
            for (used, kept), count in before.items():
                for showing in range(self.count - used + 1):
                    amount = kept + face * min(showing, max(0, self.keep - used))
                    dealt[used + showing, amount] += count * comb(self.count - used, showing)
        return Counter({self.sign * n: w for (used, n), w in dealt.items() if used == self.count})


class PlainRoll(Roll):
    expression: str
    handfuls: Annotated[list[Handful], Field(min_length=1, max_length=limits.DICE)]
    constant: int
    under: int | None = None

    has_stakes = False

    @property
    def title(self) -> str:
        return self.expression

    @property
    def total(self) -> int:
        rolled = sum(handful.amount for handful in self.handfuls) + self.constant
        return rolled + (total(self.boosted()) if self.under is None else 0)

    @property
    def target(self) -> int | None:
        return None if self.under is None else self.under + total(self.boosted())

    @property
    def success(self) -> bool:
        return self.target is not None and self.total <= self.target

    @property
    def chance(self) -> Fraction | None:
        """The odds of meeting the target or, with no target, of rolling at least this total."""
        keeping = sum(h.count * h.sides for h in self.handfuls if h.keep < h.count)
        faces = sum(h.count * h.sides for h in self.handfuls)
        one_die = sum(h.count for h in self.handfuls) == 1
        if keeping > _MOST_FACES_KEEPING or (faces > _MOST_FACES_FOR_ODDS and not one_die):
            return None
        shapes = tuple((h.sign, h.count, h.sides, h.keep, h.highest) for h in self.handfuls)
        ways = _totals(shapes, self.constant)
        if self.under is not None:
            return Fraction(sum(w for n, w in ways.items() if n <= self.under), ways.total())
        if not self.handfuls[0].faces:
            return None
        rolled = self.total - total(self.boosted())
        return Fraction(sum(w for n, w in ways.items() if n >= rolled), ways.total())

    def throw(self, table: Table) -> None:
        self.throw_with(lambda sides: self.die(table, sides))

    def throw_with(self, die: Callable[[int], int]) -> None:
        for handful in self.handfuls:
            handful.faces = [die(handful.sides) for _ in range(handful.count)]

    def parts(self) -> list[Part]:
        return [] if self.success else [Part(who=self.who)]


def prepare(who: Who, dice: str, under: int | None, reason: str | None, secret: bool) -> PlainRoll:
    typed = limits.text("A dice expression", dice, limits.EXPRESSION, required=True)
    text = re.sub(r" ?([+-]) ?", r"\1", typed.lower().replace("−", "-"))
    signed = text if text[0] in "+-" else f"+{text}"
    terms = list(_TERM.finditer(signed))
    if "".join(term[0] for term in terms) != signed or not any(term[3] for term in terms):
        raise Refusal(f"I cannot read “{typed}” as dice. Try 1d20+5, 2d6 + 1d4 - 1 or 4d6kh3.")
    handfuls = [_handful(term) for term in terms if term[3]]
    limits.within("The number of dice", sum(h.count for h in handfuls), 1, limits.DICE)
    most = limits.DICE * limits.SIDES
    return PlainRoll(
        who=who,
        expression=text,
        handfuls=handfuls,
        constant=limits.modifier(sum(int(term[1] + term[6]) for term in terms if term[6])),
        under=None if under is None else limits.within("A target", under, 0, most),
        reason=limits.reason(reason),
        secret=secret,
    )


def roll(
    table: Table,
    dice: str,
    under: int | None = None,
    reason: str | None = None,
    secret: bool = False,
    character: str | None = None,
) -> None:
    own = characters.active(table, table.actor)
    build = partial(prepare, dice=dice, under=under, reason=reason, secret=secret)
    if character or (own and own.in_play):
        scenes.roll_for(table, character, build)
    else:
        rolls.make(table, build(Who(character=0, name="", player=table.actor)))


def _handful(term: re.Match[str]) -> Handful:
    sign, count_text, sides, end, keep, _ = term.groups()
    count = limits.within("The number of dice", int(count_text or 1), 1, limits.DICE)
    return Handful(
        sign=-1 if sign == "-" else 1,
        count=count,
        sides=limits.within("A die's sides", int(sides.replace("%", "100")), 1, limits.SIDES),
        keep=count if keep is None else limits.within("The dice kept", int(keep or 1), 1, count),
        highest=end != "l",
    )


@lru_cache(maxsize=256)
def _totals(shapes: tuple[tuple[int, int, int, int, bool], ...], constant: int) -> Counter[int]:
    ways = Counter({constant: 1})
    for sign, count, sides, keep, highest in shapes:
        handful = Handful(sign=sign, count=count, sides=sides, keep=keep, highest=highest)
        ways = _added(ways, handful.outcomes())
    return ways


def _added(first: Counter[int], second: Counter[int]) -> Counter[int]:
    ways: Counter[int] = Counter()
    for a, a_ways in first.items():
        for b, b_ways in second.items():
            ways[a + b] += a_ways * b_ways
    return ways

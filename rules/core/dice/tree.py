"""The parts of a dice expression."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

Amount = int | Fraction
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATIONS: dict[str, Callable[[Any, Any], Amount]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}


class Condition(NamedTuple):
    """What a die must show, as in `>= 8`."""

    sign: str
    number: int

    def holds(self, face: int) -> bool:
        return COMPARISONS[self.sign](face, self.number)

    def among(self, faces: range) -> range:
        """Returns the faces for which it holds, without trying each."""
        low = {"=": self.number, ">=": self.number, ">": self.number + 1}.get(self.sign, faces[0])
        high = {"=": self.number, "<=": self.number, "<": self.number - 1}.get(self.sign, faces[-1])
        return range(max(low, faces[0]), min(high, faces[-1]) + 1)


class Selection(NamedTuple):
    """The dice to keep, or to drop."""

    keeps: bool
    highest: bool
    number: int

    def kept(self, thrown: int) -> tuple[int, bool]:
        """Returns how many of so many dice are kept, and whether they are the highest."""
        return (
            (self.number, self.highest) if self.keeps else (thrown - self.number, not self.highest)
        )


@dataclass(frozen=True)
class Dice:
    """A handful of dice of one size, and what is done to them."""

    count: int
    sides: int
    fudge: bool = False  # three sides, which show −1, 0 and +1
    selection: Selection | None = None
    rerolls: tuple[Condition, ...] = ()  # each die once
    rerolls_again: tuple[Condition, ...] = ()  # until none applies
    explodes: Condition | None = None
    least: int | None = None
    most: int | None = None
    success: Condition | None = None  # with one, the dice are counted and not added
    failure: Condition | None = None
    compounds: bool = False  # an explosion adds to its own die

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    @property
    def kept(self) -> int:
        return self.selection.kept(self.count)[0] if self.selection else self.count

    def bounded(self, face: int) -> int:
        face = face if self.least is None else max(face, self.least)
        return face if self.most is None else min(face, self.most)

    def worth(self, shown: int) -> int:
        """Returns what a kept die adds to the result."""
        if self.success is None:
            return shown
        gain = 1 if self.success.holds(shown) else 0
        return gain - 1 if self.failure and self.failure.holds(shown) else gain


@dataclass(frozen=True)
class Number:
    value: Amount


@dataclass(frozen=True)
class Name:
    """A number or a saved roll on the roller's sheet."""

    text: str


@dataclass(frozen=True)
class Negative:
    inner: Node


@dataclass(frozen=True)
class Brackets:
    inner: Node


@dataclass(frozen=True)
class Labelled:
    inner: Node
    label: str


@dataclass(frozen=True)
class Operation:
    sign: str
    left: Node
    right: Node


@dataclass(frozen=True)
class Comparison:
    sign: str
    left: Node
    right: Node
    failure: Condition | None = None


@dataclass(frozen=True)
class Best:
    """The highest of several rolls, or the lowest."""

    highest: bool
    options: tuple[Node, ...]


Node = Dice | Number | Name | Negative | Brackets | Labelled | Operation | Comparison | Best


@dataclass(frozen=True)
class Formula:
    """A whole expression. Once it is resolved, only its root can be a `Comparison`."""

    root: Node
    text: str  # without the reason
    repeats: int = 1
    advantage: bool | None = None  # False is disadvantage
    reason: str = ""


def walk(node: Node) -> Iterator[Node]:
    """Yields a node and all that is inside it, from left to right."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, Operation | Comparison):
            pending += [node.right, node.left]
        elif isinstance(node, Negative | Brackets | Labelled):
            pending.append(node.inner)
        elif isinstance(node, Best):
            pending += reversed(node.options)


def handfuls(node: Node) -> list[Dice]:
    return [each for each in walk(node) if isinstance(each, Dice)]


def unbraced(expression: str) -> str:
    """Returns an expression as it is shown, with no braces around its names."""
    return re.sub(r"\{([^{}]*)\}", r"\1", expression)

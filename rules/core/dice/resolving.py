"""Makes a parsed `Formula` ready to roll: fills in its names, and checks every limit."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor

from rules.core import limits, names
from rules.core.dice import grammar, rolling, tree
from rules.core.dice.tree import (
    OPERATIONS,
    Amount,
    Best,
    Brackets,
    Comparison,
    Condition,
    Dice,
    Formula,
    Labelled,
    Name,
    Negative,
    Node,
    Number,
    Operation,
    Selection,
)
from rules.core.errors import Refusal

# Takes a typed name, and returns its name on the sheet with its number or its saved roll.
LookUp = Callable[[str], tuple[str, str]]
_MOST_PARTS, _MOST_CHARACTERS = 250, 2000
_LARGEST = 10**12


def resolve(formula: Formula, look_up: LookUp) -> Formula:
    """Resolves what must be a single roll."""
    first, *others = _resolve([formula], look_up)
    if others:
        raise Refusal(f"“{formula.text}” is several rolls, and only one will do here.")
    return first


def resolve_amount(formula: Formula, look_up: LookUp) -> Formula:
    """Resolves one number, which may be rolled or may be plain arithmetic."""
    first, *others = _Resolver(look_up).rolls(formula)
    if others or first.repeats > 1 or isinstance(first.root, Comparison):
        raise Refusal(f"“{formula.text}” must be one number or one roll, with no check or repeat.")
    if isinstance(root := first.root, Operation) and root.sign == "/" and tree.handfuls(root.right):
        raise Refusal(f"“{formula.text}” gives two amounts. Type the one that applies.")
    _check_dice([first] if tree.handfuls(first.root) else [])
    _span(first.root)
    return first


def resolve_all(expression: str, look_up: LookUp) -> list[Formula]:
    """Returns each roll of an expression, and of the saved rolls that it stands for."""
    return _resolve(grammar.parse_all(expression), look_up)


def _resolve(formulas: list[Formula], look_up: LookUp) -> list[Formula]:
    resolver = _Resolver(look_up)
    found = [each for formula in formulas for each in resolver.rolls(formula)]
    limits.within("The number of rolls on one card", len(found), 1, limits.ROLLS)
    _check_dice(found)
    for formula in found:
        _span(formula.root)
    return found


class _Resolver:
    """Fills in names. A roll and all the saved rolls that it reaches share one budget of work."""

    def __init__(self, look_up: LookUp) -> None:
        self.advantage: bool | None = None  # waits for the first die
        self._look_up, self._parts, self._characters = look_up, 0, 0
        self._inside: list[str] = []  # the saved rolls that are being filled in

    def rolls(self, formula: Formula) -> list[Formula]:
        if not isinstance(formula.root, Name):
            self.advantage = formula.advantage
            return [replace(formula, root=self.visit(formula.root, is_root=True))]
        # A saved roll by itself may be a check, may repeat, and may be several rolls.
        first, *others = self.enter(formula.root)[1]
        if formula.advantage is not None:
            first = replace(first, advantage=formula.advantage)
        first = first if others else replace(first, text=formula.text)
        found = []
        for each in [first, *others]:
            repeats = limits.within(
                "The repeats", formula.repeats * each.repeats, 1, limits.REPEATS
            )
            found += self.rolls(
                replace(each, repeats=repeats, reason=each.reason or formula.reason)
            )
        self._inside.pop()
        return found

    def enter(self, name: Name) -> tuple[str, list[Formula]]:
        try:
            title, text = self._look_up(name.text)
        except Refusal as refusal:
            if not self._inside:
                raise
            needs = f"{self._inside[-1]} needs {name.text}, which /character edit can add."
            raise Refusal(f"{needs} {refusal}") from None
        if title in self._inside:
            through = names.listed(self._inside[self._inside.index(title) + 1 :])
            raise Refusal(f"{title} names itself{f', through {through}' if through else ''}.")
        self._characters += len(text)
        if self._characters > _MOST_CHARACTERS:
            raise Refusal(f"With its saved rolls, that has over {_MOST_CHARACTERS:,} characters.")
        self._inside.append(title)
        return title, grammar.parse_all(text)

    def visit(self, node: Node, *, is_root: bool = False) -> Node:
        self._parts += 1
        if self._parts > _MOST_PARTS:
            raise Refusal(f"With its saved rolls, that has over {_MOST_PARTS} parts.")
        match node:
            case Name():
                return self._filled_in(node)
            case Dice():
                return self._with_advantage(node)
            case Negative() | Brackets() | Labelled():
                return replace(node, inner=self.visit(node.inner))
            case Operation():
                return replace(node, left=self.visit(node.left), right=self.visit(node.right))
            case Comparison():
                sides = replace(node, left=self.visit(node.left), right=self.visit(node.right))
                return _compared(sides, is_root)
            case Best():
                return replace(node, options=tuple(map(self.visit, node.options)))
        return node

    def _filled_in(self, name: Name) -> Node:
        title, (saved, *others) = self.enter(name)
        if saved.repeats > 1 or others:
            raise Refusal(
                f"{title} is several rolls, so it can only be rolled by itself. To add to it, type "
                f"them out: {self._look_up(name.text)[1]}."
            )
        if self.advantage is None:
            self.advantage = saved.advantage
        inner = self.visit(saved.root)
        self._inside.pop()
        return Labelled(Brackets(inner) if isinstance(inner, Operation) else inner, title)

    def _with_advantage(self, dice: Dice) -> Dice:
        highest, self.advantage = self.advantage, None
        if highest is None:
            return dice
        if dice.count > 1 or dice.selection:
            word, code = ("adv", "kh") if highest else ("dis", "kl")
            size = "F" if dice.fudge else dice.sides
            kept = 1 if (dice.count, size) == (2, 20) else dice.kept
            way = f"1d{size} {word}" if kept == 1 else f"{kept + 1}d{size}{code}{kept}"
            raise Refusal(f"{word} throws one first die twice, and here are several. Try “{way}”.")
        return replace(dice, count=2, selection=Selection(True, highest, 1))


def _compared(node: Comparison, is_root: bool) -> Node:
    """Reads a comparison as a count of successes if it follows several dice, or else as a check."""
    if isinstance(node.right, Number) and node.sign in (">=", "<"):  # 3 is not 3.5 or more.
        node = replace(node, right=Number(ceil(node.right.value)))
    dice = node.left.inner if isinstance(node.left, Labelled) else node.left
    several = isinstance(dice, Dice) and (dice.kept > 1 or node.failure) and not dice.success
    if isinstance(dice, Dice) and several and not tree.handfuls(node.right):
        _span(node.right)
        target = Condition(node.sign, floor(rolling.constant(node.right)))
        counted = replace(dice, success=target, failure=node.failure or dice.failure)
        return replace(node.left, inner=counted) if isinstance(node.left, Labelled) else counted
    if node.failure:
        raise Refusal("f takes failures from counted dice, as in 6d10>=8f1. This is a sum.")
    if not is_root:
        raise Refusal("A check of success or failure cannot be part of a larger roll.")
    return node


def _check_dice(formulas: list[Formula]) -> None:
    count, throws = 0, Fraction(0)
    for formula in formulas:
        if not (handfuls := tree.handfuls(formula.root)):
            way = "Try 1d20+5."
            name = formula.text.replace("{", "").replace("}", "")
            if name[0].isalpha():
                way = (
                    f"Add your game's dice, as in 1d20+{name}, 1d10+{name} or d100<={name}. /play "
                    "has its own rolls."
                )
            raise Refusal(f"I cannot read “{name}” as dice: it has none. {way}")
        count += sum(dice.count for dice in handfuls)
        limits.within("The number of dice", count, 1, limits.DICE)
        throws += formula.repeats * sum(map(_expected_throws, handfuls))
    if throws > limits.THROWS:
        raise rolling.TooManyDice


@lru_cache(maxsize=1024)
def _expected_throws(dice: Dice) -> Fraction:
    if dice.failure and not dice.success:
        raise Refusal("f takes failures from successes, so give a target too, as in 6d10t8f1.")
    if dice.least is not None and dice.most is not None and dice.least > dice.most:
        raise Refusal("A die's min cannot be above its max.")
    if not (dice.rerolls_again or dice.explodes):
        return Fraction(dice.count)
    again = filter(None, {*dice.rerolls_again, dice.explodes})
    final = set(dice.faces).difference(*(condition.among(dice.faces) for condition in again))
    if not final:
        raise Refusal("Every face of that die rerolls or explodes, so it would never stop.")
    return Fraction(dice.count * dice.sides, len(final))


def _span(node: Node) -> tuple[Amount, Amount]:
    """Returns bounds for a node's value. Refuses what could be vast, or could divide by zero."""
    ends: list[Amount]
    match node:
        case Number():
            ends = [node.value]
        case Dice():
            worth = (
                [-1, 1] if node.success else [*map(node.bounded, (node.faces[0], node.faces[-1]))]
            )
            counts = [node.kept, limits.THROWS] if node.explodes else [node.kept]
            ends = [count * each for each in worth for count in counts]
        case Negative():
            ends = [-end for end in _span(node.inner)]
        case Brackets() | Labelled():
            ends = [*_span(node.inner)]
        case Comparison():
            ends = [*_span(node.left), *_span(node.right)]
        case Operation():
            left, right = _span(node.left), _span(node.right)
            if node.sign == "/" and right[0] <= 0 <= right[1]:
                raise Refusal("That could divide by zero.")
            ends = [OPERATIONS[node.sign](a, b) for a in left for b in right]
        case Best():
            ends = [end for option in node.options for end in _span(option)]
        case Name():
            raise AssertionError("Names have been filled in.")
    if max(ends) > _LARGEST or min(ends) < -_LARGEST:
        raise Refusal(f"A roll's result can be {_LARGEST:,} at most, and that could be more.")
    return min(ends), max(ends)

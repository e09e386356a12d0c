"""How much Chaplain accepts, and the refusals that name each limit."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.core.errors import Refusal

NAME = 80
REASON = 200
PROSE = 1000
CAMPAIGNS = 50
OF_A_KIND = 200
DICE = 100
SIDES = 1000
EXPRESSION = 100
MODIFIER = 50
FILE_BYTES = 8 * 2**20
# Leaves room in an export, so that all of the state always fits.
STATE_BYTES = 6 * 2**20
GRACE_BYTES = 2**18
UNDO_STEPS = 200
SESSIONS = 1_000_000

UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")


def _plain_fraction(value: object) -> object:
    """`Fraction` would spend minutes on a text such as 1e999999999."""
    if isinstance(value, str) and not re.fullmatch(r"[0-9]{1,60}(/[1-9][0-9]{0,60})?", value):
        raise ValueError("write a chance as in 3/20")
    return value


Name = Annotated[str, Field(min_length=1, max_length=NAME)]
Reason = Annotated[str, Field(max_length=REASON)]
Prose = Annotated[str, Field(max_length=PROSE)]
Chance = Annotated[Fraction, BeforeValidator(_plain_fraction)]
Count = Annotated[int, Field(ge=0)]
Snowflake = Annotated[int, Field(ge=0, lt=2**63)]


def within(what: str, number: int, low: int, high: int) -> int:
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {number:,}.")
    return number


def modifier(number: int) -> int:
    return within("A modifier", number, -MODIFIER, MODIFIER)


def text(what: str, typed: str | None, most: int, *, required: bool = False) -> str:
    """Cleans up typed text, and refuses it if it is too long. Only prose keeps line breaks."""
    lines = [" ".join(line.split()) for line in UNPRINTABLE.sub("", typed or "").splitlines()]
    tidy = ("\n".join(lines) if most >= PROSE else " ".join(filter(None, lines))).strip()
    if required and not tidy:
        raise Refusal(f"{what} cannot be empty.")
    if len(tidy) > most:
        raise Refusal(f"{what} can have {most:,} characters at most, and yours has {len(tidy):,}.")
    return tidy


def name(typed: str, what: str = "A name") -> str:
    return text(what, typed, NAME, required=True)


def reason(typed: str | None) -> str:
    return text("A reason", typed, REASON)


def room_for(what: str, held: int, most: int = OF_A_KIND) -> None:
    if held >= most:
        raise Refusal(f"There is room for {most} {what}, and that limit is reached.")

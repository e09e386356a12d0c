"""Rolls, the same in every game. `life` takes one from its call to its outcome."""

from rules.core.rolls.answers import (
    accept,
    amendable,
    answer,
    answering,
    boost,
    cancel,
    choices_in_secret,
)
from rules.core.rolls.life import (
    Call,
    CallAnswered,
    CallCancelled,
    Called,
    CalledInSecret,
    OpenRoll,
    Rolled,
    RolledInSecret,
    accept_earlier,
    begin,
    conclude,
    make,
    make_now,
    review,
    unsettled,
)

move_on = accept_earlier

__all__ = [
    "Call",
    "CallAnswered",
    "CallCancelled",
    "Called",
    "CalledInSecret",
    "OpenRoll",
    "Rolled",
    "RolledInSecret",
    "accept",
    "accept_earlier",
    "amendable",
    "answer",
    "answering",
    "begin",
    "boost",
    "cancel",
    "choices_in_secret",
    "conclude",
    "make",
    "make_now",
    "move_on",
    "review",
    "unsettled",
]

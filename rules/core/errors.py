"""The one error that players see."""


class Refusal(Exception):
    """Names the cause and the way out, in plain text. A refused turn changes nothing."""


def too_late() -> Refusal:
    return Refusal("That moment has passed. /session status shows what is still waiting.")

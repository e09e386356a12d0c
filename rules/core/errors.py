"""The errors that players see."""


class Refusal(Exception):
    """Names the cause and the way out, in plain text. A refused turn changes nothing."""


class TooLate(Refusal):
    """What a button or a record points at no longer exists."""

    def __init__(
        self, words: str = "That moment has passed. /session status shows what is still waiting."
    ) -> None:
        super().__init__(words)


too_late = TooLate

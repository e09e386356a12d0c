"""Telling someone that the news of their turn could not be posted.

An interaction can be answered for 15 minutes, even in a channel that the bot cannot see.
"""

from contextlib import suppress
from itertools import takewhile

from bot.reply import SEND_ERRORS, Reply
from bot.ui import text
from bot.ui.card import Card


class Actors:
    def __init__(self) -> None:
        self._replies: dict[tuple[int, int], Reply] = {}  # by campaign and step, oldest first

    def add(self, reply: Reply, step: int) -> None:
        for key in [*takewhile(self._is_expired, self._replies)]:
            del self._replies[key]
        self._replies[reply.campaign, step] = reply

    def forget(self, campaign: int, step: int) -> None:
        self._replies.pop((campaign, step), None)

    async def tell(self, campaign: int, step: int, unsent: Card, cause: str) -> None:
        """Answers in private, since a public answer would name whoever asked for a pause."""
        if reply := self._replies.pop((campaign, step), None):
            line = text.headline("The table has not seen this, so tell them", cause)
            mend = "Once that is mended, a GM can send it from /session status."
            hint = "/campaign show names the permissions that I lack here."
            with suppress(*SEND_ERRORS):
                await reply.send(
                    Card(text.lines(line, unsent.headline), [mend], hints=[hint], private=True)
                )

    def _is_expired(self, key: tuple[int, int]) -> bool:
        return self._replies[key].interaction.is_expired()

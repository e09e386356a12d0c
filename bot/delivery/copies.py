"""Private copies of cards whose text may yet be erased.

Only the interaction that posted a private message can edit it, and only for 15 minutes, so these
are kept in memory.
"""

from collections.abc import Collection
from contextlib import suppress

from bot.reply import SEND_ERRORS, Reply
from bot.ui import text
from bot.ui.card import Card


class PrivateCopies:
    def __init__(self) -> None:
        self._copies: list[tuple[Reply, Card]] = []

    def add(self, reply: Reply, card: Card) -> None:
        self._copies = [each for each in self._copies if not each[0].interaction.is_expired()]
        self._copies.append((reply, card))

    def take(self, campaign: int, ended: Collection[int]) -> list[tuple[Reply, Card]]:
        """Removes and returns the copies of waits that have ended."""
        taken = [
            (r, card) for r, card in self._copies if r.campaign == campaign and card.about in ended
        ]
        self._copies = [each for each in self._copies if each not in taken]
        return taken


async def take_down(copies: list[tuple[Reply, Card]]) -> None:
    for reply, card in copies:
        with suppress(*SEND_ERRORS):
            await reply.revise(Card(text.lines(card.gist, text.small("This is over."))))

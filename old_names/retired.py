"""What a release offered and today's code has no use for. A function of `self` is a method."""

import re
from collections import Counter
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Self, TypeVar

import discord
from discord import ui

from bot.background.timers import Timers
from bot.ui.card import Card, can_share, combined
from bot.ui.components import ADDRESS
from bot.ui.deck import Deck
from rules.buffy.cast import spreadsheet
from rules.buffy.downtime import dates
from rules.core import limits
from rules.core.dice import grammar, odds
from rules.core.dice.tree import Comparison, Dice, Negative, Selection
from rules.core.encounters import enemies
from rules.core.engine.game import Stat
from rules.core.engine.roll import Roll
from rules.core.engine.rulebook import GameInfo
from rules.core.engine.state import Character
from rules.core.engine.table import Table
from rules.core.engine.timers import Timer
from rules.core.errors import Faults
from rules.core.records import Event
from rules.core.rolls.notation import Handful
from rules.core.sheets import reading, writing
from rules.unsung.lapses.lapse import Lapse, Tally

G = TypeVar("G", bound=GameInfo)


def merged(cards: Sequence[Card], waiting: set[int]) -> list[Card]:
    """Returns the cards in as few messages as read clearly."""
    messages: list[Card] = []
    for card in cards:
        if (
            messages
            and can_share(messages[-1], card)
            and not waiting & {messages[-1].about, card.about}
        ):
            card = combined([messages.pop(), card])
        messages.append(card)
    return messages


class Control(ui.DynamicItem[ui.Item[Any]], template=ADDRESS):
    """A dynamic item that routes any of these controls."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await interaction.client.route(interaction, self.custom_id)


def preview_lines(self: Deck, roll: Roll) -> list[str] | None:
    """Returns a roll's preview as lines."""
    card = self.preview_card(roll)
    return [*filter(None, [card.line, *card.description, *card.footer])] if card else None


def expect(self: Timers, moment: float) -> None:
    self._client.wakeup.expect(moment)


def parse(text: str, games: Sequence[G]) -> list[tuple[G, Stat]]:
    """Returns each stat in a text, with the game that reads it. Anything else is refused."""
    read = reading.read(text, games)
    read.faults += [f"“{stat.name}” is not on the sheet of any game here." for stat in read.own]
    read.faults.refuse_if_any()
    return read.stats


def outcomes(self: Handful) -> Counter[int]:
    """Returns the number of ways to roll each amount, or nothing if that is too costly."""
    kept = Selection(True, self.highest, self.keep) if self.keep < self.count else None
    dice = Dice(self.count, self.sides, selection=kept)
    return Counter(odds.outcomes(Negative(dice) if self.sign < 0 else dice))


def _amount(self: Handful) -> int:
    return self.sign * sum(sorted(self.faces, reverse=self.highest)[: self.keep])


amount = property(_amount)
attending = property(attrgetter("handlers"))
lanes = property(attrgetter("tasks"))


def parse_cast(data: bytes) -> spreadsheet.Rows:
    return spreadsheet.read(data).rows


def unlisted(self: Timer, table: Table) -> None:
    """Does nothing. A timer that was once a wait had no title, and no choice to make."""


def tally_card(self: Tally, table: Table) -> Event:
    return table.need(Lapse, self.id).card(table)


def clock_card(self: Timer, table: Table) -> Event:
    return dates.status(table)


never = property(lambda self: False)


def modified(dice: str, modifier: int) -> str:
    """Returns an expression with a number added to its total or, to roll under, to its target."""
    if not modifier:
        return dice
    formula = grammar.parse(dice)
    sums, edge = formula.text, ""
    if formula.advantage is not None:
        sums, edge = re.split(r"(?i)(?=(?:adv|dis)[a-z]*$)", sums, maxsplit=1)
    target = ""
    if isinstance(formula.root, Comparison) and formula.root.sign not in ("<", "<="):
        sums, sign, number = sums.rpartition(formula.root.sign)
        target = sign + number
    return f"{sums}{limits.modifier(modifier):+}{target} {edge} # {formula.reason}"


def parse_enemies(typed: str | None) -> list[tuple[str, int]]:
    """Reads names with optional numbers. One whose count is dice is kept whole."""
    return [
        (name.strip('"“”'), int(count)) if "d" not in count.lower() else (f"{name} {count}", 1)
        for name, count, _ in enemies.read(typed)
    ]


def write_entries(table: Table, character: Character, stats: list[Stat]) -> None:
    """Writes typed stats as entries, and refuses if any cannot be."""
    Faults(writing.write_each(table, character, stats).values()).refuse_if_any()

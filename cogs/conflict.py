"""`/conflict`."""

from collections.abc import Iterable
from typing import Annotated

from discord.app_commands import Namespace

from bot.family import Group, command
from bot.turn import Interaction, ask, read, takes, turn
from bot.ui import forms, text
from bot.ui.card import Button, Card, Tone
from bot.ui.deck import PRIMARY, Deck
from bot.ui.options import Living, Own, OwnOrEveryone, Suggest, subject
from rules.approaches import conflict, sheet
from rules.approaches.conflict import (
    OVERPOWERING,
    ChallengeCancelled,
    ChallengeShown,
    Clash,
    ConflictWon,
    Effort,
    Revelation,
    Side,
)
from rules.approaches.sheet import WAYS, Way
from rules.core import names
from rules.core.roll import Term
from rules.core.table import Table

deck = Deck("approaches")
deck.on("cancel-challenge", takes(conflict.cancel), "Cancel")
_KIND = {"combat": "Whether it is a fight, so that only bonuses of that kind count"}


def _bonuses(table: Table, options: Namespace) -> Iterable[str]:
    return sheet.of(table, subject(table, options).who).bonuses


Bonuses = Annotated[str, Suggest(_bonuses, ",")]


class ConflictCog(
    Group, name="conflict", description="Approaches: Command, Control, Grit or Style"
):
    deck = deck

    @command(
        _KIND,
        stat="How you tackle it",
        bonuses="Those that apply, separated by commas",
        target="The number to meet",
    )
    async def roll(
        self,
        interaction: Interaction,
        stat: Way,
        bonuses: Bonuses | None = None,
        target: int | None = None,
        combat: bool | None = None,
        character: OwnOrEveryone | None = None,
        reason: str | None = None,
        secret: bool = False,
    ) -> None:
        """Roll against the world, or an NPC with no sheet."""
        await turn(
            interaction, conflict.roll, stat, bonuses, target, combat, character, reason, secret
        )

    @command(
        _KIND,
        opponent="The character whom you take on",
        rounds="The wins that end it; 1 by default",
    )
    async def challenge(
        self,
        interaction: Interaction,
        opponent: Living,
        rounds: int = 1,
        combat: bool | None = None,
        character: Own | None = None,
    ) -> None:
        """Take on another character. Each side picks in secret."""
        await turn(interaction, conflict.challenge, opponent, rounds, combat, character)


@deck.action("pick", style=PRIMARY)
async def pick(interaction: Interaction, id: int, side: int) -> None:
    who, stats, bonuses = await read(interaction, conflict.picker, id, side)
    fields = [forms.Pick("stat", "Stat", [(f"{way.title()} {n}", way) for way, n in stats.items()])]
    if bonuses:
        fields.append(
            forms.Pick("bonuses", "Bonuses that apply", [(b, b) for b in bonuses], many=True)
        )
    await ask(interaction, "picked", [id, side], f"{who.name}'s secret pick", *fields)


@deck.action("picked")
async def picked(interaction: Interaction, id: int, side: int) -> None:
    way = next(way for way in WAYS if way == forms.typed(interaction, "stat"))
    await turn(
        interaction, conflict.pick, id, side, way, forms.answers(interaction).get("bonuses", [])
    )


@deck.card
def effort(roll: Effort) -> Card:
    card = Card(text.dots(roll.who.name, roll.title, f"total {roll.total}"))
    card.body = [_working(roll.side, roll.boosted(), roll.total)]
    if roll.target is not None and roll.chance is not None:
        gap = roll.total - roll.target
        result = f"beat {roll.target} by {gap}" if gap > 0 else f"missed {roll.target} by {-gap}"
        card.line += f" · {result if gap else f'met {roll.target}'}"
        card.body.append(f"Odds {text.percent(roll.chance)}")
        card.tone = Tone.GOOD if gap >= 0 else Tone.BAD
    card.line = text.dots(card.line, roll.reason)
    return card


@deck.preview
def before(roll: Effort) -> list[str]:
    stat = roll.side.working[0]
    odds = "" if roll.chance is None else f"target {roll.target} · odds {text.percent(roll.chance)}"
    return [text.dots(f"{stat.label} {stat.amount}", names.listed(roll.side.bonuses), odds)]


@deck.card
def clash(roll: Clash) -> Card:
    sides = list(zip(roll.sides, roll.totals, roll.odds, strict=True))
    result = "stalemate"
    if roll.winner:
        result = f"{roll.winner.who.name} wins by {roll.gap}" + (
            ", overpowering" if roll.gap >= OVERPOWERING else ""
        )
    body = [
        f"{text.bold(side.who.name)}: {_working(side, roll.boosted(n), total)}"
        f" · odds {text.percent(odds)}"
        for n, (side, total, odds) in enumerate(sides)
    ]
    line = text.dots(" to ".join(f"{side.who.name} {total}" for side, total, _ in sides), result)
    return Card(
        line, [*body, "The winner chooses the next twist." if roll.winner else ""], story=line
    )


@deck.card
def challenge(event: ChallengeShown) -> Card:
    sides = list(zip(event.sides, event.picked, strict=True))
    score = (
        f"{event.sides[0].wins}–{event.sides[1].wins}, first to {event.needed}"
        if event.needed > 1
        else ""
    )
    waiting = names.listed(side.who.name for side, picked in sides if not picked)
    buttons = [
        Button("pick", [event.challenge, n], f"Pick for {side.who.name}")
        for n, (side, picked) in enumerate(sides)
        if not picked
    ]
    return Card(
        text.dots(
            " against ".join(s.who.name for s in event.sides),
            "" if event.combat is None else "combat" if event.combat else "outside combat",
            score,
            f"{waiting} to pick, in secret",
        ),
        buttons=[*buttons, Button("cancel-challenge", [event.challenge])],
        about=event.challenge,
        revises=True,
    )


@deck.card
def revelation(event: Revelation) -> Card:
    picks = [f"{side.who.name} picks {str(side.way).title()}" for side in event.sides]
    return Card(text.dots(*picks), about=event.challenge, revises=True)


@deck.card
def cancelled(event: ChallengeCancelled) -> Card:
    line = f"The conflict between {names.listed(who.name for who in event.sides)} is called off."
    return Card(line, about=event.challenge, revises=True)


@deck.card
def won(event: ConflictWon) -> Card:
    winner, loser = event.sides
    score = f"{winner.wins}–{loser.wins}"
    line = f"{text.bold(winner.who.name)} wins the conflict with {loser.who.name}, {score}."
    return Card(line, story=line)


def _working(side: Side, boosts: list[Term], total: int) -> str:
    """Every bonus is named, even those that add nothing, for the GM to judge."""
    first, *rest = side.working
    die = [Term(f"on the d6 for {bonus}", side.face) for bonus in side.bonuses[:1]]
    idle = [bonus for bonus in side.bonuses[1:] if bonus not in {term.label for term in rest}]
    sums = text.working(f"{first.label} {first.amount}", [*rest, *die, *boosts], total)
    return sums + (f" (nothing more for {names.listed(idle)})" if idle else "")


COG = ConflictCog

"""`/task`, and the card of every plain Unisystem roll."""

from functools import partial
from typing import Annotated

from bot.family import Family, command
from bot.turn import Interaction, takes, turn
from bot.ui import text
from bot.ui.card import Button, Card, Tone
from bot.ui.deck import PRIMARY, Deck
from bot.ui.options import OwnOrEveryone, Suggest
from cogs.kits.unisystem import ROLL, Favour, skills, task_card
from rules.core.roll import total
from rules.unisystem import fight, task
from rules.unisystem.hero import ATTRIBUTES, LifeChanged, Strained
from rules.unisystem.task import Edge, Task

deck = Deck("buffy")
Attribute = Annotated[str, Suggest(lambda table, _: ATTRIBUTES)]
Second = Annotated[str, Suggest(lambda table, options: [*skills(table, options), *ATTRIBUTES])]
deck.on(
    "consciousness", takes(partial(fight.endure, test="consciousness")), "Stay conscious", PRIMARY
)
deck.on("survival", takes(partial(fight.endure, test="survival")), "Survive", PRIMARY)


class TaskCog(Family):
    deck = deck

    @command(
        ROLL,
        attribute="The attribute",
        skill="A skill, or a second attribute. With none, the attribute counts twice",
        authority="Facing a teacher or a manager, so Delinquency counts too",
        hard="With no skill, count the attribute once",
    )
    async def task(
        self,
        interaction: Interaction,
        attribute: Attribute,
        skill: Second | None = None,
        modifier: int = 0,
        perk: Favour | None = None,
        authority: bool = False,
        hard: bool = False,
        reason: str | None = None,
        secret: bool = False,
        character: OwnOrEveryone | None = None,
    ) -> None:
        """Buffy: roll d10 + attribute + skill."""
        await turn(
            interaction,
            task.attempt,
            attribute,
            Edge(modifier, perk),
            skill,
            authority=authority,
            hard=hard,
            secret=secret,
            reason=reason,
            name=character,
        )


@deck.card
def plain(roll: Task) -> Card:
    return task_card(roll)


@deck.preview
def before(roll: Task) -> list[str]:
    if roll.chance is None:
        return []
    return [f"d10 {text.signed(total(roll.throws[-1].working))} · odds {text.percent(roll.chance)}"]


@deck.card
def life(event: LifeChanged) -> Card:
    moved = f"{event.who.name} {text.signed(event.by)} Life Points {event.cause}"
    moved = moved if event.by else f"{event.who.name}'s Life Points are unchanged"
    penalty = f"{text.signed(event.penalty)} to combat rolls" if event.penalty else ""
    due = [f"Due now: Willpower + Constitution {fight.LIFE_TESTS[test]}." for test in event.tests]
    line = text.dots(moved, f"{text.number(event.life)} of {event.full}", penalty)
    buttons = [Button(test, [event.who.character]) for test in event.tests]
    return Card("\n".join([line, *due]), buttons=buttons)


@deck.card
def strained(event: Strained) -> Card:
    effect = "they are expelled or fired" if event.dismissed else "it now bites on their rolls"
    line = f"{event.who.name}'s {event.burden} has reached {event.level}: {effect}."
    return Card(line, tone=Tone.BAD, story=line)


COG = TaskCog

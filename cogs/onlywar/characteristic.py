"""`/test`: a d100 against a characteristic, with its form and its card."""

from typing import Annotated

from discord.app_commands import Namespace, Range

from bot.family import Family, command
from bot.turn import Interaction, ask, read, takes, turn
from bot.ui import forms, text
from bot.ui.card import Card, Tone
from bot.ui.deck import PRIMARY, Deck
from bot.ui.options import OwnOrEveryone, Suggest, subject
from rules.core import names
from rules.core.engine.roll import terms
from rules.core.engine.table import Table
from rules.core.errors import Refusal
from rules.core.people import characters
from rules.core.secrets import preparing
from rules.onlywar import characteristics, fate, skills
from rules.onlywar.characteristics import CHARACTERISTICS, MOST_MODIFIER, CharacteristicTest

deck = Deck("onlywar")
deck.on(
    "fate", takes(fate.spend), "Fate", PRIMARY, "Fate spends a point on one reroll, which stands."
)
deck.on("test-entry", takes(characteristics.attempt_entry))


def _numbers(table: Table, options: Namespace) -> list[str]:
    try:
        return [*characteristics.numbers(table, subject(table, options).id), *skills.SKILLS]
    except Refusal:  # A GM has named several characters, or none yet.
        return [*CHARACTERISTICS]


Stat = Annotated[str, Suggest(_numbers)]


class CharacteristicCog(Family):
    deck = deck

    @command(
        stat="A characteristic, a skill, or any number on the sheet", modifier="From −60 to +60"
    )
    async def test(
        self,
        interaction: Interaction,
        stat: Stat,
        modifier: Range[int, -MOST_MODIFIER, MOST_MODIFIER] = 0,
        reason: str | None = None,
        character: OwnOrEveryone | None = None,
        secret: bool = False,
        blind: bool = False,
    ) -> None:
        """Only War: roll a d100 at or under a number on your sheet."""
        rule = preparing.blind(characteristics.attempt, blind)
        await turn(interaction, rule, stat, modifier, reason, character, secret)


@deck.action("test-form", "Test…", PRIMARY)
async def open_form(interaction: Interaction) -> None:
    own = await read(interaction, lambda t: characteristics.numbers(t, characters.acting(t).id))
    stat = forms.Pick("stat", "What", [(f"{name} {n}", name) for name, n in own.items()])
    await ask(interaction, "test-filled", [], "Test", stat, forms.MODIFIER, forms.REASON)


@deck.action("test-filled")
async def filled(interaction: Interaction) -> None:
    stat, reason = forms.typed(interaction, "stat"), forms.typed(interaction, "reason")
    await turn(interaction, characteristics.attempt, stat, forms.modifier(interaction), reason)


@deck.preview
def before(roll: CharacteristicTest) -> Card:
    return Card(f"needs {text.number(roll.target)} or under", working=[_working(roll)])


@deck.card
def rolled(roll: CharacteristicTest) -> Card:
    outcome = f"{roll.who.name} {'passes' if roll.success else 'fails'} {roll.stat}"
    degrees = (
        f"{names.counted(roll.degrees, 'degree')} of {'success' if roll.success else 'failure'}"
    )
    line = text.headline(outcome, f"{roll.face} against {text.number(roll.target)}", degrees)
    card = Card(line, tone=Tone.GOOD if roll.success else Tone.BAD, working=[_working(roll)])
    if roll.only_trained:
        card.working.append("“Trained” added nothing. If your book gives +10, add it with /track.")
    return card


def _working(roll: CharacteristicTest) -> str:
    advance = terms(("untrained" if roll.untrained else roll.stat, roll.advance))
    first = f"{roll.characteristic or roll.stat} {roll.rating}"
    sums = text.working(first, advance + roll.modifiers + roll.boosted(), roll.target)
    rerolled = f"Fate rerolled {roll.first_face}" if roll.first_face else ""
    return text.dots(sums, f"odds {text.percent(roll.chance)}", rerolled)


COG = CharacteristicCog

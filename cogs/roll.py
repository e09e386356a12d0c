"""`/roll`."""

from bot.family import Family, command
from bot.turn import Interaction, NoCampaign, show, turn
from bot.ui import text
from bot.ui.card import Card, Tone
from bot.ui.deck import Deck
from bot.ui.options import OwnOrEveryone
from rules.core import notation
from rules.core.notation import Handful, PlainRoll
from rules.core.records import Who

deck = Deck()


class RollCog(Family):
    deck = deck

    @command(
        dice="Such as 1d20+5, 2d6 + 1d4 - 1, 4d6kh3 or d100", under="A target to roll at or under"
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        under: int | None = None,
        reason: str | None = None,
        secret: bool = False,
        character: OwnOrEveryone | None = None,
    ) -> None:
        """Roll any dice, in a campaign or out of one."""
        try:
            await turn(interaction, notation.roll, dice, under, reason, secret, character)
        except NoCampaign:
            if character:
                raise
            who = Who(character=0, name="", player=interaction.user.id)
            roll = notation.prepare(who, dice, under, reason, secret)
            roll.throw_with(lambda sides: self.client.rng.randint(1, sides))
            card = self.client.deck.draw(roll)
            card.private = secret
            await show(interaction, card)


@deck.card
def plain(roll: PlainRoll) -> Card:
    faces = " ".join(map(_faces, roll.handfuls)).removeprefix("+ ")
    if roll.constant:
        faces += f" {text.signed(roll.constant)[0]} {abs(roll.constant)}"
    # A lone die's face is in the line already.
    lone = faces == f"[{roll.total}]"
    card = Card(
        text.dots(
            text.name(roll.who), roll.expression, f"rolled {text.bold(text.number(roll.total))}"
        )
    )
    if roll.under is None or roll.target is None:
        card.body = [] if lone else [text.working(faces, roll.boosted(), roll.total)]
    else:
        card.line += f" against {roll.target} · {'success' if roll.success else 'failure'}"
        target = text.working(f"Target {roll.under}", roll.boosted(), roll.target)
        card.body = [target] if lone else [faces, target]
        card.tone = Tone.GOOD if roll.success else Tone.BAD
    if (chance := roll.chance) is not None:
        card.body.append(
            f"Odds {text.percent(chance)}" + (" of this or more" if roll.under is None else "")
        )
    card.line = text.dots(card.line, roll.reason)
    return card


def _faces(handful: Handful) -> str:
    """Dropped dice are struck out."""
    faces = handful.faces
    kept = sorted(range(len(faces)), key=faces.__getitem__, reverse=handful.highest)[: handful.keep]
    strike = text.raw("~~")
    shown = [str(face) if n in kept else f"{strike}{face}{strike}" for n, face in enumerate(faces)]
    return f"{'−' if handful.sign < 0 else '+'} [{', '.join(shown)}]"


COG = RollCog

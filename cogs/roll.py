"""`/roll`."""

from bot.family import Family, command
from bot.turn import Interaction, NoCampaign, ask, show, turn
from bot.ui import forms, text
from bot.ui.card import Card, Tone
from bot.ui.deck import Deck
from bot.ui.options import OwnOrEveryone
from bot.ui.roll import thrown
from rules.core import limits, notation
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
            card = thrown(roll, self.client.deck)
            card.private = secret
            await show(interaction, card)


@deck.action("roll-dice", "Any dice…")
async def roll_dice(interaction: Interaction) -> None:
    dice = forms.Blank("dice", "Dice", limits.EXPRESSION, hint="Such as 2d6+1 or d100")
    under = forms.Blank("under", "A target to roll at or under", 7, required=False)
    await ask(interaction, "dice-filled", [], "Roll", dice, under, forms.REASON)


@deck.action("dice-filled")
async def dice_filled(interaction: Interaction) -> None:
    dice, reason = forms.typed(interaction, "dice"), forms.typed(interaction, "reason")
    await turn(
        interaction, notation.roll, dice, forms.number(interaction, "under", "A target"), reason
    )


@deck.card
def plain(roll: PlainRoll) -> Card:
    faces = " ".join(map(_faces, roll.handfuls)).removeprefix("+ ")
    if roll.constant:
        faces += f" {text.signed(roll.constant)[0]} {abs(roll.constant)}"
    lone = faces == f"[{roll.total}]"  # Its face is in the headline already.
    who, result = text.name(roll.who), text.number(roll.total)
    if roll.under is None or roll.target is None:
        card = Card(text.headline(f"{who} rolls {result}", roll.expression))
        card.body = [] if lone else [text.working(faces, roll.boosted(), roll.total)]
        odds = "Odds {} of this or more"
    else:
        outcome = f"{who} {'passes' if roll.success else 'fails'}"
        card = Card(text.headline(outcome, f"{result} against {roll.target}", roll.expression))
        card.body, card.tone = [] if lone else [faces], Tone.GOOD if roll.success else Tone.BAD
        if roll.boosted():
            card.working = [text.working(f"Target {roll.under}", roll.boosted(), roll.target)]
        odds = "Odds {}"
    if (chance := roll.chance) is not None:
        card.working.append(odds.format(text.percent(chance)))
    return card


def _faces(handful: Handful) -> str:
    """Dropped dice are struck out."""
    faces = handful.faces
    kept = sorted(range(len(faces)), key=faces.__getitem__, reverse=handful.highest)[: handful.keep]
    strike = text.raw("~~")
    shown = [str(face) if n in kept else f"{strike}{face}{strike}" for n, face in enumerate(faces)]
    return f"{'−' if handful.sign < 0 else '+'} [{', '.join(shown)}]"


COG = RollCog

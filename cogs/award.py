"""`/award`."""

from bot.family import Family, command
from bot.turn import Interaction, turn
from bot.ui import text
from bot.ui.card import Card
from bot.ui.deck import Deck
from bot.ui.options import OwnOrEveryone
from rules.core import names
from rules.unisystem import training
from rules.unisystem.training import Awarded

deck = Deck("buffy")


class AwardCog(Family):
    deck = deck

    @command(
        character="Who gets it; everyone attending by default",
        xp="Experience points",
        drama="Drama Points",
        cash="Dollars. With a minus, any of these is taken away",
    )
    async def award(
        self,
        interaction: Interaction,
        character: OwnOrEveryone | None = None,
        xp: int = 0,
        drama: int = 0,
        cash: int = 0,
    ) -> None:
        """GM: give Buffy heroes XP, Drama Points or cash."""
        await turn(interaction, training.award, character, xp, drama, cash)


@deck.card
def awarded(event: Awarded) -> Card:
    amounts = {"XP": event.xp, "Drama Points": event.drama, "cash": event.cash}
    given = [f"{text.signed(amount)} {what}" for what, amount in amounts.items() if amount]
    line = text.dots(names.listed(who.name for who in event.heroes), *given)
    return Card(line, story=line)


COG = AwardCog

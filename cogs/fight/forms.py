"""The forms with which a fight is played from a panel."""

from bot.turn import Interaction, ask, read, turn
from bot.ui import forms, text
from cogs.fight.cards import USES
from cogs.fight.cards import deck as deck
from rules.core import limits
from rules.core.characters import Character
from rules.unisystem import drama, fight
from rules.unisystem.task import Edge

_SCORE = forms.Blank("score", "Their Combat, unless it is a known threat", 3, required=False)
_ENEMY = forms.Blank("enemy", "The enemy", limits.NAME, required=False)


@deck.action("strike-form", "Attack…")
async def strike_form(interaction: Interaction) -> None:
    own = await read(interaction, fight.show_manoeuvres)
    manoeuvre = forms.Pick("manoeuvre", "Manoeuvre", [(name, name) for name in own.manoeuvres])
    await ask(interaction, "strike-filled", [], "Attack", manoeuvre, _ENEMY, _SCORE, forms.MODIFIER)


@deck.action("strike-filled")
async def strike_filled(interaction: Interaction) -> None:
    manoeuvre, enemy = forms.typed(interaction, "manoeuvre"), forms.typed(interaction, "enemy")
    edge, score = Edge(forms.modifier(interaction)), forms.number(interaction, "score", "A score")
    await turn(interaction, fight.attack, edge, manoeuvre, enemy, score)


@deck.action("dodge-form", "Dodge…")
async def dodge_form(interaction: Interaction) -> None:
    await ask(interaction, "dodge-filled", [], "Dodge", _ENEMY, _SCORE, forms.MODIFIER)


@deck.action("dodge-filled")
async def dodge_filled(interaction: Interaction) -> None:
    edge, score = Edge(forms.modifier(interaction)), forms.number(interaction, "score", "A score")
    await turn(interaction, fight.defend, edge, forms.typed(interaction, "enemy"), score)


@deck.action("drama-form", "Spend Drama Points…")
async def drama_form(interaction: Interaction, id: int) -> None:
    uses = [
        (text.dots(USES[use][0], f"costs {price}"), f"{use} {price}")
        for use, prices in drama.PRICES.items()
        for price in prices
    ]
    use = forms.Pick("use", "What they buy", uses)
    await ask(interaction, "drama-filled", [id], "Drama Points", use, forms.REASON)


@deck.action("drama-filled")
async def drama_filled(interaction: Interaction, id: int) -> None:
    picked, _, price = forms.typed(interaction, "use").partition(" ")
    use, reason = next(use for use in USES if use == picked), forms.typed(interaction, "reason")
    await turn(
        interaction,
        lambda table: drama.spend(table, use, int(price), reason, table.need(Character, id).name),
    )

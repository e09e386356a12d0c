"""`/play`, `/gm screen`, and the GM's form for calling a roll."""

from discord import app_commands

from bot.family import Family, command
from bot.turn import Interaction, ask, dispatch, look, read, shows, turn
from bot.ui import forms, text
from bot.ui.deck import PRIMARY
from cogs.panels.cards import GM, PLAY, deck, parse_move
from rules.core import limits, names, panels
from rules.core.game import CallForm

deck.panels |= {PLAY: panels.turn, GM: panels.screen}
deck.on(f"panel-{PLAY}", shows(panels.turn), "My turn", PRIMARY)
deck.on(f"panel-{GM}", shows(panels.screen), "GM screen")


class PanelsCog(Family):
    deck = deck
    gm = app_commands.Group(name="gm", description="The GM's side of the table")

    @command()
    async def play(self, interaction: Interaction) -> None:
        """What waits on you, your sheet, and a button for all that you can do now."""
        await look(interaction, panels.turn)

    @command(parent=gm)
    async def screen(self, interaction: Interaction) -> None:
        """GM: everyone's numbers, the secrets in play, and your usual moves."""
        await look(interaction, panels.screen)


@deck.action("move")
async def move(interaction: Interaction, menu: int) -> None:
    await dispatch(interaction, *parse_move(forms.picked(interaction)))


@deck.action("call-form", "Call a roll", PRIMARY)
async def call_form(interaction: Interaction) -> None:
    cast, rolls, extras = await read(interaction, panels.callable_rolls)
    what = forms.Pick("what", "What", [(label, key) for key, label in rolls.items()])
    label = text.upper_first(f"{names.listed(extras, 'or')}, if it needs any")
    extra = forms.Blank("extra", label, limits.EXPRESSION, required=False)
    fields = forms.characters(cast), what, extra, forms.MODIFIER, forms.REASON
    await ask(interaction, "call-filled", [], "Call a roll", *fields)


@deck.action("call-filled")
async def call_filled(interaction: Interaction) -> None:
    reason, extra = forms.typed(interaction, "reason"), forms.typed(interaction, "extra").strip()
    form = CallForm(forms.named(interaction), forms.modifier(interaction), reason, extra)
    await turn(interaction, panels.call, forms.typed(interaction, "what"), form)

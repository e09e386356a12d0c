"""`/history`, `/undo` and `/redo`, and the buttons that point into the journal."""

from bot.family import Family, command
from bot.reply import Reply
from bot.turn import Interaction, ask, look, read, shows, takes, turn
from bot.ui import forms, text
from bot.ui.card import Button, Card, Tone
from bot.ui.deck import DANGER, PRIMARY, Deck
from bot.ui.options import Anyone
from rules.core import history, limits, names, undo
from rules.core.history import History, Narrated
from rules.core.records import Event
from rules.core.undo import Reversed, UndoProposed

deck = Deck()
deck.on("recall", shows(history.recall))
deck.on("history", shows(history.page))
deck.on("undo", takes(undo.undo), "Undo", DANGER)


class HistoryCog(Family):
    deck = deck

    @command(character="Only the steps that concern them")
    async def history(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """What has happened, newest first."""
        await look(interaction, history.recent, character)

    @command(steps="How many steps to take back; 1 by default")
    async def undo(self, interaction: Interaction, steps: int = 1) -> None:
        """Take back the latest steps. Shows what will go, and asks."""
        await look(interaction, undo.propose, steps)

    @command()
    async def redo(self, interaction: Interaction) -> None:
        """Put back the step that was last undone."""
        await turn(interaction, undo.redo)


@deck.action("older", "Older ▶")
async def older(interaction: Interaction, character: int, newest: int) -> None:
    page = await read(interaction, history.page, character, newest)
    await Reply.to(interaction).revise(interaction.client.deck.draw(page))


@deck.action("narrate", "Narrate", PRIMARY)
async def narrate(interaction: Interaction, step: int, position: int) -> None:
    who = await read(interaction, history.narrator, step, position)
    blank = forms.Blank("text", "What happens?", limits.PROSE)
    await ask(interaction, "narration", [step, position], who.name, blank)


@deck.action("narration")
async def narration(interaction: Interaction, step: int, position: int) -> None:
    await turn(interaction, history.narrate, step, position, forms.typed(interaction, "text"))


@deck.nesting
def page(event: History, cards: Deck) -> Card:
    character, body = event.who.character if event.who else 0, []
    for step in event.steps:
        if lines := _lines(step.events, cards):
            stamp = text.dots(text.when(step.at), text.bold("undone") if step.undone else "")
            body += [text.dots(stamp, lines[0]), *lines[1:]]
    whose = f"{event.who.name}'s history" if event.who else "History"
    return Card(
        f"{whose}, newest first." if body else f"{whose} has nothing here.",
        body,
        buttons=[Button("older", [character, event.older])] if event.older else [],
        pager=Button("history", [character, event.newest]),
    )


@deck.nesting
def proposed(event: UndoProposed, cards: Deck) -> Card:
    lines = [*_lines(event.events, cards), "And more, which /history shows." if event.more else ""]
    line = f"Undo {names.counted(event.count, 'step')}? The table will be told."
    return Card(line, lines, Tone.WAITING, [Button("undo", [event.head, event.count])])


@deck.nesting
def reversal(event: Reversed, cards: Deck) -> Card:
    did = "undid" if event.undone else "redid"
    lines = _lines(event.events, cards)
    line = f"{text.user(event.by)} {did} {names.counted(event.count, 'step')}"
    return Card(f"{line}: {lines[0]}" if lines else f"{line}.", lines[1:])


@deck.card
def narrated(event: Narrated) -> Card:
    words = text.quoted(event.text)
    return Card(f"{text.bold(event.who.name)}\n{words}", story=words)


def _lines(events: list[Event], cards: Deck) -> list[str]:
    """Each event's own line, leaving out those that only redrew a card."""
    drawn = [cards.draw(event) for event in events]
    news = [card for card in drawn if not card.quiet and not card.edits] or drawn
    lines = [card.gist or " ".join(card.line.split("\n")[:2]) for card in news]
    return [line.replace(text.raw("> "), "") for line in lines]


COG = HistoryCog

"""The cards of a roll's life. Each game draws only its own dice, and this adds the rest."""

from functools import partial

from bot.turn import Interaction, look, takes, turn
from bot.ui import text
from bot.ui.card import Button, Card, Tone
from bot.ui.deck import PRIMARY, Deck, Handler
from rules.core import history, names, rolls
from rules.core.depends import SettledFirst
from rules.core.history import Revealed
from rules.core.roll import Offer, Roll
from rules.core.rolls import (
    CallAnswered,
    CallCancelled,
    Called,
    CalledInSecret,
    Rolled,
    RolledInSecret,
)


def answers(choice: str) -> Handler:
    """The action for one of a call's buttons."""
    return takes(partial(rolls.answer, choice=choice))


deck = Deck()
deck.on("roll", answers("roll"), "Roll", PRIMARY)
deck.on("cancel-call", takes(rolls.cancel), "Cancel")
deck.on("accept", takes(rolls.accept), "Accept")


@deck.action("peek", "Peek")
async def peek(interaction: Interaction, step: int, position: int) -> None:
    await look(interaction, history.peek, step, position)


@deck.action("reveal", "Reveal")
async def reveal(interaction: Interaction, step: int, position: int) -> None:
    await turn(interaction, history.reveal, step, position)


@deck.nesting
def called(event: Called, cards: Deck) -> Card:
    call, first = event.call, event.call.rolls[0]
    whom = names.listed(roll.who.name for roll in call.rolls)
    veiled = first.secret and not event.owners
    asked = ["a secret roll"] if veiled else [first.title, first.reason]
    return Card(
        text.dots(f"Call for {whom}", *asked),
        [] if veiled else _preview_lines(call.rolls, cards),
        Tone.WAITING,
        [Button(action, [call.id]) for action in [*event.choices, "cancel-call"]],
        about=call.id,
        quiet=event.update,
    )


@deck.nesting
def called_in_secret(event: CalledInSecret, cards: Deck) -> Card:
    line = text.dots("Called in secret", event.roll.title, event.roll.reason)
    return Card(line, _preview_lines([event.roll], cards))


@deck.card
def cancelled(event: CallCancelled) -> Card:
    whom = names.listed(roll.who.name for roll in event.call.rolls)
    return Card(f"The call on {whom} is cancelled.", about=event.call.id, revises=True)


@deck.card
def answered(event: CallAnswered) -> Card:
    first = event.call.rolls[0]
    asked = "a secret roll" if first.secret else first.title
    return Card(f"The call for {asked} is answered.", about=event.call.id, quiet=True)


@deck.card
def settled_first(event: SettledFirst) -> Card:
    return Card(f"Settled first: {event.wait.title}.")


@deck.nesting
def rolled(event: Rolled, cards: Deck) -> Card:
    roll, card = event.roll, cards.render(event.roll)
    if event.is_open:
        offers = [_offered(roll, offer, event.offers, cards) for offer in event.offers]
        card.buttons = (
            offers + ([Button("accept", [roll.id])] if roll.has_stakes else []) + card.buttons
        )
        card.story = ""
        card.body += [
            cards.actions[action].hint for action in dict.fromkeys(o.action for o in event.offers)
        ]
        usual = event.offers[0].part if event.offers else None
        if usual and any(
            offer.part.who == usual.who and offer.part.label not in ("", usual.label)
            for offer in event.offers
        ):
            card.body.append(
                f"Points and dice go to the {usual.label}, unless the button says otherwise."
            )
        if roll.has_stakes:
            card.body.append(
                f"Settles {text.when(event.due)}, or on Accept."
                if event.due and not roll.grave
                else "Waits to be accepted."
            )
    card.about, card.revises, card.quiet = roll.id, bool(roll.boosts), event.update
    if event.update:
        card.gist = f"{'Accepted by one side' if event.is_open else 'Settled'}: {card.line}"
    elif roll.boosts:
        card.gist = f"Changed by {roll.boosts[-1].source}: {card.line}"
    return card


@deck.card
def rolled_in_secret(event: RolledInSecret) -> Card:
    buttons = [Button("peek", event.place), Button("reveal", event.place)]
    return Card(
        f"{text.name(event.who)} rolled in secret.", buttons=buttons, about=event.roll, revises=True
    )


@deck.nesting
def revealed(event: Revealed, cards: Deck) -> Card:
    card = cards.render(event.roll)
    return Card(f"Revealed: {card.line}", card.body, card.tone)


def _offered(roll: Roll, offer: Offer, offers: list[Offer], cards: Deck) -> Button:
    """Returns an offer's button. Its label names the total, unless that is the usual one."""
    rivals = [other.part for other in offers if other.action == offer.action]
    label = cards.actions[offer.action].label
    if offer.part != rivals[0] or offer.part.label == offer.part.who.name != "":
        label = f"{label}: {offer.part.label}"
    return Button(offer.action, [roll.id, len(roll.boosts), offer.part.number], label)


def _preview_lines(called: list[Roll], cards: Deck) -> list[str]:
    lines = []
    for roll in called:
        odds = [] if roll.chance is None else [f"Odds {text.percent(roll.chance)}"]
        own = cards.preview_lines(roll) or odds
        lines += [text.dots(roll.who.name, line) for line in own] if len(called) > 1 else own
    return lines

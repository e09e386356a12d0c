"""The cards of `/character`."""

from bot.turn import shows
from bot.ui import text
from bot.ui.card import Button, Card, Tone
from bot.ui.deck import Deck
from rules.core import characters, names, sheets
from rules.core.characters import Cast, Character, CharacterChosen, CharacterGiven, FateMet
from rules.core.sheets import CharacterCreated, CharacterEdited, SheetShown
from rules.core.stats_text import Stat

deck = Deck()
deck.on("sheet", shows(sheets.show_by_id))
deck.on("cast", shows(characters.cast))
_ACROSS = 3


@deck.card
def sheet(event: SheetShown) -> Card:
    character = event.character
    lines = [text.dots(text.bold(character.name), _standing(character))]
    for stats in event.sheets.values():
        lines += [
            text.dots(*map(_stat, stats[n : n + _ACROSS])) for n in range(0, len(stats), _ACROSS)
        ]
    about = {"Concept": character.concept, "Code": character.code}
    return Card(
        "\n".join(lines),
        [f"{text.bold(part)} {words}" for part, words in about.items() if words],
        pager=Button("sheet", [character.id]),
    )


@deck.card
def created(event: CharacterCreated) -> Card:
    card = sheet(event)
    card.line, card.tone = f"New character: {card.line}", Tone.GOOD
    card.buttons = [Button("join-session", [event.character.id])] if event.may_join else []
    card.story = f"{event.character.name} joined the story."
    return card


@deck.card
def edited(event: CharacterEdited) -> Card:
    stats = [_changed(old, new) for old, new in event.stats]
    texts = [
        f"{text.bold(part)} {old or 'none'} → {new or 'none'}" for part, old, new in event.texts
    ]
    parts = names.listed(part.lower() for part, _, _ in event.texts)
    return Card(f"{event.who.name}'s sheet changed: {text.dots(*stats, parts)}", texts)


@deck.card
def cast(event: Cast) -> Card:
    lines = [
        text.dots(text.bold(c.name) if c.id in event.active else c.name, _standing(c))
        for c in event.characters
    ]
    living = names.listed(c.name for c in event.characters if c.in_play)
    line = f"In play: {living}" if living else "Nobody is in play. Make someone: /character create."
    return Card(line, lines, pager=Button("cast"), page_lines=15)


@deck.card
def chosen(event: CharacterChosen) -> Card:
    return Card(f"{text.user(event.who.player or 0)} now plays {event.who.name}.")


@deck.card
def given(event: CharacterGiven) -> Card:
    return Card(f"{event.who.name} now belongs to {text.user(event.who.player or 0)}.")


@deck.card
def fate(event: FateMet) -> Card:
    met = {"active": "is back in play", "retired": "has retired", "dead": "is dead"}[event.state]
    return Card(
        f"{text.bold(event.who.name)} {met}.",
        ["Their player keeps their seat, and can /character create someone new."]
        if event.state == "dead" and bool(event.who.player)
        else [],
        tone=Tone.BAD if event.state == "dead" else Tone.PLAIN,
        buttons=[Button(choice, [event.who.character]) for choice in event.choices],
        story=f"{text.bold(event.who.name)} {met}.",
    )


def _standing(character: Character) -> str:
    player = "GM-run" if character.player is None else text.user(character.player)
    return text.dots(player, "" if character.in_play else character.state)


def _value(stat: Stat) -> str:
    number = "" if stat.number is None else text.number(stat.number)
    notes = f"({'; '.join(stat.notes)})" if stat.notes else ""
    return " ".join(filter(None, [number, notes, stat.aside]))


def _stat(stat: Stat) -> str:
    return f"{stat.title} {_value(stat)}".strip()


def _changed(old: Stat | None, new: Stat | None) -> str:
    if old and new:
        return f"{new.title} {_value(old) or 'none'} → {_value(new) or 'none'}"
    return f"adds {_stat(new)}" if new else f"drops {_stat(old)}" if old else ""

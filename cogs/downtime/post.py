"""The cards and forms of play by post: the day's clock, standing orders and clues."""

from functools import partial
from typing import get_args

from bot.turn import Interaction, ask, read, shows, takes, turn
from bot.ui import forms, text
from bot.ui.card import Button, Card, Mark, Tone
from bot.ui.deck import PRIMARY, Deck
from rules.core import limits, names, settings
from rules.core.records import Who
from rules.unisystem import clock, clues, orders
from rules.unisystem.clock import ClockOffered, ClockStopped, CyclesLeft, DoneForToday
from rules.unisystem.clues import Answered, CluesShown
from rules.unisystem.hero import ThisWeek
from rules.unisystem.orders import SAFE_LIFE, Action, OrderGiven, OrderReport

deck = Deck("buffy")
deck.on("done-today", takes(clock.finish_day), "Done for today")
deck.on("answered-aloud", takes(clues.answer), "Said aloud")
deck.on("clues", shows(clues.show), "What we have found out")
deck.on(
    "start-clock",
    takes(partial(settings.change, setting="day_length", value="24h")),
    "GM: a day every 24 hours",
)
_DOING = {
    "research": "researches",
    "patrol": "patrols against",
    "train": "trains",
    "hangout": "hangs out",
    "recover": "recovers",
}
_SUBJECTS = {"research": "topic", "patrol": "threat", "train": "trait", "hangout": "npc"}


@deck.action("answer", "Answer", PRIMARY)
async def answer(interaction: Interaction, id: int) -> None:
    asked = await read(interaction, clues.question, id)
    words = forms.Blank("text", "What do they find?", limits.PROSE, note=asked.about)
    whom = [("The whole table", "table"), (f"{asked.who.name}'s player alone", "player")]
    title = f"{asked.who.name}'s {asked.what}"
    await ask(
        interaction, "answer-filled", [id], title, words, forms.Pick("to", "Who is told?", whom)
    )


@deck.action("answer-filled")
async def answer_filled(interaction: Interaction, id: int) -> None:
    private = forms.typed(interaction, "to") == "player"
    await turn(interaction, clues.answer, id, forms.typed(interaction, "text"), private)


@deck.action("plan-form", "Standing order…")
async def plan_form(interaction: Interaction) -> None:
    action = forms.Pick(
        "action", "Unspent cycles go to", [(a.title(), a) for a in get_args(Action)]
    )
    subject = forms.Blank("subject", "Its topic, threat, trait or NPC", limits.NAME, required=False)
    await ask(interaction, "plan-filled", [], "Standing order", action, subject)


@deck.action("plan-filled")
async def plan_filled(interaction: Interaction) -> None:
    action = forms.chosen(interaction, "action", get_args(Action))
    subject = {_SUBJECTS.get(action, "topic"): forms.typed(interaction, "subject").strip()}
    await turn(interaction, orders.give, action, **subject)


@deck.card
def offered(event: ClockOffered) -> Card:
    if not event.is_off:
        return Card("Days pass by the clock", mark=Mark.DAY)
    hint = "A day ends on time, or once everyone is done. The setting is day_length."
    return Card(
        "Shall days pass by themselves?",
        buttons=[Button("start-clock")],
        mark=Mark.DAY,
        hints=[hint],
    )


@deck.card
def cycles_left(event: CyclesLeft) -> Card:
    left = ", ".join(f"{who.name} {cycles}" for who, cycles in event.heroes)
    line = text.headline(f"The day ends {text.when(event.ends)}", f"free cycles: {left}")
    return Card(line, tone=Tone.WAITING, buttons=[Button("my-day"), Button("done-today")])


@deck.card
def done(event: DoneForToday) -> Card:
    return Card(f"{event.who.name} is done for today", mark=Mark.DAY)


@deck.card
def stopped(event: ClockStopped) -> Card:
    line = text.headline("The day's clock has stopped", f"nobody has acted for {event.days} days")
    return Card(line, tone=Tone.WAITING, hints=["It starts again when anyone does."])


@deck.card
def order_given(event: OrderGiven) -> Card:
    if event.action == "none":
        return Card(f"{event.who.name} has no standing order now", mark=Mark.DAY)
    parts = (
        _DOING[event.action],
        event.subject,
        f"with {event.companion}" if event.companion else "",
    )
    doing = f"{event.who.name} {' '.join(filter(None, parts))}"
    hint = "Free cycles that are left at a day's end go to it."
    return Card(text.headline("Standing order", doing), mark=Mark.DAY, hints=[hint])


@deck.card
def answered(event: Answered) -> Card:
    title = f"{event.who.name}'s {event.what}"
    card = Card(f"{title} is answered", about=event.question, revises=True)
    if event.text:
        card.line = text.lines(text.bold(f"{title} turns up this"), text.quoted(event.text))
        card.story = text.paragraphs(f"{title} turned up this:", text.quoted(event.text))
    elif event.in_private:
        card.line, card.mark = f"{title} is answered in private", Mark.SECRET
        card.buttons = [Button("recall", [event.place[0], event.place[1] - 1], "Read it")]
    return card


@deck.card
def shown(event: CluesShown) -> Card:
    lines = [f"{text.bold(name)} {lore}" for name, lore in event.lore]
    for clue in event.clues:
        title = text.headline(
            f"{clue.who.name}'s {clue.what}", clue.about, "private" if clue.private else ""
        )
        lines.append(text.lines(title, clue.text))
    return Card(names.counted(len(lines), "clue"), lines, pager=Button("clues"))


def report(done: OrderReport, cards: Deck) -> tuple[str, str]:
    """Returns what an order did, and its passages for the recap. Of like results, one shows."""
    drawn = [cards.render(event) for event in done.results]
    last = {type(event): card for event, card in zip(done.results, drawn, strict=True)}
    shown = [card for card in drawn if card.story or any(card is each for each in last.values())]
    cycles = names.counted(done.cycles, "cycle") if done.cycles else ""
    lines = [text.headline(f"{done.who.name}'s order", done.action, cycles)]
    lines += [card.line.replace(text.raw("**"), "") for card in shown]
    lines.append(
        f"Stayed in, since a patrol could leave under {SAFE_LIFE} Life Points."
        if done.too_hurt
        else ""
    )
    lines.append(f"The order has stopped: {done.stopped}." if done.stopped else "")
    return text.lines(*lines), text.paragraphs(*(card.story for card in drawn))


def week_in_brief(weeks: list[tuple[Who, ThisWeek]]) -> str:
    lines = []
    for who, week in weeks:
        tallies = {
            names.counted(week.minions, "minion"): week.minions,
            f"{week.research} in research": week.research,
            f"{week.friendship} in friendship": week.friendship,
        }
        gains = ", ".join(words for words, number in tallies.items() if number)
        lines.append(text.dots(f"{who.name}: {names.counted(week.cycles, 'cycle')}", gains))
    return text.lines(text.bold("Last week"), *lines) if lines else ""

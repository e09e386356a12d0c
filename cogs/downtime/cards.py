"""The day's card, and what each way of spending it reports."""

from bot.ui import text
from bot.ui.card import Button, Card, Tone
from bot.ui.deck import Deck
from cogs.kits.unisystem import MY_DAY, dollars, successes
from rules.core import names
from rules.unisystem.activity import Activity
from rules.unisystem.day import MOST_CYCLES
from rules.unisystem.downtime import AdvanceProposed, ClocksTicked, DayDawned, DayShown, Routine
from rules.unisystem.hero import BITES_FROM
from rules.unisystem.investigation import MonsterStudied, ResearchPooled, ResultOwed
from rules.unisystem.recovery import Recovered
from rules.unisystem.training import BreakTaken, LongBreak, Trained

deck = Deck("buffy")
_NEXT = ("go-patrol", "go-research", "go-hang-out", "go-train", "go-recover", "go-more", "next-day")


@deck.card
def day(event: DayShown) -> Card:
    date = f"{event.date:%A} {event.date.day} {event.date:%B %Y}"
    free = text.dots(*(f"{r.who.name} {r.free}" for r in event.routines if r.free))
    return Card(
        f"{text.bold(date)}\n" + (f"Free cycles: {free}" if free else "No free cycles are left."),
        [
            *map(_routine, event.routines),
            f"Research pool: {event.research}" if event.research else "",
        ],
        buttons=[Button(action) for action in _NEXT],
        pager=Button("day"),
        page_lines=12,
    )


@deck.card
def dawned(event: DayDawned) -> Card:
    card = day(event)
    nights = [
        text.dots(night.who.name, *(_change(of, n) for of, n in night.changes.items()))
        for night in event.overnight
    ]
    week = ["A new week: XP allowances are back."] if event.new_week else []
    card.pager = None  # Its pages are recalled as they were, with the night's news.
    card.story = card.line.partition("\n")[0]
    card.line = "\n".join([card.line, *week, *nights])
    return card


@deck.card
def proposed(event: AdvanceProposed) -> Card:
    idle = names.listed(f"{routine.who.name} ({routine.free})" for routine in event.idle)
    lost = f"Unused free cycles will be lost: {idle}." if idle else "Every free cycle is used."
    line = f"Move the date on by {names.counted(event.days, 'day')}? {lost}"
    body = [f"It settles {wait.title}." for wait in event.settles]
    body += [f"It cancels {wait.title}." for wait in event.cancels]
    return Card(line, body, buttons=[Button("advance", [event.day, event.days])])


@deck.card
def clocks(event: ClocksTicked) -> Card:
    lines = [
        text.dots(name, text.bar(elapsed, clock), "its scheme is ripe" if elapsed >= clock else "")
        for name, elapsed, clock in event.clocks
    ]
    return Card("\n".join([text.bold("Villains' clocks"), *lines]))


@deck.preview
def before(roll: Activity) -> list[str]:
    odds = [] if roll.chance is None else [f"Odds {text.percent(roll.chance)}"]
    skip = " or 1 Delinquency (skip)" if roll.may_skip else ""
    ways = f"Past the free cycles, each costs 1 Stress (stay up){skip}."
    return odds + ([ways] if roll.overtime else [])


@deck.preview
def before_break(roll: LongBreak) -> list[str]:
    return [f"Take {roll.cycles} − d6 as Stress or as Delinquency."]


@deck.card
def pooled(event: ResearchPooled) -> Card:
    return Card(f"The research pool gains {event.by}, and holds {event.pool}.")


@deck.card
def studied(event: MonsterStudied) -> Card:
    found = event.threat
    progress = text.bar(found.researched, found.needed) if found.needed else "nothing yet"
    lore = [text.quoted(lore.text) for lore in event.revealed]
    return Card(
        "\n".join([f"{text.bold(found.name)} · research {progress}", *lore]),
        story="\n\n".join([f"Research uncovered this of {found.name}:", *lore]) if lore else "",
    )


@deck.card
def owed(event: ResultOwed) -> Card:
    return Card(
        f"GM, tell {event.who.name} what {successes(event.successes)} of {event.what} turn up."
    )


@deck.card
def trained(event: Trained) -> Card:
    done, goal = event.banked >= event.price, f"{event.trait} {event.level}"
    cost = f"{event.xp} XP, {names.counted(event.cycles, 'cycle') if event.cycles else 'no cycle'}"
    news = f"{event.who.name} reaches {text.bold(goal)}"
    line = (
        news
        if done
        else f"{event.who.name} trains toward {goal} {text.bar(event.banked, event.price)}"
    )
    return Card(
        text.dots(line, cost, event.paid), buttons=[MY_DAY], story=f"{news}." if done else ""
    )


@deck.card
def recovered(event: Recovered) -> Card:
    burden = f"{event.burden} {text.change(event.level + event.by, event.level)}"
    banked = "1 of 2 cycles toward the next point" if event.banked else ""
    return Card(
        text.dots(f"{event.who.name} recovers", burden, banked, event.paid), buttons=[MY_DAY]
    )


@deck.card
def break_taken(event: BreakTaken) -> Card:
    return Card(
        text.dots(
            event.who.name, "long downtime", f"rolled {event.face}", f"+{event.by} {event.burden}"
        ),
        [f"The next {event.cycles} XP of /downtime train take no cycle out of a day."],
        Tone.PLAIN,
    )


def _change(of: str, by: int) -> str:
    return dollars(by) if of == "cash" else f"{text.signed(by)} {of}"


def _routine(routine: Routine) -> str:
    burdens = [
        f"{name} {level}" + (" (bites)" if level >= BITES_FROM else "")
        for name, level in routine.burdens.items()
    ]
    return text.dots(
        text.bold(routine.who.name),
        f"{MOST_CYCLES - routine.left} of {MOST_CYCLES} cycles used",
        *burdens,
        f"Life {text.number(routine.life)}/{routine.full}" if routine.life < routine.full else "",
        f"{routine.xp} XP (allowance {routine.allowance})" if routine.xp else "",
    )

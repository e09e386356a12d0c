"""The cards of attacks, dodges, Drama Points and fear."""

from bot.ui import text
from bot.ui.card import Button, Card, Mark, Tone
from bot.ui.deck import Deck
from cogs.kits.unisystem import successes, task_card
from rules.core import names
from rules.unisystem.drama import DramaSpent, Use
from rules.unisystem.fear import BreakingPoint, FearMet, FightEnded, Fright
from rules.unisystem.fight import Dodge, ManoeuvresShown, Strike

deck = Deck("buffy")
USES: dict[Use, tuple[str, str]] = {
    "heroic-feat": ("Heroic Feat", "+10 to their next roll"),
    "i-think-im-okay": ("I Think I'm Okay", ""),
    "plot-twist": ("Plot Twist", ""),
    "righteous-fury": ("Righteous Fury", "+5 to attacks for this fight"),
    "back-from-the-dead": ("Back from the Dead", "a GM says when, with /character fate"),
}


@deck.card
def strike(roll: Strike) -> Card:
    card, against = task_card(roll), _against(roll)
    if not roll.success:
        card.line = text.headline(f"{roll.who.name} misses", roll.title, against)
        return card
    hit = f"{roll.who.name} hits for {roll.damage}"
    card.line = text.headline(
        hit + (" if that beats their Combat" if roll.score is None else ""), roll.title, against
    )
    armour = f" − {roll.armour} armour" if roll.armour else ""
    sums = f"{roll.base} + {successes(roll.successes())}{armour}"
    sums = f"({sums}) × {roll.multiplier}" if roll.multiplier > 1 else sums
    card.working.append(f"Damage {sums} = {roll.damage}")
    return card


@deck.card
def dodge(roll: Dodge) -> Card:
    card = task_card(roll)
    outcome = f"{roll.who.name} {'dodges' if roll.success else 'fails to dodge'} {roll.enemy}"
    card.line = text.headline(outcome.strip(), _against(roll))
    return card


@deck.card
def show_manoeuvres(event: ManoeuvresShown) -> Card:
    lines = [
        text.dots(
            f"{text.bold(name)} {move.skill}"
            + (f" {text.signed(move.modifier)}" if move.modifier else ""),
            f"{move.base(event.strength)} damage",
            "double to humans" if move.edged else "",
        )
        for name, move in event.manoeuvres.items()
    ]
    line = text.headline(f"{event.who.name}'s manoeuvres", names.listed(event.manoeuvres))
    return Card(line, lines, pager=Button("manoeuvres", [event.who.character]), page_lines=12)


@deck.card
def spent(event: DramaSpent) -> Card:
    bonus = f"who has {text.signed(event.bonus)}" if event.bonus else ""
    bought, effect = USES[event.use] if event.use else (f"calls in {event.ally}", bonus)
    cost = f"{names.counted(event.points, 'Drama Point')} spent, {event.left} left"
    return Card(
        text.headline(f"{event.who.name}: {bought}", effect, cost),
        story=text.dots(event.who.name, bought, event.reason),
        reason=event.reason,
        detail=f"one refunded by {event.refunded_by}" if event.refunded_by else "",
    )


@deck.preview
def fright(roll: Fright) -> Card:
    return Card(f"has Courage {roll.courage}, so staying costs {roll.damage} {roll.harm}")


@deck.card
def fear_met(event: FearMet) -> Card:
    outcome = {
        "unmoved": ("stands unmoved", f"Courage {event.courage} against {event.difficulty}"),
        "fled": ("flees", ""),
        "dropped": ("is dropped by fear", "until its source is gone"),
        "acts_on": ("acts on through the terror", "with its penalties"),
    }[event.outcome]
    line = text.headline(f"{event.who.name} {outcome[0]}", outcome[1])
    return Card(line, about=event.ordeal, revises=True, mark=Mark.FIGHT)


@deck.card
def breaking_point(event: BreakingPoint) -> Card:
    buttons = [
        Button("fear-drops", [event.ordeal, 1], "They drop"),
        Button("fear-drops", [event.ordeal, 0], "They act on"),
    ]
    return Card(
        text.headline(f"Fear would drop {event.who.name}", "the GM chooses"),
        tone=Tone.WAITING,
        buttons=buttons,
        about=event.ordeal,
    )


@deck.card
def ended(event: FightEnded) -> Card:
    relieved = names.listed(who.name for who in event.relieved)
    line = text.headline("The fight is over", f"fear lifts from {relieved}" if relieved else "")
    return Card(line, mark=Mark.FIGHT)


def _against(roll: Strike | Dodge) -> str:
    return (
        f"total {roll.result()}" if roll.score is None else f"{roll.result()} against {roll.score}"
    )

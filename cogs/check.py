"""`/check`, and the card of every Unsung roll."""

from fractions import Fraction

from bot.family import Family, command
from bot.turn import Interaction, ask, read, turn
from bot.ui import forms, text
from bot.ui.card import Button, Card, Tone
from bot.ui.deck import DANGER, PRIMARY, Deck
from bot.ui.options import Living, OwnOrEveryone
from bot.ui.roll import answers
from cogs.kits.unsung import CHECK, Descriptor, Factor
from rules.core import limits
from rules.core.roll import Term, total
from rules.unsung import checks
from rules.unsung.check import NARRATES_FROM, Check, LapseCheck, Sacrifice
from rules.unsung.checks import Approach, Defence, StoodFirm
from rules.unsung.responsibility import Guilt
from rules.unsung.sheet import LOWEST, Trait, TraitChanged, held
from rules.unsung.wounds import Survival

deck = Deck("unsung")
deck.on("instinct", answers("instinct"), "Instinct first")
deck.on("give-in", answers("give-in"), "Give in")
deck.on("take-bonus", answers("take-bonus"), "Take the bonus", PRIMARY)
deck.on("double-down", answers("double-down"), "Double down", DANGER)
deck.on("stand-firm", answers("stand-firm"), "Stand firm", PRIMARY)
deck.on("roll-first", answers("roll-first"), "Roll first")
_SACRIFICES = {
    1: "1 Responsibility: succeed, with your target as the degree",
    2: "2 Responsibility: succeed, with degree 20",
}


class CheckCog(Family):
    deck = deck

    @command(
        CHECK,
        trait="The Trait to roll at or under",
        against="The character who opposes it",
        against_trait="The Trait that they oppose with; the same by default",
    )
    async def check(
        self,
        interaction: Interaction,
        trait: Trait,
        modifier: int = 0,
        descriptor: Descriptor | None = None,
        reason: str | None = None,
        character: OwnOrEveryone | None = None,
        instinct: bool = False,
        sacrifice: Sacrifice | None = None,
        against: Living | None = None,
        against_trait: Trait | None = None,
        factor: Factor | None = None,
        give_in: bool = False,
        narration: str | None = None,
        secret: bool = False,
    ) -> None:
        """Unsung: roll a d20 at or under a Trait. A GM names a character to call for one."""
        approach = Approach(
            modifier, descriptor, factor, reason, instinct, sacrifice, give_in, secret, narration
        )
        await turn(interaction, checks.check, trait, approach, character, against, against_trait)


@deck.action("sacrifice", "Sacrifice", DANGER)
async def offer_sacrifice(interaction: Interaction, call: int) -> None:
    costs = await read(interaction, checks.affordable, call)
    cost = forms.Pick("cost", "Lose, for good", [(_SACRIFICES[n], n) for n in costs])
    line = forms.Blank("narration", "What do you do?", limits.PROSE)
    await ask(interaction, "sacrifice-made", [call], "Sacrifice", cost, line)


@deck.action("sacrifice-made")
async def make_sacrifice(interaction: Interaction, call: int) -> None:
    cost: Sacrifice = 2 if forms.typed(interaction, "cost") == "2" else 1
    await turn(interaction, checks.sacrifice, call, cost, forms.typed(interaction, "narration"))


@deck.card
def check(roll: Check) -> Card:
    trait, who = roll.trait.title(), roll.who.name
    how = "Sacrifice" if roll.sacrifice else "gave in" if roll.gave_in else f"rolled {roll.face}"
    result = f"{'success' if roll.success else 'failure'} (degree {roll.degree})"
    purpose = roll.title.removeprefix(trait).removeprefix(" check").strip()
    card = Card(
        text.dots(
            who,
            f"{trait} {roll.target}",
            how,
            "Gift Point" if roll.rescued else "",
            result,
            purpose,
            roll.reason,
        ),
        [*_working(roll), text.quoted(roll.narration)],
        Tone.GOOD if roll.success else Tone.BAD,
        [Button("carry", [roll.who.character, roll.id])] if roll.can_carry else [],
    )
    if roll.sacrifice:
        card.narratable = not roll.narration
        if card.narratable:
            card.line += "\nA Sacrifice needs its line: press Narrate."
        made = f"{text.bold(who)} made a Sacrifice: {roll.title}."
        card.story = f"{made}\n\n{text.quoted(roll.narration)}".strip()
    elif roll.success and roll.degree >= NARRATES_FROM and roll.who.player:
        card.body.append(f"Degree {NARRATES_FROM} or more: the player narrates.")
    elif roll.grave:
        fatal = isinstance(roll, Survival) or roll.rating == LOWEST
        card.line += f" · {'it means death' if fatal else f'it costs 1 {trait} for good'}"
    return card


@deck.preview
def before(roll: Check) -> list[str]:
    if not (roll.led_in and roll.currency):
        return _working(roll)
    bonus, bold = roll.currency.amount, roll.doubled()
    return [
        f"Take the bonus: +{bonus}, target {roll.target}, odds {text.percent(roll.chance)}",
        f"Double down: +{2 * bonus}, target {bold.target}, odds {text.percent(bold.chance)}."
        " Then pass Responsibility, or Lapse.",
    ]


@deck.preview
def before_guilt(roll: Guilt) -> list[str]:
    return [*_working(roll), "Failing, or giving in, costs 1 Responsibility for good."]


@deck.preview
def before_lapse(roll: LapseCheck) -> list[str]:
    return [*_working(roll), "Failing, or giving in, is a Lapse: the table decides what you do."]


@deck.preview
def before_defence(roll: Defence) -> list[str]:
    aggressor = roll.then[0]
    odds = text.percent(aggressor.chance or Fraction())
    return [
        f"Stand firm: {aggressor.who.name} rolls, with odds of {odds}.",
        f"Roll first: {_working(roll)[0]}. Success hinders them, and failure helps them.",
    ]


@deck.card
def stood_firm(event: StoodFirm) -> Card:
    return Card(f"{event.who.name} stands firm.", about=event.call, revises=True)


@deck.card
def trait_changed(event: TraitChanged) -> Card:
    change = text.change(event.old, event.new)
    if event.trait == "instinct":
        change += f" and Responsibility {text.change(20 - event.old, 20 - event.new)}"
    line = f"{event.who.name}'s {event.trait.title()} {change}, for {event.cause}."
    return Card(line, story=line)


def _working(roll: Check) -> list[str]:
    sums = [_sum(roll.trait.title(), roll.rating, roll.working)]
    if not roll.sacrifice and not roll.gave_in:
        sums[0] += f" · odds {text.percent(roll.chance)}"
    if roll.boosted():
        sums.append(_sum("Target", roll.unboosted, roll.boosted()))
    return sums


def _sum(label: str, start: int, working: list[Term]) -> str:
    result = start + total(working)
    limit = f", held to {held(result)}" if held(result) != result else ""
    return text.working(f"{label} {start}", working, result) + limit


COG = CheckCog

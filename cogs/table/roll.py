"""`/roll`: its options, its suggestions, and the card of any dice."""

import re
from typing import Annotated

from discord.app_commands import Namespace, Range

from bot.family import Family, command
from bot.turn import Interaction, NoCampaign, ask, show, takes, turn
from bot.ui import dice as display
from bot.ui import forms, text
from bot.ui.card import Card, Tone
from bot.ui.deck import Deck
from bot.ui.options import OwnOrEveryone, Suggest, ranked, subject
from bot.ui.roll import thrown
from rules.core import limits
from rules.core.dice.tree import Dice, Formula, unbraced
from rules.core.engine.table import Table
from rules.core.people import characters, entries
from rules.core.records import Who
from rules.core.rolls import notation, random_tables
from rules.core.rolls.notation import DiceRoll
from rules.core.rolls.random_tables import TableRoll
from rules.core.secrets import preparing

deck = Deck()
deck.on("saved-roll", takes(notation.roll_saved))
_LAST_NAME = re.compile(r"(?:^|(?<=[-+*/(<>=#]))( ?)\{?([^\W\d][^-+*/(){}<>=]*|)$")


class SuggestDice(Suggest):
    """Completes the name that an expression ends in, from the roller's sheet."""

    def __init__(self) -> None:
        super().__init__(_on_sheet)

    def offer(self, value: str, known: list[str]) -> list[str]:
        typed = value.strip()
        if not (last := _LAST_NAME.search(typed[: limits.EXPRESSION])):
            return [typed] if len(typed) <= 100 else []
        fitting = ranked(last[2], known)  # By itself, a name needs no braces.
        braced = [n if n.isalpha() or not last.start() else f"{{{n}}}" for n in fitting]
        offered = [*(typed[: last.end(1)] + name for name in braced), typed]
        return [each for each in dict.fromkeys(offered) if 0 < len(each) <= 100]


def _on_sheet(table: Table, options: Namespace) -> list[str]:
    """Returns the saved rolls and, once there are dice to add them to, the numbers."""
    has_sheet = options.character or characters.active(table, table.actor)
    known = entries.usable(table, subject(table, options).id) if has_sheet else {}
    in_a_sum = re.search("[-+*/(<>=]", options.dice or "")
    tables = [] if in_a_sum else [each.name for each in random_tables.known(table)]
    return [*(name for name, stat in known.items() if stat.roll or in_a_sum), *tables]


Expression = Annotated[str, SuggestDice()]


class RollCog(Family):
    deck = deck
    works_anywhere = True

    @command(
        dice="Such as 1d20+5, 4d6kh3, d100<=BS, a saved roll or a table",
        under="A target to roll at or under",
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: Expression,
        under: Range[int, 0, limits.DICE * limits.SIDES] | None = None,
        reason: str | None = None,
        secret: bool = False,
        character: OwnOrEveryone | None = None,
        blind: bool = False,
    ) -> None:
        """Roll any dice, in a campaign or out of one."""
        try:
            rule = preparing.blind(notation.roll, blind)
            await turn(interaction, rule, dice, under, reason, secret, character)
        except NoCampaign:
            if character or blind:
                raise
            who = Who(character=0, name="", player=interaction.user.id)
            roll = notation.prepare(who, dice, under, reason, secret)
            roll.throw_with(lambda sides: self.client.rng.randint(1, sides))
            card = thrown(roll, self.client.deck)
            card.private = secret
            await show(interaction, card)


@deck.action("roll-dice", "Any dice…")
async def roll_dice(interaction: Interaction) -> None:
    dice = forms.Blank("dice", "Dice", limits.EXPRESSION, hint="Such as 2d6+1 or d100")
    under = forms.Blank("under", "A target to roll at or under", 7, required=False)
    await ask(interaction, "dice-filled", [], "Roll", dice, under, forms.REASON)


@deck.action("dice-filled")
async def dice_filled(interaction: Interaction) -> None:
    dice, reason = forms.typed(interaction, "dice"), forms.typed(interaction, "reason")
    await turn(
        interaction, notation.roll, dice, forms.number(interaction, "under", "A target"), reason
    )


@deck.card
def plain(roll: DiceRoll) -> Card:
    formulas = [formula for formula in roll.formulas for _ in range(formula.repeats)]
    card = _several(roll, formulas) if formulas[1:] else _single(roll)
    if (chance := roll.chance) is not None:
        card.working.append(
            f"Odds {text.percent(chance)}{'' if roll.check else ' of this or more'}"
        )
    read = (display.reading(each, with_check=roll.under is None) for each in roll.formulas)
    card.hints = [*dict.fromkeys(line for lines in read for line in lines)]
    reasons = [roll.reason, *(each.reason for each in roll.formulas)]
    is_named = any(roll.title.endswith(name) for name, *_ in roll.known) and "+" in roll.title
    card.hints += display.only_words(reasons, after_a_name=is_named)
    if roll.left_out:
        card.hints.append(f"The sheet also says “{roll.left_out}”, which this roll leaves out.")
    return card


@deck.card
def from_table(roll: TableRoll) -> Card:
    line = text.headline(roll.text, roll.name)
    working = f"Rolled {roll.face} on a d{roll.sides}"
    return Card(line, working=[working])


def _single(roll: DiceRoll) -> Card:
    who, (result,) = text.name(roll.who), roll.results
    total, natural = text.number(result.total), display.natural(roll.formula, result)
    if result.target is None:
        outcome = f"{who} rolls {total}{_noun(roll.formula, result.total)}"
        card = Card(text.headline(outcome, natural, roll.title))
    else:
        verdict, tone = ("passes", Tone.GOOD) if roll.success else ("fails", Tone.BAD)
        against = f"{total} against {text.number(result.target)}"
        card = Card(text.headline(f"{who} {verdict}", against, natural, roll.title), tone=tone)
    faces, target = display.sums(roll, roll.formula, 0)
    if (roll.boosted() and not roll.boosts_target) or not display.is_lone_face(
        roll.formula, result
    ):
        card.body.append(faces)
    card.working += [target] if target else []
    return card


def _several(roll: DiceRoll, formulas: list[Formula]) -> Card:
    """Draws repeats, or unlike rolls, with a line for each. `formulas` has one for each result."""
    who, results = text.name(roll.who), roll.results
    totals = ", ".join(text.number(result.total) for result in results)
    if roll.formulas[1:]:
        named = zip(formulas, results, strict=True)
        totals = ", ".join(f"{text.number(r.total)} {f.reason}".strip() for f, r in named)
        title = "; ".join(each.text for each in roll.formulas) if "#" in roll.title else roll.title
        card = Card(text.headline(f"{who} rolls {totals}", unbraced(title)))
    elif roll.check:
        outcome = f"{who} passes {len([*filter(roll.passes, results)])} of {len(results)}"
        card = Card(text.headline(outcome, totals, roll.title))
    else:
        card = Card(text.headline(f"{who} rolls {totals}{_noun(roll.formula, 0)}", roll.title))
    for part, (formula, result) in enumerate(zip(formulas, results, strict=True)):
        faces, target = display.sums(roll, formula, part, with_total=True)
        verdict = ("passes" if roll.passes(result) else "fails") if result.sign else ""
        card.body.append(text.dots(faces, verdict, display.natural(formula, result)))
        card.working += [target] if target and target not in card.working else []
    return card


def _noun(formula: Formula, total: int) -> str:
    if isinstance(formula.root, Dice) and formula.root.success:
        return " success" if total == 1 else " successes"
    return ""


COG = RollCog

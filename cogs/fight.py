"""`/fight`."""

from typing import Annotated

from bot.family import Group, command
from bot.turn import Interaction, look, shows, takes, turn
from bot.ui import text
from bot.ui.card import Button, Card
from bot.ui.deck import PRIMARY, Deck
from bot.ui.options import Anyone, Own, OwnOrEveryone, Suggest
from bot.ui.roll import answers
from cogs.kits.unisystem import ROLL, Favour, InSight, Skill, sheet, successes, task_card
from rules.core import names
from rules.core.characters import Character
from rules.unisystem import drama, fear, fight
from rules.unisystem.drama import DramaSpent, Use
from rules.unisystem.fear import BreakingPoint, FearMet, FightEnded, Fright
from rules.unisystem.fight import Dodge, ManoeuvresShown, Strike
from rules.unisystem.task import Edge

deck = Deck("buffy")
deck.on("flee", answers("flee"), "Flee", PRIMARY)
deck.on("stay", answers("stay"), "Stay", PRIMARY)
deck.on("fear-drops", takes(fear.decide), style=PRIMARY)
deck.on(
    "manoeuvres",
    shows(lambda table, id: fight.show_manoeuvres(table, table.need(Character, id).name)),
)
_USES: dict[Use, str] = {
    "heroic-feat": "Heroic Feat: +10 to their next roll",
    "i-think-im-okay": "I Think I'm Okay",
    "plot-twist": "Plot Twist",
    "righteous-fury": "Righteous Fury: +5 to attacks for this fight",
    "back-from-the-dead": "Back from the Dead: a GM says when, with /character fate",
}
_FIGHT = ROLL | {
    "score": "The enemy's Combat score; a known threat brings its own",
    "armour": "What armour takes off the damage",
    "multiplier": "What the damage is multiplied by, after armour",
}
Move = Annotated[str, Suggest(lambda table, options: fight.manoeuvres(sheet(table, options)))]


class FightCog(Group, name="fight", description="Buffy: attacks, dodges, Drama Points and fear"):
    deck = deck

    @command(
        _FIGHT,
        manoeuvre="Punch by default",
        target="A threat, or any enemy's name",
        human="The target is human, so blades and bullets do double",
    )
    async def attack(
        self,
        interaction: Interaction,
        manoeuvre: Move | None = None,
        target: InSight | None = None,
        score: int | None = None,
        armour: int = 0,
        human: bool = False,
        multiplier: int | None = None,
        modifier: int = 0,
        perk: Favour | None = None,
        character: Own | None = None,
    ) -> None:
        """Beat an enemy's Combat score, and work out the damage."""
        await turn(
            interaction,
            fight.attack,
            Edge(modifier, perk),
            manoeuvre,
            target,
            score,
            armour=armour,
            human=human,
            multiplier=multiplier,
            name=character,
        )

    @command(
        _FIGHT, attacker="A threat, or any enemy's name", damage="What the blow deals if it lands"
    )
    async def defend(
        self,
        interaction: Interaction,
        attacker: InSight | None = None,
        score: int | None = None,
        damage: int | None = None,
        armour: int = 0,
        skill: Skill | None = None,
        modifier: int = 0,
        perk: Favour | None = None,
        character: OwnOrEveryone | None = None,
    ) -> None:
        """Dodge a blow, all or nothing. You win a tie."""
        await turn(
            interaction,
            fight.defend,
            Edge(modifier, perk),
            attacker,
            score,
            damage=damage,
            armour=armour,
            skill=skill,
            name=character,
        )

    @command(
        name="The manoeuvre. With no options, I list yours",
        damage="Such as 12, 3 x Strength or 2 x (Str + 1)",
        skill="The skill that it uses; your best combat skill by default",
        modifier="Its bonus or penalty to hit",
        edged="A blade or a bullet, which does double to humans",
        remove="Forget it instead",
    )
    async def manoeuvre(
        self,
        interaction: Interaction,
        name: Move | None = None,
        damage: str | None = None,
        skill: Skill | None = None,
        modifier: int = 0,
        edged: bool = False,
        remove: bool = False,
        character: Own | None = None,
    ) -> None:
        """Save an attack of your own, or list those that you have."""
        if name is None and damage is None:
            await look(interaction, fight.show_manoeuvres, character)
        else:
            formula = None if remove else damage or ""
            await turn(
                interaction,
                fight.save_manoeuvre,
                name or "",
                formula,
                skill,
                modifier,
                edged,
                character,
            )

    @command(
        use="What it buys", points="Back from the Dead: 1, 5 or 10", reason="What you have in mind"
    )
    async def drama(
        self,
        interaction: Interaction,
        use: Use,
        points: int | None = None,
        reason: str | None = None,
        character: Anyone | None = None,
    ) -> None:
        """Spend Drama Points."""
        await turn(interaction, drama.spend, use, points, reason, character)

    @command(_FIGHT, character="Who is hurt", amount="The damage")
    async def damage(
        self,
        interaction: Interaction,
        character: OwnOrEveryone,
        amount: int,
        armour: int = 0,
        multiplier: int = 1,
    ) -> None:
        """GM: take Life Points."""
        await turn(interaction, fight.wound, character, amount, armour, multiplier)

    @command(character="Who is healed", amount="How much; all of it by default")
    async def heal(
        self, interaction: Interaction, character: OwnOrEveryone, amount: int | None = None
    ) -> None:
        """GM: give Life Points back. Phantom damage cannot be healed."""
        await turn(interaction, fight.heal, character, amount)

    @command(
        difficulty="The Courage that it takes to stand unmoved",
        character="Who faces it; everyone by default",
        escape="They have a sure way out, which makes the damage real",
    )
    async def fear(
        self,
        interaction: Interaction,
        difficulty: int,
        character: OwnOrEveryone | None = None,
        modifier: int = 0,
        escape: bool = False,
    ) -> None:
        """GM: something terrifies them. Each flees, or stays and pays for it."""
        await turn(interaction, fear.frighten, difficulty, character, modifier, escape)

    @command()
    async def end(self, interaction: Interaction) -> None:
        """GM: the fight is over. Phantom damage lifts, and Righteous Fury ends."""
        await turn(interaction, fear.end_fight)


@deck.card
def strike(roll: Strike) -> Card:
    if roll.score is None:
        hit, miss = f"{roll.damage} damage if that beats their Combat", "miss"
    else:
        hit, miss = f"hit against {roll.score}, {roll.damage} damage", f"miss against {roll.score}"
    card = task_card(roll, hit if roll.success else miss)
    armour = f" − {roll.armour} armour" if roll.armour else ""
    sums = f"{roll.base} + {successes(roll.successes())}{armour}"
    sums = f"({sums}) × {roll.multiplier}" if roll.multiplier > 1 else sums
    if roll.success:
        card.body.append(f"Damage {sums} = {roll.damage}")
    return card


@deck.card
def dodge(roll: Dodge) -> Card:
    against = "" if roll.score is None else f" against {roll.score}"
    return task_card(roll, ("dodged" if roll.success else "failed") + against)


@deck.card
def show_manoeuvres(event: ManoeuvresShown) -> Card:
    lines = [
        text.dots(
            text.bold(name),
            move.skill + (f" {text.signed(move.modifier)}" if move.modifier else ""),
            f"{move.base(event.strength)} damage",
            "double to humans" if move.edged else "",
        )
        for name, move in event.manoeuvres.items()
    ]
    line = f"{event.who.name}'s manoeuvres: {names.listed(event.manoeuvres)}"
    return Card(line, lines, pager=Button("manoeuvres", [event.who.character]), page_lines=12)


@deck.card
def spent(event: DramaSpent) -> Card:
    bonus = f", who has {text.signed(event.bonus)}" if event.bonus else ""
    bought = _USES[event.use] if event.use else f"calls in {event.ally}{bonus}"
    refund = f"one refunded by {event.refunded_by}" if event.refunded_by else ""
    cost = f"{names.counted(event.points, 'Drama Point')} spent"
    story = text.dots(event.who.name, bought.partition(":")[0], event.reason)
    return Card(
        text.dots(event.who.name, bought, event.reason, cost, refund, f"{event.left} left"),
        story=story,
    )


@deck.preview
def fright(roll: Fright) -> list[str]:
    return [f"Courage {roll.courage}: staying costs {roll.damage} {roll.harm}"]


@deck.card
def fear_met(event: FearMet) -> Card:
    outcome = {
        "unmoved": f"stands unmoved: Courage {event.courage} against {event.difficulty}",
        "fled": "flees",
        "dropped": "is dropped by fear, until its source is gone",
        "acts_on": "acts on through the terror, with its penalties",
    }[event.outcome]
    return Card(f"{event.who.name} {outcome}.", about=event.ordeal, revises=True)


@deck.card
def breaking_point(event: BreakingPoint) -> Card:
    buttons = [
        Button("fear-drops", [event.ordeal, 1], "They drop"),
        Button("fear-drops", [event.ordeal, 0], "They act on"),
    ]
    return Card(
        f"Fear would drop {event.who.name}. The GM chooses.", buttons=buttons, about=event.ordeal
    )


@deck.card
def ended(event: FightEnded) -> Card:
    relieved = names.listed(who.name for who in event.relieved)
    return Card("The fight is over." + (f" Fear lifts from {relieved}." if relieved else ""))


COG = FightCog

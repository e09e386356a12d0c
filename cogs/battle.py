"""`/battle`."""

from typing import Annotated

from discord.app_commands import Namespace

from bot.family import Group, command
from bot.turn import Interaction, ask, look, read, show, shows, takes, turn
from bot.ui import forms, text
from bot.ui.card import Button, Card, Mark, Menu, Tone
from bot.ui.deck import DANGER, PRIMARY, Deck
from bot.ui.options import Living, Own, OwnOrEveryone, Several, Suggest, subject
from cogs.kits.unsung import CHECK, Descriptor, Factor
from rules.core import characters, limits, names
from rules.core.table import Table
from rules.unsung import battle, sheet
from rules.unsung.battle import EnemyHit, Patients, UnderFire
from rules.unsung.battlefield import BattleShown, Fighter
from rules.unsung.check import Sacrifice
from rules.unsung.checks import Approach
from rules.unsung.sheet import Weapon
from rules.unsung.wounds import Aided, Fared

deck = Deck("unsung")
deck.on("start-battle", takes(battle.start), "Start a battle")
deck.on("end-battle", takes(battle.end_from_card), "GM: end")
deck.on("first-aid", shows(battle.patients), "First aid")
deck.on("resolve", takes(battle.resolve), "Resolve", DANGER)
deck.on("battle", shows(battle.status))
_ARMS = [(f"{name} ({text.number(-penalty)})", name) for name, penalty in battle.WEAPONS.items()]
_CONDITIONS = {
    "tagged": ("is Tagged", "fights on"),
    "down": ("is Down", ""),
    "recovered": ("is no longer Tagged", ""),
    "alive": ("is alive", "has yet to wake"),
    "awake": ("wakes, Tagged", ""),
    "unhealed": ("is still Tagged", "the next care has +1"),
}


def _targets(table: Table, options: Namespace) -> list[str]:
    attacker = subject(table, options)
    others = [c.name for c in characters.in_play(table) if c is not attacker]
    return [*filter(None, [battle.last_target(table, sheet.of(table, attacker.who))]), *others]


Target = Annotated[str, Suggest(_targets)]


class BattleCog(Group, name="battle", description="Unsung: fight, and count the cost"):
    deck = deck

    @command()
    async def start(self, interaction: Interaction, absent: Several | None = None) -> None:
        """GM: start a battle, with everyone who attends."""
        await turn(interaction, battle.start, absent)

    @command()
    async def round(self, interaction: Interaction) -> None:
        """GM: begin the next round, in a fresh random order."""
        await turn(interaction, battle.next_round)

    @command()
    async def status(self, interaction: Interaction) -> None:
        """Who stands, who is Tagged and who is Down."""
        await look(interaction, battle.status)

    @command()
    async def end(self, interaction: Interaction) -> None:
        """GM: stop the fighting, and see to the wounded."""
        await turn(interaction, battle.end)

    @command(
        CHECK,
        target="A character, or any enemy's name. It is remembered",
        weapon="Fists 0, pistol −2, rifle −4, heavy −6. It is remembered",
        weapon_penalty="The victim's penalty, in place of the weapon's own",
    )
    async def attack(
        self,
        interaction: Interaction,
        target: Target | None = None,
        weapon: Weapon | None = None,
        weapon_penalty: int | None = None,
        modifier: int = 0,
        descriptor: Descriptor | None = None,
        instinct: bool = False,
        sacrifice: Sacrifice | None = None,
        factor: Factor | None = None,
        narration: str | None = None,
        character: Own | None = None,
    ) -> None:
        """Check Guts to hit. The victim's Meat check follows by itself."""
        approach = Approach(
            modifier,
            descriptor,
            factor,
            instinct=instinct,
            sacrifice=sacrifice,
            narration=narration,
        )
        await turn(interaction, battle.attack, approach, target, weapon, weapon_penalty, character)

    @command(
        weapon="What hits them", character="Who is hit; one still standing, at random, by default"
    )
    async def hit(
        self,
        interaction: Interaction,
        weapon: Weapon,
        character: OwnOrEveryone | None = None,
        modifier: int = 0,
    ) -> None:
        """GM: enemy fire finds someone."""
        await turn(interaction, battle.hit, weapon, character, modifier)

    @command(CHECK, patient="Someone who was hit in this battle")
    async def aid(
        self,
        interaction: Interaction,
        patient: Living,
        modifier: int = 0,
        descriptor: Descriptor | None = None,
        character: Own | None = None,
    ) -> None:
        """Give first aid: once during a battle and once after, for each patient."""
        await turn(interaction, battle.aid, patient, Approach(modifier, descriptor), character)

    @command(patient="Someone who is Tagged", quality="The bonus for how good the care is")
    async def care(
        self, interaction: Interaction, patient: OwnOrEveryone, quality: int = 0
    ) -> None:
        """GM: proper care, which can clear Tagged."""
        await turn(interaction, battle.care, patient, quality)


@deck.action("attack", "Attack", PRIMARY)
async def attack(interaction: Interaction) -> None:
    if await read(interaction, battle.has_aim):
        return await turn(interaction, battle.attack_again)
    return await aim(interaction)


@deck.action("aim", "Attack a new target…")
async def aim(interaction: Interaction) -> None:
    target = forms.Blank("target", "At whom?", limits.NAME, "the enemy")
    weapon = forms.Pick("weapon", "With what?", _ARMS)
    await ask(interaction, "first-attack", [], "Attack", target, weapon)


@deck.action("first-attack")
async def first_attack(interaction: Interaction) -> None:
    target, weapon = (
        forms.typed(interaction, "target"),
        forms.chosen(interaction, "weapon", battle.WEAPONS),
    )
    await turn(interaction, battle.attack, Approach(), target, weapon)


@deck.action("enemy-fire", "GM: enemy fire")
async def enemy_fire(interaction: Interaction) -> None:
    await read(interaction, Table.require_gm, "direct enemy fire")
    menu = Menu("fire", [], "With what?", _ARMS)
    await show(interaction, Card("Chance picks one who still stands.", menus=[menu], private=True))


@deck.action("fire")
async def fire(interaction: Interaction) -> None:
    await turn(interaction, battle.hit, _weapon(forms.picked(interaction)))


@deck.action("next-round", "GM: next round")
async def next_round(interaction: Interaction, id: int, after: int) -> None:
    await turn(interaction, battle.next_round, after)


@deck.action("aid")
async def aid(interaction: Interaction) -> None:
    await turn(interaction, battle.aid, forms.picked(interaction), Approach())


@deck.card
def shown(event: BattleShown) -> Card:
    card = Card("", tone=Tone.WAITING, mark=Mark.FIGHT, about=event.battle, pager=Button("battle"))
    if event.fighting:
        listed = event.fighters
        order = names.listed((fighter.who.name for fighter in listed), "then")
        card.line = text.headline(f"Round {event.round}", order)
        card.buttons = [Button("attack"), Button("first-aid")]
        card.buttons += [Button("enemy-fire"), Button("next-round", [event.battle, event.round])]
        card.buttons.append(Button("end-battle", [event.battle]))
    elif listed := [fighter for fighter in event.fighters if fighter.unresolved]:
        wounded = names.listed(fighter.who.name for fighter in listed)
        card.line = text.headline("The fighting is over", f"wounded: {wounded}")
        card.hints = ["First aid helps the next Meat check, so give it before you resolve."]
        card.buttons = [Button("first-aid"), Button("resolve", [event.battle])]
    elif event.pending:
        card.line, listed = "The aftermath goes on", [f for f in event.fighters if f.pending]
    else:
        card.line, listed = "The battle is over", [f for f in event.fighters if f.condition]
        card.tone = Tone.PLAIN
    card.body = [_fighter(fighter) for fighter in listed]
    card.story = "A battle began." if event.fighting and event.round == 1 else ""
    return card


@deck.card
def patients(event: Patients) -> Card:
    wounded = [(who.name, who.name) for who in event.patients]
    menu = Menu("aid", [], "Give first aid to…", wounded)
    return Card("Who gets your first aid?", menus=[menu], pager=Button("first-aid"))


@deck.card
def enemy_hit(event: EnemyHit) -> Card:
    return Card(f"{event.who.name} hits {event.enemy}", mark=Mark.FIGHT)


@deck.card
def under_fire(event: UnderFire) -> Card:
    by = "Chance picks" if event.at_random else "Enemy fire finds"
    whom = names.listed(who.name for who in [event.who, *event.others])
    return Card(text.headline(f"{by} {whom}", event.weapon), mark=Mark.FIGHT)


@deck.card
def fared(event: Fared) -> Card:
    news, more = _CONDITIONS[event.condition]
    line = text.headline(f"{event.who.name} {news}", more)
    story = f"{text.bold(event.who.name)} {news}." if event.condition in ("down", "awake") else ""
    return Card(line, story=story, mark=Mark.GOOD if event.condition == "recovered" else Mark.HURT)


@deck.card
def aided(event: Aided) -> Card:
    line = f"{event.patient.name}'s next Meat check has {text.signed(event.currency.amount)}"
    return Card(line, mark=Mark.HURT)


def _weapon(picked: str) -> Weapon:
    return next(weapon for weapon in battle.WEAPONS if weapon == picked)


def _fighter(fighter: Fighter) -> str:
    death = "" if fighter.death is None else f"chance of death {text.percent(fighter.death)}"
    state = ", ".join([*fighter.condition, "pending"] if fighter.pending else fighter.condition)
    return text.dots(f"{text.bold(fighter.who.name)} Meat {fighter.meat}", state, death)


COG = BattleCog

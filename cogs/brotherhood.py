"""`/brotherhood`."""

from functools import partial

from bot.family import Group, command
from bot.turn import Interaction, look, shows, takes, turn
from bot.ui import text
from bot.ui.card import Button, Card, Tone
from bot.ui.deck import PRIMARY, Deck
from bot.ui.options import Anyone, Living, Own, Several
from rules.brotherhood import payout, pool, rank
from rules.brotherhood.payout import PaidOut, RemainderGiven, Share
from rules.brotherhood.pool import DiceAwarded, DiceDealt, DicePooled, DiceSpent, Source, UnitShown
from rules.brotherhood.rank import RanksChanged
from rules.core import names

deck = Deck("brotherhood")
deck.on("brotherhood", takes(pool.add_die), "Brotherhood", PRIMARY)
deck.on("kept-die", takes(pool.add_kept_die), "Kept die")
deck.on("pool", takes(pool.contribute_for))
deck.on("unit", shows(pool.status))
deck.on("ultimate-sacrifice", takes(partial(rank.mourn, heroic=True)), "GM: Ultimate Sacrifice")
deck.on("ordinary-death", takes(partial(rank.mourn, heroic=False)), "GM: ordinary death")
_SEEN = {"witnesses": "Who saw it, separated by commas, or none. All who attend by default"}


class BrotherhoodCog(Group, name="brotherhood", description="The dice that a unit shares"):
    deck = deck

    @command()
    async def status(self, interaction: Interaction) -> None:
        """The Pool, and each soldier's Rank, kept dice and XP."""
        await look(interaction, pool.status)

    @command(dice="How many of your kept dice")
    async def pool(self, interaction: Interaction, dice: int, character: Own | None = None) -> None:
        """Put new dice in the Pool. That is possible until you next roll."""
        await turn(interaction, pool.contribute, dice, character)

    @command(dice="How many", source="The Pool by default", total="On a patrol: map or cull")
    async def spend(
        self,
        interaction: Interaction,
        dice: int,
        source: Source = "pool",
        character: Own | None = None,
        total: str | None = None,
    ) -> None:
        """Add dice to your open roll. With none open, just roll them."""
        await turn(interaction, pool.spend, dice, source, character, total)

    @command(character="Who served the unit", dice="1 to 3")
    async def award(
        self, interaction: Interaction, character: Living, dice: int, reason: str | None = None
    ) -> None:
        """GM: give a soldier dice, to keep or to pool."""
        await turn(interaction, pool.award, character, dice, reason)

    @command(months="How many; 1 by default")
    async def month(self, interaction: Interaction, months: int = 1) -> None:
        """GM: months pass with the unit, and each is a Rank."""
        await turn(interaction, rank.months_pass, months)

    @command(_SEEN, character="Who died", heroic="It was the Ultimate Sacrifice")
    async def death(
        self,
        interaction: Interaction,
        character: Anyone,
        heroic: bool = False,
        witnesses: Several | None = None,
    ) -> None:
        """GM: a soldier dies. Witnesses lose a Rank, or gain one if it was heroic."""
        await turn(interaction, rank.death, character, heroic, witnesses)

    @command(_SEEN, character="Who failed the unit")
    async def cowardice(
        self, interaction: Interaction, character: Living, witnesses: Several | None = None
    ) -> None:
        """GM: the culprit and each witness lose a Rank."""
        await turn(interaction, rank.cowardice, character, witnesses)

    @command(character="Whose Rank", change="How far up, or with a minus down")
    async def rank(self, interaction: Interaction, character: Living, change: int) -> None:
        """GM: change a Rank for any other reason."""
        await turn(interaction, rank.adjust, character, change)

    @command(character="Who gets them", dice="How many")
    async def remainder(self, interaction: Interaction, character: Living, dice: int) -> None:
        """GM: hand out the dice that the payout left over."""
        await turn(interaction, payout.hand_out, character, dice)


@deck.card
def unit(event: UnitShown) -> Card:
    lines = [
        text.dots(s.who.name, f"Rank {s.rank}", f"{s.kept} kept", f"{s.xp:,} XP")
        for s in event.soldiers
    ]
    left = f"{text.dice(event.remainder)} left over from the payout" if event.remainder else ""
    line = text.dots(text.bold(f"Pool: {text.dice(event.pool)}"), left)
    return Card("\n".join([line, *lines]), pager=Button("unit"))


@deck.card
def dealt(event: DiceDealt) -> Card:
    hands = text.dots(*(f"{who.name} {dice}" for who, dice in event.hands))
    choice = "Keep them for yourself, or pool them before you next roll. The Pool pays everyone XP."
    return Card(f"Brotherhood dice: {hands}", [choice], buttons=_pooling(0))


@deck.card
def awarded(event: DiceAwarded) -> Card:
    line = text.dots(f"{event.who.name} earns {text.dice(event.count)}", event.reason)
    return Card(line, buttons=_pooling(event.who.character), story=line if event.reason else "")


@deck.card
def pooled(event: DicePooled) -> Card:
    did = f"{event.who.name} pools {text.dice(event.count)}"
    return Card(text.dots(did, f"{event.kept} kept", f"Pool {event.pool}"))


@deck.card
def spent(event: DiceSpent) -> Card:
    faces = " + ".join(map(str, event.faces)) + (
        f" = {sum(event.faces)}" if len(event.faces) > 1 else ""
    )
    left = f"Pool {event.left}" if event.source == "pool" else f"{event.left} kept"
    return Card(text.dots(event.who.name, "Brotherhood dice", f"rolled {faces}", left))


@deck.card
def ranks(event: RanksChanged) -> Card:
    who = event.subject.name if event.subject else ""
    cause = {
        "months": f"{names.counted(event.number, 'month')} with the unit.",
        "death": f"The unit mourns {who}.",
        "sacrifice": f"{who} made the Ultimate Sacrifice. "
        f"The Pool gains {text.dice(event.number)}, and holds {event.pool}.",
        "cowardice": f"{who} failed the unit.",
        "gm": "The GM changes a Rank.",
    }[event.cause]
    changes = text.dots(*(f"{c.who.name} {text.change(c.old, c.new)}" for c in event.changes))
    line = cause + (f"\nRanks, capped at {event.cap}: {changes}" if changes else "")
    return Card(line, story=cause if event.cause != "gm" else "")


@deck.card
def paid_out(event: PaidOut) -> Card:
    title = f"{text.bold('Brotherhood payout')}: the Pool held {text.dice(event.pool)}."
    if not event.shares:
        line = f"{title} No living soldier attended, so nobody is paid."
        return Card(line, story=line)
    shares = [_share(share) for share in event.shares]
    hand_out = " A GM can hand it out with /brotherhood remainder." if event.remainder else ""
    return Card(
        "\n".join([title, *shares, f"Remainder: {text.dice(event.remainder)}."]),
        [
            hand_out.strip(),
            f"Kept and never used: {text.dice(event.kept_lost)}." if event.kept_lost else "",
        ],
        Tone.GOOD,
        story="\n".join([f"{title}\n", *(text.raw("- ") + share for share in shares)]),
    )


@deck.card
def remainder(event: RemainderGiven) -> Card:
    return Card(f"From the remainder: {_share(event.share)} · {event.left} left")


def _share(share: Share) -> str:
    return text.dots(
        share.who.name, text.dice(share.dice), f"+{share.xp:,} XP", f"{share.total:,} in all"
    )


def _pooling(character: int) -> list[Button]:
    return [Button("pool", [0, character], "Pool all"), Button("pool", [1, character], "Pool one")]


COG = BrotherhoodCog

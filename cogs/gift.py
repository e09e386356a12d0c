"""`/gift`."""

import discord

from bot.family import Group, command
from bot.turn import Interaction, ask, look, read, shows, takes, turn
from bot.ui import forms, text
from bot.ui.card import Button, Card, Tone
from bot.ui.deck import DANGER, PRIMARY, Deck
from bot.ui.options import Living, Own
from cogs.kits.unsung import Descriptor
from rules.core import limits, names
from rules.unsung import gift, gift_points
from rules.unsung.gift import Gift, GiftGiven, GiftOffered, GiftVetoed
from rules.unsung.gift_points import (
    STORY_POINT,
    PointOffered,
    PointsChanged,
    PointsDealt,
    PointsShown,
    StoryBought,
    StoryChange,
    StoryOffered,
)
from rules.unsung.sheet import Trait

deck = Deck("unsung")
deck.on("accept-gift", takes(gift.accept), "Accept", PRIMARY)
deck.on("veto", takes(gift.veto), "Veto", DANGER)
deck.on("gift-point", takes(gift_points.rescue), "Gift Point", PRIMARY)
deck.on("gift-points", shows(gift_points.show))


class GiftCog(Group, name="gift", description="Unsung: Gifts, Gift Points and Story Points"):
    deck = deck

    @command(
        detail="What you add to the story",
        to="The character whom it tests. Leave it out for a colour detail",
        final="Your dead character's Final Gift",
    )
    async def give(
        self, interaction: Interaction, detail: str, to: Living | None = None, final: bool = False
    ) -> None:
        """Add a detail that tests another player's character, and earn a Gift Point."""
        await turn(interaction, gift.give, detail, to, final)

    @command()
    async def points(self, interaction: Interaction) -> None:
        """Everyone's Gift Points."""
        await look(interaction, gift_points.show)

    @command()
    async def spend(self, interaction: Interaction, reason: str) -> None:
        """Spend a Gift Point on anything that your table allows."""
        await turn(interaction, gift_points.spend, reason)

    @command(player="Whose points", points="How many to add, or with a minus to take")
    async def grant(self, interaction: Interaction, player: discord.User, points: int) -> None:
        """GM: correct a player's Gift Points."""
        await turn(interaction, gift_points.grant, player.id, points)

    @command(
        trait="The Trait that changes",
        change="Raise or lower it by 1, or add or replace a Descriptor",
        why="What in the story led to this",
        descriptor="The new Descriptor",
        replaces="The Descriptor that goes, if the Trait has several",
    )
    async def story(
        self,
        interaction: Interaction,
        trait: Trait,
        change: StoryChange,
        why: str,
        descriptor: str | None = None,
        replaces: Descriptor | None = None,
        character: Own | None = None,
    ) -> None:
        """Between sessions, turn 3 Gift Points into a Story Point, and spend it."""
        await turn(
            interaction, gift_points.story, trait, change, why, descriptor, replaces, character
        )


@deck.action("take-point", "Take the point", PRIMARY)
async def take_point(interaction: Interaction, roll: int, donor: int) -> None:
    await turn(interaction, gift_points.take_offer, donor, roll)


@deck.action("final-gift", "Final Gift", PRIMARY)
async def final_gift(interaction: Interaction, character: int) -> None:
    others = await read(interaction, gift.final_gift_targets, character)
    detail = forms.Blank("detail", "A parting detail", limits.PROSE)
    hint = text.clip(names.listed((who.name for who in others), "or"), 100) or None
    to = forms.Blank("to", "Whom it tests, if anyone", limits.NAME, hint=hint, required=False)
    await ask(interaction, "final-gift-given", [character], "Final Gift", detail, to)


@deck.action("final-gift-given")
async def final_gift_given(interaction: Interaction, character: int) -> None:
    detail, to = forms.typed(interaction, "detail"), forms.typed(interaction, "to")
    await turn(interaction, gift.give, detail, to.strip(), final=True)


@deck.card
def offered(event: GiftOffered) -> Card:
    offer = event.gift
    if offer.to and offer.awaits_target:
        waits = f"It needs a yes from {offer.to.name}'s player." + (
            " The GM agrees." if offer.gm_agreed else ""
        )
    else:
        waits = f"It happens when a GM accepts, or {text.when(offer.due or 0)}."
    return Card(
        f"{_giver(offer)} offers {_kind(offer)}:\n{text.quoted(offer.detail)}",
        [waits, "A veto needs no reason."],
        Tone.WAITING,
        [Button("accept-gift", [offer.id]), Button("veto", [offer.id])],
        about=offer.id,
        revises=True,
        gist=_offer_gist(offer),
        erasable=True,
    )


@deck.card
def given(event: GiftGiven) -> Card:
    offer, detail = event.gift, text.quoted(event.gift.detail)
    earned = (
        f" {_giver(offer)} earns a Gift Point, and has {event.balance}."
        if event.balance is not None
        else ""
    )
    return Card(
        f"It happens: {_kind(offer)}.{earned}\n{detail}",
        about=offer.id,
        revises=True,
        gist=f"It happens: {_kind(offer)}, from {_giver(offer)}.{earned}",
        erasable=True,
        story=f"{offer.giver_name or 'The GM'} gave {_kind(offer)}:\n\n{detail}",
    )


@deck.card
def vetoed(event: GiftVetoed) -> Card:
    return Card("A Gift was vetoed, and play goes on.", about=event.gift, quiet=True)


@deck.card
def dealt(event: PointsDealt) -> Card:
    held = text.dots(
        *(f"{text.user(player)} {points}" for player, points in event.balances.items())
    )
    return Card(f"Everyone gains a Gift Point, and now holds: {held}")


@deck.card
def changed(event: PointsChanged) -> Card:
    verb = "gains" if event.by > 0 else "loses" if event.granted else "spends"
    did = f"{verb} {names.counted(abs(event.by), 'Gift Point')}"
    why = "the GM's grant" if event.granted else event.reason
    return Card(f"{text.user(event.player)} {did} ({why}), and has {event.balance}.")


@deck.card
def point_offered(event: PointOffered) -> Card:
    line = f"{text.user(event.donor)} offers a Gift Point to save {event.who.name}'s check."
    return Card(line, buttons=[Button("take-point", [event.roll, event.donor])])


@deck.card
def shown(event: PointsShown) -> Card:
    held = [f"{name or text.user(player)} {points}" for player, name, points in event.balances]
    return Card(
        f"Gift Points: {text.dots(*held) or 'nobody has a seat yet'}", pager=Button("gift-points")
    )


@deck.card
def story_offered(event: StoryOffered) -> Card:
    return Card(
        f"{text.users(event.players)} can turn {STORY_POINT} Gift Points into a Story Point, "
        "with /gift story."
    )


@deck.card
def story_bought(event: StoryBought) -> Card:
    what = f"{event.trait.title()} gains “{event.added}”" if event.added else ""
    if event.replaced:
        what += f" in place of “{event.replaced}”"
    story = text.dots(f"{event.who.name} spends a Story Point: {event.why}", what)
    return Card(text.dots(story, f"{names.counted(event.balance, 'Gift Point')} left"), story=story)


def _offer_gist(offer: Gift) -> str:
    """Leaves out the detail, which may yet be vetoed."""
    if offer.to and offer.target_agreed:
        return f"{offer.to.name}'s player accepts {_giver(offer)}'s Gift."
    if offer.gm_agreed:
        return f"A GM accepts {_giver(offer)}'s Gift."
    return f"{_giver(offer)} offers {_kind(offer)}."


def _giver(offer: Gift) -> str:
    return text.user(offer.giver)


def _kind(offer: Gift) -> str:
    kind = "a Final Gift" if offer.parting else "a Gift" if offer.to else "a colour detail"
    return f"{kind} for {offer.to.name}" if offer.to else kind


COG = GiftCog

"""The one path for every change: lock, call a rule, commit, and only then talk to Discord."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

import discord
from sqlalchemy import Connection

from bot import announce
from bot.commit import Outcome, commit
from bot.reply import Interaction as Interaction
from bot.reply import Reply
from bot.ui import forms
from bot.ui.card import Card
from bot.ui.components import Address
from bot.ui.deck import Handler
from db import campaigns
from db.book import Book
from db.campaigns import Place
from rules.core.errors import Refusal
from rules.core.records import Event
from rules.core.table import Table

if TYPE_CHECKING:
    from bot.client import Chaplain

P = ParamSpec("P")
T = TypeVar("T")
Rule = Callable[Concatenate[Table, P], T]


class NoCampaign(Refusal):
    pass


async def turn(
    interaction: Interaction, rule: Rule[P, None], *args: P.args, **kw: P.kwargs
) -> None:
    def play(connection: Connection) -> Outcome:
        book, table = sit_down(interaction, connection, lock=True)
        rule(table, *args, **kw)
        return settle_up(interaction, book, table)

    await transact(interaction, play)


async def look(
    interaction: Interaction, view: Rule[P, Event], *args: P.args, **kw: P.kwargs
) -> None:
    """Show something, and change nothing."""
    Reply.to(interaction).keep_time()
    await show(
        interaction, interaction.client.deck.draw(await read(interaction, view, *args, **kw))
    )


async def read(interaction: Interaction, view: Rule[P, T], *args: P.args, **kw: P.kwargs) -> T:
    def run(connection: Connection) -> T:
        return view(sit_down(interaction, connection, lock=False)[1], *args, **kw)

    return await interaction.client.store.read(run)


async def show(interaction: Interaction, card: Card) -> None:
    reply = Reply.to(interaction)
    paging = reply.address is not None and reply.address.page is not None
    # A view may hold more for whoever turns the page than for whoever asked for it.
    if paging and (reply.on_private_card or not card.private):
        await reply.revise(card)
    else:
        await reply.send(card)


async def ask(
    interaction: Interaction,
    action: str,
    ids: Sequence[int],
    title: str,
    *fields: forms.Blank | forms.Pick,
) -> None:
    """Open a form, whose answers go to `action`."""
    address = Address(Reply.to(interaction).campaign, action, tuple(ids))
    await interaction.response.send_modal(forms.modal(address, title, fields))


def takes(rule: Callable[..., None]) -> Handler:
    """The action that takes a turn with a button's ids."""
    return lambda interaction, *ids: turn(interaction, rule, *ids)


def picks(rule: Callable[..., None]) -> Handler:
    """The action that takes a turn with a menu's ids, and then the number that was picked."""
    return lambda interaction, *ids: turn(interaction, rule, *ids, int(forms.picked(interaction)))


def shows(view: Callable[..., Event]) -> Handler:
    return lambda interaction, *ids: look(interaction, view, *ids)


async def background_turn(
    client: Chaplain, place: Place, rule: Rule[P, None], *args: P.args, **kw: P.kwargs
) -> None:
    """A turn that no person takes: a timer's, or a reaction's."""

    def play(connection: Connection) -> Outcome | None:
        if (book := campaigns.find(connection, place, lock=True)) is None:
            return None
        rule(table := client.table(book, None, place.channel), *args, **kw)
        return commit(book, table)

    if outcome := await client.store.write(play):
        client.follow_up(place.guild, outcome)


async def background_read(
    client: Chaplain, place: Place, view: Callable[[Table], list[T]]
) -> list[T]:
    def run(connection: Connection) -> list[T]:
        book = campaigns.find(connection, place, lock=False)
        return view(client.table(book, None, place.channel)) if book else []

    return await client.store.read(run)


# The parts of a turn, for the few commands that make, bind or erase whole campaigns.


async def transact(interaction: Interaction, play: Callable[[Connection], Outcome]) -> None:
    reply = Reply.to(interaction)
    reply.keep_time()
    outcome = await interaction.client.store.write(play)
    reply.campaign, place = outcome.campaign, place_of(interaction)
    try:
        await announce.outcome(reply, place._replace(campaign=outcome.campaign), outcome)
    finally:
        interaction.client.follow_up(place.guild, outcome)


def place_of(interaction: Interaction) -> Place:
    if interaction.guild_id is None:
        raise NoCampaign("Campaigns live in servers. Only /roll and /help work here.")
    channel, address = interaction.channel, Reply.to(interaction).address
    parent = channel.parent_id if isinstance(channel, discord.Thread) else 0
    campaign = address.campaign if address else 0
    return Place(interaction.guild_id, interaction.channel_id or 0, parent, campaign)


def sit_down(interaction: Interaction, connection: Connection, *, lock: bool) -> tuple[Book, Table]:
    place, reply = place_of(interaction), Reply.to(interaction)
    if (book := campaigns.find(connection, place, lock=lock)) is None:
        if place.campaign:
            raise NoCampaign("That moment has passed: its campaign has been deleted.")
        several = campaigns.in_guild(connection, place.guild)
        bind = ", or a GM can bring one here with /campaign bind" if several else ""
        raise NoCampaign(f"No campaign is played here. Start one with /campaign create{bind}.")
    reply.campaign, table = book.id, table_for(interaction, book)
    if reply.game:
        table.require_game(reply.game)
    return book, table


def table_for(interaction: Interaction, book: Book) -> Table:
    table = interaction.client.table(book, interaction.user.id, interaction.channel_id or 0)
    table.manager = interaction.permissions.manage_guild
    return table


def settle_up(interaction: Interaction, book: Book, table: Table) -> Outcome:
    typed = interaction.type is discord.InteractionType.application_command
    outcome = commit(book, table, interaction.id, typed)
    outcome.direct = [event for event in outcome.direct if table.may_see(event)]
    return outcome

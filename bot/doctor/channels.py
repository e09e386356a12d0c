"""The doctor's checks of what the bot may do where campaigns are played."""

import io
from collections.abc import Awaitable, Sequence
from itertools import groupby
from typing import TypeVar

import discord

from bot import permissions
from bot.doctor.report import Report
from db.campaigns import Place
from rules.core import names

T = TypeVar("T")
_UNSEEN = "the bot cannot see it. Give it View Channel there or, in a private thread, mention it."


async def check_campaigns(report: Report, client: discord.Client, places: Sequence[Place]) -> None:
    assert client.user is not None
    for id, here in groupby(places, key=lambda place: place.guild):
        try:
            guild = await client.fetch_guild(id, with_counts=False)
        except (discord.NotFound, discord.Forbidden):
            report.fail(
                f"Server {id}",
                "the bot is not in it, so its campaigns are erased after 30 days without use. "
                f"To keep them, invite it: {permissions.invite(client.application_id)}",
            )
            continue
        me = await guild.fetch_member(client.user.id)
        for place in here:
            if not place.channel:
                report.note(f"Campaign {place.campaign}", "no channel is bound to it.")
                continue
            subject = f"Campaign {place.campaign}, channel {place.channel}"
            if fault := await _fault_in(me, place.channel):
                report.fail(subject, fault)
            else:
                report.ok(subject, "the bot has every permission that it needs")


async def _fault_in(me: discord.Member, id: int) -> str:
    try:
        channel = await me.guild.fetch_channel(id)
        # A thread has its parent's permissions.
        if isinstance(channel, discord.Thread):
            held = (await me.guild.fetch_channel(channel.parent_id)).permissions_for(me)
        else:
            held = channel.permissions_for(me)
    except discord.NotFound:
        return "it has been deleted. A GM can give the campaign another with /campaign bind."
    except discord.Forbidden:
        return _UNSEEN
    lacking = permissions.lacking(held, channel)
    return f"in that channel's settings, give the bot {names.listed(lacking)}." if lacking else ""


async def round_trip(report: Report, client: discord.Client, id: int) -> None:
    """Does to one message all that play does to a card, and then deletes it."""

    async def attempt(verb: str, needs: str, request: Awaitable[T]) -> T | None:
        subject = f"Channel {id}, {verb}"
        try:
            result = await request
        except discord.NotFound:
            report.fail(subject, "Discord cannot find it. Use Copy Channel ID, in Developer Mode.")
        except discord.HTTPException as error:
            report.fail(subject, f"Discord refused ({error.text}). The bot needs {needs} there.")
        else:
            report.ok(subject, "done")
            return result
        return None

    posting = client.get_partial_messageable(id).send("Chaplain's doctor is trying this channel.")
    if not (message := await attempt("post", "View Channel and Send Messages", posting)):
        return
    reading = "Read Message History (and Connect, in a voice channel)"
    file = discord.File(io.BytesIO(b"Only a test.\n"), "doctor.txt")
    try:
        await attempt("react", f"Add Reactions and {reading}", message.add_reaction("✅"))
        await attempt("fetch", reading, message.fetch())
        embed = discord.Embed(description="This message is about to be deleted.")
        edited = await attempt("edit", "Embed Links", message.edit(embed=embed))
        if edited and not edited.embeds:
            report.fail(f"Channel {id}, embed", "it was dropped. The bot needs Embed Links there.")
        await attempt("attach", "Attach Files", message.add_files(file))
    finally:
        await attempt("delete", "View Channel", message.delete())

"""Channels that the bot cannot use, and servers that have its commands but not the bot."""

import pytest

from tests.process.fake import answer, until
from tests.process.party import Party
from tests.process.world import APPLICATION, Guild, snowflake

pytestmark = pytest.mark.asyncio(loop_scope="module")
_THINKING = 5


def told(party, words):
    """Waits for a private message."""
    return until(lambda: [m for m in party.channel.messages if m.private and words in m.text])


def erasure(host, party):
    return host.column("SELECT erase_at FROM campaigns WHERE guild = ?", party.channel.guild.id)[0]


@pytest.mark.parametrize(
    ("where", "warning"),
    [
        ("hidden", "I lack these permissions here: View Channel."),
        ("voice", "I lack these permissions here: Connect."),
        ("thread", "I am not in this private thread."),
    ],
)
async def test_a_gm_is_warned_at_create_and_bind(running, party, where, warning):
    fake, first = party.fake, party.channel
    options = {
        "hidden": {"denied": ("view_channel",)},
        "voice": {"denied": ("connect",), "voice": True},
        "thread": {"parent": first, "uninvited": True},
    }[where]
    party.channel = fake.channel(first.guild, **options)
    party.slash(party.gm, "campaign bind", campaign="The Long Road")
    assert await told(party, warning)
    party.channel = fake.channel(first.guild, **options)
    party.slash(party.gm, "campaign create", name="Another", rules="unsung")
    assert await told(party, warning)
    assert not [m for m in first.messages if "I lack" in m.text]


@pytest.mark.parametrize(("command", "news"), [("pause", "paused"), ("end", "payout")])
async def test_whoever_made_news_that_cannot_be_posted_is_told_in_private(party, command, news):
    party.fake.deny(party.channel, "view_channel")
    party.slash(party.gm, f"session {command}")
    (notice,) = await told(party, "The table has not seen this, so tell them")
    assert "I cannot see the channel" in notice.text
    assert news in notice.text.lower()


async def test_a_poll_in_a_voice_channel_blames_connect(running):
    party = await Party.found(running.fake, running.fake.server(voice=True))
    party.fake.react(await party.open_poll(), party.ben, 1)
    party.fake.deny(party.channel, "connect")
    party.fake.skip(minutes=10)
    assert await party.sees_in_time("I cannot read its reactions. I need Connect.")


async def test_commands_declare_their_installs_and_contexts(running):
    declared = {
        each["name"]: (each["contexts"], each["integration_types"])
        for each in running.fake.world.commands
    }
    assert declared.pop("roll") == declared.pop("help") == ([0, 1, 2], None)
    assert all(places == ([0], [0]) for places in declared.values())


async def test_a_server_without_the_bot_user_gets_the_invite_link_and_no_campaign(running):
    party = Party(running.fake, running.fake.channel(Guild(snowflake())))
    refusal = await answer(party.slash(party.gm, "campaign create", name="A", rules="unsung"))
    assert refusal.private
    assert f"oauth2/authorize?client_id={APPLICATION}&scope=bot" in refusal.text
    assert not running.column("SELECT id FROM campaigns WHERE guild = ?", party.channel.guild.id)


async def test_use_puts_erasure_off_and_an_invitation_ends_it(running, party):
    fake, guild = party.fake, party.channel.guild
    fake.kick(guild)
    first = await until(lambda: erasure(running, party))
    fake.skip(days=29)
    assert "invite me" in (await answer(party.award())).text
    await until(lambda: erasure(running, party) > first + 28 * 86400)
    assert (await answer(party.slash(party.gm, "campaign export"))).files

    assert guild.payload()["unavailable"] is False
    fake.invite(guild)
    await until(lambda: erasure(running, party) is None)
    fake.react(await party.open_poll(), party.ben, 1)
    fake.skip(minutes=10)
    assert await party.sees_in_time("Lapse is decided")


@pytest.mark.parametrize(
    ("command", "private"), [("campaign export", True), ("session recap", False)]
)
async def test_a_file_follows_a_defer_and_keeps_its_privacy(party, command, private):
    sent = await answer(asked := party.slash(party.gm, command))
    assert (asked.first_response, len(sent.files), sent.private) == (_THINKING, 1, private)

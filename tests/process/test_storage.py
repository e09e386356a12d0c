"""One running bot meets trouble with its database."""

import asyncio
import resource
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from tests.process.fake import answer, until
from tests.process.party import Party

pytestmark = pytest.mark.asyncio(loop_scope="module")


@contextmanager
def full_disk(bot):
    """No file of the bot's can be written, until the block ends."""
    pid, limit = bot.child.pid, resource.RLIMIT_FSIZE
    before = resource.prlimit(pid, limit, (0, resource.getrlimit(limit)[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, limit, before)


async def test_a_database_held_for_four_seconds_is_acknowledged_within_three(running, party):
    card = await party.play(party.ann, "roll", dice="1d6")
    with closing(sqlite3.connect(running.database, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        award, refused = party.award("Kit"), party.award("Nobody")
        click = party.fake.press(card, party.ann, "Brotherhood")
        assert "Kit Rank 1 · 1 kept" in await party.standing()
        await asyncio.sleep(4)
    assert all(interaction.delay < 3 for interaction in (award, refused, click))
    assert len(await party.sees("Kit earns")) == 1
    assert (await answer(refused)).private
    assert await answer(click) is card
    await until(lambda: award.original not in party.channel.messages)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process")
async def test_a_full_disk_gets_a_private_error_and_the_bot_recovers(running):
    party, bot = await Party.found(running.fake), running.processes[0]
    poll = await party.open_poll()
    party.fake.react(poll, party.ben, 1)
    with full_disk(bot):
        party.fake.skip(minutes=10)
        refusals = await asyncio.gather(*(answer(party.award()) for _ in range(5)))
        await until(lambda: "will be tried again" in bot.log)
    assert all(card.private and "could not save" in card.text for card in refusals)
    assert "Zeb earns" in (await answer(party.award())).text
    assert "Zeb Rank 1 · 2 kept" in await party.standing()
    assert len(await party.sees_in_time("Lapse is decided")) == 1


async def test_an_unreadable_campaign_stops_no_other_campaigns_timers(running):
    fake = running.fake
    broken, sound = await Party.found(fake), await Party.found(fake)
    for party in (broken, sound):
        fake.react(await party.open_poll(), party.ben, 1)
    ours = "campaign = (SELECT id FROM campaigns WHERE guild = ?)"
    running.column(f"UPDATE documents SET body = '{{' WHERE {ours}", broken.channel.guild.id)
    fake.skip(minutes=10)
    assert len(await sound.sees_in_time("Lapse is decided")) == 1
    assert (await answer(broken.award())).private
    running.column(f"DELETE FROM documents WHERE {ours}", broken.channel.guild.id)


async def test_a_backup_of_a_live_file_is_whole_and_holds_all_that_was_answered(running):
    party = await Party.found(running.fake)
    earlier = party.award()
    await answer(earlier)
    backup = await running.spawn("backup", "copy.db")
    while backup.child.returncode is None:
        await answer(party.award())
        await asyncio.sleep(0.01)
    assert await backup.ended() == 0, backup.log
    with closing(sqlite3.connect(running.folder / "copy.db")) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert (earlier.id,) in copy.execute("SELECT interaction FROM journal")
        torn = "head != (SELECT max(step) FROM journal WHERE campaign = id)"
        assert not copy.execute(f"SELECT id FROM campaigns WHERE {torn}").fetchall()

import asyncio

from tests.postgres import postgres_server, postgres_url  # noqa: F401
from tests.process.fake import answer, until
from tests.process.party import Party


async def test_two_processes_carry_on_from_a_copy_each_serving_only_its_shard(host, postgres_url):  # noqa: F811
    fake = host.fake
    alone = await host.start()
    even, odd = [await Party.found(fake, fake.server(shard, of=2)) for shard in (0, 1)]
    for party in (even, odd):
        fake.react(await party.open_poll(), party.ben, 2)
    await alone.stop()
    copy = await host.spawn("copy", postgres_url)
    assert await copy.ended() == 0, copy.log
    assert "Campaigns copied: 2" in copy.log

    fake.skip(minutes=10)
    asked = odd.channel.requests
    shared = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
    first = await host.start(SHARD_IDS="0", **shared)
    await even.sees("is closed")
    assert odd.channel.requests == asked
    second = await host.start(SHARD_IDS="1", **shared)
    await odd.sees("is closed")

    parties = [even, odd, await Party.found(fake, fake.server(1, of=2))]
    await asyncio.gather(*(answer(party.award()) for party in parties * 20))
    for party in parties:
        assert "Zeb Rank 1 · 21 kept" in await party.standing()
        await party.play(party.gm, "session end")
    await until(lambda: all(party.channel.saying("Brotherhood payout") for party in parties))
    for party in (even, odd):
        (verdict,) = party.channel.saying("Lapse is decided")
        assert f"by vote <@{party.ann}>\nHides" in verdict.text
    assert [await first.stop(), await second.stop()] == [0, 0]
    assert not first.errors + second.errors
    assert "Registered" not in second.log

"""One running bot meets what Discord does to bots: races, repeats, outages and refusals."""

import asyncio
import re

import pytest

from tests.process.fake import answer, until
from tests.process.party import SHEET, Party
from tests.process.rest import RESET, RESET_AFTER, Delay
from tests.process.world import snowflake

pytestmark = pytest.mark.asyncio(loop_scope="module")
OWED = "SELECT id FROM cards WHERE channel = ? AND due NOTNULL"


async def fill_pool(party, dice):
    await asyncio.gather(*(answer(party.award()) for _ in range(dice)))
    await party.play(party.ann, "brotherhood pool", dice=dice)


async def granted(interactions):
    return [card for card in await asyncio.gather(*map(answer, interactions)) if not card.private]


async def refused(host, party):
    query = "SELECT DISTINCT failure FROM cards WHERE failure NOTNULL AND message ISNULL"
    return await until(lambda: host.column(f"{query} AND channel = ?", party.channel.id))


async def test_a_double_click_spends_one_die(party):
    await fill_pool(party, 3)
    card = await party.play(party.ann, "roll", dice="1d6")
    assert await granted([party.fake.press(card, party.ann, "Brotherhood") for _ in "12"]) == [card]
    assert "Pool: 2 dice" in await party.standing()


async def test_sixty_draws_at_once_get_exactly_the_fifty_dice_of_the_pool(party):
    await fill_pool(party, 50)
    players = [*party.players.values()] * 20
    draws = await granted([party.slash(who, "brotherhood spend", dice=1) for who in players])
    assert sorted(int(card.text.split("Pool ")[1]) for card in draws) == list(range(50))


async def test_a_refusal_or_a_repeat_amid_simultaneous_commands_spoils_none_of_the_others(party):
    await answer(repeated := party.award("Kit"))
    awards = []
    for name in ("Zeb", "Nobody") * 10:
        awards.append(party.award(name))
        party.fake.deliver(repeated)
    assert len(await granted(awards)) == 10
    standing = await party.standing()
    assert "Zeb Rank 1 · 11 kept" in standing
    assert "Kit Rank 1 · 2 kept" in standing


async def test_ending_a_session_twice_at_once_pays_once(party):
    await fill_pool(party, 3)
    assert len(await granted([party.slash(party.gm, "session end") for _ in "12"])) == 1
    assert len(await party.sees("Brotherhood payout")) == 1
    assert "Zeb Rank 1 · 100 XP" in await party.standing()


async def test_a_repeated_interaction_is_applied_and_shown_once(party):
    award = party.fake.deliver(party.award(dice=2))
    await answer(award)
    party.fake.deliver(award)
    await answer(party.award("Kit"))
    assert "Zeb Rank 1 · 3 kept" in await party.standing()
    assert len(party.channel.saying("Zeb earns")) == 1


async def test_a_command_missed_while_disconnected_is_answered_after_a_resume(party):
    gateway = party.fake.gateway
    logins, resumes = gateway.logins, gateway.resumes
    gateway.cut(resumable=True)
    assert "Zeb earns" in (await answer(party.award())).text
    assert (gateway.logins, gateway.resumes) == (logins, resumes + 1)


async def test_a_vote_missed_before_a_fresh_login_closes_its_poll_early(party):
    poll, fake = await party.open_poll(), party.fake
    logins = fake.gateway.logins
    fake.gateway.cut(resumable=False)
    for voter in (party.gm, party.ben, party.cal):
        fake.react(poll, voter, 2)
    await until(lambda: fake.gateway.logins > logins)
    fake.skip(seconds=31)
    assert "Hides" in (await party.sees_in_time("Lapse is decided"))[0].text


async def test_a_removal_missed_before_a_fresh_login_is_noticed(running, party):
    party.fake.gateway.cut(resumable=False)
    party.fake.kick(party.channel.guild)
    query = "SELECT guild FROM campaigns WHERE erase_at IS NOT NULL"
    assert await until(lambda: running.column(query)) == [party.channel.guild.id]


@pytest.mark.parametrize("mishap", [429, 500, 503, RESET, RESET_AFTER])
async def test_a_payout_is_posted_once_and_in_order_whatever_befalls_the_send(party, mishap):
    party.channel.mishaps = [mishap]
    await party.play(party.gm, "session end")
    await until(lambda: not party.channel.mishaps)
    await party.play(party.gm, "session pause")
    party.fake.skip(seconds=2)
    (paused,) = await party.sees("every clock has stopped")
    (payout,) = party.channel.saying("Brotherhood payout")
    assert payout.id < paused.id


@pytest.mark.parametrize("mishap", [429, RESET, 404])
async def test_a_saved_result_is_shown_even_if_its_answer_fails(party, mishap):
    party.award().mishaps = [mishap]
    assert len(await party.sees("Zeb earns")) == 1
    assert "Zeb Rank 1 · 2 kept" in await party.standing()


async def test_votes_count_past_the_first_hundred_reactions_and_as_super_reactions(party):
    poll, fake = await party.open_poll(), party.fake
    for spectator in range(1000, 1250):  # Their ids are listed before any player's.
        fake.react(poll, spectator, 2)
    fake.react(poll, party.gm, 1)
    fake.react(poll, party.ben, 2)
    fake.react(poll, party.cal, 2, burst=True)
    fake.skip(minutes=10)
    assert (
        f"by vote <@{party.ann}>\nHides" in (await party.sees_in_time("Lapse is decided"))[0].text
    )


async def test_a_poll_in_an_archived_thread_is_decided_and_closed(party):
    party.channel = party.fake.channel(party.channel.guild, parent=party.channel)
    poll = await party.open_poll()
    party.fake.react(poll, party.ben, 1)
    party.channel.archived = True
    party.fake.skip(minutes=10)
    assert await party.sees_in_time("is closed") == [poll]
    assert "Runs" in (await party.sees("Lapse is decided"))[0].text


async def test_a_poll_that_is_decided_during_a_slow_edit_is_closed_in_its_archived_thread(party):
    party.channel = party.fake.channel(party.channel.guild, parent=party.channel)
    poll = await party.open_poll()
    party.fake.react(poll, party.ben, 1)
    poll.mishaps = [slow := Delay()]
    await party.play(party.ben, "lapse propose", action="Freezes")
    await until(slow.begun.is_set)
    party.channel.archived = True
    await party.sees_in_time("Lapse is decided")
    slow.over.set()
    assert await party.sees("is closed") == [poll]


async def test_a_pause_does_not_wait_for_the_board(party):
    (board,) = party.channel.saying("📋 The Long Road")
    board.mishaps = [hung := Delay()]
    await answer(party.award())
    await until(lambda: hung.begun.is_set() or party.fake.skip(seconds=1))
    await party.play(party.gm, "session pause")
    async with asyncio.timeout(5):
        await party.sees("paused")
    hung.over.set()


@pytest.mark.parametrize("to_a_press", [True, False])
async def test_a_hung_answer_holds_up_no_press_on_another_card(party, to_a_press):
    first, second = [
        await party.play(party.gm, "check", trait="sense", character=name)
        for name in ("Zeb", "Kit")
    ]
    asked = (
        party.fake.press(first, party.ann, "Roll")
        if to_a_press
        else party.slash(party.gm, "check", trait="guts", character="Mara")
    )
    asked.mishaps = [hung := Delay()]
    await until(hung.begun.is_set)
    async with asyncio.timeout(5):
        await answer(party.fake.press(second, party.cal, "Roll"))
    assert "Roll" not in second.buttons
    hung.over.set()


async def test_a_reply_that_discord_took_without_saying_so_is_not_posted_again(running, party):
    party.award().mishaps = [RESET_AFTER]
    await party.sees("Zeb earns")
    await party.fake.skip_until(lambda: not running.column(OWED, party.channel.id))
    assert len(party.channel.saying("Zeb earns")) == 1


async def test_a_deleted_poll_is_posted_again(party):
    party.fake.delete_message(await party.open_poll())
    assert "Hides" in (await party.sees("What do they do?"))[0].text


async def test_a_poll_whose_channel_is_deleted_can_go_on_in_another(running, party):
    await party.open_poll()
    party.fake.delete_channel(party.channel)
    party.fake.skip(minutes=10)
    assert await refused(running, party) == ["the channel is gone"]
    party.channel = party.fake.channel(party.channel.guild)
    assert "Its channel has been deleted" in (await answer(party.slash(party.gm, "history"))).text
    await party.play(party.gm, "lapse repost")
    (poll,) = await party.sees("What do they do?")
    await until(lambda: poll.reactors("2\ufe0f\u20e3"))
    party.fake.react(poll, party.ben, 1)
    party.fake.skip(minutes=10)
    assert "Runs" in (await party.sees_in_time("Lapse is decided"))[0].text


async def test_a_forbidden_message_is_seldom_tried_again_and_is_kept_for_the_gm(running, party):
    await until(lambda: party.channel.requests == 2)  # The board is posted, and pinned.
    party.channel.refusal, party.channel.requests = (403, 50013), 0
    await party.play(party.gm, "session end")
    assert await refused(running, party) == ["I may not send messages there"]
    await a_day_passes(party.fake)
    # Two tries each of the payout, the board and the card that dealt the dice, and one search.
    assert party.channel.requests <= 3 * 2 + 1
    status = await party.play(party.gm, "session status")
    party.channel.refusal = None
    party.fake.press(status, party.gm, "Send them here")
    assert len(await party.sees("Brotherhood payout")) == 1


async def test_a_poll_that_cannot_be_read_is_not_asked_for_endlessly(running, party):
    await party.open_poll()
    party.channel.refusal = 403, 50001
    party.fake.skip(minutes=10)
    await refused(running, party)
    await a_day_passes(party.fake)
    asked = party.channel.requests
    await a_day_passes(party.fake)
    # One more try of each card that is owed, and for a post the search that comes first.
    assert party.channel.requests <= asked + 2 * len(running.column(OWED, party.channel.id))


async def a_day_passes(fake):
    """Returns once the bot has served another campaign's timer, a day from now."""
    witness = await Party.found(fake)
    await witness.open_poll()
    fake.skip(days=1)
    await witness.sees("Time is up")


@pytest.mark.parametrize("mishaps", [[], [429], [429] * 6, [500]], ids=str)
async def test_four_presses_at_once_on_one_card_lose_nothing_and_the_last_state_shows(
    party, mishaps
):
    fake, four = party.fake, party.players | {"Doc": snowflake()}
    await party.play(four["Doc"], "character create", name="Doc", stats=SHEET)
    await party.play(four["Doc"], "session join")
    card = await party.play(party.gm, "check", trait="sense", modifier=-20, character="everyone")
    card.mishaps = [*mishaps]

    presses = [fake.press(card, player, "Roll") for player in four.values()]
    presses[-1].mishaps = [*mishaps]
    await until(lambda: fake.skip(seconds=1) or "waiting for" not in card.text)
    still_open = [
        player for name, player in four.items() if f"{name} fails" in card.text.partition("\n")[2]
    ]
    for player in still_open:
        fake.press(card, player, "Accept")
    await until(lambda: fake.skip(seconds=1) or "Accept" not in card.buttons)

    assert sorted(
        re.findall(r"(\w+) (?:passes|fails) Sense · \d+ against 1$", card.text, re.M)
    ) == sorted(four)
    assert party.channel.saying(" Sense · ") == [card]
    assert not [message for message in party.channel.messages if message.private]

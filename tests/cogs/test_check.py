from tests.sim import EVEN, ZEB


async def test_a_check_opens_with_a_line_that_is_enough_by_itself(sim):
    await sim.found("unsung", Zeb=ZEB)
    (card,) = await sim.slash(sim.ann, "check", trait="meat", modifier=-5, faces=[6])
    assert card.line == "Zeb · Meat 7 · rolled 6 · success (degree 6)"
    assert card.body == "Meat 12 − 5 GM = 7 · odds 35%"


async def test_a_call_pings_its_player_and_only_they_or_a_gm_may_answer(sim):
    await sim.found("unsung", Zeb=ZEB, Mara=EVEN)
    (call,) = await sim.slash(sim.gm, "check", trait="guts", character="zeb")
    assert call.pings == {sim.ann.id}
    assert call.buttons == ["Roll", "Instinct first", "Cancel"]
    assert "waiting on Zeb" in (await sim.press(sim.ben, "Roll")).refusal
    await sim.restart()
    assert "Guts 15 · rolled 15 · success" in await sim.press(sim.ann, "Roll", faces=[15])
    assert sim.newest(sim.ann, lambda seen: seen.id == call.id).buttons == []


async def test_an_open_roll_settles_when_its_wait_ends(sim):
    await sim.found("unsung", Zeb=ZEB)
    await sim.slash(sim.gm, "session start")
    (card,) = await sim.slash(sim.ann, "lapse check", faces=[9])
    assert card.buttons == ["Gift Point", "Brotherhood", "Accept", "Carry"]
    assert not await sim.wait(119)
    assert "Zeb Lapses" in await sim.wait(1)
    assert sim.newest(sim.ann, lambda seen: seen.id == card.id).buttons == ["Carry"]

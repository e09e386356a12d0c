"""The Unsung demo: three soldiers, a ridge, and a prisoner whom they cannot take along."""

from bot.demo.stage import Stage

WELCOME = (
    "**Welcome.** You are Red, who plays Zeb. Press **Roll** or **My turn**, or vote on Mara's "
    "Lapse above. Switch the viewer to be the GM."
)
_CODES = {
    "Zeb": "Nobody gets left behind",
    "Mara": "Never harm a prisoner",
    "Doc": "Treat whoever bleeds",
}
ONE, TWO = "1\ufe0f\u20e3", "2\ufe0f\u20e3"


async def set_up(stage: Stage) -> None:
    gm = stage.gm
    await stage.type(gm, "campaign create", name="Hollow Ridge", rules="unsung")
    await stage.type(gm, "campaign set", setting="buffy", value="on")
    soldiers = {
        "Zeb": "sense 8, savvy 7, guts 15 (Steely), meat 12, responsibility 8, instinct (Feral), "
        "dexterity 4, perception 3, gun fu 4, notice 3",
        "Mara": "sense 12 (Sharp-eyed), savvy 9, guts 12, meat 10, responsibility 7, "
        "dexterity 3, perception 4, gun fu 3, notice 4",
        "Doc": "sense 9, savvy 14 (Field medic), guts 6, meat 8, responsibility 13, "
        "constitution 3, sports 3, doctor 5",
    }
    for player, (name, stats) in zip(stage.people[1:], soldiers.items(), strict=True):
        await stage.type(player, "character create", name=name, stats=stats, code=_CODES[name])
    await stage.type(gm, "threat add", name="Night raiders", combat=7, minions=8, garrison=6)
    await stage.type(gm, "campaign set", setting="buffy", value="off")
    await stage.type(gm, "brotherhood month", months=2)
    await stage.type(gm, "session start")
    for player in stage.people[1:]:
        await stage.press(player, "Pool all")


async def opening(stage: Stage) -> None:
    gm = stage.gm
    await stage.type(stage.green, "lapse check", reason="the prisoner", give_in=True)
    await _propose(stage)
    await stage.type(gm, "board")
    stage.say(WELCOME)
    await stage.type(gm, "check", trait="guts", character="Zeb", reason="cross the open road")
    await stage.tidy()


async def evening(stage: Stage) -> None:
    gm, red, green, blue = stage.people
    await stage.type(
        green, "check", trait="sense", descriptor="Sharp-eyed", reason="find the sniper"
    )
    await stage.press_if_offered(green, "Accept")
    await stage.type(gm, "currency carry", source="Mara", to="Zeb")
    await stage.type(
        gm, "check", trait="guts", character="Zeb", modifier=-5, reason="rush the barn"
    )
    await stage.press(red, "Roll")
    await stage.press_if_offered(red, "Brotherhood")
    await stage.press_if_offered(red, "Gift Point")

    await stage.type(blue, "gift give", detail="The sniper is a boy of fifteen.", to="Mara")
    await stage.press(green, "Accept")
    await stage.press(gm, "Accept")
    await lapse(stage)
    poll = stage.showing(gm, "Propose")
    assert poll is not None
    for voter, emoji in ((red, ONE), (blue, TWO), (gm, ONE)):
        await stage.react(voter, poll, emoji)
    await stage.wait(31)
    await stage.fill(green, "Narrate", text="She ties the knot twice, and does not look back.")

    await stage.type(gm, "campaign set", setting="buffy", value="on")
    await stage.type(red, "patrol")
    await stage.press_if_offered(red, "Accept")
    await _firefight(stage)
    await stage.type(gm, "brotherhood award", character="Doc", dice=2, reason="under fire, twice")
    await stage.press(blue, "Pool all")
    await stage.type(gm, "session end")
    await stage.press_if_offered(green, "Roll")
    await stage.press_if_offered(green, "Accept")


async def lapse(stage: Stage) -> None:
    gm, green = stage.gm, stage.green
    while not stage.showing(gm, "Propose"):
        await stage.type(gm, "lapse check", character="Mara", modifier=-3, reason="the prisoner")
        await stage.press(green, "Roll")
        await stage.press_if_offered(green, "Accept")
    await _propose(stage)


async def _propose(stage: Stage) -> None:
    await stage.fill(stage.red, "Propose", action="She leaves him tied up in the snow")
    await stage.fill(stage.blue, "Propose", action="She makes him walk ahead through the mines")


async def _firefight(stage: Stage) -> None:
    gm, red, _, blue = stage.people
    await stage.type(gm, "battle start")
    await stage.type(red, "battle attack", target="the machine gun", weapon="rifle", instinct=True)
    await stage.press_if_offered(red, "Take the bonus")
    await stage.press_if_offered(red, "Accept")
    await stage.type(gm, "battle hit", weapon="pistol", character="Zeb")
    await stage.press_if_offered(red, "Gift Point")
    await stage.press_if_offered(red, "Accept")
    await stage.type(gm, "battle end")
    await stage.press(blue, "First aid")
    await stage.pick(blue, "Zeb")
    await stage.press(gm, "Resolve")
    while await stage.press_if_offered(gm, "Accept"):
        pass

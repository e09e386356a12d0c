"""The Buffy demo: Port Sorrow, where the tide brings things back."""

from bot.demo.stage import Stage

WELCOME = (
    "**Welcome.** You are Red, who plays Jo. Press **My turn** to spend your Saturday. Switch the "
    "viewer to be another hero, or the GM."
)


async def set_up(stage: Stage) -> None:
    gm = stage.gm
    await stage.type(gm, "campaign create", name="Port Sorrow", rules="buffy")
    await stage.type(gm, "campaign set", setting="start_date", value="1998-10-24")
    heroes = {
        "Jo": "str 5, dex 5, con 4, per 3, kung fu 4, getting medieval 3, acrobatics 3, notice 3, "
        "hard to kill 2",
        "Milo": "int 5, per 4, wil 4, knowledge 4, occultism 4, languages 3, sorcery 1, "
        "occult library 2",
        "Ms Adler": "int 4, per 4, science 4, influence 3, crime 2, income 1, contacts 2, "
        "job (Science; Computers)",
    }
    for player, (name, stats) in zip(stage.people[1:], heroes.items(), strict=True):
        await stage.type(player, "character create", name=name, stats=stats)
    crew = {"combat": 8, "minions": 9, "garrison": 6, "life_points": 12, "damage": 10, "clock": 14}
    await stage.type(gm, "threat add", name="The Drowned Crew", **crew)
    lore = "They cannot cross a line of dry salt."
    await stage.type(gm, "threat lore", threat="The Drowned Crew", at=3, text=lore)
    about = "Keeps the lighthouse, and its log of things that came ashore"
    await stage.type(gm, "npc add", name="Old Tam", adult=True, about=about, skill="Notice")
    await stage.type(
        gm, "npc perk", npc="Old Tam", step=2, text="The log", kind="library", amount=3
    )
    await stage.type(gm, "npc generate", count=11)
    await stage.type(gm, "spell edit", spell="Soothe the Savage Beast", known=True)
    await stage.type(gm, "award", xp=8, cash=150)


async def opening(stage: Stage) -> None:
    await stage.type(stage.green, "downtime research")
    stage.say(WELCOME)
    await stage.type(stage.gm, "board")
    await stage.tidy()


async def evening(stage: Stage) -> None:
    gm, red, green, blue = stage.people
    await stage.type(green, "downtime research")
    await stage.type(red, "downtime status")
    await stage.press(red, "Patrol")
    await stage.press_if_offered(red, "Research")
    await stage.press_if_offered(red, "Accept")
    await stage.press(green, "Research")
    await stage.pick(green, "The Drowned Crew")
    await stage.press_if_offered(green, "Accept")
    await stage.press(blue, "Hang out")
    await stage.pick(blue, "Old Tam")
    await stage.type(blue, "npc show", npc="Old Tam")
    await stage.type(red, "downtime train", trait="Acrobatics")
    await stage.type(green, "spell cast", spell="Soothe the Savage Beast", quick=True)
    await stage.type(red, "fight attack", manoeuvre="Kick", target="The Drowned Crew")
    await stage.type(gm, "downtime advance")
    await stage.press(gm, "Advance")

"""How long each command holds the event loop, in campaigns of ten times the usual size."""

from benchmarks import load, mixes, seeding
from tests.process.fake import answer
from tests.process.party import SHEET, Party
from tests.process.world import snowflake

CHARACTERS, THREATS, NPCS = 50, 30, 200
SESSION_STEPS, STEPS = 3_000, 60_000
_SUBCOMMAND = 1
_LAST = ("session end", "campaign delete")


async def measure(host):
    """Returns, for each command, the longest that another server had to wait while it ran."""
    bystander, waits = await Party.found(host.fake), {}

    async def watch(name, interaction):
        while not interaction.answered.is_set():
            await probe(name)
        await probe(name)
        return interaction.answer

    async def probe(name):
        asked = host.fake.suggest(bystander.channel, bystander.gm, "character show", character="")
        await answer(asked)
        waits[name] = max(waits.get(name, 0), asked.delay)

    for party in (await _unsung(host), await _buffy(host)):
        for name, interaction in _commands(party):
            await watch(name, interaction)
    return waits


async def _unsung(host):
    party = await _crowded(host, "unsung", SHEET)
    await _age(host, party, mixes.unsung(party))
    return party


async def _buffy(host):
    party = await _crowded(host, "buffy", "student")
    await party.play(party.gm, "npc generate", count=NPCS)
    for number in range(THREATS):
        threat = {"name": f"Threat {number}", "combat": 12, "minions": 20, "clock": 400}
        await answer(party.slash(party.gm, "threat add", **threat))
    await _age(host, party, mixes.buffy(party))
    return party


async def _crowded(host, rules, stats):
    party = await Party.found(host.fake, rules=rules, stats=stats)
    for number in range(CHARACTERS - len(party.players)):
        await party.play(snowflake(), "character create", name=f"Hero {number}", stats=stats)
    await party.play(party.gm, "session end")
    await party.play(party.gm, "session start")
    return party


async def _age(host, party, mix):
    for _ in range(600):
        await load.step(mix)
    await seeding.age(host, party, STEPS, SESSION_STEPS)


def _commands(party):
    """Yields the heavy commands with their buttons, and every command that needs no option."""
    fake, gm = party.fake, party.gm
    yield "campaign export", (export := party.slash(gm, "campaign export"))
    (file,) = export.answer.files.values()
    yield "campaign import", fake.upload(fake.server(), gm, "campaign import", file)
    for command, options, button in [
        ("check", {"trait": "guts", "character": "everyone"}, ""),
        ("task", {"attribute": "Perception", "character": "everyone"}, ""),
        ("downtime advance", {"days": 365}, "Advance"),
        ("undo", {"steps": 200}, "Undo"),
    ]:
        yield command, (asked := party.slash(gm, command, **options))
        if button in asked.answer.buttons:
            yield command, fake.press(asked.answer, gm, button)
    for command in sorted(_without_options(fake.world.commands), key=_LAST.__contains__):
        yield command, party.slash(gm, command)
        if command == "session pause":
            yield "session resume", party.slash(gm, "session resume")


def _without_options(commands, parent=""):
    for command in commands:
        name, options = f"{parent} {command['name']}".strip(), command.get("options", [])
        if any(option["type"] == _SUBCOMMAND for option in options):
            yield from _without_options(options, name)
        elif not any(option.get("required") for option in options):
            yield name

"""What tables do. Each mix is a run of interactions, each answered before the next."""

from itertools import cycle, islice


def unsung(party, turns=None):
    """Rolls, their buttons, the Pool, two looks at the books, and now and then a Lapse."""
    for turn, (name, player) in enumerate(islice(cycle(party.players.items()), turns)):
        yield from _rolled(party, player, "check", trait="guts", reason="Holding the line")
        yield party.award(name, 1, reason="Carried the wounded")
        yield party.slash(player, "brotherhood pool", dice=1)
        yield party.slash(player, "character show")
        yield from _rolled(party, player, "check", trait="sense", modifier=-2)
        yield (roll := party.slash(player, "roll", dice="2d6+1"))
        yield party.fake.press(roll.answer, player, "Brotherhood")
        yield party.slash(player, "brotherhood status")
        if turn % 6 == 5:
            yield party.slash(player, "lapse check", give_in=True)
            yield party.slash(party.gm, "lapse propose", action="Runs for the trees")
            yield party.slash(party.gm, "lapse close", choice="1")


def evening(party):
    """Twice a call on everyone and two turns each, and then the session's end."""
    for _ in range(2):
        yield party.slash(party.gm, "check", trait="sense", character="everyone")
        for label in ("Roll", "Accept"):
            for name, player in party.players.items():
                cards = [card for card in party.channel.saying(name) if label in card.buttons]
                if cards:
                    yield party.fake.press(cards[-1], player, label)
        yield from unsung(party, turns=6)
    yield party.slash(party.gm, "session end")


def buffy(party):
    """Tasks and sheets, which both look for the perks that NPCs give."""
    for name, player in cycle(party.players.items()):
        yield from _rolled(party, player, "task", attribute="Dexterity", skill="Acrobatics")
        yield party.slash(party.gm, "award", character=name, xp=1)
        yield party.slash(player, "character show")
        yield from _rolled(party, player, "task", attribute="Perception", skill="Notice")
        yield party.slash(player, "downtime status")


def pings(party):
    while True:
        yield party.slash(party.gm, "ping")


def _rolled(party, player, command, **options):
    yield (roll := party.slash(player, command, **options))
    if "Accept" in roll.answer.buttons:
        yield party.fake.press(roll.answer, player, "Accept")

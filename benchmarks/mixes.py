"""What tables do. Each mix is a run of interactions, each answered before the next."""

from itertools import cycle


def unsung(party):
    """Rolls, their buttons, the Pool, two looks at the books, and now and then a Lapse."""
    for turn, (name, player) in enumerate(cycle(party.players.items())):
        yield from _rolled(party, player, "check", trait="guts", reason="Holding the line")
        yield party.award(name, 1, reason="Carried the wounded")
        yield party.slash(player, "brotherhood pool", dice=1)
        yield party.slash(player, "character show")
        yield from _rolled(party, player, "check", trait="sense", modifier=-2)
        yield (roll := party.slash(player, "roll", dice="2d6+1"))
        yield party.fake.press(roll.answer, player, "Brotherhood")
        yield party.slash(player, "brotherhood status")
        if turn % 6 == 5:
            yield from _lapse(party, player)


def evening(party):
    """Four acts, each with two rolls called of everyone and a turn for each player, and two Lapses.

    Where a card offers a button, the player presses it.
    """
    for act in range(4):
        yield party.slash(party.gm, "check", trait="sense", character="everyone")
        yield from _pressed_by_all(party)
        yield party.slash(party.gm, "check", trait="savvy", character="everyone")
        yield from _pressed_by_all(party)
        for name, player in party.players.items():
            yield from _rolled(party, player, "check", trait="guts", reason="Holding the line")
            yield (award := party.award(name, 1, reason="Carried the wounded"))
            if "Pool one" in award.answer.buttons:
                yield party.fake.press(award.answer, player, "Pool one")
            else:
                yield party.slash(player, "brotherhood pool", dice=1)
        if act % 2:
            yield from _lapse(party, party.ann)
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


def _lapse(party, player):
    yield party.slash(player, "lapse check", give_in=True)
    yield party.slash(party.gm, "lapse propose", action="Runs for the trees")
    yield party.slash(party.gm, "lapse close", choice="1")


def _pressed_by_all(party):
    """Everyone answers a call. Their next roll accepts the result."""
    for player in party.players.values():
        *_, call = (card for card in party.channel.messages if "Roll" in card.buttons)
        yield party.fake.press(call, player, "Roll")


def _rolled(party, player, command, **options):
    yield (roll := party.slash(player, command, **options))
    if "Accept" in roll.answer.buttons:
        yield party.fake.press(roll.answer, player, "Accept")

"""The plan as a table: a turn and the stored cards go in, and messages come out."""

import pytest

from bot.delivery.message import Message, Part
from bot.delivery.plan import Press, Turn, plan
from bot.ui import text
from bot.ui.card import Button, Card
from rules.core.records import Event

HERE, ELSEWHERE = (1, 10), (1, 11)


class Said(Event, stored=False):
    line: str
    about: int = 0
    scene: int = 0
    open: bool = False
    revises: bool = False
    quiet: bool = False


class Urgent(Said, stored=False):
    must_be_seen = True


def draw(event):
    buttons = [Button("accept", [event.about])] if event.open else []
    how = event.model_dump(include={"about", "scene", "revises", "quiet", "pings"})
    return Card(event.line, buttons=buttons, private=event.secret, **how)


OPEN = Said(line="open", about=5, scene=5, open=True)
SETTLED = Said(line="settled", about=5, scene=5, quiet=True)
BOOSTED = Said(line="boosted", about=5, scene=5, open=True, revises=True)
DOWN, SECRET = Said(line="down", scene=5), Said(line="secret", secret=True)
NEWS, PAYOUT = Said(line="news"), Urgent(line="payout")
PINGING = Said(line="your turn", about=6, scene=5, open=True, pings=[7])


def planned(events, origin, *, live=(), stored=True, sees=True, **more):
    """Each way out that is used, with the text and the number of buttons of its messages."""
    cards = [Message([Part(OPEN, 5, 5, "live")], posted=HERE)] if stored else []
    waits = {event.about: event for event in live}
    turn = Turn(events, origin, lambda part: waits.get(part.about), lambda event: sees, **more)
    made = plan(turn, cards, draw)
    ways = {
        "pressed": [made.pressed] if made.pressed else [],
        "replies": made.replies,
        "queued": made.queued,
        "edits": [each for each in made.updated if each.stale and each is not made.pressed],
    }
    shown = {
        way: [summary(each.card(draw)) for each in found] for way, found in ways.items() if found
    }
    return shown | ({"disarm": True} if made.disarm else {})


def summary(card):
    words = text.for_discord(card.line).replace("-# ", "").replace("\n", "/")
    return words + (" []" if card.buttons else "") + (" (private)" if card.private else "")


@pytest.mark.parametrize(
    ("events", "origin", "state", "expected"),
    [
        ([NEWS, NEWS], "command", {"live": [OPEN]}, {"replies": ["news/news"]}),
        ([NEWS], "background", {"live": [OPEN]}, {"queued": ["news"]}),
        (
            [NEWS, PAYOUT, NEWS],
            "command",
            {"live": [OPEN]},
            {"replies": ["news"], "queued": ["payout/news"]},
        ),
        (
            [SECRET, NEWS],
            "command",
            {"stored": False},
            {"replies": ["secret (private)"], "queued": ["news"]},
        ),
        ([SECRET, NEWS], "form", {"stored": False}, {"replies": ["secret (private)", "news"]}),
        ([SECRET], "command", {"stored": False, "sees": False}, {}),
        ([SECRET], "background", {"stored": False}, {}),
        ([BOOSTED], Press(HERE), {"live": [BOOSTED]}, {"pressed": ["boosted []"]}),
        (
            [BOOSTED],
            "command",
            {"live": [BOOSTED]},
            {"replies": ["boosted []"], "edits": ["boosted"]},
        ),
        ([SETTLED, DOWN], Press(HERE), {}, {"pressed": ["settled/down"]}),
        ([SETTLED, DOWN], "background", {}, {"edits": ["settled/down"]}),
        ([SETTLED, DOWN], "command", {}, {"replies": ["down"], "edits": ["settled"]}),
        (
            [SETTLED, PINGING],
            Press(HERE),
            {"live": [PINGING]},
            {"pressed": ["settled"], "replies": ["your turn []"]},
        ),
        ([OPEN, SETTLED], "command", {"stored": False}, {"replies": ["settled"]}),
        ([SETTLED], "background", {"stored": False}, {}),
        ([], "background", {"live": [BOOSTED]}, {"edits": ["boosted []"]}),
        ([], "background", {}, {"edits": ["open/This is over."]}),
        ([], "background", {"undoing": True}, {"edits": ["open/This was undone."]}),
        ([SETTLED], Press(HERE, about=5), {"stored": False}, {"pressed": ["settled"]}),
        (
            [NEWS],
            Press(HERE, about=5),
            {"stored": False, "ended": [5]},
            {"replies": ["news"], "disarm": True},
        ),
        (
            [SETTLED],
            Press(ELSEWHERE, True, 5),
            {},
            {"pressed": ["settled (private)"], "edits": ["settled"]},
        ),
        ([NEWS], Press(ELSEWHERE, True), {"live": [OPEN]}, {"replies": ["news"], "disarm": True}),
        (
            [BOOSTED.model_copy(update={"secret": True})],
            Press(HERE, about=5),
            {"live": [OPEN]},
            {"replies": ["boosted [] (private)"]},
        ),
    ],
)
def test_each_event_takes_the_right_way_out(events, origin, state, expected):
    assert planned(events, origin, **state) == expected

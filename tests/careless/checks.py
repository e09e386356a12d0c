"""What must hold after every step of random play."""

import json
import re

from bot.ui import text
from bot.ui.deck import STAND_IN
from db import campaigns
from rules.brotherhood.pool import Pool, Soldier
from rules.core.archive import exporting
from rules.core.campaigns import board
from rules.core.engine import hiding, waits
from rules.core.engine.timers import Timer
from rules.core.engine.waits import Wait
from rules.core.records import Document
from rules.games import RULEBOOK
from rules.unsung.gifts.gift_points import GiftPoints
from rules.unsung.gifts.giving import Gift
from tests.rules.core import moving

# Undo and import restart a wait, and a call or an open roll reads the sheets again as it is shown.
RESTARTED = {
    "channel",
    "started",
    "due",
    "ends",
    "reminded",
    "overdue",
    "stalled",
    "tied",
    "minions",
    "quarry",
    "subject",
    "friend",
}
# The actions whose first id is a wait's.
OF_A_WAIT = re.compile(
    r"c:\d+:(roll|cancel-call|accept|gift-point|brotherhood|fall-back|take-point|veto|allow|propose"
    r"|break-tie|end-battle|resolve|rank-next|rank-alone|rate|pick|set-out|judge-design|fear-drops"
    r"|bring-back|pass-turn|enemies-attack|end-fight|end-turn|end-combat|adjust|rule):(\d+)"
)
WELL_KNOWN = ("The Crew", "Giles", "Thermite Fireball")


def messages(sim, viewer=None):
    """The channel as simcord stores it, which is far quicker to read than its history."""
    stored = sim.env.backend.messages[sim.channel.id].values()
    return [message for message in stored if message.visible_to(viewer and viewer.id)]


def words(message):
    return json.dumps([message.content, message.embeds, message.components], ensure_ascii=False)


def is_board(message):
    return all(f':panel-{each}::"' in words(message) for each in ("play", "gm"))


async def look(sim, view):
    def read(connection):
        (book,) = campaigns.in_guild(connection, sim.guild.id)
        return view(sim.bot.table(book, sim.gm.id, sim.channel.id))

    return await sim.bot.store.read(read)


async def state(sim):
    def plain(value):
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items() if key not in RESTARTED}
        return [*map(plain, value)] if isinstance(value, list) else value

    def read(table):
        for kind in RULEBOOK.bulky:
            table.all(RULEBOOK.documents[kind])
        return {
            (each.stored_kind, each.id): plain(dump) if isinstance(each, Timer) else dump
            for each in table.all(Document)
            if each.undoable and (dump := each.model_dump(mode="json"))
        }

    return await look(sim, read)


async def board_is_true(sim):
    """Once it has had its time, which is longer for an old one. There is never more than one."""
    await sim.env.advance_time(14)
    boards = [each for each in messages(sim) if is_board(each)]
    if boards and not sim.rows("SELECT id FROM cards WHERE due NOTNULL"):
        assert len(boards) == 1
        card = sim.bot.deck.draw(await look(sim, lambda table: table.shown(board.view(table))))
        assert boards[0].content == text.for_discord(card.headline)
        assert boards[0].embeds[0]["description"] == text.for_discord("\n".join(card.body))


def timers_ran_after_an_undo(sim):
    """A further undo takes such timers back for good, and their waits start again."""
    reversible = "FROM journal WHERE images_json NOTNULL"
    first_undone = f"SELECT min(step) {reversible} AND undone"
    return sim.rows(f"SELECT step {reversible} AND NOT undone AND step > ({first_undone})")


def same(now, before):
    differing = [key for key in now | before if now.get(key) != before.get(key)]
    assert not differing, [(key, before.get(key), now.get(key)) for key in differing]


class Watcher:
    def __init__(self, table):
        self.table, self.sim = table, table.sim
        self._held = self._head = None
        self._revealed, self._once_in_sight = set(), set()
        self._views = set()  # Their rows are pruned in time, and their messages stay.

    async def check(self, results):
        sim = self.sim
        assert all(result.acknowledged for result in results)
        if sim.owed():
            await sim.env.advance_time(3)  # An edit of buttons alone is put off for that long.
        assert not sim.owed()
        public = [words(message) for message in messages(sim)]
        assert not [text for text in public if STAND_IN in text]
        # A wait's card says how it ended. Only a view of a wait that was undone has nothing to say.
        self._views.update(
            sim.rows("SELECT message FROM cards WHERE json_extract(parts_json, '$[0].step') = 0")
        )
        over = [m for m in messages(sim) if "This is over." in m.content]
        assert not [m.content for m in over if (m.id,) not in self._views]
        await self._cards_match_waits("".join(public))
        await self._dice_and_points_add_up()
        await self._secrets_stay("".join(public))
        await self._hidden_things_stay()

    async def note_what_is_in_sight(self):
        things = await look(self.sim, hiding.everything)
        self._once_in_sight |= {thing.name for thing in things if not thing.hidden}

    async def _cards_match_waits(self, public):
        def read(table):
            listed = [each.id for each in waits.waiting(table)]
            cards = {id: card for id in listed if (card := waits.public_card(table, id))}
            pressable = {id for id in cards if self.sim.bot.deck.draw(cards[id]).has_controls}
            return {wait.id for wait in table.all(Wait)}, pressable

        live, needing_a_card = await look(self.sim, read)
        assert {int(id) for _, id in OF_A_WAIT.findall(public)} <= live
        tracked = self.sim.rows("SELECT waits FROM cards WHERE message NOTNULL")
        assert needing_a_card <= {int(id) for (ids,) in tracked for id in ids.split()}

    async def _dice_and_points_add_up(self):
        """They change by exactly what the step's events tell the table."""

        def read(table):
            dice = table.ensure(Pool).dice + sum(each.kept for each in table.all(Soldier))
            head = table.archive.id, table.archive.head
            return head, (dice, sum(table.ensure(GiftPoints).points.values()))

        head, held = await look(self.sim, read)
        if self._head and self._head[0] == head[0]:
            query = "SELECT events_json FROM journal WHERE step > ? ORDER BY step"
            events = [e for (row,) in self.sim.rows(query, self._head[1]) for e in json.loads(row)]
            if not any(event["kind"] == "Reversed" for event in events):
                changes = [self._held, *map(_told, events)]
                assert held == tuple(map(sum, zip(*changes, strict=True)))
        self._head, self._held = head, held

    async def _hidden_things_stay(self):
        """No card, refusal, suggestion or file that anyone but the GM got has a hidden name."""
        sim = self.sim
        await self.note_what_is_in_sight()
        others = [*self.table.players, sim.spectator]
        seen = {each.id: each for who in others for each in messages(sim, who)}.values()
        files = [sim.env.backend.cdn.get(f["url"]) for each in seen for f in each.attachments]
        text = "".join([*map(words, seen), *self.table.suggested, *map(str, files)])
        assert {*re.findall(r"hidden\d+q", text)} <= self._once_in_sight

    async def _secrets_stay(self, public):
        sim, table = self.sim, self.table
        journal = "".join(row for (row,) in sim.rows("SELECT events_json FROM journal"))
        for (row,) in sim.rows(
            "SELECT events_json FROM journal WHERE events_json LIKE '%\"Revealed\"%'"
        ):
            self._revealed.update(re.findall(r"secret\d+q", row))
        stranger = "".join(map(words, messages(sim, sim.spectator)))
        hidden = {word for word, who in table.secret_words.items() if who is not sim.spectator}
        assert not {*re.findall(r"secret\d+q", stranger)} & hidden - self._revealed
        # A Gift that the journal no longer holds was vetoed or dropped, or was never given.
        waiting = await look(sim, lambda t: {gift.detail for gift in t.all(Gift)})
        erased = {word for word in table.gift_words - waiting if word not in journal}
        assert not {*re.findall(r"detail\d+q", public)} & erased
        for id in re.findall(r'"GiftVetoed",[^{]*"gift":(\d+)', journal):
            assert not re.search(rf'"gift":{{"id":{id},[^{{]*"detail":"[^"]', journal)


def _told(event):
    """The change in Brotherhood dice, and in Gift Points, that an event announces."""
    match event:
        case {"kind": "DiceDealt", "hands": hands}:
            return sum(dice for _, dice in hands), 0
        case {"kind": "DiceAwarded", "count": count} | {
            "kind": "RanksChanged",
            "cause": "sacrifice",
            "number": count,
        }:
            return count, 0
        case {"kind": "DiceSpent", "faces": faces}:
            return -len(faces), 0
        case {"kind": "PaidOut"}:
            return -event["pool"] - event["kept_lost"], 0
        case {"kind": "Rolled", "update": False, "roll": {"boosts": [*_, {"source": source}]}}:
            spent = len(event["dice"]) if source == "brotherhood" else 0
            return -spent, -1 if source == "gift-point" else 0
        case {"kind": "PointsDealt", "balances": balances}:
            return 0, len(balances)
        case {"kind": "PointsChanged", "by": by}:
            return 0, by
        case {"kind": "GiftGiven", "balance": int()}:
            return 0, 1
        case {"kind": "StoryBought"}:
            return 0, -3
    return 0, 0


async def export_imports(sim):
    """Whatever play has reached can be exported, and imported again."""
    moving.imported((await look(sim, exporting.export)).data)


async def events_know_their_subjects(sim):
    """An event whose card names a threat, an NPC or a spell has its id, so hiding can find it."""

    def read(table):
        things = [each for each in hiding.everything(table) if each.name in WELL_KNOWN]
        rows = table.archive.entries(table.archive.head, table.archive.head, 1)
        return things, [event for entry in table.entries(rows) for event in entry.news]

    things, events = await look(sim, read)
    # A quality, a counter, a mission, a setting or a line not to cross may be called anything.
    own_words = re.compile("Trained|Tracked|LineDrawn|SettingChanged|Mission.*")
    for event in (e for e in events if not (e.secret or own_words.fullmatch(e.stored_kind))):
        card = sim.bot.deck.draw(event)
        if "The ranking for " in card.summary:  # A mission's wait has the mission's name.
            continue
        for thing in things:
            if thing.name in f"{card.summary} {card.story}" and not event.restores:
                assert thing.id in event.subject_ids(), (thing.name, event)

"""A whole campaign as one JSON file. docs/data.md describes the format."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from rules.core import campaign as campaigns
from rules.core import limits, names, session, sheets, waits
from rules.core.characters import Character
from rules.core.errors import Refusal
from rules.core.game import Options, Rulebook
from rules.core.journal import Entry, to_json
from rules.core.limits import Count, Snowflake
from rules.core.records import FORMAT, Document, Event, tag, untag
from rules.core.roll import Roll
from rules.core.settings import TableOptions
from rules.core.state import Campaign, Pause, Roster, Session, Staff
from rules.core.table import Table
from rules.core.waits import Wait

_BATCH = 1000
_MOST_IDS = 2**31
_DEEPEST = 64
_CUT_SHORT = "It may have been cut short. Export it again."


class Step(BaseModel, extra="forbid"):
    at: Annotated[float, Field(ge=0, lt=2**34)]
    actor: Snowflake | None
    session: Annotated[Count, Field(lt=_MOST_IDS)]
    undone: bool
    events: list[dict[str, Any]]


class Envelope(BaseModel, extra="forbid"):
    format: Literal["chaplain"]
    version: Annotated[int, Field(ge=1)]
    next_id: Annotated[int, Field(ge=1, lt=_MOST_IDS)]
    truncated: bool
    documents: list[dict[str, Any]]
    history: list[Step]


@dataclass
class Export:
    campaign: str
    data: bytes
    steps: int
    truncated: bool


@dataclass
class Parcel:
    """A file that has been read and checked, as far as it can be with no table."""

    next_id: int
    truncated: bool
    documents: list[Document]
    history: list[dict[str, Any]]  # rows for the journal, oldest first


class CampaignImported(Event):
    name: str
    characters: int
    steps: int
    truncated: bool

    undoable = False


def export(table: Table) -> Export:
    """All of the state, and as much of the newest history as leaves the file importable."""
    table.require_gm("export the campaign")
    for kind in table.rulebook.bulky:
        table.all(table.rulebook.documents[kind])
    documents = ",\n".join(to_json(tag(d)) for d in table.all(Document) if d.portable)
    # Each line leaves room for a comma, and for an editor that ends lines with CRLF.
    room = limits.FILE_BYTES - len(documents.encode()) - documents.count("\n") - 1024
    steps: list[str] = []
    last, truncated = table.archive.head, False
    while not truncated and (entries := table.entries(table.archive.entries(0, last, _BATCH))):
        for entry in entries:
            line = _line(entry)
            room -= len(line.encode()) + 3
            if truncated := room < 0:
                break
            steps.append(line)
        last = entries[-1].step - 1
    head = to_json(
        {"format": "chaplain", "version": FORMAT, "next_id": table.next_id, "truncated": truncated}
    )
    history = ",\n".join(reversed(steps))
    text = f'{head[:-1]},\n"documents":[\n{documents}\n],\n"history":[\n{history}\n]}}\n'
    return Export(table.campaign.name, text.encode(), len(steps), truncated)


def unpack(data: bytes, rulebook: Rulebook) -> Parcel:
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"That file is over {limits.FILE_BYTES // 2**20} MiB, which no export is.")
    place = "the file"
    try:
        found = json.loads(data)
        if not isinstance(found, dict) or found.get("format") != "chaplain":
            raise Refusal("That is not a campaign. Import a file that /campaign export made.")
        if isinstance(version := found.get("version"), int) and version > FORMAT:
            raise Refusal(
                f"That file is of format {version}, and this Chaplain reads up to {FORMAT}. "
                "Ask whoever hosts the bot to upgrade it."
            )
        _fathom(found)
        json.dumps(
            found, ensure_ascii=False
        ).encode()  # JSON can spell half a character, which no database stores.
        envelope = Envelope.model_validate(found)
        parcel = Parcel(envelope.next_id, envelope.truncated, [], [])
        for number, fields in enumerate(envelope.documents, 1):
            place = f"document {number} ({str(fields.get('kind'))[:40]})"
            document = untag(fields, rulebook.kinds)
            if not isinstance(document, Document) or not document.portable:
                raise ValueError("it is of a kind that no export holds")
            if not 0 <= document.id < envelope.next_id:
                raise ValueError("its id is not below next_id")
            parcel.documents.append(document)
        for number, step in enumerate(envelope.history, 1):
            place = f"step {number} of the history"
            events = [untag(event, rulebook.kinds) for event in step.events]
            for event in events:
                if not isinstance(event, Event):
                    raise ValueError("it holds something that is not an event")
                if not all(1 <= die.face <= die.sides <= limits.SIDES for die in event.dice):
                    raise ValueError("a die shows a face that it cannot have")
            row = step.model_dump(exclude={"events"})
            parcel.history.append(row | {"events_json": to_json(step.events)})
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file is not whole JSON: it breaks at line {error.lineno}. {_CUT_SHORT}"
        ) from None
    except RecursionError:
        raise Refusal("That file is nested far deeper than any export.") from None
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError) and error.end == len(error.object):
            raise Refusal(f"That file ends in the middle of a letter. {_CUT_SHORT}") from None
        raise Refusal("That file is not Unicode text. Save it as UTF-8.") from None
    except ValueError as error:
        raise Refusal(f"I cannot import {place}: {_cause(error)}.") from None
    return parcel


def adopt(table: Table, parcel: Parcel, others: Sequence[Campaign]) -> None:
    """Fill a new campaign from a file. Whoever imports it becomes one of its GMs."""
    limits.room_for("campaigns on a server", len(others), limits.CAMPAIGNS)
    table.next_id = parcel.next_id
    for document in parcel.documents:
        if table.get(type(document), document.id):
            raise Refusal(f"I cannot import that: it holds one {type(document).__name__} twice.")
        table.put(document)
    for kind in (Campaign, Staff, Roster, Session):
        if table.get(kind) is None:
            raise Refusal(f"I cannot import that: its {kind.__name__} document is missing.")
    _audit(table)
    table.need(Staff).gms = list(dict.fromkeys([*table.gms, table.user]))
    table.campaign.name = _free_name(table.campaign.name, others)
    table.emit(
        CampaignImported(
            name=table.campaign.name,
            characters=len(table.all(Character)),
            steps=len(parcel.history),
            truncated=parcel.truncated,
        )
    )
    if paused := table.get(Pause):
        paused.since = table.now
    for wait in table.all(Wait):
        wait.restore(table)


def _fathom(found: dict[str, Any]) -> None:
    """Python reads JSON that is nested too deep to be stored and read back."""
    level: list[Any] = [found]
    for _ in range(_DEEPEST):
        holders = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for held in holders for item in held if isinstance(item, dict | list)]
    if level:
        raise RecursionError


def _audit(table: Table) -> None:
    """Do once what later turns will do, so that an edited file fails here and not in play."""
    place = "the campaign"
    try:
        if unknown := {*table.campaign.games} - {game.name for game in table.rulebook.games}:
            raise Refusal(f"there is no game called {min(unknown)[:40]}")
        models: list[type[Options]] = [
            TableOptions,
            *(game.options for game in table.rulebook.games),
        ]
        declared = {setting for model in models for setting, _ in table.options(model)}
        if unknown := table.campaign.settings.keys() - declared:
            raise Refusal(f"there is no setting called {min(unknown)[:40]}")
        sheets.audit_roster(table)
        for document in table.all(Document):
            place = f"{type(document).__name__} {document.id}"
            document.audit(table)
            for who in document.people():
                if who.character and not table.get(Character, who.character):
                    raise Refusal("it names a character who is not in the file")
            for roll in document.nested(Roll):
                _ = roll.title
            if isinstance(document, Wait):
                document.card(table)
        place = "the campaign"
        campaigns.show(table), session.gauges(table), waits.waiting(table)
    except (Refusal, ValueError, LookupError, NotImplementedError) as error:
        raise Refusal(f"I cannot import {place}: {_cause(error)}.") from None


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))[:100]}: {first['msg'][:200]}"
    if isinstance(error, NotImplementedError):
        return "it is of a kind that no export holds"
    gone = isinstance(error, LookupError) or "has passed" in str(error)
    return "it leans on something that is not in the file" if gone else str(error).rstrip(".")


def _line(entry: Entry) -> str:
    fields = {"at": entry.at, "actor": entry.actor, "session": entry.session}
    return f'{to_json(fields | {"undone": bool(entry.undone)})[:-1]},"events":{entry.events_json}}}'


def _free_name(name: str, others: Sequence[Campaign]) -> str:
    taken = {names.fold(other.name) for other in others}
    numbered = (f"{name[: limits.NAME - 5]} ({n})" for n in range(2, limits.CAMPAIGNS + 2))
    return next(each for each in (name, *numbered) if names.fold(each) not in taken)

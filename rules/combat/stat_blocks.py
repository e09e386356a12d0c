"""Kinds of enemy: reading a pasted stat block, and remembering it for later fights."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.combat import base_game
from rules.core import limits, names
from rules.core.dice import amounts
from rules.core.encounters.enemies import Enemy
from rules.core.engine.game import Game, Stat
from rules.core.engine.table import Table
from rules.core.errors import Refusal
from rules.core.people import lookup
from rules.core.people.entries import Entries, StatBlock
from rules.core.records import Event
from rules.core.sheets import reading, writing

LONGEST_NAME = limits.NAME - 8  # leaves room for a group's letter and a member's number


class EnemyKind(StatBlock):
    name: limits.Name
    text: Annotated[str, Field(max_length=limits.SHEET_IN_ALL)] = ""  # as it was pasted

    bulky = True
    limit = limits.OF_A_KIND

    def in_sight(self, table: Table) -> None:
        return None

    def audit(self, table: Table) -> None:
        super().audit(table)
        names.unused("a kind of enemy", self.name, (k for k in known(table) if k is not self))


class StatBlockRead(Event):
    """Tells a GM what a fight will use of a stat block."""

    secret: bool = True
    name: str
    stats: list[Stat]
    lacks: list[str]
    noted: int = 0  # the lines that were not read


def known(table: Table) -> list[EnemyKind]:
    return table.all(EnemyKind)


def remember(table: Table, name: str, text: str, *, afresh: bool = True) -> EnemyKind:
    """Keeps a kind's stat block. Unless it starts `afresh`, what the text leaves out stays."""
    name = limits.text("An enemy's name", name, LONGEST_NAME, required=True)
    if (kind := names.whole(name, known(table))) is None:
        limits.room_for("kinds of enemy", len(known(table)))
        kind = table.put(EnemyKind(id=table.new_id(), name=names.unused("an enemy", name, [])))
    if afresh:
        kind.items, kind.notes = [], []
    write(table, kind, text)
    kind.text = limits.UNPRINTABLE.sub("", text).strip() or kind.text
    return kind


def forget(table: Table, name: str) -> str:
    table.drop(kind := names.find("enemy", name, known(table)))
    return kind.name


def copy(table: Table, kind: EnemyKind | None, id: int) -> StatBlock:
    """Returns a group's own copy of a kind's stat block, which later changes leave alone."""
    block = StatBlock(id=id)
    if kind:
        block.items, block.notes = [each.model_copy() for each in kind.items], [*kind.notes]
    return table.put(block)


def write(table: Table, block: Entries, text: str) -> None:
    read = reading.read(text, list[Game](), (each.name for each in block.items))
    read.faults.refuse_if_any()
    writing.use_own_names(table, block.id, read.own)
    writing.require_no_slips(block.items, read.own, text)
    for stat in table.paced(read.own if block.items else []):
        # A corrected counter is full, and is not held to its old maximum.
        if stat.number is not None and (entry := names.whole(stat.title, block.items)):
            entry.number = entry.most = None
    causes = writing.write_to(table, block, read.own)
    if len(read.own) == 1 and causes:
        raise Refusal(*causes.values())
    block.notes = [*dict.fromkeys([*block.notes, *read.notes, *(read.typed[n] for n in causes)])]
    limits.within("The number of notes on a stat block", len(block.notes), 0, limits.SHEET_NOTES)


def life(table: Table, sheet: int) -> tuple[int, int]:
    """Returns one member's health, and what they have lost of it. It is 0 where none is given."""
    entry = base_game.health(table, sheet)
    if entry and entry.roll:
        return max(1, amounts.roll(entry.roll, lookup.Usable(table, sheet).look_up, table.roll)), 0
    if entry is None or (entry.number or 0) <= 0:
        return 0, 0
    most = entry.most or entry.number or 0
    return most, most - (entry.number or 0)


def health_left(members: Sequence[Enemy]) -> list[Stat]:
    counted = (each for each in members if each.standing and each.life)
    return [Stat(name=e.name, number=e.life - e.wounds, most=e.life) for e in counted]


def report(
    table: Table,
    name: str,
    block: StatBlock,
    members: Sequence[Stat] = (),
    others: Sequence[Stat] = (),
) -> None:
    """Tells the GM a block's numbers. `members` have a health of their own, in place of its."""
    stats, lacks = base_game.profile(table, block.id)
    if members:
        stats = [*members, *stats]
    elif health := base_game.health(table, block.id):
        stats.insert(0, Stat(name=health.name, number=health.number, roll=health.roll))
    table.emit(
        StatBlockRead(name=name, stats=[*stats, *others], lacks=lacks, noted=len(block.notes))
    )


def as_text(block: Entries) -> str:
    lines = [reading.as_text(each.stat) for each in block.items]
    return "\n".join([*lines, *reading.as_notes(block.notes)])

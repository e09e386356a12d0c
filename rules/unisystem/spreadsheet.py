"""The cast as CSV, one NPC to a row."""

import csv
import io
import re

from charset_normalizer import from_bytes

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.records import Document, Event
from rules.core.table import Table
from rules.unisystem import npc as npcs
from rules.unisystem.npc import PERK_KINDS, Npc, Perk, Profile

_TEXTS = {
    "About": "about",
    "Skill": "skill",
    "Second skill": "second_skill",
    "Quality": "quality",
    "Drawback": "drawback",
}
_STEPS = {f"Step {step}": step for step in (2, 4, 6, 7, 9, 10)}
COLUMNS = ("Name", "Role", *_TEXTS, *_STEPS)
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_DELIMITERS = ",;\t|"
_LONGEST_HEADER = 2000
# A spreadsheet runs these as formulas, unless an apostrophe comes first.
_FORMULA = r"'*[=+\-@]"
_TAG = re.compile(rf"\[({'|'.join(PERK_KINDS)})\b([^\[\]]*)\]$", re.IGNORECASE | re.ASCII)

Rows = list[tuple[int, Profile]]


class PendingCast(Document):
    """An import that a GM has yet to confirm."""

    rows: Rows

    bulky = True
    undoable = False
    portable = False


class CastPreviewed(Event):
    pending: int
    added: list[str]
    changed: dict[str, list[str]]
    unchanged: int

    undoable = False


class CastImported(Event):
    added: int
    changed: int


def export(table: Table) -> bytes:
    table.require_gm("export the NPCs")
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for npc in table.all(Npc):
        writer.writerow("'" + c if re.match(_FORMULA, c) else c for c in _cells(npc).values())
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file with no BOM for Windows-1252.


def parse(data: bytes) -> Rows:
    # A list of names reads like no language, so sample next to nothing: what decodes, wins.
    decoded = from_bytes(data, steps=1, chunk_size=4, threshold=10, cp_isolation=_ENCODINGS).best()
    text = str(decoded or "")
    top = [line[:_LONGEST_HEADER] for line in text.splitlines()[:50]]
    header = max(["", *top], key=_headings)
    try:
        delimiter = csv.Sniffer().sniff(header, delimiters=_DELIMITERS).delimiter
    except csv.Error:
        raise Refusal(
            "I found no header row with a Name column and at least one more. Save the sheet as "
            "CSV, with columns like those that /npc export gives."
        ) from None
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    columns: list[str] = []
    rows: Rows = []
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if not columns and "name" in map(names.key, cells):
                columns = _columns(cells)
            elif columns and any(cell.strip() for cell in cells):
                limits.room_for("NPCs", len(rows))
                rows.append((number, _profile(columns, cells)))
    except csv.Error:
        raise Refusal(
            f"Row {number + 1}: a quotation mark is out of place or never closed."
        ) from None
    except Refusal as refusal:
        raise Refusal(f"Row {number}: {refusal}") from None
    if not rows:
        raise Refusal("That file has a header, but no NPCs under it.")
    return rows


def preview(table: Table, rows: Rows) -> None:
    table.require_gm("import NPCs")
    added, changed = _compare(table, rows)
    if not added and not changed:
        raise Refusal("That file matches the cast as it is, so there is nothing to import.")
    for earlier in table.all(PendingCast):
        table.drop(earlier)
    id = table.put(PendingCast(id=table.new_id(), rows=rows)).id
    same = len(rows) - len(added) - len(changed)
    table.emit(CastPreviewed(secret=True, pending=id, added=added, changed=changed, unchanged=same))


def confirm(table: Table, id: int) -> None:
    table.require_gm("import NPCs")
    table.drop(pending := table.need(PendingCast, id))
    added, changed = _compare(table, pending.rows)
    cast = {names.fold(npc.name): npc for npc in table.all(Npc)}
    for _, profile in pending.rows:
        if (key := names.fold(name := profile.name or "")) not in cast:
            cast[key] = table.put(Npc(id=table.new_id(), name=name))
        npcs.describe(cast[key], profile)
    for npc in cast.values():  # Only now is it known what the rows have taken.
        npcs.deal(table, npc, [*cast.values()])
    table.emit(CastImported(added=len(added), changed=len(changed)))


def _compare(table: Table, rows: Rows) -> tuple[list[str], dict[str, list[str]]]:
    """Returns the NPCs that would be added, and the columns that would change for the others."""
    cast = {names.fold(npc.name): npc for npc in table.all(Npc)}
    added: list[str] = []
    changed: dict[str, list[str]] = {}
    seen: dict[str, int] = {}
    for number, profile in rows:
        old = cast.get(key := names.fold(profile.name or ""))
        new = old.model_copy(deep=True) if old else Npc(name=profile.name or "")
        try:
            if seen.setdefault(key, number) != number:
                raise Refusal(f"{new.name} is also on row {seen[key]}.")
            npcs.describe(new, profile)
            if not old:
                limits.room_for("NPCs", len(cast) + len(added))
                added.append(names.unused("an NPC", new.name, []))
        except Refusal as refusal:
            raise Refusal(f"Row {number}: {refusal}") from None
        if old and new != old:
            changed[new.name] = [c for c, cell in _cells(new).items() if cell != _cells(old)[c]]
    return added, changed


def _cells(npc: Npc) -> dict[str, str]:
    perks = {column: npc.perks.get(step) or Perk() for column, step in _STEPS.items()}
    return {
        "Name": npc.name,
        "Role": "adult" if npc.adult else "student",
        **{column: getattr(npc, field) for column, field in _TEXTS.items()},
        **{column: f"{perk.text} {perk.tag}".strip() for column, perk in perks.items()},
    }


def _headings(line: str) -> int:
    """How many columns a line names, if Name is among them. A title may name one by chance."""
    keys = set(map(names.key, re.split(f"[{_DELIMITERS}]", line)))
    return len(keys & set(map(names.key, COLUMNS))) if "name" in keys else 0


def _columns(cells: list[str]) -> list[str]:
    known = {names.key(column): column for column in ("", *COLUMNS)}
    columns = []
    for cell in cells:
        column = known.get(names.key(cell))
        if column is None:
            raise Refusal(f"there is no column called “{cell[:80]}”.{names.hint(cell, COLUMNS)}")
        if column and column in columns:
            raise Refusal(f"the {column} column is there twice.")
        columns.append(column)
    return columns


def _profile(columns: list[str], cells: list[str]) -> Profile:
    row = dict.fromkeys(filter(None, columns), "")
    for column, cell in zip([*columns, *[""] * len(cells)], cells, strict=False):
        if column:
            row[column] = re.sub(f"^'(?={_FORMULA})", "", cell.strip())
        elif cell.strip():
            raise Refusal(f"“{cell[:40]}” is in a column that has no header.")
    profile = Profile(name=limits.name(row["Name"]))
    if role := row.get("Role"):
        profile.adult = names.pick("role", role, {"student": False, "adult": True})
    for column in row.keys() & _TEXTS.keys():
        setattr(profile, _TEXTS[column], limits.text(column, row[column], limits.PROSE))
    profile.perks = {step: _perk(row[column]) for column, step in _STEPS.items() if column in row}
    return profile


def _perk(cell: str) -> Perk:
    if not (tag := _TAG.search(cell)):
        return npcs.perk(cell, None, None, None)
    kind = next(kind for kind in PERK_KINDS if kind == tag[1].lower())
    value = tag[2].strip().replace("−", "-").replace("$", "")
    amount = int(value) if re.fullmatch(r"[-+]?[0-9]{1,9}", value) else None
    return npcs.perk(cell[: tag.start()], kind, amount, value)

"""Writing what was read from a sheet's text as the table's own entries and notes."""

import re
from contextlib import suppress
from functools import cache

from rules.core import limits, names
from rules.core.dice import grammar, resolving, tree, typed
from rules.core.engine.game import Stat
from rules.core.engine.state import Character
from rules.core.engine.table import Table
from rules.core.errors import Refusal
from rules.core.paste import items, vocabulary
from rules.core.people import aliases, entries
from rules.core.people.entries import Entries, OwnEntry
from rules.core.people.lookup import Usable

_OLD_NUMBERS = re.compile(r"(?:[-+]\d+ to hit|Hit: \d+)[,;. ]*", re.I)  # in an attack's note
_MOST_TYPED = 12  # entries. More are a whole sheet that was pasted again, and hold no slips.


def write_each(table: Table, character: Character, stats: list[Stat]) -> dict[int, str]:
    return write_to(table, table.ensure(Entries, character.id), stats)


def write_to(table: Table, sheet: Entries, stats: list[Stat]) -> dict[int, str]:
    """Writes those typed stats that can be entries. Returns why not, by each other one's index.

    What a stat leaves out stays as it is, so `Wounds 7` keeps a counter's maximum.
    """
    causes = {}
    before = {entry.id: entry.model_copy() for entry in sheet.items}

    def put_back(index: int, refusal: Refusal) -> None:
        causes[index], entry = str(refusal), names.whole(stats[index].title, sheet.items)
        kept = (before.get(each.id) if each is entry else each for each in sheet.items)
        sheet.items = [*filter(None, kept)]

    for index, stat in enumerate(stats):
        try:
            _write(sheet.named(table, stat.title), stat)
        except Refusal as refusal:
            put_back(index, refusal)
    held = Usable(table, sheet.id)

    @cache
    def look_up(name: str) -> tuple[str, str]:
        with suppress(Refusal):
            return held.look_up(name)
        return name, "1"  # A roll may name what is added later. Until then, rolling it says so.

    for index, stat in table.paced(enumerate(stats)):
        try:
            if stat.roll and index not in causes:
                resolving.resolve_all(stat.roll, look_up)
        except Refusal as refusal:
            put_back(index, refusal)
    return causes


def require_whole(was: OwnEntry, roll: str) -> None:
    """Refuses to replace a saved roll with only a part of one, or with no roll."""
    if was.roll and (not roll or roll.count(";") < was.roll.count(";")):
        note = f" ({was.note[:80]})" if was.note else ""
        raise Refusal(f"Give all of {was.name}, which is now {was.roll}{note}.")


def use_own_names(table: Table, sheet: int, stats: list[Stat]) -> None:
    """Renames typed stats that a sheet has under another name, so that AC changes Defense."""
    held, usable = entries.of(table, sheet), Usable(table, sheet)
    for stat in table.paced(stats if held else []):
        name = usable.also_called(re.sub("[()]", "", stat.title))
        is_other = names.fold(name) != names.fold(stat.title)
        if is_other and names.whole(name, held) and not names.whole(name, stats):
            stat.name, stat.label = name, ""


def require_no_slips(held: list[OwnEntry], stats: list[Stat], text: str) -> None:
    """Refuses a new number or roll whose name is near one that a sheet has, unless it is quoted."""
    if len(stats) > _MOST_TYPED:
        return
    given = {names.fold(stat.title) for stat in stats}
    unnamed = [each for each in held if names.fold(each.name) not in given]
    quoted = {*map(names.fold, re.findall(r"[\"“]([^\"“”\n]+)[\"”]", text))}
    for stat in (each for each in stats if each.roll or each.number is not None):
        if not (names.whole(stat.title, held) or names.fold(stat.title) in quoted):
            # A weapon that has a chance to hit is like a roll and like a number.
            alike = (e.name for e in unnamed if bool(e.roll) == bool(stat.roll) or "%" in e.note)
            names.require_unlike("entry", stat.title, filter(_is_no_part, alike))


def _is_no_part(name: str) -> bool:
    """Whether an entry stands by itself, unlike `Str save`, beside which `Str` is no slip."""
    return not re.search(r"(?i)^passive | (?:ammo|save|saving throw|bonus|mod|damage)$", name)


def lacking(table: Table, character: int, stats: list[Stat]) -> dict[str, list[str]]:
    """Returns each name that these saved rolls use and the sheet lacks, with those that use it."""
    held, found = Usable(table, character), dict[str, list[str]]()
    for stat in (each for each in stats if each.roll):
        nodes = (node for each in grammar.parse_all(stat.roll) for node in tree.walk(each.root))
        for name in {node.text for node in nodes if isinstance(node, tree.Name)}:
            try:
                held.find(name)
            except Refusal:
                found.setdefault(name, []).append(stat.title)
    return found


def keep_notes(table: Table, character: Character, lines: list[str]) -> None:
    sheet = table.ensure(Entries, character.id)
    sheet.notes = [*dict.fromkeys([*sheet.notes, *lines])]
    limits.within("The number of notes on a sheet", len(sheet.notes), 0, limits.SHEET_NOTES)


def _write(entry: OwnEntry, stat: Stat) -> None:
    notes, is_new = [*(stat.notes or []), stat.aside], entry.number is None
    if stat.signed and (stat.number or 0) > 0 and not stat.roll:
        _require_no_gain(entry, stat.number or 0)
    if stat.roll:
        expression, reason = typed.read(stat.roll)
        require_whole(entry, expression)
        if expression != entry.roll and ";" in entry.roll:
            entry.note = _OLD_NUMBERS.sub("", entry.note).strip(" ,;.")
        entry.roll = limits.text("A saved roll", expression, limits.EXPRESSION)
        entry.number = entry.most = None
        notes.insert(0, reason)
    if stat.most is not None:
        entry.most = limits.within(f"The most of {entry.name}", stat.most, 1, limits.CONSTANT)
    if stat.number is not None and not stat.roll:
        most = limits.CONSTANT if entry.most is None else entry.most
        if stat.most is None and most < stat.number <= limits.CONSTANT:
            raise Refusal(
                f"The maximum of {entry.name} is {most}. To raise it, write {entry.name} "
                f"{entry.number}/{stat.number}, or {stat.number}/{stat.number} to fill it too."
            )
        if entry.note or vocabulary.is_a_weapon(entry.name):  # as with a count, or a chance to hit
            require_whole(entry, "")
        entry.note = aliases.modifier_for(entry.stat, stat.number)
        if stat.signed or stat.number != entry.number:
            entry.signed, entry.counted = stat.signed, stat.counted
        entry.number, entry.roll = (
            limits.within(entry.name, stat.number, -limits.CONSTANT, most),
            "",
        )
        if is_new and items.is_counter(entry.name) and stat.number > 0 and not stat.signed:
            entry.most = entry.most or stat.number
        entry.start = entry.number if is_new else entry.start
    elif stat.number is not None:
        notes.insert(0, str(stat.number))
    if any(notes) or stat.notes is not None:
        what = f"The note on {entry.name}"
        entry.note = limits.text(what, "; ".join(filter(None, notes)), limits.PROSE)


def _require_no_gain(entry: OwnEntry, bonus: int) -> None:
    """Refuses a `+5` that would replace a weapon or a score, but was likely meant to add to it."""
    if ";" in entry.roll or "d20" not in entry.roll:
        require_whole(entry, "")
    if entry.signed is False and bonus < (entry.number or 0):
        raise Refusal(
            f"{entry.name} is {entry.number}. Write its new number, or add {bonus} with /track."
        )

"""The four settings that say how the base game works, and what they give for one sheet."""

import re
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from rules.core import limits, names
from rules.core.dice import amounts
from rules.core.dice.rolling import Die
from rules.core.engine.game import Stat
from rules.core.engine.rulebook import AS_TYPED, Options
from rules.core.engine.table import Table
from rules.core.errors import Refusal
from rules.core.people import aliases, entries, lookup
from rules.core.people.entries import OwnEntry

NONE = "none"
_INIT, _ARMOUR = aliases.spellings("Init"), aliases.spellings("Armour")
_WORN = re.compile(r"\barmou?r\b(?! class|:? none)", re.I)
_ALL_OVER = re.compile(r"\b(\d{1,2}) all\b|\ball:? (\d{1,2})\b", re.I)
_WORDS = re.compile(r"[^\W\d]+(?: [^\W\d]+)+")


def _formula(typed: str) -> str:
    if typed.lower() in (NONE, "off"):
        return NONE
    text = f"{{{typed}}}" if _WORDS.fullmatch(typed) else typed
    try:
        return amounts.read("A formula", text, lambda name: (name, "1"))
    except Refusal as refusal:
        raise ValueError(f"{refusal} A name of several words goes in {{braces}}") from None


def _counter(typed: str) -> str:
    if len(typed) > limits.NAME or re.search(r"[-+*/<>=(){}]|\d", typed):
        raise ValueError("give the name of one counter, such as HP or Wounds")
    return NONE if typed.lower() in (NONE, "off") else typed


Formula = Annotated[str, AfterValidator(_formula), AS_TYPED]


class CombatOptions(Options, frozen=True):
    initiative: Formula = Field("1d20+Init", description="rolled once a fight; none for any order")
    health: Annotated[str, AfterValidator(_counter), AS_TYPED] = Field(
        "HP", description="the counter that damage comes off"
    )
    defence: Formula = Field("Defense", description="what an attack must reach, or none")
    soak: Formula = Field("0", description="what is taken off each hit")


class Worked(NamedTuple):
    """What a formula gives for one sheet: a number, or else the name that the sheet lacks."""

    number: int | None
    lacks: str = ""
    bonus: int = 0  # the part of the number that no die gave


def initiative(table: Table, sheet: int, die: Die) -> Worked:
    """Works out initiative. A sheet's own roll of that name takes the formula's place."""
    own = lookup.Usable(table, sheet).whole(*_INIT)
    formula = own[1].roll if own and own[1].roll else table.options(CombatOptions).initiative
    return _worked(table, sheet, formula, die)


def defence(table: Table, sheet: int, die: Die) -> Worked:
    return _worked(table, sheet, table.options(CombatOptions).defence, die)


def soak(table: Table, sheet: int, die: Die, pen: int = 0) -> Worked:
    formula = table.options(CombatOptions).soak
    return _worked(table, sheet, "0" if formula == NONE else formula, die, pen)


def health(table: Table, sheet: int) -> OwnEntry | None:
    """Returns the entry that damage comes off. On a stat block it may be a roll."""
    name = table.options(CombatOptions).health
    found = None if name == NONE else lookup.Usable(table, sheet).whole(*aliases.spellings(name))
    return names.whole(found[0], entries.of(table, sheet)) if found else None


def own_name(table: Table, sheet: int, typed: str) -> str:
    """Returns a sheet's name for a number that has several, as AC is Defense."""
    return lookup.Usable(table, sheet).also_called(typed) or typed


def profile(table: Table, sheet: int) -> tuple[list[Stat], list[str]]:
    """Returns a sheet's defence, soak and attacks for a GM, and the names that it lacks."""
    options = table.options(CombatOptions)
    worked = {"Defence": defence(table, sheet, _refuse), "Soak": soak(table, sheet, _refuse)}
    stats = [Stat(name=name, number=each.number) for name, each in worked.items() if each.number]
    for each in weapons(table, sheet):
        is_sure = ";" not in each.roll and options.defence != NONE and "d20" not in each.roll
        stats.append(
            Stat(name=each.name, roll=each.roll, aside="(no roll to hit)" if is_sure else "")
        )
    lacks = [each.lacks for each in (initiative(table, sheet, _refuse), *worked.values())]
    lacks += [options.health] if options.health != NONE and not health(table, sheet) else []
    return stats, [*dict.fromkeys(filter(None, lacks))]


def is_initiative(name: str) -> bool:
    return names.fold(name) in map(names.fold, _INIT)


def weapons(table: Table, sheet: int) -> list[OwnEntry]:
    """Returns the saved rolls that could be attacks."""
    others = {
        *map(
            names.fold,
            (*_INIT, "Hit Dice", "HD", *aliases.spellings(table.options(CombatOptions).health)),
        )
    }
    return [e for e in entries.of(table, sheet) if e.roll and names.fold(e.name) not in others]


def _worked(table: Table, sheet: int, formula: str, die: Die, pen: int = 0) -> Worked:
    usable, lacking = lookup.Usable(table, sheet), list[str]()

    def look_up(name: str) -> tuple[str, str]:
        spellings = aliases.spellings(name)
        points = ("Armour Points", "Armor Points", "AP") if _ARMOUR[0] in spellings else ()
        if (found := usable.whole(*spellings, *points)) is None:
            if _ARMOUR[0] in spellings:
                worn = _described_armour(table, sheet)
                lacking.extend([f"number for {name}"] if worn is None else [])
                return name, str(max(0, (worn or 0) - pen))
            if _INIT[0] in spellings:
                return name, "0"
            lacking.append(name)
            raise Refusal
        title, stat = found
        if _ARMOUR[0] in spellings and stat.number is not None:
            return title, str(max(0, stat.number - pen))
        return title, stat.roll or str(stat.number)

    if formula == NONE:
        return Worked(None)
    try:
        result = amounts.result(formula, look_up, die)
    except Refusal:
        return Worked(None, "".join(lacking[-1:]))
    thrown = sum(face.shown for faces in result.handfuls for face in faces if face.counts)
    return Worked(result.total, "".join(lacking[:1]), result.total - thrown)


def _described_armour(table: Table, sheet: int) -> int | None:
    """Reads armour that a sheet has in words. It is 0 if there is none, and None if unclear."""
    lines = [f"{each.name} {each.note}" for each in entries.of(table, sheet) if not each.roll]
    lines += [each.name for each in entries.notes(table, sheet)]
    worn = [line for line in lines if _WORN.search(line)]
    everywhere = {int("".join(found)) for line in worn for found in _ALL_OVER.findall(line)}
    return everywhere.pop() if len(everywhere) == 1 else None if worn else 0


def _refuse(sides: int) -> int:
    """Stands in for a die where only a fixed number is wanted."""
    raise Refusal

"""The day at a glance, and moving the date."""

from collections import Counter
from datetime import date

from rules.core import depends, limits, rolls
from rules.core.errors import Refusal
from rules.core.records import Event, Record, Who
from rules.core.roll import Roll, sheet_of
from rules.core.rolls import OpenRoll
from rules.core.table import Table
from rules.core.waits import Provisional, Waiting
from rules.unisystem import bonds, day, duty, encounter, fear, injury, patrol, training
from rules.unisystem import hero as heroes
from rules.unisystem.day import LAST_DAY, MONDAY, MOST_CYCLES, SUNDAY, Calendar
from rules.unisystem.duty import DutySkipped
from rules.unisystem.hero import BuffyOptions, DueTest, Hero, ThisWeek, Today
from rules.unisystem.patrol import Muster
from rules.unisystem.task import Task
from rules.unisystem.threat import Threat


class Routine(Record):
    who: Who
    free: int
    left: int  # the free cycles, and those that can be paid for
    burdens: dict[str, int]
    life: int
    full: int
    xp: int
    allowance: int
    states: list[str] = []
    duties: list[tuple[str, int]] = []  # each with its days left, today included


class DayShown(Provisional, stored=False):
    day: int
    date: date
    routines: list[Routine]
    research: int


class AdvanceProposed(Event, stored=False):
    day: int
    days: int
    idle: list[Routine]  # each with all the free cycles that they lose
    settles: list[Waiting] = []
    cancels: list[Waiting] = []
    skips: list[tuple[Who, str]] = []  # duties
    ends_fight: bool = False


class Overnight(Record):
    who: Who
    changes: dict[str, int]
    woke: bool = False


class DayDawned(DayShown):
    new_week: bool
    overnight: list[Overnight]

    goes_home = True


class ClocksTicked(Event):
    clocks: list[tuple[str, int, int]]


def status(table: Table) -> DayShown:
    calendar = table.ensure(Calendar)
    routines = [
        Routine(
            who=who,
            free=day.free_left(table, who),
            left=MOST_CYCLES - hero.today.cycles,
            burdens={
                hero.title(burden): heroes.burden_of(table, hero, burden)
                for burden in ("stress", "delinquency")
            },
            life=hero.life,
            full=hero.full_life,
            xp=hero.xp,
            allowance=training.allowance(hero),
            states=hero.states,
            duties=[(each.what, each.last_day - calendar.day + 1) for each in hero.duties],
        )
        for who, hero in heroes.everyone(table)
    ]
    today = day.today(table)
    pending = depends.pending(table, *(sheet_of(routine.who.character) for routine in routines))
    return DayShown(
        day=calendar.day, date=today, routines=routines, research=calendar.research, pending=pending
    )


def propose(table: Table, days: int = 1) -> AdvanceProposed:
    table.require_gm("move the date")
    now = status(table)
    limits.within("The days", days, 1, min(365, LAST_DAY - now.day))
    for routine in now.routines:
        routine.free += sum(day.free_cycles(table, ahead) for ahead in range(1, days))
    idle = [routine for routine in now.routines if routine.free and routine.who.player]
    proposed = AdvanceProposed(secret=True, day=now.day, days=days, idle=idle)
    proposed.ends_fight = encounter.under_way(table) is not None
    for who, _ in heroes.everyone(table):
        proposed.skips += [(who, each.what) for each in duty.due_within(table, who, days)]
    for wait in [*rolls.unsettled(table, _ends_with_the_day), *table.all(Muster)]:
        if isinstance(wait, OpenRoll):
            proposed.settles.append(wait.named(table))
        elif summary := wait.summary(table):
            proposed.cancels.append(summary)
    return proposed


def advance(table: Table, start: int, days: int) -> None:
    if propose(table, days).day != start:
        raise Refusal("The date has already moved. Use /downtime advance to move it again.")
    if encounter.under_way(table):
        fear.end_fight(table)
    rolls.conclude(table, _ends_with_the_day)
    for muster in table.all(Muster):
        patrol.call_off(table, muster.id)
    cast = heroes.everyone(table)
    changes = [Counter[str]() for _ in cast]
    school_points = [0] * len(cast)
    new_week, out = False, [hero.unconscious for _, hero in cast]
    skipped: list[DutySkipped] = []
    for _ in range(days):
        was_weekday = day.is_weekday(table)
        table.ensure(Calendar).day += 1
        new_week = new_week or day.today(table).weekday() == MONDAY
        for index, (who, hero) in enumerate(cast):
            if hero.schoolmate and was_weekday and not hero.today.befriended:
                school_points[index] += bonds.add_points(table, who, hero.schoolmate, 1)
            skipped += duty.skip_overdue(table, who)
            changes[index].update(_start_day(table, who, hero))
    overnight = [
        Overnight(who=who, changes=moved, woke=was_out and not hero.unconscious)
        for (who, hero), counted, was_out in zip(cast, changes, out, strict=True)
        if (moved := {what: by for what, by in counted.items() if by})
    ]
    table.emit(DayDawned(**dict(status(table)), new_week=new_week, overnight=overnight))
    for (who, hero), points in zip(cast, school_points, strict=True):
        if hero.schoolmate and points:
            bonds.announce(table, who, hero.schoolmate, points)
    for event in skipped:
        table.emit(event)
    for who, _ in cast:
        injury.call_tests(table, who)
    _advance_clocks(table, days)


def _ends_with_the_day(roll: Roll) -> bool:
    return isinstance(roll, Task) and not isinstance(roll, DueTest)


def _start_day(table: Table, who: Who, hero: Hero) -> dict[str, int]:
    """Begin a hero's day, and return what changed."""
    weekday, healing = day.today(table).weekday(), table.options(BuffyOptions).daily_healing
    healing = healing and hero.damage > 0 and not heroes.owes_test(table, who)
    changes = {"Life Points": min(hero.damage, hero.level("Constitution")) if healing else 0}
    hero.damage -= changes["Life Points"]
    hero.knocked_out = hero.unconscious
    hero.today, hero.fury = Today(), False
    if weekday == MONDAY:
        hero.week = ThisWeek()
    if weekday == SUNDAY:
        changes["cash"] = sum(perk.amount for _, perk in bonds.perks(table, who, "weekly-cash"))
        hero.cash += changes["cash"]
        for burden in ("stress", "delinquency"):
            before = getattr(hero, burden)
            earned = bonds.perks(
                table, who, "weekly-stress" if burden == "stress" else "weekly-delinquency"
            )
            heroes.change_burden(table, who, burden, sum(perk.amount for _, perk in earned))
            changes[hero.title(burden)] = getattr(hero, burden) - before
    return changes


def _advance_clocks(table: Table, days: int) -> None:
    scheming = [threat for threat in table.all(Threat) if threat.clock]
    for threat in scheming:
        threat.elapsed = min(threat.clock, threat.elapsed + days)
    if scheming:
        clocks = [(threat.name, threat.elapsed, threat.clock) for threat in scheming]
        table.emit(ClocksTicked(secret=True, clocks=clocks))

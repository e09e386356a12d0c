"""Working off Stress and Delinquency."""

from rules.core import characters, limits
from rules.core.errors import Refusal
from rules.core.records import Event, Who
from rules.core.table import Table
from rules.unisystem import hero as heroes
from rules.unisystem.activity import Activity, Plan
from rules.unisystem.day import MOST_CYCLES, Extra, free_left
from rules.unisystem.hero import Burden


class Recovered(Event):
    who: Who
    burden: str
    by: int
    level: int
    banked: int
    paid: str


class Recovery(Activity):
    burden: Burden

    @property
    def title(self) -> str:
        return "recovery"

    @property
    def self_defeating(self) -> Extra:
        return "stay-up" if self.burden == "stress" else "skip"

    def verify(self, table: Table) -> None:
        super().verify(table)
        if self.extra == self.self_defeating and self.cycles > free_left(table, self.who):
            raise Refusal(f"extra:{self.extra} would add back all that this recovery removes.")

    def choices(self, table: Table) -> list[str]:
        return [choice for choice in super().choices(table) if choice != self.self_defeating]

    def take_effect(self, table: Table) -> None:
        hero = heroes.of(table, self.who)
        by, hero.rested = divmod(hero.rested + self.cycles, _cycles_to_recover(table))
        heroes.change_burden(table, self.who, self.burden, -by)
        table.emit(
            Recovered(
                who=self.who,
                burden=hero.title(self.burden),
                by=by,
                level=heroes.burden_of(table, hero, self.burden),
                banked=hero.rested,
                paid=self.paid,
            )
        )


def recover(table: Table, plan: Plan, burden: Burden | None = None, cycles: int = 1) -> None:
    who = characters.acting(table, plan.character).who
    hero = heroes.of(table, who)
    burden = burden or ("stress" if hero.stress >= hero.delinquency else "delinquency")
    if not (carried := getattr(hero, burden)):
        raise Refusal(f"{who.name} has no {hero.title(burden)} that recovery can remove.")
    useful = max(1, carried * _cycles_to_recover(table) - hero.rested)
    limits.within("The cycles of recovery", cycles, 1, min(useful, MOST_CYCLES))
    plan.carry_out(table, Recovery(who=who, burden=burden, cycles=cycles))


def _cycles_to_recover(table: Table) -> int:
    return 1 if heroes.old_rules(table) else 2

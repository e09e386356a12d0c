"""The state of the latest battle, from its first round to the end of its aftermath."""

from fractions import Fraction

from rules.core import characters
from rules.core.characters import Character
from rules.core.errors import Refusal
from rules.core.limits import Chance, Count
from rules.core.records import Event, Record, Who
from rules.core.table import Table
from rules.core.waits import Wait
from rules.unsung.sheet import UnsungSheet, held

TAGGED = -6


class Fighter(Record):
    who: Who
    meat: int
    condition: list[str]
    death: Chance | None = None  # for one who is Down, with no help from here on
    unresolved: bool = False


class BattleShown(Event):
    battle: int
    fighting: bool
    round: int
    fighters: list[Fighter]


class Battle(Wait):
    fighting: bool = True
    round: Count = 1
    order: list[int]
    hit: list[int] = []
    aided: list[int] = []  # emptied when the fighting ends: once during, once after
    unresolved: list[int] = []

    span = None

    def describe(self, table: Table) -> tuple[str, list[int]] | None:
        if self.fighting:
            return f"A battle, round {self.round}", table.gms
        return ("A battle's aftermath", table.gms) if self.unresolved else None

    def card(self, table: Table) -> BattleShown:
        fighters = [self._fighter(table, table.need(Character, id)) for id in self.order]
        return BattleShown(
            battle=self.id, fighting=self.fighting, round=self.round, fighters=fighters
        )

    @property
    def resolvable(self) -> bool:
        """Never, since a battle may span sessions."""
        return False

    def lose(self, table: Table, character: int) -> None:
        self.unresolved = [id for id in self.unresolved if id != character]

    def audit(self, table: Table) -> None:
        for id in {*self.order, *self.hit, *self.unresolved}:
            table.need(UnsungSheet, id)

    def enlist(self, who: Who) -> None:
        if who.character not in self.order:
            self.order.append(who.character)

    def readmit(self, who: Who) -> None:
        """Puts back a character who left play while Down, so that they face the aftermath."""
        self.enlist(who)
        if not self.fighting:
            self.unresolved.append(who.character)

    def standing(self, table: Table) -> list[Who]:
        able = {c.id: c.who for c in characters.in_play(table)}
        return [
            able[id] for id in self.order if id in able and not table.need(UnsungSheet, id).down
        ]

    def _fighter(self, table: Table, character: Character) -> Fighter:
        sheet = table.need(UnsungSheet, character.id)
        return Fighter(
            who=character.who,
            meat=sheet.rating("meat"),
            condition=sheet.wounds if character.in_play else [character.state],
            death=chance_of_death(sheet) if sheet.down and character.in_play else None,
            unresolved=character.id in self.unresolved,
        )


def latest(table: Table) -> Battle:
    if battles := table.all(Battle):
        return battles[-1]
    raise Refusal("There has been no battle. A GM starts one with /battle start.")


def is_fighting(table: Table) -> bool:
    return any(battle.fighting for battle in table.all(Battle))


def chance_of_death(sheet: UnsungSheet) -> Fraction:
    """Returns the odds of failing to stay alive, or of failing to wake until no Meat is left."""
    meat, aid = sheet.rating("meat"), sheet.currency_for("meat")

    def fails(rating: int) -> Fraction:
        return 1 - Fraction(held(rating + TAGGED if sheet.tagged else rating), 20)

    at_once, never_wakes = fails(meat + (aid.amount if aid else 0)), Fraction(1)
    for left in range(meat, 0, -1):
        never_wakes *= fails(left)
    return at_once + (1 - at_once) * never_wakes


raging = is_fighting

"""The state of the latest battle, from its first round to the end of its aftermath."""

from fractions import Fraction

from rules.core import characters, depends
from rules.core.characters import Character
from rules.core.errors import Refusal
from rules.core.limits import Chance, Count
from rules.core.records import Record, Who
from rules.core.table import Table
from rules.core.waits import Provisional, Wait
from rules.unsung.sheet import Currency, UnsungSheet, held, wounds_of

TAGGED = -6


class Fighter(Record):
    who: Who
    meat: int
    condition: list[str]
    death: Chance | None = None  # for one who is Down, with no help from here on
    unresolved: bool = False
    pending: bool = False  # an open roll has yet to settle their state


class BattleShown(Provisional):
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
    aid: dict[int, Currency] = {}  # first aid's bonus, waiting for each patient's next Meat check

    span = None

    def describe(self, table: Table) -> tuple[str, list[int]] | None:
        if self.fighting:
            return f"A battle, round {self.round}", table.gms
        return ("A battle's aftermath", table.gms) if self.unresolved else None

    def card(self, table: Table) -> BattleShown:
        fighters = [self._fighter(table, table.need(Character, id)) for id in self.order]
        return BattleShown(
            battle=self.id,
            fighting=self.fighting,
            round=self.round,
            fighters=fighters,
            pending=depends.pending(table, *map(wounds_of, self.order)),
        )

    def restore(self, table: Table) -> None:
        if self.describe(table):
            super().restore(table)

    @property
    def resolvable(self) -> bool:
        """Never, since a battle may span sessions."""
        return False

    def lose(self, table: Table, character: int) -> None:
        self.unresolved = [id for id in self.unresolved if id != character]

    def audit(self, table: Table) -> None:
        for id in {*self.order, *self.hit, *self.unresolved}:
            table.need(UnsungSheet, id)

    @property
    def patients(self) -> set[int]:
        """The characters who may still have first aid."""
        return {id for id in self.hit if self.fighting or id in self.unresolved} - {*self.aided}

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
        pending = bool(depends.pending(table, wounds_of(character.id)))
        at_risk = sheet.down and character.in_play and not pending
        return Fighter(
            who=character.who,
            meat=sheet.rating("meat"),
            condition=sheet.wounds if character.in_play else [character.state],
            death=chance_of_death(sheet, self.aid.get(character.id)) if at_risk else None,
            pending=pending,
            unresolved=character.id in self.unresolved,
        )


def latest(table: Table) -> Battle:
    if battles := table.all(Battle):
        return battles[-1]
    raise Refusal("There has been no battle. A GM starts one with /battle start.")


def is_fighting(table: Table) -> bool:
    return any(battle.fighting for battle in table.all(Battle))


def first_aid(table: Table, who: Who, in_aftermath: bool) -> Currency | None:
    """Returns the bonus that waits for a patient. It ends with their part in the battle."""
    for battle in table.all(Battle):
        if in_aftermath or battle.fighting or who.character in battle.unresolved:
            return battle.aid.get(who.character)
    return None


def chance_of_death(sheet: UnsungSheet, aid: Currency | None = None) -> Fraction:
    """Returns the odds of failing to stay alive, or of failing to wake until no Meat is left."""
    meat, aid = sheet.rating("meat"), aid or sheet.currency_for("meat")

    def fails(rating: int) -> Fraction:
        return 1 - Fraction(held(rating + TAGGED if sheet.tagged else rating), 20)

    at_once, never_wakes = fails(meat + (aid.amount if aid else 0)), Fraction(1)
    for left in range(meat, 0, -1):
        never_wakes *= fails(left)
    return at_once + (1 - at_once) * never_wakes


raging = is_fighting

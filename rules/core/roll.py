"""A roll, and what each game fills in about its own. `rolls` moves it through its life."""

from fractions import Fraction
from typing import Annotated, ClassVar, NamedTuple

from rules.core import characters, limits
from rules.core.characters import Character
from rules.core.records import BY_KIND, WITH_KIND, Record, Who
from rules.core.table import Table


class Term(NamedTuple):
    """One number in a roll's working."""

    label: str
    amount: int


def terms(*candidates: tuple[str, int]) -> list[Term]:
    """The modifiers that make a difference."""
    return [Term(label, amount) for label, amount in candidates if amount]


def total(working: list[Term]) -> int:
    return sum(term.amount for term in working)


class Part(Record):
    """A total that boosts can raise. Most rolls have one; a patrol or a clash has two."""

    number: int = 0
    label: str = ""
    who: Who


class Boost(Record):
    source: str
    amount: int
    part: int = 0


class Offer(Record):
    """A way to change an open roll, which its card shows as a button."""

    action: str
    part: Part


class Roll(Record):
    id: int = 0
    who: Who
    reason: limits.Reason = ""
    secret: bool = False
    called: bool = False  # waits for its player before the dice fall
    choice: str = "roll"
    boosts: list[Boost] = []
    then: list["AnyRoll"] = []  # what follows, as data, so that a chain survives a restart

    has_stakes: ClassVar[bool] = True  # something waits on its settling

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def chance(self) -> Fraction | None:
        """The exact odds of success, as they were before any boost."""
        return None

    @property
    def grave(self) -> bool:
        """Settling would kill, or cost a Trait for good, so no timer may do it."""
        return False

    def verify(self, table: Table) -> None:
        """Refuse, if someone cannot choose to make this roll now."""

    def applies(self, table: Table) -> bool:
        """Whether it still needs making, now that its place in a chain has come."""
        character = table.get(Character, self.who.character)
        return character is None or character.in_play

    def size_up(self, table: Table) -> None:
        """Read the sheets, changing nothing but the roll: it may be called and then cancelled."""

    def choices(self, table: Table) -> list[str]:
        """What its call offers. The first is the plain choice."""
        return ["roll"]

    def choose(self, table: Table) -> "Roll | None":
        """Act on `choice`. Returns the roll to throw now, or None to pass on to what follows."""
        return self

    def throw(self, table: Table) -> None:
        """Throw the dice and pay what the attempt costs."""

    def parts(self) -> list[Part]:
        """The totals that a boost could still improve, the usual one first."""
        return []

    def offers(self, table: Table) -> list[Offer]:
        return [offer for game in table.games for offer in game.offers(table, self)]

    def settle(self, table: Table) -> None:
        """Apply the consequences. This happens once."""

    def die(self, table: Table, sides: int) -> int:
        return table.roll(sides, self.who.character)

    def boosted(self, part: int = 0) -> list[Term]:
        """The boosts to one total, summed by source."""
        amounts: dict[str, int] = {}
        for boost in self.boosts:
            if boost.part == part:
                amounts[boost.source] = amounts.get(boost.source, 0) + boost.amount
        return terms(*amounts.items())

    def for_another(self, table: Table) -> bool:
        return characters.player_of(table, self.who) not in (None, table.actor)


AnyRoll = Annotated[Roll, BY_KIND, WITH_KIND]
Roll.model_rebuild()  # Before any game derives from it.

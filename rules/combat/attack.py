"""An attack: a roll to hit and a roll of damage, open to Brotherhood dice and a GM's ruling."""

from contextlib import suppress
from fractions import Fraction
from functools import partial

from rules.combat import base_game, fight, health
from rules.core import limits, names
from rules.core.dice import odds, tree
from rules.core.encounters.enemies import Enemy
from rules.core.encounters.rounds import Bearer
from rules.core.engine.game import switched_on
from rules.core.engine.roll import Offer, Part, Topic, sheet_of, total
from rules.core.engine.table import Table
from rules.core.errors import Refusal, Remediable
from rules.core.people import entries, lookup
from rules.core.people.entries import OwnEntry
from rules.core.records import Who
from rules.core.rolls.notation import DiceRoll

ADJUSTED = 2  # the part whose boosts are a GM's changes to the damage


class CombatAttack(DiceRoll):
    """Its expression is the roll to hit and then the damage. It may lack one of the two."""

    fight: int
    attacker: int  # a character or an enemy
    sheet: int  # from which its names are read
    weapon: limits.Reason = ""
    has_to_hit: bool = True
    pen: limits.Count = 0
    victim: Who  # Its character is 0 for an enemy.
    victim_id: int = 0  # 0 for something unseen, whose damage is not kept
    victim_sheet: int = 0

    defence: int | None = None
    soak: limits.Count = 0
    lacks: list[str] = []  # the names that the victim's sheet would need
    struck: Who | None = None  # in the victim's place
    nth: int = 1
    is_out_of_turn: bool = False
    shots: int | None = None  # left in the weapon
    first_face: int = 0  # before a reroll

    @property
    def title(self) -> str:
        return f"{self.weapon or 'attack'} at {self.victim.name}"

    @property
    def has_damage(self) -> bool:
        return not self.has_to_hit or len(self.formulas) > 1

    @property
    def hits(self) -> bool | None:
        """Whether it hits, or None if there is nothing to compare it with."""
        if not self.has_to_hit or self.check:
            return not self.has_to_hit or self.success
        return None if self.defence is None else self.total >= self.defence

    @property
    def rolled_damage(self) -> int:
        return self.results[-1].total if self.has_damage else 0

    @property
    def damage(self) -> int:
        return max(0, max(0, self.rolled_damage - self.soak) + total(self.boosted(ADJUSTED)))

    @property
    def aimed_at(self) -> int:
        return self.victim.character if self.hits else 0

    @property
    def damage_pending(self) -> int:
        return self.damage if self.hits and not self.struck else 0

    @property
    def is_felt(self) -> bool:
        """Whether a hit does anything. Someone struck in the victim's place has no soak."""
        is_waived = bool(self.boosted(ADJUSTED)) and not self.damage
        return bool(self.damage) or bool(self.struck and not is_waived)

    @property
    def has_stakes(self) -> bool:  # type: ignore[override]
        return bool(self.faces and self.victim_id) and self.hits is not False

    @property
    def stands(self) -> bool:
        return True

    @property
    def chance(self) -> Fraction | None:
        if self.has_to_hit and self.check:
            return odds.of_check(self.check)
        if self.has_to_hit and self.defence is not None:
            return odds.of_at_least(self.formula.root, self.defence)
        return None

    @property
    def is_percentile(self) -> bool:
        dice = tree.handfuls(self.formula.root)
        return self.has_to_hit and [(each.count, each.sides) for each in dice] == [(1, 100)]

    @property
    def is_failed_test(self) -> bool:
        return self.is_percentile and self.hits is False

    def reroll(self, table: Table) -> None:
        self.first_face, self.faces[0] = self.faces[0], self.die(table, 100)
        self._strike(table)

    def needs(self, table: Table) -> list[Topic]:
        own = entries.topic(self.attacker) if self.who.character else health.falling(self.attacker)
        return [own, *self._enemy_falling]

    def affects(self, table: Table) -> list[Topic]:
        victim = health.find(table, self._struck_id) if self.has_stakes else None
        if victim is None:
            return []
        topics = [*map(entries.topic, {victim.id, self.victim_id}), sheet_of(victim.id)]
        fells = self.hits and health.would_fell(table, victim, self.damage)
        return [*topics, health.falling(victim.id)] if fells else topics

    def verify(self, table: Table) -> None:
        combat, attacker = fight.current(table), health.find(table, self.attacker)
        victim = health.find(table, self.victim_id)
        if combat.id != self.fight or attacker is None or (self.victim_id and victim is None):
            raise Refusal("One of the two has left the fight.")
        if not (
            attacker.standing if isinstance(attacker, Enemy) else combat.can_act(table, attacker.id)
        ):
            raise Refusal(f"{attacker.name} is down, until healed with /combat damage.")
        if isinstance(victim, Enemy) and not victim.standing:
            raise Refusal(f"{victim.name} is down. Name another target.")
        if (ammo := self._ammo(table)) and (ammo.number or 0) <= 0:
            words = f"{self.who.name}'s {self.weapon} is empty."
            raise Remediable(words, "reload", self.who.character, ammo.id)
        self.read_sheet(lookup.Usable(table, self.sheet).look_up)

    def size_up(self, table: Table) -> None:
        with suppress(Refusal):  # A call is still shown. `verify` refuses its roll.
            self.read_sheet(lookup.Usable(table, self.sheet).look_up)

    def throw(self, table: Table) -> None:
        combat = fight.current(table)
        up, self.nth = combat.up(table), combat.note_attack(self.attacker)
        self.is_out_of_turn = bool(up and up.id != self.sheet)
        if self.who.character:
            combat.enlist(self.who)
        if self.who.character and not combat.is_ordered:
            combat.act(table, self.who)
        if ammo := self._ammo(table):
            ammo.set((ammo.number or 0) - 1)
            self.shots = ammo.number
        super().throw(table)
        self._face_victim(table)
        self._strike(table)

    def parts(self) -> list[Part]:
        """Returns the roll to hit until it has hit, and the damage unless it has missed."""
        to_hit = [] if self.hits else [Part(number=0, label="to hit", who=self.who)]
        damage = Part(number=len(self.formulas) - 1, label="damage", who=self.who)
        return [*to_hit, damage] if self.has_damage and self.hits is not False else to_hit

    def offers(self, table: Table) -> list[Offer]:
        found = super().offers(table)
        if self.hits and self.victim_id:
            holder = self.victim if self.victim.player or not self.who.character else self.who
            actions = ["adjust", "turn-back"] if self.struck else ["adjust"]
            found += [Offer(action=a, part=Part(number=ADJUSTED, who=holder)) for a in actions]
        return found

    def settle(self, table: Table) -> None:
        if self.struck and not health.find(table, self.struck.character):
            self.struck = None  # An earlier hit has killed them, so this one finds its target.
        combat, victim = fight.under_way(table), health.find(table, self._struck_id)
        if not (combat and combat.id == self.fight and victim):
            return
        if self.hits is None:
            health.ask(table, "hit", victim, self.damage, self.total)
        elif self.hits and self.is_felt:
            health.deal(table, victim, max(1, self.damage))

    @property
    def _struck_id(self) -> int:
        return self.struck.character if self.struck else self.victim_id

    @property
    def _enemy_falling(self) -> list[Topic]:
        return [] if self.victim.character else [health.falling(self.victim_id)]

    def _ammo(self, table: Table) -> OwnEntry | None:
        """Returns a character's counter for the weapon. Enemies share a sheet, and count none."""
        held = entries.of(table, self.who.character) if self.who.character and self.weapon else []
        found = names.whole(f"{self.weapon} ammo", held)
        return found if found and found.number is not None else None

    def _face_victim(self, table: Table) -> None:
        die = partial(table.roll, character=self.victim.character)
        if self.has_to_hit and not self.check and self.victim_id:
            self.defence, lacks, _ = base_game.defence(table, self.victim_sheet, die)
            self.lacks += filter(None, [lacks])
        if self.has_damage and self.victim_id:
            soak, lacks, _ = base_game.soak(table, self.victim_sheet, die, self.pen)
            self.soak, self.lacks = max(0, soak or 0), [*self.lacks, *filter(None, [lacks])]

    def _strike(self, table: Table) -> None:
        """Lets a game turn an enemy's hit onto someone else."""
        is_hostile = not self.who.character or self.attacker in fight.current(table).hostile
        if self.hits and self.is_percentile and is_hostile and self.victim.character:
            found = (
                g.struck_instead(table, self.victim, self.faces[0]) for g in switched_on(table)
            )
            self.struck = next(filter(None, found), None)


def who_is(bearer: Bearer) -> Who:
    return (
        Who(character=0, name=bearer.name, player=None) if isinstance(bearer, Enemy) else bearer.who
    )

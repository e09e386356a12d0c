"""Casting a spell or building an assemblage: the wear, the price and the side effects."""

from contextlib import suppress
from functools import partial
from typing import Literal

from rules.buffy.fights import encounter, injury, targets
from rules.buffy.heroes import hero as heroes
from rules.buffy.magic import spells
from rules.buffy.magic.catalogue import (
    EFFECTS,
    FIREBALL,
    FURY,
    FURY_ROUNDS,
    Power,
    Scene,
    Spell,
    fireball_damage,
    fury_damage,
    yield_of,
)
from rules.buffy.task import Edge, Task, throw
from rules.core import limits, names, rolls
from rules.core.dice import amounts
from rules.core.dice.resolving import LookUp
from rules.core.encounters import afflicting
from rules.core.encounters.conditions import Condition
from rules.core.encounters.enemies import Enemy
from rules.core.encounters.rounds import Bearer
from rules.core.engine import hiding
from rules.core.engine.roll import Topic, terms
from rules.core.engine.state import Character
from rules.core.engine.table import Table
from rules.core.errors import Refusal
from rules.core.people import characters, entries, lookup
from rules.core.records import Event, Who

SideEffect = Literal["none", "delayed", "halved", "backlash", "misdirected", "wild"]
_SIDE_EFFECTS: dict[int, SideEffect] = {
    4: "none",
    7: "delayed",
    10: "halved",
    13: "backlash",
    15: "misdirected",
}
MOST_SORCERY = 5


class SpellWorked(Event):
    who: Who
    spell: str
    effect: str
    side_effect: SideEffect = "none"
    side_roll: int | None = None
    damage: int | None = None  # of a table's own spell
    is_undealt: bool = False  # its damage reached nobody whose Life Points are kept


class Casting(Task):
    spell: Spell
    level: int
    scene: Scene
    target: int = 0  # the enemy or the hero whom it hurts

    has_stakes = True

    @property
    def title(self) -> str:
        return self.spell.name

    def enough(self, result: int) -> bool:
        return self.throws[0].score(result) >= max(1, self.level)

    def verify(self, table: Table) -> None:
        super().verify(table)
        heroes.pay(self.who, heroes.of(table, self.who).model_copy(), "cash", self.spell.cost)
        if enemy := targets.enemy(table, self.target):
            encounter.current(table).require_standing(enemy)

    def affects(self, table: Table) -> list[Topic]:
        backlash = [] if self.success else [heroes.life_of(self.who.character)]
        hurt = [encounter.ENEMIES, encounter.last_of(self.target), heroes.life_of(self.target)]
        return [
            *super().affects(table),
            *backlash,
            *(hurt if self.target and self.successes() else []),
        ]

    def needs(self, table: Table) -> list[Topic]:
        return [*super().needs(table), *([encounter.last_of(self.target)] if self.target else [])]

    def size_up(self, table: Table) -> None:
        super().size_up(table)
        earlier = [] if self.spell.assemblage else heroes.of(table, self.who).today.spells
        wear = -2 * len(earlier) - earlier.count(self.spell.name)
        self.throws[0].circumstances += terms(("wear", wear))

    def throw(self, table: Table) -> None:
        hero = heroes.of(table, self.who)
        heroes.pay(self.who, hero, "cash", self.spell.cost)
        if not self.spell.assemblage:
            hero.today.spells.append(self.spell.name)
        encounter.take_turn(table, self.who)
        super().throw(table)

    def settle(self, table: Table) -> None:
        if not self.successes():
            return
        worked = SpellWorked(who=self.who, spell=self.spell.name, effect="")
        if not self.success:
            side = worked.side_roll = self.die(table, 10) + self.level
            worked.side_effect = next((e for n, e in _SIDE_EFFECTS.items() if side <= n), "wild")
        power = Power(
            **dict(self.scene),
            will=heroes.of(table, self.who).level("Willpower"),
            successes=self.successes(),
            halved=worked.side_effect == "halved",
        )
        effect = EFFECTS.get(self.spell.in_book)
        worked.effect = effect(power) if effect else self.spell.about
        damage = self._damage(table, power)
        goes_astray = worked.side_effect in ("delayed", "misdirected", "wild")
        victim = None if goes_astray else self._victim(table)
        worked.damage = damage if self.spell.damage else None
        worked.is_undealt = bool(damage and self.target and victim is None)
        table.emit(worked)
        if victim and damage:
            self._hurt(table, victim, damage)
        if self.spell.assemblage and worked.side_effect != "wild":
            entries.gain(table, self.who, self.spell.name, yield_of(self.spell, power))
        if worked.side_effect == "backlash":
            injury.hurt(table, self.who, 5 * self.level, "from the spell")

    def _damage(self, table: Table, power: Power) -> int:
        if self.spell.damage and self.spell.hurts:
            look_up = _look_up(table, self.who, power.successes)
            with suppress(Refusal):  # The sheet may have lost a name since it was cast.
                return power.of(
                    max(0, amounts.roll(self.spell.damage, look_up, partial(self.die, table)))
                )
        if self.spell.in_book == FURY and power.moon:
            return fury_damage(power, power.moon)
        return fireball_damage(power) if self.spell.in_book == FIREBALL else 0

    def _victim(self, table: Table) -> Bearer | None:
        if enemy := targets.enemy(table, self.target):
            return enemy if enemy.standing else None
        character = table.get(Character, self.target)
        return character if character and character.in_play else None

    def _hurt(self, table: Table, victim: Bearer, damage: int) -> None:
        if self.spell.in_book == FURY:
            burning = Condition(name=FURY, rounds=FURY_ROUNDS, spread=damage, thing=self.spell.key)
            afflicting.afflict(table, victim, burning)
        elif isinstance(victim, Enemy):
            encounter.hurt(table, victim, damage)
        else:
            injury.hurt(table, victim.who, damage, "from the spell")


def cast(
    table: Table,
    spell: str,
    edge: Edge,
    scene: Scene,
    quick: bool = False,
    name: str | None = None,
    target: str | None = None,
) -> None:
    who, page = characters.acting(table, name).who, spells.find_settled(table, spell)
    hero, chosen = heroes.of(table, who), page.spell
    if not page.known:
        way = "forensics" if chosen.assemblage else "research"
        raise Refusal(
            f"{chosen.name} is not yet researched: {page.successes} of {page.needed} successes. "
            f"Work on it with /downtime {way}."
        )
    if quick and chosen.quick is None:
        raise Refusal(f"{chosen.name} cannot be quick cast. Leave out quick.")
    if quick and not hero.level("Sorcery"):
        raise Refusal(f"Quick casting needs Sorcery, and {who.name} has none.")
    limits.within("people", scene.covered, 0, 100)
    for what in ("hours", "willpower", "brains"):
        limits.within(what, getattr(scene, what) or 0, 0, 100)
    if chosen.assemblage:
        die = throw(hero, "Intelligence", "Science", hero.term("Superscience"))
    else:
        sorcery = min(MOST_SORCERY, hero.level("Sorcery"))
        die = throw(hero, "Willpower", "Occultism", ("Sorcery", sorcery))
    level = (chosen.quick or 0) if quick else chosen.level
    casting = Casting(who=who, throws=[die], spell=chosen, level=level, scene=scene)
    if target and not chosen.hurts:
        raise Refusal(f"{chosen.name} deals no damage, so leave out target.")
    if chosen.hurts:
        _aim(table, casting, target)
    rolls.make(table, edge.apply(table, casting))


def _aim(table: Table, casting: Casting, typed: str | None) -> None:
    """Points a spell at a hero, or as an attack is pointed. Outside a fight it needs no target."""
    if casting.spell.damage:
        amounts.read("Its damage", casting.spell.damage, _look_up(table, casting.who, 1))
    hero = characters.exactly(table, typed) if typed else None
    if hero and table.get(heroes.Hero, hero.id):
        casting.target = characters.require_in_play(hero).id
    elif typed or targets.standing(table):
        found = targets.to_attack(table, casting.who, typed, None)
        if not found.id and found.name != hiding.UNSEEN:
            raise Refusal(
                f"{found.name} is in no fight, so I could keep no damage. Leave out target, or "
                "have a GM bring them in with /fight add."
            )
        casting.target, casting.concerns = found.id, found.concerns
    if casting.target and casting.spell.in_book == FURY and not casting.scene.moon:
        raise Refusal(f"The damage of {FURY} depends on the moon. Give its phase.")


def _look_up(table: Table, who: Who, successes: int) -> LookUp:
    sheet, hero = lookup.Usable(table, who.character), heroes.of(table, who)

    def look_up(name: str) -> tuple[str, str]:
        if names.fold(name) == "successes":
            return "Successes", str(successes)
        trait = names.spelling(name, (*heroes.SKILLS, *heroes.QUALITIES))
        is_trait = trait in (*heroes.SKILLS, *heroes.QUALITIES)  # Those at 0 are on no sheet.
        return (trait, str(hero.level(trait))) if is_trait else sheet.look_up(name)

    return look_up

"""Making attacks from what people type, and changing one that is still open."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.combat import base_game, fight, health, targets
from rules.combat.attack import ADJUSTED, CombatAttack, who_is
from rules.combat.fight import Combat
from rules.core import limits, names, rolls
from rules.core.dice import amounts, grammar, resolving, tree, typed
from rules.core.dice.tree import Comparison, Formula, Name
from rules.core.encounters import rounds
from rules.core.encounters.enemies import Enemy
from rules.core.encounters.rounds import Bearer
from rules.core.engine import hiding
from rules.core.engine.game import switched_on
from rules.core.engine.roll import Boost
from rules.core.engine.state import Character
from rules.core.engine.table import Table
from rules.core.errors import Refusal, TooLate
from rules.core.people import characters, entries, lookup
from rules.core.people.entries import Tracked
from rules.core.records import Who
from rules.core.rolls import named

_PEN = re.compile(r"\bpen(?:etration)?\.?:? ?(\d{1,3})\b", re.I)
_RANGED = re.compile(
    r"\b(?:clip|mag|magazine)\b(?!:? ?-)|\b\d+ ?m\b|\b(?:range|rng):? ?\w*\d|\bSB ?x ?\d", re.I
)
_TIMES = re.compile(r"[x×*] ?(\d)")


class Choices(NamedTuple):
    """What an attack's form offers, and what it opens with."""

    weapons: dict[str, str]  # each saved roll's dice, by its name
    targets: list[str]
    weapon: str = ""
    target: str = ""
    volley: Sequence[str] = ()  # whom a group last attacked


def attack(
    table: Table,
    weapon: str | None = None,
    target: str | None = None,
    attacker: str | None = None,
    modifier: int = 0,
) -> None:
    combat = fight.current(table)
    fighter = targets.find(table, attacker) if attacker else characters.acting(table)
    if isinstance(fighter, Enemy):
        table.require_gm("attack for an enemy")
    else:
        _require_fighter(characters.acting(table, fighter.name))
        if table.actor in characters.answerable(table, fighter.who):
            rolls.accept_earlier(table, fighter.who)  # That may fell the last target.
    roll = build(table, combat, fighter, weapon, modifier)
    if unseen := hiding.other_party(table, target, targets.known(table)):
        roll.victim, roll.victim_sheet = Who(character=0, name=hiding.UNSEEN, player=None), 0
        roll.defence = base_game.defence(table, unseen.id, table.roll).number
    else:
        victim = targets.find(table, target) if target else _remembered(table, combat, fighter)
        aim(table, combat, roll, victim)
        if target and targets.is_group(table, combat, target):
            combat.aims[roll.sheet] = roll.victim_sheet
    rolls.make(table, roll)


def build(
    table: Table, combat: Combat, fighter: Bearer, weapon: str | None, modifier: int
) -> CombatAttack:
    """Returns an attack that has yet to be aimed, and remembers its weapon."""
    id = targets.place_of(fighter)
    sheet, saved = lookup.Usable(table, id), entries.of(table, id)
    text = weapon or _usual_weapon(table, combat, id) or _refuse_no_weapon(table, fighter)
    if sheet.noted_roll(text):  # Its range, its Pen and its clip would be left out.
        raise Refusal(
            f"“{text}” is only in a note. To attack with it, save it first: give its name, its "
            "dice and the rest of its profile a line of their own."
        )
    expression, reason = typed.read(named.spelt_out(text, saved), sheet.spellings())
    expression = named.as_meant(sheet, expression)
    formulas = resolving.resolve_all(expression, sheet.look_up)
    if len(formulas) > 2 or any(each.repeats > 1 for each in formulas):
        raise Refusal("An attack is one roll to hit and one of damage, as in 1d20+4; 2d8.")
    root = grammar.parse_all(expression)[0].root
    entry = names.whole(sheet.find(root.text)[0], saved) if isinstance(root, Name) else None
    roll = CombatAttack(
        who=who_is(fighter),
        victim=who_is(fighter),
        fight=combat.id,
        attacker=fighter.id,
        sheet=id,
        expression=expression,
        reason=limits.reason(reason),
        weapon=entry.name if entry else "",
        by_gm=table.by_gm,
    )
    note = entry.note if entry else ""
    roll.pen = int(pen[1]) if (pen := _PEN.search(note)) else 0
    if len(formulas) == 1 and not _is_to_hit(formulas[0]):
        ranged = bool(_RANGED.search(note) or names.whole(f"{roll.weapon} ammo", saved))
        own = (game.roll_to_hit(table, id, ranged=ranged) for game in switched_on(table))
        to_hit = next(filter(None, own), "")
        roll.expression = f"{to_hit}; {expression}" if to_hit else expression
        roll.has_to_hit = bool(to_hit)
        if entry and not to_hit and (bonus := re.match(r"[-+]\d+\b", note)):
            raise Refusal(
                f"{entry.name} has no roll to hit, but has {bonus[0]} beside it. If that is to "
                f"hit, write “{entry.name} 1d20{bonus[0]}; {entry.roll}” in the stats. To just "
                f"deal the damage, attack with {entry.roll}."
            )
    roll.read_sheet(sheet.look_up)
    most = limits.ON_A_D100 if roll.is_percentile else limits.MODIFIER
    roll.modifier = limits.within("A modifier", modifier, -most, most)
    if modifier and not roll.has_to_hit:
        raise Refusal("A modifier goes on the roll to hit, and this has only damage. Leave it out.")
    combat.weapons[id] = text if entry is None else entry.name
    return roll


def aim(table: Table, combat: Combat, roll: CombatAttack, victim: Bearer) -> None:
    if victim.id == roll.attacker:
        raise Refusal(f"{victim.name} cannot attack themselves. Name another target.")
    roll.victim, roll.victim_id = who_is(victim), victim.id
    roll.victim_sheet, combat.aims[roll.sheet] = targets.place_of(victim), victim.id
    roll.concerns = [victim.thing] if isinstance(victim, Enemy) and victim.thing else []
    if isinstance(victim, Character) and not victim.comrade_of and victim.id not in combat.order:
        (combat.oppose if roll.who.player and not victim.player else combat.enlist)(victim.who)


def choices(table: Table, fighter: Bearer | None = None) -> Choices:
    combat, fighter = fight.current(table), fighter or _require_fighter(characters.acting(table))
    if isinstance(fighter, Character):
        _require_up(table, fighter)
    id, target = targets.place_of(fighter), targets.remembered(table, combat, fighter)
    offered = targets.offered(combat, targets.opposing(table, combat, fighter))
    group = combat.place(targets.place_of(target)) if target else None
    last = [health.find(table, each) for each in combat.volleys.get(id, [])]
    return Choices(
        {each.name: each.roll for each in base_game.weapons(table, id)},
        offered,
        _usual_weapon(table, combat, id),
        (group.group if group else "") or (target.name if target else ""),
        [each.name for each in last if each and each.name in offered],
    )


def adjust(table: Table, id: int, boosts: int, change: str) -> None:
    """Changes an open hit's damage: to a number, by one with a sign, or as in `x2` and `half`."""
    roll = adjustable(table, id, boosts)
    change = limits.text("A change", change, limits.EXPRESSION, required=True)
    change = change.translate(grammar.PLAIN).lower().removeprefix("=")
    if times := _TIMES.fullmatch(change):
        damage = roll.rolled_damage * int(times[1]) - roll.soak
    elif change == "half":
        damage = roll.damage // 2
    else:
        dice = amounts.read("A change", change.lstrip("+- "), amounts.no_names)
        amount = amounts.roll(dice, amounts.no_names, table.roll)
        damage = {"+": roll.damage + amount, "-": roll.damage - amount}.get(change[0], amount)
    damage = limits.within("Damage", max(0, damage), 0, limits.CONSTANT)
    rolls.boost(table, roll, Boost(source="adjust", amount=damage - roll.damage, part=ADJUSTED))


def adjustable(table: Table, id: int, boosts: int, action: str = "adjust") -> CombatAttack:
    table.require_gm("adjust a hit")
    roll, _ = rolls.amendable(table, id, boosts, action, ADJUSTED)
    assert isinstance(roll, CombatAttack)
    return roll


def turn_back(table: Table, id: int, boosts: int, part: int) -> None:
    """Puts a hit back onto the one whom it was aimed at."""
    roll = adjustable(table, id, boosts, "turn-back")
    roll.struck = None
    rolls.boost(table, roll, Boost(source="turn-back", amount=0, part=ADJUSTED))


def reload(table: Table, character: int, id: int) -> None:
    who = characters.acting(table, table.need(Character, character).name).who
    ammo = next((each for each in entries.of(table, character) if each.id == id), None)
    if ammo is None or ammo.number == ammo.most:
        raise TooLate
    if ammo.most is None:
        raise Refusal(f"{ammo.name} has no maximum. Give it one with /track, as in change:=30/30.")
    old = ammo.stat
    ammo.set(ammo.most)
    table.emit(Tracked(who=who, old=old, new=ammo.stat))


def _require_fighter(character: Character) -> Character:
    if character.comrade_of or character.pregen:
        raise Refusal(f"{character.name} takes no turn in a fight.")
    return character


def _require_up(table: Table, character: Character) -> None:
    """Refuses before a form is filled in, where the attack itself would."""
    if health.is_down(table, character.id):
        raise Refusal(f"{character.name} is down, until healed with /combat damage.")
    if health.would_fell(table, character, pending := rounds.damage_pending(table, character.id)):
        raise Refusal(
            f"{pending} damage is pending, which would put {character.name} down. Accept it on its "
            "card, or ask the GM to adjust it."
        )


def _usual_weapon(table: Table, combat: Combat, id: int) -> str:
    """Returns what was last used in this fight, or else the only saved roll there is."""
    saved = base_game.weapons(table, id)
    return combat.weapons.get(id) or (saved[0].name if len(saved) == 1 else "")


def _refuse_no_weapon(table: Table, fighter: Bearer) -> str:
    saved = [each.name for each in base_game.weapons(table, targets.place_of(fighter))]
    ways = names.listed([*saved, "dice such as 1d20+4; 2d8"], "or")
    raise Refusal(f"Say what {fighter.name} attacks with: {ways}.")


def _remembered(table: Table, combat: Combat, fighter: Bearer) -> Bearer:
    if victim := targets.remembered(table, combat, fighter):
        return victim
    others = targets.offered(combat, targets.opposing(table, combat, fighter))
    if others:
        raise Refusal(f"Name the target: {names.listed(others, 'or')}.")
    raise Refusal("Nobody stands on the other side. A GM can /combat add more, or /combat end.")


def _is_to_hit(formula: Formula) -> bool:
    """Whether a lone roll is a check or one d20, which no weapon has for its damage."""
    first = tree.handfuls(formula.root)[0]
    return isinstance(formula.root, Comparison) or (first.kept == 1 and first.sides in (20, 100))

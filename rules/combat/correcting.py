"""A GM's correction of an enemy's numbers in mid-fight."""

from rules.combat import base_game, fight, stat_blocks, targets
from rules.combat.fight import Place
from rules.core import limits, names
from rules.core.encounters.enemies import Enemy
from rules.core.engine.game import Game, Stat
from rules.core.engine.table import Table
from rules.core.errors import Refusal
from rules.core.people import entries
from rules.core.people.entries import OwnEntry, StatBlock
from rules.core.rolls import depends
from rules.core.sheets import reading, writing


def correct(table: Table, typed: str, stats: str) -> None:
    """Changes the numbers of a group and of its kind, or else the health of one member."""
    table.require_gm("correct an enemy")
    combat, named = fight.current(table), targets.find(table, typed)
    if not isinstance(named, Enemy):
        raise Refusal("That is a character, whose sheet /character edit changes.")
    place, members = targets.find_place(table, combat, typed), combat.of_group(named.group)
    depends.on(table, *(entries.topic(each.id) for each in members))
    if not stats.strip():
        raise Refusal("Give the numbers to change, as in HP 15, Defense 14.")
    block = table.need(StatBlock, place.id)
    before = {each.id: each.model_copy() for each in block.items}
    weapons = [before[each.id] for each in base_game.weapons(table, place.id)]
    if members[1:] and not targets.is_group(table, combat, typed):
        shown = _correct_member(table, place, named, stats)
    else:
        shown = _correct_group(table, place, members, stats)
    for was in weapons:
        writing.require_whole(was, next(each.roll for each in block.items if each.id == was.id))
    others = [s for each in block.items if (s := _unreported(table, place, each, before))]
    stat_blocks.report(table, place.group, block, stat_blocks.health_left(shown), others)


def _unreported(
    table: Table, place: Place, entry: OwnEntry, before: dict[int, OwnEntry]
) -> Stat | None:
    """Returns a changed entry whose effect the GM might not otherwise see."""
    if entry == before.get(entry.id):
        return None
    if base_game.is_initiative(entry.name):
        return entry.stat.model_copy(update={"aside": "(for later fights; the order stays)"})
    is_reported = entry.id in before or entry is base_game.health(table, place.id)
    return None if is_reported else entry.stat.model_copy(update={"aside": "(a new entry)"})


def _correct_group(table: Table, place: Place, members: list[Enemy], stats: str) -> list[Enemy]:
    """Returns the members if it has set their wounds too."""
    was = (entry := base_game.health(table, place.id)) and entry.model_copy()
    stat_blocks.write(table, block := table.need(StatBlock, place.id), stats)
    entry, wounded = base_game.health(table, place.id), []
    if entry and entry != was:
        for member in members:
            _set_health(table, member, entry.stat)
        if entry.most and entry.number != entry.most:  # Later arrivals are unhurt.
            entry.number, wounded = entry.most, members
    stat_blocks.remember(table, place.group, stat_blocks.as_text(block))
    return wounded


def _correct_member(table: Table, place: Place, member: Enemy, stats: str) -> list[Enemy]:
    health = base_game.own_name(table, place.id, table.options(base_game.CombatOptions).health)
    read = reading.read(stats, list[Game]())
    given = [names.fold(base_game.own_name(table, place.id, each.title)) for each in read.own]
    if given != [names.fold(health)] or read.notes or not read.own[0].most:
        raise Refusal(
            f"{member.name} shares the numbers of {place.group}. Name the group, or give only "
            f"this one's health and its maximum, as in {health} 1/{member.life or 12}."
        )
    if not member.standing:
        raise Refusal(f"{member.name} is down. /combat damage with a minus heals it.")
    member.wounds = 0
    _set_health(table, member, read.own[0])
    return [member]


def _set_health(table: Table, member: Enemy, given: Stat) -> None:
    """Gives an enemy a new maximum. Its wounds stay, unless a lower number comes with that."""
    if given.roll:
        member.set_life(stat_blocks.life(table, member.group)[0])
    elif (left := given.number or 0) <= 0:
        raise Refusal(f"{given.name} must be above 0. To fell an enemy, use /combat damage.")
    else:
        member.set_life(limits.within(given.name, given.most or left, left, limits.CONSTANT))
        if member.standing and left < member.life:
            member.wounds = member.life - left

"""`/track`: changing one of a table's own entries."""

import re

from rules.core import limits, names
from rules.core.dice import amounts, grammar, resolving, rolling, tree
from rules.core.dice.tree import Operation
from rules.core.engine import hiding
from rules.core.engine.game import Stat
from rules.core.engine.table import Table
from rules.core.errors import Refusal
from rules.core.paste.saved_rolls import mentions
from rules.core.people import characters, entries, lookup
from rules.core.people.entries import Entries, OwnEntry, Shared, Tracked
from rules.core.records import Who
from rules.core.rolls import depends, scenes

THE_TABLE = Who(character=0, name="", player=None)
_CHANGE = re.compile(r"(?P<sign>[-+=]) ?(?P<amount>.+)")
_COUNTER = re.compile(r"(?P<number>-?\d{1,9}) ?(?:/|of) ?(?P<most>\d{1,9})")
_AN_ADVANCE = re.compile(r"\+\d+%?(?:$|,)|\b(?:experienced|veteran)\b", re.I)
_MEASURES = "ft|feet|foot|yards?|m|mm|met(?:er|re)s?|kg|lbs?|[cgs]p|hours?|minutes?|gauge"
_A_COUNT = re.compile(rf"\d/\d|^\d[\d,]*+(?! ?(?:{_MEASURES})\b)(?: |$)")


def track(
    table: Table, what: str, change: str, name: str | None = None, shared: bool = False
) -> None:
    what = limits.name(what, "What to track")
    change = limits.text("A change", change, limits.EXPRESSION, required=True)
    change = change.translate(grammar.PLAIN)
    if not (change.lower() in ("full", "remove") or _CHANGE.fullmatch(change)):
        raise Refusal(f"I cannot read “{change[:80]}”. Write -3, +2, =5, -1d10, full or remove.")
    if shared and name:
        raise Refusal("A shared entry is the whole table's, so leave out character.")
    has_no_sheet = not (name or characters.active(table, table.actor))
    if shared or (has_no_sheet and names.whole(what, entries.shared(table))):
        characters.require_seat(table)
        return _change(table, THE_TABLE, what, change)
    with scenes.chosen(table, name, lambda who: _find(table, who, what, change)) as cast:
        for who in cast:
            depends.on(table, entries.topic(who.character))
            _change(table, who, what, change)
    return None


def options(table: Table) -> list[OwnEntry]:
    """Returns what the actor's character can track, the counters first."""
    held = [each for each in entries.of(table, characters.acting(table).id) if not each.roll]
    return sorted(held, key=lambda entry: entry.most is None)


def _find(table: Table, who: Who, what: str, change: str) -> str:
    """Returns the name of the entry or the note that is meant. Only a gain can mean a new one."""
    own = entries.of(table, who.character) if who.character else entries.shared(table)
    held, is_new = [entry.name for entry in own], not names.whole(what, own)
    if is_new and who.character and names.whole(what, entries.shared(table)):
        raise Refusal(
            f'{what} is the whole table\'s: add shared:True. For your own, type "{what}".'
        )
    is_known = names.matches(what, held) or names.unquoted(what)
    spelt = {names.key(what), names.key(what if is_known else f"{what} points")}  # as in `life`
    for game in table.games if is_new and who.character else []:
        if spelt & {*map(names.key, game.stats)}:
            raise Refusal(
                f"{what} belongs to {game.title}, whose rules change it. So can a GM, with "
                "/character edit."
            )
    lookup.require_no_label(table, who.character, what)
    what = lookup.Usable(table, who.character).also_called(what) or what
    if change[0] == "=" and _COUNTER.search(change):  # It replaces no entry of another name.
        rivals = [
            n for n in held if names.fold(n) == names.fold(what) or not names.has_words(n, what)
        ]
        return hiding.known_or_new(table, "entry", what, [], rivals)
    if change[0] in "+-":
        _require_not_a_count(what, own)
    counted = [entry.name for entry in own if not (entry.roll or entry.name.endswith(" ammo"))]
    if change.lower() != "remove" and len(names.matches(what, counted)) == 1:
        held = counted  # `grenade` is the count of Grenades, and not the roll.
    if change[0] in "+-" and "(" in what and not names.matches(what, held):
        _require_not_listed(what, own)
    if change[0] in "+-" and who.character and not names.matches(what, held):
        _require_not_noted(table, who, what)
    if change[0] in "+=":
        return hiding.known_or_new(table, "entry", what, held, by_prefix=True)
    if change.lower() == "remove" and not names.matches(what, held):
        held += [note.name for note in entries.notes(table, who.character)]
    return names.choose(f"entry of {who.name or 'the table'}'s", what, held)


def _require_not_a_count(what: str, own: list[OwnEntry]) -> None:
    """Refuses a name that is a bonus's, and also the singular of a count: `Stake +7, Stakes 3`."""
    bonus, count = names.whole(what, own), names.whole(f"{what}s", own)
    if bonus and bonus.signed and count and count.number is not None:
        raise Refusal(
            f"{bonus.name} is a bonus, and {count.name} is a count. Type {count.name}, or "
            f'"{bonus.name}" in quotes.'
        )


def _require_not_listed(what: str, own: list[OwnEntry]) -> None:
    """Refuses to count from nothing one of the specialities that an entry lists."""
    name, _, speciality = what.partition("(")
    for entry in (each for each in own if names.has_words(each.name, name)):
        if names.has_words(f"{entry.name} {entry.note}", speciality):
            raise Refusal(
                f"{what} is part of {entry.name}. To give it a number of its own, add it with "
                f'/character edit, in quotes: "{what}" +20.'
            )


def _require_not_noted(table: Table, who: Who, what: str) -> None:
    """Refuses to count from nothing what a note gives a number."""
    if noted := mentions.number(what, (n.name for n in entries.notes(table, who.character))):
        raise Refusal(
            f"{what} is not saved as a number. A note says “{noted}”. Give it its number, as in =5."
        )


def _change(table: Table, who: Who, what: str, change: str) -> None:
    sheet = table.ensure(Entries, who.character) if who.character else table.ensure(Shared)
    name = _find(table, who, what, change)
    known = names.whole(name, sheet.items)
    if not known and change.lower() == "remove":
        sheet.notes.remove(name)
        return table.emit(Tracked(who=who, old=Stat(name=name[: limits.NAME], own=True), new=None))
    entry = known or sheet.named(table, name)
    event = Tracked(who=who, old=known.stat if known else None, new=None)
    if change.lower() == "remove":
        sheet.items.remove(entry)
        return table.emit(event)
    if entry.roll:
        ammo = f"{entry.name} ammo"
        way = f'To count it, track "{ammo}", in quotes, and start with a change such as =3/3.'
        way = f"Its shots are {ammo}." if names.whole(ammo, sheet.items) else way
        raise Refusal(f"{entry.name} is a saved roll, which /roll throws. {way}")
    is_skill = entry.number is None and lookup.Usable(table, who.character).whole(name)
    if known and is_skill and change[0] in "+-":
        _require_no_advance(entry)
        entry.number, entry.signed = 0, True  # A skill starts at +0, and a thing at 1.
        event.old = entry.stat
    if change.lower() == "full":
        if entry.most is None:
            raise Refusal(f"{entry.name} has no most. Give it one, as in change:=9/12.")
        entry.set(entry.most)
    elif parts := _CHANGE.fullmatch(change):
        amount = _amount(table, entry, parts["sign"], parts["amount"], event)
        if known and entry.number is None and parts["sign"] != "=":
            _require_a_single_thing(entry, parts["sign"], amount)
        has = entry.number if entry.number is not None else 1 if known else 0
        entry.set({"+": has + amount, "-": has - amount, "=": amount}[parts["sign"]])
    event.new, entry.start = entry.stat, entry.start if known else entry.number
    if event.old and not who.character:
        event.has_run_out = _is_spent(entry, entry.number) and not _is_spent(
            entry, event.old.number
        )
    return table.emit(event)


def _require_no_advance(skill: OwnEntry) -> None:
    """Refuses to advance from +0 a skill whose note gives it more."""
    if _AN_ADVANCE.search(f"{skill.name} {skill.note}"):
        raise Refusal(
            f"{skill.name} has its advance only in words. Give its whole new one with "
            f"/character edit, as in {skill.name} +30."
        )


def _require_a_single_thing(thing: OwnEntry, sign: str, amount: int) -> None:
    """Refuses to count a thing with no number as one, if its note or the change shows more."""
    if _A_COUNT.search(thing.note):
        raise Refusal(
            f"{thing.name} has no number, but only the note “{thing.note[:80]}”. Give it one, as "
            "in =5."
        )
    if sign == "-" and amount > 1:
        raise Refusal(f"{thing.name} has no number to take {amount} from. Give it one, as in =5.")


def _amount(table: Table, entry: OwnEntry, sign: str, text: str, event: Tracked) -> int:
    """Reads what follows the sign. The sign is for all of it, so -1d10+2 takes 3 to 12."""
    if numbers := _COUNTER.fullmatch(text):
        if sign != "=":
            raise Refusal("A counter's most is set with =, as in =9/12.")
        most = limits.within("A counter's most", int(numbers["most"]), 1, limits.CONSTANT)
        entry.start, entry.most = most if entry.start == entry.most else entry.start, most
        return int(numbers["number"])
    id = event.who.character
    sheet = lookup.Usable(table, id)
    expression = amounts.read("A change", text, sheet.look_up, sheet.spellings())
    formula = resolving.resolve_amount(grammar.parse(expression), sheet.look_up)
    is_sum = isinstance(formula.root, Operation) and formula.root.sign in "+-"
    if sign == "-" and is_sum and not tree.handfuls(formula.root):
        raise Refusal(f"To take off all of {expression}, type “-({expression})”.")
    total = rolling.roll(formula, lambda sides: table.roll(sides, id))[0].total
    if re.fullmatch(r"-?\d+", expression):
        return total
    if re.fullmatch(r"[\d.]+", expression):
        raise Refusal(f"A change is a whole number, and {expression} is not one.")
    event.dice_text, event.rolled = formula.text, total if sign == "=" else max(0, total)
    return event.rolled


def _is_spent(counter: OwnEntry, number: int | None) -> bool:
    """Whether a counter that began empty is full, as a clock gets, or any other is empty."""
    if counter.most is None or number is None:
        return False
    return number <= 0 if counter.as_made.number else number >= counter.most

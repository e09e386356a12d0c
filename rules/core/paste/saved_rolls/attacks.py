"""Cutting a line where each of its weapons' names begins.

It starts from each roll, and looks back for the furthest name with only a profile after it.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass

from rules.core.paste import items, markup, vocabulary
from rules.core.paste.saved_rolls import profile, weapons
from rules.core.paste.saved_rolls.profile import DICE, TO_HIT

_REACH = 250  # characters, from a name to its dice
_MOST_TRIES = 12  # for one roll
_ROLL = re.compile(f"{DICE.pattern}|{TO_HIT.pattern}", re.I)
# A name can begin after a mark, a joining word, an article, or the number that ends another entry.
_BEFORE_A_NAME = re.compile(
    r"^|(?:[,;|•·]|:(?! ?[-+]?\d+ [A-Z])|(?<!\bvs)\. | -(?= )| (?=or |and ))"
    r"(?: ?(?:or|and|an?|the|two|three|four) )* ?"
    r"| (?:an?|the) (?=[A-Z][^.,;]{1,40}\()|(?<=[\d)%Bb-])(?<!\.\d\d)(?<![^\W\d]{2}) (?=[A-Z])"
    r"|(?<=[+][dD][bB]) (?=[A-Z])|(?<= -) (?=\d+-?[a-z])"
)
_LOCATIONS = re.compile(r"1?d20[ |]+(?:hit )?location", re.I)  # the head of such a table
_A_HIT = re.compile(r"\. Hit: [\d (]*$")
_A_LATER_WEAPON = re.compile(r", [^,;()]+ pistol \($", re.I)  # Alone, the word is a class.
_LEADS_ON = re.compile(r"(?:[,;|•· ]|\b(?:or|and|an?|the)\b){1,9}$")
# A number to hit, a chance, a range or a label: no sentence would have one before its dice.
_OF_AN_ATTACK = re.compile(r"\d(?![\d,]* ?[cgsep]p)|\b(?:dam|dmg|damage|hit)\b", re.I)
# As in `Luck 3, Heal 1d8, Shoot 1d10+Gun Fu`.
A_TYPED_LIST = re.compile(r"(?:[^\d,;:|()]++\d[^ ,;]*+(?:(?<=[a-z]) [^\W\d]+)?(?:[,;] ?|$))++")
# After dice, each of these shows that they count something, and are no damage.
_COUNTED = re.compile(r"\b(?:round|day|turn|action|charge|creature|target|[gs]p\b)", re.I)
_REST_OF_A_PIECE = re.compile(r"(?: ?[-+*] ?\w+)*+([^,;.|•(]{0,60})")
# Words that are a part of a sentence, though they could be a name.
_A_PHRASE = re.compile(
    r" to [a-z]+$|^(?:The|An?|At|On|In|This|After|Before|Upon|Once|As|With|For|By) [a-z]"
    r"|^(?i:add|take|roll) | an extra$"
    r"|(?<!of) the [a-z]|^[a-z]{3,}ing(?: \d+)?$| heal$|\b(?:heals|regains?|restores?)$"
)
_A_VERB = re.compile(
    r"(?:add|take|roll|deal|drain|heal|command|summon|lead|gain|regain|spend|lose)s?"
    r"|lost|gained|took",
    re.I,
)
# As in `Waraxe, dwarven +6 (1d10+3)` and `Crossbow, light 1d8`, whose comma is part of its name.
_INVERTED = re.compile(
    r"^([^,;:\d(]+), (?=[^,;:\d(]+ (?:\(\w+\) )?\+\d+(?:/\+\d+)* (?:\[[^\]]*+\] )?\(\d*d\d"
    r"|(?i:(?:(?:masterwork|composite|light|heavy|hand|long|short|thrown|melee|\w+-handed):? )+"
    r"[\d(+].*d\d))"
)
# As in `a martial weapon (rapier x2; d8)`.
_NAMED_INSIDE = re.compile(r"\((?!basic|melee|pistol|heavy)([a-z ]{2,30}?)(?: x\d)?; (?=\d*d\d)")
# As in `d8 bite, d6 claws`.
_DICE_FIRST = re.compile(r"(?:Attacks?: )?d\d+ [a-z ]{3,20}(?:(?:,| or) d\d+ [a-z ]{3,20})*")
# As d20 Modern has it: `+5 melee (1d4+3, knife)`.
_NAME_BESIDE_DICE = re.compile(
    r"(?:(?:^|(?<=; ))(?:full )?atk:? |^|(?<=, )|(?<= or ))"
    r"(?P<bonus>[-+/\d]{1,20} (?:melee|ranged)) "
    r"\((?P<a>[^,()]+), (?P<b>[^,()]+)\)",
    re.I,
)


def split(text: str) -> tuple[str, list[str]]:
    """Returns what comes before a line's first weapon, and then each weapon up to the next."""
    text = _with_names_first(text)
    starts = [found.end() for found in _BEFORE_A_NAME.finditer(markup.masked(text))]
    cuts, floor = list[int](), 0
    for roll in _ROLL.finditer(text):
        is_its_damage = cuts and _A_HIT.search(text, floor, roll.start())
        if is_its_damage or profile.is_an_aside(roll):
            floor = roll.end() if is_its_damage else floor
            continue
        first = bisect_left(starts, max(floor, roll.start() - _REACH))
        tried = starts[first : bisect_left(starts, roll.start())][-_MOST_TRIES:]
        if (cut := next((at for at in tried if _is_named(text, at, roll)), None)) is not None:
            cuts.append(cut)
        floor = roll.end()
    parts = [text[a:b] for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True)]
    head, *found = (_LEADS_ON.sub("", each) for each in parts)
    return head.removesuffix(" -"), found


def _with_names_first(text: str) -> str:
    """Rewrites the layouts that part a weapon's name, or put it inside its bracket."""
    text = re.sub(rf"({DICE.pattern}[^,;|()]*); (?:(?i:damage|dmg):? )?(?=\d*d\d)", r"\1 & ", text)
    if _DICE_FIRST.fullmatch(text) and not profile.is_known(text):
        text = re.sub(r"(d\d+) ([a-z ]+?)(?=,| or |$)", r"\2 \1", text)
    text = _NAMED_INSIDE.sub(r", \1 (", _INVERTED.sub(r"\1 ", text))
    return weapons.with_attack_bonuses(_NAME_BESIDE_DICE.sub(_name_first, text))


def _name_first(found: re.Match[str]) -> str:
    name, dice = sorted(found.group("a", "b"), key=lambda cell: bool(DICE.search(cell)))
    return f"{name} {found['bonus']} ({dice})" if DICE.search(dice) else found[0]


def _is_named(text: str, at: int, roll: re.Match[str]) -> bool:
    """Whether the name of a roll begins here."""
    words = text[at : roll.end()]
    if not (name := weapons.name_of(words)) or _LOCATIONS.match(text, roll.start()):
        return False
    between = weapons.before_dice(weapons.after_name(words))
    if _A_LATER_WEAPON.search(between) and not vocabulary.is_a_weapon(name):
        return False
    found = _Candidate(text, text[max(0, at - _REACH) : at], name, between, text[roll.end() :])
    return profile.is_only_profile(between) and found.is_a_name


@dataclass
class _Candidate:
    """Words that may be the name of some dice, with the rest of their line."""

    line: str
    before: str
    name: str
    between: str  # the name and the dice
    after: str  # the first dice

    @property
    def is_a_name(self) -> bool:
        if re.search(r"(?i)\btargets?: $", self.before):
            return False
        if re.fullmatch(r"[A-Z]{2,4} \d+, [A-Z]{2,4} \d+ \(", self.name + self.between):
            return False  # as in `ML 9, NA 1 (d4)`, which is two entries
        if self.before.rstrip()[-1:].isdigit() and re.search(r" \d+ ", self.name):
            return False  # In a run of entries, that number ends another one.
        if self._is_plain and self._opens_a_sentence:
            return False
        if self._is_plain and self._is_typed_by_hand:
            return not (self.before and profile.OWN_WORD.match(self.name)) or self._is_a_bonus
        if len(self.name) < 3 and not profile.is_known(self.between):
            return False  # It is a row's number or letter.
        is_an_attack = bool(_OF_AN_ATTACK.search(self.between))
        if profile.is_known(self.name) and "pistol" not in self.name.lower():
            return self._is_a_bonus if self._is_plain else is_an_attack and not self.before
        return not _A_PHRASE.search(self.name) and (is_an_attack or self._stands_alone)

    @property
    def _is_plain(self) -> bool:
        return not self.between.strip(" :=|")

    @property
    def _is_a_bonus(self) -> bool:
        return bool(re.fullmatch(r"(?i)(?:damage|dmg) (?:bonus|mod|modifier)", self.name))

    @property
    def _opens_a_sentence(self) -> bool:
        """As in `Plan: 1d4 guards come up the stairs`, and `Add 1d6 to the damage`."""
        if ":" in self.between:
            return bool(re.match(r" [a-z]+s(?: [a-z]+){4}", self.after))
        return bool(_A_VERB.fullmatch(self.name) and re.match(r"[-+\d]* \w+ [^\W\d]", self.after))

    @property
    def _is_typed_by_hand(self) -> bool:
        """Whether it opens its line or is in a plain list, where a roll may have any name."""
        is_an_entry = not _A_PHRASE.search(self.name) or profile.is_known(self.after)
        return bool((not self.before and is_an_entry) or A_TYPED_LIST.fullmatch(self.line))

    @property
    def _stands_alone(self) -> bool:
        """Whether dice with no sign of an attack are an entry, and no part of a sentence."""
        after = found[1] if (found := _REST_OF_A_PIECE.match(self.after)) else ""
        if "," not in self.between:  # Another entry may follow.
            after = re.split(r" [A-Z]\w* [-+\d]| [A-Z][a-z]|\) (?:or|and) ", after)[0]
        if _COUNTED.search(after) or not profile.is_known(after):
            return False
        if re.search(r"\b(?:for|each)\b", self.between) or _A_VERB.fullmatch(self.name):
            return False
        if not self.before or "(" in self.between:
            return True
        clause = re.split(r", (?=[A-Z])|[.;|•] ", self.before + self.name[0])[-1][:-1]
        is_listed = profile.is_known(clause) or DICE.search(clause) or not self.name[0].islower()
        return bool(is_listed) and "," not in self.between and not items.is_prose(clause)

"""On a page, a number or a roll is saved only if it is surely the character's, by that name."""

import pytest

from rules.core.engine.state import Character
from rules.core.errors import Refusal
from rules.core.rolls import Rolled, notation
from rules.core.sheets import editing, tracking
from tests.rules.core.sheets.test_whole_lines import made, read
from tests.rules.play import ANN

TOP = "# Wren\nHP 20\nAC 15\n"
OWN = {"HP": (20, 20), "AC": 15}


@pytest.mark.parametrize(
    "section",
    [
        "## Mount\nHP 31\nSpeed 60\nHooves 2d4+3",
        "## Familiar\n### Stats\nStealth +6",
        "## Ember Lance\nA bolt of fire, for those who have the gift.\nMana: 3",
        "## Wand\nTN 7\nAcc +1\nUses 3",
        "## Gear\nRing of warding +1",
        "## Gear\nMotor launch (1926)",
        "Parry:\n  - Sabre: 45\n  - Buckler: 30",
        "## Cards\n| Card name | Level | Cost |\n|---|---|---|\n| Stand Fast | 1 | 2 |",
        "Marsh Goblin Scout 3",
        "Marsh Goblin Init +2",
        "Sanity loss: 1/1d8",
        "## Past\n- Gain 2 languages",
        "Gifts: keen nose; wild\nempathy +5; light step",
        "**Ghost Blade.** Priest 2, range 60ft. +5 to hit, 1d8+3 damage.",
        "Total: 13",
        "## Books\n| Title | Weeks | Loss |\n|---|---|---|\n| The Grey Psalter | 12 | 1d6 |",
        "3rd: 4d8",
    ],
)
def test_what_may_be_something_else_is_kept_as_typed(section):
    values, notes = read(TOP + section)
    assert values == OWN
    assert section.splitlines()[-1].strip() in notes


@pytest.mark.parametrize(
    ("section", "values"),
    [
        ("Init +1; Senses Perception +5", {"Init": 1, "Perception": 5}),
        ("mana_current: 3\nmana_max: 8", {"mana": (3, 8)}),
        ("Sling 30%, 1d8+½db", {"Sling": "1d8+db/2"}),
        ("Attacks: d6 beak, d4 talons", {"beak": "d6", "talons": "d4"}),
        ("Lasts: upkeep, 1 minute", {}),
        ("## Skills\n- All\n\t- [ ] sculling:: 35", {"sculling": 35}),
        ("SKILLS\nGuns: Rifle (2)     Sculling (3)", {"Guns (Rifle)": 2, "Sculling": 3}),
        ("FOCUS      3/8  RESOLVE     5/6", {"FOCUS": (3, 8), "RESOLVE": (5, 6)}),
        ("Wood axe D8(4) x (Str+1)", {"Wood axe": "d8*(Str+1)"}),
        ("Jab - D4x4", {"Jab": "d4*4"}),
        ("20 gauge shotgun D8 x 5", {"20 gauge shotgun": "d8*5"}),
        ("XP: 600 spent / 50 unspent", {}),
        ("Grit: 4", {"Grit": 4}),
        ("Cool +1, Hard +2, Weird -1", {"Cool": 1, "Hard": 2, "Weird": -1}),
        ("## Virtues\nCourage 3\nGood Faith 2", {"Courage": 3, "Good Faith": 2}),
        ("## Skills\nRiver Lore 45%", {"River Lore": 45}),
        ("## Gear\nArrows (20), Torch x3", {"Arrows": 20, "Torch": 3}),
        ("## At a glance\nSpeed 30", {"Speed": 30}),
        ("## Ki points\nTotal: 5\nRemaining: 3", {"Ki points": (3, 5)}),
        ("## Pet\nHP 3\n## Skills\nStealth +4", {"Stealth": 4}),
        ("Familiar:\n  - Stealth +9\nSpeed 30", {"Speed": 30}),
        ("## Notes\nSabre: old, and notched\n## Weapons\nSabre 1d8+1", {"Sabre": "1d8+1"}),
    ],
)
def test_what_is_set_out_as_an_entry_is_saved(section, values):
    assert read(TOP + section)[0] == OWN | values


def test_a_numbered_name_above_a_row_of_stats_is_no_number():
    values = {"STR": 9, "CON": 8, "SIZ": 7, "DEX": 6}
    assert read("SENTRY 2\nSTR 9 CON 8 SIZ 7 DEX 6") == (values, ["SENTRY 2"])


def test_a_speciality_is_no_slip_for_a_games_skill():
    assert read("Str 2\nSciences (Geology) 2", "buffy")[0] == {"Sciences (Geology)": 2}


@pytest.mark.parametrize("typed", ["d100<=revolver", "d100 vs revolver", "d100<=.38 Revolver"])
def test_a_test_of_a_weapon_is_against_its_chance(typed):
    play, _ = made(".38 Revolver 55%, damage 1D10")
    assert play.turn(ANN, notation.roll, typed).one(Rolled).roll.target == 55


def test_a_weapons_dice_are_no_target():
    play, _ = made("Hunting rifle 2d6+4")
    with pytest.raises(Refusal, match="no chance to hit"):
        play.turn(ANN, notation.roll, "d100<=rifle")


def test_a_companions_own_sheet_is_read():
    assert read("# Familiar\nHP 3\nStealth +6")[0] == {"HP": (3, 3), "Stealth": 6}


def test_a_later_section_that_gives_a_stat_again_gives_nothing():
    assert read(TOP + "## Bramble\nHP 9\nSpeed 50")[0] == {"AC": 15}


def test_dice_after_a_label_are_not_given_to_the_word_between():
    play, _ = made(TOP + "- sling staff: RA (30/90) 1d6 two-handed")
    assert read(TOP + "- sling staff: RA (30/90) 1d6 two-handed")[0] == OWN
    assert play.turn(ANN, notation.roll, "sling staff").one(Rolled).roll.expression == "1d6"


def test_a_number_in_a_note_is_quoted_and_not_used():
    play, _ = made(TOP + "## Pet\n- **Stealth:** +6\n- Treats (4)")
    with pytest.raises(Refusal, match=r"A note says “Stealth: \+6”"):
        play.turn(ANN, notation.roll, "1d20+Stealth")
    with pytest.raises(Refusal, match=r"A note says “Treats \(4\)”.*=5"):
        play.turn(ANN, tracking.track, "Treats", "+1")
    assert play.turn(ANN, tracking.track, "Treats", "=5").one(tracking.Tracked).new.number == 5


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("my old sword 1d8+2", {"my old sword": "1d8+2"}),
        ("to hit 1d20+5, dmg 2d6", {"to hit": "1d20+5", "dmg": "2d6"}),
        ("Range 90\nBite if grappled 2d6", {"Bite if grappled": "2d6", "Range": 90}),
        ("Crit (2d6+3)*2", {"Crit": "(2d6+3)*2"}),
        ("AC 18 with shield\nMoney 35 Thrones", {"AC": 18, "Money": 35}),
    ],
)
def test_a_typed_list_is_taken_at_its_word(text, values):
    assert read(text) == (values, [])


def test_a_sheet_that_is_written_out_reads_back_the_same():
    text = TOP + "Cost: 4\n## Skills\nRiver Lore 45%\n## Pet\nStealth +6\nHe sleeps all day."
    play, _ = made(text)
    written = []
    play.turn(ANN, lambda table: written.extend(editing.as_made(table, *table.all(Character))))
    assert read("\n".join(written)) == read(text)

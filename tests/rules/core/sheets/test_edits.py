"""An edit changes the entry that was meant, or says what to type."""

import pytest

from rules.core.errors import Refusal
from rules.core.people.entries import Tracked
from rules.core.rolls import Rolled, notation
from rules.core.sheets import editing, tracking
from tests.rules.core.sheets.test_whole_lines import made
from tests.rules.play import ANN

SHEET = """Dex 18 (+4), Str save +3, Awareness +10, Wounds 12, Frag grenades 2
M36 Lasgun 1d10+3
Frag grenade 2d10
Spell slots: 1st 4/4, 2nd 2/2"""


def edited(stats):
    play, card = made(SHEET)
    turn = play.turn(ANN, editing.edit, card.character.id, editing.Draft(stats=stats))
    return play, turn.one(editing.CharacterEdited).stats


@pytest.mark.parametrize(
    ("stats", "meant"),
    [("Awarness +20", "Awareness"), ("Wound 9", "Wounds"), ("Lasgun 1d10+4", "M36 Lasgun")],
)
def test_a_name_that_is_near_an_entrys_is_refused_until_it_is_quoted(stats, meant):
    with pytest.raises(Refusal, match=f"Did you mean {meant}"):
        edited(stats)
    name, _, value = stats.rpartition(" ")
    assert [(old, new.name) for old, new in edited(f'"{name}" {value}')[1]] == [(None, name)]


def test_an_ability_is_no_slip_for_its_saving_throw():
    assert [new.name for _, new in edited("Str 12")[1]] == ["Str"]


def test_a_modifier_follows_its_score():
    play, _ = edited("Dex 20")
    assert play.turn(ANN, notation.roll, "1d20+Dex", dice=[10]).one(Rolled).roll.total == 15
    play.turn(ANN, tracking.track, "Dex", "-4")
    assert play.turn(ANN, notation.roll, "1d20+Dex", dice=[10]).one(Rolled).roll.total == 13


def test_track_finds_the_count_beside_a_roll_and_counts_no_list_as_one_thing():
    play, _ = made(SHEET)
    assert (
        play.turn(ANN, tracking.track, "frag grenade", "-1").one(tracking.Tracked).new.number == 1
    )
    with pytest.raises(Refusal, match="has no number"):
        play.turn(ANN, tracking.track, "slots", "-1")


def test_a_bonus_to_a_number_on_the_sheet_is_advised_with_that_number():
    with pytest.raises(Refusal, match=r"as in 1d20\+Awareness\+2\.$") as refusal:
        made(SHEET)[0].turn(ANN, notation.roll, "Awareness +2")
    assert "1d20+2" not in str(refusal.value)


def changed(sheet, stats):
    play, card = made(sheet)
    turn = play.turn(ANN, editing.edit, card.character.id, editing.Draft(stats=stats))
    return turn.one(editing.CharacterEdited).stats


@pytest.mark.parametrize(
    ("sheet", "stats"),
    [
        ("Frag grenade x3: 2d10 X", "Frag grenade x2"),
        ("Revolver 50%, damage 1d10", "Revolver 55%"),
        ("Fighting (Brawl) 45%, 1d3", "Fighting (Brawl) 50"),
    ],
)
def test_a_count_or_a_chance_never_replaces_a_weapons_dice(sheet, stats):
    with pytest.raises(Refusal, match="Give all of"):
        changed(sheet, stats)


@pytest.mark.parametrize(("held", "typed"), [("Ag", "Agi"), ("Gold", "gp"), ("Temp HP", "THP")])
def test_a_usual_short_name_changes_the_entry_and_adds_none(held, typed):
    ((old, new),) = changed(f"{held} 36", f"{typed} 41")
    assert (old.number, new.name, new.number) == (36, held, 41)


def test_new_dice_take_the_old_numbers_off_a_weapons_note():
    ((_, new),) = changed("Bow. +9 to hit. Hit: 5 (1d8+1) piercing", "Bow 1d20+10; 1d8+2")
    assert (new.roll, new.notes) == ("1d20+10; 1d8+2", ["piercing"])


def test_a_modifier_from_another_games_table_lapses_when_its_score_changes():
    play, _ = made("Str 16 (+2)")
    play.turn(ANN, tracking.track, "Str", "-4")
    with pytest.raises(Refusal, match="leaves Str modifier in doubt"):
        play.turn(ANN, notation.roll, "1d20+Str")
    play.turn(ANN, tracking.track, "Str", "+4")
    assert play.turn(ANN, notation.roll, "1d20+Str", dice=[8]).one(Rolled).roll.total == 10


@pytest.mark.parametrize(("what", "name"), [("Current Wounds", "Wounds"), ("IP", "Insanity")])
def test_tracking_by_a_usual_other_name_adds_no_entry(what, name):
    play, _ = made("Wounds 9/14, Insanity 7")
    assert play.turn(ANN, tracking.track, what, "=4").one(Tracked).old.name == name


def test_a_loss_for_a_pass_and_a_failure_is_no_division():
    with pytest.raises(Refusal, match="gives two amounts"):
        made("Sanity 58")[0].turn(ANN, tracking.track, "Sanity", "-1/1d6")


def test_no_entry_can_hide_a_games_skill_of_that_name():
    play, card = made("Dex 4, Wild Card Skating 2", "buffy")
    with pytest.raises(Refusal, match="as Wild Card Skating"):
        play.turn(ANN, editing.edit, card.character.id, editing.Draft(stats="skating 3"))
    with pytest.raises(Refusal, match="as Wild Card Skating"):
        play.turn(ANN, tracking.track, "skating", "=3")


def test_a_chance_for_part_of_a_weapons_name_is_no_new_entry():
    with pytest.raises(Refusal, match="Did you mean Army revolver"):
        changed("Army revolver 40%, damage 1d10", "revolver 48%")


def test_life_is_no_new_entry_beside_life_points():
    with pytest.raises(Refusal, match="life belongs to"):
        made("Dex 4", "buffy")[0].turn(ANN, tracking.track, "life", "+3")


@pytest.mark.parametrize("slots", ["Level 1 slots 4/4", "Spell slots 1st: 4/4"])
def test_slots_of_a_level_are_a_counter(slots):
    play, _ = made(slots)
    assert play.turn(ANN, tracking.track, "slots", "-1").one(Tracked).new.number == 3


def test_a_note_on_a_longer_name_does_not_stop_a_gain():
    play, _ = made("# Pat\nHP 9\n## Treasure\n- Silver Goblet 30 gp")
    assert play.turn(ANN, tracking.track, "Silver", "+10").one(Tracked).new.number == 10

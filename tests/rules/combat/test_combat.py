"""A fight in any base game, by its rules."""

import pytest

from rules.combat import (
    attacking,
    correcting,
    damaging,
    enemy_side,
    fight,
    health,
    stat_blocks,
    turns,
)
from rules.combat.fight import Combat
from rules.combat.health import HealthChanged, Ruling
from rules.core import rolls
from rules.core.campaigns import session
from rules.core.encounters import afflicting, conditions
from rules.core.engine import settings
from rules.core.engine.waits import Reminded
from rules.core.errors import Refusal, Unrevealed
from rules.core.people import characters, lookup
from rules.core.rolls import OpenRoll, Rolled
from rules.core.rolls.scenes import LeftOut
from rules.core.sheets import editing, tracking
from rules.core.sheets.editing import Draft
from rules.onlywar import characteristics, comrades, fate, morality
from rules.unsung.battles import fighting
from tests.rules.play import ANN, BEN, CAL, GM, Play

SOLDIER = "HP 12, Defense 13, Rifle 1d20+4; 2d8"
THUG = "HP 6, AC 11, Club 1d20+1; 1d6"


def squad(rules="brotherhood", stats=SOLDIER, pace="live"):
    play = Play(rules, pace)
    play.create(ANN, "Ash", stats)
    play.create(BEN, "Bea", stats)
    return play


def brawl(stats=THUG, count=3, **options):
    """Ash acts first, then the thugs, then Bea."""
    play = squad(**options)
    play.turn(GM, enemy_side.add, "Thug", count, stats, dice=[10, 2, 5])
    return play


def order(play):
    combat = play.one(Combat)
    return play.look(GM, lambda table: [combat.name_of(table, p) for p in combat.places])


def up(play):
    return play.look(GM, lambda t: fight.current(t).name_of(t, fight.current(t).up(t)))


def left(play):
    return {each.name: each.life - each.wounds for each in play.one(Combat).standing_enemies}


def number(play, who, name):
    return play.look(GM, lambda t: lookup.find(t, characters.find(t, who).id, name)[1].number)


def hit(play, by, *args, dice):
    """Makes an attack, and accepts it."""
    roll = play.turn(by, attacking.attack, *args, dice=dice).one(Rolled).roll
    return play.turn(GM, rolls.accept, roll.id)


def test_a_tie_goes_to_the_higher_bonus_and_then_to_the_players():
    play = squad()
    play.turn(GM, enemy_side.add, "Scout", 0, "Initiative +2")
    play.turn(GM, enemy_side.start, "Guard, Scout", dice=[9, 10, 10, 8])
    assert order(play) == ["Scout", "Bea", "Guard", "Ash"]


def test_someone_who_lacks_a_name_for_initiative_goes_last_with_none():
    play = squad()
    play.turn(GM, settings.change, "initiative", "1d6+Reflexes")
    play.turn(GM, enemy_side.add, "Scout", 1, "Reflexes 0", dice=[1])
    assert [(p.initiative, p.lacks) for p in play.one(Combat).places] == [
        (1, ""),
        *[(None, "Reflexes")] * 2,
    ]


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("initiative", "1d20+"),
        ("defence", "10+Dex or so"),
        ("soak", "1d6; 1d6"),
        ("health", "HP+2"),
        ("defence", "d20>=5"),
    ],
)
def test_an_unreadable_setting_is_refused_when_it_is_set(setting, value):
    with pytest.raises(Refusal, match=f"does not suit {setting}"):
        Play("brotherhood").turn(GM, settings.change, setting, value)


def test_each_member_has_their_own_health_and_the_group_means_the_most_hurt():
    play = brawl()
    hit(play, ANN, None, "Thug 2", dice=[7, 1, 1])
    hit(play, ANN, None, "Thug 3", dice=[7, 1, 3])
    hit(play, BEN, None, "thug", dice=[7, 8, 8])
    assert left(play) == {"Thug 1": 6, "Thug 2": 4}


def test_new_arrivals_change_nobody_who_is_there():
    play = brawl(count=1)
    play.turn(GM, enemy_side.add, "Thug", 1)
    play.turn(GM, enemy_side.add, "Thug", 2, "HP 9", dice=[20])
    assert left(play) == {"Thug 1": 6, "Thug 2": 6, "Thug B 1": 9, "Thug B 2": 9}
    assert up(play) == "Ash"  # They rolled higher, and wait for the next round.


def test_a_gm_corrects_any_number_and_the_kind_is_remembered():
    play = brawl(count=2)
    play.turn(GM, damaging.damage, "Thug 1", "4")
    play.turn(GM, correcting.correct, "Thug", "HP 10, AC 15")
    assert left(play) == {"Thug 1": 6, "Thug 2": 10}
    assert play.turn(ANN, attacking.attack, dice=[10, 1, 1]).one(Rolled).roll.hits is False
    play.turn(GM, turns.end)
    play.turn(GM, enemy_side.start, "Thug")
    assert left(play) == {"Thug": 10}


def test_with_no_defence_or_health_the_gm_is_asked():
    play = brawl("Club 1d6", count=1)
    play.turn(ANN, attacking.attack, dice=[10, 2, 3])
    asked = play.one(Ruling)
    assert (asked.question, asked.total, asked.damage) == ("hit", 14, 5)
    with pytest.raises(Refusal, match="Only a GM"):
        play.turn(ANN, health.rule, asked.id, 1)
    play.turn(GM, health.rule, asked.id, 1)
    assert left(play) == {"Thug": -1}  # It is hit, and stands.
    play.turn(GM, health.rule, play.one(Ruling).id, 1)
    assert left(play) == {}


def test_a_weapon_with_only_damage_just_deals_it():
    play = brawl()
    hit(play, ANN, "1d6+1", dice=[3])
    assert left(play)["Thug 1"] == 2


@pytest.mark.parametrize(
    ("change", "damage"), [("2", 2), ("+3", 8), ("-9", 0), ("half", 2), ("x2", 10)]
)
def test_a_gm_adjusts_an_open_hit_on_a_player(change, damage):
    play = brawl()
    shown = play.turn(GM, attacking.attack, None, "Bea", "Thug 1", dice=[12, 5]).one(Rolled)
    assert shown.pings == [BEN]
    with pytest.raises(Refusal, match="Only a GM"):
        play.turn(BEN, attacking.adjust, shown.roll.id, 0, "0")
    play.turn(GM, attacking.adjust, shown.roll.id, 0, change)
    play.turn(BEN, rolls.accept, shown.roll.id)
    assert number(play, "Bea", "HP") == 12 - damage


def test_track_waits_for_an_open_hit():
    play = brawl()
    play.turn(GM, attacking.attack, None, "Bea", "Thug 1", dice=[12, 5])
    play.turn(BEN, tracking.track, "HP", "+3")
    assert number(play, "Bea", "HP") == 10


def test_someone_who_is_down_is_skipped_until_healed_and_never_killed():
    play = brawl()
    assert play.turn(GM, damaging.damage, "Bea", "40").one(HealthChanged).may_die
    for _ in range(2):
        play.turn(GM, turns.end_turn)
    assert (play.one(Combat).round, up(play)) == (2, "Ash")
    with pytest.raises(Refusal, match="Bea is down"):
        play.turn(BEN, attacking.attack)
    play.turn(BEN, damaging.damage, "Bea", "-29")
    for _ in range(2):
        play.turn(GM, turns.end_turn)
    assert up(play) == "Bea"


@pytest.mark.parametrize(
    ("rule", "args"),
    [
        (turns.end_turn, ()),
        (turns.reorder, ("Ash", 1)),
        (turns.reorder, ("Thug", 1)),
        (turns.end, ()),
        (damaging.damage, ("Ash", "1")),
        (damaging.damage, ("Thug", "1")),
        (attacking.attack, (None, "Ash", "Thug 1")),
        (attacking.attack, (None, "Thug", "Ash")),
        (enemy_side.add, ("Thug",)),
        (correcting.correct, ("Thug", "HP 1")),
        (enemy_side.remove, ("Thug",)),
        (enemy_side.numbers, ()),
        (afflicting.change, ("Thug", "Prone")),
        (afflicting.change, ("Ash", "Prone")),
    ],
)
def test_a_player_acts_only_for_their_own(rule, args):
    with pytest.raises(Refusal, match="a GM"):
        brawl().turn(BEN, rule, *args)


def test_a_late_arrival_rolls_in():
    play = brawl()
    play.turn(CAL, editing.create, Draft(name="Cy", stats=SOLDIER), dice=[4])
    assert order(play) == ["Ash", "Thug", "Cy", "Bea"]
    play.turn(GM, enemy_side.remove, "Cy")
    play.turn(GM, enemy_side.remove, "Thug 2")
    assert (order(play), [*left(play)]) == (["Ash", "Thug", "Bea"], ["Thug 1", "Thug 3"])


def test_by_post_a_turn_pings_its_player_and_reminds_once():
    play = brawl(pace="post")
    assert play.turn(ANN, turns.end_turn).one(fight.TurnBegun).pings == [GM]
    assert play.turn(GM, turns.end_turn).one(fight.TurnBegun).pings == [BEN]
    assert play.wait(hours=24).one(Reminded).pings == [BEN]
    assert not play.wait(hours=48)


def borne(play, name):
    return play.look(GM, lambda t: [c.title for c in conditions.of(t, characters.find(t, name).id)])


def test_a_condition_counts_down_as_its_bearers_turns_end_and_deals_its_damage():
    play = brawl()
    play.turn(BEN, afflicting.change, "Bea", "Burning", 2, "3")
    play.turn(BEN, afflicting.change, "Bea", "Deaf")
    for _ in range(2):
        play.turn(GM, turns.end_turn)
    assert borne(play, "Bea") == ["Burning (2)", "Deaf"]
    play.turn(BEN, turns.end_turn)
    assert (borne(play, "Bea"), number(play, "Bea", "HP")) == (["Burning (1)", "Deaf"], 9)
    play.turn(GM, turns.end)
    assert borne(play, "Bea") == ["Deaf"]
    play.turn(BEN, afflicting.change, "Bea", "deaf", remove=True)
    assert borne(play, "Bea") == []


def test_with_no_order_a_condition_counts_the_rounds_in_which_its_bearer_had_yet_to_act():
    play = squad()
    play.turn(GM, settings.change, "initiative", "none")
    play.turn(GM, enemy_side.add, "Thug", 1, THUG)
    play.turn(ANN, turns.end_turn)
    play.turn(GM, afflicting.change, "Ash, Bea", "Stunned", 1)
    play.turn(GM, turns.end_turn)
    assert (borne(play, "Ash"), borne(play, "Bea")) == (["Stunned (1)"], [])


def test_a_hidden_character_is_never_named():
    play = brawl()
    play.turn(GM, editing.create, Draft(name="Judas", stats=SOLDIER), hidden=True)
    for rule, args in [(enemy_side.add, ("Judas",)), (attacking.attack, (None, "Ash", "Judas"))]:
        with pytest.raises(Unrevealed):
            play.turn(GM, rule, *args)
    called = play.turn(GM, attacking.attack, None, "Judas", "Ash").one(rolls.Called)
    assert called.call.rolls[0].title == "Rifle at something unseen"


def test_players_never_get_the_numbers_of_those_whom_the_gm_runs():
    play = brawl()
    play.create(None, "Sarge", "HP 777")
    play.turn(GM, enemy_side.add, "Sarge")
    assert (
        "77"
        not in play.turn(GM, damaging.damage, "Sarge", "1").one(HealthChanged).model_dump_json()
    )
    assert "776" not in play.look(ANN, enemy_side.status).model_dump_json()
    assert play.turn(GM, enemy_side.add, "Rat", 0, "HP 2").one(stat_blocks.StatBlockRead).secret


def test_a_table_has_one_fight_at_a_time():
    play = squad("all", "sense 10, savvy 10, guts 10, meat 10, responsibility 10")
    play.turn(GM, enemy_side.start)
    with pytest.raises(Refusal, match="/combat end"):
        play.turn(GM, fighting.start)


GUARDSMAN = "WS 30, BS 40, T 34, Ag 31, Wounds 10, Fate 1, Armour 4, Knife 1d5+3"
ORK = "WS 45, T 42, Ag 30, Wounds 8\nChoppa (1d10+5 R; Pen {pen})"


@pytest.mark.parametrize(("pen", "damage"), [(0, 8), (3, 11), (9, 12)])
def test_pen_lowers_armour_and_never_toughness(pen, damage):
    play = squad("onlywar", GUARDSMAN)
    play.turn(GM, enemy_side.add, "Ork", 1, ORK.format(pen=pen))
    assert (
        play.turn(GM, attacking.attack, None, "Ash", "Ork", dice=[45, 10]).one(Rolled).roll.damage
        == damage
    )


def test_a_weapon_with_no_range_or_clip_is_rolled_against_ws():
    play = squad("onlywar", GUARDSMAN)
    play.turn(GM, enemy_side.add, "Ork", 1, ORK.format(pen=0))
    assert play.turn(ANN, attacking.attack, dice=[35, 1]).one(Rolled).roll.target == 30


def test_a_weapon_that_is_thrown_by_strength_is_rolled_against_bs():
    play = squad("onlywar", "WS 30, BS 45, S 30, T 30, Ag 30, Wounds 10\nFrag: SBx3, 2d10 X")
    play.turn(GM, enemy_side.add, "Ork", 1, ORK.format(pen=0))
    assert play.turn(ANN, attacking.attack, dice=[90, 1, 1]).one(Rolled).roll.target == 45


def test_a_gm_can_turn_a_hit_on_doubles_back_onto_the_soldier():
    play = squad("onlywar", GUARDSMAN)
    play.turn(ANN, comrades.create, Draft(name="Pim"), "Ash")
    play.turn(GM, enemy_side.add, "Ork", 1, ORK.format(pen=0))
    roll = play.turn(GM, attacking.attack, None, "Ash", "Ork", dice=[33, 4]).one(Rolled).roll
    assert roll.struck.name == "Pim"
    play.turn(GM, attacking.turn_back, roll.id, 0, 2)
    play.turn(ANN, rolls.accept, roll.id)
    assert number(play, "Ash", "Wounds") == 8


def test_a_comrade_is_their_players_to_set_and_has_no_morality():
    play = squad("onlywar", GUARDSMAN)
    with pytest.raises(Refusal, match="Ash's player or a GM"):
        play.turn(BEN, comrades.create, Draft(name="Pim"), "Ash")
    play.turn(ANN, comrades.create, Draft(name="Pim"), "Ash")
    with pytest.raises(Refusal, match="Ash's player or a GM"):
        play.turn(BEN, comrades.set_condition, "Pim", "dead")
    assert play.turn(ANN, comrades.set_condition, "Pim", "wounded").one(comrades.ComradeChanged)
    with pytest.raises(Refusal, match="no Morality"):
        play.turn(GM, morality.check, "good", "Pim")
    assert [who.name for who, _ in play.look(GM, morality.show).scores] == ["Ash", "Bea"]


def test_fate_rerolls_a_failed_test_once_and_is_filled_once_a_session():
    play = squad("onlywar", GUARDSMAN)
    assert not play.turn(ANN, characteristics.attempt, "BS", dice=[40]).one(Rolled).offers
    play.turn(GM, session.start)
    play.turn(ANN, characteristics.attempt, "BS", dice=[41])
    with pytest.raises(Refusal, match="Ash's player"):
        play.turn(BEN, fate.spend, play.one(OpenRoll).id, 0, 0)
    again = play.turn(ANN, fate.spend, play.one(OpenRoll).id, 0, 0, dice=[90]).one(Rolled)
    assert (again.roll.face, "fate" in [offer.action for offer in again.offers]) == (90, False)
    play.turn(ANN, session.leave)
    play.turn(ANN, session.join)
    assert number(play, "Ash", "Fate") == 0


def test_rolling_a_dodge_leaves_the_hit_open_for_the_gm():
    play = squad("onlywar", GUARDSMAN)
    play.turn(GM, enemy_side.add, "Ork", 1, ORK.format(pen=0))
    roll = play.turn(GM, attacking.attack, None, "Ash", "Ork", dice=[12, 9]).one(Rolled).roll
    play.turn(ANN, characteristics.attempt, "Dodge", dice=[1])
    play.turn(GM, attacking.adjust, roll.id, 0, "0")
    play.turn(ANN, rolls.accept, roll.id)
    assert number(play, "Ash", "Wounds") == 10


@pytest.mark.parametrize(
    ("armour", "soak", "lacks"),
    [
        ("Armour: Flak (4 All)", 8, []),
        ("Armour: Flak (Body 2)", 4, ["number for Armour"]),
        ("AP 3", 7, []),
        ("", 4, []),
    ],
)
def test_armour_in_words_counts_if_it_is_clear_and_is_named_if_it_is_not(armour, soak, lacks):
    play = squad("onlywar", GUARDSMAN)
    play.turn(GM, enemy_side.add, "Ork", 1, f"T 44, Wounds 9\n{armour}")
    roll = play.turn(ANN, attacking.attack, dice=[1, 5]).one(Rolled).roll
    assert (roll.soak, roll.lacks) == (soak, lacks)


def test_a_weapon_with_a_bonus_beside_it_never_hits_unrolled():
    with pytest.raises(Refusal, match=r"“Club 1d20\+3; 1d6”"):
        brawl("Club: +3, 1d6").turn(GM, attacking.attack, None, "Ash", "Thug")


@pytest.mark.parametrize("spelt", ["Defence", "Defense", "ac", "Armor Class"])
def test_a_correction_takes_any_name_of_a_number(spelt):
    play = brawl(count=1)
    play.turn(GM, correcting.correct, "Thug", f"{spelt} 18, Hit Points 30")
    assert left(play) == {"Thug": 30}
    assert play.turn(ANN, attacking.attack, dice=[10, 1, 1]).one(Rolled).roll.defence == 18


def test_a_correction_of_toughness_and_armour_changes_the_soak():
    play = squad("onlywar", GUARDSMAN)
    play.turn(GM, enemy_side.add, "Ork", 1, "T 40, Armour 3, Wounds 12")
    told = play.turn(GM, correcting.correct, "Ork", "Armor 6, Toughness 60")
    assert {s.name: s.number for s in told.one(stat_blocks.StatBlockRead).stats}["Soak"] == 12


@pytest.mark.parametrize("stats", ["Knife 1d20+9", "Knife 1d8+2", "Knife +6"])
def test_a_correction_never_takes_away_part_of_a_weapon(stats):
    play = brawl(count=1)
    play.turn(GM, correcting.correct, "Thug", "Knife 1d20+2; 1d4")
    with pytest.raises(Refusal, match=r"Give all of Knife, which is now 1d20\+2; 1d4\."):
        play.turn(GM, correcting.correct, "Thug", stats)


def test_a_correction_says_what_it_kept_that_changes_nothing_now():
    told = brawl(count=1).turn(GM, correcting.correct, "Thug", "HP 7, Defnse 12, Init +30")
    asides = {s.name: s.aside for s in told.one(stat_blocks.StatBlockRead).stats if s.aside}
    assert asides == {"Defnse": "(a new entry)", "Init": "(for later fights; the order stays)"}


def test_corrected_wounds_are_the_groups_and_never_its_kinds():
    play = brawl(count=2)
    play.turn(GM, correcting.correct, "Thug", "HP 3/8")
    assert left(play) == {"Thug 1": 3, "Thug 2": 3}
    play.turn(GM, turns.end)
    play.turn(GM, enemy_side.start, "Thug")
    assert left(play) == {"Thug": 8}


def test_one_member_is_corrected_alone_and_only_in_its_health():
    play = brawl(count=2)
    play.turn(GM, correcting.correct, "Thug 2", "HP 3/9")
    assert left(play) == {"Thug 1": 6, "Thug 2": 3}
    play.turn(GM, correcting.correct, "Thug 2", "hit points 9/9")
    assert left(play) == {"Thug 1": 6, "Thug 2": 9}
    for stats in ("HP 3", "AC 15", "HP 3/9, AC 15"):
        with pytest.raises(Refusal, match="shares the numbers of Thug"):
            play.turn(GM, correcting.correct, "Thug 2", stats)
    with pytest.raises(Refusal, match="use /combat damage"):
        play.turn(GM, correcting.correct, "Thug", "HP 0")


def test_a_hit_on_a_comrade_whom_an_earlier_one_killed_finds_the_soldier():
    play = squad("onlywar", GUARDSMAN)
    play.turn(ANN, comrades.create, Draft(name="Pim"), "Ash")
    play.turn(ANN, comrades.set_condition, "Pim", "wounded")
    play.turn(GM, enemy_side.add, "Ork", 2, ORK.format(pen=0))
    combat = play.one(Combat)
    orders = (combat.id, 1, combat.enemies[0].group, enemy_side.Orders(targets="Ash"))
    thrown = play.turn(GM, enemy_side.take_turn, *orders, dice=[22, 4, 33, 4])
    for each in play.all(OpenRoll):
        play.turn(GM, rolls.accept, each.roll.id)
    assert [each.roll.struck.name for each in thrown.all(Rolled)][:1] == ["Pim"]
    assert (play.look(GM, characters.find, "Pim").state, number(play, "Ash", "Wounds")) == (
        "dead",
        8,
    )


@pytest.mark.parametrize(("rule", "what"), [(afflicting.change, "Prone"), (damaging.damage, "1")])
def test_everyone_names_whoever_is_not_in_the_session(rule, what):
    play = squad()
    play.turn(GM, session.start, "Bea")
    (left_out,) = play.turn(GM, rule, "everyone", what).one(LeftOut).unable
    assert left_out[0].name == "Bea"

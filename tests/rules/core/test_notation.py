from fractions import Fraction

import pytest
from icepool import d

from rules.core import notation
from rules.core.errors import Refusal
from rules.core.records import Who
from rules.core.rolls import Rolled
from tests.rules.play import STRANGER, Play

NOBODY = Who(character=0, name="", player=STRANGER)


def prepared(dice, under=None):
    return notation.prepare(NOBODY, dice, under, None, False)


def thrown(dice, *faces, under=None):
    roll, left = prepared(dice, under), list(faces)
    roll.throw_with(lambda sides: left.pop(0))
    assert not left
    return roll


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("1d20+5", [11], 16),
        ("2d6 + 1d4 - 1", [3, 5, 2], 9),
        ("4d6kh3", [1, 6, 3, 4], 13),
        ("2d20kl1", [17, 4], 4),
        ("d100", [100], 100),
        (" D% ", [42], 42),
        ("10 − 2D4", [1, 3], 6),
    ],
)
def test_dice_add_up_as_written(dice, faces, total):
    assert thrown(dice, *faces).total == total


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        *[(dice, "1 to 100") for dice in ("0d6", "9999999d6", "60d6+41d4")],
        *[(dice, "1 to 1,000") for dice in ("1d0", "1d1001")],
        *[(dice, "cannot read") for dice in ("5", "d", "1d6+", "1d1e1", "1d6 2", "1d6*2", "٣d٦")],
        ("2d6kh3", "1 to 2"),
        ("1d6+51", "50"),
        ("1d6" + "+1" * 49, "100 characters"),
        (" ", "empty"),
    ],
)
def test_bad_dice_are_refused_with_the_limit_or_an_example(dice, cause):
    with pytest.raises(Refusal, match=cause):
        prepared(dice)


@pytest.mark.parametrize(
    ("dice", "oracle"),
    [
        ("1d20+5", d(20) + 5),
        ("2d6+1d4-1", 2 @ d(6) + d(4) - 1),
        ("4d6kh3", d(6).highest(4, 3)),
        ("2d20kl1", d(20).lowest(2)),
        ("1d8-3d4kl2", d(8) - d(4).lowest(3, 2)),
    ],
)
def test_the_odds_of_rolling_under_agree_with_icepool(dice, oracle):
    for target in range(27):
        assert prepared(dice, target).chance == oracle.probability("<=", target)


def test_with_no_target_the_odds_are_of_doing_at_least_as_well():
    assert thrown("2d6", 5, 6).chance == Fraction(3, 36)


def test_a_roll_under_succeeds_on_the_target_itself():
    assert [thrown("d100", face, under=40).success for face in (40, 41)] == [True, False]


def test_the_largest_roll_is_thrown_for_someone_with_no_character():
    rolled = Play().turn(STRANGER, notation.roll, "100d1000", dice=[1000] * 100).one(Rolled)
    assert (rolled.roll.total, rolled.roll.chance, rolled.is_open) == (100_000, None, False)

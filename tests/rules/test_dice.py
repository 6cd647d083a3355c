"""Three dice, contests, bursts, written damage and hit points."""

import pytest

from game.engine.asks import Refused
from game.engine.dice import Check, Roll, contest, outcome
from game.engine.edits import set_modifiers
from game.engine.odds import chance
from game.rules.common import story
from game.rules.common.damage_dice import DamageDice
from game.rules.common.rolls import beyond_saving, burst_bonus, burst_hits, hits_dodged, survival_rolls
from tests.tables import SUCCESS, Play, blue, fly, hero, red, shots


def test_the_ways_to_succeed_are_those_of_three_dice():
    """dice.success"""
    ways = [round(chance(Check("", "", "", "", "", "", skill)) * 216) for skill in range(3, 17)]
    assert ways == [4, 4, 10, 20, 35, 56, 81, 108, 135, 160, 181, 196, 206, 212]


@pytest.mark.parametrize(
    ("skill", "outcomes"),
    [
        (-6, "CCXXXXXXXXXXXXXX"),
        (3, "CCffffffffXXXXXX"),
        (6, "CCssfffffffffXXX"),
        (7, "CCsssfffffffffXX"),
        (14, "CCssssssssssffXX"),
        (15, "CCCssssssssssfXX"),
        (16, "CCCCssssssssssfX"),
        (25, "CCCCssssssssssfX"),
    ],
)
def test_criticals_widen_with_skill(skill, outcomes):
    """dice.success, dice.critical: the outcome of each total from 3 to 18."""
    letters = {"critical success": "C", "success": "s", "failure": "f", "critical failure": "X"}
    assert "".join(letters[outcome(total, skill)] for total in range(3, 19)) == outcomes


def test_no_attempt_is_allowed_below_3_except_a_defense():
    """dice.success"""
    play = Play(blue(gunner=8, piloting=2), red(gunner=7, piloting=2))
    assert play.problem("Ace", shots("Bandit")) is None
    assert "below 3" in play.problem("Bandit", shots("Ace"))
    play.fire(Ace=shots("Bandit")).roll(Ace=4)
    assert play.check("Bandit").target == 1
    play.roll(Bandit=4)
    assert "below 3" in play.problem("Ace", fly("offensive", "Bandit"))
    assert play.problem("Ace", fly("defensive", "Bandit")) is None


def test_a_secret_modifier_that_takes_a_skill_below_3_forbids_the_attempt():
    """dice.success"""
    play = Play(blue(), red()).do(set_modifiers.later("Ace", [("Cursed", -10)]))
    play.fire(Ace=shots("Bandit")).maneuver(Ace=fly("offensive", "Bandit"))
    assert (play.battle.turn, play.rolls()) == (2, [])


@pytest.mark.parametrize(
    ("first", "second", "margin"),
    [
        (Roll(12, 8), Roll(14, 13), 3),
        (Roll(12, 10), Roll(10, 8), 0),
        (Roll(12, 13), Roll(12, 16), 3),
        (Roll(12, 10), Roll(12, 15), 5),
        (Roll(10, 10), Roll(25, 17), 1),
        (Roll(1, 4), Roll(12, 13), 1),
    ],
)
def test_a_success_beats_a_failure_and_then_the_better_margin_wins(first, second, margin):
    """dice.contest"""
    assert (contest(first, second), contest(second, first)) == (margin, -margin)


def test_a_burst_earns_its_bonus_by_shots():
    """dice.burst"""
    bands = [
        (1, 4),
        (5, 8),
        (9, 12),
        (13, 16),
        (17, 24),
        (25, 49),
        (50, 99),
        (100, 199),
        (200, 399),
        (400, 799),
    ]
    assert [(burst_bonus(low), burst_bonus(high)) for low, high in bands] == [(n, n) for n in range(10)]


def test_a_burst_hits_once_more_for_each_recoil_of_margin_and_a_dodge_avoids_by_margin():
    """dice.burst"""
    assert [burst_hits(Roll(14, total), 4, 2) for total in (15, 14, 13, 12, 9, 3)] == [0, 1, 1, 2, 3, 4]
    assert burst_hits(Roll(3, 4), 4, 2) == 1
    assert [hits_dodged(Roll(9, total), 8) for total in (10, 9, 7, 4)] == [0, 1, 3, 8]
    assert hits_dodged(Roll(9, 5), 2) == 2


@pytest.mark.parametrize(("total", "dodged"), [(4, False), (10, True)])
def test_outside_socs_a_critical_hit_cannot_be_dodged(total, dodged):
    """dice.burst"""
    play = Play(blue(), red(), rules="none").do(story.roll_burst.later("Ace", 12, 9, 2, "Bandit", 9))
    play.session.bend(play.rolls()[0], "force", total)
    assert play.rolls("dice.burst")[0].check.target == 14
    assert len(play.rolls("dice.burst")) == 1 + dodged


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("3d", (3, 0, 1, 1, "")),
        ("1d+2", (1, 2, 1, 1, "")),
        ("3d-2", (3, -2, 1, 1, "")),
        ("6dx5", (6, 0, 5, 1, "")),
        ("6d×5(5)", (6, 0, 5, 5, "")),
        ("3d6", (3, 0, 1, 1, "")),
        ("6D x 5", (6, 0, 5, 1, "")),
        ("6d*5", (6, 0, 5, 1, "")),
        ("2d(0.5) pi+", (2, 0, 1, 0.5, "pi+")),
        ("6dx1,000 burn ex", (6, 0, 1000, 1, "burn ex")),
    ],
)
def test_damage_is_read_as_people_write_it(text, dice):
    """dice.damage"""
    assert DamageDice.parse(text) == dice
    assert DamageDice.parse(str(DamageDice(*dice))) == dice


@pytest.mark.parametrize("text", ["", "d", "3", "0d", "3d8", "3dx", "3d(0)", "5000d", "3d+"])
def test_what_is_not_dice_is_refused(text):
    """dice.damage"""
    with pytest.raises(Refused):
        Play(blue(), red(), rules="none").do(story.roll_dice.later(text))


def test_an_armor_divisor_divides_and_one_under_1_multiplies():
    """dice.damage"""
    assert [DamageDice.parse(f"1d({divisor})").armor(17) for divisor in (1, 5, 0.5, 0.1)] == [17, 3, 34, 170]
    assert DamageDice.parse("2d+1x5").total([3, 4]) == 40


def test_each_multiple_of_full_hp_below_zero_takes_a_roll_and_the_fifth_destroys():
    """dice.hit-points"""
    falls = [(10, -9), (10, -10), (-10, -19), (-10, -20), (10, -49)]
    assert [survival_rolls(10, *fall) for fall in falls] == [0, 1, 0, 1, 4]
    assert (beyond_saving(10, -49), beyond_saving(10, -50)) == (False, True)


@pytest.mark.parametrize(("total", "condition"), [(12, "working"), (13, "destroyed")])
def test_a_failed_ht_roll_destroys(total, condition):
    """dice.hit-points"""
    play = Play(blue(), red(), rules="none").do(story.roll_survival.later("Ace", 12, 10, 10, -10))
    play.session.bend(play.rolls("dice.hit-points")[0], "force", total)
    assert play["Ace"].condition == condition


def test_combat_reflexes_adds_1_to_a_dodge():
    """dice.traits"""
    play = Play(blue(), red(crew=hero(traits=["Combat Reflexes"]))).fire(Ace=shots("Bandit"))
    assert play.roll(Ace=SUCCESS).check("Bandit").target == 7


def test_luck_takes_the_best_of_three_once_a_battle():
    """dice.traits"""
    play = Play(blue(crew=hero(traits=["Luck"])), red()).maneuver(Ace=fly("offensive", "Bandit")).roll(Ace=15)
    play.session.bend(play.rolls()[0], "luck")
    play.roll(Ace=(9, 17))
    assert [rolled.roll.total for rolled in play.rolls()] == [9]
    assert play["Ace"].position == 1
    assert len(play.told("dice.traits")) == 1
    with pytest.raises(Refused, match="no Luck"):
        play.session.bend(play.rolls()[0], "luck")

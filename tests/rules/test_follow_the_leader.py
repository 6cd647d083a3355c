"""socs.follow-the-leader"""

import pytest

from game.engine.edits import set_modifiers
from tests.tables import BLUNDER, CRITICAL, FAILURE, SUCCESS, Play, blue, fly, red

ROCKS = {"at": [-3, 0], "density": "packed"}
DIVE = fly("follow-the-leader", modifier=-2, to=(-3, 0))


def chase(bonus=2, fields=(ROCKS,), kind="fighter", **keys):
    play = Play(blue(kind=kind, mr=1), red(), fields=list(fields), **keys).fire()
    return play.tail("Bandit", "Ace", bonus) if bonus else play


def test_it_needs_a_hazard_within_the_leaders_move_a_chaser_and_a_ship_smaller_than_the_line():
    assert chase().problem("Ace", DIVE) is None
    unplotted = fly("follow-the-leader")
    assert chase(fields=[{"at": [-5, 0]}]).problem("Ace", unplotted) is None
    assert "within its Move" in chase(fields=[{"at": [-6, 0]}]).problem("Ace", unplotted)
    assert "within its Move" in chase(fields=[{**ROCKS, "kind": "nebula"}]).problem("Ace", DIVE)
    assert "Nobody" in chase(0).problem("Ace", DIVE)
    assert "ship of the line" in chase(kind="line").problem("Ace", unplotted)


@pytest.mark.parametrize(("options", "worst"), [({}, -10), ({"worst_leader_penalty": -4}, -4)])
def test_the_penalty_is_0_to_minus_10(options, worst):
    play = chase(options=options)
    legal = [n for n in range(-12, 3) if not play.problem("Ace", {**DIVE, "modifier": n})]
    assert legal == list(range(worst, 1))


def test_the_gm_approves_the_penalty_and_both_roll_at_it_in_place_of_maneuver_and_hazard():
    play = chase().maneuver(Ace={**DIVE, "modifier": -4}, Bandit=fly("offensive", "Ace"))
    assert (play.question.for_gm, play.question.suggestion) == (True, "-4")
    play.say("-2").say("follow").roll(Ace=SUCCESS, Bandit=SUCCESS)
    assert [(r.check.rule, r.check.target) for r in play.rolls()] == [
        ("socs.follow-the-leader", 11),
        ("socs.follow-the-leader", 10),
    ]
    assert (play.battle.turn, play["Ace"].at, play["Bandit"].at) == (2, (-3, 0), (-1, 0))


@pytest.mark.parametrize(
    ("leader", "after"), [(CRITICAL, [2, 1, 0]), (SUCCESS, [3, 2, 0]), (FAILURE, [4, 3, 0])]
)
def test_the_two_rolls_decide_the_chasers_position(leader, after):
    plays = [chase().maneuver(Ace=DIVE).say().say("follow") for _ in after]
    totals = (CRITICAL, SUCCESS, FAILURE)
    assert [
        p.roll(Ace=leader, Bandit=n)["Bandit"].position for p, n in zip(plays, totals, strict=True)
    ] == after


def test_a_chaser_at_0_has_flown_in_and_lost_the_leader():
    play = chase(1).maneuver(Ace=DIVE).say().say("follow").roll(Ace=CRITICAL, Bandit=SUCCESS)
    assert (play["Bandit"].quarry, play["Bandit"].at) == (None, (-2, 0))


@pytest.mark.parametrize(("lost", "spared"), [("Ace", "Bandit"), ("Bandit", "Ace")])
def test_a_critical_failure_destroys_that_ship_alone_even_in_a_furball(lost, spared):
    play = chase(options={"furball": "on"}).maneuver(Ace=DIVE).say().say("follow")
    play.roll(**{lost: BLUNDER, spared: SUCCESS})
    assert (play[lost].condition, play[spared].condition) == ("destroyed", "working")
    assert [event.rule for event in play.events if event.type == "destroyed"] == ["socs.follow-the-leader"]


def test_a_chaser_may_break_off_to_0_and_cannot_then_go_for_that_leader():
    play = chase().maneuver(Ace=DIVE, Bandit=fly("offensive", "Ace", to=(2, 1))).say().say("break")
    assert [ask.ship for ask in play.asks] == ["Ace"]
    assert (play.roll(Ace=FAILURE)["Bandit"].position, play["Bandit"].at) == (0, (2, 1))


def test_a_leader_who_plotted_no_way_into_the_field_is_taken_there():
    play = chase().maneuver(Ace=fly("follow-the-leader", to=(0, 1))).say("break").roll(Ace=SUCCESS)
    assert play.battle.grid.distance(play["Ace"].at, (-3, 0)) <= 2


def test_the_odds_shown_to_a_chaser_leave_out_the_gms_secret_modifiers():
    play = chase().do(set_modifiers.later("Bandit", [("Secret", -3)])).maneuver(Ace=DIVE).say()
    assert "50% to stay on" in play.question.choices[0].label

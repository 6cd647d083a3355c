"""socs.movement"""

import pytest

from game.engine.edits import place
from tests.tables import SUCCESS, Play, blue, fly, red


def to(q, r=0):
    return fly("straight", to=(q, r))


@pytest.mark.parametrize(
    ("figures", "move"),
    [({}, 4), ({"kind": "cutter"}, 3), ({"kind": "line"}, 2), ({"kind": "fortress"}, 0), ({"move": 7}, 7)],
)
def test_a_ship_moves_up_to_its_move(figures, move):
    play = Play(blue(**figures), red(), blue("Wing", (0, 5))).fire()
    assert play.problem("Ace", to(-move - 1))
    assert play.maneuver(Ace=to(-move))["Ace"].at == (-move, 0)


def test_moves_are_made_together_before_the_rolls_and_facing_follows():
    play = Play(blue(), red()).fire().seal(Bandit=to(0, 0))
    assert play["Bandit"].at == (2, 0)
    play.seal(Ace=fly("offensive", "Bandit", to=(0, 2)))
    assert play.asks
    assert [(play[id].at, play[id].facing) for id in ("Ace", "Bandit")] == [((0, 2), 60), ((0, 0), 180)]


def test_a_move_ends_in_a_hex_on_hexes_and_anywhere_in_free_space():
    assert Play(blue(), red()).fire().problem("Ace", to(0.5))
    assert Play(blue(), red(), map={"kind": "free"}).maneuver(Ace=to(0.5, 1.25))["Ace"].at == (0.5, 1.25)


def test_chasers_follow_in_place_of_their_plotted_ends_quarry_first_along_a_chain():
    play = Play(blue(), red(), blue("Wing", (4, 0))).tail("Ace", "Bandit", 1).tail("Bandit", "Wing", 1)
    play.maneuver(Ace=to(-4), Bandit=to(2, 3), Wing=to(8))
    assert [play[id].at for id in ("Ace", "Bandit", "Wing")] == [(4, 0), (6, 0), (8, 0)]
    assert play["Ace"].facing == 0


def test_a_new_tail_is_followed_at_once_and_a_second_chaser_takes_the_nearest_free_spot():
    play = Play(blue(), blue("Wing", (0, 1)), red()).tail("Wing", "Bandit", 2)
    play.maneuver(Ace=fly("offensive", "Bandit"), Bandit=to(6)).roll(Ace=SUCCESS)
    assert play["Wing"].at == (4, 0)
    assert play.battle.grid.distance(play["Ace"].at, (4, 0)) == 1
    assert play["Ace"].at != play["Bandit"].at


def test_a_scenario_sets_how_far_astern_a_chaser_sits():
    play = Play(blue(), red(), options={"tail_gap": 1}).tail("Ace", "Bandit", 1)
    assert play.maneuver(Bandit=to(6))["Ace"].at == (5, 0)


def test_ships_that_chase_each_other_in_a_ring_stay_as_plotted():
    play = Play(blue(), red(), blue("Wing", (0, 2)), red("Other", (2, 2)))
    ring = ["Ace", "Bandit", "Wing", "Other"]
    for chaser, quarry in zip(ring, [*ring[1:], "Ace"], strict=True):
        play.tail(chaser, quarry, 1)
    play.maneuver(Ace=to(-2), Bandit=to(4))
    assert [play[id].at for id in ring] == [(-2, 0), (4, 0), (0, 2), (2, 2)]


def test_breaking_off_gives_up_position_and_flies_as_plotted():
    play = Play(blue(), red()).tail("Ace", "Bandit", 3).maneuver(Ace=fly("break off", to=(-3, 0)))
    assert (play["Ace"].position, play["Ace"].at) == (0, (-3, 0))
    assert play.told("socs.movement")


def test_position_ends_when_the_quarry_stops_working():
    play = Play(blue(gun="heavy"), red(kind="cutter")).tail("Ace", "Bandit", 3).strike()
    assert (play["Bandit"].condition, play["Ace"].position) == ("disabled", 0)


@pytest.mark.parametrize(("choice", "left"), [("clear", 0), ("keep", 2)])
def test_when_the_gm_drags_a_pair_apart_the_bonus_is_offered_for_clearing(choice, left):
    play = Play(blue(), red()).tail("Ace", "Bandit", 2).do(place.later({"Ace": (1, 0)}))
    assert not play.asks
    assert play.do(place.later({"Ace": (-8, 0)})).question.rule == "socs.movement"
    assert play.say(choice)["Ace"].position == left


def test_a_ship_with_no_foe_in_long_range_may_withdraw():
    play = Play(blue(), blue("Wing", (-1, 0)), red(at=(10, 0))).fire()
    assert "long range" in play.problem("Ace", fly("withdraw"))
    assert play.maneuver(Wing=fly("withdraw"))["Wing"].condition == "withdrawn"

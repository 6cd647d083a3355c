import math
from itertools import pairwise

import pytest

from game.engine.battle import Verdict
from game.engine.events import Banner, Beam, Beat, Callout, Event, Explosion, Impact
from game.render.easing import turn
from game.render.stage import Stage
from tests.render.props import battle, beat, changed, ship

START = battle(ship("a"), ship("b", (4, 0), side="red"))
DEAD = changed(START, "b", condition="destroyed")
SHOT = Beam(source="a", target="b")


def staged(*beats, **settings):
    stage = Stage(START)
    vars(stage).update(settings)
    stage.play(beats)
    return stage


def run(stage):
    """When each event landed."""
    landed = []
    for frame in range(1200):
        landed += [(frame / 60, event) for event in stage.tick(frame / 60)]
        if not stage.lively:
            return landed
    raise AssertionError("the show never ended")


def test_a_hit_is_not_given_away_before_its_beam_lands():
    stage = staged(beat(DEAD, SHOT))
    assert stage.tick(0) == stage.tick(0.1) == []
    assert stage.busy
    assert stage.battle is START
    assert [event.cue for event in stage.tick(0.5)] == [SHOT]
    assert stage.battle is DEAD
    assert stage.lively
    assert not stage.busy


def test_beats_without_cues_or_movement_land_at_once():
    notes = [Beat((Event(1, "note", None, text),), DEAD) for text in "xyz"]
    assert [event.text for event in staged(*notes).tick(0)] == ["x", "y", "z"]


def test_a_beam_after_a_lull_plays_from_its_start():
    stage = staged()
    stage.tick(0)
    stage.play([beat(DEAD, SHOT)])
    assert stage.tick(60) == []
    assert [event.cue for event in stage.started] == [SHOT]
    assert stage.tick(61)
    assert stage.started == []


def whole_turn():
    moved = changed(DEAD, "a", at=(3, 2), facing=90)
    again = changed(moved, "a", at=(0, 3), facing=180)
    return (
        beat(START, SHOT, SHOT, Beam(source="b", target="a", result="miss")),
        beat(DEAD, Explosion(ship="b"), Impact(ship="a")),
        beat(moved),
        beat(moved, Callout(ship="a", text="On his tail")),
        beat(again),
        beat(again, Banner(text="Turn 2")),
    )


@pytest.mark.parametrize(("speed", "least", "most"), [(1, 2.5, 4), (2, 1.2, 2.2), (4, 0.6, 1.3)])
def test_a_turn_lands_in_order_in_a_few_seconds(speed, least, most):
    landed = run(staged(*whole_turn(), speed=speed))
    assert [event for _, event in landed] == [event for one in whole_turn() for event in one.events]
    assert least < landed[-1][0] < most


def test_a_held_stage_waits_and_then_goes_on_from_where_it_was():
    stage = staged(beat(DEAD, SHOT))
    stage.tick(0)
    stage.held = True
    assert stage.tick(30) == []
    assert not stage.lively
    stage.held = False
    assert stage.tick(30.05) == []
    assert stage.tick(31)


def test_skipping_lands_everything_once():
    stage = staged(*whole_turn())
    stage.tick(0)
    assert stage.skip() == [event for one in whole_turn() for event in one.events]
    assert stage.place("a") == (0, 3)
    assert stage.tick(9) == []


def test_skipping_keeps_the_victory_banner():
    stage = staged(beat(DEAD.but(verdict=Verdict(winner="blue", reason="")), Banner(text="Won", final=True)))
    stage.skip()
    assert [show.what.text for show in stage.shows] == ["Won"]


def test_snapping_drops_what_was_queued():
    stage = staged(*whole_turn())
    stage.tick(0)
    stage.snap(START)
    assert not stage.lively
    assert stage.tick(9) == []
    assert stage.battle is START


def test_a_cue_for_a_ship_out_of_the_view_is_passed_over():
    stage = staged(beat(DEAD, Beam(source="ghost", target="b"), Explosion(ship="ghost")))
    assert len(stage.tick(0)) == 2
    assert stage.started == stage.shows == []


@pytest.mark.parametrize(("to", "facing"), [((3, 3), 90), ((-3, 0), 180), ((-3, 0), 60), ((0, 2), 270)])
def test_a_ship_flies_in_a_curve_with_no_jumps(to, facing):
    stage = staged(beat(changed(START, "a", at=to, facing=facing)))
    poses = [(stage.tick(frame / 240), stage.pose("a"))[1] for frame in range(300)]
    assert poses[-1][:2] == (to, facing)
    assert max(abs(pose.at[0] * to[1] - pose.at[1] * to[0]) for pose in poses) > 0.3
    assert max(math.dist(a.at, b.at) for a, b in pairwise(poses)) < 0.1
    assert max(abs(turn(a.facing, b.facing)) for a, b in pairwise(poses)) < 10


def test_with_reduced_motion_a_ship_is_simply_there():
    stage = staged(beat(changed(START, "a", at=(3, 3))), reduced_motion=True)
    stage.tick(0)
    assert stage.place("a") == (3, 3)

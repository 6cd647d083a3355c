"""A rule that raises."""

import pytest

from game.engine.answers import skip_step
from game.engine.asks import Refused
from game.engine.orders import commit
from game.rules.common import story
from game.rules.socs import fire
from tests.tables import SUCCESS, Play, blue, red, shots


def broken(*args):
    raise ZeroDivisionError("on purpose")


@pytest.fixture
def faulted(monkeypatch):
    """The screens have been changed, and logged, when the step fails."""
    monkeypatch.setattr(fire, "take_hits", broken)
    play = Play(blue(), red(kind="line", screens=[10])).fire(Ace=shots("Bandit"))
    play.session.answer({play.asks[0].id: SUCCESS})
    return play


def test_a_fault_leaves_the_battle_as_it_was_and_says_so(faulted):
    assert all(word in faulted.session.waiting.fault for word in ("suffer", "Bandit", "on purpose"))
    assert (faulted["Bandit"].screens[0].level, faulted.told("socs.macro-beam")) == (0, [])


def test_skipping_the_step_lets_play_go_on_and_can_be_undone(faulted):
    assert faulted.do(skip_step.later()).session.waiting.side
    faulted.session.undo()
    assert faulted.session.waiting.fault


def test_a_skip_is_not_replayed_once_a_bent_roll_has_done_away_with_the_fault(faulted):
    faulted.do(skip_step.later()).session.bend(faulted.rolls()[0], "force", 15)
    assert (faulted.battle.phase, faulted.session.waiting.side) == ("maneuver", "Red")


def test_the_hits_of_a_skipped_step_do_not_land_a_turn_late(monkeypatch):
    play = Play(blue(), red(kind="line")).fire(Ace=shots("Bandit"))
    with monkeypatch.context() as patch:
        patch.setattr(fire, "part", broken)
        play.session.answer({play.asks[0].id: SUCCESS})
        play.do(skip_step.later())
    assert not play.maneuver().fire()["Bandit"].damage


def test_a_fault_in_a_bot_can_be_skipped():
    play = Play(blue(), red(), sides=[{"name": "Blue", "seat": "player"}])
    working, play.session.referee.bot = play.session.referee.bot, broken
    play.session.do(commit.later("Blue"))
    assert "on purpose" in play.session.waiting.fault
    play.session.referee.bot = working
    assert play.do(skip_step.later()).battle.phase == "maneuver"


def test_a_fault_in_an_action_is_a_refusal(monkeypatch):
    monkeypatch.setattr(story, "leave_wreck", broken)
    play = Play(blue(), red())
    with pytest.raises(Refused, match="nothing has changed"):
        play.do(story.play_explosion.later("Ace", True))
    assert play["Ace"].condition == "working"

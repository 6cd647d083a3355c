"""Undo and redo."""

from game.engine.edits import edit_ships
from game.engine.orders import commit
from game.engine.views import gm_view
from game.files.saves import SaveFile
from tests.tables import SUCCESS, Play, blue, fly, open_session, red, scenario, shots


def bots(store=None):
    return open_session(scenario(blue(gun="cosmetic"), red(gun="cosmetic"), seat="bot"), store)


def run_to(session, turn, go_on=lambda battle: True):
    while session.battle.turn < turn:
        session.advance(go_on)


def test_undo_takes_back_an_action_with_all_that_followed_by_itself_and_redo_restores_it():
    play = Play(blue(gun="heavy"), red(kind="line")).fire(Ace=shots("Bandit"))
    before = (play.battle, play.asks, play.events)
    after = (play.roll(Ace=SUCCESS).battle, play.session.waiting, play.events)
    play.session.undo()
    assert (play.battle, play.asks, play.events) == before
    play.session.redo()
    assert (play.battle, play.session.waiting, play.events) == after


def test_acting_after_an_undo_ends_redo():
    play = Play(blue(), red()).edit("Ace", mr=1)
    play.session.undo()
    play.edit("Ace", mr=2).session.redo()
    assert play["Ace"].mr == 2


def test_undo_and_redo_reach_across_reopening_the_save(tmp_path):
    path = tmp_path / "duel.coruscate"
    play = Play(blue(), red(), save=path)
    start, end = play.battle, play.strike().maneuver().fire().battle
    play.session.undo()
    middle, waiting = play.battle, play.session.waiting
    play.session.history.store.close()

    session = open_session(None, SaveFile.open(path))
    assert (session.battle, session.waiting) == (middle, waiting)
    while session.history.undo_to is not None:
        session.undo()
    assert session.battle == start
    while session.history.redo_to is not None:
        session.redo()
    assert session.battle == end
    session.history.store.close()


def test_undoing_a_sealed_commit_shows_nothing_that_was_chosen():
    play = Play(blue(), red()).fire()
    before, log = play.battle, play.events
    assert play.session.waiting.side == "Red"
    play.draft("Bandit", fly("reversal", "Ace")).draft("Bandit", fly("custom", text="Secret")).do(
        commit.later("Red")
    )
    assert play.events == log
    assert "Secret" not in gm_view(play.battle, "Blue").model_dump_json()
    play.draft("Ace", fly("totally defensive")).session.undo()
    play.session.undo()
    assert (play.battle, play.session.waiting.side) == (before, "Red")
    play.session.redo()
    assert play.session.waiting.side == "Blue"


def test_undoing_an_open_commit_keeps_its_drafts():
    play = Play(blue(), red()).seal(Bandit=shots("Ace"))
    play.session.undo()
    assert play.battle.orders["Bandit"].by_hand


def test_bots_are_undone_a_turn_at_a_time_back_to_the_opening_however_play_was_sliced():
    for go_on in (lambda battle: True, lambda battle: False):
        session = bots()
        opening = session.battle
        run_to(session, 4, go_on)
        end, turns = session.battle, []
        while session.history.undo_to is not None:
            session.undo()
            turns.append(session.battle.turn)
            assert not session.running
        assert (turns, session.battle) == ([3, 2, 1], opening)
        for _ in turns:
            session.redo()
        assert session.battle == end


def test_an_edit_while_paused_does_not_set_the_bots_off():
    session = bots()
    run_to(session, 3)
    session.undo()
    session.do(edit_ships.later(["Ace"], {"mr": 1}))
    assert (session.battle.turn, session.running) == (2, False)


def test_a_save_that_was_closed_after_an_undo_waits_so_that_its_redo_is_kept():
    session = bots()
    run_to(session, 3)
    assert open_session(None, session.history.store).running
    session.undo()
    assert not open_session(None, session.history.store).running

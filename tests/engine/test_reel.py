"""A battle's past, read back as beats."""

import pytest

from game.bots import referee_for
from game.cli.running import played
from game.engine.events import Beam, Explosion
from game.engine.history import History
from game.engine.reel import Reel
from game.engine.reinforcements import due_in, held_back
from game.engine.retell import retold
from game.engine.session import Session
from game.files.saves import SaveFile
from game.files.scenarios import build_scenario, locate, read_scenario
from tests.ui.driver import duel, fighter

SCENARIOS = ["furball", "blockade", "aces-high", "crossing-orbits"]


def frames(reel):
    return [frame for turn in reel.turns for frame in reel.frames(turn)]


def sliced(scenario, turns, path=None):
    """As the window plays it: an entry every few steps."""
    battle = read_scenario(locate(scenario)).battle.but(seed=2)
    session = Session(referee_for(battle, attended=False), History(SaveFile.create(path), battle))
    while session.running and session.battle.turn <= turns:
        steps = iter(range(4))
        session.advance(lambda battle, steps=steps: next(steps, None) is not None)
    return session


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("whole_turns", [True, False])
def test_every_event_is_told_once_in_order_and_in_its_own_turn(scenario, whole_turns):
    history = played(locate(scenario), 2, 4) if whole_turns else sliced(scenario, 4).history
    reel, log = Reel(history), list(history.events())[::-1]
    assert [event for frame in frames(reel) for event in frame.beat.events] == log
    for turn in reel.turns:
        told = [event for frame in reel.frames(turn) for event in frame.beat.events]
        assert told == reel.events(turn) == [event for event in log if event.turn == turn]
    for frame in frames(reel):
        assert not frame.beat.battle.orders
        assert not frame.exact or frame.beat.battle.ships == history.peek(frame.entry).ships
    assert frames(reel)[-1].entry == history.cursor


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_ships_die_and_appear_when_they_did(scenario):
    battle = read_scenario(locate(scenario)).battle.but(seed=2)
    referee, deaths = referee_for(battle, attended=False), 0
    while not battle.verdict and battle.turn < 8:
        after, beats, _ = referee.advance(battle, lambda battle: bool(battle.agenda))
        dead = {id for id, ship in battle.ships.items() if ship.condition == "destroyed"}
        hidden = {id for id, ship in battle.ships.items() if ship.hidden}
        for events, then in retold(battle, [event for beat in beats for event in beat.events], after):
            dead |= {e.ship for e in events if isinstance(e.cue, Explosion) and e.type == "destroyed"}
            hidden -= {event.ship for event in events if event.text.endswith("appears!")}
            assert {id for id, ship in then.ships.items() if ship.condition == "destroyed"} == dead
            assert {id for id, ship in then.ships.items() if ship.hidden} == hidden
        battle, deaths = after, len(dead)
    assert deaths


def test_ships_that_fire_and_then_move_are_shown_so():
    """socs.turn"""
    reel = Reel(played(locate("first-blood"), 2, 3))
    start, *_, end = (frame.beat.battle for frame in reel.frames(3))
    volley = next(f.beat for f in reel.frames(3) if any(isinstance(e.cue, Beam) for e in f.beat.events))
    places = [[ship.at for ship in battle.ships.values()] for battle in (start, volley.battle, end)]
    assert places[0] == places[1] != places[2]


def test_a_squadron_of_reinforcements_comes_on_together():
    opening = build_scenario(duel(ships=[fighter("Late", "Red", [9, 0], count=3)])).battle
    due = {id: due_in(1, ship) for id, ship in opening.ships.items() if ship.squadron}
    before = held_back(opening, due)
    after, beats, _ = referee_for(before, attended=False).advance(before, lambda battle: bool(battle.agenda))
    come = False
    for events, then in retold(before, [event for beat in beats for event in beat.events], after):
        come |= any("3 strong" in event.text for event in events)
        assert len(then.ships) == (5 if come else 2)
    assert come


def test_reading_keeps_nothing_in_memory(tmp_path):
    sliced("first-blood", 5, tmp_path / "a").history.store.close()
    history = History(SaveFile.open(tmp_path / "a"))
    assert len(frames(Reel(history))) > 10 and not history._battles
    history.store.close()


def test_resuming_in_the_middle_of_automatic_play_loses_nothing(tmp_path):
    session = sliced("first-blood", 4, tmp_path / "a.coruscate")
    history, end = session.history, session.battle
    wanted = {link.undo_to for link in history.links}
    middle = next(n for n, link in enumerate(history.links) if link.turn == 2 and n not in wanted)
    session.resume_at(middle)
    assert session.battle.turn == 2 and not session.running
    while history.redo_to is not None:
        session.redo()
    assert session.battle == end

    session.resume_at(middle)
    session.advance()
    copy = History(SaveFile.open(tmp_path / "a before undo.coruscate"))
    assert copy.peek(len(copy.links) - 1).turn == end.turn
    copy.store.close()
    history.store.close()

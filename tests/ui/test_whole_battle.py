"""From the title screen to the end of a battle, by mouse and keys alone."""

import pygame
import pytest

from game.engine.asks import RollAsk
from game.engine.edits import edit_ships
from game.files.scenarios import bundled_scenarios
from game.ui.table.bars import status
from tests.ui.driver import Driver, duel

RULED = [one.battle.name for one in bundled_scenarios() if one.battle.rules != "none"]


def play_to_the_end(gm, total=10):
    for _ in range(600):
        gm.type(" ")
        gm.settle()
        if gm.battle.verdict:
            return
        if isinstance(gm.table.sheet.active, RollAsk):
            gm.type(str(total))
        gm.type("\r")
    raise AssertionError("the battle never ended")


def test_a_whole_battle_with_a_drag_an_undo_and_a_typed_roll(gm):
    gm.click("Quick battle")
    gm.click("Real dice")
    gm.click("Go")
    gm.settle()
    assert gm.battle.phase == "maneuver"

    ship = gm.table.play.ship
    suggested = gm.battle.orders[ship.id].to
    to = (ship.at[0] + 1, ship.at[1] - 2)
    gm.drag(ship.id, to)
    assert gm.battle.orders[ship.id].to == to != suggested
    gm.click("Undo")
    assert gm.battle.orders[ship.id].to == suggested
    gm.control("y")
    gm.click("Commit orders")
    gm.settle()
    assert gm.battle.ships[ship.id].at == to

    play_to_the_end(gm, total=9)
    rolls = [e.rolled for e in gm.session.history.events() if e.rolled]
    ours = [one.roll for one in rolls if gm.battle.ships[one.check.ship].side == "Party"]
    assert ours and all((roll.total, roll.dice) == (9, None) for roll in ours)
    assert status(gm.table).detail == gm.battle.verdict.reason


@pytest.mark.parametrize("name", RULED)
def test_two_clicks_start_a_scenario_and_enter_alone_finishes_it(gm, name, monkeypatch):
    monkeypatch.setattr("game.ui.app.randrange", lambda limit: 4)
    gm.click(name)
    gm.click("Begin")
    play_to_the_end(gm)
    assert gm.battle.name == name
    assert gm.log()[-1].endswith(gm.battle.verdict.reason)


def test_an_impossible_total_is_asked_again(gm):
    gm.begin(duel(blue={"dice": "real"}))
    gm.click("Commit orders")
    gm.settle()
    (ask,) = gm.session.waiting.asks
    gm.type("19\r")
    assert gm.session.waiting.asks == (ask,)
    assert "3 to 18" in gm.table.sheet.problem
    gm.click("total 15")
    gm.settle()
    # Gunner 16, less 5 for a snap shot.
    assert "Ace fires at Bandit: 15 against 11, failure." in gm.log()


def test_continue_reopens_the_battle_with_its_open_roll_and_its_undo(gm):
    gm.begin(duel(blue={"dice": "real"}))
    before = gm.battle
    gm.click("Commit orders")
    gm.settle()
    left, asks = gm.battle, gm.session.waiting.asks
    gm.close()

    again = Driver()
    again.click("Continue")
    again.settle()
    assert (again.battle, again.session.waiting.asks) == (left, asks)
    again.control("z")
    assert again.battle == before
    gm.app = again.app
    gm.desk = again.desk


def test_a_fault_in_a_rule_is_told_and_play_goes_on(gm, monkeypatch):
    gm.begin(duel())
    ships = gm.battle.ships
    with monkeypatch.context() as broken:
        broken.setattr("game.rules.socs.fire.Fired", lambda *args: 1 / 0)
        gm.click("Commit orders")
        gm.settle()
        assert "ZeroDivisionError" in status(gm.table).detail
        assert [ship.condition for ship in gm.battle.ships.values()] == [s.condition for s in ships.values()]
    gm.click("Skip that step")
    gm.settle()
    assert gm.session.waiting.fault is None
    assert any(line.startswith("Bandit fires at Ace") for line in gm.log())


def test_a_broken_scenario_is_explained_in_the_window(gm, tmp_path):
    path = tmp_path / "broken.toml"
    path.write_text('[[ships]]\nname = "Wren"\npiloting = "lots"\n')
    gm.click("Open…")
    gm.fill("file name", f"{path}\r")
    notice = gm.desk.dialogs[-1].text
    assert all(part in notice for part in ("broken.toml", "Wren", "piloting"))


def test_a_file_dropped_on_the_window_opens_its_briefing(gm, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('name = "Mine"\n[[ships]]\nname = "One"\n[[ships]]\nname = "Two"\n')
    gm.post(pygame.DROPFILE, file=str(path))
    gm.frame()
    gm.click("Begin")
    assert set(gm.battle.ships) == {"One", "Two"}


def test_quick_battle_remembers_the_party(gm):
    gm.click("Quick battle")
    (more,) = [name for name in gm.controls() if name.startswith("Party") and name.endswith("more")]
    gm.click(more)
    gm.click("Free space")
    gm.click("Go")
    first = sorted(ship.name for ship in gm.battle.ships.values() if ship.side == "Party")
    assert (len(first), gm.battle.grid.kind) == (3, "free")
    gm.click("Menu")
    gm.click("Title screen")
    gm.click("Quick battle")
    gm.click("Go")
    assert sorted(ship.name for ship in gm.battle.ships.values() if ship.side == "Party") == first


def test_playing_on_with_only_bots_left_pauses_when_nothing_happens(gm):
    gm.begin(duel())
    gm.table.play.do(edit_ships.later(["Ace"], {"condition": "disabled"}))
    for _ in range(200):
        if "Play on" in gm.controls():
            gm.click("Play on")
        if gm.session.paused:
            break
        gm.frame(2)
    assert gm.session.paused and gm.battle.turn <= 12

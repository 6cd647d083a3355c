"""The Balance panel, with real workers."""

import time

import pytest

from game.bots.simulation import pool
from game.bots.simulation.estimate import Estimate
from game.files.scenarios import build_scenario
from game.ui.balance import panel
from tests.ui.driver import duel, fighter


@pytest.fixture(autouse=True)
def workers(monkeypatch):
    """The processes that get started."""
    started, start = [], pool.subprocess.Popen

    def noted(*words, **options):
        started.append(start(*words, **options))
        return started[-1]

    monkeypatch.setattr(pool.subprocess, "Popen", noted)
    monkeypatch.setattr(pool, "usable_cores", lambda: 1)
    monkeypatch.setattr(panel, "BATTLES", 32)
    return started


def until(gm, condition):
    for _ in range(1200):
        gm.frame(0.3)
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("it never came to that")


def opened(gm, scenario):
    gm.begin(scenario)
    gm.click("Menu")
    gm.click("Balance…")
    return gm.desk.top


def test_cancel_ends_the_workers_and_carrying_on_reaches_the_commands_answer(gm, workers, words):
    balance = opened(gm, duel(ships=[fighter("Lurker", "Red", [8, 0], hidden=True, crew=[{"name": "Vex"}])]))
    until(gm, lambda: workers)
    gm.click("Cancel")
    until(gm, lambda: workers[0].returncode is not None)
    assert len(workers) == 1 and not balance.work.done
    gm.click("Carry on")
    until(gm, lambda: balance.work.done)
    right = Estimate(gm.battle)
    for outcome in pool.play_here(pool.jobs_for(gm.battle, 0, range(32))):
        right.add(outcome)
    assert balance.estimate.won_in == right.won_in and not balance.estimate.faults
    assert gm.controls()["chance of Blue"].tip[0].value == f"{right.wins['Blue']} of 32"
    assert "Vex of Lurker" in gm.controls() and "Cancel" not in gm.controls()
    assert any("Hidden ships lie in wait" in line for line, _ in words)


def test_closing_it_ends_the_workers(gm, workers, monkeypatch):
    monkeypatch.setattr(panel, "BATTLES", 100_000)
    opened(gm, duel())
    until(gm, lambda: workers)
    gm.type("\x1b")
    until(gm, lambda: workers[0].returncode is not None)
    assert not gm.desk.dialogs and len(workers) == 1


def test_a_number_that_was_found_can_be_put_into_the_scenario(gm):
    battle = build_scenario(duel(ships=[fighter("Wolf", "Red", [4, 0], count=2)])).battle
    used = []
    balance = panel.Balance(gm.app, battle, set_count=lambda *words: used.append(words))
    balance.show()
    gm.click("How many enemies")
    until(gm, lambda: balance.work.done)
    deadly = balance.findings[balance.group].answers()[-1].number
    gm.click("Use deadly")
    assert used == [(("Wolf 1", "Wolf 2"), deadly)] and not gm.desk.dialogs


def test_with_no_opponent_it_says_so_and_starts_nothing(gm, workers):
    panel.Balance(gm.app, build_scenario(duel(blue={"allies": ["Red"]})).battle).show()
    assert "opponent" in gm.desk.top.text and not workers

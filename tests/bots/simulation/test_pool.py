"""Real worker processes."""

import subprocess
import sys
from contextlib import closing

import pytest

from game.bots.simulation.pool import Pool, jobs_for, play_here
from game.engine.asks import Refused
from game.files.scenarios import build_scenario
from tests.ui.driver import duel

BATTLE = build_scenario(duel()).battle
ORPHANED = """
import os
from game.bots.simulation.pool import Pool, jobs_for
from game.files.scenarios import locate, read_scenario
outcomes = Pool(2).play(jobs_for(read_scenario(locate("furball")).battle, 0, range(10_000)))
next(outcomes)
os._exit(3)
"""


def test_a_worker_that_dies_costs_one_fault_and_no_other_battle():
    jobs = jobs_for(BATTLE, 0, range(12))
    with closing(Pool(1)) as pool:
        outcomes = pool.play(jobs)
        got = [next(outcomes)]
        pool._workers[0]._process.kill()
        got += outcomes
    differing = [(ours, right) for ours, right in zip(got, play_here(jobs), strict=True) if ours != right]
    assert [(ours.seed == right.seed, "died" in ours.fault) for ours, right in differing] == [(True, True)]


def test_a_rest_changes_no_outcome():
    jobs = jobs_for(BATTLE, 0, range(12))
    with closing(Pool(1)) as pool:
        outcomes = pool.play(jobs)
        first = next(outcomes)
        pool.rest()
        pool.resting = False
        assert [first, *outcomes] == list(play_here(jobs))


def test_workers_that_cannot_start_are_reported_and_not_tried_for_ever(monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "no number")
    with closing(Pool(2)) as pool, pytest.raises(Refused, match="as soon as they are started"):
        list(pool.play(jobs_for(BATTLE, 0, range(50))))


def test_no_worker_outlives_a_program_that_ends_without_warning():
    # The workers share its standard error, which is read until the last of them has gone.
    ended = subprocess.run([sys.executable, "-c", ORPHANED], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (3, b"")


def test_neighboring_seeds_share_no_battle():
    seeds = [seed for start in (0, 1) for _, seed in jobs_for(BATTLE, start, range(500))]
    assert len(set(seeds)) == 1000

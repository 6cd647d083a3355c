import random

import pytest

from game.engine import referee
from game.files.saves import SaveFile
from game.files.scenarios import bundled_paths, bundled_scenarios
from game.rules import RULE_SETS
from game.ui.kit.layers import Dialog
from game.ui.table.play import Play
from game.ui.table.screen import TableScreen
from tests.ui.monkey import ERRANDS, DeadEnd, Monkey, shake
from tests.ui.monkey_room import room


@pytest.mark.parametrize("rules", RULE_SETS)
def test_random_input_raises_nothing_and_meets_no_dead_end(rules):
    monkey = shake(rules, seed=3, steps=250)
    assert monkey.tally["turns"] and monkey.tally["checks"] and len(monkey.places) > 3


def test_a_seed_is_always_the_same_run():
    first, second = (shake("socs", seed=2, steps=80) for _ in range(2))
    assert (first.trail, first.tally) == (second.trail, second.tally)


def test_no_errand_has_lost_its_way_to_a_renamed_control():
    scenarios = [one for one in bundled_scenarios() if one.battle.rules == "spaceships"]
    with room(1, bundled_paths()[scenarios[0].id]) as its_room:
        monkey = Monkey(random.Random(1), its_room, scenarios)
        lost = []
        for route, _ in ERRANDS:
            monkey.gm.app.begin(scenarios[0].battle)
            monkey.gm.settle()
            lost += [] if monkey.follow(route) else [route]
        monkey.gm.close()
    assert not lost


def fail(*args):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    ("owner", "name", "broken", "found"),
    [
        (TableScreen, "go_on", fail, ZeroDivisionError),
        (referee, "run_step", fail, ZeroDivisionError),
        (Play, "commit", lambda play: None, DeadEnd),
        (Dialog, "close", lambda dialog: None, DeadEnd),
        (SaveFile, "write", lambda *args: None, AssertionError),
    ],
)
def test_the_monkey_notices_what_is_broken_and_says_how_to_see_it_again(
    monkeypatch, owner, name, broken, found
):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(found) as failure:
        shake("socs", seed=2, steps=300)
    assert failure.value.__notes__[-1].endswith("monkey socs --seed 2 --steps 300")

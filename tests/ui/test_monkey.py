import pytest

from game.engine import referee
from game.files.saves import SaveFile
from game.rules import RULE_SETS
from game.ui.kit.layers import Dialog
from game.ui.table.play import Play
from game.ui.table.screen import TableScreen
from tests.ui.monkey import DeadEnd, shake


@pytest.mark.parametrize("rules", RULE_SETS)
def test_random_input_raises_nothing_and_meets_no_dead_end(rules):
    monkey = shake(rules, seed=3, steps=250)
    assert monkey.tally["turns"] and monkey.tally["checks"] and len(monkey.places) > 3


def test_a_seed_is_always_the_same_run():
    first, second = (shake("socs", seed=2, steps=80) for _ in range(2))
    assert (first.trail, first.tally) == (second.trail, second.tally)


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
        shake("socs", seed=2, steps=80)
    assert failure.value.__notes__[-1].endswith("monkey socs --seed 2 --steps 80")

"""A large battle's replay opens behind a notice."""

import pytest

from game.ui.replay import rewinding
from tests.ui.test_replay import fight, shown
from tests.ui.test_tv import skirmish


@pytest.fixture
def asked(gm, monkeypatch):
    monkeypatch.setattr(rewinding, "_READ_AT_ONCE", 0)
    gm.begin(skirmish())
    fight(gm, 2)
    gm.click("Replay")
    return gm


def test_the_click_is_answered_first_and_then_the_last_turn_is_shown(asked):
    assert asked.desk.dialogs and not asked.table.replay
    for _ in range(20):
        asked.frame()
    assert asked.table.replay and not asked.desk.dialogs
    assert shown(asked).turn == 2


def test_escape_calls_it_off(asked):
    asked.type("\x1b")
    for _ in range(20):
        asked.frame()
    assert not asked.table.replay and not asked.desk.dialogs

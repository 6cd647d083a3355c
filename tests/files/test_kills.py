"""A handful of the kills that `python -m tests.bench.kills` makes by the hundred."""

from random import Random

from tests.bench.kills import kill_battles, kill_editor


def test_continue_reopens_a_killed_battle_with_at_most_the_action_in_hand_lost():
    assert kill_battles("first-blood", ["beginning", "saving", "saving as", "ready"], Random(1)).total() == 4


def test_the_draft_of_a_killed_editor_waits_in_the_gallery():
    assert kill_editor("saving", Random(1)) in ("saving", "playing")

"""Stores of pictures share one budget."""

import pygame
import pytest

from game.render import cache


@pytest.fixture
def store(monkeypatch):
    """Makes a store of pictures of a megabyte each, among stores that share three and a half."""
    monkeypatch.setattr(cache, "_sharing", [])
    monkeypatch.setattr(cache, "_dear", [])
    monkeypatch.setattr(cache, "_SHARED", 3.5)
    monkeypatch.setattr(cache, "_LEAST", 1.5)
    return lambda **how: cache.kept(20, **how)(lambda key: pygame.Surface((512, 512)))


def frames(count, each=lambda: None, ships=0):
    for _ in range(count):
        cache.next_frame(ships)
        each()


def test_idle_pictures_are_dropped_until_the_rest_fit(store):
    picture = store()
    made = [picture(key) for key in range(5)]
    frames(10)
    assert [picture(key) is made[key] for key in range(5)] == [False, False, True, True, True]


def test_what_each_frame_uses_is_kept_whatever_it_weighs(store):
    one, other = store(), store()
    used = lambda: [picture(key) for picture in (one, other) for key in range(3)]  # noqa: E731
    made = used()
    frames(10, used)
    assert used() == made


def test_what_is_dear_does_not_give_way(store):
    dear, cheap = store(dear=True), store()
    made = [dear(key) for key in range(5)]
    frames(10, lambda: cheap(object()))
    assert [dear(key) for key in range(5)] == made


@pytest.mark.parametrize(("dear_ones", "ships", "left"), [(1, 0, 2), (0, 5, 2), (5, 1000, 1)])
def test_what_is_dear_and_a_large_battle_leave_less_room_but_some(store, dear_ones, ships, left):
    dear, cheap = store(dear=True), store()
    for key in range(dear_ones):
        dear(key)
    made = [cheap(key) for key in range(5)]
    frames(10, ships=ships)
    assert sum(cheap(key) is made[key] for key in range(5)) == left

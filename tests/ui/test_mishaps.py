"""A fault in the interface that comes back at every frame."""

import pygame
import pytest

from game.ui.table.screen import TableScreen
from tests.ui.driver import duel


@pytest.mark.parametrize("broken", ["panels", "paint", "tick"])
def test_undo_can_be_reached_from_a_battle_that_cannot_be_shown(gm, monkeypatch, broken):
    gm.begin(duel())
    works = getattr(TableScreen, broken)

    def fails_without_ace(table, *args):
        assert table.play.session.battle.ships["Ace"].on_map
        return works(table, *args)

    def frame():
        gm.now += 1
        gm.app.frame(gm.now, pygame.event.get())

    monkeypatch.setattr(TableScreen, broken, fails_without_ace)
    gm.post(pygame.KEYDOWN, key=pygame.K_DELETE, mod=0, unicode="")
    frame()
    frame()
    assert gm.desk.top.title == "Something went wrong"
    undo = gm.controls()["Undo"].rect.center
    for half in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        gm.button(half, undo)
        frame()
    assert gm.battle.ships["Ace"].on_map and not gm.desk.dialogs


def test_a_fault_in_the_middle_of_a_drag_lets_the_ship_go(gm):
    gm.begin(duel())
    gm.hold(pygame.KMOD_ALT)
    gm.drag("Ace", (0, 2), drop=False)
    gm.desk.guarded(lambda: 1 / 0)
    gm.type("\r")
    gm.type("?")
    assert gm.desk.top.title == "Keys" and gm.battle.ships["Ace"].at == (0, 0)

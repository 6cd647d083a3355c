"""Dragging, selecting and moving about the map."""

import math

import pygame
import pytest

from tests.ui.driver import duel, fighter


def at_maneuvers(gm, **more):
    """Nobody is in range, so the first orders wanted are maneuvers."""
    scenario = duel(**more)
    scenario["ships"][1]["at"] = [9, 0]
    gm.begin(scenario)
    assert gm.battle.phase == "maneuver"


def preview(gm):
    return [mark.label for mark in gm.table.gesture.marks]


@pytest.mark.parametrize("grid", [{"hexes": "pointy"}, {"hexes": "flat"}])
def test_a_drag_within_the_lit_area_plots_and_one_beyond_it_places(gm, grid):
    at_maneuvers(gm, map=grid)
    gm.drag("Ace", (2, -2), drop=False)
    assert preview(gm) == ["Move: 2 hexes", "9 hexes · long"]
    gm.button(pygame.MOUSEBUTTONUP, gm.pixel((2, -2)))
    gm.frame()
    assert (gm.battle.ships["Ace"].at, gm.battle.orders["Ace"].to) == ((0, 0), (2, -2))

    facing = gm.battle.ships["Ace"].facing
    gm.drag("Ace", (5, 0), drop=False)
    assert preview(gm) == ["GM places it: 5 hexes", "4 hexes · short"]
    gm.button(pygame.MOUSEBUTTONUP, gm.pixel((5, 0)))
    gm.frame()
    assert (gm.battle.ships["Ace"].at, gm.battle.ships["Ace"].facing) == ((5, 0), facing)


def test_alt_or_the_place_tool_makes_a_short_drag_the_gms(gm):
    at_maneuvers(gm)
    gm.hold(pygame.KMOD_ALT)
    gm.drag("Ace", (1, 0))
    gm.hold(0)
    assert gm.battle.ships["Ace"].at == (1, 0)
    gm.click("Place")
    gm.drag("Ace", (2, 0))
    assert gm.battle.ships["Ace"].at == (2, 0)


def test_a_ship_grabbed_off_center_does_not_jump_in_free_space(gm):
    at_maneuvers(gm, map={"kind": "free"})
    (x, y), zoom = gm.pixel("Bandit"), gm.table.show.camera.zoom
    gm.drag_pixels((x + 9, y + 4), (x + 9 - 100, y + 4 + 50))
    assert math.dist(gm.battle.ships["Bandit"].at, (9 - 100 / zoom, 50 / zoom)) < 0.01


def test_a_plotted_path_through_a_field_shows_its_odds(gm):
    at_maneuvers(gm, fields=[{"name": "the Teeth", "at": [2, 0], "radius": 0, "density": "dense"}])
    gm.drag("Ace", (4, 0), drop=False)
    # Piloting 12, less 2: 108 ways in 216.
    assert preview(gm)[0] == "Move: 4 hexes · the Teeth: 50% to get through"


def test_the_handle_turns_a_ship(gm):
    at_maneuvers(gm)
    x, y = gm.pixel("Ace")
    handle = next((x + dx, y) for dx in range(25, 120) if gm.table.show.painter.handle_at((x + dx - 5, y)))
    gm.drag_pixels(handle, (x - 50, y + 87))
    assert gm.battle.ships["Ace"].facing == 120


def test_a_box_selects_many_and_they_drag_and_take_an_order_together(gm):
    at_maneuvers(gm, ships=[fighter("Wing", "Blue", [0, 1])])
    gm.click("Box")
    gm.drag((-1, -1), (1, 2))
    assert sorted(gm.table.play.selection) == ["Ace", "Wing"]
    gm.drag("Ace", (2, 0))
    gm.click("Go totally defensive")
    given = {id: (order.to, order.maneuver) for id, order in gm.battle.orders.items()}
    assert given == {"Ace": ((2, 0), "totally defensive"), "Wing": ((2, 1), "totally defensive")}


def test_each_ship_of_a_stack_can_be_picked(gm):
    at_maneuvers(gm, ships=[fighter(name, "Blue", [0, 0]) for name in ("Two", "Three")])
    for name in ("Two", "Three", "Ace"):
        gm.click_ship(name)
        assert gm.table.play.selection == [name]


def test_the_wheel_zooms_at_the_cursor_a_drag_pans_and_f_fits(gm):
    at_maneuvers(gm)
    camera, fitted = gm.table.show.camera, gm.pixel("Bandit")
    under = camera.to_plane((700, 300))
    zoom = camera.zoom
    gm.point((700, 300))
    gm.post(pygame.MOUSEWHEEL, y=2, precise_y=2)
    gm.frame()
    assert camera.zoom > zoom
    assert camera.to_screen(under) == pytest.approx((700, 300))
    gm.drag_pixels((700, 200), (640, 230))
    assert camera.to_screen(under) == pytest.approx((640, 330))
    gm.type("f")
    assert gm.pixel("Bandit") == fitted


def test_the_ruler_measures_and_changes_nothing(gm):
    at_maneuvers(gm)
    before = gm.battle
    gm.click("Ruler")
    gm.drag("Ace", (3, 2), drop=False)
    assert preview(gm) == ["5 hexes · long"]
    gm.button(pygame.MOUSEBUTTONUP, gm.pixel((3, 2)))
    gm.frame()
    assert gm.battle is before

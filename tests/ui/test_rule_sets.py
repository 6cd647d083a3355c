"""What Psi-Wars, Spaceships and the physics add to the table, by mouse."""

import pygame
import pytest

from game.engine.marks import Obstacle, Turrets, Vector
from tests.ui.driver import duel


def scenario(rules, blue, red, **more):
    ships = [{"name": "Ace", "side": "Blue", "at": [0, 0], "basic_speed": 9, **blue}]
    ships.append({"name": "Foe", "side": "Red", "at": [4, 0], "basic_speed": 1, **red})
    sides = [{"name": "Blue", "seat": "player"}, {"name": "Red", "seat": "gm"}]
    return {"name": "Test", "rules": rules, "sides": sides, "ships": ships, **more}


def until_orders(gm, side, phase):
    for _ in range(12):
        if (gm.session.waiting.side, gm.battle.phase) == (side, phase):
            return
        gm.type("\r")
        gm.settle()
    raise AssertionError(f"{side} never gave {phase} orders")


def marks(gm, kind):
    gesture = gm.table.gesture
    return [mark for mark in (*gm.table.marks, *(gesture.marks if gesture else ())) if isinstance(mark, kind)]


def test_a_stunt_is_picked_from_a_chart_of_ten_penalties(gm):
    """psi.stunt"""
    gm.begin(scenario("psi-wars", {"design": "shrike", "piloting": 18}, {"design": "midge"}))
    gm.click("Stunt")
    chart = gm.table.play.options
    assert [option.order.penalty for option in chart] == list(range(-1, -11, -1))
    risks = [option.risk for option in chart]
    assert risks == sorted(risks) and risks[0] < risks[-1]
    gm.click(chart[6].label)
    assert (gm.battle.orders["Ace"].maneuver, gm.battle.orders["Ace"].penalty) == ("stunt", -7)


def test_a_capitals_location_is_picked_on_its_hull(gm):
    """psi.small-target"""
    gm.begin(scenario("psi-wars", {"design": "shrike", "gunner": 18}, {"design": "ziggurat"}))
    until_orders(gm, "Blue", "attack")
    gm.frame()
    x, y = gm.pixel("Foe")
    near = ((x + dx, y + dy) for dx in range(-150, 150, 6) for dy in range(-90, 90, 6))
    pixel, option = next((pixel, found) for pixel in near if (found := gm.table.option_at(pixel)))
    gm.click_at(pixel)
    assert option.spot.name in {shot.aim for shot in gm.battle.orders["Ace"].shots.values()}


def test_a_squadron_takes_one_order_and_its_summary_opens_into_rolls(gm):
    gm.begin(scenario("psi-wars", {"design": "midge", "count": 5}, {"design": "ziggurat"}))
    until_orders(gm, "Blue", "attack")
    assert len(gm.table.play.selection) == 5
    gm.click("Commit orders")
    gm.settle()
    [summary] = [event for event in gm.table.show.log if event.type == "summary" and event.ship == "Foe"]
    folded = set(gm.controls())
    gm.click(summary.text)
    gm.frame()
    assert any("fires" in name for name in set(gm.controls()) - folded)


@pytest.fixture
def coasting(gm):
    blue, red = {"design": "tercel", "vector": [3, 0], "facing": 0}, {"design": "wherry", "at": [12, 4]}
    gm.begin(scenario("spaceships-tactical", blue, red, options={"turn_length": "1 min", "hex_miles": 10}))
    until_orders(gm, "Blue", "piloting")
    gm.click("Coast")
    return gm


def test_dragging_the_vector_counter_plots_thrust_and_shows_the_turn_after(coasting):
    """tac.vector"""
    gm = coasting
    gm.drag((3, 0), (5, 0))
    assert gm.battle.orders["Ace"].thrust == (2, 0)
    assert ((5, 0), (10, 0)) in [(mark.start, mark.end) for mark in marks(gm, Vector)]
    assert gm.battle.ships["Ace"].at == (0, 0)


def test_a_ship_and_its_counter_stay_together_through_a_drag_and_its_undo(coasting):
    """tac.vector"""
    gm = coasting
    gm.hold(pygame.KMOD_ALT)
    gm.drag("Ace", (0, 2))
    gm.hold(0)
    gm.settle()
    assert (gm.battle.ships["Ace"].at, gm.battle.ships["Ace"].counter) == ((0, 2), (3, 2))
    gm.control("z")
    assert (gm.battle.ships["Ace"].at, gm.battle.ships["Ace"].counter) == ((0, 0), (3, 0))


def test_the_card_shows_all_twenty_systems(coasting):
    """ss.hull"""
    assert (
        sum(
            name.startswith(("Front ", "Central ", "Rear ")) and name.count(" ") == 2
            for name in coasting.controls()
        )
        == 20
    )


def test_the_gm_changes_the_cinematic_options_in_mid_battle(coasting):
    gm = coasting
    gm.click("Menu")
    gm.click("Cinematic options")
    gm.click("Preset Realistic")
    gm.click("Fireballs")
    gm.click("Reaction drives")
    gm.click("Reversal")
    assert "Closing strategy" in gm.desk.dialogs[-1].problem
    gm.click("Apply")
    on = gm.battle.settings.cinematic
    assert {"fireball", "transfers"} <= {*on} and not {"drive-weapon", "reversal", "techniques"} & {*on}
    gm.control("z")
    assert gm.battle.settings.cinematic == ()


def test_a_hug_goes_where_the_player_points(gm):
    """phys.hug, cine.hugging"""
    red = {"design": "suzerain", "at": [0, 0], "facing": 0, "length": 6}
    gm.begin(scenario("spaceships-tactical", {"design": "tercel"}, red, options={"cinematic": ["hugging"]}))
    until_orders(gm, "Blue", "piloting")
    gm.click("Coast")
    gm.click("Hug Foe")
    gm.frame()
    gm.click_at(gm.table.show.camera.to_screen((-1.3, 0.1)))
    assert marks(gm, Turrets) == [Turrets("Foe", "rear")]
    gm.click("Commit orders")
    gm.settle()
    x, y = gm.battle.ships["Ace"].perch.at
    assert -0.4 < x < -1 / 6 and y > 0


def test_a_rock_refuses_a_plotted_path_and_a_shot_and_says_so(gm):
    """phys.solids"""
    gm.begin(duel(fields=[{"kind": "rock", "name": "the Anvil", "at": [1, 0], "radius": 0}]))
    until_orders(gm, "Blue", "maneuver")
    assert [mark.label for mark in marks(gm, Obstacle)] == ["No line of fire"]
    before = gm.battle.orders["Ace"]
    gm.drag("Ace", (2, 0), drop=False)
    assert "Hits the Anvil" in [mark.label for mark in marks(gm, Obstacle)]
    gm.button(pygame.MOUSEBUTTONUP, gm.pixel((2, 0)))
    gm.frame()
    assert gm.battle.orders["Ace"] == before and gm.battle.ships["Ace"].at == (0, 0)


def test_a_double_click_opens_a_list_and_picks_nothing_from_it(coasting):
    gm = coasting
    before, pixel = gm.battle.orders["Ace"], gm.controls()["Crew, and more…"].rect.center
    gm.click_at(pixel)
    gm.click_at(pixel)
    assert gm.battle.orders["Ace"] == before
    gm.frame(1)
    gm.click_at(pixel)
    assert gm.battle.orders["Ace"].leave == "surrender"


def test_turning_by_the_handle_keeps_the_plotted_burn(coasting):
    """tac.facing"""
    play = coasting.table.play
    coasting.drag((3, 0), (5, 0))
    order = play.plot_facing(play.ship, 180)
    assert order.thrust == (2, 0) and order.facing in (60, 300)

"""Users' pictures and ships' own colors, on the map."""

import numpy as np
import pygame
import pytest

from game.engine.battle import Field
from game.engine.events import Beam, Explosion
from game.engine.views import side_view
from game.files.pictures import map_picture, picture_hull
from game.physics.wrecks import break_up
from game.render.camera import LEAST_ZOOM, MOST_ZOOM
from game.render.portraits import portrait
from tests.render.props import Studio, battle, beat, changed, ship
from tests.sketches import GREEN, ORANGE, arrowhead, chart, saved

RED, LIME, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


@pytest.fixture
def ace(tmp_path):
    return ship("a").but(hull=picture_hull(saved(arrowhead(), tmp_path / "a.png"), 270), length=2)


@pytest.fixture
def picture(tmp_path):
    return map_picture(saved(chart(), tmp_path / "map.png")).but(width=8, dim=0)


def count(pixels, color, within=45):
    return int((np.abs(pixels.astype(int) - color).max(axis=2) < within).sum())


def color_at(studio, point):
    return tuple(studio.surface.get_at(tuple(map(round, studio.camera.to_screen(point)))))[:3]


def test_a_ship_is_its_picture_turned_to_its_facing(ace):
    studio = Studio(battle(ace.but(facing=90)), zoom=100)
    studio.frame(bare=True)
    assert color_at(studio, (-0.32, -0.35)) == pytest.approx(ORANGE, abs=14)
    assert color_at(studio, (0.32, -0.35)) == pytest.approx(GREEN, abs=14)


def test_a_ship_is_picked_at_its_wingtip(ace):
    studio = Studio(battle(ace), zoom=100)
    studio.frame()
    assert studio.painter.ship_at(studio.camera.to_screen((-0.98, 0.78))) == "a"


@pytest.mark.parametrize("zoom", [LEAST_ZOOM, 30, 150])
def test_a_pictured_ships_side_shows_at_any_size_even_with_its_engines_out(ace, zoom):
    hulk = ace.but(condition="disabled")
    red, blue = (Studio(battle(hulk.but(side=s)), zoom=zoom).pixels(bare=True) for s in ("red", "blue"))
    assert (red[..., 0].astype(int) - blue[..., 0] > 90).sum() > 25


def test_a_portrait_and_wreckage_are_of_the_picture(ace):
    assert count(pygame.surfarray.array3d(portrait(ace.hull, "#ff0000", 100)), GREEN) > 500
    pieces = {piece.id: piece for piece in break_up(ace, (0, 0), (0, 0), [3] * 24, 9)}
    pixels = Studio(battle(pieces=pieces), zoom=100).pixels(bare=True).astype(int)
    assert (pixels[..., 1] > pixels[..., 0] + pixels[..., 2] + 30).sum() > 1000


def test_a_pictured_ship_fires_and_explodes(ace):
    state = battle(ace, ship("b", (3, 0), side="red"))
    dead = changed(state, "a", condition="destroyed")
    studio = Studio(state, beat(state, Beam(source="a", target="b")), beat(dead, Explosion(ship="a")))
    greens = [count(studio.pixels(step / 4, bare=True), GREEN) for step in range(32)]
    assert greens[0] > 1000
    assert greens[-1] == 0


def test_a_hull_whose_picture_is_lost_is_drawn_as_its_shape(ace):
    lost = ace.but(hull="picture:0123456789abcdef:" + ace.hull.rpartition(":")[2])
    assert count(Studio(battle(lost)).pixels(bare=True), (112, 120, 134), 12) > 2000


def test_a_hidden_ships_picture_leaves_no_trace_in_a_view_but_the_backdrop_is_in_it(ace, picture):
    plain = battle(ship("b", (2, 0)), picture=picture)
    secret = plain.with_ships(ace.but(side="red", hidden=True))
    Studio(secret).frame()
    assert np.array_equal(Studio(side_view(secret, "blue")).pixels(), Studio(plain).pixels())


def test_a_ships_own_color_is_on_its_hull_and_not_on_its_name():
    studios = [Studio(battle(ship("a", hull="paladin", color=c)), zoom=100) for c in (None, "#ff00ff")]
    usual, own = (studio.pixels() for studio in studios)
    assert count(own, (200, 20, 200), 70) > 200 > count(usual, (200, 20, 200), 70)
    name = studios[0].painter.names["a"]
    assert np.array_equal(*(one[name.left : name.right, name.top : name.bottom] for one in (usual, own)))


def test_a_planet_field_is_a_round_world_as_wide_as_it_blocks():
    def covered(**keys):
        fields = {"f": Field(id="f", name="Ceres", kind="rock", spots=((0, 0),), **keys)}
        return (Studio(battle(fields=fields)).pixels(bare=True) != Studio(battle()).pixels(bare=True)).any(2)

    out = np.hypot(*(np.indices((640, 360)) - np.array([320, 180])[:, None, None])) / 60
    assert covered(planet=True)[out < 1.48].mean() > 0.99
    assert not covered(planet=True)[out > 1.75].any()


@pytest.mark.parametrize(
    ("turn", "colors"),
    [(0, [RED, LIME, BLUE, WHITE]), (90, [BLUE, RED, WHITE, LIME]), (-100, [LIME, WHITE, RED, BLUE])],
)
@pytest.mark.parametrize("zoom", [20, 130, MOST_ZOOM])
def test_a_backdrop_is_fixed_to_the_map_both_rough_and_sharp(picture, turn, colors, zoom):
    studio = Studio(battle(picture=picture.but(at=(5, -3), turn=turn)))
    studio.frame(bare=True)
    studio.camera.zoom, studio.camera.center, reach = zoom, (5.1, -3), 30 / zoom
    for frames in (1, 10):
        for _ in range(frames):
            studio.frame(bare=True)
        found = [color_at(studio, (5 + x, -3 + y)) for y in (-reach, reach) for x in (-reach, reach)]
        assert np.abs(np.array(found) - colors).max() < 30
        assert studio.painter.settled == (frames > 1)


def test_a_backdrop_is_as_wide_as_it_says_and_dimmed_with_the_sky_round_it(picture):
    pixels = Studio(battle(picture=picture.but(dim=0.5))).pixels(bare=True)
    xs, ys = (pixels != Studio(battle()).pixels(bare=True)).any(2).nonzero()
    assert (xs.min(), xs.max() + 1, ys.min(), ys.max() + 1) == (320 - 240, 320 + 240, 180 - 120, 180 + 120)
    assert tuple(pixels[400, 250]) == pytest.approx((128, 128, 128), abs=2)


def test_a_backdrop_settles_to_the_same_pixels_however_the_camera_came(picture):
    state = battle(picture=picture.but(turn=20, width=30))
    studio = Studio(state, zoom=9)
    studio.frame()
    studio.camera.zoom = 60
    for x in (*range(30, 0, -1), *[0] * 10):
        studio.camera.center = (x, 0)
        studio.frame()
    assert np.array_equal(studio.pixels(), Studio(state).pixels())


def test_the_sky_shows_through_a_clear_backdrop(tmp_path):
    picture = map_picture(saved(arrowhead(), tmp_path / "map.png")).but(width=30, at=(0, -10))
    pixels, sky = (Studio(state).pixels() for state in (battle(picture=picture), battle()))
    assert np.array_equal(pixels[280:360], sky[280:360])

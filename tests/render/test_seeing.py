"""What must hold for every pair of eyes."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from game.engine.battle import SPECTRUM, ScreenLevel, Side
from game.engine.events import Beam, Explosion, Impact
from game.render.hull_art import Livery, ship_sprite
from game.render.portraits import BADGES
from game.space.hulls import hull_names, outline
from tests.render.gallery import strafing
from tests.render.props import LENGTHS, Studio, battle, beat, ship

LUMA = np.array([0.2126, 0.7152, 0.0722], np.float32)
LINEAR = (np.arange(256, dtype=np.float32) / 255) ** 2.2


def least_difference(pictures):
    """Between any two of them, in pixels that differ plainly in greyscale."""
    return min(int((abs(a @ LUMA - b @ LUMA) > 50).sum()) for a, b in combinations(pictures, 2))


def test_the_nine_screen_states_differ_in_greyscale_even_if_all_are_one_color():
    grey = tuple(ScreenLevel(name=level.name, color="#888888") for level in SPECTRUM)
    for spectrum in (SPECTRUM, grey):
        states = [battle(ship("a", screens=(level,)), spectrum=spectrum) for level in range(9)]
        assert least_difference([Studio(state, size=(160, 160)).pixels() for state in states]) > 25


@pytest.mark.parametrize(("zoom", "least"), [(60, 8), (10, 3)])
def test_sides_of_one_color_differ_by_their_badges(zoom, least):
    crowd = battle(*(ship(f"s{n}", (n * 6, 0)) for n in range(-4, 5)))
    states = [crowd.but(sides={"blue": Side(name="Patrol", badge=shape)}) for shape in BADGES]
    assert least_difference([Studio(state, size=(500, 120), zoom=zoom).pixels() for state in states]) > least


def flashes(levels, step):
    """The frames at which brightness has risen by `step` since it last fell by as much."""
    found, rising, extreme = [], False, levels[0]
    for frame, level in enumerate(levels):
        if (extreme - level if rising else level - extreme) >= step:
            rising, extreme = not rising, level
            found += [frame] * rising
        extreme = max(extreme, level) if rising else min(extreme, level)
    return found


def most_flashes_in_a_second(studio, speed, rate=40):
    """Over the whole picture or any ninth of it."""
    studio.stage.speed, levels = speed, []
    while studio.stage.lively:
        light = LINEAR[studio.pixels(len(levels) / rate)] @ LUMA
        levels.append([light.mean(), *light.reshape(3, len(light) // 3, 3, -1).mean(axis=(1, 3)).flat])
    # A flash is usually taken as a tenth of full brightness. This counts half that.
    regions = [flashes(region, 0.05) for region in np.array(levels).T]
    return max(sum(0 <= frame - first < rate for frame in found) for found in regions for first in found)


@pytest.mark.parametrize("speed", [1, 2, 4])
def test_thirty_ships_hit_at_once_flash_at_most_three_times_a_second(speed):
    hulls = ["dart", "hornet", "skiff", "bulwark", "leviathan"]
    state = battle(
        *(ship(f"s{n}", (n % 6 * 2 - 5, n // 6 * 1.5 - 3), hulls[n % 5], screens=(6,)) for n in range(30))
    )
    ids, beats = list(state.ships), []
    volley = [Beam(source=a, target=b, power=1) for a, b in zip(ids, ids[11:] + ids[:11], strict=True)]
    struck = state.with_ships(*(one.but(screens=(8,)) for one in state.ships.values()))
    for _ in range(speed):
        beats += [beat(state, *volley), beat(struck, *(Impact(ship=id, power=1) for id in ids))]
        beats += [
            beat(struck, *(Explosion(ship=id) for id in ids)),
            beat(state, Explosion(ship="s14", vaporized=True)),
        ]
    assert 1 <= most_flashes_in_a_second(Studio(state, *beats, size=(300, 180), zoom=22), speed) <= 3


@pytest.mark.parametrize("vaporized", [False, True])
@pytest.mark.parametrize("with_beam", [False, True])
def test_one_white_out_after_another_keeps_to_the_limit_at_the_highest_speed(vaporized, with_beam):
    state = battle(ship("a", (-1.5, 0), "sovereign"), ship("b", (1.5, 0), "leviathan"))
    cues = [Beam(source="a", target="b", power=1)] * with_beam + [Explosion(ship="b", vaporized=vaporized)]
    studio = Studio(state, *[beat(state, *cues)] * 5, size=(150, 90), zoom=26)
    assert 1 <= most_flashes_in_a_second(studio, 4) <= 3


@pytest.mark.parametrize("speed", [1, 4])
def test_a_squadrons_bolts_keep_to_the_limit(speed):
    state, volley = strafing()
    studio = Studio(state, *[volley] * 4, size=(300, 180), zoom=30, center=(2, 0))
    assert 1 <= most_flashes_in_a_second(studio, speed) <= 3


def test_a_ship_still_shows_under_a_squadrons_fire():
    studio = Studio(*strafing(), size=(240, 240), zoom=48, center=(4, 0))
    assert max((studio.pixels(step / 10) @ LUMA > 235).mean() for step in range(14)) < 0.08


def test_there_is_a_picture_for_every_hull():
    assert set(hull_names()) == set(LENGTHS)


@pytest.mark.parametrize("hull", sorted(set(LENGTHS) - {"planet"}))
def test_the_drawn_silhouette_is_the_outline(hull):
    """phys.hulls"""
    image, left, top = ship_sprite(Livery(hull, (255, 0, 0), engines=False), 384, 30, 384)
    stencil = pygame.Surface(image.size, pygame.SRCALPHA)
    corners = [pygame.Vector2(point).rotate(30) * 384 - (left + 0.5, top + 0.5) for point in outline(hull)]
    pygame.draw.polygon(stencil, "white", corners)
    drawn, solid = pygame.mask.from_surface(image), pygame.mask.from_surface(stencil)
    assert drawn.overlap_area(solid, (0, 0)) > 0.95 * max(drawn.count(), solid.count())


def test_a_planet_is_as_wide_as_its_length():
    """phys.hulls"""
    bare, world = (Studio(state).pixels()[:, 180] for state in (battle(), battle(ship("w", hull="planet"))))
    covered = np.flatnonzero(abs(bare.astype(int) - world).max(axis=1) > 25)
    assert covered[0] == pytest.approx(320 - 150, abs=10)

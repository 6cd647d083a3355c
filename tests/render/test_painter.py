import os
import subprocess
import sys
import zlib
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.engine.events import Beam, Callout, Explosion
from game.engine.marks import Course, Link, Ring
from game.render.beams import STYLES
from game.render.camera import LEAST_ZOOM, MOST_ZOOM
from tests.render.gallery import SPOTS, skirmish
from tests.render.props import Studio, battle, beat, changed, ship


def drawn(state, **settings):
    studio = Studio(state, **settings)
    studio.frame()
    return studio.painter


@pytest.mark.parametrize("zoom", [8, 60])
@pytest.mark.parametrize("count", [2, 3, 7, 20])
def test_each_ship_of_a_stack_can_be_picked(count, zoom):
    state = battle(ship("host", hull="leviathan"), *(ship(f"s{n}") for n in range(count)))
    painter = drawn(state, zoom=zoom)
    assert [painter.ship_at(painter.pixel_of(id)) for id in state.ships] == list(state.ships)


def test_a_small_ship_over_a_large_one_wins_the_pick():
    painter = drawn(battle(ship("big", hull="sovereign"), ship("small", (0.4, 0))))
    assert painter.ship_at((320 + 9, 180)) == "small"
    assert painter.ship_at((320 - 50, 180)) == "big"
    assert painter.ship_at((320, 180 - 70)) is None


def test_only_ships_on_the_map_are_picked_by_a_box_dragged_in_any_direction():
    painter = drawn(battle(ship("a"), ship("b", (1, 1), condition="destroyed"), ship("c", (4, 0))))
    assert painter.ships_in(pygame.Rect(420, 300, -200, -200)) == ["a"]
    assert painter.pixel_of("b") is None


def test_the_handle_lies_ahead_of_its_ship():
    studio = Studio(battle(ship("a", facing=90)))
    studio.frame(handle="a")
    assert studio.painter.handle_at((320, 228))
    assert not studio.painter.handle_at((320, 132))
    studio.frame()
    assert not studio.painter.handle_at((320, 228))


@pytest.mark.parametrize("zoom", [8, 60, 200])
def test_every_location_on_a_foe_can_be_picked_however_small_it_is(zoom):
    studio = Studio(battle(ship("a", hull="leviathan", facing=20)), zoom=zoom)
    studio.frame(foe="a", targets=SPOTS)
    picks = Counter(studio.painter.target_at((x, y)) for x in range(0, 640, 4) for y in range(0, 360, 4))
    assert min(picks[spot.name] for spot in SPOTS) > 20
    studio.frame(targets=SPOTS)
    assert not any(studio.painter.target_at((x, y)) for x in range(0, 640, 8) for y in range(0, 360, 8))


def test_words_never_overlap_and_names_give_way_as_the_map_zooms_out():
    ships = [ship(f"Squadron leader {n}", (n % 6 - 3, n // 6 - 2), screens=(n % 9,)) for n in range(30)]
    state = battle(*ships)
    calls = [Callout(ship=one.id, text="Dodged") for one in ships[:4] * 2]
    named = []
    for zoom in (150, 50, 12):
        studio = Studio(state, beat(state, *calls), size=(1280, 900), zoom=zoom)
        studio.frame(0)
        studio.frame(0.6, hover=ships[29].id)
        assert not any(a.colliderect(b) for a, b in combinations(studio.painter.words, 2))
        named.append(set(studio.painter.names))
    assert len(named[0]) > len(named[1]) > 1
    assert named[2] == {ships[29].id}


@pytest.mark.parametrize("y", [-2.6, 0, 2.6])
@pytest.mark.parametrize("tone", ["plain", "radio"])
def test_callouts_keep_off_their_ship_even_at_the_edge(y, tone):
    state = battle(ship("a", (0, y)))
    studio = Studio(state, beat(state, *[Callout(ship="a", text="Hit", tone=tone)] * 3))
    studio.frame(0)
    studio.frame(0.6)
    hull = pygame.Rect(studio.painter.pixel_of("a"), (0, 0)).inflate(40, 24)
    assert len(studio.painter.words) - len(studio.painter.names) == 3
    assert hull.collidelist(studio.painter.words) < 0


@pytest.mark.parametrize("grid", ["flat", "pointy", "free"])
def test_bands_are_labeled_along_one_spoke(grid):
    studio = Studio(battle(grid=grid), size=(900, 900), zoom=26)
    studio.frame(marks=[Ring((0, 0), 2 * n, f"Band {n}", "band", n == 3) for n in range(1, 9)])
    assert [rect.centerx for rect in studio.painter.words] == pytest.approx([450] * 8, abs=1)


def test_every_beam_of_a_great_volley_shows():
    pairs = [((n % 10 * 6 - 29, n // 10 * 2 - 9), (n % 10 * 6 - 25, n // 10 * 2 - 9)) for n in range(100)]
    state = battle(*(ship(str(at), at) for pair in pairs for at in pair))
    volley = beat(state, *(Beam(source=str(a), target=str(b)) for a, b in pairs))
    studio, quiet = (Studio(state, *beats, size=(1280, 420), zoom=20) for beats in ([volley], []))
    studio.frame(0)
    gain = studio.pixels(0.7).sum(axis=2, dtype=int) - quiet.pixels(0.7).sum(axis=2, dtype=int)
    middles = [map(round, studio.camera.to_screen((x + 2, y))) for (x, y), _ in pairs]
    assert min(gain[x, y - 5 : y + 6].max() for x, y in middles) > 200


def film():
    """A checksum of a busy scene that zooms in as it plays."""
    studio, checksum = Studio(*skirmish(), zoom=26), 0
    for frame in range(12):
        studio.camera.zoom *= 1.13
        checksum = zlib.crc32(studio.pixels(frame / 8).tobytes(), checksum)
    return checksum


def test_pixels_depend_on_neither_the_run_nor_what_another_painter_drew():
    command = [sys.executable, "-c", "from tests.render.test_painter import film; print(film())"]
    fresh = subprocess.run(
        command,
        capture_output=True,
        text=True,
        check=True,
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": "7"},
    )
    state, *beats = skirmish()
    for zoom in (40, 110):
        secret = state.with_ships(ship("secret", (1, 0), "leviathan", hidden=True))
        Studio(secret, *beats, zoom=zoom).frame()
    assert film() == int(fresh.stdout.split()[-1])


@pytest.mark.parametrize("hull", ["paladin", "planet"])
def test_a_hull_sharpens_soon_after_zooming_in(hull):
    state = battle(ship("a", hull=hull))
    studio = Studio(state, zoom=30)
    studio.frame()
    studio.camera.zoom = 180
    coarse = studio.pixels()
    assert not studio.painter.settled
    for _ in range(45):
        studio.frame()
    assert studio.painter.settled
    assert np.array_equal(studio.pixels(), Studio(state, zoom=180).pixels())
    assert not np.array_equal(studio.pixels(), coarse)


def white_hot(**beam):
    state = battle(ship("a", (-4, 0)), ship("b", (2, 0), "pod", length=2, screens=beam.pop("screens", ())))
    studio, quiet = Studio(state, beat(state, Beam(source="a", target="b", **beam))), Studio(state)
    studio.stage.reduced_motion = quiet.stage.reduced_motion = True
    lit, unlit = studio.pixels().min(axis=2), quiet.pixels().min(axis=2)
    return lit.astype(int) - unlit > 110


def test_a_hit_stops_at_the_outermost_live_screen_or_else_the_hull():
    def stop(screens):
        core = white_hot(style="tractor", screens=screens).any(axis=1)
        return np.flatnonzero(core)[-1]

    assert stop((0, 0, 0)) < stop((8, 8, 0)) - 4 < stop((8, None, 8)) - 8


def test_a_miss_goes_wide_and_past():
    core = white_hot(result="miss")
    assert core[445].any()
    assert not core[390:490, 140:220].any()


def test_reduced_motion_shows_a_still_picture():
    state, volley, _ = skirmish()
    studio = Studio(state, beat(state, *(event.cue for event in volley.events[:4])), zoom=30)
    studio.stage.reduced_motion = True
    first = studio.pixels(0)
    assert np.array_equal(first, studio.pixels(0.7))
    assert not np.array_equal(first, studio.pixels(3))


@pytest.mark.parametrize("grid", ["flat", "free"])
@pytest.mark.parametrize("zoom", [LEAST_ZOOM, 40, MOST_ZOOM])
def test_awkward_things_are_drawn_at_any_zoom_and_leave_no_trace(grid, zoom):
    state = battle(
        ship("a", name="\0\n", markers=("", "x" * 200, "ж", "4"), length=0.1),
        ship("b", hull="bastion", side="red", screens=(7, None), length=0.5),
        ship("far", (9000, -7000), "planet"),
        grid=grid,
    )
    cues = [Beam(source="a", target=id, style=style) for id in state.ships for style in STYLES]
    cues += [
        Beam(source="a", target=id, style=style, result=result, shots=shots)
        for id in state.ships
        for style in ("bolts", "missile", "torpedo")
        for result, shots in (("jammed", 0), ("blocked", 10**6))
    ]
    cues += [Callout(ship="a", text=text, tone="radio") for text in ("", "word " * 300)]
    after = changed(state, "b", condition="destroyed")
    marks = [
        Link(kind, "a", id, "x")
        for kind in ("tail", "lock", "target", "advantage", "facing")
        for id in (*state.ships, "?")
    ]
    marks += [Ring((0, 0), reach, "r", kind) for reach in (0, 20, 5000) for kind in ("move", "range", "band")]
    marks += [Course((0, 0), end, id) for end in ((0, 0), (4000, 0)) for id in (None, "a", "far")]
    studio = Studio(
        state, beat(state, *cues), beat(after, Explosion(ship="b"), Explosion(ship="far")), zoom=zoom
    )
    studio.painter.coordinates = True
    for step in range(8):
        studio.frame(step * 0.3, marks=marks, pings=[((0, 0), 0)])
    studio.painter.coordinates = False
    assert np.array_equal(studio.pixels(30), Studio(after, zoom=zoom).pixels(30))

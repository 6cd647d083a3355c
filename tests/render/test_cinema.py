"""Vectors, hangars, hugs and the cinematic looks."""

import math

import numpy as np
import pytest

from game.engine.battle import Field
from game.engine.events import Beam, Crash, Explosion, Fireball, Shake, Skid
from game.engine.marks import Arcs, Obstacle, Ring, Turrets, Vector
from game.render.camera import LEAST_ZOOM, MOST_ZOOM
from game.render.easing import offset
from tests.render.cinema import BLAST, CRIPPLE, HUG, PRISM, WING, perches
from tests.render.props import Prop, Studio, battle, beat, changed, ship
from tests.render.tactics import salvo
from tests.render.test_seeing import least_difference, most_flashes_in_a_second

MIDDLE = (320, 180)


class Coaster(Prop):
    @property
    def counter(self):
        return (self.at[0] + 1, self.at[1])


def playing(state, *beats, **settings):
    studio = Studio(state, *beats, **settings)
    studio.frame(0)
    return studio


def gain(lit, unlit):
    return lit.sum(axis=2, dtype=int) - unlit.sum(axis=2, dtype=int)


@pytest.mark.parametrize("grid", ["pointy", "flat", "free"])
@pytest.mark.parametrize("reach", [3, 20, 300])
def test_only_a_rings_sector_is_lit(grid, reach):
    studio = Studio(battle(grid=grid), zoom=40)
    lit = gain(studio.pixels(marks=[Ring((0, 0), reach, kind="move", sector=(0, 60))]), studio.pixels())
    assert lit[370:400, 170:190].mean() > 10
    assert not lit[:280].any()


def test_a_ship_on_a_vector_slides_straight_as_it_turns():
    state = battle(Coaster(id="a", name="a", side="blue"))
    studio = playing(state, beat(changed(state, "a", at=(0, 3), facing=-60)))
    studio.frame(0.4)
    (x, y), facing = studio.stage.pose("a")[:2]
    assert x == pytest.approx(0)
    assert 0 < y < 3
    assert -60 < facing < 0


def test_salvos_on_one_spot_each_show_their_count_and_glide():
    def at(x):
        return battle(salvos={id: salvo(id, (x, 0.25)) for id in "abc"})

    studio = playing(at(-3), beat(at(3)))
    studio.frame(0.5)
    assert len(studio.painter.words) == 6
    assert all(abs(rect.centerx - 320) < 70 for rect in studio.painter.words)


def test_a_salvo_runs_in_from_its_own_spot_though_its_ship_is_gone():
    state = battle(ship("a"))
    run = Beam(source="gone", target="a", style="torpedo", origin=(-4, 0))
    lit = gain(playing(state, beat(state, run)).pixels(0.4), Studio(state).pixels(0.4))
    assert lit[100:220].max() > 300
    assert lit[360:].max() == 0


def test_point_defense_bursts_short():
    state = battle(ship("a", (-2, 0)), ship("b", (2, 0)))
    studio = playing(state, beat(state, Beam(source="a", target="b", style="point defense")))
    lit = gain(studio.pixels(0.5), Studio(state).pixels(0.5))
    assert lit[280:360].max() > 300
    assert lit[410:].max() == 0


def test_a_ship_flies_out_of_its_carrier_and_back_in():
    aboard = battle(ship("Ark", hull="sovereign"), ship("Dart", condition="docked"))
    studio, gaps = playing(aboard, beat(changed(aboard, "Dart", condition="working")), beat(aboard)), []
    for now in (0.1, 0.4, 0.79, 1, 1.15):
        studio.frame(now)
        gaps.append(math.dist(studio.painter.pixel_of("Dart"), MIDDLE))
    assert gaps[0] < gaps[1] < gaps[2] > gaps[3] > gaps[4]
    studio.frame(2)
    assert studio.painter.pixel_of("Dart") is None


def test_a_hugger_rides_on_its_perch_and_can_be_picked():
    """phys.hug"""
    moved = HUG.with_ships(*(one.but(at=(2, -1), facing=-110) for one in HUG.ships.values()))
    studio = playing(HUG, beat(moved))
    for now in (0, 0.3, 0.5, 2):
        studio.frame(now)
        painter, facing = studio.painter, studio.stage.pose("Grond").facing
        seat = offset(painter.pixel_of("Grond"), HUG.ships["Tick"].perch.at, facing, 150)
        assert math.dist(painter.pixel_of("Tick"), seat) < 3
        assert [painter.ship_at(painter.pixel_of(id)) for id in HUG.ships] == list(HUG.ships)


@pytest.mark.parametrize("pick", [{"hover": "Grond"}, {"selected": frozenset({"Blue One"})}])
def test_a_small_hug_gets_a_close_up_in_which_ships_can_be_picked(pick):
    studio = Studio(HUG, size=(900, 600), zoom=30)
    area = studio.surface.get_rect().inflate(-100, -60)
    studio.frame(area=area, **pick)
    inset = studio.painter.inset
    assert area.contains(inset)
    assert not inset.collidepoint(studio.painter.pixel_of("Grond"))
    spots = ((x, y) for x in range(inset.left, inset.right, 9) for y in range(inset.top, inset.bottom, 9))
    assert set(map(studio.painter.ship_at, spots)) == {None, *HUG.ships}
    studio.frame(area=area)
    assert studio.painter.inset is None
    studio.camera.zoom = 120
    studio.frame(area=area, **pick)
    assert studio.painter.inset is None


def test_turrets_light_only_their_section():
    studio = Studio(battle(ship("a", hull="leviathan")), zoom=120)
    lit = gain(studio.pixels(marks=[Turrets("a", "front")]), studio.pixels())
    assert lit[380:].max() > 200
    assert not lit[:340].any()


@pytest.mark.parametrize("zoom", [8, 60, 120])
def test_ten_perches_can_each_be_picked(zoom):
    studio = Studio(battle(ship("a", hull="leviathan")), size=(640, 480), zoom=zoom)
    studio.frame(foe="a", targets=perches())
    assert len({studio.painter.target_at((x, y)) for x in range(0, 640, 8) for y in range(0, 480, 8)}) == 11


def test_a_wingman_is_in_the_line_of_fire_when_the_shot_lands():
    studio = playing(WING, beat(WING, Beam(source="Fang", target="Wing", instead_of="Lead")))
    studio.frame(0.55)
    (x, y), lead = studio.painter.pixel_of("Wing"), studio.painter.pixel_of("Lead")
    assert y == lead[1]
    assert 320 < x < lead[0] - 30


def test_a_fireball_covers_the_caught_and_not_those_who_outrun_it():
    gone = changed(BLAST, "Grond", condition="destroyed")
    studio = playing(BLAST, beat(gone, Fireball(ship="Grond", caught=("Slow",), outrun=("Ace",))), zoom=40)
    home = studio.painter.pixel_of("Ace")
    x, y = studio.painter.pixel_of("Slow")
    red, _, blue = studio.pixels(0.9)[x - 10 : x + 10, y - 10 : y + 10].mean(axis=(0, 1))
    assert red > blue + 80
    assert math.dist(studio.painter.pixel_of("Ace"), MIDDLE) > 2.5 * math.dist(home, MIDDLE)
    studio.frame(3)
    assert studio.painter.pixel_of("Ace") == home


def test_all_ten_prismatic_levels_differ_in_greyscale_and_ultraviolet_most():
    states = [battle(ship("a", screens=(level,)), spectrum=PRISM) for level in range(10)]
    pictures = [Studio(state, size=(160, 160)).pixels() for state in states]
    assert least_difference(pictures) > 25
    assert min(least_difference([pictures[8], other]) for other in (*pictures[:8], pictures[9])) > 600


def test_a_dead_fighter_leaves_scraps():
    dead, gone = (battle(ship("a", condition=condition)) for condition in ("destroyed", "removed"))
    assert (gain(Studio(dead).pixels(), Studio(gone).pixels()) > 60).sum() > 30


CUES = [
    Crash(ship="Dart", other="Ark", at=(0, 0), power=1),
    Shake(ship="Ark"),
    Fireball(ship="Ark", caught=("Dart", "?"), outrun=("Dart", "?")),
    Skid(ship="Dart", carrier="Ark"),
    *(Beam(source="Ark", target="Dart", style=style, power=1) for style in ("plume", "sail", "array")),
    Beam(source="Ark", target="Dart", instead_of="Ark"),
]


@pytest.mark.parametrize("cue", CUES, ids=lambda cue: getattr(cue, "style", cue.show))
def test_each_cue_keeps_to_the_flash_limit_and_holds_still_for_reduced_motion(cue):
    blinding = beat(CRIPPLE, Explosion(ship="Ark", vaporized=True))
    studio = Studio(CRIPPLE, blinding, *[beat(CRIPPLE, cue)] * 5, size=(150, 90), zoom=26)
    assert most_flashes_in_a_second(studio, 4) <= 3
    studio = Studio(CRIPPLE, beat(CRIPPLE, cue))
    studio.stage.reduced_motion = True
    first = studio.pixels(0)
    assert np.array_equal(first, studio.pixels(0.7))
    assert not np.array_equal(first, studio.pixels(3))


@pytest.mark.parametrize("grid", ["flat", "free"])
@pytest.mark.parametrize("zoom", [LEAST_ZOOM, 40, MOST_ZOOM])
def test_awkward_cases_are_drawn_at_any_zoom_and_leave_no_trace(grid, zoom):
    spill = Field(id="c", name="", kind="cargo", spots=((0, 0),), radius=0, drift=(900, 0))
    orphan = HUG.ships["Tick"].but(id="Orphan", perch=HUG.ships["Tick"].perch.but(host="?"))
    salvos = {"a": salvo("a", (0, 0), (0, 0), 0, "?"), "b": salvo("b", (0.3, 0), (5000, 1), 10**6)}
    state = battle(*HUG.ships.values(), *CRIPPLE.ships.values(), orphan, grid=grid, salvos=salvos)
    after = changed(changed(state, "Grond", condition="destroyed"), "Dart", condition="docked").but(
        fields={"c": spill}
    )
    marks = [Vector((0, 0), end, "?", label) for end in ((0, 0), (9000, 0)) for label in ("", "x")]
    marks += [Arcs((0, 0), 720, ends) for ends in (0, 180)] + [Obstacle((0, 0), ""), Turrets("?", "rear")]
    marks += [
        Ring((0, 0), far, "r", "move", sector=(359, wide)) for far in (0, 0.4, 50, 900) for wide in (0, 179)
    ]
    flak = Beam(source="Ark", target="?", style="point defense", origin=(0.6, 0))
    studio = Studio(state, beat(state, *CUES, flak), beat(after, Explosion(ship="Grond"), *CUES), zoom=zoom)
    for step in range(20):
        studio.frame(step * 0.3, marks=marks, hover="Tick")
    for _ in range(60):
        studio.frame(30)
    assert np.array_equal(studio.pixels(30), Studio(after, zoom=zoom).pixels(30))

"""phys.wrecks"""

import math

import pytest

from game.engine.battle import Battle
from game.engine.dice import app_dice
from game.engine.ship import Ship
from game.physics.hulls import signed_area
from game.physics.wrecks import DICE_NEEDED, break_up, drift
from game.space.grid import Grid
from game.space.hulls import hull_names, outline


def space(*ships):
    return Battle(name="", rules="none", grid=Grid(kind="free")).with_ships(*ships)


def hull(name="paladin", length=2, **figures):
    return Ship(id=name, name=name, side="Red", hull=name, length=length, **figures)


def wreck(ship, at=(0, 0), velocity=(0, 0), seed=0):
    return {piece.id: piece for piece in break_up(ship, at, velocity, app_dice(str(seed), DICE_NEEDED), 4)}


def middle(pieces, figure):
    return [sum(getattr(piece, figure)[axis] for piece in pieces.values()) / len(pieces) for axis in (0, 1)]


@pytest.mark.parametrize("name", hull_names())
@pytest.mark.parametrize("length", [1, 2])
def test_the_pieces_make_up_the_whole_hull(name, length):
    for seed in range(3):
        pieces = wreck(hull(name, length), seed=seed).values()
        area = sum(abs(signed_area(piece.polygon)) for piece in pieces)
        assert len(pieces) >= 4
        assert area == pytest.approx(abs(signed_area(outline(name))) * length**2, rel=0.02)


def test_pieces_keep_the_ships_velocity_and_spread():
    pieces = wreck(hull(facing=60), velocity=(3, -1))
    later = drift(drift(pieces, space()), space())
    assert middle(later, "at") == pytest.approx([6, -2], abs=0.3)
    assert all(math.dist(later[id].at, (6, -2)) > math.hypot(*pieces[id].at) for id in pieces)


@pytest.mark.parametrize("speed", [6, 50])
def test_pieces_bounce_off_a_solid_at_any_speed(speed):
    planet = hull("planet", 8, at=(7, 0), station=True)
    later = drift(wreck(hull("skiff", 1), velocity=(speed, 0)), space(planet))
    assert all(piece.velocity[0] < 0 and piece.at[0] < 3.5 for piece in later.values())


def test_pieces_bounce_off_each_other():
    one = next(iter(wreck(hull()).values())).but(spin=0)
    pair = {"a": one.but(at=(-1, 0), velocity=(2, 0)), "b": one.but(at=(1, 0), velocity=(-2, 0))}
    assert drift(pair, space())["a"].velocity != (2, 0)
    assert drift({"a": pair["a"]}, space())["a"].velocity == (2, 0)

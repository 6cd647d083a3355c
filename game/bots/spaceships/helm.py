"""Steering by vectors: the velocity that gets a ship somewhere, and the burns that come near it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical import vectors
from game.rules.spaceships.tactical.battle import TacticalBattle
from game.rules.spaceships.tactical.vectors import ORIGIN
from game.space.grid import Grid, Spot, along, turn_between

# In hexes a turn: fast enough to get there, and slow enough to follow on the map.
CRUISE = 4
# No more than this share of its burn points goes on one dash, which it must also pay to stop.
_DASH = 0.25
# A ship with dry tanks cannot dodge, so it never burns its last.
_RESERVE = 0.5


class Station(NamedTuple):
    """Where a ship wants to be as this turn ends, and how that place is moving."""

    at: Spot
    vector: Spot = ORIGIN
    # How far it may overshoot.
    slack: float = 0
    top_speed: float = CRUISE
    # Whether being there matters more than any shot.
    holds: bool = False


def plus(one: Spot, other: Spot, times: float = 1) -> Spot:
    return (one[0] + other[0] * times, one[1] + other[1] * times)


def spare_shift(view: TacticalBattle, ship: SsShip) -> float:
    """How much shift it is willing to pay for."""
    fuel = max(vectors.burn_points(view, ship) - _RESERVE, 0) if ship.thrust else 0
    return vectors.free_shift(view, ship) + (int(fuel) if view.grid.kind == "hex" else fuel)


def wanted_shift(view: TacticalBattle, ship: SsShip, station: Station) -> Spot:
    """The shift of its counter that closes on a station as fast as it can and still stop there."""
    offset = plus(plus(station.at, station.vector, -1), ship.at, -1)
    gap = view.grid.distance(ORIGIN, offset)
    # It counts on only part of its thrust, since it will be turning to fire as well.
    brake = 0.75 * vectors.thrust_rating(view, ship)
    stoppable = math.sqrt(2 * brake * (gap + station.slack) + brake**2 / 4) - brake / 2
    affordable = math.inf if ship.free_thrust else max(vectors.burn_points(view, ship) * _DASH, 1)
    # A long way, as on a map of small hexes, calls for more than cruising speed.
    speed = min(gap, stoppable, affordable, max(station.top_speed, gap / 5))
    return plus(plus(station.vector, offset, speed / gap if gap else 0), ship.vector, -1)


def burns(view: TacticalBattle, ship: SsShip, shift: Spot, facing: float) -> Iterator[Spot]:
    """None; as much of a shift as it can make; and as much as it can make without turning from `facing`."""
    grid = view.grid
    most = min(vectors.most_shift(view, ship), spare_shift(view, ship))
    yield ORIGIN
    yield _within(grid, shift, most)
    off, arc = turn_between(facing, grid.bearing(ORIGIN, shift)), view.settings.thrust_arc
    if arc < abs(off) < arc + 90:
        length = math.hypot(*grid.point(shift)) * math.cos(math.radians(abs(off) - arc))
        yield _within(grid, grid.exact_spot(along(ORIGIN, facing + math.copysign(arc, off), length)), most)


def swerves(view: TacticalBattle, most: float) -> list[Spot]:
    """Burns all round the compass, full and half."""
    grid, lengths = view.grid, (most, most / 2) if most >= 2 else (most,)
    ring = (grid.exact_spot(along(ORIGIN, way, 2 * most)) for way in range(0, 360, 30))
    return list(dict.fromkeys(_within(grid, far, length) for far in ring for length in lengths))


def _within(grid: Grid, shift: Spot, most: float) -> Spot:
    return grid.spot(grid.point(grid.toward(ORIGIN, shift, most)))

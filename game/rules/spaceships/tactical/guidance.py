"""How a salvo steers, and when it arrives (tac.missiles)."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.space.grid import Grid, Point, Spot, moved_by

LONGEST_FLIGHT = 12


class Body(NamedTuple):
    at: Spot
    vector: Spot

    def moved(self) -> "Body":
        return Body(moved_by(self.at, self.vector), self.vector)


class Motor(NamedTuple):
    thrust: float
    burn: float
    # A shell has all its speed from the gun, and cannot steer afterward.
    guided: bool = True


def _relative(grid: Grid, body: Body, target: Body) -> tuple[Point, Point]:
    """Where the target is, and how the body moves, as seen from each other."""
    offset = grid.point((target.at[0] - body.at[0], target.at[1] - body.at[1]))
    return offset, grid.point((body.vector[0] - target.vector[0], body.vector[1] - target.vector[1]))


def passes_through(grid: Grid, body: Body, target: Body) -> bool:
    """Whether this turn's path, relative to the target, crosses the target's hex."""
    (x, y), (vx, vy) = _relative(grid, body, target)
    share = min(max((x * vx + y * vy) / (vx * vx + vy * vy), 0), 1) if vx or vy else 0
    return math.hypot(x - vx * share, y - vy * share) <= 0.5 + 1e-6


def steer(grid: Grid, body: Body, target: Body, motor: Motor) -> tuple[Body, Motor]:
    """Cancel the sideways drift first, then close with the rest. A missile keeps half its burn for
    corrections.
    """
    if passes_through(grid, body, target) or motor.burn <= 0:
        return body, motor
    (x, y), (vx, vy) = _relative(grid, body, target)
    gap = math.hypot(x, y)
    ux, uy = x / gap, y / gap
    closing, sideways = vx * ux + vy * uy, vy * ux - vx * uy
    budget = min(motor.thrust, motor.burn)
    across = -math.copysign(min(abs(sideways), budget), sideways)
    spare = math.sqrt(max(budget**2 - across**2, 0))
    arrives_now = closing + spare >= gap
    along = (
        max(gap - closing, 0)
        if arrives_now and motor.guided
        else min(spare, motor.burn / 2 if motor.guided else spare)
    )
    push = (along * ux - across * uy, along * uy + across * ux)
    # Counters keep fractions of a hex, so that a weak motor still turns and a path that is on target stays
    # so.
    shift = grid.exact_spot(push)
    vector = moved_by(body.vector, shift)
    return Body(body.at, vector), motor._replace(
        burn=max(motor.burn - math.hypot(*push), 0) if motor.guided else 0
    )


@lru_cache(maxsize=4096)
def flight_to(grid: Grid, body: Body, target: Body, motor: Motor) -> float | None:
    """The relative speed, in hexes a turn, at which a salvo would reach a target that holds its course."""
    for _ in range(LONGEST_FLIGHT):
        body, motor = steer(grid, body, target, motor)
        if passes_through(grid, body, target):
            return grid.distance(body.vector, target.vector)
        body, target = body.moved(), target.moved()
    return None

"""Where a small ship can lie against a big one's hull (phys.hug). Places are on a hull one unit long."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import chain, count

from pymunk import Vec2d

from game.physics.hulls import Section, signed_area
from game.space.grid import Point
from game.space.hulls import outline

_BERTHS = 72
# How far off the plating a hugger's middle is, in its own lengths.
_CLEARANCE = 0.3


def section_at(point: Point) -> Section:
    return "front" if point[0] > 1 / 6 else "rear" if point[0] < -1 / 6 else "central"


@cache
def _skin(hull: str) -> tuple[tuple[Vec2d, Vec2d], ...]:
    """Evenly spaced points on the outline, each with the way out."""
    corners = [Vec2d(*corner) for corner in outline(hull)]
    turn = -90 if signed_area(outline(hull)) > 0 else 90
    edges = [(a, b - a) for a, b in zip(corners, (*corners[1:], corners[0]), strict=True) if a != b]
    pace, points, along = sum(edge.length for _, edge in edges) / _BERTHS, [], 0.0
    for start, edge in edges:
        while along < edge.length:
            points.append((start + edge.normalized() * along, edge.normalized().rotated_degrees(turn)))
            along += pace
        along -= edge.length
    return tuple(points)


def berth(hull: str, wanted: Point, length: float, taken: Sequence[tuple[Point, float]] = ()) -> Point:
    """The free place nearest `wanted`: on the same section while that has room, two deep; then anywhere."""
    skin = sorted(_skin(hull), key=lambda point: math.dist(point[0], wanted))
    rows = chain(((row, section_at(wanted)) for row in range(2)), ((row, None) for row in count()))
    for row, section in rows:
        for point, outward in skin:
            x, y = point + outward * length * (_CLEARANCE + row)
            at = (round(x, 3), round(y, 3))
            if section in (None, section_at(at)) and all(
                math.dist(at, place) >= (length + other) / 2 for place, other in taken
            ):
                return at
    raise AssertionError

"""From a silhouette's pixels to a polygon that can collide (phys.hulls)."""

from collections.abc import Sequence
from itertools import combinations, pairwise

import pymunk
from pymunk.autogeometry import march_hard, simplify_curves, to_convex_hull

from game.physics.hulls import signed_area, turn
from game.space.grid import Point
from game.space.hulls import STEPS

MOST_CORNERS = 40
# An island with less than this share of the largest one's area is a speck, a star or a caption.
_PART = 0.15

Corner = tuple[int, int]


def silhouette(solid: Sequence[Sequence[bool]]) -> list[Point]:
    """The edge of what is solid in rows of pixels, or a band round it all if it is in several parts."""
    width, height = len(solid[0]), len(solid)

    def sample(point: Point) -> float:
        x, y = round(point[0]), round(point[1])
        return 0 <= x < width and 0 <= y < height and solid[y][x]

    lines = march_hard(pymunk.BB(-1, -1, width, height), width + 2, height + 2, 0.5, sample)
    loops = [[(x + 0.5, y + 0.5) for x, y in line] for line in lines]
    if not loops:
        return []
    largest = max(loops, key=lambda loop: abs(signed_area(loop)))
    # Holes wind the other way, and so have a share below nothing.
    parts = [loop for loop in loops if signed_area(loop) / signed_area(largest) >= _PART]
    if len(parts) == 1:
        return largest
    return [(x, y) for x, y in to_convex_hull([point for part in parts for point in part], 0)]


def polygon(edge: Sequence[Point]) -> list[Corner]:
    """A closed edge in a unit square as a few corners on the grid of STEPS, with no side touching another."""
    # Simplifying keeps the first point, which had better be a true corner.
    first = max(range(len(edge)), key=lambda index: (edge[index][0], -abs(edge[index][1] - 0.5)))
    scaled = [(x * STEPS, y * STEPS) for x, y in (*edge[first:-1], *edge[: first + 1])]
    for tolerance in (2, 3, 4, 6, 8, 12):
        corners = _on_grid(simplify_curves(scaled, tolerance))
        if 3 <= len(corners) <= MOST_CORNERS and _simple(corners):
            return corners
    return _on_grid(to_convex_hull([(round(x, 0), round(y, 0)) for x, y in scaled], 0.5))


def _on_grid(loop: Sequence[Point]) -> list[Corner]:
    return [a for a, b in pairwise((round(x), round(y)) for x, y in loop) if a != b]


def _simple(corners: Sequence[Corner]) -> bool:
    def meet(a: Corner, b: Corner, c: Corner, d: Corner) -> bool:
        if turn(a, b, c) == turn(a, b, d) == 0:
            return max(min(a, b), min(c, d)) <= min(max(a, b), max(c, d))
        return turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0

    sides = enumerate(pairwise([*corners, corners[0]]))
    return signed_area(corners) != 0 and not any(
        meet(*one, *other) for (i, one), (j, other) in combinations(sides, 2) if 1 < j - i < len(corners) - 1
    )

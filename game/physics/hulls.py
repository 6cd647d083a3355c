"""Hulls as convex shapes, in three sections (phys.hulls)."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Literal

import pymunk
from pymunk.autogeometry import convex_decomposition

from game.space.grid import Point
from game.space.hulls import outline, picture_of

Section = Literal["front", "central", "rear"]
Polygon = tuple[Point, ...]

# Each section is a third of the length.
_SPANS: dict[Section, tuple[float, float]] = {
    "front": (1 / 6, 1),
    "central": (-1 / 6, 1 / 6),
    "rear": (-1, -1 / 6),
}


def clip(polygon: Sequence[Point], through: Point, outward: Point) -> Polygon:
    """What is left of a polygon once all on the `outward` side of a line is cut away."""

    def height(point: Point) -> float:
        return (point[0] - through[0]) * outward[0] + (point[1] - through[1]) * outward[1]

    kept: list[Point] = []
    for start, end in zip(polygon, (*polygon[1:], *polygon[:1]), strict=True):
        from_height, to_height = height(start), height(end)
        if from_height <= 0:
            kept.append(start)
        if from_height * to_height < 0:
            share = from_height / (from_height - to_height)
            kept.append((start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share))
    return tuple(kept)


def signed_area(polygon: Sequence[Point]) -> float:
    return pymunk.area_for_poly(list(polygon)) if len(polygon) > 2 else 0


@cache
def sections(hull: str) -> tuple[tuple[Section, Polygon], ...]:
    """A unit hull as convex parts, each within one section: pymunk would silently fill a concave one."""
    points = list(outline(hull))
    if signed_area(points) < 0:
        points.reverse()
    if picture_of(hull):
        # On some outlines pymunk's own way crashes the process, and a user's picture can be any shape.
        parts = _merged(_triangles(points))
    else:
        parts = [[(x, y) for x, y in part[:-1]] for part in convex_decomposition([*points, points[0]], 0.005)]
    cut = (
        (section, clip(clip(part, (front, 0), (1, 0)), (back, 0), (-1, 0)))
        for section, (back, front) in _SPANS.items()
        for part in parts
    )
    return tuple((section, polygon) for section, polygon in cut if abs(signed_area(polygon)) > 1e-6)


def turn(a: Point, b: Point, c: Point) -> float:
    """Above 0 if the way through three points bends as a polygon of positive area does, and 0 if straight."""
    return round((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]), 9)


def _bends(polygon: list[Point]) -> list[tuple[Point, Point, Point]]:
    return [(polygon[index - 2], polygon[index - 1], point) for index, point in enumerate(polygon)]


def _triangles(polygon: list[Point]) -> list[list[Point]]:
    """Clip off corners that hold no other, the narrowest first."""
    left, triangles = list(polygon), []
    while len(left) > 2:
        ears = (
            (a, b, c)
            for a, b, c in sorted(_bends(left), key=lambda bend: math.dist(bend[0], bend[2]))
            if turn(a, b, c) >= 0
            and not any(min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) >= 0 for p in {*left} - {a, b, c})
        )
        if not (ear := next(ears, None)):
            break
        left.remove(ear[1])
        triangles.append(list(ear))
    return triangles


def _merged(parts: list[list[Point]]) -> list[list[Point]]:
    """Join neighbors wherever the two together are still convex."""
    done: list[list[Point]] = []
    for part in parts:
        for other in list(done):
            seam = next(((a, b) for a, b, _ in _bends(part) if (b, a) in pairwise([*other, other[0]])), None)
            if seam:
                ours, theirs = part.index(seam[1]), other.index(seam[0])
                both = (part[ours:] + part[:ours])[:-1] + (other[theirs:] + other[:theirs])[:-1]
                if all(turn(*bend) >= 0 for bend in _bends(both)):
                    done.remove(other)
                    part = both
        done.append(part)
    return done


def hull_shapes(body: pymunk.Body, hull: str, length: float) -> dict[pymunk.Shape, Section]:
    scale = pymunk.Transform.scaling(length)
    return {pymunk.Poly(body, polygon, scale): section for section, polygon in sections(hull)}


def new_space() -> pymunk.Space:
    space = pymunk.Space()
    space.solver_mode = pymunk.SolverMode.BASELINE
    # The default allowance for overlap is a tenth of a hex, which is most of a fighter.
    space.collision_slop = 0.002
    return space

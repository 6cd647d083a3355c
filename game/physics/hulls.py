"""Hulls as convex shapes, in three sections (phys.hulls)."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

import pymunk
from pymunk.autogeometry import convex_decomposition

from game.space.grid import Point
from game.space.hulls import outline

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
    parts = [[(x, y) for x, y in part[:-1]] for part in convex_decomposition([*points, points[0]], 0.005)]
    cut = (
        (section, clip(clip(part, (front, 0), (1, 0)), (back, 0), (-1, 0)))
        for section, (back, front) in _SPANS.items()
        for part in parts
    )
    return tuple((section, polygon) for section, polygon in cut if abs(signed_area(polygon)) > 1e-6)


def hull_shapes(body: pymunk.Body, hull: str, length: float) -> dict[pymunk.Shape, Section]:
    scale = pymunk.Transform.scaling(length)
    return {pymunk.Poly(body, polygon, scale): section for section, polygon in sections(hull)}


def new_space() -> pymunk.Space:
    space = pymunk.Space()
    space.solver_mode = pymunk.SolverMode.BASELINE
    # The default allowance for overlap is a tenth of a hex, which is most of a fighter.
    space.collision_slop = 0.002
    return space

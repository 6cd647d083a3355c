"""Finding room among many ships without looking at them all."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Protocol

from game.space.grid import Grid, Point, Spot

# In hex widths. Each hull is filed under every cell that it touches.
_CELL = 3
# Hulls are narrower than they are long, so they may come a little closer than their lengths allow.
_SNUG = 0.85


class Crowd:
    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], list[tuple[Point, float]]] = defaultdict(list)

    def add(self, point: Point, length: float) -> None:
        radius = _radius(length)
        for cell in _cells_under(point, radius):
            self._cells[cell].append((point, radius))

    def has_room(self, point: Point, length: float) -> bool:
        radius = _radius(length)
        return all(
            math.dist(point, other) >= radius + theirs
            for cell in _cells_under(point, radius)
            for other, theirs in self._cells.get(cell, ())
        )


class _Hull(Protocol):
    @property
    def at(self) -> Spot: ...
    @property
    def length(self) -> float: ...
    @property
    def in_sight(self) -> bool: ...


def crowd_around(ships: Iterable[_Hull], grid: Grid, center: Spot, reach: float) -> Crowd:
    crowd = Crowd()
    for ship in ships:
        if grid.within(ship.at, center, reach) and ship.in_sight:
            crowd.add(grid.point(ship.at), ship.length)
    return crowd


def _radius(length: float) -> float:
    """Even the smallest craft keeps its hex to itself."""
    return max(length * _SNUG, 0.8) / 2


def _cells_under(point: Point, radius: float) -> list[tuple[int, int]]:
    xs, ys = (range(math.floor((c - radius) / _CELL), math.floor((c + radius) / _CELL) + 1) for c in point)
    return [(x, y) for x in xs for y in ys]

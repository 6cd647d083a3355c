"""Figures of every ship in a large battle, as arrays: who is near a spot, and what a fleet adds up to."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

from game.engine.census import Census, Ids
from game.engine.lineage import SMALL, S, Ships
from game.engine.recent import Recent
from game.engine.ship import ShipId
from game.space.grid import SLACK, Grid, Spot


class _Sheet(NamedTuple):
    ids: Ids
    rows: Mapping[ShipId, int]
    figures: Any


class Column(Census[_Sheet]):
    def __init__(self, figure: Callable[[Any], float | Spot]) -> None:
        super().__init__()
        self._figure = figure
        self._rows: Recent[Any] = Recent(16)

    def total(self, ships: Ships, ids: Ids) -> float:
        if len(ships) <= SMALL:
            return sum(map(self._figure, map(ships.__getitem__, ids)))  # type: ignore[arg-type]
        return float(self.figures(ships, ids).sum())

    def figures(self, ships: Ships, ids: Ids) -> Any:
        import numpy

        _, rows, figures = self.of(ships)
        picked = self._rows.of((rows, ids), lambda: numpy.fromiter(map(rows.__getitem__, ids), int, len(ids)))
        return figures.take(picked, axis=0)

    def _take(self, ships: Ships) -> _Sheet:
        import numpy

        figures = numpy.array([self._figure(ship) for ship in ships.values()], float)
        return _Sheet(tuple(ships), {id: row for row, id in enumerate(ships)}, figures)

    def _amend(self, found: _Sheet, earlier: Ships, ships: Ships, changed: Collection[ShipId]) -> _Sheet:
        figures = found.figures.copy()
        for id in changed:
            figures[found.rows[id]] = self._figure(ships[id])
        return _Sheet(found.ids, found.rows, figures)


_SPOTS = Column(lambda ship: ship.at)


def ships_about(ships: Mapping[ShipId, S], grid: Grid, spot: Spot, reach: float) -> Iterable[S]:
    """At least the ships within reach of a spot, in the battle's order."""
    if len(ships) <= SMALL:
        return ships.values()
    ids, _, spots = _SPOTS.of(ships)
    return _within(ships, ids, _distances(grid, spots, spot), reach)


def nearest_of(ships: Mapping[ShipId, S], ids: Ids, grid: Grid, spot: Spot, count: int) -> list[S]:
    """At least the `count` of `ids` that are nearest to a spot, and any that tie, in the order given."""
    if len(ids) <= max(count, SMALL):
        return [ships[id] for id in ids]
    distances = _distances(grid, _SPOTS.figures(ships, ids), spot)
    return _within(ships, ids, distances, distances[distances.argpartition(count - 1)[count - 1]])


def _within(ships: Mapping[ShipId, S], ids: Ids, distances: Any, reach: float) -> list[S]:
    return [ships[ids[row]] for row in (distances <= reach + 2 * SLACK).nonzero()[0].tolist()]


def _distances(grid: Grid, spots: Any, spot: Spot) -> Any:
    dq, dr = spots[:, 0] - spot[0], spots[:, 1] - spot[1]
    return (dq * dq + dr * dr) ** 0.5 if grid.kind == "free" else (abs(dq) + abs(dr) + abs(dq + dr)) / 2

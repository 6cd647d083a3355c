"""The way round solids."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from game.physics.solids import Solids
from game.space.grid import Grid, Spot

# A search gives up after this many hexes: the goal is walled in, or the wall is too long to bother with.
_MOST_STEPS = 800
# For a spot that has lost sight of the whole route.
_ASTRAY = 4
# In free space the search steps over these hexes.
_HEXES = Grid()

# Whether a spot has a clear line to the goal.
Sight = Callable[[Spot], bool]


class Route:
    """The corners of a short way to a goal. One inside a solid is reached by seeing that solid."""

    def __init__(self, grid: Grid, solids: Solids, start: Spot, goal: Spot, sees: Sight) -> None:
        self._grid, self._solids, self.goal, self.sees = grid, solids, goal, sees
        self._corners = [start]
        if not self.sees(start):
            self._corners += _pulled_tight(solids, start, _search(grid, solids, start, goal, sees))
        # Each corner with the way left from it, last first.
        self._left: list[tuple[Spot, float]] = []
        last, left = goal, 0.0
        for corner in reversed(self._corners):
            last, left = corner, left + grid.distance(corner, last)
            self._left.append((corner, left))

    @property
    def next(self) -> Spot:
        """What to steer for first."""
        return self._corners[1] if self._corners[1:] else self.goal

    def cost(self, spot: Spot, standoff: float = 0) -> float:
        """How far a spot is from being `standoff` from the goal, and in sight of it."""
        distance = self._grid.distance
        if self.sees(spot):
            return abs(distance(spot, self.goal) - standoff)
        for corner, left in self._left:
            if not self._solids.across(spot, corner):
                return standoff + distance(spot, corner) + left
        start, left = self._left[-1]
        return standoff + distance(spot, start) + left + _ASTRAY


def _search(grid: Grid, solids: Solids, start: Spot, goal: Spot, sees: Sight) -> list[Spot]:
    """A* from hex to hex, as far as the first that sees the goal. Empty if none is found."""
    middle = start if grid.kind == "hex" else _HEXES.spot(start)
    end = grid.point(goal)
    queue: list[tuple[float, float, Spot, Spot]] = []
    # The first hex of a way comes from itself.
    came: dict[Spot, Spot] = {}

    def offer(cell: Spot, flown: float, parent: Spot) -> None:
        heappush(queue, (flown + math.dist(grid.point(_spot(grid, cell)), end), flown, cell, parent))

    for cell in _HEXES.around(middle, 1):
        if not solids.across(start, _spot(grid, cell)):
            offer(cell, grid.distance(start, _spot(grid, cell)), cell)
    while queue and len(came) < _MOST_STEPS:
        _, flown, cell, parent = heappop(queue)
        if cell in came:
            continue
        came[cell] = parent
        if sees(_spot(grid, cell)):
            trail = [cell]
            while (before := came[trail[-1]]) != trail[-1]:
                trail.append(before)
            return [_spot(grid, one) for one in reversed(trail)]
        for onward in _ways_on(grid, solids, cell):
            if onward not in came:
                offer(onward, flown + 1, cell)
    return []


def _spot(grid: Grid, cell: Spot) -> Spot:
    return cell if grid.kind == "hex" else _HEXES.point(cell)


@lru_cache(maxsize=4096)
def _ways_on(grid: Grid, solids: Solids, cell: Spot) -> tuple[Spot, ...]:
    here = _spot(grid, cell)
    return tuple(one for one in _HEXES.around(cell, 1)[1:] if not solids.across(here, _spot(grid, one)))


def _pulled_tight(solids: Solids, start: Spot, trail: Sequence[Spot]) -> list[Spot]:
    corners = [start]
    for spot, after in pairwise(trail):
        if solids.across(corners[-1], after):
            corners.append(spot)
    return [*corners[1:], *trail[-1:]]

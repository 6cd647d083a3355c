"""What cannot be flown or fired through (phys.solids)."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pymunk

from game.engine.battle import Battle, Field
from game.engine.census import Those
from game.engine.ship import ShipId
from game.physics.hulls import hull_shapes, new_space
from game.space.grid import Grid, Point, Spot

_ALL = pymunk.ShapeFilter()
# A point on the seam between two parts of a hull is strictly inside neither.
_SEAM = 1e-6
_SOLID = Those(lambda ship: ship.solid)


class Body(NamedTuple):
    """A solid ship, as it lies."""

    id: ShipId
    name: str
    hull: str
    length: float
    at: Spot
    facing: float


class Block(NamedTuple):
    # From 0 to 1, along the line.
    when: float
    where: Point
    name: str
    # Empty for a rock.
    ship: ShipId
    # The field's id, for a rock.
    rock: str = ""


# The last three of a block's figures.
Owner = tuple[str, ShipId, str]


class Solids:
    def __init__(self, grid: Grid, bodies: Sequence[Body], rocks: Sequence[Field]) -> None:
        self._grid, self._space = grid, new_space()
        self._owners: dict[pymunk.Shape, Owner] = {}
        add_solids(self._space, grid, bodies, rocks, self._owners)

    def __bool__(self) -> bool:
        return bool(self._owners)

    def at(self, spot: Spot, radius: float = 0) -> set[Owner]:
        hits = self._space.point_query(self._grid.point(spot), radius + _SEAM, _ALL)
        return {self._owners[hit.shape] for hit in hits if hit.shape}

    def across(self, start: Spot, end: Spot, *, into: bool = True) -> Block | None:
        """The first on a line. One that it starts in is no bar; nor, unless `into`, one that it ends in."""
        return min(self.along(start, end, into=into), default=None)

    def along(self, start: Spot, end: Spot, *, into: bool = True) -> list[Block]:
        """Each place where a line enters a part of one, on the same terms."""
        if not self._owners or start == end:
            return []
        hits = self._space.segment_query(self._grid.point(start), self._grid.point(end), 0, _ALL)
        inside = self.at(start) | (set() if into else self.at(end)) if hits else set()
        return [
            Block(hit.alpha, (round(hit.point.x, 3), round(hit.point.y, 3)), *self._owners[hit.shape])
            for hit in hits
            if hit.shape and self._owners[hit.shape] not in inside
        ]


def add_solids(
    space: pymunk.Space,
    grid: Grid,
    bodies: Sequence[Body],
    rocks: Sequence[Field],
    owners: dict[pymunk.Shape, Owner],
) -> None:
    """Put them in a space, and note whose each shape is."""
    for body in bodies:
        anchor = pymunk.Body(body_type=pymunk.Body.STATIC)
        anchor.position, anchor.angle = grid.point(body.at), math.radians(body.facing)
        shapes = hull_shapes(anchor, body.hull, body.length)
        space.add(anchor, *shapes)
        owners |= dict.fromkeys(shapes, (body.name, body.id, ""))
    for rock in rocks:
        discs = [pymunk.Circle(space.static_body, rock.reach, grid.point(spot)) for spot in rock.spots]
        space.add(*discs)
        owners |= dict.fromkeys(discs, (rock.name, "", rock.id))


def solid_things(battle: Battle) -> tuple[tuple[Body, ...], tuple[Field, ...]]:
    ships = (ship for ship in _SOLID.among(battle.ships) if ship.solid and ship.in_sight)
    return (
        tuple(Body(s.id, s.name, s.hull, s.length, s.at, s.facing) for s in ships),
        tuple(field for field in battle.fields.values() if field.kind == "rock"),
    )


_built = lru_cache(maxsize=4)(Solids)
# A bot asks about every pair of ships in one view, so the last answer is kept with what it was for.
_last: list[tuple[object, object, Grid, Solids]] = []


def solids(battle: Battle) -> Solids:
    for ships, fields, grid, found in _last:
        if ships is battle.ships and fields is battle.fields and grid is battle.grid:
            return found
    found = _built(battle.grid, *solid_things(battle))
    _last[:] = [(battle.ships, battle.fields, battle.grid, found)]
    return found

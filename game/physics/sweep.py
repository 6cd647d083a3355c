"""What a move meets along its whole path, however fast it is (phys.sweep)."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pymunk
from pymunk import Vec2d

from game.engine.battle import Battle, Field
from game.engine.ship import Ship
from game.physics.hulls import Section, hull_shapes, new_space
from game.space.grid import Grid, Point, Spot

_ALL = pymunk.ShapeFilter()
# No corner of a hull is farther from its middle than this many lengths.
_CORNER = 0.75


class FieldMap:
    """The fields as they lie, ready to be asked about many paths."""

    def __init__(self, grid: Grid, fields: tuple[Field, ...]) -> None:
        self._grid = grid
        self._space = new_space()
        self._fields: dict[pymunk.Shape, Field] = {
            pymunk.Circle(self._space.static_body, field.reach, grid.point(spot)): field
            for field in fields
            if field.kind != "rock"
            for spot in field.spots
        }
        self._space.add(*self._fields)

    def crossed(self, path: Sequence[Spot]) -> list[Field]:
        """The fields that a ship's center passes through. A ship that stays put crosses none."""
        found: dict[str, Field] = {}
        for start, end in pairwise(path if self._fields else ()):
            if start != end:
                hits = self._space.segment_query(self._grid.point(start), self._grid.point(end), 0, _ALL)
                found |= {self._fields[hit.shape].id: self._fields[hit.shape] for hit in hits if hit.shape}
        return [found[id] for id in sorted(found)]

    def around(self, spot: Spot) -> list[Field]:
        """The fields that a spot lies in."""
        hits = self._space.point_query(self._grid.point(spot), 0, _ALL)
        found = {self._fields[hit.shape].id: self._fields[hit.shape] for hit in hits if hit.shape}
        return [found[id] for id in sorted(found)]


_field_map = lru_cache(maxsize=4)(FieldMap)


def field_map(battle: Battle) -> FieldMap:
    return _field_map(battle.grid, tuple(battle.fields.values()))


class Mover(NamedTuple):
    """A hull that goes in a straight line during one turn."""

    hull: str
    length: float
    facing: float
    start: Point
    end: Point

    @classmethod
    def of(cls, ship: Ship, start: Point, end: Point) -> "Mover":
        return cls(ship.hull, ship.length, ship.facing, start, end)

    def at(self, when: float) -> Point:
        x, y = Vec2d(*self.start).interpolate_to(self.end, when)
        return (x, y)


class Contact(NamedTuple):
    # From 0 to 1, through the move.
    when: float
    where: Point
    sections: tuple[Section, Section]
    # In hex widths a turn.
    speed: float


def first_contact(first: Mover, second: Mover) -> Contact | None:
    """Where two moving hulls first touch: each one's corners are swept past the other, held still."""
    shift = (Vec2d(*first.end) - first.start) - (Vec2d(*second.end) - second.start)
    (first_space, first_parts), (second_space, second_parts) = _at_start(first), _at_start(second)
    touches = [
        Contact(when, _carried(point, second, when), (own, second_parts[struck]), shift.length)
        for when, point, own, struck in _corner_hits(first_parts, second_space, shift)
    ] + [
        Contact(when, _carried(point, first, when), (first_parts[struck], own), shift.length)
        for when, point, own, struck in _corner_hits(second_parts, first_space, -shift)
    ]
    return min(touches, default=None)


def _at_start(mover: Mover) -> tuple[pymunk.Space, dict[pymunk.Shape, Section]]:
    space = new_space()
    space.static_body.position = mover.start
    space.static_body.angle = math.radians(mover.facing)
    parts = hull_shapes(space.static_body, mover.hull, mover.length)
    space.add(*parts)
    return space, parts


def _corner_hits(
    parts: dict[pymunk.Shape, Section], other: pymunk.Space, shift: Vec2d
) -> list[tuple[float, Vec2d, Section, pymunk.Shape]]:
    hits = []
    for part, section in parts.items():
        assert isinstance(part, pymunk.Poly) and part.body
        for corner in map(part.body.local_to_world, part.get_vertices()):
            inside = other.point_query_nearest(corner, 0, _ALL)
            if inside and inside.shape:
                hits.append((0.0, corner, section, inside.shape))
            elif (hit := other.segment_query_first(corner, corner + shift, 0, _ALL)) and hit.shape:
                hits.append((hit.alpha, hit.point, section, hit.shape))
    return hits


def _carried(point: Vec2d, mover: Mover, when: float) -> Point:
    x, y = point + (Vec2d(*mover.end) - mover.start) * when
    return (x, y)


def crossings(movers: Sequence[Mover]) -> list[tuple[int, int, Contact]]:
    """Every pair of hulls that come to touch during a turn, earliest first."""
    space = new_space()
    paths = [pymunk.Segment(space.static_body, m.start, m.end, m.length * _CORNER) for m in movers]
    space.add(*paths)
    numbers: dict[pymunk.Shape, int] = {path: number for number, path in enumerate(paths)}
    pairs = {
        (min(one, other), max(one, other))
        for one, path in enumerate(paths)
        if movers[one].start != movers[one].end
        for other in map(numbers.__getitem__, space.bb_query(path.bb, _ALL))
        if other != one
    }
    found = [(one, other, meeting(movers[one], movers[other])) for one, other in sorted(pairs)]
    return sorted(((one, other, contact) for one, other, contact in found if contact), key=lambda c: c[2])


def meeting(first: Mover, second: Mover) -> Contact | None:
    """Where two hulls come to touch. Two that start by touching are already past each other."""
    gap = Vec2d(*first.start) - second.start
    shift = Vec2d(*first.end) - second.end - gap
    nearest = min(max(-gap.dot(shift) / shift.dot(shift), 0), 1) if shift.length else 0
    if not nearest or (gap + shift * nearest).length > (first.length + second.length) * _CORNER:
        return None
    contact = first_contact(first, second)
    return contact if contact and contact.when else None

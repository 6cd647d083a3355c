"""What a move meets along its whole path, however fast it is (phys.sweep)."""

import math
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import pymunk
from pymunk import Vec2d

from game.engine.battle import Battle, Field
from game.engine.ship import Ship
from game.physics.hulls import Section, hull_shapes, new_space, sections
from game.space.grid import Grid, Point, Spot

_ALL = pymunk.ShapeFilter()
_ORIGIN: Point = (0, 0)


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

    def overtaken(self, start: Spot, end: Spot) -> list[Field]:
        """The fields that a ship's center passes through while they drift too."""
        (ax, ay), (bx, by) = self._grid.point(start), self._grid.point(end)
        wakes, fields = self._wakes
        found = {}
        for wake in wakes.bb_query(pymunk.BB(min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)), _ALL):
            field, (x, y), (dx, dy) = fields[wake]
            if _entry((ax - x, ay - y), (bx - ax - dx, by - ay - dy), field.reach) is not None:
                found[field.id] = field
        return [found[id] for id in sorted(found)]

    @cached_property
    def _wakes(self) -> tuple[pymunk.Space, dict[pymunk.Shape, tuple[Field, Point, Point]]]:
        """All that each disc covers in a turn, with where it starts and how far it goes."""
        space, fields = new_space(), {}
        for disc, field in self._fields.items():
            assert isinstance(disc, pymunk.Circle)
            (x, y), (dx, dy) = disc.offset, self._grid.point(field.drift)
            wake: pymunk.Shape = pymunk.Segment(space.static_body, (x, y), (x + dx, y + dy), field.reach)
            fields[wake] = (field, (x, y), (dx, dy))
        space.add(*fields)
        return space, fields

    def around(self, spot: Spot) -> list[Field]:
        """The fields that a spot lies in."""
        hits = self._space.point_query(self._grid.point(spot), 0, _ALL)
        found = {self._fields[hit.shape].id: self._fields[hit.shape] for hit in hits if hit.shape}
        return [found[id] for id in sorted(found)]


_field_map = lru_cache(maxsize=4)(FieldMap)
# Hashing every field would cost more than the question that is asked of them.
_last: list[tuple[object, Grid, FieldMap]] = []


def field_map(battle: Battle) -> FieldMap:
    for fields, grid, found in _last:
        if fields is battle.fields and grid is battle.grid:
            return found
    _last[:] = [(battle.fields, battle.grid, found := _field_map(battle.grid, tuple(battle.fields.values())))]
    return found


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

    @property
    def shift(self) -> Point:
        return (self.end[0] - self.start[0], self.end[1] - self.start[1])

    @property
    def reach(self) -> float:
        """How far its farthest corner is from its middle."""
        return _unit(self.hull).reach * self.length

    def at(self, when: float) -> Point:
        dx, dy = self.shift
        return (self.start[0] + dx * when, self.start[1] + dy * when)


class Contact(NamedTuple):
    # From 0 to 1, through the move.
    when: float
    where: Point
    sections: tuple[Section, Section]
    # In hex widths a turn.
    speed: float


class _Unit(NamedTuple):
    """A hull one unit long, lying at the origin. Its space is only ever asked, so one serves every ship."""

    space: pymunk.Space
    parts: dict[pymunk.Shape, Section]
    corners: dict[Point, Section]
    reach: float


@cache
def _unit(hull: str) -> _Unit:
    space = new_space()
    parts = hull_shapes(space.static_body, hull, 1)
    space.add(*parts)
    corners = {corner: section for section, polygon in sections(hull) for corner in polygon}
    return _Unit(space, parts, corners, max(math.hypot(*corner) for corner in corners) + 1e-9)


def _entry(start: Point, shift: Point, radius: float) -> float | None:
    """When a moving point is first within `radius` of the origin, from 0 to 1."""
    (x, y), (dx, dy) = start, shift
    outside, closing, pace = x * x + y * y - radius * radius, -(x * dx + y * dy), dx * dx + dy * dy
    if outside < 0:
        return 0
    if closing <= 0 or (room := closing * closing - pace * outside) <= 0:
        return None
    when = (closing - math.sqrt(room)) / pace
    return when if when <= 1 else None


def first_contact(first: Mover, second: Mover) -> Contact | None:
    """Where two moving hulls first touch: each one's corners are swept past the other, held still."""
    ours = _first_corner(first, second, math.inf)
    theirs = _first_corner(second, first, ours.when if ours else math.inf)
    return theirs._replace(sections=theirs.sections[::-1]) if theirs else ours


def _first_corner(mover: Mover, other: Mover, before: float) -> Contact | None:
    """The first of a hull's corners to touch another, worked out on the other's unit hull."""
    unit, back = _unit(other.hull), -math.radians(other.facing)
    x, y = (Vec2d(*mover.start) - other.start).rotated(back) / other.length
    shift = dx, dy = (Vec2d(*mover.shift) - other.shift).rotated(back) / other.length
    cos, sin = Vec2d(mover.length / other.length, 0).rotated_degrees(mover.facing - other.facing)
    near = []
    for (cx, cy), section in _unit(mover.hull).corners.items():
        corner = (x + cx * cos - cy * sin, y + cx * sin + cy * cos)
        if (soonest := _entry(corner, (dx, dy), unit.reach)) is not None:
            near.append((soonest, corner, section))
    found = None
    for soonest, corner, section in sorted(near):
        if soonest >= before:
            break
        # A corner that starts inside is a hit at 0.
        inside = None if soonest else unit.space.point_query_nearest(corner, 0, _ALL)
        hit = inside or unit.space.segment_query_first(corner, (corner[0] + dx, corner[1] + dy), 0, _ALL)
        when = hit.alpha if isinstance(hit, pymunk.SegmentQueryInfo) else 0
        if hit and hit.shape and when < before:
            before, found = when, (corner, section, unit.parts[hit.shape])
    if found is None:
        return None
    wx, wy = (shift * before + found[0]).rotated(-back) * other.length + other.at(before)
    return Contact(before, (wx, wy), found[1:], math.dist(mover.shift, other.shift))


def crossings(movers: Sequence[Mover]) -> list[tuple[int, int, Contact]]:
    """Every pair of hulls that come to touch during a turn, earliest first."""
    # A fleet's common velocity brings nothing together, and would only stretch every path's box.
    dx, dy = (sum(mover.shift[axis] for mover in movers) / max(len(movers), 1) for axis in (0, 1))
    boxes = []
    for number, mover in enumerate(movers):
        (ax, ay), bx, by, reach = mover.start, mover.end[0] - dx, mover.end[1] - dy, mover.reach
        boxes.append(
            (min(ax, bx) - reach, max(ax, bx) + reach, min(ay, by) - reach, max(ay, by) + reach, number)
        )
    boxes.sort()
    found = []
    for index, (_, right, top, bottom, one) in enumerate(boxes):
        for later in range(index + 1, len(boxes)):
            left, _, high, low, two = boxes[later]
            if left > right:
                break
            if high <= bottom and low >= top:
                first, second = min(one, two), max(one, two)
                if contact := meeting(movers[first], movers[second]):
                    found.append((first, second, contact))
    return sorted(found, key=lambda crossing: (crossing[2].when, *crossing[:2]))


def meeting(first: Mover, second: Mover) -> Contact | None:
    """Where two hulls come to touch. Two that start by touching are already past each other."""
    gap = (first.start[0] - second.start[0], first.start[1] - second.start[1])
    shift = (first.end[0] - second.end[0] - gap[0], first.end[1] - second.end[1] - gap[1])
    if shift == _ORIGIN or gap == _ORIGIN or _entry(gap, shift, first.reach + second.reach) is None:
        return None
    contact = first_contact(first, second)
    return contact if contact and contact.when else None

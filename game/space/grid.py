"""The map's geometry.

A *spot* is a place in the map's own coordinates: axial on hexes, hex widths in free space. A *point* is a
place on the plane, always in hex widths, with y down. Angles are degrees clockwise from east.
"""

import math
from functools import cache
from typing import Literal

from game.frozen import Frozen

Point = tuple[float, float]
Spot = tuple[float, float]

ROW = math.sqrt(3) / 2
# Free-space distances are sums of floats; this keeps "exactly at the range" in range.
SLACK = 1e-6


class Grid(Frozen):
    kind: Literal["hex", "free"] = "hex"
    hexes: Literal["flat", "pointy"] = "pointy"

    def point(self, spot: Spot) -> Point:
        q, r = spot
        if self.kind == "free":
            return spot
        return (q + r / 2, r * ROW) if self.hexes == "pointy" else (q * ROW, r + q / 2)

    def spot(self, point: Point) -> Spot:
        """Where a ship dropped at `point` lands."""
        q, r = self.exact_spot(point)
        return (round(q, 3), round(r, 3)) if self.kind == "free" else _nearest_hex(q, r)

    def exact_spot(self, point: Point) -> Spot:
        x, y = point
        if self.kind == "free":
            return point
        return (x - y / ROW / 2, y / ROW) if self.hexes == "pointy" else (x / ROW, y - x / ROW / 2)

    def distance(self, a: Spot, b: Spot) -> float:
        dq, dr = a[0] - b[0], a[1] - b[1]
        if self.kind == "free":
            return math.hypot(dq, dr)
        return (abs(dq) + abs(dr) + abs(dq + dr)) / 2

    def within(self, a: Spot, b: Spot, reach: float) -> bool:
        return self.distance(a, b) <= reach + SLACK

    def around(self, center: Spot, reach: float) -> list[Spot]:
        """Spots one hex apart within `reach` of `center`, nearest first. In free space, a lattice."""
        q, r = center
        if self.kind == "hex":
            return [(q + dq, r + dr) for dq, dr in _hex_offsets(int(reach))]
        return [(q + x, r + y) for x, y in _lattice(reach)]

    def toward(self, start: Spot, end: Spot, reach: float) -> Spot:
        """The farthest spot on the way to `end` that is within `reach` of `start`."""
        gap = self.distance(start, end)
        if gap <= reach + SLACK:
            return end
        share = (reach if self.kind == "free" else int(reach)) / gap
        spot = (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
        return spot if self.kind == "free" else _nearest_hex(*spot)

    def bearing(self, start: Spot, end: Spot) -> float:
        (x0, y0), (x1, y1) = self.point(start), self.point(end)
        return round(math.degrees(math.atan2(y1 - y0, x1 - x0)), 1) % 360

    def ahead(self, spot: Spot, facing: float, distance: float) -> Spot:
        """The spot `distance` along `facing`; astern if it is negative."""
        return self.spot(along(self.point(spot), facing, distance))

    def square_up(self, facing: float) -> float:
        """`facing` turned to the nearest hexside, or to the nearest 5 degrees in free space."""
        if self.kind == "free":
            return round(facing / 5) * 5 % 360
        offset = 0 if self.hexes == "pointy" else 30
        return (round((facing - offset) / 60) * 60 + offset) % 360

    def word(self, distance: float) -> str:
        figure = f"{distance:.1f}".removesuffix(".0")
        return f"{figure} hex" if figure == "1" else f"{figure} hexes"


def along(point: Point, facing: float, distance: float) -> Point:
    angle = math.radians(facing)
    return (point[0] + distance * math.cos(angle), point[1] + distance * math.sin(angle))


def moved_by(spot: Spot, shift: Spot) -> Spot:
    """Rounded, as every stored spot is, so that errors do not build up over the turns."""
    return (round(spot[0] + shift[0], 3), round(spot[1] + shift[1], 3))


def shift_between(start: Spot, end: Spot) -> Spot:
    return moved_by(end, (-start[0], -start[1]))


def turn_between(facing: float, bearing: float) -> float:
    """The shorter way round, from -180 to 180; positive is clockwise."""
    return (bearing - facing + 180) % 360 - 180


def arc_of(facing: float, bearing: float, ends: float) -> Literal["front", "central", "rear"]:
    """`ends` is the width of the front and the rear arcs, which take in their edges."""
    off = abs(turn_between(facing, bearing))
    return "front" if off <= ends / 2 else "rear" if off >= 180 - ends / 2 else "central"


def _nearest_hex(q: float, r: float) -> Spot:
    s = -q - r
    rq, rr, rs = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(rq - q), abs(rr - r), abs(rs - s)
    if off_q > off_r and off_q > off_s:
        rq = -rr - rs
    elif off_r > off_s:
        rr = -rq - rs
    return (float(rq), float(rr))


@cache
def _hex_offsets(reach: int) -> tuple[Spot, ...]:
    span = range(-reach, reach + 1)
    cells = [(q, r) for q in span for r in span if abs(q + r) <= reach]
    return tuple(sorted(cells, key=lambda c: (c[0] ** 2 + c[0] * c[1] + c[1] ** 2, c)))


@cache
def _lattice(reach: float) -> tuple[Point, ...]:
    points = ((q + r / 2, r * ROW) for q, r in _hex_offsets(math.ceil(reach / ROW)))
    return tuple(point for point in points if math.hypot(*point) <= reach + SLACK)

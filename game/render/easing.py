"""The small arithmetic of animation."""

import math
import zlib

from game.space.grid import Point


def clamp(share: float) -> float:
    return 0.0 if share < 0 else 1.0 if share > 1 else share


def ease(share: float) -> float:
    share = clamp(share)
    return share * share * (3 - 2 * share)


def ease_out(share: float) -> float:
    return 1 - (1 - clamp(share)) ** 3


def swell(age: float, life: float, rise: float, fall: float) -> float:
    """From 0 up to 1 in the first `rise` seconds of a life, and back in the last `fall`."""
    return min(ease(age / rise), ease((life - age) / fall))


def lerp(a: float, b: float, share: float) -> float:
    return a + (b - a) * share


def lerp_point(a: Point, b: Point, share: float) -> Point:
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)


def turn(start: float, end: float) -> float:
    """The shorter way round from one facing to another, in degrees."""
    return (end - start + 180) % 360 - 180


def heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def offset(center: Point, point: Point, facing: float, scale: float = 1) -> Point:
    """Where `point` of a shape that faces east lies, once the shape is turned, scaled and put at `center`."""
    cos, sin = math.cos(math.radians(facing)) * scale, math.sin(math.radians(facing)) * scale
    return (center[0] + point[0] * cos - point[1] * sin, center[1] + point[0] * sin + point[1] * cos)


def seed_of(*things: object) -> int:
    """A seed that is the same in every run, as hash() is not."""
    return zlib.crc32(ascii(things).encode())

"""One attack, measured in pixels for this frame."""

from typing import NamedTuple

from game.render.colors import Rgb
from game.render.easing import clamp, heading, lerp_point, swell
from game.render.shows import LANDING
from game.space.grid import Point, along


class Shot(NamedTuple):
    start: Point
    end: Point
    # The ship's gun ports, its length, and the width of its target.
    ports: list[Point]
    size: float
    girth: float
    color: Rgb
    # The size of everything about it, in pixels: about a macro beam's core.
    bore: float
    age: float
    travel: float
    seconds: float
    result: str
    shots: int
    seed: int
    # Its share of the light where it lands.
    glare: float

    @property
    def hit(self) -> bool:
        return self.result in LANDING

    @property
    def course(self) -> float:
        return heading(self.start, self.end)

    @property
    def head(self) -> Point:
        return lerp_point(self.start, self.end, clamp(self.age / self.travel))

    @property
    def strength(self) -> float:
        return swell(self.age, self.seconds - 0.1, 0.07, 0.32)

    def aside(self, share: float, distance: float) -> Point:
        return along(lerp_point(self.start, self.end, share), self.course + 90, distance)

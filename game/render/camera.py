"""Which part of the plane a window shows."""

from collections.abc import Iterable
from typing import NamedTuple

import pygame

from game.render.easing import ease, lerp, lerp_point
from game.space.grid import Point

LEAST_ZOOM = 3.0
MOST_ZOOM = 480.0
GLIDE_SECONDS = 0.7
# In hex widths: the room left round what is fitted, and the least that a fit shows.
MARGIN = 1.6
LEAST_SPAN = 7.0


class _Glide(NamedTuple):
    start: float
    centers: tuple[Point, Point]
    zooms: tuple[float, float]


class Camera:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.center: Point = (0.0, 0.0)
        # Pixels per hex width.
        self.zoom = 64.0
        self._glide: _Glide | None = None

    def to_screen(self, point: Point) -> Point:
        return (
            (point[0] - self.center[0]) * self.zoom + self.size[0] / 2,
            (point[1] - self.center[1]) * self.zoom + self.size[1] / 2,
        )

    def to_plane(self, pixel: Point) -> Point:
        return (
            (pixel[0] - self.size[0] / 2) / self.zoom + self.center[0],
            (pixel[1] - self.size[1] / 2) / self.zoom + self.center[1],
        )

    def pan(self, dx: float, dy: float) -> None:
        """Drag the map by so many pixels."""
        self._glide = None
        self.center = (self.center[0] - dx / self.zoom, self.center[1] - dy / self.zoom)

    def zoom_at(self, pixel: Point, factor: float) -> None:
        """Zoom, keeping what is under `pixel` where it is."""
        anchor = self.to_plane(pixel)
        self.zoom = _clamped(self.zoom * factor)
        x, y = self.to_screen(anchor)
        self.pan(pixel[0] - x, pixel[1] - y)

    def fit(self, points: Iterable[Point], area: pygame.Rect | None = None) -> None:
        """Show all of `points` in `area`, the part of the window that panels leave free."""
        self._glide = None
        self.center, self.zoom = self._framing(points, area)

    def glide_to_fit(self, points: Iterable[Point], area: pygame.Rect | None, now: float) -> None:
        center, zoom = self._framing(points, area)
        self._glide = _Glide(now, (self.center, center), (self.zoom, zoom))

    def tick(self, now: float) -> bool:
        """Advance a glide. True if the view has moved."""
        if (glide := self._glide) is None:
            return False
        share = ease((now - glide.start) / GLIDE_SECONDS)
        self.center = lerp_point(*glide.centers, share)
        # Blending the span rather than the zoom keeps every point on a straight path.
        self.zoom = 1 / lerp(1 / glide.zooms[0], 1 / glide.zooms[1], share)
        if share >= 1:
            self._glide = None
        return True

    def _framing(self, points: Iterable[Point], area: pygame.Rect | None) -> tuple[Point, float]:
        if not (places := list(points)):
            return self.center, self.zoom
        area = area or pygame.Rect((0, 0), self.size)
        xs, ys = zip(*places, strict=True)
        width = max(max(xs) - min(xs) + 2 * MARGIN, LEAST_SPAN)
        height = max(max(ys) - min(ys) + 2 * MARGIN, LEAST_SPAN)
        zoom = _clamped(min(area.width / width, area.height / height))
        return (
            (max(xs) + min(xs)) / 2 - (area.centerx - self.size[0] / 2) / zoom,
            (max(ys) + min(ys)) / 2 - (area.centery - self.size[1] / 2) / zoom,
        ), zoom


def _clamped(zoom: float) -> float:
    return min(max(zoom, LEAST_ZOOM), MOST_ZOOM)

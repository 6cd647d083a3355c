"""Lines and lights on a Surface, in pixels, clipped so that a far zoom costs nothing."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count, pairwise, repeat

import numpy as np
import pygame

from game.render.cache import kept
from game.render.colors import BLACK, WHITE, Rgb, dim, mix
from game.render.easing import lerp_point
from game.render.pixels import (
    ADD,
    Array,
    bands,
    bell,
    blank,
    grey,
    level_for,
    noise,
    ramp,
    sample,
    square,
    stepped,
    tinted,
    unit,
)
from game.space.grid import Point, along

# No picture is made larger than this: beyond it, only the part in sight is scaled.
LARGEST = 1400
# The same for a flash or a wave, which is another size or strength in every frame.
LARGEST_LIGHT = 640
WISP_LEVELS = 24
# Lights of less than this radius are so many, and weigh so little, that a plain quick cache suits them.
SMALL = 32


class Pen:
    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self.width, self.height = surface.size
        self._bounds = pygame.FRect(-60, -60, self.width + 120, self.height + 120)

    def sees(self, at: Point, reach: float) -> bool:
        return -reach < at[0] < self.width + reach and -reach < at[1] < self.height + reach

    def clipped(self, a: Point, b: Point) -> tuple[Point, Point] | tuple[()]:
        return self._bounds.clipline(a, b)

    def line(self, a: Point, b: Point, color: Rgb, width: float = 1) -> None:
        if ends := self._bounds.clipline(a, b):
            pygame.draw.aaline(self.surface, color, ends[0], ends[1], max(1, round(width)))

    def path(self, points: Sequence[Point], color: Rgb, width: float = 1) -> None:
        if width < 1.5 and len(points) > 1 and self.sees(points[0], 20_000):
            pygame.draw.aalines(self.surface, color, False, points)
            return
        for a, b in pairwise(points):
            self.line(a, b, color, width)

    def dashes(self, a: Point, b: Point, color: Rgb, width: float, pitch: float, phase: float = 0) -> None:
        if not (ends := self.clipped(a, b)) or not (length := math.dist(a, b)):
            return
        first, last = sorted(math.dist(a, end) / pitch for end in ends)
        (x, y), dx, dy, whole = a, b[0] - a[0], b[1] - a[1], max(1, round(width))
        for step in range(int(first) - 1, int(last) + 1):
            start = (step + phase % 1) * pitch / length
            start, end = max(start, 0), min(start + 0.55 * pitch / length, 1)
            if start < end:
                pygame.draw.aaline(
                    self.surface, color, (x + dx * start, y + dy * start), (x + dx * end, y + dy * end), whole
                )

    def arc(
        self, at: Point, reach: float, color: Rgb, width: float, start: float = 0, sweep: float = 360
    ) -> None:
        if self.sees(at, reach + width):
            self.path(arc_points(at, reach, start, sweep), color, width)

    def dot(self, at: Point, reach: float, color: Rgb, width: float = 0) -> None:
        if self.sees(at, reach):
            pygame.draw.aacircle(self.surface, color, at, reach, math.ceil(width))

    def polygon(self, points: Sequence[Point], color: Rgb) -> None:
        pygame.draw.aalines(self.surface, color, True, points)
        pygame.draw.polygon(self.surface, color, points)

    def wash(self, points: Sequence[Point], color: Rgb) -> None:
        """Add a faint light inside a polygon of any size."""
        sheet = blank(self.width / 4, self.height / 4)
        pygame.draw.polygon(sheet, color, [(x / 4, y / 4) for x, y in points])
        self.surface.blit(pygame.transform.scale_by(sheet, 4), (0, 0), special_flags=ADD)

    def brackets(self, at: Point, reach: float, arm: float, color: Rgb, width: float) -> None:
        """The four corners of a square."""
        x, y, reach, arm, width = round(at[0]), round(at[1]), round(reach), round(arm), max(1, round(width))
        for left, across in ((x - reach, x - reach), (x + reach - arm, x + reach - width)):
            for top, down in ((y - reach, y - reach), (y + reach - arm, y + reach - width)):
                pygame.draw.rect(self.surface, color, (left, down, arm, width))
                pygame.draw.rect(self.surface, color, (across, top, width, arm))

    def chevron(self, tip: Point, facing: float, size: float, color: Rgb, width: float) -> None:
        self.path([along(tip, facing + 142, size), tip, along(tip, facing - 142, size)], color, width)

    def arrowhead(self, tip: Point, facing: float, size: float, color: Rgb) -> None:
        if self.sees(tip, size):
            barbs = along(tip, facing + 152, size), along(tip, facing - 152, size)
            self.polygon([tip, barbs[0], along(tip, facing, -size * 0.62), barbs[1]], color)

    def put(self, image: pygame.Surface, at: Point, flags: int = 0) -> None:
        """Blit `image` centered."""
        width, height = image.size
        self.surface.blit(
            image, ((at[0] - width / 2 + 0.5) // 1, (at[1] - height / 2 + 0.5) // 1), None, flags
        )

    def scatter(
        self, images: Iterable[pygame.Surface], lefts: Iterable[float], tops: Iterable[float], flags: int = 0
    ) -> None:
        """Blit many pictures. A list of so many pairs would set off the garbage collector in every frame."""
        self.surface.fblits(zip(images, zip(lefts, tops, strict=False), strict=False), flags)

    def stretch(self, image: pygame.Surface, at: Point, px: float, flags: int, soft: bool = False) -> None:
        """Blit a square picture centered and `px` wide. A `soft` one has no edges to keep smooth."""
        if not self.sees(at, px / 2):
            return
        if px <= LARGEST:
            self.put(scaled(image, stepped(px, 24) if soft else max(1, round(px)), soft), at, flags)
            return
        self._put_enlarged(scaled(image, LARGEST, False), at, px, flags)

    def _put_enlarged(self, image: pygame.Surface, at: Point, px: float, flags: int) -> None:
        """Only the part in sight is scaled, and that a strip at a time."""
        whole, ratio = pygame.FRect(at[0] - px / 2, at[1] - px / 2, px, px), image.width / px
        seen = whole.clip(self._bounds)
        part = pygame.Rect(
            (seen.x - whole.x) * ratio, (seen.y - whole.y) * ratio, seen.w * ratio, seen.h * ratio
        )
        if part := part.clip(image.get_rect()):
            for rows in bands(part.h, part.w):
                strip = image.subsurface(part.x, part.y + rows.start, part.w, rows.stop - rows.start)
                top, bottom = (round(whole.y + (part.y + row) / ratio) for row in (rows.start, rows.stop))
                enlarged = pygame.transform.scale(strip, (part.w / ratio, bottom - top))
                self.surface.blit(enlarged, (whole.x + part.x / ratio, top), special_flags=flags)

    def glow(self, at: Point, reach: float, color: Rgb, strength: float = 1) -> None:
        if strength > 0.01 and reach >= 1 and self.sees(at, reach):
            if reach * 2 > LARGEST_LIGHT:
                light = _glow(LARGEST_LIGHT, dim(color, strength))
                self._put_enlarged(light, at, min(reach * 2, LARGEST), ADD)
                return
            image, half = (_small_glow if reach < SMALL else _sized_glow)(
                round(reach * 2), dim(color, strength)
            )
            self.surface.blit(image, ((at[0] - half) // 1, (at[1] - half) // 1), None, ADD)

    def flare(self, at: Point, reach: float, color: Rgb, strength: float = 1) -> None:
        """A white-hot point with a colored halo and a lens's streak."""
        if strength > 0.01 and self.sees(at, reach * 3):
            self.glow(at, reach, color, strength)
            self.glow(at, reach * 0.45, WHITE, strength)
            streak = _streak(
                min(stepped(reach * 5, 4), LARGEST), dim(mix(color, WHITE, 0.35), strength * 0.8)
            )
            self.put(streak, at, ADD)

    def wave(self, at: Point, reach: float, color: Rgb, strength: float, shape: str = "wave") -> None:
        """A ring, sharp outside and fading inward: an even "wave" or a ragged "shock"."""
        if strength > 0.01 and 2 <= reach < LARGEST and self.sees(at, reach):
            ring = tinted(_shape(shape, level_for(reach * 2, 64, 512)), dim(color, strength))
            if reach * 2 <= LARGEST_LIGHT:
                self.put(pygame.transform.scale(ring, (reach * 2, reach * 2)), at, ADD)
            else:
                self._put_enlarged(ring, at, reach * 2, ADD)

    def bloom(self, a: Point, b: Point, reach: float, color: Rgb, strength: float = 1) -> None:
        """A soft band of light, stamped along the line so that a long diagonal one needs no huge picture."""
        if strength <= 0.02 or not (ends := self._bounds.clipline(a, b)):
            return
        (x, y), (x1, y1) = ends
        if not (major := max(abs(x1 - x), abs(y1 - y))):
            return
        px = _stamp_size(int(reach * 2))
        # Whole pixels between stamps along the longer axis keep the band even.
        pitch = px // 5 or 1
        dx, dy = (x1 - x) / major * pitch, (y1 - y) / major * pitch
        stamp = _stamp(px, color, round(strength * math.hypot(dx, dy) / px * 108))
        x, y = x - px / 2 + 0.501, y - px / 2 + 0.501
        self.scatter(repeat(stamp, round(major / pitch)), count(x, dx), count(y, dy), ADD)

    def shares(self, a: Point, b: Point, reach: float) -> Array:
        """Places from 0 at `a` to 1 at `b`, over the part in sight, close enough for a wisp of `reach`."""
        if not (ends := self._bounds.clipline(a, b)) or not (length := math.dist(a, b)):
            return np.zeros(0)
        first, last = sorted(math.dist(a, end) for end in ends)
        return np.arange(first, min(last, length), max(1, reach * 0.4)) / length

    def wisp(
        self, a: Point, b: Point, shares: Array, aside: Array, reach: float, color: Rgb, light: Array
    ) -> None:
        """A soft strand that strays `aside` of a line by so many pixels, with `light` for each share."""
        if not len(shares):
            return
        px, span = _stamp_size(int(reach * 2)), complex(*b) - complex(*a)
        corners = complex(*a) - (px / 2 - 0.5) * (1 + 1j) + span * (shares + aside * (1j / abs(span)))
        stamps, levels = _stamps(px, color), (unit(light) * WISP_LEVELS + 0.5).astype(int).tolist()
        self.scatter(map(stamps.__getitem__, levels), corners.real.tolist(), corners.imag.tolist(), ADD)

    def ray(self, a: Point, b: Point, width: float, color: Rgb, strength: float = 1, halo: float = 1) -> None:
        """A beam with a white core `width` across."""
        self.bloom(a, b, width * 6 + 6, color, strength * halo * 0.48)
        if width > 1.6:
            self.bloom(a, b, width * 1.7 + 2, color, strength * halo**0.5)
        if strength > 0.2:
            self.line(a, b, mix(color, WHITE, min(1, strength * 1.9)), width * strength)

    def bolt(self, tail: Point, head: Point, width: float, color: Rgb) -> None:
        """A short ray that swells toward its head."""
        self.bloom(head, tail, width * 3.4 + 3, color, 0.7)
        self.glow(head, width * 5 + 3, color, 0.7)
        self.line(lerp_point(tail, head, 0.15), head, mix(color, WHITE, 0.75), width * 0.4)
        self.line(lerp_point(tail, head, 0.55), head, WHITE, width * 0.8)


def arc_points(at: Point, reach: float, start: float = 0, sweep: float = 360) -> list[Point]:
    steps = max(2, int(math.sqrt(reach + 1) * abs(sweep) / 60))
    return [along(at, start + sweep * i / steps, reach) for i in range(steps + 1)]


@kept(16)
def scaled(image: pygame.Surface, px: int, soft: bool) -> pygame.Surface:
    """A square picture at another size. `image` must never change, since it is its own key."""
    if soft and px > image.width * 2:
        return pygame.transform.scale(scaled(image, image.width * 2 if px < 900 else 900, False), (px, px))
    return pygame.transform.smoothscale(image, (px, px))


@lru_cache(512)
def _stamp_size(px: int) -> int:
    return stepped(min(max(4, px), 256), 6)


@kept(3)
def _stamp(px: int, color: Rgb, strength: int) -> pygame.Surface:
    """`strength` is in fortieths."""
    return tinted(_shape("stamp", px), mix(BLACK, color, min(strength / 40, 1)))


@kept(2)
def _stamps(px: int, color: Rgb) -> tuple[pygame.Surface, ...]:
    return tuple(_stamp(px, color, level) for level in range(WISP_LEVELS + 1))


def _sized_glow(px: int, color: Rgb) -> tuple[pygame.Surface, float]:
    image = _glow(stepped(px, 6), color)
    return image, image.width / 2 - 0.5


_small_glow = lru_cache(512)(_sized_glow)


@kept(4)
def _glow(px: int, color: Rgb) -> pygame.Surface:
    return tinted(_shape("glow", px) if px <= 192 else scaled(_shape("glow", 192), px, True), color)


@kept(4)
def _shape(shape: str, px: int) -> pygame.Surface:
    x, y, r = square(px)
    if shape == "shock":
        wisps = sample(noise(12, 1.55, 512, 4), x / (r + 0.01) * 0.2 + r * 0.02, y / (r + 0.01) * 0.2)
        front = 0.94 + wisps * 0.006 - r
        return grey(
            ramp(front, -0.035, 0.005)
            * np.exp(-np.abs(front) * (13 - wisps.clip(-2, 2) * 3))
            * (0.7 + wisps * 0.16)
        )
    if shape == "wave":
        return grey(unit((0.98 - r) * 60) * (bell(r - 0.96, 0.03) * 0.7 + unit(r) ** 7 * 0.45))
    if shape == "stamp":
        return grey(bell(r, 0.42) * unit((1 - r) * 5))
    return grey((bell(r, 0.2) * 0.62 + bell(r, 0.5) * 0.46) * unit((1 - r) * 3))


@kept(1)
def _streak(px: int, color: Rgb) -> pygame.Surface:
    return tinted(pygame.transform.smoothscale(_shape("glow", 96), (px, 3 + px // 28)), color)

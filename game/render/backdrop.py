"""The sky behind the map: nebula, a far world or sun, and stars in layers."""

import math
from itertools import compress
from typing import NamedTuple

import numpy as np
import pygame

from game.render.cache import kept
from game.render.colors import Rgb, dim, mix
from game.render.easing import seed_of
from game.render.pen import Pen
from game.render.pixels import (
    ADD,
    OVER,
    Array,
    bell,
    blank,
    noise,
    picture,
    planes,
    ramp,
    sample,
    square,
    tinted,
    unit,
)
from game.render.planets import world
from game.space.grid import Point


class Sky(NamedTuple):
    void: Rgb
    # The nebula's body, its second color and its brightest edges.
    gas: tuple[Rgb, Rgb, Rgb]
    # The slant of its band, in degrees.
    slant: float
    # A kind of world, its place and its width, in shares of the sky.
    world: tuple[str, float, float, float] | None = None
    sun: Rgb | None = None


BACKDROPS = {
    "deep": Sky((4, 7, 15), ((14, 40, 88), (46, 24, 82), (60, 122, 150)), -24, ("azure", 0.9, 0.98, 0.58)),
    "ember": Sky((10, 5, 8), ((62, 20, 14), (42, 12, 38), (132, 76, 34)), 20, sun=(255, 150, 70)),
    "verdant": Sky((3, 9, 11), ((9, 52, 42), (12, 34, 62), (74, 116, 66)), 32, ("giant", 0.13, 0.93, 0.42)),
    "violet": Sky((8, 5, 17), ((38, 18, 70), (60, 16, 48), (84, 70, 126)), -38),
    "frost": Sky(
        (5, 9, 16),
        ((24, 56, 80), (26, 36, 78), (116, 150, 170)),
        12,
        ("ice", 0.89, 0.95, 0.44),
        (170, 210, 255),
    ),
}
# The sky is this much larger than the window, so that it can slide.
SLIDE = 0.05
# For each layer of stars: how many there are, how far they move for a hex of pan, and their size.
LAYERS = ((210, 1.6, 5), (80, 3.4, 7), (22, 6.0, 13), (6, 8.0, 41))
STAR_COLORS = ((190, 212, 255), (255, 255, 255), (255, 226, 190), (160, 190, 255))


def draw_backdrop(surface: pygame.Surface, name: str, center: Point) -> None:
    width, height = surface.size
    name = name if name in BACKDROPS else "deep"
    sky, stars_hidden = _sky(name, width, height)
    left = (width - sky.width) * (1 + math.tanh(center[0] / 60)) // 2
    top = (height - sky.height) * (1 + math.tanh(center[1] / 60)) // 2
    surface.blit(sky, (left, top))
    size = max(width / 1920, height / 1080)
    sprites, places = _stars(name, round(max(size, 0.5) * 4))
    x = (places[0] * (width + 80) - center[0] * places[2] * size) % (width + 80) - 40
    y = (places[1] * (height + 80) - center[1] * places[2] * size) % (height + 80) - 40
    clear = np.hypot(x - left - stars_hidden[0], y - top - stars_hidden[1]) > stars_hidden[2]
    # A small picture would be all stars if it had as many as a window.
    clear &= places[4] < size * 1.6
    lefts, tops = ((axis - places[3])[clear].tolist() for axis in (x, y))
    Pen(surface).scatter(compress(sprites, clear.tolist()), lefts, tops, ADD)


@kept(46, dear=True)
def _sky(name: str, width: int, height: int) -> tuple[pygame.Surface, tuple[float, float, float]]:
    """The picture, and the center and radius of its world, in front of which no star may pass."""
    sky = BACKDROPS[name]
    width, height = math.ceil(width * (1 + SLIDE)), math.ceil(height * (1 + SLIDE))
    image = blank(width, height)
    pygame.transform.smoothscale(_nebula(name, 240 if width < 700 else 560), (width, height), image)
    dust = _dust()
    image.fblits(
        [(dust, (x, y)) for x in range(0, width, dust.width) for y in range(0, height, dust.height)], ADD
    )
    pen = Pen(image)
    if sky.sun:
        # Small and still, so that nobody takes it for an explosion.
        at = (width * 0.17, height * 0.16)
        pen.glow(at, height * 0.07, sky.sun, 0.6)
        pen.put(_star(round(height * 0.12) | 1, mix(sky.sun, (255, 255, 255), 0.7)), at, ADD)
        pen.glow(at, height * 0.018, (255, 255, 255))
    if not sky.world:
        return image, (0, 0, -1)
    kind, x, y, size = sky.world
    px = round(height * size)
    face = tinted(world(kind, 7, min(px, 520 if height < 1400 else 900), -0.42), (112, 118, 132))
    pen.put(pygame.transform.smoothscale(face, (px, px)), (width * x, height * y), OVER)
    return image, (width * x, height * y, px * 0.46)


@kept(2, dear=True)
def _nebula(name: str, px: int) -> pygame.Surface:
    sky, shift = BACKDROPS[name], seed_of(name) % 89 / 89
    x = np.linspace(-0.89, 0.89, px, dtype=np.float32)[None, :]
    y = np.linspace(-0.5, 0.5, px * 9 // 16, dtype=np.float32)[:, None]
    swirl = sample(noise(41, 2.5), x * 0.4 + shift, y * 0.4)
    gas = sample(noise(11, 1.75, 512, 3), x * 0.42 + swirl * 0.022 + shift, y * 0.42 - swirl * 0.018)
    dust = sample(noise(12, 1.55, 512, 4), x * 0.34 - gas * 0.006, y * 0.34 + swirl * 0.02 + shift)
    across = y * math.cos(math.radians(sky.slant)) - x * math.sin(math.radians(sky.slant)) + swirl * 0.07
    density = (bell(across, 0.3) * 0.86 + 0.14) * unit(0.5 + gas * 0.22)
    clear = 1 - 0.72 * ramp(dust, 0, 1.7)
    hue = ramp(swirl * 0.5 + x, -0.8, 1.0)
    body, second, edge = map(planes, sky.gas)
    color = (body + (second - body) * hue) * (density * clear * 1.05) + edge * (density * clear) ** 3 * 0.62
    if sky.sun:
        color += (
            planes(sky.sun) * (0.0026 / ((x + 0.587) ** 2 + (y + 0.34) ** 2 + 0.018)) * (0.6 + 0.4 * clear)
        )
    return picture(color + planes(sky.void))


@kept(4)
def _dust() -> pygame.Surface:
    """Stars too faint to tell apart, over grain that hides the nebula's banding."""
    rng = np.random.default_rng(1)
    tile = rng.random((400, 640), np.float32) * np.float32(2.6 / 255)
    tile[rng.integers(0, 400, 330), rng.integers(0, 640, 330)] += rng.random(330) ** 3 * 0.26 + 0.04
    return picture((tile * 0.85, tile * 0.92, tile))


@kept(4)
def _stars(name: str, quarters: int) -> tuple[tuple[pygame.Surface, ...], Array]:
    """Each star's picture; and its x, y, parallax, half width and rank."""
    rng = np.random.default_rng(seed_of(name))
    sprites, places = [], []
    for count, parallax, px in LAYERS:
        px = px * quarters // 4 | 1
        for x, y, shade, rank in rng.random((count, 4)).tolist():
            color = mix(STAR_COLORS[int(shade * 16) % 4], BACKDROPS[name].gas[2], 0.15)
            sprites.append(_star(px, dim(color, (0.3 if px < 6 else 0.45) + int(shade * 4) * 0.13)))
            places.append((x, y, parallax, px / 2, rank))
    return tuple(sprites), np.array(places).T


@kept(2)
def _star(px: int, color: Rgb) -> pygame.Surface:
    x, y, r = square(px)
    light = bell(r * px, 1.1 + px * 0.07) + 0.16 * unit(1 - r) ** 3
    if px > 18:
        light += 0.5 * (bell(x * px, 1.2) + bell(y * px, 1.2)) * unit(1 - r) ** 2.5
    return picture(planes(color) * light)

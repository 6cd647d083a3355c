"""Pictures of screens: shells, the gauge round each, and the ripple of a hit. All are lights."""

import math
from functools import lru_cache

import numpy as np
import pygame

from game.render.cache import kept
from game.render.colors import WHITE, Rgb, dim, mix, vivid
from game.render.hull_model import radius
from game.render.pixels import (
    ADD,
    Array,
    Codes,
    bell,
    blank,
    coded,
    grey,
    level_for,
    painted,
    palette,
    picture,
    planes,
    square,
    tinted,
    unit,
)

# A shell's picture is this much wider than the shell, for its glow.
HALO = 1.16
LARGEST_SHELL = 900
BURNT = (104, 98, 112)
ULTRAVIOLET = (232, 224, 255)
# An ultraviolet screen's corona is this much wider than its shell.
CORONA, CORONA_FRAMES = 1.5, 16
RIPPLE_FRAMES = 16
RIPPLE_SHADES = (128, 32)

# One shell: its color, how brightly it shines, and how many of its gauge's segments are lit (-1: burnt out).
Shell = tuple[Rgb, float, int]


@lru_cache(2048)
def shell_radius(hull: str, px: float, layer: int) -> float:
    """Of the screen that is `layer` out from the innermost."""
    return px * radius(hull) * 1.1 + 1.5 + layer * (2.2 + px * 0.042)


def shell(colors: tuple[Rgb, ...], level: float) -> Shell:
    """A screen at a place in a spectrum, or between two."""
    last = len(colors) - 1
    level = min(level, last)
    if level == last > 0:
        return BURNT, 0.8, -1
    low, high = int(level), min(int(level) + 1, max(last - 1, 0))
    color = mix(vivid(colors[low]), vivid(colors[high]), level - low)
    strain = level / max(last - 1, 1)
    return color, 0.22 + min(level, 1) * (0.33 + 0.45 * min(strain, 1)), min(round(level), max(last - 1, 0))


@kept(6)
def shells(radii: tuple[int, ...], layers: tuple[Shell | None, ...], segments: int) -> pygame.Surface:
    """A ship's screens, outermost first."""
    side = 2 * math.ceil(radii[0] * HALO)
    image, outermost = blank(side, side), True
    for reach, layer in zip(radii, layers, strict=True):
        if layer:
            light = _shell(reach, layer, segments, outermost)
            image.blit(light, ((side - light.width) // 2,) * 2, special_flags=ADD)
            outermost = outermost and layer[2] < 0
    return image


@kept(2)
def _shell(reach: int, layer: Shell, segments: int, outermost: bool) -> pygame.Surface:
    color, strength, lit = layer
    px = 2 * math.ceil(reach * HALO)
    master = _master(level_for(px * 0.9, 32, 512), color, strength, lit, segments, outermost)
    return pygame.transform.smoothscale(master, (px, px))


@kept(6, dear=True)
def _master(px: int, color: Rgb, strength: float, lit: int, segments: int, outermost: bool) -> pygame.Surface:
    if lit < 0:
        return tinted(_gauge(px, lit, segments), dim(color, strength))
    # Only the outermost live screen has a full bubble, or three of them would wash the ship out.
    image = tinted(_bubble(px, lit > 0), dim(color, strength * (1 if outermost else 0.45)))
    if lit:
        image.blit(tinted(_gauge(px, lit, segments), mix(color, WHITE, 0.16)), (0, 0), special_flags=ADD)
    return image


@kept(3)
def _bubble(px: int, charged: bool) -> pygame.Surface:
    x, y, r = (axis * HALO for axis in square(px))
    inside = unit((1 - r) * px / 2 + 0.5)
    rim = (
        unit(r) ** 12 * (0.4 - 0.2 * (x + y) * 0.7)
        + 0.035
        + (_cells(px) * unit(r) ** 4 * 0.16 if charged else 0)
    )
    halo = bell(r - 1, 0.07) * 0.26 * (1 - inside)
    return grey(rim * inside + halo + bell(r - 1, max(0.008, 1.5 / px)) * 0.12)


@kept(4)
def _gauge(px: int, lit: int, segments: int) -> pygame.Surface:
    """Segments clockwise from the top, `lit` of them bright. A burnt-out screen's is a broken ring."""
    r, turns = _polar(px)
    band = unit((max(0.007 + 1.5 / px, 2.1 / px) - np.abs(r - 1)) * px / 2 + 0.5)
    if lit < 0:
        return grey(band * unit((0.16 - np.abs(turns * 20 % 1 - 0.5)) * px / 7 + 0.5))
    place = turns * segments
    cut = unit((0.385 - np.abs(place % 1 - 0.5)) * px * 2.7 / segments + 0.5)
    return grey(band * cut * np.where(place < lit, np.float32(1), np.float32(0.1)))


@kept(3, dear=True)
def _polar(px: int) -> tuple[Array, Array]:
    x, y, r = square(px)
    return r * HALO, (np.arctan2(-x, y) / math.tau + 0.5)


@kept(2)
def _cells(px: int) -> Array:
    """The walls of a honeycomb wrapped over a sphere."""
    x, y, r = (axis * HALO for axis in square(px))
    count = 4.2 if px <= 128 else 6.5
    bulge = count * 2 / (1 + np.sqrt(unit(1 - r * r)))
    walls = []
    for shift in (0, 0.5):
        u, v = np.abs((x * bulge + shift) % 1 - 0.5), np.abs((y * bulge / 1.732 + shift) % 1 - 0.5) * 1.732
        walls.append(np.maximum(u, u * 0.5 + v * 0.866))
    return bell(0.5 - np.minimum(*walls), max(0.05, 11 / px)) * (px > 64)


@kept(12)
def corona(px: int, frame: int) -> pygame.Surface:
    """An eclipse: a white rim, with streamers that crawl out from it and fringes that sink inward."""
    x, y, r = (axis * CORONA for axis in square(px))
    angle, phase = np.arctan2(y, x), frame / CORONA_FRAMES * math.tau
    rays = np.sin(angle * 23 + phase) * np.sin(angle * 9 - phase + 1) + 0.5 * np.sin(
        angle * 47 + phase + r * 5
    )
    outside = unit((r - 1) * px / 3)
    streamers = np.exp(-np.abs(r - 1) / (0.11 + rays * 0.055)) * outside * unit((CORONA - r) * 5)
    fringes = (0.6 + 0.4 * np.cos(r * 34 + phase)) * unit(r) ** 5 * (1 - outside) * 0.3
    light = streamers * 0.9 + fringes + bell(r - 1, 0.03) * 0.4
    return picture(planes((150, 130, 255)) * light + planes((105, 135, 0)) * light * light)


@kept(2)
def ripple(reach: int, bearing: int, frame: int, color: Rgb) -> pygame.Surface:
    """A shell struck from `bearing`, so many frames ago."""
    px = 2 * math.ceil(reach * HALO)
    wave = painted(_struck(level_for(px * 0.7, 32, 512), bearing), _wave(frame, color), alpha=False)
    return pygame.transform.smoothscale(wave, (px, px))


@kept(3)
def _struck(px: int, bearing: int) -> Codes:
    """For each pixel, how far it is from the point of impact, and how well it takes the light."""
    x, y, height, skin = _dome(px)
    angle = math.radians(bearing)
    # The point of impact is a little above the sphere's equator.
    nearness = (x * math.cos(angle) + y * math.sin(angle)) * 0.96 + height * 0.28
    return coded(np.sqrt(unit(0.5 - nearness / 2)), skin, *RIPPLE_SHADES)


@kept(3)
def _dome(px: int) -> tuple[Array, Array, Array, Array]:
    x, y, r = (axis * HALO for axis in square(px))
    skin = 0.26 + 0.74 * _cells(px) + unit(r) ** 8 * 0.7 + (px <= 64) * 0.25
    return x, y, np.sqrt(unit(1 - r * r)), skin * unit((1.03 - r) * 22) / 1.7


@kept(2)
def _wave(frame: int, color: Rgb) -> Codes:
    share = (frame + 0.5) / RIPPLE_FRAMES
    chord, skin = (np.linspace(0, 1, count, dtype=np.float32) for count in RIPPLE_SHADES)
    away, front = 2 * np.arcsin(chord)[:, None], 0.2 + share**0.8 * 2.3
    rings = bell(away - front, 0.13) + 0.55 * bell(away - front * 0.6, 0.1)
    wash = bell(away, 0.45 + share * 0.7) * (1 - share)
    light = unit((rings * 0.85 + wash * 1.1) * skin * 1.7 * (1 - share) ** 0.9)
    return palette(planes(color) * light + light * light * 0.4)

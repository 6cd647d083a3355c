"""Generated worlds and rocks."""

import math

import numpy as np
import pygame

from game.render.cache import kept
from game.render.colors import Rgb
from game.render.hull_art import SUN
from game.render.pixels import (
    Array,
    bell,
    blank,
    graded,
    noise,
    picture,
    planes,
    ramp,
    sample,
    slopes,
    square,
    unit,
)

# A world's picture is this much wider than its disc, for the air.
AIR = 1.12
# Each kind's ground from low to high, its air, and its share of cloud. One without cloud is a banded giant.
WORLDS: dict[str, tuple[tuple[Rgb, ...], Rgb, float]] = {
    "ocean": (
        (
            (6, 22, 62),
            (8, 36, 86),
            (12, 58, 112),
            (26, 104, 136),
            (74, 112, 62),
            (128, 118, 76),
            (170, 152, 120),
        ),
        (84, 156, 255),
        1,
    ),
    "desert": (((70, 34, 26), (132, 66, 40), (184, 112, 64), (222, 174, 122)), (255, 156, 104), 0.35),
    "giant": (
        ((96, 54, 40), (190, 130, 84), (232, 206, 166), (164, 104, 72), (236, 220, 196)),
        (255, 200, 150),
        0,
    ),
    "ice": (((30, 62, 104), (92, 142, 184), (176, 206, 228), (236, 244, 250)), (140, 204, 255), 0.5),
    "azure": (
        ((18, 34, 96), (36, 84, 164), (96, 156, 214), (44, 98, 176), (170, 208, 236)),
        (96, 164, 255),
        0,
    ),
}
ROCK_SHAPES = 10
PHASE = 0.45
# A world is painted in strips of about this many pixels.
ZONE = 24_000


@kept(10, dear=True)
def world(kind: str, seed: int, px: int, phase: float = PHASE) -> pygame.Surface:
    """A solid `px` square. `phase` runs from 1, lit from the front, to -1, lit from behind."""
    face = blank(px, px, alpha=True)
    zones = [(_zone(kind, seed, px, phase, top), (0, top)) for top in _tops(px)]
    face.fblits(zones, pygame.BLEND_RGBA_ADD)
    return face


def survey(kind: str, seed: int, px: int, shifts: int) -> bool:
    """Do one more short shift of work toward a world's picture. True if that was the last."""
    _zone(kind, seed, px, PHASE, _tops(px)[shifts - 1])
    return shifts == len(_tops(px))


def _tops(px: int) -> range:
    return range(0, px, ZONE // px)


@kept(4, dear=True)
def _zone(kind: str, seed: int, px: int, phase: float, top: int) -> pygame.Surface:
    ground, air, cloudy = WORLDS[kind]
    line = ((np.arange(px, dtype=np.float32) + 0.5) * (2 / px) - 1) * AIR
    x, y = line[None, :], line[top : top + ZONE // px, None]
    r = np.sqrt(x * x + y * y)
    z = np.sqrt(unit(1 - r * r))
    # A stereographic map crowds the detail toward the limb, as a globe does.
    u, v = (x * 0.94 + y * 0.34) / (1 + z), (y * 0.94 - x * 0.34) / (1 + z)
    shift = seed % 101 / 101
    land = sample(noise(11, 1.75, 512, 3), u * 0.36 + shift, v * 0.36)
    if cloudy:
        color = graded(0.47 + land * 0.2, ground)
        vapor = sample(noise(12, 1.55, 512, 4), u * 0.25 + land * 0.008, v * 0.5 + shift)
        color += (0.96 - color) * ramp(vapor, 0.1, 1.7) * cloudy
    else:
        latitude = y * 0.94 - x * 0.34 - z * 0.22
        color = graded(
            0.5 + 0.2 * sample(noise(13, 1.9), u * 0.012 + shift, latitude * 0.7 + land * 0.009), ground
        )
    side = math.sqrt(1 - phase * phase)
    sunward = (x * math.cos(math.radians(SUN)) + y * math.sin(math.radians(SUN))) * side
    day = sunward + z * phase
    cover = unit((1 - r) * px / AIR / 2 + 0.5)
    haze = (1 - z) ** 2.4 * cover + np.exp(-np.maximum(r - 1, 0) * 42) * (1 - cover) * unit((AIR - r) * 30)
    color *= (unit(day + 0.06) ** 0.8 * 1.08 + planes((0.018, 0.024, 0.042), 1)) * cover
    color += planes(air) * haze * (ramp(day, -0.4, 0.6) * 0.95 + 0.05)
    color += planes((0.05, 0.016, 0), 1) * bell(day - 0.06, 0.1) * cover
    return picture(color, cover)


@kept(6)
def rock(shape: int, px: int, sun: int, oblong: bool = True) -> pygame.Surface:
    """An asteroid in a square of `px`, lit from a bearing."""
    east, south, tone, cover = _rock_maps(shape, px, oblong)
    up = 1 / np.sqrt(1 + east * east + south * south)
    toward = -(east * math.cos(math.radians(sun)) + south * math.sin(math.radians(sun))) * up
    stone = planes(((176, 158, 138), (150, 146, 146), (168, 140, 116))[shape % 3])
    light = unit(toward * 0.88 + up * 0.44) + (0.3 + unit(-toward)) * planes((0.07, 0.1, 0.16), 1)
    return picture(stone * light * tone * cover, cover)


@kept(6, dear=True)
def _rock_maps(shape: int, px: int, oblong: bool) -> Array:
    rng = np.random.default_rng(shape)
    x, y, _ = square(px)
    y = y * float(rng.uniform(1.05, 1.45)) ** oblong
    lumps = sample(noise(21, 2.0), x * 0.2 + shape * 0.37, y * 0.2 + shape * 0.11)
    depth = 0.86 - np.sqrt(x * x + y * y) + lumps.clip(-2, 2) * 0.035
    # Flat fractures keep it from looking like a potato.
    height = np.sqrt(np.maximum(depth * (1.7 - depth), 0)) * 0.8
    for angle, reach in rng.uniform((0, 0.58), (math.tau, 0.8), (8, 2)).tolist():
        face = reach - x * math.cos(angle) - y * math.sin(angle)
        depth, height = np.minimum(depth, face), np.minimum(height, face * 0.95 + 0.12)
    for cx, cy, size in rng.uniform((-0.55, -0.55, 0.07), (0.55, 0.55, 0.24), (7, 3)).tolist():
        out = np.sqrt((x - cx) ** 2 + (y - cy) ** 2) / size
        height += size * (0.09 * bell(out - 1, 0.25) - 0.26 * unit(1 - out * out))
    return np.stack(
        [*slopes(height + lumps * 0.035, px / 2), 0.95 + lumps * 0.07, unit(depth * px / 2 + 0.5)]
    )

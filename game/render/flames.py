"""Pictures of fireballs. Each shape is worked out once, and only its palette changes as it cools."""

import numpy as np
import pygame

from game.render.cache import kept
from game.render.easing import clamp, ease_out
from game.render.pen import Pen
from game.render.pixels import (
    OVER,
    Codes,
    coded,
    graded,
    level_for,
    noise,
    painted,
    palette,
    planes,
    ramp,
    sample,
    square,
    stepped,
    unit,
)
from game.space.grid import Point

FLAME = (
    (0, 0, 0),
    (74, 12, 6),
    (196, 52, 10),
    (255, 132, 28),
    (255, 206, 96),
    (255, 246, 208),
    (255, 255, 255),
)
FRAMES = 32
# Each shape can also be turned or mirrored in eight ways.
SHAPES = 3
SHADES = (128, 64)
# How far outside a fireball's body its last wisps reach.
FRINGE = 0.14


def fireball(pen: Pen, at: Point, reach: float, share: float, seed: int) -> None:
    if 0 <= share < 1 and pen.sees(at, reach):
        px = reach * 2 * (0.3 + 0.62 * ease_out(share * 1.7) + 0.14 * share)
        shape, frame = seed % (SHAPES * 8 if reach > 40 else SHAPES), int(share * FRAMES)
        if px < 64:
            pen.put(_ember(stepped(px, 8), shape, frame), at, OVER)
        else:
            pen.stretch(_flame(level_for(px * 0.75, 32, 512), shape, frame), at, stepped(px, 24), OVER)


@kept(2)
def _ember(px: int, shape: int, frame: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_flame(level_for(px, 32, 64), shape, frame), (px, px))


@kept(3)
def _flame(px: int, shape: int, frame: int) -> pygame.Surface:
    way, form = divmod(shape, SHAPES)
    codes = _billows(px, form)
    return painted(np.rot90(codes.T if way > 3 else codes, way), _cooling(frame), alpha=True)


@kept(3)
def _billows(px: int, form: int) -> Codes:
    """For each pixel, how deep in the fireball it is, and how far out of a crease."""
    x, y, r = square(px)
    roll = 0.15 * (1 + r * r * 0.5)
    u, v = x * roll + form * 0.31, y * roll + form * 0.17
    lumps = sample(noise(31, 2.3, lowest=6), u, v)
    # The creases of folded noise are the gaps between billows, and each billow has smaller ones on it.
    folds, relief, fineness = noise(32, 2.5, lowest=9), lumps * 0.16, 1.0
    while fineness == 1 or fineness * 44 < px:
        billows = np.sqrt(np.abs(sample(folds, (u + relief * 0.012) * fineness, v * fineness)) + 0.05)
        relief += (billows - 0.8) / fineness**0.6
        fineness *= 2.7
    body = 0.72 + lumps * 0.06 + relief * 0.13 - r
    depth = np.minimum(body + FRINGE, (1 - r) * 2)
    return coded(depth, relief / 2.6 + 0.5, *SHADES)


@kept(2)
def _cooling(frame: int) -> Codes:
    """From white heat to soot."""
    share = (frame + 0.5) / FRAMES
    body = np.linspace(0, 1, SHADES[0], dtype=np.float32)[:, None] - FRINGE
    relief = np.linspace(-1.3, 1.3, SHADES[1], dtype=np.float32)[None, :]
    edge = ramp(body + relief * 0, share * 0.1 - FRINGE, 0.04 + share * 0.36)
    heat = 0.42 + body * (0.8 - share * 0.5) + relief * (0.16 + share * 0.26)
    heat += 0.3 * (1 - share) ** 5 - share * 0.76
    left = clamp((1 - share) * 2.6)
    # It covers what is behind it, so that fireballs on top of each other do not add up to a white blot.
    cover = edge * left * min(0.94, 0.55 + share * 3)
    soot = planes((70, 60, 62)) * (0.75 + relief * 0.5) * cover * unit(1 - heat * 2)
    return palette(graded(heat, FLAME) * edge * left + soot, cover)

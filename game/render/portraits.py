"""Small pictures for cards, lists and the log. They have ordinary alpha, and are shared."""

import math

import numpy as np
import pygame

from game.render.cache import kept
from game.render.colors import Color, Rgb, rgb
from game.render.hull_art import Livery, detail_for, ship_sprite
from game.render.hull_model import polygon_depth, radius
from game.render.pixels import Array, bell, blank, picture, planes, ramp, square, unit
from game.render.planets import world
from game.space.grid import Point, along

PIPS: dict[int, tuple[Point, ...]] = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (-1, 1), (1, -1), (1, 1)),
    5: ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)),
    6: ((-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)),
}
BADGES: dict[str, list[Point]] = {
    "circle": [along((0, 0), angle, 0.8) for angle in range(0, 360, 12)],
    "diamond": [(0, -0.98), (0.76, 0), (0, 0.98), (-0.76, 0)],
    "square": [(-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)],
    "triangle": [(0, -0.88), (0.94, 0.76), (-0.94, 0.76)],
    "hexagon": [along((0, 0), angle, 0.96) for angle in range(0, 360, 60)],
    "star": [along((0, 0.08), step * 36 - 90, 0.44 if step % 2 else 1.02) for step in range(10)],
}


def portrait(hull: str, color: Color, px: int, facing: float = -90) -> pygame.Surface:
    """A ship in a square of `px`."""
    return _portrait(hull, rgb(color), max(px, 2), facing)


def portrait_frame(hull: str, px: int, facing: float = -90) -> tuple[Point, float]:
    """Where the ship's center is in its portrait, and how long it is there."""
    return along((px / 2, px / 2), facing, px * 0.05 if hull != "bastion" else 0), px * 0.42 / radius(hull)


@kept(4)
def _portrait(hull: str, color: Rgb, px: int, facing: float) -> pygame.Surface:
    if hull == "planet":
        return _straight(world("ocean", 0, px))
    (x, y), length = portrait_frame(hull, px, facing)
    image, left, top = ship_sprite(Livery(hull, color), round(length * 2), facing, detail_for(length * 1.3))
    card = blank(px * 2, px * 2, alpha=True)
    card.blit(image, (x * 2 + left, y * 2 + top), special_flags=pygame.BLEND_RGBA_ADD)
    return _straight(pygame.transform.smoothscale(card, (px, px)))


def _straight(solid: pygame.Surface) -> pygame.Surface:
    """A solid with ordinary alpha, which fades out at the very edge so that no exhaust is cut off."""
    color = pygame.surfarray.array3d(solid).T.astype(np.float32) / 255
    alpha = np.maximum(pygame.surfarray.array_alpha(solid).T.astype(np.float32) / 255, color.max(axis=0))
    x, y, _ = square(solid.width)
    return _with_alpha(color / np.maximum(alpha, 1e-3), alpha * unit((1 - np.maximum(abs(x), abs(y))) * 24))


def _with_alpha(color: Array, alpha: Array) -> pygame.Surface:
    surface = picture(color, alpha)
    pygame.surfarray.pixels_alpha(surface)[alpha.T < 2 / 255] = 0
    return surface


def badge(shape: str, color: Color, px: int) -> pygame.Surface:
    """A side's mark, whose shape tells it apart without its color."""
    return _badge(shape, rgb(color), max(px, 2))


@kept(2)
def _badge(shape: str, color: Rgb, px: int) -> pygame.Surface:
    x, y, r = square(px)
    depth = polygon_depth(BADGES[shape], x, y)
    paint = planes(color) * (0.92 - 0.14 * y + 0 * x)
    paint += (1 - paint) * 0.4 * unit(1.2 - depth * 7)
    if shape == "hexagon":
        # A small hexagon is nearly a circle, so it has a hole.
        depth = np.minimum(depth, r - 0.34)
    return _with_alpha(paint, unit(depth * px / 2 + 0.5))


@kept(4)
def die(face: int, px: int) -> pygame.Surface:
    """One face of an ivory die with sunken pips."""
    px = max(px, 2)
    x, y, _ = square(px)
    depth = 0.34 - np.hypot(np.maximum(abs(x) - 0.63, 0), np.maximum(abs(y) - 0.63, 0))
    sunward = -(x + y) / math.sqrt(2)
    color = planes((226, 232, 242)) * (
        0.94 + 0.07 * sunward + (1 - ramp(depth, 0, 0.2)) * (sunward * 0.26 - 0.2)
    )
    for column, row in PIPS[face]:
        size = 0.27 if face == 1 else 0.185
        dx, dy = x - column * 0.47, y - row * 0.47
        out = np.hypot(dx, dy)
        color += 0.11 * bell(out - size, 0.05) * (dx + dy) / size
        well = planes((20, 34, 62)) * (1 + unit((dx + dy) / size) * 1.5)
        color += (well - color) * unit((size - out) * px / 2 + 0.5)
    return _with_alpha(color, unit(depth * px / 2 + 0.5))

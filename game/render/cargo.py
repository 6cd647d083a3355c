"""Pictures of what a hold spills: crates, drums and ice."""

import math

import numpy as np
import pygame

from game.render.cache import kept
from game.render.hull_art import RELIGHT, SUN, Sprite, turned
from game.render.pixels import bell, level_for, picture, planes, slopes, square, unit

PAINTS = ((190, 96, 56), (72, 128, 160), (214, 170, 60), (150, 156, 150))
ICE = (176, 222, 250)


@kept(4)
def spilled(shape: int, px: int, angle: int) -> Sprite:
    detail = level_for(px * 1.5, 24, 96)
    lit = _lit(shape, detail, round((SUN - angle) / RELIGHT) * RELIGHT % 360)
    return turned(lit, angle, px / detail).trimmed()


@kept(2)
def _lit(shape: int, px: int, sun: int) -> pygame.Surface:
    x, y, _ = square(px)
    paint = planes(PAINTS[shape // 3 % len(PAINTS)] if shape % 3 < 2 else ICE)
    if shape % 3 == 0:
        depth = np.minimum(0.85 - np.abs(x), 0.5 - np.abs(y))
        height = np.minimum(depth, 0.1) + np.cos(x * 24) * 0.022 * (depth > 0.12)
        paint = paint * (1 - 0.5 * (np.abs(x) > 0.7)) + 0.4 * (np.abs(x + 0.3) < 0.18) * (np.abs(y) < 0.14)
    elif shape % 3 == 1:
        depth = np.minimum(0.62 - np.abs(x), 0.4 - np.abs(y))
        height = np.sqrt(unit(0.17 - y * y)) + bell(np.abs(x) - 0.3, 0.06) * 0.06
        paint = paint * (1 - 0.4 * (np.abs(x) > 0.52)) + 0.45 * (np.abs(x) < 0.14)
    else:
        faces = [
            (face * 1.05 + math.sin(face * 5 + shape) * 0.35, 0.5 + 0.16 * math.sin(face * 2 + shape))
            for face in range(6)
        ]
        depth = np.minimum.reduce([far - x * math.cos(way) * 0.8 - y * math.sin(way) for way, far in faces])
        height = np.minimum(depth * 0.9, 0.3)
    east, south = slopes(height, px / 2)
    toward = -(east * math.cos(math.radians(sun)) + south * math.sin(math.radians(sun)))
    light, cover = (
        unit((toward * 0.7 + 0.66) / np.sqrt(1 + east * east + south * south)),
        unit(depth * px / 2),
    )
    return picture((paint * (0.22 + light) + light**12 * 0.3) * cover, cover)

"""The map's palette."""

from functools import lru_cache

import pygame

Rgb = tuple[int, int, int]
Color = str | tuple[int, ...] | pygame.Color

WHITE = (255, 255, 255)
BLACK = (0, 0, 0)
INK = (226, 236, 248)
MUTED = (140, 160, 186)
PLATE = (8, 12, 22)
ACCENT = (120, 214, 255)
GOOD = (104, 232, 160)
WARNING = (255, 196, 84)
BAD = (255, 104, 92)
FIRE = (255, 142, 52)
TRACTOR = (84, 255, 200)
TONES = {"plain": INK, "good": GOOD, "warning": WARNING, "bad": BAD}


def rgb(color: Color) -> Rgb:
    return _parsed(color) if isinstance(color, str) else (color[0], color[1], color[2])


@lru_cache(256)
def _parsed(color: str) -> Rgb:
    return rgb(pygame.Color(color))


def mix(a: Rgb, b: Rgb, share: float) -> Rgb:
    return (
        int(a[0] + (b[0] - a[0]) * share),
        int(a[1] + (b[1] - a[1]) * share),
        int(a[2] + (b[2] - a[2]) * share),
    )


def dim(color: Rgb, strength: float) -> Rgb:
    """`color` at a strength from 0 to 1, in few enough steps for a fading light's pictures to be reused."""
    return _dimmed(color, 20 if strength >= 1 else 0 if strength <= 0 else int(strength**0.5 * 20 + 0.5))


@lru_cache(2048)
def _dimmed(color: Rgb, step: int) -> Rgb:
    share = (step / 20) ** 2
    return (int(color[0] * share), int(color[1] * share), int(color[2] * share))


@lru_cache(256)
def vivid(color: Rgb) -> Rgb:
    """`color` as a light: at full brightness, however dark it was as a paint."""
    top = max(color)
    return (color[0] * 255 // top, color[1] * 255 // top, color[2] * 255 // top) if top else MUTED

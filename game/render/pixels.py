"""Between numpy and Surfaces.

Arrays are float32, indexed [y, x], from 0 to 1. A *solid* is a Surface with premultiplied alpha, blitted with
OVER, so that one picture can both cover and shine. A *light* is a black Surface, blitted with ADD.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.render.cache import kept
from game.render.colors import Rgb

Array = NDArray[np.floating[Any]]
Codes = NDArray[np.unsignedinteger[Any]]

OVER = pygame.BLEND_PREMULTIPLIED
ADD = pygame.BLEND_RGB_ADD
LIGHTEN = pygame.BLEND_RGB_MAX
MULTIPLY = pygame.BLEND_RGB_MULT
# In pixels.
_BAND = 30_000


def bands(rows: int, columns: int) -> list[slice]:
    """Rows to work on together. A dozen arrays of a large picture's size would swell the process for good."""
    step = max(_BAND // columns, 1)
    return [slice(top, min(top + step, rows)) for top in range(0, rows, step)]


def picture(channels: Sequence[Array] | Array, alpha: Array | None = None) -> pygame.Surface:
    """A Surface from red, green and blue planes: a solid if it has `alpha`, else a light."""
    height, width = channels[0].shape
    surface = blank(width, height, alpha is not None)
    shade(surface, slice(None), channels, alpha)
    return surface


def shade(
    surface: pygame.Surface, rows: slice, channels: Sequence[Array] | Array, alpha: Array | None = None
) -> None:
    """Fill some rows of a `picture`."""
    data = np.asarray(surface.get_buffer()).reshape(surface.height, surface.width, 4)[rows]
    for index, plane in zip((2, 1, 0), channels, strict=True):
        data[..., index] = (plane * 255).clip(0, 255)
    if alpha is None:
        data[..., 3] = 255
    else:
        # The blitter skips a pixel of alpha 0, even one that shines.
        data[..., 3] = np.maximum((alpha * 255).clip(0, 255), data[..., 0] | data[..., 1] | data[..., 2] > 0)


def palette(channels: Sequence[Array] | Array, alpha: Array | None = None) -> Codes:
    """A picture's pixels in a row, for `painted` to choose from."""
    return np.frombuffer(picture(channels, alpha).get_buffer().raw, np.uint32)


def coded(row: Array, column: Array, rows: int, columns: int) -> Codes:
    """Two planes from 0 to 1, as places in a palette of that shape."""
    codes: Codes = (unit(row) * (rows - 1) + 0.5).astype(np.uint16) * np.uint16(columns)
    codes += (unit(column) * (columns - 1) + 0.5).astype(np.uint16)
    return codes


def painted(codes: Codes, colors: Codes, alpha: bool) -> pygame.Surface:
    """A frame of an animation whose shapes stay put while its palette changes: cheaper than shading it."""
    surface = blank(codes.shape[1], len(codes), alpha)
    colors.take(codes, out=np.asarray(surface.get_view("2")).T, mode="wrap")
    return surface


def grey(plane: Array) -> pygame.Surface:
    surface = blank(plane.shape[1], len(plane))
    pixels = np.asarray(surface.get_view("2")).T
    pixels[:] = (plane * 255).clip(0, 255).astype(np.uint8)
    pixels *= 0x010101
    pixels |= 0xFF000000
    return surface


def blank(width: float, height: float, alpha: bool = False) -> pygame.Surface:
    return pygame.Surface((math.ceil(width), math.ceil(height)), pygame.SRCALPHA if alpha else 0, 32)


def tinted(surface: pygame.Surface, color: Rgb) -> pygame.Surface:
    copy = surface.copy()
    copy.fill(color, special_flags=MULTIPLY)
    return copy


def faded(solid: pygame.Surface, strength: float) -> pygame.Surface:
    if strength >= 1:
        return solid
    copy = solid.copy()
    copy.fill([max(0, int(255 * strength))] * 4, special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def planes(color: Sequence[float], scale: float = 1 / 255) -> Array:
    """A color shaped to multiply a plane into three."""
    return (np.array(color, np.float32) * np.float32(scale))[:, None, None]


def unit(values: Array) -> Array:
    return values.clip(0, 1)


def ramp(values: Array, low: float, high: float) -> Array:
    share = unit((values - low) / (high - low))
    return share * share * (3 - 2 * share)


def bell(values: Array, width: float) -> Array:
    # Far tails would be denormal, and those are slow.
    return np.exp(-np.minimum((values / width) ** 2, 30))


def slopes(height: Array, px: float) -> Array:
    """How fast `height` climbs to the east and to the south, where `px` pixels are one unit."""
    both = np.zeros((2, *height.shape), np.float32)
    both[0, :, 1:-1] = height[:, 2:] - height[:, :-2]
    both[1, 1:-1] = height[2:] - height[:-2]
    both *= px / 2
    return both


def square(px: int) -> tuple[Array, Array, Array]:
    """x, y and the distance from the middle, over a square that runs from -1 to 1."""
    line = (np.arange(px, dtype=np.float32) + 0.5) * (2 / px) - 1
    x, y = line[None, :], line[:, None]
    return x, y, np.sqrt(x * x + y * y)


@kept(16, dear=True)
def noise(seed: int, roughness: float = 1.6, size: int = 256, lowest: float = 2) -> Array:
    """A tile of cloud with mean 0 and deviation 1. Its largest billows are 1/`lowest` of it across."""
    rng = np.random.default_rng(seed)
    fy, fx = np.fft.fftfreq(size, 1 / size)[:, None], np.fft.rfftfreq(size, 1 / size)[None, :]
    gain = (fx * fx + fy * fy + lowest**2).astype(np.float32) ** (-roughness / 2)
    gain[0, 0] = 0
    waves = rng.standard_normal((size, size // 2 + 1, 2), np.float32).view(np.complex64)[..., 0]
    tile = np.fft.irfft2(waves * gain)
    scaled: Array = (tile / tile.std()).astype(np.float32)
    return scaled


def sample(tile: Array, x: Array, y: Array) -> Array:
    """`tile`, whose side is a power of two, read smoothly at places measured in tiles."""
    x, y = np.broadcast_arrays(x, y)
    if x.ndim == 2 and len(parts := bands(*x.shape)) > 1:
        return np.concatenate([sample(tile, x[rows], y[rows]) for rows in parts])
    size = len(tile)
    x, y = x * size, y * size
    left, top = np.floor(x), np.floor(y)
    across, down = x - left, y - top
    x0, y0 = left.astype(np.int32) & (size - 1), top.astype(np.int32) & (size - 1)
    x1, y1 = (x0 + 1) & (size - 1), ((y0 + 1) & (size - 1)) * size
    y0 *= size
    upper, lower = tile.take(y0 + x0), tile.take(y1 + x0)
    upper += (tile.take(y0 + x1) - upper) * across
    lower += (tile.take(y1 + x1) - lower) * across
    blended: Array = upper + (lower - upper) * down
    return blended


def graded(values: Array, stops: Sequence[Sequence[float]]) -> Array:
    """Values from 0 to 1 as three planes, through evenly spaced colors."""
    steps, marks = np.linspace(0, 1, 1024), np.linspace(0, 1, len(stops))
    table = np.array([np.interp(steps, marks, band) / 255 for band in zip(*stops, strict=True)], np.float32)
    return table.take((unit(values) * 1023).astype(np.intp), axis=1)


@lru_cache(1024)
def stepped(px: float, steps: int = 16) -> int:
    """The nearest of `steps` sizes to the octave, so that zooming reuses pictures."""
    return 1 if px <= 1 else round(2 ** (round(math.log2(px) * steps) / steps))


def level_for(px: float, least: int, most: int) -> int:
    """The first doubling of `least` that has `px` in it, up to `most`."""
    while least < px and least < most:
        least *= 2
    return least

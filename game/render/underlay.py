"""A user's picture, fixed to the map under the grid.

Resampling a whole window takes several frames' time. So it is done in tiles, which panning reuses; after a
zoom a rough draft stands in while they are made again, a few in each frame.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import pygame
from PIL import Image

from game.engine.battle import MapPicture
from game.render.camera import Camera
from game.render.easing import offset
from game.render.pictured import opened
from game.render.pixels import MULTIPLY, OVER, blank

TILE = 120
TILES_A_FRAME = 4
# The longest side of a draft's picture: at rest, and while it is being turned or dimmed.
DRAFT_PX, HASTY_PX = 2048, 512


class _Look(NamedTuple):
    id: str
    turn: float
    dim: float


class Underlay:
    """One painter's. What it remembers comes only from its own frames."""

    def __init__(self) -> None:
        self.settled = True
        self._look: _Look | None = None
        self._width = 0.0
        self._tiles: dict[tuple[int, int], pygame.Surface] = {}

    def draw(
        self, surface: pygame.Surface, picture: MapPicture, camera: Camera, draw_sky: Callable[[], None]
    ) -> None:
        look, width = _Look(picture.id, picture.turn % 360, picture.dim), picture.width * camera.zoom
        if not (levels := _levels(picture.id)):
            self.settled = True
            draw_sky()
            return
        first, hasty = self._look is None or self._look.id != look.id, self._look != look
        if changed := hasty or width != self._width:
            self._look, self._width, self._tiles = look, width, {}
        x, y = map(round, camera.to_screen(picture.at))
        height = width * levels[0].height / levels[0].width
        # A draft's edge can be out by a pixel or two of its own.
        inside = pygame.FRect(-width / 2, -height / 2, width, height).inflate([-4 - width / 100] * 2)
        corners = product((-x, surface.width - x), (-y, surface.height - y))
        if not (
            _opaque(look.id) and all(inside.collidepoint(offset((0, 0), c, -look.turn)) for c in corners)
        ):
            draw_sky()
        across, down = _reach(width, height, look.turn)
        left, top = max(-across, -x), max(-down, -y)
        right, bottom = min(across, surface.width - x), min(down, surface.height - y)
        wanted = list(product(_span(top, bottom), _span(left, right)))
        missing = [place for place in wanted if place not in self._tiles]
        ready = len(missing) if first else 0 if changed else TILES_A_FRAME
        for row, column in missing[:ready]:
            self._tiles[row, column] = _tile(look, width, column * TILE, row * TILE)
        self.settled = len(missing) <= ready
        boxes = {place: pygame.Rect(x + place[1] * TILE, y + place[0] * TILE, TILE, TILE) for place in wanted}
        for gap in _joined([boxes[place] for place in missing[ready:]]):
            _draft(surface, gap, look, width, (x, y), HASTY_PX if hasty else DRAFT_PX)
        for place, box in boxes.items():
            if tile := self._tiles.get(place):
                surface.blit(tile, box, special_flags=OVER if tile.get_flags() & pygame.SRCALPHA else 0)
        if len(self._tiles) > 2 * len(wanted):
            self._tiles = {place: tile for place, tile in self._tiles.items() if place in boxes}


def _span(low: float, high: float) -> range:
    return range(math.floor(low / TILE), math.ceil(high / TILE)) if low < high else range(0)


def _reach(width: float, height: float, turn: float) -> tuple[float, float]:
    """Half the sides of the box that holds a turned rectangle."""
    cos, sin = abs(math.cos(math.radians(turn))), abs(math.sin(math.radians(turn)))
    return (width * cos + height * sin) / 2, (width * sin + height * cos) / 2


def _joined(boxes: list[pygame.Rect]) -> list[pygame.Rect]:
    """Neighbors in a row as one."""
    runs: list[pygame.Rect] = []
    for box in boxes:
        if runs and runs[-1].topright == box.topleft:
            runs[-1] = runs[-1].union(box)
        else:
            runs.append(box)
    return runs


@lru_cache(2)
def _levels(id: str) -> list[Image.Image]:
    """The picture, then half that size, and so on."""
    levels = [image] if (image := opened(id)) else []
    while levels and min(levels[-1].size) > 1 and max(levels[-1].size) > 32:
        last = levels[-1]
        levels.append(last.resize((last.width // 2, last.height // 2), Image.Resampling.BOX))
    return levels


@lru_cache(2)
def _opaque(id: str) -> bool:
    return _is_opaque(_levels(id)[0])


def _is_opaque(image: Image.Image) -> bool:
    return image.getchannel(3).getextrema()[0] == 255


def _level(id: str, width: float, most: float = math.inf) -> int:
    """The smallest that is nearly `width` wide, but at most `most` long."""
    levels = _levels(id)
    fit = [n for n, level in enumerate(levels) if max(level.size) <= most] or [len(levels) - 1]
    return max((n for n in fit if levels[n].width >= width * 0.8), default=fit[0])


def _dimmed(image: Image.Image, dim: float, alpha: bool = False) -> pygame.Surface:
    surface = blank(*image.size, alpha or not _is_opaque(image))
    surface.get_buffer().write(image.tobytes("raw", "BGRa"))
    surface.fill([round(255 * (1 - dim))] * 3, special_flags=MULTIPLY)
    return surface


def _tile(look: _Look, width: float, left: int, top: int) -> pygame.Surface:
    """`left` and `top` are in pixels from the picture's middle."""
    levels = _levels(look.id)
    source, height = levels[_level(look.id, width)], width * levels[0].height / levels[0].width
    across, down = source.width / width, source.height / height
    (a, d), (b, e), (c, f) = (offset((0, 0), point, -look.turn) for point in ((1, 0), (0, 1), (left, top)))
    matrix = (a * across, b * across, (c + width / 2) * across, d * down, e * down, (f + height / 2) * down)
    tile = source.transform((TILE, TILE), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    return _dimmed(tile, look.dim)


@lru_cache(4)
def _turned(look: _Look, level: int) -> pygame.Surface:
    flat = _dimmed(_levels(look.id)[level], look.dim, alpha=look.turn % 90 != 0)
    return pygame.transform.rotate(flat, -look.turn) if look.turn else flat


def _draft(
    surface: pygame.Surface, gap: pygame.Rect, look: _Look, width: float, middle: tuple[int, int], most: int
) -> None:
    level = _level(look.id, width, most)
    source, scale = _turned(look, level), width / _levels(look.id)[level].width
    x, y = middle[0] - source.width / 2 * scale, middle[1] - source.height / 2 * scale
    left, top = math.floor((gap.left - x) / scale), math.floor((gap.top - y) / scale)
    right, bottom = math.ceil((gap.right - x) / scale), math.ceil((gap.bottom - y) / scale)
    part = pygame.Rect(left, top, right - left, bottom - top).clip(source.get_rect())
    left, top = round(x + part.left * scale), round(y + part.top * scale)
    place = pygame.Rect(left, top, round(x + part.right * scale) - left, round(y + part.bottom * scale) - top)
    if scale > TILE:
        # Its pixels are vast, and may be larger than any window.
        place = place.clip(gap)
    if part and place:
        image, shown = pygame.transform.scale(source.subsurface(part), place.size), place.clip(gap)
        flags = OVER if source.get_flags() & pygame.SRCALPHA else 0
        surface.blit(image, shown, shown.move(-place.x, -place.y), flags)

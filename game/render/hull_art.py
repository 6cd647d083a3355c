"""Hulls lit, painted in a side's color, scarred and turned."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pygame

from game.render.cache import kept
from game.render.colors import Rgb, mix, vivid
from game.render.easing import lerp_point, offset, seed_of
from game.render.hull_model import fittings, model
from game.render.pixels import (
    ADD,
    MULTIPLY,
    OVER,
    Array,
    bands,
    bell,
    blank,
    faded,
    grey,
    level_for,
    noise,
    picture,
    planes,
    ramp,
    sample,
    shade,
    tinted,
    unit,
)
from game.space.grid import Point
from game.space.hulls import picture_of

# Everything on the map is lit from this bearing.
SUN = 235
# For red, green and blue: the warm sun, the cool light from the other side, and the ambient.
LIGHTS = ((1.06, 0.4, 0.15), (1.0, 0.62, 0.17), (0.92, 1.0, 0.22))
# A turning ship is lit afresh every so many degrees.
RELIGHT = 30
LEAST_DETAIL, MOST_DETAIL = 24, 768
# Below this a hull is built larger and averaged down.
LEAST_BUILT = 96
# How far the exhaust reaches astern, in ship lengths.
PLUME = 0.375
HARM_STEPS = 4


class Livery(NamedTuple):
    hull: str
    color: Rgb
    # From 0 to HARM_STEPS.
    harm: int = 0
    engines: bool = True
    ghost: bool = False


class Sprite(NamedTuple):
    """A solid, and where its top left corner goes, measured from the thing's center."""

    image: pygame.Surface
    left: int
    top: int

    def trimmed(self) -> "Sprite":
        """Without the empty margin that turning leaves."""
        used = self.image.get_bounding_rect()
        return Sprite(self.image.subsurface(used).copy(), self.left + used.x, self.top + used.y)


def detail_for(px: float) -> int:
    return level_for(px * 0.95, LEAST_DETAIL, MOST_DETAIL)


@kept(36)
def ship_sprite(livery: Livery, px: int, facing: float, detail: int) -> Sprite:
    """A ship `px` long, drawn from a picture `detail` long."""
    flat = dressed(livery, detail, round((SUN - facing) / RELIGHT) * RELIGHT % 360)
    return turned(flat, facing, px / detail, (PLUME * detail / 2 if livery.engines else 0, 0)).trimmed()


def turned(flat: pygame.Surface, facing: float, scale: float, pivot: Point = (0, 0)) -> Sprite:
    """`flat` turned and scaled about `pivot`, which is measured from its middle."""
    # At exactly no angle rotozoom takes another path, which shifts the picture.
    image = pygame.transform.rotozoom(flat, -facing if facing % 360 else 0.01, scale)
    x, y = offset((image.width / 2, image.height / 2), pivot, facing, scale)
    return Sprite(image, -round(x), -round(y))


@kept(10)
def dressed(livery: Livery, detail: int, sun: int) -> pygame.Surface:
    """The ship facing east, with room astern for its exhaust if its engines are lit."""
    body, trim = (layer.copy() for layer in _lit(livery.hull, detail, sun))
    trim.fill(livery.color, special_flags=MULTIPLY)
    body.blit(trim, (0, 0), special_flags=ADD)
    lamps, glow = _lights(livery.hull, detail)
    shine = vivid(livery.color)
    if livery.engines:
        body.blit(lamps, (0, 0), special_flags=ADD)
    body.blit(
        tinted(glow, shine if livery.engines else mix(shine, (0, 0, 0), 0.7)), (0, 0), special_flags=ADD
    )
    if livery.harm:
        soot, embers = _scars(livery.hull, detail, livery.harm)
        body.blit(soot, (0, 0), special_flags=MULTIPLY)
        body.blit(embers, (0, 0), special_flags=ADD)
    if livery.engines:
        core, flame = _exhaust(livery.hull, detail)
        ship = tinted(flame, shine)
        ship.blit(core, (0, 0), special_flags=ADD)
        ship.blit(body, (ship.width - body.width, 0), special_flags=OVER)
        body = ship
    return _ghost(body) if livery.ghost else body


def _maps(hull: str, detail: int) -> Array:
    return model(hull, detail) if detail >= LEAST_BUILT or picture_of(hull) else _halved(hull, detail)


@kept(4)
def _halved(hull: str, detail: int) -> Array:
    fine = _maps(hull, detail * 2).astype(np.float32)
    spare = fine.shape[1] // 2 % 2 + 2
    fine = np.pad(fine, ((0, 0), (spare, spare), (2, 2)))
    rows: Array = fine[:, ::2] + fine[:, 1::2]
    return (rows[:, :, ::2] + rows[:, :, 1::2]) / 4


@kept(10)
def _lit(hull: str, detail: int, sun: int) -> tuple[pygame.Surface, pygame.Surface]:
    """The hull without its trim, and the light that the trim reflects."""
    maps = _maps(hull, detail)
    height = maps[9].astype(np.float32)
    cos, sin = math.cos(math.radians(sun)), math.sin(math.radians(sun))
    shadow = np.zeros_like(height)
    for reach in (0.008, 0.018, 0.034):
        dx, dy = round(cos * reach * detail), round(sin * reach * detail)
        blocker = np.roll(height, (-dy, -dx), (0, 1))
        blocker -= height
        blocker -= reach * 0.8
        np.maximum(shadow, blocker, out=shadow)
    body, sheen = (blank(maps.shape[2], maps.shape[1], alpha) for alpha in (True, False))
    for rows in bands(*height.shape):
        gloss, trim, east, south, cover = (maps[plane, rows].astype(np.float32) for plane in (3, 4, 7, 8, 10))
        up = 1 / np.sqrt(1 + east * east + south * south)
        toward = -(east * cos + south * sin) * up
        open_sky = 1 - 0.62 * unit(shadow[rows] * 110)
        key = unit(toward * 0.78 + up * 0.62) * open_sky
        rim = unit(-toward - 0.25) * 0.42
        glint = np.exp((toward * 0.44 + up * 0.9 - 1) * 28) * gloss * open_sky * 0.55
        # A few pixels of ship need all the light that they can get.
        gain = cover * (1.2 if detail < LEAST_BUILT else 1)
        colors = [
            (paint * (key * warm + rim * cool + ambient) + glint + rim * gloss * (cool * 0.33)) * gain
            for paint, (warm, cool, ambient) in zip(maps[:3, rows], LIGHTS, strict=True)
        ]
        shade(body, rows, colors, cover)
        sheen.blit(grey(trim * (key * 1.02 + rim * 0.6 + 0.26) * gain), (0, rows.start))
    return body, sheen


@kept(6)
def _lights(hull: str, detail: int) -> tuple[pygame.Surface, pygame.Surface]:
    """Lamplight, and what shines in the side's color."""
    maps = _maps(hull, detail)
    lamps, shine = (blank(maps.shape[2], maps.shape[1]) for _ in range(2))
    for rows in bands(*maps.shape[1:]):
        glow, lamp = maps[5:7, rows].astype(np.float32) * maps[10, rows]
        shade(lamps, rows, lamp * planes((255, 222, 160)) + glow * glow * glow * 0.22)
        shine.blit(grey(glow), (0, rows.start))
    for layer in (lamps, shine):
        small = pygame.transform.smoothscale_by(layer, min(1, 96 / detail))
        bloom = pygame.transform.smoothscale(pygame.transform.box_blur(small, 1 + (detail > 48)), layer.size)
        layer.blit(tinted(bloom, (130, 130, 130)), (0, 0), special_flags=ADD)
    return lamps, shine


@kept(6)
def _exhaust(hull: str, detail: int) -> tuple[pygame.Surface, pygame.Surface]:
    """The engines' white cores and their flames."""
    rows, columns = _maps(hull, detail).shape[1:]
    room = round(PLUME * detail)
    # A picture's stern can be anywhere.
    reach = room + (columns if picture_of(hull) else columns // 3)
    x = (np.arange(reach, dtype=np.float32)[None, :] - room - 1.5) / detail - 0.5
    y = (np.arange(rows, dtype=np.float32)[:, None] + 0.5 - rows / 2) / detail
    core, flame = np.zeros((2, rows, room + columns), np.float32)
    for ex, ey, width in fittings(hull, "engines"):
        astern = (ex - x) / min(width * 4.6, PLUME)
        left = unit(1 - astern) * unit(astern * 12 + 1.5)
        taper = (y - ey) / (0.3 + 0.7 * np.sqrt(left))
        width = max(width, 1.6 / detail)
        core[:, :reach] += bell(taper, width * 0.22) * left**4 * (0.8 + 0.16 * np.cos(astern * 30))
        flame[:, :reach] += bell(taper, width * 0.44) * left**1.3
        flame[:, :reach] += 0.2 * bell(y - ey, width * 1.1) * bell(x - ex + width * 0.5, width * 1.5)
    flame *= unit((rows / 2 / detail - np.abs(y)) * 25)
    return grey(core), picture((flame, flame, flame), flame * 0.2)


@kept(6)
def _scars(hull: str, detail: int, harm: int) -> tuple[pygame.Surface, pygame.Surface]:
    """Soot to multiply the hull by, and embers to add to it."""
    cover = _maps(hull, detail)[10]
    down, across = (np.arange(count, dtype=np.float32) / detail for count in cover.shape)
    soot, embers = (blank(*cover.shape[::-1]) for _ in range(2))
    for rows in bands(*cover.shape):
        x, y = across[None, :], down[rows, None]
        wound = sample(noise(5, 1.7, lowest=5), x * 0.55 + seed_of(hull) % 97 / 97, y * 0.7)
        wound += harm / HARM_STEPS * 1.5 - 1.4
        heat = bell(wound - 1.15, 0.13) * ramp(sample(noise(3, 1.2), x, y), -0.6, 1) * cover[rows]
        soot.blit(grey((1 - 0.86 * ramp(wound, -0.3, 1.1)) * (1 - 0.04 * harm)), (0, rows.start))
        shade(embers, rows, (heat * 1.3, heat**2 * 0.62, (heat**2) ** 2 * 0.2))
    return soot, embers


def _ghost(ship: pygame.Surface) -> pygame.Surface:
    """A hologram of the ship, for one that is hidden or not there yet."""
    ghost = ship.copy()
    ghost.blit(tinted(ship, (40, 130, 255)), (0, 0), special_flags=ADD)
    ghost = faded(tinted(ghost, (170, 220, 255)), 0.72)
    lines = blank(*ghost.size, alpha=True)
    lines.fill((255, 255, 255, 255))
    pitch = max(3, ghost.width // 44)
    for x in range(0, ghost.width, pitch):
        lines.fill((110, 110, 110, 110), (x, 0, max(1, pitch // 3), ghost.height))
    ghost.blit(lines, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return ghost


@kept(6)
def wreck(hull: str, color: Rgb, polygon: tuple[Point, ...], origin: Point, detail: int) -> pygame.Surface:
    """A scorched cut-out of a hull, centered on `origin`. Its figures are in ship lengths."""
    half = math.ceil(max(math.hypot(*point) for point in polygon) * detail) + 2
    ship = dressed(Livery(hull, color, HARM_STEPS - 1, engines=False), detail, SUN // RELIGHT * RELIGHT)
    piece, stencil = blank(half * 2, half * 2, alpha=True), blank(half * 2, half * 2, alpha=True)
    corner = (half - ship.width / 2 - origin[0] * detail, half - ship.height / 2 - origin[1] * detail)
    piece.blit(ship, corner, special_flags=pygame.BLEND_RGBA_ADD)
    rng = np.random.default_rng(seed_of(polygon))
    edge: list[Point] = []
    for a, b in pairwise((*polygon, polygon[0])):
        count = 1 + int(math.dist(a, b) * 34)
        edge += [lerp_point(a, b, step / count) for step in range(count)]
    torn = (np.array(edge) * rng.uniform(0.84, 1, (len(edge), 1)) * detail + half).tolist()
    pygame.draw.polygon(stencil, (205, 198, 194, 255), torn)
    pygame.draw.lines(stencil, (70, 50, 44, 255), True, torn, max(1, detail // 50))
    piece.blit(stencil, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    # Metal glows where it tore, which is wherever the cut runs through the hull.
    embers = blank(*piece.size)
    for a, b in pairwise(torn):
        if piece.get_at((int(a[0]), int(a[1]))).a > 200 and (heat := rng.random()) > 0.35:
            pygame.draw.line(embers, (int(255 * heat), int(130 * heat**3), 12), a, b, max(1, detail // 130))
    piece.blit(embers, (0, 0), special_flags=ADD)
    return piece

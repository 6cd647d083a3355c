"""Lit areas, ranges, bands and goals."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

from game.engine.marks import Ring
from game.render.cache import kept
from game.render.colors import ACCENT, WARNING, Rgb, dim
from game.render.easing import heading, turn
from game.render.lattice import spots_in_sight
from game.render.pen import arc_points
from game.render.pixels import ADD, picture, planes, square, unit
from game.render.scene import Scene
from game.render.tags import Caption
from game.space.grid import ROW, Grid, Point, along

# Each kind's color, and its line's strength, width and glow.
RINGS = {
    "move": (ACCENT, 0.85, 2, 0),
    "goal": (WARNING, 0.85, 2, 0),
    "range": ((176, 200, 232), 0.62, 1.5, 0.13),
    "band": ((164, 186, 216), 0.5, 0.8, 0),
}
LIT_BAND = (ACCENT, 0.75, 1.5, 0.2)
# The bearing along which bands are labeled: upright, so that the labels stack without touching.
SPOKE = -90
# A ring of more hexes than this is too large to trace.
MOST_HEXES = 60

Sector = tuple[float, float] | None


def draw_ring(scene: Scene, ring: Ring) -> Caption:
    grid, zoom, scale = scene.battle.grid, scene.zoom, scene.scale
    color, strength, width, glow = LIT_BAND if ring.lit else RINGS[ring.kind]
    x, y = center = scene.pixel_of(ring.center)
    line, reach, filled = dim(color, strength), ring.reach * zoom, ring.kind in ("move", "goal")
    sector = ring.sector if ring.sector and ring.sector[1] < 180 else None
    if grid.kind == "free":
        if filled and reach >= 1:
            scene.stretch(_pool(color, sector), center, reach * 2, ADD, soft=True)
        for angle in () if ring.kind == "band" or reach < 12 * scale else range(0, 360, 15):
            if _within(sector, angle):
                scene.line(along(center, angle, reach), along(center, angle, reach - 5 * scale), line, scale)
        # With no reach at all, it still shows where it is.
        reach = max(reach, 4 * scale)
        rim = _wedge(center, reach, sector) if sector else arc_points(center, reach)
    elif (steps := int(ring.reach + 1e-6)) > MOST_HEXES or zoom < 8 or ring.kind == "band":
        # Bands are plain hexagons, since many traced along hexsides would read as a broken grid.
        first, reach = 30 * (grid.hexes == "flat"), steps * zoom
        rim = [along(center, angle, reach + zoom / 2) for angle in range(first, 391, 60)]
        reach *= 1 if first or ring.kind != "band" else ROW
        if sector:
            rim = _wedge(center, reach + zoom / 2, sector, first)
        if filled:
            scene.wash(rim, dim(color, 0.07))
    else:
        reach = (steps + 0.5) * zoom if grid.hexes == "flat" else (steps * ROW + 0.5) * zoom
        if filled:
            spots = grid.around(ring.center, steps) if steps < 14 else spots_in_sight(scene)
            light_hexes(scene, [s for s in spots if _holds(grid, ring.center, s, steps, sector)], color, 0.11)
        rim = [(x + dx * zoom, y + dy * zoom) for dx, dy in _hex_rim(grid.hexes, steps, sector)]
    for a, b in pairwise(rim if glow else ()):
        scene.bloom(a, b, 11 * scale, color, glow)
    scene.path(rim, line, width * scale)
    if ring.kind == "band":
        # Just inside its ring, on whichever side of the ship has more room.
        spoke = SPOKE if y >= scene.area.centery else -SPOKE
        places = [along(center, spoke + way, reach - scene.type_size(12)) for way in (0, 20, -20, 180)]
    else:
        places = [along(center, angle, reach) for angle in (-90, 90)]
    return ring.label, color, places + rim[:: max(1, len(rim) // 12)], None


def _within(sector: Sector, bearing: float) -> bool:
    return not sector or abs(turn(sector[0], bearing)) <= sector[1] + 0.5


def _holds(grid: Grid, center: Point, spot: Point, steps: int, sector: Sector) -> bool:
    return grid.within(center, spot, steps) and (
        not sector or spot == center or _within(sector, grid.bearing(center, spot))
    )


def _wedge(
    center: Point, reach: float, sector: tuple[float, float], corner: int | None = None
) -> list[Point]:
    """A closed path round part of a circle, or of a hexagon that has a corner at that bearing."""
    start, sweep = sector[0] - sector[1], sector[1] * 2
    if corner is None:
        return [center, *arc_points(center, reach, start, sweep), center]
    angles = [start, *(a for a in range(corner - 720, 900, 60) if start < a < start + sweep), start + sweep]
    rim = [along(center, a, reach * ROW / math.cos(math.radians((a - corner) % 60 - 30))) for a in angles]
    return [center, *rim, center]


@lru_cache(64)
def _hex_rim(hexes: str, steps: int, sector: Sector) -> tuple[Point, ...]:
    """The corners round all hexes within so many steps, as a closed path."""
    grid = Grid.model_construct(kind="hex", hexes=hexes)
    spots = grid.around((0, 0), steps)
    lit = {spot for spot in spots if _holds(grid, (0, 0), spot, steps, sector)}
    sides = grid.around((0, 0), 1)[1:]
    following: dict[Point, Point] = {}
    for q, r in lit:
        for dq, dr in sides:
            if (q + dq, r + dr) not in lit:
                center, out = grid.point((q, r)), heading((0, 0), grid.point((dq, dr)))
                a, b = (along(center, out + way, 0.5 / ROW) for way in (-30, 30))
                following[round(a[0], 3), round(a[1], 3)] = (round(b[0], 3), round(b[1], 3))
    rim = [max(following, key=lambda corner: (math.hypot(*corner), corner))]
    while rim[-1] in following:
        rim.append(following.pop(rim[-1]))
    return tuple(rim)


def light_hexes(scene: Scene, spots: list[Point], color: Rgb, strength: float) -> None:
    cell = _cell(scene.battle.grid.hexes, round(scene.zoom), dim(color, strength))
    half = cell.width / 2 - 0.5
    scene.surface.fblits([(cell, (x - half, y - half)) for x, y in map(scene.pixel_of, spots)], ADD)


@kept(2)
def _cell(hexes: str, px: int, color: Rgb) -> pygame.Surface:
    side = math.ceil(px * 1.16)
    if px > 128:
        return pygame.transform.smoothscale(_cell(hexes, 128, color), (side, side))
    x, y, _ = (abs(axis) * side / px for axis in square(side))
    x, y = (y, x) if hexes == "flat" else (x, y)
    out = np.maximum(x, x * 0.5 + y * ROW)
    return picture(planes(color) * (0.55 + 0.6 * unit(out) ** 8) * unit((0.96 - out) * px / 2))


@kept(4)
def _pool(color: Rgb, sector: Sector) -> pygame.Surface:
    x, y, r = square(256)
    if sector:
        r = r + unit(np.abs((np.degrees(np.arctan2(y, x)) - sector[0] + 180) % 360 - 180) - sector[1]).round()
    return picture(planes(color) * (0.05 + 0.1 * unit(r) ** 8) * unit((1 - r) * 60))

"""What the rules and the interface draw on the map: areas, courses, relations, and the pointer's doings."""

import math
from functools import lru_cache
from itertools import pairwise, repeat

import numpy as np
import pygame

from game.engine.marks import Course, Distance, Link, Ring
from game.render.cache import kept
from game.render.colors import (
    ACCENT,
    BAD,
    GOOD,
    INK,
    MUTED,
    PLATE,
    TONES,
    WARNING,
    WHITE,
    Rgb,
    dim,
    mix,
)
from game.render.easing import ease_out, heading, lerp_point
from game.render.fleet import Fleet
from game.render.flights import Pose
from game.render.lattice import hex_corners, spots_in_sight
from game.render.links import draw_links
from game.render.pen import Pen, arc_points
from game.render.pixels import ADD, blank, picture, planes, square, unit
from game.render.scene import Figure, Scene
from game.render.tags import Caption, place_tag, tag
from game.space.grid import ROW, Grid, Point, along

# Each kind's color, and its line's strength, width and glow.
RINGS = {
    "move": (ACCENT, 0.85, 2, 0),
    "goal": (WARNING, 0.85, 2, 0),
    "range": ((176, 200, 232), 0.62, 1.5, 0.13),
    "band": ((164, 186, 216), 0.62, 0.6, 0),
}
LIT_BAND = (ACCENT, 0.75, 1.5, 0.2)
# The bearing along which bands are labeled: upright, so that the labels stack without touching.
SPOKE = -90
PING_SECONDS = 1.8
# A ring of more hexes than this is too large to trace.
MOST_HEXES = 60


def draw_marks(scene: Scene, fleet: Fleet) -> list[Caption]:
    captions = []
    for mark in sorted(scene.overlay.marks, key=lambda mark: not isinstance(mark, Ring)):
        if isinstance(mark, Ring):
            captions.append(_ring(scene, mark))
        elif isinstance(mark, Course):
            captions.append(_course(scene, mark, fleet))
        elif isinstance(mark, Distance):
            captions.append(_distance(scene, mark))
    return captions + draw_links(scene, [mark for mark in scene.overlay.marks if isinstance(mark, Link)])


def draw_captions(scene: Scene, captions: list[Caption]) -> None:
    for text, color, places in captions:
        if text:
            image = tag(text, scene.type_size(12), color)
            rects = [image.get_rect(center=place) for place in places]
            # Best is a place that is under no panel and over no ship.
            rects.sort(key=lambda rect: (not scene.area.contains(rect), rect.collidelist(scene.hulls) >= 0))
            place_tag(scene, image, [rect.center for rect in rects])


def _ring(scene: Scene, ring: Ring) -> Caption:
    grid, zoom, scale = scene.battle.grid, scene.zoom, scene.scale
    color, strength, width, glow = LIT_BAND if ring.lit else RINGS[ring.kind]
    x, y = center = scene.pixel_of(ring.center)
    line, reach, filled = dim(color, strength), ring.reach * zoom, ring.kind in ("move", "goal")
    if grid.kind == "free":
        if filled:
            scene.stretch(_pool(color), center, reach * 2, ADD, soft=True)
        for angle in () if ring.kind == "band" else range(0, 360, 15):
            scene.line(along(center, angle, reach), along(center, angle, reach - 5 * scale), line, scale)
        rim = arc_points(center, reach)
    elif (steps := int(ring.reach + 1e-6)) > MOST_HEXES or zoom < 8:
        first = 30 * (grid.hexes == "flat")
        rim = [along(center, angle, reach + zoom / 2) for angle in range(first, 391, 60)]
    else:
        reach = (steps + 0.5) * zoom if grid.hexes == "flat" else (steps * ROW + 0.5) * zoom
        if filled:
            spots = grid.around(ring.center, steps) if steps < 14 else spots_in_sight(scene)
            _light_hexes(
                scene, [spot for spot in spots if grid.within(ring.center, spot, steps)], color, 0.11
            )
        rim = [(x + dx * zoom, y + dy * zoom) for dx, dy in _hex_rim(grid.hexes, steps)]
    for a, b in pairwise(rim if glow else ()):
        scene.bloom(a, b, 11 * scale, color, glow)
    scene.path(rim, line, width * scale)
    if ring.kind == "band":
        # Just inside its ring, on whichever side of the ship has more room.
        spoke = SPOKE if y >= scene.area.centery else -SPOKE
        return ring.label, color, [along(center, spoke, reach - scene.type_size(12) * up) for up in (1, 2.6)]
    return ring.label, color, [along(center, angle, reach) for angle in (-90, 90, 0, 180)]


@lru_cache(64)
def _hex_rim(hexes: str, steps: int) -> tuple[Point, ...]:
    """The corners round all hexes within so many steps, as a closed path."""
    grid = Grid.model_construct(kind="hex", hexes=hexes)
    rim = []
    for spot in grid.around((0, 0), steps)[-12 * steps * max(1, steps // 6) :]:
        center = grid.point(spot)
        corners = hex_corners(grid, center, 1)
        for a, b in zip(corners, [*corners[1:], corners[0]], strict=True):
            if not grid.within((0, 0), grid.spot(lerp_point(center, lerp_point(a, b, 0.5), 2)), steps):
                rim.append(a)
    rim.sort(key=lambda corner: heading((0, 0), corner))
    return (*rim, rim[0])


def _light_hexes(scene: Scene, spots: list[Point], color: Rgb, strength: float) -> None:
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
def _pool(color: Rgb) -> pygame.Surface:
    _, _, r = square(256)
    return picture(planes(color) * (0.05 + 0.1 * unit(r) ** 8) * unit((1 - r) * 60))


def _course(scene: Scene, course: Course, fleet: Fleet) -> Caption:
    grid, figure = scene.battle.grid, scene.figures.get(course.ship or "")
    color = ACCENT if course.tone == "plain" else TONES[course.tone]
    start, end = scene.pixel_of(course.start), scene.pixel_of(course.end)
    bearing = heading(start, end) if start != end or not figure else figure.facing
    if grid.kind == "hex":
        _light_hexes(scene, [course.end], color, 0.3)
        corners = hex_corners(grid, end, scene.zoom * 0.95)
        scene.path([*corners, corners[0]], color, 1.5 * scene.scale)
    clear = 0.0
    if figure:
        ghost = Figure(figure.ship, scene.stage)
        scene.pose(ghost, Pose(grid.point(course.end), bearing if course.facing is None else course.facing))
        fleet.put(scene, ghost, ghost.livery._replace(ghost=True))
        clear = ghost.px * 0.55
        scene.taken.append(pygame.Rect(end, (0, 0)).inflate(clear * 1.4, clear * 1.4))
    else:
        scene.dot(start, 3 * scene.scale, color)
    if math.dist(start, end) > clear * 2 + 4:
        a, b = along(start, bearing, clear), along(end, bearing, -clear)
        scene.bloom(a, b, 7 * scene.scale, color, 0.2)
        scene.dashes(a, b, color, 2 * scene.scale, 14 * scene.scale, scene.ambient * 0.8)
        scene.arrowhead(b, bearing, 13 * scene.scale, color)
    gap = max(clear, scene.zoom * 0.55) + scene.type_size(12)
    return course.label, color, [(end[0], end[1] - gap), (end[0], end[1] + gap), lerp_point(start, end, 0.5)]


def _distance(scene: Scene, distance: Distance) -> Caption:
    a, b, scale = scene.pixel_of(distance.start), scene.pixel_of(distance.end), scene.scale
    across = heading(a, b) + 90
    scene.line(a, b, dim(MUTED, 0.7), scale)
    scene.line(along(b, across, 5 * scale), along(b, across, -5 * scale), MUTED, scale)
    return distance.label, INK, [lerp_point(a, b, share) for share in (0.65, 0.5, 0.8, 0.35)]


def draw_pointing(scene: Scene) -> Point | None:
    """Selection, target, hover, waiting pips and pings. Returns where the turning handle is."""
    overlay, scale = scene.overlay, scene.scale
    pulse = 0.8 + 0.2 * math.sin(scene.ambient * 3)
    pip, lefts, tops = _pip(round(22 * scale), dim(WARNING, pulse * 0.6)), [], []
    for figure in scene.seen:
        id, at = figure.ship.id, figure.at
        if id in overlay.selected:
            _brackets(scene, at, figure.reach + 3 * scale, mix(ACCENT, WHITE, 0.5), 2 * scale)
        elif id == overlay.hover:
            _brackets(scene, at, figure.reach + 3 * scale, MUTED, scale)
        if id == overlay.foe:
            reach = figure.reach + 7 * scale
            for quarter in range(4):
                angle = quarter * 90 + scene.ambient * 20
                scene.arc(at, reach, BAD, 2 * scale, angle + 16, 58)
                scene.arrowhead(along(at, angle, reach - 4 * scale), angle + 180, 11 * scale, BAD)
        if id in overlay.waiting:
            out = (figure.px * 0.6 if scene.crowded else figure.reach + 3 * scale) * 0.707 + pip.width / 2
            lefts.append(at[0] - out)
            tops.append(at[1] - out)
    scene.scatter(repeat(pip), lefts, tops, ADD)
    for place, start in overlay.pings:
        if 0 <= (share := (scene.now - start) / PING_SECONDS) < 1:
            at = scene.pixel(place)
            for old in (0.35,) if scene.still else (share * 1.5, share * 1.5 - 0.25, share * 1.5 - 0.5):
                if 0 < old < 1:
                    scene.wave(at, 80 * scale * ease_out(old), GOOD, 1 - old)
            scene.flare(at, 16 * scale, GOOD, 1 if scene.still else 1 - share**3)
    if not (turning := scene.figures.get(overlay.handle or "")):
        return None
    reach = turning.reach + 24 * scale
    handle = along(turning.at, turning.facing, reach)
    scene.arc(turning.at, reach, dim(ACCENT, 0.6), scale, turning.facing - 24, 48)
    for side in (-1, 1):
        end = turning.facing + side * 26
        scene.arrowhead(along(turning.at, end, reach), end + side * 88, 7 * scale, ACCENT)
    scene.dot(handle, 7 * scale, PLATE)
    scene.dot(handle, 7 * scale, ACCENT, 1.5 * scale)
    scene.dot(handle, 2.5 * scale, WHITE)
    scene.taken.append(pygame.Rect(handle, (0, 0)).inflate(16 * scale, 16 * scale))
    return handle


@kept(1)
def _pip(px: int, glow: Rgb) -> pygame.Surface:
    pen = Pen(blank(px, px))
    pen.glow((px / 2, px / 2), px / 2, glow)
    pen.dot((px / 2, px / 2), px * 0.12, WARNING)
    return pen.surface


def _brackets(scene: Scene, at: Point, reach: float, color: Rgb, width: float) -> None:
    reach, width = round(reach * 0.94), max(1, round(width))
    arm, (x, y) = round(min(reach * 0.4, 16 * scene.scale)), (round(at[0]), round(at[1]))
    for left, across in ((x - reach, x - reach), (x + reach - arm, x + reach - width)):
        for top, down in ((y - reach, y - reach), (y + reach - arm, y + reach - width)):
            pygame.draw.rect(scene.surface, color, (left, down, arm, width))
            pygame.draw.rect(scene.surface, color, (across, top, width, arm))

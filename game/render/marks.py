"""What the rules and the interface draw on the map: areas, courses, relations, and the pointer's doings."""

import math
from itertools import repeat

import pygame

from game.engine.marks import Arcs, Course, Distance, Link, Ring, Vector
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
from game.render.lattice import hex_corners
from game.render.links import draw_links
from game.render.pen import Pen
from game.render.pixels import ADD, blank
from game.render.rings import draw_ring, light_hexes
from game.render.scene import Scene
from game.render.tags import Caption, nearest_on, place_tag, tag
from game.render.vectors import draw_arcs, draw_vector
from game.space.grid import Grid, Point, along

PING_SECONDS = 1.8
# In pixels. A longer arrow is quicker drawn than stamped.
_LONGEST_STAMPED = 200


def draw_marks(scene: Scene, fleet: Fleet) -> list[Caption]:
    captions = []
    for mark in sorted(scene.overlay.marks, key=lambda mark: not isinstance(mark, Ring)):
        if isinstance(mark, Ring):
            captions.append(draw_ring(scene, mark))
        elif isinstance(mark, Course):
            captions.append(_course(scene, mark, fleet))
        elif isinstance(mark, Distance):
            captions.append(_distance(scene, mark))
        elif isinstance(mark, Vector):
            captions.append(draw_vector(scene, mark))
        elif isinstance(mark, Arcs):
            draw_arcs(scene, mark)
    return captions + draw_links(scene, [mark for mark in scene.overlay.marks if isinstance(mark, Link)])


def draw_captions(scene: Scene, captions: list[Caption]) -> None:
    for text, color, places, anchor in captions:
        if text:
            image = tag(text, scene.type_size(12), color)
            wide, tall = image.width * 0.6, image.height * 1.1
            nudges = ((0, -tall), (0, tall), (wide, 0), (-wide, 0))
            spare = [(x + dx, y + dy) for x, y in places[:2] for dx, dy in nudges] if anchor else []
            # Best is a place that is under no panel.
            tried = sorted(places + spare, key=lambda at: not scene.area.contains(image.get_rect(center=at)))
            if (
                (rect := place_tag(scene, image, tried))
                and anchor
                and not any(map(rect.collidepoint, places))
            ):
                scene.line(nearest_on(rect, anchor), anchor, color, scene.scale)


def _course(scene: Scene, course: Course, fleet: Fleet) -> Caption:
    grid, figure = scene.battle.grid, scene.figures.get(course.ship or "")
    color = ACCENT if course.tone == "plain" else TONES[course.tone]
    start, end = scene.pixel_of(course.start), scene.pixel_of(course.end)
    bearing = heading(start, end) if start != end or not figure else figure.facing
    if grid.kind == "hex":
        light_hexes(scene, [course.end], color, 0.3)
        if scene.crowded:
            scene.put(_outline(grid, round(scene.zoom * 0.95), color, 1.5 * scene.scale), end)
        else:
            _draw_outline(scene, grid, end, scene.zoom * 0.95, color, 1.5 * scene.scale)
    clear = 0.0
    if figure:
        ghost = figure.ghost
        scene.pose(ghost, Pose(grid.point(course.end), bearing if course.facing is None else course.facing))
        fleet.put(scene, ghost, ghost.livery)
        clear = ghost.px * 0.55
        scene.taken.append(pygame.Rect(end, (0, 0)).inflate(clear * 1.4, clear * 1.4))
    else:
        scene.dot(start, 3 * scene.scale, color)
    if math.dist(start, end) > clear * 2 + 4:
        a, b = along(start, bearing, clear), along(end, bearing, -clear)
        scene.bloom(a, b, 7 * scene.scale, color, 0.2)
        span = (round(b[0] - a[0]), round(b[1] - a[1]))
        if scene.crowded and math.hypot(*span) < _LONGEST_STAMPED:
            # A fleet's moves are a few vectors many times over.
            arrow = _arrow(span, color, scene.scale, round(scene.ambient * 0.8 % 1, 2))
            scene.put(arrow, lerp_point(a, b, 0.5))
        else:
            _draw_arrow(scene, a, b, color, scene.scale, scene.ambient * 0.8)
    gap = max(clear, scene.zoom * 0.55) + scene.type_size(12)
    return (
        course.label,
        color,
        [(end[0], end[1] - gap), (end[0], end[1] + gap), lerp_point(start, end, 0.5)],
        end,
    )


def _stencil(width: float, height: float, color: Rgb) -> Pen:
    """A clear sheet for lines of one color, which are quicker stamped than drawn again."""
    sheet = blank(width, height, alpha=True)
    sheet.fill((*color, 0))
    return Pen(sheet)


def _draw_outline(pen: Pen, grid: Grid, at: Point, px: float, color: Rgb, width: float) -> None:
    corners = hex_corners(grid, at, px)
    pen.path([*corners, corners[0]], color, width)


@kept(1)
def _outline(grid: Grid, px: int, color: Rgb, width: float) -> pygame.Surface:
    half = math.ceil(px * 0.58 + width) + 1
    pen = _stencil(half * 2, half * 2, color)
    _draw_outline(pen, grid, (half, half), px, color, width)
    return pen.surface


def _draw_arrow(pen: Pen, a: Point, b: Point, color: Rgb, scale: float, phase: float) -> None:
    pen.dashes(a, b, color, 2 * scale, 14 * scale, phase)
    pen.arrowhead(b, heading(a, b), 13 * scale, color)


@kept(2)
def _arrow(span: Point, color: Rgb, scale: float, phase: float) -> pygame.Surface:
    pen = _stencil(abs(span[0]) + 28 * scale, abs(span[1]) + 28 * scale, color)
    a, b = (((pen.width + way * span[0]) / 2, (pen.height + way * span[1]) / 2) for way in (-1, 1))
    _draw_arrow(pen, a, b, color, scale, phase)
    return pen.surface


def _distance(scene: Scene, distance: Distance) -> Caption:
    a, b, scale = scene.pixel_of(distance.start), scene.pixel_of(distance.end), scene.scale
    across = heading(a, b) + 90
    scene.line(a, b, dim(MUTED, 0.7), scale)
    scene.line(along(b, across, 5 * scale), along(b, across, -5 * scale), MUTED, scale)
    return (
        distance.label,
        INK,
        [lerp_point(a, b, share) for share in (0.65, 0.5, 0.8, 0.35)],
        lerp_point(a, b, 0.65),
    )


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
    scene.brackets(at, reach * 0.94, min(reach * 0.38, 16 * scene.scale), color, width)

"""Vector movement: counters, firing arcs, what lies in the way, and salvos in flight."""

import math
from collections import defaultdict

import numpy as np
import pygame

from game.engine.battle import Salvo
from game.engine.events import Beam
from game.engine.marks import Arcs, Obstacle, Vector
from game.render.cache import kept
from game.render.colors import ACCENT, FIRE, MUTED, PLATE, WARNING, WHITE, Rgb, dim, mix, vivid
from game.render.easing import heading, offset
from game.render.pixels import ADD, picture, planes, ramp, square, unit
from game.render.portraits import badge
from game.render.scene import Scene, side_color
from game.render.tags import Caption
from game.space.grid import Point, along

ARC_HEXES = 3
# A salvo's counter, and one of the missiles on it, for a counter of radius 1.
COUNTER = ((1.3, 0), (0.35, 0.95), (-1, 0.95), (-1, -0.95), (0.35, -0.95))
MISSILE = ((0.55, 0), (0.3, 0.11), (-0.3, 0.11), (-0.5, 0.22), (-0.5, -0.22), (-0.3, -0.11), (0.3, -0.11))


def _round_about(at: Point, gap: float) -> list[Point]:
    return [(at[0] + x * gap, at[1] + y * gap) for x, y in ((0, -1), (0, 1), (1.6, 0), (-1.6, 0), (0, -2))]


def draw_vector(scene: Scene, vector: Vector) -> Caption:
    scale, side = scene.scale, scene.battle.sides.get(vector.side)
    color = vivid(side_color(scene.battle, vector.side))
    start, end, reach = scene.pixel_of(vector.start), scene.pixel_of(vector.end), 7 * scale
    course, gap = heading(start, end), math.dist(start, end)
    tip = along(end, course, -min(reach, gap))
    if vector.label:
        scene.dashes(start, tip, dim(color, 0.7), scale, 6 * scale)
        scene.dot(end, reach * 0.75, color, scale)
    else:
        scene.line(start, tip, dim(color, 0.6), scale)
        if gap > reach * 5 and not scene.crowded:
            scene.chevron(along(tip, course, -3 * scale), course, 6 * scale, color, scale)
        scene.dot(end, reach, color, scale)
        scene.put(badge(side.badge if side else "circle", color, round(7 * scale)), end)
    if not scene.crowded and scene.sees(end, reach):
        scene.taken.append(pygame.Rect(end, (0, 0)).inflate(reach * 2, reach * 2))
    return vector.label, color, _round_about(end, reach + scene.type_size(12)), end


def draw_arcs(scene: Scene, arcs: Arcs) -> None:
    center, scale, half = scene.pixel_of(arcs.center), scene.scale, arcs.ends / 2
    reach = min(max(ARC_HEXES * scene.zoom, 60 * scale), 240 * scale)
    scene.stretch(_fans(round(arcs.facing) % 360, round(half)), center, reach * 2, ADD, soft=True)
    for turn, color in ((0, ACCENT), (180, WARNING)):
        middle = arcs.facing + turn
        scene.arc(center, reach, dim(color, 0.5), scale, middle - half, arcs.ends)
        scene.arc(center, reach, dim(MUTED, 0.42), scale, middle + half + 4, max(172 - arcs.ends, 0))
        for edge in (middle - half, middle + half):
            scene.line(
                along(center, edge, reach * 0.25), along(center, edge, reach * 1.04), dim(color, 0.45), scale
            )
    # One chevron ahead and two bars astern tell the ends apart without color.
    scene.chevron(along(center, arcs.facing, reach + 8 * scale), arcs.facing, 8 * scale, ACCENT, scale)
    scene.arc(center, reach + 4 * scale, dim(WARNING, 0.5), scale, arcs.facing + 174, 12)


@kept(2)
def _fans(facing: int, half: int) -> pygame.Surface:
    x, y, r = square(192)
    off = np.abs((np.degrees(np.arctan2(y, x)) - facing + 180) % 360 - 180)
    light = planes(ACCENT) * unit(half - off + 0.5) + planes(WARNING) * unit(off - 179.5 + half) * 0.6
    return picture(light * ramp(r, 0.15, 1.1) * unit((1 - r) * 60) * 0.11)


def draw_obstacle(scene: Scene, obstacle: Obstacle) -> Caption:
    at, size = scene.pixel(obstacle.at), 11 * scene.scale
    if scene.sees(at, size):
        corners = [along(at, angle, size) for angle in (-90, 30, 150, -90)]
        scene.glow(at, size * 2.6, WARNING, 0.4)
        scene.polygon(corners, PLATE)
        scene.path(corners, WARNING, 1.5 * scene.scale)
        scene.line(along(at, -90, size * 0.42), at, WHITE, 2 * scene.scale)
        scene.dot(along(at, 90, size * 0.25), 1.1 * scene.scale, WHITE)
        scene.taken.append(pygame.Rect(at, (0, 0)).inflate(size * 1.8, size * 1.8))
    return obstacle.label, WARNING, _round_about(at, size + scene.type_size(12)), at


def draw_salvos(scene: Scene) -> list[Caption]:
    if not scene.battle.salvos:
        return []
    grid, stage, size = scene.battle.grid, scene.stage, 12 * scene.scale
    stacks: defaultdict[Point, list[tuple[Salvo, Point]]] = defaultdict(list)
    # One that is making its run is drawn as missiles.
    running = {(show.what.origin, show.what.target) for show in stage.shows if type(show.what) is Beam}
    for salvo in scene.battle.salvos.values():
        if (salvo.at, salvo.target) in running:
            continue
        glide = stage.glides.get(salvo.id)
        x, y = glide.pose(stage.time).at if glide else grid.point(salvo.at)
        stacks[round(x, 1), round(y, 1)].append((salvo, scene.pixel((x, y))))
    captions: list[Caption] = []
    for stack in stacks.values():
        for index, (salvo, spot) in enumerate(stack):
            color, (dx, dy) = vivid(side_color(scene.battle, salvo.side)), grid.point(salvo.vector)
            end, course = (spot[0] + dx * scene.zoom, spot[1] + dy * scene.zoom), heading((0, 0), (dx, dy))
            # Those that share a spot stand in a column, so that each count is beside its own counter.
            x, y = at = (spot[0], spot[1] + (index - (len(stack) - 1) / 2) * size * 2.6)
            if dx or dy:
                scene.dashes(at, end, dim(color, 0.55), scene.scale, 5 * scene.scale)
                scene.chevron(end, course, 6 * scene.scale, color, scene.scale)
            if scene.sees(at, size):
                _counter(scene, at, course, size, color, salvo.count)
                gap = size * 1.3 + scene.type_size(12) * (0.8 + 0.3 * len(str(salvo.count)))
                places = [(x - math.copysign(gap, dx), y), (x + math.copysign(gap, dx), y)]
                captions.append((f"×{salvo.count}", color, places + _round_about(at, gap)[:2], at))
    return captions


def _counter(scene: Scene, at: Point, course: float, size: float, color: Rgb, count: int) -> None:
    rim = [offset(at, corner, course, size) for corner in COUNTER]
    scene.polygon(rim, mix(PLATE, color, 0.16))
    scene.path([*rim, rim[0]], color, scene.scale)
    for place in (((0.1, 0),), ((0, -0.4), (0, 0.4)), ((0.4, 0), (-0.15, -0.52), (-0.15, 0.52)))[
        min(max(count, 1), 3) - 1
    ]:
        middle = offset(at, place, course, size)
        scene.glow(along(middle, course, -size * 0.65), size * 0.4, FIRE, 0.8)
        scene.polygon(
            [offset(middle, corner, course, size * 0.8) for corner in MISSILE], mix(color, WHITE, 0.7)
        )
    scene.taken.append(pygame.Rect(at, (0, 0)).inflate(size * 2, size * 2))

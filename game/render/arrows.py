"""Arrows at the edge, to the ships and goals that are out of sight."""

import math
from collections import defaultdict

import pygame

from game.engine.marks import Ring
from game.render.colors import INK, WARNING
from game.render.easing import heading
from game.render.portraits import badge
from game.render.scene import Figure, Scene
from game.render.tags import nearest_on, place_tag, tag
from game.render.text import label
from game.space.grid import Point, along


def _edge(area: pygame.Rect, course: float) -> Point:
    dx, dy = along((0, 0), course, 1)
    reach = min((area.width / 2 - 6) / max(abs(dx), 1e-6), (area.height / 2 - 6) / max(abs(dy), 1e-6))
    return along(area.center, course, reach)


def _point_to_goals(scene: Scene, size: float) -> list[pygame.Rect]:
    used = []
    for ring in scene.overlay.marks:
        if isinstance(ring, Ring) and ring.kind == "goal":
            at = scene.pixel_of(ring.center)
            if math.dist(at, nearest_on(scene.area, at)) > ring.reach * scene.zoom:
                tip = _edge(scene.area, course := heading(scene.area.center, at))
                x, y = middle = along(tip, course, -size * 1.75)
                scene.arrowhead(tip, course, size * 1.1, WARNING)
                scene.dot(middle, size * 0.55, WARNING, 1.5 * scene.scale)
                scene.dot(middle, size * 0.16, WARNING)
                used.append(pygame.Rect(middle, (0, 0)).inflate(size * 1.2, size * 1.2))
                scene.taken.append(used[-1])
                if ring.label:
                    image = tag(ring.label, scene.type_size(11), WARNING)
                    wide, tall = image.width / 2 + size, image.height / 2 + size
                    places = (x - wide, y), (x + wide, y), (x, y - tall), (x, y + tall)
                    rects = [image.get_rect(center=place) for place in places]
                    rects.sort(key=lambda rect: math.dist(rect.center, scene.area.center))
                    place_tag(scene, image, [rect.clamp(scene.area).center for rect in rects])
    return used


def draw_edge_arrows(scene: Scene) -> None:
    """An arrow for each side in each direction that has ships out of sight, with their number."""
    area, size = scene.area, max(13 * scene.scale, scene.type_size(11))
    (cx, cy), (left, top), (right, bottom) = area.center, area.topleft, area.bottomright
    sectors = 12 if scene.crowded else 24
    groups: defaultdict[tuple[int, str], list[Figure]] = defaultdict(list)
    for figure in scene.figures.values():
        (x, y), peeping = figure.at, figure.px * 0.3
        if not (left - peeping < x < right + peeping and top - peeping < y < bottom + peeping):
            groups[
                int(math.atan2(y - cy, x - cx) * sectors / math.tau + sectors + 0.5) % sectors,
                figure.ship.side,
            ].append(figure)
    used = _point_to_goals(scene, size)
    for group in groups.values():
        figure = group[0]
        for nudge in (0, 3, -3, 6, -6):
            course = heading((cx, cy), figure.at) + nudge
            tip = _edge(area, course)
            mark = badge(figure.badge, figure.color, round(size * 0.85))
            rect = mark.get_rect(center=along(tip, course, -size * 1.75))
            if rect.inflate(size, size).collidelist(used) < 0:
                used.append(rect)
                scene.taken.append(rect)
                scene.arrowhead(tip, course, size, figure.color)
                scene.surface.blit(mark, rect)
                if len(group) > 1:
                    number = label(str(len(group)), "display", scene.type_size(11), INK)
                    place_tag(scene, number, [along(rect.center, course, -size * 0.9 - number.width / 2)])
                break

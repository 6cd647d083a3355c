"""The locations that can be picked on a foe's hull."""

import math
from itertools import combinations

import pygame

from game.render.colors import BAD, INK, MUTED, PLATE, WARNING, WHITE, dim
from game.render.easing import heading, offset
from game.render.scene import Figure, Scene
from game.render.tags import place_tag, tag
from game.space.grid import Point, along

# In pixels at scale 1: a reticle's radius, and the least distance between two.
RETICLE, APART = 8, 24
COLORS = {"open": WARNING, "chosen": BAD, "out": dim(MUTED, 0.8)}


def draw_targets(scene: Scene) -> dict[str, Point]:
    """Returns where each reticle went."""
    overlay, scale = scene.overlay, scene.scale
    if not overlay.targets or not (foe := scene.figures.get(overlay.foe or "")) or not foe.shown:
        return {}
    anchors = [offset(foe.at, spot.at, foe.facing, foe.px) for spot in overlay.targets]
    places = anchors
    if any(math.dist(a, b) < APART * scale for a, b in combinations(anchors, 2)):
        places = _fanned(foe, anchors, scale)
        for spot, anchor, place in zip(overlay.targets, anchors, places, strict=True):
            keen = spot.state == "chosen" or spot.name == overlay.hover_target
            scene.line(anchor, place, dim(COLORS[spot.state], 1 if keen else 0.5), scale)
            scene.dot(anchor, 1.6 * scale, COLORS[spot.state])
    for spot, place in zip(overlay.targets, places, strict=True):
        _reticle(scene, place, spot.state, spot.name == overlay.hover_target)
    found = {spot.name: place for spot, place in zip(overlay.targets, places, strict=True)}
    if (name := overlay.hover_target) and (at := found.get(name)):
        image = tag(name, scene.type_size(13), INK, stressed=True)
        rect = image.get_rect()
        course = heading(foe.at, at) if places is not anchors else -90
        gap = RETICLE * 2 * scale
        ways = [along((0, 0), course + turn, 1) for turn in (0, 40, -40, 90, -90, 180)]
        centers = [(at[0] + x * (gap + rect.w / 2), at[1] + y * (gap + rect.h / 2)) for x, y in ways]
        if not place_tag(scene, image, centers):
            scene.put(image, centers[0])
    return found


def _fanned(foe: Figure, anchors: list[Point], scale: float) -> list[Point]:
    """Even places round the ship, in the anchors' order and as near to their bearings as can be."""
    count = len(anchors)
    reach = max(foe.reach + APART * scale, count * APART * scale / 5.6)
    bearings = [heading(foe.at, anchor) for anchor in anchors]
    order = sorted(range(count), key=bearings.__getitem__)
    first = sum(bearings) / count - 180 * (count - 1) / count
    return [along(foe.at, first + 360 * order.index(index) / count, reach) for index in range(count)]


def _reticle(scene: Scene, at: Point, state: str, hovered: bool) -> None:
    scale = scene.scale
    reach, color = RETICLE * scale * (1.2 if hovered else 1), WHITE if hovered else COLORS[state]
    scene.dot(at, reach, PLATE, 3.5 * scale)
    if state == "chosen":
        scene.glow(at, reach * 3, BAD, 0.6)
    scene.dot(at, reach - scale, color, 1.5 * scale)
    if state == "out":
        for angle in (45, 135):
            scene.line(along(at, angle, reach - scale), along(at, angle, scale - reach), color, scale)
    else:
        for angle in range(0, 360, 90):
            scene.line(along(at, angle, reach * 0.6), along(at, angle, reach * 1.3), color, scale)
        scene.dot(at, (3.2 if state == "chosen" else 1.2) * scale, color)
    scene.taken.append(pygame.Rect(at, (0, 0)).inflate(reach * 2, reach * 2))

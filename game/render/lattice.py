"""The faint grid, and its coordinates."""

import math
from functools import lru_cache

import pygame

from game.render.cache import kept
from game.render.colors import Rgb, dim
from game.render.easing import clamp, lerp_point
from game.render.pixels import ADD, blank
from game.render.scene import Scene
from game.render.text import label
from game.space.grid import ROW, Grid, Point, Spot, along

LINE = (14, 23, 33)
CORNER = (30, 47, 64)
COORDINATE = (78, 98, 124)


def hex_corners(grid: Grid, center: Point, width: float) -> list[Point]:
    first = 30 if grid.hexes == "pointy" else 0
    return [along(center, first + 60 * corner, width / ROW / 2) for corner in range(6)]


def spots_in_sight(scene: Scene) -> list[Spot]:
    """Every hex that shows."""
    grid, (left, top) = scene.battle.grid, scene.camera.to_plane((0, 0))
    right, bottom = scene.camera.to_plane((scene.width, scene.height))
    if flat := grid.hexes == "flat":
        left, top, right, bottom = top, left, bottom, right
    return [
        (r, q) if flat else (q, r)
        for r in range(math.floor(top / ROW), math.ceil(bottom / ROW) + 1)
        for q in range(math.floor(left - r / 2), math.ceil(right - r / 2) + 1)
    ]


def draw_lattice(scene: Scene, coordinates: bool) -> None:
    if scene.battle.grid.kind == "free":
        _crosses(scene)
        return
    if (strength := clamp((scene.zoom / scene.scale - 11) / 26)) > 0:
        _hexes(scene, strength)
    px = scene.type_size(10)
    if coordinates and scene.zoom >= px * 5.2:
        labels = []
        for q, r in spots_in_sight(scene):
            image = label(f"{q}, {r}".replace("-", "−"), "body", px, COORDINATE)
            x, y = scene.pixel_of((q, r))
            labels.append((image, (x - image.width / 2, y - scene.zoom * 0.44)))
        scene.surface.fblits(labels)


def _hexes(scene: Scene, strength: float) -> None:
    """Every row of hexes is the same strip, so one is drawn and stamped."""
    zoom, flat = scene.zoom, scene.battle.grid.hexes == "flat"
    (x, y), (length, depth) = scene.pixel((0, 0)), scene.surface.size
    if flat:
        x, y, length, depth = y, x, depth, length
    strip = _strip(zoom, length, flat, max(1, round(scene.scale * 0.8)), round(strength, 1))
    stamps = []
    for row in range(math.floor(-y / zoom / ROW), math.ceil((depth - y) / zoom / ROW) + 2):
        corner = (
            round((x + row * zoom / 2) % zoom - zoom * 2),
            round(y + (row * ROW - 0.5 / ROW) * zoom) - 2,
        )
        stamps.append((strip, corner[::-1] if flat else corner))
    scene.surface.fblits(stamps, ADD)


@lru_cache(2)
def _strip(zoom: float, length: int, flat: bool, width: int, strength: float) -> pygame.Surface:
    cell, side = blank(zoom + 4, zoom * ROW + 5), zoom / ROW / 2
    left, top, right = (2, 2 + side / 2), (2 + zoom / 2, 2), (2 + zoom, 2 + side / 2)
    for a, b in ((left, top), (top, right), (left, (2, 2 + side * 1.5))):
        pygame.draw.aaline(cell, dim(LINE, strength), a, b, width)
        # Brighter corners let the lines between them stay faint.
        for end, other in ((a, b), (b, a)):
            pygame.draw.aaline(cell, dim(CORNER, strength), end, lerp_point(end, other, 0.13), width)
    size = (length + math.ceil(zoom * 2), cell.height)
    places = [(round((step - 0.5) * zoom) - 2, 0) for step in range(int(size[0] / zoom) + 2)]
    if flat:
        cell = pygame.transform.flip(pygame.transform.rotate(cell, 90), False, True)
        size, places = size[::-1], [(y, x) for x, y in places]
    strip = blank(*size)
    strip.fblits([(cell, place) for place in places], pygame.BLEND_RGB_MAX)
    return strip


def _crosses(scene: Scene) -> None:
    """A dot at every hex width and a cross at every fifth, or at their multiples when zoomed out."""
    pitch = scene.zoom
    while pitch < 34 * scene.scale:
        pitch *= 5
    x, y = scene.pixel((0, 0))
    size = max(1, round(scene.scale))
    dot, cross = _cross(size, size, (40, 58, 78)), _cross(5 * size, size, (44, 66, 90))
    columns = range(math.floor(-x / pitch), math.ceil((scene.width - x) / pitch) + 1)
    rows = range(math.floor(-y / pitch), math.ceil((scene.height - y) / pitch) + 1)
    x, y = x - dot.width / 2, y - dot.height / 2
    marks = [
        (dot if i % 5 or j % 5 else cross, (x + i * pitch, y + j * pitch)) for i in columns for j in rows
    ]
    scene.surface.fblits(marks, ADD)


@kept(1)
def _cross(arm: int, width: int, color: Rgb) -> pygame.Surface:
    image, middle = blank(11 * width, 11 * width), 5 * width
    image.fill(color, (middle - arm, middle, 2 * arm + width, width))
    image.fill(color, (middle, middle - arm, width, 2 * arm + width))
    return image

"""Fields and wreckage."""

import math
from collections.abc import Callable
from functools import lru_cache
from operator import add
from random import Random

import numpy as np
import pygame

from game.engine.battle import Field, Piece
from game.engine.ship import Ship
from game.render.blasts import chances, put_scrap
from game.render.cache import kept
from game.render.cargo import spilled
from game.render.colors import FIRE, Rgb, dim
from game.render.easing import heading, lerp, lerp_point, seed_of
from game.render.hull_art import RELIGHT, SUN, Livery, Sprite, detail_for, turned, wreck
from game.render.pen import Pen
from game.render.pixels import (
    ADD,
    OVER,
    Array,
    blank,
    faded,
    graded,
    level_for,
    noise,
    picture,
    planes,
    ramp,
    sample,
    square,
    stepped,
    unit,
)
from game.render.planets import ROCK_SHAPES, rock
from game.render.scene import Scene, trim_color
from game.render.tags import place_tag, tag
from game.space.grid import Point, along

EDGES = {
    "asteroids": (176, 150, 112),
    "debris": (186, 128, 104),
    "nebula": (226, 140, 200),
    "cargo": (150, 190, 210),
    "rock": (176, 160, 140),
}
# Rocks to the square hex width, and the most in one field.
ROCKS = {"sparse": 2.2, "dense": 4.5, "packed": 8}
MOST_ROCKS = 700
MOST_REMAINS = 60
HAZE = {"sparse": 0.6, "dense": 0.8, "packed": 1.0}
CLOUD = ((0, 0, 0), (58, 16, 80), (132, 38, 122), (214, 92, 140), (255, 196, 178))
SCRAP = Livery("bulwark", (150, 130, 116))

# A field's discs, measured from its first.
Discs = tuple[Point, ...]


def _layout(scene: Scene, field: Field) -> tuple[Point, Discs, float]:
    """The pixel of a field's first disc, its discs, and how far it has faded in."""
    grid, (before, share) = scene.battle.grid, scene.stage.drifting
    points = [grid.point(spot) for spot in field.spots]
    x, y = first = points[0]
    discs = tuple((round(px - x, 3), round(py - y, 3)) for px, py in points)
    if share < 1 and (old := before.fields.get(field.id)) and old.spots:
        return scene.pixel(lerp_point(grid.point(old.spots[0]), first, share)), discs, 1
    return scene.pixel(first), discs, share


def draw_fields(scene: Scene, draw_world: Callable[[int, Point, float], None]) -> None:
    for field in scene.battle.fields.values():
        if not field.spots:
            continue
        (x, y), discs, arrived = _layout(scene, field)
        zoom, seed = scene.zoom, seed_of(field.id)
        (cx, cy), half = _square_round(discs, field.reach)
        middle, edge = (
            (x + cx * zoom, y + cy * zoom),
            (discs, field.reach, level_for(zoom / scene.scale, 4, 256)),
        )
        dx, dy = (part * zoom for part in scene.battle.grid.point(field.drift))
        if (dx or dy) and scene.sees((middle[0] + dx, middle[1] + dy), half * zoom):
            _outline(scene, _edge(*edge), (x + dx, y + dy), dim(EDGES[field.kind], 0.42 * arrived))
        if not scene.sees(middle, half * zoom):
            continue
        if field.kind == "rock":
            if field.planet:
                for dx, dy in discs:
                    draw_world(seed_of(field.name), (x + dx * zoom, y + dy * zoom), field.reach * 2 * zoom)
            else:
                _boulders(scene, field, (x, y), discs)
            continue
        haze = _haze(field.kind, discs, field.reach, seed, round(HAZE[field.density] * arrived, 1))
        scene.stretch(haze, middle, half * 2 * zoom, OVER if field.kind == "nebula" else ADD, soft=True)
        _outline(scene, _edge(*edge), (x, y), dim(EDGES[field.kind], 0.62 * arrived))
        if field.kind == "cargo":
            rocks = _scatter(discs, field.reach, ROCKS[field.density] * 2, seed).copy()
            # Thrown out from the middle, some faster than others. No crate is the size of a boulder.
            flown = 1 - (1 - arrived) ** (1.6 + rocks[4])
            rocks[0], rocks[1] = cx + (rocks[0] - cx) * flown, cy + (rocks[1] - cy) * flown
            rocks[2] = 0.1 + rocks[2] ** 0.5 * 0.3
            _rocks(scene, field, (x, y), rocks, min(1, arrived * 4 + 0.3))
        elif field.kind != "nebula":
            _rocks(scene, field, (x, y), _scatter(discs, field.reach, ROCKS[field.density], seed), arrived)


def _boulders(scene: Scene, field: Field, first: Point, discs: Discs) -> None:
    """Solid rocks. Each picture is drawn large enough for its stone to fill the disc that blocks things."""
    px = field.reach * scene.zoom * 2 / 0.76
    for number, (dx, dy) in enumerate(discs):
        at = (first[0] + dx * scene.zoom, first[1] + dy * scene.zoom)
        if scene.sees(at, px / 2):
            shape = (seed_of(field.id) + number % 3) % ROCK_SHAPES
            scene.stretch(rock(shape, level_for(px, 24, 384), round(SUN), False), at, px, OVER)


def _outline(scene: Scene, edge: Array, first: Point, color: Rgb) -> None:
    if max(color) < 20:
        return
    dashes, width = edge * scene.zoom + np.array(first), max(1, round(scene.scale))
    seen = (dashes[:, 0] > 0).all(axis=1) & (dashes[:, 0] < scene.surface.size).all(axis=1)
    for a, b in dashes[seen].tolist():
        pygame.draw.aaline(scene.surface, color, a, b, width)


def _rocks(scene: Scene, field: Field, first: Point, rocks: Array, arrived: float) -> None:
    dx, dy, size, shape, spin = rocks
    x, y, px = first[0] + dx * scene.zoom, first[1] + dy * scene.zoom, size * scene.zoom * arrived + 1e-6
    seen = (px >= 2.5) & (x > -px) & (x < scene.width + px) & (y > -px) & (y < scene.height + px)
    # The smaller a rock, the fewer sizes and angles it needs. Pebbles do not tumble.
    sizes, step = np.where(px < 24, 5, 9), np.where(px > 40, 2, np.where(px > 12, 6, 90))
    angle = np.round((spin * 700 + scene.ambient * spin * 9 / (0.3 + size) * (px > 12)) / step) * step % 360
    px = np.round(2 ** (np.round(np.log2(px) * sizes) / sizes))
    forms, widths, facings = np.stack([shape, px, angle])[:, seen].astype(int).tolist()
    xs, ys = x[seen].astype(int).tolist(), y[seen].astype(int).tolist()
    if field.kind == "debris":
        for left, top, form, width, facing in zip(xs, ys, forms, widths, facings, strict=True):
            put_scrap(scene, SCRAP, form, (left, top), width * 1.1, facing)
    elif forms:
        sprite = spilled if field.kind == "cargo" else _tumbled
        images, lefts, tops = zip(*map(sprite, forms, widths, facings), strict=True)
        scene.scatter(images, map(add, xs, lefts), map(add, ys, tops), OVER)


def name_fields(scene: Scene) -> None:
    """Each field's name at its top edge, and an arrow for its drift."""
    for field in scene.battle.fields.values():
        if not field.spots or field.reach * scene.zoom * len(field.spots) ** 0.5 < 36 * scene.scale:
            continue
        (x, y), discs, arrived = _layout(scene, field)
        # A wreck is not named until its ship has blown up.
        if arrived < 0.5:
            continue
        color, reach = EDGES[field.kind], field.reach * scene.zoom
        centers = [(x + dx * scene.zoom, y + dy * scene.zoom) for dx, dy in discs]
        if any(drift := scene.battle.grid.point(field.drift)):
            course = heading((0, 0), drift)
            start = along(max(centers, key=lambda c: c[0] * drift[0] + c[1] * drift[1]), course, reach)
            tip = along(start, course, max(math.hypot(*drift) * scene.zoom, 16 * scene.scale))
            scene.dashes(start, tip, dim(color, 0.7), scene.scale, 7 * scene.scale)
            scene.arrowhead(tip, course, 11 * scene.scale, color)
        words = field.name if field.density == "sparse" else f"{field.name} · {field.density}"
        image = tag(words.upper(), scene.type_size(11), color)
        top, bottom = min(centers, key=lambda c: c[1]), max(centers, key=lambda c: c[1])
        places = [along(top, angle, reach) for angle in (-90, -130, -50)]
        place_tag(scene, image, [places[0], along(bottom, 90, reach), *places[1:]])


def _square_round(discs: Discs, reach: float) -> tuple[Point, float]:
    xs, ys = zip(*discs, strict=True)
    half = max(max(xs) - min(xs), max(ys) - min(ys)) / 2 + reach * 1.12
    return ((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2), half


@kept(4, dear=True)
def _haze(kind: str, discs: Discs, reach: float, seed: int, strength: float) -> pygame.Surface:
    (cx, cy), half = _square_round(discs, reach)
    x, y, _ = (axis * half for axis in square(384 if kind == "nebula" else 128))
    nearest = (
        np.sqrt(np.minimum.reduce([(x + cx - dx) ** 2 + (y + cy - dy) ** 2 for dx, dy in discs])) / reach
    )
    swirl = sample(noise(41, 2.5), x * 0.07 + seed % 53 / 53, y * 0.07)
    gas = sample(noise(11, 1.75, 512, 3), x * 0.05 + swirl * 0.03, y * 0.05 - swirl * 0.025 + seed % 59 / 59)
    within = unit((1.12 - nearest) * 8) * strength
    if kind != "nebula":
        return picture(
            planes(EDGES[kind])
            * unit(0.55 + gas * 0.22)
            * ramp(nearest - gas * 0.06, 1.08, 0.6)
            * within
            * 0.19
        )
    # Glowing gas, veined with bright filaments, that hides the stars: the backdrop's is dim and clear.
    u, v = x * 0.06 + swirl * 0.035 + gas * 0.005, y * 0.06 - swirl * 0.03
    veins = sum(
        np.exp(-np.abs(sample(noise(32, 2.5, lowest=9), u * size, v * size) + gas * 0.3) * 2.6) * weight
        for size, weight in ((0.8, 0.62), (1.9, 0.38))
    )
    density = ramp(1 - nearest + gas * 0.075 + swirl * 0.03, -0.16, 0.3) * unit(within * 1.2)
    glow = unit(0.42 + gas * 0.2)
    color = graded(density * (0.16 + glow * 0.42 + veins * glow * 0.62), CLOUD)
    color += planes((0, 66, 84)) * ramp(swirl, -0.2, 1.6) * density * (0.4 + veins)
    return picture(color, density * 0.8)


@lru_cache(256)
def _edge(discs: Discs, reach: float, zoom: int) -> Array:
    """Dashes round the outside of the discs."""
    count = min(max(12, int(reach * zoom * 0.4)), 720)
    dashes = []
    for disc in discs:
        near = [other for other in discs if 0 < math.dist(disc, other) < reach * 2]
        for step in range(count):
            ends = along(disc, step * 360 / count, reach), along(disc, (step + 0.5) * 360 / count, reach)
            if all(math.dist(ends[0], other) >= reach for other in near):
                dashes.append(ends)
    return np.array(dashes)


@lru_cache(128)
def _scatter(discs: Discs, reach: float, density: float, seed: int) -> Array:
    """Each rock's x, y, size, shape and spin, the largest first."""
    rng, rocks = Random(seed), []
    wanted = math.pi * reach * reach * density
    count = min(wanted, MOST_ROCKS * 2 / (len(discs) + 1))
    for index, disc in enumerate(discs):
        near = [other for other in discs[:index] if math.dist(disc, other) < reach * 2]
        for step in range(math.ceil(count)):
            size = (0.1 + 0.68 * rng.random() ** 4) * (wanted / count) ** 0.35
            # A jostled sunflower spreads them evenly, with few on top of each other.
            far = math.sqrt((step + rng.random()) / math.ceil(count)) * (reach - size * 0.4)
            at = along(disc, step * 137.5 + rng.uniform(-16, 16), far)
            if all(math.dist(at, other) >= reach for other in near):
                rocks.append((*at, size, rng.randrange(ROCK_SHAPES), rng.uniform(-1, 1)))
    return np.array(sorted(rocks, key=lambda rock: -rock[2])).T


@kept(12)
def _tumbled(shape: int, px: int, angle: int) -> Sprite:
    detail = level_for(px, 12, 192)
    lit = rock(shape, detail, round((SUN - angle) / RELIGHT) * RELIGHT % 360)
    return turned(lit, angle, px / detail).trimmed()


def draw_remains(scene: Scene, fallen: list[Ship]) -> None:
    """A few scraps where each small craft died."""
    for ship in () if scene.crowded else fallen[:MOST_REMAINS]:
        at, px = scene.pixel_of(ship.at), stepped(ship.length * scene.zoom, 8)
        if 16 <= px <= 400 and not ship.hidden and scene.sees(at, px):
            livery = Livery(ship.hull, trim_color(scene.battle, ship))
            scene.put(_remains(livery, seed_of(ship.id) % 6, px), at, OVER)


@kept(3)
def _remains(livery: Livery, seed: int, px: int) -> pygame.Surface:
    pen = Pen(blank(px * 1.4, px * 1.4, alpha=True))
    for index, (angle, far, spin) in enumerate(chances(seed, 9)):
        at = along((px * 0.7, px * 0.7), index * 137 + angle * 60, px * (0.16 + index * 0.04 + far * 0.14))
        put_scrap(pen, livery, index + seed, at, px * (0.34 - index * 0.025), spin * 360)
    return pen.surface


def draw_pieces(scene: Scene) -> None:
    before, share = scene.stage.drifting
    pieces = scene.battle.pieces
    for piece in pieces.values():
        if share >= 1:
            _piece(scene, piece, piece.at, piece.angle, 1)
        elif old := before.pieces.get(piece.id):
            _piece(scene, piece, lerp_point(old.at, piece.at, share), lerp(old.angle, piece.angle, share), 1)
        else:
            _piece(scene, piece, piece.at, piece.angle, share)
    if share < 1:
        for piece in before.pieces.values():
            if piece.id not in pieces:
                _piece(scene, piece, piece.at, piece.angle, 1 - share)


def _piece(scene: Scene, piece: Piece, point: Point, angle: float, strength: float) -> None:
    at, px, seed = scene.pixel(point), stepped(piece.length * scene.zoom, 20), seed_of(piece.id)
    if px < 8 or piece.hull == "planet" or not scene.sees(at, px):
        return
    angle += 9 * math.sin(scene.ambient * (0.25 + seed % 7 * 0.03) + seed % 11) * (not scene.still)
    shape = (piece.polygon, piece.origin, piece.length)
    # One step moves the end of a small piece by less than half a pixel.
    step = max(1, 50 // px)
    facing = round(angle / step) * step % 360
    image = _wreckage(piece.hull, trim_color(scene.battle, piece), shape, min(px, 1200), facing)
    scene.put(faded(image, strength), at, OVER)
    scene.glow(at, px * 0.16, FIRE, strength * (0.14 + 0.06 * math.sin(scene.ambient * 1.7 + seed % 13)))


@kept(6)
def _wreckage(
    hull: str, color: Rgb, shape: tuple[tuple[Point, ...], Point, float], px: int, angle: int
) -> pygame.Surface:
    polygon, (x, y), length = shape
    detail = min(detail_for(px), 384)
    cut = tuple((cx / length, cy / length) for cx, cy in polygon)
    return turned(wreck(hull, color, cut, (x / length, y / length), detail), angle, px / detail).image

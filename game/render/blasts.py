"""Fire, smoke, sparks and shards. Nothing is simulated: each is a function of a seed and an age."""

import math
from functools import lru_cache
from random import Random

import numpy as np
import pygame

from game.engine.events import Explosion, Impact
from game.render.cache import kept
from game.render.colors import FIRE, WHITE, Rgb, dim, mix
from game.render.easing import clamp, ease_out, heading, lerp_point, offset, seed_of, swell
from game.render.flames import fireball
from game.render.hull_art import LEAST_BUILT, Livery, dressed, turned
from game.render.pen import Pen
from game.render.pixels import (
    ADD,
    OVER,
    bell,
    faded,
    level_for,
    noise,
    picture,
    planes,
    sample,
    square,
    stepped,
    unit,
)
from game.render.scene import Figure, Scene
from game.render.shows import Show, fireball_seconds, fuse
from game.space.grid import Point, along

SPARK_STEPS = 64
# How far each puff of a plume of smoke strays from its line.
SWAYS = (0, 0.14, -0.21, 0.17, -0.04, -0.11)
SHOCK = (150, 196, 255)
# A ship of at least this length whites the whole map out.
WHITE_OUT = 2.2


@lru_cache(512)
def chances(seed: int, count: int) -> tuple[tuple[float, float, float], ...]:
    """Three numbers from 0 to 1 for each of so many particles."""
    rng = Random(seed)
    return tuple((rng.random(), rng.random(), rng.random()) for _ in range(count))


def sparks(
    scene: Scene,
    at: Point,
    reach: float,
    color: Rgb,
    share: float,
    seed: int,
    count: int,
    bearing: float = 0,
    spread: float = 180,
) -> None:
    if share >= 1 or not scene.sees(at, reach):
        return
    (x, y), surface, width = at, scene.surface, max(1, round(scene.scale))
    for angle, speed, life in chances(seed, min(count, 2 + int(reach / 5))):
        if 0 < (old := share / (0.4 + 0.6 * life)) < 1:
            course, far = math.radians(bearing + (angle * 2 - 1) * spread), reach * (0.3 + 0.7 * speed)
            dx, dy = far * math.cos(course), far * math.sin(course)
            out, back, shade = _spark(color, int(old * SPARK_STEPS))
            head, tail = (x + dx * out, y + dy * out), (x + dx * back, y + dy * back)
            pygame.draw.aaline(surface, shade, tail, head, width)
            if reach > 60 and old < 0.7:
                scene.glow(head, 3 * scene.scale + reach * 0.012, color, 0.9 - old)


@lru_cache(2048)
def _spark(color: Rgb, step: int) -> tuple[float, float, Rgb]:
    """How far a spark's head and tail have flown, and its color."""
    old = (step + 0.5) / SPARK_STEPS
    out = ease_out(old)
    shade = mix(mix(WHITE, color, min(1, old * 2)), (60, 30, 24), old**3)
    return out, out - 0.2 * min(old * 8, 1) * (1 - old) ** 1.5, shade


def puff(scene: Scene, at: Point, reach: float, strength: float, seed: int, lit: bool = False) -> None:
    """Smoke: dark from a fire, or `lit` and pale from a motor."""
    if (steps := round(strength * 10)) > 0 and 1 < reach < 300 and scene.sees(at, reach):
        scene.put(_puff(stepped(round(reach * 2), 6), seed % 4, steps, lit), at, OVER)


@kept(4)
def _puff(px: int, shape: int, tenths: int, lit: bool) -> pygame.Surface:
    if tenths < 10:
        return faded(_puff(px, shape, 10, lit), tenths / 10)
    x, y, r = square(px)
    billow = sample(noise(31, 1.9), x * 0.2 + shape * 0.25, y * 0.2)
    alpha = unit(bell(r, 0.55) * (0.62 + 0.2 * billow)) * unit((1 - r) * 3)
    return picture(planes((168, 170, 184) if lit else (84, 80, 86)) * alpha * (1 - 0.3 * (x + y)), alpha)


def draw_impact(scene: Scene, show: Show[Impact]) -> None:
    ship = scene.actor(*show.cast[0])
    if not scene.sees(ship.at, ship.px * 2):
        return
    share = scene.share(show)
    bearing = heading(ship.at, scene.actor(*show.cast[1]).at) if len(show.cast) > 1 else show.seed % 360
    at = lerp_point(ship.skin(bearing + (show.seed % 30 - 15) * min(show.rivals, 5)), ship.at, 0.3)
    reach = math.sqrt(ship.px * max(scene.zoom, ship.px / 2)) * (0.22 + 0.3 * clamp(show.what.power))
    fireball(scene, at, reach, share, show.seed)
    if not scene.still and scene.features(show):
        scene.flare(at, reach * 1.6, FIRE, swell(share, 0.5, 0.05, 0.4) * show.glare)
        sparks(scene, at, reach * 3.2, FIRE, share, show.seed, 16, bearing, 75)


def draw_explosion(scene: Scene, show: Show[Explosion]) -> None:
    ship = scene.actor(*show.cast[0])
    at, px, seconds = ship.at, ship.px, fireball_seconds(ship.ship)
    if scene.still:
        fireball(scene, at, px * 0.8, 0.5, show.seed)
        return
    lead = fuse(show.what, ship.ship)
    age = scene.stage.time - show.start - lead
    share = age / seconds
    if not scene.sees(at, px * 3):
        return
    tint = SHOCK if show.what.vaporized else FIRE
    if not scene.features(show):
        scene.glow(at, px * 2, tint, swell(share, 0.9, 0.04, 0.85) * 0.7)
        fireball(scene, at, px, share, show.seed)
        return
    if lead:
        for index, (x, y, size) in enumerate(chances(show.seed, 7)):
            spot = offset(at, (x * 0.8 - 0.4, y * 0.26 - 0.13), ship.facing, px)
            old = (age + lead * (1 - index / 7)) / 0.7
            fireball(scene, spot, px * (0.11 + size * 0.1), old, index)
            scene.glow(spot, px * 0.35, FIRE, swell(old, 0.8, 0.1, 0.6) * 0.6)
    if age < 0:
        return
    scene.glow(at, px * 2, tint, swell(share, 0.9, 0.04, 0.85) * 0.7)
    scene.wave(
        at, px * (0.4 + 1.7 * ease_out(share * 1.5)), SHOCK, clamp(1 - share * 1.7) ** 2 * 0.9, "shock"
    )
    if show.what.vaporized:
        scene.wave(at, px * (0.2 + 1.1 * ease_out(share * 1.2)), WHITE, clamp(1 - share * 1.3) ** 2, "shock")
        sparks(scene, at, px * 1.7, SHOCK, share, show.seed + 1, 70)
        scene.glow(at, px * 1.5 * (1 - share), WHITE, swell(share, 0.6, 0.03, 0.4))
    else:
        for index, (angle, far, late) in enumerate(chances(show.seed + 2, 6 if lead else 4)):
            spot = along(at, index * 137 + angle * 60, px * (0.34 + far * 0.36) * ease_out(share * 2 + 0.3))
            fireball(scene, spot, px * (0.42 + late * 0.2), share * 1.25 - late * 0.14, show.seed + index + 1)
        fireball(scene, at, px * 0.9, share, show.seed)
        _shards(scene, ship, age / (seconds + 0.4), show.seed)
        sparks(scene, at, px * 2.2, FIRE, share, show.seed + 1, 60 if lead else 26)
    scene.flare(at, px * 1.5, tint, swell(share, 0.28, 0.02, 0.26))


def _shards(scene: Scene, ship: Figure, share: float, seed: int) -> None:
    if ship.px < 20 or ship.ship.hull == "planet":
        return
    for index, (angle, speed, spin) in enumerate(chances(seed + 3, 10)):
        course, far = index * 36 + angle * 36, ship.px * (0.7 + speed * 1.2)
        at = along(ship.at, course, far * (0.1 + ease_out(share) * 0.6 + share * 0.3))
        size = ship.px**0.7 * (0.5 + spin * 0.5) * clamp(min((1 - share) * 3, share * 7 - 0.5))
        scene.bloom(lerp_point(at, ship.at, 0.3), at, 2 + size * 0.3, FIRE, (1 - share) ** 3 * 0.7)
        put_scrap(scene, ship.livery, index, at, size, (spin - 0.5) * 900 * share + course)


def put_scrap(scene: Pen, livery: Livery, shape: int, at: Point, px: float, angle: float) -> None:
    """A torn bit of a hull's plating."""
    if px >= 2 and livery.hull != "planet" and scene.sees(at, px):
        scene.put(
            _scrap(livery.hull, livery.color, shape % 8, stepped(px, 6), round(angle / 6) * 6 % 360), at, OVER
        )


@kept(1.5)
def _scrap(hull: str, color: Rgb, shape: int, px: int, angle: int) -> pygame.Surface:
    flat = _flat_scrap(hull, color, shape, level_for(px, 12, 48))
    return turned(flat, angle, px / flat.width).image


@kept(1)
def _flat_scrap(hull: str, color: Rgb, shape: int, px: int) -> pygame.Surface:
    # Small scraps make do with the picture that every hull already has.
    detail = 192 if px == 48 else LEAST_BUILT
    ship = pygame.transform.scale_by(
        dressed(Livery(hull, color, 1, engines=False), detail, 240), 192 / detail
    )
    scrap = pygame.Surface((48, 48), pygame.SRCALPHA, 32)
    corners = [along((24, 24), i * 51 + a * 40, 7 + b * 16) for i, (a, b, _) in enumerate(chances(shape, 7))]
    pygame.draw.polygon(scrap, (215, 205, 200, 255), corners)
    corner = (-14 - shape * 14, 24 - ship.height // 2 + (shape % 3 - 1) * 14)
    scrap.blit(ship, corner, special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.smoothscale(scrap, (px, px))


def white_out(scene: Scene) -> None:
    """The glare of the greatest ships' deaths: one for the whole map, however many die."""
    glare, source = 0.0, (0.0, 0.0)
    for show in scene.stage.shows:
        if type(show.what) is Explosion and (ship := show.cast[0][0]).length >= WHITE_OUT:
            age, at = (
                scene.stage.time - show.start - fuse(show.what, ship),
                scene.pixel(show.cast[0][1].place),
            )
            if age > 0 and scene.sees(at, 0):
                glare, source = max((glare, source), (min(age / 0.07, clamp(1 - age / 0.85) ** 2.5), at))
    if glare > 0.01 and not scene.still:
        # It is so smooth that one pixel in five will do.
        x = (np.arange(0, scene.width, 5, dtype=np.float32)[None, :] - source[0]) / scene.height
        y = (np.arange(0, scene.height, 5, dtype=np.float32)[:, None] - source[1]) / scene.height
        light = glare * glare * 0.55 + glare * 1.1 / (1 + (x * x + y * y) * (3 + 40 * (1 - glare) ** 2))
        veil = picture(light * planes((1, 0.8 + glare * 0.17, 0.6 + glare * 0.34), 1))
        scene.surface.blit(pygame.transform.scale(veil, scene.surface.size), (0, 0), special_flags=ADD)


def smoulder(scene: Scene, ship: Figure) -> None:
    """A damaged ship's smoke and sparks, and a burning one's flames."""
    seed = seed_of(ship.ship.id)
    size = ship.px**0.75 * 0.3
    for wound, (x, y, phase) in enumerate(chances(seed, 1 + (ship.look.harm > 0.6) + ship.look.burning)):
        at = offset(ship.at, (x * 0.55 - 0.33, y * 0.16 - 0.08), ship.facing, ship.px)
        drift = ship.facing + 150 + y * 60
        dx, dy = along((0, 0), drift, size * 8)
        for step, sway in enumerate(SWAYS):
            old = (scene.ambient * 0.4 + phase + step / len(SWAYS)) % 1
            spot = (at[0] + (dx - dy * sway) * old, at[1] + (dy + dx * sway) * old)
            puff(scene, spot, size * (0.7 + old * 2), min(old * 6, 1 - old) * 0.9, step)
        if ship.look.burning:
            for step in range(3):
                old = (scene.ambient * 1.1 + phase + step / 3) % 1
                fireball(
                    scene,
                    along(at, drift, old * size * 2.6),
                    size * (0.8 + old * 0.5),
                    0.22 + old * 0.78,
                    step,
                )
            scene.glow(at, size * 3, FIRE, 0.3)
        if not scene.still:
            burst, old = divmod(scene.ambient * 0.6 + phase, 1)
            sparks(scene, at, size * 4, FIRE, old * 3, seed + wound + int(burst) % 16, 6)


def crackle(scene: Scene, ship: Figure, reach: float, color: Rgb) -> None:
    """Lightning over a screen that is about to fail."""
    scene.wave(ship.at, stepped(reach * 1.07, 48), color, 0.42 + 0.14 * math.sin(scene.ambient * 4))
    for arc in range(3):
        burst, old = divmod(scene.ambient * 2.2 + arc / 3, 1)
        jags = chances(int(burst) % 32 * 3 + arc + len(ship.ship.id), 9)
        start = jags[0][0] * 360 + old * 20
        points = [
            along(ship.at, start + i * 7 + a * 5, reach * (0.87 + b * 0.16))
            for i, (a, b, _) in enumerate(jags)
        ]
        scene.path(points, mix(color, WHITE, math.sin(old * math.pi) * 0.8), scene.scale)


def shatter(scene: Scene, at: Point, reach: float, color: Rgb, share: float, seed: int) -> None:
    """A screen bursts into splinters."""
    left = 1 - share
    scene.glow(at, reach * 2, color, left**3 * 0.7)
    scene.wave(at, reach * (1.03 + 0.55 * ease_out(share)), mix(color, WHITE, 0.3), left**2)
    if scene.crowded:
        return
    pieces = chances(seed, min(30, 6 + int(reach / 2)))
    for index, (angle, speed, spin) in enumerate(pieces):
        course = (index + angle) * 360 / len(pieces)
        center = along(at, course, reach * (1 + (speed * 0.9 - 0.15) * ease_out(share)))
        size, tilt = reach**0.7 * (0.2 + spin * 0.3) * left, course + 90 + (spin - 0.5) * 500 * share
        if scene.sees(center, size):
            scene.glow(center, size * 2.6, color, left * 0.7)
            splinter = [offset(center, corner, tilt, size) for corner in ((1, 0), (-0.1, 0.34), (-0.9, -0.1))]
            scene.polygon(splinter, dim(mix(color, WHITE, left * spin), 0.4 + left))

"""A small ship against a big hull: its seat and shadow, the guns that bear, and the scars of strays."""

import math
from functools import cache
from itertools import pairwise

import numpy as np
import pygame

from game.engine.marks import Turrets
from game.render.cache import kept
from game.render.colors import BAD, BLACK, WARNING, WHITE, dim, mix
from game.render.easing import ease, heading, lerp_point, offset, seed_of, turn
from game.render.flights import Flight, Pose
from game.render.hull_art import SUN, Sprite
from game.render.hull_model import guns
from game.render.pixels import (
    OVER,
    bell,
    faded,
    noise,
    picture,
    planes,
    ramp,
    sample,
    square,
    stepped,
    tinted,
)
from game.render.scene import Figure, Scene
from game.space.grid import Point, along
from game.space.hulls import outline

# The middle of each section, which is a third of the hull.
SECTIONS = {"front": 1 / 3, "central": 0, "rear": -1 / 3}


def seat(scene: Scene, figure: Figure, rest: Pose, flight: Flight | None) -> None:
    """Pose a ship that is on a perch, or flying to or from one. Its host must be posed already."""
    share = 1.0
    if flight:
        share, rest = ease((scene.stage.time - flight.start) / flight.seconds), flight.after
        free = flight.pose(scene.stage.time)
        scene.pose(figure, flight.before if flight.before.perch else free)
        start, facing = figure.at, figure.facing
        scene.pose(figure, rest if rest.perch else free)
        figure.at, figure.px = (
            lerp_point(start, figure.at, share),
            scene.size(figure.ship.length * free.shrink),
        )
        figure.facing = facing + turn(facing, figure.facing) * share
    else:
        scene.pose(figure, rest)
    figure.rest, figure.course = figure.at, figure.facing
    if rest.perch and not rest.perch.landed and not scene.still:
        phase = scene.ambient * 1.5 + seed_of(figure.ship.id) % 7
        figure.at = along(figure.at, figure.facing, math.sin(phase) * figure.px * 0.16 * share)
        figure.facing += math.cos(phase * 1.3) * 5 * share


def draw_shadow(scene: Scene, figure: Figure, sprite: Sprite) -> None:
    """It is what lifts a hugger off the plating. One that has landed casts it close."""
    height = 0.06 if figure.ship.perch and figure.ship.perch.landed else 0.2
    x, y = along(figure.at, SUN + 180, figure.px * height)
    scene.put(_shade(round(figure.px * 1.7)), figure.at, OVER)
    scene.surface.blit(_shadow(sprite.image), (x + sprite.left, y + sprite.top), special_flags=OVER)
    scene.glow(figure.at, figure.px * 0.95, figure.light, 0.22)


@kept(1)
def _shadow(image: pygame.Surface) -> pygame.Surface:
    return faded(tinted(image, BLACK), 0.75)


@kept(1)
def _shade(px: int) -> pygame.Surface:
    _, _, r = square(min(px, 400))
    return picture(planes(BLACK) * r, ramp(r, 1, 0.35) * 0.72)


def draw_scars(scene: Scene, figure: Figure) -> None:
    for index, point in enumerate(figure.ship.scars if figure.px >= 30 else ()):
        at = offset(figure.at, point, figure.facing, figure.px)
        scene.stretch(_scorch(index % 4), at, stepped(figure.px * 0.15, 8), OVER)


@kept(1)
def _scorch(shape: int) -> pygame.Surface:
    """A crater with a hot lip, in a star of soot."""
    x, y, r = square(96)
    rays = sample(noise(12, 1.55, 512, 4), x / (r + 0.01) * 0.07 + shape / 4, y / (r + 0.01) * 0.07)
    grain = sample(noise(3, 1.2), x * 0.1 + shape / 4, y * 0.1)
    lip = bell(r - 0.2 + grain * 0.035, 0.06) * ramp(grain + rays * 0.5, -1.6, 1)
    soot = ramp(r - rays * 0.13, 0.85, 0.3) * ramp(r, 1, 0.8) * 0.94
    return picture(np.stack([lip * 1.2, lip**2 * 0.6, lip**4 * 0.2]), soot)


def draw_turrets(scene: Scene, mark: Turrets) -> None:
    if not (host := scene.figures.get(mark.ship)) or not host.shown:
        return
    scale, pulse = scene.scale, 0.85 + 0.15 * math.sin(scene.ambient * 3)
    for edge in _rim(host.ship.hull, mark.section):
        a, b = (offset(host.at, end, host.facing, host.px) for end in edge)
        scene.bloom(a, b, 8 * scale, BAD, 0.7 * pulse)
        scene.line(a, b, mix(BAD, WARNING, 0.6), 2 * scale)
    huggers = [f.at for f in scene.seen if f.ship.perch and f.ship.perch.host == mark.ship]
    size = max(host.px * 0.028, 2 * scale)
    for gun in guns(host.ship.hull):
        if abs(gun[0] - SECTIONS[mark.section]) <= 1 / 6 + 0.004:
            at = offset(host.at, gun, host.facing, host.px)
            scene.glow(at, size * 3.4, BAD, pulse * 0.8)
            scene.dot(at, size * 0.35, mix(WARNING, WHITE, 0.5))
            if size > 4 * scale:
                scene.dot(at, size * 1.2, WARNING, scale)
                for quarry in huggers[:1]:
                    muzzle = along(at, heading(at, quarry), size * 1.2)
                    scene.dashes(muzzle, lerp_point(at, quarry, 0.8), dim(BAD, 0.9), scale, 5 * scale)


@cache
def _rim(hull: str, section: str) -> tuple[tuple[Point, ...], ...]:
    """The parts of a hull's outline that lie in a section."""
    points, middle = outline(hull), SECTIONS[section]
    span = pygame.FRect((middle - 1 / 6) * 1000 - 1, -1000, 1000 / 3 + 3, 2000)
    corners = [(x * 1000, y * 1000) for x, y in (*points, points[0])]
    cuts = filter(None, (span.clipline(a, b) for a, b in pairwise(corners)))
    return tuple(tuple((x / 1000, y / 1000) for x, y in cut) for cut in cuts)

"""Weapons in flight. Each style has its own drawing."""

import math
from collections.abc import Callable
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
import pygame

from game.engine.events import Beam
from game.render.blasts import fireball, puff, sparks
from game.render.colors import ACCENT, FIRE, TRACTOR, WHITE, Rgb, dim, mix, rgb, vivid
from game.render.easing import clamp, heading, lerp_point, offset, swell
from game.render.hull_model import fittings
from game.render.pen import arc_points
from game.render.pixels import ADD, stepped
from game.render.scene import Figure, Scene
from game.render.screens import LARGEST_SHELL, RIPPLE_FRAMES, ripple, shell_radius
from game.render.shows import BEAM_SECONDS, Show
from game.space.grid import Point, along

NEEDLE = (190, 170, 255)
SHEARS = (255, 96, 214)
TRACER = (255, 214, 110)
PLASMA = (255, 120, 70)
LANDING = ("hit", "blocked")
MOST_BOLTS, MOST_MISSILES = 10, 4


class Shot(NamedTuple):
    start: Point
    end: Point
    # The ship's gun ports, and the width of its target.
    ports: list[Point]
    girth: float
    color: Rgb
    # The size of everything about it, in pixels: about a macro beam's core.
    bore: float
    age: float
    travel: float
    seconds: float
    result: str
    shots: int
    seed: int

    @property
    def hit(self) -> bool:
        return self.result in LANDING

    @property
    def course(self) -> float:
        return heading(self.start, self.end)

    @property
    def head(self) -> Point:
        return lerp_point(self.start, self.end, clamp(self.age / self.travel))

    @property
    def strength(self) -> float:
        return swell(self.age, self.seconds - 0.1, 0.07, 0.32)

    def aside(self, share: float, distance: float) -> Point:
        return along(lerp_point(self.start, self.end, share), self.course + 90, distance)


def _side(show: Show[Beam]) -> int:
    return 1 if show.seed & 8 else -1


def _dodge(scene: Scene, show: Show[Beam]) -> float:
    """How far out of the line of fire the target is, from 0 to 1."""
    if show.what.result != "dodged" or scene.still:
        return 0
    early = max(0, BEAM_SECONDS[show.what.style][0] - 0.22)
    return swell(scene.stage.time - show.start - early, show.seconds - early, 0.2, 0.32)


def jink(scene: Scene, show: Show[Beam], target: Figure) -> None:
    """Throw a dodging ship out of the beam's way."""
    if share := _dodge(scene, show):
        course = heading(show.cast[1][1].place, show.cast[0][1].place)
        target.at = along(target.at, course + 90, _side(show) * share * target.reach * 1.15)
        target.facing += _side(show) * share * 28 / max(1, target.ship.length) ** 2


def draw_beam(scene: Scene, show: Show[Beam]) -> None:
    cue = show.what
    target, source = (scene.actor(*part) for part in show.cast)
    travel, shine = BEAM_SECONDS[cue.style]
    shine = max(shine, show.seconds - travel)
    age = travel + 0.12 if scene.still else scene.stage.time - show.start
    rng = Random(show.seed)
    course = heading(source.at, target.at)
    ports = [
        offset(source.at, (x, y), source.facing, source.px) for x, y in fittings(source.ship.hull, "guns")
    ]
    ports = sorted(ports, key=lambda port: math.dist(port, target.at))[:4] or [source.skin(course)]
    start = ports[show.seed % min(len(ports), 2)]
    if len(ports) == 2 and cue.style not in ("bolts", "missile", "point defense"):
        start = source.skin(source.facing)
    screen, bearing = None, heading(target.at, start) + rng.uniform(-16, 16)
    if hit := cue.result in LANDING:
        screen = _live_screen(scene, target)
        if cue.result == "blocked" and not screen:
            screen = shell_radius(target.ship.hull, target.px, 0), ACCENT
        end = (
            along(target.at, bearing, screen[0])
            if screen
            else lerp_point(target.skin(bearing), target.at, 0.2)
        )
    elif cue.result == "jammed":
        end = along(source.at, course + _side(show) * rng.uniform(22, 36), math.dist(start, target.at) * 0.75)
    else:
        # A dodge leaves the beam the place where the ship was.
        wide = -_dodge(scene, show) * 1.15 - 0.1 if cue.result == "dodged" and not scene.still else -1.35
        past = along(target.at, course + 90, _side(show) * target.reach * wide)
        end = along(past, heading(start, past), target.reach + scene.zoom * rng.uniform(1.4, 2.4))
    size = math.sqrt(max(scene.zoom / scene.scale, 12) / 64) * scene.scale
    bore = size * (1.7 + 3 * clamp(cue.power)) * min(source.ship.length, 2.5) ** 0.45
    shot = Shot(
        start,
        end,
        ports,
        target.reach,
        source.light,
        bore,
        age,
        travel,
        travel + shine,
        cue.result,
        max(cue.shots, 1),
        show.seed,
    )
    if not (scene.clipped(start, end) or scene.sees(target.at, target.reach)):
        return
    color = STYLES[cue.style](scene, shot)
    if not hit or age < travel or cue.style == "tractor":
        return
    share = (age - travel) / shine
    if screen and screen[0] < LARGEST_SHELL:
        frame = min(int(share * RIPPLE_FRAMES), RIPPLE_FRAMES - 1)
        scene.put(ripple(stepped(screen[0], 32), round(bearing / 6) * 6, frame, screen[1]), target.at, ADD)
    if screen and cue.result == "blocked":
        # The screen goes hard where it is struck.
        strength, sweep = swell(share, 0.9, 0.05, 0.6), min(70, 24 + 900 / screen[0])
        for a, b in pairwise(arc_points(target.at, screen[0], bearing - sweep / 2, sweep)):
            scene.ray(a, b, bore * 0.9, screen[1], strength)
    if cue.style not in ("missile", "torpedo"):
        scene.flare(end, bore * 7 + 4, color, swell(share, 0.85, 0.05, 0.5))
    if not (scene.still or scene.crowded):
        sparks(scene, end, bore * 16, screen[1] if screen else FIRE, share, show.seed, 9, bearing, 80)


def _live_screen(scene: Scene, ship: Figure) -> tuple[float, Rgb] | None:
    """The radius and color of the outermost screen that can still stop a beam."""
    spectrum, screens = scene.battle.spectrum, ship.look.screens
    for index, level in enumerate(screens):
        if level is not None and level < len(spectrum) - 1:
            reach = shell_radius(ship.ship.hull, ship.px, len(screens) - 1 - index)
            return reach, vivid(rgb(spectrum[level].color))
    return None


def _lance(scene: Scene, shot: Shot, width: float, color: Rgb) -> tuple[Point, Point]:
    """A ray that runs out from the gun and lets go of it at the end. One that misses thins away."""
    leaving = clamp((shot.age - shot.seconds + 0.32) / 0.24) ** 2
    tail, head, strength = lerp_point(shot.start, shot.end, leaving), shot.head, shot.strength
    if shot.hit:
        scene.ray(tail, head, width, color, strength)
    else:
        reached = clamp(shot.age / shot.travel)
        for low, high, left in (
            (0, 0.7, 0.9),
            (0.7, 0.8, 0.7),
            (0.8, 0.88, 0.45),
            (0.88, 0.95, 0.25),
            (0.95, 1, 0.1),
        ):
            if (low := max(low, leaving)) < (high := min(high, reached)):
                scene.ray(shot.aside(low, 0), shot.aside(high, 0), width, color, strength * left)
    scene.flare(shot.start, width * 5 + 5, color, strength * (1 - leaving))
    if shot.age < shot.travel and shot.hit:
        scene.glow(head, width * 6, mix(color, WHITE, 0.6))
    return tail, head


def _macro(scene: Scene, shot: Shot) -> Rgb:
    """A thick rod of light, with surges running down it and filaments winding round it."""
    tail, head = _lance(scene, shot, shot.bore, shot.color)
    if (length := math.dist(tail, head)) < 1 or scene.crowded:
        return shot.color
    pale, last = mix(shot.color, WHITE, 0.5), 1 if shot.hit else 0.7
    pitch = max(shot.bore * 26, length / 12)
    for step in range(int(length / pitch) + 1):
        if (share := (step + shot.age * 7 % 1) * pitch / length) < last:
            behind = lerp_point(tail, head, max(0, share - shot.bore * 8 / length))
            scene.bloom(behind, lerp_point(tail, head, share), shot.bore * 2.4, pale, shot.strength * 0.6)
    if shot.strength > 0.6 and shot.bore > 3 and length < scene.width * 2:
        run = np.linspace(0, last, int(length / shot.bore / 1.5) + 2)
        start, span = complex(*tail), complex(*head) - complex(*tail)
        for rate, speed in ((0.21, 26), (0.33, 38)):
            phase = run * length / shot.bore * rate - shot.age * speed
            swing = (np.sin(phase) + 0.3 * np.sin(phase * 2.7)) * np.sin(run / last * np.pi).clip(0) ** 0.4
            points = start + span * (run + 1j * swing * shot.bore * 1.25 * shot.strength / length)
            pygame.draw.aalines(scene.surface, pale, False, points.view(float).reshape(-1, 2).tolist())
    return shot.color


def _needle(scene: Scene, shot: Shot) -> Rgb:
    """A hair of white, threaded through focusing rings."""
    color = mix(NEEDLE, shot.color, 0.2)
    _lance(scene, shot, max(1, shot.bore * 0.28), color)
    if scene.crowded:
        return color
    for index in range(3):
        center = along(shot.start, shot.course, shot.bore * (3 + index * 3.2))
        size = shot.bore * (2.6 - index * 0.7) * shot.strength
        ring = [
            offset(center, (math.cos(a * 0.5236) * 0.3, math.sin(a * 0.5236)), shot.course, size)
            for a in range(13)
        ]
        scene.path(ring, mix(color, WHITE, 0.4), scene.scale)
    if shot.hit and shot.age > shot.travel:
        for angle in (45, 135):
            size = shot.bore * 6 * shot.strength
            scene.ray(
                along(shot.end, shot.course + angle, size),
                along(shot.end, shot.course + angle, -size),
                1,
                color,
                0.7,
            )
    return color


def tether(scene: Scene, start: Point, end: Point, girth: float, time: float, strength: float) -> None:
    """A tractor's cone, with ripples that run back toward the ship that pulls."""
    course, length = heading(start, end), math.dist(start, end)
    scene.bloom(start, end, max(girth * 0.5, 6), TRACTOR, strength * 0.3)
    scene.bloom(lerp_point(start, end, 0.45), end, min(girth, 160), TRACTOR, strength * 0.14)
    for side in (-90, 90):
        scene.bloom(start, along(end, course + side, girth * 0.8), 3 * scene.scale, TRACTOR, strength * 0.5)
    count = min(max(3, int(length / (24 * scene.scale))), 18)
    for step in range(count):
        share = (step + 1 - time * 2.2 % 1) / count
        center, size = lerp_point(start, end, share), girth * 0.8 * share
        bow = [offset(center, (-0.3 * (1 - v * v), v), course, size) for v in (-1, -0.6, -0.2, 0.2, 0.6, 1)]
        scene.path(bow, dim(TRACTOR, 0.3 + strength * 0.8 * math.sin(share * 2.9)), 1.4 * scene.scale)


def _tractor(scene: Scene, shot: Shot) -> Rgb:
    if shot.strength > 0.08:
        tether(
            scene, shot.start, shot.head, shot.girth * clamp(shot.age / shot.travel), shot.age, shot.strength
        )
    _lance(scene, shot, max(1, shot.bore * 0.25), TRACTOR)
    if shot.hit and shot.age > shot.travel:
        scene.glow(shot.end, shot.girth * 1.8, TRACTOR, shot.strength * 0.5)
    return TRACTOR


def _shears(scene: Scene, shot: Shot) -> Rgb:
    """Two blades that scissor along their length."""
    reached = clamp(shot.age / shot.travel)
    count = min(max(6, int(math.dist(shot.start, shot.end) / (shot.bore * 7))), 30)
    for side in (-1, 1):
        last = shot.start
        for step in range(1, round(count * reached) + 1):
            swing = (-1) ** step * math.sin(math.pi * step / count) ** 0.5 if step < count else 0
            point = shot.aside(step / count, side * swing * shot.bore * (1.9 + 0.7 * math.sin(shot.age * 13)))
            scene.ray(last, point, max(1, shot.bore * 0.3), SHEARS, shot.strength * 0.85)
            last = point
    scene.flare(shot.start, shot.bore * 4, SHEARS, shot.strength)
    return SHEARS


def _burst(scene: Scene, shot: Shot, count: int, width: float, scatter: float, color: Rgb) -> Rgb:
    """Shots from each port in turn."""
    rng = Random(shot.seed)
    length = min(0.45, width * 15 / max(math.dist(shot.start, shot.end), 1))
    for index in range(count):
        port, end = shot.ports[index % len(shot.ports)], shot.aside(1, rng.uniform(-scatter, scatter))
        share = (
            (index + 1) / (count + 1)
            if scene.still
            else (shot.age - index * (shot.seconds - shot.travel - 0.28) / count) / shot.travel
        )
        if 0 < share < 1:
            scene.bolt(
                lerp_point(port, end, max(0, share - length)), lerp_point(port, end, share), width, color
            )
            scene.glow(port, width * 7, mix(color, WHITE, 0.4), 1 - share * 3)
        elif 1 <= share < 1.5 and (shot.hit or count > 8):
            scene.glow(end, width * 9, mix(color, WHITE, 0.4), (1.5 - share) * 2)
    return color


def _bolts(scene: Scene, shot: Shot) -> Rgb:
    return _burst(scene, shot, min(shot.shots, MOST_BOLTS), shot.bore * 0.85, shot.girth * 0.12, shot.color)


def _point_defense(scene: Scene, shot: Shot) -> Rgb:
    return _burst(scene, shot, 18, max(1, shot.bore * 0.34), shot.girth * 0.55, TRACER)


def _missile(scene: Scene, shot: Shot) -> Rgb:
    count = min(shot.shots, 1 if scene.crowded else MOST_MISSILES)
    for index in range(count):
        bow = (0.2 - index // 2 * 0.11) * (1 if bool(shot.seed & 16) == index % 2 else -1)
        _rocket(
            scene, shot._replace(age=shot.age - index * 0.05, seed=shot.seed + index), bow, 44 // count**0.5
        )
    return FIRE


def _rocket(scene: Scene, shot: Shot, bow: float, puffs: float) -> None:
    """It swings wide, gathers speed and leaves smoke. A jammed one corkscrews and gutters out."""
    length, jammed = math.dist(shot.start, shot.end), shot.result == "jammed"

    def place(age: float) -> Point:
        share = clamp(age / shot.travel) ** (1.1 if jammed else 1.6)
        lost = clamp(share * 1.8 - 0.8) * jammed * min(length * 0.12, shot.bore * 9)
        spot = shot.aside(share, bow * length * math.sin(share**0.75 * math.pi))
        return along(spot, shot.course + share * 800 + shot.seed % 360, lost)

    count, flown = 14 if scene.crowded else int(puffs), min(shot.age, shot.travel)
    for step in range(count):
        born = shot.travel * (step / count) ** 0.7
        if born < flown and (old := (shot.age - born) / (shot.seconds - born)) < 1:
            puff(scene, place(born), shot.bore * (2.2 + old * 5), (1 - old) ** 1.5 * 0.7, step, lit=True)
    nose, share = place(flown), (shot.age - shot.travel) / (shot.seconds - shot.travel)
    if 0 < shot.age < shot.travel or scene.still:
        course = heading(place(flown - 0.02), nose)
        tail = along(nose, course, -shot.bore * 4)
        scene.bolt(along(tail, course, -shot.bore * 9), tail, shot.bore * 0.8, FIRE)
        scene.line(tail, nose, (206, 212, 222), shot.bore)
        scene.arrowhead(along(nose, course, shot.bore * 1.6), course, shot.bore * 1.8, shot.color)
        scene.flare(tail, shot.bore * 4, FIRE)
    elif jammed and share > 0:
        scene.glow(nose, shot.bore * 8, ACCENT, (1 - share) ** 3)
        sparks(scene, nose, shot.bore * 12, ACCENT, share, shot.seed, 10)
    elif shot.hit:
        _warhead(scene, shot, shot.bore * 11)


def _warhead(scene: Scene, shot: Shot, reach: float) -> None:
    if (share := (shot.age - shot.travel) / (shot.seconds - shot.travel)) > 0:
        fireball(scene, shot.end, reach * (0.6 if shot.result == "blocked" else 1), share, shot.seed)
        scene.flare(shot.end, reach * 1.1, FIRE, 1 - share * 2)


def _torpedo(scene: Scene, shot: Shot) -> Rgb:
    """A slug of plasma that ploughs straight on, shedding rings."""
    flown, bore = 0.7 if scene.still else shot.age / shot.travel, shot.bore * 1.3
    length = max(math.dist(shot.start, shot.end), 1)
    strength = clamp((1.08 - flown) * 12) if shot.hit else clamp((1 - flown) * 5)
    head = shot.aside(min(flown, 1), 0)
    for step in range(1, 6):
        tail = shot.aside(clamp(flown - step * bore * 6 / length), 0)
        scene.bloom(tail, head, bore * (4.4 - step * 0.6), PLASMA, strength * 0.2)
    for step in range(0 if scene.crowded else 7):
        if 0 < (old := (flown - (born := (step + 0.5) / 7)) * 3.2) < 1:
            scene.wave(shot.aside(born, 0), bore * (2 + old * 4), PLASMA, (1 - old) ** 2 * 0.7)
    if flown < 1:
        scene.flare(head, bore * (9 + math.sin(shot.age * 14)), PLASMA, strength)
        scene.ray(along(head, shot.course, -bore * 3), head, bore * 1.3, PLASMA, strength)
        scene.glow(head, bore * 4, WHITE, strength)
    elif shot.hit:
        _warhead(scene, shot, bore * 13)
    return PLASMA


# Each draws a shot and returns the color of its light.
STYLES: dict[str, Callable[[Scene, Shot], Rgb]] = {
    "macro": _macro,
    "needle": _needle,
    "tractor": _tractor,
    "shears": _shears,
    "bolts": _bolts,
    "missile": _missile,
    "torpedo": _torpedo,
    "point defense": _point_defense,
}

"""Weapons that throw something. Each draws a shot and returns the color of its light."""

import math

from game.render.blasts import chances, puff, sparks
from game.render.colors import ACCENT, FIRE, WHITE, Rgb, mix
from game.render.easing import clamp, heading, lerp_point
from game.render.flames import fireball
from game.render.scene import Scene
from game.render.shot import Shot
from game.space.grid import Point, along

TRACER = (255, 214, 110)
PLASMA = (255, 120, 70)
MOST_BOLTS, MOST_MISSILES = 10, 4


def _burst(scene: Scene, shot: Shot, count: int, width: float, scatter: float, color: Rgb) -> Rgb:
    """Shots from each port in turn."""
    length = min(0.45, width * 15 / max(math.dist(shot.start, shot.end), 1))
    for index, (stray, _, _) in enumerate(chances(shot.seed, count)):
        port, end = shot.ports[index % len(shot.ports)], shot.aside(1, (stray * 2 - 1) * scatter)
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
            scene.glow(end, width * 9, mix(color, WHITE, 0.4), (1.5 - share) * 2 * shot.glare**0.5)
    return color


def bolts(scene: Scene, shot: Shot) -> Rgb:
    return _burst(scene, shot, min(shot.shots, MOST_BOLTS), shot.bore * 0.85, shot.girth * 0.12, shot.color)


def point_defense(scene: Scene, shot: Shot) -> Rgb:
    """Streams of tracer, and a wall of flak where they end."""
    spread = math.dist(shot.start, shot.end) * 0.22
    for index, (across, deep, size) in enumerate(chances(shot.seed + 1, 7)):
        at = shot.aside(0.9 + deep * 0.2, (across * 2 - 1) * spread)
        old = 0.3 if scene.still else (shot.age - shot.travel - index * 0.06) / 0.42
        fireball(scene, at, shot.bore * (2.6 + size * 2.4), old, index)
    return _burst(scene, shot, 18, max(1, shot.bore * 0.34), spread, TRACER)


def missile(scene: Scene, shot: Shot) -> Rgb:
    count = min(shot.shots, MOST_MISSILES)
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

    count, flown = int(puffs), min(shot.age, shot.travel)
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
        scene.flare(shot.end, reach * 1.1, FIRE, (1 - share * 2) * shot.glare)


def torpedo(scene: Scene, shot: Shot) -> Rgb:
    """A slug of plasma that ploughs straight on, shedding rings."""
    flown, bore = 0.7 if scene.still else shot.age / shot.travel, shot.bore * 1.3
    length = max(math.dist(shot.start, shot.end), 1)
    strength = clamp((1.08 - flown) * 12) if shot.hit else clamp((1 - flown) * 5)
    head = shot.aside(min(flown, 1), 0)
    for step in range(1, 6):
        tail = shot.aside(clamp(flown - step * bore * 6 / length), 0)
        scene.bloom(tail, head, bore * (4.4 - step * 0.6), PLASMA, strength * 0.2)
    for step in range(7):
        if 0 < (old := (flown - (born := (step + 0.5) / 7)) * 3.2) < 1:
            scene.wave(shot.aside(born, 0), bore * (2 + old * 4), PLASMA, (1 - old) ** 2 * 0.7)
    if flown < 1:
        scene.flare(head, bore * (9 + math.sin(shot.age * 14)), PLASMA, strength)
        scene.ray(along(head, shot.course, -bore * 3), head, bore * 1.3, PLASMA, strength)
        scene.glow(head, bore * 4, WHITE, strength)
    elif shot.hit:
        _warhead(scene, shot, bore * 13)
    return PLASMA

"""Weapons that shine. Each draws a shot and returns the color of its light."""

import math

import numpy as np
import pygame

from game.render.blasts import chances
from game.render.colors import TRACTOR, WHITE, Rgb, mix
from game.render.easing import clamp, heading, lerp_point, offset
from game.render.pixels import bell
from game.render.scene import Scene
from game.render.shot import Shot
from game.space.grid import Point, along

NEEDLE = (190, 170, 255)
SHEARS = (255, 96, 214)
DEEP_TRACTOR = (20, 170, 190)


def _lance(scene: Scene, shot: Shot, width: float, color: Rgb) -> tuple[Point, Point]:
    """A ray that runs out from the gun and lets go of it at the end. One that misses thins away."""
    leaving = clamp((shot.age - shot.seconds + 0.32) / 0.24) ** 2
    tail, head, strength = lerp_point(shot.start, shot.end, leaving), shot.head, shot.strength
    if shot.hit:
        scene.ray(tail, head, width, color, strength, shot.glare)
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
    scene.flare(shot.start, width * 5 + 5, color, strength * (1 - leaving) * shot.glare**0.5)
    if shot.age < shot.travel and shot.hit:
        scene.glow(head, width * 6, mix(color, WHITE, 0.6))
    return tail, head


def macro(scene: Scene, shot: Shot) -> Rgb:
    """A thick rod of light, with surges running down it and filaments winding round it."""
    tail, head = _lance(scene, shot, shot.bore, shot.color)
    if (length := math.dist(tail, head)) < 1:
        return shot.color
    pale, last = mix(shot.color, WHITE, 0.5), 1 if shot.hit else 0.7
    pitch = max(shot.bore * 26, length / 12)
    for step in range(int(length / pitch) + 1):
        if (share := (step + shot.age * 7 % 1) * pitch / length) < last:
            behind = lerp_point(tail, head, max(0, share - shot.bore * 8 / length))
            scene.bloom(
                behind, lerp_point(tail, head, share), shot.bore * 2.4, pale, shot.strength * shot.glare * 0.6
            )
    if shot.strength > 0.6 and shot.bore > 3 and length < scene.width * 2:
        run = np.linspace(0, last, int(length / shot.bore / 1.5) + 2)
        start, span = complex(*tail), complex(*head) - complex(*tail)
        for rate, speed in ((0.21, 26), (0.33, 38)):
            phase = run * length / shot.bore * rate - shot.age * speed
            swing = (np.sin(phase) + 0.3 * np.sin(phase * 2.7)) * np.sin(run / last * np.pi).clip(0) ** 0.4
            points = start + span * (run + 1j * swing * shot.bore * 1.25 * shot.strength / length)
            pygame.draw.aalines(scene.surface, pale, False, points.view(float).reshape(-1, 2).tolist())
    return shot.color


def needle(scene: Scene, shot: Shot) -> Rgb:
    """A hair of white, threaded through focusing rings."""
    color = mix(NEEDLE, shot.color, 0.2)
    _lance(scene, shot, max(1, shot.bore * 0.28), color)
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


def tether(
    scene: Scene, start: Point, end: Point, spread: float, time: float, strength: float, strands: int
) -> None:
    """Strands of light that twist out from `start` to a width of `spread`, with surges running back."""
    length, reach = math.dist(start, end), 3.4 * scene.scale
    run = scene.shares(start, end, reach)
    waves = run * length / scene.scale
    for index in range(strands):
        turn = index * math.tau / strands + waves / (26 + spread * 0.6 / scene.scale) + time * 2.4
        # A strand is brighter on the near side of its twist.
        light = (0.55 + 0.45 * np.cos(turn)) * (0.7 + 0.3 * np.sin(waves / 15 + time * 13 + index))
        aside = np.sin(turn) * spread * (0.08 + 0.92 * run**1.3)
        scene.wisp(start, end, run, aside, reach, TRACTOR, light * strength)
    course = heading(start, end)
    for phase, across, size in chances(strands, min(int(length / scene.scale / 90 * strands), 24)):
        share = (phase - time * (0.5 + size * 0.5)) % 1
        mote = along(lerp_point(start, end, share), course + 90, (across * 2 - 1) * spread * share)
        scene.glow(
            mote, (3 + size * 4) * scene.scale, (190, 255, 240), strength * 1.4 * math.sin(share * math.pi)
        )


def crescent(
    scene: Scene,
    tip: Point,
    course: float,
    span: float,
    bow: float,
    reach: float,
    color: Rgb,
    strength: float,
) -> None:
    """An arc of light that fades to its horns. It bulges along `course` by `bow`, to `tip`."""
    middle = along(tip, course, -bow)
    a, b = along(middle, course + 90, span), along(middle, course - 90, span)
    run = scene.shares(a, b, reach)
    belly = 4 * run * (1 - run)
    scene.wisp(a, b, run, belly * bow, reach, color, belly**1.5 * strength)


def grip(scene: Scene, at: Point, course: float, girth: float, strength: float) -> None:
    """Where a tractor that shines along `course` holds on to a ship."""
    for reach, color in ((girth**0.6 + 3, DEEP_TRACTOR), (3.4 * scene.scale, TRACTOR)):
        crescent(scene, at, course + 180, girth * 0.62, girth * 0.21, reach, color, strength)


def tractor(scene: Scene, shot: Shot) -> Rgb:
    """A funnel of mist that drinks light back toward the ship that pulls."""
    start, head, strength = shot.start, shot.head, shot.strength * shot.glare
    spread = min(shot.girth * 0.5, 120 * scene.scale) * clamp(shot.age / shot.travel)
    for middle, width in ((0.15, 0.45), (0.42, 0.8), (0.68, 1.2), (0.92, 1.6)):
        run = scene.shares(start, head, reach := min(spread * width + 6, 128))
        surge = 0.8 + 0.2 * np.sin(run * 16 + shot.age * 14)
        scene.wisp(
            start, head, run, run * 0, reach, DEEP_TRACTOR, bell(run - middle, 0.2) * surge * strength * 0.4
        )
    tether(scene, start, head, spread, shot.age, strength * 0.62, 5)
    _lance(scene, shot, max(1, shot.bore * 0.25), TRACTOR)
    if shot.hit and shot.age > shot.travel:
        grip(scene, shot.end, shot.course, shot.girth, strength)
    return TRACTOR


def shears(scene: Scene, shot: Shot) -> Rgb:
    """Sickles of force, thrown one after another, that cross where they land."""
    length, size = max(math.dist(shot.start, shot.end), 1), shot.bore * 5 + 4
    scene.bloom(shot.start, shot.head, shot.bore + 3, SHEARS, shot.strength * 0.4)
    scene.flare(shot.start, size, SHEARS, shot.strength)
    for index in range(4):
        share = (index + 1) / 5 if scene.still else (shot.age - index * 0.12) / shot.travel
        if 0 < share < 1:
            tip, span = shot.aside(share, 0), size * (0.55 + share * 0.8)
            course = shot.course + (20 if index % 2 else -20)
            scene.bloom(tip, shot.aside(max(0, share - size * 3 / length), 0), span * 0.8, SHEARS, 0.22)
            crescent(
                scene, along(tip, course, -span * 0.14), course, span, span * 0.5, span * 0.5, SHEARS, 0.8
            )
            crescent(scene, tip, course, span * 1.15, span * 0.7, shot.bore * 0.6 + 1.5, (255, 225, 250), 1)
    if shot.hit and shot.age > shot.travel:
        closed = 1 - clamp((shot.age - shot.travel) / (shot.seconds - shot.travel))
        for side in (-1, 1):
            course = shot.course + side * (12 + 36 * closed)
            for reach, color in ((size * 0.4, SHEARS), (shot.bore * 0.5 + 1.5, WHITE)):
                crescent(
                    scene, shot.end, course, size * 2, size * 0.3, reach, color, shot.strength * shot.glare
                )
    return SHEARS

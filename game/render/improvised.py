"""What was never meant as a weapon. Each draws a shot and returns the color of its light."""

import math

import numpy as np
import pygame

from game.render.blasts import chances
from game.render.cache import kept
from game.render.colors import FIRE, WHITE, Rgb, dim, mix
from game.render.easing import clamp, ease, ease_out, heading, lerp_point, offset, swell
from game.render.hull_art import turned
from game.render.pixels import OVER, bell, graded, noise, picture, sample, stepped, unit
from game.render.rays import crescent
from game.render.scene import Scene
from game.render.shot import Shot
from game.space.grid import Point, along

DRIVE = (110, 150, 255)
SUNLIGHT = (255, 190, 84)
FOIL = ((10, 10, 24), (46, 34, 44), (150, 92, 34), (255, 190, 84), (255, 250, 228))
SCAN = (150, 255, 170)
PETALS = 18
# The widest that the mirror is drawn, in pixels.
LARGEST_SAIL = 900
# How much of a sail's time to arrive goes on unfolding.
UNFOLDING = 0.65


def plume(scene: Scene, shot: Shot) -> Rgb:
    """A torch, blue and beaded with shocks at the nozzle, that tears into tongues of flame."""
    start, head, strength = shot.start, shot.head, shot.strength * shot.glare
    if (length := math.dist(start, head)) < 2:
        return FIRE
    wide = min(shot.bore * 3 + length * 0.05, 60 * scene.scale)
    for middle, width, color in (
        (0.12, 0.7, DRIVE),
        (0.38, 1.1, (190, 110, 200)),
        (0.62, 1.6, FIRE),
        (0.9, 2.2, FIRE),
    ):
        run = scene.shares(start, head, reach := min(wide * width, 128))
        surge = 0.8 + 0.2 * np.sin(run * 22 - shot.age * 40)
        scene.wisp(start, head, run, run * 0, reach, color, bell(run - middle, 0.2) * surge * strength * 0.75)
    run = scene.shares(start, head, reach := wide * 0.34)
    for phase, lean, rate in chances(shot.seed, 7):
        wave = run * (9 + rate * 9) - shot.age * (24 + rate * 14) + phase * 9
        aside = wide * run * ((lean - 0.5) * 2 + 0.3 * np.sin(wave))
        light = (0.5 + 0.5 * np.sin(wave * 1.3 + 2)) * bell(run - 0.7, 0.32) * strength
        scene.wisp(start, head, run, aside, reach, (255, 176, 80), light * 0.8)
    run = scene.shares(start, head, reach := wide * 0.4)
    beads = 0.3 + 0.7 * np.cos(run * length / wide * 2.3) ** 4
    scene.wisp(start, head, run, run * 0, reach, WHITE, beads * bell(run, 0.45) * strength * 1.3)
    scene.flare(start, wide * 1.3, DRIVE, strength)
    if shot.hit and shot.age > shot.travel:
        crescent(scene, shot.end, shot.course + 180, shot.girth, shot.girth * 0.6, wide * 0.7, FIRE, strength)
    return FIRE


def sail(scene: Scene, shot: Shot) -> Rgb:
    """A dish of foil fans open ahead of the ship, and pours sunlight on its target."""
    unfolded = shot.travel * UNFOLDING
    opened = min(ease(shot.age / unfolded), ease((shot.seconds - shot.age) / 0.3))
    size = min(max(shot.size * 0.85, 26 * scene.scale), LARGEST_SAIL / 2) * (0.3 + 0.7 * opened)
    hub = along(shot.start, shot.course, size * 0.14)
    if opened > 0.04 and scene.sees(hub, size * 2):
        mirror = _mirror(round(opened * 12))
        image = turned(mirror, shot.course, stepped(size * 2, 24) / mirror.height).image
        scene.put(image, along(hub, shot.course, size * 0.2), OVER)
    _sunbeam(scene, shot, hub, size, unfolded)
    return SUNLIGHT


@kept(3)
def _mirror(twelfths: int) -> pygame.Surface:
    """The dish facing east, seen nearly edge on, with so much of it fanned open."""
    x = np.linspace(-1.04, 1.04, 128, dtype=np.float32)[None, :]
    y = np.linspace(-1.04, 1.04, 320, dtype=np.float32)[:, None]
    # Its hub lies deep in the bowl, and so is seen off center.
    x = x + 0.55 * unit(1 - x * x - y * y)
    r, angle = np.hypot(x, y), np.arctan2(y, -x) / math.pi
    gore = (angle * 12 / max(twelfths, 1) + 1) * PETALS / 2 % 1
    crinkle = sample(noise(32, 2.5, lowest=9), angle * 1.5, r * 0.16) * 0.06
    # Each gore bellies a little, and so holds its own streak of the sun.
    tilt = y * 0.8 + x * 0.45 + (gore - 0.5) * 0.34 + crinkle * 1.6
    shine = 0.24 + bell(tilt + 0.4, 0.3) * 0.74 + bell(tilt - 0.75, 0.2) * 0.42 + crinkle + r * 0.08
    spars = np.maximum(bell(np.minimum(gore, 1 - gore) * r, 0.022), bell(r % 0.33, 0.012) * 0.6)
    shine = shine * (1 - spars * 0.6) + bell(r - 0.985 + np.sin(gore * math.pi) * 0.03, 0.016) * 0.7
    cover = unit((1 - np.sin(gore * math.pi) * 0.03 - r) * 70) * unit((twelfths / 11.9 - np.abs(angle)) * 90)
    return picture(graded(shine, FOIL) * cover, cover * 0.9)


def _sunbeam(scene: Scene, shot: Shot, hub: Point, size: float, unfolded: float) -> None:
    """Shafts from all across the dish, which close on one spot."""
    strength = swell(shot.age - unfolded, shot.seconds - unfolded - 0.22, 0.2, 0.3) * shot.glare
    flown, reach = ease_out((shot.age - unfolded) / (shot.travel - unfolded)), min(size * 0.3, 110)
    for index in range(9):
        across = index / 4 - 1
        start = offset(hub, (0.22, across * 0.85), shot.course, size)
        head = lerp_point(start, shot.aside(1, across * size * 0.16), flown)
        shimmer = 0.8 + 0.2 * math.sin(index * 2.4 + shot.age * 5)
        scene.bloom(start, head, reach, SUNLIGHT, strength * 0.3 * shimmer)
        scene.bloom(start, head, 3 * scene.scale, WHITE, strength * 0.16 * shimmer)
    if shot.hit and flown >= 1:
        scene.flare(shot.end, size * 0.8, SUNLIGHT, strength)


def array(scene: Scene, shot: Shot) -> Rgb:
    """A stuttering pencil of light that rasters across its target, with the last passes still fading."""
    strength, reached = shot.strength, clamp(shot.age / shot.travel)
    for echo in range(7, -1, -1):
        age = shot.age - echo * 0.022
        end = lerp_point(shot.start, shot.aside(1, math.sin(age * 9) * shot.girth * 0.55), reached)
        if echo:
            scene.bloom(shot.start, end, 2 * scene.scale, SCAN, strength * 0.14 * (1 - echo / 8))
            scene.glow(end, shot.bore * 2.5, SCAN, strength * shot.hit * (1 - echo / 8))
        elif strength > 0.2:
            scene.bloom(shot.start, end, 3.5 * scene.scale, SCAN, strength * 0.22)
            for step, (gap, _, _) in enumerate(chances(int(shot.age * 24) % 16, 14)):
                a, b = (lerp_point(shot.start, end, (step + part) / 14) for part in (0, 1.2 - gap * 0.9))
                scene.line(a, b if step < 13 else end, mix(SCAN, WHITE, 0.8), scene.scale)
    for step in range(3):
        old = (shot.age * 2 + step / 3) % 1
        if (left := strength * (1 - old)) > 0.2:
            course = heading(shot.start, shot.end) - 32
            scene.arc(shot.start, shot.bore * (2 + old * 8), dim(SCAN, left), scene.scale, course, 64)
    scene.flare(shot.start, shot.bore * 2 + 2, SCAN, strength)
    return SCAN

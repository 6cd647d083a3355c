"""The light and wreckage of crashes, skids, shakings and great fireballs."""

import math

from game.engine.events import Crash, Fireball, Shake, Skid
from game.render.blasts import SHOCK, chances, puff, put_scrap, sparks
from game.render.colors import FIRE, WARNING, WHITE, dim, mix
from game.render.easing import clamp, ease_out, heading, lerp, lerp_point, swell
from game.render.flames import fireball
from game.render.scene import Scene
from game.render.shows import Show
from game.render.stunts import INSIDE, TOUCH, blast_front, blast_reach, skid_track
from game.render.terrain import SCRAP
from game.space.grid import along

STEEL = (255, 214, 150)


def draw_crash(scene: Scene, show: Show[Crash]) -> None:
    cue, ship, share = show.what, scene.actor(*show.cast[0]), scene.share(show)
    at, power = scene.pixel(cue.at), clamp(cue.power)
    reach = max(scene.zoom, 26 * scene.scale) * (0.6 + 1.2 * power)
    if not scene.sees(at, reach * 2):
        return
    other = scene.figures.get(cue.other or "")
    scene.wave(at, reach * (0.15 + ease_out(share * 1.6)), SHOCK, clamp(1 - share * 1.6) ** 2, "shock")
    fireball(scene, at, reach * 0.4, share * 1.5, show.seed)
    for index, (angle, speed, spin) in enumerate(chances(show.seed, 5 + int(power * 10))):
        far = reach * (0.5 + speed) * (ease_out(share) * 0.7 + share * 0.3)
        size = reach**0.75 * (0.25 + spin * 0.35) * clamp(min((1 - share) * 4, share * 12))
        livery = ship.livery if index % 2 else other.livery if other else SCRAP
        put_scrap(
            scene, livery, index, along(at, index * 137 + angle * 50, far), size, (spin - 0.5) * 1200 * share
        )
    # What is ground between two hulls sprays out to either side.
    seam = heading(ship.at, other.at if other else at) + 90
    for way in (0, 180):
        sparks(scene, at, reach * 1.9, STEEL, share * 1.2, show.seed + way, 26, seam + way, 26)
    sparks(scene, at, reach, FIRE, share, show.seed + 1, 16)
    scene.flare(at, reach * 0.7, STEEL, swell(share, 0.3, 0.02, 0.27) * show.glare)


def draw_shake(scene: Scene, show: Show[Shake]) -> None:
    """Tremors to either side, which are all that reduced motion shows of it."""
    ship, share = scene.actor(*show.cast[0]), scene.share(show)
    for step in range(3):
        reach = ship.reach + (3 + step * 5 + 8 * ease_out(share)) * scene.scale
        if (strength := (1 - share) * (1 - step * 0.25)) > 0.2:
            for way in (0, 180):
                sweep = 46 - step * 12
                scene.arc(ship.rest, reach, dim(STEEL, strength), scene.scale, way - sweep / 2, sweep)


def draw_fireball(scene: Scene, show: Show[Fireball]) -> None:
    at, share, reach = scene.actor(*show.cast[0]).at, scene.share(show), blast_reach(scene, show)
    if not scene.sees(at, reach * 1.5):
        return
    front = reach * blast_front(share)
    scene.glow(at, reach * 1.9, FIRE, swell(share, 0.9, 0.15, 0.7) * 0.6)
    scene.wave(at, front * 1.12, mix(FIRE, WHITE, 0.35), clamp(1 - share * 1.35) ** 1.5, "shock")
    for index, (angle, far, late) in enumerate(chances(show.seed, 9 if scene.features(show) else 0)):
        spot = along(at, index * 40 + angle * 24, front * (0.56 + far * 0.14))
        fireball(
            scene, spot, front * (0.5 + late * 0.14), 0.16 + share * (0.9 + late * 0.2), show.seed + index
        )
    fireball(scene, at, front * 1.05, share, show.seed + 11)
    sparks(scene, at, reach * 1.5, FIRE, share, show.seed, 40)
    for id in show.what.caught:
        if ship := scene.figures.get(id):
            sparks(
                scene,
                ship.at,
                ship.px * 1.6,
                STEEL,
                share * 1.6 - 0.3,
                show.seed,
                12,
                heading(at, ship.at),
                35,
            )
    for id in show.what.outrun:
        if (ship := scene.figures.get(id)) and not scene.still:
            stern, strength = along(ship.at, ship.facing, -ship.px * 0.45), swell(share, 0.7, 0.05, 0.25)
            scene.ray(
                along(stern, ship.facing, -ship.px * 1.4 * strength),
                stern,
                ship.px * 0.05,
                ship.flame,
                strength,
            )
            scene.flare(stern, ship.px * 0.4, ship.flame, strength)


def draw_skid(scene: Scene, show: Show[Skid]) -> None:
    share, carrier = scene.share(show, 0.6), scene.actor(*show.cast[1])
    size = scene.size(show.cast[0][0].length)
    for step in range(22):
        born = INSIDE * step / 22
        if 0 < (old := (share - born) / 0.3) < 1:
            puff(scene, skid_track(scene, show, born), size * (0.15 + old * 0.3), (1 - old) * 0.8, step)
    # The gouge that it leaves cools behind it.
    for step in range(12):
        born, next_ = (lerp(TOUCH, INSIDE, (step + part) / 12) for part in (0, 1))
        if share > born:
            ends = (skid_track(scene, show, moment) for moment in (born, min(next_, share)))
            a, b = (lerp_point(end, carrier.at, 0.2) for end in ends)
            heat = clamp(1 - (share - born) * 1.6) * clamp((1 - share) * 6)
            scene.ray(a, b, size * 0.03, FIRE, heat * 0.8)
            course = heading(carrier.at, a)
            course += math.copysign(45, math.sin(math.radians(course - carrier.facing)))
            sparks(scene, a, size * 1.7, STEEL, (share - born) / 0.24, show.seed + step, 8, course, 34)
    if TOUCH < share < INSIDE:
        scene.flare(lerp_point(skid_track(scene, show, share), carrier.at, 0.25), size * 0.3, WARNING, 0.8)
    door = skid_track(scene, show, INSIDE)
    fireball(scene, door, size * 0.5, (share - INSIDE + 0.05) / (1.05 - INSIDE), show.seed)

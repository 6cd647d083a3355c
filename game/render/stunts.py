"""Ships thrown about by a show. Each stunt moves figures for one frame, and leaves them where they were."""

import math
from collections.abc import Callable
from typing import Any

from game.engine.events import Beam, Crash, Fireball, Shake, Skid
from game.render.easing import clamp, ease, ease_out, heading, lerp, lerp_point, offset, swell, turn
from game.render.hull_model import half_beam
from game.render.scene import Figure, Scene
from game.render.shows import BEAM_SECONDS, WIND_UP, Show
from game.space.grid import Point, along

# The shares of a skid at which the ship touches the carrier, and at which it is inside.
TOUCH, INSIDE = 0.3, 0.8


def side_of(show: Show[Beam]) -> int:
    return 1 if show.seed & 8 else -1


def dodge(scene: Scene, show: Show[Beam]) -> float:
    """How far out of the line of fire the target is, from 0 to 1."""
    early = max(0, BEAM_SECONDS[show.what.style][0] - 0.22)
    return swell(scene.stage.time - show.start - early, show.seconds - early, 0.2, 0.32)


def shielding(scene: Scene, show: Show[Beam], target: Figure) -> Point | None:
    """Where a ship stands to take a shot that was meant for its friend."""
    if not (friend := scene.figures.get(show.what.instead_of or "")):
        return None
    gun = scene.actor(*show.cast[1]).at
    out = min((friend.reach + target.reach) * 1.15, math.dist(gun, friend.at) * 0.55)
    return along(friend.at, heading(friend.at, gun), out)


def _under_fire(scene: Scene, show: Show[Beam]) -> None:
    cue = show.what
    if cue.result != "dodged" and not cue.instead_of and cue.style != "plume":
        return
    age, target = scene.stage.time - show.start + WIND_UP, scene.figures.get(show.cast[0][0].id)
    if cue.style == "plume" and (source := scene.figures.get(cue.source)):
        astern = heading(scene.actor(*show.cast[0]).at, source.at)
        source.facing += turn(source.facing, astern) * swell(age, show.seconds + WIND_UP, WIND_UP, 0.3)
    if not target or cue.style == "point defense":
        return
    if post := shielding(scene, show, target):
        share = swell(age, show.seconds + WIND_UP, WIND_UP + 0.15, 0.3)
        target.facing += turn(target.facing, heading(target.rest, post)) * clamp(share * 3)
        target.at = lerp_point(target.at, post, share)
    elif cue.result == "dodged" and (share := dodge(scene, show)):
        course = heading(show.cast[1][1].place, show.cast[0][1].place)
        target.at = along(target.at, course + 90, side_of(show) * share * target.reach * 1.15)
        target.facing += side_of(show) * share * 28 / max(1, target.ship.length) ** 2


def _judder(scene: Scene, show: Show[Shake | Crash]) -> None:
    cue, share = show.what, scene.share(show)
    for id in (cue.ship, cue.other) if isinstance(cue, Crash) else (cue.ship,):
        if 0 < share < 1 and (ship := scene.figures.get(id or "")):
            force, phase = (1 - share) ** 2, share * show.seconds * 52 + len(ship.ship.id)
            far = force * math.sqrt(ship.px * scene.scale) * 0.6
            ship.at = (ship.at[0] + math.sin(phase) * far, ship.at[1] + math.cos(phase * 1.37) * far * 0.7)
            ship.facing += math.sin(phase * 0.8) * force * 7 / max(1, ship.ship.length)


def blast_reach(scene: Scene, show: Show[Fireball]) -> float:
    """A fireball's full radius, which takes in all that it catches."""
    ship = scene.actor(*show.cast[0])
    caught = [scene.pixel(scene.stage.place(id)) for id in show.what.caught if id in scene.battle.ships]
    return max(
        [ship.px * 1.45, scene.zoom * 2, *(math.dist(ship.at, at) + scene.zoom * 0.7 for at in caught)]
    )


def blast_front(share: float) -> float:
    return ease_out(share * 1.45)


def _outrun(scene: Scene, show: Show[Fireball]) -> None:
    if not 0 < (share := scene.share(show)) < 1:
        return
    center, front = scene.actor(*show.cast[0]).at, blast_reach(scene, show) * blast_front(share)
    back = ease((share - 0.6) / 0.4)
    for index, id in enumerate(show.what.outrun):
        if ship := scene.figures.get(id):
            gap, home = math.dist(center, ship.at), ship.facing
            course = heading(center, ship.at) if gap > 1 else home + index * 137
            out = max(gap + ship.px * blast_front(share), front * 1.1 + ship.px * clamp(share * 8) * 0.8)
            # It comes home round a loop, rather than backing up.
            away = along(center, course, lerp(out, gap, back))
            ship.at = along(away, course + 90, math.sin(back * math.pi) * (out - gap) * 0.35)
            facing = home + turn(home, course) * clamp(share * 12) + 200 * ease((share - 0.52) / 0.25)
            ship.facing = facing + turn(course + 200, home) * ease((share - 0.85) / 0.15)


def skid_track(scene: Scene, show: Show[Skid], share: float) -> Point:
    """In from astern, along the nearer flank, and through the hangar door."""
    (_, pose), carrier = show.cast[0], scene.actor(*show.cast[1])
    start, beam = scene.pixel(pose.place), half_beam(carrier.ship.hull)
    side = math.copysign(1, turn(carrier.facing, heading(carrier.at, start)))
    swing = offset(carrier.at, (-0.75, side * (beam + 0.35)), carrier.facing, carrier.px)
    touch = offset(carrier.at, (-0.32, side * (beam + 0.05)), carrier.facing, carrier.px)
    door = lerp_point(carrier.at, carrier.skin(carrier.facing + side * 62), 1.15)
    if share < TOUCH:
        start, flown = swing if pose.at == show.cast[1][1].at and not any(pose.fan) else start, share / TOUCH
        return lerp_point(lerp_point(start, swing, flown), lerp_point(swing, touch, flown), flown)
    slid = clamp((share - TOUCH) / (INSIDE - TOUCH))
    return lerp_point(lerp_point(touch, door, 1 - (1 - slid) ** 2), carrier.at, slid**4 * 0.35)


def tumble(scene: Scene, show: Show[Skid], ship: Figure) -> None:
    share = scene.share(show)
    slid = clamp((share - TOUCH) / (INSIDE - TOUCH))
    ship.at = skid_track(scene, show, share)
    ship.facing = (
        show.cast[0][1].facing + math.sin(share * 30) * 14 * (1 - slid) + 560 * (1 - (1 - slid) ** 2)
    )
    ship.px = scene.size(ship.ship.length * round(lerp(1, 0.8, clamp(share / TOUCH)) - 0.6 * slid**4, 2))


def _skid(scene: Scene, show: Show[Skid]) -> None:
    if ship := scene.figures.get(show.what.ship):
        tumble(scene, show, ship)


STUNTS: dict[type, Callable[[Scene, Show[Any]], None]] = {
    Beam: _under_fire,
    Shake: _judder,
    Crash: _judder,
    Fireball: _outrun,
    Skid: _skid,
}

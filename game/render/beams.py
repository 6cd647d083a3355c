"""Weapons in flight. Each style has its own drawing."""

import math
from collections.abc import Callable
from copy import copy

from game.engine.events import Beam
from game.render import improvised, projectiles, rays
from game.render.blasts import chances, sparks
from game.render.colors import ACCENT, BAD, FIRE, GOOD, TRACTOR, WHITE, Rgb, dim, mix, vivid
from game.render.easing import clamp, heading, lerp_point, offset, swell
from game.render.hull_model import fittings
from game.render.pixels import ADD, LIGHTEN, stepped
from game.render.scene import Figure, Scene
from game.render.screens import LARGEST_SHELL, RIPPLE_FRAMES, ripple, shell_radius
from game.render.shot import Shot
from game.render.shows import BEAM_SECONDS, LANDING, Show
from game.render.stunts import dodge, shielding, side_of
from game.space.grid import along

STYLES: dict[str, Callable[[Scene, Shot], Rgb]] = {
    "macro": rays.macro,
    "needle": rays.needle,
    "tractor": rays.tractor,
    "shears": rays.shears,
    "bolts": projectiles.bolts,
    "missile": projectiles.missile,
    "torpedo": projectiles.torpedo,
    "point defense": projectiles.point_defense,
    "plume": improvised.plume,
    "sail": improvised.sail,
    "array": improvised.array,
}
# Of a beam that is only sketched: its color if that is not its ship's, and the styles that fly as a dash.
TINTS = {
    "plume": FIRE,
    "sail": improvised.SUNLIGHT,
    "array": improvised.SCAN,
    "tractor": TRACTOR,
    "shears": rays.SHEARS,
    "missile": FIRE,
    "torpedo": projectiles.PLASMA,
}
THROWN = ("bolts", "missile", "torpedo", "point defense")
MOST_RIPPLES = 3

# A screen's radius and color.
Screen = tuple[float, Rgb]


def draw_beam(scene: Scene, show: Show[Beam]) -> None:
    target, source = scene.actor(*show.cast[0]), scene.actor(*show.cast[1])
    if not (scene.clipped(source.at, target.at) or scene.sees(target.at, target.px + scene.zoom * 3)):
        return
    travel = BEAM_SECONDS[show.what.style][0]
    age = travel + 0.12 if scene.still else scene.stage.time - show.start
    if not scene.features(show):
        _sketch(scene, show, source, target, age / travel)
        return
    if post := shielding(scene, show, target):
        friend = scene.figures[show.what.instead_of or ""]
        if scene.still:
            scene.dashes(target.at, friend.at, GOOD, 2 * scene.scale, 8 * scene.scale)
        else:
            # It is aimed where the ship will be, which is in line with the friend.
            scene.bloom(
                target.rest, target.at, target.px * 0.2, target.light, 0.6 * (1 - age / show.seconds) ** 2
            )
            target = copy(target)
            target.at = post
        scene.brackets(friend.at, friend.reach, 8 * scene.scale, BAD if age < travel else GOOD, scene.scale)
    screen = _stopping_screen(scene, show.what, target)
    shot = _aimed(scene, show, source, target, screen, age)
    color = STYLES[show.what.style](scene, shot)
    if shot.hit and age >= travel and show.what.style not in ("tractor", "point defense"):
        _strike(scene, show, shot, target, screen, color)


def _flak_range(scene: Scene, source: Figure, target: Figure) -> float:
    """How far out point defense bursts: clear of its own ship, and well short of the other."""
    gap = math.dist(source.at, target.at) - target.reach * bool(target.ship.id)
    return max(min(gap * 0.6, source.reach + scene.zoom * 1.6), source.reach * 1.2)


def _sketch(scene: Scene, show: Show[Beam], source: Figure, target: Figure, flown: float) -> None:
    """One of a host of beams: a thread of light, and a spark where it lands."""
    cue, (x, y), (x1, y1) = show.what, source.at, target.at
    dx, dy = x1 - x, y1 - y
    ratio = target.px * 0.55 / (math.hypot(dx, dy) + target.px * 0.55)
    if cue.style == "point defense":
        hit, (dx, dy) = (
            False,
            along((0, 0), heading(source.at, target.at), _flak_range(scene, source, target)),
        )
    elif hit := cue.result in LANDING:
        dx, dy = dx * (1 - ratio), dy * (1 - ratio)
    else:
        wide = ratio * 2 * side_of(show)
        dx, dy = (dx - dy * wide) * 1.25, (dy + dx * wide) * 1.25
    left = 1 if scene.still else (show.end - scene.stage.time) / 0.3
    color, head = TINTS.get(cue.style, source.light), min(flown, 1)
    tail = max(0, flown - 0.25 if cue.style in THROWN and not scene.still else 1 - left)
    end = (x + dx * head, y + dy * head)
    if tail < head:
        start = (x + dx * tail, y + dy * tail)
        if show.volley < 400:
            scene.bloom(start, end, 7 * scene.scale, color, 0.5 if hit else 0.3)
        scene.line(start, end, mix(color, WHITE, 0.5) if hit else dim(color, 0.6), scene.scale)
    if hit and flown >= 1:
        scene.glow(end, target.px * 0.5, color, min(left, 1) * show.glare)


def _aimed(
    scene: Scene, show: Show[Beam], source: Figure, target: Figure, screen: Screen | None, age: float
) -> Shot:
    cue, course = show.what, heading(source.at, target.at)
    travel, shine = BEAM_SECONDS[cue.style]
    ((chance, _, _),) = chances(show.seed, 1)
    ports = [
        offset(source.at, (x, y), source.facing, source.px) for x, y in fittings(source.ship.hull, "guns")
    ]
    ports = sorted(ports, key=lambda port: math.dist(port, target.at))[:4] or [source.skin(course)]
    start = ports[show.seed % min(len(ports), 2)]
    if len(ports) == 2 and cue.style not in THROWN:
        start = source.skin(source.facing)
    if cue.style == "plume":
        start = source.skin(source.facing + 180)
    elif cue.style == "sail":
        start = source.skin(course)
    if cue.style == "point defense":
        end = along(source.at, course, _flak_range(scene, source, target))
    elif cue.result in LANDING:
        # Many hits on one ship spread over the side that faces them.
        aside = (chance if show.rivals == 1 else (show.rank * 0.618 + 0.3) % 1) * 2 - 1
        bearing = heading(target.at, start) + aside * min(8 + 8 * show.rivals, 58)
        end = (
            along(target.at, bearing, screen[0])
            if screen
            else lerp_point(target.skin(bearing), target.at, 0.2)
        )
    elif cue.result == "jammed":
        end = along(source.at, course + side_of(show) * (16 + chance * 14), math.dist(start, target.at) * 0.8)
    else:
        # A dodge leaves the beam the place where the ship was.
        wide = -dodge(scene, show) * 1.15 - 0.1 if cue.result == "dodged" and not scene.still else -1.35
        past = along(target.at, course + 90, side_of(show) * target.reach * wide)
        end = along(past, heading(start, past), target.reach + scene.zoom * (1.4 + chance))
    size = math.sqrt(max(scene.zoom / scene.scale, 12) / 64) * scene.scale
    bore = size * (1.7 + 3 * clamp(cue.power)) * min(source.ship.length, 2.5) ** 0.45
    if cue.style not in THROWN:
        bore *= show.glare**0.5
    seconds, shots = max(travel + shine, show.seconds), max(cue.shots, 1)
    return Shot(
        start,
        end,
        ports,
        source.px,
        target.reach,
        source.light,
        bore,
        age,
        travel,
        seconds,
        cue.result,
        shots,
        show.seed,
        show.glare,
    )


def _strike(
    scene: Scene, show: Show[Beam], shot: Shot, target: Figure, screen: Screen | None, color: Rgb
) -> None:
    share, bearing = (shot.age - shot.travel) / (shot.seconds - shot.travel), heading(target.at, shot.end)
    if screen and screen[0] < LARGEST_SHELL and not show.rank % math.ceil(show.rivals / MOST_RIPPLES):
        frame = min(int(share * RIPPLE_FRAMES), RIPPLE_FRAMES - 1)
        wave = ripple(stepped(screen[0], 32), round(bearing / 6) * 6, frame, screen[1])
        scene.put(wave, target.at, ADD if show.rivals == 1 else LIGHTEN)
    if screen and shot.result == "blocked":
        # The screen goes hard where it is struck.
        strength, span = swell(share, 0.9, 0.05, 0.6), screen[0] * 0.8 * shot.glare**0.7
        bow = screen[0] - math.sqrt(screen[0] ** 2 - span**2)
        for reach, tint in ((shot.bore * 3 + 6, screen[1]), (shot.bore + 2, WHITE)):
            rays.crescent(scene, shot.end, bearing, span, bow, reach, tint, strength * shot.glare**0.3)
    if show.what.style not in ("missile", "torpedo", "array"):
        scene.flare(
            shot.end, (shot.bore * 7 + 4) * shot.glare**0.3, color, swell(share, 0.85, 0.05, 0.5) * shot.glare
        )
    if not scene.still:
        sparks(
            scene, shot.end, shot.bore * 16, screen[1] if screen else FIRE, share, show.seed, 9, bearing, 80
        )


def _stopping_screen(scene: Scene, cue: Beam, ship: Figure) -> Screen | None:
    """The outermost that can still stop a beam."""
    spectrum, screens = scene.spectrum, ship.look.screens
    for index, level in enumerate(screens):
        if level is not None and level < len(spectrum) - 1:
            reach = shell_radius(ship.ship.hull, ship.px, len(screens) - 1 - index)
            return reach, vivid(spectrum[level])
    return (shell_radius(ship.ship.hull, ship.px, 0), ACCENT) if cue.result == "blocked" else None

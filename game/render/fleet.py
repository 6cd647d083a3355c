"""The ships themselves: hulls, trails, fires and screens."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from game.engine.battle import Battle
from game.engine.events import Explosion, Skid
from game.engine.marks import Turrets
from game.engine.ship import Ship, ShipId
from game.render import blasts
from game.render.colors import dim
from game.render.easing import clamp, lerp_point, offset, seed_of
from game.render.flights import Flight
from game.render.hugs import draw_scars, draw_shadow, draw_turrets, seat
from game.render.hull_art import LEAST_BUILT, Livery, Sprite, detail_for, ship_sprite
from game.render.hull_model import build, fittings
from game.render.pixels import OVER, level_for
from game.render.planets import AIR, WORLDS, survey, world
from game.render.scene import CROWD, Figure, Scene
from game.render.shields import draw_screens
from game.render.shows import DEPARTURE_SECONDS, TRAIL_SECONDS, Departure, Shift, Show, fuse
from game.render.stunts import INSIDE, STUNTS, tumble
from game.space.grid import Point, along

LARGEST_SHIP = 1800
# A ship up to this long leaves only a little debris, and the rules know nothing of it.
SMALL_CRAFT = 1.0


class Fleet:
    """One painter's ships. What it remembers comes only from its own frames."""

    def __init__(self) -> None:
        self._battle: Battle | None = None
        self._figures: dict[ShipId, Figure] = {}
        self._details: dict[str, int] = {}
        self._cast: dict[int, Figure] = {}
        self.fallen: list[Ship] = []
        # The work on a finer picture, a frame's share at a time.
        self._building: Iterator[None] | None = None

    @property
    def settled(self) -> bool:
        """False while some hull is still drawn from a coarser picture than it deserves."""
        return self._building is None

    def muster(self, scene: Scene) -> None:
        """Work out where each ship is in this frame."""
        battle, stage = scene.battle, scene.stage
        last, self._battle = self._battle, battle
        same_sides = last is not None and (last.sides is battle.sides or last.sides == battle.sides)
        if not (last and same_sides and last.ships is battle.ships):
            old = self._figures if same_sides else {}
            self._cast = {}
            self._figures = {
                ship.id: old[ship.id] if ship.id in old and old[ship.id].ship is ship else Figure(ship, stage)
                for ship in sorted(battle.ships.values(), key=lambda ship: (bool(ship.perch), -ship.length))
                if ship.on_map
            }
            ships = battle.ships.values()
            self.fallen = [one for one in ships if one.condition == "destroyed" and one.length <= SMALL_CRAFT]
        scene.figures, scene.cast = self._figures, self._cast
        flights, resting, width, height = stage.flights, stage.poses, scene.width, scene.height
        for id, figure in self._figures.items():
            flight, rest = flights.get(id), resting[id]
            if rest.perch or (flight and flight.after.perch is not flight.before.perch):
                seat(scene, figure, rest, flight)
                scene.huggers.append(figure)
            else:
                scene.pose(figure, flight.pose(stage.time) if flight else rest)
            (x, y), px = figure.at, figure.px
            figure.shown = -px < x < width + px and -px < y < height + px
        scene.seen = [figure for figure in self._figures.values() if figure.shown]
        scene.crowded = len(scene.seen) > CROWD
        if not scene.still:
            _perform(scene)

    def draw_worlds(self, scene: Scene) -> None:
        for figure in scene.seen:
            if figure.ship.hull == "planet":
                self.draw_world(scene, seed_of(figure.ship.id), figure.at, figure.px)

    def draw_world(self, scene: Scene, seed: int, at: Point, width: float) -> None:
        px = width * AIR
        kind, wanted = list(WORLDS)[seed % len(WORLDS)], level_for(px * 0.85, 30, 960)
        detail = self._detail(f"world {seed}", wanted, 120, partial(survey, kind, seed))
        scene.stretch(world(kind, seed, detail), at, px, OVER)

    def draw(self, scene: Scene) -> None:
        self._refine()
        for id, flight in scene.stage.flights.items():
            if (figure := scene.figures.get(id)) and figure.shown and figure.look.engines:
                _trail(scene, figure, flight)
        sprites: dict[tuple[Livery, int, float], Sprite] = {}
        images, lefts, tops = [], [], []
        for figure in scene.seen:
            if figure.livery.hull != "planet" and not figure.ship.perch:
                key = (figure.livery, figure.px, figure.facing)
                image, left, top = sprites.get(key) or sprites.setdefault(key, self.sprite(*key))
                images.append(image)
                lefts.append(round(figure.at[0]) + left)
                tops.append(round(figure.at[1]) + top)
        scene.scatter(images, lefts, tops, OVER)
        for figure in scene.seen:
            if figure.ship.scars:
                draw_scars(scene, figure)
        for mark in scene.overlay.marks:
            if type(mark) is Turrets:
                draw_turrets(scene, mark)
        for figure in scene.seen:
            if figure.ship.perch:
                draw_shadow(scene, figure, self.sprite(figure.livery, figure.px, figure.facing))
                self.put(scene, figure, figure.livery)
        shifts = {}
        for show in scene.stage.shows:
            if type(show.what) is Shift:
                shifts[show.cast[0][0].id] = show
            elif type(show.what) in (Departure, Explosion, Skid) and not scene.still:
                self._leaving(scene, show)
        if not scene.crowded:
            for figure in scene.seen:
                _life(scene, figure)
        draw_screens(scene, shifts)

    def sprite(self, livery: Livery, px: int, facing: float) -> Sprite:
        if (detail := detail_for(px)) > self._details.get(livery.hull, 0):
            detail = self._detail(livery.hull, detail, LEAST_BUILT, partial(build, livery.hull))
        step = 10 if px < 24 else 6 if px < 40 else 3 if px < 100 else 1
        return ship_sprite(livery, min(px, LARGEST_SHIP), round(facing / step) * step % 360, detail)

    def _detail(self, thing: str, wanted: int, least: int, work: Callable[[int, int], bool]) -> int:
        """The finest picture of a thing that is ready. If a finer one is wanted, work on it begins."""
        had = self._details.setdefault(thing, max(wanted, least))
        if wanted > had and not self._building:
            self._building = self._shifts(thing, wanted, work)
        return min(wanted, had)

    def _shifts(self, thing: str, detail: int, work: Callable[[int, int], bool]) -> Iterator[None]:
        shifts = 1
        while not work(detail, shifts):
            shifts += 1
            yield
        self._details[thing], self._building = detail, None

    def _refine(self) -> None:
        """Zooming in wants everything rebuilt at once. A little of one thing each frame keeps them even."""
        if self._building:
            next(self._building, None)

    def put(self, scene: Scene, figure: Figure, livery: Livery) -> None:
        if scene.sees(figure.at, figure.px) and livery.hull != "planet":
            image, left, top = self.sprite(livery, figure.px, figure.facing)
            corner = (round(figure.at[0]) + left, round(figure.at[1]) + top)
            scene.surface.blit(image, corner, special_flags=OVER)

    def _leaving(self, scene: Scene, show: Show[Any]) -> None:
        """A ship that is no longer in the battle, in its last moments on the map."""
        if show.cast[0][0].id in scene.figures or (age := scene.stage.time - show.start) < 0:
            return
        figure = scene.actor(*show.cast[0])
        if isinstance(show.what, Explosion):
            if age < (lead := fuse(show.what, figure.ship)) + 0.08:
                self.put(scene, figure, figure.livery._replace(harm=2 + (age > lead / 2), engines=False))
            return
        if isinstance(show.what, Skid):
            if scene.share(show) < INSIDE:
                tumble(scene, show, figure)
                self.put(scene, figure, figure.livery)
            return
        share = age / DEPARTURE_SECONDS
        start, run = figure.at, scene.zoom * 7 + figure.px * 2
        figure.at = along(start, figure.facing, run * min(1, share / 0.55) ** 4)
        tail = along(start, figure.facing, run * clamp(share * 1.6 - 0.6) ** 2)
        scene.ray(tail, figure.at, figure.px**0.5 * 0.5, figure.light, min(share * 2.5, (1 - share) * 2, 1))
        if share < 0.55:
            scene.flare(
                along(figure.at, figure.facing, -figure.px / 2), figure.px * share * 1.6, figure.light
            )
            self.put(scene, figure, figure.livery)
        else:
            scene.flare(figure.at, figure.px * 0.9, figure.light, (1 - share) / 0.45)


def _perform(scene: Scene) -> None:
    """Let the shows throw ships about. A hugger goes wherever its host is thrown."""
    for show in scene.stage.shows:
        if stunt := STUNTS.get(type(show.what)):
            stunt(scene, show)
    for figure in scene.huggers:
        if (perch := figure.ship.perch) and (host := scene.figures.get(perch.host)):
            seated = offset((0, 0), (figure.at[0] - host.rest[0], figure.at[1] - host.rest[1]), -host.course)
            figure.at = offset(host.at, seated, host.facing)
            figure.facing += host.facing - host.course


def _trail(scene: Scene, figure: Figure, flight: Flight) -> None:
    if not flight.steered or not (engines := fittings(figure.ship.hull, "engines")):
        return
    time, light = scene.stage.time, figure.flame
    if scene.crowded:
        if figure.px > 22 * scene.scale:
            # The chord of the curve will do for a ship this small.
            left = clamp((flight.start + flight.seconds + TRAIL_SECONDS - time) / TRAIL_SECONDS)
            tail = lerp_point(figure.at, scene.pixel(flight.before.place), 0.8 * left)
            scene.line(tail, figure.at, dim(light, 0.5), scene.scale)
        return
    count = 8 if len(scene.seen) < CROWD / 2 else 3
    past = flight.wake(time, count, TRAIL_SECONDS / count)
    part = (time - flight.start) * count / TRAIL_SECONDS % 1
    x, y, width = max(engines, key=lambda engine: engine[1])
    # Engines close together leave one trail.
    twin = y * figure.px > 7
    reach = 2 + (width * 1.2 + y * (not twin)) * figure.px
    for side in (-y, y) if twin else (0,):
        points = [offset(scene.pixel(pose.place), (x, side), pose.facing, figure.px) for pose in past]
        head = offset(figure.at, (x, side), figure.facing, figure.px)
        for step, (a, b) in enumerate(pairwise([head, *points])):
            scene.bloom(a, b, reach, light, min(1, 1 - (step + part - 1) / count) ** 1.6 * 0.85)


def _life(scene: Scene, figure: Figure) -> None:
    """Engines that flicker, and damage that sparks and smokes."""
    if figure.px < 26 or figure.ship.hull == "planet":
        return
    if figure.livery.engines and not figure.ship.hidden and figure.px >= 44:
        for x, y, width in fittings(figure.ship.hull, "engines"):
            pulse = 0.16 + 0.07 * math.sin(scene.ambient * 7 + y * 40 + figure.ship.at[0])
            nozzle = offset(figure.at, (x - width * 0.4, y), figure.facing, figure.px)
            scene.glow(nozzle, width * figure.px * 2.6, figure.flame, pulse)
    if figure.look.burning or figure.look.harm >= 0.3:
        blasts.smoulder(scene, figure)

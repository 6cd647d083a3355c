"""Paints the whole map, and remembers where things went so that they can be picked."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import pygame

from game.engine.events import Banner, Beam, Crash, Explosion, Fireball, Impact, Shake, Skid
from game.engine.marks import Obstacle
from game.engine.ship import ShipId
from game.render import closeup
from game.render.arrows import draw_edge_arrows
from game.render.backdrop import BACKDROPS, draw_backdrop
from game.render.beams import draw_beam
from game.render.blasts import draw_explosion, draw_impact, white_out
from game.render.cache import next_frame
from game.render.camera import Camera
from game.render.easing import offset
from game.render.fleet import Fleet
from game.render.hull_model import half_beam, radius
from game.render.labels import Labels
from game.render.lattice import draw_lattice
from game.render.marks import PING_SECONDS, draw_captions, draw_marks, draw_pointing
from game.render.mishaps import draw_crash, draw_fireball, draw_shake, draw_skid
from game.render.scene import Figure, Overlay, Scene
from game.render.shows import Show
from game.render.stage import Stage
from game.render.targets import APART, draw_targets
from game.render.terrain import draw_fields, draw_pieces, draw_remains, name_fields
from game.render.vectors import draw_obstacle, draw_salvos
from game.render.words import draw_banner, draw_faded, place_callouts
from game.space.grid import Point

if TYPE_CHECKING:
    from game.render.underlay import Underlay

__all__ = ["BACKDROPS", "PING_SECONDS", "MapPainter", "Overlay"]

NO_OVERLAY = Overlay()
EFFECTS: dict[type, Callable[[Scene, Show[Any]], None]] = {
    Beam: draw_beam,
    Impact: draw_impact,
    Explosion: draw_explosion,
    Crash: draw_crash,
    Shake: draw_shake,
    Fireball: draw_fireball,
    Skid: draw_skid,
}
# In pixels at scale 1: how near the pointer must come to the smallest ship, or to the handle.
GRIP = 12
# Of ships under the pointer, one this many times as long as the smallest loses to it.
LARGER = 1.4


def _draw_action(scene: Scene, fleet: Fleet) -> None:
    fleet.draw(scene)
    for show in scene.stage.shows:
        if show.start <= scene.stage.time and (effect := EFFECTS.get(type(show.what))):
            effect(scene, show)


class MapPainter:
    def __init__(self, scale: float = 1) -> None:
        self.scale = scale
        # No text on the map is smaller than this, in pixels.
        self.least_text = 0
        self.coordinates = False
        # From the last draw: where each name went, which have leaders, every place that has words, and the
        # close-up of a hug.
        self.names: dict[ShipId, pygame.Rect] = {}
        self.words: list[pygame.Rect] = []
        self.led: set[ShipId] = set()
        self.inset: pygame.Rect | None = None
        self._labels = Labels()
        self._underlay: Underlay | None = None
        self._fleet, self._close_fleet = Fleet(), Fleet()
        self._close_figures: dict[ShipId, Figure] = {}
        self._figures: dict[ShipId, Figure] = {}
        self._handle: Point | None = None
        self._targets: dict[str, Point] = {}

    @property
    def settled(self) -> bool:
        """False if another draw of the same scene would be sharper, as it is just after zooming in."""
        parts = (self._fleet, self._close_fleet if self.inset else None, self._underlay)
        return all(part.settled for part in parts if part)

    def draw(
        self, surface: pygame.Surface, stage: Stage, camera: Camera, now: float, overlay: Overlay = NO_OVERLAY
    ) -> None:
        scene = Scene(surface, stage, camera, now, overlay, self.scale, self.least_text)
        next_frame(len(scene.battle.ships))
        self._fleet.muster(scene)
        self._draw_ground(scene)
        if not overlay.bare:
            draw_lattice(scene, self.coordinates)
        self._fleet.draw_worlds(scene)
        draw_fields(scene, partial(self._fleet.draw_world, scene))
        draw_remains(scene, self._fleet.fallen)
        draw_pieces(scene)
        captions = draw_marks(scene, self._fleet)
        _draw_action(scene, self._fleet)
        white_out(scene)
        captions = draw_salvos(scene) + captions
        if overlay.bare:
            return
        captions = [draw_obstacle(scene, m) for m in overlay.marks if isinstance(m, Obstacle)] + captions
        self._handle = draw_pointing(scene)
        self._targets = draw_targets(scene)
        host = closeup.hug_in_question(scene)
        self.inset = closeup.corner_for(scene, host) if host else None
        scene.taken += [self.inset] if self.inset else []
        self._labels.draw_first(scene)
        draw_captions(scene, captions)
        draw_edge_arrows(scene)
        self._labels.draw_rest(scene)
        name_fields(scene)
        for callout in place_callouts(scene):
            draw_faded(scene, *callout)
        if host and self.inset:
            inner = closeup.magnified(scene, host, self.inset)
            self._close_fleet.muster(inner)
            self._close_fleet.draw_worlds(inner)
            _draw_action(inner, self._close_fleet)
            draw_pointing(inner)
            closeup.frame(scene, host, self.inset, inner.surface)
            self._close_figures = inner.figures
        for show in stage.shows:
            if type(show.what) is Banner and show.start <= stage.time:
                draw_banner(scene, show)
        self._figures, self.words = scene.figures, scene.taken
        self.names, self.led = self._labels.names, self._labels.led

    def ship_at(self, pixel: Point) -> ShipId | None:
        """The ship under a pixel. A small one over a large one wins."""
        figures = self._figures
        if self.inset and self.inset.collidepoint(pixel):
            figures, pixel = self._close_figures, (pixel[0] - self.inset.x, pixel[1] - self.inset.y)
        under = [figure for figure in figures.values() if figure.shown and self._covers(figure, pixel)]
        if not under:
            return None
        longest = min(figure.ship.length for figure in under) * LARGER
        return min(
            under,
            key=lambda f: (f.ship.length > longest and math.dist(f.at, pixel) > 2, math.dist(f.at, pixel)),
        ).ship.id

    def ships_in(self, rect: pygame.Rect) -> list[ShipId]:
        box = pygame.Rect(rect)
        box.normalize()
        return sorted(id for id, figure in self._figures.items() if box.collidepoint(figure.at))

    def pixel_of(self, ship_id: ShipId) -> tuple[int, int] | None:
        """Where a ship's center is, in the window or beyond it. None if it is not on the map."""
        figure = self._figures.get(ship_id)
        return (round(figure.at[0]), round(figure.at[1])) if figure else None

    def handle_at(self, pixel: Point) -> bool:
        return self._handle is not None and math.dist(self._handle, pixel) <= GRIP * self.scale

    def target_at(self, pixel: Point) -> str | None:
        """The name of the location whose reticle is under a pixel, whatever its state."""
        gap, name = min(
            ((math.dist(at, pixel), name) for name, at in self._targets.items()), default=(0, None)
        )
        return name if gap <= APART * self.scale / 2 else None

    def _draw_ground(self, scene: Scene) -> None:
        battle, camera = scene.battle, scene.camera
        sky = partial(draw_backdrop, scene.surface, battle.backdrop, (0, 0) if scene.still else camera.center)
        if battle.picture:
            # Imported late, to keep Pillow out of the time to the first frame.
            from game.render.underlay import Underlay

            self._underlay = self._underlay or Underlay()
            self._underlay.draw(scene.surface, battle.picture, camera, sky)
        else:
            self._underlay = None
            sky()

    def _covers(self, figure: Figure, pixel: Point) -> bool:
        if (gap := math.dist(figure.at, pixel)) <= GRIP * self.scale:
            return True
        if gap > figure.px * (0.5 if figure.ship.hull == "planet" else max(0.62, radius(figure.ship.hull))):
            return False
        ahead, abeam = offset((0, 0), (pixel[0] - figure.at[0], pixel[1] - figure.at[1]), -figure.facing)
        return abs(ahead) <= figure.px * 0.52 and abs(abeam) <= figure.px * (
            half_beam(figure.ship.hull) + 0.04
        )

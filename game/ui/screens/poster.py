"""A scenario's picture: its own ships, posed in mid-fight and painted by the map's own painter."""

import pygame

from game.engine.battle import Battle
from game.engine.events import Beam, Beat, Event
from game.engine.ship import Ship
from game.engine.views import side_view
from game.render.camera import Camera
from game.render.painter import MapPainter, Overlay
from game.render.stage import Stage
from game.space.grid import Grid

# Where each camp's ships stand, in lengths of the longest ship, and which way they face.
_POSES = (
    (((-1.05, 0.22), -14), ((-1.75, -0.5), 2), ((-0.35, 0.72), -32)),
    (((1.05, -0.25), 168), ((1.75, 0.5), 186), ((0.3, -0.72), 146)),
)
_MID_SHOT = 0.42


def poster(battle: Battle, size: tuple[int, int]) -> pygame.Surface:
    view = side_view(battle, "")
    camps = [
        _stars([s for s in view.ships.values() if battle.allied(s.side, battle.party) == ours])
        for ours in (True, False)
    ]
    unit = max((ship.length for camp in camps for ship in camp), default=1) * 1.05
    ships = {
        ship.id: ship.but(
            at=(x * unit, y * unit), facing=facing, markers=(), length=max(ship.length, unit * 0.55)
        )
        for camp, poses in zip(camps, _POSES, strict=True)
        for ship, ((x, y), facing) in zip(camp, poses, strict=False)
    }
    fields = {
        id: f.but(spots=((0.3 * unit, 0.6 * unit),), radius=unit * 1.6)
        for id, f in [(id, f) for id, f in view.fields.items() if f.kind != "rock"][:1]
    }
    posed = view.but(grid=Grid(kind="free"), ships=ships, fields=fields, goals=())
    pairs = list(zip(camps[0], camps[1], strict=False))
    shots = [
        Beam(source=a.id, target=b.id, power=0.7)
        for a, b in (pair[:: 1 - 2 * (n % 2)] for n, pair in enumerate(pairs[:2]))
    ]

    stage = Stage(posed)
    stage.play([Beat(tuple(Event(1, "note", None, "", cue=shot) for shot in shots), posed)])
    stage.tick(0)
    stage.tick(_MID_SHOT)
    camera = Camera(size)
    camera.zoom = size[0] / (4.9 * unit)
    surface = pygame.Surface(size)
    MapPainter(size[0] / 900).draw(surface, stage, camera, _MID_SHOT, Overlay(bare=True))
    return surface


def _stars(ships: list[Ship]) -> list[Ship]:
    """The three that best show a fleet: the biggest, with different hulls first."""
    ships = sorted((ship for ship in ships if ship.hull != "planet"), key=lambda ship: -ship.length)
    first_of_each = list({ship.hull: ship for ship in reversed(ships)}.values())
    return sorted(ships, key=lambda ship: ship not in first_of_each)[:3]

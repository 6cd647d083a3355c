"""Battles built by hand, for the tests, the gallery and the benchmark."""

import pygame

from game.engine.battle import Battle, Side
from game.engine.events import Beat, Event
from game.engine.ship import Look, Ship
from game.render.camera import Camera
from game.render.painter import MapPainter, Overlay
from game.render.stage import Stage
from game.space.grid import Grid

SIDES = {
    "blue": Side(name="Patrol", color="#4db8ff", badge="circle"),
    "red": Side(name="Raiders", color="#ff5a48", badge="diamond"),
    "green": Side(name="Swarm", color="#62e88a", badge="triangle"),
    "gold": Side(name="Traders", color="#ffc94d", badge="square"),
}
LENGTHS = {
    **dict.fromkeys(["dart", "kestrel", "hornet", "mauler", "thorn", "shuttle"], 0.75),
    **dict.fromkeys(["skiff", "reaver", "manta", "yacht"], 1.15),
    **dict.fromkeys(["paladin", "bulwark", "nautilus", "freighter"], 1.9),
    "sovereign": 2.5,
    "leviathan": 2.5,
    "bastion": 2.6,
    "pod": 0.45,
    "planet": 5,
}


class Prop(Ship):
    """A ship that looks as it is told to."""

    screens: tuple[int | None, ...] = ()
    harm: float = 0
    burning: bool = False
    badges: tuple[str, ...] = ()

    def look(self):
        return Look(self.screens, self.harm, self.burning, self.condition == "working", self.badges)


def ship(id, at=(0, 0), hull="dart", side="blue", **more):
    return Prop(
        **{"id": id, "name": id, "side": side, "at": at, "hull": hull, "length": LENGTHS[hull], **more}
    )


def battle(*ships, grid="free", **more):
    grid = Grid(kind="free") if grid == "free" else Grid(kind="hex", hexes=grid)
    return Battle(name="Props", rules="open", grid=grid, sides=SIDES, **more).with_ships(*ships)


def changed(state, id, **changes):
    return state.with_ships(state.ships[id].but(**changes))


def beat(state, *cues):
    return Beat(tuple(Event(state.turn, cue.show, None, "", cue=cue) for cue in cues), state)


class Studio:
    """A stage, a camera and a painter on one Surface."""

    def __init__(self, state, *beats, size=(640, 360), zoom=60, center=(0, 0), scale=1):
        self.stage, self.camera, self.painter = Stage(state), Camera(size), MapPainter(scale)
        self.camera.zoom, self.camera.center = zoom, center
        self.surface = pygame.Surface(size, 0, 32)
        self.stage.play(beats)

    def frame(self, now=0, **overlay):
        self.stage.tick(now)
        self.painter.draw(self.surface, self.stage, self.camera, now, Overlay(**overlay))
        return self.surface

    def pixels(self, now=0, **overlay):
        return pygame.surfarray.array3d(self.frame(now, **overlay))


def tiled(rows):
    width, height = rows[0][0].size
    sheet = pygame.Surface((width * len(rows[0]), height * len(rows)), 0, 32)
    sheet.fblits(
        [(cell, (x * width, y * height)) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    )
    return sheet


def strip(times, state, *beats, size=(400, 190), zoom=60):
    studio = Studio(state, *beats, size=size, zoom=zoom)
    studio.frame(0)
    return [studio.frame(time).copy() for time in times]

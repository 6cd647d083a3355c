"""Times the map's frame at 1080p while it pans and zooms through a battle: `python -m tests.bench.frame`."""

import math
import os
import statistics
from random import Random
from time import perf_counter

import pygame

from game.engine.battle import Field
from game.engine.events import Beam, Callout, Explosion, Impact
from game.space.grid import Grid
from tests.render.props import Studio, battle, beat, ship

SIZE = (1920, 1080)
FRAMES = 600
# Ships, and the median and 99th percentile to stay under, in milliseconds.
TARGETS = {30: (3, 20), 300: (6, 20), 1000: (13, 40)}
FIRST_DRAW_TARGET = 200
FLEETS = {
    "blue": ["dart"] * 8 + ["kestrel"] * 5 + ["skiff"] * 3 + ["paladin", "sovereign"],
    "red": ["hornet"] * 8 + ["mauler"] * 5 + ["reaver"] * 3 + ["bulwark", "leviathan"],
}
STYLES = ("macro", "bolts", "macro", "needle", "bolts", "missile")


def fleets(count, rng):
    """Two fleets in a melee beside an asteroid field. Every ship has a screen."""
    reach = math.ceil(math.sqrt(count) * 1.25)
    ships = []
    for index, spot in enumerate(rng.sample(Grid().around((0, 0), reach), count)):
        side = "red" if index % 2 else "blue"
        hull, facing = FLEETS[side][index * 7 // 2 % 18], rng.randrange(6) * 60
        ships.append(ship(f"Ship {index}", spot, hull, side, facing=facing, screens=(rng.randrange(7),)))
    belt = Field(id="belt", name="Belt", spots=((reach, -2), (reach - 1, 1)), radius=2, density="dense")
    return battle(*ships, grid="pointy", fields={"belt": belt})


def turn(state, rng):
    """A volley from a third of the ships (forty at most), its results, and a move by all."""
    ships = [one for one in state.ships.values() if one.on_map]
    shots = []
    for source in rng.sample(ships, min(len(ships) // 3, 40)):
        foes = [one for one in ships if one.side != source.side]
        target = min(rng.sample(foes, len(foes) // 3), key=lambda foe: state.grid.distance(foe.at, source.at))
        result = rng.choice(("hit", "hit", "miss", "dodged"))
        shots.append(Beam(source=source.id, target=target.id, style=rng.choice(STYLES), result=result))
    hit = [state.ships[id] for id in sorted({shot.target for shot in shots if shot.result == "hit"})]
    dead, hurt = hit[: 1 + len(hit) // 10], hit[1 + len(hit) // 10 :]
    after = state.with_ships(
        *(one.but(condition="destroyed") for one in dead),
        *(one.but(screens=(min(one.screens[0] + 2, 8),), harm=rng.random() / 2) for one in hurt),
    )
    results = [Explosion(ship=one.id) for one in dead] + [Impact(ship=one.id) for one in hurt[::2]]
    results += [Callout(ship=one.id, text="Hit", tone="bad") for one in hurt]
    facings = {
        one.id: (one.facing + rng.choice((-60, 0, 60))) % 360 for one in after.ships.values() if one.on_map
    }
    moved = after.with_ships(
        *(
            after.ships[id].but(at=state.grid.ahead(after.ships[id].at, to, 1), facing=to)
            for id, to in facings.items()
        )
    )
    return [beat(state, *shots), beat(after, *results), beat(moved)]


def studio_for(state, surface):
    studio = Studio(state, size=SIZE)
    studio.surface = surface
    studio.camera.fit(state.grid.point(one.at) for one in state.ships.values())
    return studio


def milliseconds(work, *args):
    start = perf_counter()
    work(*args)
    return (perf_counter() - start) * 1000


def frame_times(count, window):
    rng = Random(count)
    state = fleets(count, rng)
    studio = studio_for(state, window.get_surface())
    camera, whole = studio.camera, studio.camera.zoom

    def frame(now):
        studio.frame(now)
        window.flip()

    frame(0)
    times = []
    for index in range(FRAMES):
        now = index / 60
        if not studio.stage.lively:
            studio.stage.play(turn(studio.stage.battle, rng))
        # From the whole battle to twice as close, and back.
        camera.zoom = whole * 2 ** (0.5 - 0.5 * math.cos(now * 1.1))
        camera.center = (math.sin(now * 0.9) * 200 / whole, math.sin(now * 0.6) * 90 / whole)
        times.append(milliseconds(frame, now))
    return times


def main():
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    window = pygame.Window(size=SIZE)
    surface = window.get_surface()
    first = milliseconds(studio_for(fleets(16, Random(0)), surface).frame)
    print(f"first draw, 16 ships: {first:.0f} ms (target {FIRST_DRAW_TARGET})")
    picture = surface.copy()
    floor = statistics.median(
        milliseconds(lambda: (surface.blit(picture), window.flip())) for _ in range(200)
    )
    print(f"floor, one blit and flip: {floor:.2f} ms")
    for count, targets in TARGETS.items():
        times = frame_times(count, window)
        median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(
            f"{count:5} ships: median {median:5.1f} ms ({median / floor:.0f} floors),"
            f" 99th percentile {slow:5.1f} ms (targets {targets[0]} and {targets[1]})"
        )
    window.destroy()


if __name__ == "__main__":
    main()

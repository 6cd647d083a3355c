"""Times whole frames of the real window at 1080p, on the dummy driver: `python -m tests.bench.frame`.

The camera pans and zooms while a turn that bots have played is shown over and over, with every panel open.
"""

import math
import os
import statistics
import sys
import tempfile
from random import Random
from time import perf_counter

import pygame

from game.bots import referee_for
from game.cli import tune_python
from game.files.scenarios import build_scenario
from game.space.grid import Grid
from tests.ui.driver import Driver

SIZE = (1920, 1080)
FRAMES = 600
# Ships, whether the TV is open, and the median and 99th percentile to stay under, in milliseconds.
TARGETS = (
    (30, False, 8, 25),
    (300, False, 8, 25),
    (1000, False, 16, None),
    (30, True, 12, None),
    (300, True, 20, None),
)
FLEETS = {
    "Blue": [("fighter", "dart")] * 8
    + [("fighter", "kestrel")] * 5
    + [("cutter", "skiff")] * 3
    + [("line", "paladin")] * 2,
    "Red": [("fighter", "hornet")] * 8
    + [("fighter", "mauler")] * 5
    + [("cutter", "reaver")] * 3
    + [("line", "bulwark")] * 2,
}


def melee(count):
    """Two fleets mixed together beside an asteroid field. Every ship is armed and has a screen."""
    chance, reach = Random(count), math.ceil(math.sqrt(count) * 1.25)
    ships = []
    for index, at in enumerate(chance.sample(Grid().around((0, 0), reach), count)):
        side = "Red" if index % 2 else "Blue"
        kind, hull = FLEETS[side][index * 7 // 2 % 18]
        gun = {"firepower": chance.choice(("heavy", "heavy", "great")), "accuracy": 3}
        ship = {"name": f"Ship {index}", "side": side, "at": list(at), "class": kind, "hull": hull}
        ships.append({**ship, "screens": ["heavy"], "weapons": [gun]})
    belt = {"name": "the Belt", "spots": [[reach, -2], [reach - 1, 1]], "radius": 2, "density": "dense"}
    return {"name": "Melee", "ships": ships, "fields": [belt]}


def milliseconds(work, *args):
    start = perf_counter()
    work(*args)
    return (perf_counter() - start) * 1000


def frame_times(count, tv):
    gm = Driver(SIZE)
    gm.app.prefer(reduced_motion=False, tv_camera="mirror", tv_display=-1)
    opening = build_scenario(melee(count)).battle
    beats = referee_for(opening, attended=False).advance(opening, lambda battle: bool(battle.agenda)).beats
    gm.app.begin(opening, 0)
    gm.settle()
    if tv:
        gm.app.remote.toggle_window()
        gm.app.remote.window.size = SIZE
        gm.frame()
    table, camera = gm.table, gm.table.show.camera
    shows = [table.show, gm.app.remote.show] if tv else [table.show]
    whole, times = camera.zoom, []
    for index in range(FRAMES):
        now = index / 60
        if not table.show.stage.lively:
            for show in shows:
                show.stage.snap(show.view_of(opening))
                show.play(beats)
        # From the whole battle to twice as close, and back.
        table.zoom(whole * 2 ** (0.5 - 0.5 * math.cos(now * 1.1)) / camera.zoom)
        camera.center = (math.sin(now * 0.9) * 200 / whole, math.sin(now * 0.6) * 90 / whole)
        gm.desk.needs_paint = True
        times.append(milliseconds(gm.frame, 1 / 59))
    gm.close()
    return times


def peak_megabytes():
    """The most that this process has had resident. Windows cannot say."""
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)


def floor():
    pygame.display.init()
    window = pygame.Window(size=SIZE)
    surface = window.get_surface()
    picture = surface.copy()
    times = [milliseconds(lambda: (surface.blit(picture), window.flip())) for _ in range(300)]
    window.destroy()
    return statistics.median(times)


def main():
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    tune_python()
    with tempfile.TemporaryDirectory() as os.environ["CORUSCATE_HOME"]:
        least = floor()
        print(f"floor, one full-frame blit and flip: {least:.2f} ms")
        for count, tv, median_target, slow_target in TARGETS:
            times = frame_times(count, tv)
            median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
            print(
                f"{count:5} ships{', with the TV' if tv else '':13}: median {median:5.1f} ms"
                f" ({median / least:3.0f} floors, target {median_target} ms),"
                f" 99th percentile {slow:5.1f} ms ({slow / least:3.0f} floors"
                + (f", target {slow_target} ms)" if slow_target else ")")
                + f", slowest {max(times):.0f} ms"
            )


if __name__ == "__main__":
    main()

"""Times launch to first frame, memory, and the load at rest: `python -m tests.bench.launch`."""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time

import pygame

from game.cli import tune_python
from game.engine import edits
from tests.bench.fleets import DESIGNS, two_fleets
from tests.bench.frame import SIZE, melee, peak_megabytes
from tests.ui.driver import Driver

RUNS = 7
LAUNCH_TARGET = 0.7
MEMORY_TARGET = 250
# Of one core, with 30 ships and no input.
IDLE_TARGETS = {"as it is": 0.15, "reduced motion": 0.02, "minimized": 0.02}
IDLE_SECONDS = 5

FIRST_FRAME = """
import os, sys
from game.cli import main, tune_python
tune_python()
from game.ui.app import App
paint = App._paint
App._paint = lambda app, window: (paint(app, window), os._exit(0))
main()
"""


def launch_seconds(*words):
    # An installed program has its bytecode.
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": os.environ["CORUSCATE_HOME"]}
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-c", FIRST_FRAME, *words], check=True, stdout=subprocess.DEVNULL, env=env
    )
    return time.perf_counter() - start


def evening(rules, closest):
    """Prints the peak memory over some turns of 300 ships on two windows, zooming to `closest` and back."""
    tune_python()
    gm = Driver(SIZE)
    gm.app.prefer(reduced_motion=False, tv_display=-1)
    gm.begin(two_fleets(rules, 300, squadron=25))
    gm.app.remote.toggle_window()
    gm.app.remote.window.size = SIZE
    gm.table.play.do(edits.take_seats.later(edits.Seating(sides={"West": gm.battle.sides["East"].seat})))
    camera, whole, frames = gm.table.show.camera, gm.table.show.camera.zoom, 0
    while frames < 300 or (gm.battle.turn <= 3 and gm.session.running):
        frames += 1
        gm.table.zoom(whole * (closest / whole) ** (0.5 - 0.5 * math.cos(frames / 25)) / camera.zoom)
        gm.table.pan(math.cos(frames / 17) * 20, math.sin(frames / 11) * 10)
        if gm.session.waiting.asks:
            gm.type(" \r")
        gm.frame(0.4)
    gm.close()
    print(peak_megabytes())


def megabytes(rules, closest):
    script = f"from tests.bench.launch import evening; evening({rules!r}, {closest})"
    return float(subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.PIPE).stdout)


def idle_share(how):
    gm = Driver(SIZE)
    gm.now = time.monotonic() - 60
    gm.app.prefer(reduced_motion=how == "reduced motion")
    gm.begin(melee(30))
    if how == "minimized":
        gm.post(pygame.WINDOWMINIMIZED)
    spent = []
    # The first two seconds let the opening banner pass.
    timers = [
        threading.Timer(after, lambda: spent.append(time.process_time())) for after in (2, 2 + IDLE_SECONDS)
    ]
    for timer in (*timers, threading.Timer(2.1 + IDLE_SECONDS, gm.app.quit)):
        timer.start()
    gm.app.run()
    gm.close()
    return (spent[1] - spent[0]) / IDLE_SECONDS


def main():
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    tune_python()
    with tempfile.TemporaryDirectory() as os.environ["CORUSCATE_HOME"]:
        for words in ((), ("play", "furball")):
            seconds = statistics.median(launch_seconds(*words) for _ in range(RUNS))
            command = " ".join(("coruscate", *words))
            print(f"{command:23}: first frame in {seconds:.2f} s (target {LAUNCH_TARGET} s)")
        for rules, closest in (*((rules, 120) for rules in DESIGNS), ("socs", 400)):
            what = f"300 ships and the TV, {rules}, zooming to {closest} pixels a hex"
            print(f"{what}: {megabytes(rules, closest):.0f} MB at most (target {MEMORY_TARGET} MB)")
        for how, target in IDLE_TARGETS.items():
            print(f"30 ships at rest, {how:14}: {idle_share(how):5.1%} of a core (target {target:.0%})")


if __name__ == "__main__":
    main()

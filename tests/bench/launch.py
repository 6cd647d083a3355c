"""Times launch to first frame, and the processor's share at rest: `python -m tests.bench.launch`."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time

import pygame

from tests.bench.frame import SIZE, melee
from tests.ui.driver import Driver

RUNS = 7
LAUNCH_TARGET = 1.0
# Of one core, with 30 ships and no input.
IDLE_TARGETS = {"as it is": 0.15, "reduced motion": 0.02, "minimized": 0.02}
IDLE_SECONDS = 5

FIRST_FRAME = """
import os, sys
from game.cli import main
from game.ui.app import App
paint = App._paint
App._paint = lambda app, window: (paint(app, window), os._exit(0))
main()
"""


def launch_seconds(*words):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", FIRST_FRAME, *words], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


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
    with tempfile.TemporaryDirectory() as os.environ["CORUSCATE_HOME"]:
        for words in ((), ("play", "furball")):
            seconds = statistics.median(launch_seconds(*words) for _ in range(RUNS))
            command = " ".join(("coruscate", *words))
            print(f"{command:23}: first frame in {seconds:.2f} s (target {LAUNCH_TARGET} s)")
        for how, target in IDLE_TARGETS.items():
            print(f"30 ships at rest, {how:14}: {idle_share(how):5.1%} of a core (target {target:.0%})")


if __name__ == "__main__":
    main()

"""Makes the manual's pictures by using the game: `python -m tests.ui.gallery`."""

import os
import tempfile
import time
from pathlib import Path

import pygame
from PIL import Image

from game.cli.running import played
from game.files.scenarios import locate, read_scenario
from game.ui.editor import edit_scenario
from game.ui.launch import picture
from tests.ui.driver import Driver

FOLDER = Path(__file__).parents[2] / "docs" / "images"
SIZE = (1600, 900)


def keep(surface, name):
    image = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    image.save(FOLDER / f"{name}.jpg", quality=86)


def snap(gm, name):
    gm.point((-1, -1))
    for _ in range(60):
        gm.desk.needs_paint = True
        gm.frame()
    keep(gm.app.window.get_surface(), name)


def main():
    gm = Driver(SIZE)
    gm.app.begin(read_scenario(locate("lone-ace")).battle, 1)
    gm.settle()
    gm.click("No more hints")
    snap(gm, "orders")

    gm.app.sit_down(played(locate("furball"), 3, 6))
    gm.session.paused = True
    gm.frame()
    gm.click("Replay")
    snap(gm, "replay")

    edit_scenario(gm.app, locate("tramp-freighter"))
    gm.frame()
    gm.click("Select Honest Mistake")
    snap(gm, "editor")
    gm.click("Design and crew")
    gm.click(next(name for name in gm.controls() if name.endswith("Systems")))
    snap(gm, "ship-editor")

    edit_scenario(gm.app, locate("line-of-battle"))
    gm.frame()
    gm.click("Balance")
    while not gm.desk.top.work.done:
        gm.frame()
        time.sleep(0.1)
    snap(gm, "balance")
    gm.type("\x1b")

    for name, players in (("table", False), ("tv", True)):
        keep(picture(played(locate("line-of-battle"), 2, 3), SIZE, players=players), name)


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as os.environ["CORUSCATE_HOME"]:
        main()

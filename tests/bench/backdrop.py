"""What a user's backdrop costs at 1080p, with the sky behind it: `python -m tests.bench.backdrop`."""

from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import pygame

from game.files.pictures import map_picture
from game.render.backdrop import draw_backdrop
from game.render.camera import Camera
from game.render.underlay import Underlay
from tests.sketches import chart, saved

SIZE = (1920, 1080)
# The median to stay under, in milliseconds.
TARGET = 3
# For each frame: pixels of pan, the zoom's factor and degrees of turn.
GESTURES = {"still": (0, 1, 0), "panning": (9, 1, 0), "zooming": (0, 1.003, 0), "turning": (0, 1, 0.3)}


def frames(picture, zoom, pan, factor, turn):
    surface, camera, underlay = pygame.Surface(SIZE, 0, 32), Camera(SIZE), Underlay()
    camera.zoom, sky = zoom, partial(draw_backdrop, surface, "deep", (0, 0))
    underlay.draw(surface, picture, camera, sky)
    for frame in range(60):
        camera.pan(pan, pan / 2)
        camera.zoom *= factor
        start = process_time()
        underlay.draw(surface, picture.but(turn=picture.turn + turn * frame), camera, sky)
        yield (process_time() - start) * 1000


def main():
    with TemporaryDirectory() as folder:
        picture = map_picture(saved(chart((4096, 2730)), Path(folder) / "map.jpg"))
    for name, gesture in GESTURES.items():
        runs = [[*frames(picture.but(turn=t), zoom, *gesture)] for t in (0, 12) for zoom in (20, 64, 400)]
        usual, worst = max(map(median, runs)), max(map(max, runs))
        print(f"backdrop, {name}: median {usual:.1f} ms (target {TARGET}), worst {worst:.1f} ms")


if __name__ == "__main__":
    main()

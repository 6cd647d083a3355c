"""Random input through the real interface: `python -m tests.ui.monkey SCENARIO SEED STEPS`."""

import os
import random
import sys
import tempfile

import pygame

from game.files.scenarios import locate, read_scenario
from game.ui.dialogs.files import FileDialog
from tests.ui.driver import Driver

# These would end the run, or touch files that are not the test's own.
AVOIDED = ("Quit", "Open…", "Save as…", "Title screen")
LETTERS = "\r\r\r\r\r\r  \t\x1b\b123456789aAnNfprgesdlvtTchbm?+-=x"
SIZES = ((1366, 768), (1024, 600), (1600, 900), (1000, 1000))


def shake(gm, scenario, seed, steps):
    chance = random.Random(seed)
    battle = read_scenario(locate(scenario)).battle
    seats = [
        side.seat.but(by=chance.choice(("player", "gm", "bot")), dice=chance.choice(("app", "real")))
        for side in battle.sides.values()
    ]
    sides = {
        name: side.but(seat=seat) for (name, side), seat in zip(battle.sides.items(), seats, strict=True)
    }
    gm.app.begin(battle.but(sides=sides), seed)
    gm.frame()
    for _ in range(steps):
        act(gm, chance)
        assert gm.session.waiting.fault is None, gm.session.waiting.fault
        toast = gm.desk._toast
        assert not (toast and toast[0].startswith("That failed")), toast[0]
        for dialog in gm.desk.dialogs:
            assert not dialog.problem.startswith("That failed"), dialog.problem
            if isinstance(dialog, FileDialog):
                dialog.close()


def act(gm, chance):
    def somewhere():
        ships = [gm.pixel(id) for id in gm.battle.ships]
        width, height = gm.app.window.size
        if chance.random() < 0.6 and any(ships):
            return chance.choice([pixel for pixel in ships if pixel])
        return (chance.randrange(width), chance.randrange(height))

    def is_safe(pixel):
        return not any(spot.name in AVOIDED and spot.rect.collidepoint(pixel) for spot in gm.desk.spots)

    roll = chance.random()
    if roll < 0.42:
        if spots := [spot for spot in gm.desk.spots if is_safe(spot.rect.center)]:
            gm.click_at(chance.choice(spots).rect.center)
    elif roll < 0.70:
        gm.type(chance.choice(LETTERS))
    elif roll < 0.80 and is_safe(pixel := somewhere()):
        gm.click_at(pixel, chance.choice((1, 1, 3)))
    elif roll < 0.89 and is_safe(pixel := somewhere()):
        gm.hold(chance.choice((0, 0, 0, pygame.KMOD_ALT, pygame.KMOD_SHIFT)))
        gm.drag_pixels(pixel, (pixel[0] + chance.randint(-200, 200), pixel[1] + chance.randint(-200, 200)))
    elif roll < 0.93:
        gm.control(chance.choice("zzya"))
    elif roll < 0.95:
        gm.post(pygame.MOUSEWHEEL, y=(notches := chance.choice((-2, 2))), precise_y=notches)
    elif roll < 0.955:
        gm.app.window.size = chance.choice(SIZES)
    gm.frame(chance.choice((0.02, 0.4, 2)))


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as os.environ["CORUSCATE_HOME"]:
        shake(Driver(), sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))

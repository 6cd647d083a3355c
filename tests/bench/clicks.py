"""Times how soon the window answers at 300 ships: `python -m tests.bench.clicks [--cpu] [RULES...]`.

A click is timed to the flip of the GM’s window, with its save; thinking, to the end of the TV’s frame too.
Each figure is the worst that was seen, the first time included.
`--cpu` counts processor time, for a busy machine; that leaves out the wait for the disk.
"""

import os
import sys
import tempfile
import time
from contextlib import contextmanager

import pygame

from game.cli import tune_python
from game.engine import edits
from game.files.scenarios import build_scenario
from tests.bench.fleets import DESIGNS, two_fleets
from tests.bench.frame import SIZE, floor
from tests.ui.driver import Driver

SHIPS = 300
# In milliseconds.
CLICK_TARGET, THINKING_TARGET = 50, 100
THINKING = ("first drafts", "bots thinking", "rewinding")
# In frames: how long the show is watched, before it is skipped as fast as it comes.
WATCHED = 200


class Timed(Driver):
    def __init__(self, clock):
        self.clock, self.frames, self.longest = clock, [], {}
        self.flipped, self.thinking = 0, False
        super().__init__(SIZE)
        paint = self.app._paint
        self.app._paint = lambda window: (paint(window), setattr(self, "flipped", clock()))
        self.app.prefer(reduced_motion=False, tv_display=-1)

    def frame(self, seconds=0.05):
        start = self.clock()
        super().frame(seconds)
        end = self.clock() if self.thinking or self.flipped < start else self.flipped
        self.frames.append((end - start) * 1000)

    @contextmanager
    def timing(self, what):
        self.frames, self.thinking = [], what in THINKING
        yield
        self.longest[what] = max(self.longest.get(what, 0), *self.frames)

    def think(self, what="bots thinking"):
        """Until a person's orders are wanted, with every suggestion taken."""
        while True:
            with self.timing(what):
                self.frame()
                while self.session.running or self.table.play.giving:
                    # Bots left alone wait for the show, and one turn of it can last five minutes.
                    self.type(" ") if len(self.frames) > WATCHED else self.frame()
            with self.timing("skip the show"):
                self.type(" ")
            if not self.session.waiting.asks:
                return self.rest()
            with self.timing("answer a question"):
                self.type("\r")

    def rest(self):
        """A person takes a moment, in which the picture sharpens."""
        for _ in range(6):
            self.frame(0.3)

    def timed(self, what, work, *args):
        with self.timing(what):
            work(*args)
        self.think()


def give_orders(gm):
    play = gm.table.play
    ours = play.now.awaiting
    gm.timed("select a ship", gm.click_ship, ours[-1])
    foe = next(id for id, ship in gm.battle.ships.items() if ship.side == "East" and ship.on_map)
    gm.timed("pick a foe", gm.click_ship, foe)
    gm.timed("order one ship", pick_order, gm)
    ship = play.ordering
    if ship and (area := play.lit_area(ship)):
        gm.timed("plot a drag", gm.drag, ship.id, (area.center[0] + 1, area.center[1]))
    play.select(*ours[:100])
    gm.timed("order a hundred" if ours[99:] else "order a squadron", pick_order, gm)
    gm.timed("undo", gm.control, "z")
    gm.timed("redo", gm.control, "y")
    play.select(ours[0])
    gm.timed("commit", gm.click, "Commit orders")


def pick_order(gm):
    for _ in range(2):
        legal = [n for n, one in enumerate(gm.table.play.options[:9], 1) if not (one.illegal or one.blanks)]
        gm.type(str(legal[0]))
        if not gm.table.play.opened:
            break
    gm.table.play.opened = None


def look_around(gm):
    gm.timed("undo a commit", gm.control, "z")
    gm.timed("redo a commit", gm.control, "y")
    for name in ("Menu", "Dice", "Add", "?", "GM…"):
        with gm.timing("open a menu"):
            gm.click(name)
            gm.type("\x1b")
    gm.timed("fold the log", gm.type, "ll")
    gm.timed("players’ view", gm.type, "vv")
    ship = next(ship for ship in gm.battle.ships.values() if ship.side == "East" and ship.on_map)
    gm.type("p")
    gm.timed("place a ship", gm.drag, ship.id, (ship.at[0] + 1, ship.at[1]))
    gm.type("p")
    with gm.timing("open the replay"):
        gm.click("Replay")
    with gm.timing("rewinding"):
        while not gm.table.replay:
            gm.frame()
    with gm.timing("step the replay"):
        for key in (pygame.K_HOME, pygame.K_RIGHT, pygame.K_END, pygame.K_LEFT):
            gm.key(key)
    with gm.timing("leave the replay"):
        gm.type("\x1b")
    gm.click("Menu")
    with gm.timing("open the editor"):
        gm.click("Edit the battle")
    editor = gm.desk.screen
    start = editor.painter.pixel_of(ship.id)
    with gm.timing("edit in the editor"):
        gm.drag_pixels(start, (start[0] + 60, start[1]))
        gm.key(pygame.K_DELETE)
        gm.control("z")
    with gm.timing("leave the editor"):
        gm.click("Back to the battle")


def whole_turn(gm):
    """With one person's ship left, so that the bots run on ahead of the show."""
    ours = [id for id, ship in gm.battle.ships.items() if ship.side == "West" and ship.condition == "working"]
    turn = gm.battle.turn
    gm.table.play.do(edits.lend_to_bot.later(ours[1:]))
    gm.think()
    while gm.battle.turn == turn and not gm.battle.verdict:
        gm.timed("commit", gm.click, "Commit orders")


def evening(gm, rules, squadron):
    gm.app.begin(build_scenario(two_fleets(rules, SHIPS, squadron=squadron)).battle, 1)
    gm.app.remote.toggle_window()
    gm.app.remote.window.size = SIZE
    # The sky is painted for the first frame, which `commands` times.
    gm.frame()
    gm.think("first drafts")
    for _ in range(2):
        give_orders(gm)
    whole_turn(gm)
    look_around(gm)
    gm.close()
    return gm.longest


def main(words=()):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    tune_python()
    clock = time.process_time if "--cpu" in words else time.perf_counter
    with tempfile.TemporaryDirectory() as os.environ["CORUSCATE_HOME"]:
        least = floor()
        print(f"floor, one full-frame blit and flip: {least:.2f} ms")
        for rules in [word for word in words if word in DESIGNS] or DESIGNS:
            apart, together = (evening(Timed(clock), rules, squadron) for squadron in (1, 25))
            print(f"{rules}, {SHIPS} ships and the TV: listed singly, and in squadrons of 25")
            for what in apart | together:
                target = THINKING_TARGET if what in THINKING else CLICK_TARGET
                figures = [one.get(what) for one in (apart, together)]
                cells = (f"{ms:6.0f} ms ({ms / least:5.0f} floors)" if ms else " " * 24 for ms in figures)
                verdict = "met" if max(filter(None, figures)) <= target else "MISSED"
                print(f"  {what:20}{''.join(cells)}  target {target}: {verdict}")


if __name__ == "__main__":
    main(sys.argv[1:])

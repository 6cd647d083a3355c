"""The installed command, in two real windows under Xvfb and a window manager, driven by xdotool."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import numpy as np
import pytest

from game.files.home import Preferences, battles_folder
from game.files.saves import SaveFile
from game.files.scenarios import read_scenario
from game.ui.table.hints import HINTS
from tests.ui.driver import Driver

missing = [tool for tool in ("Xvfb", "xdotool", "openbox") if not shutil.which(tool)]
pytestmark = pytest.mark.skipif(bool(missing) and not os.environ.get("CI"), reason=f"needs {missing}")

SCREEN = (2100, 700)
GM, TV = (0, 40, 1100, 620), (1150, 40, 896, 504)
SCENARIO = """
[[ships]]
name = "Ace"
side = "Blue"
at = [0, 0]
weapons = [{ firepower = "light" }]
[[ships]]
name = "Bandit"
side = "Red"
at = [12, 0]
weapons = [{ firepower = "light" }]
"""


def until(condition, what):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, f"never saw {what}"
        time.sleep(0.1)
    return found


class Desktop:
    def __init__(self, stack, folder):
        self.stack, self.folder, self.env = stack, folder, dict(os.environ)
        size = f"{SCREEN[0]}x{SCREEN[1]}x24"
        server = self.start(
            "Xvfb", "-displayfd", "1", "-screen", "0", size, "-fbdir", folder, stdout=subprocess.PIPE
        )
        self.env |= {"DISPLAY": f":{int(server.stdout.readline())}", "SDL_VIDEODRIVER": "x11"}
        self.start("openbox")
        until(lambda: self.do("get_num_desktops"), "the window manager")

    def start(self, *command, **more):
        process = self.stack.enter_context(subprocess.Popen(command, env=self.env, **more))
        self.stack.callback(process.terminate)
        return process

    def do(self, *words):
        done = subprocess.run(
            ["xdotool", *map(str, words)], env=self.env, capture_output=True, text=True, timeout=30
        )
        return done.stdout.strip()

    def find(self, title):
        windows = self.do("search", "--onlyvisible", "--class", ".").split()
        return next((window for window in windows if self.do("getwindowname", window) == title), None)

    def arrange(self, title, box):
        window = until(lambda: self.find(title), title)
        self.do("windowsize", "--sync", window, *box[2:], "windowmove", window, *box[:2])
        return window

    def picture(self, box):
        raw = (self.folder / "Xvfb_screen0").read_bytes()
        screen = np.frombuffer(raw[-4 * SCREEN[0] * SCREEN[1] :], np.uint8).reshape(SCREEN[1], SCREEN[0], 4)
        x, y, width, height = box
        return screen[y + 40 : y + height, x + 10 : x + width - 10, :3].astype(int)

    def steady(self, box):
        def same_twice():
            first = self.picture(box)
            time.sleep(1)
            return [first] if first.any() and (first == self.picture(box)).all() else None

        return until(same_twice, "a still picture")[0]


def test_two_real_windows(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(SCENARIO)
    # The same layout on the dummy driver says where things will be.
    twin = Driver(GM[2:])
    twin.app.begin(read_scenario(path).battle, 1)
    twin.settle()
    ace, target = twin.pixel("Ace"), [round(figure) for figure in twin.pixel((2, -3))]
    commit = twin.controls()["Commit orders"].rect.center
    twin.close()
    shutil.rmtree(battles_folder())
    Preferences(reduced_motion=True, hints_seen=tuple(HINTS), tv_camera="locked").save()

    with ExitStack() as stack:
        x = Desktop(stack, tmp_path)
        game = x.start(sys.executable, "-m", "game", "play", path, "--tv", "--seed", "1")
        gm, tv = x.arrange("duel - Coruscate", GM), x.arrange("Coruscate TV", TV)
        x.do("windowactivate", "--sync", gm)
        x.steady(GM)
        before = x.steady(TV)

        x.do(
            "mousemove",
            "--window",
            gm,
            *ace,
            "mousedown",
            1,
            "sleep",
            0.2,
            "mousemove",
            "--window",
            gm,
            *target,
        )
        until(lambda: (x.picture(TV) != before).any(), "the drag on the TV")
        x.do("mouseup", 1)
        plotted = x.steady(TV)

        x.do("mousemove", "--window", tv, *commit, "click", 1)
        assert (x.steady(TV) == plotted).all()

        x.do("mousemove", "--window", gm, *commit, "click", 1)
        until(lambda: (x.picture(TV) != plotted).any(), "the turn played on the TV")
        assert x.do("getactivewindow") == gm

        x.do("windowactivate", "--sync", tv, "key", "alt+F4")
        until(lambda: not x.find("Coruscate TV"), "the TV close")
        x.steady(GM)
        assert game.poll() is None
        game.kill()

    (save,) = battles_folder().glob("*.coruscate")
    with closing(SaveFile.open(save)) as file:
        battle = file.battle(file.cursor())
    assert (battle.turn, battle.ships["Ace"].at) == (2, (2, -3))

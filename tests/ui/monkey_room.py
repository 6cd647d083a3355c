"""A folder that is the monkey's whole computer, with files in it to drop on the window."""

import itertools
import logging
import os
import random
import shutil
import tempfile
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from PIL import Image

from game.bots.simulation.background import Background
from game.bots.simulation.pool import Pool, play_here
from game.files.packs import write_pack
from game.files.reading import read_toml
from game.ui.balance import panel
from game.ui.dialogs import files
from tests.files.sheets import saved, sheet, skill

JUNK = ("junk.png", "junk.gcs", "junk.toml", "junk.zip", "junk.txt", f"junk{files.SUFFIX}")


class Room(NamedTuple):
    # File dialogs start well inside it, so that "Up" is seen before it gets out.
    root: Path
    props: list[Path]
    # Every exception that the game has caught and logged.
    faults: list[BaseException]


class Finished(Background):
    """Balance's battles, played before the next frame so that a seed always means the same run."""

    def __init__(self, work):
        super().__init__(work)
        self._thread.join()


@contextmanager
def room(seed, scenario):
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="monkey"))).resolve()
        user, scratch = root / "users" / "gm", root / "users" / "scratch"
        user.mkdir(parents=True)
        scratch.mkdir()
        homes = {"HOME": str(user), "USERPROFILE": str(user), "CORUSCATE_HOME": str(user / "Coruscate")}
        # The rules run for a slice of time, which must not depend on how busy the machine is.
        clock = itertools.count(step=0.0005)
        for change in (
            chdir(user),
            patch.dict(os.environ, homes),
            patch.dict(files._last_folders, clear=True),
            patch.object(tempfile, "tempdir", str(scratch)),
            patch("webbrowser.open", lambda address: False),
            patch("time.perf_counter", clock.__next__),
            patch("game.ui.app.randrange", random.Random(seed).randrange),
            # Opening a battle tidies memory, which would be a tenth of the monkey's time.
            patch.multiple("gc", collect=int, freeze=int),
            patch.object(Pool, "play", staticmethod(play_here)),
            patch.multiple(panel, Background=Finished, BATTLES=1),
        ):
            stack.enter_context(change)
        yield Room(root, _props(user, scenario), stack.enter_context(_logged_faults()))


def _props(folder, scenario):
    Image.radial_gradient("L").resize((90, 40)).convert("RGBA").save(folder / "ship.png")
    Image.linear_gradient("L").save(folder / "map.jpg")
    Image.new("RGBA", (1, 1)).save(folder / "speck.webp")
    saved(folder, sheet([skill("Piloting", 17, "Aerospace"), skill("Gunner", 15, "Beams")], name="Vex"))
    shutil.copy(scenario, folder / "mine.toml")
    write_pack(read_toml(scenario), scenario, folder / "pack.zip")
    for name in JUNK:
        (folder / name).write_bytes(b"\x89 not what it seems")
    return [*sorted(folder.iterdir()), folder, folder / "gone.png"]


@contextmanager
def _logged_faults():
    faults = []
    handler, log = logging.Handler(), logging.getLogger("game")
    handler.emit = lambda record: record.exc_info and faults.append(record.exc_info[1])
    level = log.level
    log.setLevel(logging.DEBUG)
    log.addHandler(handler)
    try:
        yield faults
    finally:
        log.removeHandler(handler)
        log.setLevel(level)

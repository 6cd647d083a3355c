"""Times `simulate` and the Balance panel: `python -m tests.bench.simulate [BATTLES]`."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import monotonic, sleep

import tomlkit

from game.bots.simulation.pool import usable_cores
from game.files.reading import read_toml
from game.files.scenarios import read_scenario
from game.ui.balance.panel import Balance
from tests.bench.frame import SIZE
from tests.bench.mirrors import mirror_scenario
from tests.ui.driver import Driver

BATTLES = 1000
# In seconds.
TARGETS = {"socs": 15, "psi-wars": 60, "spaceships": 60, "spaceships-tactical": 60}
FIRST_ESTIMATE_TARGET, FRAME_TARGET = 2, 100
# A first estimate is one that rests on this many battles.
ENOUGH = 10
WATCHED_SECONDS = 3


def write_fight(folder, rules):
    path = Path(folder) / f"{rules}.toml"
    path.write_text(tomlkit.dumps(mirror_scenario(rules, 4)))
    return path


def whole_command(path, battles):
    start = monotonic()
    words = [sys.executable, "-m", "game", "simulate", str(path), "--battles", str(battles), "--json"]
    result = json.loads(subprocess.run(words, check=True, capture_output=True).stdout)
    assert result["battles"] == battles and not result["faults"], result["faults"]
    return monotonic() - start, result["turns"]["mean"]


def panel(path):
    """Seconds from the click to a first estimate on the screen, and the slowest frame in milliseconds."""
    gm = Driver(SIZE)
    gm.app.prefer(reduced_motion=False)
    gm.begin(read_toml(path))
    # From the start, since at the table the bots may have had their turn already.
    balance = Balance(gm.app, read_scenario(path).battle)
    start = monotonic()
    balance.show()
    gm.frame()
    first, slowest = None, monotonic() - start
    while first is None or monotonic() < start + WATCHED_SECONDS:
        before = monotonic()
        gm.frame(1 / 30)
        slowest = max(slowest, monotonic() - before)
        if first is None and balance.estimate.battles >= ENOUGH:
            first = monotonic() - start
        sleep(max(before + 1 / 30 - monotonic(), 0))
    gm.click("Close")
    gm.close()
    return first, slowest * 1000


def main(battles=BATTLES):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    print(f"Four against four, on {usable_cores()} cores")
    with tempfile.TemporaryDirectory() as os.environ["CORUSCATE_HOME"]:
        for rules, target in TARGETS.items():
            path = write_fight(os.environ["CORUSCATE_HOME"], rules)
            seconds, turns = whole_command(path, battles)
            first, frame = panel(path)
            print(
                f"{rules:20}{battles:,} battles of {turns:4.1f} turns in {seconds:4.1f} s"
                f" (target {target} for {BATTLES:,}); first estimate {first:.1f} s"
                f" ({FIRST_ESTIMATE_TARGET}); slowest frame {frame:.0f} ms ({FRAME_TARGET})"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

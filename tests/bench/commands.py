"""How costs grow from 100 ships to 1,000: `python -m tests.bench.commands [--all] [RULES...]`.

Each size runs in a process of its own, after a rehearsal with 20 ships, so launch is left out. Times are the
processor's. `--all` adds the two other mixes of listing and spacing.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median
from time import process_time

import tomlkit

from game.cli import app, tune_python
from game.files.scenarios import read_scenario
from tests.bench.fleets import DESIGNS, two_fleets
from tests.bench.frame import SIZE, floor, peak_megabytes
from tests.ui.driver import Driver

FEW, MANY = 100, 1000
GROWTH_TARGET = 12
OPENING, OPENING_TARGET = "open to first frame", 1000
# A squadron's size, and the hexes between neighbors.
SHAPES = {"listed singly, spread out": (1, 4), "in squadrons, packed": (25, 1)}
MORE_SHAPES = {"listed singly, packed": (1, 1), "in squadrons, spread out": (25, 4)}


def milliseconds(work, *args):
    start = process_time()
    work(*args)
    return (process_time() - start) * 1000


def command(*words):
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        app(list(map(str, words)), standalone_mode=False)


def costs(gm, rules, count, squadron, spacing):
    folder = Path(tempfile.mkdtemp(dir=os.environ["CORUSCATE_HOME"]))
    file, save = folder / "fleets.toml", folder / "fleets.coruscate"
    fleets = two_fleets(rules, count, squadron=min(squadron, count // 2), spacing=spacing)
    file.write_text(tomlkit.dumps(fleets), encoding="utf-8")

    def opening():
        gm.app.begin(read_scenario(file).battle, 1)
        gm.frame()

    def frame():
        gm.table.pan(3, 1)
        gm.desk.needs_paint = True
        gm.frame()

    found = {OPENING: milliseconds(opening)}
    gm.settle()
    found["frame"] = median(milliseconds(frame) for _ in range(15))
    for what, words in {
        "check": ("check", file),
        "shot": ("shot", file, "-o", folder / "shot.png"),
        "run a turn, saved": ("run", file, "--turns", 1, "--seed", 1, "--save", save),
        "check the save": ("check", save),
        "report": ("report", save, "-o", folder / "report.html"),
    }.items():
        found[what] = milliseconds(command, *words)
    return found


def measure(rules, count, squadron, spacing):
    tune_python()
    gm = Driver(SIZE)
    costs(gm, rules, 20, squadron, spacing)
    found = costs(gm, rules, count, squadron, spacing)
    gm.close()
    print(json.dumps([found, peak_megabytes()]))


def measured(*args):
    script = f"from tests.bench.commands import measure; measure{args}"
    done = subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.PIPE)
    return json.loads(done.stdout)


def row(what, few, many, unit, more=""):
    verdict = "met" if many / few <= GROWTH_TARGET else "MISSED"
    print(f"  {what:20}{few:7.0f}{many:7.0f} {unit}{many / few:6.1f} times: {verdict}{more}")


def main(words=()):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    tune_python()
    with tempfile.TemporaryDirectory() as os.environ["CORUSCATE_HOME"]:
        least = floor()
        print(f"floor, one full-frame blit and flip: {least:.2f} ms")
        print(f"list, which reads only the bundled scenarios: {milliseconds(command, 'list'):.0f} ms")
        for rules in [word for word in words if word in DESIGNS] or DESIGNS:
            for name, shape in (SHAPES | MORE_SHAPES if "--all" in words else SHAPES).items():
                (few, small), (many, large) = (measured(rules, count, *shape) for count in (FEW, MANY))
                print(f"{rules}, {name}: {FEW} and {MANY:,} ships (target {GROWTH_TARGET} times)")
                for what, cost in many.items():
                    more = f"; {cost / least:.0f} floors" * (what in (OPENING, "frame"))
                    if what == OPENING:
                        more += (
                            f"; target {OPENING_TARGET} ms: {'met' if cost <= OPENING_TARGET else 'MISSED'}"
                        )
                    row(what, few[what], cost, "ms", more)
                row("memory", small, large, "MB")


if __name__ == "__main__":
    main(sys.argv[1:])

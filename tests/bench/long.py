"""Plays very long battles in the real program: `python -m tests.bench.long [RULES SHIPS TURNS]`.

Both windows are open at 1080p, on the dummy driver. A player presses Enter against bots, and the GM brings
back any ship that is lost. Times are the processor's, but for the write alone, which waits for the disk.
Memory is the process's peak, as Linux and macOS report it.
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from game.engine import edits
from game.engine.answers import play_on
from game.files.scenarios import build_scenario
from tests.bench.fleets import DESIGNS, two_fleets
from tests.bench.frame import SIZE
from tests.ui.driver import Driver

TURNS, FEW, MANY = 500, 8, 300
# In milliseconds, megabytes, and times as much for ten times the turns.
REOPEN_TARGET, UNDO_TARGET, ACTION_TARGET, MEMORY_TARGET, GROWTH_TARGET = 1000, 50, 50, 250, 12


def endless(rules, count):
    scenario = two_fleets(rules, count)
    harmless = {"class": "line", "weapons": [{"name": "Gun", "firepower": "cosmetic"}]}
    lasting = harmless if rules == "socs" else {"hp": 100_000}
    battle = build_scenario({**scenario, "ships": [{**ship, **lasting} for ship in scenario["ships"]]}).battle
    return battle.but(settings=battle.settings.but(last_turn=10_000, quiet_turns=10_000))


def megabytes():
    import resource

    return (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    )


def milliseconds(work, *args, clock=time.process_time):
    start = clock()
    work(*args)
    return (clock() - start) * 1000


def play_to(gm, turn):
    while gm.battle.turn < turn:
        if lost := [ship.id for ship in gm.battle.ships.values() if ship.condition != "working"]:
            gm.table.play.do(edits.edit_ships.later(lost, {"condition": "working"}))
        if gm.battle.verdict:
            if gm.battle.rules == "socs":
                gm.table.play.do(edits.edit_ships.later(list(gm.battle.ships), {"damage": {}}))
            gm.table.play.do(play_on.later())
        assert not gm.session.waiting.fault, gm.session.waiting
        gm.session.paused = False
        gm.table.skip()
        gm.frame() if gm.session.running else gm.type("\r")
    gm.settle()


def reopen(gm, path):
    gm.app.open(path)
    gm.frame()


def report(what, figure, unit, target=None):
    verdict = f"target {target}: {'met' if figure <= target else 'MISSED'}" if target else ""
    print(f"  {what:<44}{figure:9.1f} {unit:<3} {verdict}".rstrip(), flush=True)


def time_actions(gm):
    table, history = gm.table, gm.session.history
    ship = next(ship.id for ship in gm.battle.ships.values() if ship.on_map)
    turns = [milliseconds(table.play.do, edits.face.later(ship, 60 * n)) for n in range(1, 52)]
    report("a GM's edit and its save, median", median(turns), "ms", ACTION_TARGET)
    report("  the slowest, which holds a whole state", max(turns), "ms", ACTION_TARGET)
    saves = []
    for _ in range(9):
        for index in (history.cursor - 1, history.cursor):
            saves.append(milliseconds(history.go_to, index, clock=time.perf_counter))
    report("  the write alone, by the clock", median(saves), "ms")


def time_undos(gm, what):
    undos = [milliseconds(gm.table.undo) for _ in range(20)]
    report(f"{what}, median", median(undos), "ms", UNDO_TARGET)
    report("  the slowest", max(undos), "ms", UNDO_TARGET)


def measure(rules, count, turns):
    print(f"{rules}, {count} ships, {turns} turns", flush=True)
    gm = Driver(SIZE)
    gm.app.prefer(tv_display=-1)
    gm.app.begin(endless(rules, count), 0)
    gm.app.remote.toggle_window()
    gm.app.remote.window.size = SIZE
    path, start, marks = gm.table.save_path, time.process_time(), []
    for turn in (turns // 10, turns // 2, turns):
        play_to(gm, turn + 1)
        marks.append((time.process_time() - start, megabytes(), path.stat().st_size / 1e6))
        report(f"memory after {turn} turns", megabytes(), "MB", MEMORY_TARGET)
        report("  Python's objects, in thousands", sys.getallocatedblocks() / 1000, "")
    for what, early, late in zip(("time", "memory", "file"), marks[0], marks[-1], strict=True):
        report(f"{what} for ten times the turns", late / early, "x", GROWTH_TARGET)
    report(f"the file, of {len(gm.session.history.links):,} entries", marks[-1][2], "MB")
    gm.app.show_title()
    report("reopening, to the first frame", milliseconds(reopen, gm, path), "ms", REOPEN_TARGET)
    time_undos(gm, "undo from the file")
    ship = next(ship.id for ship in gm.battle.ships.values() if ship.on_map)
    gm.session.resume_at(len(gm.session.history.links) // 2)
    report(
        "an edit that first copies the undone turns",
        milliseconds(gm.table.play.do, edits.face.later(ship, 0)),
        "ms",
    )
    time_actions(gm)
    for _ in range(300):
        gm.table.undo()
    report("memory after 300 more undos", megabytes(), "MB", MEMORY_TARGET)
    gm.close()


def main():
    # A process each, or the peak of one would hide the next.
    for case in (*((rules, FEW, TURNS) for rules in DESIGNS), ("socs", MANY, TURNS // 10)):
        subprocess.run([sys.executable, "-m", "tests.bench.long", *map(str, case)], check=True)


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as os.environ["CORUSCATE_HOME"]:
        measure(sys.argv[1], *map(int, sys.argv[2:])) if sys.argv[1:] else main()

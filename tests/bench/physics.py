"""Times one turn's physics, with no window: `python -m tests.bench.physics`."""

import gc
import math
import random
from statistics import median
from time import process_time

from game.bots import referee_for
from game.engine.table import Table
from game.files.scenarios import build_scenario
from game.rules.common.collisions import sweep_moves
from game.rules.common.terrain import drift_fields, leave_wreck
from game.rules.spaceships.terrain.hazards import meet_terrain
from tests.bench.battles import RANK_AND_FILE, report

SHIPS, FRAGMENTS = 300, 200
TARGET = 100
RUNS = 9
# In hexes: the room that each ship has, and the most that it makes in a turn along each axis.
ROOM, SPEED = 16, 4


def graveyard(ships, fragments, seed):
    """A tactical battle just after its move, with solid hulls. It is equally crowded at any size."""
    dice, half = random.Random(seed), math.sqrt(ships * ROOM) / 2

    def pair(most):
        return [round(dice.uniform(-most, most), 2) for _ in "xy"]

    def ship(name, **figures):
        place = {"at": pair(half), "vector": pair(SPEED), "facing": dice.randrange(360)}
        design = dice.choice(RANK_AND_FILE["spaceships"])
        return {"name": name, "side": dice.choice("AB"), "design": design, **place, **figures}

    tables = [ship(f"Ship {n}") for n in range(ships)]
    tables += [ship(f"Station {n}", station=True, vector=[0, 0], length=2.5) for n in range(ships // 30)]
    fields = [
        {"kind": kind, "at": pair(half), "radius": radius, "drift": pair(speed)}
        for kind, radius, speed in (("asteroids", 2, 1), ("rock", 0.5, 0)) * (ships // 30)
    ]
    keys = {"rules": "spaceships-tactical", "map": {"kind": "free"}, "options": {"solid_hulls": True}}
    battle = build_scenario({**keys, "ships": tables, "fields": fields}).battle
    table = Table(battle, referee_for(battle, attended=False).rules)
    while len(table.battle.pieces) < fragments:
        dead = {"id": f"Dead {len(table.battle.fields)}", "sm": 9, "hull": "paladin", "length": 1.9}
        hulk = battle.ships["Ship 0"].but(**dead, at=tuple(pair(half)), vector=tuple(pair(SPEED)))
        table.put(hulk.but(condition="destroyed"))
        leave_wreck(table, hulk)
    table.update(pieces=dict(list(table.battle.pieces.items())[:fragments]))
    table.put(*(one.but(at=one.counter, came_from=one.at) for one in battle.ships.values()))
    return table


def one_turn(tables):
    """Mean milliseconds to sweep every move and to drift all that drifts, and the meetings that are found."""
    moves = [[ship.id for ship in table.battle.ships.values() if ship.on_map] for table in tables]
    gc.collect()
    start = process_time()
    for table, moved in zip(tables, moves, strict=True):
        meet_terrain(table, moved, True)
        sweep_moves(table, moved, True)
        drift_fields(table)
    return (process_time() - start) * 1000 / len(tables), len(tables[0].next_steps) - 1


def shares(parts, run):
    """As many ships in all at either size, since one small turn is too brief to time."""
    return [graveyard(SHIPS // parts, FRAGMENTS // parts, f"{run}/{n}") for n in range(parts)]


def main():
    # The sizes take turns, so that a busy spell on the machine falls on both.
    runs = [[one_turn(shares(parts, run)) for parts in (10, 1)] for run in range(RUNS)]
    (small, few), (large, many) = (map(median, zip(*size, strict=True)) for size in zip(*runs, strict=True))
    report(
        f"physics, {SHIPS // 10} ships, {FRAGMENTS // 10} pieces", small, f"median of {RUNS}, {few} meetings"
    )
    note = f"median of {RUNS}, {many} meetings, {large / small:.1f} times as long"
    report(f"physics, {SHIPS} ships, {FRAGMENTS} pieces", large, note, TARGET)


if __name__ == "__main__":
    main()

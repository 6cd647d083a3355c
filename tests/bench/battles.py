"""Times whole bot battles, big turns and loading, with no window: `python -m tests.bench.battles`.

With `growth [RULES...]`, it times instead how a turn grows with ten times the ships.
"""

import math
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import process_time

from game.bots import referee_for
from game.cli import tune_python
from game.files.scenarios import build_scenario, bundled_scenarios, read_scenario
from tests.bench.fleets import DESIGNS, two_fleets

SEEDS = 21
TURNS = 5
# In milliseconds of processor time, which other work on the machine disturbs less than the clock.
FOUR_AGAINST_FOUR_TARGET = 25
TURN_TARGETS = {30: 25, 300: 250, 1000: 1000}
PSI_SHIPS, PSI_TURN_TARGET = 200, 1000
SS_SHIPS, SS_TURN_TARGET = 200, 2000
LOAD_TARGET = 1000
RANK_AND_FILE = {
    "psi-wars": ("linnet", "midge", "gadfly", "jackdaw"),
    "spaceships": ("tercel", "marlin", "wisp", "lapwing"),
}
GROWTH_TARGET = 12
# A squadron's size, and the hexes between neighbors.
SHAPES = {
    "singly, spread": (1, 4),
    "singly, packed": (1, 1),
    "fives, spread": (5, 4),
    "fives, packed": (5, 1),
}


def fleets(count):
    """Two swarms of fighters whose edges are a turn apart."""
    offset = math.ceil(math.sqrt(count / 6)) + 3
    ships = [
        {"design": design, "side": design, "count": count // 2, "at": [q, 0]}
        for design, q in (("dart", -offset), ("hornet", offset))
    ]
    return build_scenario({"ships": ships}).battle


def ranks(rules, count, squadron):
    """Two ranks of mixed small ships, already in range of each other, in squadrons of a given size."""
    designs = RANK_AND_FILE[rules.removesuffix("-tactical")]
    ships = [
        {
            "name": f"{side} {n}",
            "design": designs[n % len(designs)],
            "side": side,
            "count": squadron,
            # Or half would be gone before their turn came.
            "hp": 1000,
            "at": [x * (3 + n * squadron % 4), n * squadron // 4 * 1.2],
        }
        for side, x in (("West", -0.8), ("East", 0.8))
        for n in range(count // 2 // squadron)
    ]
    return build_scenario({"rules": rules, "map": {"kind": "free"}, "ships": ships}).battle


def first_turn(battle):
    """The first turn, in which every ship is there to fight. The first seed also pays for the odds tables."""
    times = [play(battle.but(seed=seed), 1)[0] for seed in range(TURNS)]
    return median(times), f"median of {TURNS}; the first took {times[0]:.0f}"


def play(battle, turns=math.inf):
    """The milliseconds that bots take over a battle, and the turns that they play."""
    referee = referee_for(battle, attended=False)
    start = process_time()
    progress = referee.advance(battle, lambda battle: bool(battle.agenda) or battle.turn < turns)
    if progress.waiting.fault:
        raise RuntimeError(progress.waiting.fault)
    return (process_time() - start) * 1000, progress.battle.turn


def whole_battles(battle):
    times, turns = zip(*(play(battle.but(seed=seed)) for seed in range(SEEDS)), strict=True)
    return median(times), f"median of {SEEDS}, {median(turns)} turns"


def load(count):
    """Ships in a table each and with no place given, which is the slowest way to list them."""
    tables = (
        f'[[ships]]\nname = "Ship {n}"\ndesign = "skiff"\nside = "Side {n % 2}"\n' for n in range(count)
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "fleet.toml"
        path.write_text("".join(tables))
        start = process_time()
        read_scenario(path)
        return (process_time() - start) * 1000


def report(what, milliseconds, note="", target=None):
    verdict = f"target {target}: {'met' if milliseconds <= target else 'MISSED'}" if target else ""
    print(f"{what:<32}{milliseconds:8.1f} ms  {verdict:<20}{note}".rstrip())


def growth(rules):
    def turn(count, squadron, spacing):
        battle = build_scenario(two_fleets(rules, count, squadron=squadron, spacing=spacing)).battle
        return min(play(battle.but(seed=seed), 1)[0] for seed in range(2 if count > 100 else TURNS))

    for name, shape in SHAPES.items():
        for count in (30, 100):
            few, many = turn(count, *shape), turn(10 * count, *shape)
            verdict = "met" if many / few <= GROWTH_TARGET else "MISSED"
            what = f"{rules}, {name}, {count} and {10 * count:,}"
            print(f"{what:<52}{few:6.0f}{many:7.0f} ms{many / few:6.1f} times: {verdict}", flush=True)


def main():
    report("four fighters against four", *whole_battles(fleets(8)), FOUR_AGAINST_FOUR_TARGET)
    for id, _, battle in bundled_scenarios():
        report(id, *whole_battles(battle))
    for count, target in TURN_TARGETS.items():
        milliseconds, turns = play(fleets(count), TURNS)
        report(f"a turn of {count:,} ships", milliseconds / turns, f"mean of the first {turns}", target)
    for squadron, what in ((1, "ships"), (25, "in squadrons")):
        report(
            f"Psi-Wars, {PSI_SHIPS} {what}",
            *first_turn(ranks("psi-wars", PSI_SHIPS, squadron)),
            PSI_TURN_TARGET,
        )
        for name, rules in (("Basic", "spaceships"), ("Tactical", "spaceships-tactical")):
            report(
                f"{name}, {SS_SHIPS} {what}", *first_turn(ranks(rules, SS_SHIPS, squadron)), SS_TURN_TARGET
            )
    report("loading 2,000 ships", load(2000), target=LOAD_TARGET)


if __name__ == "__main__":
    if sys.argv[1:2] == ["growth"]:
        tune_python()
        for rules in sys.argv[2:] or DESIGNS:
            growth(rules)
    else:
        main()

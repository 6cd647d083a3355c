"""How good and how quick the bots are: `python -m tests.bench.mirrors [RULES...] [--battles N]`.

Eight stock ships meet the same eight. The bot's side, the side that is listed first and the side whose names
sort first all change from battle to battle. A draw is nobody's win.

The bot's rival picks uniformly from what the interface offers: a random foe, a random spot in the lit area,
then a random legal entry of the menu and, where that opens into variants, a random legal one of those. It
never surrenders, withdraws or retreats, which would hand the bot its wins, and it skips entries that need
words typed in.
"""

import argparse
import math
import random
import sys
from collections import Counter
from time import process_time

from game.bots import BOTS
from game.engine.referee import Referee
from game.files.scenarios import build_scenario
from game.rules import RULE_SETS
from game.rules.common.ending import foes_of
from tests.bench.battles import RANK_AND_FILE, report

DESIGNS = {"socs": ("dart", "hornet", "kestrel", "thorn"), **RANK_AND_FILE}
# How far each side starts from the middle, in hexes.
APART = {"socs": 6, "psi-wars": 6, "spaceships": 6, "spaceships-tactical": 8}
WINS_TARGETS = {"socs": 0.9}
WINS_TARGET = 0.75
# In milliseconds of processor time.
BATTLE_TARGETS = {"socs": 25}
BATTLE_TARGET, ODDS_TARGET, DECISION_TARGET = 100, 50, 20
SIDES = ("Amber", "Zinc")
_TRIES = 8


def mirror(rules, count=8, seed=0, tempers=("steady", "steady")):
    return build_scenario(mirror_scenario(rules, count, seed, tempers)).battle.but(seed=seed)


def mirror_scenario(rules, count, seed=0, tempers=("steady", "steady")):
    """The seed also says which side is listed first, and which starts in the west."""
    designs = DESIGNS[rules.removesuffix("-tactical")]
    ships = []
    for index in (0, 1) if seed // 2 % 2 else (1, 0):
        way = 1 if index == seed // 4 % 2 else -1
        for n in range(count):
            row = 2 * n - count + 1
            ships.append(
                {
                    "name": f"{SIDES[index]} {n + 1}",
                    "design": designs[n % len(designs)],
                    "side": SIDES[index],
                    "temper": tempers[index],
                    "at": [way * (-APART[rules] - row // 2), way * row],
                    "facing": 0 if way > 0 else 180,
                }
            )
    return {"rules": rules, "map": {"kind": "hex"}, "ships": ships}


def uniform(rules, chance):
    """A bot that picks at random. The real one gives only the first draft, as it does for a person."""

    def orders(view, ships):
        drafts = dict(BOTS[rules.id](view, ships))
        for id in ships:
            if rules.commanders(view, view.ships[id]):
                drafts[id] = _pick(rules, view, id, drafts, chance)
        return drafts

    return orders


def _pick(rules, view, id, drafts, chance):
    ship = view.ships[id]
    foes = [foe for foe in foes_of(view, ship.side) if foe.condition == "working"]
    # A blank order, so that none of the bot's choices survive in the pick.
    blank = rules.phases[view.phase].order()
    draft = drafts[id] if rules.problem(view, ship, blank) else blank

    def drafted():
        return view.but(orders={**view.orders, **drafts, id: draft})

    for _ in range(_TRIES):
        foe = chance.choice(foes) if foes else None
        if area := rules.lit_area(drafted(), ship, foe):
            spots = view.grid.around(area.center, min(area.reach, 12))
            plots = (rules.plot(drafted(), ship, foe, to) for to in chance.sample(spots, len(spots)))
            draft = next((plot for plot in plots if not rules.problem(view, ship, plot)), draft)
        options = _offered(rules.options(drafted(), ship, foe), rules, view, ship)
        # With nothing to be done about this foe but to do nothing, a person would click on another.
        if any(option.variants or option.order != blank for option in options):
            while (option := chance.choice(options)).variants:
                options = option.variants
            return option.order
    return draft


def _offered(options, rules, view, ship):
    kept = []
    for option in options:
        if option.variants:
            if variants := _offered(option.variants, rules, view, ship):
                kept.append(option._replace(variants=variants))
        elif not (option.illegal or option.blanks or _quits(option.order)):
            kept += [] if rules.problem(view, ship, option.order) else [option]
    return kept


def _quits(order):
    words = {getattr(order, name, None) for name in ("maneuver", "leave")}
    return bool(words & {"withdraw", "surrender", "retreat"})


def fight(battle, bot):
    progress = Referee(RULE_SETS[battle.rules], bot, attended=False).advance(battle)
    if progress.waiting.fault:
        raise RuntimeError(f"seed {battle.seed}: {progress.waiting.fault}")
    return progress.battle


def against_uniform(rules, battles, count=8):
    """How many the bot won, lost and drew."""
    results = Counter()
    for seed in range(battles):
        side, rival = SIDES[seed % 2], uniform(RULE_SETS[rules], random.Random(seed))

        def both(view, ships, side=side, rival=rival):
            return (BOTS[rules] if view.ships[ships[0]].side == side else rival)(view, ships)

        winner = fight(mirror(rules, count, seed), both).verdict.winner
        results["won" if winner == side else "lost" if winner else "drawn"] += 1
    return results


def against_itself(rules, battles, count=8):
    """The draws, and the wins of the side that has each thing that should be no advantage."""
    results = Counter()
    for seed in range(battles):
        battle = mirror(rules, count, seed)
        winner = fight(battle, BOTS[rules]).verdict.winner
        results["drawn"] += winner is None
        results["first by name"] += winner == SIDES[0]
        results["listed first"] += winner == next(iter(battle.sides))
        results["in the west"] += winner == SIDES[seed // 4 % 2]
    return results


def battle_time(rules, battles):
    """The mean, with the first battles' empty caches paid for as a simulation pays for them."""
    openings = [mirror(rules, 4, seed) for seed in range(8)]
    start = process_time()
    for seed in range(battles):
        fight(openings[seed % 8].but(seed=seed), BOTS[rules])
    return (process_time() - start) * 1000 / battles


def slowest(rules, battles=2):
    """The slowest menu of odds and the slowest decision for one ship, each with nothing remembered."""
    ruleset, caches, worst = RULE_SETS[rules], _caches(), Counter()

    def cold(what, work, *args):
        # The best of two, since the collector or the machine can stall either.
        times = []
        for _ in range(2):
            for cache in caches:
                cache.cache_clear()
            start = process_time()
            work(*args)
            times.append((process_time() - start) * 1000)
        worst[what] = max(worst[what], min(times))

    def timed(view, ships):
        drafts = BOTS[rules](view, ships)
        for id in ships:
            ship = view.ships[id]
            cold("decision", lambda *given: dict(BOTS[rules](*given)), view, [id])
            foe = view.ships.get(drafts[id].chief_foe) or next(iter(foes_of(view, ship.side)), None)
            if ruleset.commanders(view, ship):
                cold("odds", ruleset.options, view.but(orders={**view.orders, **drafts}), ship, foe)
        return drafts

    for seed in range(battles):
        fight(mirror(rules, 4, seed), timed)
    return worst["odds"], worst["decision"]


def _caches():
    """What the rules and the bots remember, apart from the files and schemas that they load once."""
    modules = [module for name, module in sys.modules.items() if name.startswith(("game.rules", "game.bots"))]
    found = {one for module in (*modules, sys.modules["game.engine.odds"]) for one in _cached_in(module)}
    return [one for one in found if one.cache_parameters()["maxsize"]]


def _cached_in(module):
    return (one for one in vars(module).values() if hasattr(one, "cache_clear"))


def main(args=()):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", help=", ".join(APART))
    parser.add_argument("--battles", type=int, default=400)
    parser.add_argument("--only", choices=("speed", "uniform", "itself"))
    chosen = parser.parse_args(args)
    battles = chosen.battles
    for rules in chosen.rules or APART:
        print(RULE_SETS[rules].name)
        if chosen.only in (None, "speed"):
            target = BATTLE_TARGETS.get(rules, BATTLE_TARGET)
            report("  four against four", battle_time(rules, battles), f"mean of {battles}", target)
            odds, decision = slowest(rules)
            report("  the slowest odds, cold", odds, target=ODDS_TARGET)
            report("  the slowest decision, cold", decision, target=DECISION_TARGET)
        if chosen.only in (None, "uniform"):
            results, target = against_uniform(rules, battles), WINS_TARGETS.get(rules, WINS_TARGET)
            share = results["won"] / battles
            verdict = f"target {target:.0%}: {'met' if share >= target else 'MISSED'}"
            print(f"  against a uniform pick: won {share:.1%}, {verdict}; {dict(results)}", flush=True)
        if chosen.only in (None, "itself"):
            results = against_itself(rules, battles)
            decided = battles - results.pop("drawn")
            shares = ", ".join(f"{what} {wins / max(decided, 1):.1%}" for what, wins in results.items())
            noise = f"noise ±{1.96 * 0.5 / math.sqrt(max(decided, 1)):.1%}"
            print(f"  against itself: {shares}; {noise}; {battles - decided} drawn", flush=True)


if __name__ == "__main__":
    main(None)

"""`coruscate simulate`: how a battle is likely to go."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import typer

from game.bots.simulation.estimate import Chance, Estimate, mean, quantile, refuse_unless_contested
from game.bots.simulation.finder import THRESHOLDS, Finding, search
from game.bots.simulation.groups import Group, enemy_groups
from game.bots.simulation.playing import Outcome, every_ship
from game.bots.simulation.pool import Pool, jobs_for, play_here
from game.engine.asks import Refused
from game.engine.battle import Battle
from game.files.reading import BadFile, nearest, word
from game.files.saves import history_of, is_save
from game.files.scenarios import read_scenario

T = TypeVar("T")

MOST_BATTLES = 1_000_000
# Battles times ships that take about as long to play as a worker takes to start.
_SMALL_JOB = 100
_MOST_FAULTS_SHOWN = 10
_INTERRUPTED = 130


def simulate_battle(
    source: Path, battles: int, seed: int, cores: int | None, even: str | None, *, as_json: bool
) -> None:
    if not 1 <= battles <= MOST_BATTLES:
        raise typer.BadParameter(f"ask for 1 to {MOST_BATTLES:,}.", param_hint="--battles")
    battle = history_of(source).battle if is_save(source) else read_scenario(source).battle
    estimate, finding, stopped = Estimate(battle), None, False
    try:
        refuse_unless_contested(battle)
        group = None if even is None else _group_named(battle, even)
        with closing(Pool(cores)) as pool:
            play = pool.play if group or battles * len(battle.ships) > _SMALL_JOB else play_here
            for outcome in _with_bar(play(jobs_for(battle, seed, range(battles))), battles, "Playing"):
                estimate.add(outcome)
            if group:
                for sharper in _with_bar(search(battle, group, seed, battles, play), battles, "Counting"):
                    finding = sharper
    except Refused as refusal:
        raise BadFile(f"{source}: {refusal}") from refusal
    except KeyboardInterrupt:
        stopped = True
    if as_json:
        print(json.dumps(_fields(estimate, seed, finding, stopped), indent=2))
    else:
        print("\n".join(_lines(estimate, finding)))
    sys.stdout.flush()
    if estimate.faults and as_json:
        print(f"{len(estimate.faults):,} of the battles faulted: see “faults”.", file=sys.stderr)
    if stopped:
        print("Stopped early: this is the estimate so far.", file=sys.stderr)
        raise typer.Exit(_INTERRUPTED)


def _group_named(battle: Battle, name: str) -> Group:
    groups, ships = enemy_groups(battle), every_ship(battle)
    for group in groups:
        if word(name) == word(group.name):
            return group
    for group in groups:
        if word(name) in (word(ships[id].name) for id in group.ships):
            return group
    hint = nearest(name, (group.name for group in groups))
    raise Refused(f"--even: no ship or squadron that fights {battle.party} is called “{name}”. {hint}")


def _with_bar(items: Iterable[T], length: int, label: str) -> Iterator[T]:
    hidden = not sys.stderr.isatty()
    with typer.progressbar(
        items, length, label, hidden=hidden, show_eta=False, show_pos=True, file=sys.stderr
    ) as bar:
        yield from bar


def _figures(chance: Chance) -> dict[str, Any]:
    return {"chance": round(chance.share, 4), "interval": [round(end, 4) for end in chance.interval]}


def _spread(counts: Counter[int]) -> dict[str, Any]:
    figures = {"mean": round(mean(counts), 2), "median": quantile(counts, 0.5)}
    return {**figures, "battles": dict(sorted(counts.items()))}


def _fault(outcome: Outcome) -> dict[str, Any]:
    return {"seed": outcome.seed, "turn": outcome.turn or None, "text": outcome.fault}


def _fields(estimate: Estimate, seed: int, finding: Finding | None, stopped: bool) -> dict[str, Any]:
    fields = {
        "battles": estimate.battles,
        "wins": estimate.wins,
        "draws": estimate.draws,
        "faults": list(map(_fault, estimate.faults)),
        "seed": seed,
        "stopped": stopped,
        "party": estimate.battle.party,
        "chances": {side: _figures(estimate.chance(side)) for side in estimate.wins},
        "characters": [
            {**peril._asdict(), "dies": _figures(peril.dies), "loses_ship": _figures(peril.loses_ship)}
            for peril in estimate.perils()
        ],
        "turns": _spread(estimate.lengths),
        "losses": {
            side: {"ships": estimate.fleets[side], **_spread(lost)} for side, lost in estimate.losses.items()
        },
        "endings": [
            {"winner": winner, "reason": reason, "battles": times}
            for (winner, reason), times in estimate.endings.most_common()
        ],
    }
    if finding:
        fields["finder"] = {
            "name": finding.group.name,
            "now": len(finding.group.ships),
            **{answer.grade: answer.number for answer in finding.answers()},
            "settled": finding.settled,
            "notes": {answer.grade: answer.note for answer in finding.answers() if answer.note},
            "tried": [
                {"count": n, "battles": one.tries, **_figures(one)} for n, one in finding.chances.items()
            ],
            "faults": [{"count": count, **_fault(outcome)} for count, outcome in finding.faults],
        }
    return fields


def _worded(chance: Chance) -> str:
    low, high = chance.interval
    return f"{chance.share:6.1%}  ({low:.1%} to {high:.1%})"


def _table(rows: list[tuple[str, str]]) -> list[str]:
    width = max((len(label) for label, _ in rows), default=0)
    return [f"  {label:<{width}}  {text}" for label, text in rows]


def _range(counts: Counter[int]) -> str:
    return (
        f"{mean(counts):.1f} on average, {quantile(counts, 0.1)} to {quantile(counts, 0.9)} in most battles"
    )


def _lines(estimate: Estimate, finding: Finding | None) -> Iterator[str]:
    battle = estimate.battle
    start = f", from turn {battle.turn}" if battle.phase else ""
    yield f"{battle.name}: {estimate.battles:,} played by bots in every seat{start}."
    if not estimate.battles:
        return
    yield "\nWins, with 95% intervals"
    yield from _table([(side or "Draws", _worded(estimate.chance(side))) for side in (*estimate.wins, None)])
    if estimate.lengths:
        yield "\nEndings"
        endings = estimate.endings.most_common(5)
        yield from _table([(f"{times / estimate.battles:6.1%}", reason) for (_, reason), times in endings])
        yield f"\nLast turn\n  {_range(estimate.lengths)}\n\nShips lost"
        fleets = estimate.fleets
        yield from _table([(f"{s}, of {fleets[s]}", _range(lost)) for s, lost in estimate.losses.items()])
        if perils := estimate.perils():
            yield "\nDeaths"
            yield from _table(
                [
                    (f"{p.name}, {p.ship}", f"{_worded(p.dies)}; ship lost {p.loses_ship.share:.0%}")
                    for p in perils
                ]
            )
    if caveats := estimate.caveats:
        yield from ("", *caveats)
    if faults := estimate.faults:
        yield f"\nFaults, counted as draws: {len(faults):,}. `coruscate run` replays one, given its seed."
        yield from _table([(f"--seed {one.seed}", str(one.fault)) for one in faults[:_MOST_FAULTS_SHOWN]])
        if faults[_MOST_FAULTS_SHOWN:]:
            yield "  --json lists the rest."
    if finding:
        yield from _finding_lines(finding)


def _finding_lines(finding: Finding) -> Iterator[str]:
    yield f"\nHow many of {finding.group.name}? There are {len(finding.group.ships)} now."
    yield from _table(
        [(grade.title(), str(number or f"None. {note}")) for grade, number, note in finding.answers()]
    )
    if not finding.settled:
        yield "  The search had not settled: more --battles would sharpen it."
    yield f"\n{THRESHOLDS}"
    for count, chance in finding.chances.items():
        bar = "#" * round(20 * chance.share)
        yield f"  {count:>4}  {bar:.<20} {_worded(chance)} in {chance.tries} battles"
    if finding.faults:
        count, first = finding.faults[0]
        yield f"Faults, counted as draws: {len(finding.faults):,}. One against {count}: {first.fault}"

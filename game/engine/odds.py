"""Exact odds, found by running the real rule against every way that its dice can fall."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from game.engine.dice import ByMargin, Check, Outcome, Roll, outcome

P = ParamSpec("P")
R = TypeVar("R", bound=Hashable)

_WAYS = Counter(sum(faces) for faces in product(range(1, 7), repeat=3))


class Roller(Protocol):
    """All that a rule needs to reach its outcome. The table is one; so is the search below."""

    def check(self, check: Check) -> Roll: ...


def odds(rule: Callable[Concatenate[Roller, P], R], *args: P.args, **kwargs: P.kwargs) -> Mapping[R, float]:
    """The chance of each outcome of `rule`. Its checks are memoized on their numbers alone."""
    numbers = [_Numbers(arg.target, arg.by_margin) if isinstance(arg, Check) else arg for arg in args]
    named: dict[str, Any] = kwargs
    return _search(rule, *numbers, **named)


def chance(check: Check) -> float:
    """The chance that one roll succeeds."""
    chances = outcomes(check)
    return chances.get("success", 0) + chances["critical success"]


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if chance < 1e-12 or chance > 1 - 1e-12:
        return f"{chance:.0%}"
    return "<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}"


def outcomes(check: Check) -> Mapping[Outcome, float]:
    return odds(_outcome, check)


def _outcome(roller: Roller, check: Check) -> Outcome:
    return roller.check(check).outcome


class _Numbers(NamedTuple):
    target: int
    by_margin: ByMargin


class _Fork(BaseException):
    def __init__(self, check: Check) -> None:
        self.check = check


class _Script:
    """Gives the rolls chosen so far, then forks."""

    rolls: Iterator[Roll]

    def check(self, check: Check) -> Roll:
        for roll in self.rolls:
            return roll
        raise _Fork(check)


@lru_cache(maxsize=20_000)
def _search(rule: Callable[..., Any], *numbers: Hashable, **kwargs: Hashable) -> Mapping[Any, float]:
    args = [
        Check("", "", "", "", "", "", n.target, (), n.by_margin) if isinstance(n, _Numbers) else n
        for n in numbers
    ]
    found: dict[tuple[Any, int], int] = {}
    script = _Script()
    open_lines: list[tuple[tuple[Roll, ...], int]] = [((), 1)]
    while open_lines:
        rolls, ways = open_lines.pop()
        script.rolls = iter(rolls)
        try:
            end = rule(script, *args, **kwargs), len(rolls)
            found[end] = found.get(end, 0) + ways
        except _Fork as fork:
            branches = _branches(fork.check.target, fork.check.by_margin)
            open_lines += [((*rolls, roll), ways * more) for roll, more in branches]
    # Whole numbers over one denominator keep the sums exact.
    most = max(count for _, count in found)
    shares: Counter[Any] = Counter()
    for (result, count), ways in found.items():
        shares[result] += ways * 216 ** (most - count)
    return {result: share / 216**most for result, share in shares.items()}


@cache
def _branches(target: int, by_margin: ByMargin) -> tuple[tuple[Roll, int], ...]:
    """Each roll with its ways. Where the margin does not matter, one roll stands for each outcome."""
    stand_ins: dict[str, int] = {}
    ways: Counter[int] = Counter()
    for total, count in _WAYS.items():
        exact = Roll(target, total).succeeded if by_margin == "of success" else by_margin
        ways[total if exact else stand_ins.setdefault(outcome(total, target), total)] += count
    return tuple((Roll(target, total), count) for total, count in ways.items())

"""Exact odds, found by running the real rule against every way that its dice can fall."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from game.engine.dice import Check, Outcome, Roll, outcome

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


def outcomes(check: Check) -> Mapping[Outcome, float]:
    return odds(_outcome, check)


def _outcome(roller: Roller, check: Check) -> Outcome:
    return roller.check(check).outcome


class _Numbers(NamedTuple):
    target: int
    by_margin: bool


class _Fork(BaseException):
    def __init__(self, check: Check) -> None:
        self.check = check


class _Script:
    """Gives the totals chosen so far, then forks."""

    def __init__(self, totals: Sequence[int]) -> None:
        self._totals = iter(totals)

    def check(self, check: Check) -> Roll:
        total = next(self._totals, None)
        if total is None:
            raise _Fork(check)
        return Roll(check.target, total)


@lru_cache(maxsize=20_000)
def _search(rule: Callable[..., Any], *numbers: Hashable, **kwargs: Hashable) -> Mapping[Any, float]:
    args = [
        Check("", "", "", "", "", "", n.target, (), n.by_margin) if isinstance(n, _Numbers) else n
        for n in numbers
    ]
    found: Counter[tuple[Any, int]] = Counter()
    open_lines: list[tuple[tuple[int, ...], int]] = [((), 1)]
    while open_lines:
        totals, ways = open_lines.pop()
        try:
            found[rule(_Script(totals), *args, **kwargs), len(totals)] += ways
        except _Fork as fork:
            branches = _WAYS if fork.check.by_margin else _ways_by_outcome(fork.check.target)
            open_lines.extend(((*totals, total), ways * more) for total, more in branches.items())
    shares: dict[Any, Fraction] = {}
    for (result, rolls), ways in found.items():
        shares[result] = shares.get(result, 0) + Fraction(ways, 216**rolls)
    return {result: float(share) for result, share in shares.items()}


@cache
def _ways_by_outcome(target: int) -> Mapping[int, int]:
    """One total to stand for each outcome, with the ways of all that it stands for."""
    stand_ins: dict[str, int] = {}
    ways: Counter[int] = Counter()
    for total, count in _WAYS.items():
        ways[stand_ins.setdefault(outcome(total, target), total)] += count
    return ways

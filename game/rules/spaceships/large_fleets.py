"""The two fleets of a large battle, their odds, and what each phase costs them (cine.large-battles)."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from annotated_types import Interval

from game.engine.asks import Refused
from game.engine.ship import ShipId
from game.frozen import Frozen

Measure = Literal["ships", "tons"]
Blow = Literal["none", "flagship", "defend", "target", "commandos"]
Winner = Literal["ours", "theirs", "neither"]
Share = Annotated[float, Interval(ge=0, le=1)]

LARGEST_FLEET: Mapping[Measure, float] = {"ships": 1e9, "tons": 1e15}
# On each side of one skirmish.
MOST_FIELDED = 200

_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_SCALES |= {"quadrillion": 1e15}
_SHORT = {"k": 1e3, "m": 1e6, "mil": 1e6, "b": 1e9, "bn": 1e9}
_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_FIGURE = r"(-?)(\d{1,3}(?:[, ]\d{3})+(?:\.\d+)?|\d*\.?\d+(?:e[+-]?\d+)?|[a-z]+\b) ?([a-z ]*)"
# Simple odds may be this far from the true ones: the source calls 430 to 200 “two to one”.
_ABOUT = 0.08


class Outcome(Frozen):
    """The share of each fleet that a phase has cost, and who has had the better of it."""

    ours: Share = 0
    theirs: Share = 0
    winner: Winner = "neither"
    # Whether a decisive blow has landed, for one side or the other.
    decisive: bool = False
    story: str = ""


class Skirmish(Frozen):
    """The party's part in one phase."""

    # The ships that stand for each fleet, with how much of each was lost already.
    ours: Mapping[ShipId, float]
    theirs: Mapping[ShipId, float]
    # One part in so many of each fleet is engaged.
    parts: int = 1
    blow: Blow = "none"
    # The ship that the blow is about.
    prize: ShipId | None = None
    # None while it is the one on the table.
    fought: Outcome | None = None
    fiat: Outcome | None = None


class LargeBattle(Frozen):
    measure: Measure
    # As the first phase found them.
    ours: float
    theirs: float
    enemy: str
    rounded: bool = True
    # How many phases it is meant to last. Each engages an even part of what is left of the fleets.
    planned: Annotated[int, Interval(ge=1, le=9)] = 1
    phases: tuple[Skirmish, ...] = ()


class Strength(NamedTuple):
    ours: float
    theirs: float


def strengths(large: LargeBattle, outcomes: Sequence[Outcome]) -> Iterator[Strength]:
    """The fleets at the start, and after each phase."""
    now = Strength(large.ours, large.theirs)
    yield now
    for outcome in outcomes:
        now = Strength(
            now.ours - _nearest(now.ours * outcome.ours), now.theirs - _nearest(now.theirs * outcome.theirs)
        )
        yield now


def odds(fleets: Strength) -> Strength:
    """As people say them: 5 to 7, or 1 to 2."""
    ratio = max(fleets) / min(fleets)
    exact = Fraction(max(fleets)) / Fraction(min(fleets))
    near = (Fraction(_nearest(ratio * under), under) for under in range(1, 14))
    said = exact if exact.numerator <= 10 else next(one for one in near if abs(one / ratio - 1) <= _ABOUT)
    more, fewer = said.numerator, said.denominator
    return Strength(fewer, more) if fleets.theirs >= fleets.ours else Strength(more, fewer)


def enemy_share(fleets: Strength, party: float, measure: Measure, *, rounded: bool) -> int:
    """The ships, or the tons, to send against a party of so many."""
    ours, theirs = odds(fleets) if rounded else fleets
    share = party * theirs / ours
    if rounded and measure == "tons":
        share = float(f"{share:.2g}")
    return max(_nearest(share), 1)


def read_size(typed: str, measure: Measure) -> float:
    """A fleet's size as people type it: 430, 7,000, 7 billion, 1.5m tons. Raises Refused."""
    text = " ".join(typed.lower().replace("−", "-").split())
    if not text:
        raise Refused(f"Type how many {measure} it has.")
    found = re.fullmatch(_FIGURE, re.sub(rf" ?{measure[:-1]}s?$", "", text), re.ASCII)
    scales = [(_SCALES | _SHORT).get(word, 0) for word in found[3].split()] if found else []
    if not found or not all(scales) or (found[2].isalpha() and found[2] not in _WORDS):
        raise Refused(f"That is not a number of {measure}. Try 430, 7,000 or 7 billion.")
    figure = _WORDS.index(found[2]) if found[2] in _WORDS else float(re.sub("[, ]", "", found[2]))
    size = figure * math.prod(scales)
    if found[1] or not size >= 1:
        raise Refused(f"A fleet has at least 1 {measure[:-1]}.")
    if size > LARGEST_FLEET[measure]:
        raise Refused(f"A fleet has at most {amount(LARGEST_FLEET[measure], measure)}.")
    if measure == "ships" and abs(size - round(size)) > 1e-6:
        raise Refused("Ships come in whole numbers.")
    return float(round(size))


def amount(size: float, measure: Measure) -> str:
    for word, scale in reversed(_SCALES.items()):
        if size >= scale >= 1e6:
            return f"{round(size / scale, 2):g} {word} {measure}"
    return f"{size:,.0f} {measure[:-1] if size == 1 else measure}"


def _nearest(figure: float) -> int:
    return math.floor(figure + 0.5)

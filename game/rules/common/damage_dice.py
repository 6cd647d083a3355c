"""Dice as people write them: `3d`, `1d+2`, `6dx5(5)` (dice.damage)."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from game.typography import FOOTNOTES, plainly

MOST_DICE = 1000

_WRITTEN = re.compile(
    r"""(?:(?P<count>\d{1,9})\s*d6?|d6)
        (?:\s*(?P<sign>[-+])\s*(?P<adds>\d{1,9}))?
        (?:\s*[x*×·]\s*(?P<times>\d{1,3}(?:[,\ ]\d{3}){1,2}|\d{1,9}))?
        (?:\s*\(\s*(?P<divisor>\d{1,9}(?:\.\d{1,6})?|\.\d{1,6}|1/[1-9]\d?|½)\s*\))?
        (?:\s*(?P<kind>(?!x)[a-z][a-z ,.]{0,60}(?:\+{1,2}|-)?))?""",
    re.VERBOSE,
)


class DamageDice(NamedTuple):
    dice: int
    adds: int = 0
    times: int = 1
    divisor: float = 1
    kind: str = ""

    @classmethod
    @lru_cache(256)
    def parse(cls, text: str) -> "DamageDice":
        found = _WRITTEN.fullmatch(plainly(text).rstrip(FOOTNOTES + " "))
        if not found:
            raise ValueError(f"“{text[:60]}” is not dice. Write it like 3d, 1d+2 or 6dx5(5).")
        count = int(found["count"] or 1)
        if not 1 <= count <= MOST_DICE:
            raise ValueError(f"An expression has 1 to {MOST_DICE:,} dice, not {count:,}.")
        divisor = float(Fraction((found["divisor"] or "1").replace("½", "1/2")))
        if not divisor:
            raise ValueError("An armor divisor cannot be 0.")
        adds = int(found["sign"] + found["adds"]) if found["adds"] else 0
        times = int(re.sub("[, ]", "", found["times"] or "1"))
        if not times:
            raise ValueError("A multiplier cannot be 0.")
        return cls(count, adds, times, divisor, found["kind"] or "")

    def total(self, faces: Sequence[int]) -> int:
        return max(0, sum(faces) + self.adds) * self.times

    @property
    def mean(self) -> float:
        return max(0, 3.5 * self.dice + self.adds) * self.times

    def armor(self, resistance: int) -> int:
        """What armor is worth against it. A divisor under 1 multiplies."""
        return int(resistance / self.divisor + 1e-9)

    def __str__(self) -> str:
        adds = f"{self.adds:+}" if self.adds else ""
        times = f"×{self.times:,}" if self.times != 1 else ""
        divisor = f"({self.divisor:f}".rstrip("0").rstrip(".") + ")" if self.divisor != 1 else ""
        return f"{self.dice}d{adds}{times}{divisor} {self.kind}".rstrip()

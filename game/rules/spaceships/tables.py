"""The rules' tables, as data that a GM with the book can correct."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from annotated_types import Ge, Gt, Len, MinLen
from pydantic import AfterValidator

from game.bundled import ASSETS
from game.frozen import Frozen
from game.rules.common.damage_dice import DamageDice

SMALLEST_SM, LARGEST_SM = 4, 15
BANDS = ("Zero", "Point-blank", "Close", "Short", "Long", "Extreme")
# An armor divisor that ignores armor.
IGNORES = 0

Dice = Annotated[str, AfterValidator(lambda text: str(DamageDice.parse(text)))]
Positive = Annotated[float, Gt(0)]
Whole = Annotated[int, Gt(0)]
ByHull = Annotated[tuple[Annotated[float, Ge(0)], ...], MinLen(12)]
ByTurn = tuple[float, float, float, float]
_Pairs = Annotated[tuple[tuple[Positive, Positive], ...], Len(4, 4)]
_Column = Literal[0, 1, 2, 3]
_Band = Literal[0, 1, 2, 3, 4, 5]


class Output(NamedTuple):
    name: str
    normal: Dice
    heavy: Dice
    group: int
    gun: float
    launcher: float


class BatterySize(NamedTuple):
    weapons: Whole
    rows: int
    smallest: int


class BeamType(NamedTuple):
    accuracy: int
    recoil: Whole
    divisor: Annotated[float, Ge(0)]
    dice: Literal["normal", "heavy", "weak", "none"]
    reach: int
    labels: tuple[str, ...]


class GunType(NamedTuple):
    accuracy: tuple[int, int, int]
    recoil: tuple[Whole, Whole, Whole]
    least_speed: float
    band: _Band
    impulse: ByTurn


class MissileType(NamedTuple):
    least_speed: tuple[float, float]
    thrust: ByTurn
    burn: ByTurn


class Tables(Frozen):
    tons: ByHull
    hp: ByHull
    handling: Annotated[tuple[int, ...], MinLen(12)]
    sr: Annotated[tuple[int, ...], MinLen(12)]
    screen: Annotated[tuple[int, ...], MinLen(13)]
    armor: ByHull
    hangar: ByHull
    launch_rate: ByHull
    agility: tuple[float, ...]
    hardening: tuple[float, ...]
    dodge: tuple[int, int, int, int]
    repair: tuple[int, int, int, int]
    suggested_turns: tuple[tuple[float, tuple[_Column, _Column, _Column]], ...]
    band_modifiers: tuple[int, int, int, int, int, int]
    reach_bands: Annotated[tuple[tuple[_Band, _Band], ...], MinLen(1)]
    reach_hexes: Annotated[tuple[tuple[float, float], ...], MinLen(1)]
    velocity_steps: Annotated[tuple[float, ...], MinLen(2)]
    hex_ranges: Annotated[tuple[tuple[int, int], ...], MinLen(1)]
    turning: Annotated[tuple[tuple[int, tuple[int, int, int, int]], ...], MinLen(1)]
    outputs: Annotated[tuple[Output, ...], MinLen(19)]
    warheads: Annotated[tuple[tuple[float, Dice], ...], MinLen(1)]
    fragment_hp: Annotated[tuple[Whole, ...], MinLen(16)]
    fragment_dr: Annotated[tuple[int, ...], MinLen(16)]
    materials: Mapping[str, int]
    batteries: Mapping[str, BatterySize]
    beams: Mapping[str, BeamType]
    guns: Mapping[str, GunType]
    missiles: Mapping[str, MissileType]
    nukes: Mapping[str, Dice]
    shots: Mapping[str, tuple[Whole, Whole, Whole, Whole]]
    bands: Mapping[str, tuple[_Band, _Band, _Band]]
    acceleration: Mapping[str, _Pairs]
    velocity: Mapping[str, tuple[float, float, float, float, float]]
    hex_scales: Mapping[str, _Pairs]

    def armor_at(self, column: int) -> float:
        """One system's dDR. Off either end, the 1, 1.5, 2, 3, 5, 7 pattern goes on (ss.hull)."""
        if column < 0:
            return self.armor_at(column + 6) / 10
        return self.armor[column] if column < len(self.armor) else self.armor_at(column - 6) * 10

    def agility_at(self, thrust: float) -> int:
        return 3 - sum(thrust < least - 1e-9 for least in self.agility)

    def hardened(self, divisor: float) -> float:
        """A divisor one step lower, against hardened armor."""
        for step in self.hardening:
            if step != IGNORES and (divisor == IGNORES or step < divisor):
                return step
        return divisor

    def velocity_step(self, mps: float) -> int:
        """0 for standing still, and one more for each column of the table and beyond it."""
        steps = list(self.velocity_steps)
        while mps > steps[-1] + 1e-9:
            steps.append(max(steps[-2] * 10, steps[-1] * 3))
        return sum(mps > step + 1e-9 for step in steps)

    def warhead(self, cm: float) -> str:
        """ss.warhead"""
        if cm >= 16:
            return f"6d×{int(cm // 4)}"
        return next((dice for size, dice in reversed(self.warheads) if size <= cm), self.warheads[0][1])

    def hex_range(self, hexes: float) -> int:
        """The modifier at 10 miles to the hex (tac.range)."""
        count = round(hexes)
        found = next((modifier for farthest, modifier in self.hex_ranges if count <= farthest), None)
        return self.hex_range(count // 10) - 6 if found is None else found


@cache
def printed_tables() -> Mapping[str, Any]:
    return tomllib.loads((ASSETS / "rules" / "spaceships.toml").read_text("utf-8"))

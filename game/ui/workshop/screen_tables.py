"""A universe's tables, held by position, so that they fit its bands and levels whatever those are called."""

from collections.abc import Sequence
from typing import Literal

from game.rules.socs.universe import Universe
from game.ui.workshop.draft import Table

Axis = Literal["firepower", "defenses", "levels"]
RADIATE, DOWN = "radiate", "down"


class ScreenTables:
    def __init__(self, universe: Universe) -> None:
        powers = [band.name for band in universe.firepower]
        width = max(map(len, universe.needle_columns.values()), default=0)
        cells = [[cell.partition("/") for cell in universe.macro[power]] for power in powers]
        # By firepower and strength: what the screen gains, and the rung of firepower that passes.
        self.gains = [[gain.strip() for gain, _, _ in row] for row in cells]
        self.passes = [[universe.rung(name.strip()) if name else 0 for *_, name in row] for row in cells]
        # By firepower and column: the strength that is found there.
        self.columns: list[list[int | None]] = [
            [
                universe.strength(name) if name else None
                for name in universe.needle_columns.get(power, [""] * width)
            ]
            for power in powers
        ]
        # By level and column: the rung that passes. The last level needs a row only if one is put after it.
        self.needles = [
            [universe.rung(name) if name else 0 for name in universe.needle_through[level.name]]
            for level in (*universe.levels[:-1], universe.levels[-2])
        ]

    def copy(self, axis: Axis, index: int) -> None:
        """A new band or level follows the one at `index`, and starts out like it."""
        if axis == "levels":
            self.needles.insert(index + 1, list(self.needles[index]))
        elif axis == "firepower":
            self.gains.insert(index + 1, list(self.gains[index]))
            self.passes.insert(index + 1, list(self.passes[index]))
            self.columns.insert(index + 1, list(self.columns[index]))
            for row in (*self.passes, *self.needles):
                row[:] = [rung + (rung > index) for rung in row]
        else:
            for gains, passes, found in zip(self.gains, self.passes, self.columns, strict=True):
                gains.insert(index + 1, gains[index])
                passes.insert(index + 1, passes[index])
                found[:] = [None if one is None else one + (one > index) for one in found]

    def remove(self, axis: Axis, index: int) -> None:
        """Where a firepower that is removed passed, the next weaker one does."""
        if axis == "levels":
            del self.needles[index]
        elif axis == "firepower":
            del self.gains[index], self.passes[index], self.columns[index]
            for row in (*self.passes, *self.needles):
                row[:] = [rung - (rung >= index) for rung in row]
        else:
            for gains, passes, found in zip(self.gains, self.passes, self.columns, strict=True):
                del gains[index], passes[index]
                found[:] = [None if one is None or one == index else one - (one > index) for one in found]

    def set_gain(self, power: int, strength: int, gain: str) -> None:
        self.gains[power][strength] = gain
        if gain == RADIATE:
            self.passes[power][strength] = 0

    def set_pass(self, power: int, strength: int, rung: int) -> None:
        self.passes[power][strength] = rung
        if rung and self.gains[power][strength] == RADIATE:
            self.gains[power][strength] = "0"

    def set_column(self, power: int, column: int, strength: int | None) -> None:
        """A strength is in one column of a row at most."""
        row = self.columns[power]
        row[:] = [None if one == strength else one for one in row]
        row[column] = strength

    def add_column(self) -> None:
        for found in self.columns:
            found.append(None)
        for rungs in self.needles:
            rungs.append(0)

    def remove_column(self, column: int) -> None:
        for found in self.columns:
            del found[column]
        for rungs in self.needles:
            del rungs[column]

    def written(self, powers: Sequence[str], strengths: Sequence[str], levels: Sequence[str]) -> Table:
        """As a file has them, under these names."""
        tables: Table = {
            "macro": {
                name: [f"{gain}/{powers[rung]}" if rung else gain for gain, rung in zip(*rows, strict=True)]
                for name, *rows in zip(powers, self.gains, self.passes, strict=True)
            },
            "needle_columns": {
                name: ["" if one is None else strengths[one] for one in row]
                for name, row in zip(powers, self.columns, strict=True)
                if any(one is not None for one in row)
            },
            "needle_through": {
                name: [powers[rung] if rung else "" for rung in row]
                for name, row in zip(levels[:-1], self.needles, strict=False)
            },
        }
        return tables if tables["needle_columns"] else {"macro": tables["macro"]}

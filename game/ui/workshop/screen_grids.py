"""A universe's screen tables as grids, each cell of which opens a menu."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

from game.render.colors import Color, mix
from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.menu import Item, Menu
from game.ui.kit.pane import SMALL, Box, Pane, columns, padded
from game.ui.workshop.screen_tables import DOWN, RADIATE, ScreenTables
from game.ui.workshop.wording import option_name

T = TypeVar("T")
_MOST_COLUMNS = 12


class Grids(NamedTuple):
    desk: Desk
    tables: ScreenTables
    powers: Sequence[str]
    strengths: Sequence[str]
    levels: Sequence[str]

    def write_macro(self, pane: Pane) -> None:
        tables = self.tables
        text = "For each firepower and screen: the levels that the screen gains, and what passes it."
        pane.paragraph(text, theme.SOFT)
        pane.y += 6
        gains = [RADIATE, "0", *(f"+{levels}" for levels in range(1, len(self.levels) - 1)), DOWN]
        heads = [f"{option_name(name)} screen" for name in self.strengths]
        for power, strength, box in _cells(pane, self.powers, heads, 52, gap=12):
            name = f"{self.powers[power]} on {self.strengths[strength]}"
            left, right = columns(box, 1, 1, gap=2)
            gain, rung = tables.gains[power][strength], tables.passes[power][strength]
            heat = (
                0 if gain == RADIATE else 1 if gain == DOWN else min(0.3 + int(gain) / len(self.levels), 0.8)
            )
            choices = [(one, option_name(one)) for one in dict.fromkeys([*gains, gain])]
            self._cell(
                pane, left, f"{name} gains", choices, gain, partial(tables.set_gain, power, strength), heat
            )
            self._rung(pane, right, f"{name} passes", rung, partial(tables.set_pass, power, strength))

    def write_needles(self, pane: Pane, colors: Sequence[Color]) -> None:
        tables, width = self.tables, len(self.tables.needles[0])
        heads = [ascii_uppercase[column % 26] for column in range(width)]
        x, y, across, height = pane.row(26, 2)
        pane.text((x, y, across, height), "Find the screen’s strength in the needle’s row…", theme.SOFT)
        fewer, more = columns((x + across - 270, y, 270, height), 1.3, 1)
        remove = partial(tables.remove_column, -1) if width else None
        pane.button(fewer, "Remove last column", remove, "quiet", size=SMALL)
        pane.button(
            more, "Add a column", tables.add_column if width < _MOST_COLUMNS else None, "quiet", size=SMALL
        )
        choices: list[tuple[int | None, str]] = [(None, "—"), *enumerate(map(option_name, self.strengths))]
        for row, column, box in _cells(pane, self.powers[1:], heads, 29):
            found, pick = tables.columns[row + 1][column], partial(tables.set_column, row + 1, column)
            heat = 0 if found is None else (found + 1) / len(self.strengths)
            self._cell(
                pane, box, f"{self.powers[row + 1]} needle {heads[column]}", choices, found, pick, heat
            )
        for strength, name in enumerate(self.strengths):
            if not any(strength in row for row in tables.columns):
                pane.paragraph(
                    f"“{name}” is in no row, so no needle passes such a screen.", theme.WARNING, 13
                )
        pane.y += 6
        pane.text(
            pane.row(26, 2), "…then read that column at the screen’s level for what passes.", theme.SOFT
        )
        for level, column, box in _cells(pane, self.levels[:-1], heads, 29, colors=colors):
            rungs, name = tables.needles[level], f"{self.levels[level]} level {heads[column]}"
            self._rung(pane, box, name, rungs[column], partial(rungs.__setitem__, column))

    def _rung(self, pane: Pane, box: Box, name: str, rung: int, pick: Callable[[int], object]) -> None:
        choices = list(enumerate(["—", *map(option_name, self.powers[1:])]))
        self._cell(pane, box, name, choices, rung, pick, rung / (len(self.powers) - 1))

    def _cell(
        self,
        pane: Pane,
        box: Box,
        name: str,
        choices: Sequence[tuple[T, str]],
        chosen: T,
        pick: Callable[[T], object],
        heat: float,
    ) -> None:
        items = [Item(label, partial(pick, one), chosen=one == chosen) for one, label in choices]
        color = (
            mix(theme.ACCENT, theme.WARNING, heat * 2)
            if heat < 0.5
            else mix(theme.WARNING, theme.BAD, heat * 2 - 1)
        )
        pane.fill(box, color if heat else theme.SOFT, round(26 + 34 * heat) if heat else 12)
        label = next(item.label for item in items if item.chosen)
        pane.text(
            padded(box, 2, 2), label, color if heat else theme.FAINT, 13, "bold" if heat else "body", "center"
        )
        pane.spot(box, name, lambda: self.desk.open(Menu(self.desk, [name, *items])))


def _cells(
    pane: Pane,
    rows: Sequence[str],
    heads: Sequence[str],
    height: float,
    gap: float = 3,
    colors: Sequence[Color] = (),
) -> Iterator[tuple[int, int, Box]]:
    """Writes a grid's headings, and gives each cell's row, column and place."""
    shares = (len(heads) * 0.13 + 0.1, *[1] * len(heads))
    for box, head in zip(columns(pane.row(20, 3), *shares, gap=gap)[1:], heads, strict=True):
        pane.text(box, head.upper(), theme.ACCENT, SMALL, "display", "center")
    for row, name in enumerate(rows):
        label, *boxes = columns(pane.row(height, 3), *shares, gap=gap)
        if colors:
            pane.fill((label[0], label[1] + 5, 12, height - 10), colors[row])
        pane.text(padded(label, 20 if colors else 0), option_name(name), face="bold")
        yield from ((row, column, box) for column, box in enumerate(boxes))

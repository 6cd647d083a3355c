"""Editable text of many lines. It wraps, and grows to hold what is typed."""

import re
from collections.abc import Callable
from functools import partial

import pygame

from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.pane import Pane
from game.ui.kit.text_field import TextField

_LINE = 20
_MARGIN = 8


class TextArea(TextField):
    most_letters = 20_000
    multiline = True

    def __init__(self, text: str = "", hint: str = "") -> None:
        super().__init__(text, hint)
        # As it was last written.
        self._measure: Callable[[str], float] = len
        self._width = 80.0

    def select_all(self) -> None:
        """Only Ctrl+A does: one key must not wipe out a briefing that has been tabbed into."""

    def key(self, key: int, control: bool) -> None:
        lines = self._lines()
        row = self._row(lines)
        start, end = lines[row]
        if control and key == pygame.K_a:
            super().select_all()
        elif key in (pygame.K_UP, pygame.K_DOWN):
            row = min(max(row + (1 if key == pygame.K_DOWN else -1), 0), len(lines) - 1)
            self._place(lines[row], self._measure(self.text[start : self.cursor]))
        elif key in (pygame.K_HOME, pygame.K_END) and not control:
            self._place((start, end), 0 if key == pygame.K_HOME else self._width * 2)
        else:
            super().key(key, control)

    def write(self, desk: Desk, pane: Pane, name: str, least: int = 3, *, wrong: bool = False) -> None:
        self._measure, self._width = pane.kit.measure, pane.inner - 2 * _MARGIN
        lines, focused = self._lines(), pane.kit.focus is self
        box = x, y, width, _ = pane.row(max(len(lines), least) * _LINE + 10)
        pane.plate(box, "wrong" if wrong else "focus" if focused else "well")
        # The first is for Tab to find. The second takes the clicks that miss every line.
        pane.spot(box, name, field=self)
        pane.spot(box, name, partial(self._click, desk, (len(self.text),) * 2))
        for row, (start, end) in enumerate(lines):
            line, top = self.text[start:end], y + 5 + row * _LINE
            if focused and self.selected:
                pane.fill((x + _MARGIN, top, min(self._measure(line), self._width), _LINE), theme.ACCENT, 90)
            shown, color = (line, theme.INK) if self.text else (self.hint, theme.FAINT)
            pane.text((x + _MARGIN, top, self._width + 4, _LINE), shown, color)
            pane.spot(
                (x, top, width, _LINE), f"{name} line {row + 1}", partial(self._click, desk, (start, end))
            )
        if focused:
            row = self._row(lines)
            along = min(self._measure(self.text[lines[row][0] : self.cursor]), self._width)
            pane.cursor((x + _MARGIN + along, y + 6 + row * _LINE, 1.5, _LINE - 2), self)

    def _click(self, desk: Desk, line: tuple[int, int]) -> None:
        assert desk.pressed_rect
        desk.focus(self)
        self._place(line, (desk.mouse[0] - desk.pressed_rect.left) / desk.kit.scale - _MARGIN)

    def _place(self, line: tuple[int, int], x: float) -> None:
        start, end = line
        self.cursor = min(range(start, end + 1), key=lambda at: abs(self._measure(self.text[start:at]) - x))
        self.selected, self.moved = False, True

    def _row(self, lines: list[tuple[int, int]]) -> int:
        return max(row for row, (start, _) in enumerate(lines) if start <= self.cursor)

    def _lines(self) -> list[tuple[int, int]]:
        """Where each line starts and ends in the text, less the space or line break that ends it."""
        lines, start, end = [], 0, 0
        # A word too long for any line comes in pieces.
        for piece in re.finditer(r"\n|[^\S\n]|\S{1,20}", self.text):
            if piece[0] == "\n":
                lines.append((start, end))
                start = piece.end()
            elif (
                end > start
                and piece[0] != " "
                and self._measure(self.text[start : piece.end()]) > self._width
            ):
                lines.append((start, end - (self.text[end - 1] == " ")))
                start = end
            end = piece.end()
        return [*lines, (start, end)]

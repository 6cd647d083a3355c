"""Turning optional rules on and off."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from game.engine.battle import Battle
from game.engine.edits import figure_at
from game.engine.ruleset import Switch, Switchboard
from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.form import Form, Values
from game.ui.kit.pane import SMALL, Box, Pane, columns


class Switches(Form):
    width = 1040

    def __init__(
        self, desk: Desk, board: Switchboard, battle: Battle, submit: Callable[[Values], object]
    ) -> None:
        paths = (board.path, *(figure.path for figure in board.figures))
        values = {path: figure_at(battle, path) for path in paths}
        super().__init__(desk, "Cinematic options", board.figures, values, submit, changes_only=True)
        self.board = board

    def show(self) -> None:
        self.desk.open(self)

    def body(self, pane: Pane, room: float) -> None:
        board = self.board
        presets = [(self._usable(ids), name) for name, ids in {"None": (), **board.presets}.items()]
        label, choices = columns(pane.row(30, 8), 1, 7)
        pane.text(label, "Presets", theme.SOFT)
        pane.choices(choices, presets, self.values[board.path], self._set, "Preset")
        content = pane.inset()
        across = 3 if content.inner > 900 else 2
        for heading, group in groupby(board.switches, lambda switch: switch.heading):
            content.heading(heading)
            switches = list(group)
            for start in range(0, len(switches), across):
                boxes = columns(content.row(42, 3), *[1] * across, gap=6)
                for box, switch in zip(boxes, switches[start:], strict=False):
                    self._switch(content, box, switch)
            content.y += 2
        content.heading("Settings")
        for start in range(0, len(self.figures), 2):
            for box, figure in zip(columns(content.row(), 1, 1, gap=24), self.figures[start:], strict=False):
                label, control = columns(box, 3, 2)
                content.text(label, figure.label, theme.SOFT)
                self._control(content, control, figure)
        pane.scroll(content, "form", room - 38)

    def _switch(self, pane: Pane, box: Box, switch: Switch) -> None:
        x, y, width, _ = box
        on, why = switch.id in self.values[self.board.path], self.board.unusable.get(switch.id)
        pane.fill(box, theme.ACCENT if on else theme.SOFT, 34 if on else 10)
        pane.fill((x + 9, y + 14, 26, 14), theme.ACCENT if on else theme.SOFT, 110 if on else 36)
        pane.fill(
            (x + (23 if on else 11), y + 16, 10, 10), theme.INK if on else theme.SOFT, 90 if why else 255
        )
        pane.text((x + 44, y + 3, width - 48, 19), switch.name, theme.INK if on else theme.SOFT, face="bold")
        line = "Not usable in this system." if why else switch.line
        pane.text((x + 44, y + 21, width - 48, 18), line, theme.SOFT, SMALL)
        pane.spot(box, switch.name, partial(self._flip, switch.id), why or switch.line)

    def _flip(self, id: str) -> None:
        self.problem = self.board.unusable.get(id, "")
        self._set(list({*self.values[self.board.path]} ^ {id}))

    def _set(self, ids: list[str]) -> None:
        self.values[self.board.path] = self._usable(ids)

    def _usable(self, ids: Sequence[str]) -> list[str]:
        return [one.id for one in self.board.switches if one.id in ids and one.id not in self.board.unusable]

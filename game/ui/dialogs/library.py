"""Picking a stock ship."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from game.files.designs import library
from game.files.formats import FORMATS
from game.render.portraits import portrait
from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Dialog
from game.ui.kit.pane import SMALL, Action, Box, Pane, columns

_ACROSS = 3


def stock(rules: str) -> Mapping[str, Mapping[str, Any]]:
    return library(FORMATS[rules].library)


def write_design(pane: Pane, box: Box, design: Mapping[str, Any], color: str = "#4db8ff") -> None:
    x, y, width, height = box
    pane.picture(portrait(design["hull"], color, pane.kit.px(height - 4)), x + 4, y + 2)
    left, room = x + height + 6, width - height - 12
    lines = pane.kit.wrap(design["about"], room, SMALL) if height > 60 else [design["class"].capitalize()]
    lines[2:] = [" ".join(lines[2:])] if lines[2:] else []
    top = y + (height - 20 - 16 * len(lines)) / 2
    pane.text((left, top, room, 20), design["name"], size=15, face="display")
    for index, line in enumerate(lines):
        pane.text((left, top + 20 + 16 * index, room, 16), line, theme.SOFT, SMALL)


class Library(Dialog):
    title = "Stock ships"
    width = 1040

    def __init__(self, desk: Desk, rules: str, pick: Callable[[str, str], object]) -> None:
        """`pick` gets the design's id and its name."""
        super().__init__(desk)
        self.designs, self.classes, self.pick = stock(rules), FORMATS[rules].classes, pick

    def body(self, pane: Pane, room: float) -> None:
        content = pane.inset()
        for kind in self.classes:
            ids = [id for id, design in self.designs.items() if design["class"] == kind]
            if ids:
                content.heading("ship of the line" if kind == "line" else kind)
            for start in range(0, len(ids), _ACROSS):
                for box, id in zip(columns(content.row(78, 6), *[1] * _ACROSS), ids[start:], strict=False):
                    content.plate(box, "quiet")
                    write_design(content, box, self.designs[id])
                    content.spot(box, self.designs[id]["name"], partial(self._pick, id))
        pane.scroll(content, "library", room)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Cancel", self.close)]

    def _pick(self, id: str) -> None:
        self.close()
        self.pick(id, self.designs[id]["name"])

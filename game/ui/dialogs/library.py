"""Picking a ship from the stock designs, and from the GM's own."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from itertools import groupby
from typing import Any

from game.files.designs import library
from game.files.formats import FORMATS
from game.files.reading import word
from game.files.shelves import Design, designs
from game.render.portraits import portrait
from game.ui.kit import theme
from game.ui.kit.controls import tiles
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Key
from game.ui.kit.pane import SMALL, Action, Box, Pane
from game.ui.kit.searching import Searching

_ACROSS = 3
_TALLEST = 680


def stock(rules: str) -> Mapping[str, Mapping[str, Any]]:
    return library(FORMATS[rules].library)


def write_design(
    pane: Pane, box: Box, design: Design, color: str = "#4db8ff", *, brief: bool = False
) -> None:
    x, y, width, height = box
    pane.picture(portrait(design.hull, design.color or color, pane.kit.px(height - 4)), x + 4, y + 2)
    left, room = x + height + 6, width - height - 12
    lines = [_class_name(design)] if brief or not design.about else pane.kit.wrap(design.about, room, SMALL)
    lines[2:] = [" ".join(lines[2:])] if lines[2:] else []
    top = y + (height - 20 - 16 * len(lines)) / 2
    pane.text((left, top, room, 20), design.name, size=15, face="display")
    for index, line in enumerate(lines):
        pane.text((left, top + 20 + 16 * index, room, 16), line, theme.SOFT, SMALL)


def _class_name(design: Design) -> str:
    return "Ship of the line" if design.kind == "line" else design.kind.capitalize()


class Library(Searching):
    width = 1040

    def __init__(
        self, desk: Desk, rules: str, pick: Callable[[str, str], object], *, mine: bool = False
    ) -> None:
        """`pick` gets the design's id and its name. Only with `mine` are the GM's own offered."""
        super().__init__(desk)
        self.title = "Ships" if mine else "Stock ships"
        self.rules, self.pick, self.mine = rules, pick, mine

    @cached_property
    def designs(self) -> list[Design]:
        return [design for design in designs(self.rules) if self.mine or not design.mine]

    @property
    def found(self) -> list[Design]:
        return [design for design in self.designs if design.matches(self.search.text)]

    def body(self, pane: Pane, room: float) -> None:
        pane.field(pane.row(30, 8), self.search, "Search")
        content = pane.inset()
        for heading, group in groupby(self.found, lambda one: "Mine" if one.mine else _class_name(one)):
            content.heading(heading)
            for box, design in tiles(content, list(group), _ACROSS, 78, scroller=self.title):
                content.plate(box, "quiet")
                write_design(content, box, design)
                content.spot(box, design.name, partial(self._pick, design))
        if not content.y:
            content.paragraph("No ship matches.", theme.FAINT)
        pane.scroll(content, self.title, min(room, _TALLEST) - 38, fill=True)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Cancel", self.close)]

    def key(self, key: Key) -> None:
        if not (key.enter and self.search.text):
            super().key(key)
        elif found := self.found:
            self._pick(max(found, key=lambda one: word(self.search.text) in word(one.name)))

    def _pick(self, design: Design) -> None:
        self.close()
        self.pick(design.id, design.name)

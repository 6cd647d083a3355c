"""A list that opens beside whatever was pressed."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import pygame

from game.ui.kit import theme
from game.ui.kit.keyboard import steer
from game.ui.kit.layers import Dialog, Key
from game.ui.kit.pane import SMALL, Action, Kit, Pane, Panel, Tip, padded

if TYPE_CHECKING:
    from game.ui.kit.desk import Desk


class Item(NamedTuple):
    label: str
    # None greys it out.
    action: Action | None
    # On the right: a key, or a figure.
    note: str = ""
    chosen: bool = False
    tip: Tip = ""


class Menu(Dialog):
    light = True

    def __init__(self, desk: "Desk", items: Sequence[Item | str], *, beside: bool = False) -> None:
        """A string among `items` is a heading. It opens under the control last pressed, or `beside` it."""
        super().__init__(desk)
        self.items = items
        self.anchor = desk.pressed_rect or pygame.Rect(desk.mouse, (0, 0))
        self.beside = beside
        desk.kit.scrolled.pop("menu", None)

    def panels(self, kit: Kit) -> list[Panel]:
        rows = [item for item in self.items if isinstance(item, Item)]
        widest = max(
            (kit.measure(item.label, face="bold") + kit.measure(item.note) for item in rows), default=0
        )
        pane = Pane(kit, min(max(widest + 62, 190), 480), 9)
        content = pane.inset()
        for item in self.items:
            if isinstance(item, str):
                content.y += 3
                content.heading(item, theme.SOFT, 11.5)
                continue
            box = content.row(28, 2)
            if item.chosen:
                content.plate(box, "chosen")
            used = content.text(padded(box, 0, 10), item.note, theme.SOFT, SMALL, align="right")
            content.text(padded(box, 10, used + 14), item.label, theme.INK if item.action else theme.FAINT)
            content.spot(box, item.label, item.action and partial(self._pick, item.action), item.tip)
        pane.scroll(content, "menu", kit.height - 90)
        return [self.placed(pane)]

    def placed(self, pane: Pane) -> Panel:
        kit = pane.kit
        left, top, right, bottom = (
            edge / kit.scale for edge in (*self.anchor.topleft, *self.anchor.bottomright)
        )
        x, y = (right + 18, top - 9) if self.beside else (left, bottom + 4)
        x, y = min(x, kit.width - pane.width - 6), min(y, kit.height - pane.height - 6)
        return pane.place(max(x, 6), max(y, 6), "tip")

    def key(self, key: Key) -> None:
        if key.escape:
            self.close()
        else:
            steer(self.desk, key)

    def _pick(self, action: Action) -> None:
        self.close()
        action()

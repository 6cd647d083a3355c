"""What a window holds: one screen, with any dialogs over it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

import pygame

from game.ui.kit import theme
from game.ui.kit.keyboard import steer
from game.ui.kit.pane import ROW, Action, Kit, Pane, Panel, columns

if TYPE_CHECKING:
    from game.ui.kit.desk import Desk

Pixel = tuple[int, int]
# How often a screen must be painted: every frame, now and then, or only when something changes.
Pace = Literal["lively", "ambient", "still"]
# In seconds between frames. Ambient motion is slow enough to look smooth at a rate that spares a battery.
FRAME_GAPS: dict[Pace, float] = {"lively": 1 / 60, "ambient": 1 / 15, "still": float("inf")}


class Key(NamedTuple):
    code: int
    letter: str = ""
    control: bool = False
    shift: bool = False

    @property
    def enter(self) -> bool:
        return self.code in (pygame.K_RETURN, pygame.K_KP_ENTER)

    @property
    def escape(self) -> bool:
        return self.code == pygame.K_ESCAPE


class Layer:
    # Where the arrow keys last put the highlight.
    steered: Pixel | None = None

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk

    def panels(self, kit: Kit) -> list[Panel]:
        return []

    def key(self, key: Key) -> None:
        pass

    def drop(self, path: Path) -> bool:
        """A file has been dropped on the window. Says whether it was taken."""
        return False


class Screen(Layer):
    """Fills the window, and gets the mouse wherever no panel does."""

    def tick(self, now: float) -> Pace:
        return "still"

    def paint(self, surface: pygame.Surface, now: float) -> None:
        surface.fill(theme.NIGHT)

    def press(self, pixel: Pixel, button: int) -> None:
        pass

    def move(self, pixel: Pixel | None) -> None:
        """The mouse has moved; to None if it is over a panel with no button held."""

    def release(self, pixel: Pixel) -> None:
        pass

    def wheel(self, pixel: Pixel, notches: float) -> None:
        pass

    def close(self) -> None:
        pass


class Dialog(Layer):
    title = ""
    width: float = 520
    # A menu dims nothing, and closes at a click elsewhere.
    light = False
    problem = ""

    def body(self, pane: Pane, room: float) -> None:
        """Write the dialog's content, using at most `room` units of height."""

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        """The last is the one that Enter presses."""
        return [("Close", self.close)]

    def close(self) -> None:
        self.desk.dismiss(self)

    def closed(self) -> None:
        """It has left the desk, for whatever reason."""

    def tick(self, now: float) -> None:
        """Each frame, while it is open."""

    def panels(self, kit: Kit) -> list[Panel]:
        pane = Pane(kit, min(self.width, kit.width - 24), 22)
        pane.text(pane.row(28, 10), self.title.upper(), theme.INK, 20, "display")
        problem = kit.wrap(self.problem, pane.inner)[:4] if self.problem else []
        self.body(pane, kit.height - 176 - 20 * len(problem))
        for line in problem:
            pane.text(pane.row(20, 0), line, theme.BAD)
        pane.y += 10
        buttons = self.buttons()
        widths = [max(kit.measure(label, face="bold") + 36, 104) for label, _ in buttons]
        _, y, _, height = pane.row(ROW + 6)
        total = min(sum(widths) + 8 * (len(widths) - 1), pane.inner)
        for box, (label, action) in zip(
            columns((pane.right - total, y, total, height), *widths, gap=8), buttons, strict=True
        ):
            pane.button(box, label, action, "primary" if label == buttons[-1][0] else "button")
        return [pane.place((kit.width - pane.width) / 2, max((kit.height - pane.height) * 0.45, 6), "dialog")]

    def key(self, key: Key) -> None:
        if key.escape:
            self.close()
        elif self.desk.kit.focus is None and steer(self.desk, key):
            return
        elif key.enter and not key.control and (focus := self.desk.kit.focus) and focus.multiline:
            focus.type("\n")
        elif key.enter and (action := self.buttons()[-1][1]):
            action()


class Notice(Dialog):
    def __init__(
        self, desk: "Desk", title: str, text: str, confirm: tuple[str, Action] | None = None
    ) -> None:
        super().__init__(desk)
        self.title, self.text, self.confirm = title, text, confirm

    def body(self, pane: Pane, room: float) -> None:
        content = pane.inset()
        content.paragraph(self.text, size=15)
        pane.scroll(content, "notice", room)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        if self.confirm is None:
            return [("OK", self.close)]
        label, action = self.confirm

        def go_ahead() -> None:
            self.close()
            action()

        return [("Cancel", self.close), (label, go_ahead)]

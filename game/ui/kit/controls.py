"""Controls that are made of several of a pane's plain ones."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import TypeVar

from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.menu import Item, Menu
from game.ui.kit.pane import SMALL, Box, Pane, Tip, columns, padded
from game.ui.kit.text_field import TextField
from game.ui.kit.theme import Skin

T = TypeVar("T")


def write_choice(
    desk: Desk,
    pane: Pane,
    box: Box,
    choices: Sequence[tuple[T, str]],
    chosen: T,
    pick: Callable[[T], object],
    name: str,
    lit: Skin = "chosen",
    otherwise: str = "…",
) -> None:
    """A strip of buttons where they fit, and else one that opens a menu."""
    wanted = sum(pane.kit.measure(label, SMALL, "bold") + 18 for _, label in choices)
    if 0 < len(choices) < 7 and wanted < box[2]:
        pane.choices(box, choices, chosen, pick, name, lit)
        return
    items = [Item(label, partial(pick, choice), chosen=choice == chosen) for choice, label in choices]
    shown = next((item.label for item in items if item.chosen), otherwise)
    pane.plate(box, "button")
    pane.text(padded(box, 10, 24), shown, theme.INK if lit == "chosen" else theme.FAINT)
    pane.text(padded(box, 0, 9), "▼", theme.SOFT, 9, align="right")
    pane.spot(box, name or shown, (lambda: desk.open(Menu(desk, items))) if items else None)


def write_figure(
    pane: Pane,
    box: Box,
    field: TextField,
    name: str,
    nudge: Callable[[int], object],
    *,
    ways: Collection[int] = (-1, 1),
    wrong: bool = False,
) -> None:
    """A number to type, between buttons that nudge it in each of the `ways` that it can go."""
    less, middle, more = columns(box, 32, box[2] - 70, 32, gap=3)
    pane.button(less, "−", partial(nudge, -1) if -1 in ways else None, name=f"{name} down")
    pane.field(middle, field, name, wrong=wrong)
    pane.button(more, "+", partial(nudge, 1) if 1 in ways else None, name=f"{name} up")


def write_tick(
    pane: Pane, box: Box, label: str, flip: Callable[[], object], name: str, *, on: bool, tip: Tip = ""
) -> None:
    x, y, _, height = box
    square = (x + 6, y + height / 2 - 8, 16, 16)
    pane.plate(box, "chosen" if on else "quiet")
    pane.fill(square, theme.ACCENT if on else theme.FAINT, 255 if on else 150)
    pane.fill((x + 7, y + height / 2 - 7, 14, 14), theme.NIGHT, 0 if on else 255)
    pane.text(square, "✓" * on, theme.NIGHT, 13, "bold", "center")
    pane.text(padded(box, 28, 4), label, theme.INK if on else theme.SOFT, 13)
    pane.spot(box, name, flip, tip)


def write_tabs(
    pane: Pane,
    box: Box,
    tabs: Sequence[str],
    chosen: str,
    pick: Callable[[str], object],
    wrong: Collection[object] = (),
) -> None:
    for cell, tab in zip(columns(box, *[1] * len(tabs), gap=3), tabs, strict=True):
        pane.button(cell, tab, partial(pick, tab), "chosen" if tab == chosen else "quiet")
        if tab in wrong:
            pane.text(padded(cell, 0, 10), "●", theme.BAD, 11, align="right")


def flow(pane: Pane, widths: Sequence[float], height: float, gap: float = 4) -> Iterator[Box]:
    """Boxes from left to right, in as many rows as they take."""
    x, y = pane.right, 0.0
    for width in (min(width, pane.inner) for width in widths):
        if x + width > pane.right + 0.5:
            x, y, _, _ = pane.row(height, gap)
        yield (x, y, width, height)
        x += width + gap


def tiles(
    pane: Pane, things: Sequence[T], across: int, height: float, gap: float = 6, scroller: str = ""
) -> list[tuple[Box, T]]:
    """A box for each thing, but for those that are scrolled far out of sight."""
    width, scrolled = (pane.inner - gap * (across - 1)) / across, pane.kit.scrolled.get(scroller, 0)
    placed = zip(flow(pane, [width] * len(things), height, gap), things, strict=True)
    return [(box, one) for box, one in placed if not scroller or abs(box[1] - scrolled) < pane.kit.height]

"""Laying out a piece of interface. A pane is written afresh at each change, in units that scale."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple, TypeVar

import pygame

from game.render import text as type_
from game.render.colors import Color
from game.ui.kit import theme
from game.ui.kit.text_field import TextField
from game.ui.kit.theme import Skin

T = TypeVar("T")
Action = Callable[[], object]
Box = tuple[float, float, float, float]
Align = Literal["left", "center", "right"]

BODY = 14
SMALL = 12.5
ROW = 30


class TipLine(NamedTuple):
    text: str
    value: str = ""
    color: Color = theme.INK
    bold: bool = False


Tip = str | Sequence[TipLine] | Callable[[], Sequence[TipLine]]


class Spot(NamedTuple):
    """Somewhere that can be pressed, or that explains itself."""

    rect: pygame.Rect
    name: str
    action: Action | None = None
    tip: Tip = ""
    field: TextField | None = None


class Scroller(NamedTuple):
    rect: pygame.Rect
    name: str
    # How far it can scroll, in units; counted from the end if it is `upward`.
    most: float
    upward: bool


class Panel(NamedTuple):
    """A finished pane, in the window's pixels."""

    surface: pygame.Surface
    rect: pygame.Rect
    spots: list[Spot]
    scrollers: list[Scroller]
    # Whether it keeps clicks from reaching the map.
    solid: bool = True


@dataclass
class Kit:
    """What every pane of one window shares."""

    scale: float = 1
    # The window, in units.
    width: float = 0
    height: float = 0
    focus: TextField | None = None
    scrolled: dict[str, float] = field(default_factory=dict)
    # Text is never set smaller than this many pixels.
    least_text: int = 1

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def type_size(self, size: float) -> int:
        return max(self.px(size), self.least_text)

    def rect(self, box: Box) -> pygame.Rect:
        x, y, width, height = box
        left, top = self.px(x), self.px(y)
        return pygame.Rect(left, top, max(self.px(x + width) - left, 1), max(self.px(y + height) - top, 1))

    def measure(self, text: str, size: float = BODY, face: str = "body") -> float:
        return type_.measure(text, face, self.type_size(size)) / self.scale

    def wrap(self, text: str, width: float, size: float = BODY, face: str = "body") -> list[str]:
        return type_.wrap(text, face, self.type_size(size), self.px(width))


class Pane:
    def __init__(self, kit: Kit, width: float, pad: float = 14) -> None:
        self.kit = kit
        self.width = width
        self.left, self.right = pad, width - pad
        # Where the next row goes.
        self.y = pad
        self._pad = pad
        self._blits: list[tuple[pygame.Surface, tuple[int, int]]] = []
        self._spots: list[Spot] = []
        self._scrollers: list[Scroller] = []
        # A row that whatever scrolls this pane must bring into sight.
        self._wanted: Box | None = None

    @property
    def inner(self) -> float:
        return self.right - self.left

    def row(self, height: float = ROW, gap: float = 4) -> Box:
        """Take the next full-width row."""
        box = (self.left, self.y, self.inner, height)
        self.y += height + gap
        return box

    @contextmanager
    def within(self, box: Box) -> Iterator[None]:
        """Write rows in a column as wide as `box`, from its top."""
        edges = self.left, self.right
        self.left, self.y, self.right = box[0], box[1], box[0] + box[2]
        yield
        self.left, self.right = edges

    @contextmanager
    def card(self, skin: Skin = "quiet", pad: float = 8) -> Iterator[None]:
        """Write rows on a plate that is as high as they turn out to be."""
        top, under = self.y, len(self._blits)
        with self.within((self.left + pad, top + pad, self.inner - 2 * pad, 0)):
            yield
        self.plate((self.left, top, self.inner, self.y + pad - 4 - top), skin)
        self._blits.insert(under, self._blits.pop())
        self.y += pad

    def picture(self, surface: pygame.Surface, x: float, y: float) -> None:
        self._blits.append((surface, (self.kit.px(x), self.kit.px(y))))

    def plate(self, box: Box, skin: Skin) -> None:
        rect = self.kit.rect(box)
        self._blits.append((theme.plate(skin, rect.width, rect.height, self.kit.scale), rect.topleft))

    def fill(self, box: Box, color: Color, alpha: int = 255) -> None:
        rect, (red, green, blue, _) = self.kit.rect(box), pygame.Color(color)
        self._blits.append((theme.block((red, green, blue, alpha), *rect.size), rect.topleft))

    def text(
        self,
        box: Box,
        text: str,
        color: Color = theme.INK,
        size: float = BODY,
        face: str = "body",
        align: Align = "left",
    ) -> float:
        """One line, centered in the box's height and cut to its width. Gives the width used."""
        rect, px = self.kit.rect(box), self.kit.type_size(size)
        label = type_.label(type_.fit(text, face, px, rect.width + 1), face, px, color)
        x = {"left": rect.left, "center": rect.centerx - label.width // 2, "right": rect.right - label.width}[
            align
        ]
        # Oxanium sits high in its line.
        drop = round(px * 0.12) if face == "display" and text.isascii() else 0
        self._blits.append((label, (x, rect.centery - label.height // 2 + drop)))
        return label.width / self.kit.scale

    def paragraph(
        self,
        text: str,
        color: Color = theme.INK,
        size: float = BODY,
        face: str = "body",
        align: Align = "left",
        most: int = 200,
    ) -> None:
        lines = self.kit.wrap(text, self.inner, size, face)
        if len(lines) > most:
            lines[most - 1 :] = [" ".join(lines[most - 1 : most + 1])]
        for line in lines:
            self.text(self.row(size * (1.38 if line else 0.6), 0), line, color, size, face, align)

    def pair(
        self,
        label: str,
        value: str,
        color: Color = theme.INK,
        size: float = BODY,
        label_color: Color = theme.SOFT,
    ) -> None:
        """A label on the left and its value on the right. The longer gives way."""
        x, y, width, height = self.row(size * 1.5, 0)
        room = max(width - self.kit.measure(label, size) - 10, width * 0.55)
        used = self.text((x + width - room, y, room, height), value, color, size, align="right")
        self.text((x, y, width - used - (8 if value else 0), height), label, label_color, size)

    def heading(self, text: str, color: Color = theme.ACCENT, size: float = 12.5) -> None:
        x, y, width, height = self.row(size + 8, 3)
        used = self.text((x, y, width, height), text.upper(), color, size, "display")
        if used + 16 < width:
            self.fill((x + used + 8, y + height / 2, width - used - 8, 1), color, 60)

    def spot(
        self, box: Box, name: str, action: Action | None = None, tip: Tip = "", field: TextField | None = None
    ) -> None:
        self._spots.append(Spot(self.kit.rect(box), name, action, tip, field))

    def reveal(self, box: Box) -> None:
        self._wanted = box

    def cursor(self, box: Box, field: TextField) -> None:
        self.fill(box, theme.ACCENT)
        if field.moved:
            field.moved = False
            self.reveal(box)

    def button(
        self,
        box: Box,
        label: str,
        action: Action | None,
        skin: Skin = "button",
        tip: Tip = "",
        name: str = "",
        size: float = BODY,
    ) -> None:
        """With no action it is greyed, and its tip should say why."""
        skin = skin if action else "dead"
        x, y, width, height = box
        self.plate(box, skin)
        face = "bold" if skin in ("primary", "chosen") else "body"
        self.text((x + 3, y, width - 6, height), label, theme.PLATES[skin].ink, size, face, "center")
        self.spot(box, name or label, action, tip)

    def choices(
        self,
        box: Box,
        choices: Sequence[tuple[T, str]],
        chosen: T,
        pick: Callable[[T], object],
        name: str = "",
        lit: Skin = "chosen",
    ) -> None:
        """A strip of buttons of which one is lit."""
        weights = [self.kit.measure(label, SMALL, "bold") + 18 for _, label in choices]
        for cell, (value, label) in zip(columns(box, *weights, gap=3), choices, strict=True):
            skin: Skin = lit if value == chosen else "quiet"
            self.button(cell, label, partial(pick, value), skin, name=f"{name} {label}".strip(), size=SMALL)

    def stepper(
        self, box: Box, name: str, value: int, least: int, most: int, set_to: Callable[[int], object]
    ) -> None:
        less, figure, more = columns(box, 1, 1.3, 1, gap=2)
        self.button(less, "−", partial(set_to, value - 1) if value > least else None, name=f"{name} fewer")
        self.text(figure, str(value), size=16, face="display", align="center")
        self.button(more, "+", partial(set_to, value + 1) if value < most else None, name=f"{name} more")

    def field(self, box: Box, field: TextField, name: str, *, wrong: bool = False) -> None:
        kit, (x, y, width, height) = self.kit, box
        focused = kit.focus is field
        self.plate(box, "wrong" if wrong else "focus" if focused else "well")
        room = (x + 8, y, width - 16, height)
        start = 0
        while (
            focused and kit.measure(field.text[start : field.cursor]) > room[2] - 12 and start < field.cursor
        ):
            start += 1
        if focused and field.selected:
            self.fill(
                (room[0], y + 5, min(kit.measure(field.text[start:]), room[2]), height - 10), theme.ACCENT, 90
            )
        self.text(room, field.text[start:] or field.hint, theme.INK if field.text else theme.FAINT)
        if focused:
            self.cursor(
                (room[0] + kit.measure(field.text[start : field.cursor]), y + 6, 1.5, height - 12), field
            )
        self.spot(box, name, field=field)

    def inset(self, width: float | None = None) -> "Pane":
        """A pane to be put in this one with `scroll`. It leaves room for the bar."""
        return Pane(self.kit, self.inner if width is None else width, 0)

    def scroll(
        self,
        content: "Pane",
        name: str,
        most: float,
        *,
        x: float | None = None,
        fill: bool = False,
        upward: bool = False,
    ) -> None:
        """Show at most `most` units of `content`, or exactly that many if `fill`, and let the rest scroll."""
        kit = self.kit
        height = max(most if fill else min(content.y, most), 1)
        spare = max(content.y - height, 0)
        scrolled = kit.scrolled.get(name, 0)
        if content._wanted:
            _, top, _, tall = content._wanted
            scrolled = min(max(scrolled, top + tall + 30 - height), top - 8)
        scrolled = kit.scrolled[name] = min(max(scrolled, 0), spare)
        offset = spare - scrolled if upward else scrolled
        x = self.left if x is None else x
        window = kit.rect((x, self.y, content.width, height))
        # As wide as its content was laid out, wherever its own edges round to.
        window.width = kit.px(content.width)
        lift = kit.px(offset)
        view = pygame.Surface(window.size, pygame.SRCALPHA)
        view.fblits(
            [
                (s, (left, top - lift))
                for s, (left, top) in content._blits
                if -s.height < top - lift < view.height
            ]
        )
        self._blits.append((view, window.topleft))
        moved = (
            spot._replace(rect=spot.rect.move(window.x, window.y - lift).clip(window))
            for spot in content._spots
        )
        self._spots += [spot for spot in moved if spot.rect.height]
        if spare:
            thumb = max(height * height / content.y, 18)
            self.fill((x + content.width + 4, self.y, 3, height), theme.ACCENT, 30)
            self.fill(
                (x + content.width + 4, self.y + (height - thumb) * offset / spare, 3, thumb),
                theme.ACCENT,
                190,
            )
            self._scrollers.append(Scroller(window.inflate(kit.px(20), 0), name, spare, upward))
        self.y += height + 4

    @property
    def height(self) -> float:
        return self.y + self._pad - (4 if self._pad else 0)

    def place(self, x: float, y: float, skin: Skin | None = "panel", height: float | None = None) -> Panel:
        rect = self.kit.rect((x, y, self.width, self.height if height is None else height))
        surface = (
            theme.plate(skin, *rect.size, self.kit.scale).copy()
            if skin
            else pygame.Surface(rect.size, pygame.SRCALPHA)
        )
        surface.fblits(self._blits)
        spots = [spot._replace(rect=spot.rect.move(rect.topleft)) for spot in self._spots]
        scrollers = [one._replace(rect=one.rect.move(rect.topleft)) for one in self._scrollers]
        return Panel(surface, rect, spots, scrollers, solid=skin is not None)


def columns(box: Box, *weights: float, gap: float = 6) -> list[Box]:
    x, y, width, height = box
    unit = (width - gap * (len(weights) - 1)) / sum(weights)
    cells = []
    for weight in weights:
        cells.append((x, y, unit * weight, height))
        x += unit * weight + gap
    return cells


def padded(box: Box, left: float, right: float = 0) -> Box:
    x, y, width, height = box
    return (x + left, y, width - left - right, height)

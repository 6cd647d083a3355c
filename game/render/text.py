"""Typesetting that is safe for anything a user may type."""

import math
import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache

import pygame

from game.bundled import ASSETS
from game.render.cache import kept
from game.render.colors import Color, Rgb, rgb

FACES = {"body": "Inter-Regular.ttf", "bold": "Inter-SemiBold.ttf", "display": "Oxanium-SemiBold.ttf"}
# No line on any screen is longer, and a far longer one is too wide for a Surface.
LONGEST = 600
SMALL = 16


def font(face: str, px: int) -> pygame.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    return _font(face, max(1, px))


@lru_cache(128)
def _font(face: str, px: int) -> pygame.Font:
    if not _font.cache_info().currsize:
        # A font that outlives pygame.quit() cannot be used again.
        pygame.register_quit(_font.cache_clear)
    return pygame.Font(ASSETS / "fonts" / FACES[face], px)


def label(text: str, face: str, px: int, color: Color) -> pygame.Surface:
    """One line of text. The Surface is shared: copy it before changing it."""
    return _label(text, face, px, rgb(color))


@kept(5)
def _label(text: str, face: str, px: int, color: Rgb) -> pygame.Surface:
    line = _one_line(text)
    setter = _font_for(line, face, px)
    size = (measure(line, face, px), setter.get_height())
    if not size[0]:
        return pygame.Surface(size, pygame.SRCALPHA)
    if (fine := _fineness(px)) == 1:
        return setter.render(line, True, color)
    large = _font_for(line, face, px * fine)
    sheet = pygame.Surface((size[0] * fine, size[1] * fine), pygame.SRCALPHA)
    sheet.fill((*color, 0))
    # The baseline stays on a whole pixel, and so stays sharp.
    corner = (0, setter.get_ascent() * fine - large.get_ascent())
    sheet.blit(large.render(line, True, color), corner, special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.smoothscale(sheet, size)


def _fineness(px: int) -> int:
    """Small letters snap to whole pixels and so are unevenly spaced, unless they are set large and shrunk."""
    return 4 if px <= SMALL else 1


@lru_cache(4096)
def measure(text: str, face: str, px: int) -> int:
    """The width of `text`'s label."""
    line, fine = _one_line(text), _fineness(px)
    return math.ceil(_font_for(line, face, px * fine).size(line)[0] / fine)


@lru_cache(2048)
def fit(text: str, face: str, px: int, width: float) -> str:
    """`text` on one line, cut short with an ellipsis if it is wider than `width`. A last number is kept."""
    line = _one_line(text)
    if measure(line, face, px) <= width:
        return line
    if measure("…", face, px) > width:
        return ""
    tail = "…"
    # It is what tells a squadron's ships apart.
    if (number := re.search(r" #?\d{1,4}$", line)) and measure(f"{line[0]}…{number[0]}", face, px) <= width:
        line, tail = line[: number.start()], tail + number[0]
    return line[: _most_letters(line, tail, face, px, width)].rstrip() + tail


def wrap(text: str, face: str, px: int, width: float) -> list[str]:
    """`text` in lines no wider than `width`. Its own line breaks are kept."""
    return list(_wrapped(text, face, px, width))


@lru_cache(1024)
def _wrapped(text: str, face: str, px: int, width: float) -> tuple[str, ...]:
    lines = []
    for paragraph in text.splitlines() or [""]:
        line = ""
        # A ship's number stays with its name.
        for word in re.findall(r"[A-Z]\S* \d{1,3}\b\S*|\S+", paragraph):
            longer = f"{line} {word}" if line else word
            if measure(longer, face, px) <= width:
                line = longer
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and measure(line, face, px) > width:
                cut = max(1, _most_letters(line[:LONGEST], "", face, px, width))
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(map(_one_line, lines))


def _most_letters(line: str, tail: str, face: str, px: int, width: float) -> int:
    counts = range(1, len(line) + 1)
    return bisect_right(counts, width, key=lambda count: measure(line[:count] + tail, face, px))


def _one_line(text: str) -> str:
    text = text[:LONGEST]
    if text.isprintable():
        return text
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in text)


def _font_for(line: str, face: str, px: int) -> pygame.Font:
    if face == "display" and not line.isascii() and not all(map(_in_display_face, line)):
        face = "bold"
    return font(face, px)


@lru_cache(1024)
def _in_display_face(letter: str) -> bool:
    # A missing letter measures the same as the box that stands in for it.
    found, missing = font("display", 96).metrics(letter + "\u0378")
    return found not in (None, missing)

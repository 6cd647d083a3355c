"""Colors, and the plates that panels and buttons are cut from."""

from typing import Literal, NamedTuple

import numpy as np
import pygame

from game.engine.marks import Tone
from game.engine.odds import percent as percent
from game.render.cache import kept

Rgb = tuple[int, int, int]
Rgba = tuple[int, int, int, int]

INK: Rgb = (226, 235, 246)
SOFT: Rgb = (158, 176, 199)
FAINT: Rgb = (122, 139, 164)
ACCENT: Rgb = (104, 208, 255)
GOOD: Rgb = (112, 228, 158)
WARNING: Rgb = (255, 200, 96)
BAD: Rgb = (255, 122, 110)
SECRET: Rgb = (204, 160, 255)
NIGHT: Rgb = (5, 9, 18)

TONES: dict[Tone, Rgb] = {"plain": INK, "good": GOOD, "warning": WARNING, "bad": BAD}
OUTCOME_COLORS: dict[str, Rgb] = {
    "critical success": WARNING,
    "success": GOOD,
    "failure": SOFT,
    "critical failure": BAD,
}

Skin = Literal[
    "panel",
    "dialog",
    "bar",
    "tip",
    "alarm",
    "well",
    "focus",
    "button",
    "quiet",
    "chosen",
    "usual",
    "wrong",
    "primary",
    "dead",
    "hover",
]


class Plate(NamedTuple):
    top: Rgba
    bottom: Rgba
    edge: Rgba
    # How much is cut off two of its corners.
    cut: float
    ink: Rgb = INK
    # Bright brackets on the two square corners.
    brackets: bool = False


PLATES: dict[Skin, Plate] = {
    "panel": Plate((15, 24, 42, 232), (8, 13, 25, 226), (74, 116, 160, 150), 12, brackets=True),
    "dialog": Plate((18, 29, 50, 252), (9, 14, 27, 252), (88, 140, 190, 190), 18, brackets=True),
    "bar": Plate((7, 12, 23, 240), (12, 20, 36, 228), (0, 0, 0, 0), 0),
    "tip": Plate((21, 33, 56, 252), (14, 22, 40, 252), (96, 150, 200, 220), 7),
    "alarm": Plate((70, 20, 22, 248), (40, 12, 16, 248), (255, 122, 110, 230), 9),
    "well": Plate((4, 8, 16, 235), (8, 13, 25, 235), (60, 86, 118, 200), 5),
    "focus": Plate((4, 10, 20, 255), (8, 18, 34, 255), (104, 208, 255, 255), 5),
    "button": Plate((36, 54, 84, 235), (25, 39, 63, 235), (78, 112, 152, 210), 6),
    "quiet": Plate((120, 170, 230, 20), (120, 170, 230, 12), (0, 0, 0, 0), 6),
    "chosen": Plate((30, 92, 132, 245), (18, 60, 94, 245), (104, 208, 255, 255), 6, (255, 255, 255)),
    # Chosen only for want of another choice.
    "usual": Plate((52, 68, 92, 200), (38, 51, 72, 200), (122, 139, 164, 190), 6, SOFT),
    "wrong": Plate((26, 8, 12, 245), (36, 12, 16, 245), (255, 122, 110, 230), 5),
    "primary": Plate((134, 222, 255, 255), (62, 170, 232, 255), (200, 240, 255, 255), 8, (4, 18, 32)),
    "dead": Plate((120, 140, 170, 12), (120, 140, 170, 8), (70, 86, 110, 70), 6, FAINT),
    "hover": Plate((160, 215, 255, 40), (160, 215, 255, 24), (170, 225, 255, 150), 6),
}


@kept(24)
def plate(skin: Skin, width: int, height: int, scale: float) -> pygame.Surface:
    style = PLATES[skin]
    shades = np.linspace(style.top, style.bottom, height).round().astype(np.uint8)
    surface = pygame.Surface((width, height), pygame.SRCALPHA)
    strip = pygame.image.frombytes(shades.tobytes(), (1, height), "RGBA").convert(surface)
    pygame.transform.scale(strip, surface.size, surface)
    line = max(1, round(scale * 0.9))
    if style.edge[3]:
        pygame.draw.rect(surface, style.edge, surface.get_rect(), line)
    cut = min(round(style.cut * scale), width // 2, height // 2)
    if cut > line:
        size = cut + line
        _cut_corner(surface, (0, 0), _corner(size, cut, line, style.top, style.edge))
        corner = pygame.transform.flip(_corner(size, cut, line, style.bottom, style.edge), True, True)
        _cut_corner(surface, (width - size, height - size), corner)
    if style.brackets:
        arm, thick = round(14 * scale), 2 * line
        for rect in (
            *((width - arm, 0, arm, thick), (width - thick, 0, thick, arm)),
            *((0, height - thick, arm, thick), (0, height - arm, thick, arm)),
        ):
            surface.fill((*ACCENT, 210), rect)
    return surface


def _cut_corner(surface: pygame.Surface, at: tuple[int, int], corner: pygame.Surface) -> None:
    surface.fill((0, 0, 0, 0), corner.get_rect(topleft=at))
    surface.blit(corner, at, special_flags=pygame.BLEND_RGBA_MAX)


def _corner(size: int, cut: int, line: int, fill: Rgba, edge: Rgba) -> pygame.Surface:
    """A top-left corner, drawn large and shrunk so that its diagonal is smooth."""
    fine = 4
    far, c, w = size * fine, cut * fine, line * fine
    rim = edge if edge[3] else fill
    big = pygame.Surface((far, far), pygame.SRCALPHA)
    big.fill((*rim[:3], 0))
    pygame.draw.polygon(big, rim, [(0, c), (c, 0), (far, 0), (far, far), (0, far)])
    inner = c + w * 0.41
    pygame.draw.polygon(big, fill, [(w, inner), (inner, w), (far, w), (far, far), (w, far)])
    return pygame.transform.smoothscale(big, (size, size))


@kept(4)
def block(color: Rgba, width: int, height: int) -> pygame.Surface:
    surface = pygame.Surface((width, height), pygame.SRCALPHA)
    surface.fill(color)
    return surface


def chance_color(chance: float) -> Rgb:
    return GOOD if chance >= 0.6 else WARNING if chance >= 0.3 else BAD

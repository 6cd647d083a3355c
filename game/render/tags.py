"""Words on small dark plates, and finding room for them. The pictures have ordinary alpha."""

import math
from collections.abc import Iterable

import numpy as np
import pygame

from game.render.cache import kept
from game.render.colors import PLATE, WHITE, Rgb, mix
from game.render.easing import heading, lerp_point
from game.render.pixels import picture, planes, unit
from game.render.scene import Figure, Scene
from game.render.text import fit, label
from game.space.grid import Point

# Words to add after the ships, the places that would do for them, and the point that they are about.
Caption = tuple[str, Rgb, list[Point], Point | None]


@kept(2)
def plate(width: int, height: int, edge: Rgb, fill: Rgb = PLATE, opacity: float = 0.8) -> pygame.Surface:
    """A panel with two corners cut off. Shared: copy it before writing on it."""
    x, y = np.arange(width, dtype=np.float32)[None, :], np.arange(height, dtype=np.float32)[:, None]
    cut = min(height * 0.24, 6 + height * 0.08)
    corner = (np.minimum(x + y, width + height - 2 - x - y) - cut) * 0.707
    depth = np.minimum(np.minimum(np.minimum(x, width - 1 - x), np.minimum(y, height - 1 - y)), corner)
    border = unit(max(1, min(height, 90) / 34) - depth)
    alpha = unit(depth + 1) * (opacity + (1 - opacity) * border)
    return picture(planes(fill) + (planes(edge) - planes(fill)) * border, alpha)


@kept(2)
def tag(text: str, px: int, color: Rgb, stressed: bool = False) -> pygame.Surface:
    """A few words in a frame of their color."""
    # The display face is too coarse for small letters.
    face = "display" if px >= 14 else "bold"
    words = label(fit(text, face, px, px * 24), face, px, mix(color, WHITE, 0.5) if stressed else color)
    width, height = words.width + round(px * (0.9 if len(text) > 1 else 0.6)), round(px * 1.4)
    edge, fill = (color, mix(PLATE, color, 0.26)) if stressed else (mix(PLATE, color, 0.45), PLATE)
    image = plate(width, height, edge, fill).copy()
    middle = (width / 2, height / 2 + px * (0.12 if face == "display" else 0.02))
    image.blit(words, words.get_rect(center=middle))
    return image


def place_tag(scene: Scene, image: pygame.Surface, centers: Iterable[Point]) -> pygame.Rect | None:
    """Draw `image` at the first of `centers` that is in sight, and free of hulls and other words."""
    for center in centers:
        if not scene.sees(center, 0):
            continue
        rect = image.get_rect(center=center)
        if rect.collidelist(scene.taken) < 0 and rect.collidelist(scene.hulls) < 0:
            scene.taken.append(rect)
            scene.surface.blit(image, rect)
            return rect
    return None


def nearest_on(rect: pygame.Rect, point: Point) -> Point:
    (x, y), (left, top), (right, bottom) = point, rect.topleft, rect.bottomright
    return (left if x < left else right if x > right else x, top if y < top else bottom if y > bottom else y)


def draw_leader(scene: Scene, rect: pygame.Rect, figure: Figure) -> None:
    """A line from some words to the ship that they are about."""
    start, color = nearest_on(rect, figure.at), mix(figure.light, WHITE, 0.35)
    end = lerp_point(figure.skin(heading(figure.at, start)), figure.at, 0.15)
    # It passes behind other words.
    near = pygame.Rect(start, (1, 1)).union((end, (1, 1))).collideobjectsall(scene.taken)
    cuts = [point for words in near if not words.colliderect(rect) for point in words.clipline(start, end)]
    stops = sorted([start, *cuts, end], key=lambda point: math.dist(start, point))
    for a, b in zip(stops[::2], stops[1::2], strict=True):
        scene.line(a, b, color, scene.type_size(12) / 13)
    scene.surface.fill(
        color, (end[0] - 1.5 * scene.scale, end[1] - 1.5 * scene.scale, *(4 * scene.scale,) * 2)
    )

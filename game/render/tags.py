"""Words on small dark plates, and finding room for them. The pictures have ordinary alpha."""

from collections.abc import Iterable

import numpy as np
import pygame

from game.render.cache import kept
from game.render.colors import PLATE, WHITE, Rgb, mix
from game.render.pixels import picture, planes, unit
from game.render.scene import Scene
from game.render.text import fit, label
from game.space.grid import Point

# Words to add once the ships are drawn, and the places that would do for them.
Caption = tuple[str, Rgb, list[Point]]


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
    """Draw `image` at the first of `centers` that is in sight and free of other words."""
    for center in centers:
        if scene.sees(center, 0) and (rect := image.get_rect(center=center)).collidelist(scene.taken) < 0:
            scene.taken.append(rect)
            scene.surface.blit(image, rect)
            return rect
    return None

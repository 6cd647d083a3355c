"""The game's name, climbing the spectrum as a screen does."""

import pygame

from game.engine.battle import SPECTRUM
from game.render.cache import kept
from game.render.portraits import portrait
from game.render.text import label

_NAME = "CORUSCATE"


def icon() -> pygame.Surface:
    return portrait("kestrel", "#4db8ff", 64, -45)


@kept(8)
def logo(px: int) -> pygame.Surface:
    letters = [label(letter, "display", px, (255, 255, 255)) for letter in _NAME]
    gap, margin = round(px * 0.14), px // 4
    size = (sum(letter.width + gap for letter in letters) - gap + 2 * margin, letters[0].height + 2 * margin)
    name = pygame.Surface(size, pygame.SRCALPHA)
    name.fill((255, 255, 255, 0))
    x = margin
    for letter in letters:
        name.blit(letter, (x, margin), special_flags=pygame.BLEND_RGBA_MAX)
        x += letter.width + gap

    colors = SPECTRUM[1:-1]
    swatches = pygame.Surface((len(colors), 2))
    for index, level in enumerate(colors):
        swatches.set_at((index, 0), pygame.Color(level.color).lerp("white", 0.95))
        swatches.set_at((index, 1), pygame.Color(level.color).lerp("white", 0.25))
    glow = pygame.transform.gaussian_blur(pygame.transform.smoothscale_by(name, 0.25), max(px // 22, 1))
    glow = pygame.transform.smoothscale(glow, size)
    glow.blit(
        pygame.transform.smoothscale(swatches.subsurface((0, 1, len(colors), 1)), size),
        special_flags=pygame.BLEND_RGB_MULT,
    )
    name.blit(pygame.transform.smoothscale(swatches, size), special_flags=pygame.BLEND_RGB_MULT)
    glow.blit(name)
    return glow

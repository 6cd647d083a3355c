"""A fleet as a swarm of tiny ships, in which its losses burn."""

import math
from functools import lru_cache
from random import Random

import pygame

from game.render.portraits import portrait

# How many ships stand for the larger fleet.
MOST_SHOWN = 96
_HULLS = (("sovereign", "paladin", "skiff", "kestrel"), ("leviathan", "nautilus", "reaver", "thorn"))
# For each of those hulls: one ship in so many has it, and its size as a share of the picture's height.
_RANKS = ((MOST_SHOWN, 0.52), (14, 0.3), (5, 0.19), (1, 0.125))
_GOLDEN = math.pi * (3 - math.sqrt(5))


@lru_cache(4)
def swarm(size: tuple[int, int], color: str, ships: int, lost: int, *, enemy: bool) -> pygame.Surface:
    """The enemy's faces left. Either keeps to the edge nearer its foe."""
    width, height = size
    surface = pygame.Surface(size, pygame.SRCALPHA)
    spread = max(math.sqrt(ships / MOST_SHOWN), 0.4)
    across, down = width * 0.46 * spread, height * 0.42 * min(spread * 1.25, 1)
    middle = across + width * 0.04 if enemy else width * 0.96 - across
    surface.blit(_glow((round(across * 2.15), height), color), (middle - across * 1.075, 0))
    dice = Random(enemy)
    # The big ship in the middle is the last to go.
    wrecks = {*dice.sample(range(1, ships), lost)} if lost < ships else {*range(ships)}
    for number in reversed(range(ships)):
        rank = next(rank for rank, (every, _) in enumerate(_RANKS) if number % every == 0)
        out = math.sqrt((number + 3) / (ships + 3)) * bool(number)
        at = (
            middle + across * out * math.cos(number * _GOLDEN),
            height / 2 + down * out * math.sin(number * _GOLDEN),
        )
        px, hull = round(height * _RANKS[rank][1]), _HULLS[enemy][rank]
        if number in wrecks:
            hulk = pygame.transform.rotozoom(portrait(hull, "#555a66", px, 0), number * 67, 0.9)
            hulk.fill((110, 100, 100, 170), special_flags=pygame.BLEND_RGBA_MULT)
            pictures = [
                hulk,
                _glow((px * 2 // 3,) * 2, "#ff8a2a", 210),
                _glow((px // 5 + 2,) * 2, "#fff0c0", 255),
            ]
        else:
            pictures = [portrait(hull, color, px, 180 * enemy)]
        surface.fblits([(picture, picture.get_rect(center=at)) for picture in pictures])
    return surface


@lru_cache(16)
def _glow(size: tuple[int, int], color: str, alpha: int = 70) -> pygame.Surface:
    small, (red, green, blue, _) = pygame.Surface((33, 33), pygame.SRCALPHA), pygame.Color(color)
    for x in range(33):
        for y in range(33):
            fade = max(1 - math.hypot(x - 16, y - 16) / 16, 0)
            small.set_at((x, y), (red, green, blue, round(alpha * fade * fade * (3 - 2 * fade))))
    return pygame.transform.smoothscale(small, size)

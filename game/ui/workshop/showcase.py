"""A ship on show: its portrait, and the card that its rule set gives it."""

import numpy as np
import pygame

from game.engine.battle import Battle
from game.render.cache import kept
from game.render.colors import Rgb, rgb
from game.render.portraits import portrait
from game.rules import RULE_SETS
from game.ui.explain import write_lines
from game.ui.kit import theme
from game.ui.kit.pane import SMALL, Box, Pane

USUAL_COLOR = "#4db8ff"
_STARS = 70
_MOST_RINGS = 4


def write_showcase(
    pane: Pane, battle: Battle, name: str, color: str, room: float, spare: float = 0, about: str = ""
) -> None:
    """`battle` holds just the ship. The card leaves `spare` units of the room empty."""
    [ship] = battle.ships.values()
    rules, top = RULE_SETS[battle.rules], pane.y
    stage = pane.row(min(pane.inner * 0.94, room * 0.46), 8)
    write_stage(pane, stage, ship.hull, ship.color or color, len(ship.look().screens))
    size = 21 if pane.kit.measure(name, 21, "display") <= pane.inner else 15
    pane.text(pane.row(26, 0), name, size=size, face="display")
    pane.text(pane.row(18, 6), rules.subtitle(battle, ship), theme.ACCENT, SMALL)
    content = pane.inset()
    if about:
        content.paragraph(about, theme.SOFT, 13, most=3)
        content.y += 8
    write_lines(content, battle, rules.card(battle, ship))
    for person in (person for person in ship.crew if person.named):
        content.pair("★ " * person.major + person.name, ", ".join(person.stations), theme.SOFT, 13, theme.INK)
    pane.scroll(content, "showcase", room - spare - (pane.y - top) - 4)


def write_stage(pane: Pane, box: Box, hull: str, color: str, screens: int = 0) -> None:
    x, y, width, height = box
    side = height * 0.9
    pane.plate(box, "well")
    inside = (x + 3, y + 3, width - 6, height - 6)
    pane.picture(_sky(pane.kit.rect(inside).size, rgb(color), min(screens, _MOST_RINGS)), *inside[:2])
    pane.picture(portrait(hull, color, pane.kit.px(side)), x + (width - side) / 2, y + height * 0.085)


@kept(3)
def _sky(size: tuple[int, int], color: Rgb, rings: int) -> pygame.Surface:
    """A pool of the ship's color among stars, with a ring for each of its screens."""
    width, height = size
    x, y = np.ogrid[:width, :height]
    out = np.hypot(x - width / 2, y - height / 2) / (height / 2)
    light = 0.24 * np.exp(-((out / 0.72) ** 2))
    for ring in range(rings):
        depth = (0.97 - 0.045 * ring - out) * height / 2
        light += 0.42 * np.exp(-(depth**2) / 0.8) + 0.09 * np.exp(-np.abs(depth) / 7) * (depth > 0)
    chance = np.random.default_rng(5)
    light[chance.integers(width, size=_STARS), chance.integers(height, size=_STARS)] += chance.random(_STARS)
    sky = pygame.Surface(size, pygame.SRCALPHA)
    sky.fill([(part + 200) // 2 if part < 110 else part for part in color])
    pygame.surfarray.pixels_alpha(sky)[:] = light.clip(0, 1) * 255
    return sky

"""The screens round the ships in sight, as they stand, shift and collapse."""

import pygame

from game.engine.ship import ShipId
from game.render import blasts
from game.render.colors import WHITE, mix, vivid
from game.render.easing import ease, lerp
from game.render.pixels import ADD, level_for
from game.render.scene import Figure, Scene
from game.render.screens import (
    CORONA,
    CORONA_FRAMES,
    LARGEST_SHELL,
    ULTRAVIOLET,
    corona,
    shell,
    shell_radius,
    shells,
)
from game.render.shows import SHIFT_SECONDS, Shift, Show


def draw_screens(scene: Scene, shifts: dict[ShipId, Show[Shift]]) -> None:
    colors = scene.spectrum
    last = len(colors) - 1
    images: dict[object, pygame.Surface] = {}
    lights, lefts, tops = [], [], []
    for figure in scene.seen:
        if not figure.look.screens or figure.px > LARGEST_SHELL * 1.6:
            continue
        levels: tuple[float | None, ...] = figure.look.screens
        if show := shifts.get(figure.ship.id):
            levels = _shifting(scene, figure, show, last)
        key = (figure.ship.hull, figure.px, levels)
        if not (image := images.get(key)):
            radii = tuple(round(shell_radius(*key[:2], layer)) for layer in reversed(range(len(levels))))
            layers = tuple(None if level is None else shell(colors, level) for level in levels)
            image = images[key] = shells(radii, layers, max(last - 1, 1))
        half = image.width // 2
        lights.append(image)
        lefts.append(round(figure.at[0]) - half)
        tops.append(round(figure.at[1]) - half)
        if last > 1 and last - 1 in levels:
            # One more hit and it is gone: it flares, and arcs crawl over it.
            reach = shell_radius(*key[:2], len(levels) - 1 - levels.index(last - 1))
            if colors[last - 1] == ULTRAVIOLET:
                light = corona(level_for(reach * 2.4, 48, 384), int(scene.ambient * 10) % CORONA_FRAMES)
                scene.stretch(light, figure.at, reach * 2 * CORONA, ADD)
            elif not scene.crowded and figure.px >= 26:
                blasts.crackle(scene, figure, reach, mix(vivid(colors[last - 1]), WHITE, 0.2))
    scene.scatter(lights, lefts, tops, ADD)


def _shifting(scene: Scene, figure: Figure, show: Show[Shift], last: int) -> tuple[float | None, ...]:
    """The levels that a ship's screens have reached. Draws any that is collapsing."""
    age, now = scene.stage.time - show.start, figure.look.screens
    if len(show.what.before) != len(now):
        return now
    levels: list[float | None] = []
    for index, (before, level) in enumerate(zip(show.what.before, now, strict=True)):
        if before is None or level is None or before == level:
            levels.append(level)
        elif level < last or last < 1:
            levels.append(round(lerp(before, level, ease(age / SHIFT_SECONDS)) * 3) / 3)
        elif (share := age / show.seconds) < 0.3:
            levels.append(round(lerp(before, last - 1, share / 0.25 if share < 0.25 else 1) * 3) / 3)
        else:
            levels.append(level)
            reach = shell_radius(figure.ship.hull, figure.px, len(now) - 1 - index)
            color = vivid(scene.spectrum[last - 1])
            blasts.shatter(scene, figure.at, reach, color, (share - 0.3) / 0.7, show.seed + index)
    return tuple(levels)

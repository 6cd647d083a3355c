"""Reaching any control with the arrow keys, and telling a held key from one pressed again."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame

from game.ui.kit.pane import Spot

if TYPE_CHECKING:
    from game.ui.kit.desk import Desk
    from game.ui.kit.layers import Key

ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
# Any other key that repeated would commit, delete or toggle something that nobody had seen.
_REPEATING = {
    *ARROWS,
    pygame.K_BACKSPACE,
    pygame.K_MINUS,
    pygame.K_EQUALS,
    pygame.K_KP_MINUS,
    pygame.K_KP_PLUS,
}
_SCROLL = 120


class HeldKeys:
    def __init__(self) -> None:
        self._down: set[int] = set()

    def fresh(self, events: Sequence[pygame.Event]) -> list[pygame.Event]:
        """Without the repeats of keys that must not repeat."""
        kept = []
        for event in events:
            if event.type == pygame.KEYDOWN and event.key not in _REPEATING:
                if event.key in self._down:
                    continue
                self._down.add(event.key)
            elif event.type == pygame.KEYUP:
                self._down.discard(event.key)
            elif event.type == pygame.WINDOWFOCUSLOST:
                self._down.clear()
            kept.append(event)
        return kept


def steer(desk: "Desk", key: "Key") -> bool:
    """Arrows move the highlight from control to control, and Enter presses the one that they have reached."""
    spots = [spot for spot in desk.spots if spot.action or spot.field]
    here = next((one for one in spots if one.rect.center == desk.mouse == desk.top.steered), None)
    if key.enter and here:
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            desk.handle(pygame.Event(kind, pos=desk.mouse, button=pygame.BUTTON_LEFT))
    elif key.code in ARROWS and spots:
        there = (
            _next(desk, here, ARROWS[key.code])
            if here
            else min(spots, key=lambda one: one.rect.topleft[::-1])
        )
        desk.mouse = desk.top.steered = there.rect.center
    else:
        return False
    return True


def _next(desk: "Desk", here: Spot, way: tuple[int, int]) -> Spot:
    for scroller in (one for panel in desk.layers[-1] for one in panel.scrollers):
        # Near its end, a list moves on first, so that what comes next is in sight.
        ahead = here.rect.move(0, way[1] * here.rect.height)
        if way[1] and scroller.rect.colliderect(here.rect) and not scroller.rect.contains(ahead):
            step = max(_SCROLL, here.rect.height / desk.kit.scale) * way[1]
            desk.kit.scrolled[scroller.name] = desk.kit.scrolled.get(scroller.name, 0) + step
            desk.refresh()
            here = next((one for one in desk.spots if one.name == here.name), here)

    def effort(spot: Spot) -> float:
        dx, dy = spot.rect.centerx - here.rect.centerx, spot.rect.centery - here.rect.centery
        along, across = dx * way[0] + dy * way[1], abs(dx * way[1] + dy * way[0])
        return along + 3 * across if along > 2 else float("inf")

    best = min((spot for spot in desk.spots if spot.action or spot.field), key=effort)
    return best if effort(best) < float("inf") else here

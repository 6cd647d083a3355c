"""One press of the mouse on a map, from down to up."""

import math

import pygame

from game.engine.marks import Mark
from game.ui.kit.desk import DRAG_STARTS
from game.ui.kit.layers import Pixel


class Press:
    def __init__(self, start: Pixel) -> None:
        self.start = self.pixel = start
        self.dragged = False
        # What the map shows for it.
        self.marks: list[Mark] = []
        self.box: pygame.Rect | None = None

    def move(self, pixel: Pixel) -> None:
        self.dragged |= math.dist(pixel, self.start) > DRAG_STARTS
        if self.dragged:
            previous, self.pixel = self.pixel, pixel
            self.drag(previous)

    def release(self) -> None:
        self.drop() if self.dragged else self.click()

    def drag(self, previous: Pixel) -> None:
        pass

    def drop(self) -> None:
        pass

    def click(self) -> None:
        pass

    @property
    def spanned(self) -> pygame.Rect:
        box = pygame.Rect(self.start, (self.pixel[0] - self.start[0], self.pixel[1] - self.start[1]))
        box.normalize()
        return box

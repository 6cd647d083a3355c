"""Making a picture into a ship: the GM says where its nose is."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.files.pictures import NOSES, picture_hull, ship_picture
from game.files.reading import BadFile
from game.render.easing import heading, offset
from game.render.pixels import blank
from game.render.portraits import portrait, portrait_frame
from game.space.grid import along
from game.space.hulls import outline
from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Dialog
from game.ui.kit.pane import SMALL, Action, Box, Pane, columns

# A click this many degrees from square is meant to be square.
_SNAP = 7
_NUDGE = 1
_COLOR = "#4db8ff"


class ShipPicture(Dialog):
    title = "Which way does it fly?"
    width = 720

    def __init__(self, desk: Desk, path: Path, take: Callable[[float], object], nose: float = 270) -> None:
        """Raises BadFile."""
        super().__init__(desk)
        self.path, self.take, self.nose = path, take, nose % 360
        self.hull = picture_hull(path, nose)
        image = ship_picture(path)
        self._picture = pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
        # The dial turns about a point on the ship's keel, so that a click on its nose points along it.
        self._pivot = pygame.mask.from_surface(self._picture).centroid()

    def body(self, pane: Pane, room: float) -> None:
        pane.paragraph("Click the ship’s nose. The outline is what collides and can be hugged.", theme.SOFT)
        pane.y += 8
        side = min((pane.inner - 12) / 2, room - 110)
        titles = columns(pane.row(20), 1, 1, gap=12)
        boxes = columns(pane.row(side, 10), 1, 1, gap=12)
        for box, title, text in zip(boxes, titles, (self.path.name, "On the map"), strict=True):
            pane.text(title, text, theme.SOFT, SMALL)
            pane.plate(box, "well")
        self._write_dial(pane, boxes[0])
        self._write_hull(pane, boxes[1])
        pane.spot(boxes[0], "Nose", self._point)
        ways, fine = columns(pane.row(), 1, 1, gap=12)
        pane.choices(
            ways, [(float(to), way.capitalize()) for way, to in NOSES.items()], self.nose, self._turn
        )
        less, figure, more = columns(fine, 1, 2, 1)
        pane.button(less, "−", partial(self._turn, self.nose - _NUDGE), name="Nose anticlockwise")
        way = next((way for way, to in NOSES.items() if to == self.nose), f"at {self.nose:g}°")
        pane.text(figure, f"Nose {way}", size=15, face="display", align="center")
        pane.button(more, "+", partial(self._turn, self.nose + _NUDGE), name="Nose clockwise")

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Cancel", self.close), ("Use this picture", self._use)]

    def _write_dial(self, pane: Pane, box: Box) -> None:
        rect, scale = pane.kit.rect(box), pane.kit.scale
        dial = blank(*rect.size, alpha=True)
        middle, reach = (rect.width / 2, rect.height / 2), min(rect.size) / 2 - 22 * scale
        pygame.draw.aacircle(dial, theme.FAINT, middle, reach, 1)
        size = self._picture.size
        farthest = [max(at, side - at) for at, side in zip(self._pivot, size, strict=True)]
        shrink = min(reach * 0.96 / max(farthest), reach * 1.1 / math.hypot(*farthest))
        image = pygame.transform.smoothscale(self._picture, [max(side * shrink, 1) for side in size])
        dial.blit(image, (middle[0] - self._pivot[0] * shrink, middle[1] - self._pivot[1] * shrink))
        tip = along(middle, self.nose, reach + 16 * scale)
        head = [offset(tip, corner, self.nose, scale) for corner in ((0, 0), (-22, 11), (-16, 0), (-22, -11))]
        pygame.draw.polygon(dial, theme.ACCENT, head)
        pygame.draw.aalines(dial, theme.ACCENT, True, head)
        pane.picture(dial, *box[:2])

    def _write_hull(self, pane: Pane, box: Box) -> None:
        x, y, width, height = box
        px = pane.kit.px(min(width, height))
        card = portrait(self.hull, _COLOR, px).copy()
        middle, length = portrait_frame(self.hull, px)
        corners = [offset(middle, corner, -90, length) for corner in outline(self.hull)]
        pygame.draw.aalines(card, theme.INK, True, corners)
        for corner in corners:
            pygame.draw.aacircle(card, theme.INK, corner, 2 * pane.kit.scale)
        pane.picture(card, x + (width - min(width, height)) / 2, y)

    def _point(self) -> None:
        assert self.desk.pressed_rect
        nose = heading(self.desk.pressed_rect.center, self.desk.mouse)
        square = round(nose / 45) * 45
        self._turn(square if abs(nose - square) <= _SNAP else round(nose))

    def _turn(self, nose: float) -> None:
        try:
            self.hull, self.nose, self.problem = picture_hull(self.path, nose), nose % 360, ""
        except BadFile as error:
            self.problem = str(error)

    def _use(self) -> None:
        self.close()
        self.take(self.nose)

"""Finding each name a place that can only be its own ship's."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pygame

from game.engine.ship import ShipId
from game.render.easing import heading, turn
from game.render.pixels import stepped
from game.render.scene import Figure, Scene
from game.render.tags import nearest_on

# Below, above, right, left, then slantwise.
WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
# In pixels at scale 1, from a ship to its name. Beyond the first, a leader joins them.
GAPS = (5, 16, 38, 70, 120)
# How many of those an ordinary ship may use, and by how much its own hull must be the nearest.
ORDINARY, MARGIN = 3, 7
SLOTS = tuple((dx, dy, 0.75 if dx and dy else 1, gap) for gap in GAPS for dx, dy in WAYS)
# How many times a second the names of ships in flight are checked for doubt.
RECHECKS = 10


class Slot(NamedTuple):
    number: int
    led: bool
    # Partly under a panel, or out of the window.
    cut_off: bool


class Slots:
    """While a show plays, each name keeps the slot that it had. At rest, nothing depends on the past."""

    def __init__(self) -> None:
        self.held: dict[ShipId, Slot] = {}
        self._found: dict[ShipId, Slot] = {}
        # Ships with no room, which need not look again until the picture changes.
        self._hemmed: set[ShipId] = set()
        self._picture: object = None
        self._same = False

    def begin(self, scene: Scene) -> None:
        stage = scene.stage
        playing = stage.busy or bool(stage.shows)
        self.held, self._found = self._found if playing else {}, {}
        moment = int(stage.time * RECHECKS) if stage.flights else None
        picture = (stepped(scene.zoom, 4), len(scene.seen), moment, stage.poses)
        self._same = playing and picture == self._picture
        if not self._same:
            self._hemmed, self._picture = set(), picture

    def find(self, scene: Scene, figure: Figure, size: tuple[int, int]) -> tuple[pygame.Rect, bool] | None:
        """A place for a name, and whether it needs a leader."""
        id = figure.ship.id
        if id in self._hemmed and id not in scene.picked:
            return None
        if not (found := self._kept(scene, figure, size) or _search(scene, figure, size)):
            self._hemmed.add(id)
            return None
        rect, slot = found
        self._found[id] = slot
        return rect, slot.led

    def _kept(self, scene: Scene, figure: Figure, size: tuple[int, int]) -> tuple[pygame.Rect, Slot] | None:
        if not (slot := self.held.get(figure.ship.id)):
            return None
        for rect, _ in _free(scene, figure, size, (slot.number,)):
            if not self._same and not slot.led:
                slot = slot._replace(led=_doubtful(scene, figure, rect))
            if scene.area.contains(rect) or (slot.cut_off and self._same):
                return rect, slot
        return None


def _free(
    scene: Scene, figure: Figure, size: tuple[int, int], indexes: Iterable[int]
) -> Iterator[tuple[pygame.Rect, int]]:
    """Those of some slots that cover no hull and no words."""
    (x, y), (wide, tall), (width, height) = figure.rest, figure.extent, size
    scale, hulls, taken = scene.scale, scene.hulls, scene.taken
    for index in indexes:
        dx, dy, lean, gap = SLOTS[index]
        left = x + dx * (wide + gap * scale) * lean + (dx - 1) * width / 2
        rect = pygame.Rect(left, y + dy * (tall + gap * scale) * lean + (dy - 1) * height / 2, width, height)
        if rect.collidelist(hulls) < 0 and rect.collidelist(taken) < 0:
            yield rect, index


def _search(scene: Scene, figure: Figure, size: tuple[int, int]) -> tuple[pygame.Rect, Slot] | None:
    """The first slot without a flaw, or else the least flawed."""
    far = figure.ship.id in scene.picked or figure.ship.perch
    indexes: Iterable[int] = range(len(SLOTS) if far else len(WAYS) * ORDINARY)
    if figure.ship.perch and (host := scene.figures.get(figure.ship.perch.host)):
        # Outward, so that its leader does not cross its host.
        out = heading(host.rest, figure.rest)
        indexes = sorted(indexes, key=lambda index: abs(turn(out, heading((0, 0), SLOTS[index][:2]))) > 60)
    best, fewest = None, 4
    for rect, index in _free(scene, figure, size, indexes):
        led, cut_off = index >= len(WAYS), not scene.area.contains(rect)
        if cut_off * 2 >= fewest or (not led and _doubtful(scene, figure, rect)):
            continue
        crosses = led and _crosses(scene, figure, rect)
        if (far or not crosses) and (flaws := crosses + 2 * cut_off) < fewest:
            best, fewest = (rect, Slot(index, led, cut_off)), flaws
            if not flaws:
                break
    return best


def _doubtful(scene: Scene, figure: Figure, rect: pygame.Rect) -> bool:
    """Whether another hull is about as near to a name as its own."""
    if scene.crowded:
        return True
    edge = nearest_on(rect, figure.rest)
    own = min(math.dist(edge, nearest_on(box, edge)) for box in figure.boxes())
    reach = 2 * (own + MARGIN * scene.scale)
    return any(
        scene.owners[hit] is not figure for hit in rect.inflate(reach, reach).collidelistall(scene.hulls)
    )


def _crosses(scene: Scene, figure: Figure, rect: pygame.Rect) -> bool:
    """Whether a leader would run over another ship or under other words, or end inside another's screens."""
    for hit in rect.inflate(rect.height * 3, rect.height * 3).collidelistall(scene.hulls):
        other = scene.owners[hit]
        screened = other is not figure and other.look.screens and not figure.ship.perch
        if screened and math.dist(other.rest, nearest_on(rect, other.rest)) < other.reach * 0.9:
            return True
    start, end = figure.rest, nearest_on(rect, figure.rest)
    span = pygame.Rect(start, (1, 1)).union((end, (1, 1)))
    host = figure.ship.perch and figure.ship.perch.host
    boxes = [scene.taken[hit] for hit in span.collidelistall(scene.taken)]
    boxes += [
        scene.hulls[hit]
        for hit in span.collidelistall(scene.hulls)
        if scene.owners[hit].ship.id not in (figure.ship.id, host)
    ]
    return any(box.clipline(start, end) and not box.collidepoint(start) for box in boxes)

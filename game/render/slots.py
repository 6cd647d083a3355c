"""Finding each name a place that can only be its own ship's."""

import math
from collections.abc import Iterable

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


class Slots:
    """While a show plays, each name keeps the slot that it had. At rest, nothing depends on the past."""

    def __init__(self) -> None:
        self.held: dict[ShipId, int] = {}
        self._found: dict[ShipId, int] = {}
        # Ships with no room, which need not look again until the picture changes.
        self._hemmed: set[ShipId] = set()
        self._picture: object = None

    def begin(self, scene: Scene) -> None:
        stage = scene.stage
        playing = stage.busy or bool(stage.shows)
        self.held, self._found = self._found if playing else {}, {}
        picture = (stepped(scene.zoom, 4), len(scene.seen), bool(stage.flights))
        if not playing or picture != self._picture:
            self._hemmed, self._picture = set(), picture

    def find(self, scene: Scene, figure: Figure, size: tuple[int, int]) -> tuple[pygame.Rect, bool] | None:
        """A place for a name, and whether it needs a leader."""
        id = figure.ship.id
        if id in self._hemmed and id not in scene.picked:
            return None
        far = id in scene.picked or figure.ship.perch
        slots: Iterable[int] = range(len(WAYS) * (len(GAPS) if far else ORDINARY))
        if figure.ship.perch and (host := scene.figures.get(figure.ship.perch.host)):
            # Outward, so that its leader does not cross its host.
            out = heading(host.rest, figure.rest)
            slots = sorted(
                slots, key=lambda slot: abs(turn(out, heading((0, 0), WAYS[slot % len(WAYS)]))) > 60
            )
        if id in self.held:
            slots = (self.held[id], *slots)
        (x, y), (wide, tall), (width, height) = figure.rest, figure.extent, size
        scale, hulls, taken = scene.scale, scene.hulls, scene.taken
        makeshift: tuple[int, int, pygame.Rect, bool] | None = None
        for slot in slots:
            ring, way = divmod(slot, len(WAYS))
            (dx, dy), gap = WAYS[way], GAPS[ring] * scale
            lean = 0.75 if dx and dy else 1
            left = x + dx * (wide + gap) * lean + (dx - 1) * width / 2
            rect = pygame.Rect(left, y + dy * (tall + gap) * lean + (dy - 1) * height / 2, width, height)
            if rect.collidelist(hulls) >= 0 or rect.collidelist(taken) >= 0:
                continue
            led = bool(ring) or _doubtful(scene, figure, rect)
            if led and not ring and slot != self.held.get(id):
                continue
            crosses = led and slot != self.held.get(id) and _crosses(scene, figure, rect)
            flaws = crosses + 2 * (not scene.area.contains(rect))
            if (far or not crosses) and (not makeshift or flaws < makeshift[0]):
                makeshift = (flaws, slot, rect, led)
            if not flaws:
                break
        if not makeshift:
            self._hemmed.add(id)
            return None
        self._found[id] = makeshift[1]
        return makeshift[2:]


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

"""What every part of the painter knows about the frame that is being drawn."""

import math
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import pygame

from game.engine.battle import Battle, Piece
from game.engine.marks import HullSpot, Mark
from game.engine.ship import Ship, ShipId
from game.render.camera import Camera
from game.render.colors import MUTED, Rgb, rgb, vivid
from game.render.easing import lerp_point, offset
from game.render.flights import Pose, skim_facing
from game.render.hull_art import HARM_STEPS, Livery
from game.render.hull_model import hull_edge, radius
from game.render.pen import Pen
from game.render.pixels import stepped
from game.render.screens import ULTRAVIOLET, shell_radius
from game.render.shows import Show
from game.render.stage import Stage
from game.space.grid import Point, Spot, along
from game.space.hulls import outline

# A fighter is never drawn shorter than this many pixels; larger ships keep a little more.
LEAST_SHIP = 17
FIGHTER = 0.75
# With more ships than this in sight, small touches are left out.
CROWD = 90
# With up to this many in sight, every show is drawn in full. With more, fewer are, down to the least.
ORDINARY, LEAST_FEATURED = 40, 6


@dataclass(frozen=True)
class Overlay:
    """What the interface wants drawn with the battle."""

    marks: Sequence[Mark] = ()
    selected: frozenset[ShipId] = frozenset()
    foe: ShipId | None = None
    hover: ShipId | None = None
    # Ships that await orders.
    waiting: frozenset[ShipId] = frozenset()
    # The ship whose turning handle is shown.
    handle: ShipId | None = None
    # The part of the window that panels leave free.
    area: pygame.Rect | None = None
    # Each is a place on the plane and the time at which it was pinged.
    pings: Sequence[tuple[Point, float]] = ()
    # The locations that can be picked on the foe's hull, and the one under the pointer.
    targets: Sequence[HullSpot] = ()
    hover_target: str | None = None
    # A picture only: no grid, and no words.
    bare: bool = False


class Figure:
    """A ship as it is drawn: what lasts as long as the ship is unchanged, and its pixels in this frame."""

    __slots__ = (
        *("_ghost", "at", "badge", "color", "course", "facing", "flame", "light"),
        *("livery", "look", "px", "rest", "ship", "shown"),
    )

    def __init__(self, ship: Ship, stage: Stage) -> None:
        battle = stage.battle
        side = battle.sides.get(ship.side)
        self.ship = ship
        self.look = stage.look(ship)
        self.badge = side.badge if side else "circle"
        harm = min(math.ceil(self.look.harm * HARM_STEPS), HARM_STEPS)
        engines = self.look.engines and not (ship.perch and ship.perch.landed)
        self.livery = Livery(ship.hull, trim_color(battle, ship), harm, engines, ship.hidden)
        # What tells friend from foe is in the side's color, whatever the ship's own.
        self.color = side_color(battle, ship.side)
        self.light, self.flame = vivid(self.color), vivid(self.livery.color)
        self.at: Point = (0, 0)
        # Where it would be if no stunt threw it about, and how it would face. Words are placed by these.
        self.rest: Point = (0, 0)
        self.facing = self.course = 0.0
        self.px = 0
        self.shown = False
        self._ghost: Figure | None = None

    @property
    def ghost(self) -> "Figure":
        """Its double, to be posed where it means to go."""
        if self._ghost is None:
            self._ghost = copy(self)
            self._ghost.livery = self.livery._replace(ghost=True)
        return self._ghost

    @property
    def reach(self) -> float:
        """The radius that holds the ship and its screens."""
        if self.look.screens:
            return shell_radius(self.ship.hull, self.px, len(self.look.screens) - 1)
        return self.px * radius(self.ship.hull)

    @property
    def extent(self) -> Point:
        """Half the width and height of a box that holds it."""
        if self.look.screens or self.ship.hull == "planet":
            return (self.reach,) * 2
        x, y = _hull_box(self.ship.hull, round(self.course / 10) * 10 % 180)
        return (x * self.px, y * self.px)

    def boxes(self) -> list[pygame.Rect]:
        """They cover its hull at rest: one for a small ship, and a row of them for a large one."""
        (x, y), px = self.rest, self.px
        slices = _hull_slices(self.ship.hull, round(self.course / 10) * 10 % 360, 1 if px < 90 else 5)
        return [pygame.Rect(x + a * px, y + b * px, w * px + 1, h * px + 1) for a, b, w, h in slices]

    def skin(self, bearing: float) -> Point:
        """Where the hull ends, looking from its center along `bearing`."""
        return along(
            self.at, bearing, self.px * hull_edge(self.ship.hull, round(bearing - self.facing) % 360)
        )


def side_color(battle: Battle, side: str | None) -> Rgb:
    return rgb(battle.sides[side].color) if side and side in battle.sides else MUTED


def trim_color(battle: Battle, ship: Ship | Piece) -> Rgb:
    return rgb(ship.color) if ship.color else side_color(battle, ship.side)


@lru_cache(512)
def _hull_box(hull: str, facing: int) -> Point:
    xs, ys = zip(*(offset((0, 0), point, facing) for point in outline(hull)), strict=True)
    return max(map(abs, xs)), max(map(abs, ys))


@lru_cache(1024)
def _hull_slices(hull: str, facing: int, count: int) -> tuple[tuple[float, float, float, float], ...]:
    """The left, top, width and height of each of so many slices from tail to nose."""
    corners, slices = outline(hull), defaultdict(list)
    for a, b in pairwise([*corners, corners[0]]):
        for point in (lerp_point(a, b, step / 8) for step in range(8)):
            slices[min(int((point[0] + 0.5) * count), count - 1)].append(offset((0, 0), point, facing))
    spans = (tuple(zip(*points, strict=True)) for points in slices.values())
    return tuple((min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)) for xs, ys in spans)


class Scene(Pen):
    def __init__(
        self,
        surface: pygame.Surface,
        stage: Stage,
        camera: Camera,
        now: float,
        overlay: Overlay,
        scale: float,
        least_text: int,
    ) -> None:
        super().__init__(surface)
        self.stage, self.camera, self.now, self.overlay, self.scale = stage, camera, now, overlay, scale
        self.battle, self.zoom, self.still = stage.battle, camera.zoom, stage.reduced_motion
        # The time for whatever moves while nothing is happening.
        self.ambient = 0 if self.still else now
        self.area = overlay.area or surface.get_rect()
        self.figures: dict[ShipId, Figure] = {}
        # Those in sight, the largest first.
        self.seen: list[Figure] = []
        # Those on a perch, or flying to or from one.
        self.huggers: list[Figure] = []
        # Where there are words already.
        self.taken: list[pygame.Rect] = []
        self.crowded = False
        # The casts of shows, by the identity of their ships. Each Figure keeps its ship alive.
        self.cast: dict[int, Figure] = {}
        self._least_text = least_text
        self._origin = camera.to_screen((0, 0))
        self._spread = max(1, LEAST_SHIP * scale / (FIGHTER * 0.6 * self.zoom))
        self._sizes: dict[float, int] = {}

    @cached_property
    def picked(self) -> set[ShipId | None]:
        """The ships that are being pointed at, which get more detail than the rest."""
        overlay = self.overlay
        return {overlay.hover, overlay.foe, *(overlay.selected if len(overlay.selected) <= 12 else ())}

    @cached_property
    def _outlines(self) -> tuple[list[pygame.Rect], list[Figure]]:
        hulls, owners = [], []
        for figure in self.seen:
            if (not self.crowded or figure.ship.id in self.picked) and figure.livery.hull != "planet":
                hulls += (boxes := figure.boxes())
                owners += [figure] * len(boxes)
        return hulls, owners

    @cached_property
    def hulls(self) -> list[pygame.Rect]:
        """What words must keep clear of. In a crowd, that is only the ships that are picked."""
        return self._outlines[0]

    @cached_property
    def owners(self) -> list[Figure]:
        """Whose each of `hulls` is."""
        return self._outlines[1]

    @cached_property
    def thrown(self) -> list[pygame.Rect]:
        """The middles of the hulls that stunts have moved or swung."""
        return [
            pygame.Rect(along(f.at, f.facing, f.px * ahead), (0, 0)).inflate(f.px * 0.2, f.px * 0.2)
            for f in self.seen
            if f.at != f.rest or f.facing != f.course
            for ahead in (-0.3, 0, 0.3)
        ]

    @cached_property
    def spectrum(self) -> tuple[Rgb, ...]:
        """Each screen level's color. Ultraviolet has none that a screen could show, and so has ours."""
        levels = self.battle.spectrum
        return tuple([ULTRAVIOLET if one.name.lower() == "ultraviolet" else rgb(one.color) for one in levels])

    def features(self, show: Show[object]) -> bool:
        """Whether a show is drawn in full. Its seed decides, so that it does not flicker."""
        if (count := len(self.seen)) <= ORDINARY or show.cast[0][0].id in self.picked:
            return True
        return show.seed % 997 * show.volley < 997 * max(ORDINARY**2 / count, LEAST_FEATURED)

    def share(self, show: Show[object], still: float = 0.3) -> float:
        """How much of a show has played. Reduced motion holds it at one moment."""
        return still if self.still else (self.stage.time - show.start) / show.seconds

    def type_size(self, px: float) -> int:
        return max(round(px * self.scale), self._least_text)

    def pixel(self, point: Point) -> Point:
        return (self._origin[0] + point[0] * self.zoom, self._origin[1] + point[1] * self.zoom)

    def pixel_of(self, spot: Spot) -> Point:
        return self.pixel(self.battle.grid.point(spot))

    def size(self, length: float) -> int:
        """How many pixels long a ship is drawn."""
        true = max(length * self.zoom, LEAST_SHIP * self.scale * min(length / FIGHTER, 4) ** 0.45)
        return self._sizes.setdefault(length, stepped(true, 12 if true < 48 else 24))

    def pose(self, figure: Figure, pose: Pose) -> Figure:
        (x, y), facing, (dx, dy), shrink, _, perch = pose
        (left, top), length = self._origin, figure.ship.length * shrink
        if perch and (host := self.figures.get(perch.host)):
            at, facing = (
                offset(host.at, perch.at, host.facing, host.px),
                skim_facing(host.ship, perch, host.facing),
            )
        else:
            at = (left + (x + dx * self._spread) * self.zoom, top + (y + dy * self._spread) * self.zoom)
        figure.at = figure.rest = at
        figure.facing = figure.course = facing
        figure.px = self._sizes.get(length) or self.size(length)
        return figure

    def actor(self, ship: Ship, pose: Pose) -> Figure:
        """One of a show's cast as it was then, but wherever it is now."""
        if (live := self.figures.get(ship.id)) and live.ship is ship:
            return live
        figure = self.cast.get(id(ship)) or self.cast.setdefault(id(ship), Figure(ship, self.stage))
        if not live:
            return self.pose(figure, pose)
        figure.at, figure.facing, figure.px = live.at, live.facing, live.px
        figure.rest, figure.course = live.rest, live.course
        return figure

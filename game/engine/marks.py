"""What a rule set, or the interface, wants drawn on the map."""

from typing import Literal, NamedTuple

from game.engine.ship import ShipId
from game.space.grid import Point, Spot

Tone = Literal["plain", "good", "warning", "bad"]
LinkKind = Literal["tail", "lock", "target", "advantage", "facing"]


class Link(NamedTuple):
    """A relation between two ships: on its tail, locked to it, about to fire at it, and so on."""

    kind: LinkKind
    source: ShipId
    target: ShipId
    label: str = ""


class Ring(NamedTuple):
    """The edge of all that is within `reach`: hex-edged on hexes, round in free space."""

    center: Spot
    reach: float
    label: str = ""
    # "move" is the lit area that a ship can be dragged into.
    kind: Literal["range", "move", "goal", "band"] = "range"
    # Of several bands, the one that matters now.
    lit: bool = False
    # If only part of it counts: a direction, and how many degrees to either side.
    sector: tuple[float, float] | None = None


class Course(NamedTuple):
    """A line across the map, with a ghost of the ship at its end if it has one."""

    start: Spot
    end: Spot
    ship: ShipId | None = None
    label: str = ""
    tone: Tone = "plain"
    # The ghost's. By default it faces along the line.
    facing: float | None = None


class Distance(NamedTuple):
    """A thin measuring line."""

    start: Spot
    end: Spot
    label: str


class Vector(NamedTuple):
    """From a ship to its vector counter: where it will be after the next move."""

    start: Spot
    end: Spot
    side: str
    label: str = ""


class Arcs(NamedTuple):
    """The front, side and rear arcs about a spot. `ends` is the width of the first and last, in degrees."""

    center: Spot
    facing: float
    ends: float


class Turrets(NamedTuple):
    """The section of a hull whose turrets can bear on a ship that hugs it."""

    ship: ShipId
    section: Literal["front", "central", "rear"]


class Obstacle(NamedTuple):
    """Where a path, or a line of fire, would meet something."""

    at: Point
    label: str


class HullSpot(NamedTuple):
    """A location that can be picked on a foe's hull. `at` is on a hull one unit long, nose at (0.5, 0)."""

    name: str
    at: Point
    state: Literal["open", "chosen", "out"] = "open"


Mark = Link | Ring | Course | Distance | Vector | Arcs | Turrets | Obstacle

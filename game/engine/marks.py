"""What a rule set, or the interface, wants drawn on the map."""

from typing import Literal, NamedTuple

from game.engine.ship import ShipId
from game.space.grid import Spot

Tone = Literal["plain", "good", "warning", "bad"]


class Link(NamedTuple):
    """A relation between two ships: on its tail, locked to it, or about to fire at it."""

    kind: Literal["tail", "lock", "target"]
    source: ShipId
    target: ShipId
    label: str = ""


class Ring(NamedTuple):
    """The edge of all that is within `reach`: hex-edged on hexes, round in free space."""

    center: Spot
    reach: float
    label: str = ""
    # "move" is the lit area that a ship can be dragged into.
    kind: Literal["range", "move", "goal"] = "range"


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


Mark = Link | Ring | Course | Distance

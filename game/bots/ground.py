"""What the map does to a move: solids, cover, and other hulls."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from game.bots.routes import Route
from game.engine.battle import Battle
from game.engine.ship import Perch, Ship, ShipId
from game.physics.solids import solid_things, solids
from game.rules.common.collisions import on_hull
from game.rules.common.cover import cover
from game.rules.common.hugging import hugs, may_borrow
from game.space.grid import Point, Spot

# These are priced in hexes of detour: being open to a deadly foe, and passing through another hull.
_UNDER_FIRE = 2.5
_CRASH = 12
# The share of hits that each point of cover saves.
_PER_POINT = 0.2
# Shelter may cost this share of a move's progress, or else less than a hex, so that nobody hides for ever.
_DAWDLE = 0.6
_TIE = 0.7
# Two hulls pass safely this far apart, in the sum of their lengths.
_BERTH = 0.55


class Threat(NamedTuple):
    # Where it is expected to fire from.
    ship: Ship
    reach: float
    # From 0 to 1, which is deadly.
    weight: float


class Ground:
    def __init__(self, view: Battle, moving: Collection[ShipId] = ()) -> None:
        """`moving` are ordered together: each keeps clear of the courses that were booked before its own."""
        self.view, self.solids = view, solids(view)
        self._cover = bool(getattr(view.settings, "cover", False) and view.fields)
        self.shelters = bool(self.solids) or self._cover
        # Nothing here bears on a move, and a bot may skip it all.
        self.bare = not (self.shelters or view.settings.solid_hulls)
        self._middles = {body.id: body.at for body in solid_things(view)[0]} if self.solids else {}
        self._courses: dict[ShipId, tuple[Point, Point, float]] = {}
        for ship in view.ships.values() if view.settings.solid_hulls else ():
            if ship.id not in moving and not ship.perch:
                self.book(ship, ship.at)

    def route(self, start: Spot, goal: Spot) -> Route:
        return Route(self.view.grid, self.solids, start, goal, lambda spot: not self.blocked(spot, goal))

    def blocked(self, here: Spot, there: Spot) -> bool:
        """Whether a solid stops fire between two spots. A hull does not screen its own middle."""
        blocks = self.solids.along(here, there, into=False)
        return any(self._middles.get(block.ship) not in (here, there) for block in blocks)

    def buried(self, spot: Spot) -> bool:
        """A ship that lets go of a solid hull starts inside it, and should not stay there."""
        return bool(self.solids and self.solids.at(spot))

    def penalty(self, ship: Ship, foe: Ship) -> int:
        """For cover, on a ship's fire at a foe."""
        return cover(self.view, ship, foe).value if self._cover else 0

    def exposure(
        self, ship: Ship, threats: Sequence[Threat], prey: Ship | None, progress: float
    ) -> Callable[[Spot], float]:
        """The price of the fire that each spot is open to. It does not hide from its prey."""
        grid = self.view.grid
        others = [threat for threat in threats if prey is None or threat.ship.id != prey.id]
        duel = [threat for threat in threats if threat not in others and self._cover]
        most = max(_DAWDLE * progress, _TIE)
        scale = min(_UNDER_FIRE, most / (sum(threat.weight for threat in (*others, *duel)) or 1))

        def price(spot: Spot) -> float:
            there, total = ship.but(at=spot), 0.0
            for foe, reach, weight in others:
                if grid.within(foe.at, spot, reach) and not self.blocked(foe.at, spot):
                    total += weight * (1 + _PER_POINT * self.penalty(foe, there))
            for foe, _, weight in duel:
                edge = self.penalty(foe, there) - self.penalty(there, foe)
                total += weight * _PER_POINT * (2 + edge)
            return scale * total

        return price if self.shelters and (others or duel) else lambda spot: 0

    def book(self, ship: Ship, to: Spot) -> None:
        if self.view.settings.solid_hulls and ship.in_sight and not ship.solid:
            self._courses[ship.id] = (self.view.grid.point(ship.at), self.view.grid.point(to), ship.length)

    def traffic(self, ship: Ship, to: Spot) -> float:
        """The price of the hulls that a move would meet."""
        if not self._courses or ship.hidden:
            return 0
        start, end = self.view.grid.point(ship.at), self.view.grid.point(to)
        return _CRASH * sum(
            _closes(start, end, theirs, their_end, (ship.length + length) * _BERTH)
            for id, (theirs, their_end, length) in self._courses.items()
            if id != ship.id
        )


def _closes(start: Point, end: Point, theirs: Point, their_end: Point, room: float) -> bool:
    x, y = start[0] - theirs[0], start[1] - theirs[1]
    dx, dy = end[0] - their_end[0] - x, end[1] - their_end[1] - y
    closing = -(x * dx + y * dy)
    if closing <= 1e-9:
        return False
    when = min(closing / (dx * dx + dy * dy), 1)
    return math.hypot(x + dx * when, y + dy * when) < room


def may_hug(ship: Ship, host: Ship) -> bool:
    return may_borrow(ship, host) and not ship.hidden and host.perch is None


def perch_on(view: Battle, ship: Ship, host: Ship, to: Spot) -> Perch:
    """The place that it has, or else the side that it comes in on."""
    if ship.perch and hugs(ship, host):
        return ship.perch
    x, y = on_hull(view, host, view.grid.point(to))
    scale = max(2 * math.hypot(x, y), 1)
    return Perch(host=host.id, at=(round(x / scale, 3), round(y / scale, 3)))

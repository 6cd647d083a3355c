"""Where ships are drawn: fanned out when they share a spot, and on curves between spots."""

import cmath
import math
from collections import defaultdict
from typing import NamedTuple

from game.engine.battle import Battle
from game.engine.recent import Recent
from game.engine.ship import Perch, Ship, ShipId
from game.render.easing import ease, heading, lerp, lerp_point, offset, turn
from game.render.hull_model import half_beam
from game.space.grid import Point, Spot, along

# The longest ship of a stack keeps the middle if it is this many times as long as the next.
HOST_RATIO = 1.6
GOLDEN_ANGLE = 137.508
# A hugger is drawn no longer than this share of its host.
HUGGER = 0.2


class Pose(NamedTuple):
    at: Point
    facing: float
    # In a stack: how far from `at` it is drawn, how much smaller, and how many are there.
    fan: Point = (0, 0)
    shrink: float = 1
    company: int = 1
    perch: Perch | None = None

    @property
    def place(self) -> Point:
        return (self.at[0] + self.fan[0], self.at[1] + self.fan[1])


_poses: Recent[dict[ShipId, Pose]] = Recent(6)


def poses(battle: Battle) -> dict[ShipId, Pose]:
    """Of every ship that is on the map. It is shared: copy it before changing it."""
    return _poses.of([battle.ships, battle.grid], lambda: _posed(battle))


def _posed(battle: Battle) -> dict[ShipId, Pose]:
    stacks: defaultdict[Spot, list[Ship]] = defaultdict(list)
    huggers = []
    for ship in battle.ships.values():
        if not ship.on_map:
            continue
        if ship.perch and (host := battle.ships.get(ship.perch.host)) and host.on_map and not host.perch:
            huggers.append((ship, ship.perch, host))
        else:
            stacks[ship.at].append(ship)
    found = {}
    for spot, stack in stacks.items():
        at = battle.grid.point(spot)
        if len(stack) == 1:
            found[stack[0].id] = Pose(at, stack[0].facing)
        else:
            found.update(_fanned(at, stack))
    for ship, perch, host in huggers:
        under = found[host.id]
        length = host.length * under.shrink
        fan, facing = (
            offset(under.fan, perch.at, under.facing, length),
            skim_facing(host, perch, under.facing),
        )
        found[ship.id] = Pose(under.at, facing, fan, min(0.7, length * HUGGER / ship.length), 1, perch)
    return found


def poses_after(battle: Battle, last: dict[ShipId, Pose]) -> dict[ShipId, Pose]:
    """Of every ship. One that has left the map keeps its last pose, unless it is in a hangar."""
    found = dict(poses(battle))
    for id in sorted(battle.ships.keys() - found.keys()):
        ship = battle.ships[id]
        at = battle.grid.point(ship.at)
        if ship.condition == "docked":
            found[id] = stowed(battle, ship, ship.facing)
        else:
            found[id] = last[id] if id in last and last[id].at == at else Pose(at, ship.facing)
    return found


def skim_facing(host: Ship, perch: Perch, facing: float) -> float:
    """Along the hull, taken as an ellipse, and toward the nose rather than the tail."""
    x, y = perch.at
    return facing + math.degrees(math.atan2(-x * math.copysign(4 * half_beam(host.hull) ** 2, y), abs(y)))


def stowed(battle: Battle, ship: Ship, facing: float) -> Pose:
    """In its carrier's hangar, whose spot it shares."""
    return Pose(battle.grid.point(ship.at), facing, shrink=0.12)


def _fanned(at: Point, stack: list[Ship]) -> dict[ShipId, Pose]:
    longest, second = sorted(stack, key=lambda ship: -ship.length)[:2]
    hosted = longest.length >= second.length * HOST_RATIO
    fan = [ship for ship in stack if not (hosted and ship is longest)]
    shrink = max(0.6, 0.96 - 0.08 * len(fan))
    room = max(ship.length for ship in fan) * shrink
    fanned = {longest.id: Pose(at, longest.facing, company=len(stack))}
    for index, ship in enumerate(fan):
        if len(fan) <= 7:
            angle = (longest.facing - 90 if hosted else 200) + 360 * index / len(fan)
            # Clear of the large ship's plating, where it would pass for a hugger.
            x, y = along((0, 0), angle - longest.facing, 1)
            hull = longest.length / math.hypot(x * 2, y / half_beam(longest.hull))
            reach = max(room * 0.5 / math.sin(math.pi / max(len(fan), 2)), hosted * (room * 0.45 + hull))
        else:
            angle, reach = index * GOLDEN_ANGLE, room * 0.56 * math.sqrt(index + 0.5 + hosted * 2)
        fanned[ship.id] = Pose(at, ship.facing, along((0, 0), angle, reach), shrink, len(stack))
    return fanned


class Flight:
    """A curve that leaves along the old facing and arrives along the new."""

    def __init__(self, before: Pose, after: Pose, start: float, seconds: float, coasts: bool = False) -> None:
        self.before, self.after, self.start, self.seconds = before, after, start, seconds
        course, gap = heading(before.at, after.at), math.dist(before.at, after.at)
        self._turn = turn(before.facing, after.facing)
        # A ship that keeps its facing, or coasts on a vector, slides unless it points along its path.
        straight = not self._turn and abs(turn(course, after.facing)) < 5
        self.steered = gap > 0 and (straight or bool(self._turn and not coasts))
        if before.perch and after.perch:
            self.steered = False
        # A ship that doubles back swings out to one side, so that its path has no cusp.
        leave = course + max(-115, min(115, turn(course, before.facing))) * self.steered
        arrive = course + max(-115, min(115, turn(course, after.facing))) * self.steered
        self._slips = (turn(leave, before.facing), turn(arrive, after.facing))
        a, b = complex(*before.at), complex(*along(before.at, leave, min(gap * 0.42, 2.5)))
        d, c = complex(*after.at), complex(*along(after.at, arrive, -min(gap * 0.36, 2.5)))
        self._cubic = (a, 3 * (b - a), 3 * (a - 2 * b + c), d - a + 3 * (b - c))
        self._track: dict[int, Pose] = {}

    def pose(self, time: float) -> Pose:
        before, after = self.before, self.after
        if not 0 < (share := ease((time - self.start) / self.seconds)) < 1:
            return after if share else before
        a, b, c, d = self._cubic
        at = a + share * (b + share * (c + share * d))
        if self.steered:
            facing = math.degrees(cmath.phase(b + share * (2 * c + share * 3 * d)))
            facing += self._slips[share > 0.5] * max(0, abs(share - 0.5) * 8 - 3)
        else:
            facing = before.facing + self._turn * share
        if before.shrink == after.shrink == before.company == after.company == 1:
            return Pose((at.real, at.imag), facing)
        fan = lerp_point(before.fan, after.fan, share)
        return Pose((at.real, at.imag), facing, fan, lerp(before.shrink, after.shrink, share))

    def wake(self, time: float, count: int, gap: float) -> list[Pose]:
        """Where it was at the last `count` whole multiples of `gap` seconds, the latest first."""
        track, last = self._track, int((time - self.start) / gap)
        moments = [round(step * gap * 1000) for step in range(last, max(last - count, -1), -1)]
        return [track.get(ms) or track.setdefault(ms, self.pose(self.start + ms / 1000)) for ms in moments]

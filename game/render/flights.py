"""Where ships are drawn: fanned out when they share a spot, and on curves between spots."""

import math
from collections import defaultdict
from typing import NamedTuple

from game.engine.battle import Battle
from game.engine.ship import Ship, ShipId
from game.render.easing import clamp, ease, heading, lerp, lerp_point, turn
from game.space.grid import Point, Spot, along

# The longest ship of a stack keeps the middle if it is this many times as long as the next.
HOST_RATIO = 1.6
GOLDEN_ANGLE = 137.508


class Pose(NamedTuple):
    at: Point
    facing: float
    # In a stack: how far from `at` it is drawn, how much smaller, and how many are there.
    fan: Point = (0, 0)
    shrink: float = 1
    company: int = 1

    @property
    def place(self) -> Point:
        return (self.at[0] + self.fan[0], self.at[1] + self.fan[1])


def poses(battle: Battle) -> dict[ShipId, Pose]:
    """Of every ship that is on the map."""
    stacks: defaultdict[Spot, list[Ship]] = defaultdict(list)
    for ship in battle.ships.values():
        if ship.on_map:
            stacks[ship.at].append(ship)
    found = {}
    for spot, stack in stacks.items():
        at = battle.grid.point(spot)
        if len(stack) == 1:
            found[stack[0].id] = Pose(at, stack[0].facing)
        else:
            found.update(_fanned(at, stack))
    return found


def _fanned(at: Point, stack: list[Ship]) -> dict[ShipId, Pose]:
    longest, second = sorted(stack, key=lambda ship: -ship.length)[:2]
    hosted = longest.length >= second.length * HOST_RATIO
    fan = [ship for ship in stack if not (hosted and ship is longest)]
    shrink = max(0.6, 0.96 - 0.08 * len(fan))
    room = max(ship.length for ship in fan) * shrink
    fanned = {longest.id: Pose(at, longest.facing, company=len(stack))}
    for index, ship in enumerate(fan):
        if len(fan) <= 7:
            angle = 200 + 360 * index / len(fan)
            reach = max(room * 0.5 / math.sin(math.pi / max(len(fan), 2)), hosted * (room * 0.5 + 0.2))
        else:
            angle, reach = index * GOLDEN_ANGLE, room * 0.56 * math.sqrt(index + 0.5 + hosted * 2)
        fanned[ship.id] = Pose(at, ship.facing, along((0, 0), angle, reach), shrink, len(stack))
    return fanned


class Flight(NamedTuple):
    """A curve that leaves along the old facing and arrives along the new."""

    before: Pose
    after: Pose
    start: float
    seconds: float

    def pose(self, time: float) -> Pose:
        before, after = self.before, self.after
        share = ease((time - self.start) / self.seconds)
        if share >= 1:
            return after
        at, facing = before.at, before.facing + turn(before.facing, after.facing) * share
        if before.at != after.at:
            at = self.point(share)
            if self.forward:
                course = heading(self.point(share - 0.02), self.point(share + 0.02))
                facing = course + turn(course, before.facing) * (1 - clamp(share * 9))
                facing += turn(course, after.facing) * clamp(share * 9 - 8)
        fan = lerp_point(before.fan, after.fan, share)
        return Pose(at, facing, fan, lerp(before.shrink, after.shrink, share))

    @property
    def forward(self) -> bool:
        """False for a ship that drifts or is towed: it keeps its facing, and slides."""
        course = heading(self.before.at, self.after.at)
        return self.before.facing != self.after.facing or abs(turn(course, self.after.facing)) < 65

    def point(self, share: float) -> Point:
        a, d = self.before.at, self.after.at
        if not self.forward:
            return lerp_point(a, d, share)
        course, gap = heading(a, d), math.dist(a, d)
        # A ship that doubles back swings out to one side, so that its path has no cusp.
        leave, arrive = (max(-115, min(115, turn(course, end.facing))) for end in (self.before, self.after))
        b, c = (
            along(a, course + leave, min(gap * 0.42, 2.5)),
            along(d, course + arrive, -min(gap * 0.36, 2.5)),
        )
        rest = 1 - share
        wa, wb, wc, wd = rest**3, 3 * rest * rest * share, 3 * rest * share * share, share**3
        return (a[0] * wa + b[0] * wb + c[0] * wc + d[0] * wd, a[1] * wa + b[1] * wb + c[1] * wc + d[1] * wd)

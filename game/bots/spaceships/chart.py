"""Reading the terrain: what a move risks, the way round, and where the shooting is best."""

import math
from collections.abc import Iterator
from functools import cached_property

from game.bots.morale import caution
from game.bots.spaceships.helm import Station, plus
from game.engine.odds import chance
from game.physics.solids import solid_things, solids
from game.rules.common.cover import cover
from game.rules.spaceships import gunnery
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.damage import mean_collision
from game.rules.spaceships.ship import SECTIONS, SsShip
from game.rules.spaceships.tactical.vectors import ORIGIN
from game.rules.spaceships.terrain.hazards import hazard_check, hazard_on
from game.space.grid import Point, Spot, along

# The share of a ship that it will not stake on a field, if there is another way.
RASH = 0.08
# In ships. A solid is sure death, and no shot or station may outweigh it.
_AGROUND = 200
# How many turns, and how many hexes, it looks ahead.
_TURNS, _HEXES = 6, 10
# In hexes: how wide a berth it gives to what it goes round.
_BERTH = 0.6
# Against a modifier of 1: no line of fire at all, and each 45 degrees out of its way.
_BLIND, _OUT_OF_THE_WAY = 10, 0.6


class Chart:
    def __init__(self, view: SsBattle) -> None:
        self.view, self.solids = view, solids(view)
        # By ship and field: the chance of being hit, and the dDR to count on.
        self._odds: dict[tuple[str, str], tuple[float, int]] = {}

    @cached_property
    def _discs(self) -> list[tuple[Point, float]]:
        view, point = self.view, self.view.grid.point
        fields = [(point(spot), field.reach) for field in view.fields.values() for spot in field.spots]
        return [*fields, *((point(body.at), body.length) for body in solid_things(view)[0])]

    def has_terrain(self, spot: Spot, reach: float) -> bool:
        """A quick test, which spares a ship in open space all the rest."""
        here = self.view.grid.point(spot)
        return any(math.dist(here, middle) <= reach + radius for middle, radius in self._discs)

    def risk(self, ship: SsShip, start: Spot, end: Spot) -> float:
        """The share of a ship that a move can be expected to lose to fragments, as its temper weighs that."""
        view = self.view
        field = hazard_on(view, ship, start, end)
        if field is None:
            return 0
        if (ship.id, field.id) not in self._odds:
            dodge = gunnery.dodge_check(view, ship, None, "")
            hit = (1 - chance(hazard_check(view, ship, field))) * (1 - chance(dodge) if dodge else 1)
            # It may be facing any way by then.
            self._odds[ship.id, field.id] = hit, min(ship.armor_on(s) + ship.screen_on(s) for s in SECTIONS)
        mps = view.mps_at(view.grid.distance(start, end))
        damage = mean_collision(ship.hp, view.tables.fragment_hp[field.size], mps)
        hit, armor = self._odds[ship.id, field.id]
        return caution(ship) * hit * min(max(damage - armor, 0) / ship.hp, 1)

    def _loss(self, ship: SsShip, start: Spot, end: Spot) -> float:
        return _AGROUND if self.solids.across(start, end) else self.risk(ship, start, end)

    def peril(self, ship: SsShip, vector: Spot, shift: float) -> float:
        """What a vector risks, in ships: this turn, and in those to come if it then does its best."""
        at = plus(ship.at, vector)
        now, ahead = self._loss(ship, ship.at, at), plus(at, vector, _TURNS)
        fast = self.view.grid.distance(ORIGIN, vector) >= self.view.hazard_speed
        if not (self.solids.across(at, ahead) or (fast and self.risk(ship, at, ahead))):
            return now
        # It likes to have thrust to spare, since it may have to turn first; but a near miss beats a hit.
        easy = self._escape(ship, at, vector, 0.7 * shift)
        return now + (easy and easy / 4 + self._escape(ship, at, vector, shift))

    def _escape(self, ship: SsShip, at: Spot, vector: Spot, shift: float) -> float:
        """The least that it risks by braking or by swerving steadily."""
        grid, least = self.view.grid, math.inf
        heading, speed = grid.bearing(ORIGIN, vector), grid.distance(ORIGIN, vector)
        for off in (180, 90, -90, 135, -135):
            push = along(ORIGIN, heading + off, shift)
            # On hexes a burn is of whole hexes.
            burn = grid.spot(push) if shift >= 1 else grid.exact_spot(push)
            here, pace, later = at, vector, 0.0
            for turn in range(1, _TURNS + 1):
                if later >= least or (off == 180 and shift * turn >= speed):
                    break
                pace = plus(pace, burn)
                later += self._loss(ship, here, plus(here, pace)) / (1 + turn)
                here = plus(here, pace)
            if not (least := min(least, later)):
                break
        return least

    def way_round(self, ship: SsShip, station: Station) -> Station:
        """The station itself, or a place as far off on the nearest heading that is clear."""
        grid = self.view.grid
        gap, heading = grid.distance(ship.at, station.at), grid.bearing(ship.at, station.at)
        reach, here = min(gap, _HEXES), grid.point(ship.at)
        if gap < 1 or not self.has_terrain(ship.at, reach):
            return station

        def is_clear(off: float, fields: bool) -> bool:
            end = along(here, heading + off, reach)
            sides = (0, _BERTH, -_BERTH) if off else (0,)
            ends = [grid.exact_spot(along(end, heading + off + 90, side)) for side in sides]
            return not any(
                self.solids.across(ship.at, one) or (fields and self.risk(ship, ship.at, one) > RASH)
                for one in ends
            )

        # It keeps to the side that it is already making for.
        drift = math.sin(math.radians(grid.bearing(ORIGIN, ship.vector) - heading))
        side = -1 if ship.vector != ORIGIN and drift < 0 else 1
        # A field that would take it far out of its way is crossed instead, slowly.
        for fields, widest in ((True, 60), (False, 120)):
            for off in _fan(15 * side, widest):
                if is_clear(off, fields):
                    to = grid.exact_spot(along(here, heading + off, gap))
                    return station._replace(at=to) if off else station
        return station

    def vantage(self, ship: SsShip, foe: SsShip, mark: Spot, bearing: float, reach: float) -> Spot:
        """A place round `mark`, near a bearing, with a line of fire and the better of the cover."""
        view, grid = self.view, self.view.grid

        def post(off: float) -> Spot:
            return grid.exact_spot(along(grid.point(mark), bearing + off, reach))

        if not self.has_terrain(mark, reach):
            return post(0)
        there = foe.but(at=mark)

        def flaw(off: float) -> float:
            here = ship.but(at=post(off))
            if self.solids.at(here.at, _BERTH) or self.solids.across(here.at, mark, into=False):
                return _BLIND + abs(off) / 45
            edge = cover(view, here, there).value - cover(view, there, here).value * foe.armed
            return abs(off) / 45 * _OUT_OF_THE_WAY - edge

        return post(min(_fan(45, 180), key=flaw))


def _fan(step: int, widest: int) -> Iterator[int]:
    yield 0
    for times in range(1, widest // abs(step) + 1):
        yield step * times
        yield -step * times

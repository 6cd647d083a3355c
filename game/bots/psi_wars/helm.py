"""Where to fly."""

from collections.abc import Callable
from functools import partial

from game.engine.odds import chance
from game.rules.psi_wars import piloting
from game.rules.psi_wars.battle import BANDS, EXTREME, PsiBattle
from game.rules.psi_wars.gunnery import reach_at
from game.rules.psi_wars.ship import PsiShip
from game.space.grid import Spot

# A certain wipeout is worth a detour of this many hexes.
_DREAD = 8
# Any nearer gains nothing, and crowds the map. A big foe is given a band more.
_DOGFIGHT = 2
_WIDEST_SEARCH = 6


def fighting_band(ship: PsiShip, foe: PsiShip) -> int:
    """A fighter gets close. A larger ship stands off as far as half of its guns allow."""
    bands = sorted(
        max((band for band in range(len(BANDS)) if reach_at(gun, band) == "in range"), default=0)
        for gun in ship.weapons
        if gun.shots and ship.works(gun.name)
    )
    if ship.kind == "fighter":
        return min(bands[0], _DOGFIGHT + (foe.kind != "fighter"))
    return min(bands[(len(bands) - 1) // 2], EXTREME + 1)


def approach(view: PsiBattle, ship: PsiShip, foe: PsiShip) -> Spot:
    """Toward its fighting band, and round any rocks that are not worth the risk."""
    excess = view.steps_apart(ship.at, foe.at) - fighting_band(ship, foe)
    shift = min(excess, piloting.shifts(view, ship, foe).closer)
    straight = piloting.shifted(view, ship, foe, -shift) if shift > 0 else _circling(view, ship, foe)
    if not terrain_risk(view, ship, straight):
        return straight
    gap = view.grid.distance(straight, foe.at)
    return best_spot(view, ship, foe, lambda spot: abs(view.grid.distance(spot, foe.at) - gap))[1]


def _circling(view: PsiBattle, ship: PsiShip, foe: PsiShip) -> Spot:
    """A small ship that has its range keeps flying round its foe, always the same way."""
    if ship.kind == "capital":
        return ship.at
    grid, steps = view.grid, view.steps_apart(ship.at, foe.at)
    bearing = grid.bearing(ship.at, foe.at)
    for turn, distance in ((75, 2), (80, 1), (60, 1)):
        spot = grid.ahead(ship.at, bearing + turn, distance)
        if view.steps_apart(spot, foe.at) == steps and not piloting.flight_problem(view, ship, foe, spot):
            return spot
    return ship.at


def best_spot(
    view: PsiBattle, ship: PsiShip, foe: PsiShip | None, cost: Callable[[Spot], float]
) -> tuple[float, Spot]:
    """The legal spot of least cost, in hexes, counting the terrain on the way."""
    reach = piloting.reach(view, ship, foe)
    costs = {spot: cost(spot) for spot in view.grid.around(ship.at, min(reach, _WIDEST_SEARCH))}
    best = (float("inf"), ship.at)
    for spot in sorted(costs, key=costs.__getitem__):
        if costs[spot] >= best[0]:
            break
        if not piloting.flight_problem(view, ship, foe, spot):
            # Never so much that it would rather wait for ever than cross.
            total = costs[spot] + min(_DREAD * terrain_risk(view, ship, spot), reach - 0.6)
            if total < best[0]:
                best = (total, spot)
    return best


def lucky_spot(view: PsiBattle, ship: PsiShip, foe: PsiShip) -> Spot | None:
    """A spot that it can fly to now, and there use a lucky break on the map."""
    reach = piloting.reach(view, ship, foe)
    for lucky in view.lucky_breaks:
        if (at := lucky.at) and view.grid.within(ship.at, at, reach + lucky.radius):
            spot = best_spot(view, ship, foe, partial(view.grid.distance, at))[1]
            if piloting.lucky_break_for(view, ship, spot):
                return spot
    return None


def terrain_risk(view: PsiBattle, ship: PsiShip, to: Spot) -> float:
    field = piloting.terrain_on(view, ship, ship.at, to) if view.fields else None
    return 1 - chance(piloting.terrain_check(view, ship, field)) if field else 0

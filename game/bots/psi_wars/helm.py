"""Where to fly."""

from collections.abc import Callable, Sequence
from functools import partial

from game.bots.ground import Ground, Threat
from game.bots.morale import caution
from game.bots.psi_wars.gunner import Gunner
from game.engine.odds import chance
from game.rules.common.cover import short_of_solids
from game.rules.common.hugging import hugs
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
# In hexes of detour: ending inside a hull that it has let go of.
_BURIED = 6
# Fire that takes this share of a ship in a turn is as bad as any.
_DEADLY = 0.1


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


def approach(gunner: Gunner, ship: PsiShip, foe: PsiShip) -> Spot:
    """Toward its fighting band with a clear line of fire, and round any rocks that are not worth the risk."""
    view, ground = gunner.view, gunner.ground
    excess = view.steps_apart(ship.at, foe.at) - fighting_band(ship, foe)
    shift = min(excess, piloting.shifts(view, ship, foe).closer)
    straight = piloting.shifted(view, ship, foe, -shift) if shift > 0 else _circling(view, ship, foe)
    if ground.bare and not terrain_risk(view, ship, straight):
        return straight
    gap = view.grid.distance(straight, foe.at)
    if ground.bare:
        return best_spot(gunner, ship, foe, lambda spot: abs(view.grid.distance(spot, foe.at) - gap))[1]
    now = view.grid.distance(ship.at, foe.at)
    if shift > 0:
        # The straight move may have been cut short by a solid.
        gap = max(now - shift * view.settings.band_depth, 1)
    route = ground.route(ship.at, foe.at)
    # A ship that cannot fire next has no use for a line of fire.
    hides = bool(ship.shaken) and shift <= 0
    exposed = exposure(gunner, ship, None if hides else foe, now - gap)
    risks = terrain_risk(view, ship, straight) or exposed(straight) or _obstacles(ground, ship, straight)
    if not risks and route.sees(ship.at) and route.sees(straight):
        return straight

    def cost(spot: Spot) -> float:
        # Leaning toward the straight move keeps it circling.
        lean = 0.05 * view.grid.distance(spot, straight)
        return lean + (abs(view.grid.distance(spot, foe.at) - gap) if hides else route.cost(spot, gap))

    return best_spot(gunner, ship, foe, cost, exposed, (straight, route.next))[1]


def exposure(gunner: Gunner, ship: PsiShip, prey: PsiShip | None, progress: float) -> Callable[[Spot], float]:
    view, threats = gunner.view, []
    for foe in gunner.candidates(ship) if gunner.ground.shelters else ():
        # It will have come a band nearer before it fires.
        band = max(view.band(ship, foe) - 1 - bool(foe.speed), 0)
        if worth := gunner.volley(foe, ship, gunner.pose(foe, ship)._replace(all_out="no"), band).worth:
            threats.append(Threat(foe, float("inf"), min(worth / _DEADLY, 1)))
    return gunner.ground.exposure(ship, threats, prey, progress)


def run_at(gunner: Gunner, ship: PsiShip, host: PsiShip) -> Spot:
    """As near to a hull as it can get, to hug it."""
    view, ground = gunner.view, gunner.ground
    if hugs(ship, host):
        return ship.at
    gap = host.length / 2 + ship.length
    route = ground.route(ship.at, host.at)
    run = min(piloting.reach(view, ship, host), max(view.grid.distance(ship.at, host.at) - gap, 0))
    straight = short_of_solids(view, ship.at, view.grid.toward(ship.at, host.at, run))
    return best_spot(gunner, ship, host, partial(route.cost, standoff=gap), marks=(straight,))[1]


def _obstacles(ground: Ground, ship: PsiShip, spot: Spot) -> float:
    return 0 if ground.bare else ground.traffic(ship, spot) + _BURIED * ground.buried(spot)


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
    gunner: Gunner,
    ship: PsiShip,
    foe: PsiShip | None,
    cost: Callable[[Spot], float],
    exposed: Callable[[Spot], float] = lambda spot: 0,
    marks: Sequence[Spot] = (),
) -> tuple[float, Spot]:
    """The legal spot of least cost, in hexes, counting the terrain. It also tries steering for `marks`."""
    view, ground = gunner.view, gunner.ground
    reach = piloting.reach(view, ship, foe)
    spots = view.grid.around(ship.at, min(reach, _WIDEST_SEARCH))
    costs = {spot: cost(spot) for spot in (*spots, *(view.grid.toward(ship.at, m, reach) for m in marks))}
    best = (float("inf"), ship.at)
    for spot in sorted(costs, key=costs.__getitem__):
        if costs[spot] >= best[0]:
            break
        if not piloting.flight_problem(view, ship, foe, spot):
            # Never so much that it would rather wait for ever than cross.
            fears = min(_DREAD * caution(ship) * terrain_risk(view, ship, spot) + exposed(spot), reach - 0.6)
            total = costs[spot] + fears + _obstacles(ground, ship, spot)
            if total < best[0]:
                best = (total, spot)
    return best


def lucky_spot(gunner: Gunner, ship: PsiShip, foe: PsiShip) -> Spot | None:
    """A spot that it can fly to now, and there use a lucky break on the map."""
    view = gunner.view
    reach = piloting.reach(view, ship, foe)
    for lucky in view.lucky_breaks:
        if (at := lucky.at) and view.grid.within(ship.at, at, reach + lucky.radius):
            spot = best_spot(gunner, ship, foe, partial(view.grid.distance, at))[1]
            if piloting.lucky_break_for(view, ship, spot):
                return spot
    return None


def terrain_risk(view: PsiBattle, ship: PsiShip, to: Spot) -> float:
    field = piloting.terrain_on(view, ship, ship.at, to) if view.fields else None
    return 1 - chance(piloting.terrain_check(view, ship, field)) if field else 0

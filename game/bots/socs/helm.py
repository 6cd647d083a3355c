"""Where to fly. Moves are sealed and made together, so it steers for where a foe will be."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from game.bots.aims import Aims
from game.bots.ground import Ground, Threat
from game.bots.morale import caution
from game.bots.socs.worth import guns_of, hit_worth
from game.engine.odds import chance
from game.engine.ship import ShipId
from game.rules.common.cover import short_of_solids
from game.rules.socs.battle import SocsBattle
from game.rules.socs.gunnery import weapon_range
from game.rules.socs.piloting import hazard_check, hazard_on, move_problem
from game.rules.socs.ship import SocsShip
from game.space.grid import Spot

# These are priced in hexes of detour: a sure hazard hit, standing still, and a spot that a foe may want too.
_DREAD = 9
_IDLING = 0.8
_CONTESTED = 1.5
# And ending inside a hull that it has let go of.
_BURIED = 6
# Spots farther off than this are tried only on the straight line.
_SEARCH = 6


class Helm:
    def __init__(self, view: SocsBattle, aims: Aims, side: str) -> None:
        self.view = view
        self.aims = aims
        self.ground = Ground(view, {s.id for s in view.ships.values() if s.side == side and s.reach})
        self._taken: set[Spot] = set()
        for ship in view.ships.values():
            if ship.on_map and (ship.side != side or not ship.reach):
                self.claim(ship, ship.at)

    def claim(self, ship: SocsShip, spot: Spot) -> None:
        """Keep the ships that are ordered later off a spot."""
        self._taken.update(self.view.grid.around(_cell(spot), 0 if ship.solid else (ship.length - 0.4) // 2))
        if not (ship.perch and spot == ship.at):
            self.ground.book(ship, spot)

    def attackers(self, ship: SocsShip) -> list[SocsShip]:
        """The nearest foes, and any others that have fired at it."""
        ids = dict.fromkeys([*self.aims.nearest_foes(ship), *self._fired_on[ship.id]])
        return [self.view.ships[id] for id in ids]

    @cached_property
    def _fired_on(self) -> dict[ShipId, list[ShipId]]:
        found = defaultdict(list)
        for foe in self.aims.foes:
            for id in self.view.ships[foe.id].fired_at:
                found[id].append(foe.id)
        return found

    def expected(self, ship: SocsShip, foe: SocsShip) -> Spot:
        """Where a foe is likely to end this turn's move."""
        if foe.perch:
            return foe.at
        spot = self._bound_for(ship, foe)
        return short_of_solids(self.view, foe.at, spot) if self.ground.solids else spot

    def _bound_for(self, ship: SocsShip, foe: SocsShip) -> Spot:
        grid = self.view.grid
        errand = self.aims.errand(foe)
        if errand and errand.at:
            return grid.toward(foe.at, errand.at, foe.reach)
        if ship.quarry == foe.id:
            return self._banking(foe)
        if self._is_coming(ship, foe):
            return grid.toward(foe.at, ship.at, min(foe.reach, max(self.view.gap(ship, foe) - 1, 0) / 2))
        if foe.came_from is None:
            return foe.at
        onward = (2 * foe.at[0] - foe.came_from[0], 2 * foe.at[1] - foe.came_from[1])
        return grid.toward(foe.at, grid.spot(grid.point(onward)), foe.reach)

    def approach(self, ship: SocsShip, foe: SocsShip) -> Spot:
        """Bring a foe under its guns."""
        view = self.view
        # A chaser's plot counts only if it loses the tail, and then it should be well clear.
        standoff = 2.0 if ship.quarry == foe.id else 1.0
        if ship.outclasses(foe) or ship.rank >= 3:
            ranges = [weapon_range(view, gun) for gun in ship.weapons if not ship.state(gun.name).dead]
            reach = min(ranges, default=0)
            bears = view.gap(ship, foe) <= reach and not self.ground.blocked(ship.at, foe.at)
            if bears and (view.locked(ship, foe) or foe.came_from is None):
                return ship.at
            standoff = max(reach - 1, 1)
        if foe.solid or view.settings.solid_hulls:
            standoff = max(
                standoff, min((ship.length + foe.length) / 2 + 0.6, view.settings.short_range - 0.5)
            )
        return self.make_for(ship, self.expected(ship, foe), standoff, foe)

    def make_for(self, ship: SocsShip, goal: Spot, standoff: float = 0, prey: SocsShip | None = None) -> Spot:
        grid = self.view.grid
        run = min(ship.reach, max(grid.distance(ship.at, goal) - standoff, 0))
        straight = grid.toward(ship.at, goal, run)
        if not self.ground.solids:
            return self._best_spot(
                ship, lambda s: abs(grid.distance(s, goal) - standoff), straight, goal, prey
            )
        route = self.ground.route(ship.at, goal)
        corner = None if route.sees(ship.at) else grid.toward(ship.at, route.next, ship.reach)
        return self._best_spot(ship, partial(route.cost, standoff=standoff), corner or straight, goal, prey)

    def bank(self, ship: SocsShip) -> Spot:
        """Run ahead of a chaser in a wide circle, which keeps the fight where it is."""
        return self.make_for(ship, self._banking(ship))

    def flee(self, ship: SocsShip, foes: Sequence[SocsShip]) -> Spot:
        grid = self.view.grid

        def room(spot: Spot) -> float:
            return min(grid.distance(spot, foe.at) for foe in foes)

        nearest = min(foes, key=lambda foe: self.view.gap(ship, foe))
        away = grid.ahead(ship.at, grid.bearing(nearest.at, ship.at), ship.reach)
        most = room(ship.at) + ship.reach
        return self._best_spot(ship, lambda spot: most - room(spot), grid.toward(ship.at, away, ship.reach))

    def _banking(self, ship: SocsShip) -> Spot:
        return self.view.grid.ahead(ship.at, ship.facing + 60, min(ship.reach, 3))

    def _is_coming(self, ship: SocsShip, foe: SocsShip) -> bool:
        if not (foe.reach and foe.armed) or ship.quarry == foe.id or self.aims.errand(foe):
            return False
        gap = self.view.gap(ship, foe)
        closed = foe.came_from is not None and gap < self.view.grid.distance(ship.at, foe.came_from)
        return closed or self.view.turn == 1 or self.view.in_short_range(ship, foe)

    def _best_spot(
        self,
        ship: SocsShip,
        cost: Callable[[Spot], float],
        straight: Spot,
        goal: Spot | None = None,
        prey: SocsShip | None = None,
    ) -> Spot:
        """The cheapest spot in reach. Risks add to its price, and are weighed only where that matters."""
        view, grid = self.view, self.view.grid
        foes = [view.ships[id] for id in self.aims.nearest_foes(ship)]
        rivals = [foe for foe in foes if grid.within(ship.at, foe.at, ship.reach + foe.reach)]
        rivals = [foe for foe in rivals if self._is_coming(ship, foe)]
        bound = [self.expected(ship, foe) for foe in foes if self.aims.errand(foe)]
        ground = self.ground
        threats = self._threats(ship) if ground.shelters else ()
        progress = cost(ship.at) - cost(straight) if threats else 0
        exposure = ground.exposure(ship, threats, prey, min(progress, ship.reach))
        for foe in foes if view.settings.solid_hulls else ():
            if not foe.perch:
                ground.book(foe, self.expected(ship, foe))

        def risk(spot: Spot) -> float:
            crowded = _cell(spot) in self._taken
            if crowded and spot != ship.at:
                return float("inf")
            # Two ships that each keep to their own half of the space between them never meet.
            flown = grid.distance(ship.at, spot)
            contested = any(grid.within(foe.at, spot, min(flown + 0.5, foe.reach)) for foe in rivals)
            contested = contested or any(grid.within(spot, other, 0.9) for other in bound)
            price = self._dread(ship, spot, goal) + _CONTESTED * (contested + crowded)
            if ground.bare:
                return price
            return price + exposure(spot) + ground.traffic(ship, spot) + _BURIED * ground.buried(spot)

        direct = straight != ship.at and not (goal and ground.blocked(ship.at, goal))
        if direct and not risk(straight) and not move_problem(view, ship, straight):
            return straight
        spots = (straight, *grid.around(ship.at, min(ship.reach, _SEARCH)))
        prices = {spot: cost(spot) + _IDLING * (spot == ship.at and spot != goal) for spot in spots}
        best, least = ship.at, float("inf")
        for spot in sorted(prices, key=prices.__getitem__):
            if prices[spot] >= least:
                break
            if (total := prices[spot] + risk(spot)) < least and not move_problem(view, ship, spot):
                best, least = spot, total
        return best

    def _threats(self, ship: SocsShip) -> list[Threat]:
        view, threats = self.view, []
        for foe in self.attackers(ship):
            reach = worth = 0.0
            for gun in guns_of(view, foe):
                harm = hit_worth(view, foe, gun, view.universe.rung(gun.firepower), ship)
                if harm and not foe.state(gun.name).dead:
                    reach, worth = max(reach, weapon_range(view, gun)), worth + harm
            if worth and view.grid.within(ship.at, foe.at, ship.reach + foe.reach + reach):
                threats.append(Threat(foe.but(at=self.expected(ship, foe)), reach, min(2 * worth, 1)))
        return threats

    def _dread(self, ship: SocsShip, spot: Spot, goal: Spot | None) -> float:
        """The price of the hazards on this move and on the next."""
        view = self.view
        if not view.fields:
            return 0
        onward = view.grid.toward(spot, goal, ship.reach) if goal else spot
        fields = (hazard_on(view, ship, ship.at, spot), hazard_on(view, ship, spot, onward))
        now, then = (1 - chance(hazard_check(view, ship, field)) if field else 0 for field in fields)
        # Below a full move's worth, so that a field with no way round is flown through in the end.
        return min(_DREAD * caution(ship) * (now + 0.7 * then), ship.reach - 0.5) if now or then else 0


def _cell(spot: Spot) -> Spot:
    return (round(spot[0]), round(spot[1]))

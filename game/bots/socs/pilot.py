"""Picking maneuvers, and where to fly."""

from collections import defaultdict
from collections.abc import Callable

from game.bots.aims import Aims
from game.bots.socs.worth import hit_worth
from game.engine.odds import chance
from game.engine.ship import ShipId
from game.rules.socs.battle import FLY_STRAIGHT, ManeuverOrder, SocsBattle
from game.rules.socs.gunnery import weapon_range
from game.rules.socs.maneuver_options import chase_odds, reversal_odds
from game.rules.socs.piloting import hazard_check, hazard_on, maneuver_problem, move_problem, way_into_danger
from game.rules.socs.ship import SocsShip
from game.space.grid import Spot

_FOES_WEIGHED = 5
# A sure hazard hit is worth a detour of this many hexes.
_DREAD = 9


class Pilot:
    def __init__(self, view: SocsBattle, side: str) -> None:
        self.view = view
        self.aims = Aims(view, side)
        self._chasers: dict[ShipId, list[SocsShip]] = defaultdict(list)
        self._hunted: dict[ShipId, int] = defaultdict(int)
        self._taken: set[Spot] = set()
        for ship in view.ships.values():
            if ship.quarry:
                self._chasers[ship.quarry].append(ship)
            if ship.on_map and (ship.side != side or not ship.reach):
                self._taken.add(self._cell(ship.at))

    def order(self, ship: SocsShip) -> ManeuverOrder:
        if not ship.reach and not ship.can_maneuver:
            return FLY_STRAIGHT
        errand = self.aims.errand(ship)
        runs = (errand is not None and errand.kind != "reach") or not (ship.armed or errand)
        if (
            runs
            and (errand is None or errand.kind == "escape")
            and self._legal(ship, ManeuverOrder(maneuver="withdraw"))
        ):
            return ManeuverOrder(maneuver="withdraw")
        prey = None if runs or errand else self._prey(ship)
        if errand and errand.at:
            to = self._make_for(ship, errand.at, 0)
        else:
            to = self._flee(ship) if runs else self.approach(ship, prey) if prey else ship.at
        order = next(
            (one for one in self._ideas(ship, prey, to) if self._legal(ship, one)), ManeuverOrder(to=to)
        )
        if order.maneuver == "follow-the-leader":
            order = order.but(to=way_into_danger(self.view, ship, to))
        self._taken.add(self._cell(order.to or ship.at))
        return order

    def approach(self, ship: SocsShip, foe: SocsShip) -> Spot:
        """Where to fly to bring a foe under its guns."""
        if ship.quarry == foe.id or (ship.hidden and self.view.in_short_range(ship, foe)):
            return ship.at
        ranges = [
            weapon_range(self.view, weapon) for weapon in ship.weapons if not ship.state(weapon.name).dead
        ]
        standoff = max(min(ranges, default=0) - 1, 1) if ship.outclasses(foe) or ship.rank >= 3 else 1.5
        if self.view.gap(ship, foe) <= standoff and ship.rank >= 3:
            return ship.at
        # Meet a foe that is coming this way halfway, rather than swap places with it.
        closing = (
            foe.came_from
            and foe.armed
            and self.view.gap(ship, foe) < self.view.grid.distance(ship.at, foe.came_from)
        )
        if closing and ship.rank >= 3:
            standoff = max(standoff, (self.view.gap(ship, foe) + standoff) / 2)
        return self._make_for(ship, foe.at, standoff)

    def _ideas(self, ship: SocsShip, prey: SocsShip | None, to: Spot) -> list[ManeuverOrder]:
        """Maneuvers worth trying, best first."""
        ideas = []
        chasers = sorted(self._chasers[ship.id], key=lambda chaser: -chaser.position)
        if chasers and chasers[0].position > ship.position and ship.can_maneuver:
            ideas += self._escapes(ship, chasers, to)
        aim = sum(w.sustained for w in ship.weapons if w.sustained and ship.gunner(w) is not ship.pilot)
        if prey and aim < 2 and not ship.hidden:
            near = self.view.grid.within(to, prey.at, self.view.settings.short_range + prey.reach / 2)
            ideas += [ManeuverOrder(maneuver="offensive", foe=prey.id, to=to)] if near else []
        return ideas

    def _escapes(self, ship: SocsShip, chasers: list[SocsShip], to: Spot) -> list[ManeuverOrder]:
        view, chaser = self.view, chasers[0]
        ideas = []
        if view.fields and ship.rank < 3:
            gains = {penalty: self._worth_of_chase(ship, chaser, penalty) for penalty in range(0, -9, -1)}
            penalty = max(gains, key=gains.__getitem__)
            if gains[penalty] > 0.2:
                ideas.append(ManeuverOrder(maneuver="follow-the-leader", modifier=penalty, to=to))
        if not ship.armed:
            ideas += [ManeuverOrder(maneuver="totally defensive", to=to)] if len(chasers) > 1 else []
        elif not ship.outclasses(chaser) and chaser.position > 1:
            results = reversal_odds(view, ship, chaser).items()
            wins = sum(p for result, p in results if result.winner == "defender")
            if wins > 0.5 and sum(p for result, p in results if result.twist == "collision") < 0.05:
                ideas.append(ManeuverOrder(maneuver="reversal", foe=chaser.id, to=to))
        # With turrets that bear, shooting back beats jinking.
        if not any(weapon.mount == "turret" and weapon.sustained for weapon in ship.weapons):
            ideas.append(ManeuverOrder(maneuver="defensive", foe=chaser.id, to=to))
        return ideas

    def _worth_of_chase(self, ship: SocsShip, chaser: SocsShip, penalty: int) -> float:
        results = chase_odds(self.view, ship, chaser, penalty)
        return results.get("It loses you", 0) + 2 * results["It crashes"] - 5 * results["You crash"]

    def _prey(self, ship: SocsShip) -> SocsShip | None:
        view = self.view
        if ship.quarry and view.ships[ship.quarry].condition == "working":
            return view.ships[ship.quarry]

        def appeal(foe: SocsShip) -> float:
            rungs = [(weapon, view.universe.rung(weapon.firepower)) for weapon in ship.weapons]
            worth = min(sum(hit_worth(view, ship, weapon, rung, foe) for weapon, rung in rungs), 1) + 0.1
            worth *= 2.5 if foe.id in self.aims.prizes else 1 if foe.armed else 0.3
            worth *= 2 if foe.id in ship.fired_at else 1
            worth *= 0.3 if foe.quarry == ship.id else 1.5 if foe.quarry else 1
            crowd = 1 if foe.screens else 1 + self._hunted[foe.id] / 2
            return worth / (view.gap(ship, foe) + 4) / crowd

        prey = max(
            (view.ships[id] for id in self.aims.nearest_foes(ship, _FOES_WEIGHED)), key=appeal, default=None
        )
        if prey:
            self._hunted[prey.id] += 1
        return prey

    def _make_for(self, ship: SocsShip, goal: Spot, standoff: float) -> Spot:
        grid = self.view.grid
        straight = grid.toward(
            ship.at, goal, min(ship.reach, max(grid.distance(ship.at, goal) - standoff, 0))
        )
        if straight != ship.at and self._is_clear(ship, straight):
            return straight
        return self._best_spot(ship, lambda spot: abs(grid.distance(spot, goal) - standoff), straight)

    def _flee(self, ship: SocsShip) -> Spot:
        foes = [self.view.ships[id].at for id in self.aims.nearest_foes(ship, _FOES_WEIGHED)]
        distance = self.view.grid.distance
        return self._best_spot(
            ship, lambda spot: -min((distance(spot, foe) for foe in foes), default=0), ship.at
        )

    def _best_spot(self, ship: SocsShip, cost: Callable[[Spot], float], straight: Spot) -> Spot:
        """The cheapest spot in reach. Hazards add to its price, and are swept only where that matters."""
        view = self.view
        # Standing still looks dead, and never gets round a field.
        spots = {
            spot: cost(spot) + (0.8 if spot == ship.at else 0)
            for spot in (straight, *view.grid.around(ship.at, min(ship.reach, 8)))
        }
        best, least = ship.at, float("inf")
        for spot in sorted(spots, key=spots.__getitem__):
            if spots[spot] >= least:
                break
            if (spot != ship.at and self._cell(spot) in self._taken) or move_problem(view, ship, spot):
                continue
            field = hazard_on(view, ship, ship.at, spot)
            total = spots[spot] + (
                min(_DREAD * (1 - chance(hazard_check(view, ship, field))), ship.reach - 0.5) if field else 0
            )
            if total < least:
                best, least = spot, total
        return best

    def _is_clear(self, ship: SocsShip, spot: Spot) -> bool:
        view = self.view
        return not (
            self._cell(spot) in self._taken
            or move_problem(view, ship, spot)
            or hazard_on(view, ship, ship.at, spot)
        )

    def _legal(self, ship: SocsShip, order: ManeuverOrder) -> bool:
        return maneuver_problem(self.view, ship, order) is None

    @staticmethod
    def _cell(spot: Spot) -> Spot:
        return (round(spot[0]), round(spot[1]))

"""What each ship of a slot does with its move: follow its leader, run an errand, flee or fight."""

from collections.abc import Callable
from functools import partial

from game.bots.psi_wars import helm
from game.bots.psi_wars.duel import Duel, Plan, dares
from game.bots.psi_wars.gunner import Gunner
from game.rules.psi_wars import piloting
from game.rules.psi_wars.battle import MoveOrder
from game.rules.psi_wars.ship import PsiShip
from game.space.grid import Spot

# What a runner makes of a Stunt to shake off a foe with the advantage, where flying on is worth nothing.
_SHAKING_OFF: dict[piloting.StuntResult, float] = {"won": 1, "matched": 1, "close call": -1, "wreck": -10}


class Pilot:
    def __init__(self, gunner: Gunner) -> None:
        self.view, self.gunner, self.aims = gunner.view, gunner, gunner.aims
        self._lead: MoveOrder | None = None

    def order(self, ship: PsiShip) -> MoveOrder:
        if not ship.speed:
            return MoveOrder(maneuver="stop")
        if self.gunner.lies_in_wait(ship):
            return MoveOrder()
        errand = self.aims.errand(ship)
        if errand and errand.at:
            return self._run(ship, partial(self.view.grid.distance, errand.at))
        if errand or not ship.armed:
            return self._flee(ship, leaves=errand is None or errand.kind == "escape")
        if ship.majors:
            return self._fight(ship)
        order = self._as_wingman(ship) or self._fight(ship)
        self._lead = self._lead or order
        return order

    def _as_wingman(self, ship: PsiShip) -> MoveOrder | None:
        """A minor ship does as its leader does, from its own place."""
        order = self._lead
        if order is None or order.foe is None:
            return None
        if order.maneuver != "stop":
            order = order.but(to=helm.approach(self.view, ship, self.view.ships[order.foe]))
        return None if piloting.move_problem(self.view, ship, order) else order

    def _fight(self, ship: PsiShip) -> MoveOrder:
        def appeal(foe: PsiShip) -> float:
            held = 2 if foe.id in ship.advantage else 1.3 if foe.id == ship.opponent else 1
            peer = 1.5 if foe.rank == ship.rank else 1
            return self.aims.priority(foe) * held * peer / (self.view.grid.distance(ship.at, foe.at) + 6)

        foe = max(self.gunner.candidates(ship), key=appeal, default=None)
        return Duel(self.gunner, ship, foe).order() if foe else MoveOrder()

    def _flee(self, ship: PsiShip, *, leaves: bool) -> MoveOrder:
        leave = MoveOrder(maneuver="withdraw")
        if leaves and not piloting.move_problem(self.view, ship, leave):
            return leave
        foes, distance = self.gunner.candidates(ship), self.view.grid.distance
        return self._run(ship, lambda spot: -min((distance(spot, foe.at) for foe in foes), default=0))

    def _run(self, ship: PsiShip, cost: Callable[[Spot], float]) -> MoveOrder:
        """Get somewhere, naming whichever opponent lets it fly farthest that way."""
        view, foes = self.view, self.gunner.candidates(ship)

        def crowded(spot: Spot) -> float:
            return cost(spot) + any(
                view.grid.within(spot, foe.at, (ship.length + foe.length) / 2) for foe in foes
            )

        routes = [
            (*helm.best_spot(view, ship, foe, crowded), foe.id if foe else None) for foe in (None, *foes)
        ]
        _, to, named = min(routes, key=lambda route: route[0])
        fights = ship.armed and not ship.shaken
        plans = [Plan(0, MoveOrder(foe=named, to=to, plotted=True, all_out="no" if fights else "defend"))]
        for foe in foes:
            if view.advantaged(foe, ship) and not piloting.flight_problem(view, ship, foe, to):
                dare = MoveOrder(maneuver="stunt", foe=foe.id, to=to, plotted=True, all_out="evasive")
                plans += dares(view, ship, foe, dare, _SHAKING_OFF)
        return max(plans, key=lambda plan: plan.value).order

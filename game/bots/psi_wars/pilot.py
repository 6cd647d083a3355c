"""What each ship of a slot does with its move: follow its leader, run an errand, flee or fight."""

from collections.abc import Callable, Sequence

from game.bots.ground import may_hug, perch_on
from game.bots.morale import Morale, caution
from game.bots.psi_wars import helm
from game.bots.psi_wars.duel import Duel, Plan, dares
from game.bots.psi_wars.gunner import Gunner
from game.engine.orders import has_person
from game.rules.psi_wars import piloting
from game.rules.psi_wars.battle import BEYOND_REMOTE, MoveOrder
from game.rules.psi_wars.ship import PsiShip
from game.space.grid import Spot

# What a runner makes of a Stunt to shake off a foe with the advantage, where flying on is worth nothing.
_SHAKING_OFF: dict[piloting.StuntResult, float] = {"won": 1, "matched": 1, "close call": -1, "wreck": -10}
# How much better than open space a hull must be, as a share of the plan's worth and at the least.
_HUG_GAIN, _LEAST_GAIN = 0.05, 1e-4
# It goes this many moves out of its way for a hull.
_HUG_MOVES = 2
# How much more it wants a foe that is all but a hulk, so that a side finishes what it has begun.
_FOCUS = 0.5


class Pilot:
    def __init__(self, gunner: Gunner) -> None:
        self.view, self.gunner, self.aims = gunner.view, gunner, gunner.aims
        self.ground = gunner.ground
        self.morale = Morale(self.view, gunner.side)
        self._lead: MoveOrder | None = None
        self._lead_temper = ""
        # The hull that the leader is making for.
        self._lead_host: PsiShip | None = None

    def order(self, ship: PsiShip) -> MoveOrder:
        order = self._order(ship)
        if self.view.settings.solid_hulls:
            self.ground.book(ship, order.to or ship.at)
            # A sidestep would take it off the course that it has found clear.
            return order.but(plotted=True) if order.to else order
        return order

    def why_run(self, ship: PsiShip) -> str | None:
        """Why a ship with no errand runs. A beaten one that would only be shot in the back fights on."""
        if not ship.armed:
            return f"{ship.name} has nothing to fight with."
        beaten = self.morale.beaten(ship)
        near = (foe for foe in self.gunner.candidates(ship) if self.view.band(ship, foe) < BEYOND_REMOTE)
        return None if beaten and any(foe.armed and foe.speed > ship.speed for foe in near) else beaten

    def _order(self, ship: PsiShip) -> MoveOrder:
        if not ship.speed:
            return MoveOrder(maneuver="stop")
        if self.gunner.lies_in_wait(ship):
            return MoveOrder()
        errand = self.aims.errand(ship)
        if errand and errand.at:
            return self._make_for(ship, errand.at)
        if errand:
            return self._flee(ship, leaves=errand.kind == "escape")
        if self.why_run(ship):
            return self._flee(ship, leaves=True).but(runs=not has_person(self.view, ship))
        if self.morale.beaten(ship) and self.morale.hopeless(ship):
            return MoveOrder(maneuver="surrender")
        if ship.majors:
            return self._fight(ship)[0]
        if order := self._as_wingman(ship):
            return order
        order, host = self._fight(ship)
        if self._lead is None:
            self._lead, self._lead_host, self._lead_temper = order, host, ship.temper
        return order

    def _as_wingman(self, ship: PsiShip) -> MoveOrder | None:
        """A minor ship does as a leader of its own temper does, from its own place."""
        order = self._lead
        if order is None or order.foe is None or ship.temper != self._lead_temper:
            return None
        foe, host = self.view.ships[order.foe], self._lead_host
        if order.maneuver != "stop":
            to = helm.run_at(self.gunner, ship, host) if host else helm.approach(self.gunner, ship, foe)
            order = order.but(to=to)
        if host:
            order = self._hugging(ship, order, host)
        blind = self.ground.blocked(host.at if host and order.hug else order.to or ship.at, foe.at)
        return None if blind or piloting.move_problem(self.view, ship, order) else order

    def _hugging(self, ship: PsiShip, order: MoveOrder, host: PsiShip) -> MoveOrder:
        to = order.to or ship.at
        near = may_hug(ship, host) and piloting.beside(self.view, to, host)
        return order.but(hug=perch_on(self.view, ship, host, to) if near else None)

    def _fight(self, ship: PsiShip) -> tuple[MoveOrder, PsiShip | None]:
        """Its order, and the hull that it hugs or is making for."""

        def appeal(foe: PsiShip) -> float:
            held = 2 if foe.id in ship.advantage else 1.3 if foe.id == ship.opponent else 1
            peer = 1.5 if foe.rank == ship.rank else 1
            seen = 0.7 if self.ground.blocked(ship.at, foe.at) else 1
            focus = 1 + _FOCUS * foe.look().harm
            worth = self.aims.priority(foe) * held * peer * seen * focus
            return worth / (self.view.grid.distance(ship.at, foe.at) + 6)

        foe = max(self.gunner.candidates(ship), key=appeal, default=None)
        if foe is None:
            return MoveOrder(), None
        to = helm.approach(self.gunner, ship, foe)
        free = Duel(self.gunner, ship, foe).plan(to)
        if self.view.settings.hugging and (hug := self._hug(ship, foe, free)):
            return hug
        if not ship.shaken and self.ground.blocked(to, foe.at) and free.order.maneuver == "move":
            # The way round may first lead away from its foe, which a slower ship that names it may not go.
            return self._make_for(ship, foe.at, foe).but(plotted=False), None
        return free.order, None

    def _hug(self, ship: PsiShip, foe: PsiShip, free: Plan) -> tuple[MoveOrder, PsiShip] | None:
        view = self.view
        hosts = [one for one in self.gunner.candidates(ship) if may_hug(ship, one)]
        host = min(hosts, key=lambda one: view.grid.distance(ship.at, one.at), default=None)
        if host is None or self.ground.blocked(host.at, foe.at):
            return None
        if not view.grid.within(
            ship.at, host.at, _HUG_MOVES * piloting.reach(view, ship, host) + host.length
        ):
            return None
        to = helm.run_at(self.gunner, ship, host)
        plan = Duel(self.gunner, ship, foe, host).plan(to)
        # Flying on is valued by the shots that it promises, and a hull that gives none keeps no such promise.
        aim = self.gunner.pose(ship, foe)._replace(stance="moving", all_out="no", shaken=False)
        if not self.gunner.fire(
            ship.but(at=host.at, perch=perch_on(view, ship, host, to)), foe, aim, freed=True
        ).worth:
            return None
        if plan.value <= free.value + max(_HUG_GAIN * abs(free.value), _LEAST_GAIN):
            return None
        order = self._hugging(ship, plan.order, host)
        if piloting.move_problem(view, ship, order):
            order = self._hugging(ship, MoveOrder(foe=host.id, to=to), host)
        return None if piloting.move_problem(view, ship, order) else (order, host)

    def _make_for(self, ship: PsiShip, goal: Spot, prey: PsiShip | None = None) -> MoveOrder:
        route = self.ground.route(ship.at, goal)
        return self._run(ship, route.cost, (route.next,) if self.ground.solids else (), prey)

    def _flee(self, ship: PsiShip, *, leaves: bool) -> MoveOrder:
        leave = MoveOrder(maneuver="withdraw")
        # This is also a person's first draft, and Enter must not take their ship out of the game unasked.
        if leaves and not has_person(self.view, ship) and not piloting.move_problem(self.view, ship, leave):
            return leave
        foes, distance = self.gunner.candidates(ship), self.view.grid.distance
        return self._run(ship, lambda spot: -min((distance(spot, foe.at) for foe in foes), default=0))

    def _run(
        self,
        ship: PsiShip,
        cost: Callable[[Spot], float],
        marks: Sequence[Spot] = (),
        prey: PsiShip | None = None,
    ) -> MoveOrder:
        """Get somewhere, naming whichever opponent lets it fly farthest that way."""
        view, foes = self.view, self.gunner.candidates(ship)

        def crowded(spot: Spot) -> float:
            return cost(spot) + any(
                view.grid.within(spot, foe.at, (ship.length + foe.length) / 2) for foe in foes
            )

        stride = max(piloting.reach(view, ship, foe) for foe in (None, *foes))
        # Within a move of its goal, it gives up nothing for shelter.
        near = 0 <= cost(ship.at) <= stride
        exposed = helm.exposure(self.gunner, ship, prey, 0 if near else stride)
        routes = [
            (*helm.best_spot(self.gunner, ship, foe, crowded, exposed, marks), foe.id if foe else None)
            for foe in (None, *foes)
        ]
        _, to, named = min(routes, key=lambda route: route[0])
        fights = ship.armed and not ship.shaken and not self.morale.beaten(ship)
        values = {
            result: value * caution(ship) if value < 0 else value for result, value in _SHAKING_OFF.items()
        }
        plans = [Plan(0, MoveOrder(foe=named, to=to, plotted=True, all_out="no" if fights else "defend"))]
        for foe in foes:
            if view.advantaged(foe, ship) and not piloting.flight_problem(view, ship, foe, to):
                dare = MoveOrder(maneuver="stunt", foe=foe.id, to=to, plotted=True, all_out="evasive")
                plans += dares(view, ship, foe, dare, values)
        return max(plans, key=lambda plan: plan.value).order

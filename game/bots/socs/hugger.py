"""Whether to hug a great ship's hull."""

from collections.abc import Iterator, Sequence

from game.bots.ground import may_hug, perch_on
from game.bots.morale import caution
from game.bots.socs.helm import Helm
from game.bots.socs.worth import fire_worth, guns_of, stray_worth
from game.engine.battle import Goal
from game.engine.odds import chance
from game.rules.common.hugging import hugs
from game.rules.socs.battle import ManeuverOrder
from game.rules.socs.piloting import beside, hazard_check, hazard_on, maneuver_problem, run_at
from game.rules.socs.ship import SocsShip
from game.space.grid import Spot

# In ships destroyed: the least gain that is worth leaving open space for, and a hex of progress.
_WORTH_A_HUG = 0.01
_HEX = 0.01
# One of a few is worth more to its side than one foe is.
_OWN_SKIN = 2
# What a failed hazard roll costs it.
_SCRAPE = 0.4


class Hugger:
    def __init__(self, helm: Helm) -> None:
        self.view, self.helm = helm.view, helm
        foes = helm.aims.foes if self.view.settings.hugging else ()
        self._hosts = [self.view.ships[foe.id] for foe in foes if self.view.ships[foe.id].rank == 3]

    def improve(
        self, ship: SocsShip, order: ManeuverOrder, errand: Goal | None, prey: SocsShip | None
    ) -> ManeuverOrder:
        """The order with a hug, if one is better than where it would have flown."""
        if not self._hosts or not ship.can_maneuver or order.maneuver in ("withdraw", "follow-the-leader"):
            return order
        goal = errand.at if errand else prey.at if prey else None
        options = list(self._options(ship, order, goal, prey))
        if not options:
            return order
        threats = [foe.but(at=self.helm.expected(ship, foe)) for foe in self.helm.attackers(ship)]
        free = self._value(ship.but(at=self._ends_at(ship, order), perch=None), threats, goal, prey)
        free -= self._rocks(ship, order)
        hugged = [
            (
                self._value(ship.but(at=host.at, perch=hug.hug), threats, goal, prey)
                - self._rocks(ship, hug),
                hug,
            )
            for host, hug in options
        ]
        value, best = max(hugged, key=lambda pair: pair[0])
        return best if value > free + _WORTH_A_HUG else order

    def _rocks(self, ship: SocsShip, order: ManeuverOrder) -> float:
        field = hazard_on(self.view, ship, ship.at, order.to or ship.at)
        return _SCRAPE * _OWN_SKIN * (1 - chance(hazard_check(self.view, ship, field))) if field else 0

    def _ends_at(self, ship: SocsShip, order: ManeuverOrder) -> Spot:
        """In open space, a chaser is put on its quarry's tail whatever it has plotted."""
        id = {"straight": ship.quarry, "offensive": order.foe}.get(order.maneuver)
        if id is None:
            return order.to or ship.at
        quarry = self.view.ships[id]
        astern = max(self.view.settings.tail_gap, (ship.length + quarry.length) / 2)
        return self.view.grid.ahead(self.helm.expected(ship, quarry), quarry.facing, -astern)

    def _options(
        self, ship: SocsShip, order: ManeuverOrder, goal: Spot | None, prey: SocsShip | None
    ) -> Iterator[tuple[SocsShip, ManeuverOrder]]:
        view, distance = self.view, self.view.grid.distance
        for host in self._hosts:
            if not may_hug(ship, host) or view.gap(ship, host) > ship.reach + host.length:
                continue
            # A hull is no place to wait: it must be on the way, or give a shot at the prey.
            perch = perch_on(view, ship, host, ship.at)
            onward = not goal or distance(host.at, goal) <= distance(ship.at, goal) - 1
            if not (onward or (prey and fire_worth(view, ship.but(at=host.at, perch=perch), prey))):
                continue
            if hugs(ship, host):
                run = order.but(to=ship.at)
            elif beside(view, order.to or ship.at, host.but(came_from=None)):
                run = order
            else:
                run = run_at(view, ship, order, host)
            to = run.to or ship.at
            hug = run.but(hug=perch_on(view, ship, host, to), plotted=False)
            near = beside(view, to, host.but(came_from=None))
            if near and not self.helm.ground.traffic(ship, to) and not maneuver_problem(view, ship, hug):
                yield host, hug

    def _value(
        self, there: SocsShip, threats: Sequence[SocsShip], goal: Spot | None, prey: SocsShip | None
    ) -> float:
        view = self.view
        host = view.ships[there.perch.host] if there.perch else None
        # It rides along, so it is never out of its host's range.
        foes = [*(foe for foe in threats if not host or foe.id != host.id), *([host] if host else [])]
        value = -_OWN_SKIN * caution(there) * min(sum(fire_worth(view, foe, there) for foe in foes), 1)
        value += sum(stray_worth(view, foe, gun, there) for foe in foes for gun in guns_of(view, foe))
        if prey and (fire := fire_worth(view, there, prey)):
            return value + min(fire, 1) * self.helm.aims.priority(prey)
        return value - (_HEX * view.grid.distance(there.at, goal) if goal else 0)

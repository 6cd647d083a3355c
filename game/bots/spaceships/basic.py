"""Picking maneuvers in basic combat."""

from game.bots.spaceships.gunner import Gunner
from game.rules.spaceships.basic import closing
from game.rules.spaceships.basic.battle import BasicBattle, ManeuverOrder
from game.rules.spaceships.ship import SsShip


class BasicPilot:
    def __init__(self, view: BasicBattle, gunner: Gunner) -> None:
        self.view, self.aims = view, gunner.aims

    def order(self, ship: SsShip) -> ManeuverOrder:
        view = self.view
        foe = next(iter(self.aims.nearest_foes(ship)), None)
        launch = (
            tuple(one.id for one in view.hangar_of(ship))
            if ship.controlled and ship.working("hangar")
            else ()
        )
        base = ManeuverOrder(bonus=closing.best_bonus(view, ship), launch=launch, foe=foe)
        wanted = ("closing",) if ship.armed and not self.aims.errand(ship) else ("retreat", "evasive")
        ideas = [base.but(maneuver=one) for one in (*wanted, "hold course")] + [
            base.but(maneuver="controlled drift", bonus=0)
        ]
        legal = (order for order in ideas if not closing.maneuver_problem(view, ship, order))
        return next(legal, ManeuverOrder(maneuver="uncontrolled drift"))

"""Flying by vectors."""

from game.bots.spaceships.gunner import Gunner
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical import vectors
from game.rules.spaceships.tactical.battle import PilotOrder, TacticalBattle
from game.rules.spaceships.tactical.options import with_thrust


class TacticalPilot:
    def __init__(self, view: TacticalBattle, gunner: Gunner) -> None:
        self.view, self.aims = view, gunner.aims

    def order(self, ship: SsShip) -> PilotOrder:
        view, grid = self.view, self.view.grid
        foe = next((view.ships[id] for id in self.aims.nearest_foes(ship)), None)
        if foe is None:
            return PilotOrder()
        aim = grid.toward(ship.at, foe.counter, min(max(grid.distance(ship.at, foe.counter) - 4, 0), 3))
        thrust = grid.toward(
            (0, 0), (aim[0] - ship.counter[0], aim[1] - ship.counter[1]), vectors.most_shift(view, ship)
        )
        facing = vectors.turned_toward(view, ship, grid.bearing(ship.at, foe.at))
        order = with_thrust(view, ship, PilotOrder(foe=foe.id, facing=facing), thrust)
        return PilotOrder() if vectors.piloting_problem(view, ship, order) else order

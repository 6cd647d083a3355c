"""What a side is trying to do, read from its goals."""

from heapq import nsmallest

from game.engine.battle import Battle, Goal
from game.engine.ship import Ship, ShipId
from game.rules.common.ending import foes_of


class Aims:
    def __init__(self, view: Battle, side: str) -> None:
        self.view = view
        self.foes = [foe for foe in foes_of(view, side) if foe.condition == "working"]
        self._own = [goal for goal in view.goals if view.allied(goal.side, side)]
        theirs = [goal for goal in view.goals if not view.allied(goal.side, side)]
        # Those that it must destroy, and those whose survival or escape would win for the enemy.
        self.prizes: set[ShipId] = {id for goal in self._own if goal.kind == "destroy" for id in goal.ships}
        self.prizes |= {id for goal in theirs if goal.kind != "destroy" for id in goal.ships}

    def errand(self, ship: Ship) -> Goal | None:
        """A goal that this ship serves by going somewhere, or by staying alive."""
        for goal in self._own:
            named = ship.id in goal.ships or (
                not goal.ships and goal.side == ship.side and goal.kind != "survive"
            )
            if named and goal.kind in ("reach", "escape", "survive"):
                return goal
        return None

    def nearest_foes(self, ship: Ship, count: int) -> list[ShipId]:
        """The nearest few, and any prize: all that is worth weighing in a big battle."""
        if len(self.foes) <= count:
            return [foe.id for foe in self.foes]
        distance, at = self.view.grid.distance, ship.at
        near = [foe.id for foe in nsmallest(count, self.foes, key=lambda foe: distance(at, foe.at))]
        return near + [foe.id for foe in self.foes if foe.id in self.prizes and foe.id not in near][:count]

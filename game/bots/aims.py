"""What a side is trying to do, read from its goals."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from heapq import nsmallest
from typing import Any

from game.engine.battle import Battle, Goal
from game.engine.columns import nearest_of
from game.engine.ship import Ship, ShipId
from game.rules.common.ending import foe_ids, foes_of
from game.space.grid import Spot

_FOES_WEIGHED = 5
# Ships in one district, this many hexes across, share a short list of foes, so that a turn is not quadratic.
_DISTRICT = 4
_SHORT_LIST = 30
# How many of the foes nearest to a ship in its care count as threats to it, and how much more they matter.
_MENACES, _MENACE = 3, 2


class Aims:
    def __init__(
        self, view: Battle, side: str, hunts: Callable[[Any], Collection[Any]] = lambda foe: ()
    ) -> None:
        """`hunts` gives the ids of the ships that a foe is seen to be after."""
        self.view = view
        own = [goal for goal in view.goals if view.allied(goal.side, side)]
        theirs = [goal for goal in view.goals if not view.allied(goal.side, side)]
        self._protected = {id for goal in theirs if goal.kind == "protect" for id in goal.ships}
        self.foe_ids = foe_ids(view, side, ("working",))
        if any(view.ships[id].condition == "disabled" for id in self._protected):
            self.foe_ids = tuple(foe.id for foe in foes_of(view, side) if self.is_fair_game(foe))
        # Those that it must destroy, and those whose survival or escape would win for the enemy.
        prizes = {id for goal in own if goal.kind == "destroy" for id in goal.ships}
        prizes |= {id for goal in theirs if goal.kind != "destroy" for id in goal.ships}
        self._prizes = {id: view.ships[id] for id in self.foe_ids if id in prizes} if prizes else {}
        self.prizes = list(self._prizes)[:_FOES_WEIGHED]
        self._short_lists: dict[Spot, list[Ship]] = {}
        self._near: dict[ShipId, list[ShipId]] = {}
        cared_for = dict.fromkeys(id for goal in own if goal.kind != "destroy" for id in goal.ships)
        # The ships that it escorts: those that must live, or get somewhere.
        self.charges = [view.ships[id] for id in cared_for if view.ships[id].in_sight]
        # The foes that are after a charge, or else nearest to it, each with that charge.
        self.menaces: dict[ShipId, Ship] = {}
        for charge in self.charges[:_FOES_WEIGHED]:
            armed = [foe for foe in self.foes if foe.armed]
            hunters = [foe for foe in armed if charge.id in hunts(foe)]
            # Where every foe is that near, it is the nearer half that stands out.
            for foe in self._nearest(charge.at, hunters or armed, min(_MENACES, (len(armed) + 1) // 2)):
                self.menaces.setdefault(foe.id, charge)

    @cached_property
    def foes(self) -> list[Ship]:
        return list(map(self.view.ships.__getitem__, self.foe_ids))

    def is_fair_game(self, foe: Ship) -> bool:
        """A hulk is left alone, unless the enemy wins by keeping it in one piece."""
        return foe.condition == "working" or (foe.condition == "disabled" and foe.id in self._protected)

    def priority(self, foe: Ship) -> float:
        """How much it matters to stop a foe, where an ordinary armed one is 1."""
        if foe.id in self._prizes:
            # One that is getting away cannot be left for later.
            return 6 if self.errand(foe) else 2.5
        return _MENACE if foe.id in self.menaces else 1 if foe.armed else 0.3

    def why(self, ship: Ship, foe: Ship) -> str:
        """What raises a foe's priority, as a sentence for a ship's player. Empty for an ordinary foe."""
        if foe.id in self._prizes:
            errand = self.errand(foe)
            if errand and errand.kind in ("reach", "escape"):
                return f"{foe.name} must not get away."
            # Where every foe must be stopped, that is no reason for one of them.
            if len(self._prizes) == 1 or len(self._prizes) < len(self.foe_ids):
                return f"Stopping {foe.name} is your goal."
        elif charge := self.menaces.get(foe.id):
            if charge.id == ship.id:
                return f"{foe.name} is a threat to you, and your side needs you alive."
            return f"{foe.name} is a threat to {charge.name}, which you protect."
        return ""

    def errand(self, ship: Ship) -> Goal | None:
        """A goal that a ship of any side serves by going somewhere, or by staying alive."""
        for goal in self.view.goals:
            # An armed ship that is to be protected is trusted to look after itself.
            hides = goal.kind == "protect" and goal.turns is not None and not ship.armed
            if (hides or goal.kind in ("reach", "escape", "survive")) and self.view.allied(
                goal.side, ship.side
            ):
                anyone = not goal.ships and goal.side == ship.side and goal.kind != "survive"
                if anyone or ship.id in goal.ships:
                    return goal
        return None

    def nearest_foes(self, ship: Ship) -> list[ShipId]:
        """The nearest few, and a few prizes and menaces: all that is worth weighing in a big battle."""
        if ship.id not in self._near:
            self._near[ship.id] = self._find_near(ship)
        return self._near[ship.id]

    def _find_near(self, ship: Ship) -> list[ShipId]:
        view = self.view
        if len(self.foe_ids) <= _SHORT_LIST:
            foes = self.foes
        else:
            district = (round(ship.at[0] / _DISTRICT) * _DISTRICT, round(ship.at[1] / _DISTRICT) * _DISTRICT)
            if district not in self._short_lists:
                about = nearest_of(view.ships, self.foe_ids, view.grid, district, _SHORT_LIST)
                self._short_lists[district] = self._nearest(district, about, _SHORT_LIST)
            foes = self._short_lists[district]
        near = [foe.id for foe in self._nearest(ship.at, foes, _FOES_WEIGHED)]
        return list(dict.fromkeys([*near, *self.prizes, *list(self.menaces)[:_MENACES]]))

    def _nearest(self, spot: Spot, ships: Sequence[Ship], count: int) -> list[Ship]:
        distance = self.view.grid.distance
        return nsmallest(count, ships, key=lambda ship: distance(spot, ship.at))

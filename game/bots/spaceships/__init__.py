"""The bots for Spaceships combat. The gunner serves both systems."""

from collections.abc import Mapping, Sequence

from game.bots.spaceships.basic import BasicPilot
from game.bots.spaceships.gunner import Gunner
from game.bots.spaceships.tactical import TacticalPilot
from game.bots.spaceships.worth import Appraisal
from game.engine.battle import Order
from game.engine.ship import ShipId
from game.rules.spaceships.basic.battle import BasicBattle
from game.rules.spaceships.tactical.battle import TacticalBattle


def orders(view: BasicBattle | TacticalBattle, ids: Sequence[ShipId]) -> Mapping[ShipId, Order]:
    ships = [view.ships[id] for id in ids]
    appraisal = Appraisal(view, ships[0].side)
    if view.phase == "gunnery":
        return Gunner(view, appraisal).orders(ships)
    if isinstance(view, BasicBattle):
        return BasicPilot(view, appraisal).orders(ships)
    return TacticalPilot(view, appraisal).orders(ships)

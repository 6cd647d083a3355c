"""The bots for Spaceships combat. The gunner serves both systems."""

from collections.abc import Mapping, Sequence

from game.bots.aims import Aims
from game.bots.spaceships.basic import BasicPilot
from game.bots.spaceships.gunner import Gunner
from game.bots.spaceships.tactical import TacticalPilot
from game.engine.battle import Order
from game.engine.ship import ShipId
from game.rules.spaceships.basic.battle import BasicBattle
from game.rules.spaceships.tactical.battle import TacticalBattle


def orders(view: BasicBattle | TacticalBattle, ships: Sequence[ShipId]) -> Mapping[ShipId, Order]:
    gunner = Gunner(view, Aims(view, view.ships[ships[0]].side))
    pilot = BasicPilot(view, gunner) if isinstance(view, BasicBattle) else TacticalPilot(view, gunner)
    mind = gunner if view.phase == "gunnery" else pilot
    return {id: mind.order(view.ships[id]) for id in ships}

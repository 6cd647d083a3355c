"""The bot for Psi-Wars Space Battles Lite."""

from collections.abc import Mapping, Sequence

from game.bots.psi_wars.gunner import Gunner
from game.bots.psi_wars.pilot import Pilot
from game.bots.psi_wars.reasons import reason
from game.engine.battle import Order
from game.engine.ship import ShipId
from game.engine.slices import Decisions
from game.rules.psi_wars.battle import PsiBattle

__all__ = ["orders", "reason"]


def orders(view: PsiBattle, ships: Sequence[ShipId]) -> Mapping[ShipId, Order]:
    """Orders for the ships of one slot."""
    gunner = Gunner(view, ships)
    mind = gunner if view.phase == "attack" else Pilot(gunner)
    return Decisions((id, mind.order(view.ships[id])) for id in ships)

"""The bot for the Space Opera Combat System."""

from collections.abc import Mapping, Sequence

from game.bots.socs.gunner import Gunner
from game.bots.socs.pilot import Pilot
from game.bots.socs.reasons import reason
from game.engine.battle import Order
from game.engine.ship import ShipId
from game.engine.slices import Decisions
from game.rules.socs.battle import SocsBattle

__all__ = ["orders", "reason"]


def orders(view: SocsBattle, ships: Sequence[ShipId]) -> Mapping[ShipId, Order]:
    """Orders for some ships of one side."""
    side = view.ships[ships[0]].side
    mind = Gunner(view, side, ships) if view.phase == "fire" else Pilot(view, side)
    return Decisions((id, mind.order(view.ships[id])) for id in ships)

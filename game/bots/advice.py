"""Suggestions for a person: the bot's order, and why. Reasons are worked out only when they are asked for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.bots import BOTS, psi_wars, socs, spaceships
from game.engine.battle import Battle, Order
from game.engine.orders import lent
from game.engine.ship import ShipId

_PACKAGES = {"socs": socs, "psi-wars": psi_wars, "spaceships": spaceships, "spaceships-tactical": spaceships}


class Advice(NamedTuple):
    order: Order
    reason: str


def advice(view: Battle, ships: Sequence[ShipId]) -> Mapping[ShipId, Advice]:
    """For some ships of the side whose view it is. Being asked, the bot may advise leaving the fight."""
    if not ships:
        return {}
    view = lent(view, ships)
    orders = BOTS[view.rules](view, ships)
    # One ship's reason can be what the others are doing.
    view = view.but(orders={**view.orders, **orders})
    return {
        id: Advice(order, _PACKAGES[view.rules].reason(view, view.ships[id], order))
        for id, order in orders.items()
    }

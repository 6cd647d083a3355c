"""Bots: a side's view in, orders out. One policy for each rule set."""

from collections.abc import Mapping, Sequence

from game.bots import psi_wars, socs, spaceships
from game.engine.battle import Battle, Order
from game.engine.orders import Bot
from game.engine.referee import Referee
from game.engine.ship import ShipId
from game.rules import RULE_SETS


def _no_orders(view: Battle, ships: Sequence[ShipId]) -> Mapping[ShipId, Order]:
    return {}


BOTS: Mapping[str, Bot] = {
    "socs": socs.orders,
    "psi-wars": psi_wars.orders,
    "spaceships": spaceships.orders,
    "spaceships-tactical": spaceships.orders,
    "none": _no_orders,
}


def referee_for(battle: Battle, *, attended: bool) -> Referee:
    return Referee(RULE_SETS[battle.rules], BOTS[battle.rules], attended=attended)

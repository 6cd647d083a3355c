"""Whose knowledge the whole room may share."""

from game.engine.battle import Battle
from game.engine.orders import has_players


def audience(battle: Battle) -> str:
    """The players' side; or between rival players, no side at all."""
    sides = [side for side in battle.sides if has_players(battle, side)]
    if any(not battle.allied(one, other) for one in sides for other in sides):
        return ""
    return battle.party if battle.party in sides else next(iter(sides), battle.party)

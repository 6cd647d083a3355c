"""Whose knowledge the whole room may share."""

from collections.abc import Sequence

from game.engine.battle import Battle
from game.engine.orders import has_players


def audience(battle: Battle) -> str:
    """The players' side; or between rival players, no side at all."""
    return audience_among(battle, player_sides(battle))


def player_sides(battle: Battle) -> list[str]:
    return [side for side in battle.sides if has_players(battle, side)]


def are_rivals(battle: Battle, sides: Sequence[str]) -> bool:
    return any(not battle.allied(one, other) for one in sides for other in sides)


def audience_among(battle: Battle, sides: Sequence[str]) -> str:
    if are_rivals(battle, sides):
        return ""
    return battle.party if battle.party in sides else next(iter(sides), battle.party)

"""Phrases that the bots' reasons share."""

from collections.abc import Sequence

from game.engine.battle import Goal
from game.engine.ship import Ship


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def names(ships: Sequence[Ship]) -> str:
    first, *rest = (ship.name for ship in ships)
    return first if not rest else f"{first} and {rest[0] if len(rest) == 1 else f'{len(rest)} others'}"


def errand_words(errand: Goal) -> str:
    if errand.kind == "reach":
        return "You win by reaching the goal, not by fighting."
    if errand.kind == "escape":
        return "You win by getting away."
    return f"You win by lasting until turn {errand.turns}." if errand.turns else "You win by staying alive."

"""Who goes first, where ships act in turn (battle.initiative)."""

from typing import Any

from game.engine.ship import Ship, ShipId
from game.engine.table import Table

# Enough that a second tie, which would fall back on names, does not happen in practice.
_TIE_SIDES = 1_000_000


# A longer list is cut short in the log.
_MOST_NAMED = 12


def call_initiative(table: Table[Any], key: str = "initiative") -> list[list[ShipId]]:
    """Roll this round's order, and log as much of it as is in sight."""
    slots = initiative(table, key)
    names = [slot[0].squadron if len(slot) > 1 else slot[0].name for slot in slots if not slot[0].hidden]
    table.tell(
        "battle.initiative",
        f"Initiative: {', '.join(names[:_MOST_NAMED])}{'…' if names[_MOST_NAMED:] else '.'}",
    )
    return [[ship.id for ship in slot] for slot in slots]


def initiative(table: Table[Any], key: str = "initiative") -> list[list[Ship]]:
    """This round's slots, fastest pilot first. A squadron shares its fastest pilot's slot."""
    slots: dict[str, list[Ship]] = {}
    for ship in table.battle.ships.values():
        if ship.condition == "working" and ship.hull != "planet":
            # A hidden ship stands alone, so that it cannot speed up a squadron that is in sight.
            shared = ship.squadron and not ship.hidden
            slots.setdefault(f"{ship.side}/{ship.squadron}" if shared else ship.id, []).append(ship)

    def rank(slot: str) -> tuple[float, int]:
        speed = max(ship.at_station("pilot").basic_speed for ship in slots[slot])
        return speed, table.dice(f"{key} {slot}", None, 1, _TIE_SIDES)[0]

    return [slots[slot] for slot in sorted(slots, key=rank, reverse=True)]

"""Ships that come in a later turn. Until then they are held outside the battle's ships, so no rule sees
them.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from game.engine.battle import Battle, Reinforcement
from game.engine.events import Callout
from game.engine.ruleset import RuleSet
from game.engine.ship import Ship, ShipId
from game.engine.steps import action, step
from game.engine.table import Table

B = TypeVar("B", bound=Battle)


def due_in(turn: int, ship: Ship) -> Reinforcement:
    return Reinforcement(turn=turn, side=ship.side, ship=ship.model_dump(mode="json"))


def ships_due(battle: Battle, rules: RuleSet[Any, Any], by_turn: int | None = None) -> list[Ship]:
    return [
        rules.ship_type.model_validate(one.ship)
        for one in battle.reinforcements.values()
        if by_turn is None or one.turn <= by_turn
    ]


def held_back(battle: B, due: Mapping[ShipId, Reinforcement]) -> B:
    ships = {id: ship for id, ship in battle.ships.items() if id not in due}
    return battle.but(ships=ships, reinforcements=dict(sorted(due.items()))) if due else battle


@step
def arrive(table: Table[Battle]) -> None:
    battle = table.battle
    ships = ships_due(battle, table.rules, battle.turn)
    if not ships:
        return
    table.update(
        reinforcements={id: one for id, one in battle.reinforcements.items() if one.turn > battle.turn},
        eventful_turn=battle.turn,
    )
    table.put(*ships)
    flights: dict[tuple[str, str], list[Ship]] = {}
    for ship in ships:
        if ship.on_map:
            flights.setdefault((ship.side, ship.squadron or ship.name), []).append(ship)
    for (_, name), flight in flights.items():
        first = flight[0]
        text = f"{first.name} arrives!" if len(flight) == 1 else f"{name} arrives, {len(flight)} strong!"
        tone: Any = "good" if battle.allied(first.side, battle.party or first.side) else "bad"
        table.tell(None, text, first.id, cue=Callout(ship=first.id, text="Reinforcements!", tone=tone))


@action
def set_reinforcements(table: Table[Battle], changes: dict[ShipId, Reinforcement | None]) -> None:
    """Change some that have yet to come. None calls one off."""
    merged = {**table.battle.reinforcements, **changes}
    due = {id: one for id, one in sorted(merged.items()) if one}
    gone = merged.keys() - due.keys()
    goals = [goal.but(ships=tuple(id for id in goal.ships if id not in gone)) for goal in table.battle.goals]
    # A goal that named only those ships would otherwise come to mean any ship.
    kept = tuple(
        new for old, new in zip(table.battle.goals, goals, strict=True) if new.ships or not old.ships
    )
    table.update(reinforcements=due, goals=kept)
    table.whisper("The GM changes the reinforcements.")

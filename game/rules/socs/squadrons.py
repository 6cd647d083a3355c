"""Folding a squadron's rolls, in the log, under one line."""

from collections import defaultdict
from collections.abc import Iterable

from game.engine.ship import ShipId
from game.rules.socs.battle import SocsBattle, SocsTable


def wings(battle: SocsBattle, ids: Iterable[ShipId]) -> dict[str, list[ShipId]]:
    """The minor ships among these that act with others of their squadron, by their group in the log."""
    found = defaultdict(list)
    for ship in (battle.ships[id] for id in ids):
        if ship.squadron and not (ship.majors or ship.hidden):
            found[f"{battle.turn}/{battle.phase}/{ship.side}/{ship.squadron}"].append(ship.id)
    return {group: wing for group, wing in found.items() if len(wing) > 1}


def groups(battle: SocsBattle, ids: Iterable[ShipId]) -> dict[ShipId, str]:
    return {id: group for group, wing in wings(battle, ids).items() for id in wing}


def sum_up(table: SocsTable, group: str, rule: str, ship: ShipId, text: str) -> None:
    table.group = group
    table.tell(rule, f"{table.battle.ships[ship].squadron}: {text}.", ship, type="summary")
    table.group = None

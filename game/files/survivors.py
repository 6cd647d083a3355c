"""A new scenario that holds what is left of some sides, with all their damage."""

import re
from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from game.engine.battle import Battle, Side
from game.engine.edits import MOST_SHIPS
from game.engine.reinforcements import ships_due
from game.engine.ship import Crew, Ship
from game.files.crews import seat_keys
from game.files.formats import FORMATS
from game.files.formats.base import counted, given
from game.files.reading import validate
from game.files.ship_tables import ShipTables, picture_file
from game.rules import RULE_SETS

_LEFT = ("working", "disabled", "withdrawn", "docked")


def survivors(battle: Battle, sides: Collection[str]) -> dict[str, Any]:
    """A scenario's data. The ships have no places, so the reader deploys them."""
    grid = battle.grid
    boats = [_lifeboat(battle, *one) for one in castaways(battle, sides)]
    return given(
        name=f"After {battle.name}"[:72].strip(),
        rules=battle.rules,
        party=battle.party in sides and battle.party,
        map={"kind": grid.kind}
        | given(
            hexes=grid.hexes != "pointy" and grid.hexes,
            backdrop=battle.backdrop != "deep" and battle.backdrop,
        ),
        **FORMATS[battle.rules].setting_keys(battle),
        sides=[_side(side, sides) for name, side in battle.sides.items() if name in sides],
    ) | {"ships": [*_tables(battle, surviving(battle, sides)), *boats]}


def survivor_files(battle: Battle, sides: Collection[str]) -> dict[str, bytes]:
    """The files that the data names, to be put beside the scenario."""
    pictures = {
        name: content for ship in surviving(battle, sides) for name, content in picture_file(ship).items()
    }
    return FORMATS[battle.rules].named_files(battle) | pictures


def surviving(battle: Battle, sides: Collection[str]) -> list[Ship]:
    everyone = (*battle.ships.values(), *ships_due(battle, RULE_SETS[battle.rules]))
    left = [ship for ship in everyone if ship.side in sides and ship.condition in _LEFT and not _is_pod(ship)]
    # “Kestrel 2” comes before “Kestrel 10”.
    return sorted(left, key=lambda ship: (ship.side, re.sub(r"\d+", lambda n: n[0].zfill(9), ship.name)))


def _is_pod(ship: Ship) -> bool:
    return getattr(ship, "ejected", False)


def _tables(battle: Battle, ships: Sequence[Ship]) -> list[dict[str, Any]]:
    describe, squadron = ShipTables(battle).table, FORMATS[battle.rules].squadron
    tables: dict[str, dict[str, Any]] = {}
    taken = {ship.name[:72] for ship in ships}
    seen: set[str] = set()
    for ship in ships:
        table = tables[ship.id] = describe(ship)
        if table["name"] in seen:
            # The GM has given two ships one name.
            table["name"] = next(name for n in count(2) if (name := f"{ship.name[:64]} ({n})") not in taken)
            taken.add(table["name"])
        seen.add(table["name"])
    for ship in ships:
        if (carrier := tables.get(ship.carrier or "")) and carrier["side"] == ship.side:
            tables[ship.id]["aboard"] = carrier["name"]
    # A `count` makes a squadron of its name, so it can stand only for ships that were one.
    flown: list[dict[str, Any]] = []
    alone: list[dict[str, Any]] = []
    for table in tables.values():
        stem = table["name"].rpartition(" ")[0]
        (flown if stem == table.get(squadron) and stem not in taken else alone).append(table)
    merged = [
        {key: value for key, value in one.items() if key != squadron or "count" not in one}
        for one in counted(flown, MOST_SHIPS)
    ]
    return sorted([*alone, *merged], key=lambda one: (one["side"] != battle.party, one["side"]))


def _side(side: Side, sides: Collection[str]) -> dict[str, Any]:
    allies = [ally for ally in side.allies if ally in sides]
    return given(name=side.name, color=side.color, badge=side.badge, allies=allies, **seat_keys(side.seat))


def castaways(battle: Battle, sides: Collection[str]) -> list[tuple[str, Crew]]:
    """Named people who got out of their ships and still live, each with their side."""
    ships = [ship for ship in battle.ships.values() if ship.side in sides]
    shot = {one.name for pod in ships if _is_pod(pod) for one in pod.crew if one.fate == "dead"}
    found = {
        person.name: (ship.side, person)
        for ship in ships
        for person in ship.crew
        if person.named and person.fate == "escaped" and person.name not in shot
    }
    return [found[name] for name in sorted(found)]


def _lifeboat(battle: Battle, side: str, person: Crew) -> dict[str, Any]:
    format = FORMATS[battle.rules]
    crew = format.crew_keys([person.but(stations=("pilot",))], validate(format.entry, {}))
    return {"name": f"{person.name[:60]}’s lifeboat", "side": side, "hull": "pod", **crew}

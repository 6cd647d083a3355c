"""From a scenario's ship tables to named ships in their places."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.battle import Battle
from game.engine.edits import MOST_SHIPS
from game.engine.ship import Ship
from game.files.crews import seat_of
from game.files.designs import find_design
from game.files.entries import ShipEntry
from game.files.formats import FORMATS, Format
from game.files.reading import Fault, entry_name, tidy_keys, validate
from game.space.grid import Grid, Spot, along

# Fleets that are given no place start this far from the middle: just out of long range of each other.
_STANDOFF = 6


class Listed(NamedTuple):
    place: str
    entry: ShipEntry
    name: str
    side: str
    # Whether the name was typed, rather than taken from a design or made up.
    named: bool


def listed_ships(tables: Sequence[Mapping[str, Any]], format: Format[Any], path: Path | None) -> list[Listed]:
    listed: list[Listed] = []
    total = 0
    for index, table in enumerate(tables):
        place = entry_name("ship", table, index)
        try:
            keys = tidy_keys(table)
            design = find_design(keys["design"], format.library, path) if "design" in keys else {}
        except Fault as fault:
            raise Fault("", f"{place}, {fault}") from fault
        entry = validate(format.entry, {**design, **keys}, place)
        total += entry.count
        if total > MOST_SHIPS:
            raise Fault(place, f"that makes over {MOST_SHIPS:,} ships, the most that a battle holds.")
        name = entry.name or "Ship"
        listed.append(
            Listed(place, entry, name, entry.side or entry.name or f"Side {index + 1}", "name" in keys)
        )
    return listed


def deploy(
    battle: Battle, listed: Sequence[Listed], format: Format[Any], setting: Mapping[str, Any]
) -> list[Ship]:
    sides = {name.casefold(): name for name in battle.sides}
    totals: Counter[str] = Counter()
    for one in listed:
        totals[one.name] += one.entry.count
    numbers: Counter[str] = Counter()
    ships: dict[str, Ship] = {}
    free_facing: list[str] = []
    # Those with a place of their own take it before the rest fill in around them.
    taken: set[Spot] = {
        one.entry.at for one in listed if one.entry.at and one.entry.count == 1 and not one.entry.hidden
    }
    for one in sorted(listed, key=lambda one: (one.entry.hidden, one.name, one.side, one.entry.at or (0, 0))):
        entry, side = one.entry, sides[one.side.casefold()]
        try:
            model = format.ship(entry, setting, party=side == battle.party)
        except Fault as fault:
            raise Fault("", f"{one.place}, {fault}") from fault
        model = model.but(side=side, seat=seat_of(entry), facing=(entry.facing or 0) % 360)
        model = model.but(**{key: getattr(entry, key) for key in ("hidden", "withheld", "notes", "markers")})
        for spot in _spots(battle, one, model, taken):
            numbers[one.name] += 1
            numbered = totals[one.name] > 1 and (entry.count > 1 or not one.named)
            name = f"{one.name} {numbers[one.name]}" if numbered else one.name
            if name in ships:
                raise Fault(
                    f"{one.place}, name", f"two ships are called “{name}”. Rename one, or use `count`."
                )
            ships[name] = model.but(id=name, name=name, at=spot, squadron=one.name if entry.count > 1 else "")
            free_facing += [name] if entry.facing is None else []
    threats = {
        side: _middle_of_foes(battle, list(ships.values()), side)
        for side in {ships[n].side for n in free_facing}
    }
    for name in free_facing:
        if threat := threats[ships[name].side]:
            ships[name] = ships[name].but(
                facing=battle.grid.square_up(battle.grid.bearing(ships[name].at, threat))
            )
    return list(ships.values())


def stock_ships(battle: Battle, design: str, side: str, count: int, at: Spot, *, hidden: bool) -> list[Ship]:
    """Ships from the library, ready to be added to a running battle."""
    format = FORMATS[battle.rules]
    table = {"design": design, "side": side, "count": count, "at": list(at), "hidden": hidden}
    return deploy(battle, listed_ships([table], format, None), format, dict(battle))


def _spots(battle: Battle, one: Listed, model: Ship, taken: set[Spot]) -> list[Spot]:
    grid, entry = battle.grid, one.entry
    if entry.at and grid.kind == "hex" and any(figure % 1 for figure in entry.at):
        raise Fault(f"{one.place}, at", "a hex has whole coordinates. Round them, or make the map `free`.")
    if entry.at and entry.count == 1:
        return [entry.at]
    turn = 360 * list(battle.sides).index(model.side) / max(len(battle.sides), 2)
    center = entry.at or grid.spot(along((0, 0), 180 + turn, _STANDOFF))
    spots = _formation(grid, center, entry.count, max(1, round(model.length)), taken)
    taken.update(spots)
    return spots


def _formation(grid: Grid, center: Spot, count: int, spacing: int, taken: set[Spot]) -> list[Spot]:
    reach = math.ceil(math.sqrt(count / 2)) + 1
    while True:
        spots = [
            (round(center[0] + q * spacing, 3), round(center[1] + r * spacing, 3))
            for q, r in grid.around((0, 0), reach)
        ]
        if len(free := [spot for spot in spots if spot not in taken]) >= count:
            return free[:count]
        reach *= 2


def _middle_of_foes(battle: Battle, ships: Sequence[Ship], side: str) -> Spot | None:
    spots = [s.at for s in (*ships, *battle.ships.values()) if s.in_sight and not battle.allied(side, s.side)]
    return (
        (math.fsum(q for q, _ in spots) / len(spots), math.fsum(r for _, r in spots) / len(spots))
        if spots
        else None
    )

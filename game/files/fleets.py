"""From a scenario's ship tables to named ships in their places."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.battle import Battle, Reinforcement
from game.engine.edits import MOST_SHIPS
from game.engine.reinforcements import due_in
from game.engine.ship import Ship, ShipId
from game.files.crews import seat_of
from game.files.designs import find_design
from game.files.entries import ShipEntry
from game.files.formats import FORMATS
from game.files.formats.base import Format
from game.files.pictures import NOSES, picture_hull, picture_named
from game.files.reading import Fault, beside, entry_name, tidy_keys, validate
from game.space.grid import Spot, along

# Fleets that are given no place start this far from the middle: just out of long range of each other.
_STANDOFF = 6
_AS_TYPED = ("station", "withheld", "notes", "markers", "color", "temper")
_TOO_MANY = f"that makes over {MOST_SHIPS:,} ships, the most that a battle holds. Take some out."


class Listed(NamedTuple):
    place: str
    entry: ShipEntry
    name: str
    side: str
    # Whether the name was typed, rather than taken from a design or made up.
    named: bool
    # Its place among the scenario's ship tables.
    number: int

    @property
    def hidden(self) -> bool:
        """A reinforcement is hidden too while the scenario is built, so that it shifts nothing."""
        return self.entry.hidden or self.entry.arrives > 1


@dataclass
class Memory:
    """What was made of some ship tables, so that reading them again in the same setting costs little."""

    # By the table's identity. Holding the table keeps that from being used again.
    entries: dict[int, tuple[Mapping[str, Any], ShipEntry, bool]] = field(default_factory=dict)
    # By the entry's identity, and whether it is the party's.
    models: dict[tuple[int, bool], Ship] = field(default_factory=dict)


def listed_ships(
    tables: Sequence[Mapping[str, Any]], format: Format[Any], path: Path | None, memory: Memory
) -> list[Listed]:
    if len(tables) > MOST_SHIPS:
        raise Fault("ships", _TOO_MANY)
    design_called = cache(lambda name: find_design(name, format.library, path))
    traced = cache(partial(_traced, path))

    def read(table: Mapping[str, Any], place: str) -> ShipEntry:
        with _at(place):
            keys = tidy_keys(table)
            design = design_called(str(keys["design"])) if "design" in keys else {}
        entry: ShipEntry = validate(format.entry, {**design, **keys}, place)
        if entry.picture is not None and ("picture" in keys or "hull" not in keys):
            # A picture of the ship's own lies beside the scenario, and does not point as its design's does.
            namer = None if "picture" in keys else entry.design
            nose = entry.nose if namer or "nose" in keys else NOSES["up"]
            with _at(place):
                return entry.but(hull=traced(namer, entry.picture, nose))
        return entry

    listed: list[Listed] = []
    total = 0
    # Sides made up for nameless ships are numbered apart from hidden ones, so that they leave no gap.
    strays: Counter[str] = Counter()
    for index, table in enumerate(tables):
        place = entry_name("ship", table, index)
        if id(table) not in memory.entries:
            memory.entries[id(table)] = (table, read(table, place), "name" in tidy_keys(table))
        _, entry, named = memory.entries[id(table)]
        total += entry.count
        if total > MOST_SHIPS:
            raise Fault(f"{place}, count", _TOO_MANY)
        side = entry.side or entry.name
        if side is None:
            kind = "Hidden side" if entry.hidden or entry.arrives > 1 else "Side"
            strays[kind] += 1
            side = f"{kind} {strays[kind]}"
        listed.append(Listed(place, entry, entry.name or "Ship", side, named, index))
    return listed


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise Fault("", f"{place}, {fault}") from fault


def _traced(path: Path | None, design: str | None, picture: str, nose: float) -> str:
    namer = beside(path, design, "design") if path and design else path
    with picture_named(namer, picture, "picture") as file:
        return picture_hull(file, nose)


def deploy(
    battle: Battle, listed: Sequence[Listed], format: Format[Any], setting: Mapping[str, Any], memory: Memory
) -> tuple[list[Ship], dict[ShipId, Listed]]:
    """Ships in sight are named and placed as if there were no hidden ones, and in no order of the file's."""
    sides = {name.casefold(): name for name in battle.sides}
    berths = _Berths(battle, listed)
    totals = Counter((one.name, one.hidden) for one in listed for _ in range(one.entry.count))
    numbers: Counter[str] = Counter()
    ships: dict[str, Ship] = {}
    free_facing: list[str] = []
    origins: dict[ShipId, Listed] = {}
    for one in _by_precedence(listed):
        entry, side = one.entry, sides[one.side.casefold()]
        if (key := (id(entry), side == battle.party)) not in memory.models:
            own = {name: getattr(entry, name) for name in _AS_TYPED}
            own |= {"hidden": one.hidden, "seat": seat_of(entry), "facing": (entry.facing or 0) % 360}
            own |= {"condition": "disabled"} if entry.disabled else {}
            with _at(one.place):
                memory.models[key] = format.ship(entry, setting, party=key[1]).but(**own)
        model = memory.models[key]
        namesakes = totals[one.name, False] + (totals[one.name, True] if one.hidden else 0)
        numbered = namesakes > 1 and (entry.count > 1 or not one.named)
        for spot in berths.take(one, side, model.length):
            numbers[one.name] += 1
            name = f"{one.name} {numbers[one.name]}" if numbered else one.name
            if name in ships:
                raise Fault(
                    f"{one.place}, name", f"two ships are called “{name}”. Rename one, or use `count`."
                )
            ships[name] = model.but(
                id=name,
                name=name,
                side=side,
                at=spot,
                squadron=model.squadron or (one.name if entry.count > 1 else ""),
            )
            origins[name] = one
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
    return list(ships.values()), origins


def reinforcements(battle: Battle, origins: Mapping[ShipId, Listed]) -> dict[ShipId, Reinforcement]:
    """The ships that come later. Craft in a hangar come with their carrier."""
    due = {}
    for ship in battle.ships.values():
        one = origins[ship.carrier or ship.id]
        if one.entry.arrives > 1:
            due[ship.id] = due_in(one.entry.arrives, ship.but(hidden=one.entry.hidden))
    return due


def new_ships(battle: Battle, table: Mapping[str, Any], path: Path | None = None) -> list[Ship]:
    """The ships of one table, ready to be added to a running battle. Raises Fault."""
    format = FORMATS[battle.rules]
    memory = Memory()
    return deploy(battle, listed_ships([table], format, path, memory), format, dict(battle), memory)[0]


def _by_precedence(listed: Sequence[Listed]) -> list[Listed]:
    def place(one: Listed) -> tuple[object, ...]:
        return (one.hidden, one.name, one.side.casefold(), one.entry.at or (0, 0))

    tied = Counter(map(place, listed))
    return sorted(
        listed, key=lambda one: (place(one), one.entry.model_dump_json() if tied[place(one)] > 1 else "")
    )


class _Berths:
    """Hands out starting places."""

    def __init__(self, battle: Battle, listed: Sequence[Listed]) -> None:
        self._grid = battle.grid
        self._sides = list(battle.sides)
        self._seen = len({one.side.casefold() for one in listed if not one.hidden})
        # Those with a place of their own take it before the rest fill in around them.
        self._taken = {ship.at for ship in battle.ships.values() if ship.in_sight}
        self._taken |= {
            one.entry.at for one in listed if one.entry.at and one.entry.count == 1 and not one.hidden
        }
        self._spirals: dict[tuple[Spot, int], Iterator[Spot]] = {}

    def take(self, one: Listed, side: str, length: float) -> list[Spot]:
        entry = one.entry
        if entry.at and self._grid.kind == "hex" and any(figure % 1 for figure in entry.at):
            raise Fault(
                f"{one.place}, at", "a hex has whole coordinates. Round them, or make the map `free`."
            )
        if entry.at and entry.count == 1:
            return [entry.at]
        key = (entry.at or self._corner(side), max(1, round(length)))
        return list(islice(self._spirals.setdefault(key, self._spiral(*key)), entry.count))

    def _corner(self, side: str) -> Spot:
        """Sides in sight share a circle evenly. Those that nobody has seen, which come last, lie between."""
        number, seen = self._sides.index(side), max(self._seen, 2)
        turn = 360 * (number if number < seen else number + 0.5) / seen
        return self._grid.spot(along((0, 0), 180 + turn, _STANDOFF))

    def _spiral(self, center: Spot, spacing: int) -> Iterator[Spot]:
        reach = 4
        while True:
            for q, r in self._grid.around((0, 0), reach):
                spot = (round(center[0] + q * spacing, 3), round(center[1] + r * spacing, 3))
                if spot not in self._taken:
                    self._taken.add(spot)
                    yield spot
            reach *= 2


def _middle_of_foes(battle: Battle, ships: Sequence[Ship], side: str) -> Spot | None:
    spots = [s.at for s in (*ships, *battle.ships.values()) if s.in_sight and not battle.allied(side, s.side)]
    return (
        (math.fsum(q for q, _ in spots) / len(spots), math.fsum(r for _, r in spots) / len(spots))
        if spots
        else None
    )

"""Hulls that meet (phys.ship-collision, phys.solids). Physics says where; the rule set says what it costs."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from game.engine.battle import Battle, Move
from game.engine.edits import reveal
from game.engine.events import Crash
from game.engine.marks import Obstacle
from game.engine.odds import chance, percent
from game.engine.ruleset import RuleSet
from game.engine.ship import Ship, ShipId
from game.engine.steps import step
from game.engine.table import Table
from game.physics.perches import section_at
from game.physics.solids import Block, solids
from game.physics.sweep import Contact, Mover, crossings, first_contact, meeting
from game.rules.common.cover import screened_by, short_of_solids
from game.rules.common.hugging import hugs
from game.rules.common.terrain import drifted, has_vector
from game.space.grid import Point, Spot, along, moved_by, shift_between

RULE = "phys.ship-collision"
# In hex widths: how far apart a collision throws two ships, shared out by their bulk.
_KNOCK = 2
# The part of their closing speed with which they part.
_BOUNCE = 0.3
# House ruling: at this speed or less a pilot comes alongside a station, or none could be hugged or docked at.
_CREEP = 1
_STILL: Spot = (0, 0)


class _Solid(NamedTuple):
    """A ship or a rock, by its id."""

    ship: ShipId = ""
    rock: str = ""


def fly_into(
    table: Table[Any], id: ShipId, other_id: ShipId, bearing: float, facing: float | None = None
) -> Contact:
    """Bring a ship in from a bearing, nose first unless it has a `facing`, until the hulls touch."""
    battle: Battle = table.battle
    ship, other, grid = battle.ships[id], battle.ships[other_id], battle.grid
    ship = ship.but(facing=(bearing + 180) % 360 if facing is None else facing)
    middle = grid.point(other.at)
    run = Mover.of(ship, along(middle, bearing, ship.length + other.length), middle)
    contact = first_contact(run, Mover.of(other, middle, middle)) or Contact(
        1, middle, ("front", "central"), 0
    )
    at = other.at if hugs(ship, other) else grid.spot(run.at(contact.when))
    table.put(ship.but(at=at, came_from=ship.came_from or ship.at))
    return contact


def tell_crash(table: Table[Any], id: ShipId, other: ShipId, contact: Contact, rule: str, how: str) -> None:
    """`how` is as in "rams Bulwark at 3 mps"."""
    cue = Crash(ship=id, other=other, at=contact.where, power=0.8)
    name = table.battle.ships[id].name
    table.tell(rule, f"{name} {how}, {contact.sections[0]} to {contact.sections[1]}.", id, cue=cue)


@step
def knock_apart(table: Table[Any], id: ShipId, other_id: ShipId, bearing: float) -> None:
    """Throw the survivors back. `bearing` is from the other ship to the first, as they met."""
    battle: Battle = table.battle
    grid, pair = battle.grid, (battle.ships[id], battle.ships[other_id])
    bulks = [math.inf if ship.solid else ship.length**3 for ship in pair]
    (ax, ay), (bx, by) = (grid.point(_vector(ship)) for ship in pair)
    nx, ny = along((0, 0), bearing, 1)
    closing = max((bx - ax) * nx + (by - ay) * ny, 0)
    for ship, own, theirs, way in zip(pair, bulks, bulks[::-1], (bearing, bearing + 180), strict=True):
        if ship.on_map and not ship.solid:
            share = 1 / (1 + own / theirs)
            at = short_of_solids(battle, ship.at, grid.ahead(ship.at, way, _KNOCK * share))
            kick = grid.ahead((0, 0), way, closing * (1 + _BOUNCE) * share)
            table.put(table.rules.jolted(ship, kick).but(at=at))


@step
def sweep_moves(table: Table[Any], moved: Sequence[ShipId], forced: bool) -> None:
    """Find what the moves just made ran into. Only a `forced` move can have run into a solid."""
    aground = _sweep_for_solids(table, moved) if forced and solids(table.battle) else set()
    if table.battle.settings.solid_hulls:
        _sweep_for_hulls(table, set(moved) - aground)


def _sweep_for_solids(table: Table[Any], moved: Sequence[ShipId]) -> set[ShipId]:
    """Stop those that have run into one, and say which they are."""
    battle: Battle = table.battle
    grid, ships, rolling = battle.grid, [battle.ships[id] for id in moved], _rolling(battle)
    hulls = {_Solid(ship=s.id): shift_between(s.came_from, s.at) for s in ships if s.solid and s.came_from}
    drifts, aground = hulls | rolling, set()
    # Rocks drift once the ships have moved, but it is all one turn.
    rolled = {solid.rock: drifted(battle.fields[solid.rock]) for solid in rolling}
    battle = battle.but(fields={**battle.fields, **rolled})
    for ship in (s for s in ships if s.on_map and not (s.perch or s.solid)):
        start = ship.came_from or ship.at
        if block := _first_solid(battle, ship, start, ship.at, drifts, creeps=True, made=True):
            # As the solid saw it, from where that now lies.
            drift = _drift_of(block, drifts)
            start = moved_by(start, drift)
            heading, speed = grid.bearing(start, ship.at), grid.distance(start, ship.at)
            table.change(ship.id, at=short_of_solids(battle, start, ship.at))
            crash = (block.name, [*block.where], speed, heading, [*drift])
            table.then(run_aground.later(ship.id, block.ship, *crash))
            aground.add(ship.id)
    return aground


def _sweep_for_hulls(table: Table[Any], moved: set[ShipId]) -> None:
    battle: Battle = table.battle
    grid, ships = battle.grid, [ship for ship in battle.ships.values() if _can_be_met(ship)]
    starts = (ship.came_from if ship.id in moved and ship.came_from else ship.at for ship in ships)
    movers = [Mover.of(s, grid.point(at), grid.point(s.at)) for s, at in zip(ships, starts, strict=True)]
    for one, two, contact in crossings(movers):
        if not _comes_to_hug(battle, ships[one], ships[two]):
            # Where they would touch, and then where their moves have left them.
            places = [grid.spot(movers[n].at(contact.when)) for n in (one, two)]
            places += [ships[one].at, ships[two].at]
            met = {**contact._asdict(), "where": [*contact.where], "sections": [*contact.sections]}
            table.then(cross_paths.later(ships[one].id, ships[two].id, [[*at] for at in places], met))


def _vector(ship: Ship) -> Spot:
    return shift_between(ship.at, ship.counter)


def _rolling(battle: Battle) -> dict[_Solid, Spot]:
    return {_Solid(rock=id): f.drift for id, f in battle.fields.items() if f.kind == "rock" and any(f.drift)}


def _drift_of(block: Block, drifts: Mapping[_Solid, Spot]) -> Spot:
    return drifts.get(_Solid(block.ship, block.rock), _STILL)


def _first_solid(
    battle: Battle,
    ship: Ship,
    start: Spot,
    end: Spot,
    drifts: Mapping[_Solid, Spot],
    *,
    creeps: bool,
    made: bool,
) -> Block | None:
    """What a move runs into, relative to the solids' `drifts`, which they may have `made` already."""
    there, blocks = solids(battle), []
    for drift in dict.fromkeys((_STILL, *drifts.values())):
        line = (moved_by(start, drift), end) if made else (start, shift_between(drift, end))
        gentle = creeps and ship.condition == "working" and battle.grid.within(*line, _CREEP + 0.002)
        blocks += [
            block
            for block in there.along(*line)
            if _drift_of(block, drifts) == drift and block.ship != ship.id and not (gentle and block.ship)
        ]
    return min(blocks, default=None)


def _can_be_met(ship: Ship) -> bool:
    return ship.in_sight and not (ship.perch or ship.solid)


def _comes_to_hug(battle: Battle, ship: Ship, other: Ship) -> bool:
    orders = ((battle.orders.get(one.id), two.id) for one, two in ((ship, other), (other, ship)))
    return any(isinstance(order, Move) and order.hug and order.hug.host == id for order, id in orders)


@step
def run_aground(
    table: Table[Any],
    id: ShipId,
    other: ShipId,
    name: str,
    at: list[float],
    speed: float,
    heading: float,
    drift: list[float],
) -> None:
    battle: Battle = table.battle
    ship, solid, where = battle.ships[id], battle.ships.get(other), (at[0], at[1])
    if not ship.on_map or (solid and not solid.in_sight):
        return
    if solid:
        reveal(table, id)
    struck = section_at(on_hull(battle, solid, where)) if solid else "central"
    cue = Crash(ship=id, other=other or None, at=where, power=0.9)
    table.tell("phys.solids", f"{ship.name} crashes into {name}.", id, cue=cue)
    # It, or its wreck, is left at rest against what it hit.
    pace = battle.grid.spot(battle.grid.point((drift[0], drift[1])))
    kick = shift_between(_vector(ship), _vector(solid) if solid else pace)
    table.put(table.rules.jolted(table.battle.ships[id], kick).but(came_from=None))
    contact = Contact(0, where, (ship.section_facing(heading), struck), speed)
    table.rules.collide(table, id, other or None, contact)


@step
def cross_paths(
    table: Table[Any], id: ShipId, other_id: ShipId, places: list[list[float]], met: dict[str, Any]
) -> None:
    """With solid hulls, two ships collide unless one of the pilots dodges."""
    battle: Battle = table.battle
    ship, other = battle.ships[id], battle.ships[other_id]
    here, there, *ends = ((place[0], place[1]) for place in places)
    # An earlier collision, or the GM, may have put one of them somewhere else.
    if not (battle.settings.solid_hulls and ship.in_sight and other.in_sight and ends == [ship.at, other.at]):
        return
    dodges = (table.rules.swerve(battle, ship, other), table.rules.swerve(battle, other, ship))
    if any(dodge and table.check(dodge).succeeded for dodge in dodges):
        table.tell(RULE, f"{ship.name} and {other.name} just miss each other.", id)
        return
    contact = Contact(met["when"], tuple(met["where"]), tuple(met["sections"]), met["speed"])
    table.put(ship.but(at=here), other.but(at=there))
    tell_crash(table, id, other_id, contact, RULE, f"collides with {other.name}")
    table.rules.collide(table, id, other_id, contact)
    if here == there:
        here, there = ship.came_from or ship.at, other.came_from or other.at
    table.then(knock_apart.later(id, other_id, battle.grid.bearing(there, here)))


def in_the_way(view: Battle, rules: RuleSet[Any, Any], ship: Ship, to: Spot) -> list[Obstacle]:
    """The solids and ships that a move would meet, if the others hold their courses."""
    grid, found, coasts = view.grid, [], has_vector(rules, ship)
    drifts = {_Solid(ship=s.id): _vector(s) for s in view.ships.values() if coasts and s.solid}
    drifts |= _rolling(view) if coasts else {}
    if block := _first_solid(view, ship, ship.at, to, drifts, creeps=coasts, made=False):
        (x, y), (dx, dy) = block.where, grid.point(_drift_of(block, drifts))
        found.append(Obstacle((x + dx * block.when, y + dy * block.when), f"Hits {block.name}"))
    facing = ship.facing if coasts else grid.bearing(ship.at, to)
    path = Mover.of(ship.but(facing=facing), grid.point(ship.at), grid.point(to))
    for other in view.ships.values() if view.settings.solid_hulls and not (ship.hidden or ship.solid) else ():
        if other.id == ship.id or not _can_be_met(other) or _comes_to_hug(view, ship, other):
            continue
        contact = meeting(path, Mover.of(other, grid.point(other.at), grid.point(other.counter)))
        if contact and not (block and block.when < contact.when):
            dodges = (rules.swerve(view, ship, other), rules.swerve(view, other, ship))
            odds = math.prod(1 - chance(dodge) for dodge in dodges if dodge)
            found.append(Obstacle(contact.where, f"{other.name}: {percent(odds)} to collide"))
    return found


def in_the_line(view: Battle, ship: Ship, foe: Ship) -> list[Obstacle]:
    block = screened_by(view, ship, foe)
    return [Obstacle(block.where, "No line of fire")] if block else []


def on_hull(view: Battle, host: Ship, point: Point) -> Point:
    """A point of the plane, on a hull one unit long."""
    x, y = view.grid.point(host.at)
    turn = math.degrees(math.atan2(point[1] - y, point[0] - x)) - host.facing
    across, down = along((0, 0), turn, math.dist(point, (x, y)) / host.length)
    return (round(across, 3), round(down, 3))

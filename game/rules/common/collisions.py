"""Hulls that meet (phys.ship-collision, phys.solids). Physics says where; the rule set says what it costs."""

import math
from collections.abc import Sequence
from typing import Any

from game.engine.battle import Battle
from game.engine.edits import reveal
from game.engine.events import Crash
from game.engine.marks import Obstacle
from game.engine.odds import chance
from game.engine.ruleset import RuleSet
from game.engine.ship import Ship, ShipId
from game.engine.steps import step
from game.engine.table import Table
from game.physics.solids import solids
from game.physics.sweep import Contact, Mover, crossings, first_contact, meeting
from game.rules.common.cover import screened_by, short_of_solids
from game.space.grid import Point, Spot, along

RULE = "phys.ship-collision"
# In hex widths: how far apart a collision throws two ships, shared out by their bulk.
_KNOCK = 2
# The part of their closing speed with which they part.
_BOUNCE = 0.3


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
    at = other.at if ship.perch else grid.spot(run.at(contact.when))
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
    (ax, ay), (bx, by) = (grid.point((s.counter[0] - s.at[0], s.counter[1] - s.at[1])) for s in pair)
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
    battle: Battle = table.battle
    grid, ids = battle.grid, set(moved)
    for ship in (battle.ships[id] for id in moved if forced):
        free = ship.came_from and ship.on_map and not (ship.perch or ship.solid)
        if free and ship.came_from and (block := solids(battle).across(ship.came_from, ship.at)):
            speed = grid.distance(ship.came_from, ship.at)
            table.change(ship.id, at=short_of_solids(battle, ship.came_from, ship.at))
            table.then(run_aground.later(ship.id, block.ship, block.name, list(block.where), speed))
            ids.remove(ship.id)
    if battle.settings.solid_hulls:
        ships = [ship for ship in table.battle.ships.values() if _can_be_met(ship)]
        starts = (ship.came_from if ship.id in ids and ship.came_from else ship.at for ship in ships)
        movers = [Mover.of(s, grid.point(at), grid.point(s.at)) for s, at in zip(ships, starts, strict=True)]
        for one, two, contact in crossings(movers):
            places = [list(grid.spot(movers[number].at(contact.when))) for number in (one, two)]
            table.then(cross_paths.later(ships[one].id, ships[two].id, places, contact._asdict()))


def _can_be_met(ship: Ship) -> bool:
    return ship.in_sight and not (ship.perch or ship.solid)


@step
def run_aground(
    table: Table[Any], id: ShipId, other: ShipId, name: str, at: list[float], speed: float
) -> None:
    battle: Battle = table.battle
    ship, grid, where = battle.ships[id], battle.grid, (at[0], at[1])
    if not ship.on_map:
        return
    reveal(table, id)
    heading = grid.bearing(ship.came_from or ship.at, grid.exact_spot(where))
    struck = (
        battle.ships[other].section_facing(grid.bearing(battle.ships[other].at, ship.at))
        if other
        else "central"
    )
    cue = Crash(ship=id, other=other or None, at=where, power=0.9)
    table.tell("phys.solids", f"{ship.name} crashes into {name}.", id, cue=cue)
    table.put(
        table.rules.jolted(
            table.battle.ships[id], (ship.at[0] - ship.counter[0], ship.at[1] - ship.counter[1])
        )
    )
    table.rules.collide(
        table, id, other or None, Contact(0, where, (ship.section_facing(heading), struck), speed)
    )


@step
def cross_paths(
    table: Table[Any], id: ShipId, other_id: ShipId, places: list[list[float]], met: dict[str, Any]
) -> None:
    """With solid hulls, two ships collide unless one of the pilots dodges."""
    battle: Battle = table.battle
    ship, other = battle.ships[id], battle.ships[other_id]
    if not (ship.in_sight and other.in_sight):
        return
    dodges = (table.rules.swerve(battle, ship, other), table.rules.swerve(battle, other, ship))
    if any(dodge and table.check(dodge).succeeded for dodge in dodges):
        table.tell(RULE, f"{ship.name} and {other.name} just miss each other.", id)
        return
    contact = Contact(met["when"], tuple(met["where"]), tuple(met["sections"]), met["speed"])
    here, there = ((place[0], place[1]) for place in places)
    table.put(ship.but(at=here), other.but(at=there))
    tell_crash(table, id, other_id, contact, RULE, f"collides with {other.name}")
    table.rules.collide(table, id, other_id, contact)
    start = ship.came_from or here if here == there else here
    table.then(knock_apart.later(id, other_id, battle.grid.bearing(there, start)))


def in_the_way(view: Battle, rules: RuleSet[Any, Any], ship: Ship, to: Spot) -> list[Obstacle]:
    """The solids and ships that a move would meet, if the others hold their courses."""
    grid, found = view.grid, []
    if block := solids(view).across(ship.at, to):
        found.append(Obstacle(block.where, f"Hits {block.name}"))
    path = Mover.of(ship.but(facing=grid.bearing(ship.at, to)), grid.point(ship.at), grid.point(to))
    for other in view.ships.values() if view.settings.solid_hulls else ():
        theirs = Mover.of(other, grid.point(other.at), grid.point(other.counter))
        if other.id != ship.id and _can_be_met(other) and (contact := meeting(path, theirs)):
            dodges = (rules.swerve(view, ship, other), rules.swerve(view, other, ship))
            odds = math.prod(1 - chance(dodge) for dodge in dodges if dodge)
            found.append(Obstacle(contact.where, f"{other.name}: {odds:.0%} to collide"))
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

"""Plotted moves, following a quarry, and the fields on the way (socs.movement, phys.fields)."""

import math

from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.physics.solids import solids
from game.rules.common.cover import short_of_solids
from game.rules.common.hugging import can_perch, clear_of_host, let_go, may_borrow, take_perch
from game.rules.socs.battle import SocsBattle, SocsTable
from game.rules.socs.damage import hurt
from game.rules.socs.furball import note_blunder
from game.rules.socs.piloting import beside, hazard_check, hazard_on
from game.rules.socs.ship import SocsShip
from game.space.crowd import Crowd
from game.space.grid import Spot

# How far from a quarry's tail a crowded-out chaser may look for room.
_ELBOW_ROOM = 6


def make_moves(table: SocsTable) -> None:
    """All plotted moves at once. Locked ships that would end farther apart both stay where they are."""
    battle, grid = table.battle, table.battle.grid
    ships = [ship for ship in battle.ships.values() if ship.on_map]
    ends = {
        ship.id: grid.toward(ship.at, battle.maneuver_order(ship.id).to or ship.at, ship.reach + 0.002)
        for ship in ships
    }
    if solids(battle):
        # A dive and a chase are steered by the rules, and were never checked as orders.
        ends = {ship.id: short_of_solids(battle, ship.at, ends[ship.id]) for ship in ships}
    table.put(*(s.but(perch=None) for s in ships if s.perch and not _holds_on(battle, s)))
    ships = [table.battle.ships[ship.id] for ship in ships]
    ends |= {ship.id: ship.at for ship in ships if ship.perch}
    # A tractor on a hugger pulls on the hull that it rides.
    carriers = {ship.id: battle.ships[ship.perch.host] for ship in ships if ship.perch}
    pairs = [
        (carriers.get(ship.id, ship), carriers.get(id, battle.ships[id]))
        for ship in ships
        for id in ship.locks
    ]
    while held := {
        ship.id: ship
        for pair in pairs
        if not grid.within(ends[pair[0].id], ends[pair[1].id], battle.gap(*pair))
        for ship in pair
    }:
        for ship in held.values():
            if ends[ship.id] != ship.at:
                table.tell("socs.tractor", f"The tractor holds {ship.name} where it is.", ship.id)
            ends[ship.id] = ship.at
    ends |= {s.id: clear_of_host(battle, battle.ships[s.id], ends[s.id]) for s in ships if not s.perch}
    moved = [
        ship.but(at=end, came_from=ship.at, facing=grid.bearing(ship.at, end))
        if (end := ends[ship.id]) != ship.at
        else ship.but(came_from=None)
        for ship in ships
        if ends[ship.id] != ship.at or ship.came_from
    ]
    table.put(*moved)
    table.update(orders={id: battle.maneuver_order(id).but(to=end) for id, end in ends.items()})


def _holds_on(battle: SocsBattle, ship: SocsShip) -> bool:
    wanted = battle.maneuver_order(ship.id).hug
    return bool(battle.settings.hugging and wanted and ship.perch and wanted.host == ship.perch.host)


@step
def take_perches(table: SocsTable) -> None:
    battle = table.battle
    for ship in battle.ships.values() if battle.settings.hugging else ():
        wanted = battle.maneuver_order(ship.id).hug
        if wanted and (host := can_perch(battle, ship, wanted)):
            if (
                ship.can_maneuver
                and may_borrow(ship, host)
                and beside(battle, ship.at, battle.ships[host.id])
            ):
                take_perch(table, ship.id, wanted, "phys.hug")
            else:
                let_go(table, ship)


@step
def follow(table: SocsTable) -> None:
    """Each ship with Position AB takes the free spot nearest its quarry's tail, quarry first."""
    battle = table.battle
    crashed = {crash.ship for crash in battle.crashes}
    waiting = {
        ship.id: ship
        for ship in battle.ships.values()
        if ship.quarry
        and ship.reach
        and not ship.perch
        and ship.id not in crashed
        and battle.maneuver_order(ship.id).maneuver != "follow-the-leader"
    }
    for id in _in_rings(waiting):
        del waiting[id]
    placed = {ship.id: ship for ship in battle.ships.values() if ship.in_sight and ship.id not in waiting}
    crowd = Crowd()
    for ship in placed.values() if waiting else ():
        crowd.add(battle.grid.point(ship.at), ship.length)
    while ready := [ship for ship in waiting.values() if ship.quarry in placed]:
        for ship in sorted(ready, key=lambda ship: (-ship.position, ship.id)):
            quarry = placed[waiting.pop(ship.id).quarry or ""]
            placed[ship.id] = moved = _on_the_tail(table.battle, ship, quarry, crowd)
            crowd.add(battle.grid.point(moved.at), moved.length)
            table.put(moved)


def _in_rings(chasers: dict[ShipId, SocsShip]) -> set[ShipId]:
    ringed: set[ShipId] = set()
    seen: set[ShipId] = set()
    for start in chasers:
        trail: list[ShipId] = []
        id = start
        while id in chasers and id not in seen:
            seen.add(id)
            trail.append(id)
            id = chasers[id].quarry or ""
        if id in trail:
            ringed.update(trail[trail.index(id) :])
    return ringed


def _on_the_tail(battle: SocsBattle, ship: SocsShip, quarry: SocsShip, crowd: Crowd) -> SocsShip:
    grid, settings = battle.grid, battle.settings
    astern = max(min(settings.tail_gap, settings.short_range), (ship.length + quarry.length) / 2)
    tail = grid.ahead(quarry.at, quarry.facing, -astern)
    tethers = battle.tethers(ship)

    def is_free(spot: Spot) -> bool:
        return (
            crowd.has_room(grid.point(spot), ship.length)
            and not solids(battle).across(quarry.at, spot)
            and all(
                grid.within(spot, other.at, max(_gap_before(battle, ship, other), 1)) for other in tethers
            )
        )

    def preference(spot: Spot) -> tuple[bool, float, float]:
        point = grid.point(spot)
        out_of_range = not grid.within(spot, quarry.at, settings.short_range)
        return (
            out_of_range,
            round(math.dist(point, grid.point(tail)), 2),
            math.dist(point, grid.point(ship.at)),
        )

    rings = (filter(is_free, grid.around(tail, reach)) for reach in (0, 2, _ELBOW_ROOM))
    spot = next(filter(None, (min(free, key=preference, default=None) for free in rings)), ship.at)
    start = ship.came_from or ship.at
    return ship.but(at=spot, came_from=start if start != spot else None, facing=grid.bearing(spot, quarry.at))


def _gap_before(battle: SocsBattle, ship: SocsShip, other: SocsShip) -> float:
    return battle.grid.distance(ship.came_from or ship.at, other.came_from or other.at)


@step
def meet_hazards(table: SocsTable) -> None:
    battle = table.battle
    crashed = {crash.ship for crash in battle.crashes}
    for ship in battle.ships.values() if battle.fields else ():
        order = battle.maneuver_order(ship.id)
        # Follow-the-Leader's roll has stood in for this one.
        if ship.on_map and ship.id not in crashed and order.maneuver not in ("follow-the-leader", "chase"):
            to = order.to or ship.at
            # A hugger rolls for its run in, but not for the ride.
            path = (ship.came_from or to, to) if ship.perch else (ship.came_from or ship.at, to, ship.at)
            field = hazard_on(battle, ship, *path)
            if field:
                table.then(thread.later(ship.id, field.id))


@simultaneous
def thread(table: SocsTable, id: ShipId, field: str) -> None:
    battle = table.battle
    ship = battle.ships[id]
    if field not in battle.fields or not ship.on_map:
        return
    roll = table.check(hazard_check(battle, ship, battle.fields[field]))
    if not roll.succeeded:
        hurt(table, id, "heavy" if roll.critical_failure else "light", None, "phys.fields")
    if roll.critical_failure and table.battle.ships[id].on_map:
        note_blunder(table, ship)

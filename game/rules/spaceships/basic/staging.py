"""Putting relations on the map, so that the table can see who has whom. No rule reads these distances."""

from collections.abc import Sequence

from game.engine.columns import ships_about
from game.engine.ship import ShipId
from game.engine.steps import simultaneous
from game.physics.solids import solids
from game.rules.common.ending import nearest_foe
from game.rules.spaceships.basic.battle import CLOSING, COURSES, BasicBattle, BasicTable, ManeuverOrder
from game.rules.spaceships.battle import OFF_THE_NOSE
from game.rules.spaceships.ship import Approach, SsShip
from game.space.crowd import Crowd, crowd_around
from game.space.grid import Spot

# In hexes, between the hulls.
_GAPS = {"rendezvous": 0.2, "collision course": 1.2, "attack vector": 2.6, "neutral": 6.0}
_RUNS = {"evasive": 2, "retreat": 4}
# No foe is staged farther off than this, unless it is retreating.
_FARTHEST = 12


def stage(table: BasicTable, ships: Sequence[ShipId]) -> None:
    """Fly those that have maneuvered, and then whoever is holding on to them."""
    moved = set(ships)
    hangers_on = [
        ship.id
        for ship in table.battle.closed_on(*ships)
        if ship.approach
        and ship.id not in moved
        and ship.approach.course != "neutral"
        and ship.on_map
        and not ship.perch
    ]
    for wave in (ships, hangers_on):
        battle = table.battle
        wanted = {
            id: _wanted(battle, battle.ships[id])
            for id in wave
            if _is_free(battle.ships[id]) and not _stays_perched(battle, battle.ships[id])
        }
        if not wanted:
            continue
        # A formation keeps together, on its leader.
        wanted = {id: wanted.get(battle.ships[id].formation or id, own) for id, own in wanted.items()}
        middle = next(iter(wanted.values()))[0]
        reach = max(battle.grid.distance(middle, spot) for spot, _ in wanted.values()) + 10
        about = ships_about(battle.ships, battle.grid, middle, reach)
        crowd = crowd_around((ship for ship in about if ship.id not in wanted), battle.grid, middle, reach)
        table.put(
            *(_settled(battle, battle.ships[id], spot, watch, crowd) for id, (spot, watch) in wanted.items())
        )


def _is_free(ship: SsShip) -> bool:
    return ship.on_map and not ship.solid and not (ship.perch and ship.perch.landed)


def _stays_perched(battle: BasicBattle, ship: SsShip) -> bool:
    hug = battle.flight_order(ship.id).hug
    return bool(
        hug
        and ship.perch
        and hug.host == ship.perch.host
        and battle.rendezvoused(ship, battle.ships[hug.host])
    )


def headed_for(battle: BasicBattle, ship: SsShip, order: ManeuverOrder) -> Spot:
    """About where a maneuver would put a ship, if it works."""
    closes = order.foe in battle.ships and order.maneuver in CLOSING
    won = Approach(target=order.foe, course="attack vector") if closes and order.foe else ship.approach
    kept = won if closes or order.maneuver == "hold course" else None
    return _wanted(battle, ship.but(maneuver=order.maneuver, approach=kept))[0] if _is_free(ship) else ship.at


def _wanted(battle: BasicBattle, ship: SsShip) -> tuple[Spot, SsShip | None]:
    """Where a ship should be, and the ship that it has its eye on."""
    grid = battle.grid
    target = battle.ships[ship.approach.target] if ship.approach else None
    if target and ship.approach:
        won, clear = ship.approach, (ship.length + target.length) / 2
        gap = clear + (
            _GAPS["neutral"] - 2 if won.advantaged and won.course == "neutral" else _GAPS[won.course]
        )
        bearing = grid.bearing(target.at, ship.at)
        if won.pinned:
            turns = (OFF_THE_NOSE[won.pinned], -OFF_THE_NOSE[won.pinned])
            bearing = min(
                (target.facing + turn for turn in turns),
                key=lambda angle: abs((angle - bearing + 180) % 360 - 180),
            )
        # A ship that is itself held close does not drift off because its own attempt failed.
        held = won.course == "neutral" and not won.advantaged and _is_held(battle, ship)
        return (ship.at if held else grid.ahead(target.at, bearing, gap)), target
    foe = nearest_foe(battle, ship)
    if foe is None:
        return ship.at, None
    gap = grid.distance(ship.at, foe.at)
    room = 0 if _is_held(battle, ship) else _GAPS["neutral"] - gap
    run = max(
        min(_RUNS.get(ship.maneuver, 0), _FARTHEST - gap if ship.maneuver != "retreat" else 4),
        min(room, 3),
        0,
    )
    return (
        grid.ahead(ship.at, grid.bearing(foe.at, ship.at), run)
        if run and not battle.drifting(ship)
        else ship.at
    ), foe


def _is_held(battle: BasicBattle, ship: SsShip) -> bool:
    return any(
        other.approach and other.approach.course != "neutral" and not other.hidden
        for other in battle.closed_on(ship.id)
    )


def _settled(battle: BasicBattle, ship: SsShip, wanted: Spot, watched: SsShip | None, crowd: Crowd) -> SsShip:
    grid = battle.grid
    # A ship flies round what is solid; one that has closed on another has a clear line to it.
    there, mark = (
        solids(battle),
        watched.at if watched and ship.approach and ship.approach.course != "neutral" else None,
    )
    # There is usually room close by, so the wider ring is seldom listed.
    rings = (spot for reach in (1, 6) for spot in grid.around(wanted, reach))
    spots = (spot for spot in rings if crowd.has_room(grid.point(spot), ship.length))
    clear = (s for s in spots if not there or not (there.at(s, 0.3) or (mark and there.across(mark, s))))
    at = next(clear, ship.at if there else wanted)
    if not ship.hidden:
        crowd.add(grid.point(at), ship.length)
    facing = (grid.bearing(at, watched.at) + OFF_THE_NOSE[ship.shows]) % 360 if watched else ship.facing
    return ship.but(at=at, came_from=ship.at if at != ship.at else None, facing=facing)


def offer_relation(table: BasicTable, placed: Sequence[ShipId]) -> None:
    """When the GM drops one ship beside another, ask what that is to mean."""
    battle = table.battle
    ship = battle.ships[placed[0]]
    beside = [
        other
        for other in battle.ships.values()
        if other.id != ship.id
        and other.in_sight
        and battle.grid.distance(ship.at, other.at) <= (ship.length + other.length) / 2 + 1.6
    ]
    if beside and len(placed) == 1 and ship.condition == "working" and not ship.hidden:
        nearest = min(beside, key=lambda other: battle.grid.distance(ship.at, other.at))
        table.then(set_relation.later(ship.id, nearest.id, str(ship.at)))


@simultaneous
def set_relation(table: BasicTable, id: ShipId, other_id: ShipId, where: str) -> None:
    battle = table.battle
    ship, other = battle.ships[id], battle.ships[other_id]
    if not (ship.in_sight and other.in_sight):
        return
    friendly = battle.allied(ship.side, other.side)
    choices = {"keep": "Change nothing"} | {
        course: course.capitalize() for course in (COURSES[-1:] if friendly else COURSES[1:])
    }
    question = f"{ship.name} is now beside {other.name}. What is their relation?"
    answer = table.ruling("ss.range", id, question, choices, "keep", where)
    for course in COURSES:
        if course == answer:
            maneuver = ship.maneuver if ship.maneuver in CLOSING else "hold course"
            table.change(
                id, approach=Approach(target=other_id, course=course, engaged=True), maneuver=maneuver
            )
            table.whisper(f"The GM puts {ship.name} on a {course} with {other.name}.", id, "ss.range")

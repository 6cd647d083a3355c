"""Tokens on the move: the flights, the terrain on the way, and whoever follows (psi.move, psi.terrain)."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from game.engine.census import Index
from game.engine.columns import ships_about
from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.rules.common.collisions import sweep_moves
from game.rules.common.cover import path_problem, short_of_solids
from game.rules.common.hugging import clear_of_host
from game.rules.psi_wars import piloting
from game.rules.psi_wars.battle import Flight, PsiBattle, PsiTable, band_name
from game.rules.psi_wars.ship import PsiShip
from game.rules.psi_wars.wipeouts import wipe_out
from game.space.crowd import Crowd
from game.space.grid import Spot

_BY_OPPONENT = Index(lambda ship: (ship.opponent,) if ship.opponent else ())


@step
def fly(table: PsiTable) -> None:
    flights = table.battle.flights
    _make_flights(table, flights)
    # After the terrain rolls, so that nobody chases a ship that they have put out of the fight.
    if fled := [flight.ship for flight in flights if not flight.bought]:
        table.then(give_chase.later(fled))


@step
def give_chase(table: PsiTable, fled: list[ShipId]) -> None:
    battle, quarries = table.battle, set(fled)
    wings: dict[object, list[ShipId]] = defaultdict(list)
    for ship in _BY_OPPONENT.narrow(battle.ships, *fled):
        if ship.opponent in quarries and _bands_to_regain(battle, ship):
            alone = ship.majors or ship.hidden or not ship.squadron
            wings[ship.id if alone else (ship.side, ship.squadron, ship.opponent)].append(ship.id)
    if wings:
        chases = (follow.later(wing, battle.ships[wing[0]].opponent or "") for wing in wings.values())
        table.then(*chases, catch_up.later())


def _bands_to_regain(battle: PsiBattle, ship: PsiShip) -> int:
    """How far its opponent's move has opened the range, if it is able to follow."""
    quarry = battle.ships[ship.opponent or ""]
    if ship.static or quarry.id in ship.denied or quarry.condition != "working" or ship.speed <= quarry.speed:
        return 0
    before = battle.steps_apart(ship.at, quarry.came_from or quarry.at)
    return max(battle.steps_apart(ship.at, quarry.at) - before, 0)


@simultaneous
def follow(table: PsiTable, wing: list[ShipId], quarry_id: ShipId) -> None:
    """A faster foe may keep the band on the ship that it last named."""
    battle = table.battle
    quarry, ships = battle.ships[quarry_id], [battle.ships[id] for id in wing]
    lost = {s.id: bands for s in ships if s.opponent == quarry_id and (bands := _bands_to_regain(battle, s))}
    if not lost:
        return
    leader = battle.ships[next(iter(lost))]
    busy = any(leader.id in goal.ships and goal.kind not in ("destroy", "protect") for goal in battle.goals)
    suggestion = "follow" if leader.armed and not busy else "stay"
    question = f"{quarry.name} is pulling away. Does {battle.called(list(lost))} follow?"
    choices = {"follow": "Follow", "stay": "Let it go"}
    if (
        table.choose("psi.move", leader.id, leader.pilot, question, choices, suggestion, quarry_id)
        == "follow"
    ):
        flights = (
            Flight(id, piloting.shifted(battle, battle.ships[id], quarry, -n)) for id, n in lost.items()
        )
        table.update(flights=(*battle.flights, *flights))


@step
def catch_up(table: PsiTable) -> None:
    _make_flights(table, sorted(table.battle.flights))


def _make_flights(table: PsiTable, flights: Sequence[Flight]) -> None:
    battle, grid = table.battle, table.battle.grid
    flights = [flight for flight in flights if not battle.ships[flight.ship].static]
    ends = {flight.ship: flight.to for flight in flights if flight.to != battle.ships[flight.ship].at}
    crowd = _crowd_about(battle, ends)
    shifts: dict[tuple[str, str, ShipId], dict[ShipId, int]] = defaultdict(dict)
    for id, to, bought in flights:
        ship, foe = battle.ships[id], battle.ships.get(battle.ships[id].opponent or "")
        if id in ends:
            order, to = battle.move_order(id), short_of_solids(battle, ship.at, to)
            if bought or not order.plotted or to != order.to:
                to = _room_near(battle, ship, foe, to, crowd)
            if not order.hug:
                to = clear_of_host(battle, ship, to)
            if not ship.hidden:
                crowd.add(grid.point(to), ship.length)
            facing = grid.bearing(ship.at, to) if to != ship.at else ship.facing
            table.change(id, at=to, came_from=ship.at, facing=facing)
            if foe and (steps := battle.steps_apart(to, foe.at)) != battle.steps_apart(ship.at, foe.at):
                shifts[ship.side, id if ship.hidden else ship.squadron or id, foe.id][id] = steps
        if field := piloting.terrain_on(battle, ship, ship.at, to):
            table.then(thread.later(id, field.id))
    for (*_, foe_id), reached in shifts.items():
        band = band_name(Counter(reached.values()).most_common(1)[0][0])
        text = f"{battle.called(list(reached))} is now at {band} from {battle.ships[foe_id].name}."
        table.tell("psi.move", text, next(iter(reached)))
    table.update(flights=())
    if ends and battle.settings.solid_hulls:
        table.then(sweep_moves.later(list(ends), False))


def _crowd_about(battle: PsiBattle, ends: dict[ShipId, Spot]) -> Crowd:
    """The ships that stay put, anywhere near where others are going."""
    crowd, grid = Crowd(), battle.grid
    if ends:
        first = next(iter(ends.values()))
        spread = max(grid.distance(first, end) for end in ends.values()) + battle.settings.sidestep + 4
        for other in ships_about(battle.ships, grid, first, spread):
            if (
                grid.within(other.at, first, spread)
                and other.in_sight
                and other.id not in ends
                and not other.perch
            ):
                crowd.add(grid.point(other.at), other.length)
    return crowd


def _room_near(battle: PsiBattle, ship: PsiShip, foe: PsiShip | None, to: Spot, crowd: Crowd) -> Spot:
    """The nearest free spot in the same band, and in no more danger. With none, ships share."""
    grid = battle.grid
    if crowd.has_room(grid.point(to), ship.length):
        return to
    steps = battle.steps_apart(to, foe.at) if foe else 0
    rough = piloting.terrain_on(battle, ship, ship.at, to)
    for spot in grid.around(to, battle.settings.sidestep):
        fits = (
            battle.steps_apart(spot, foe.at) == steps
            if foe
            else not piloting.flight_problem(battle, ship, None, spot)
        )
        if (
            fits
            and not path_problem(battle, ship.at, spot)
            and crowd.has_room(grid.point(spot), ship.length)
            and piloting.terrain_on(battle, ship, ship.at, spot) in (rough, None)
        ):
            return spot
    return to


@simultaneous
def thread(table: PsiTable, id: ShipId, field: str) -> None:
    battle = table.battle
    ship = battle.ships[id]
    if field in battle.fields and ship.condition == "working":
        table.change(id, terrain_turn=battle.turn)
        roll = table.check(piloting.terrain_check(battle, ship, battle.fields[field]))
        if not roll.succeeded:
            wipe_out(table, id, piloting.mishap(roll, ship.sr))

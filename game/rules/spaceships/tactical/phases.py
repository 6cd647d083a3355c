"""A tactical turn, which all ships share (tac.turn)."""

from game.engine.dice import Modifier
from game.engine.orders import AWAIT_ORDERS, begin_phase
from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.rules.common.initiative import initiative
from game.rules.spaceships import attacks, flight, tasks
from game.rules.spaceships.attach import Situation
from game.rules.spaceships.crew import roll_for
from game.rules.spaceships.tactical import salvos, vectors
from game.rules.spaceships.tactical.battle import COAST, TacticalTable
from game.rules.spaceships.tactical.vectors import ORIGIN
from game.rules.spaceships.terrain.hazards import meet_terrain
from game.space.grid import moved_by


@step
def call_tasks(table: TacticalTable) -> None:
    table.rules.part(table)
    ships = [ship.id for ship in table.battle.ships.values() if ship.condition == "working"]
    for id in ships:
        tasks.begin_turn(table, id)
    table.then(*(tasks.do_tasks.later(id, None) for id in ships))


@step
def call_piloting_rolls(table: TacticalTable) -> None:
    """A squadron shares the roll of its first ship that is flown, and so its place in the order."""
    ships = table.battle.ships
    slots = [
        sorted((ship.id for ship in slot), key=lambda id: not flight.is_flown(ships[id]))
        for slot in initiative(table)
    ]
    table.update(piloting_rolls={})
    table.then(*(roll_piloting.later(slot[0]) for slot in sorted(slots)), call_pilots.later(slots))


@simultaneous
def roll_piloting(table: TacticalTable, id: ShipId) -> None:
    battle = table.battle
    ship = battle.ships[id]
    if flight.is_flown(ship):
        situation, handling = (
            Situation("piloting", ship, ship.pilot),
            Modifier("Handling", battle.handling(ship)),
        )
        table.group = None if ship.majors else f"{battle.turn}/piloting"
        roll = table.check(
            roll_for(battle, situation, "piloting", "tac.turn", "jockeys for position", "piloting", handling)
        )
        table.update(piloting_rolls={**battle.piloting_rolls, id: roll})


@step
def call_pilots(table: TacticalTable, slots: list[list[ShipId]]) -> None:
    battle = table.battle
    rolls = battle.piloting_rolls
    # The slots came fastest pilot first, which breaks ties: the slower must commit sooner.
    ordered = sorted(
        slots, key=lambda slot: rolls[slot[0]].margin if slot[0] in rolls else -1000, reverse=True
    )[::-1]
    firsts = [battle.ships[slot[0]] for slot in ordered]
    names = [
        ship.squadron if len(slot) > 1 else ship.name
        for ship, slot in zip(firsts, ordered, strict=True)
        if not ship.hidden
    ]
    table.group = f"{battle.turn}/piloting"
    table.tell(
        "tac.turn",
        f"Pilots commit, worst first: {', '.join(names[:12])}{'…' if names[12:] else '.'}",
        type="summary",
    )
    table.update(piloting_rolls={})
    table.then(*(take_helm.later(slot) for slot in ordered))


@step
def take_helm(table: TacticalTable, slot: list[ShipId]) -> None:
    if ships := [id for id in slot if table.battle.ships[id].condition == "working"]:
        table.update(acting=tuple(ships))
        table.then(begin_phase.later("piloting"), AWAIT_ORDERS, steer.later())


@step
def steer(table: TacticalTable) -> None:
    battle, grid = table.battle, table.battle.grid
    for id in [ship.id for ship in battle.taking_orders if ship.condition == "working"]:
        ship, order = battle.ships[id], battle.flight_order(id)
        order = COAST if vectors.piloting_problem(battle, ship, order) else order
        if not flight.take_effect(table, id, order):
            continue
        rating, burn = vectors.thrust_rating(battle, ship), vectors.burn_for(battle, ship, order.thrust)
        saves = grid.kind == "hex" and rating < 1 and order.thrust == ORIGIN
        table.put(
            table.battle.ships[id]
            .burning(burn / battle.hexes_per_mps)
            .but(
                facing=ship.facing if order.facing is None else order.facing % 360,
                vector=moved_by(ship.vector, order.thrust),
                built_up=min(ship.built_up + rating, 1 - rating) if saves else 0,
                maneuver="hold course" if order.thrust != ORIGIN else "controlled drift",
            )
        )
        if order.thrust != ORIGIN and len(battle.acting or ()) == 1:
            speed = grid.distance(ORIGIN, table.battle.ships[id].vector)
            result = f"is making {grid.word(speed)} a turn" if speed else "comes to rest"
            table.tell("tac.vector", f"{ship.name} burns, and {result}.", id)
        flight.after_flight(table, id, order)
    table.update(acting=())


@step
def call_gunners(table: TacticalTable) -> None:
    table.update(acting=None)
    table.rules.part(table)


@step
def open_gunnery(table: TacticalTable) -> None:
    fire = attacks.open_fire(table)
    beams = [
        attacks.shoot.later(ship.id, attack.key) for ship, attack in fire if attack.battery.kind == "beam"
    ]
    salvos.launch(table, [(ship, attack) for ship, attack in fire if attack.battery.kind != "beam"])
    table.then(*beams, attacks.reload.later(), attacks.resolve_strikes.later(), open_ballistics.later())


@step
def open_ballistics(table: TacticalTable) -> None:
    battle = table.battle
    rams = [
        attacks.ram.later(id, target)
        for id in sorted(battle.orders)
        if (target := battle.gunnery_order(id).ram)
    ]
    table.update(phase="ballistics")
    arriving = salvos.steer_all(table)
    table.then(
        *map(salvos.arrive.later, arriving),
        *rams,
        salvos.clear_arrivals.later(arriving),
        attacks.resolve_strikes.later(),
    )


@step
def move_all(table: TacticalTable) -> None:
    """Every ship goes to its counter, and its counter on by as much again (tac.vector)."""
    battle = table.battle
    for ship in (battle.ships[id] for id in battle.huggers):
        host = battle.ships[ship.perch.host] if ship.perch else ship
        # Riding along takes a rendezvous (phys.hug).
        rides = ship.perch and (ship.perch.landed or battle.rendezvoused(ship, host))
        table.put(ship.but(vector=host.vector) if rides else ship.but(perch=None))
    ships = [ship for ship in table.battle.ships.values() if ship.on_map]
    table.put(
        *(ship.but(at=ship.counter, came_from=ship.at if ship.vector != ORIGIN else None) for ship in ships)
    )
    salvos.move_all(table)
    ids = [ship.id for ship in ships]
    table.then(meet_terrain.later(ids, True), tasks.end_turns.later(ids))

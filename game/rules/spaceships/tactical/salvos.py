"""Missiles and shells in flight (tac.missiles)."""

from collections.abc import Mapping, Sequence

from game.engine.ship import NOBODY
from game.engine.steps import simultaneous, step
from game.rules.spaceships.attacks import roll_to_hit
from game.rules.spaceships.gunnery import Attack
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical.battle import Missiles, Ordnance, TacticalBattle, TacticalTable
from game.rules.spaceships.tactical.guidance import LONGEST_FLIGHT, Body, flight_to, passes_through, steer


def launch(table: TacticalTable, attacks: Sequence[tuple[SsShip, Attack]]) -> None:
    battle = table.battle
    salvos, ordnance = dict(battle.salvos), dict(battle.ordnance)
    for ship, attack in attacks:
        id = f"{battle.turn} {ship.id} {attack.key}"
        salvos[id] = Missiles(
            id=id,
            side=ship.side,
            at=ship.at,
            vector=ship.vector,
            count=attack.shots,
            target=attack.foe.id,
            launcher=ship.id,
        )
        ordnance[id] = Ordnance(
            battery=attack.battery,
            gunner=attack.gunner.name,
            shot=attack.shot.but(also=(), target=attack.foe.id),
            others=attack.others,
            motor=battle.motor(attack.battery),
            last_turn=battle.turn + LONGEST_FLIGHT,
        )
    for id, target in dict.fromkeys((ship.id, attack.foe.id) for ship, attack in attacks):
        count = sum(attack.shots for ship, attack in attacks if (ship.id, attack.foe.id) == (id, target))
        table.tell(
            "tac.missiles", f"{battle.ships[id].name} launches {count} at {battle.ships[target].name}.", id
        )
        table.stir(id)
    if attacks:
        table.update(salvos=salvos, ordnance=ordnance)


def keep_only(table: TacticalTable, salvos: Mapping[str, Missiles]) -> None:
    table.update(salvos=salvos, ordnance={id: table.battle.ordnance[id] for id in salvos})


def _bodies(battle: TacticalBattle, salvo: Missiles) -> tuple[Body, Body]:
    target = battle.ships[salvo.target]
    return Body(salvo.at, salvo.vector), Body(target.at, target.vector)


def steer_all(table: TacticalTable) -> list[str]:
    """Steer every salvo, drop those that have no hope, and say which arrive."""
    battle, salvos, ordnance, arriving = table.battle, {}, {}, []
    for id, salvo in battle.salvos.items():
        (body, target), load = _bodies(battle, salvo), battle.ordnance[id]
        hopeful = (
            battle.ships[salvo.target].in_sight
            and flight_to(battle.grid, body, target, load.motor) is not None
        )
        if hopeful and battle.turn <= load.last_turn:
            body, motor = steer(battle.grid, body, target, load.motor)
            salvos[id], ordnance[id] = salvo.but(vector=body.vector), load.but(motor=motor)
            arriving += [id] if passes_through(battle.grid, body, target) else []
        elif battle.ships[salvo.target].in_sight:
            table.tell("tac.missiles", f"A salvo loses {battle.ships[salvo.target].name}.", salvo.target)
    if battle.salvos:
        table.update(salvos=salvos, ordnance=ordnance)
    return arriving


@simultaneous
def arrive(table: TacticalTable, id: str) -> None:
    battle, grid = table.battle, table.battle.grid
    salvo = battle.salvos.get(id)
    if salvo is None or not battle.ships[salvo.target].in_sight:
        return
    ship, foe, load = battle.ships[salvo.launcher], battle.ships[salvo.target], battle.ordnance[id]
    gunner = next((person for person in ship.crew if person.name == load.gunner), NOBODY)
    attack = Attack(load.battery, gunner, foe, salvo.count, load.others, load.shot, 0)
    # It comes from where its relative path began; from the same hex, from dead against its relative motion.
    bearing = (
        grid.bearing(salvo.vector, foe.vector)
        if battle.same_hex(salvo.at, foe.at)
        else grid.bearing(foe.at, salvo.at)
    )
    mps = battle.arrival_mps(load.battery, grid.distance(salvo.vector, foe.vector))
    roll_to_hit(table, ship, attack, mps, battle.section_facing(foe.facing, bearing), f"salvo {id}", salvo.at)


@step
def clear_arrivals(table: TacticalTable, arrived: list[str]) -> None:
    if arrived:
        keep_only(table, {id: salvo for id, salvo in table.battle.salvos.items() if id not in arrived})


def move_all(table: TacticalTable) -> None:
    if salvos := table.battle.salvos:
        table.update(
            salvos={id: salvo.but(at=Body(salvo.at, salvo.vector).moved().at) for id, salvo in salvos.items()}
        )

"""Launching and recovering small craft (ss.hangar)."""

from game.engine.columns import ships_about
from game.engine.dice import Check, Modifier
from game.engine.edits import reveal
from game.engine.ship import ShipId
from game.engine.steps import step
from game.rules.common.collisions import fly_into, tell_crash
from game.rules.spaceships.attach import Situation, attached
from game.rules.spaceships.battle import HOLD_FIRE, MINUTES, FlightOrder, SsBattle, SsTable, Strike
from game.rules.spaceships.crew import roll_for
from game.rules.spaceships.damage import LOW_SPEED, collision, take_strikes
from game.rules.spaceships.gunnery import on_point_defense
from game.rules.spaceships.ship import SsShip
from game.space.crowd import crowd_around

GIVES_AWAY = "That would give away a hidden ship."
# In hexes: how far off a hull can be in the way of a launch.
_CROWD_REACH = 12


def tons_a_turn(battle: SsBattle, carrier: SsShip) -> float:
    return carrier.launch_rate * len(carrier.working("hangar")) * MINUTES[battle.settings.turn_length]


def room_in(battle: SsBattle, carrier: SsShip) -> float:
    return sum(hangar.tons for hangar in carrier.working("hangar")) - sum(
        ship.tons for ship in battle.hangar_of(carrier)
    )


def recovery_check(battle: SsBattle, ship: SsShip, carrier: SsShip) -> Check:
    handling = Modifier("Handling", battle.handling(ship), "house")
    situation = Situation("piloting", ship, ship.pilot, carrier)
    return roll_for(
        battle,
        situation,
        "recovery",
        "ss.hangar",
        f"comes in to land on {carrier.name}",
        "piloting",
        handling,
    )


def hangar_problem(battle: SsBattle, ship: SsShip, order: FlightOrder) -> str | None:
    if order.launch and not (ship.controlled and ship.working("hangar")):
        return "No hangar is working."
    if order.launch and not {*order.launch} <= {one.id for one in battle.hangar_of(ship)}:
        return "That craft is not in its hangar."
    if order.dock is None:
        return None
    carrier = battle.ships.get(order.dock)
    if carrier is None or not carrier.on_map or not battle.allied(ship.side, carrier.side):
        return "That is not a friendly ship."
    if carrier.hidden and not ship.hidden:
        return GIVES_AWAY
    if room_in(battle, carrier) < ship.tons or battle.hangar_of(ship):
        return f"{carrier.name} has no room for it."
    if not (ship.controlled and battle.rendezvoused(ship, carrier)):
        return f"It must rendezvous with {carrier.name} first."
    return recovery_check(battle, ship, carrier).problem


def launch(table: SsTable, id: ShipId, craft: tuple[ShipId, ...]) -> None:
    """As many as the launch rate allows. What is not enough for one counts toward next turn."""
    battle, grid = table.battle, table.battle.grid
    carrier = battle.ships[id]
    credit = carrier.launch_credit + tons_a_turn(battle, carrier) if craft else 0
    about = ships_about(battle.ships, grid, carrier.at, _CROWD_REACH) if craft else ()
    crowd, launched = crowd_around(about, grid, carrier.at, _CROWD_REACH), []
    for ship in (battle.ships[one] for one in craft):
        if ship.condition != "docked" or ship.tons > credit + 1e-6:
            break
        credit -= ship.tons
        at = next(
            (spot for spot in grid.around(carrier.at, 6) if crowd.has_room(grid.point(spot), ship.length)),
            carrier.at,
        )
        crowd.add(grid.point(at), ship.length)
        placed = {
            "at": at,
            "facing": carrier.facing,
            "vector": carrier.vector,
            "hidden": carrier.hidden,
            "came_from": None,
        }
        launched.append(ship.but(condition="working", aboard=None, maneuver="hold course", **placed))
    if craft or carrier.launch_credit:
        table.put(*(on_point_defense(battle, one, HOLD_FIRE) for one in launched))
        carries = any(ship.armed for ship in table.battle.hangar_of(carrier))
        table.change(id, launch_credit=credit if len(launched) < len(craft) else 0, carries=carries)
    if launched:
        names = ", ".join(ship.name for ship in launched) if len(launched) < 4 else f"{len(launched)} craft"
        table.tell("ss.hangar", f"{carrier.name} launches {names}.", id)
        table.stir(id)
    elif craft:
        table.tell("ss.hangar", f"{carrier.name} readies a launch.", id)


@step
def recover(table: SsTable, id: ShipId, carrier_id: ShipId) -> None:
    battle = table.battle
    ship, carrier = battle.ships[id], battle.ships[carrier_id]
    if hangar_problem(battle, ship, FlightOrder(dock=carrier_id)):
        if ship.condition == "working":
            table.tell("ss.hangar", f"{ship.name} aborts its landing.", id)
        return
    roll = table.check(recovery_check(battle, ship, carrier))
    if any(rule.landing_made(table, ship, carrier, roll) for rule in attached(battle)):
        pass
    elif roll.succeeded:
        stow(table, id, carrier_id)
    elif roll.critical_failure:
        bump(table, id, carrier_id, "ss.hangar")
    else:
        table.tell("ss.hangar", f"{ship.name} aborts its landing.", id)
    table.rules.part(table)


def stow(table: SsTable, id: ShipId, carrier_id: ShipId) -> None:
    ship, carrier = table.battle.ships[id], table.battle.ships[carrier_id]
    table.tell("ss.hangar", f"{ship.name} is aboard {carrier.name}.", id)
    table.change(
        id,
        condition="docked",
        aboard=carrier_id,
        at=carrier.at,
        hidden=carrier.hidden,
        approach=None,
        waiting={},
    )
    table.change(carrier_id, carries=carrier.carries or ship.armed)


def bump(table: SsTable, id: ShipId, other_id: ShipId, rule: str) -> None:
    """A collision at walking pace, by the standards of space."""
    reveal(table, id)
    reveal(table, other_id)
    battle = table.battle
    ship, other = battle.ships[id], battle.ships[other_id]
    struck, bearing = (
        battle.section_toward(other, ship),
        battle.ramming_from(ship, other, battle.section_toward(other, ship))[0],
    )
    contact = fly_into(table, id, other_id, bearing)._replace(sections=("front", struck))
    tell_crash(table, id, other_id, contact, rule, f"collides with {other.name}")
    # Too gentle to part them.
    table.change(id, at=ship.at, facing=ship.facing, came_from=ship.came_from)
    payload = collision(ship.hp, other.hp, LOW_SPEED)
    for one, two in ((ship, other), (other, ship)):
        section = "front" if one is ship else struck
        strike = Strike(one.id, two.id, f"bump {id}", "ram", 1, 1, False, section, payload)
        take_strikes(table, one.id, [strike], f"{battle.turn}/bump {id}/{one.id}")

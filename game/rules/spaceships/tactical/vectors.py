"""What a ship's thrust and turning allow (tac.vector, tac.facing)."""

from game.engine.marks import Ring
from game.rules.common.ending import foes_of
from game.rules.spaceships.flight import as_ordered, flight_problem, is_flown
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical.battle import PilotOrder, TacticalBattle
from game.space.grid import Spot, turn_between

ORIGIN: Spot = (0, 0)


def thrust_rating(battle: TacticalBattle, ship: SsShip) -> float:
    return round(ship.thrust * battle.rating_per_g, 6)


def burn_points(battle: TacticalBattle, ship: SsShip) -> float:
    return round(ship.delta_v * battle.hexes_per_mps, 3)


def free_shift(battle: TacticalBattle, ship: SsShip) -> float:
    """How much of a shift its reactionless drives give."""
    return ship.free_thrust * battle.rating_per_g + (ship.built_up if ship.free_thrust else 0)


def most_shift(battle: TacticalBattle, ship: SsShip) -> float:
    """How far it can shift its counter now. On hexes, a rating under 1 builds up over turns."""
    if not is_flown(ship):
        return 0
    shift = min(
        thrust_rating(battle, ship) + ship.built_up, free_shift(battle, ship) + burn_points(battle, ship)
    )
    return int(shift + 1e-6) if battle.grid.kind == "hex" else round(shift, 3)


def burn_for(battle: TacticalBattle, ship: SsShip, thrust: Spot) -> float:
    return round(max(battle.grid.distance(ORIGIN, thrust) - free_shift(battle, ship), 0), 5)


def most_turn(battle: TacticalBattle, ship: SsShip) -> int:
    """In degrees."""
    rows = battle.tables.turning
    hexsides = next((row for largest, row in rows if ship.sm <= largest), rows[-1][1])[battle.settings.column]
    return min(hexsides * 60, 180) if is_flown(ship) else 0


def turned_toward(battle: TacticalBattle, ship: SsShip, bearing: float) -> float:
    """The facing nearest a bearing that it can reach."""
    limit, grid = most_turn(battle, ship), battle.grid
    wanted = ship.facing + min(max(turn_between(ship.facing, bearing), -limit), limit)
    facing = grid.square_up(wanted) if grid.kind == "hex" else round(wanted, 1) % 360
    return facing if abs(turn_between(ship.facing, facing)) <= limit + 0.5 else ship.facing


def facing_for(battle: TacticalBattle, ship: SsShip, thrust: Spot, wanted: float) -> float:
    """The facing nearest `wanted` from which it can thrust that way."""
    if thrust == ORIGIN:
        return wanted
    push, arc = battle.grid.bearing(ORIGIN, thrust), battle.settings.thrust_arc
    near = push + min(max(turn_between(push, wanted), -arc), arc)
    facings = [wanted, *(turned_toward(battle, ship, bearing) for bearing in (near, (near + push) / 2, push))]
    return next((facing for facing in facings if abs(turn_between(facing, push)) <= arc + 0.5), facings[-1])


def lit_area(battle: TacticalBattle, ship: SsShip) -> Ring:
    """Where its counter can be put, by any facing that it can turn to."""
    spread = most_turn(battle, ship) + battle.settings.thrust_arc
    return Ring(
        ship.counter,
        most_shift(battle, ship),
        kind="move",
        sector=(ship.facing, spread) if spread < 180 else None,
    )


def piloting_problem(battle: TacticalBattle, ship: SsShip, order: PilotOrder) -> str | None:
    if problem := flight_problem(battle, ship, order):
        return problem
    ship, grid = as_ordered(ship, order), battle.grid
    facing = order.facing_of(ship)
    if order.leave == "withdraw":
        near = (
            f
            for f in foes_of(battle, ship.side)
            if f.condition == "working" and grid.within(ship.at, f.at, battle.settings.withdraw_range)
        )
        return next(
            (f"{foe.name} is within {grid.word(battle.settings.withdraw_range)}." for foe in near), None
        )
    if abs(turn_between(ship.facing, facing)) > most_turn(battle, ship) + 0.5:
        return f"It can turn {most_turn(battle, ship)}° in a turn."
    if grid.kind == "hex" and (
        any(figure % 1 for figure in order.thrust)
        or facing % 360 not in (ship.facing % 360, grid.square_up(facing))
    ):
        return "On hexes, a ship faces a hexside and thrusts whole hexes."
    if order.thrust == ORIGIN:
        return None
    if order.dock:
        return "It cannot thrust and land."
    if not grid.within(ORIGIN, order.thrust, most_shift(battle, ship) + 0.002):
        return f"It can shift its counter {grid.word(most_shift(battle, ship))}."
    if abs(turn_between(facing, grid.bearing(ORIGIN, order.thrust))) > battle.settings.thrust_arc + 0.5:
        return f"It can thrust only within {battle.settings.thrust_arc:g}° of its facing."
    return None

"""Fuel, cargo and ammunition in tons."""

from game.rules.spaceships.ship import Battery, SsShip


def hold_room(ship: SsShip) -> float:
    return sum(hold.tons for hold in ship.working("cargo"))


def cargo_aboard(ship: SsShip) -> float:
    return hold_room(ship) if ship.cargo is None else min(ship.cargo, hold_room(ship))


def with_cargo(ship: SsShip, more: float) -> SsShip:
    return ship.but(cargo=round(max(cargo_aboard(ship) + more, 0), 6))


def tank_room(ship: SsShip) -> float:
    return sum(tank.tons for tank in ship.working("fuel tank") if tank.delta_v)


def fuel_aboard(ship: SsShip) -> float:
    return sum(tank.tons * tank.fuel / tank.delta_v for tank in ship.working("fuel tank") if tank.delta_v)


def with_fuel(ship: SsShip, more: float) -> SsShip:
    """Its working tanks share what it has evenly."""
    full, tanks = min(max((fuel_aboard(ship) + more) / tank_room(ship), 0), 1), ship.working("fuel tank")
    return ship.but(
        systems=tuple(s.but(fuel=round(s.delta_v * full, 9)) if s in tanks else s for s in ship.systems)
    )


def tons_a_shot(battery: Battery) -> float:
    """House ruling: a 40 cm missile weighs a ton, a shell half as much, and both go by the cube."""
    return (battery.cm / 40) ** 3 / (1 if battery.kind == "missile" else 2)

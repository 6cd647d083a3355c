"""A battle of positions, facings and vectors (tac.scale, tac.facing, tac.range)."""

import math
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from annotated_types import Interval

from game.engine.battle import Salvo
from game.engine.columns import ships_about
from game.engine.dice import Modifier, Roll
from game.engine.ship import ShipId
from game.engine.table import Table
from game.frozen import Frozen
from game.physics.hulls import Section
from game.rules.spaceships.battle import FlightOrder, GunneryOrder, Reach, Shot, SsBattle, SsSettings
from game.rules.spaceships.construction import LARGE_MISSILE
from game.rules.spaceships.flight import is_flown
from game.rules.spaceships.ship import Battery, SsShip
from game.rules.spaceships.switches import BASIC_ONLY
from game.rules.spaceships.tactical.guidance import Body, Motor, flight_to, passes_through
from game.space.grid import Spot, arc_of

_SAME_HEX = 0.5


class TacticalSettings(SsSettings):
    UNUSABLE: ClassVar[Mapping[str, str]] = BASIC_ONLY

    turn_length: Literal["20 s", "1 min", "3 min", "10 min"] = "1 min"
    hex_miles: Literal[10, 100, 1000, 10000] = 10
    # In degrees: the front and the rear arcs, and how far from its facing a ship can thrust.
    end_arcs: Annotated[float, Interval(ge=10, le=170)] = 60
    thrust_arc: Annotated[float, Interval(ge=0, le=180)] = 60
    # How far from every foe, in hexes, a ship must be to withdraw.
    withdraw_range: Annotated[float, Interval(ge=1, le=100_000)] = 30


class PilotOrder(FlightOrder):
    phase: Literal["piloting"] = "piloting"
    facing: float | None = None
    # The shift of its vector counter.
    thrust: Spot = (0, 0)

    def facing_of(self, ship: SsShip) -> float:
        """Which way the ship will face."""
        return ship.facing if self.facing is None else self.facing


class Missiles(Salvo):
    """What every side sees of a salvo in flight (tac.missiles)."""

    launcher: ShipId


class Ordnance(Frozen):
    """All that a salvo's flight and attack will need. It is in no side's view."""

    battery: Battery
    gunner: str
    shot: Shot
    others: int
    motor: Motor
    last_turn: int


class TacticalBattle(SsBattle):
    settings: TacticalSettings = TacticalSettings.model_construct()
    orders: Mapping[ShipId, PilotOrder | GunneryOrder] = {}
    habits: Mapping[str, PilotOrder | GunneryOrder] = {}
    salvos: Mapping[str, Missiles] = {}
    # By salvo.
    ordnance: Mapping[str, Ordnance] = {}
    # The piloting phase's rolls, by the first ship of each slot.
    piloting_rolls: Mapping[ShipId, Roll] = {}

    def flight_order(self, ship: ShipId) -> PilotOrder:
        order = self.orders.get(ship)
        return order if isinstance(order, PilotOrder) else COAST

    @property
    def hexes_per_mps(self) -> float:
        return self.tables.hex_scales[str(self.settings.hex_miles)][self.settings.column][0]

    def holding_still(self, order: FlightOrder) -> FlightOrder:
        return order.but(thrust=(0, 0), leave="no")

    @property
    def hazard_speed(self) -> float:
        return 2

    def mps_at(self, hexes_a_turn: float) -> float:
        return hexes_a_turn / self.hexes_per_mps

    def ramming_from(self, ship: SsShip, foe: SsShip, section: Section) -> tuple[float, float | None]:
        if ship.vector == foe.vector:
            return super().ramming_from(ship, foe, section)
        return self.grid.bearing(ship.vector, foe.vector), ship.facing

    @property
    def rating_per_g(self) -> float:
        return self.tables.hex_scales[str(self.settings.hex_miles)][self.settings.column][1]

    @property
    def shrink(self) -> float:
        """What figures for 10-mile hexes are divided by."""
        return self.settings.hex_miles / 10

    def same_hex(self, here: Spot, there: Spot) -> bool:
        """In free space, within half a hex width."""
        return self.grid.within(here, there, _SAME_HEX)

    def section_facing(self, facing: float, bearing: float) -> Section:
        """A ship on an arc's edge is in the front or the rear one."""
        return arc_of(facing, bearing, self.settings.end_arcs + 0.3)

    def section_shown(self, ship: SsShip, other: SsShip) -> Section:
        if self.same_hex(ship.at, other.at):
            return "central"
        return self.section_facing(ship.facing, self.grid.bearing(ship.at, other.at))

    def all_bear(self, ship: SsShip, other: SsShip) -> bool:
        return self.same_hex(ship.at, other.at)

    def beam_reach(self, ship: SsShip, battery: Battery, foe: SsShip) -> Reach | None:
        hexes = round(self.grid.distance(ship.at, foe.at))
        full, half = self.tables.reach_hexes[min(battery.reach, len(self.tables.reach_hexes) - 1)]
        modifier = self.tables.hex_range(hexes) - 6 * round(math.log10(self.shrink))
        return (
            Reach(Modifier(f"Range, {self.grid.word(hexes)}", modifier), hexes > full / self.shrink)
            if hexes <= half / self.shrink
            else None
        )

    def motor(self, battery: Battery) -> Motor:
        column = self.settings.column
        if battery.kind == "gun":
            impulse = self.tables.guns[battery.type].impulse[column] / self.shrink
            return Motor(impulse, impulse, guided=False)
        _, thrust, burn = self.tables.missiles[battery.type]
        return Motor(
            thrust[column] / self.shrink, burn[column] * (1 + (battery.cm >= LARGE_MISSILE)) / self.shrink
        )

    def arrival_mps(self, battery: Battery, hexes_a_turn: float) -> float:
        least = (
            self.tables.guns[battery.type].least_speed
            if battery.kind == "gun"
            else self.tables.missiles[battery.type].least_speed[0]
        )
        return round(max(hexes_a_turn / self.hexes_per_mps, least), 3)

    def intercept(self, ship: SsShip, battery: Battery | None, foe: SsShip) -> float | str:
        ours, theirs = Body(ship.at, ship.vector), Body(foe.at, foe.vector)
        if battery is None:
            speed = self.grid.distance(ship.vector, foe.vector)
            return (
                speed / self.hexes_per_mps
                if speed and passes_through(self.grid, ours, theirs)
                else "Its path does not pass through that ship."
            )
        arrival = flight_to(self.grid, ours, theirs, self.motor(battery))
        return "It could never catch that ship." if arrival is None else self.arrival_mps(battery, arrival)

    def rendezvoused(self, ship: SsShip, other: SsShip) -> bool:
        return self.same_hex(ship.at, other.at) and self.same_hex(ship.counter, other.counter)

    def escorts(self, ship: SsShip) -> list[SsShip]:
        return [
            s
            for s in ships_about(self.ships, self.grid, ship.at, _SAME_HEX)
            if self.same_hex(s.at, ship.at)
            and s.id != ship.id
            and s.on_map
            and self.allied(s.side, ship.side)
        ]

    def evasion(self, ship: SsShip) -> Modifier | None:
        return Modifier("", 0) if is_flown(ship) and ship.thrust else None

    def range_between(self, ship: SsShip, other: SsShip) -> str:
        return self.grid.word(self.grid.distance(ship.at, other.at))


COAST = PilotOrder.model_construct()

TacticalTable = Table[TacticalBattle]

"""A SOCS battle: its settings, its orders, and the results that wait for a phase to close."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from annotated_types import Interval, MaxLen
from pydantic import model_validator

from game.engine.battle import Battle, Borrowing, Move, Order
from game.engine.dice import Roll
from game.engine.ship import ShipId
from game.engine.table import Table
from game.frozen import Frozen
from game.rules.socs.ship import Bonus, SocsShip
from game.rules.socs.universe import Universe
from game.space.grid import Spot

Mishap = Literal["out", "cosmetic hit", "loses aim", "miss", "jammed", "out a turn", "destroyed"]
Range = Annotated[float, Interval(gt=0, le=100)]
Pair = tuple[ShipId, ShipId]

Maneuver = Literal[
    "straight",
    "offensive",
    "defensive",
    "totally defensive",
    "reversal",
    "follow-the-leader",
    "unorthodox",
    "custom",
    "break off",
    "withdraw",
    "surrender",
    # What an order turns into when its ship follows a leader, or cannot get near its foe.
    "chase",
    "fall short",
]


class SocsSettings(Borrowing):
    short_range: Range = 4
    long_range: Range = 10
    # How far astern a chaser sits. Any closer, and a furball is a knot that nobody can read.
    tail_gap: Range = 2
    plot_armor: bool = True
    cap_needles: bool = False
    furball: Literal["auto", "on", "off"] = "auto"
    furball_over: int = 6
    aimed_location: Bonus = 0
    unjam: Bonus = -4
    worst_leader_penalty: Annotated[int, Interval(ge=-30, le=0)] = -10
    # By the total of 3d, from 3 to 18.
    critical_misses: tuple[Mishap, ...] = (
        *("out", "out", "cosmetic hit", "cosmetic hit", "loses aim", "miss", "jammed", "jammed"),
        *("jammed", "miss", "out a turn", "out a turn", "out a turn", "out", "out", "destroyed"),
    )

    @model_validator(mode="after")
    def _fit(self) -> Self:
        if self.long_range < self.short_range:
            raise ValueError("long_range cannot be less than short_range")
        if len(self.critical_misses) != 16:
            raise ValueError("critical_misses needs 16 entries, for the totals 3 to 18")
        return self


class Shot(Frozen):
    target: ShipId
    location: str | None = None


class FireOrder(Order):
    phase: Literal["fire"] = "fire"
    # By weapon.
    shots: Mapping[str, Shot] = {}
    # The ship whose tractor it cuts, or which its own lets go.
    shear: ShipId | None = None

    @property
    def targets(self) -> list[ShipId]:
        return sorted({shot.target for shot in self.shots.values()})

    @property
    def named(self) -> Sequence[ShipId]:
        return [*self.targets, self.shear] if self.shear else self.targets


class ManeuverOrder(Move):
    phase: Literal["maneuver"] = "maneuver"
    maneuver: Maneuver = "straight"
    foe: ShipId | None = None
    # The foe's weapon whose aim a defensive maneuver is to spoil, in place of its Position AB.
    weapon: str | None = None
    # A leader's penalty, or a custom maneuver's modifier.
    modifier: Bonus = 0
    # What an unorthodox tactic is, or what a custom maneuver is called.
    text: Annotated[str, MaxLen(200)] = ""
    # Set by the GM, for an unorthodox tactic.
    danger: str = ""
    to: Spot | None = None
    # Whether a person dragged it there, rather than the move being suggested.
    plotted: bool = False

    @property
    def named(self) -> Sequence[ShipId]:
        return [self.foe] if self.foe else []


class Custom(Frozen):
    modifier: int
    uses: int


class Hit(NamedTuple):
    target: ShipId
    attacker: ShipId
    weapon: str
    rung: int
    beam: str = "macro"
    location: str | None = None
    critical: bool = False
    by_minor: bool = False


class Fired(NamedTuple):
    ship: ShipId
    weapon: str
    target: ShipId
    mishap: Mishap = "miss"


class Crash(NamedTuple):
    ship: ShipId
    cause: Literal["furball", "reversal", "obstacle"]
    other: ShipId = ""


class SocsBattle(Battle):
    PUBLIC: ClassVar[frozenset[str]] = Battle.PUBLIC | {"universe", "customs"}

    universe: Universe
    settings: SocsSettings = SocsSettings.model_construct()
    ships: Mapping[ShipId, SocsShip] = {}
    orders: Mapping[ShipId, FireOrder | ManeuverOrder] = {}
    habits: Mapping[str, FireOrder | ManeuverOrder] = {}
    customs: Mapping[str, Custom] = {}

    # Gathered by simultaneous steps, and applied when their phase closes.
    furball: bool = False
    cuts: tuple[Pair, ...] = ()
    new_locks: tuple[Pair, ...] = ()
    fired: tuple[Fired, ...] = ()
    hits: tuple[Hit, ...] = ()
    chasers: tuple[ShipId, ...] = ()
    maneuver_rolls: Mapping[ShipId, Roll] = {}
    crashes: tuple[Crash, ...] = ()

    def gap(self, ship: SocsShip, other: SocsShip) -> float:
        return self.grid.distance(ship.at, other.at)

    def in_short_range(self, ship: SocsShip, other: SocsShip) -> bool:
        return self.grid.within(ship.at, other.at, self.settings.short_range)

    def came_within_short_range(self, ship: SocsShip, other: SocsShip) -> bool:
        """Whether two ships were that close before their last moves, or are now."""
        starts = (ship.came_from or ship.at, other.came_from or other.at)
        return self.in_short_range(ship, other) or self.grid.within(*starts, self.settings.short_range)

    def opposed(self, ship: SocsShip, other: SocsShip) -> bool:
        """Whether two ships can still act on each other. A GM's edit can end that while a roll is open."""
        return ship.in_sight and other.in_sight and not self.allied(ship.side, other.side)

    def locked(self, ship: SocsShip, other: SocsShip) -> bool:
        return other.id in ship.locks or ship.id in other.locks

    def tethers(self, ship: SocsShip) -> list[SocsShip]:
        """The ships that it is locked to, whichever made the lock."""
        if not self.universe.tractor_locks:
            return []
        return [other for other in self.ships.values() if self.locked(ship, other)]

    def on_tail_of(self, ship: SocsShip) -> list[SocsShip]:
        return [other for other in self.ships.values() if other.quarry == ship.id]

    def fire_order(self, ship: ShipId) -> FireOrder:
        order = self.orders.get(ship)
        return order if isinstance(order, FireOrder) else HOLD_FIRE

    def maneuver_order(self, ship: ShipId) -> ManeuverOrder:
        order = self.orders.get(ship)
        return order if isinstance(order, ManeuverOrder) else FLY_STRAIGHT


HOLD_FIRE = FireOrder.model_construct()
FLY_STRAIGHT = ManeuverOrder.model_construct()

SocsTable = Table[SocsBattle]

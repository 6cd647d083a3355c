"""A Psi-Wars battle: its settings, its orders, and its range bands (psi.range)."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple

from annotated_types import Interval

from game.engine.battle import Battle, Borrowing, Move, Order
from game.engine.ship import ShipId
from game.engine.table import Table
from game.frozen import Frozen
from game.rules.psi_wars.ship import AllOut, Bonus, LuckyBreak, PsiShip
from game.space.grid import SLACK, Spot

# Each band's name, and its outer edge in yards.
BANDS = (
    ("Close", 5),
    ("Short", 20),
    ("Medium", 100),
    ("Long", 500),
    ("Extreme", 2_000),
    ("Distant", 10_000),
    ("Beyond Visual", 50_000),
    ("Remote", 220_000),
    ("Beyond Remote", math.inf),
)
EXTREME, BEYOND_REMOTE = 4, 8

Divisor = Annotated[int, Interval(ge=1, le=1000)]


def band_name(steps: int) -> str:
    return BANDS[min(steps, BEYOND_REMOTE)][0]


class PsiSettings(Borrowing):
    band_depth: Annotated[int, Interval(ge=1, le=10)] = 2
    screen_block: bool = True
    corvette_stunt_penalty: bool = False
    # A weak point takes at least the damage rolled over this.
    weak_point_divisor: Divisor = 5
    # A wreck costs a die for each so many HP.
    wreck_divisor: Divisor = 10
    # A location is out once it has taken the ship's HP over this.
    location_divisor: Divisor = 10
    # The farthest band at which advantage holds, counting Close as 0.
    advantage_band: Annotated[int, Interval(ge=0, le=BEYOND_REMOTE)] = EXTREME
    # How many whole turns of its own a wipeout costs a ship.
    shaken_turns: Annotated[int, Interval(ge=0, le=8)] = 1
    # How far a ship may leave its line to find room.
    sidestep: Annotated[int, Interval(ge=0, le=10)] = 3
    # The DR that a screen loses for each point that it stops, and the steps by which it lowers a divisor.
    screen_wear: Annotated[float, Interval(ge=0, le=10)] = 1
    divisor_steps: tuple[Divisor, ...] = (10, 5, 3, 2, 1)
    drift_turns: Annotated[int, Interval(ge=0, le=100)] = 3
    drift_hexes: Annotated[int, Interval(ge=0, le=10)] = 1
    pod_hp: Divisor = 10


class MoveOrder(Move):
    phase: Literal["move"] = "move"
    maneuver: Literal["move", "stunt", "stop", "withdraw", "surrender"] = "move"
    # With no foe, it makes for a point on the map.
    foe: ShipId | None = None
    to: Spot | None = None
    # Whether a person dragged it there. If not, it may sidestep to find room.
    plotted: bool = False
    penalty: Bonus = 0
    all_out: AllOut = "no"
    lucky: bool = False
    # What to suggest if the Stunt is won.
    reward: Literal["advantage", "closer", "farther"] = "advantage"
    # A bot says that it has given up the fight (psi.rout).
    runs: bool = False

    @property
    def named(self) -> Sequence[ShipId]:
        return [self.foe] if self.foe else []


class Shot(Frozen):
    target: ShipId
    # A location, or the weak point.
    aim: str | None = None
    # The penalty to the target's defenses.
    deceptive: Annotated[int, Interval(ge=0, le=20)] = 0


class AttackOrder(Order):
    phase: Literal["attack"] = "attack"
    # By weapon.
    shots: Mapping[str, Shot] = {}

    @property
    def named(self) -> Sequence[ShipId]:
        return sorted({shot.target for shot in self.shots.values()})


class Burst(NamedTuple):
    """An attack that has been rolled, and waits for the rest of its slot's."""

    target: ShipId
    attacker: ShipId
    weapon: str
    hits: int
    aim: str | None = None
    blocked: bool = False


class Flight(NamedTuple):
    """A move that has been decided, and waits for the rest of its slot's."""

    ship: ShipId
    to: Spot
    # A won Stunt bought it, so nobody may follow.
    bought: bool = False


class PsiBattle(Battle):
    PUBLIC: ClassVar[frozenset[str]] = Battle.PUBLIC | {"lucky_breaks"}

    settings: PsiSettings = PsiSettings.model_construct()
    ships: Mapping[ShipId, PsiShip] = {}
    orders: Mapping[ShipId, MoveOrder | AttackOrder] = {}
    habits: Mapping[str, MoveOrder | AttackOrder] = {}
    lucky_breaks: tuple[LuckyBreak, ...] = ()

    flights: tuple[Flight, ...] = ()
    bursts: tuple[Burst, ...] = ()

    def steps_apart(self, here: Spot, there: Spot) -> int:
        """How many bands lie between two spots, counting on past the last named one."""
        return int((self.grid.distance(here, there) + SLACK * 1000) // self.settings.band_depth)

    def band(self, ship: PsiShip, other: PsiShip) -> int:
        return min(self.steps_apart(ship.at, other.at), BEYOND_REMOTE)

    def advantaged(self, ship: PsiShip, foe: PsiShip) -> bool:
        """psi.advantage"""
        return foe.id in ship.advantage and self.near_enough(ship.at, foe.at)

    def near_enough(self, here: Spot, there: Spot) -> bool:
        """For advantage."""
        return min(self.steps_apart(here, there), BEYOND_REMOTE) <= self.settings.advantage_band

    def called(self, wing: Sequence[ShipId]) -> str:
        """One ship, or several of a squadron, as the subject of a sentence."""
        first = self.ships[wing[0]]
        return first.name if len(wing) == 1 else f"{first.squadron}, {len(wing)} strong,"

    def move_order(self, ship: ShipId) -> MoveOrder:
        order = self.orders.get(ship)
        return order if isinstance(order, MoveOrder) else COAST

    def attack_order(self, ship: ShipId) -> AttackOrder:
        order = self.orders.get(ship)
        return order if isinstance(order, AttackOrder) else HOLD_FIRE


COAST = MoveOrder.model_construct()
HOLD_FIRE = AttackOrder.model_construct()

PsiTable = Table[PsiBattle]

"""What both systems' battles have, and what each must be able to say about two ships."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple

from annotated_types import Interval
from pydantic import field_validator

from game.engine.battle import Battle, Move, Order, ScreenLevel, Settings
from game.engine.census import Index
from game.engine.dice import Modifier
from game.engine.events import Style
from game.engine.ship import ShipId
from game.engine.table import Table
from game.frozen import Frozen
from game.physics.hulls import Section
from game.physics.perches import section_at
from game.rules.spaceships.large_fleets import LargeBattle
from game.rules.spaceships.ship import PRISM, Battery, Duty, Feat, SsShip
from game.rules.spaceships.switches import chosen
from game.rules.spaceships.tables import Tables
from game.space.grid import Spot, turn_between

TurnLength = Literal["20 s", "1 min", "3 min", "10 min"]
MINUTES: Mapping[TurnLength, float] = {"20 s": 1 / 3, "1 min": 1, "3 min": 3, "10 min": 10}
_COLUMNS = {length: column for column, length in enumerate(MINUTES)}
_BY_CARRIER = Index(lambda ship: (ship.aboard,) if ship.aboard else ())
_BY_TARGET = Index(lambda ship: (ship.approach.target,) if ship.approach else ())
WEAK_POINT = "weak point"
# The bearing of each section, to either side.
OFF_THE_NOSE: Mapping[Section, int] = {"front": 0, "central": 90, "rear": 180}


class SsSettings(Settings):
    # The cinematic options that the system cannot use, and why.
    UNUSABLE: ClassVar[Mapping[str, str]] = {}

    turn_length: TurnLength = "20 s"
    # The cinematic options that are on, by id.
    cinematic: tuple[str, ...] = ()
    feats_for_majors: bool = False
    cut_into_beams: bool = True
    levels_recovered: Annotated[int, Interval(ge=0, le=8)] = 1
    stardrive_leaves: Literal["lost", "destroyed"] = "lost"
    weak_point_halves_armor: bool = True
    dodge_rounds_up: bool = True
    screens_recover: bool = True

    @field_validator("cinematic", mode="before")
    @classmethod
    def _switches(cls, written: object) -> tuple[str, ...]:
        return chosen(written, cls.UNUSABLE)

    @property
    def column(self) -> int:
        """Where the turn length stands in the tables."""
        return _COLUMNS[self.turn_length]


class FlightOrder(Move):
    """What goes with a maneuver in either system."""

    foe: ShipId | None = None
    # New standing orders for those named.
    duties: Mapping[str, tuple[Duty, ...]] = {}
    reinforce: Section | None = None
    launch: tuple[ShipId, ...] = ()
    # The carrier whose hangar it enters.
    dock: ShipId | None = None
    leave: Literal["no", "withdraw", "surrender"] = "no"
    # What it declares under the cinematic options, each under its own name.
    feats: Mapping[str, Feat] = {}

    @property
    def named(self) -> Sequence[ShipId]:
        return [id for id in (self.foe, self.dock, *self.launch) if id]


class Shot(Frozen):
    target: ShipId
    # More ships to spread the fire over.
    also: tuple[ShipId, ...] = ()
    # How many turrets fire, the rest standing point defense; and the most shots from each weapon.
    turrets: Annotated[int, Interval(ge=1, le=100)] = 100
    shots: Annotated[int, Interval(ge=1, le=10_000)] = 10_000
    # A slot of the facing section, "1" to "6", or WEAK_POINT.
    aim: str | None = None
    proximity: bool = False


class GunneryOrder(Order):
    phase: Literal["gunnery"] = "gunnery"
    # By battery.
    shots: Mapping[str, Shot] = {}
    ram: ShipId | None = None

    @property
    def named(self) -> Sequence[ShipId]:
        targets = [id for shot in self.shots.values() for id in (shot.target, *shot.also)]
        return list(dict.fromkeys([*targets, *([self.ram] if self.ram else [])]))


class Payload(NamedTuple):
    """What one hit does."""

    dice: str
    # Its velocity, or a half for a beam at its longer range.
    times: float = 1
    divisor: float = 1
    labels: tuple[str, ...] = ()


class Strike(NamedTuple):
    """An attack that has been rolled, on its way through the defenses to the hull."""

    target: ShipId
    attacker: ShipId
    # Unique among the attacker's strikes in a phase.
    key: str
    kind: Literal["beam", "gun", "missile", "ram"]
    shots: int
    hits: int
    critical: bool
    section: Section
    payload: Payload
    aim: str | None = None
    mps: float = 0
    cm: float = 0
    # How it is drawn, and for a salvo, from where.
    style: Style = "macro"
    origin: Spot | None = None
    # The battery that a critical failure disables.
    blunder: str = ""
    # What point defense has stopped, and whose it was.
    downed: int = 0
    downed_by: ShipId | None = None
    # The friend that it was meant for, if its target has flown into it.
    instead_of: ShipId | None = None


class Reach(NamedTuple):
    """What the range does to a beam."""

    modifier: Modifier
    half_damage: bool = False


class SsBattle(Battle):
    PUBLIC: ClassVar[frozenset[str]] = Battle.PUBLIC | {"tables"}

    tables: Tables
    settings: SsSettings = SsSettings.model_construct()
    spectrum: tuple[ScreenLevel, ...] = PRISM
    ships: Mapping[ShipId, SsShip] = {}
    strikes: tuple[Strike, ...] = ()
    # The greater battle that this is a corner of. It is the GM's to tell of.
    large: LargeBattle | None = None

    def handling(self, ship: SsShip) -> int:
        return ship.handling + self.tables.agility_at(ship.thrust) - 2 * (ship.hit_points <= 0)

    def gunnery_order(self, ship: ShipId) -> GunneryOrder:
        order = self.orders.get(ship)
        return order if isinstance(order, GunneryOrder) else HOLD_FIRE

    def hangar_of(self, carrier: SsShip) -> list[SsShip]:
        craft = _BY_CARRIER.narrow(self.ships, carrier.id)
        return [ship for ship in craft if ship.aboard == carrier.id and ship.condition == "docked"]

    def closed_on(self, *targets: ShipId) -> list[SsShip]:
        """The ships whose approach is to one of some others."""
        ships = _BY_TARGET.narrow(self.ships, *targets)
        return [ship for ship in ships if ship.approach and ship.approach.target in targets]

    def flight_order(self, ship: ShipId) -> FlightOrder:
        raise NotImplementedError

    def holding_still(self, order: FlightOrder) -> FlightOrder:
        """An order without its maneuver or its thrust."""
        raise NotImplementedError

    @property
    def hazard_speed(self) -> float:
        """The least move, in hexes, that must roll for a field."""
        return 0

    def mps_at(self, hexes_a_turn: float) -> float:
        """How fast things meet on the map."""
        raise NotImplementedError

    def section_toward(self, ship: SsShip, other: SsShip) -> Section:
        """The section of `ship` that faces `other`."""
        if other.perch and other.perch.host == ship.id:
            return section_at(other.perch.at)
        return self.section_shown(ship, other)

    def section_shown(self, ship: SsShip, other: SsShip) -> Section:
        raise NotImplementedError

    def ramming_from(self, ship: SsShip, foe: SsShip, section: Section) -> tuple[float, float | None]:
        """The bearing from which a ram comes in, and the rammer's facing unless it is nose first."""
        off = OFF_THE_NOSE[section]
        side = turn_between(foe.facing, self.grid.bearing(foe.at, ship.at))
        return foe.facing + (off if side >= 0 else -off), None

    def all_bear(self, ship: SsShip, other: SsShip) -> bool:
        return False

    def beam_reach(self, ship: SsShip, battery: Battery, foe: SsShip) -> Reach | None:
        """None if it is out of range."""
        raise NotImplementedError

    def intercept(self, ship: SsShip, battery: Battery | None, foe: SsShip) -> float | str:
        """The mps at which a battery's shots, or with none the ship itself, would arrive; or why they would
        not.
        """
        raise NotImplementedError

    def rendezvoused(self, ship: SsShip, other: SsShip) -> bool:
        raise NotImplementedError

    def escorts(self, ship: SsShip) -> list[SsShip]:
        """The friends that are near enough to cover it."""
        raise NotImplementedError

    def evasion(self, ship: SsShip) -> Modifier | None:
        """What its way of flying adds to its dodge. None if it cannot dodge."""
        raise NotImplementedError

    def range_between(self, ship: SsShip, other: SsShip) -> str:
        raise NotImplementedError


HOLD_FIRE = GunneryOrder.model_construct()

SsTable = Table[SsBattle]

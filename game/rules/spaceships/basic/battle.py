"""A battle in which range is a relation between two ships, not a distance (ss.range)."""

from collections.abc import Mapping
from typing import Annotated, Literal

from annotated_types import Interval

from game.engine.census import Index
from game.engine.dice import Modifier
from game.engine.ship import ShipId
from game.engine.table import Table
from game.physics.hulls import Section
from game.rules.spaceships.battle import FlightOrder, GunneryOrder, Reach, SsBattle, SsSettings
from game.rules.spaceships.flight import is_flown
from game.rules.spaceships.ship import Approach, Battery, Course, Maneuver, SsShip
from game.rules.spaceships.tables import BANDS

Scale = Literal["close", "standard", "distant"]
SCALES: tuple[Scale, ...] = ("close", "standard", "distant")
COURSES: tuple[Course, ...] = ("neutral", "attack vector", "collision course", "rendezvous")
CLOSING: tuple[Maneuver, ...] = ("closing", "dedicated", "ambush")
DRIFTS: tuple[Maneuver, ...] = ("controlled drift", "uncontrolled drift")
_CLOSE_BAND = 2
_BY_FORMATION = Index(lambda ship: (ship.formation,) if ship.formation else ())


class BasicSettings(SsSettings):
    scale: Scale = "close"
    # The margin of victory that wins the better results of a Closing contest.
    decisive_margin: Annotated[int, Interval(ge=1, le=100)] = 10
    dedicated_bonus: int = 3
    ambush_bonus: int = 2
    evasive_dodge: int = 1


class ManeuverOrder(FlightOrder):
    phase: Literal["maneuver"] = "maneuver"
    maneuver: Maneuver = "hold course"
    bonus: Annotated[int, Interval(ge=0, le=1000)] = 0
    # Where the maneuver leaves the choice to the pilot.
    shows: Section | None = None
    # The friend whose formation it joins; itself, to leave one.
    form_on: ShipId | None = None
    # A way of Closing that an optional rule offers.
    strategy: str = ""
    # With the advantage, its pilot is asked which section of the foe to face. Otherwise it takes the weakest.
    picks_section: bool = False


class BasicBattle(SsBattle):
    settings: BasicSettings = BasicSettings.model_construct()
    orders: Mapping[ShipId, ManeuverOrder | GunneryOrder] = {}
    habits: Mapping[str, ManeuverOrder | GunneryOrder] = {}

    def flight_order(self, ship: ShipId) -> ManeuverOrder:
        order = self.orders.get(ship)
        return order if isinstance(order, ManeuverOrder) else HOLD_COURSE

    def holding_still(self, order: FlightOrder) -> FlightOrder:
        # A ship that drifts may be unable to hold a course.
        drifts = isinstance(order, ManeuverOrder) and order.maneuver in DRIFTS
        still = order if drifts else order.but(maneuver="hold course", shows=None)
        return still.but(strategy="", bonus=0, leave="no")

    def mps_at(self, hexes_a_turn: float) -> float:
        """The map only stages things, so it is the scale's usual velocity, and never under a walking pace."""
        return max(self.tables.velocity[self.settings.scale][self.settings.column], 0.1)

    def together(self, ship: SsShip, other: SsShip) -> bool:
        """Whether two ships are one, or in one formation (ss.formation)."""
        return ship.id == other.id or (ship.formation is not None and ship.formation == other.formation)

    def approach(self, ship: SsShip, other: SsShip) -> Approach | None:
        """What `ship` has won on `other`. A formation is closed on as one."""
        won = ship.approach
        return won if won and self.together(self.ships[won.target], other) else None

    def course(self, ship: SsShip, other: SsShip) -> Course:
        """The closer of a pair's two relations. A fast pass is an attack vector on every foe."""
        course: Course = "attack vector" if ship.fast_pass or other.fast_pass else "neutral"
        for won in (self.approach(ship, other), self.approach(other, ship)):
            if won and COURSES.index(won.course) > COURSES.index(course):
                course = won.course
        return course

    def engaged(self, ship: SsShip, other: SsShip) -> bool:
        return any(won and won.engaged for won in (self.approach(ship, other), self.approach(other, ship)))

    def band(self, ship: SsShip, other: SsShip) -> int:
        course = self.course(ship, other)
        relation = "formation" if course != "rendezvous" and self.together(ship, other) else course
        return self.tables.bands[relation][SCALES.index(self.settings.scale)]

    def drifting(self, ship: SsShip) -> bool:
        return ship.maneuver in DRIFTS or not is_flown(ship) or not ship.thrust

    @property
    def acceleration(self) -> tuple[float, float]:
        """The G that each +1 needs, and the mps that it costs a reaction drive (ss.acceleration)."""
        return self.tables.acceleration[self.settings.scale][self.settings.column]

    def section_shown(self, ship: SsShip, other: SsShip) -> Section:
        won = self.approach(other, ship)
        return won.pinned if won and won.pinned else ship.shows

    def beam_reach(self, ship: SsShip, battery: Battery, foe: SsShip) -> Reach | None:
        band = self.band(ship, foe)
        full, half = self.tables.reach_bands[min(battery.reach, len(self.tables.reach_bands) - 1)]
        return (
            Reach(Modifier(f"{BANDS[band]} range", self.tables.band_modifiers[band]), band > full)
            if band <= half
            else None
        )

    def velocity(self, ship: SsShip, other: SsShip) -> float:
        if passing := max(ship.fast_pass, other.fast_pass):
            return passing
        if self.course(ship, other) == "rendezvous":
            return 0
        return self.tables.velocity[self.settings.scale][
            -1 if self.engaged(ship, other) else self.settings.column
        ]

    def intercept(self, ship: SsShip, battery: Battery | None, foe: SsShip) -> float | str:
        band, mps = self.band(ship, foe), self.velocity(ship, foe)
        if battery is None:
            won = self.approach(ship, foe)
            return mps if won and won.course == "collision course" else "Ramming takes a collision course."
        if band > battery.reach:
            return f"Out of range, at {BANDS[band]}."
        if battery.kind == "gun":
            return max(mps, self.tables.guns[battery.type].least_speed)
        near, far = self.tables.missiles[battery.type].least_speed
        return max(mps, near if band <= _CLOSE_BAND or ship.maneuver == "retreat" else far)

    def rendezvoused(self, ship: SsShip, other: SsShip) -> bool:
        return self.course(ship, other) == "rendezvous"

    def escorts(self, ship: SsShip) -> list[SsShip]:
        mates = _BY_FORMATION.narrow(self.ships, ship.formation) if ship.formation else ()
        return [other for other in mates if other.formation == ship.formation and other.id != ship.id]

    def evasion(self, ship: SsShip) -> Modifier | None:
        if self.drifting(ship) or ship.maneuver == "dedicated":
            return None
        return Modifier("Evasive Action", self.settings.evasive_dodge * (ship.maneuver == "evasive"), "house")

    def range_between(self, ship: SsShip, other: SsShip) -> str:
        return f"{BANDS[self.band(ship, other)]} range"


HOLD_COURSE = ManeuverOrder.model_construct()

BasicTable = Table[BasicBattle]

"""A ship of twenty systems (ss.hull)."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, Self

from annotated_types import Ge, Interval

from game.engine.battle import SPECTRUM, ScreenLevel
from game.engine.ship import Crew, Look, Name, Ship, ShipId
from game.frozen import Frozen
from game.physics.hulls import Section
from game.rules.spaceships.fittings import CORE as CORE
from game.rules.spaceships.fittings import fittings_of
from game.rules.spaceships.tables import SMALLEST_SM, printed_tables
from game.space.grid import Spot, moved_by

SECTIONS: tuple[Section, ...] = ("front", "central", "rear")

Kind = Literal[
    "armor", "control room", "engine", "sail", "fuel tank", "reactor", "battery", "force screen", "ecm",
    "sensor array", "hangar", "cargo", "stardrive", "other",
]  # fmt: skip
State = Literal["working", "disabled", "destroyed"]
Maneuver = Literal[
    "closing",
    "dedicated",
    "ambush",
    "evasive",
    "hold course",
    "retreat",
    "controlled drift",
    "uncontrolled drift",
]
Course = Literal["neutral", "attack vector", "collision course", "rendezvous"]
Duty = Literal[
    "fly",
    "attack",
    "attack tactics",
    "defense tactics",
    "motivate pilot",
    "motivate gunner",
    "navigate",
    "repair",
]
Bonus = Annotated[int, Interval(ge=-30, le=30)]
Amount = Annotated[float, Interval(ge=0, le=1e9)]

Feat = int | float | str

# As the other rule sets', with ultraviolet before the burnt-out last place.
PRISM = (*SPECTRUM[:-1], ScreenLevel(name="ultraviolet", color="#f0d9ff"), SPECTRUM[-1])

_HIGH_ENERGY = ("force screen", "stardrive")


class System(Frozen):
    kind: Kind
    name: Name
    section: Section
    # 1 to 6, or CORE.
    slot: int
    state: State = "working"
    volatile: bool = False
    # Of armor, or of a screen.
    ddr: Amount = 0
    hardened: bool = False
    adjustable: bool = False
    # In G.
    thrust: Amount = 0
    reactionless: bool = False
    # What sort of engine or sensor array it is.
    type: str = ""
    # A tank's mps, full and now.
    delta_v: Amount = 0
    fuel: Amount = 0
    # What a hangar, hold or tank holds.
    tons: Amount = 0

    @property
    def place(self) -> str:
        return f"{self.section} {self.slot or 'core'}"


class Battery(Frozen):
    """A battery's weapons, all alike (ss.batteries). It takes up the systems of the same name."""

    name: Name
    size: str
    section: Section
    mount: Literal["fixed", "turret"]
    weapons: Annotated[int, Interval(ge=1, le=100)]
    # Those that critical failures have put out.
    lost: Annotated[int, Ge(0)] = 0
    kind: Literal["beam", "gun", "missile"]
    # A row of the table of beams, guns or missiles.
    type: str
    # Its output or caliber, in words.
    rating: str
    # Empty for a tractor. For a warhead, at 1 mps unless it is nuclear.
    damage: str
    divisor: Amount = 1
    accuracy: Bonus = 0
    recoil: Annotated[int, Ge(1)] = 1
    rate: str = "ordinary"
    improved: bool = False
    # Of 1 GJ or more.
    mighty: bool = False
    # A beam's Group + Reach; the last band for anything else.
    reach: int = 0
    cm: float = 0
    nuclear: bool = False
    ammo: Annotated[int, Ge(0)] | None = None
    # Its ammunition when full.
    load: int = 0
    labels: tuple[str, ...] = ()
    # For an improvised weapon: how it is drawn, and the station that works it.
    look: str = ""
    worked_by: str = ""


class Approach(Frozen):
    """What a ship has won on its target in basic combat (ss.closing)."""

    target: ShipId
    course: Course = "neutral"
    engaged: bool = False
    advantaged: bool = False
    # The section that it makes the target show it, until that ship next maneuvers.
    pinned: Section | None = None


class SsShip(Ship):
    PUBLIC: ClassVar[frozenset[str]] = Ship.PUBLIC | {
        *(
            "sm",
            "tl",
            "tons",
            "hp",
            "injury",
            "ht",
            "handling",
            "sr",
            "streamlined",
            "cloak",
            "systems",
            "batteries",
        ),
        *(
            "spent",
            "reinforced",
            "duties",
            "busy",
            "motivated",
            "navigated",
            "outwitted",
            "waiting",
            "posted",
            "doomed",
        ),
        *("aboard", "launch_rate", "launch_credit", "carries", "maneuver", "bonus", "shows", "approach"),
        *("formation", "ambushed", "fast_pass", "escaping", "vector", "built_up", "feats"),
        *("glow", "cargo", "landable"),
    }

    sm: Annotated[int, Interval(ge=4, le=15)] = 5
    tl: Annotated[int, Interval(ge=7, le=12)] = 10
    tons: Amount = 30
    hp: Annotated[int, Interval(ge=1, le=1_000_000)] = 20
    injury: Annotated[int, Ge(0)] = 0
    ht: Annotated[int, Interval(ge=1, le=30)] = 13
    # At 1G.
    handling: Bonus = 0
    sr: Bonus = 4
    streamlined: bool = False
    cloak: Literal["none", "cloaked", "detected"] = "none"
    systems: tuple[System, ...] = ()
    batteries: tuple[Battery, ...] = ()
    # Screen dDR lost since its turn, and the section on which an adjustable screen is doubled.
    spent: Annotated[int, Ge(0)] = 0
    reinforced: Section | None = None

    # Standing orders, by crew member; and the tasks that those came to this turn.
    duties: Mapping[str, tuple[Duty, ...]] = {}
    busy: Mapping[str, tuple[str, ...]] = {}
    motivated: tuple[str, ...] = ()
    navigated: bool = False
    # The foe whose commander it has beaten, and whether in attack or in defense.
    outwitted: tuple[ShipId, Literal["attack", "defense"]] | None = None
    # For each battery on point defense, the shots left to each of its waiting gunners, and who they are.
    waiting: Mapping[str, tuple[int, ...]] = {}
    posted: Mapping[str, tuple[str, ...]] = {}
    # It blows up after so many more ends of its turn; 0 if it is safe.
    doomed: Annotated[int, Interval(ge=0, le=9)] = 0

    aboard: ShipId | None = None
    # Tons a minute for each hangar, and tons that earlier turns have readied.
    launch_rate: Amount = 0
    launch_credit: Amount = 0
    # Whether it has an armed ship in a hangar.
    carries: bool = False

    # Basic combat.
    maneuver: Maneuver = "hold course"
    bonus: Annotated[int, Interval(ge=0, le=1000)] = 0
    shows: Section = "front"
    approach: Approach | None = None
    # Its formation's leader.
    formation: ShipId | None = None
    ambushed: tuple[ShipId, ...] = ()
    # In mps.
    fast_pass: Amount = 0
    # It has retreated, and nobody has caught it yet.
    escaping: bool = False

    # Tactical combat: from the ship to its vector counter, and thrust saved toward a whole hex.
    vector: Spot = (0, 0)
    built_up: Amount = 0

    # For the cinematic options: a prismatic screen's level, the tons in its holds (None for full), whether
    # it has room to land on, and whatever else each keeps under its own name. Names in capitals are badges.
    glow: Annotated[int, Interval(ge=0, le=8)] = 0
    cargo: Amount | None = None
    landable: bool = True
    feats: Mapping[str, Feat] = {}

    @property
    def size_modifier(self) -> int:
        return self.sm

    @property
    def hit_points(self) -> int:
        return self.hp - self.injury

    @property
    def counter(self) -> Spot:
        return moved_by(self.at, self.vector)

    @property
    def carrier(self) -> ShipId | None:
        return self.aboard

    def working(self, kind: Kind) -> Sequence[System]:
        """Power is not shared out: high-energy systems work while any reactor does (ss.tasks)."""
        fittings = fittings_of(self.systems)
        return fittings.working[kind] if fittings.powered or kind not in _HIGH_ENERGY else []

    @property
    def powered(self) -> bool:
        return fittings_of(self.systems).powered

    @property
    def needs_repair(self) -> bool:
        return fittings_of(self.systems).has_disabled

    @property
    def pilot(self) -> Crew:
        return self.at_station("pilot")

    @property
    def controlled(self) -> bool:
        if self.condition == "working" and fittings_of(self.systems).working["control room"]:
            for person in self.crew:
                if person.fate == "aboard":
                    return True
        return False

    @property
    def delta_v(self) -> float:
        return fittings_of(self.systems).delta_v

    @property
    def free_thrust(self) -> float:
        return fittings_of(self.systems).free_thrust

    @property
    def thrust(self) -> float:
        """Its best acceleration now, in G."""
        fittings = fittings_of(self.systems)
        # A bonus that took the last of the fuel still lasts until its next turn.
        fuelled = fittings.delta_v > 1e-9 or (self.bonus and fittings.working["fuel tank"])
        return fittings.thrust if fuelled else fittings.free_thrust

    @property
    def ecm(self) -> int:
        return min(len(fittings_of(self.systems).working["ecm"]), 3)

    @property
    def full_screen(self) -> int:
        fittings = fittings_of(self.systems)
        return int(fittings.screen) if fittings.powered and self.condition == "working" else 0

    def screen_on(self, section: Section) -> int:
        """ss.screen"""
        left = max(self.full_screen - self.spent, 0)
        return left if self.reinforced is None else left * 2 if section == self.reinforced else left // 2

    def plates(self, section: Section) -> Sequence[System]:
        return fittings_of(self.systems).plates[section]

    def armor_on(self, section: Section) -> int:
        return int(sum([plate.ddr for plate in self.plates(section)]))

    def battery(self, name: str) -> Battery:
        return next(battery for battery in self.batteries if battery.name == name)

    def mounts(self, battery: Battery) -> int:
        """How many of a battery's weapons can still fire."""
        fittings = fittings_of(self.systems)
        states = fittings.battery_states[battery.name]
        if "destroyed" in states or (battery.kind == "beam" and states and not fittings.powered):
            return 0
        left = max(battery.weapons - battery.lost, 0)
        return left if "disabled" not in states else 0 if battery.weapons == 1 else left - left // 2

    @property
    def armed(self) -> bool:
        """What is only disabled counts, while somebody has orders to repair things."""
        if not fittings_of(self.systems).has_bridge:
            return False
        for battery in self.batteries:
            if battery.damage and battery.ammo != 0 and self.mounts(battery):
                return True
        mending = self.needs_repair and any("repair" in duties for duties in self.duties.values())
        return self.carries or (mending and self.mended.armed)

    @property
    def mended(self) -> Self:
        """With all that is disabled working again."""
        return self.but(
            systems=tuple([s.but(state="working") if s.state == "disabled" else s for s in self.systems])
        )

    def with_system(self, old: System, **changes: object) -> Self:
        return self.but(
            systems=tuple(
                [
                    s.but(**changes) if s.slot == old.slot and s.section == old.section else s
                    for s in self.systems
                ]
            )
        )

    def with_battery(self, name: str, **changes: object) -> Self:
        return self.but(batteries=tuple(b.but(**changes) if b.name == name else b for b in self.batteries))

    def burning(self, mps: float) -> Self:
        """With so much delta-V drawn evenly from its tanks."""
        if mps <= 0:
            return self
        kept = max(1 - mps / max(self.delta_v, 1e-9), 0)
        # Rounding must not leave a drop that keeps the engines lit.
        kept = kept if kept > 1e-5 else 0
        systems = [
            s.but(fuel=round(s.fuel * kept, 9)) if s.kind == "fuel tank" and s.state == "working" else s
            for s in self.systems
        ]
        return self.but(systems=tuple(systems))

    @property
    def screen_level(self) -> int:
        black, full = len(PRISM) - 1, self.full_screen
        return black if self.spent >= full else self.glow or math.ceil(self.spent / full * (black - 1))

    def spent_at(self, level: int) -> int:
        """The dDR that its screen has lost when it shows a color."""
        colors, full = len(PRISM) - 2, self.full_screen
        return full if level > colors else min(full * level // colors, full - 1)

    def look(self) -> Look:
        screened = any(system.kind == "force screen" for system in self.systems)
        drifting = self.maneuver in ("controlled drift", "uncontrolled drift") or not self.controlled
        badges = (
            ("GOING CRITICAL", self.doomed),
            ("RETREATING", self.escaping),
            ("FAST PASS", self.fast_pass),
            *((name, name.isupper()) for name in self.feats),
        )
        return Look(
            screens=((self.screen_level if self.full_screen else None),) if screened else (),
            harm=min(self.injury / self.hp, 1),
            burning=bool(self.doomed) or self.hit_points <= 0,
            engines=not drifting and self.thrust > 0,
            badges=tuple(word for word, shown in (*badges, ("CLOAKED", self.cloak != "none")) if shown),
        )

    def stand_in(self) -> Self:
        """Its size, its scars and its screen's color can be seen. The rest is guessed from its size."""
        tables, row = printed_tables(), self.sm - SMALLEST_SM
        hp = int(tables["hp"][row])
        systems = [
            _guessed_system(
                kind=s.kind if s.kind in _IN_PLAIN_SIGHT else "other",
                name="Unknown",
                section=s.section,
                slot=s.slot,
                state=s.state,
                # A screen needs a point for each of its colors.
                ddr={"armor": hp // 3, "force screen": max(hp // 3, len(PRISM))}.get(s.kind, 0),
                thrust=int(s.kind == "engine" and self.thrust > 0),
                reactionless=True,
            )
            for s in self.systems
        ]
        quarters = 4 if self.hit_points <= 0 else min(math.ceil(self.injury / self.hp * 4), 3)
        usual = {name: type(self).model_fields[name].default for name in _UNTOLD}
        seen = (
            super()
            .stand_in()
            .but(
                systems=tuple(systems),
                batteries=(_GUESSED_GUN,) * self.armed,
                hp=hp,
                tons=tables["tons"][row],
                injury=hp * quarters // 4,
                feats={name: 1 for name in self.feats if name.isupper()},
                **usual,
            )
        )
        return seen.but(spent=seen.spent_at(self.screen_level))


_guessed_system = lru_cache(4096)(System)
_GUESSED_GUN = Battery(
    name="Weapons",
    size="major",
    section="front",
    mount="turret",
    weapons=1,
    kind="beam",
    type="laser",
    rating="unknown",
    damage="4d",
    reach=4,
)
_UNTOLD = (
    *("ht", "handling", "sr", "duties", "busy", "waiting", "posted", "motivated", "navigated"),
    *("built_up", "launch_rate", "launch_credit", "cargo"),
)
_IN_PLAIN_SIGHT = ("armor", "control room", "engine", "reactor", "force screen")
